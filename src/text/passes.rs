//! A pass of the loop in words, one phase at a time.

use super::holds::held;
use super::reasons::{launch_purpose, miss_clause, stop_cause};
use super::rollouts::{self, revision_arg};
use super::{Cited, Narration, host_arg, scores, service_arg, spot_arg, task_arg, tasks_arg, zone_counts};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scheduler::{Failure, Hold, Launched, Observation, Pass, Ruling, Stopped};
use crate::timeline::Phase;
use crate::world::{LaunchReason, News, StopReason, World};

pub fn narrate_pass(world: &World, pass: &Pass, phase: Phase) -> Narration {
    let mut narration = Narration::default();
    match phase {
        Phase::Observe => narration.add(observed(world, &pass.observation)),
        Phase::Diff => narration.add(difference(world, pass)),
        Phase::Act => acted(world, pass, &mut narration),
    }
    narration
}

/// One of a pass's placements. One past the last is the task that found no place.
pub(crate) fn narrate_placement(world: &World, pass: &Pass, index: usize) -> Narration {
    let seen = &pass.observation;
    let outcome = &pass.outcome;
    let mut narration = Narration::default();
    let has_more_to_tell = pass.plan.ruling.is_some() || pass.plan.moves_traffic() || !outcome.stopped.is_empty();
    match (outcome.placements().nth(index), &outcome.failure) {
        _ if index == 0 && has_more_to_tell => acted(world, pass, &mut narration),
        (Some(placed), _) => launched(world, seen, placed, 1, &mut narration),
        (None, Some(failure)) => failed(world, seen, failure, &mut narration),
        (None, None) => {}
    }
    narration
}

/// What ended since the last pass, as a clause.
pub(super) fn losses(world: &World, seen: &Observation) -> Option<Phrase> {
    let mut ended = seen.news.iter().filter_map(|news| match news {
        News::Ended { task, reason, .. } => Some((task, *reason)),
        _ => None,
    });
    let (first, reason) = ended.next()?;
    let n = 1 + ended.count() as u32;
    let who = tasks_arg(world, seen.service, first.number, n);
    Some(match reason {
        StopReason::FailedToStart | StopReason::NeverPlaced => say!("loss.failed", who = who),
        StopReason::Crashed => say!("loss.crashed", who = who),
        StopReason::HostLost => say!("loss.host", who = who, n = n),
        _ => say!("loss.stopped", who = who, n = n),
    })
}

fn observed(world: &World, seen: &Observation) -> Cited {
    let service = service_arg(world, seen.service);
    let census = &seen.census;
    let alive = census.alive;
    let sentence = match losses(world, seen) {
        Some(loss) => say!("observe.loss", service = service, alive = alive, loss = loss),
        None if census.unhealthy > 0 => {
            say!("observe.unhealthy", service = service, alive = alive, n = census.unhealthy)
        }
        None if census.old > 0 => say!("observe.old", service = service, alive = alive, n = census.old),
        None if census.draining > 0 => say!("observe.draining", service = service, alive = alive, n = census.draining),
        None if census.healthy < alive => {
            say!("observe.starting", service = service, alive = alive, n = alive - census.healthy)
        }
        None => say!("observe.plain", service = service, alive = alive),
    };
    (sentence, "LOOP-5")
}

fn difference(world: &World, pass: &Pass) -> Cited {
    let seen = &pass.observation;
    let plan = &pass.plan;
    let census = &seen.census;
    let desired = census.desired;
    let service = service_arg(world, seen.service);
    match plan.ruling {
        Some(Ruling::Failed { threshold, .. }) => return (say!("diff.breaker", n = threshold), "CB-2"),
        Some(Ruling::Abandoned { cause, .. }) => return rollouts::abandonment(world, seen, cause),
        _ if plan.moves_traffic() => return rollouts::move_due(world, seen),
        _ => {}
    }
    if let Some(order) = plan.stops.first() {
        let n = order.count;
        let sentence = match order.reason {
            // The counts of the whole service say nothing of one side of a shift.
            reason if seen.shift.is_some() => say!("diff.stop", n = n, why = stop_cause(reason).0),
            StopReason::ScaleIn | StopReason::Surplus => {
                say!("diff.too_many", alive = census.alive, desired = desired, n = n)
            }
            StopReason::MakeRoom => say!("diff.make_room", ceiling = census.ceiling),
            StopReason::Rollout | StopReason::Drain => {
                say!("diff.retire", healthy = census.healthy, floor = census.floor, n = plan.stop_count())
            }
            reason => say!("diff.stop", n = n, why = stop_cause(reason).0),
        };
        return (sentence, stop_cause(order.reason).1);
    }
    let Some(order) = plan.launches.first() else {
        return held(world, pass);
    };
    let n = plan.launch_count();
    let missing = desired.saturating_sub(census.good);
    let sentence = match order.reason {
        LaunchReason::Shortfall => {
            say!("diff.missing", service = service, desired = desired, good = census.good, n = missing)
        }
        LaunchReason::ReplaceUnhealthy => say!("diff.unhealthy", n = n, ceiling = census.ceiling),
        LaunchReason::ReplaceDraining => say!("diff.draining", n = n),
        LaunchReason::Rollout if seen.shift.is_some() => {
            let new = revision_arg(world, seen, seen.primary);
            return (say!("diff.green", new = new, good = census.good, desired = desired), "SHIFT-3");
        }
        LaunchReason::KeepBlue => {
            say!("diff.keep_blue", old = revision_arg(world, seen, order.deployment), n = desired)
        }
        LaunchReason::Rollout => {
            say!("diff.rollout", good = census.good, desired = desired, n = n, ceiling = census.ceiling)
        }
        LaunchReason::KeepOldRevision => say!("diff.keep_old", floor = census.floor),
        LaunchReason::Rebalance => say!("diff.rebalance", zones = zone_counts(seen)),
        LaunchReason::Daemon => say!("diff.daemon", service = service, desired = desired, n = n),
    };
    (sentence, launch_purpose(order.reason).1)
}

fn acted(world: &World, pass: &Pass, narration: &mut Narration) {
    let seen = &pass.observation;
    let outcome = &pass.outcome;
    let revision = |deployment: usize| revision_arg(world, seen, deployment);
    match pass.plan.ruling {
        Some(Ruling::Failed { threshold, roll_back_to }) => {
            narration.add((say!("act.failed", key = revision(seen.primary), n = threshold), "CB-2"));
            narration.add(rollouts::aftermath(world, seen, roll_back_to, seen.spec.breaker().rolls_back()));
        }
        Some(Ruling::Abandoned { cause, roll_back_to }) => {
            let wants_rollback = seen.release.is_some_and(|release| release.alarm_rolls_back);
            // What becomes of the traffic comes first, as the diff has just given the cause.
            narration.add(rollouts::aftermath(world, seen, roll_back_to, wants_rollback));
            narration.add(rollouts::abandonment(world, seen, cause));
        }
        Some(Ruling::Completed) if seen.rollback_target.is_some() => {
            narration.add((say!("act.completed", key = revision(seen.primary)), "DEPLOY-7"))
        }
        _ => {}
    }
    if pass.plan.moves_traffic()
        && let Some(step) = pass.plan.step
    {
        narration.add(rollouts::moved(world, seen, step));
    }
    for alike in outcome.stopped.chunk_by(|a, b| a.reason == b.reason) {
        stopped(world, seen, alike, narration);
    }
    if let Some(first) = outcome.seated.first() {
        let who = tasks_arg(world, seen.service, first.task, outcome.seated.len() as u32);
        narration.add((say!("act.seated", who = who, n = outcome.seated.len()), "CAP-4"));
    }
    for alike in
        outcome.launched.chunk_by(|a, b| a.reason == b.reason && a.choice.is_some() == b.choice.is_some()).take(3)
    {
        launched(world, seen, &alike[0], alike.len() as u32, narration);
    }
    if let Some(failure) = &outcome.failure {
        failed(world, seen, failure, narration);
    }
    if matches!(pass.plan.hold, Some(Hold::Quota { .. })) {
        narration.add(held(world, pass));
    } else if outcome.rate_limited {
        narration.add((say!("act.rate_limited"), "QUOTA-3"));
    }
    if narration.sentences.is_empty() {
        narration.add(held(world, pass));
    }
}

pub(super) fn launched(world: &World, seen: &Observation, first: &Launched, n: u32, narration: &mut Narration) {
    let (purpose, rule) = launch_purpose(first.reason);
    let task = task_arg(world, seen.service, first.task);
    let Some(choice) = first.choice else {
        return narration.add((say!("act.waits", who = tasks_arg(world, seen.service, first.task, n), n = n), "CAP-4"));
    };
    let place = spot_arg(world, choice.spot);
    narration.add(match n {
        1 => (say!("act.launch", task = task, place = place, purpose = purpose), rule),
        _ => (say!("act.launch_many", n = n, task = task, place = place, purpose = purpose), rule),
    });
    if first.reason != LaunchReason::Daemon {
        narration.add(scores::placement(world, seen, choice));
    }
}

pub(super) fn stopped(world: &World, seen: &Observation, alike: &[Stopped], narration: &mut Narration) {
    let first = &alike[0];
    let n = alike.len() as u32;
    let (why, rule) = stop_cause(first.reason);
    // The world names a group by its lowest number, when it says that they have stopped.
    let lowest = alike.iter().map(|each| each.task).fold(first.task, u32::min);
    narration.add((say!("act.stop", who = tasks_arg(world, seen.service, lowest, n), n = n, why = why), rule));
    if let Some(why) = scores::victim(world, seen, first) {
        narration.add(why);
    }
}

fn failed(world: &World, seen: &Observation, failure: &Failure, narration: &mut Narration) {
    let service = service_arg(world, seen.service);
    let n = failure.count;
    narration.add(match failure.nearest {
        _ if failure.reason == LaunchReason::Rebalance => (say!("act.no_place_rebalance"), "AZ-8"),
        _ if failure.capacity.is_fargate() => (say!("act.no_fargate", service = service, n = n), "FARGATE-3"),
        Some((host, miss)) => (
            say!("act.no_place", service = service, n = n, host = host_arg(world, host), miss = miss_clause(miss)),
            "PLACE-18",
        ),
        None => (say!("act.no_hosts", service = service, n = n), "PLACE-18"),
    });
    if let Some(throttle) = failure.throttle.filter(|throttle| throttle.pause() > 0) {
        narration.add((say!("act.pause", pause = Arg::Duration(throttle.pause())), "THROT-7"));
    }
}
