//! Every code block of the manual. One of a new kind fails until it has a check here.

use crate::shell::Scratch;
use crate::support::{Block, blocks, captures, pages, text_under};
use loopscope::course::builtin::Course;
use loopscope::course::{Item, Sequence};
use loopscope::drill::Cause;
use loopscope::figure::Figure;
use loopscope::playback::Session;
use loopscope::scenario::builtin;
use loopscope::scenario::read::{self, Document};
use loopscope::timeline::Simulation;
use loopscope::training::cluster::file::ClusterFile;
use loopscope::training::search::Lab;
use serde_json::Value;
use std::collections::BTreeSet;
use std::thread;

const EMBEDDING: &str = "docs/embedding.md";

#[test]
fn every_example_holds() {
    let all: Vec<Block> = pages().iter().flat_map(|page| blocks(page)).collect();
    assert!(all.iter().any(|block| block.text.contains("loopscope run")));
    // Each has a thread, which names the block when it fails and lets the others go on.
    thread::scope(|scope| {
        for block in &all {
            let place = format!("{}:{}", block.page.display(), block.line);
            thread::Builder::new().name(place).spawn_scoped(scope, || hold(block)).unwrap();
        }
    });
}

#[test]
fn a_wrong_or_unknown_example_fails() {
    for (language, text) in [
        ("toml", "version = 1"),
        ("", "anything"),
        ("js", "play()"),
        ("yaml", "name: unheard of"),
        ("yaml", "version: 1\nuntill: 5"),
        ("html", "<loop-scope scenario=\"no-such\">"),
        ("sh", "curl example.org"),
        ("sh", "loopscope run no-such.json"),
        ("sh", "loopscope grade rounding"),
        ("sh", "make no-such"),
        ("sh", "make dist && node no-such.js"),
        ("sh", "cargo bench --bench scale -- no-such"),
    ] {
        let block = Block { page: "README.md".into(), line: 0, language: language.into(), text: text.into() };
        assert!(std::panic::catch_unwind(|| hold(&block)).is_err(), "{text}");
    }
}

fn hold(block: &Block) {
    let text = &block.text;
    match block.language.as_str() {
        "sh" => Scratch::new(block).run(text),
        "json" | "yaml" => data(block),
        // These need a browser, and are left to its tests.
        "html" | "js" | "css" if block.page.ends_with(EMBEDDING) => {}
        "html" => figures(text),
        "" | "text" if text.starts_with("default-src") => {
            assert!(text_under("tests/browser/embed-page.js").contains(text.trim()), "no test has this policy");
        }
        "text" if text.contains(" · Deploy: ") => {
            let answer = Scratch::new(block).command("loopscope check infra --var tasks=1", 1);
            assert!(answer.starts_with(text.as_bytes()), "{}", String::from_utf8_lossy(&answer));
        }
        other => panic!("no check knows this “{other}” block"),
    }
}

fn data(block: &Block) {
    let reader = if block.language == "json" { read::json::parse } else { read::any };
    let document = reader(&block.text).unwrap();
    let has = |field: &str| document.root.get(field).is_some();
    if let Some(steps) = document.root.as_array() {
        let steps: Vec<&str> = steps.iter().map(|step| step["run"].as_str().expect("a step of a CI job")).collect();
        Scratch::new(block).run(&steps.join("\n"));
    } else if has("extra_javascript") {
        assert!(text_under("examples/mkdocs/mkdocs.yml").contains(&block.text), "the example site does otherwise");
    } else if has("brief") || has("steps") || has("items") {
        sequence(&document);
    } else if Figure::is_in(&document) {
        figure(&document);
    } else if has("nodes") {
        Lab::new(ClusterFile::setup(&document).unwrap()).unwrap();
    } else {
        scenario(&document);
    }
}

fn figure(document: &Document) {
    let mut session = Session::of_document(document).unwrap();
    session.settle();
    assert_eq!(session.appearances().len(), session.figure().unwrap().captions.len());
}

fn scenario(document: &Document) {
    let run = Simulation::finished(document.script().unwrap().into());
    assert!(run.script().warnings.is_empty() && !run.world.services.is_empty());
    for service in &run.world.services {
        assert_eq!(service.running_count(), service.desired);
    }
}

fn sequence(document: &Document) {
    let sequence = Sequence::read(document, &Course::new(&Value::Null).unwrap()).unwrap();
    let own = sequence.items.iter().filter(|item| !sequence.is_built_in(item));
    for step in own.clone().filter_map(Item::lesson).flat_map(|lesson| &lesson.steps) {
        assert_eq!(step.finish(), Ok(()));
    }
    for exercise in own.filter_map(Item::exercise) {
        for (answer, must_pass, ..) in exercise.proofs() {
            assert_eq!(exercise.judge(&answer).passed(), must_pass);
        }
    }
}

/// Markup on another page may use only what the page on embedding shows.
fn figures(text: &str) {
    let (embedding, figures) = (text_under(EMBEDDING), captures("<loop-scope([^>]*)>", text));
    assert!(!figures.is_empty());
    for [json] in captures(r#"(?s)<script type="application/json">(.*?)</script>"#, text) {
        figure(&read::json::parse(json).unwrap());
    }
    for [name, value] in figures.iter().flat_map(|[attributes]| captures(r#"(\w+)="([^"]*)""#, attributes)) {
        assert!(embedding.contains(&format!("`{name}`")), "{name}");
        assert!(name != "scenario" || builtin::find(value).is_some(), "{value}");
    }
}

#[test]
fn the_tables_of_a_check_name_every_field_of_a_real_report_and_only_causes_that_there_are() {
    const PAGE: &str = "docs/checking.md";
    let page = text_under(PAGE);
    let named = |heading: &str| -> BTreeSet<&str> {
        let table = page.split("\n\n").find(|table| table.starts_with(&format!("| {heading} |"))).expect(heading);
        table.lines().flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect()
    };
    let place = Block { page: PAGE.into(), line: 0, language: String::new(), text: String::new() };
    let output = Scratch::new(&place).command("loopscope check infra --drill bad-deploy --json", 1);
    let report: Value = serde_json::from_slice(&output).unwrap();
    let drill = &report["drills"][0];
    for (heading, object) in [
        ("Field", &report),
        ("In a drill", drill),
        ("In a fix", &drill["fixes"][0]),
        ("In a service", &report["services"][0]),
    ] {
        assert_eq!(named(heading), object.as_object().unwrap().keys().map(String::as_str).collect());
    }
    for cause in named("Cause") {
        serde_json::from_value::<Cause>(cause.into()).expect(cause);
    }
}
