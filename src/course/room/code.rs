//! A learner's results as one word for a chat: `LS1/Label/payload/`.
//!
//! The label is only for people to read. The payload is zlib, whose checksum shows any damage, of the JSON
//! `[name, {exercise: [answer, first]}, {lesson: {step: [option, done]}}, {item: edition}, outdated]`.
//!
//! | Part | Meaning |
//! |---|---|
//! | `first` | 1 if it is the same as the answer. Left out, it is not known |
//! | `option` | 0 is no prediction |
//! | `{item: edition}` | Optional: of the handout on which the code was written |
//! | `outdated` | Optional: true if some of the work was done on an edition before that |

use crate::course::edition::{self, Editions};
use crate::course::{Lesson, Progress, Sequence, limits};
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::VERSION;
use crate::scenario::read::json;
use base64::Engine;
use base64::alphabet::Alphabet;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use serde_json::{Map, Value, json};

pub(super) const PREFIX: &str = "LS";
pub(super) const LABEL_CHARACTERS: usize = 24;
const NAME_CHARACTERS: usize = 100;
const SAME_AS_THE_ANSWER: u32 = 1;

/// It has no underscore, which chats take for emphasis, and no slash.
const BASE64: GeneralPurpose = match Alphabet::new("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-+") {
    Ok(alphabet) => GeneralPurpose::new(&alphabet, NO_PAD),
    Err(_) => panic!("it has 64 different characters"),
};

/// What a code holds.
#[derive(Clone, PartialEq)]
pub(super) struct Contents {
    pub progress: Progress,
    pub editions: Editions,
    pub is_outdated: bool,
}

pub(super) fn label(name: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let label: String = words.join("-").chars().take(LABEL_CHARACTERS).collect();
    if label.is_empty() { "-".to_owned() } else { label }
}

fn answers(progress: &Progress, exercise: &str) -> Option<Value> {
    let answer = progress.answer_to(exercise)?.canonical();
    Some(match progress.first_answer_to(exercise).map(|first| first.canonical()) {
        None => json!([answer]),
        Some(first) if first == answer => json!([answer, SAME_AS_THE_ANSWER]),
        Some(first) => json!([answer, first]),
    })
}

fn steps(progress: &Progress, lesson: &Lesson) -> Option<Value> {
    let mut steps = Map::new();
    for step in &lesson.steps {
        let option = progress.prediction(&lesson.id, &step.id);
        let is_done = progress.has_step(&lesson.id, &step.id);
        if is_done || option.is_some() {
            steps.insert(step.id.clone(), json!([option.unwrap_or(0), u8::from(is_done)]));
        }
    }
    (!steps.is_empty()).then(|| steps.into())
}

/// Only of the work on `sequence`, so that it stays short and gives nothing else away.
pub fn write(name: &str, progress: &Progress, sequence: &Sequence) -> Result<String, Phrase> {
    let mut progress = progress.clone();
    let is_outdated = progress.drop_outdated(sequence);
    let exercises = sequence.exercises().filter_map(|it| Some((it.id.clone(), answers(&progress, &it.id)?)));
    let lessons = sequence.lessons().filter_map(|it| Some((it.id.clone(), steps(&progress, it)?)));
    let exercises = Map::from_iter(exercises);
    let lessons = Map::from_iter(lessons);
    let mut editions = edition::of_own_items(sequence);
    editions.retain(|(id, _)| exercises.contains_key(id) || lessons.contains_key(id));
    let editions = Map::from_iter(editions.into_iter().map(|(id, edition)| (id, edition.into())));
    let mut parts: Vec<Value> = vec![name.trim().into(), exercises.into(), lessons.into(), editions.into()];
    if is_outdated {
        parts.push(true.into());
    }
    let text = Value::from(parts).to_string();
    if text.len() > limits::CODE_BYTES {
        return Err(say!("code.long"));
    }
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 9);
    Ok(format!("{PREFIX}{VERSION}/{}/{}/", label(name), BASE64.encode(packed)))
}

/// The answers are put in the form of a progress file, so that the same reader checks them.
pub(super) fn unpack(payload: &str) -> Option<Contents> {
    let packed = BASE64.decode(payload).ok()?;
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, limits::CODE_BYTES).ok()?;
    let root = json::parse(str::from_utf8(&bytes).ok()?).ok()?.root;
    let name: String = root[0].as_str()?.chars().take(NAME_CHARACTERS).collect();
    let mut answers = Vec::new();
    let mut first_answers = Vec::new();
    for (exercise, pair) in root[1].as_object()? {
        answers.push(named(&pair[0], exercise)?);
        match &pair[1] {
            Value::Null => {}
            first if *first == SAME_AS_THE_ANSWER => first_answers.push(named(&pair[0], exercise)?),
            first => first_answers.push(named(first, exercise)?),
        }
    }
    let file = json!({ "version": VERSION, "learner": name, "answers": answers, "firstAnswers": first_answers });
    let mut progress = Progress::read(&file.into()).ok()?;
    for (lesson, steps) in root[2].as_object()? {
        for (step, pair) in steps.as_object()? {
            if pair[0] != 0 {
                progress.predict(lesson, step, pair[0].as_u64()?.try_into().ok()?);
            }
            if pair[1] == 1 {
                progress.finish_step(lesson, step);
            }
        }
    }
    let editions = root[3].as_object().into_iter().flatten();
    let editions = editions.map(|(id, edition)| Some((id.clone(), edition.as_u64()?))).collect::<Option<_>>()?;
    Some(Contents { progress, editions, is_outdated: root[4] == true })
}

fn named(answer: &Value, exercise: &str) -> Option<Value> {
    let mut fields = answer.as_object()?.clone();
    fields.insert("exercise".to_owned(), exercise.into());
    Some(fields.into())
}
