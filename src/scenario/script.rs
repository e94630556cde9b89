//! A scenario that has passed validation.

use super::{Action, Problem, Scenario, Seconds, Timings, validate};
use crate::sorted::order_of;

/// A checked scenario, with its actions in the order they happen. Only these can be run.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    scenario: Scenario,
    /// Indices into the actions, by time and then by file order.
    order: Vec<usize>,
    timings: Timings,
    horizon: Seconds,
    size: u64,
    pub warnings: Vec<Problem>,
}

impl Script {
    pub fn new(scenario: Scenario) -> Result<Self, Problem> {
        let order = order_of(&mut scenario.actions.iter().map(|action| action.at.into()));
        let validate::Approval { warnings, horizon, size } =
            validate::validate(&scenario, &order).map_err(|problem| *problem)?;
        Ok(Self { timings: scenario.timings.clone().unwrap_or_default(), scenario, order, horizon, size, warnings })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn timings(&self) -> &Timings {
        &self.timings
    }

    /// How far past `until` live play may go before it would break a limit.
    pub fn horizon(&self) -> Seconds {
        self.horizon
    }

    /// The work of one pass of every service: about its tasks, and each service's look at each instance.
    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    /// The actions from second `start` on, each with its index in the file.
    pub fn actions_from(&self, start: Seconds) -> impl Iterator<Item = (usize, &Action)> {
        let actions = &self.scenario.actions;
        let first = self.order.partition_point(|&index| actions[index].at < start);
        self.order[first..].iter().map(|&index| (index, &actions[index]))
    }
}
