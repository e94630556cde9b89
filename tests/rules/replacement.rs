//! Replacing unhealthy tasks. A task that falls ill at second 100 is judged at 105.

use crate::support::*;
use std::collections::BTreeSet;

/// The tasks that were the first to stop, over several seeds.
fn first_victims(runs: &[Run]) -> BTreeSet<&str> {
    runs.iter()
        .map(|run| &*run.tasks.iter().find(|task| task.stopping_at == Some(run.stops()[0])).unwrap().id)
        .collect()
}

#[test]
fn repl_1_and_2_the_replacement_starts_first_and_must_turn_healthy() {
    let run = cluster("a1", 1).checked().sicken(100, 1).run(200);
    assert_eq!((run.launches(), run.task("web-2").healthy_at, run.stops()), (vec![0, 105], Some(130), vec![130]));
}

#[test]
fn repl_3_when_the_replacement_fails_too_either_may_be_stopped() {
    let sick = json!({"taskDefinition": "web:1", "behavior": {"neverHealthy": true}});
    let runs = cluster("a1", 1).checked().at(100, "setBehavior", sick).sicken(100, 1).runs(130);
    assert!(runs.iter().all(|run| run.stops() == [130] && run.tally("a1") == [1]));
    assert_eq!(first_victims(&runs), ["web-1", "web-2"].into());
}

#[test]
fn d9_two_replacements_start_together() {
    let run = cluster("a1 b1", 4).checked().sicken(100, 2).run(300);
    assert_eq!((run.range(0, Task::counted).1, run.running("web")), (6, 4));
    assert_eq!(run.launches()[4..], [105, 105]);
}

#[test]
fn d10_with_no_headroom_one_stops_and_one_starts_twice() {
    let runs = cluster("a1 b1", 4).checked().percents(50, 100).sicken(100, 2).runs(300);
    for run in &runs {
        let (stops, launches) = (run.stops(), run.launches());
        assert!(stops[0] < launches[4] && launches[4] <= stops[1] && stops[1] < launches[5], "{stops:?} {launches:?}");
        assert_eq!((run.range(0, Task::counted).1, run.running("web"), stops.len()), (4, 4, 2));
    }
    assert_eq!(first_victims(&runs), ["web-1", "web-2"].into());
}

#[test]
fn repl_5_a_recovery_leaves_a_healthy_surplus_that_is_trimmed_at_random() {
    // The replacement turns healthy at 160, and so does the task that it was to replace.
    let case = cluster("a1 b1", 2).service(json!({"targetGroup": {"interval": 5, "healthyThreshold": 2}}));
    let case = case.at(121, "failZone", json!({"zone": "b", "mode": "unreachable"}));
    let runs = case.at(151, "restoreZone", json!({"zone": "b"})).runs(600);
    for run in &runs {
        assert_eq!((run.task("web-3").healthy_at, run.stops(), run.running("web")), (Some(160), vec![160], 2));
    }
    assert!(first_victims(&runs).len() > 1);
}

#[test]
fn repl_6_the_ceiling_limits_how_many_replacements_start() {
    let run = cluster("a1 b1", 4).checked().percents(100, 150).sicken(100, 4).run(400);
    assert_eq!((run.count(|task| task.created_at == 105), run.range(0, Task::counted).1), (2, 6));
    assert_eq!(run.count(|task| task.healthy(400)), 4);
}

#[test]
fn repl_7_a_full_cluster_reports_the_failure_and_then_stops_first() {
    let run = cluster("a1", 8).checked().sicken(100, 1).run(300);
    assert_eq!(run.when(NO_PLACE)[0], 105);
    assert!(run.task("web-1").stopped_at.unwrap() <= run.task("web-9").created_at);
    assert_eq!(run.count(|task| task.healthy(300)), 8);
}

#[test]
fn d11_an_old_task_that_dies_mid_rollout_is_replaced_by_the_old_revision() {
    let run = cluster("a1 b1", 3).deploy(100, "bad:1").at(200, "crashTask", json!({"task": "web-1"})).run(300);
    assert_eq!((run.running("web"), run.count(|task| task.task_definition == "web:1")), (3, 4));
}

#[test]
fn repl_8_an_old_task_that_falls_ill_mid_rollout_is_replaced_by_the_old_revision() {
    let run = cluster("a1 b1", 3).checked().deploy(100, "bad:1").sicken(200, 1).run(400);
    assert_eq!(run.count(|task| task.task_definition == "web:1" && task.healthy(400)), 3);
    assert_eq!(run.task("web-1").last_status, "STOPPED");
}

#[test]
fn repl_9_a_scale_out_mid_rollout_grows_both_revisions() {
    let scaling = json!({"minCapacity": 2, "maxCapacity": 4, "targetValue": 50, "load": [{"at": 0, "cpu": 256}]});
    let case = cluster("a1 b1", 2).service(json!({"autoScaling": scaling}));
    // A slow check keeps the rollout open. Four tasks run, and twice their target load asks for the maximum.
    let case = case.revision("web:2", json!({"healthCheck": {"interval": 300}})).deploy(100, "web:2");
    let run = case.at(110, "setLoad", json!({"service": "web", "cpu": 1024})).run(245);
    assert_eq!(run.web()["desiredCount"], 4);
    assert_eq!(run.tally("web:1 web:2"), [4, 4]);
}
