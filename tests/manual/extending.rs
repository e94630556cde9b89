//! The steps of `docs/extending.md` that neither the compiler nor another test would ask for.

use crate::support::text_under;
use loopscope::course::builtin::Course;
use loopscope::playback::offers;
use loopscope::scenario::read::Document;
use loopscope::scenario::{Action, schema};
use serde_json::{Value, json};

/// A value of this shape with only the fields that it requires.
fn smallest(shape: &Value, schema: &Value) -> Value {
    let mut value = match shape["$ref"].as_str() {
        Some(reference) => smallest(schema.pointer(&reference[1..]).unwrap(), schema),
        None => match shape["type"].as_str() {
            Some("string") => shape.get("const").cloned().unwrap_or(json!("a")),
            Some("integer") => json!(1),
            Some("boolean") => json!(true),
            Some("array") => json!([]),
            _ => json!({}),
        },
    };
    for name in shape["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        value[name] = smallest(&shape["properties"][name], schema);
    }
    value
}

/// One for each variant of `Effect`.
fn actions() -> Vec<Value> {
    let schema = schema();
    let shapes = schema["$defs"]["Action"]["oneOf"].as_array().unwrap();
    shapes.iter().map(|shape| smallest(shape, &schema)).collect()
}

/// `read_effect` takes a word that it does not know for `updateService`. The button would work, and its link would not.
#[test]
fn every_action_is_read_as_itself() {
    let fault = |mut action: Value| {
        action["at"] = json!(0);
        let read = Document::from(action.clone()).typed::<Action>().map(|read| json!(read)["do"].clone());
        (read.as_ref().ok() != Some(&action["do"]))
            .then(|| format!("{action} needs its word in EFFECTS and an arm in read_effect: {read:?}"))
    };
    assert_eq!(actions().into_iter().find_map(fault), None);
}

#[test]
fn the_property_tests_draw_every_action() {
    let draws = text_under("tests/properties/generate.rs") + &text_under("tests/watchdog/properties.rs");
    for action in actions() {
        assert!(draws.contains(&action["do"].to_string()), "tests/properties/generate.rs lacks {}", action["do"]);
    }
}

/// An unknown word gives a plain Play button.
#[test]
fn a_lesson_presses_only_buttons_that_there_are() {
    let known: Vec<&str> = offers::IDS.split(' ').chain(["step", "play"]).collect();
    for lesson in Course::new(&Value::Null).unwrap().lessons {
        for press in lesson.steps.iter().flat_map(|step| &step.checks).filter_map(|check| check.press.as_deref()) {
            assert!(known.contains(&press), "{} presses “{press}”, which is not one of {known:?}", lesson.id);
        }
    }
}
