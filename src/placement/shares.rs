//! Dividing a service's tasks between its capacity providers (CAP-1, CAP-2).

use crate::world::{Capacity, Service, Share};
use std::cmp::Ordering;

#[derive(Clone)]
pub struct Shares {
    /// Each provider with the tasks that it has.
    held: Vec<(Share, u32)>,
}

impl Shares {
    /// Counts the tasks that are staying, which are the ones that the strategy has to divide.
    pub fn new(service: &Service, staying: &mut dyn Iterator<Item = Capacity>) -> Self {
        Self::among(&service.spec.shares, staying)
    }

    pub(crate) fn among(shares: &[Share], staying: &mut dyn Iterator<Item = Capacity>) -> Self {
        let mut held: Vec<(Share, u32)> = shares.iter().map(|&share| (share, 0)).collect();
        for capacity in staying {
            // Undeclared providers all mean the cluster, so deal such tasks out again.
            if let Some(index) = Self::neediest(&held, Some(capacity)) {
                held[index].1 += 1;
            }
        }
        Self { held }
    }

    /// The provider with the smallest (tasks beyond base + 1) / weight, once the base is met. With base 2 and weight 1
    /// against weight 3, ten tasks divide 4 and 6.
    fn neediest(held: &[(Share, u32)], only: Option<Capacity>) -> Option<usize> {
        let allowed = (0..held.len()).filter(|&index| only.is_none_or(|only| only == held[index].0.capacity));
        allowed.min_by(|&a, &b| fullness((held[a].0, held[a].1 + 1), (held[b].0, held[b].1 + 1)))
    }

    /// The provider of the next task. It counts as taken even if it is full: there is no spill-over.
    pub fn take_next(&mut self) -> Capacity {
        let index = Self::neediest(&self.held, None).expect("a service has a share");
        self.held[index].1 += 1;
        self.held[index].0.capacity
    }

    /// Of some providers, the one that is most over its share. One that has left the strategy comes first.
    pub(super) fn fullest(&self, among: &mut dyn Iterator<Item = Capacity>) -> Option<Capacity> {
        let entry = |capacity: Capacity| {
            let found = self.held.iter().copied().find(|(share, _)| share.capacity == capacity);
            found.unwrap_or((Share { capacity, base: 0, weight: 0 }, 1))
        };
        among.max_by(|&a, &b| fullness(entry(a), entry(b)))
    }

    pub(super) fn give_back(&mut self, capacity: Capacity) {
        if let Some((_, count)) = self.held.iter_mut().find(|(share, count)| share.capacity == capacity && *count > 0) {
            *count -= 1;
        }
    }
}

fn fullness((left, left_count): (Share, u32), (right, right_count): (Share, u32)) -> Ordering {
    let left_beyond = left_count.saturating_sub(left.base);
    let right_beyond = right_count.saturating_sub(right.base);
    (left_beyond > 0).cmp(&(right_beyond > 0)).then((left_beyond * right.weight).cmp(&(right_beyond * left.weight)))
}
