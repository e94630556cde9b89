//! How far a new task has come toward being healthy.

use super::{Condition, Status, Task, UNCHECKED_WARM_UP, World};
use crate::scenario::Seconds;

/// One that is overdue never looks done.
const MOST_PERCENT: u32 = 95;

impl World {
    /// In percent of the time that it takes if all goes well. `None` unless it is starting or warming up.
    pub(crate) fn start_progress(&self, task: &Task) -> Option<u32> {
        let is_on_its_way = matches!(task.condition, Condition::Starting | Condition::Warming);
        if !is_on_its_way || task.stopped_at.is_some() {
            return None;
        }
        let began = task.placed_at?;
        let stages = [Status::Provisioning, Status::Pending, Status::Activating];
        let to_running: Seconds = stages.into_iter().map(|status| self.duration(&Task { status, ..*task })).sum();
        let whole = u64::from(to_running) + u64::from(self.warm_up(task));
        Some((u64::from(self.now - began) * 100 / whole.max(1)).min(MOST_PERCENT.into()) as u32)
    }

    /// From RUNNING to the first probe that every check passes.
    fn warm_up(&self, task: &Task) -> Seconds {
        let deployment = &self.services[task.service()].deployments[task.deployment()];
        let checks = deployment.revision.checks.iter().map(|(check, _)| check.interval());
        let intervals = checks.chain(deployment.target_group.map(|group| group.interval()));
        let ready = task.behavior.ready_after().unwrap_or(0).max(1);
        intervals.map(|interval| ready.next_multiple_of(interval)).max().unwrap_or(UNCHECKED_WARM_UP)
    }
}
