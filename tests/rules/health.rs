//! Task states, health checks and shutdown.

use crate::support::*;

fn one() -> Case {
    cluster("a1", 1)
}

/// The task's health when its essential containers have these verdicts.
fn task_health(verdicts: &[&str]) -> String {
    let container = |&verdict: &&str| match verdict {
        "UNKNOWN" => json!({"healthCheck": {"interval": 300}}),
        _ => {
            json!({"healthCheck": {"interval": 5, "retries": 1}, "behavior": {"neverHealthy": verdict == "UNHEALTHY"}})
        }
    };
    let containers: Value = verdicts.iter().map(container).collect();
    one().task(json!({"containerDefinitions": containers})).run(22).task("web-1").health_status.clone()
}

/// How long the load balancer takes to trust a target again. The long launch keeps its replacement out of the way.
fn recovery_seconds(group: Value) -> u32 {
    let case = cluster("a1 b1", 2).service(json!({"targetGroup": group})).with(json!({"timings": {"pending": 290}}));
    // RUNNING at 300, so probes fall on multiples of the interval; the first good one is an interval after 600.
    let case = case.at(500, "failZone", json!({"zone": "b", "mode": "unreachable"}));
    let run = case.at(601, "restoreZone", json!({"zone": "b"})).run(800);
    // The recovery shows as a surplus, which the same pass trims.
    run.stops()[0] - 600
}

#[test]
fn task_1_a_task_passes_through_every_state_in_order() {
    let case =
        one().task(json!({"networkMode": "awsvpc"})).service(json!({"targetGroup": {"deregistrationDelay": 20}}));
    let case = case.scale(100, 0);
    for (second, status) in [
        (0, "PROVISIONING"),
        (10, "PENDING"),
        (25, "ACTIVATING"),
        (35, "RUNNING"),
        (100, "DEACTIVATING"),
        (120, "STOPPING"),
        (125, "DEPROVISIONING"),
        (135, "STOPPED"),
    ] {
        assert_eq!(case.run(second).task("web-1").last_status, status, "at {second}");
    }
}

#[test]
fn task_11_each_cause_has_its_stop_code() {
    let task = json!({"task": "web-1"});
    for (case, code) in [
        (one().scale(100, 0), "ServiceSchedulerInitiated"),
        (one().sicken(100, 1), "ServiceSchedulerInitiated"),
        (one().at(100, "stopTask", task.clone()), "UserInitiated"),
        (one().at(100, "crashTask", task), "EssentialContainerExited"),
        (one().service(json!({"taskDefinition": "bad:1"})), "TaskFailedToStart"),
        (one().on(100, "terminateInstance", "a1"), "TerminationNotice"),
    ] {
        assert_eq!(case.run(300).task("web-1").stop_code.as_deref(), Some(code));
    }
}

#[test]
fn task_12_only_an_essential_exit_stops_the_task() {
    let stopped = |essential: bool| {
        let containers = json!([{}, {"essential": essential, "behavior": {"crashAfter": 20}}]);
        one().task(json!({"containerDefinitions": containers})).run(100).task("web-1").stopped_at
    };
    assert_eq!((stopped(true), stopped(false)), (Some(35), None));
}

#[test]
fn task_7_a_stop_lasts_until_the_last_container_has_exited() {
    let exits_after = |seconds: u32| json!({"behavior": {"stopsAfter": seconds}});
    for (containers, stopped_at) in [
        (json!([exits_after(1)]), 101),
        (json!([exits_after(1), {}]), 105),
        (json!([exits_after(20), {}]), 120),
        (json!([exits_after(99)]), 130),
    ] {
        let run = one().task(json!({"containerDefinitions": containers})).scale(100, 0).run(200);
        assert_eq!(run.task("web-1").stopped_at, Some(stopped_at));
    }
}

#[test]
fn task_15_a_deregistering_task_keeps_its_room() {
    let case = one().service(json!({"targetGroup": {}})).scale(100, 0);
    assert_eq!(case.run(404).host("a1")["remainingMemory"], 7168);
    assert_eq!(case.run(405).host("a1")["remainingMemory"], 8192);
}

#[test]
fn a21_one_unhealthy_container_makes_the_task_unhealthy() {
    assert_eq!(task_health(&["UNHEALTHY", "UNKNOWN"]), "UNHEALTHY");
    assert_eq!(task_health(&["UNHEALTHY", "HEALTHY"]), "UNHEALTHY");
}

#[test]
fn a22_a_task_is_healthy_only_when_both_containers_are() {
    assert_eq!(task_health(&["HEALTHY", "UNKNOWN"]), "UNKNOWN");
    assert_eq!(task_health(&["HEALTHY", "HEALTHY"]), "HEALTHY");
}

#[test]
fn a23_three_containers_give_the_worst_verdict() {
    assert_eq!(task_health(&["HEALTHY", "UNKNOWN", "UNHEALTHY"]), "UNHEALTHY");
    assert_eq!(task_health(&["HEALTHY", "UNKNOWN", "HEALTHY"]), "UNKNOWN");
    assert_eq!(task_health(&["HEALTHY"; 3]), "HEALTHY");
}

#[test]
fn a24_a_target_recovers_in_150_seconds_by_default() {
    assert_eq!(recovery_seconds(json!({})), 150);
}

#[test]
fn a25_a_target_with_quick_checks_recovers_in_10_seconds() {
    assert_eq!(recovery_seconds(json!({"interval": 5, "healthyThreshold": 2})), 10);
}

#[test]
fn a26_a_prompt_exit_ends_the_wait_for_the_stop_timeout() {
    // Half a second is one second here.
    let run = one().task(json!({"behavior": {"stopsAfter": 1}})).scale(100, 0).run(200);
    assert_eq!(run.task("web-1").stopped_at, Some(101));
}

#[test]
fn d12_with_no_checks_a_task_counts_40_seconds_after_running() {
    let run = one().with(json!({"timings": {"pending": 20}})).run(100);
    let task = run.task("web-1");
    assert_eq!((task.started_at, task.healthy_at, &*task.health_status), (Some(20), Some(60), "UNKNOWN"));
}

#[test]
fn d13_an_app_that_ignores_sigterm_is_killed_after_330_seconds() {
    let case = one().service(json!({"targetGroup": {}})).task(json!({"behavior": {"stopsAfter": 9999}}));
    assert_eq!(case.scale(100, 0).run(600).task("web-1").stopped_at, Some(430));
}

#[test]
fn d14_a_default_check_that_always_fails_takes_90_seconds() {
    let case = one().task(json!({"healthCheck": {}, "behavior": {"neverHealthy": true}}));
    assert_eq!(case.with(json!({"timings": {"pending": 0}})).run(100).task("web-1").unhealthy_at, Some(90));
}

#[test]
fn health_1_with_both_kinds_of_check_the_slower_decides() {
    for (container, target) in [(10, 60), (60, 10)] {
        let case = one().task(json!({"healthCheck": {"interval": container}}));
        let run = case.service(json!({"targetGroup": {"interval": target}})).run(200);
        assert_eq!(run.task("web-1").healthy_at, Some(25 + 60));
    }
}

#[test]
fn health_3_failures_in_the_start_period_are_free_until_a_success() {
    let case = one().checked().task(json!({"healthCheck": {"startPeriod": 120}, "behavior": {"readyAfter": 50}}));
    let run = case.sicken(80, 1).run(100);
    assert_eq!((run.task("web-1").healthy_at, run.task("web-1").unhealthy_at), (Some(65), Some(85)));
}

#[test]
fn health_6_a_new_target_needs_one_success() {
    assert_eq!(one().service(json!({"targetGroup": {}})).run(100).task("web-1").healthy_at, Some(25 + 30));
}

#[test]
fn health_7_the_grace_period_delays_a_container_verdict_and_makes_nothing_healthy() {
    let case = one().checked().task(json!({"behavior": {"neverHealthy": true}}));
    let run = case.service(json!({"healthCheckGracePeriodSeconds": 100})).run(120);
    assert_eq!((run.task("web-1").healthy_at, run.launches()), (None, vec![0, 115]));
}
