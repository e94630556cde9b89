//! One decision with every candidate's fate: the plain scan, which answers "why" and is the index's oracle.

use super::{Key, Request};
use crate::scenario::Rule;
use crate::world::{Condition, Miss, Resources, Spot, World};

#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    pub rules: Vec<Rule>,
    pub needs: Resources,
    pub rows: Vec<Row>,
}

/// An instance or a Fargate zone that could take a task, or a task that could be stopped.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub spot: Option<Spot>,
    pub task: Option<(u32, Condition)>,
    pub free: Resources,
    pub key: Key,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Chosen,
    /// As good as the chosen one, so the seeded draw decided.
    Tied,
    /// Dropped by the rule of this index.
    Outscored(usize),
    /// A stop takes less healthy or older tasks first, and those on the provider that is most over its share.
    Spared,
    Filtered(Vec<Miss>),
}

impl Survey {
    /// Judges every spot for a task. The best are left `Tied` until [`Survey::settle`] is told the draw.
    pub fn of(world: &World, request: &Request) -> Self {
        let tally = request.tally(world);
        let row = |spot: Spot, free: Resources, misses: Vec<Miss>| Row {
            spot: Some(spot),
            task: None,
            free,
            key: tally.key(spot, free),
            verdict: if misses.is_empty() { Verdict::Tied } else { Verdict::Filtered(misses) },
        };
        let of_zone = |zone: usize| {
            let misses =
                [(!request.fargate_has_room(world, zone), Miss::Gone), (!request.allows_zone(zone), Miss::OtherZone)];
            row(
                Spot::new(zone, None),
                Resources::default(),
                misses.iter().filter(|miss| miss.0).map(|miss| miss.1).collect(),
            )
        };
        let of_host = |index: usize| {
            let host = &world.hosts[index];
            row(world.spot_of(index), request.free(world, host), request.misses(world, host).collect())
        };
        let rows = match request.capacity.is_fargate() {
            true => (0..world.zones.len()).map(of_zone).collect(),
            false => (0..world.hosts.len()).map(of_host).collect(),
        };
        let mut survey = Self { rules: request.spec.rules.clone(), needs: request.revision.needs, rows };
        survey.apply_rules(u32::min);
        survey
    }

    /// Each rule in turn keeps only its best candidates (PLACE-12).
    pub(super) fn apply_rules(&mut self, better: fn(u32, u32) -> u32) {
        for rule in 0..self.rules.len() {
            let best = self.ties().map(|row| row.key[rule]).reduce(better);
            for row in self.rows.iter_mut().filter(|row| row.verdict == Verdict::Tied && Some(row.key[rule]) != best) {
                row.verdict = Verdict::Outscored(rule);
            }
        }
    }

    pub fn ties(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| matches!(row.verdict, Verdict::Tied | Verdict::Chosen))
    }

    pub fn chosen(&self) -> Option<&Row> {
        self.rows.iter().find(|row| row.verdict == Verdict::Chosen)
    }

    pub fn settle(&mut self, is_chosen: &dyn Fn(&Row) -> bool) {
        self.rows.iter_mut().filter(|row| is_chosen(row)).for_each(|row| row.verdict = Verdict::Chosen);
    }
}
