//! A function of one variable, for seeing what the two surrogates make of the same few points.

use super::{Acquisition, Forest, GaussianProcess, Kernel, Prediction};
use crate::training::draws::Draws;
use crate::training::stats::lowest;
use std::f64::consts::TAU;

/// Positions are whole numbers from 0 to this.
pub const END: u32 = 100;
/// All on the left, which leaves most of the line unexplored.
pub const STARTING_POINTS: [u32; 6] = [3, 9, 16, 23, 30, 37];
pub const MOST_POINTS: usize = 30;
/// A position is far from the data when no point is nearer than this.
const FAR: u32 = 15;

pub struct Line {
    seed: u32,
    /// The value at each position.
    pub truth: Vec<f64>,
}

/// One surrogate's view of every position.
pub struct Guess {
    pub predictions: Vec<Prediction>,
    pub worth: Vec<f64>,
    /// The position, not yet probed, that is worth most.
    pub next: u32,
    /// Of the positions far from the data, the percentage whose true value is inside the band.
    pub far_coverage: Option<u32>,
}

fn coordinates(positions: impl Iterator<Item = u32>) -> Vec<Vec<f64>> {
    positions.map(|position| vec![f64::from(position) / f64::from(END)]).collect()
}

impl Line {
    /// Two waves on a slope.
    pub fn new(seed: u32) -> Self {
        let mut draws = Draws::new(seed, "line");
        let waves = [(1.0, 1.3, 1.9), (0.4, 3.0, 4.2)]
            .map(|(height, fewest, most)| (height, TAU * draws.uniform(fewest, most), TAU * draws.unit()));
        let value = |x: f64| {
            waves.iter().map(|(height, rate, phase)| height * libm::sin(rate * x + phase)).sum::<f64>() - 0.8 * x
        };
        Self { seed, truth: coordinates(0..=END).iter().map(|point| value(point[0])).collect() }
    }

    /// The Gaussian process's guess and then the forest's, from the values at `probed`.
    pub fn guesses(&self, probed: &[u32], acquisition: Acquisition) -> Option<[Guess; 2]> {
        let values: Vec<f64> = probed.iter().map(|&at| self.truth.get(at as usize).copied()).collect::<Option<_>>()?;
        let (points, everywhere) = (coordinates(probed.iter().copied()), coordinates(0..=END));
        let best = values.iter().copied().fold(f64::INFINITY, f64::min);
        // The values here are exact, so only the length is taken from the fit.
        let kernel = Kernel { noise: 1e-6, ..Kernel::choose(&points, &values) };
        let process = GaussianProcess::fit(&points, &values, kernel)?.predict(&everywhere);
        let forest = Forest::fit(&points, &values, &mut Draws::new(self.seed, "forest")).predict(&everywhere);
        let clearance = |at: u32| probed.iter().map(|point| point.abs_diff(at)).min().unwrap_or(END);
        Some([process, forest].map(|predictions| {
            let worth = Vec::from_iter(predictions.iter().map(|&each| acquisition.worth(each, best)));
            let next = lowest((0..=END).filter(|&at| clearance(at) > 0), |&at| -worth[at as usize]).unwrap_or(0);
            let far = (0..=END).filter(|&at| clearance(at) >= FAR).map(|at| at as usize);
            let covered = far.clone().filter(|&at| predictions[at].covers(self.truth[at])).count();
            let far_coverage = (100 * covered).checked_div(far.count()).map(|percent| percent as u32);
            Guess { predictions, worth, next, far_coverage }
        }))
    }
}
