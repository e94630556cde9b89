//! An instructor's lessons, and sequences that mix them with other things.

use crate::support::*;
use loopscope::course::builder::{Editor, Pasted, faults, items, lesson};
use loopscope::course::{Answer, Lesson, Sequence, Workbook};
use loopscope::playback::{Command, Session};
use loopscope::scenario::read::{self, Document, json};
use loopscope::scenario::{builtin, patch};
use loopscope::timeline::Moment;
use loopscope::work::MemoryStore;
use serde_json::{Value, json};
use std::rc::Rc;

fn written() -> Value {
    json::parse(&released("lesson.json")).unwrap().root
}

fn changed(changes: Value) -> Result<Lesson, String> {
    let mut root = written();
    patch::apply(&mut root, changes.as_object().unwrap());
    Lesson::read(&root.into()).map_err(|problem| message(&problem))
}

fn sequence(root: Value) -> Result<Sequence, String> {
    Sequence::read(&root.into(), &course()).map_err(|problem| message(&problem))
}

#[test]
fn every_built_in_lesson_reads_as_an_authors_own_and_is_written_back_whole() {
    for lesson in course().lessons {
        assert_eq!(Lesson::read(&lesson.to_value().into()).as_ref(), Ok(&lesson));
    }
}

#[test]
fn the_built_in_course_is_a_sequence() {
    let file = json::parse(include_str!("../../static/course.json")).unwrap();
    assert_eq!(Sequence::read(&file, &course()), Ok(course().sequence()));
}

#[test]
fn a_mixed_sequence_goes_through_a_link_with_its_built_in_items_as_ids() {
    let root = json!({ "version": 1, "title": "Mixed", "items": ["rounding", written(), "loop", exercise("one-move").to_value()] });
    let mixed = sequence(root.clone()).unwrap();
    assert_eq!(mixed.to_value(), root);
    assert_eq!(Sequence::from_link(&mixed.to_link().unwrap(), &course()), Ok(mixed));
}

#[test]
fn a_sequence_of_exercises_alone_is_written_as_it_was_released() {
    let workbook = Workbook::read(&json::parse(&released("exercise.json")).unwrap()).unwrap();
    assert_eq!(Sequence::from(workbook.clone()).to_value(), workbook.to_value());
}

#[test]
fn a_faulty_sequence_names_the_item_and_its_line() {
    let faults = [
        (
            json!(["loop", "ronding"]),
            "items[1]: There is no built-in lesson or exercise “ronding”. The nearest is “rounding”",
        ),
        (json!(["loop", "loop"]), "items[1]: "),
        (json!([]), "items: "),
        (json!([7]), "items[0]: "),
        (Value::from(vec!["loop"; 51]), "items: "),
    ];
    for (items, expected) in faults {
        let fault = sequence(json!({ "version": 1, "items": items })).unwrap_err();
        assert!(fault.starts_with(expected), "{fault}");
    }
    let yaml = "version: 1\nitems:\n  - loop\n  - id: a\n    title: A\n    steps:\n      - id: s\n        titel: S\n";
    let problem = Sequence::read(&read::any(yaml).unwrap(), &course()).unwrap_err();
    assert_eq!((problem.path.as_str(), problem.line), ("items[1].steps[0].titel", Some(8)));
}

#[test]
fn a_faulty_lesson_names_the_field() {
    for (pointer, value, expected) in [
        ("/id", json!("a/b"), "id: An id has"),
        ("/steps/2/id", json!("crash"), "steps[2].id: "),
        ("/steps/0/text", json!(" "), "steps[0].text: It must not be blank"),
        ("/steps/0/checks", json!([{ "text": "x", "press": "kill" }]), "steps[0].checks: A step with no figure"),
        ("/steps/1/checks/0/press", json!("crush"), "steps[1].checks[0].press: “crush” is not one of"),
        ("/steps/1/checks/0/press", json!(null), "steps[1].checks[0]: It waits for nothing"),
        ("/steps/1/checks/2/when/0/service", json!("api"), "steps[1].checks[2].when[0].service: "),
        ("/steps/1/checks/2/when/0/atLeast", json!(null), "steps[1].checks[2].when[0]: "),
        ("/steps/1/checks/3/label", json!(null), "steps[1].checks[3].label: It must not be blank"),
        ("/steps/1/figure/scenario", json!("replacment"), "steps[1].figure.scenario: "),
        ("/steps/2/question/options", json!(["3"]), "steps[2].question.options: A question needs"),
    ] {
        let fault = changed(json!({ pointer: value })).unwrap_err();
        assert!(fault.starts_with(expected), "{pointer}: {fault}");
    }
}

#[test]
fn a_step_that_cannot_be_finished_says_which_check_is_to_blame() {
    for (pointer, value, expected) in [
        ("2/when/0/atLeast", json!(9), "“Three are healthy again” never happens"),
        ("0/press", json!("job"), "“Crash a task” never happens, or this figure does not have its button"),
        ("0/when", json!([{ "measure": "healthy", "atLeast": 1 }]), "“Crash a task” already holds"),
        ("3/actions/0/service", json!("api"), "The button of “Ask for four” is refused"),
        ("3/refused", json!(true), "“Ask for four” waits for ECS to refuse"),
    ] {
        let lesson = changed(json!({ format!("/steps/1/checks/{pointer}"): value })).unwrap();
        let fault = english(&lesson.steps[1].finish().unwrap_err());
        assert!(fault.starts_with(expected), "{pointer}: {fault}");
    }
}

fn endless() -> Value {
    json!({
        "version": 1, "until": 604_800,
        "instances": [{ "id": "h", "count": 100, "cpu": 4096, "memory": 8192 }],
        "taskDefinitions": { "web:1": { "cpu": 1, "memory": 1, "behavior": { "crashAfter": 0 } } },
        "services": [{ "serviceName": "web", "taskDefinition": "web:1", "desiredCount": 500 }],
    })
}

#[test]
fn too_much_work_is_refused_before_any_is_done() {
    let step = |id| json!({ "id": id, "title": "t", "text": "t", "figure": { "scenario": endless() } });
    let steps = ["a", "b", "c", "d", "e", "f"].map(step);
    let fault = changed(json!({ "/steps": steps })).unwrap_err();
    assert!(fault.starts_with("steps[4].figure: Running it would take about 2 times the limit"), "{fault}");

    let settings = json!([{ "path": "/services/0/desiredCount", "label": "n", "max": 5000 }]);
    let heavy = edited("rounding", json!({ "/scenario": endless(), "/seeds": 20, "/settings": settings })).unwrap();
    assert!(failure(&heavy, &Answer::default()).unwrap().contains("times the limit on work"));
}

#[test]
fn an_answer_cannot_take_an_exercise_past_the_limit_on_work() {
    let mut scenario = endless();
    scenario["services"][0]["desiredCount"] = 1.into();
    scenario["until"] = 100_000.into();
    let settings = json!([{ "path": "/services/0/desiredCount", "label": "n", "max": 5000 }]);
    let exercise = edited("rounding", json!({ "/scenario": scenario, "/settings": settings })).unwrap();
    let greedy = answer(json!({ "set": { "/services/0/desiredCount": 5000 } }));
    assert!(failure(&exercise, &greedy).unwrap().contains("times the limit on work"));
}

#[test]
fn a_moment_in_the_playground_becomes_a_step_that_opens_there() {
    let mut session = Session::new(Rc::new(builtin::find("zone-failure").unwrap().script().unwrap()));
    session.compare_by_name("rebalancing").unwrap();
    session.command(Command::Seek(Moment::end_of(123))).unwrap();
    session.settle();
    let Ok(Pasted::Run { figure, .. }) = Pasted::read(&session.link().unwrap(), &course()) else { panic!("no run") };
    assert_eq!(Some(lesson::scenario_name(&figure, &catalogue())), session.scenario().title);
    let made = Lesson::read(&Document::from(lesson::blank(figure, &catalogue()))).unwrap();
    let mut opened = made.steps[0].figure.session().unwrap().unwrap();
    opened.settle();
    let digests =
        |it: &Session| Vec::from_iter(it.lanes.iter().map(|it| it.frame.as_ref().unwrap().world().history.digest()));
    assert_eq!((opened.moment().second(), digests(&opened)), (123, digests(&session)));
}

#[test]
fn the_draft_holds_any_mixture_and_its_text_is_the_file() {
    let store = Rc::new(MemoryStore::default());
    let mut editor = Editor::open(store.clone(), exercise("rounding").to_value());
    editor.add(None, vec![written(), json!("loop"), json!("loop"), written()]);
    let mut editor = Editor::open(store, json!({}));
    let checked = faults::check_all(&editor.sequence().unwrap(), &course()).unwrap();
    assert_eq!(
        Vec::from_iter(checked.items.iter().map(|it| it.id())),
        ["rounding", "one-crash", "loop", "one-crash-2"]
    );
    editor.type_text(editor.text());
    assert_eq!((editor.read_text(&course()), items(&editor.sequence().unwrap()).len()), (Ok(checked), 4));
}

#[test]
fn a_lessons_fault_is_told_in_the_forms_words() {
    let mut draft = written();
    patch::put(&mut draft, "/steps/1/checks/2/text", None);
    let fault = english(&faults::check_item(&draft, &course()).unwrap_err());
    assert_eq!(fault, "Step 2: Check 3: Text: It must not be blank.");
}

#[test]
fn the_right_answer_stays_with_its_option() {
    for (removed, answer) in [(0, 1), (2, 2)] {
        let mut question = written()["steps"][1]["question"].clone();
        lesson::remove_option(&mut question, removed);
        assert_eq!((&question["answer"], &question["options"][answer - 1]), (&json!(answer), &json!("The loop")));
    }
}

#[test]
fn a_question_whose_right_option_is_removed_asks_for_another() {
    let mut draft = written();
    lesson::remove_option(&mut draft["steps"][1]["question"], 1);
    let fault = english(&faults::check_item(&draft, &course()).unwrap_err());
    assert_eq!(fault, "Step 2: Question: The right one: Choose one of the options. They are numbered from 1.");
}

#[test]
fn an_optional_field_with_no_value_is_as_good_as_left_out() {
    let mut root = written();
    root["minutes"] = Value::Null;
    root["steps"][1]["why"] = Value::Null;
    let lesson = Lesson::read(&root.into()).unwrap();
    assert_eq!((lesson.minutes, lesson.steps[1].why.as_str()), (0, ""));
}
