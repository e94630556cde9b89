//! Limits on how fast tasks launch (QUOTA-2 to QUOTA-4).

use crate::scenario::Seconds;
use crate::scenario::limits::LAUNCHES_PER_MINUTE;
use crate::world::Capacity;

pub(super) const MAX_WAITING_TASKS: u32 = 500;
const BUCKET_SIZE: u32 = 100;
const REFILL_PER_SECOND: u32 = 20;

/// One service's launches in the last minute.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LaunchLog(Vec<(Seconds, u32)>);

impl LaunchLog {
    fn recent(&self, now: Seconds) -> impl Iterator<Item = (Seconds, u32)> {
        self.0.iter().copied().filter(move |&(at, _)| now < at + 60)
    }

    pub fn allowance(&self, now: Seconds) -> u32 {
        LAUNCHES_PER_MINUTE.saturating_sub(self.recent(now).map(|(_, count)| count).sum())
    }

    /// When the allowance next grows.
    pub fn renews_at(&self, now: Seconds) -> Seconds {
        self.recent(now).next().map_or(now, |(at, _)| at) + 60
    }

    pub fn add(&mut self, now: Seconds, count: u32) {
        self.0 = self.recent(now).chain([(now, count)]).collect();
    }
}

/// The account's token buckets, one for on-demand and one for Spot: tokens spent, as of a second.
#[derive(Clone, Debug, Default)]
pub(super) struct FargateBuckets([(u32, Seconds); 2]);

impl FargateBuckets {
    fn spent(&mut self, capacity: Capacity, now: Seconds) -> &mut u32 {
        let (spent, at) = &mut self.0[usize::from(capacity == Capacity::FargateSpot)];
        *spent = spent.saturating_sub((now - std::mem::replace(at, now)).saturating_mul(REFILL_PER_SECOND));
        spent
    }

    pub fn is_empty(&mut self, capacity: Capacity, now: Seconds) -> bool {
        capacity.is_fargate() && *self.spent(capacity, now) >= BUCKET_SIZE
    }

    pub fn spend(&mut self, capacity: Capacity, now: Seconds) {
        if capacity.is_fargate() {
            *self.spent(capacity, now) += 1;
        }
    }
}
