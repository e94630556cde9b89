//! A lesson from a document and back.

use super::Lesson;
use crate::scenario::read::Document;
use crate::scenario::{Problem, brief_value};
use serde_json::{Value, json};

fn fill_in(owner: &mut Value, name: &str, blank: Value) {
    if let Some(fields) = owner.as_object_mut() {
        let field = fields.entry(name).or_insert(Value::Null);
        if field.is_null() {
            *field = blank;
        }
    }
}

fn drop_blanks(owner: &mut Value) {
    let blanks = [json!([]), json!(""), json!(0), json!({})];
    if let Some(fields) = owner.as_object_mut() {
        fields.retain(|_, field| !blanks.contains(field));
    }
}

fn list_in<'a>(owner: &'a mut Value, name: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    owner.get_mut(name).and_then(Value::as_array_mut).into_iter().flatten()
}

impl Lesson {
    /// Whether a document is a lesson. Progress has steps too, but no id.
    pub(crate) fn is_in(root: &Value) -> bool {
        let is_progress = root.get("id").is_none() && root.get("title").is_none();
        root.get("steps").is_some() && !is_progress
    }

    /// An author's own, with every figure seen to open.
    pub fn read(document: &Document) -> Result<Self, Problem> {
        document.check_version()?;
        let mut filled = document.clone();
        fill_in(&mut filled.root, "summary", json!(""));
        fill_in(&mut filled.root, "minutes", json!(0));
        list_in(&mut filled.root, "steps").for_each(|step| fill_in(step, "why", json!("")));
        let lesson: Self = filled.typed()?;
        lesson.validate().and_then(|()| lesson.validate_runs()).map_err(|problem| document.locate(problem))?;
        Ok(lesson)
    }

    /// As briefly as it can be written.
    pub fn to_value(&self) -> Value {
        let mut value = brief_value(self);
        for (written, step) in list_in(&mut value, "steps").zip(&self.steps) {
            if let Some(run) = &step.figure.run {
                written["figure"] = run.to_value();
            }
            list_in(written, "checks").for_each(drop_blanks);
            drop_blanks(written);
        }
        drop_blanks(&mut value);
        value
    }
}
