use crate::support::{assert_close, file, job};
use assert_cmd::cargo::cargo_bin_cmd;
use loopscope::training::cluster::file::EXAMPLE;
use loopscope::training::cluster::{Setup, WorldName};
use loopscope::training::search::{Lab, Method};
use serde_json::Value;

/// The exit code, standard output and standard error.
pub fn train(arguments: &str, input: &str) -> (i32, String, String) {
    let output =
        cargo_bin_cmd!("loopscope").arg("train").args(arguments.split(' ')).write_stdin(input).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

pub fn json(arguments: &str) -> Value {
    let (code, out, error) = train(&format!("{arguments} --json"), "");
    assert_eq!((code, error.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}

#[test]
fn gap_percent_is_the_mean_over_the_seeds() {
    let report = json("placement --tiny --world harsh --seed 5 --seeds 2 --methods binpack,random-search");
    let gaps = [5, 6].map(|seed| {
        let lab = Lab::new(Setup::drawn(WorldName::Harsh, true, seed)).unwrap();
        lab.gap(&lab.run(Method::Binpack, &|_| ()).placement)
    });
    assert_close(report["gapPercent"]["binpack"].as_f64().unwrap(), (gaps[0] + gaps[1]) / 2.0, 1e-9);
    assert_close(report["standardError"]["binpack"].as_f64().unwrap(), (gaps[0] - gaps[1]).abs() / 2.0, 1e-9);
    assert_eq!(Vec::from_iter(report["gapPercent"].as_object().unwrap().keys()), ["binpack", "random-search"]);
}

#[test]
fn a_search_of_a_users_cluster_prints_each_probe_and_the_placement() {
    let (code, out, _) = train("search - --method hill-climbing", &file("exact", &[job("a|b", 4, "ring")]).to_string());
    assert_eq!(code, 0);
    assert!(out.contains("\n| 60 ") && out.contains("Hill climbing: +0.0% against the reference."), "{out}");
    assert!(out.contains("| a\\|b ") && out.contains(" 0.269 |"), "{out}");
}

#[test]
fn a_table_claims_no_error_from_one_seed_and_no_sign_for_a_tie() {
    let cluster = file("exact", &[job("alone", 1, "ring")]).to_string();
    let (_, out, _) = train("placement - --seeds 1 --methods white-box-greedy,gp-ei", &cluster);
    assert!(out.contains(" 0.0 ± ? |") && out.contains(" 0.0 ± ? (0) |") && !out.contains("-0"), "{out}");
}

#[test]
fn only_the_column_that_counts_optima_is_headed_so() {
    let (_, out, _) = train("placement --tiny --seeds 1 --methods white-box-greedy,gp-ei", "");
    assert_eq!((out.matches("Default, tiny").count(), out.matches("(optimum found)").count()), (3, 1), "{out}");
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    let cases = [
        ("placement --world mild", "", "[possible values: exact, default, harsh]"),
        ("placement --seeds 0", "", "1..=1000"),
        ("placement --tiny --straggler z9", "", "There is no node “z9”. The nodes are a1, a2, b1, b2."),
        ("placement no-such-file.yaml", "", "no-such-file.yaml"),
        ("placement -", "version: 1\nnodes: 3\n", "standard input: nodes (line 2): Expected a list"),
    ];
    for (arguments, input, cause) in cases {
        let (code, out, error) = train(arguments, input);
        assert!(code == 2 && out.is_empty() && error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn it_prints_the_example_file() {
    assert_eq!(train("example", ""), (0, EXAMPLE.to_owned(), String::new()));
}
