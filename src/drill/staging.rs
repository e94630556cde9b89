//! Starts a run from the state that an import found. Left to the seed, the tasks would land elsewhere, and each
//! instance would have more or less free than the user's has.

use super::{WINDOW, condition};
use crate::import::observed;
use crate::scenario::{
    Action, ConstraintType, Effect, InstanceTarget, PlacementConstraint, Scenario, SchedulingStrategy, Seconds,
    Service, ServiceUpdate, Switch, TaskDefinition, limits,
};
use std::collections::BTreeMap;

/// Launches that the quota surely allows in a second.
const PACE: u32 = limits::LAUNCHES_PER_MINUTE / 60;
/// Long enough for a task that is ready to be found healthy.
const SETTLING: Seconds = 600;
const STAND_IN: &str = "other-tasks";

/// The scenario with the actions that set it up, in place of its own.
pub fn stage(scenario: &Scenario) -> Scenario {
    let instances = (0..scenario.instances.len()).map(|index| observed::vacated(scenario, index)).collect();
    let mut staged = Scenario { origins: None, instances, actions: actions(scenario), ..scenario.clone() };
    hold_ports(scenario, &mut staged);
    staged
}

/// The second at which the setting up ends.
pub fn end(scenario: &Scenario) -> Option<Seconds> {
    actions(scenario).last().map(|last| last.at)
}

fn member_of(expression: String) -> Vec<PlacementConstraint> {
    vec![PlacementConstraint { kind: ConstraintType::MemberOf, expression: Some(expression) }]
}

/// Only a task can hold a port, so a daemon stands in for the tasks of other services.
fn hold_ports(scenario: &Scenario, staged: &mut Scenario) {
    let groups = condition::grouped(scenario, |each| Some((each.taken?.to_owned(), each.ports().collect::<Vec<_>>())));
    let is_free = |name: &String| {
        scenario.all_services().all(|each| each.service_name != *name)
            && !scenario.task_definitions.contains_key(&format!("{name}:1"))
    };
    let names = (1..).map(|number| format!("{STAND_IN}-{number}")).filter(is_free);
    for (((label, ports), hosts), name) in groups.into_iter().zip(names) {
        for index in hosts {
            let instance = &mut staged.instances[index];
            instance.attributes.get_or_insert_default().insert(observed::PORTS.to_owned(), label.clone());
            // A task must reserve something, and the others' memory is already kept back.
            instance.memory = instance.memory.map(|memory| memory + 1);
        }
        let key = format!("{name}:1");
        let definition =
            TaskDefinition { cpu: Some(0), memory: Some(1), host_ports: Some(ports), ..Default::default() };
        staged.task_definitions.insert(key.clone(), definition);
        let daemon = Service {
            service_name: name,
            task_definition: key,
            scheduling_strategy: Some(SchedulingStrategy::Daemon),
            placement_constraints: Some(member_of(format!("attribute:{} == '{label}'", observed::PORTS))),
            ..Default::default()
        };
        // The first service has the first pick.
        staged.services.insert(0, daemon);
    }
}

/// What takes the instances out of use that were described so.
fn outages(scenario: &Scenario) -> Vec<Effect> {
    let mut effects = Vec::new();
    for (index, instance) in scenario.instances.iter().enumerate() {
        let (condition, target) = (observed::condition(scenario, index), || InstanceTarget::instance(&instance.id));
        effects.extend(condition.disconnected.then(|| Effect::DisconnectAgent(target())));
        effects.extend(condition.status.map(|_| Effect::DrainInstance(target())));
    }
    effects
}

fn update(service: &Service, at: Seconds, count: u32, only: Option<Vec<PlacementConstraint>>) -> Action {
    let rebalancing = service.availability_zone_rebalancing.filter(|_| only.is_none());
    let update = ServiceUpdate {
        service: service.service_name.clone(),
        desired_count: Some(count),
        placement_constraints: Some(only.unwrap_or_else(|| service.constraints().to_vec())),
        availability_zone_rebalancing: Some(rebalancing.unwrap_or(Switch::Disabled)),
        ..Default::default()
    };
    Action { at, effect: Effect::UpdateService(Box::new(update)) }
}

/// Actions that grow each service one instance at a time, and then give it its own settings back. An instance goes out
/// of use once its tasks are healthy. The tasks that were not running wait until then, or they might go there.
fn actions(scenario: &Scenario) -> Vec<Action> {
    let mut places = BTreeMap::<&str, Vec<(&str, u32)>>::new();
    for (index, instance) in scenario.instances.iter().enumerate() {
        for (service, count) in observed::residents(scenario, index) {
            places.entry(service).or_default().push((&instance.id, count));
        }
    }
    let (period, outages) = (scenario.timings.clone().unwrap_or_default().loop_period(), outages(scenario));
    let (mut actions, mut grown) = (Vec::new(), Vec::new());
    for service in scenario.services.iter().filter(|each| !each.is_fargate() && !each.is_daemon()) {
        let Some(desired) = service.desired_count else { continue };
        let (mut at, mut placed) = (0, 0);
        match places.get(service.service_name.as_str()) {
            None if outages.is_empty() => continue,
            None => actions.push(update(service, 0, 0, None)),
            Some(places) => {
                for &(instance, count) in places {
                    let count = count.min(desired - placed);
                    placed += count;
                    actions.push(update(
                        service,
                        at,
                        placed,
                        Some(member_of(format!("ec2InstanceId == '{instance}'"))),
                    ));
                    at += count.div_ceil(PACE).next_multiple_of(period);
                }
            }
        }
        grown.push((service, at, desired));
    }
    let ready = scenario.task_definitions.iter().filter_map(|(_, each)| each.behavior?.ready_after).max().unwrap_or(0);
    let settled = grown.iter().map(|&(_, at, _)| at).max().unwrap_or(0) + ready.min(WINDOW) + SETTLING;
    let held = (!outages.is_empty()).then_some(settled);
    actions.extend(outages.into_iter().map(|effect| Action { at: settled, effect }));
    actions.extend(grown.into_iter().map(|(service, at, desired)| update(service, held.unwrap_or(at), desired, None)));
    // The drill needs room for actions of its own.
    if actions.len() + scenario.actions.len() >= limits::ACTIONS {
        actions.clear();
    }
    actions.sort_by_key(|action| action.at);
    actions
}
