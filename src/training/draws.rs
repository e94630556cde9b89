//! Real-valued draws from a seeded stream.

use crate::random::Stream;
use std::f64::consts::TAU;

/// Fits a 32-bit `usize`.
const STEPS: usize = 1 << 31;

#[derive(Clone, Debug)]
pub struct Draws(Stream);

impl Draws {
    pub fn new(seed: u32, purpose: &str) -> Self {
        Self(Stream::new(seed.into(), "training", purpose))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.below(count)
    }

    /// Strictly between 0 and 1.
    pub fn unit(&mut self) -> f64 {
        (self.below(STEPS) as f64 + 0.5) / STEPS as f64
    }

    pub fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn log_uniform(&mut self, low: f64, high: f64) -> f64 {
        low * libm::pow(high / low, self.unit())
    }

    pub fn exponential(&mut self, mean: f64) -> f64 {
        -mean * libm::log(self.unit())
    }

    pub fn normal(&mut self) -> f64 {
        self.exponential(2.0).sqrt() * libm::cos(TAU * self.unit())
    }

    /// A factor near 1, for a measurement with this relative error.
    pub fn noise(&mut self, size: f64) -> f64 {
        libm::exp(size * self.normal())
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }

    /// An index under `count` that is not `taken`, unless there is no other.
    pub fn other(&mut self, count: usize, taken: usize) -> usize {
        (taken + 1 + self.below(count - 1)) % count
    }

    /// An index, with a chance in proportion to its weight.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> usize {
        let mut left = self.unit() * weights.clone().sum::<f64>();
        let mut chosen = 0;
        for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            (chosen, left) = (index, left - weight);
            if left <= 0.0 {
                break;
            }
        }
        chosen
    }
}
