//! What a scenario records of the moment that `describe-` output caught.
//!
//! Earlier imports kept that in attributes, and a deployment under way as an action. Their `origins` tell those from
//! the user's own, and [`upgraded`] turns the attributes into the format's fields.

use crate::say;
use crate::scenario::{Effect, InitialTasks, Instance, InstanceStatus, Origin, Room, Scenario};
use crate::text::Catalogue;

/// An instance's attribute of this name, and then a service's, says how many of the service's tasks are on it.
const RUNNING: &str = "running-";
const AGENT: &str = "described-agentConnected";
const STATUS: &str = "described-status";
const PORTS: &str = "described-ports";

pub(crate) fn origin(scenario: &Scenario, pointer: &str) -> Option<Origin> {
    scenario.origins.as_ref()?.get(pointer).copied()
}

/// `None` for a service that an action creates.
pub(crate) fn service_pointer(scenario: &Scenario, name: &str) -> Option<String> {
    let index = scenario.services.iter().position(|each| each.service_name == name)?;
    Some(format!("/services/{index}"))
}

/// The revision that a service was being moved to.
pub fn incoming<'a>(scenario: &'a Scenario, service: &str) -> Option<&'a String> {
    let own = scenario.services.iter().find(|each| each.service_name == service)?;
    if !scenario.outgoing_revisions(own).is_empty() {
        return Some(&own.task_definition);
    }
    scenario.actions.iter().enumerate().find_map(|(at, action)| match &action.effect {
        Effect::UpdateService(update) if update.service == service => {
            origin(scenario, &format!("/actions/{at}/taskDefinition")).and(update.task_definition.as_ref())
        }
        _ => None,
    })
}

/// The revision that a service's oldest tasks run.
pub(crate) fn running<'a>(scenario: &'a Scenario, service: &str) -> Option<&'a String> {
    let own = scenario.all_services().find(|each| each.service_name == service)?;
    Some(scenario.outgoing_revisions(own).first().copied().unwrap_or(&own.task_definition))
}

/// The services that an earlier import's attributes put on the instance at `index`, each with how many tasks.
pub fn residents(scenario: &Scenario, index: usize) -> impl Iterator<Item = (&str, u32)> {
    scenario.instances[index].attributes.iter().flatten().filter_map(move |(name, count)| {
        let service = name.strip_prefix(RUNNING)?;
        origin(scenario, &format!("/instances/{index}/attributes/{name}"))?;
        Some((service, count.parse().ok()?))
    })
}

/// An attribute that an earlier import added. The user's own have no origin each.
fn recorded<'a>(scenario: &'a Scenario, index: usize, name: &str) -> Option<&'a str> {
    let value = scenario.instances[index].attributes.as_ref()?.get(name)?;
    origin(scenario, &format!("/instances/{index}/attributes/{name}")).and(Some(value))
}

/// The instance at `index`, without the attributes that an earlier import added.
pub fn vacated(scenario: &Scenario, index: usize) -> Instance {
    let mut instance = scenario.instances[index].clone();
    let is_resident = |name: &str| residents(scenario, index).any(|(each, _)| name.strip_prefix(RUNNING) == Some(each));
    let is_condition = |name: &str| [AGENT, STATUS, PORTS].contains(&name) && recorded(scenario, index, name).is_some();
    instance.attributes.iter_mut().for_each(|all| all.retain(|name, _| !is_resident(name) && !is_condition(name)));
    instance
}

/// The scenario with the format's fields in place of an earlier import's attributes.
pub(crate) fn upgraded(scenario: &Scenario) -> Scenario {
    let mut next = scenario.clone();
    for index in 0..scenario.instances.len() {
        let mut instance = vacated(scenario, index);
        if recorded(scenario, index, AGENT) == Some("false") {
            instance.agent_connected = Some(false);
        }
        if recorded(scenario, index, STATUS).is_some_and(|status| status != "ACTIVE") {
            instance.status = Some(InstanceStatus::Draining);
        }
        if let Some(ports) = recorded(scenario, index, PORTS) {
            instance.reserved_ports = Some(ports.split('-').filter_map(|port| port.parse().ok()).collect());
        }
        if instance.count() == 1 {
            next.initial_tasks.extend(resident_tasks(scenario, index, &instance));
        }
        next.instances[index] = instance;
    }
    next
}

/// As many of the [`residents`] as fit on `instance`, which is the one at `index`.
fn resident_tasks(scenario: &Scenario, index: usize, instance: &Instance) -> Vec<InitialTasks> {
    let mut room = Room::of(instance);
    let mut all = Vec::new();
    for (name, count) in residents(scenario, index) {
        let service = scenario.services.iter().find(|each| each.service_name == name && !each.is_fargate());
        let Some(definition) = service.and_then(|each| scenario.task_definitions.get(&each.task_definition)) else {
            continue;
        };
        let count = room.take_up_to(count, definition);
        if count > 0 {
            all.push(InitialTasks {
                service: name.to_owned(),
                count: Some(count),
                instance: Some(instance.id.clone()),
                ..InitialTasks::default()
            });
        }
    }
    all
}

/// Whether the instance at a pointer was described, and not made up or taken from a template.
pub fn is_described(scenario: &Scenario, instance: &str) -> bool {
    origin(scenario, &format!("{instance}/memory")) == Some(Origin::File)
}

/// The scenario's own description, or else why its instances are drawn smaller than they are.
pub fn description(scenario: &Scenario, words: &Catalogue) -> Option<String> {
    let is_shared = |at| origin(scenario, &format!("/instances/{at}/reservedMemory")) == Some(Origin::Assumed);
    let shared = || (0..scenario.instances.len()).any(is_shared).then(|| words.plain(&say!("import.drawn_smaller")));
    scenario.description.clone().or_else(shared)
}

/// As a file, for the playground.
pub fn saved(scenario: &Scenario, words: &Catalogue) -> String {
    crate::text::pretty(&Scenario { description: description(scenario, words), ..scenario.clone() }.to_value())
}
