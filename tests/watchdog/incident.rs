//! The day itself, and the four tests that the report names.

use crate::support::*;

#[test]
fn the_guard_ran_and_still_came_too_late() {
    let run = day("watchdog").run();
    let skip = json!({"at": 1140, "task": "worker-1", "event": SKIP, "reason": "cooldown", "commitMb": 49978});
    assert_eq!((run.times(RESTART), run.lines("cooldown")), (vec![600], vec![&skip]));
    // 26,022 MB were left, and a job leaks 45,978 MB in 490 s: 278 s.
    assert_eq!((run.times("host_exhausted"), run.times("job_failed")), (vec![1170 + 278], vec![1170 + 278]));
    assert_eq!(
        (&run.0["instances"][0]["agentConnected"], run.0["tasks"].as_array().unwrap().len()),
        (&json!(false), 1)
    );
    assert_eq!(run.log().last().unwrap()["event"], "job_failed");
}

#[test]
fn success_and_then_a_finished_job_override_the_long_wait() {
    let run = day("watchdog-fix").run();
    assert_eq!((run.times(RESTART), run.times("job_succeeded")), (vec![600, 1140, 1680], vec![550, 1120, 1660]));
    assert!(run.lines("job_succeeded").iter().all(|line| line["commitMb"] == 49978), "the leak is still there");
}

#[test]
fn no_finished_job_keeps_the_long_wait() {
    let run = day("watchdog-fix").jobs(json!({"arrivals": [], "baseMb": 41000})).run();
    assert_eq!((run.times(RESTART), run.times("cooldown")[0]), (vec![60, 660, 1260], 120));
}

#[test]
fn a_failed_restart_keeps_the_long_wait_even_after_a_job() {
    let jobs = json!({"arrivals": [60, 630], "baseMb": 39000, "leakMbPerJob": 2000});
    let run = day("watchdog-fix").jobs(jobs).act(590, "failNextRestart", json!({})).run();
    assert_eq!((run.times(RESTART), run.times("cooldown")), (vec![600, 1200], vec![1140]));
    let failed = run.lines(RESTART)[0];
    assert_eq!([&failed["ok"], &failed["beforeMb"], &failed["afterMb"]], [&json!(false), &json!(41000), &json!(41000)]);
}

#[test]
fn a_restart_records_both_figures_and_falls_back_on_the_last_seen() {
    let run = day("watchdog-fix").act(590, "blindNextReading", json!({})).run();
    let record = |at: u32, estimated: bool| {
        json!({"at": at, "task": "worker-1", "event": RESTART, "beforeMb": 49978, "beforeEstimated": estimated,
            "afterMb": 4000, "ok": true})
    };
    assert_eq!(run.lines(RESTART)[..2], [&record(600, true), &record(1140, false)]);
}

#[test]
fn a_restart_under_way_has_no_outcome_yet() {
    let run = day("watchdog").set("", json!({"until": 629})).run();
    assert_eq!((run.lines(RESTART)[0].get("afterMb"), run.lines(RESTART)[0].get("ok")), (None, None));
}

#[test]
fn a_queued_job_outruns_the_poll_unless_there_is_a_gate() {
    assert_eq!(day("watchdog-second-hole").run().times("host_exhausted"), [1120 + 278]);
    let run = day("watchdog-gate").run();
    assert_eq!((run.times(RESTART), run.times("job_succeeded")), (vec![600, 1120, 1680], vec![550, 1120, 1640]));
}

#[test]
fn the_gate_holds_a_job_through_a_cooldown_and_says_so_once() {
    let run = day("watchdog").rule(json!({"gateJobs": true, "cooldownSeconds": 590})).run();
    // A poll, the gate, and a poll after the third job.
    assert_eq!((run.times("cooldown"), &run.times(RESTART)[..2]), (vec![1140, 1170, 1740], &[600, 1190][..]));
    assert_eq!(run.times("job_succeeded")[2], 1190 + 30 + 490);
}

#[test]
fn no_cooldown_is_a_storm_that_starves_every_job() {
    let storm = day("watchdog-storm").run();
    assert_eq!((storm.times(RESTART).len(), storm.lines("job_succeeded").len()), (15, 0));
    assert_eq!(storm.0["services"][0]["queuedJobs"], 3);
    let calm = day("watchdog-storm").rule(json!({"cooldownSeconds": 600})).run();
    assert_eq!((calm.times(RESTART).len(), calm.lines("job_succeeded").len()), (2, 3));
}
