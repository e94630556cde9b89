//! What people saved with a release opens in every later one. Never edit a fixture: add a folder for a new format.

use loopscope::course::{Progress, Workbook};
use loopscope::scenario::read::{self, Document};
use loopscope::scenario::{Script, builtin, link};
use loopscope::timeline::{Position, Simulation};
use std::rc::Rc;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/format-1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn document(name: &str) -> Document {
    read::any(&fixture(name)).unwrap()
}

fn digest(script: Script) -> String {
    Simulation::finished(Rc::new(script)).world.history.digest()
}

#[test]
fn a_scenario_opens_whole_and_plays_the_same() {
    let (saved, script) = (document("scenario.json"), document("scenario.json").script().unwrap());
    assert_eq!((script.scenario().to_value(), &script.warnings[..]), (saved.root, &[][..]));
    assert_eq!(digest(script), document("digests.json").root["scenario.json"]);
}

#[test]
fn a_link_opens_at_its_moment_with_its_digest() {
    let (script, view) = link::decode(&fixture("link.txt")).unwrap();
    let mut run = Simulation::new(Rc::new(script));
    run.run_to(Position::end_of(view.at.unwrap()));
    assert_eq!((view.at, view.digest), (Some(300), Some(run.world.history.digest())));
}

#[test]
fn exercises_open_and_saved_answers_still_pass() {
    let workbook = Workbook::read(&document("exercise.json")).unwrap();
    assert_eq!(Workbook::from_link(&fixture("exercise-link.txt")).as_ref(), Ok(&workbook));
    let progress = Progress::read(&document("progress.json")).unwrap();
    for exercise in &workbook.exercises {
        assert!(exercise.judge(progress.answer_to(&exercise.id).unwrap()).passed(), "{}", exercise.id);
        assert!(!exercise.judge(&Default::default()).passed(), "{}", exercise.id);
    }
    let course = loopscope::course::builtin::Course::new(&Default::default()).unwrap();
    for (lesson, step) in progress.steps.iter().filter_map(|saved| saved.split_once('/')) {
        assert!(course.lesson(lesson).unwrap().steps.iter().any(|each| each.id == step), "{lesson}/{step}");
    }
}

/// A change here makes old links say that they play differently, so make one only to correct a wrong result.
#[test]
fn the_built_in_scenarios_play_as_they_did() {
    let pinned = document("digests.json").root;
    for (id, expected) in pinned["builtIn"].as_object().unwrap() {
        assert_eq!(digest(builtin::find(id).unwrap().script().unwrap()), *expected, "{id}");
    }
    assert_eq!(pinned["builtIn"].as_object().unwrap().len(), builtin::ALL.len(), "pin the new scenario's digest");
}
