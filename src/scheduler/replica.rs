//! The plan for a REPLICA service: retire what must go, trim what is surplus, launch what is missing.

use super::{Hold, LaunchOrder, Observation, Plan, Seen, StopOrder};
use crate::world::Condition::{Healthy, Starting, Unhealthy};
use crate::world::{LaunchReason, RolloutState, StopReason};

/// `extra` is how many tasks above the desired count a move between zones accounts for.
pub(super) fn plan(seen: &Observation, plan: &mut Plan, extra: u32) {
    retire(seen, plan);
    let gave_up = trim(seen, plan, extra);
    if !gave_up {
        replenish(seen, plan);
    }
}

/// Stops tasks of old revisions and on draining instances, as far as the floor allows (DEPLOY-9 a, DRAIN-2).
fn retire(seen: &Observation, plan: &mut Plan) {
    let census = &seen.census;
    if census.old + census.draining == 0 {
        return;
    }
    // Nothing will take over from a failed deployment, so what is old stays up to the desired count.
    let old_floor = if seen.rollout == RolloutState::Failed { census.desired } else { census.floor };
    let floor_is_met = census.healthy >= old_floor;
    let useless = |task: &Seen| task.old && task.is(Unhealthy) && !task.was_healthy;
    plan.stop(seen, StopReason::NeverHealthy, u32::MAX, &useless);
    let expendable = |task: &Seen| !task.is(Healthy) && !useless(task);
    plan.stop(seen, StopReason::Drain, u32::MAX, &|task| {
        task.draining && expendable(task) && (floor_is_met || task.is(Starting))
    });
    plan.stop(seen, StopReason::Rollout, u32::MAX, &|task| {
        task.old && !task.draining && expendable(task) && (floor_is_met || (task.spot.is_none() && !task.stopgap))
    });
    let drained = plan.stop(seen, StopReason::Drain, census.healthy.saturating_sub(census.floor), &|task| {
        task.draining && task.is(Healthy)
    });
    let spare = (census.healthy - drained).saturating_sub(old_floor);
    plan.stop(seen, StopReason::Rollout, spare, &|task| task.old && !task.draining && task.is(Healthy));
}

/// Stops what is above the desired count: unhealthy tasks whose replacements have had their chance, then the rest of
/// the surplus (REPL-2, REPL-3, REPL-5, IN-4). Gives whether a replacement had turned unhealthy too.
fn trim(seen: &Observation, plan: &mut Plan, extra: u32) -> bool {
    let census = &seen.census;
    let scaled_in = census.desired < plan.memory.desired;
    let unhealthy = |task: &Seen| task.is_staying() && task.is(Unhealthy);
    if census.unhealthy == 0 && census.good <= census.desired + extra {
        return false;
    }
    let sick = seen.count(unhealthy);
    let well = seen.count(|task| task.is_staying() && task.is(Healthy));
    let replacement_failed = seen.tasks.iter().any(|task| unhealthy(task) && !task.was_unhealthy && !task.was_healthy);
    let (reason, counted) = match (scaled_in, replacement_failed) {
        (true, _) => (StopReason::ScaleIn, census.good),
        (false, true) => (StopReason::ReplacementUnhealthy, well),
        (false, false) => (StopReason::Replaced, well),
    };
    let stopped = plan.stop(seen, reason, (sick + counted).saturating_sub(census.desired), &unhealthy);

    let recovered = seen.tasks.iter().any(|task| task.is_staying() && task.was_unhealthy && !task.is(Unhealthy));
    let surplus_reason = if recovered && !scaled_in { StopReason::Surplus } else { StopReason::ScaleIn };
    let surplus = census.good.saturating_sub(census.desired + extra);
    plan.stop(seen, surplus_reason, surplus, &|task| task.is_staying() && !task.is(Unhealthy));
    stopped > 0 && reason == StopReason::ReplacementUnhealthy
}

/// Launches what is missing, under the ceiling (DEPLOY-9 b and c). With no room, makes some (REPL-4, REPL-7).
fn replenish(seen: &Observation, plan: &mut Plan) {
    let census = &seen.census;
    let moves = plan.launches.iter().filter(|order| order.reason == LaunchReason::Rebalance).count() as u32;
    let mut room = census.ceiling.saturating_sub(census.counted + moves);
    let mut cramped = false;
    // An old revision whose last round failed goes last, or with short pauses it would hold the room and never use it.
    let (failing, old): (Vec<_>, Vec<_>) =
        old_revision_orders(seen, plan).into_iter().partition(|order| plan.memory.last_round_failed(order.deployment));
    for order in old.into_iter().chain(current_revision_orders(seen)).chain(failing) {
        let throttle = plan.memory.throttle(order.deployment, seen.now);
        cramped |= order.count > room && throttle.is_none();
        let count = if throttle.is_some() { order.count } else { order.count.min(room) };
        room -= plan.launch(seen.now, LaunchOrder { count, ..order }, throttle);
    }
    if cramped && plan.hold.is_none() {
        plan.hold = Some(Hold::Ceiling);
    }
    if census.unhealthy == 0 || !plan.stops.is_empty() || seen.tasks.iter().any(Seen::is_making_room) {
        return;
    }
    let unhealthy = |task: &Seen| task.is(Unhealthy);
    if !plan.launches.is_empty() {
        plan.fallback = StopOrder::new(seen, StopReason::FreeHost, 1, &unhealthy);
    } else if cramped {
        plan.stop(seen, StopReason::MakeRoom, 1, &unhealthy);
    }
}

/// REPL-8: an old task that was of use is replaced from its own revision, but only while the floor needs it.
fn old_revision_orders(seen: &Observation, plan: &mut Plan) -> Vec<LaunchOrder> {
    if seen.census.old == 0 && plan.memory.owed.is_empty() {
        return Vec::new();
    }
    let holds_the_floor = |task: &Seen| task.is(Healthy) || (task.old && task.is_wanted() && !task.is(Unhealthy));
    let needed = seen.census.floor.saturating_sub(seen.count(holds_the_floor)) as usize;
    plan.memory.owed.truncate(needed);
    let under_way = seen.count(|task| task.old && holds_the_floor(task) && !task.was_healthy) as usize;
    let failing = seen.tasks.iter().filter(|task| task.old && task.is(Unhealthy) && task.was_healthy).skip(under_way);
    let due: Vec<usize> =
        plan.memory.owed.iter().copied().chain(failing.map(|task| task.deployment)).take(needed).collect();
    let due = crate::sorted::sorted(due);
    let order = |same: &[usize]| LaunchOrder {
        reason: LaunchReason::KeepOldRevision,
        count: same.len() as u32,
        deployment: same[0],
        within: None,
    };
    due.chunk_by(|a, b| a == b).map(order).collect()
}

/// The missing tasks of the primary deployment, by what each makes up for. A failed one launches nothing (DEPLOY-6).
fn current_revision_orders(seen: &Observation) -> Vec<LaunchOrder> {
    let census = &seen.census;
    let missing = if seen.rollout == RolloutState::Failed { 0 } else { census.desired.saturating_sub(census.good) };
    if missing == 0 {
        return Vec::new();
    }
    let absent = census.desired.saturating_sub(census.alive - census.old).min(missing);
    let unhealthy = seen.count(|task| task.is_staying() && task.is(Unhealthy)).min(missing - absent);
    let rolling_out = seen.rollout == RolloutState::InProgress
        && (seen.rollback_target.is_some() || seen.tasks.iter().any(|task| task.old));
    let counts = [
        (if rolling_out { LaunchReason::Rollout } else { LaunchReason::Shortfall }, absent),
        (LaunchReason::ReplaceUnhealthy, unhealthy),
        (LaunchReason::ReplaceDraining, missing - absent - unhealthy),
    ];
    counts.map(|(reason, count)| LaunchOrder { reason, count, deployment: seen.primary, within: None }).to_vec()
}
