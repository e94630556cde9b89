//! Where the time goes while a service is away from steady state.

use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::Seconds;
use crate::world::{Condition, RolloutState, Service, Stage, Status, Task, World};
use serde::{Deserialize, Serialize};

/// What a service was waiting for. In the order that they come in a deployment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PhaseName {
    /// A task is lost, and ECS does not know yet.
    Noticing,
    /// For room, for the throttle or for the loop's next pass.
    Waiting,
    Starting,
    HealthCheck,
    TrafficShift,
    Bake,
    Deregistration,
    Stopping,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Phase {
    pub name: PhaseName,
    pub seconds: Seconds,
}

impl Phase {
    /// Its name and its length.
    pub(crate) fn label(self) -> Phrase {
        say!("worth.phase", name = self.name.phrase(), time = Arg::Duration(self.seconds))
    }
}

impl PhaseName {
    /// Where several things go on at once, the one that the others have to wait for.
    pub(super) fn of(world: &World, service: &Service) -> Self {
        let any = |which: &dyn Fn(&Task) -> bool| service.tasks.iter().any(which);
        let is_cut_off = |task: &Task| task.host().is_some_and(|host| world.hosts[host].cut_off);
        let deployment = service.current();
        let is_under_way = deployment.rollout == RolloutState::InProgress;
        let stage = if is_under_way { deployment.stages.last().map(|step| step.stage) } else { None };
        match stage {
            Some(Stage::BakeTime) => Self::Bake,
            Some(stage) if (Stage::PostScaleUp..Stage::BakeTime).contains(&stage) => Self::TrafficShift,
            _ if any(&|task| task.condition == Condition::Starting && task.spot.is_some()) => Self::Starting,
            _ if any(&|task| task.is_unnoticed() || (is_cut_off(task) && task.is_serving())) => Self::Noticing,
            _ if any(&|task| task.condition == Condition::Warming) => Self::HealthCheck,
            _ if any(&|task| task.status == Status::Deactivating) => Self::Deregistration,
            _ if any(&|task| !task.is_wanted()) => Self::Stopping,
            _ => Self::Waiting,
        }
    }

    /// The user asked for it to take that long.
    pub(super) fn is_planned(self) -> bool {
        matches!(self, Self::TrafficShift | Self::Bake)
    }

    fn phrase(self) -> Phrase {
        match self {
            Self::Noticing => say!("phase.of_noticing"),
            Self::Waiting => say!("phase.of_waiting"),
            Self::Starting => say!("phase.of_starting"),
            Self::HealthCheck => say!("phase.of_health_check"),
            Self::TrafficShift => say!("phase.of_traffic_shift"),
            Self::Bake => say!("phase.of_bake"),
            Self::Deregistration => say!("phase.of_deregistration"),
            Self::Stopping => say!("phase.of_stopping"),
        }
    }
}

/// One stretch away from steady state.
#[derive(Clone, Debug, Default)]
pub(super) struct Stretch(pub Vec<Phase>);

impl Stretch {
    pub fn add(&mut self, name: PhaseName, seconds: Seconds) {
        match self.0.binary_search_by_key(&name, |phase| phase.name) {
            Ok(at) => self.0[at].seconds += seconds,
            Err(at) if seconds > 0 => self.0.insert(at, Phase { name, seconds }),
            Err(_) => {}
        }
    }

    pub fn seconds(&self) -> Seconds {
        self.0.iter().map(|phase| phase.seconds).sum()
    }

    pub fn unplanned(&self) -> impl Iterator<Item = &Phase> {
        self.0.iter().filter(|phase| !phase.name.is_planned())
    }
}
