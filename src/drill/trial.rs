//! One run, watched from one service's side.

use super::diagnosis::{self, Obstacle};
use super::{Verdict, WINDOW};
use crate::scenario::{Script, Seconds};
use crate::timeline::{Position, Simulation};
use crate::world::{HostStatus, RolloutState, Service, Spec, Task, World};
use std::rc::Rc;

const SLOW: Seconds = 600;

/// How a service fared.
#[derive(Clone)]
pub struct Outcome {
    pub script: Rc<Script>,
    pub verdict: Verdict,
    pub obstacle: Option<Obstacle>,
    /// When judging began. `None` if the service was never steady.
    pub from: Option<Seconds>,
    pub min_healthy: u32,
    /// The longest stretch away from steady state. `None` if the last one never ended.
    pub recovery: Option<Seconds>,
    pub downtime: Seconds,
    /// The service as it was at the end.
    pub spec: Rc<Spec>,
    pub desired: u32,
    pub healthy: u32,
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

/// Judges from the second before `fault`, or with no fault from the first steady state. The service has converged only
/// if it ends on `goal`, when there is one.
pub fn watch(script: Rc<Script>, name: &str, fault: Option<Seconds>, goal: Option<&str>) -> Option<Outcome> {
    let scenario = script.scenario();
    let last_action = scenario.actions.iter().map(|action| action.at).max().unwrap_or(0);
    let end = (last_action + WINDOW).max(if fault.is_some() { 0 } else { scenario.until() }).min(script.horizon());
    let mut run = Simulation::new(script.clone());
    let (mut from, mut unsteady_since, mut down_since, mut refusal) = (None, None, None, None);
    let (mut min_healthy, mut healthy, mut longest, mut downtime, mut fell) = (u32::MAX, 0, 0, 0, false);
    let mut index = None;
    while next_second(&mut run, end, &mut |run| {
        let passed =
            run.position().and_then(|at| at.part.service()).filter(|&each| run.world.services[each].name() == name);
        refusal = passed.and_then(|service| diagnosis::refusal(run, service)).or(refusal.take());
    }) {
        index = index.or_else(|| run.world.service_named(name));
        let Some(index) = index else { continue };
        let (world, now) = (&run.world, run.world.now);
        let service = &world.services[index];
        let before = std::mem::replace(&mut healthy, service.count(|task| serves(world, service, task)));
        let steady = is_steady(world, service);
        if from.is_none() && fault.map_or(steady, |fault| now >= fault) {
            (from, refusal) = (Some(now), refusal.take().filter(|_| fault.is_some()));
        }
        if from.is_some() {
            min_healthy = min_healthy.min(healthy);
            fell |= healthy < before && healthy < service.spec.floor(service.desired);
            longest = longest.max(unsteady_since.map_or(0, |since| now - since));
            unsteady_since = (!steady).then(|| unsteady_since.unwrap_or(now));
            downtime += down_since.map_or(0, |since| now - since);
            down_since = (healthy == 0 && service.desired > 0 && (before > 0 || down_since.is_some())).then_some(now);
        }
    }
    let index = index?;
    let service = &run.world.services[index];
    let arrived =
        from.is_some() && unsteady_since.is_none() && goal.is_none_or(|goal| service.current().revision.key == goal);
    let churn = diagnosis::churn(&run.world, index, last_action, end.saturating_sub(WINDOW / 2));
    let (verdict, obstacle) = match churn.or_else(|| diagnosis::spared_by_chance(&run.world, index, last_action)) {
        Some(obstacle) => (Verdict::Looping, Some(obstacle)),
        None if !arrived && !diagnosis::is_progressing(&run, index) => {
            (Verdict::Stuck, Some(diagnosis::standstill(&run, index, refusal, goal)))
        }
        None if downtime > 0 => (Verdict::Outage, None),
        None if fell => (Verdict::Degraded, None),
        None if longest > SLOW || !arrived => (Verdict::Slow, None),
        None => (Verdict::Ok, None),
    };
    let recovery = (arrived && obstacle.is_none()).then_some(longest);
    let (spec, desired) = (service.spec.clone(), service.desired);
    Some(Outcome {
        verdict,
        obstacle,
        from,
        min_healthy: min_healthy.min(healthy),
        recovery,
        downtime,
        spec,
        desired,
        healthy,
        script,
    })
}
