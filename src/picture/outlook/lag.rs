//! Where the last look is out of date, and how long it will stay so.

use super::{Countdown, Tag, Tone};
use crate::phrase::{Arg, Phrase};
use crate::picture::{Scene, is_crowded};
use crate::say;
use crate::scenario::Seconds;
use crate::scheduler::{Observation, observe};
use crate::timeline::{Part, Position};
use crate::world::{Condition, Task, World};

/// How far to run ahead to see when a loss is found. A silent agent may hide one for ever.
const FARTHEST: Seconds = 900;
const MOST_STEPS: usize = 200;

/// The time to the scheduler's next pass.
pub(super) fn next_pass(scene: &Scene) -> Countdown {
    let world = scene.world();
    let part = scene.frame.moment.position.part;
    let own = if scene.service < world.services.len() { scene.frame.run.part_of(scene.service) } else { Part::End };
    Countdown::to_turn(world.now, world.timings.loop_period(), part < own)
}

/// Whether a pass would find out that something is wrong with the task.
fn is_known_bad(task: Option<&Task>) -> bool {
    task.is_none_or(|task| matches!(task.condition, Condition::Leaving | Condition::Unhealthy))
}

fn own_task(world: &World, service: usize, number: u32) -> Option<&Task> {
    world.services[service].task(number)
}

/// Whether a task that was last seen well is not.
pub(super) fn has_gone_bad(scene: &Scene, number: u32) -> bool {
    let task = own_task(scene.world(), scene.service, number);
    let is_cut_off = |task: &Task| task.host().is_some_and(|host| scene.world().hosts[host].cut_off);
    is_known_bad(task) || task.is_some_and(|task| task.is_unnoticed() || task.sick_at.is_some() || is_cut_off(task))
}

/// The second at which ECS learns of it. That hangs on checks and agents, so a copy of the run goes on ahead.
fn known_at(scene: &Scene, number: u32) -> Option<Seconds> {
    let world = scene.world();
    if is_known_bad(own_task(world, scene.service, number)) {
        return Some(world.now);
    }
    if is_crowded(world) {
        return own_task(world, scene.service, number)?.noticed_at();
    }
    let mut run = (*scene.frame.run).clone();
    for _ in 0..MOST_STEPS {
        run.step_toward(Position::end_of(world.now + FARTHEST))?;
        if is_known_bad(own_task(&run.world, scene.service, number)) {
            return Some(run.world.now);
        }
    }
    None
}

/// `truth` is a word or two for what the next look will find.
pub(super) fn tag(slot: usize, truth: Phrase, left: Seconds) -> Tag {
    let words = match left {
        0 => say!("outlook.unseen", truth = truth),
        _ => say!("outlook.unseen_for", truth = truth, wait = Arg::Duration(left)),
    };
    Tag { slot: Some(slot), words, tone: Tone::Warning }
}

/// For the slot of a task that has gone bad.
pub(super) fn of_task(scene: &Scene, slot: usize, number: u32) -> Tag {
    let now = scene.world().now;
    let period = scene.world().timings.loop_period();
    let left = known_at(scene, number).map(|at| (at.next_multiple_of(period) - now).max(next_pass(scene).left));
    let task = own_task(scene.world(), scene.service, number);
    let is_sick = task.is_some_and(|task| task.sick_at.is_some() && task.stopped_at.is_none());
    let words = match left {
        Some(left) if left <= next_pass(scene).left => {
            return tag(slot, if is_sick { say!("outlook.is_broken") } else { say!("outlook.is_gone") }, left);
        }
        Some(left) if is_sick => say!("outlook.checks_tell", wait = Arg::Duration(left)),
        Some(left) => say!("outlook.silence_tells", wait = Arg::Duration(left)),
        None => say!("outlook.never_told"),
    };
    Tag { slot: Some(slot), words, tone: Tone::Warning }
}

/// For the whole row, if the number of tasks to have has changed since the last look.
pub(super) fn of_desired(scene: &Scene, seen: &Observation) -> Option<Tag> {
    let service = &scene.world().services[scene.service];
    let is_daemon = service.spec.is_daemon();
    let desired = if is_daemon { observe(scene.world(), scene.service).census.desired } else { service.desired };
    let words = match service.primary == seen.primary {
        false if service.primary < seen.primary => say!("outlook.unseen_rollback"),
        false => say!("outlook.unseen_deployment"),
        true if desired == seen.census.desired => return None,
        true if is_daemon => say!("outlook.unseen_instances", n = desired),
        true => say!("outlook.unseen_count", n = desired),
    };
    Some(Tag { slot: None, words, tone: Tone::Warning })
}
