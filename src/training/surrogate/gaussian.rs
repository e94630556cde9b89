//! A Gaussian process with a Matérn 5/2 kernel.

use super::Prediction;
use crate::training::stats::{deviation, lowest, mean, quantile};
use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

const LENGTHS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NOISES: [f64; 5] = [1e-4, 1e-3, 0.01, 0.1, 1.0];
const NEGLIGIBLE: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kernel {
    /// Points much nearer than this have much the same value.
    pub length: f64,
    /// The variance of a measurement, as a share of the signal's.
    pub noise: f64,
}

pub struct GaussianProcess<'a> {
    points: &'a [Vec<f64>],
    kernel: Kernel,
    targets: Targets,
    solution: Solution,
}

/// Values with their mean taken off and their spread divided out.
struct Targets {
    standardised: DVector<f64>,
    centre: f64,
    scale: f64,
}

struct Solution {
    factor: Cholesky<f64, Dyn>,
    weights: DVector<f64>,
    signal_variance: f64,
}

/// Four running sums in a fixed order: quick, and the same on every target.
fn distance(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a_fours.iter().zip(b_fours) {
        let gaps = [a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]];
        sums = [
            sums[0] + gaps[0] * gaps[0],
            sums[1] + gaps[1] * gaps[1],
            sums[2] + gaps[2] * gaps[2],
            sums[3] + gaps[3] * gaps[3],
        ];
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| (a - b) * (a - b)).sum();
    (sums[0] + sums[1] + sums[2] + sums[3] + rest).sqrt()
}

/// Fills in only what is under the diagonal, which is all that a Cholesky factorisation reads.
fn under_diagonal(size: usize, entry: impl Fn(usize, usize) -> f64) -> DMatrix<f64> {
    DMatrix::from_fn(size, size, |row, column| if row > column { entry(row, column) } else { 0.0 })
}

fn distances(points: &[Vec<f64>]) -> DMatrix<f64> {
    under_diagonal(points.len(), |row, column| distance(&points[row], &points[column]))
}

fn matern(distance: f64, length: f64) -> f64 {
    let u = 5f64.sqrt() * distance / length;
    (1.0 + u + u * u / 3.0) * libm::exp(-u)
}

fn correlations(distances: &DMatrix<f64>, length: f64) -> DMatrix<f64> {
    under_diagonal(distances.nrows(), |row, column| matern(distances[(row, column)], length))
}

impl Targets {
    fn new(values: &[f64]) -> Self {
        let (centre, spread) = (mean(values), deviation(values));
        let scale = if spread > NEGLIGIBLE { spread } else { 1.0 };
        let standardised = DVector::from_iterator(values.len(), values.iter().map(|value| (value - centre) / scale));
        Self { standardised, centre, scale }
    }

    fn solve(&self, mut correlations: DMatrix<f64>, noise: f64) -> Option<Solution> {
        correlations.fill_diagonal(1.0 + noise);
        let factor = correlations.cholesky()?;
        let weights = factor.solve(&self.standardised);
        let signal_variance = (self.standardised.dot(&weights) / weights.len() as f64).max(NEGLIGIBLE);
        Some(Solution { factor, weights, signal_variance })
    }
}

impl Solution {
    fn misfit(&self) -> f64 {
        let half_log_determinant: f64 = self.factor.l_dirty().diagonal().iter().map(|&each| libm::log(each)).sum();
        0.5 * self.weights.len() as f64 * libm::log(self.signal_variance) + half_log_determinant
    }
}

impl Kernel {
    /// The likeliest on a grid, whose lengths are multiples of the median distance between the points.
    pub fn choose(points: &[Vec<f64>], values: &[f64]) -> Self {
        let (distances, targets) = (distances(points), Targets::new(values));
        let pairs = (0..points.len()).flat_map(|row| (0..row).map(move |column| (row, column)));
        let median = quantile(&Vec::from_iter(pairs.map(|pair| distances[pair])), 0.5);
        let unit = if median > NEGLIGIBLE { median } else { 1.0 };
        let tried = LENGTHS.into_iter().flat_map(|multiple| {
            let length = multiple * unit;
            let correlations = correlations(&distances, length);
            NOISES.map(|noise| Some((Self { length, noise }, targets.solve(correlations.clone(), noise)?.misfit())))
        });
        lowest(tried.flatten(), |&(_, misfit)| misfit).map_or(Self { length: unit, noise: 1.0 }, |(kernel, _)| kernel)
    }
}

impl<'a> GaussianProcess<'a> {
    /// `None` with no points, or with too little noise to tell coinciding ones apart.
    pub fn fit(points: &'a [Vec<f64>], values: &[f64], kernel: Kernel) -> Option<Self> {
        points.first()?;
        let targets = Targets::new(values);
        let solution = targets.solve(correlations(&distances(points), kernel.length), kernel.noise)?;
        Some(Self { points, kernel, targets, solution })
    }

    /// The negative log likelihood, less a constant.
    pub fn misfit(&self) -> f64 {
        self.solution.misfit()
    }

    pub fn predict(&self, queries: &[Vec<f64>]) -> Vec<Prediction> {
        let (Solution { factor, weights, signal_variance }, targets) = (&self.solution, &self.targets);
        let mut similarities = DMatrix::from_fn(self.points.len(), queries.len(), |point, query| {
            matern(distance(&self.points[point], &queries[query]), self.kernel.length)
        });
        let means = similarities.tr_mul(weights);
        factor.l_dirty().solve_lower_triangular_unchecked_mut(&mut similarities);
        let predictions = similarities.column_iter().zip(means.iter()).map(|(explained, mean)| Prediction {
            mean: targets.centre + targets.scale * mean,
            deviation: targets.scale * (signal_variance * (1.0 - explained.norm_squared()).max(0.0)).sqrt(),
        });
        predictions.collect()
    }
}
