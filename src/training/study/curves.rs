//! How well a job's length is forecast from the start of its loss curve.

use crate::training::curve::{Family, Forecast, TrueCurve, USUAL_NOISE};
use crate::training::draws::Draws;
use crate::training::stats::{percent_above, quantile};
use serde::Serialize;

pub const CURVES_PER_SEED: usize = 20;
pub const PERCENTS_SEEN: [usize; 3] = [10, 20, 30];
/// Each true family, with the noise in its readings.
pub const CASES: [(Family, f64); 4] = [
    (Family::Inverse, USUAL_NOISE),
    (Family::Inverse, 0.05),
    (Family::PowerLaw, USUAL_NOISE),
    (Family::Exponential, USUAL_NOISE),
];

/// The size of the error, in per cent.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Error {
    pub percent_seen: usize,
    pub median: f64,
    pub ninetieth_percentile: f64,
}

pub fn error((family, noise): (Family, f64), percent_seen: usize, seeds: impl Iterator<Item = u32>) -> Error {
    let of_seed = |seed| {
        let (mut curves, mut readings) = (Draws::new(seed, "curve"), Draws::new(seed, "readings"));
        (0..CURVES_PER_SEED).map(move |_| {
            let truth = TrueCurve::draw(family, &mut curves);
            let forecast = Forecast::from_readings(&truth.readings(percent_seen, noise, &mut readings));
            percent_above(forecast.last_epoch, truth.last_epoch().into()).abs()
        })
    };
    let errors = Vec::from_iter(seeds.flat_map(of_seed));
    Error { percent_seen, median: quantile(&errors, 0.5), ninetieth_percentile: quantile(&errors, 0.9) }
}
