//! Service auto scaling by target tracking (SCALE-1 to SCALE-3, STEP-5, STEP-6).

use crate::scenario::Seconds;
use crate::world::{Happening, RolloutState, Service, World};

const HIGH_MINUTES: u32 = 3;
const LOW_MINUTES: u32 = 15;
/// The metric is low under this share of the target.
const LOW_PERCENT: u64 = 90;
const DEFAULT_COOLDOWN: Seconds = 300;

#[derive(Clone, Debug, Default)]
pub(super) struct Tracker {
    /// When the next reading follows on from the last.
    due_at: Seconds,
    high_minutes: u32,
    low_minutes: u32,
    /// The minimum and maximum that the count was last brought inside.
    range: Option<(u32, u32)>,
    may_shrink_at: Seconds,
}

/// The load, and the CPU that the running tasks reserve.
fn usage(service: &Service, now: Seconds) -> Option<(u64, u64)> {
    let reserved = u64::from(service.running_count()) * u64::from(service.current().revision.needs.cpu);
    Some((service.load(now).filter(|_| reserved > 0)?.into(), reserved))
}

/// CPU in use as a percentage of CPU reserved, which passes 100 when tasks burst. With no running task there is none.
pub fn utilisation(service: &Service, now: Seconds) -> Option<u32> {
    usage(service, now).map(|(load, reserved)| (load * 100 / reserved).min(u32::MAX.into()) as u32)
}

/// Rounded up: 4 tasks at 90% against a target of 60% make 6.
fn needed(service: &Service, load: u64, on_target: u64) -> u32 {
    (u64::from(service.running_count()) * load * 100).div_ceil(on_target.max(1)).min(u32::MAX.into()) as u32
}

impl Tracker {
    pub fn next_resize(&self, service: &Service, now: Seconds) -> Option<(Seconds, bool)> {
        let (policy, (load, reserved)) = (service.spec.auto_scaling.as_ref()?, usage(service, now)?);
        let needed = needed(service, load, reserved * u64::from(policy.target_value));
        let wanted = needed.clamp(policy.min_capacity, policy.max_capacity);
        let grows = wanted > service.desired;
        let (counted, goal, earliest) = match grows {
            true => (self.high_minutes, HIGH_MINUTES, 0),
            false => (self.low_minutes, LOW_MINUTES, self.may_shrink_at),
        };
        (wanted != service.desired && counted > 0)
            .then(|| (super::completes_at(now, counted, goal, earliest.max(now + 1)), grows))
    }

    pub fn track(&mut self, world: &mut World, index: usize) {
        let service = &world.services[index];
        let now = world.now;
        let Some(policy) = &service.spec.auto_scaling else { return };
        if now != self.due_at {
            // The policy was off for a while, and starts afresh.
            *self = Self::default();
        }
        self.due_at = now + super::PERIOD;
        let (load, reserved) = usage(service, now).unwrap_or_default();
        let on_target = reserved * u64::from(policy.target_value);
        self.high_minutes = if load * 100 > on_target { self.high_minutes + 1 } else { 0 };
        self.low_minutes = if load * 100 * 100 < on_target * LOW_PERCENT { self.low_minutes + 1 } else { 0 };

        let (least, most) = (policy.min_capacity, policy.max_capacity);
        let needed = needed(service, load, on_target).clamp(least, most);
        let from = service.desired;
        let deploying = service.current().rollout == RolloutState::InProgress;
        // STEP-6: only a new range moves the count by itself. One that was set outside it waits for the metric.
        let is_new_range = self.range.replace((least, most)) != Some((least, most));
        let bounded = if is_new_range { from.clamp(least, most) } else { from };
        // STEP-5: `needed` counts what the last scale-out added, so a cooldown has nothing left to hold back.
        let to = if self.high_minutes >= HIGH_MINUTES {
            needed.max(bounded)
        } else if self.low_minutes >= LOW_MINUTES && now >= self.may_shrink_at && !deploying {
            needed.min(bounded)
        } else {
            bounded
        };
        if to == from {
            return;
        }
        self.may_shrink_at = if to > from { 0 } else { now + policy.scale_in_cooldown.unwrap_or(DEFAULT_COOLDOWN) };
        let utilisation = utilisation(service, now).unwrap_or(0);
        let target = policy.target_value;
        world.happenings.push(Happening::ServiceScaled {
            service: index,
            from,
            to,
            utilisation,
            target,
            bounded: to == bounded,
        });
        world.auto_scale(index, to);
    }
}
