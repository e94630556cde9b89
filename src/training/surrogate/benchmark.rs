//! The surrogates on two standard test functions, whose minima are known.

use super::{Acquisition, Forest, GaussianProcess, Kernel, Prediction};
use crate::training::draws::Draws;
use crate::training::stats::{lowest, ranking};
use serde::Serialize;
use std::f64::consts::PI;

const STARTING_POINTS: usize = 10;
const CANDIDATES_OF_EACH_KIND: usize = 500;
/// Candidates of the near kind are a step away from one of this many best points.
const PARENTS: usize = 3;
const STEPS: [f64; 3] = [0.01, 0.05, 0.15];
/// Exploring no longer pays at the end, so the last few evaluations go to the lowest predictions.
const GREEDY_EVALUATIONS: usize = 3;
const USUAL_LENGTH: f64 = 0.5;

/// Each of Hartmann's four wells: its depth, its steepness on each axis, and its centre in ten-thousandths.
const WELLS: [(f64, [f64; 6], [f64; 6]); 4] = [
    (1.0, [10.0, 3.0, 17.0, 3.5, 1.7, 8.0], [1312.0, 1696.0, 5569.0, 124.0, 8283.0, 5886.0]),
    (1.2, [0.05, 10.0, 17.0, 0.1, 8.0, 14.0], [2329.0, 4135.0, 8307.0, 3736.0, 1004.0, 9991.0]),
    (3.0, [3.0, 3.5, 1.7, 10.0, 17.0, 8.0], [2348.0, 1451.0, 3522.0, 2883.0, 3047.0, 6650.0]),
    (3.2, [17.0, 8.0, 0.05, 10.0, 0.1, 14.0], [4047.0, 8828.0, 8732.0, 5743.0, 1091.0, 381.0]),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Function {
    Branin,
    Hartmann6,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Optimiser {
    RandomSearch,
    RfEi,
    GpEi,
    /// With a length scale for each dimension.
    GpEiPerDimension,
}

struct Facts {
    dimensions: usize,
    /// As many as an optimiser is allowed.
    evaluations: usize,
    minimum: f64,
}

impl Function {
    pub const ALL: [Self; 2] = [Self::Branin, Self::Hartmann6];

    fn facts(self) -> Facts {
        match self {
            Self::Branin => Facts { dimensions: 2, evaluations: 30, minimum: 0.397_887 },
            Self::Hartmann6 => Facts { dimensions: 6, evaluations: 60, minimum: -3.322_37 },
        }
    }

    /// How far the value at a point of the unit cube is above the minimum.
    pub fn regret(self, point: &[f64]) -> f64 {
        let value = match self {
            Self::Branin => {
                let (x, y) = (15.0 * point[0] - 5.0, 15.0 * point[1]);
                let valley = y - 5.1 * x * x / (4.0 * PI * PI) + 5.0 * x / PI - 6.0;
                valley * valley + 10.0 * (1.0 - 1.0 / (8.0 * PI)) * libm::cos(x) + 10.0
            }
            Self::Hartmann6 => {
                let well = |(depth, steepness, centre): (f64, [f64; 6], [f64; 6])| {
                    let offsets = point.iter().zip(centre).map(|(x, centre)| x - centre / 10_000.0);
                    -depth * libm::exp(-offsets.zip(steepness).map(|(offset, by)| by * offset * offset).sum::<f64>())
                };
                WELLS.into_iter().map(well).sum()
            }
        };
        value - self.facts().minimum
    }
}

/// A length scale for each dimension and the noise, adjusted a step at a time as points come in.
#[derive(Clone)]
struct Scales {
    lengths: Vec<f64>,
    noise: f64,
}

impl Scales {
    fn stretch(&self, points: &[Vec<f64>]) -> Vec<Vec<f64>> {
        points.iter().map(|point| point.iter().zip(&self.lengths).map(|(x, length)| x / length).collect()).collect()
    }

    fn with_process<T>(&self, points: &[Vec<f64>], values: &[f64], ask: impl Fn(GaussianProcess) -> T) -> Option<T> {
        GaussianProcess::fit(&self.stretch(points), values, Kernel { length: 1.0, noise: self.noise }).map(ask)
    }

    /// A log-normal prior on the lengths. Without it, a few points can make a dimension look as if it did not matter.
    fn oddness(&self) -> f64 {
        self.lengths.iter().map(|length| libm::log(length / USUAL_LENGTH)).map(|away| away * away).sum()
    }

    fn adjust(&mut self, points: &[Vec<f64>], values: &[f64]) {
        let misfit = |scales: &Self| {
            scales.with_process(points, values, |fit| fit.misfit() + scales.oddness()).unwrap_or(f64::INFINITY)
        };
        let mut least = misfit(self);
        for (setting, up) in (0..=self.lengths.len()).flat_map(|setting| [(setting, true), (setting, false)]) {
            let mut trial = self.clone();
            match trial.lengths.get_mut(setting) {
                Some(length) => *length = (*length * if up { 1.5 } else { 1.0 / 1.5 }).clamp(0.05, 10.0),
                None => trial.noise = (trial.noise * if up { 10.0 } else { 0.1 }).clamp(1e-8, 1.0),
            }
            let found = misfit(&trial);
            if found < least {
                (*self, least) = (trial, found);
            }
        }
    }
}

fn anywhere(dimensions: usize, draws: &mut Draws) -> Vec<f64> {
    (0..dimensions).map(|_| draws.unit()).collect()
}

fn candidates(points: &[Vec<f64>], values: &[f64], draws: &mut Draws) -> Vec<Vec<f64>> {
    let best = ranking(values);
    let pair = |_| {
        let (from, step) = (&points[best[draws.below(PARENTS)]], STEPS[draws.below(STEPS.len())]);
        let near = from.iter().map(|x| (x + step * draws.normal()).clamp(0.0, 1.0)).collect();
        [anywhere(from.len(), draws), near]
    };
    (0..CANDIDATES_OF_EACH_KIND).flat_map(pair).collect()
}

impl Optimiser {
    pub const ALL: [Self; 4] = [Self::RandomSearch, Self::RfEi, Self::GpEi, Self::GpEiPerDimension];

    /// The lowest regret that it finds within the function's allowance.
    pub fn minimise(self, function: Function, seed: u32) -> f64 {
        let Facts { dimensions, evaluations, .. } = function.facts();
        let mut draws = Draws::new(seed, "benchmark");
        let mut scales = Scales { lengths: vec![USUAL_LENGTH; dimensions], noise: 1e-4 };
        let (mut points, mut values, mut best) = (Vec::new(), Vec::new(), f64::INFINITY);
        while points.len() < evaluations {
            let suggested = (points.len() >= STARTING_POINTS).then(|| {
                let candidates = candidates(&points, &values, &mut draws);
                let predictions = self.predict(&points, &values, &candidates, &mut scales, &mut draws)?;
                let worth = |prediction: Prediction| match evaluations - points.len() {
                    ..=GREEDY_EVALUATIONS => -prediction.mean,
                    _ => Acquisition::ExpectedImprovement.worth(prediction, best),
                };
                lowest(candidates.into_iter().zip(predictions), |(_, each)| -worth(*each)).map(|(point, _)| point)
            });
            let point = suggested.flatten().unwrap_or_else(|| anywhere(dimensions, &mut draws));
            let regret = function.regret(&point);
            best = best.min(regret);
            values.push(regret);
            points.push(point);
        }
        best
    }

    fn predict(
        self,
        points: &[Vec<f64>],
        values: &[f64],
        queries: &[Vec<f64>],
        scales: &mut Scales,
        draws: &mut Draws,
    ) -> Option<Vec<Prediction>> {
        match self {
            Self::RandomSearch => None,
            Self::RfEi => Some(Forest::fit(points, values, draws).predict(queries)),
            Self::GpEi => Some(GaussianProcess::fit(points, values, Kernel::choose(points, values))?.predict(queries)),
            Self::GpEiPerDimension => {
                scales.adjust(points, values);
                scales.with_process(points, values, |fit| fit.predict(&scales.stretch(queries)))
            }
        }
    }
}
