//! The limits on tasks and on total work, which decide how long a scenario may run.

use super::{Checked, Checker, Tracked, require};
use crate::say;
use crate::scenario::{Effect, Path, Scenario, Seconds, Service, Timings, limits};

/// Setting room aside for this many daemons is part of looking at an instance. Each further one is work of its own.
const USUAL_DAEMONS: u64 = 10;
/// The work of a task that may pile up. A service that has them never sleeps, and their lists outgrow the caches.
const PILED_TASK_WORK: u64 = 4;
/// The work of one worker in one second. Jobs and polls can make any second a busy one.
const WORKER_WORK: u64 = 8;

/// The most that a service ever asks for.
#[derive(Clone, Copy, Default)]
pub(super) struct Peak {
    desired: u32,
    maximum_percent: u32,
    /// It has had a task definition whose tasks fail by themselves.
    fails: bool,
}

impl Peak {
    pub fn including(self, service: &Service, fails: bool) -> Self {
        let asked = service.desired_count.max(service.auto_scaling.as_ref().map(|scaling| scaling.max_capacity));
        // Each of the two revisions has a ceiling of its own.
        let revisions = if service.shifts_traffic() { 2 } else { 1 };
        Self {
            desired: self.desired.max(asked.unwrap_or(0)),
            maximum_percent: self.maximum_percent.max(service.maximum_percent().saturating_mul(revisions)),
            fails: self.fails || fails,
        }
    }
}

impl Tracked {
    /// The most tasks that can pile up in `seconds`, beyond those that the default settings allow: under a ceiling of
    /// more than 200%, and in DEPROVISIONING, which no ceiling counts. A daemon has one task on an instance at most.
    fn pile(&self, seconds: u64, timings: &Timings) -> u64 {
        let desired = if self.spec.is_daemon() { 0 } else { u64::from(self.peak.desired) };
        let launches = |seconds: u64| {
            let quota = u64::from(limits::LAUNCHES_PER_MINUTE) * seconds / 60;
            (desired * seconds / u64::from(timings.loop_period())).min(quota)
        };
        let headroom = desired * u64::from(self.peak.maximum_percent.saturating_sub(200)) / 100;
        let lingering = timings.deprovisioning().saturating_sub(Timings::default().deprovisioning());
        (headroom + launches(lingering.into())).min(launches(seconds))
    }

    fn most_tasks(&self, instances: u64) -> u64 {
        let wanted = if self.spec.is_daemon() { instances } else { self.peak.desired.into() };
        wanted.max(self.initial.into())
    }
}

/// For each task definition, whether its tasks ever fail by themselves.
pub(super) fn failing_definitions(scenario: &Scenario) -> Vec<bool> {
    let mut failing = Vec::new();
    for definition in scenario.task_definitions.values() {
        let of_containers = definition.containers().iter().filter_map(|container| container.behavior);
        failing.push(of_containers.chain(definition.behavior).any(|behavior| behavior.is_broken()));
    }
    for action in &scenario.actions {
        if let Effect::SetBehavior { task_definition, behavior } = &action.effect
            && let Ok(index) = scenario.task_definitions.find_index(task_definition)
        {
            failing[index] |= behavior.is_broken();
        }
    }
    failing
}

impl Checker<'_> {
    /// Checks the limit on tasks, and gives the work of one pass of every service.
    pub(super) fn size(&self, root: &Path) -> Checked<u64> {
        let instances = (self.instances.len() as u64 + u64::from(self.launchable)).min(limits::INSTANCES.into());
        let tasks: u64 = self.services.values().map(|service| service.most_tasks(instances)).sum();
        require(tasks <= limits::TASKS, root, "services", || {
            say!("limit.tasks", found = tasks, limit = limits::TASKS)
        })?;
        let period = self.scenario.timings.clone().unwrap_or_default().loop_period();
        Ok(tasks + self.looks_per_pass(instances) + self.job_work_per_second(instances) * u64::from(period))
    }

    /// Checks the limit on work, and gives the last second that stays within it.
    pub(super) fn horizon(&self, per_pass: u64, root: &Path) -> Checked<Seconds> {
        let timings = self.scenario.timings.clone().unwrap_or_default();
        let period = u64::from(timings.loop_period());
        // A longer run has larger piles, so the most passes that fit are found by bisection.
        let mut passes = 0;
        let mut too_many = u64::from(limits::UNTIL_SECONDS) + 1;
        while passes + 1 < too_many {
            let middle = passes.midpoint(too_many);
            let piled: u64 = self.services.values().map(|service| service.pile(middle * period, &timings)).sum();
            let fits = per_pass + piled * PILED_TASK_WORK <= limits::WORK / middle;
            if fits { passes = middle } else { too_many = middle }
        }
        let horizon = (passes * period).min(limits::UNTIL_SECONDS.into()) as Seconds;
        for (field, second) in [("until", self.scenario.until()), ("openAt", self.scenario.open_at.unwrap_or(0))] {
            require(second <= horizon, root, field, || say!("limit.work", limit = limits::WORK, most = horizon))?;
        }
        Ok(horizon)
    }

    /// Each service looks at itself and at every instance, and at every instance again to place tasks.
    fn looks_per_pass(&self, instances: u64) -> u64 {
        let daemons = self.services.values().filter(|service| service.spec.is_daemon()).count() as u64;
        // A service whose tasks fail places new ones on pass after pass, so nothing about that is free.
        let placing = |service: &Tracked| match service.spec.is_daemon() {
            true => 0,
            false if service.peak.fails => 1 + daemons,
            false => daemons.saturating_sub(USUAL_DAEMONS),
        };
        self.services.values().map(|service| 1 + instances * (1 + placing(service))).sum()
    }

    fn job_work_per_second(&self, instances: u64) -> u64 {
        let with_jobs = self.services.values().filter(|service| service.spec.jobs.is_some());
        let workers: u64 = with_jobs.map(|service| 1 + service.most_tasks(instances)).sum();
        if workers > 0 { workers * WORKER_WORK + instances + self.services.len() as u64 } else { 0 }
    }
}
