//! Spends a budget of probes.

use super::incumbent;
use crate::training::cluster::{Cluster, Placement, World};
use crate::training::draws::Draws;
use crate::training::surrogate::Prediction;
use serde::{Deserialize, Serialize};

/// The probes that are made before any model is fitted.
pub const OPENING_PROBES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Probe {
    pub placement: Placement,
    /// Each job's measured seconds per iteration.
    pub seconds: Vec<f64>,
    /// The logarithm of the total that those times and the forecast lengths give.
    pub measured: f64,
    /// What the surrogate expected `measured` to be.
    pub predicted: Option<Prediction>,
}

pub(super) struct Prober<'a> {
    world: &'a World,
    noise: Draws,
    budget: usize,
    on_probe: &'a dyn Fn(usize),
    made: Vec<Probe>,
}

impl<'a> Prober<'a> {
    pub fn new(world: &'a World, seed: u32, budget: usize, on_probe: &'a dyn Fn(usize)) -> Self {
        Self { world, noise: Draws::new(seed, "noise"), budget, on_probe, made: Vec::new() }
    }

    pub fn made(&self) -> &[Probe] {
        &self.made
    }

    pub fn probe(&mut self, placement: Placement, predicted: Option<Prediction>) {
        let seconds = self.world.probe(&placement, &mut self.noise);
        let measured = libm::log(self.world.cluster.total(seconds.iter().copied()));
        self.made.push(Probe { placement, seconds, measured, predicted });
        (self.on_probe)(self.made.len());
    }

    pub fn sample(&mut self, cluster: &Cluster, count: usize, draws: &mut Draws) {
        (0..count).for_each(|_| self.probe(Placement::compact_random(cluster, draws), None));
    }

    /// Spends the rest of the budget on what `suggest` makes of the probes so far.
    pub fn finish(
        mut self,
        mut suggest: impl FnMut(&[Probe]) -> Option<(Placement, Option<Prediction>)>,
    ) -> Vec<Probe> {
        while self.made.len() < self.budget
            && let Some((placement, predicted)) = suggest(&self.made)
        {
            self.probe(placement, predicted);
        }
        self.made
    }

    /// Spends the rest on changing the best so far at random.
    pub fn climb(self, cluster: &Cluster, draws: &mut Draws) -> Vec<Probe> {
        self.finish(|made| Some((made[incumbent(made)?].placement.mutated(cluster, draws), None)))
    }
}
