//! Changes that put a described instance back to work.

use super::candidates::Candidates;
use super::change::{Change, Ladder, Remedy};
use crate::drill::condition;
use crate::say;
use serde_json::Value;

fn set(indices: &[usize], field: &str, value: Value) -> Vec<(String, Value)> {
    indices.iter().map(|at| (format!("/instances/{at}/{field}"), value.clone())).collect()
}

impl Candidates<'_> {
    pub(super) fn reconnect(&self) -> Ladder {
        let change = |all: Vec<usize>| Change {
            remedy: Remedy::Reconnect,
            summary: say!("fix.reconnect", hosts = condition::names(self.scenario, &all)),
            price: say!("price.reconnect"),
            values: set(&all, "agentConnected", true.into()),
        };
        condition::disconnected(self.scenario).map(change).into_iter().collect()
    }

    /// Only a draining instance can be set back (DRAIN-1).
    pub(super) fn reactivate(&self) -> Ladder {
        let change = |all: Vec<usize>| Change {
            remedy: Remedy::Reactivate,
            summary: say!("fix.reactivate", hosts = condition::names(self.scenario, &all)),
            price: say!("price.reactivate"),
            values: set(&all, "status", "ACTIVE".into()),
        };
        condition::draining(self.scenario).map(change).into_iter().collect()
    }
}
