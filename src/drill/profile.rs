//! What is worth knowing of a service, whatever its drills say.

use super::baseline::script;
use super::stand_ins;
use super::verdict::Drill;
use crate::import::{Dialect, Naming, observed};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{
    FARGATE_SPOT, Instance, Scenario, Seconds, Service, TaskDefinition, Unmodelled, VERSION, refused_strategy,
};
use crate::text::Catalogue;
use crate::timeline::{Position, Simulation};
use serde::{Deserialize, Serialize};

/// No slower start is looked at.
const SLOWEST_START: Seconds = 86_400;
/// Long enough for any task to be launched, and for any check to give its verdict once it can.
const MARGIN: Seconds = 7200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Profile {
    pub service: String,
    /// The slowest start that draws no bad verdict. `None` with no checks.
    pub tolerated_start_seconds: Option<Seconds>,
    pub warnings: Vec<Warning>,
    /// The drills that give no verdict, as they depend on what is not modelled.
    pub unjudged: Vec<Drill>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Warning {
    pub kind: WarningKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum WarningKind {
    NotModelled,
    /// ECS is reported to refuse the service.
    Refused,
    /// The settings that decide a deployment are stand-ins.
    Guessed,
    ApplyResetsCount,
    LaunchType,
    SpotOnly,
    OneZone,
    NoHealthCheck,
}

impl Profile {
    pub(crate) fn warns_of(&self, kind: WarningKind) -> bool {
        self.warnings.iter().any(|warning| warning.kind == kind)
    }

    pub(super) fn has_checks(scenario: &Scenario, service: &Service) -> bool {
        let is_checked = |task: &TaskDefinition| {
            task.health_check.is_some() || task.essential_containers().any(|each| each.health_check.is_some())
        };
        service.target_group.is_some()
            || scenario.task_definitions.get(&service.task_definition).is_some_and(is_checked)
    }

    pub(super) fn new(
        scenario: &Scenario,
        naming: &Naming,
        words: &Catalogue,
        service: &Service,
        unjudged: Vec<Drill>,
    ) -> Self {
        let has_checks = Self::has_checks(scenario, service);
        let warnings = [
            (WarningKind::NotModelled, not_modelled(service, &unjudged)),
            (WarningKind::Refused, refused_strategy(service)),
            (WarningKind::Guessed, stand_ins::could_decide(scenario, service).then(|| say!("worth.guessed"))),
            (WarningKind::ApplyResetsCount, reset(scenario, naming, service)),
            (WarningKind::LaunchType, bypass(scenario, service)),
            (WarningKind::SpotOnly, is_spot_only(service).then(|| say!("worth.spot_only"))),
            (WarningKind::OneZone, (zone_count(scenario, service) == 1).then(|| say!("worth.one_zone"))),
            (WarningKind::NoHealthCheck, (!has_checks).then(|| say!("worth.no_checks"))),
        ];
        let warning = |(kind, phrase): (_, Option<Phrase>)| Some(Warning { kind, message: words.plain(&phrase?) });
        Self {
            service: service.service_name.clone(),
            tolerated_start_seconds: has_checks.then(|| tolerated_start(scenario, service)),
            warnings: warnings.into_iter().filter_map(warning).collect(),
            unjudged,
        }
    }
}

fn is_spot_only(service: &Service) -> bool {
    let shares = service.shares();
    let used = || shares.iter().filter(|share| share.weight > Some(0) || share.base > Some(0) || shares.len() == 1);
    used().next().is_some() && used().all(|share| share.capacity_provider == FARGATE_SPOT)
}

fn not_modelled(service: &Service, unjudged: &[Drill]) -> Option<Phrase> {
    if unjudged.is_empty() {
        return None;
    }
    let drills = Arg::list(unjudged.iter().map(|drill| drill.phrase()));
    let is_capacity = service.unmodelled.iter().flatten().any(|part| *part == Unmodelled::Capacity);
    Some(if is_capacity { say!("worth.capacity", drills = drills) } else { say!("worth.controller", drills = drills) })
}

/// The warning that the next apply or stack update takes an auto-scaled count back to the written one.
fn reset(scenario: &Scenario, naming: &Naming, service: &Service) -> Option<Phrase> {
    let pointer = observed::service_pointer(scenario, &service.service_name)?;
    let scaled = naming.scaled(&pointer)?;
    let count = scaled.reset_to.filter(|&count| [scaled.least, scaled.most] != [Some(count); 2])?;
    let bound = |bound: Option<u64>| bound.map_or(Arg::Text("?".to_owned()), Arg::from);
    let least = bound(scaled.least);
    let most = bound(scaled.most);
    Some(match naming.dialect(&pointer) {
        Dialect::Terraform => say!("worth.apply_resets", least = least, most = most, count = count),
        _ => say!("worth.update_resets", least = least, most = most, count = count),
    })
}

/// The warning that the launch type keeps a capacity provider from scaling for the service.
fn bypass(scenario: &Scenario, service: &Service) -> Option<Phrase> {
    let mut own = scenario.capacity_providers.iter().filter(|each| service.shares_cluster_with(&each.instance));
    let provider = own.find(|each| each.scaling().is_some())?;
    let bypasses = service.shares().is_empty() && !service.is_fargate() && !service.is_daemon();
    bypasses.then(|| say!("cause.launch_type", provider = &provider.name))
}

fn zone_count(scenario: &Scenario, service: &Service) -> usize {
    let machines = || scenario.instances.iter().chain(scenario.capacity_providers.iter().map(|each| &each.instance));
    let has_place = |zone: &String| {
        service.is_fargate() || machines().any(|each| service.shares_cluster_with(each) && each.may_be_in(zone))
    };
    scenario.zones().iter().filter(|zone| service.reaches(zone) && has_place(zone)).count()
}

/// Whether one task of the service, alone on an instance, is never found unhealthy if it takes this long to get ready.
fn survives(scenario: &Scenario, service: &Service, ready_after: Seconds) -> bool {
    let given = scenario.task_definitions.get(&service.task_definition).cloned().unwrap_or_default();
    let mut definition = TaskDefinition {
        memory: Some(1),
        health_check: given.health_check,
        container_definitions: given.container_definitions,
        ..TaskDefinition::default()
    };
    definition.behavior.get_or_insert_default().ready_after = Some(ready_after);
    for container in definition.container_definitions.iter_mut().flatten() {
        container.behavior = None;
        container.cpu = None;
        container.memory = None;
        container.memory_reservation = None;
    }
    let alone = Service {
        service_name: service.service_name.clone(),
        task_definition: service.task_definition.clone(),
        desired_count: Some(1),
        health_check_grace_period_seconds: service.health_check_grace_period_seconds,
        target_group: service.target_group,
        ..Service::default()
    };
    let trial = Scenario {
        version: VERSION,
        instances: vec![Instance { id: "host".to_owned(), cpu: Some(1), memory: Some(1), ..Instance::default() }],
        task_definitions: [(alone.task_definition.clone(), definition)].into_iter().collect(),
        services: vec![alone],
        ..Scenario::default()
    };
    let mut run = Simulation::new(script(trial).expect("its settings are those of a valid scenario"));
    while run.step_toward(Position::end_of(ready_after + MARGIN)).is_some() {
        match run.world.services[0].tasks.first() {
            Some(task) if task.unhealthy_at.is_some() => return false,
            Some(task) if task.healthy_at.is_some() => return true,
            _ => {}
        }
    }
    false
}

fn tolerated_start(scenario: &Scenario, service: &Service) -> Seconds {
    let mut tolerated = 0;
    let mut too_slow = service.grace_period().saturating_add(MARGIN).min(SLOWEST_START + 1);
    while tolerated + 1 < too_slow {
        let middle = tolerated.midpoint(too_slow);
        if survives(scenario, service, middle) { tolerated = middle } else { too_slow = middle }
    }
    tolerated
}
