//! Each public incident: what happened, and that its fix works. `docs/fidelity.md` gives the sources.

use crate::support::*;

fn incident(slug: &str) -> Case {
    built_in(&format!("incident-{slug}"))
}

#[track_caller]
fn assert_stuck(case: &Case, cause: &str) {
    let run = case.run(7200);
    assert_eq!((run.rollout(), run.tally("web:2"), run.said(cause)), ("IN_PROGRESS", vec![0], true));
}

#[track_caller]
fn assert_completes(case: Case) -> Run {
    let run = case.run(1200);
    assert_eq!(run.rollout(), "COMPLETED");
    run
}

#[test]
fn rounding_hangs_one_or_two_tasks_but_not_three() {
    let case = incident("rounding");
    assert_stuck(&case, DEADLOCKED);
    assert_stuck(&case.clone().service(json!({"desiredCount": 2})), DEADLOCKED);
    assert_completes(case.clone().service(json!({"desiredCount": 3})));
    assert_completes(case.percents(100, 200));
}

#[test]
fn a_host_port_needs_a_spare_instance_a_lower_minimum_or_dynamic_ports() {
    let case = incident("host-port");
    assert_stuck(&case, "already using a port");
    assert_completes(case.clone().push("instances", host("a2")));
    assert_completes(case.clone().percents(50, 200));
    assert_completes(case.task(json!({"hostPorts": [0]})));
}

#[test]
fn no_room_for_both_needs_downtime_or_capacity() {
    let case = incident("no-room");
    assert_stuck(&case, "insufficient memory");
    assert_eq!(assert_completes(case.clone().percents(0, 200)).range(60, Task::running).0, 0);
    assert_eq!(assert_completes(case.push("instances", host("a2"))).range(60, Task::running).0, 1);
}

#[test]
fn a_lopsided_service_stays_so_without_rebalancing() {
    let case = incident("lopsided");
    assert_eq!((case.run(69).tally("a b"), case.run(7200).tally("a b")), (vec![2, 2], vec![4, 0]));
    assert_eq!(case.rebalancing().run(1200).tally("a b"), [2, 2]);
}

#[test]
fn a_forced_deployment_evens_the_zones_only_if_old_tasks_stop_first() {
    // Spread counts the old tasks too (PLACE-15), so starting all four first only moves the skew.
    let case = incident("lopsided").update(300, json!({"forceNewDeployment": true}));
    assert_eq!(case.run(1200).tally("a b"), [0, 4]);
    assert_eq!(case.percents(50, 100).run(1200).tally("a b"), [2, 2]);
}

#[test]
fn skewed_fargate_tasks_need_rebalancing() {
    assert_eq!(incident("fargate-skew").run(7200).tally("a b"), [2, 0]);
    assert_eq!(incident("fargate-skew").rebalancing().run(1200).tally("a b"), [1, 1]);
}

#[test]
fn spread_releases_no_instance_until_binpack_or_a_drain_empties_some() {
    let case = incident("idle-instances");
    let run = case.run(7200);
    assert_eq!((run.pool(), run.tally("i-1 i-2 i-3")), (3, vec![1, 1, 1]));
    assert_eq!(case.clone().strategy(&[("binpack", "memory")]).run(1200).pool(), 1);
    assert_eq!(case.on(100, "drainInstance", "i-1").on(100, "drainInstance", "i-2").run(1500).pool(), 1);
}

#[test]
fn a_full_instance_gets_its_daemon_only_when_room_is_freed() {
    let run = incident("missing-daemon").run(7200);
    assert_eq!((run.running("logs"), run.stops().len()), (1, 0));
    assert_eq!(incident("missing-daemon").scale(200, 6).run(600).running("logs"), 2);
}

#[test]
fn a_short_grace_period_replaces_tasks_for_ever_with_no_throttle() {
    let case = incident("grace-period");
    for case in [case.clone(), case.clone().service(json!({"healthCheckGracePeriodSeconds": 170}))] {
        let run = case.run(3600);
        assert_eq!((run.count(|task| task.healthy_at.is_some()), run.said(THROTTLED)), (0, false));
        assert!(*run.launches().last().unwrap() > 3300);
    }
    assert_eq!(assert_completes(case.service(json!({"healthCheckGracePeriodSeconds": 200}))).tasks.len(), 1);
}

#[test]
fn overloaded_tasks_keep_running_until_replaced_only_with_headroom() {
    assert_eq!(incident("overload").play().range(35, Task::running).0, 4);
    assert_eq!(incident("overload").percents(50, 200).play().range(35, Task::running).0, 6);
}

#[test]
fn a_failed_first_deployment_waits_for_a_good_revision() {
    let case = incident("first-deployment");
    let run = case.run(7200);
    assert_eq!((run.rollout(), run.tasks.len(), run.said("rolling back")), ("FAILED", 3, false));
    assert_completes(case.revision("web:2", json!({"memory": 512})).deploy(200, "web:2"));
}

#[test]
fn a_check_that_never_passes_pulls_the_image_hundreds_of_times_a_day() {
    let case = incident("endless-pulls");
    let run = case.run(86_400);
    assert!(run.tasks.len() > 200 && !run.said(THROTTLED));
    assert_eq!(assert_completes(case.task(json!({"behavior": null}))).tasks.len(), 1);
}

#[test]
fn a_task_that_never_starts_looks_dead_until_a_new_definition() {
    let run = built_in("throttle").play();
    assert!(run.launches().windows(2).any(|pair| pair[1] - pair[0] > 300));
    assert_eq!((run.count(|task| task.created_at == 900), run.rollout()), (2, "COMPLETED"));
}

#[test]
fn a_task_of_nearly_the_nominal_memory_must_shrink() {
    let run = incident("nominal-memory").run(7200);
    assert_eq!((run.tasks.len(), run.said("insufficient memory")), (0, true));
    assert_completes(incident("nominal-memory").task(json!({"memory": 400})));
}

#[test]
fn three_network_interfaces_hold_two_tasks_whatever_their_size() {
    let case = incident("network-interfaces");
    assert_eq!(case.run(7200).running("web"), 2);
    assert_eq!(case.clone().task(json!({"cpu": 1, "memory": 1})).play().running("web"), 2);
    assert_completes(case.clone().instance(0, json!({"eniTrunking": true})));
    assert_completes(case.task(json!({"networkMode": "bridge"})));
}

#[test]
fn a_drain_with_no_spare_room_needs_capacity_or_a_lower_minimum() {
    let case = incident("stuck-drain");
    assert_eq!(case.run(7200).tally("a1"), [2]);
    assert_eq!(case.clone().at(200, "addInstance", host("c1")).run(600).tally("a1 c1"), [0, 2]);
    assert_eq!(case.percents(50, 200).run(600).tally("a1"), [0]);
}

#[test]
fn a_silent_agents_task_is_replaced_only_once_the_instance_is_terminated() {
    let case = incident("silent-agent");
    let run = case.run(299);
    assert_eq!((run.task("web-2").instance.as_deref(), run.running("web"), run.tasks.len()), (Some("a1"), 2, 3));
    assert_eq!(case.play().launches()[3..], [330]);
}

#[test]
fn a_minimum_of_50_halves_capacity_during_a_deployment() {
    assert_eq!(incident("half-capacity").play().range(65, Task::healthy).0, 2);
    assert_eq!(incident("half-capacity").percents(100, 200).play().range(65, Task::healthy).0, 4);
}
