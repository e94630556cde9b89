//! Non-negative least squares, for a handful of unknowns.

use nalgebra::{SMatrix, SVector};

/// The normal equations of a fit, gathered one row at a time.
pub struct LeastSquares<const N: usize> {
    gram: [[f64; N]; N],
    moments: [f64; N],
}

impl<const N: usize> LeastSquares<N> {
    /// Each row is the terms, and the value that their weighted sum should have.
    pub fn new(rows: impl Iterator<Item = ([f64; N], f64)>) -> Self {
        let (mut gram, mut moments) = ([[0.0; N]; N], [0.0; N]);
        for (terms, value) in rows {
            for row in 0..N {
                moments[row] += terms[row] * value;
                for column in 0..N {
                    gram[row][column] += terms[row] * terms[column];
                }
            }
        }
        Self { gram, moments }
    }

    /// The optimum is the plain fit of some subset of the unknowns, with the rest at zero, so this tries each subset.
    pub fn non_negative(&self) -> [f64; N] {
        let all = (1 << N) - 1;
        let explained = |weights: &[f64; N]| weights.iter().zip(self.moments).map(|(a, b)| a * b).sum::<f64>();
        let best_subset = || super::stats::lowest((1..all).filter_map(|free| self.fit(free)), |fit| -explained(fit));
        self.fit(all).or_else(best_subset).unwrap_or([0.0; N])
    }

    /// `free` has a bit for each unknown that may leave zero.
    fn fit(&self, free: u32) -> Option<[f64; N]> {
        let is_free = |index: usize| free >> index & 1 == 1;
        let gram = SMatrix::<f64, N, N>::from_fn(|row, column| {
            if is_free(row) && is_free(column) { self.gram[row][column] } else { f64::from(row == column) }
        });
        let moments = SVector::<f64, N>::from_fn(|row, _| if is_free(row) { self.moments[row] } else { 0.0 });
        let weights: [f64; N] = gram.cholesky()?.solve(&moments).into();
        weights.iter().all(|&weight| weight >= 0.0).then_some(weights)
    }
}
