//! The command line, as a user runs it.

use loopscope::scenario::{builtin, schema};
use serde_json::{Value, json};

struct Output {
    code: Option<i32>,
    out: String,
    err: String,
}

fn loopscope(arguments: &[&str], input: &str) -> Output {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_loopscope"));
    let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn json(arguments: &[&str], input: &str) -> Value {
    let output = loopscope(arguments, input);
    assert_eq!((output.code, &*output.err), (Some(0), ""));
    serde_json::from_str(&output.out).unwrap()
}

#[test]
fn run_narrates_with_the_service_events() {
    let output = loopscope(&["run", "replacement"], "");
    assert_eq!((output.code, &*output.err), (Some(0), ""));
    assert!(output.out.starts_with(&builtin::find("replacement").unwrap().title()));
    for part in ["00:40  web-1 ", "> (service web) (task web-1) failed container health checks.", "3 of 3 healthy"] {
        assert!(output.out.contains(part), "no “{part}” in {}", output.out);
    }
}

#[test]
fn an_id_a_file_and_standard_input_give_the_same_report() {
    let report = json(&["run", "binpack", "--json"], "");
    assert_eq!(json(&["run", "static/scenarios/binpack.json", "--json"], ""), report);
    assert_eq!(json(&["run", "-", "--json"], builtin::find("binpack").unwrap().text), report);
    assert!(loopscope(&["run", "binpack"], "").out.contains(report["digest"].as_str().unwrap()));
}

#[test]
fn flags_override_the_scenarios_end_and_seed() {
    let report = json(&["run", "control-loop", "--json", "--until", "10"], "");
    assert_eq!((&report["time"], &report["services"][0]["pendingCount"]), (&json!(10), &json!(3)));
    let digest = |seed| json(&["run", "playground", "--json", "--seed", seed], "")["digest"].clone();
    assert_eq!(digest("1"), json(&["run", "playground", "--json"], "")["digest"]);
    assert_ne!(digest("1"), digest("2"));
}

#[test]
fn a_warning_goes_to_standard_error_and_the_run_goes_on() {
    let input = "version: 1\nactions:\n  - { at: 5, do: restoreZone, zone: a }";
    let output = loopscope(&["run", "-", "--json"], input);
    assert_eq!((output.code, output.err.starts_with("warning: actions[0]")), (Some(0), true));
    assert_eq!(serde_json::from_str::<Value>(&output.out).unwrap()["time"], 3600);
}

#[test]
fn bad_input_and_bad_usage_exit_2_with_nothing_on_standard_output() {
    for (arguments, input, message) in [
        (&["run", "-"][..], "version: 1\nuntill: 5", "error: standard input: untill (line 2): Unknown field"),
        (&["run", "-"], "", "empty"),
        (&["run", "no-such.json"], "", "no-such.json: There is no such file"),
        (&["run", "static"], "", "cannot be read"),
        (&["run", "binpack", "--until", "604801"], "", "until: 604,801 is out of range"),
        (&["run", "binpack", "--seed", "x"], "", "--seed"),
        (&["run"], "", "Usage"),
        (&["frobnicate"], "", "Usage"),
    ] {
        let output = loopscope(arguments, input);
        assert_eq!((output.code, &*output.out), (Some(2), ""), "{arguments:?}");
        assert!(output.err.contains(message), "no “{message}” in {}", output.err);
    }
}

#[test]
fn a_scenario_cannot_send_escape_sequences_to_the_terminal() {
    let output = loopscope(&["run", "-"], r#"{"version": 1, "title": "a\u001b[2Jb"}"#);
    assert!(output.out.starts_with("a [2Jb"));
    let output = loopscope(&["run", "-"], r#"{"version": 1, "a\u001b[2Jb": 1}"#);
    assert!(output.err.contains("a [2Jb"));
}

#[test]
fn list_names_every_built_in() {
    let (listed, table) = (json(&["list", "--json"], ""), loopscope(&["list"], "").out);
    assert_eq!(listed["scenarios"], builtin::ALL.iter().map(|each| each.id).collect::<Value>());
    assert!(listed["lessons"].is_array() && listed["exercises"].is_array());
    for each in builtin::ALL {
        let row = table.lines().find(|line| line.split(' ').next() == Some(each.id)).expect(each.id);
        assert!(row.ends_with(&each.title()));
    }
}

#[test]
fn schema_prints_the_json_schema() {
    assert_eq!(json(&["schema"], ""), schema());
}
