//! How a task moves from PROVISIONING to STOPPED (TASK-1 to TASK-15).

use super::*;
use crate::scenario::Seconds;

/// How long a task waits in PROVISIONING for capacity (CAP-10).
pub(crate) const PATIENCE: Seconds = 30 * 60;

impl World {
    /// Creates a task and gives its number. With no spot, it waits for capacity (CAP-4).
    pub fn launch(
        &mut self,
        service: usize,
        deployment: usize,
        capacity: Capacity,
        spot: Option<Spot>,
        reason: LaunchReason,
    ) -> u32 {
        let revision = &self.services[service].deployments[deployment].revision;
        let gives_up_at = if spot.is_none() { self.now + PATIENCE } else { NEVER };
        let task = Task {
            number: self.services[service].launched + 1,
            serial: self.history.launched,
            service: service as u32,
            deployment: deployment as u32,
            spot: None,
            capacity,
            status: Status::Provisioning,
            condition: Condition::Starting,
            launch_reason: reason,
            stop_reason: None,
            health: Health::Unknown,
            created_at: self.now,
            placed_at: None,
            started_at: None,
            healthy_at: None,
            unhealthy_at: None,
            stopping_at: None,
            stopped_at: None,
            sick_at: None,
            is_initial: false,
            status_until: gives_up_at,
            behavior: self.task_behavior(revision),
            target: Default::default(),
            noticed_at: NEVER,
            due_at: gives_up_at,
        };
        self.history.launched += 1;
        let record = &mut self.services[service];
        record.launched += 1;
        record.waiting += 1;
        record.due_at = record.due_at.min(gives_up_at);
        record.deployments[deployment].tasks += 1;
        record.tasks.push(task);
        match spot {
            Some(spot) => self.assign(service, task.number, spot),
            None => self.record(&task, Status::Provisioning),
        }
        task.number
    }

    /// Gives a task its place and reserves what it needs there. It goes no further until [`World::wrap_up`], so that
    /// the rest of its batch is placed around it even if it fails in no time.
    pub fn assign(&mut self, service: usize, number: u32, spot: Spot) {
        let index = self.services[service].position(number);
        debug_assert!(index.is_some(), "only a task on the books is placed");
        let Some(index) = index else { return };
        self.edit_later(service, index, &|world, task| {
            debug_assert!(task.spot.is_none() && task.is_wanted(), "only a task that waits is placed");
            task.spot = Some(spot);
            task.placed_at = Some(world.now);
            world.services[service].waiting -= 1;
            if let Some(host) = spot.host() {
                world.hosts[host].reserve(service, world.services[service].revision_of(task));
                world.hosts[host].list(task, true);
            }
            world.enter(task, Status::Provisioning);
        });
    }

    /// Makes a task that has just been placed one that has long been RUNNING and healthy.
    pub(super) fn find_running(&mut self, task: &mut Task) {
        let deployment = &self.services[task.service()].deployments[task.deployment()];
        if deployment.revision.has_checks() {
            task.health = Health::Healthy;
        }
        if deployment.target_group.is_some() {
            task.target = verdict::Target::healthy();
        }
        task.is_initial = true;
        task.behavior.ready_after = None;
        task.behavior.never_healthy = None;
        task.condition = Condition::Healthy;
        task.started_at = Some(self.now);
        task.healthy_at = Some(self.now);
        self.enter(task, Status::Running);
    }

    /// Tells a task to stop (TASK-7). One that is not yet RUNNING has nothing to wind down.
    pub fn stop(&mut self, service: usize, number: u32, reason: StopReason) {
        if let Some(index) = self.services[service].position(number) {
            self.edit_at(service, index, &|world, task| world.signal(task, reason));
        }
    }

    pub(super) fn signal(&mut self, task: &mut Task, reason: StopReason) {
        self.announce_end(task, reason);
        if task.stopped_at.is_some() {
            // It is dead already, unknown to whoever asks.
            task.condition = Condition::Leaving;
            task.status = Status::Stopping;
            self.touch(task.service());
            return;
        }
        self.give_up(task, reason);
        let next = match task.status {
            Status::Running if reason == StopReason::SpotReclaimed => {
                let service = &mut self.services[task.service()];
                service.newly_deregistered += u32::from(service.deployments[task.deployment()].target_group.is_some());
                Status::Stopping
            }
            Status::Running => Status::Deactivating,
            _ if self.agent_reports(task) => Status::Deprovisioning,
            _ => Status::Stopping,
        };
        self.enter(task, next);
    }

    /// Records that the scheduler has seen a task's bad verdict.
    pub fn mark_unhealthy(&mut self, service: usize, number: u32) {
        let record = &mut self.services[service];
        if let Some(index) = record.position(number) {
            record.tasks[index].unhealthy_at.get_or_insert(self.now);
        }
    }

    /// Ends a task with no deregistration and no signals. If its agent cannot say so, ECS goes on believing in it.
    pub(super) fn die(&mut self, task: &mut Task, reason: StopReason) {
        if task.stopped_at.is_some() {
            return;
        }
        if task.noticed_at == NEVER && self.agent_reports(task) {
            self.begin_deregistering(task, reason);
            self.announce_end(task, reason);
            self.give_up(task, reason);
            let next = if reason.is_failed_launch() { Status::Stopped } else { Status::Deprovisioning };
            return self.enter(task, next);
        }
        let condition = task.condition;
        let status = task.status;
        self.give_up(task, reason);
        self.enter(task, Status::Stopped);
        task.condition = condition;
        task.status = status;
    }

    fn give_up(&mut self, task: &mut Task, reason: StopReason) {
        if task.is_wanted() {
            let service = &mut self.services[task.service()];
            service.waiting -= u32::from(task.spot.is_none());
            if let Some(host) = task.host() {
                self.hosts[host].dismiss(task.service(), service.revision_of(task));
            }
        }
        task.condition = Condition::Leaving;
        task.stop_reason.get_or_insert(reason);
        task.stopping_at.get_or_insert(self.now);
    }

    fn announce_end(&mut self, task: &Task, reason: StopReason) {
        if task.is_wanted() && !reason.is_planned() {
            let ended = Ended {
                number: task.number,
                deployment: task.deployment(),
                host: task.host(),
                was_healthy: task.healthy_at.is_some(),
                was_unhealthy: task.unhealthy_at.is_some(),
            };
            let news = News::Ended { task: ended, reason, at: self.now };
            self.services[task.service()].news.push(news);
        }
    }

    /// Whether ECS hears of what happens to the task.
    pub fn agent_reports(&self, task: &Task) -> bool {
        task.host().is_none_or(|host| self.hosts[host].is_connected())
    }

    fn enter(&mut self, task: &mut Task, status: Status) {
        let service = task.service();
        debug_assert!(task.stopped_at.is_none(), "a task that has ended enters no other status");
        let begins = u32::from(status == Status::Running);
        let ends = u32::from(task.status == Status::Running);
        self.services[service].running = self.services[service].running + begins - ends;
        if let Some(host) = task.host().map(|host| &mut self.hosts[host]) {
            if begins != ends {
                let resident = host.resident(service);
                resident.running = resident.running + begins - ends;
            }
            if status == Status::Stopped {
                host.release(service, self.services[service].revision_of(task));
                if host.releasing {
                    self.hosts_due_at = self.hosts_due_at.min(self.now + 1);
                }
            }
        }
        task.status = status;
        task.status_until = self.now.saturating_add(self.duration(task));
        self.record(task, status);
        if status == Status::Stopped {
            task.stopped_at = Some(self.now);
        }
    }

    fn record(&mut self, task: &Task, status: Status) {
        let service = self.services[task.service()].spec.name_hash;
        let place = match task.spot {
            Some(spot) => service.text(spot.host().map_or(&self.zones[spot.zone()].name, |host| &self.hosts[host].id)),
            None => service,
        };
        self.history.transition(self.now, place.finish(), task.number, status);
        self.touch(task.service());
    }

    /// How long the task stays in the status that it has just entered (TASK-14).
    pub(super) fn duration(&self, task: &Task) -> Seconds {
        let deployment = &self.services[task.service()].deployments[task.deployment()];
        let definition = &deployment.revision.definition;
        let with_interface = |seconds| if definition.is_awsvpc() && task.spot.is_some() { seconds } else { 0 };
        match task.status {
            Status::Provisioning => with_interface(self.timings.provisioning()),
            Status::Pending => self.timings.pending(),
            Status::Activating => deployment.target_group.map_or(0, |_| self.timings.activating()),
            Status::Running => task.behavior.crash_after.unwrap_or(NEVER),
            Status::Deactivating => deployment.target_group.map_or(0, |group| group.deregistration_delay()),
            Status::Stopping => task.behavior.stops_after().min(definition.stop_timeout()),
            Status::Deprovisioning => with_interface(self.timings.deprovisioning()),
            Status::Stopped => NEVER,
        }
    }

    /// Takes a task as far as it can go in this second, and gives the second at which to look at it again.
    pub(super) fn advance(&mut self, task: &mut Task) -> Seconds {
        let service = task.service();
        loop {
            if task.is_unnoticed()
                && (self.now >= task.noticed_at || (task.noticed_at == NEVER && self.agent_reports(task)))
            {
                debug_assert!(task.stop_reason.is_some(), "a task that has ended has a reason");
                let reason = task.stop_reason.unwrap_or(StopReason::HostLost);
                self.begin_deregistering(task, reason);
                self.announce_end(task, reason);
                if task.is_wanted() {
                    self.note(service, task.number, Change::LossNoticed);
                }
                task.condition = Condition::Leaving;
                task.status = Status::Stopped;
                self.touch(service);
            }
            let needs_agent = matches!(task.status, Status::Pending | Status::Stopping);
            let held = task.stopped_at.is_some() || (needs_agent && !self.agent_reports(task));
            if held || self.now < task.status_until {
                let checked_at = match task.started_at {
                    Some(started_at) if task.status == Status::Running => self.check_health(task, started_at),
                    _ => NEVER,
                };
                let ends_at = if task.is_unnoticed() {
                    task.noticed_at
                } else if held {
                    NEVER
                } else {
                    task.status_until
                };
                return checked_at.min(ends_at);
            }
            self.leave_status(task);
        }
    }

    fn leave_status(&mut self, task: &mut Task) {
        let service = task.service();
        let number = task.number;
        let deployment = &self.services[service].deployments[task.deployment()];
        let change = match task.status {
            Status::Provisioning if task.spot.is_none() => {
                self.die(task, StopReason::NeverPlaced);
                Change::NeverPlaced
            }
            Status::Provisioning => return self.enter(task, Status::Pending),
            Status::Pending if task.behavior.fails_to_start() => {
                self.die(task, StopReason::FailedToStart);
                Change::FailedToStart
            }
            Status::Pending => {
                self.services[service].newly_registered += u32::from(deployment.target_group.is_some());
                return self.enter(task, Status::Activating);
            }
            Status::Activating => {
                task.started_at = Some(self.now);
                task.condition = Condition::Warming;
                self.services[service].news.push(News::Running { deployment: task.deployment() });
                self.enter(task, Status::Running);
                Change::Running
            }
            Status::Running => {
                self.die(task, StopReason::Crashed);
                Change::Crashed
            }
            Status::Deactivating => {
                let waited = deployment.target_group.is_some_and(|group| group.deregistration_delay() > 0);
                self.enter(task, Status::Stopping);
                if !waited {
                    return;
                }
                Change::Deregistered
            }
            Status::Stopping => {
                let killed = task.behavior.stops_after() > deployment.revision.definition.stop_timeout();
                self.enter(task, Status::Deprovisioning);
                if !killed {
                    return;
                }
                Change::Killed
            }
            Status::Deprovisioning | Status::Stopped => {
                self.enter(task, Status::Stopped);
                if task.stopping_at == Some(self.now) {
                    return;
                }
                Change::Stopped
            }
        };
        self.note(service, number, change);
    }
}
