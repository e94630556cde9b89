//! What an imported scenario records of the moment that `describe-` output caught. It is told by the `origins`, so it
//! survives being saved, and a scenario that was written by hand has none of it.

use crate::say;
use crate::scenario::{Effect, Instance, Origin, Scenario};
use crate::text::Catalogue;

/// An instance's attribute of this name, and then a service's, says how many of the service's tasks are on it.
pub(super) const RUNNING: &str = "running-";
/// The attributes that hold an instance's `Condition`.
pub(crate) const AGENT: &str = "described-agentConnected";
pub(crate) const STATUS: &str = "described-status";
pub(crate) const PORTS: &str = "described-ports";

/// What kept tasks off an instance when it was described.
#[derive(Clone, Copy)]
pub(crate) struct Condition<'a> {
    pub disconnected: bool,
    /// Unless it was ACTIVE.
    pub status: Option<&'a str>,
    /// The host ports of other services' tasks, joined by hyphens.
    pub taken: Option<&'a str>,
}

impl Condition<'_> {
    pub fn ports(self) -> impl Iterator<Item = u32> {
        self.taken.into_iter().flat_map(|ports| ports.split('-')).filter_map(|port| port.parse().ok())
    }
}

fn origin(scenario: &Scenario, pointer: &str) -> Option<Origin> {
    scenario.origins.as_ref()?.get(pointer).copied()
}

/// The revision that a service was being moved to.
pub fn incoming<'a>(scenario: &'a Scenario, service: &str) -> Option<&'a String> {
    scenario.actions.iter().enumerate().find_map(|(at, action)| match &action.effect {
        Effect::UpdateService(update) if update.service == service => {
            origin(scenario, &format!("/actions/{at}/taskDefinition")).and(update.task_definition.as_ref())
        }
        _ => None,
    })
}

/// The services that have tasks on the instance at `index`, each with how many.
pub fn residents(scenario: &Scenario, index: usize) -> impl Iterator<Item = (&str, u32)> {
    scenario.instances[index].attributes.iter().flatten().filter_map(move |(name, count)| {
        let service = name.strip_prefix(RUNNING)?;
        origin(scenario, &format!("/instances/{index}/attributes/{name}"))?;
        Some((service, count.parse().ok()?))
    })
}

/// An attribute that the import added. The user's own have no origin each.
fn recorded<'a>(scenario: &'a Scenario, index: usize, name: &str) -> Option<&'a str> {
    let value = scenario.instances[index].attributes.as_ref()?.get(name)?;
    origin(scenario, &format!("/instances/{index}/attributes/{name}")).and(Some(value))
}

pub(crate) fn condition(scenario: &Scenario, index: usize) -> Condition<'_> {
    Condition {
        disconnected: recorded(scenario, index, AGENT) == Some("false"),
        status: recorded(scenario, index, STATUS).filter(|status| *status != "ACTIVE"),
        taken: recorded(scenario, index, PORTS),
    }
}

/// The instance at `index`, without the attributes that `residents` and `condition` read.
pub fn vacated(scenario: &Scenario, index: usize) -> Instance {
    let mut instance = scenario.instances[index].clone();
    let is_resident = |name: &str| residents(scenario, index).any(|(each, _)| name.strip_prefix(RUNNING) == Some(each));
    let is_condition = |name: &str| [AGENT, STATUS, PORTS].contains(&name) && recorded(scenario, index, name).is_some();
    instance.attributes.iter_mut().for_each(|all| all.retain(|name, _| !is_resident(name) && !is_condition(name)));
    instance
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
