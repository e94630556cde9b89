//! What a learner has done. The same record is kept in the browser, exported, and graded.

use super::{Answer, Lesson, Step};
use crate::say;
use crate::scenario::read::{Document, record};
use crate::scenario::{Problem, VERSION, brief_value};

record! {
    pub struct Progress {
        pub version: u32,
        /// The name that the learner gave, for an instructor's table.
        pub learner: Option<String>,
        /// Each as `LESSON/STEP`, by their ids.
        pub steps: Vec<String>,
        /// The ids of exercises. Grading ignores this, and runs the answers again.
        pub solved: Vec<String>,
        /// For each exercise, the last answer that passed, or else the last that was tried.
        pub answers: Vec<Answer>,
        /// For each exercise, the first answer that was checked.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub first_answers: Vec<Answer>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub predictions: Vec<Prediction>,
        /// For an instructor's own questions. An answer that has none is taken to be to today's.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub editions: Vec<Edition>,
    }

    /// The options among which a prediction, or the first answer to an exercise, was picked.
    #[non_exhaustive]
    pub struct Edition {
        /// `LESSON/STEP`, or the id of an exercise.
        pub question: String,
        pub checksum: u32,
    }

    /// What the learner picked before a step showed the answer.
    #[non_exhaustive]
    pub struct Prediction {
        /// As `LESSON/STEP`.
        pub step: String,
        /// Counted from 1.
        pub option: u32,
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: VERSION,
            learner: None,
            steps: Vec::new(),
            solved: Vec::new(),
            answers: Vec::new(),
            first_answers: Vec::new(),
            predictions: Vec::new(),
            editions: Vec::new(),
        }
    }
}

pub(super) fn step_key(lesson: &str, step: &str) -> String {
    format!("{lesson}/{step}")
}

fn add(list: &mut Vec<String>, item: &str) {
    if !list.iter().any(|each| each == item) {
        list.push(item.to_owned());
    }
}

impl Progress {
    /// A document that is one answer reads as a record of just that.
    pub fn read(document: &Document) -> Result<Self, Problem> {
        document.check_version()?;
        let has = |fields: &[&str]| fields.iter().any(|field| document.root.get(field).is_some());
        if has(&["brief", "exercises", "items", "services", "title"]) {
            return Err(say!("invalid.not_answer").into());
        }
        if has(&["learner", "steps", "solved", "answers"]) {
            return document.typed();
        }
        Ok(Self { answers: vec![document.typed()?], ..Self::default() })
    }

    /// For taking into another record, which has no use for an answer that names no exercise.
    pub fn read_export(document: &Document) -> Result<Self, Problem> {
        let progress = Self::read(document)?;
        if Self::default().gains_from(&progress) { Ok(progress) } else { Err(say!("invalid.no_progress").into()) }
    }

    /// Whether merging would bring a name, a step or an answer.
    pub fn gains_from(&self, other: &Self) -> bool {
        let mut merged = self.clone();
        merged.merge(other);
        merged.learner != self.learner || !merged.has_same_work(self)
    }

    /// The same steps, answers and predictions, whatever `learner` and `solved` say.
    pub(crate) fn has_same_work(&self, other: &Self) -> bool {
        let covers = |one: &Self, other: &Self| {
            other.steps.iter().all(|step| one.steps.contains(step))
                && other.answers.iter().all(|answer| one.answers.contains(answer))
                && other.predictions.iter().all(|prediction| one.predictions.contains(prediction))
        };
        covers(self, other) && covers(other, self)
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", brief_value(self))
    }

    /// The learner's name, once there is work under it.
    pub fn owner(&self) -> Option<&str> {
        if self.has_work() { self.learner.as_deref().map(str::trim) } else { None }
    }

    fn has_work(&self) -> bool {
        !(self.answers.is_empty() && self.steps.is_empty() && self.predictions.is_empty())
    }

    /// `question` is as in an [`Edition`].
    pub(super) fn has_answered(&self, question: &str) -> bool {
        let is_predicted = self.predictions.iter().any(|prediction| prediction.step == question);
        is_predicted || self.answers.iter().any(|answer| answer.is_for(question))
    }

    pub fn prediction(&self, lesson: &str, step: &str) -> Option<u32> {
        let step = step_key(lesson, step);
        self.predictions.iter().find(|prediction| prediction.step == step).map(|prediction| prediction.option)
    }

    /// It can be changed until the step has shown the answer.
    pub fn predict(&mut self, lesson: &str, step: &str, option: u32) {
        if !self.has_step(lesson, step) {
            let step = step_key(lesson, step);
            self.predictions.retain(|old| old.step != step);
            self.editions.retain(|old| old.question != step);
            self.predictions.push(Prediction { step, option });
        }
    }

    pub fn has_step(&self, lesson: &str, step: &str) -> bool {
        self.steps.contains(&step_key(lesson, step))
    }

    pub(crate) fn steps_done(&self, lesson: &Lesson) -> usize {
        lesson.steps.iter().filter(|step| self.has_step(&lesson.id, &step.id)).count()
    }

    pub(crate) fn has_finished(&self, lesson: &Lesson) -> bool {
        self.first_step_to_do(lesson).is_none()
    }

    /// Where to carry on.
    pub fn first_step_to_do<'a>(&self, lesson: &'a Lesson) -> Option<&'a Step> {
        lesson.steps.iter().find(|step| !self.has_step(&lesson.id, &step.id))
    }

    pub fn finish_step(&mut self, lesson: &str, step: &str) {
        add(&mut self.steps, &step_key(lesson, step));
    }

    /// What the record claims. [`Marks`](super::Marks) says whether that is so today.
    pub fn has_solved(&self, exercise: &str) -> bool {
        self.solved.iter().any(|each| each == exercise)
    }

    /// Failing one that names this exercise, an answer that names none is taken to be for it.
    pub fn answer_to(&self, exercise: &str) -> Option<&Answer> {
        let naming = |id| self.answers.iter().find(|answer| answer.exercise.as_deref() == id);
        naming(Some(exercise)).or_else(|| naming(None))
    }

    /// `None` too where the answer was saved with no record of a first one.
    pub fn first_answer_to(&self, exercise: &str) -> Option<&Answer> {
        self.first_answers.iter().find(|answer| answer.is_for(exercise))
    }

    pub fn record(&mut self, exercise: &str, answer: &Answer, passed: bool) {
        let is_first = self.answers.iter().chain(&self.first_answers).all(|old| !old.is_for(exercise));
        if is_first {
            self.first_answers.push(answer.named(exercise));
        }
        self.keep(exercise, answer, passed);
    }

    fn keep(&mut self, exercise: &str, answer: &Answer, passed: bool) {
        if passed || !self.has_solved(exercise) {
            self.answers.retain(|old| !old.is_for(exercise));
            self.answers.push(answer.named(exercise));
        }
        if passed {
            add(&mut self.solved, exercise);
        }
    }

    /// Takes in another record, and loses nothing that either has finished.
    pub fn merge(&mut self, other: &Self) {
        self.learner = other.learner.clone().or(self.learner.take());
        // A prediction or a first answer that is here already stays, and so does its edition.
        for edition in &other.editions {
            if !self.has_answered(&edition.question) {
                self.editions.push(edition.clone());
            }
        }
        other.steps.iter().for_each(|step| add(&mut self.steps, step));
        for answer in &other.answers {
            answer.exercise.iter().for_each(|id| self.keep(id, answer, other.has_solved(id)));
        }
        for first in &other.first_answers {
            if self.first_answers.iter().all(|own| own.exercise != first.exercise) {
                self.first_answers.push(first.clone());
            }
        }
        for prediction in &other.predictions {
            if self.predictions.iter().all(|own| own.step != prediction.step) {
                self.predictions.push(prediction.clone());
            }
        }
        other.solved.iter().for_each(|id| add(&mut self.solved, id));
    }
}
