//! The scores that strategy rules give a spot (PLACE-10 to PLACE-15).

use crate::scenario::Rule;
use crate::world::{Capacity, Resources, Spot, World};
use litemap::LiteMap;

/// One score for each rule, in the rules' order. Each rule keeps only its best candidates and hands them on, which
/// is the same as taking the smallest key (PLACE-12).
pub type Key = [u32; 5];

/// A service's tasks, counted by everything that its rules spread over.
#[derive(Clone)]
pub(super) struct Tally {
    axes: Vec<Axis>,
}

#[derive(Clone)]
struct Axis {
    rule: Rule,
    /// For an attribute: each instance's group. Those that lack it share one.
    groups: Vec<u32>,
    counts: Vec<u32>,
}

impl Axis {
    fn new(world: &World, rule: &Rule) -> Self {
        let mut groups = Vec::new();
        if let Rule::SpreadAttribute(name) = rule {
            let mut first_with_value = LiteMap::new_vec();
            for (index, host) in world.hosts.iter().enumerate() {
                groups.push(*first_with_value.entry(world.attribute(host, name)).or_insert(index as u32));
            }
        }
        let size = if *rule == Rule::SpreadZone { world.zones.len() } else { world.hosts.len() };
        Self { rule: rule.clone(), groups, counts: vec![0; size] }
    }

    fn group(&self, spot: Spot) -> Option<usize> {
        match self.rule {
            Rule::SpreadZone => Some(spot.zone()),
            Rule::SpreadInstance => spot.host(),
            Rule::SpreadAttribute(_) => Some(self.groups[spot.host()?] as usize),
            _ => None,
        }
    }

    /// Whether several instances share its scores.
    fn is_shared(&self) -> bool {
        matches!(self.rule, Rule::SpreadZone | Rule::SpreadAttribute(_))
    }
}

impl Tally {
    /// Counts every task whose desired status is RUNNING (PLACE-15), or `only` those on one provider.
    pub fn new(world: &World, service: usize, only: Option<Capacity>) -> Self {
        let service = &world.services[service];
        let mut tally = Self { axes: service.spec.rules.iter().map(|rule| Axis::new(world, rule)).collect() };
        let counted =
            service.tasks.iter().filter(|task| task.is_wanted() && only.is_none_or(|only| only == task.capacity));
        counted.filter_map(|task| task.spot).for_each(|spot| tally.shift(spot, 1));
        tally
    }

    pub fn shift(&mut self, spot: Spot, by: i32) {
        for axis in &mut self.axes {
            if let Some(group) = axis.group(spot) {
                axis.counts[group] = axis.counts[group].saturating_add_signed(by);
            }
        }
    }

    fn scores(&self, score: impl Fn(&Axis) -> u32) -> Key {
        std::array::from_fn(|index| self.axes.get(index).map_or(0, &score))
    }

    /// Tells apart spots whose shared scores may differ.
    pub fn cell(&self, spot: Spot) -> Key {
        self.scores(|axis| axis.group(spot).filter(|_| axis.is_shared()).unwrap_or(0) as u32)
    }

    /// The scores that a whole cell has in common, with 0 for the other rules.
    pub fn shared(&self, spot: Spot) -> Key {
        self.scores(|axis| axis.group(spot).filter(|_| axis.is_shared()).map_or(0, |group| axis.counts[group]))
    }

    /// The scores that are the spot's own, with 0 for the other rules.
    pub fn own(&self, spot: Spot, free: Resources) -> Key {
        self.scores(|axis| match axis.rule {
            Rule::BinpackCpu => free.cpu,
            Rule::BinpackMemory => free.memory,
            Rule::SpreadInstance => spot.host().map_or(0, |host| axis.counts[host]),
            Rule::SpreadZone | Rule::SpreadAttribute(_) | Rule::Random => 0,
        })
    }

    pub fn key(&self, spot: Spot, free: Resources) -> Key {
        join(self.shared(spot), self.own(spot, free))
    }
}

pub(super) fn join(shared: Key, own: Key) -> Key {
    std::array::from_fn(|index| shared[index] + own[index])
}
