//! What a new lesson, step and question start as.

use crate::say;
use crate::scenario::patch::put;
use crate::scenario::{VERSION, builtin};
use crate::text::Catalogue;
use serde_json::{Value, json};
use std::cmp::Ordering;

pub fn blank(figure: Value, words: &Catalogue) -> Value {
    let title = words.plain(&say!("build.blank_lesson"));
    let mut lesson = json!({ "version": VERSION, "id": "lesson", "title": title, "steps": [] });
    add_step(&mut lesson, Some(figure), words);
    lesson
}

/// With no figure given, it has that of the step before.
pub(crate) fn add_step(lesson: &mut Value, figure: Option<Value>, words: &Catalogue) {
    let steps = lesson["steps"].as_array().map_or(&[][..], Vec::as_slice);
    let is_free = |id: &String| steps.iter().all(|step| step["id"] != **id);
    let id = (steps.len() + 1..).map(|number| format!("s{number}")).find(is_free);
    let mut step = json!({
        "id": id.expect("the numbers never run out"),
        "title": words.plain(&say!("build.step_number", n = steps.len() + 1)),
        "text": words.plain(&say!("build.blank_text")),
    });
    put(&mut step, "/figure", figure.or_else(|| steps.last()?.get("figure").cloned()));
    put(lesson, "/steps/-", Some(step));
}

/// What to call the scenario of a step's figure, as that is written.
pub fn scenario_name(figure: &Value, words: &Catalogue) -> String {
    let scenario = &figure["scenario"];
    let title = match scenario.as_str().and_then(builtin::find) {
        Some(built_in) => Some(built_in_title(built_in, words)),
        None => scenario["title"].as_str().map(String::from),
    };
    title.unwrap_or_else(|| words.plain(&say!("build.untitled")))
}

pub fn built_in_title(built_in: &builtin::BuiltIn, words: &Catalogue) -> String {
    words.optional(&format!("scenario.{}.title", built_in.id)).map_or_else(|| built_in.title(), String::from)
}

pub fn blank_question(words: &Catalogue) -> Value {
    let options = [1_u32, 2].map(|n| words.plain(&say!("build.option_number", n = n)));
    json!({ "text": words.plain(&say!("build.blank_question")), "options": options, "answer": 1 })
}

/// The right answer stays with its option. If that one goes, none is right until the author says which.
pub fn remove_option(question: &mut Value, index: usize) {
    put(question, &format!("/options/{index}"), None);
    let Some(answer) = question["answer"].as_u64() else { return };
    let answer = match answer.cmp(&(index as u64 + 1)) {
        Ordering::Less => answer,
        Ordering::Equal => 0,
        Ordering::Greater => answer - 1,
    };
    put(question, "/answer", Some(answer.into()));
}
