//! Reading exercises, links, progress and Markdown.

use crate::support::*;
use loopscope::course::markdown::{self, Node};
use loopscope::course::{Measure, Progress, Workbook, limits};
use loopscope::scenario::read::{Document, json};
use loopscope::scenario::{brief_value, patch};
use serde_json::{Value, json};

#[test]
fn a_faulty_exercise_is_refused_with_its_place_and_cause() {
    for (changes, expected) in [
        (json!({ "/goals": [] }), "goals: The list is empty"),
        (json!({ "/goals/0/atMost": null }), "goals[0]: A goal needs atLeast"),
        (json!({ "/goals/0/measure": "joy" }), "goals[0].measure: Expected one of healthy"),
        (json!({ "/goals/0/service": "api" }), "goals[0].service: There is no such service. The scenario has web."),
        (json!({ "/goals/0/to": 9999 }), "goals[0].to: 9,999 is out of range"),
        (json!({ "/settings/0/path": "/services/0/minimum" }), "settings[0].path: The scenario has nothing at"),
        (json!({ "/settings/0/max": null }), "settings[0]: A setting needs values, or a max."),
        (json!({ "/scenario/services/0/taskDefinition": "x:1" }), "scenario.services[0].taskDefinition: There is no"),
        (json!({ "/scenario": null }), "The field scenario is missing."),
        (json!({ "/seeds": 21 }), "seeds: 21 is out of range"),
        (json!({ "/id": "a/b" }), "id: An id has"),
        (json!({ "/version": 2, "/novel": 1 }), "version: This is format version 2"),
        (json!({ "/kind": "predict" }), "options: An exercise of this kind needs at least two options."),
        (json!({ "/goals/0/atLeast": 1 }), "goals[0].atLeast: “At least” is 1 and “At most” is 0"),
        (json!({ "/breif": "x" }), "breif: Unknown field. Did you mean brief?"),
    ] {
        let found = edited("rounding", changes).unwrap_err();
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_change_that_leads_nowhere_is_a_warning_and_does_nothing() {
    let trial = |pointer: &str| json!({ "/trials": [{ "title": "Busy", "set": { pointer: 2 } }] });
    let option = json!({ "/options": [{ "text": "A", "set": { "until": 200 } }] });
    let untouched = exercise("rounding").start();
    for (changes, expected) in [
        (trial("services/0/desiredCount"), "trials[0].set: “services/0/desiredCount” leads nowhere"),
        (trial("/services/7/desiredCount"), "trials[0].set: “/services/7/desiredCount” leads nowhere"),
        (trial("/until/seconds"), "trials[0].set: “/until/seconds” leads nowhere"),
        (trial(&"/deep".repeat(100_000)), "trials[0].set: “/deep/deep"),
        (option, "options[0].set: “until” leads nowhere"),
    ] {
        let exercise = edited("rounding", changes).unwrap();
        let warnings = Vec::from_iter(exercise.warnings().iter().map(message));
        assert!(matches!(&warnings[..], [only] if only.starts_with(expected)), "{warnings:?}");
        let run = exercise.script(&answer(json!({ "option": 1 })), 0, None).unwrap().scenario().to_value();
        assert_eq!((&run["services"], &run["until"]), (&untouched["services"], &untouched["until"]));
    }
    assert!(course().exercises.iter().all(|exercise| exercise.warnings().is_empty()));
}

#[test]
fn no_damaged_exercise_panics() {
    fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
        value.as_array().into_iter().flatten().enumerate().for_each(|(n, it)| pointers(it, format!("{at}/{n}"), found));
        let fields = value.as_object().into_iter().flatten().filter(|(name, _)| *name != "scenario");
        fields.for_each(|(name, it)| pointers(it, format!("{at}/{}", name.replace('/', "~1")), found));
        found.push(at);
    }
    let (mut read, mut refused) = (0, 0);
    for id in ["rounding", "one-move"] {
        let (whole, mut found) = (exercise(id).to_value(), Vec::new());
        pointers(&whole, String::new(), &mut found);
        for (pointer, damage) in found.iter().flat_map(|it| [json!(0), json!(u32::MAX), json!([])].map(|v| (it, v))) {
            let mut root = whole.clone();
            patch::put(&mut root, pointer, Some(damage));
            match Workbook::read(&Document::from(root)) {
                Ok(Workbook { exercises, .. }) => {
                    exercises[0].judge(&exercises[0].solution.clone().unwrap_or_default());
                    read += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(read > 20 && refused > 20);
}

#[test]
fn a_sequence_survives_a_link_and_a_file() {
    let workbook = Workbook { version: 1, title: Some("Day 1".to_owned()), exercises: course().exercises };
    let link = workbook.to_link().unwrap();
    assert_eq!(Workbook::from_link(&link), Ok(workbook.clone()));
    assert_eq!(Workbook::read(&json::parse(&workbook.to_value().to_string()).unwrap()), Ok(workbook));
    assert!(message(&Workbook::from_link(&link[..link.len() / 2]).unwrap_err()).contains("cut off"));
}

#[test]
fn a_sequence_has_no_id_twice() {
    let twice =
        json!({ "version": 1, "exercises": [exercise("rounding").to_value(), exercise("rounding").to_value()] });
    assert!(message(&Workbook::read(&twice.into()).unwrap_err()).starts_with("exercises[1].id"));
}

#[test]
fn progress_keeps_the_answer_that_passed_and_merging_loses_nothing() {
    let (mut here, mut there) = (Progress::default(), Progress::default());
    here.record("a", &answer(json!({ "option": 2 })), true);
    here.record("a", &answer(json!({ "option": 1 })), false);
    here.finish_step("loop", "gap");
    there.record("a", &answer(json!({ "option": 3 })), false);
    there.record("b", &answer(json!({ "option": 1 })), true);
    here.merge(&there);
    assert_eq!((here.answer_to("a").unwrap().option, here.has_solved("b")), (Some(2), true));
    assert_eq!(Progress::read(&json::parse(&here.to_json()).unwrap()), Ok(here));
}

#[test]
fn an_answer_that_names_its_exercise_comes_before_one_that_names_none() {
    let file = json!({ "version": 1, "answers": [{ "option": 1 }, { "exercise": "a", "option": 2 }] });
    let progress = Progress::read(&file.into()).unwrap();
    assert_eq!(["a", "b"].map(|id| progress.answer_to(id).unwrap().option), [Some(2), Some(1)]);
}

#[test]
fn markdown_has_no_raw_html_script_link_or_image() {
    let text = |text: &str| Node::Text(text.to_owned());
    let inline = |source| match markdown::parse(source).remove(0) {
        Node::Element("p", children) => children,
        other => panic!("{other:?}"),
    };
    assert_eq!(inline("<script>alert(1)</script>"), [text("<script>alert(1)</script>")]);
    for source in [
        "[x](javascript:alert(1))",
        "[x](JaVa&#83;cript:alert(1))",
        "[x](data:text/html,a)",
        "![x](https://example.com/a.png)",
    ] {
        assert_eq!(inline(source), [Node::Element("span", vec![text("x")])], "{source}");
    }
    assert_eq!(inline("[x](https://example.com)"), [Node::Link("https://example.com".to_owned(), vec![text("x")])]);
    assert!(format!("{:?}", markdown::parse(&(">".repeat(5000) + " deep"))).contains("deep"));
}

#[test]
fn the_manual_has_every_measure_and_limit() {
    let page = include_str!("../../docs/exercises.md");
    for measure in Measure::EVERY {
        assert!(page.contains(&format!("`{}`", brief_value(&measure).as_str().unwrap())), "{measure:?}");
    }
    for row in [
        format!("| Seeds | {} |", limits::SEEDS),
        format!("| Trials | {} |", limits::TRIALS),
        format!("| Goals, options, settings, hints or moves | {} |", limits::ITEMS),
        format!("| Characters in a text | {},000 |", limits::TEXT_CHARACTERS / 1000),
    ] {
        assert!(page.contains(&row), "{row}");
    }
    assert!(include_str!("../../docs/lessons.md").contains(&format!("It holds up to {} items", limits::EXERCISES)));
}
