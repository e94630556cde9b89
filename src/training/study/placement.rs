//! The placement methods against the reference, and against each other.

use crate::training::search::{Lab, Method};
use crate::training::stats::{Estimate, mean, percent_above};
use serde::{Deserialize, Serialize};

/// Totals this close, as a share, are taken for the same.
const TIE: f64 = 1e-9;

/// One seed's true totals, in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    reference: f64,
    totals: Vec<(Method, f64)>,
    jobs: usize,
    budget: usize,
}

impl Trial {
    pub fn run(lab: &Lab, methods: &[Method]) -> Self {
        Self {
            reference: lab.reference_total(),
            totals: methods.iter().map(|&method| (method, lab.run(method, &|_| ()).total)).collect(),
            jobs: lab.world.cluster.jobs.len(),
            budget: lab.setup.budget(),
        }
    }

    fn total(&self, method: Method) -> Option<f64> {
        self.totals.iter().find(|(each, _)| *each == method).map(|&(_, total)| total)
    }
}

/// One method against another, seed by seed.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Duel {
    pub cut_percent: Estimate,
    pub seeds_won: usize,
    pub seconds_saved_per_job: f64,
    /// The saving is gone if each probe holds every job up for this long.
    pub break_even_seconds: f64,
}

/// A question about a method that was not run has no answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study(pub Vec<Trial>);

impl Study {
    fn gaps(&self, method: Method) -> Option<Vec<f64>> {
        self.0.iter().map(|trial| Some(percent_above(trial.total(method)?, trial.reference))).collect()
    }

    /// In per cent above the reference.
    pub fn gap(&self, method: Method) -> Option<Estimate> {
        self.gaps(method).map(|gaps| Estimate::of(&gaps))
    }

    pub fn seeds_at_reference(&self, method: Method) -> Option<usize> {
        Some(self.gaps(method)?.into_iter().filter(|&gap| gap <= 100.0 * TIE).count())
    }

    pub fn duel(&self, method: Method, rival: Method) -> Option<Duel> {
        let pairs: Vec<(f64, f64)> =
            self.0.iter().map(|trial| trial.total(method).zip(trial.total(rival))).collect::<Option<_>>()?;
        let cuts = Vec::from_iter(pairs.iter().map(|&(own, other)| -percent_above(own, other)));
        let Trial { jobs, budget, .. } = *self.0.first()?;
        let saved = mean(&Vec::from_iter(pairs.iter().map(|(own, other)| other - own))) / jobs as f64;
        Some(Duel {
            cut_percent: Estimate::of(&cuts),
            seeds_won: cuts.iter().filter(|&&cut| cut > 100.0 * TIE).count(),
            seconds_saved_per_job: saved,
            break_even_seconds: saved / budget as f64,
        })
    }
}
