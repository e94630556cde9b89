//! Changes to how many tasks there are, and to how many a deployment may add or stop.

use super::candidates::Candidates;
use super::change::{Change, Ladder, Remedy};
use crate::say;
use crate::scenario::limits;

const MINIMUM: &str = "deploymentConfiguration/minimumHealthyPercent";
const MAXIMUM: &str = "deploymentConfiguration/maximumPercent";

/// The largest percentage that, rounded up, is no more than `floor` of `desired`.
fn percent_for(floor: u32, desired: u32) -> u32 {
    floor * 100 / desired.max(1)
}

impl Candidates<'_> {
    pub(super) fn raise_maximum(&self) -> Ladder {
        if self.outcome.spec.is_daemon() {
            return Vec::new();
        }
        let spec = &self.outcome.spec;
        let desired = self.outcome.desired;
        let step = |ceiling: u32| {
            let percent = (ceiling * 100).div_ceil(desired);
            let price = say!("price.room", count = spec.ceiling(desired).max(desired * percent / 100) - desired);
            Change {
                remedy: Remedy::RaiseMaximum,
                summary: say!("fix.maximum", percent = percent),
                price,
                values: self.service(MAXIMUM, percent),
            }
        };
        (spec.ceiling(desired).saturating_add(1)..=2 * desired).map(step).collect()
    }

    pub(super) fn lower_minimum(&self) -> Ladder {
        let spec = &self.outcome.spec;
        let desired = self.outcome.desired;
        let step = |floor: u32| {
            let percent = percent_for(floor, desired);
            let price = say!("price.floor", floor = (desired * percent).div_ceil(100), desired = desired);
            Change {
                remedy: Remedy::LowerMinimum,
                summary: say!("fix.lower_minimum", percent = percent),
                price,
                values: self.service(MINIMUM, percent),
            }
        };
        (0..spec.floor(desired)).rev().map(step).collect()
    }

    pub(super) fn raise_minimum(&self) -> Ladder {
        let spec = &self.outcome.spec;
        let desired = self.outcome.desired;
        let step = |percent: u32| {
            let mut values = self.service(MINIMUM, percent);
            let needs_room = !spec.is_daemon() && (desired * percent).div_ceil(100) >= spec.ceiling(desired);
            if needs_room {
                values.extend(self.service(MAXIMUM, 200));
            }
            let price = if needs_room { say!("price.room", count = desired) } else { say!("price.slower") };
            Change {
                remedy: Remedy::RaiseMinimum,
                summary: say!("fix.raise_minimum", percent = percent),
                price,
                values,
            }
        };
        [50, 100].into_iter().filter(|&percent| percent > spec.minimum_percent()).map(step).collect()
    }

    /// The floor stays the same number of tasks, so that the new ones are spare.
    pub(super) fn more_tasks(&self) -> Ladder {
        if self.outcome.spec.is_daemon() {
            return Vec::new();
        }
        let spec = &self.outcome.spec;
        let desired = self.outcome.desired;
        let floor = spec.floor(desired);
        let step = |count: u32| {
            let mut values = self.service("desiredCount", count);
            let mut summary = say!("fix.more_tasks", count = count);
            if spec.floor(count) > floor && !spec.uses_code_deploy() && !self.bounds.is_express {
                // Past a hundred tasks, one percent is more than a task.
                let percent = percent_for(floor, count).max(floor.saturating_sub(1) * 100 / count + 1);
                values.extend(self.service(MINIMUM, percent));
                summary = say!("fix.more_tasks_same_floor", count = count, percent = percent, floor = floor);
            }
            Change { remedy: Remedy::MoreTasks, summary, price: say!("price.tasks", count = count - desired), values }
        };
        (desired + 1..=(3 * desired).min(limits::TASKS_PER_SERVICE)).map(step).collect()
    }

    pub(super) fn fewer_tasks(&self) -> Ladder {
        if self.outcome.spec.is_daemon() {
            return Vec::new();
        }
        let desired = self.outcome.desired;
        let step = |count: u32| Change {
            remedy: Remedy::FewerTasks,
            summary: say!("fix.fewer_tasks", count = count),
            price: say!("price.fewer", count = desired - count),
            values: self.service("desiredCount", count),
        };
        (self.bounds.least_count.max(1)..desired).rev().map(step).collect()
    }
}
