//! Changes to how long the health checks and the load balancer wait.

use super::candidates::Candidates;
use super::change::{Change, Ladder, Remedy};
use crate::phrase::Arg;
use crate::say;
use crate::scenario::Seconds;

const GRACE_STEP: Seconds = 30;
const GRACE_STEPS: u32 = 20;
const LONGEST_START_PERIOD: Seconds = 300;

impl Candidates<'_> {
    pub(super) fn grace(&self) -> Ladder {
        let step = |seconds: u32| Change {
            remedy: Remedy::LongerGracePeriod,
            summary: say!("fix.grace", time = Arg::Duration(seconds)),
            price: say!("price.grace", time = Arg::Duration(seconds)),
            values: self.service("healthCheckGracePeriodSeconds", seconds),
        };
        // Anything shorter than the start-up itself works only by luck.
        let first = self.start_up().div_ceil(GRACE_STEP).max(self.outcome.spec.grace_period() / GRACE_STEP + 1);
        (first..first + GRACE_STEPS).map(|steps| step(steps * GRACE_STEP)).collect()
    }

    fn start_up(&self) -> Seconds {
        let own = self.definition.containers().iter().filter_map(|container| container.behavior);
        own.chain(self.definition.behavior).filter_map(|behavior| behavior.ready_after).max().unwrap_or(0)
    }

    pub(super) fn start_period(&self) -> Ladder {
        let containers =
            self.definition.containers().iter().enumerate().filter(|(_, each)| each.health_check.is_some());
        let owners = containers.map(|(at, _)| format!("containerDefinitions/{at}/"));
        let owners: Vec<String> = owners.chain(self.definition.health_check.map(|_| String::new())).collect();
        let step = |seconds: u32| Change {
            remedy: Remedy::LongerStartPeriod,
            summary: say!("fix.start_period", time = Arg::Duration(seconds)),
            price: say!("price.grace", time = Arg::Duration(seconds)),
            values: owners
                .iter()
                .flat_map(|owner| self.task(&format!("{owner}healthCheck/startPeriod"), seconds))
                .collect(),
        };
        let first = self.start_up().next_multiple_of(GRACE_STEP).min(LONGEST_START_PERIOD);
        (first..=LONGEST_START_PERIOD).step_by(GRACE_STEP as usize).map(step).collect()
    }

    pub(super) fn faster_checks(&self) -> Ladder {
        let interval = self.outcome.spec.target_group.map_or(0, |group| group.interval());
        let step = |seconds: u32| Change {
            remedy: Remedy::FasterChecks,
            summary: say!("fix.interval", time = Arg::Duration(seconds)),
            price: say!("price.interval"),
            values: self.service("targetGroup/interval", seconds),
        };
        [60, 30, 15, 10].into_iter().filter(|&seconds| seconds < interval).map(step).collect()
    }

    pub(super) fn shorter_drain(&self) -> Ladder {
        let delay = self.outcome.spec.target_group.map_or(0, |group| group.deregistration_delay());
        let step = |seconds: u32| Change {
            remedy: Remedy::ShorterDrain,
            summary: say!("fix.drain", time = Arg::Duration(seconds)),
            price: say!("price.drain", time = Arg::Duration(seconds)),
            values: self.service("targetGroup/deregistrationDelay", seconds),
        };
        [300, 240, 180, 120, 60, 30, 10].into_iter().filter(|&seconds| seconds < delay).map(step).collect()
    }
}
