//! A learner's answer: whether the exercise allows it, and the scenario that it makes.

use super::{Exercise, Setting};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::patch::{self, Patch};
use crate::scenario::read::{Document, record};
use crate::scenario::{Action, Effect, Outage, Path, Problem, Script};
use crate::training::hand::Layout;
use serde_json::Value;

record! {
    #[derive(Default)]
    pub struct Answer {
        pub version: Option<u32>,
        /// The id of the exercise.
        pub exercise: Option<String>,
        /// Counted from 1.
        pub option: Option<u32>,
        /// Settings, by their path.
        pub set: Option<Patch>,
        pub moves: Option<Vec<Action>>,
        /// On the training cluster. Left out, it is the one that binpack makes.
        pub placement: Option<Layout>,
    }
}

/// The faults that an exercise can allow as moves.
pub const FAULTS: [&str; 9] = ["kill", "crash", "sicken", "instance", "drain", "spot", "agent", "zone", "unreachable"];

/// The fault that an action is, and how many moves it counts as.
fn as_move(effect: &Effect) -> Option<(&'static str, u32)> {
    let tasks = |fault, count: Option<u32>| Some((fault, count.unwrap_or(1)));
    match effect {
        Effect::StopTask(target) => tasks("kill", target.count),
        Effect::CrashTask(target) => tasks("crash", target.count),
        Effect::MakeUnhealthy(target) => tasks("sicken", target.count),
        Effect::ReclaimSpotTask(target) => tasks("spot", target.count),
        Effect::TerminateInstance(_) => Some(("instance", 1)),
        Effect::DrainInstance(_) | Effect::ActivateInstance(_) => Some(("drain", 1)),
        Effect::InterruptSpot(_) => Some(("spot", 1)),
        Effect::DisconnectAgent(_) | Effect::ReconnectAgent(_) => Some(("agent", 1)),
        Effect::FailZone { mode: Some(Outage::Unreachable), .. } => Some(("unreachable", 1)),
        Effect::FailZone { .. } | Effect::RestoreZone { .. } => Some(("zone", 1)),
        _ => None,
    }
}

fn number(value: &Value) -> Option<u64> {
    Document::from(value.clone()).typed().ok()
}

/// Equal as the scenario reader would find them: numbers may be in quotes, and words in any case.
fn alike(a: &Value, b: &Value) -> bool {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(name, a)| b.get(name).is_some_and(|b| alike(a, b)))
        }
        _ => word(a).eq_ignore_ascii_case(&word(b)) || number(a).is_some_and(|a| Some(a) == number(b)),
    }
}

impl Setting {
    pub fn range(&self) -> (u32, u32) {
        (self.min.unwrap_or(0), self.max.unwrap_or(u32::MAX))
    }

    /// The index in `values` of one that means the same.
    pub fn position(&self, value: &Value) -> Option<usize> {
        self.values.iter().position(|each| alike(&each.value, value))
    }

    fn admit(&self, value: &Value) -> Result<(), Phrase> {
        let (least, most) = self.range();
        let fits = |value: &Value| number(value).is_some_and(|n| (least.into()..=most.into()).contains(&n));
        let label = self.label.as_str();
        match self.items {
            _ if !self.values.is_empty() => self.position(value).map(drop).ok_or_else(|| {
                say!(
                    "answer.one_of",
                    label = label,
                    known = Arg::list(self.values.iter().map(|it| it.value.to_string()))
                )
            }),
            Some(items) if value.as_array().is_some_and(|it| it.len() <= items as usize && it.iter().all(fits)) => {
                Ok(())
            }
            Some(items) => Err(say!("answer.list", label = label, items = items, least = least, most = most)),
            None if fits(value) => Ok(()),
            None => Err(say!("answer.range", label = label, least = least, most = most)),
        }
    }

    fn price(&self, before: &Value, after: &Value) -> u64 {
        match (self.cost_each, number(before).zip(number(after))) {
            _ if alike(before, after) => 0,
            (Some(each), Some((before, after))) => after.saturating_sub(before).saturating_mul(each.into()),
            _ => self.cost.unwrap_or(1).into(),
        }
    }
}

impl Answer {
    pub fn moves_made(&self) -> u64 {
        let count = |action: &Action| as_move(&action.effect).map_or(1, |(_, count)| u64::from(count));
        self.moves.iter().flatten().map(count).sum()
    }
}

impl Exercise {
    pub fn cost(&self, answer: &Answer) -> u64 {
        let start = self.start();
        let price = |setting: &Setting| {
            Some(setting.price(start.pointer(&setting.path)?, answer.set.as_ref()?.get(&setting.path)?))
        };
        self.settings.iter().filter_map(price).fold(0, u64::saturating_add)
    }

    /// Why the answer cannot count, whatever its runs would do.
    pub fn admit(&self, answer: &Answer) -> Result<(), Phrase> {
        if self.chosen(answer).is_none() && (answer.option.is_some() || !self.options.is_empty()) {
            return Err(say!("answer.pick", n = self.options.len()));
        }
        self.admit_settings(answer)?;
        let cost = self.cost(answer);
        if let Some(budget) = self.budget.filter(|&budget| cost > budget.into()) {
            return Err(say!("answer.budget", cost = cost, budget = budget));
        }
        self.admit_moves(answer)
    }

    pub fn admit_settings(&self, answer: &Answer) -> Result<(), Phrase> {
        let start = self.start();
        for (path, value) in answer.set.iter().flatten() {
            let setting = self.settings.iter().find(|setting| setting.path == *path);
            let setting = setting.ok_or_else(|| say!("answer.locked", path = path))?;
            if !start.pointer(path).is_some_and(|own| alike(own, value)) {
                setting.admit(value)?;
            }
        }
        Ok(())
    }

    fn admit_moves(&self, answer: &Answer) -> Result<(), Phrase> {
        let (faults, most) = self.moves.as_ref().map_or((&[][..], 0), |moves| (&moves.faults[..], moves.most));
        if answer.moves_made() > most.into() {
            return Err(say!("answer.moves", made = answer.moves_made(), most = most));
        }
        let opening = self.scenario.as_ref().and_then(|scenario| scenario.open_at).unwrap_or(0);
        for action in answer.moves.iter().flatten() {
            if !as_move(&action.effect).is_some_and(|(fault, _)| faults.iter().any(|each| each == fault)) {
                return Err(say!("answer.fault", known = Arg::list(faults)));
            }
            if action.at < opening {
                return Err(say!("answer.early", second = opening));
            }
        }
        Ok(())
    }

    /// The run of one trial under an answer, with the scenario's seed unless another is given.
    pub fn script(&self, answer: &Answer, trial: usize, seed: Option<u64>) -> Result<Script, Problem> {
        let mut root = self.start();
        let option = self.chosen(answer).and_then(|option| option.set.as_ref());
        // The trial comes last, as it may put a rule of its own in place of the learner's.
        let trial = self.trials.get(trial).and_then(|trial| trial.set.as_ref());
        [option, answer.set.as_ref(), trial].into_iter().flatten().for_each(|set| patch::apply(&mut root, set));
        let mut scenario = Document::from(root).scenario().map_err(in_scenario)?;
        scenario.seed = seed.or(scenario.seed);
        scenario.actions.extend(answer.moves.iter().flatten().cloned());
        Script::new(scenario).map_err(in_scenario)
    }
}

fn in_scenario(problem: Problem) -> Problem {
    within(&Path::default().field("scenario"), problem)
}

/// A problem in a part of a document, with its path made whole.
pub(super) fn within(part: &Path, problem: Problem) -> Problem {
    let path = if problem.path.as_str().is_empty() { part.clone() } else { part.field(problem.path.as_str()) };
    Problem { path, ..problem }
}
