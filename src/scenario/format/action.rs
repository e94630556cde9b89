use super::{Behavior, Instance, JobTarget, Seconds, Service, ServiceUpdate};
use crate::scenario::read::{Place, Read, choice, record};
use litemap::LiteMap;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// Something done to the cluster at a given second.
// Written flat, as `{"at": 5, "do": "failZone", "zone": "a"}`.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[schemars(extend("unevaluatedProperties" = false))]
pub struct Action {
    pub at: Seconds,
    #[schemars(flatten)]
    pub effect: Effect,
}

impl Action {
    pub fn created_service(&self) -> Option<&Service> {
        match &self.effect {
            Effect::CreateService(service) => Some(service),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
#[schemars(tag = "do")]
pub enum Effect {
    UpdateService(Box<ServiceUpdate>),
    /// A service that starts later.
    CreateService(Box<Service>),
    /// Rolls back the deployment that is in progress.
    StopDeployment {
        service: String,
    },
    /// A manual stop.
    StopTask(TaskTarget),
    /// The container exits.
    CrashTask(TaskTarget),
    /// Its health checks fail from now on.
    MakeUnhealthy(TaskTarget),
    /// Takes back Fargate Spot tasks, with two minutes' warning.
    ReclaimSpotTask(TaskTarget),
    /// Whether Fargate Spot has room for new tasks.
    SetSpotCapacity {
        available: bool,
    },
    /// Replaces the behavior of tasks launched from now on, with no service update.
    SetBehavior {
        task_definition: String,
        behavior: Behavior,
    },
    /// Holds an auto scaled service's load at this many CPU units.
    SetLoad {
        service: String,
        cpu: u32,
    },
    /// Changes the rate of a service's traffic, or gives it some. It is no service update.
    SetTraffic {
        service: String,
        requests_per_second: u32,
    },
    /// It registers at once.
    AddInstance(Box<Instance>),
    DrainInstance(InstanceTarget),
    ActivateInstance(InstanceTarget),
    TerminateInstance(InstanceTarget),
    /// Drains the instance and terminates it 120 s later.
    InterruptSpot(InstanceTarget),
    DisconnectAgent(InstanceTarget),
    ReconnectAgent(InstanceTarget),
    /// Replaces the instance's attributes.
    SetAttributes {
        instance: String,
        #[serde(serialize_with = "super::object")]
        #[schemars(with = "BTreeMap<String, String>")]
        attributes: LiteMap<String, String>,
    },
    FailZone {
        zone: String,
        mode: Option<Outage>,
    },
    RestoreZone {
        zone: String,
        mode: Option<Outage>,
    },
    /// Puts count jobs in the service's queue.
    SendJob(JobTarget),
    /// The service's next count restarts fail, and leave memory as it was. A count of 0 lets them work again.
    FailNextRestart(JobTarget),
    /// The service's next count restarts cannot read their "before" figure.
    BlindNextReading(JobTarget),
}

record! {
    /// One task by its id, or a service's oldest RUNNING tasks.
    #[derive(Default)]
    pub struct TaskTarget {
        pub task: Option<String>,
        pub service: Option<String>,
        /// With service. Default 1.
        pub count: Option<u32>,
    }

    /// One instance, by its id or by what it holds.
    #[derive(Default)]
    pub struct InstanceTarget {
        pub instance: Option<String>,
        /// A service: the instance that holds most of its tasks at that second.
        pub busiest_for: Option<String>,
    }
}

choice! {
    #[derive(Default)]
    pub enum Outage {
        /// Every instance there is terminated.
        #[default]
        Terminated = "terminated",
        /// The agents there disconnect, and their targets fail their checks.
        Unreachable = "unreachable",
    }
}

/// The words of `do`.
const EFFECTS: &str = "updateService createService stopTask crashTask makeUnhealthy reclaimSpotTask setSpotCapacity \
    setBehavior setLoad addInstance drainInstance activateInstance terminateInstance interruptSpot disconnectAgent \
    reconnectAgent setAttributes failZone restoreZone sendJob failNextRestart blindNextReading setTraffic \
    stopDeployment ";

fn read_effect(word: &str, place: &Place) -> Effect {
    macro_rules! with_fields {
        ($variant:ident: $($field:ident)*) => {{
            let mut fields = place.fields(concat!($(stringify!($field), " ",)*));
            Effect::$variant { $($field: fields.take(),)* }
        }};
    }
    match word {
        "createService" => Effect::CreateService(Read::read(place)),
        "stopDeployment" => with_fields!(StopDeployment: service),
        "stopTask" => Effect::StopTask(Read::read(place)),
        "crashTask" => Effect::CrashTask(Read::read(place)),
        "makeUnhealthy" => Effect::MakeUnhealthy(Read::read(place)),
        "reclaimSpotTask" => Effect::ReclaimSpotTask(Read::read(place)),
        "setSpotCapacity" => with_fields!(SetSpotCapacity: available),
        "setBehavior" => with_fields!(SetBehavior: task_definition behavior),
        "setLoad" => with_fields!(SetLoad: service cpu),
        "setTraffic" => with_fields!(SetTraffic: service requests_per_second),
        "addInstance" => Effect::AddInstance(Read::read(place)),
        "drainInstance" => Effect::DrainInstance(Read::read(place)),
        "activateInstance" => Effect::ActivateInstance(Read::read(place)),
        "terminateInstance" => Effect::TerminateInstance(Read::read(place)),
        "interruptSpot" => Effect::InterruptSpot(Read::read(place)),
        "disconnectAgent" => Effect::DisconnectAgent(Read::read(place)),
        "reconnectAgent" => Effect::ReconnectAgent(Read::read(place)),
        "setAttributes" => with_fields!(SetAttributes: instance attributes),
        "failZone" => with_fields!(FailZone: zone mode),
        "restoreZone" => with_fields!(RestoreZone: zone mode),
        "sendJob" => Effect::SendJob(Read::read(place)),
        "failNextRestart" => Effect::FailNextRestart(Read::read(place)),
        "blindNextReading" => Effect::BlindNextReading(Read::read(place)),
        _ => Effect::UpdateService(Read::read(place)),
    }
}

impl Read for Action {
    fn read(place: &Place) -> Self {
        place.expect_object();
        let word = EFFECTS.split(' ').nth(place.field("do").one_of(EFFECTS)).unwrap_or_default();
        Self { at: Read::read(&place.field("at")), effect: read_effect(word, &place.apart_from(&["at", "do"])) }
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut flat = Map::new();
        flat.insert("at".to_owned(), self.at.into());
        if let Ok(Value::Object(tagged)) = serde_json::to_value(&self.effect) {
            for (name, fields) in tagged {
                flat.insert("do".to_owned(), name.into());
                if let Value::Object(fields) = fields {
                    flat.extend(fields);
                }
            }
        }
        flat.serialize(serializer)
    }
}

impl Effect {
    /// The service that it gives a new task definition.
    pub(crate) fn released_to(&self) -> Option<&str> {
        match self {
            Self::UpdateService(update) if update.task_definition.is_some() => Some(&update.service),
            _ => None,
        }
    }

    pub fn task_target(&mut self) -> Option<&mut TaskTarget> {
        match self {
            Self::StopTask(target)
            | Self::CrashTask(target)
            | Self::MakeUnhealthy(target)
            | Self::ReclaimSpotTask(target) => Some(target),
            _ => None,
        }
    }
}

impl TaskTarget {
    pub fn task(id: String) -> Self {
        Self { task: Some(id), ..Self::default() }
    }

    pub fn oldest_of(service: &str) -> Self {
        Self { service: Some(service.to_owned()), ..Self::default() }
    }
}

impl InstanceTarget {
    pub fn instance(id: &str) -> Self {
        Self { instance: Some(id.to_owned()), busiest_for: None }
    }

    pub fn busiest_for(service: &str) -> Self {
        Self { instance: None, busiest_for: Some(service.to_owned()) }
    }
}
