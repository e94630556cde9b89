//! Changes that end a failure, or limit the harm that it does.

use super::candidates::Candidates;
use super::change::{Change, Ladder, Remedy};
use crate::say;
use crate::scenario::{Effect, Rule, brief_value};
use serde_json::json;

fn only_if(applies: bool, change: Change) -> Ladder {
    applies.then_some(change).into_iter().collect()
}

impl Candidates<'_> {
    pub(super) fn breaker(&self) -> Ladder {
        let flag = |name: &str| self.service(&format!("deploymentConfiguration/deploymentCircuitBreaker/{name}"), true);
        vec![Change {
            remedy: Remedy::CircuitBreaker,
            summary: say!("fix.breaker"),
            price: say!("price.breaker"),
            values: [flag("enable"), flag("rollback")].concat(),
        }]
    }

    pub(super) fn repair(&self) -> Ladder {
        let mut values = self.task("behavior", json!({}));
        let containers = self.definition.containers().iter().enumerate().filter(|(_, each)| each.behavior.is_some());
        let own = &self.outcome.spec.task_definition;
        values.extend(
            containers.map(|(at, _)| (format!("/taskDefinitions/{own}/containerDefinitions/{at}/behavior"), json!({}))),
        );
        let sets_own =
            |effect: &Effect| matches!(effect, Effect::SetBehavior { task_definition, .. } if task_definition == own);
        let changes = self.scenario.actions.iter().enumerate().filter(|(_, action)| sets_own(&action.effect));
        values.extend(changes.map(|(at, _)| (format!("/actions/{at}/behavior"), json!({}))));
        vec![Change { remedy: Remedy::RepairImage, summary: say!("fix.repair"), price: say!("price.repair"), values }]
    }

    pub(super) fn add_load_balancer(&self) -> Ladder {
        let change = Change {
            remedy: Remedy::LoadBalancer,
            summary: say!("fix.balancer"),
            price: say!("price.balancer"),
            values: self.service("targetGroup", json!({})),
        };
        only_if(self.outcome.spec.target_group.is_none(), change)
    }

    pub(super) fn terminate_silent(&self) -> Ladder {
        let silenced = self
            .scenario
            .actions
            .iter()
            .enumerate()
            .filter(|(_, action)| matches!(action.effect, Effect::DisconnectAgent(_)));
        let values = silenced.map(|(at, _)| (format!("/actions/{at}/do"), "terminateInstance".into())).collect();
        vec![Change {
            remedy: Remedy::TerminateSilent,
            summary: say!("fix.terminate"),
            price: say!("price.terminate"),
            values,
        }]
    }

    pub(super) fn spread(&self) -> Ladder {
        let mut rules = vec![json!({ "type": "spread", "field": "attribute:ecs.availability-zone" })];
        rules.extend(self.outcome.spec.strategy().iter().map(brief_value));
        let change = Change {
            remedy: Remedy::SpreadZones,
            summary: say!("fix.spread"),
            price: say!("price.spread"),
            values: self.service("placementStrategy", rules),
        };
        only_if(self.outcome.spec.rules()[0] != Rule::SpreadZone, change)
    }
}
