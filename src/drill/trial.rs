//! One run, watched from one service's side.

use super::diagnosis::{self, Obstacle};
use super::phases::{PhaseName, Stretch};
use super::verdict::{Cause, Verdict, WINDOW};
use crate::scenario::{self, DeploymentStrategy, Percent, Script, Seconds};
use crate::timeline::{Position, Simulation};
use crate::world::{HostStatus, RolloutState, Service, Spec, Task, World};
use std::rc::Rc;

const SLOW: Seconds = 600;

/// How a service fared.
#[derive(Clone)]
pub struct Outcome {
    pub script: Rc<Script>,
    pub verdict: Verdict,
    /// Why it is stuck or looping.
    pub obstacle: Option<Obstacle>,
    /// Why it is slow.
    pub delay: Option<Obstacle>,
    /// When judging began. `None` if the service was never steady.
    pub from: Option<Seconds>,
    pub min_healthy: u32,
    /// The longest stretch away from steady state. `None` if the last one never ended.
    pub recovery: Option<Seconds>,
    pub downtime: Seconds,
    pub longest: Stretch,
    /// The failed requests, in seconds of all the service's traffic. `None` if there were never any users.
    pub failed_seconds: Option<Seconds>,
    /// The service as it was at the end.
    pub spec: Rc<Spec>,
    pub desired: u32,
    pub healthy: u32,
}

impl Outcome {
    pub fn cause(&self) -> Option<Cause> {
        self.obstacle.as_ref().or(self.delay.as_ref())?.cause
    }

    /// Why it is stuck or looping, where [`Self::cause`] also says why it is slow.
    pub fn blocking_cause(&self) -> Option<Cause> {
        self.obstacle.as_ref()?.cause
    }

    /// Whether the state that the instances were described in can be why the service hangs.
    pub fn turns_on_instances(&self) -> bool {
        self.blocking_cause().is_some_and(|cause| match cause {
            // A service that was never steady may be held by a drain that is under way.
            Cause::NoHeadroom => self.from.is_none(),
            cause => cause.is_shortage() || cause == Cause::AgentDisconnected,
        })
    }
}

/// A cut-off daemon has nowhere else to be, so only replicas are missed.
fn serves(world: &World, service: &Service, task: &Task) -> bool {
    task.is_serving() && (service.spec.is_daemon() || !task.host().is_some_and(|host| world.hosts[host].cut_off))
}

/// It has all its tasks, and none is left of an old revision or on a draining instance.
pub fn is_steady(world: &World, service: &Service) -> bool {
    let lingers = |task: &Task| {
        let host = task.host().map(|host| &world.hosts[host]);
        let due_to_go =
            task.deployment() != service.primary || host.is_some_and(|host| host.status == HostStatus::Draining);
        due_to_go && (task.is_wanted() || host.is_none_or(|host| host.is_connected()))
    };
    service.current().rollout != RolloutState::Failed
        && service.count(|task| serves(world, service, task)) >= service.desired
        && !service.tasks.iter().any(lingers)
}

/// Finishes the next second in which anything happens, up to `end`, and calls `on_step` after each part of it.
pub fn next_second(run: &mut Simulation, end: Seconds, on_step: &mut dyn FnMut(&Simulation)) -> bool {
    if run.step_toward(Position::end_of(end)).is_none() {
        return false;
    }
    while run.step_toward(Position::end_of(run.world.now)).is_some() {
        on_step(run);
    }
    true
}

/// A service's health, second by second, from when judging begins.
#[derive(Default)]
struct Record {
    from: Option<Seconds>,
    healthy: u32,
    min_healthy: Option<u32>,
    /// It lost a task and was then under its floor. Scaling out is no fall.
    fell: bool,
    /// What it has waited for since which second, unless it is steady.
    phase: Option<(PhaseName, Seconds)>,
    stretch: Stretch,
    longest: Stretch,
    down_since: Option<Seconds>,
    downtime: Seconds,
}

impl Record {
    fn observe(&mut self, world: &World, service: &Service, fault: Option<Seconds>) {
        let now = world.now;
        let steady = is_steady(world, service);
        let healthy = service.count(|task| serves(world, service, task));
        let before = std::mem::replace(&mut self.healthy, healthy);
        let starts_judging = fault.map_or(steady, |fault| now >= fault);
        if self.from.is_none() && !starts_judging {
            return;
        }
        self.from.get_or_insert(now);
        self.min_healthy = Some(self.min_healthy.map_or(healthy, |least| least.min(healthy)));
        self.fell |= healthy < before && healthy < service.spec.floor(service.desired);
        if let Some((name, since)) = self.phase {
            self.stretch.add(name, now - since);
        }
        self.phase = (!steady).then(|| (PhaseName::of(world, service), now));
        if steady {
            self.end_stretch();
        }
        self.downtime += self.down_since.map_or(0, |since| now - since);
        let is_down = healthy == 0 && service.desired > 0 && (before > 0 || self.down_since.is_some());
        self.down_since = is_down.then_some(now);
    }

    fn end_stretch(&mut self) {
        let stretch = std::mem::take(&mut self.stretch);
        if stretch.seconds() > self.longest.seconds() {
            self.longest = stretch;
        }
    }

    /// Of a service that neither loops nor is stuck.
    fn verdict(&self, arrived: bool) -> Verdict {
        let unplanned: Seconds = self.longest.unplanned().map(|phase| phase.seconds).sum();
        if self.downtime > 0 {
            Verdict::Outage
        } else if self.fell {
            Verdict::Degraded
        } else if unplanned > SLOW || !arrived {
            Verdict::Slow
        } else {
            Verdict::Ok
        }
    }
}

/// How long a deployment of the service is meant to wait, between its steps and after them.
fn planned_wait(service: &scenario::Service) -> Seconds {
    let settings = service.deployment();
    let steps = match service.deployment_strategy() {
        DeploymentStrategy::Linear => {
            let linear = settings.linear_configuration.unwrap_or_default();
            Percent::ALL.tenths() / linear.step().tenths() * linear.step_bake()
        }
        DeploymentStrategy::Canary => settings.canary_configuration.unwrap_or_default().bake(),
        _ => 0,
    };
    if service.shifts_traffic() { steps + service.bake_time() } else { 0 }
}

fn failed_seconds(run: &Simulation, index: usize) -> Option<Seconds> {
    let counts = run.traffic(index).filter(|counts| counts.requests() > 0)?;
    let rate = run.world.services[index].spec.traffic?.requests_per_second.max(1);
    counts.failed().div_ceil(rate.into()).try_into().ok()
}

fn last_action(script: &Script) -> Seconds {
    script.scenario().actions.iter().map(|action| action.at).max().unwrap_or(0)
}

/// The last second to watch: a window after the last action, and after any wait that a deployment is meant to make.
fn end_of_watch(script: &Script, name: &str, fault: Option<Seconds>, goal: Option<&str>) -> Seconds {
    let scenario = script.scenario();
    let mut end = last_action(script) + WINDOW;
    let may_deploy = goal.is_some() || (fault.is_none() && !scenario.actions.is_empty());
    if may_deploy && let Some(service) = scenario.all_services().find(|each| each.service_name == name) {
        end += planned_wait(service);
    }
    if fault.is_none() {
        end = end.max(scenario.until());
    }
    end.min(script.horizon())
}

/// Runs to `end`. Gives the service's record, and the last placement that failed for it.
fn follow(run: &mut Simulation, name: &str, fault: Option<Seconds>, end: Seconds) -> (Record, Option<Obstacle>) {
    let mut record = Record::default();
    let mut refusal = None;
    // An action may create the service later.
    let mut index = run.world.service_named(name);
    if let Some(service) = index.map(|index| &run.world.services[index]) {
        record.healthy = service.count(|task| serves(&run.world, service, task));
    }
    loop {
        let mut note_refusal = |run: &Simulation| {
            if let Some(passed) = run.position().and_then(|at| at.part.service())
                && run.world.services[passed].name() == name
                && let Some(latest) = diagnosis::refusal(run, passed)
            {
                refusal = Some(latest);
            }
        };
        if !next_second(run, end, &mut note_refusal) {
            break;
        }
        index = index.or_else(|| run.world.service_named(name));
        let Some(index) = index else { continue };
        record.observe(&run.world, &run.world.services[index], fault);
        // What held it up on the way to its first steady state is over.
        if fault.is_none() && record.from == Some(run.world.now) {
            refusal = None;
        }
    }
    record.end_stretch();
    (record, refusal)
}

/// Runs on, and judges from the second of `fault`, or with no fault from the first steady state. The service has
/// converged only if it ends on `goal`, when there is one.
pub fn watch(mut run: Simulation, name: &str, fault: Option<Seconds>, goal: Option<&str>) -> Option<Outcome> {
    let script = run.script().clone();
    let last_action = last_action(&script);
    let end = end_of_watch(&script, name, fault, goal);
    let (record, mut refusal) = follow(&mut run, name, fault, end);
    let index = run.world.service_named(name)?;
    let service = &run.world.services[index];
    let on_goal = goal.is_none_or(|goal| service.current().revision.key == goal);
    let arrived = record.from.is_some() && record.phase.is_none() && on_goal;
    // However late the rollback came, the faulty revision's tasks ended with it.
    let is_undone = fault.is_some() && service.primary + 1 < service.deployments.len();
    let churn =
        if is_undone { None } else { diagnosis::churn(&run.world, index, last_action, end.saturating_sub(WINDOW / 2)) };
    let (verdict, obstacle) = match churn.or_else(|| diagnosis::spared_by_chance(&run.world, index, last_action)) {
        Some(obstacle) => (Verdict::Looping, Some(obstacle)),
        None if !arrived && !diagnosis::is_progressing(&run, index) => {
            (Verdict::Stuck, Some(diagnosis::standstill(&run, index, refusal.take(), goal)))
        }
        None => (record.verdict(arrived), None),
    };
    let delay = match record.from {
        Some(since) if verdict == Verdict::Slow => diagnosis::delay(&run.world, index, since, &record.longest, refusal),
        _ => None,
    };
    Some(Outcome {
        recovery: (arrived && obstacle.is_none()).then_some(record.longest.seconds()),
        verdict,
        obstacle,
        delay,
        from: record.from,
        min_healthy: record.min_healthy.unwrap_or(record.healthy),
        downtime: record.downtime,
        longest: record.longest,
        failed_seconds: failed_seconds(&run, index),
        spec: service.spec.clone(),
        desired: service.desired,
        healthy: record.healthy,
        script,
    })
}
