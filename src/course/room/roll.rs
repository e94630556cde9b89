//! Who has handed in what, read from a chat.

use super::chat;
use super::code::{self, Contents};
use super::spelling::Spelling;
use crate::course::edition::{self, Editions};
use crate::course::{Item, Progress, Sequence, limits};
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::limits::FILE_BYTES;

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Roll {
    /// In the order of their first codes.
    pub learners: Vec<Learner>,
    pub damaged: Vec<Damaged>,
    /// Pairs of indexes into `learners` that may be one person, who has corrected their name.
    pub(super) renames: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Learner {
    pub name: String,
    pub progress: Progress,
    /// Of the code that counts.
    pub line: usize,
    /// Two people may share this name: the code replaced one that cannot have come from the same browser.
    pub may_be_two: bool,
    /// They worked on an item that has been changed since.
    pub(super) has_other_edition: bool,
    identity: String,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Damaged {
    pub label: String,
    pub line: usize,
    pub cause: Phrase,
}

/// The same person types their name again with other capitals and spaces.
fn identity(name: &str) -> String {
    name.to_lowercase().split_whitespace().collect()
}

/// Whether one browser could have held `earlier` and then `later`: there work only grows, and first attempts stay.
fn follows_from(later: &Progress, earlier: &Progress) -> bool {
    let is_answered = |exercise: &str| later.answer_to(exercise).is_some();
    let mut settled = earlier.predictions.iter().filter(|prediction| earlier.steps.contains(&prediction.step));
    earlier.steps.iter().all(|step| later.steps.contains(step))
        && earlier.first_answers.iter().all(|first| later.first_answers.contains(first))
        && earlier.answers.iter().filter_map(|answer| answer.exercise.as_deref()).all(is_answered)
        && settled.all(|prediction| later.predictions.contains(prediction))
}

/// Whether `progress` is an earlier state of `held`.
fn is_behind(progress: &Progress, held: &Progress) -> bool {
    let has_tried_again = |it: &Progress| it.answers.iter().any(|answer| !it.first_answers.contains(answer));
    let lacks_work = !follows_from(progress, held) || (has_tried_again(held) && !has_tried_again(progress));
    follows_from(held, progress) && lacks_work
}

/// Pairs of indexes, the earlier first, whose names are nearly the same and whose work one browser could have held.
/// Two people can be so alike too, so they are remarked on and never merged.
fn suspected_renames(learners: &[Learner]) -> Vec<(usize, usize)> {
    let spellings: Vec<Spelling> = learners.iter().map(|learner| Spelling::of(&learner.identity)).collect();
    let may_be_one = |&(earlier, later): &(usize, usize)| {
        let (one, other) = (&learners[earlier].progress, &learners[later].progress);
        spellings[earlier].resembles(&spellings[later]) && (follows_from(other, one) || follows_from(one, other))
    };
    let first_pair = |later| (0..later).map(|earlier| (earlier, later)).find(may_be_one);
    (0..learners.len()).filter_map(first_pair).collect()
}

impl Roll {
    pub(crate) fn is_in(text: &str) -> bool {
        chat::codes(text).take(limits::CODES).any(|found| found.is_surely_a_code || found.read().is_ok())
    }

    /// Whatever is not a code is passed over.
    pub fn read(chat: &str, sequence: &Sequence) -> Result<Self, Phrase> {
        if chat.len() > FILE_BYTES {
            return Err(say!("limit.file", limit = FILE_BYTES));
        }
        let codes: Vec<_> = chat::codes(chat).take(limits::CODES + 1).collect();
        if codes.len() > limits::CODES {
            return Err(say!("code.many", limit = limits::CODES));
        }
        let editions = edition::of_own_items(sequence);
        let mut roll = Self::default();
        let mut seen = Vec::new();
        for found in codes {
            match found.read() {
                Ok(contents) => {
                    let label = code::label(contents.progress.learner.as_deref().unwrap_or_default());
                    roll.damaged.retain(|damaged| damaged.label != label);
                    // A reply that quotes a code does not hand it in again.
                    if !seen.contains(&contents) {
                        seen.push(contents.clone());
                        roll.enter(Learner::new(contents, found.line, &editions));
                    }
                }
                Err(cause) if found.is_surely_a_code => {
                    roll.damaged.push(Damaged { label: found.label, line: found.line, cause });
                }
                Err(_) => {}
            }
        }
        roll.renames = suspected_renames(&roll.learners);
        Ok(roll)
    }

    fn enter(&mut self, learner: Learner) {
        match self.learners.iter_mut().find(|held| held.identity == learner.identity) {
            None => self.learners.push(learner),
            Some(held) if is_behind(&learner.progress, &held.progress) => {}
            Some(held) => {
                let may_be_two = held.may_be_two || !follows_from(&learner.progress, &held.progress);
                *held = Learner { may_be_two, ..learner };
            }
        }
    }

    /// Whether anybody has done anything about it.
    pub fn has_touched(&self, item: &Item) -> bool {
        self.learners.iter().any(|learner| learner.has_touched(item))
    }
}

impl Learner {
    /// A prediction among other options than today's would be counted for one that they never chose, so it is dropped.
    fn new(Contents { mut progress, editions, is_outdated }: Contents, line: usize, current: &Editions) -> Self {
        let is_changed =
            |(id, edition): &&(String, u64)| current.iter().any(|(other, now)| other == id && now != edition);
        let changed: Vec<String> = editions.iter().filter(is_changed).map(|(id, _)| format!("{id}/")).collect();
        progress.predictions.retain(|prediction| !changed.iter().any(|lesson| prediction.step.starts_with(lesson)));
        let name = progress.learner.clone().unwrap_or_default();
        let has_other_edition = is_outdated || !changed.is_empty();
        Self { identity: identity(&name), name, progress, line, may_be_two: false, has_other_edition }
    }

    pub(super) fn has_touched(&self, item: &Item) -> bool {
        let progress = &self.progress;
        match item {
            Item::Exercise(exercise) => progress.answer_to(&exercise.id).is_some(),
            Item::Lesson(lesson) => lesson.steps.iter().any(|step| {
                progress.has_step(&lesson.id, &step.id) || progress.prediction(&lesson.id, &step.id).is_some()
            }),
        }
    }
}
