//! What the methods must reach over 30 seeds.

use crate::command::json;
use serde_json::Value;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
#[ignore = "slow: run it with --release"]
fn in_the_default_world_the_gaussian_process_wins() {
    let report = json("placement --methods gp-ei,gp-lcb,rf-ei,rf-lcb,binpack,random-search,white-box-greedy");
    let gap = |method: &str| number(&report["gapPercent"][method]);
    for method in ["gp-ei", "gp-lcb"] {
        assert!(gap(method) <= 5.5);
        for rival in ["random-search", "white-box-greedy"] {
            assert!(number(&report["against"][rival][method]["cutPercent"]["mean"]) >= 4.0, "{method} against {rival}");
        }
    }
    assert!(gap("rf-ei").max(gap("rf-lcb")) < gap("binpack"));
}

#[test]
#[ignore = "slow: run it with --release"]
fn in_the_exact_world_the_white_box_wins() {
    let report = json("placement --world exact --methods gp-ei,gp-lcb,rf-ei,rf-lcb,white-box-annealing");
    let gap = |method: &str| number(&report["gapPercent"][method]);
    assert!(gap("white-box-annealing") <= 0.5);
    assert!(["gp-ei", "gp-lcb", "rf-ei", "rf-lcb"].into_iter().all(|method| gap("white-box-annealing") < gap(method)));
}

#[test]
#[ignore = "slow: run it with --release"]
fn on_the_tiny_cluster_it_all_but_finds_the_optimum() {
    assert!(number(&json("placement --tiny --methods gp-ei")["gapPercent"]["gp-ei"]) <= 1.0);
}

#[test]
#[ignore = "slow: run it with --release"]
fn a_jobs_length_is_learned() {
    let report = json("curves");
    for (index, most) in [10.0, 3.5, 2.0].into_iter().enumerate() {
        assert!(number(&report["cases"][0]["errorPercent"][index]["median"]) <= most);
    }
}

#[test]
#[ignore = "slow: run it with --release"]
fn the_test_functions_are_minimised() {
    let report = json("functions");
    let targets = [("gp-ei", [0.1, 0.2]), ("gp-ei-per-dimension", [0.01, 0.05])];
    for (optimiser, limits) in targets {
        for (function, most) in ["branin", "hartmann6"].into_iter().zip(limits) {
            let mut results = report["results"].as_array().unwrap().iter();
            let result = results.find(|each| each["optimiser"] == optimiser && each["function"] == function).unwrap();
            assert!(number(&result["regret"]["median"]) <= most, "{result}");
        }
    }
}

#[test]
#[ignore = "slow: run it with --release"]
fn the_agent_lands_between_fair_share_and_the_best_rule() {
    let report = json("agent --seeds 10 --senses encoding");
    let delay = |policy: &str| number(&report["policies"][policy]["usualLoad"]["qualityDelay"]);
    assert!(delay("agent-encoding") <= 0.88 * delay("fair-share"));
    assert!((delay("slaq")..=1.08 * delay("slaq")).contains(&delay("agent-encoding")));
}
