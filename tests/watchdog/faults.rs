//! Several workers and hosts, and what can be done to them.

use crate::support::*;

fn unguarded() -> Day {
    day("watchdog").set("/services/0", json!({"watchdog": null}))
}

#[test]
fn workers_on_one_host_exhaust_it_together_and_on_two_do_not() {
    let together = unguarded().jobs(json!({"arrivals": [60, 60]}));
    let run = together.clone().crew(2, 1).run();
    // Each has 34,000 MB to go: 363 s.
    assert_eq!((run.times("host_exhausted"), run.times("job_failed")), (vec![423], vec![423, 423]));
    assert_eq!(together.crew(2, 2).run().times("job_succeeded"), [550, 550]);
}

#[test]
fn workers_of_two_services_share_a_host_and_its_lowest_limit() {
    let mut both = unguarded().crew(1, 1).jobs(json!({"arrivals": [60]}));
    let mut other = both.0["services"][0].clone();
    other["serviceName"] = "other".into();
    other["jobs"] = json!({"durationSeconds": 9, "baseMb": 10000, "leakMbPerJob": 0, "hostLimitMb": 36989});
    both.0["services"].as_array_mut().unwrap().push(other);
    let run = both.run();
    assert_eq!((run.times("job_failed"), &run.0["services"][1]["log"][0]["commitMb"]), (vec![60 + 245], &json!(36989)));
}

#[test]
fn each_worker_has_its_own_cooldown_and_the_gate_passes_a_job_to_a_clean_one() {
    let run = day("watchdog").crew(2, 2).jobs(json!({"arrivals": [60, 120]})).run();
    assert_eq!(run.times(RESTART), [600, 660]);
    let run = day("watchdog-gate").crew(2, 2).jobs(json!({"arrivals": [60, 560]})).run();
    let second = run.lines("job_succeeded")[1];
    assert_eq!((run.times(RESTART)[0], &second["task"], &second["at"]), (560, &json!("worker-2"), &json!(1050)));
}

#[test]
fn a_stopped_task_fails_its_job_and_its_replacement_starts_fresh() {
    let run = day("watchdog").act(300, "crashTask", json!({})).run();
    assert_eq!((run.times("job_failed"), &run.log()[0]["reason"]), (vec![300], &json!("task_stopped")));
    let next = run.lines("job_succeeded")[0];
    assert_eq!((&next["task"], &next["commitMb"]), (&json!("worker-2"), &json!(49978)));
}

#[test]
fn an_exhausted_host_takes_no_job_until_it_is_back() {
    let down = day("watchdog").set("", json!({"until": 2400})).act(1500, "sendJob", json!({}));
    assert_eq!(down.run().0["services"][0]["queuedJobs"], 1);
    let run = down.act(1600, "reconnectAgent", json!({"instance": "gpu1"})).run();
    assert_eq!((run.times("job_succeeded")[2], &run.lines("job_succeeded")[2]["commitMb"]), (2090, &json!(49978)));
}

#[test]
fn on_fargate_the_task_crashes_and_is_replaced() {
    let run = day("watchdog")
        .set("/services/0", json!({"launchType": "FARGATE"}))
        .set("/taskDefinitions/worker:1", json!({"gpu": 0, "networkMode": "awsvpc"}))
        .run();
    assert_eq!((run.times("job_failed"), &run.0["tasks"][0]["stoppingAt"]), (vec![1448], &json!(1448)));
    assert_eq!(run.0["tasks"][1]["lastStatus"], "RUNNING");
}

#[test]
fn a_broken_worker_fails_every_restart_until_it_is_mended() {
    let broken = day("watchdog-fix").jobs(json!({"arrivals": [60]})).set("", json!({"until": 2500}));
    let run = broken
        .act(100, "failNextRestart", json!({"count": 1000}))
        .act(1900, "failNextRestart", json!({"count": 0}))
        .run();
    let outcomes: Vec<&Value> = run.lines(RESTART).iter().map(|line| &line["ok"]).collect();
    assert_eq!(run.times(RESTART), [600, 1200, 1800, 2400]);
    assert_eq!(outcomes, [false, false, false, true]);
}

#[test]
fn an_update_changes_one_field_of_the_rule_and_starts_no_deployment() {
    let shortened = json!({"watchdog": {"cooldownAfterProgressSeconds": 60}});
    let run = day("watchdog").rule(json!({"pollSeconds": 30})).act(1000, "updateService", shortened).run();
    assert_eq!((run.times(RESTART), run.0["tasks"].as_array().unwrap().len()), (vec![570, 1140, 1680], 1));
    let flattened = json!({"remove": ["cooldownAfterProgressSeconds"]});
    assert_eq!(day("watchdog-fix").act(1000, "updateService", flattened).run().times("cooldown"), [1140]);
    let run =
        day("watchdog").act(100, "updateService", json!({"remove": ["watchdog"], "jobs": {"leakMbPerJob": 1}})).run();
    assert_eq!((run.lines(SKIP).len(), &run.lines("job_succeeded")[2]["commitMb"]), (0, &json!(49980)));
}

#[test]
fn a_rate_follows_the_seed_and_not_the_rule() {
    let jobs = json!({"arrivals": [], "perHour": 60, "durationSeconds": 1, "leakMbPerJob": 0});
    let busy = day("watchdog").set("", json!({"until": 36000})).jobs(jobs);
    let times = busy.run().times("job_succeeded");
    assert!((525..675).contains(&times.len()), "{} is over three deviations from 600", times.len());
    assert_eq!(
        busy.clone().act(99, "updateService", json!({"watchdog": {"gateJobs": true}})).run().times("job_succeeded"),
        times
    );
    assert_ne!(busy.set("", json!({"seed": 2})).run().times("job_succeeded"), times);
}
