//! The checking page's inputs and corrections.

use super::*;
use loopscope::import::corrections::{Corrected, Target};
use loopscope::import::given::{Change, Editor, Given, Name};
use loopscope::random::Stream;

const WEB: &str = "serviceName: web\ndesiredCount: 2\ntaskDefinition: web\n";
const API: &str = r#"{"serviceName": "api", "desiredCount": 3}"#;
const TASK: &str = "family: web\ncontainerDefinitions:\n  - memory: 70\n";
const TERRAFORM: &str = "resource \"aws_ecs_service\" \"jobs\" {\n  desired_count = var.tasks\n}";
const VARIABLES: &str = "variable \"tasks\" {\n  default = 4\n}";
const BROKEN: &str = r#"{"serviceName": "x", "#;

fn paste_at(editor: &mut Editor, at: usize, text: &str) {
    let (before, after) = editor.text().split_at(at);
    editor.apply(Change::Paste { before: before.into(), pasted: text.into(), after: after.into() });
}

fn paste(editor: &mut Editor, text: &str) {
    paste_at(editor, editor.text().len(), text);
}

fn drop_of(name: &str, text: &str) -> Change {
    Change::Drop { files: vec![Input { name: name.into(), text: text.into() }], refused: Vec::new() }
}

fn texts(editor: &Editor) -> Vec<&str> {
    editor.given().sources.iter().map(|source| &*source.text).collect()
}

fn read(given: &Given) -> Option<Corrected> {
    let words = Catalogue::english().with(include_str!("../../static/locales/en/check.json"));
    given.corrections.import(&given.inputs(&words)).ok()
}

fn correct(editor: &mut Editor, pointer: &str, text: &str) {
    let import = read(editor.given()).unwrap().import;
    let field = import.fields.iter().find(|field| field.pointer == pointer).unwrap();
    editor.apply(Change::Correct(Target::of(field), text.into()));
}

#[test]
fn a_pasted_document_is_an_input_of_its_own_wherever_the_caret_is() {
    for first in [WEB, API, TASK, TERRAFORM] {
        for second in [WEB, API, TASK, TERRAFORM, VARIABLES] {
            for at in [0, first.len() / 2, first.len()] {
                let mut editor = Editor::default();
                paste(&mut editor, first);
                paste_at(&mut editor, at, second);
                assert_eq!(texts(&editor), [first, second], "at {at}");
            }
        }
    }
}

#[test]
fn a_pasted_setting_goes_into_the_document() {
    for (first, at, part) in [
        (WEB, WEB.len(), "launchType: FARGATE"),
        (WEB, WEB.len(), "deploymentConfiguration:\n  maximumPercent: 100\n"),
        (TASK, TASK.len(), "  - memory: 30\n"),
        (TERRAFORM, TERRAFORM.len() - 1, "deployment_maximum_percent = 200\n"),
        (API, 1, r#""launchType": "EC2", "#),
        (BROKEN, BROKEN.len(), r#""desiredCount": 1}"#),
    ] {
        let mut editor = Editor::default();
        paste(&mut editor, first);
        paste_at(&mut editor, at, part);
        assert_eq!(texts(&editor), [[&first[..at], part, &first[at..]].concat()]);
    }
}

#[test]
fn a_file_replaces_its_namesake_and_says_so() {
    let mut editor = Editor::default();
    editor.apply(drop_of("a.yaml", WEB));
    editor.apply(drop_of("b.yaml", TASK));
    editor.apply(drop_of("a.yaml", API));
    assert_eq!(texts(&editor), [API, TASK]);
    assert!(english(editor.news.as_ref().unwrap()).contains("a.yaml was replaced"));
    editor.apply(Change::Undo);
    assert_eq!(texts(&editor), [WEB, TASK]);
}

#[test]
fn a_correction_follows_its_service_and_waits_while_that_is_away() {
    let mut editor = Editor::default();
    editor.apply(drop_of("web.yaml", WEB));
    editor.apply(drop_of("api.json", API));
    correct(&mut editor, "/services/1/desiredCount", "9");
    let edits = |editor: &Editor| Vec::from_iter(read(editor.given()).unwrap().edits.into_keys());
    editor.apply(Change::Remove(Name::File("web.yaml".into())));
    assert_eq!(edits(&editor), ["/services/0/desiredCount"]);
    editor.apply(drop_of("api.json", WEB));
    assert!(edits(&editor).is_empty());
    assert_eq!(english(&read(editor.given()).unwrap().unused[0]), "Service api: desiredCount = 9");
    editor.apply(drop_of("api.json", "(service api) has reached a steady state."));
    assert!(!read(editor.given()).unwrap().import.needed.is_empty(), "a correction makes no service real");
    editor.apply(drop_of("api.json", API));
    assert_eq!(edits(&editor), ["/services/0/desiredCount"]);
}

#[test]
fn a_correction_can_rest_on_another() {
    let mut editor = Editor::default();
    paste(&mut editor, "serviceName: web\nlaunchType: FARGATE");
    correct(&mut editor, "/services/0/launchType", "EC2");
    correct(&mut editor, "/instances/0/count", "5");
    assert_eq!(read(editor.given()).unwrap().edits.len(), 2);
}

/// What a person would expect to be there, kept without the editor's help.
#[derive(Clone, Default, PartialEq)]
struct Expected {
    /// Every text has a mark of its own.
    marks: Vec<String>,
    corrections: Vec<(Target, String)>,
}

struct Walk {
    draws: Stream,
    editor: Editor,
    expected: Expected,
    /// Each state that the walk has been in, and what was expected of it.
    visited: Vec<(Given, Expected)>,
}

impl Walk {
    fn pick<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        among.get(self.draws.below(among.len().max(1))).cloned()
    }

    fn delete_on_purpose(&mut self, name: &Name) {
        let source = self.editor.given().sources.iter().find(|source| source.name == *name);
        self.expected.marks.retain(|mark| source.is_none_or(|source| !source.text.contains(mark)));
    }

    fn step(&mut self, number: usize) {
        let mark = format!("mark{number}.");
        let document = format!("{}\n# {mark}\n", self.pick(&[WEB, API, TASK, TERRAFORM, VARIABLES, BROKEN]).unwrap());
        let names = Vec::from_iter(self.editor.given().sources.iter().map(|source| source.name.clone()));
        let name = self.pick(&names);
        match (self.draws.below(12), name) {
            (0 | 1, _) => {
                paste(&mut self.editor, &document);
                self.expected.marks.push(mark);
            }
            (2, _) => {
                for key in format!("\n# {mark}").chars() {
                    self.editor.apply(Change::Type(format!("{}{key}", self.editor.text())));
                }
                self.expected.marks.push(mark);
            }
            (3, _) => {
                let file = self.pick(&["a", "b", "c"]).unwrap();
                self.delete_on_purpose(&Name::File(file.into()));
                self.editor.apply(drop_of(file, &document));
                self.expected.marks.push(mark);
            }
            (4, Some(name)) => {
                self.delete_on_purpose(&name);
                self.destroy(Change::Remove(name));
            }
            (5, name) => self.editor.apply(Change::Open(name)),
            (6 | 7, _) => {
                let fields = read(self.editor.given()).map(|read| read.import.fields).unwrap_or_default();
                let Some(target) = self.pick(&fields).as_ref().map(Target::of) else { return };
                self.expected.corrections.retain(|(each, _)| *each != target);
                self.expected.corrections.push((target.clone(), number.to_string()));
                self.editor.apply(Change::Correct(target, number.to_string()));
            }
            (8, _) => self.travel(Change::Undo),
            (9, _) => self.travel(Change::Redo),
            (10, _) if number.is_multiple_of(3) => {
                self.expected = Expected::default();
                self.destroy(Change::Clear);
            }
            _ => self.editor.apply(Change::Drop { files: Vec::new(), refused: vec![loopscope::say!("problem.empty")] }),
        }
    }

    fn destroy(&mut self, change: Change) {
        let before = self.editor.given().clone();
        self.editor.apply(change);
        if *self.editor.given() != before {
            let mut undone = self.editor.clone();
            undone.apply(Change::Undo);
            assert_eq!(*undone.given(), before);
        }
    }

    fn travel(&mut self, change: Change) {
        self.editor.apply(change);
        let earlier = self.visited.iter().find(|(given, _)| given == self.editor.given());
        self.expected = earlier.expect("undo and redo lead only to where the walk has been").1.clone();
    }

    fn check(&self) {
        let given = self.editor.given();
        for mark in &self.expected.marks {
            assert_eq!(given.sources.iter().filter(|source| source.text.contains(mark)).count(), 1, "{mark}");
        }
        for (target, text) in &self.expected.corrections {
            assert_eq!(given.corrections.get(target), Some(text.as_str()));
        }
        for (index, source) in given.sources.iter().enumerate() {
            assert!(given.sources[..index].iter().all(|earlier| earlier.name != source.name));
            let documents = [WEB, API, TASK, TERRAFORM, VARIABLES].map(|each| source.text.matches(each).count());
            assert!(documents.iter().sum::<usize>() <= 1, "two documents merged: {}", source.text);
        }
        if let Some(Corrected { import, edits, unused, .. }) = read(given) {
            assert_eq!(edits.len() + unused.len(), self.expected.corrections.len(), "each is used, or said not to be");
            for field in import.fields.iter().filter(|field| edits.contains_key(&field.pointer)) {
                assert_eq!(given.corrections.get(&Target::of(field)), Some(edits[&field.pointer].as_str()));
            }
        }
    }
}

#[test]
fn nothing_given_is_gone_unless_it_was_deleted_on_purpose() {
    for seed in 0..40 {
        let draws = Stream::new(seed, "check", "walk");
        let mut walk = Walk { draws, editor: Editor::default(), expected: Expected::default(), visited: Vec::new() };
        for number in 0..40 {
            walk.visited.push((walk.editor.given().clone(), walk.expected.clone()));
            walk.step(number);
            walk.check();
        }
    }
}
