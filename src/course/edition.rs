//! Tells one edition of an instructor's item from another, as options are known only by their numbers.

use super::progress::step_key;
use super::{Edition, Item, Lesson, Progress, Sequence, Step};
use miniz_oxide::{MZ_ADLER32_INIT, mz_adler32_oxide};
use serde_json::{Value, json};

/// By the item's id.
pub(super) type Editions = Vec<(String, u64)>;

/// These can change, or be left out of a handout, and an answer still means the same.
const BESIDE_THE_ANSWER: [&str; 5] = ["title", "brief", "hints", "solution", "explanation"];

/// The part of an item that gives an answer its meaning.
fn asked(item: &Item) -> Value {
    match item {
        Item::Lesson(lesson) => {
            let questions = lesson.steps.iter().filter_map(|step| Some((&step.id, &step.question.as_ref()?.options)));
            questions.map(|(step, options)| json!([step, options])).collect()
        }
        Item::Exercise(exercise) => {
            let mut written = exercise.to_value();
            let fields = written.as_object_mut().expect("an exercise is written as an object");
            fields.retain(|name, _| !BESIDE_THE_ANSWER.contains(&name.as_str()));
            written
        }
    }
}

fn checksum(value: &Value) -> u32 {
    mz_adler32_oxide(MZ_ADLER32_INIT, value.to_string().as_bytes())
}

/// A built-in item has no edition: its words differ with the learner's language.
fn own_items(sequence: &Sequence) -> impl Iterator<Item = &Item> {
    sequence.items.iter().filter(|item| !sequence.is_built_in(item))
}

pub(super) fn of_own_items(sequence: &Sequence) -> Editions {
    own_items(sequence).map(|item| (item.id().to_owned(), checksum(&asked(item)).into())).collect()
}

fn of_predictions(lesson: &Lesson) -> Vec<Edition> {
    let edition = |step: &Step| {
        let options = &step.question.as_ref()?.options;
        Some(Edition { question: step_key(&lesson.id, &step.id), checksum: checksum(&json!(options)) })
    };
    lesson.steps.iter().filter_map(edition).collect()
}

/// One for each list of options in the item.
fn of_options(item: &Item) -> Vec<Edition> {
    match item {
        Item::Lesson(lesson) => of_predictions(lesson),
        Item::Exercise(exercise) if exercise.options.is_empty() => Vec::new(),
        Item::Exercise(exercise) => {
            let options = exercise.options.iter().map(|option| option.text.as_str()).collect();
            vec![Edition { question: exercise.id.clone(), checksum: checksum(&options) }]
        }
    }
}

impl Progress {
    /// To call after a prediction or an answer: it notes the options that were on offer, where none are noted yet.
    pub fn note_editions(&mut self, sequence: &Sequence) {
        for edition in own_items(sequence).flat_map(of_options) {
            let is_noted = self.editions.iter().any(|noted| noted.question == edition.question);
            if self.has_answered(&edition.question) && !is_noted {
                self.editions.push(edition);
            }
        }
    }

    /// Drops each prediction that was made among other options than the sequence has. Gives whether there was one, or
    /// such an answer to an exercise, which stays and is judged as the exercise is now.
    pub fn drop_outdated(&mut self, sequence: &Sequence) -> bool {
        let mut outdated: Vec<Edition> = sequence.items.iter().flat_map(of_options).collect();
        outdated.retain(|current| {
            self.editions.iter().any(|noted| noted.question == current.question && noted.checksum != current.checksum)
        });
        self.predictions.retain(|prediction| outdated.iter().all(|edition| edition.question != prediction.step));
        !outdated.is_empty()
    }
}
