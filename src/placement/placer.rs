//! Places a batch of like tasks, one at a time.

use super::Request;
use super::ranking::{Prefer, Ranking};
use super::tally::{Key, Tally};
use crate::random::Stream;
use crate::world::{Capacity, Resources, Spot, World};

/// A chosen spot, with its scores before the task arrived.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub spot: Spot,
    pub key: Key,
    /// How many spots scored as well, itself included.
    pub ties: u32,
}

/// Good for one pass: it must hear of every task that is placed while it lives.
pub struct Placer {
    pub request: Request,
    tally: Tally,
    /// Of instances, or on Fargate of zones.
    ranking: Ranking,
}

impl Request {
    /// FARGATE-3 spreads each Fargate provider by itself.
    pub(super) fn tally(&self, world: &World) -> Tally {
        Tally::new(world, self.service, Some(self.capacity).filter(|capacity| capacity.is_fargate()))
    }

    pub(super) fn fargate_has_room(&self, world: &World, zone: usize) -> bool {
        world.zones[zone].outage.is_none() && (world.spot_available || self.capacity != Capacity::FargateSpot)
    }
}

impl Placer {
    pub fn new(world: &World, request: Request) -> Self {
        let mut placer = Self { tally: request.tally(world), ranking: Ranking::default(), request };
        if placer.request.capacity.is_fargate() {
            for zone in 0..world.zones.len() {
                if placer.request.allows_zone(zone) && placer.request.fargate_has_room(world, zone) {
                    let spot = Spot::new(zone, None);
                    placer.ranking.insert(zone, spot, placer.tally.own(spot, Resources::default()), &placer.tally);
                }
            }
        } else {
            world.standing().for_each(|(host, _)| placer.consider(world, host));
        }
        placer
    }

    fn consider(&mut self, world: &World, index: usize) {
        let (host, spot) = (&world.hosts[index], world.spot_of(index));
        if self.request.fits(world, host) {
            self.ranking.insert(index, spot, self.tally.own(spot, self.request.free(world, host)), &self.tally);
        }
    }

    pub fn choose(&self, world: &World, stream: &mut Stream) -> Option<Choice> {
        let best = self.ranking.best(Prefer::Lowest, &self.tally, stream)?;
        let spot =
            if self.request.capacity.is_fargate() { Spot::new(best.item, None) } else { world.spot_of(best.item) };
        Some(Choice { spot, key: best.key, ties: best.ties as u32 })
    }

    /// Takes in a task of the same service that has just been put on `spot`.
    pub fn placed(&mut self, world: &World, spot: Spot, capacity: Capacity) {
        if !capacity.is_fargate() || capacity == self.request.capacity {
            self.tally.shift(spot, 1);
        }
        if let Some(host) = spot.host() {
            self.ranking.remove(host);
            self.consider(world, host);
        }
    }
}
