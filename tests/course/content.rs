//! The built-in exercises, and the translation of the whole course.

use crate::support::*;
use loopscope::course::builtin::{Course, EXERCISES, LESSONS};
use loopscope::course::{Kind, Workbook};
use loopscope::scenario::read::json;
use serde_json::Value;
use std::collections::BTreeSet;

/// Each language but English, with its `content.json`.
fn translations() -> Vec<(String, Value)> {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/static/locales")).unwrap();
    let translated = folders.map(Result::unwrap).filter(|folder| folder.file_name() != "en").map(|folder| {
        let content = std::fs::read_to_string(folder.path().join("content.json")).unwrap();
        (folder.file_name().into_string().unwrap(), serde_json::from_str(&content).unwrap())
    });
    translated.collect()
}

#[test]
fn every_exercise_is_valid_and_only_its_solution_passes() {
    let mut faults = Vec::new();
    for (id, text) in EXERCISES {
        let workbook = Workbook::read(&json::parse(text).unwrap());
        let exercise = workbook.unwrap_or_else(|problem| panic!("{id}: {}", message(&problem))).exercises.remove(0);
        assert_eq!(exercise.id, *id);
        assert!(!exercise.hints.is_empty() && exercise.explanation.is_some(), "{id}");
        for (answer, must_pass, complaint) in exercise.proofs() {
            let failure = failure(&exercise, &answer);
            if failure.is_none() != must_pass {
                faults.push(format!("{id}: {} {}", english(&complaint), failure.unwrap_or_default()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_cause_is_wrong_because_its_run_fails_and_so_is_the_untouched_run() {
    for mut exercise in course().exercises.into_iter().filter(|exercise| exercise.kind == Kind::Cause) {
        exercise.options.clear();
        assert!(exercise.judge(&Default::default()).first_miss().is_some(), "{}", exercise.id);
    }
}

#[test]
fn exercises_go_from_easy_to_hard_and_each_belongs_to_a_lesson() {
    let course = course();
    assert!(course.exercises.len() >= 15);
    assert!(course.exercises.is_sorted_by_key(|exercise| exercise.level.unwrap() as u8));
    let practised: BTreeSet<_> = course.lessons.iter().flat_map(|lesson| &lesson.exercises).collect();
    assert_eq!(practised, course.exercises.iter().map(|exercise| &exercise.id).collect());
}

#[test]
fn every_file_is_in_the_course() {
    for (folder, files) in [("lessons", LESSONS), ("exercises", EXERCISES)] {
        let found = std::fs::read_dir(format!("{}/static/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let found: BTreeSet<_> = found.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        assert_eq!(found, files.iter().map(|(id, _)| format!("{id}.json")).collect());
    }
}

/// The pointers of what a learner reads.
fn texts(value: &Value, pointer: &str, is_prose: bool) -> Vec<String> {
    const PROSE: [&str; 9] = ["title", "summary", "text", "why", "label", "options", "brief", "hints", "explanation"];
    match value {
        Value::String(_) if is_prose => vec![pointer.to_owned()],
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(n, item)| texts(item, &format!("{pointer}/{n}"), is_prose)).collect()
        }
        Value::Object(fields) => {
            let inside =
                |(name, field): (&String, _)| texts(field, &format!("{pointer}/{name}"), PROSE.contains(&&**name));
            fields.iter().flat_map(inside).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn each_language_has_every_text_and_nothing_else() {
    for (code, content) in translations() {
        for (folder, files) in [("lessons", LESSONS), ("exercises", EXERCISES)] {
            for (id, text) in files {
                let wanted = BTreeSet::from_iter(texts(&serde_json::from_str(text).unwrap(), "", false));
                let found = content[folder][id].as_object().into_iter().flat_map(|texts| texts.keys().cloned());
                assert_eq!(BTreeSet::from_iter(found), wanted, "{code}: {id}");
            }
            assert_eq!(content[folder].as_object().unwrap().len(), files.len(), "{code}");
        }
        Course::new(&content).unwrap();
    }
}

#[test]
fn a_translation_takes_the_place_of_the_english() {
    let (_, japanese) = translations().into_iter().find(|(code, _)| code == "ja").unwrap();
    assert_eq!(Course::new(&japanese).unwrap().lessons[0].title, "制御ループ");
}

/// Next to Japanese punctuation, Markdown leaves `**` as it is.
#[test]
fn no_emphasis_mark_is_left_showing() {
    for (_, content) in translations() {
        let files = content.as_object().unwrap().values().flat_map(|folder| folder.as_object().unwrap().values());
        for text in files.flat_map(|file| file.as_object().unwrap().values()) {
            assert!(
                !format!("{:?}", loopscope::course::markdown::parse(text.as_str().unwrap())).contains('*'),
                "{text}"
            );
        }
    }
}
