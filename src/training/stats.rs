//! Summaries of samples, and choices by a real-valued key.

use serde::{Deserialize, Serialize};

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// The standard deviation of the values themselves, with no correction for sampling.
pub fn deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    (values.iter().map(|value| (value - centre) * (value - centre)).sum::<f64>() / values.len().max(1) as f64).sqrt()
}

/// Interpolates between neighbours. Zero for no values.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let Some(last) = sorted.len().checked_sub(1) else { return 0.0 };
    let position = share * last as f64;
    let (below, above) = (sorted[position as usize], sorted[last.min(position as usize + 1)]);
    below + (above - below) * position.fract()
}

/// The first item with the lowest key.
pub fn lowest<T>(items: impl IntoIterator<Item = T>, mut key: impl FnMut(&T) -> f64) -> Option<T> {
    items.into_iter().map(|item| (key(&item), item)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// The indices of the values, from the lowest value up. Ties keep their order.
pub fn ranking(values: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    order
}

/// By how many per cent `value` lies above `reference`.
pub fn percent_above(value: f64, reference: f64) -> f64 {
    100.0 * (value / reference - 1.0)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Estimate {
    pub mean: f64,
    pub standard_error: f64,
}

impl Estimate {
    pub fn of(values: &[f64]) -> Self {
        Self { mean: mean(values), standard_error: deviation(values) / ((values.len().max(2) - 1) as f64).sqrt() }
    }
}
