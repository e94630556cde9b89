//! Changes to one exercise that touch more than one of its fields. None loses what was typed.

use super::aside::{self, Aside};
use super::presets::{self, Preset};
use crate::course::Kind;
use crate::scenario::patch::put;
use crate::scenario::{brief_value, builtin, read::json};
use serde_json::Value;

/// The fields that only some kinds use.
const FIELDS_OF_KINDS: [&str; 5] = ["options", "settings", "budget", "moves", "goals"];

fn usual_fields(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Fix => &["settings", "budget", "goals"],
        Kind::Break => &["moves", "goals"],
        Kind::Predict => &["options"],
        Kind::Cause => &["options", "goals"],
    }
}

/// What only the old kind used is set aside, and comes back with that kind.
pub fn change_kind(exercise: &mut Value, kind: Kind) {
    let old = exercise["kind"].as_str().unwrap_or_default().to_owned();
    let new = brief_value(&kind).as_str().expect("a kind is a word").to_owned();
    let present = FIELDS_OF_KINDS.into_iter().filter(|field| exercise.get(field).is_some()).collect();
    Aside::FieldsOfKind.keep(exercise, &old, Some(present));
    let solution = aside::take(exercise, "/solution");
    Aside::SolutionOfKind.keep(exercise, &old, solution);

    let had = Aside::FieldsOfKind.take(exercise, &new).unwrap_or_default();
    for field in FIELDS_OF_KINDS {
        let pointer = format!("/{field}");
        let was_used = had.as_array().is_some_and(|had| had.contains(&field.into()));
        let is_used = was_used || usual_fields(kind).contains(&field);
        match (is_used, exercise.get(field).is_some()) {
            (true, false) => {
                let value = Aside::Unused.take(exercise, field);
                put(exercise, &pointer, value);
            }
            (false, true) => {
                let value = aside::take(exercise, &pointer);
                Aside::Unused.keep(exercise, field, value);
            }
            (true, true) | (false, false) => {}
        }
    }
    let solution = Aside::SolutionOfKind.take(exercise, &new);
    put(exercise, "/solution", solution);
    put(exercise, "/kind", Some(new.into()));
}

pub fn add_setting(exercise: &mut Value, preset: &Preset) {
    give_starting_value(exercise, &preset.path, preset.start.clone());
    put(exercise, "/settings/-", Some(preset.setting.clone()));
}

fn give_starting_value(exercise: &mut Value, path: &str, value: Value) {
    if exercise["scenario"].pointer(path).is_none() {
        put(exercise, &format!("/scenario{path}"), Some(value.clone()));
        Aside::StartingValue.keep(exercise, path, Some(value));
    }
}

/// Also takes out of the scenario the starting value that was put there for it.
pub fn remove_setting(exercise: &mut Value, index: usize) {
    let setting = aside::take(exercise, &format!("/settings/{index}")).unwrap_or_default();
    let path = setting["path"].as_str().unwrap_or_default();
    let Some(given) = Aside::StartingValue.take(exercise, path) else { return };
    if exercise["scenario"].pointer(path) != Some(&given) {
        return;
    }
    let pointer = format!("/scenario{path}");
    put(exercise, &pointer, None);
    let (parent, _) = pointer.rsplit_once('/').expect("it starts with a slash");
    if exercise.pointer(parent).and_then(Value::as_object).is_some_and(|fields| fields.is_empty()) {
        put(exercise, parent, None);
    }
}

pub fn built_in_scenario(id: &str) -> Option<Value> {
    Some(json::parse(builtin::find(id)?.text).ok()?.root)
}

/// The times that were typed stay, and so do the settings' starting values where the new scenario has none.
pub fn replace_scenario(exercise: &mut Value, mut scenario: Value) {
    // They would give the answer away.
    put(&mut scenario, "/title", None);
    put(&mut scenario, "/description", None);
    let old = exercise["scenario"].clone();
    put(exercise, "/scenario", Some(scenario));
    carry_time(exercise, &old, "until");
    carry_time(exercise, &old, "openAt");
    carry_starting_values(exercise, &old);
}

/// The old time stays, unless the new scenario gives another one than the last scenario did.
fn carry_time(exercise: &mut Value, old: &Value, field: &str) {
    let given = exercise["scenario"].get(field).cloned();
    let given_before = Aside::GivenTime.take(exercise, field);
    let is_new = given.is_some() && given != given_before;
    Aside::GivenTime.keep(exercise, field, given);
    let Some(time) = old.get(field) else { return };
    let pointer = format!("/{field}");
    if !is_new && presets::takes(&exercise["scenario"], &pointer, time) {
        put(exercise, &format!("/scenario{pointer}"), Some(time.clone()));
    }
}

fn carry_starting_values(exercise: &mut Value, old: &Value) {
    let settings = exercise["settings"].as_array().cloned().unwrap_or_default();
    for path in settings.iter().filter_map(|setting| setting["path"].as_str()) {
        let Some(value) = old.pointer(path) else { continue };
        if presets::takes(&exercise["scenario"], path, value) {
            give_starting_value(exercise, path, value.clone());
        }
    }
}
