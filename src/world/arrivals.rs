//! When a service's jobs arrive.

use super::NEVER;
use crate::random::Hash;
use crate::scenario::{Jobs, Seconds, limits};
use crate::sorted::sorted;

#[derive(Clone, Debug, Default)]
pub(super) struct Arrivals {
    listed: Vec<Seconds>,
    per_hour: u32,
    /// Each second draws by itself, so a change of rate or of rule moves no other job.
    draws: Hash,
}

impl Arrivals {
    pub fn new(jobs: &Jobs, draws: Hash) -> Self {
        let listed = sorted(jobs.arrivals().to_vec());
        Self { listed, per_hour: jobs.per_hour.unwrap_or(0), draws }
    }

    fn is_drawn(&self, second: Seconds) -> bool {
        self.draws.number(second.into()).finish() % 3600 < self.per_hour.into()
    }

    fn listed_before(&self, second: Seconds) -> usize {
        self.listed.partition_point(|&at| at < second)
    }

    pub fn count_at(&self, second: Seconds) -> u32 {
        (self.listed_before(second + 1) - self.listed_before(second)) as u32 + u32::from(self.is_drawn(second))
    }

    pub fn next_after(&self, second: Seconds) -> Seconds {
        let listed = self.listed.get(self.listed_before(second + 1)).copied().unwrap_or(NEVER);
        let last = if self.per_hour == 0 { 0 } else { listed.min(limits::UNTIL_SECONDS + 1) };
        (second + 1..last).find(|&second| self.is_drawn(second)).unwrap_or(listed)
    }
}
