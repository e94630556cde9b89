//! The small network that scores a job's claim to the next GPU: 12 inputs, 16 hidden units and one output.
//!
//! Ten inputs stay the same throughout a slot, so their part is worked out once and not for every GPU.

use crate::training::draws::Draws;
use serde::{Deserialize, Serialize};

pub(super) const STEADY_INPUTS: usize = 10;
pub(super) const CHANGING_INPUTS: usize = 2;
const HIDDEN: usize = 16;
/// The weights lie in rows of one for each hidden unit: a row for each input, the biases, and the output's weights.
const BIAS_ROW: usize = STEADY_INPUTS + CHANGING_INPUTS;
const OUTPUT_ROW: usize = BIAS_ROW + 1;
/// The last is the output's bias.
pub const WEIGHTS: usize = (OUTPUT_ROW + 1) * HIDDEN + 1;

pub(super) type Layer = [f64; HIDDEN];

/// The weights, or a gradient with respect to them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network(pub Vec<f64>);

/// One scoring, with what its gradient needs.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub score: f64,
    changing: [f64; CHANGING_INPUTS],
    hidden: Layer,
}

fn add_scaled(sum: &mut Layer, layer: &Layer, factor: f64) {
    for unit in 0..HIDDEN {
        sum[unit] += factor * layer[unit];
    }
}

impl Network {
    pub fn zero() -> Self {
        Self(vec![0.0; WEIGHTS])
    }

    pub fn random(draws: &mut Draws) -> Self {
        Self((0..WEIGHTS).map(|_| 0.2 * draws.normal()).collect())
    }

    fn rows(&self) -> &[Layer] {
        self.0.as_chunks().0
    }

    fn rows_mut(&mut self) -> &mut [Layer] {
        self.0.as_chunks_mut().0
    }

    pub(super) fn prepare(&self, steady: &[f64; STEADY_INPUTS]) -> Layer {
        let mut sums = self.rows()[BIAS_ROW];
        self.rows().iter().zip(steady).for_each(|(row, &input)| add_scaled(&mut sums, row, input));
        sums
    }

    pub(super) fn score(&self, prepared: &Layer, changing: [f64; CHANGING_INPUTS]) -> Pass {
        let (rows, mut hidden) = (self.rows(), *prepared);
        rows[STEADY_INPUTS..].iter().zip(changing).for_each(|(row, input)| add_scaled(&mut hidden, row, input));
        hidden.iter_mut().for_each(|sum| *sum /= 1.0 + sum.abs());
        let score = hidden.iter().zip(&rows[OUTPUT_ROW]).map(|(unit, weight)| unit * weight).sum::<f64>();
        Pass { score: score + self.0[WEIGHTS - 1], changing, hidden }
    }

    /// Adds to `gradient` that of a weighted sum of one job's scores.
    pub(super) fn add_gradient(&self, steady: &[f64; STEADY_INPUTS], passes: &[(Pass, f64)], gradient: &mut Self) {
        let (outputs, mut total) = (&self.rows()[OUTPUT_ROW], [0.0; HIDDEN]);
        for (pass, factor) in passes {
            // The slope of x/(1 + |x|), in terms of its value.
            let slope = |unit: usize| (1.0 - pass.hidden[unit].abs()) * (1.0 - pass.hidden[unit].abs());
            let errors: Layer = std::array::from_fn(|unit| factor * outputs[unit] * slope(unit));
            let rows = gradient.rows_mut();
            add_scaled(&mut rows[OUTPUT_ROW], &pass.hidden, *factor);
            rows[STEADY_INPUTS..]
                .iter_mut()
                .zip(pass.changing)
                .for_each(|(row, input)| add_scaled(row, &errors, input));
            add_scaled(&mut total, &errors, 1.0);
            gradient.0[WEIGHTS - 1] += factor;
        }
        let rows = gradient.rows_mut();
        add_scaled(&mut rows[BIAS_ROW], &total, 1.0);
        rows.iter_mut().zip(steady).for_each(|(row, &input)| add_scaled(row, &total, input));
    }
}
