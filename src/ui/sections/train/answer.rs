//! The worker's side: everything that takes longer than a frame.

use crate::training::agent::Senses;
use crate::training::cluster::Setup;
use crate::training::curve::{Family, Unfolding};
use crate::training::search::{Lab, Method, Outcome};
use crate::training::study::agent::{LearningCurve, train_watched};
use crate::training::study::placement::{Study, Trial};
use crate::ui::worker::Progress;
use serde::{Deserialize, Serialize};
use std::cell::Cell;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Request {
    Race { setup: Setup, methods: Vec<Method> },
    Study { setup: Setup, seeds: u32 },
    Curve { seed: u32, family: Family },
    Train { seed: u32, senses: Senses, updates: u32, episodes: u32 },
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct News {
    /// From 0 to 1.
    pub done: f64,
    pub curve: Option<LearningCurve>,
}

/// Several methods in one world.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Race {
    pub setup: Setup,
    pub reference: f64,
    pub outcomes: Vec<Outcome>,
}

thread_local! {
    /// The last world and what has been run in it, as the next request usually adds just one method.
    static LAST: Cell<Option<(Lab, Vec<Outcome>)>> = const { Cell::new(None) };
}

pub fn answer(request: &str, progress: Progress) -> Option<String> {
    let tell = |done, curve| progress(&serde_json::to_string(&News { done, curve }).unwrap_or_default());
    match serde_json::from_str(request).ok()? {
        Request::Race { setup, methods } => serde_json::to_string(&race(setup, &methods, &|done| tell(done, None))?),
        Request::Study { setup, seeds } => {
            let trial = |turn: u32| {
                tell(f64::from(turn) / f64::from(seeds), None);
                Some(Trial::run(&Lab::new(Setup { seed: turn + 1, ..setup.clone() }).ok()?, &Method::ALL))
            };
            serde_json::to_string(&Study((0..seeds).map(trial).collect::<Option<_>>()?))
        }
        Request::Curve { seed, family } => serde_json::to_string(&Unfolding::new(seed, family)),
        Request::Train { seed, senses, updates, episodes } => {
            let watch = |curve: &LearningCurve| {
                let done = curve.points.last().map_or(0, |&(done, _)| done);
                tell(f64::from(done) / f64::from(updates), Some(curve.clone()));
            };
            serde_json::to_string(&train_watched(seed, senses, updates, episodes, &watch))
        }
    }
    .ok()
}

fn race(setup: Setup, methods: &[Method], tell: &dyn Fn(f64)) -> Option<Race> {
    let last = LAST.take().filter(|(lab, _)| lab.setup == setup);
    let (lab, mut outcomes) = last.or_else(|| Some((Lab::new(setup.clone()).ok()?, Vec::new())))?;
    let reference = lab.reference_total();
    for (index, &method) in methods.iter().enumerate() {
        if outcomes.iter().all(|outcome| outcome.method != method) {
            let on_probe = |made| tell((index as f64 + made as f64 / setup.budget() as f64) / methods.len() as f64);
            on_probe(0);
            outcomes.push(lab.run(method, &on_probe));
        }
    }
    LAST.set(Some((lab, outcomes.clone())));
    Some(Race { setup, reference, outcomes })
}
