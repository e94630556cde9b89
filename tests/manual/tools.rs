//! Commands that build or measure the project are too slow to run from a test, so what they name must exist.

use crate::support::{captures, root, text_under};

/// Where the recipe for CI keeps its checkout of the project.
const CHECKOUT: &str = "tools/loopscope";

pub fn names_what_exists(words: &[&str]) {
    match words {
        [setting, command @ ..] if setting.contains('=') => {
            let (variable, value) = setting.split_once('=').unwrap();
            let readers = ["Makefile", "tests/properties"].map(text_under);
            assert!(readers.iter().any(|text| text.contains(variable)), "nothing reads {variable}");
            captures(r"\$\((.*)\)", value).into_iter().for_each(|[script]| exists(script));
            names_what_exists(command);
        }
        ["scripts/with-tools", command @ ..] => {
            exists(words[0]);
            names_what_exists(command);
        }
        ["make", targets @ ..] => {
            for target in targets {
                assert!(text_under("Makefile").contains(&format!("\n{target}:")), "there is no target {target}");
            }
        }
        ["node", script, ..] => exists(script),
        ["cargo", "install" | "build" | "bench" | "test", arguments @ ..] => cargo(arguments),
        _ => panic!("no check knows `{}`", words.join(" ")),
    }
}

fn exists(path: &str) {
    assert!(root().join(path).exists(), "there is no {path}");
}

fn cargo(mut arguments: &[&str]) {
    let in_manifest = |part: String| assert!(text_under("Cargo.toml").contains(&part), "Cargo.toml has no {part}");
    // What the other arguments may select: a bench's workloads, or a binary's tests.
    let mut selectable = Vec::new();
    while let [argument, rest @ ..] = arguments {
        arguments = rest;
        if ["--", "--release", "--locked", "--nocapture"].contains(argument) {
            continue;
        }
        if !argument.starts_with('-') {
            assert!(selectable.iter().any(|name: &String| name.contains(argument)), "{argument} selects nothing");
            continue;
        }
        let (value, rest) = arguments.split_first().expect(argument);
        arguments = rest;
        let names_in = |folder: &str, pattern: &str| -> Vec<String> {
            let source = text_under(format!("{folder}/{value}")) + &text_under(format!("{folder}/{value}.rs"));
            assert!(!source.is_empty(), "there is no {value} in {folder}");
            captures(pattern, &source).into_iter().map(|[name]| name.to_owned()).collect()
        };
        match *argument {
            "--bench" => selectable = names_in("benches", r#""([\w-]+)""#),
            "--test" => selectable = names_in("tests", r"(?:mod|fn) (\w+)"),
            "--example" => in_manifest(format!("[[example]]\nname = \"{value}\"")),
            "--profile" => in_manifest(format!("[profile.{value}]")),
            "--target" => assert!(text_under("Makefile").contains(value), "nothing is built for {value}"),
            "--path" => assert!([".", CHECKOUT].contains(value), "the project is not in {value}"),
            "--config" => {}
            other => panic!("no check knows cargo's {other}"),
        }
    }
}
