//! The command line, as a user runs it.

use loopscope::scenario::{builtin, link, schema};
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
fn run_ends_with_the_requests_of_a_service_that_has_traffic() {
    for (arguments, ending) in [
        (&["run", "zone-failure"][..], "700 of 8,160 requests failed (unreachable task: 700)"),
        (&["run", "first-minute", "--until", "44"], "1,000 requests, none failed"),
        (&["run", "first-minute", "--until", "34"], "no users yet: they come once all its tasks are healthy"),
        (&["run", "binpack"], "web:1 is COMPLETED"),
    ] {
        let output = loopscope(arguments, "");
        assert!(output.out.trim_end().ends_with(ending), "no “{ending}” in {}", output.out);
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
        (&["link", "-"], "version: 1\nuntill: 5", "untill (line 2)"),
        (&["link", "binpack", "--at", "604801"], "", "--at: 604,801 is out of range"),
        (&["svg", "binpack", "--service", "nope"], "", "--service"),
        (&["svg", "binpack", "--width", "100"], "", "480"),
        (&["svg", "binpack", "--theme", "pink"], "", "light, dark, auto"),
        (&["svg", "binpack", "--animate", "--png"], "", "cannot be used with"),
        (&["svg", "binpack", "--until", "50"], "", "--animate"),
        (&["svg", "binpack", "--animate", "--at", "90", "--until", "50"], "", "--at: 90 is out of range"),
        (&["import", "no-such.tf"], "", "no-such.tf: There is no such file"),
        (&["import", "-"], "hello", "error: standard input: "),
        (&["grade", "-"], "", "error: standard input: "),
        (&["check", "binpack", "--drill", "deploys"], "", "possible values: as-written, deploy, "),
        (&["check", "binpack", "--fail-on", "bad"], "", "degraded, outage, stuck, looping]"),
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
        let row = table.lines().find(|line| line.split_whitespace().next() == Some(each.id)).expect(each.id);
        assert!(row.ends_with(&each.title()));
    }
}

#[test]
fn schema_prints_the_json_schema() {
    assert_eq!(json(&["schema"], ""), schema());
}

#[test]
fn the_published_schema_is_current() {
    assert!(loopscope(&["schema"], "").out == include_str!("../static/scenario.schema.json"), "run `make generated`");
    let of_figures = loopscope(&["schema", "figure"], "").out;
    assert!(of_figures == include_str!("../static/figure.schema.json"), "run `make generated`");
}

#[test]
fn link_holds_the_scenario_the_moment_and_its_digest() {
    let output = loopscope(&["link", "throttle", "--at", "200", "--site", "https://example.org/play/#old"], "");
    let fragment = output.out.strip_prefix("https://example.org/play/#").unwrap();
    let (script, view) = link::decode(fragment).unwrap();
    assert_eq!(script.scenario(), builtin::find("throttle").unwrap().script().unwrap().scenario());
    let report = json(&["run", "throttle", "--json", "--until", "200"], "");
    assert_eq!((view.at, view.digest.as_deref()), (Some(200), report["digest"].as_str()));
    assert!(output.out.len() < 1000);
}

fn svg(arguments: &[&str], input: &str) -> String {
    let output = loopscope(&[&["svg"], arguments].concat(), input);
    assert_eq!((output.code, &*output.err), (Some(0), ""));
    resvg::usvg::Tree::from_str(&output.out, &Default::default(), &Default::default()).unwrap();
    assert!(!["<script", "href", "url(", "var("].iter().any(|part| output.out.contains(part)));
    output.out
}

#[test]
fn svg_draws_the_moment_that_is_asked_for() {
    let (early, late) = (svg(&["binpack", "--at", "10"], ""), svg(&["binpack", "--at", "100"], ""));
    assert_eq!([early, late].map(|svg| svg.matches("<g class=\"task ").count()), [2, 6]);
    assert!(svg(&["binpack", "--width", "600"], "").contains("width=\"600\""));
    assert!(svg(&["playground", "--service", "api"], "").contains("SEES OF api"));
    assert_ne!(svg(&["binpack", "--theme", "dark"], ""), svg(&["binpack"], ""));
    assert!(svg(&["binpack", "--theme", "auto"], "").contains("prefers-color-scheme"));
}

#[test]
fn svg_animates_a_run_up_to_its_end() {
    let (short, whole) = (svg(&["binpack", "--animate", "--until", "30"], ""), svg(&["binpack", "--animate"], ""));
    assert!(short.contains("<animate") && short.contains("web-4") && !short.contains("web-6"));
    assert!(whole.contains("web-6"));
}

#[test]
fn svg_keeps_a_title_as_text() {
    let input = r#"{"version": 1, "title": "</title><script>alert(1)</script> & \u0001"}"#;
    for arguments in [&["-"][..], &["-", "--animate"]] {
        assert!(svg(arguments, input).contains("&lt;/title&gt;&lt;script&gt;"));
    }
}

#[test]
fn png_is_twice_the_width() {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_loopscope"));
    let output = command.args(["svg", "binpack", "--png", "--width", "500"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(resvg::tiny_skia::Pixmap::decode_png(&output.stdout).unwrap().width(), 1000);
}

#[test]
fn the_published_pictures_are_current() {
    let makefile = include_str!("../Makefile");
    let recipes = makefile.lines().filter_map(|line| line.strip_prefix("\t$(CLI) svg ")?.split_once(" > "));
    // A PNG is drawn with the fonts of the machine that made it, so only SVG can be compared.
    let checked = recipes.filter(|(_, path)| path.ends_with(".svg")).inspect(|(arguments, path)| {
        let arguments: Vec<_> = ["svg"].into_iter().chain(arguments.split(' ')).collect();
        let published = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(loopscope(&arguments, "").out == published, "{path} is out of date: run `make generated`");
    });
    assert_eq!(checked.count(), 3);
}

/// Every command and subcommand, as the help lists them.
fn commands(parent: &[String]) -> Vec<Vec<String>> {
    let help = loopscope(&parent.iter().map(String::as_str).chain(["-h"]).collect::<Vec<_>>(), "").out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let children = names.filter(|name| !["", "help"].contains(name));
    let below = children.flat_map(|name| commands(&[parent, &[name.to_owned()]].concat()));
    [parent.to_vec()].into_iter().chain(below).collect()
}

#[test]
fn every_command_has_help_and_a_version_and_honours_no_color() {
    let all = commands(&[]);
    assert!(all.iter().any(|command| *command == ["train", "agent"]));
    for command in all {
        let answer = |flag: &str, variables: &[&str]| {
            let mut process = assert_cmd::Command::new(env!("CARGO_BIN_EXE_loopscope"));
            process.env_clear().envs(variables.iter().map(|name| (name, "1"))).args(&command).arg(flag);
            String::from_utf8(process.assert().success().stderr("").get_output().stdout.clone()).unwrap()
        };
        assert!(answer("--version", &[]).ends_with(concat!(" ", env!("CARGO_PKG_VERSION"), "\n")), "{command:?}");
        assert!(answer("--help", &["CLICOLOR_FORCE"]).contains('\u{1b}'), "{command:?}");
        let help = answer("--help", &["CLICOLOR_FORCE", "NO_COLOR"]);
        assert!(help.contains("Usage: loopscope") && !help.contains('\u{1b}'), "{help}");
    }
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(loopscope(&["--version"], "").out, format!("loopscope {}\n", env!("CARGO_PKG_VERSION")));
    assert!(include_str!("../package.json").contains(concat!("\"version\": \"", env!("CARGO_PKG_VERSION"), "\"")));
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_no_failure() {
    let answers = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("closed-pipe");
    std::fs::create_dir_all(&answers).unwrap();
    // Enough rows to overflow the output's buffer.
    for learner in 0..20 {
        std::fs::write(answers.join(format!("{learner}.json")), r#"{"version": 1, "answers": []}"#).unwrap();
    }
    for (arguments, code) in [
        ("--help", 0),
        ("--version", 0),
        ("run crash-loop", 0),
        ("run crash-loop --json", 0),
        ("link binpack", 0),
        ("svg binpack", 0),
        ("svg binpack --animate", 0),
        ("import binpack", 0),
        ("check binpack --drill as-written", 0),
        ("check crash-loop --drill as-written --seeds 1", 1),
        ("grade rounding --solution", 0),
        ("grade all .", 1),
        ("grade all . --csv", 1),
        ("train search --tiny --method binpack", 0),
        ("train example", 0),
        ("list", 0),
        ("schema", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_loopscope"));
        let output = command.args(arguments.split(' ')).current_dir(&answers).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(code), ""), "{arguments}");
    }
}

#[test]
fn a_table_lines_up_around_wide_letters() {
    use unicode_width::UnicodeWidthStr;
    let cluster = json!({
        "version": 1,
        "nodes": [{ "id": "a", "gpus": 1 }],
        "jobs": [{ "name": "画像認識", "workers": 1, "pattern": "ring", "computeSeconds": 1, "modelGigabytes": 1, "iterations": 9 }],
    });
    let output = loopscope(&["train", "search", "-", "--method", "binpack"], &cluster.to_string());
    let widths: Vec<_> = output.out.lines().rev().take(3).map(str::width).collect();
    assert!(output.out.contains("画像認識") && widths == [widths[0]; 3], "{}{}", output.out, output.err);
}

fn figure() -> String {
    let binpack = json!({ "/services/0/placementStrategy": [{ "type": "binpack", "field": "memory" }] });
    let variants = json!([{ "label": "Even" }, { "label": "<Packed>", "set": binpack }]);
    let captions = json!([
        { "when": [{ "measure": "instances", "atMost": 2 }], "text": "A **zone** is gone." },
        { "when": [{ "measure": "running", "atLeast": 99 }], "text": "Untrue." },
    ]);
    json!({ "version": 1, "scenario": "zone-failure", "variants": variants, "captions": captions }).to_string()
}

#[test]
fn run_takes_one_variant_of_a_figure_and_says_when_its_captions_appear() {
    let digest = |variant| json(&["run", "-", "--json", "--variant", variant], &figure())["digest"].clone();
    assert_eq!(digest("0"), json(&["run", "zone-failure", "--json"], "")["digest"]);
    assert_ne!(digest("1"), digest("0"));
    assert!(loopscope(&["run", "-"], &figure()).out.ends_with("  01:10  A zone is gone.\n  never  Untrue.\n"));
    let refused = loopscope(&["run", "-", "--variant", "2"], &figure());
    assert_eq!((refused.code, refused.err.contains("from 0 to 1")), (Some(2), true));
}

#[test]
fn svg_draws_a_figures_variants_and_the_caption_of_the_moment() {
    let picture = |arguments: &[&str]| loopscope(&[&["svg", "-"], arguments].concat(), &figure()).out;
    for shown in [picture(&["--at", "80"]), picture(&["--animate"])] {
        for part in [">A zone is gone.<", ">Even<", ">&lt;Packed&gt;<"] {
            assert!(shown.contains(part), "{part}");
        }
        assert!(!shown.contains("Untrue"));
    }
    assert!(!picture(&["--at", "69"]).contains("is gone"));
    let compared = loopscope(&["svg", "rebalancing", "--compare", "rebalancing"], "").out;
    assert_eq!(compared.matches(r#"<g class="host""#).count(), 6);
}
