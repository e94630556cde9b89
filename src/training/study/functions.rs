//! The regret that an optimiser is left with on a test function.

use crate::training::stats::quantile;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Regret {
    pub median: f64,
    pub quartiles: [f64; 2],
}

impl Regret {
    pub fn of(regrets: &[f64]) -> Self {
        Self { median: quantile(regrets, 0.5), quartiles: [0.25, 0.75].map(|share| quantile(regrets, share)) }
    }
}
