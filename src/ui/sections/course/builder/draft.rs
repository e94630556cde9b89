//! The sequence being written. It is plain JSON, so that it can be kept while it is still wrong.

use crate::phrase::Phrase;
use crate::say;
use crate::scenario::read::{Document, json};
use crate::scenario::{Problem, VERSION, builtin};
use crate::ui::sections::course::notebook::storage;
use crate::ui::sections::page::Page;
use serde_json::{Value, json};

const KEY: &str = "loopscope.draft";
const SOLUTIONS_KEY: &str = "loopscope.solutions";

pub struct Draft {
    pub value: Value,
}

impl Draft {
    pub fn recall(page: &Page) -> Self {
        let kept = storage().and_then(|storage| storage.get_item(KEY).ok()?);
        let kept = kept.and_then(|text| json::parse(&text).and_then(Self::from_document).ok());
        Self { value: kept.unwrap_or_else(|| json!({ "version": VERSION, "exercises": [renamed(blank(page))] })) }
    }

    /// A lone exercise becomes a sequence of one.
    pub fn from_document(document: Document) -> Result<Value, Problem> {
        match document.root {
            root if root["exercises"].is_array() => Ok(root),
            root if root.get("brief").is_some() => Ok(json!({ "version": VERSION, "exercises": [root] })),
            _ => Err(say!("problem.missing", field = "exercises").into()),
        }
    }

    pub fn keep(&self) -> Result<(), Phrase> {
        storage().and_then(|storage| storage.set_item(KEY, &self.value.to_string()).ok()).ok_or(say!("build.not_kept"))
    }

    pub fn exercises(&self) -> &[Value] {
        self.value["exercises"].as_array().map_or(&[], Vec::as_slice)
    }
}

/// Kept with the draft, or an instructor who came back to it would hand out the answers unawares.
pub fn gives_solutions() -> bool {
    storage().and_then(|storage| storage.get_item(SOLUTIONS_KEY).ok()?).is_none_or(|kept| kept == "true")
}

pub fn keep_giving_solutions(gives: bool) {
    storage().into_iter().for_each(|storage| drop(storage.set_item(SOLUTIONS_KEY, &gives.to_string())));
}

/// A built-in scenario without its title and description, which would give the answer away.
pub fn scenario(id: &str) -> Option<Value> {
    Some(unnamed(json::parse(builtin::find(id)?.text).ok()?.root))
}

pub fn unnamed(mut scenario: Value) -> Value {
    scenario.as_object_mut().into_iter().for_each(|it| it.retain(|name, _| name != "title" && name != "description"));
    scenario
}

pub fn blank(page: &Page) -> Value {
    json!({
        "version": VERSION,
        "id": "exercise",
        "title": page.say(say!("build.blank_title")),
        "kind": "fix",
        "brief": page.say(say!("build.blank_brief")),
        "scenario": scenario("zone-failure"),
        "settings": [{ "path": "/services/0/desiredCount", "label": page.say(say!("measure.desired")), "min": 1, "max": 12 }],
        "goals": [{ "measure": "healthy", "atLeast": 5 }],
    })
}

/// With an id of its own, so that learners' progress does not take it for another exercise.
pub fn renamed(mut exercise: Value) -> Value {
    let tail = (js_sys::Math::random() * f64::from(1 << 24)) as u32;
    exercise["id"] = format!("{}-{tail:06x}", exercise["id"].as_str().unwrap_or_default()).into();
    exercise
}
