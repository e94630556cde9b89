//! Bayesian optimisation: fit a surrogate to the probes so far, and probe the candidate that it rates highest.

use super::features::Encoding;
use super::probing::Probe;
use crate::training::cluster::{Cluster, Placement};
use crate::training::draws::Draws;
use crate::training::stats::ranking;
use crate::training::surrogate::{Acquisition, Forest, GaussianProcess, Kernel, Prediction};

const FRESH_CANDIDATES: usize = 100;
const MUTATED_CANDIDATES: usize = 400;
const PARENTS: usize = 3;
const PROBES_PER_KERNEL: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Model {
    Process,
    Forest,
    /// A Gaussian process that is told only which nodes are used.
    RawProcess,
    /// A Gaussian process of the white box's error.
    CorrectedWhiteBox,
}

pub(super) struct Optimiser<'a> {
    cluster: &'a Cluster,
    model: Model,
    acquisition: Acquisition,
    encoding: Encoding,
    kernel: Option<Kernel>,
    points: Vec<Vec<f64>>,
    /// For each probe, what the prior leaves to be explained.
    values: Vec<f64>,
}

impl<'a> Optimiser<'a> {
    pub fn new(cluster: &'a Cluster, model: Model, acquisition: Acquisition, opening: &[Probe]) -> Self {
        let encoding = if model == Model::RawProcess { Encoding::Raw } else { Encoding::weighted(cluster, opening) };
        Self { cluster, model, acquisition, encoding, kernel: None, points: Vec::new(), values: Vec::new() }
    }

    fn prior(&self, placement: &Placement) -> f64 {
        if self.model == Model::CorrectedWhiteBox { libm::log(self.cluster.predicted_total(placement)) } else { 0.0 }
    }

    pub fn suggest(&mut self, made: &[Probe], draws: &mut Draws) -> Option<(Placement, Option<Prediction>)> {
        for probe in &made[self.points.len()..] {
            self.points.push(self.encoding.encode(self.cluster, &probe.placement));
            self.values.push(probe.measured - self.prior(&probe.placement));
        }
        let order = ranking(&Vec::from_iter(made.iter().map(|probe| probe.measured)));
        let mut candidates =
            Vec::from_iter((0..FRESH_CANDIDATES).map(|_| Placement::compact_random(self.cluster, draws)));
        for index in 0..MUTATED_CANDIDATES {
            candidates.push(made[order[index % PARENTS]].placement.mutated(self.cluster, draws));
        }
        let predictions = self.predict(&candidates, draws)?;
        let best = made[order[0]].measured;
        let by_worth = ranking(&Vec::from_iter(predictions.iter().map(|&each| -self.acquisition.worth(each, best))));
        let is_new = |index: &&usize| made.iter().all(|probe| probe.placement != candidates[**index]);
        // A very small cluster may have nothing new left to try.
        let chosen = *by_worth.iter().find(is_new).unwrap_or(&by_worth[0]);
        Some((candidates.swap_remove(chosen), Some(predictions[chosen])))
    }

    fn predict(&mut self, candidates: &[Placement], draws: &mut Draws) -> Option<Vec<Prediction>> {
        let queries = Vec::from_iter(candidates.iter().map(|each| self.encoding.encode(self.cluster, each)));
        let mut predictions = if self.model == Model::Forest {
            Forest::fit(&self.points, &self.values, draws).predict(&queries)
        } else {
            let kept = self.kernel.filter(|_| !self.points.len().is_multiple_of(PROBES_PER_KERNEL));
            let kernel = *self.kernel.insert(kept.unwrap_or_else(|| Kernel::choose(&self.points, &self.values)));
            GaussianProcess::fit(&self.points, &self.values, kernel)?.predict(&queries)
        };
        predictions.iter_mut().zip(candidates).for_each(|(each, placement)| each.mean += self.prior(placement));
        Some(predictions)
    }
}
