//! Whether an exercise allows an answer, and the scenario that the answer makes.

use super::{Answer, Exercise, Setting};
use crate::figure::validate::within;
use crate::figure::values::alike;
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::limits::NESTING;
use crate::scenario::patch::{self, Patch};
use crate::scenario::read::Document;
use crate::scenario::{Path, Problem, Script};
use serde_json::Value;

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

    /// The run of one trial under an answer, with the scenario's seed unless another is given.
    pub fn script(&self, answer: &Answer, trial: usize, seed: Option<u64>) -> Result<Script, Problem> {
        self.reseeded(answer, trial, |own| seed.unwrap_or(own))
    }

    /// `seed` gets the seed that the scenario has once every change is made.
    pub(super) fn reseeded(&self, answer: &Answer, trial: usize, seed: impl Fn(u64) -> u64) -> Result<Script, Problem> {
        let mut root = self.start();
        let option = self.chosen(answer).and_then(|option| option.set.as_ref());
        // The trial comes last, as it may put a rule of its own in place of the learner's.
        let trial = self.trials.get(trial).and_then(|trial| trial.set.as_ref());
        for set in [option, answer.set.as_ref(), trial].into_iter().flatten() {
            apply(&mut root, set);
        }
        let mut scenario = Document::from(root).scenario().map_err(in_scenario)?;
        scenario.seed = Some(seed(scenario.seed()));
        scenario.actions.extend(answer.moves.iter().flatten().cloned());
        Script::new(scenario).map_err(in_scenario)
    }
}

/// Makes the changes, and gives the pointers of those that lead nowhere.
pub(super) fn apply<'a>(root: &mut Value, set: &'a Patch) -> Vec<&'a str> {
    let mut strays = Vec::new();
    // The builder's form leaves an empty path after a trailing comma.
    for (pointer, value) in set.iter().filter(|(pointer, _)| !pointer.is_empty()) {
        // No scenario is deeper, and making the way there could overflow the stack.
        let is_path = pointer.starts_with('/') && pointer.matches('/').count() <= NESTING;
        if is_path {
            patch::put(root, pointer, Some(value.clone()).filter(|value| !value.is_null()));
        }
        let landed = || value.is_null() || root.pointer(pointer.strip_suffix("/-").unwrap_or(pointer)).is_some();
        if !(is_path && landed()) {
            strays.push(pointer.as_str());
        }
    }
    strays
}

fn in_scenario(problem: Problem) -> Problem {
    within(&Path::default().field("scenario"), problem)
}
