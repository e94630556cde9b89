//! Models that guess a function from a few of its values, and the rules that turn a guess into the next probe.

pub mod benchmark;
mod forest;
mod gaussian;
pub mod line;

pub use forest::Forest;
pub use gaussian::{GaussianProcess, Kernel};

use crate::scenario::read::choice;
use serde::{Deserialize, Serialize};
use std::f64::consts::{SQRT_2, TAU};

const LEAST_DEVIATION: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub mean: f64,
    pub deviation: f64,
}

impl Prediction {
    /// The ends of the 95% band.
    pub fn band(self) -> (f64, f64) {
        (self.mean - 1.96 * self.deviation, self.mean + 1.96 * self.deviation)
    }

    pub fn covers(self, value: f64) -> bool {
        (self.band().0..=self.band().1).contains(&value)
    }
}

choice! {
    #[derive(Default)]
    pub enum Acquisition {
        #[default]
        ExpectedImprovement = "ei",
        LowerConfidenceBound = "lcb",
    }
}

impl Acquisition {
    /// How much a point is worth probing, when the lowest value so far is `best`. The highest wins.
    pub fn worth(self, prediction: Prediction, best: f64) -> f64 {
        let deviation = prediction.deviation.max(LEAST_DEVIATION);
        match self {
            Self::ExpectedImprovement => {
                let z = (best - prediction.mean) / deviation;
                let (below, density) = (0.5 * libm::erfc(-z / SQRT_2), libm::exp(-0.5 * z * z) / TAU.sqrt());
                deviation * (z * below + density)
            }
            Self::LowerConfidenceBound => 2.0 * deviation - prediction.mean,
        }
    }
}
