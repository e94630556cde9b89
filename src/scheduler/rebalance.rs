//! AZ rebalancing: one task at a time, started in an emptier zone before one stops in the fullest (AZ-5 to AZ-10).

use super::{Hold, LaunchOrder, Observation, Plan, Seen, Skew};
use crate::world::{Condition, Event, LaunchReason, NEVER, RolloutState, StopReason};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rebalancing {
    Idle,
    /// Waiting for this task to turn healthy.
    Moving {
        task: u32,
    },
    /// One move is done, and more may follow.
    Between,
    /// The last attempt found no place. Later checks try again without a word.
    Blocked,
}

/// Gives how many tasks above the desired count the move accounts for.
pub(super) fn plan(seen: &Observation, plan: &mut Plan) -> u32 {
    let undisturbed =
        seen.rebalances && seen.rollout == RolloutState::Completed && seen.census.desired == plan.memory.desired;
    match plan.memory.rebalancing {
        Rebalancing::Moving { task } if undisturbed => return finish_move(seen, plan, task),
        Rebalancing::Moving { .. } | Rebalancing::Between if !undisturbed => abandon(plan),
        Rebalancing::Between if !seen.is_calm() => {}
        Rebalancing::Between if short_zones(seen).is_empty() => {
            plan.events.push(Event::Balanced(seen.zones.as_slice().into()));
            plan.memory.rebalancing = Rebalancing::Idle;
        }
        Rebalancing::Between if has_room(seen) => start_move(seen, plan),
        Rebalancing::Between if seen.tasks.iter().any(Seen::is_making_room) => {}
        Rebalancing::Between => abandon(plan),
        _ => watch(seen, plan),
    }
    0
}

fn fullest(seen: &Observation) -> u32 {
    seen.zones.iter().map(|&(_, count)| count).max().unwrap_or(0)
}

/// The zones that are two or more under the fullest, so that a move would help (AZ-6).
fn short_zones(seen: &Observation) -> Vec<usize> {
    seen.zones.iter().filter(|&&(_, count)| count + 2 <= fullest(seen)).map(|&(zone, _)| zone).collect()
}

fn has_room(seen: &Observation) -> bool {
    seen.census.counted < seen.census.ceiling
}

fn watch(seen: &Observation, plan: &mut Plan) {
    if !seen.is_calm() || short_zones(seen).is_empty() {
        plan.memory.rebalancing = Rebalancing::Idle;
        return;
    }
    if plan.memory.steady_at.is_none() {
        return;
    }
    // A check falls on the first pass at or after each multiple of its period.
    let (period, loop_period) = (seen.timings.rebalance_check(), seen.timings.loop_period());
    let next_check = (seen.now / period + 1) * period;
    let (skew, until) = match seen.spec.asks_for_rebalancing() {
        false => (Skew::Off, NEVER),
        true if !seen.rebalances => (Skew::Ineligible, NEVER),
        true if !has_room(seen) => (Skew::NoHeadroom, NEVER),
        true => {
            if seen.now % period < loop_period {
                start_move(seen, plan);
            }
            let blocked = plan.memory.rebalancing == Rebalancing::Blocked;
            (
                if blocked { Skew::NoPlace } else { Skew::NextCheck(next_check.next_multiple_of(loop_period)) },
                next_check,
            )
        }
    };
    plan.wake_at = plan.wake_at.min(until);
    if skew == Skew::NoPlace || plan.launches.is_empty() {
        plan.hold = Some(Hold::Skewed(skew));
    }
}

fn start_move(seen: &Observation, plan: &mut Plan) {
    let order = LaunchOrder {
        reason: LaunchReason::Rebalance,
        count: 1,
        deployment: seen.primary,
        within: Some(short_zones(seen)),
    };
    plan.launch(seen.now, order, plan.memory.throttle(seen.primary, seen.now));
}

fn finish_move(seen: &Observation, plan: &mut Plan, number: u32) -> u32 {
    let census = &seen.census;
    let newcomer =
        seen.tasks.iter().find(|task| task.number == number && task.is_staying() && !task.is(Condition::Unhealthy));
    let Some(newcomer) = newcomer else {
        abandon(plan);
        return 0;
    };
    if census.good <= census.desired {
        // Another task has failed meanwhile, and the newcomer takes its place.
        plan.memory.rebalancing = Rebalancing::Between;
    } else if newcomer.is(Condition::Healthy)
        && census.good == seen.count(|task| task.is_staying() && task.is(Condition::Healthy))
    {
        let most = fullest(seen);
        let crowded = |task: &Seen| task.spot.is_some_and(|spot| seen.zones.contains(&(spot.zone(), most)));
        plan.stop(seen, StopReason::Rebalance, 1, &|task| {
            task.is_staying() && task.is(Condition::Healthy) && crowded(task)
        });
        plan.memory.rebalancing = Rebalancing::Between;
    } else {
        plan.hold = Some(Hold::Rebalancing);
    }
    1
}

fn abandon(plan: &mut Plan) {
    plan.events.push(Event::RebalanceAbandoned);
    plan.memory.rebalancing = Rebalancing::Idle;
}
