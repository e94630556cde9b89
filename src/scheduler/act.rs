//! Step 3: carrying out a plan. This is the only step that changes the world.

use super::quota::FargateBuckets;
use super::rebalance::Rebalancing;
use super::*;
use crate::placement::{Reaper, Shares};
use crate::world::{Condition, Event, HostStatus, LaunchReason, RolloutState, Status, StopReason, Task};

/// What acting needs besides the world.
pub(super) struct Means<'a> {
    pub scenario: &'a Scenario,
    pub fargate: &'a mut FargateBuckets,
    pub inquiry: &'a mut Inquiry,
}

pub(super) struct Actor<'a> {
    pub world: &'a mut World,
    pub seen: &'a Observation,
    pub means: Means<'a>,
    pub memory: Memory,
    pub outcome: Outcome,
}

pub(super) fn act<'a>(world: &'a mut World, seen: &'a Observation, plan: &Plan, means: Means<'a>) -> (Outcome, Memory) {
    let mut actor = Actor { world, seen, means, memory: plan.memory.clone(), outcome: Outcome::default() };
    actor.update_records(plan);
    plan.stops.iter().for_each(|order| actor.stop(order));
    actor.announce_stops(0);
    actor.seat_waiting_tasks();
    plan.launches.iter().for_each(|order| actor.launch(order));
    actor.announce_launches();
    actor.record_peak();
    actor.handle_failure(plan);
    actor.world.wrap_up(seen.service);
    (actor.outcome, actor.memory)
}

impl Actor<'_> {
    fn emit(&mut self, event: Event) {
        self.world.emit(self.seen.service, event);
    }

    fn update_records(&mut self, plan: &Plan) {
        let seen = self.seen;
        for task in seen.tasks.iter().filter(|task| task.is(Condition::Unhealthy) && !task.was_unhealthy) {
            self.world.mark_unhealthy(seen.service, task.number);
        }
        let service = &mut self.world.services[seen.service];
        service.news.clear();
        service.desired = seen.census.desired;
        service.deployments[seen.primary].failed_tasks = plan.failed_tasks;
        if let Some(step) = plan.step {
            self.world.take_step(seen.service, step);
        }
        if let Some(ruling) = plan.ruling {
            self.record(ruling);
        }
        plan.events.iter().for_each(|event| self.emit(event.clone()));
        if let Some(target) = plan.ruling.and_then(Ruling::rollback) {
            self.world.roll_back(seen.service, target);
            self.emit(Event::RollingBack(target));
        }
    }

    fn record(&mut self, ruling: Ruling) {
        let service = self.seen.service;
        let primary = self.seen.primary;
        let state = if ruling.is_failure() { RolloutState::Failed } else { RolloutState::Completed };
        self.world.end_deployment(service, state);
        match ruling {
            Ruling::Completed => self.emit(Event::DeploymentCompleted(primary)),
            Ruling::Failed { .. } => self.emit(Event::DeploymentFailed(primary)),
            Ruling::Abandoned { cause: Abandonment::Alarm, .. } => self.emit(Event::AlarmDetected(primary)),
            // No event of ECS's is known for the others.
            Ruling::Abandoned { .. } => {}
        }
    }

    /// The providers' shares of the tasks that will be there once this pass's stops are done.
    pub(super) fn shares(&self, deployment: usize) -> Shares {
        let service = &self.world.services[self.seen.service];
        let draining =
            |task: &Task| task.host().is_some_and(|host| self.world.hosts[host].status == HostStatus::Draining);
        let staying = service.tasks.iter().filter(|task| {
            task.deployment() == deployment
                && task.is_wanted()
                && task.condition != Condition::Unhealthy
                && !draining(task)
        });
        Shares::among(service.shares_of(deployment), &mut staying.map(|task| task.capacity))
    }

    fn stop(&mut self, order: &StopOrder) {
        let service = self.seen.service;
        let mut reaper =
            Reaper::new(self.world, service, &order.among, !order.is_random(), self.shares(self.seen.primary));
        let asked = match self.means.inquiry.question {
            Some(Question::Victim(task)) => order.among.iter().any(|candidate| candidate.task == task).then_some(task),
            _ => None,
        };
        // The victim is not known until it is picked, so a twin finds its turn first.
        let turn = asked.and_then(|task| {
            let mut twin = reaper.clone();
            let mut stream = self.memory.stopping;
            (0..order.count).find(|_| twin.pick(self.world, &mut stream).is_some_and(|(picked, _)| picked == task))
        });
        for picked in 0..order.count {
            let survey = (turn == Some(picked)).then(|| reaper.survey(self.world));
            let Some((number, key)) = reaper.pick(self.world, &mut self.memory.stopping) else { break };
            let task = *self.world.services[service].task(number).expect("a victim is picked from the books");
            if let Some(mut survey) = survey {
                survey.settle(&|row| row.task.is_some_and(|(task, _)| task == number));
                self.means.inquiry.answer = Some(survey);
            }
            if matches!(order.reason, StopReason::MakeRoom | StopReason::FreeHost) && task.healthy_at.is_some() {
                self.memory.owed.push(task.deployment());
            }
            self.world.stop(service, number, order.reason);
            let key = key.filter(|_| (order.count as usize) < order.among.len());
            self.outcome.stopped.push(Stopped { task: number, reason: order.reason, spot: task.spot, key });
        }
    }

    /// Announces this pass's stops from the `first` on.
    fn announce_stops(&mut self, first: usize) {
        let seen = self.seen;
        let service = &self.world.services[self.seen.service];
        let mut running = Vec::new();
        let mut pending = 0;
        let mut targets = 0;
        let mut moved = None;
        for stopped in &self.outcome.stopped[first..] {
            let Ok(index) = seen.tasks.binary_search_by_key(&stopped.task, |task| task.number) else { continue };
            let task = &seen.tasks[index];
            match stopped.spot.filter(|_| stopped.reason == StopReason::Rebalance) {
                Some(spot) => moved = Some(Event::RebalanceStopped { task: task.number, zone: spot.zone() }),
                None if task.status == Status::Running => running.push(task.number),
                None => pending += 1,
            }
            targets += u32::from(
                task.status == Status::Running && service.deployments[task.deployment].target_group.is_some(),
            );
        }
        let events = [
            moved,
            (!running.is_empty()).then(|| Event::StoppedRunning(running.into())),
            (pending > 0).then_some(Event::StoppedPending(pending)),
            (targets > 0).then_some(Event::Deregistered(targets)),
            (targets > 0).then_some(Event::DrainingConnections(targets)),
        ];
        events.into_iter().flatten().for_each(|event| self.emit(event));
    }

    fn record_peak(&mut self) {
        let service = &mut self.world.services[self.seen.service];
        let counted = self.seen.census.counted + self.outcome.launched.len() as u32;
        service.most_tasks = service.most_tasks.max(counted.saturating_sub(service.waiting_count()));
    }

    fn announce_launches(&mut self) {
        let launched = &self.outcome.launched;
        let Some(&first) = launched.first() else { return };
        let count = launched.len() as u32;
        let replacing = launched.iter().filter(|each| each.reason == LaunchReason::ReplaceUnhealthy).count() as u32;
        self.memory.launches.add(self.seen.now, count);
        self.memory.announced_miss = None;
        match first.choice.filter(|_| first.reason == LaunchReason::Rebalance) {
            Some(choice) => {
                if self.memory.rebalancing != Rebalancing::Between {
                    self.emit(Event::Unbalanced(self.seen.zones.as_slice().into()));
                }
                self.memory.rebalancing = Rebalancing::Moving { task: first.task };
                self.emit(Event::RebalanceStarted { task: first.task, zone: choice.spot.zone() });
            }
            None => self.emit(Event::Started { first: first.task, count, replacing }),
        }
    }

    fn handle_failure(&mut self, plan: &Plan) {
        let Some(mut failure) = self.outcome.failure else { return };
        if failure.reason == LaunchReason::Rebalance {
            return self.give_up_rebalancing();
        }
        let fallback =
            plan.fallback.as_ref().filter(|_| self.outcome.launched.is_empty() && !failure.capacity.is_fargate());
        // THROT-7: while tasks are starting or stopping, a lack of room is just a rollout going in waves.
        failure.counted = fallback.is_none()
            && self.outcome.launched.is_empty()
            && self.outcome.stopped.is_empty()
            && !self.seen.tasks.iter().any(Seen::is_in_motion);
        let miss = Some(failure.nearest.map(|(_, miss)| miss));
        if failure.counted || fallback.is_some() || std::mem::replace(&mut self.memory.announced_miss, miss) != miss {
            self.emit(if failure.capacity.is_fargate() {
                Event::CapacityUnavailable
            } else {
                Event::Unplaceable(failure.nearest)
            });
        }
        if let Some(order) = fallback {
            self.stop(order);
            self.announce_stops(self.outcome.stopped.len().saturating_sub(1));
        }
        if failure.counted {
            let throttle =
                self.memory.fail_round(failure.deployment, self.seen.now, None, failure.nearest, &self.seen.timings);
            failure.throttle = Some(throttle);
            if throttle.deserves_event() {
                self.emit(Event::Throttled);
            }
            let deployment = &mut self.world.services[self.seen.service].deployments[failure.deployment];
            if failure.deployment == self.seen.primary && deployment.rollout == RolloutState::InProgress {
                deployment.failed_tasks += 1;
            }
        }
        self.outcome.failure = Some(failure);
    }

    /// AZ-8.
    fn give_up_rebalancing(&mut self) {
        let before = std::mem::replace(&mut self.memory.rebalancing, Rebalancing::Blocked);
        if before == Rebalancing::Idle {
            self.emit(Event::Unbalanced(self.seen.zones.as_slice().into()));
        }
        if let Some(&(zone, _)) =
            self.seen.zones.iter().min_by_key(|zone| zone.1).filter(|_| before != Rebalancing::Blocked)
        {
            self.emit(Event::RebalanceUnplaceable { zone });
            self.emit(Event::RebalanceAbandoned);
        }
    }
}
