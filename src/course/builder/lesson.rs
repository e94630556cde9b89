//! What a new lesson, step and question start as.

use crate::say;
use crate::scenario::VERSION;
use crate::scenario::patch::put;
use crate::text::Catalogue;
use serde_json::{Value, json};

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

pub fn blank_question(words: &Catalogue) -> Value {
    let options = [1_u32, 2].map(|n| words.plain(&say!("build.option_number", n = n)));
    json!({ "text": words.plain(&say!("build.blank_question")), "options": options, "answer": 1 })
}

/// The right answer stays with its option.
pub fn remove_option(question: &mut Value, index: usize) {
    put(question, &format!("/options/{index}"), None);
    if let Some(answer) = question["answer"].as_u64().filter(|&answer| answer > index as u64) {
        put(question, "/answer", Some((answer - 1).max(1).into()));
    }
}
