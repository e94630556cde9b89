//! Simulated annealing, for when evaluating a placement costs next to nothing.

use super::probing::OPENING_PROBES;
use super::rules::white_box_greedy;
use crate::training::cluster::{Cluster, Placement, World};
use crate::training::draws::Draws;
use crate::training::stats::lowest;

const HOTTEST: f64 = 0.03;
const COLDEST: f64 = 0.001;
const WHITE_BOX_STEPS: u32 = 5000;
const REFERENCE_RUNS: usize = 3;
const REFERENCE_STEPS: u32 = 30_000;

/// The best placement that one run from the greedy placement passes through.
fn anneal(cluster: &Cluster, steps: u32, total: impl Fn(&Placement) -> f64, draws: &mut Draws) -> Placement {
    let cooling = libm::pow(COLDEST / HOTTEST, 1.0 / f64::from(steps - 1));
    let mut current = white_box_greedy(cluster);
    let (mut energy, mut temperature) = (libm::log(total(&current)), HOTTEST);
    let (mut best, mut least) = (current.clone(), energy);
    for _ in 0..steps {
        let next = current.mutated(cluster, draws);
        let found = libm::log(total(&next));
        if found <= energy || found - energy < draws.exponential(temperature) {
            (current, energy) = (next, found);
        }
        if energy < least {
            (best, least) = (current.clone(), energy);
        }
        temperature *= cooling;
    }
    best
}

/// The results of several runs on the white-box model. They are also the hybrid's opening probes.
pub(super) fn white_box_runs(cluster: &Cluster, draws: &mut Draws) -> Vec<Placement> {
    (0..OPENING_PROBES).map(|_| anneal(cluster, WHITE_BOX_STEPS, |each| cluster.predicted_total(each), draws)).collect()
}

pub(super) fn reference(world: &World, draws: &mut Draws) -> Placement {
    let runs = (0..REFERENCE_RUNS).map(|_| anneal(&world.cluster, REFERENCE_STEPS, |each| world.total(each), draws));
    lowest(runs, |each| world.total(each)).unwrap_or_else(|| white_box_greedy(&world.cluster))
}
