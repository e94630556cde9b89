//! A deployment's stages, waits and alarm, in words.

use super::{Cited, service_arg};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{DeploymentStrategy, Percent};
use crate::scheduler::{Abandonment, Observation, Wait};
use crate::world::{Stage, Step, World};

pub(super) fn revision_arg(world: &World, seen: &Observation, deployment: usize) -> Arg {
    Arg::name(&world.services[seen.service].deployments[deployment].revision.key)
}

/// The new revision, and the one that it takes over from.
fn revisions(world: &World, seen: &Observation) -> (Arg, Arg) {
    (revision_arg(world, seen, seen.primary), revision_arg(world, seen, seen.rollback_target.unwrap_or(seen.primary)))
}

fn share(seen: &Observation) -> Percent {
    seen.shift.map_or(Percent::ALL, |shift| shift.step.traffic)
}

fn rule_of_moves(seen: &Observation) -> &'static str {
    match seen.release.map(|release| release.strategy) {
        Some(DeploymentStrategy::Linear) => "SHIFT-6",
        Some(DeploymentStrategy::Canary) => "SHIFT-7",
        _ => "SHIFT-5",
    }
}

pub(super) fn waited(world: &World, seen: &Observation, wait: Wait) -> Cited {
    let (new, old) = revisions(world, seen);
    match wait {
        Wait::Stage(stage) => entered(world, seen, stage),
        Wait::Green { .. } => (say!("rollout.for_green", new = new, n = seen.census.desired), "SHIFT-3"),
        Wait::Share { since, until } => {
            let wait = Arg::Duration(until - since);
            (say!("rollout.share", new = new, percent = share(seen), wait = wait), rule_of_moves(seen))
        }
        Wait::Bake { since, until } if seen.shift.is_some() => {
            (say!("rollout.bake", old = old, wait = Arg::Duration(until - since)), "SHIFT-8")
        }
        Wait::Bake { since, until } => (say!("rollout.rolling_bake", wait = Arg::Duration(until - since)), "ALARM-4"),
        Wait::Alarm { .. } => (say!("rollout.alarm_pending"), "ALARM-5"),
    }
}

fn entered(world: &World, seen: &Observation, stage: Stage) -> Cited {
    let (new, old) = revisions(world, seen);
    let name = stage.name();
    let sentence = match stage {
        Stage::ReconcileService | Stage::PreScaleUp | Stage::ScaleUp => {
            say!("rollout.preparing", stage = name, new = new)
        }
        Stage::PostScaleUp => say!("rollout.whole", stage = name, new = new),
        Stage::TestTrafficShift | Stage::PostTestTrafficShift => say!("rollout.testing", stage = name, new = new),
        Stage::ProductionTrafficShift | Stage::PostProductionTrafficShift => {
            say!("rollout.shifted", stage = name, new = new)
        }
        Stage::BakeTime => say!("rollout.baking", stage = name, old = old),
        Stage::CleanUp => say!("rollout.cleaning", stage = name, old = old),
    };
    (sentence, "SHIFT-2")
}

/// Why it is time to move traffic.
pub(super) fn move_due(world: &World, seen: &Observation) -> Cited {
    let (new, _) = revisions(world, seen);
    match share(seen) {
        Percent::NONE => (say!("rollout.first_move", new = new, n = seen.census.desired), "SHIFT-3"),
        percent => (say!("rollout.next_move", new = new, percent = percent), rule_of_moves(seen)),
    }
}

pub(super) fn moved(world: &World, seen: &Observation, step: Step) -> Cited {
    let (new, old) = revisions(world, seen);
    match step.traffic {
        _ if !seen.release.is_some_and(|release| release.moves_traffic) => {
            (say!("rollout.nothing_to_move"), "SHIFT-11")
        }
        Percent::ALL => (say!("rollout.moved_all", new = new, old = old), rule_of_moves(seen)),
        percent => (say!("rollout.moved", new = new, percent = percent), rule_of_moves(seen)),
    }
}

pub(super) fn abandonment(world: &World, seen: &Observation, cause: Abandonment) -> Cited {
    let (new, _) = revisions(world, seen);
    match cause {
        Abandonment::Alarm => (say!("rollout.alarmed", new = new), "ALARM-1"),
        Abandonment::Request => (say!("rollout.stopped", new = new), "HOOK-6"),
        Abandonment::Timeout => {
            let wait = Arg::Duration(seen.release.map_or(0, |release| release.timeout));
            (say!("rollout.timed_out", new = new, wait = wait), "SHIFT-9")
        }
    }
}

/// What comes of a failed deployment. With `wants_rollback`, its settings ask for one.
pub(super) fn aftermath(world: &World, seen: &Observation, target: Option<usize>, wants_rollback: bool) -> Cited {
    let had_traffic = seen.shift.is_some() && share(seen) > Percent::NONE;
    match target.map(|target| revision_arg(world, seen, target)) {
        Some(key) if had_traffic => (say!("rollout.swings_back", old = key), "SHIFT-13"),
        Some(key) => (say!("act.roll_back", key = key), "CB-7"),
        None if wants_rollback => (say!("act.no_target"), "CB-7"),
        None if had_traffic => (say!("rollout.stays_split", percent = share(seen)), "DEPLOY-6"),
        None => (say!("act.no_rollback"), "DEPLOY-6"),
    }
}

pub(super) fn bad_minute(world: &World, service: usize, in_a_row: u32, fires: bool) -> Cited {
    let alarm = world.services[service].spec.alarm();
    let service = service_arg(world, service);
    let percent = alarm.threshold();
    let sentence = match fires {
        true => say!("rollout.alarm_fires", service = service, percent = percent, n = in_a_row),
        false => say!("rollout.bad_minute", service = service, percent = percent, n = in_a_row, of = alarm.minutes()),
    };
    (sentence, "TRAFFIC-12")
}

/// What is waited for, in a few words.
pub(super) fn wait_label(wait: Wait) -> Phrase {
    match wait {
        Wait::Stage(_) => say!("card.for_stage"),
        Wait::Green { .. } => say!("card.for_healthy"),
        Wait::Share { .. } => say!("card.for_trial"),
        Wait::Bake { .. } => say!("card.for_bake"),
        Wait::Alarm { .. } => say!("card.for_alarm"),
    }
}

pub(crate) fn abandonment_label(cause: Abandonment) -> Phrase {
    match cause {
        Abandonment::Alarm => say!("card.alarm_fired"),
        Abandonment::Request => say!("card.stopped_by_hand"),
        Abandonment::Timeout => say!("card.timed_out"),
    }
}

pub(crate) fn strategy_name(strategy: DeploymentStrategy) -> Phrase {
    match strategy {
        DeploymentStrategy::Rolling => say!("strategy.rolling"),
        DeploymentStrategy::BlueGreen => say!("strategy.blue_green"),
        DeploymentStrategy::Linear => say!("strategy.linear"),
        DeploymentStrategy::Canary => say!("strategy.canary"),
    }
}
