//! Loss curves, and learning from the start of one when its job will end.

use super::draws::Draws;
use super::least_squares::LeastSquares;
use super::stats::lowest;
use crate::scenario::read::choice;
use serde::{Deserialize, Serialize};

pub const READINGS_PER_EPOCH: usize = 10;
pub const FEWEST_READINGS: usize = 5;
pub const USUAL_NOISE: f64 = 0.02;
const MOST_EPOCHS: u32 = 1000;
/// A job ends when one more epoch would take less than this off its loss.
const WORTHWHILE_DROP: f64 = 0.001;
const FLOORS_TRIED: u32 = 64;

choice! {
    /// The shape of a true curve. The fit always assumes the first.
    #[derive(Default, Deserialize)]
    pub enum Family {
        #[default]
        Inverse = "inverse",
        PowerLaw = "power-law",
        Exponential = "exponential",
    }
}

/// L(e) = 1/(β0·e + β1) + β2.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve(pub [f64; 3]);

pub fn epoch_of(reading: usize) -> f64 {
    reading as f64 / READINGS_PER_EPOCH as f64
}

fn stopping_epoch(loss: impl Fn(f64) -> f64) -> u32 {
    let is_done = |&epoch: &u32| loss(epoch.into()) - loss((epoch + 1).into()) < WORTHWHILE_DROP;
    (1..MOST_EPOCHS).find(is_done).unwrap_or(MOST_EPOCHS)
}

impl Curve {
    pub fn loss(&self, epoch: f64) -> f64 {
        let [rate, start, floor] = self.0;
        1.0 / (rate * epoch + start) + floor
    }

    pub fn last_epoch(&self) -> u32 {
        stopping_epoch(|epoch| self.loss(epoch))
    }

    /// Normalised performance: the share of the loss's whole drop, up to `last_epoch`, that `epoch` has reached.
    pub fn quality(&self, epoch: f64, last_epoch: f64) -> f64 {
        // β2 and β0 cancel out, so this also holds for a flat fit.
        let [rate, start, _] = self.0;
        (epoch * (rate * last_epoch + start) / (last_epoch * (rate * epoch + start))).min(1.0)
    }
}

/// What the readings so far say.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    pub curve: Curve,
    pub last_epoch: f64,
}

impl Forecast {
    /// With β2 fixed, 1/(L − β2) is a straight line in the epoch. So this tries floors, and fits a line for each.
    pub fn from_readings(readings: &[f64]) -> Self {
        let smallest = readings.iter().copied().fold(f64::INFINITY, f64::min);
        let points = || readings.iter().enumerate().map(|(index, &loss)| (epoch_of(index), loss));
        let fit = |step| {
            let floor = smallest * f64::from(step) / f64::from(FLOORS_TRIED);
            let line = LeastSquares::new(points().map(|(epoch, loss)| ([epoch, 1.0], 1.0 / (loss - floor))));
            let [rate, start] = line.non_negative();
            Curve([rate, start, floor])
        };
        let error = |curve: &Curve| {
            points().map(|(epoch, loss)| curve.loss(epoch) / loss - 1.0).map(|miss| miss * miss).sum::<f64>()
        };
        let curve = lowest((0..FLOORS_TRIED).map(fit), error).unwrap_or_else(|| fit(0));
        Self { curve, last_epoch: f64::from(curve.last_epoch()).max(epoch_of(readings.len().saturating_sub(1))) }
    }
}

/// How a job's loss really falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrueCurve {
    pub base: Curve,
    family: Family,
    power: f64,
}

impl TrueCurve {
    /// One stream gives the same parameters to every family.
    pub fn draw(family: Family, draws: &mut Draws) -> Self {
        let (rate, floor) = (draws.log_uniform(0.05, 0.5), draws.uniform(0.05, 0.3));
        Self { base: Curve([rate, 1.0 / (1.0 - floor), floor]), family, power: draws.uniform(0.6, 1.4) }
    }

    pub fn loss(&self, epoch: f64) -> f64 {
        let [rate, start, floor] = self.base.0;
        match self.family {
            Family::Inverse => self.base.loss(epoch),
            Family::PowerLaw => (1.0 - floor) * libm::pow(1.0 + rate * epoch / start, -self.power) + floor,
            Family::Exponential => (1.0 - floor) * libm::exp(-0.3 * rate * epoch) + floor,
        }
    }

    pub fn last_epoch(&self) -> u32 {
        stopping_epoch(|epoch| self.loss(epoch))
    }

    /// The noisy readings of the first `percent` of the job.
    pub fn readings(&self, percent: usize, noise: f64, draws: &mut Draws) -> Vec<f64> {
        let count = (self.last_epoch() as usize * READINGS_PER_EPOCH * percent / 100 + 1).max(FEWEST_READINGS);
        (0..count).map(|index| self.loss(epoch_of(index)) * draws.noise(noise)).collect()
    }

    pub fn forecast(&self, percent: usize, draws: &mut Draws) -> Forecast {
        Forecast::from_readings(&self.readings(percent, USUAL_NOISE, draws))
    }
}

/// The first half of one job's curve, with the forecast as it stood after each reading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unfolding {
    pub family: Family,
    pub readings: Vec<f64>,
    forecasts: Vec<Forecast>,
    pub last_epoch: u32,
}

impl Unfolding {
    pub fn truth(seed: u32, family: Family) -> TrueCurve {
        TrueCurve::draw(family, &mut Draws::new(seed, "curve"))
    }

    pub fn new(seed: u32, family: Family) -> Self {
        let truth = Self::truth(seed, family);
        let readings = truth.readings(50, USUAL_NOISE, &mut Draws::new(seed, "readings"));
        let forecasts = (FEWEST_READINGS..=readings.len()).map(|seen| Forecast::from_readings(&readings[..seen]));
        Self { family, forecasts: forecasts.collect(), readings, last_epoch: truth.last_epoch() }
    }

    pub fn after(&self, seen: usize) -> Option<&Forecast> {
        self.forecasts.get(seen.checked_sub(FEWEST_READINGS)?)
    }
}
