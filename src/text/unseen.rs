//! Where the stage shows more than the scheduler knows.

use super::{Cited, Narration, Phase, clock, host_arg, narrate_pass, service_arg, tasks_arg};
use crate::say;
use crate::scheduler::{Hold, Pass};
use crate::timeline::Frame;
use crate::world::{Condition, Task};

/// The tasks that are dead or failing without its knowing: why it does not, and until when.
pub(super) fn blind_spot(frame: &Frame, service: usize) -> Option<Cited> {
    let world = frame.world();
    let tasks = &world.services[service].tasks;
    let is_failing = |task: &Task| task.sick_at.is_some() && task.condition == Condition::Healthy;
    let first = tasks.iter().find(|task| task.is_unnoticed()).or_else(|| tasks.iter().find(|task| is_failing(task)))?;
    let is_alike = |task: &&Task| match first.is_unnoticed() {
        true => task.is_unnoticed() && task.noticed_at() == first.noticed_at(),
        false => is_failing(task),
    };
    let n = tasks.iter().filter(is_alike).count() as u32;
    let who = tasks_arg(world, service, first.number, n);
    Some(match first.noticed_at() {
        _ if !first.is_unnoticed() => (say!("unseen.sick", who = who, n = n), "HEALTH-1"),
        Some(at) => (say!("unseen.lost", who = who, n = n, at = clock(frame.run.script().scenario(), at)), "DRAIN-10"),
        None => (say!("unseen.silent", who = who, n = n, host = host_arg(world, first.host()?)), "DRAIN-8"),
    })
}

/// A service's latest pass, as it stands at this moment: a loop that waits is not said to be right when it is blind.
pub fn narrate_latest(frame: &Frame, pass: &Pass, phase: Phase) -> Narration {
    let (world, seen) = (frame.world(), &pass.observation);
    let mut narration = narrate_pass(world, pass, phase);
    let is_waiting = phase != Phase::Observe && !pass.plan.has_orders();
    if let Some(unseen) = blind_spot(frame, seen.service).filter(|_| is_waiting) {
        if matches!(pass.plan.hold, Some(Hold::Steady | Hold::Skewed(_))) {
            let service = service_arg(world, seen.service);
            narration.sentences = vec![say!("unseen.steady", service = service, n = seen.census.desired)];
        }
        narration.add(unseen);
    }
    narration
}
