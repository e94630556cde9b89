//! The service that a drill found fault with, and the places in the scenario where a change to it goes.

use super::bounds::Bounds;
use crate::drill::trial::Outcome;
use crate::drill::verdict::Drill;
use crate::import::observed;
use crate::scenario::{Effect, Scenario, TaskDefinition, brief_value};
use serde_json::Value;
use std::collections::BTreeSet;

/// Makes the changes to try. The files beside this one add a method for each remedy.
pub(super) struct Candidates<'a> {
    pub scenario: &'a Scenario,
    pub outcome: &'a Outcome,
    pub bounds: Bounds,
    pub definition: TaskDefinition,
    /// The keys of the task definitions that a fix may change.
    editable: BTreeSet<String>,
    /// The service, and then each update to it, with their pointers.
    statements: Vec<(String, Value)>,
}

fn statements(scenario: &Scenario, name: &str) -> Vec<(String, Value)> {
    let own = scenario.services.iter().enumerate().filter(|(_, service)| service.service_name == name);
    let own = own.map(|(at, service)| (format!("/services/{at}"), brief_value(service)));
    let later = scenario.actions.iter().enumerate().filter(|(_, action)| match &action.effect {
        Effect::CreateService(service) => service.service_name == name,
        Effect::UpdateService(update) => update.service == name,
        _ => false,
    });
    own.chain(later.map(|(at, action)| (format!("/actions/{at}"), brief_value(action)))).collect()
}

impl<'a> Candidates<'a> {
    pub fn new(scenario: &'a Scenario, drill: Drill, outcome: &'a Outcome, bounds: Bounds) -> Self {
        let name = &outcome.spec.service_name;
        let statements = statements(scenario, name);
        let incoming = observed::incoming(scenario, name);
        let deployed = if drill.may_deploy() && outcome.from.is_some() { incoming } else { None };
        let editable = match incoming {
            // The revision that is on its way out cannot be changed.
            Some(_) => deployed.into_iter().cloned().collect(),
            None => {
                statements.iter().filter_map(|(_, each)| each["taskDefinition"].as_str()).map(String::from).collect()
            }
        };
        let key = deployed.unwrap_or(&outcome.spec.task_definition);
        let definition = outcome.script.scenario().task_definitions.get(key).cloned().unwrap_or_default();
        Self { scenario, outcome, bounds, definition, editable, statements }
    }

    /// Sets a field of the service, and of every update that would override it.
    pub fn service(&self, path: &str, value: impl Into<Value>) -> Vec<(String, Value)> {
        let value = value.into();
        let states = |each: &Value| each.pointer(&format!("/{path}")).is_some();
        let places = self.statements.iter().enumerate().filter(|(at, (_, each))| *at == 0 || states(each));
        places.map(|(_, (owner, _))| (format!("{owner}/{path}"), value.clone())).collect()
    }

    /// Sets a field of each task definition that may be changed.
    pub fn task(&self, path: &str, value: impl Into<Value>) -> Vec<(String, Value)> {
        let value = value.into();
        self.editable.iter().map(|key| (format!("/taskDefinitions/{key}/{path}"), value.clone())).collect()
    }
}
