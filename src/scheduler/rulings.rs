//! What fails a deployment: a request to stop it, its alarm or its circuit breaker.

use super::{Abandonment, Observation, Ruling};
use crate::scenario::Seconds;
use crate::world::{RolloutState, Watch};

/// From an alarm's firing to the failure of its deployment (ALARM-5).
const ALARM_DELAY: Seconds = 30;

pub(super) fn failure(seen: &Observation, failed_tasks: u32) -> Option<Ruling> {
    if seen.rollout != RolloutState::InProgress {
        return None;
    }
    if seen.release.is_some_and(|release| release.stop_requested) {
        return Some(Ruling::Abandoned { cause: Abandonment::Request, roll_back_to: seen.rollback_target });
    }
    // ALARM-3: an alarm that has fired decides, even if the breaker trips before ECS acts on it.
    let Some(due_at) = alarm_due_at(seen) else { return breaker(seen, failed_tasks) };
    let rolls_back = seen.release.is_some_and(|release| release.alarm_rolls_back);
    let roll_back_to = if rolls_back { seen.rollback_target } else { None };
    (seen.now >= due_at).then_some(Ruling::Abandoned { cause: Abandonment::Alarm, roll_back_to })
}

/// When an alarm that has fired will fail the deployment in progress.
pub(super) fn alarm_due_at(seen: &Observation) -> Option<Seconds> {
    match seen.release?.watch {
        Watch::Fired(at) if seen.rollout == RolloutState::InProgress => Some(at + ALARM_DELAY),
        _ => None,
    }
}

fn breaker(seen: &Observation, failed_tasks: u32) -> Option<Ruling> {
    let breaker = seen.spec.breaker();
    let threshold = breaker.threshold(seen.census.desired)?;
    let roll_back_to = if breaker.rolls_back() { seen.rollback_target } else { None };
    (failed_tasks >= threshold).then_some(Ruling::Failed { threshold, roll_back_to })
}
