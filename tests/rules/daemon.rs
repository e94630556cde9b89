//! The DAEMON strategy.

use crate::support::*;

fn daemon(ids: &str) -> Case {
    cluster(ids, 0).service(json!({"schedulingStrategy": "DAEMON", "desiredCount": null}))
}

/// The daemon comes second in the file, so that its priority is not an accident of order.
fn with_logs(ids: &str, replicas: u32) -> Case {
    let logs = json!({"serviceName": "logs", "taskDefinition": "logs:1", "schedulingStrategy": "DAEMON"});
    cluster(ids, replicas).revision("logs:1", json!({"memory": 1024})).push("services", logs)
}

#[test]
fn d21_draining_and_unmatched_instances_get_no_task() {
    let run = daemon("a1 a2 a3 a4 a5").member_of("ec2InstanceId != a5").on(0, "drainInstance", "a4").run(100);
    assert_eq!(run.tally("a1 a2 a3 a4 a5"), [1, 1, 1, 0, 0]);
}

#[test]
fn daemon_2_a_task_whose_host_no_longer_matches_is_stopped() {
    let case = daemon("a1 b1").member_of("attribute:retired !exists");
    let run = case.at(100, "setAttributes", json!({"instance": "a1", "attributes": {"retired": "yes"}})).run(200);
    assert_eq!((run.stops(), run.tally("a1 b1")), (vec![100], vec![0, 1]));
}

#[test]
fn daemon_3_the_daemon_gets_a_new_instance_before_waiting_replicas() {
    let run = with_logs("a1", 20).at(101, "addInstance", host("b1")).run(600);
    assert_eq!((run.running("logs"), run.running("web")), (2, 14));
}

#[test]
fn daemon_3_its_room_is_set_aside_while_it_has_no_task() {
    let behave = |fails: bool| json!({"taskDefinition": "logs:1", "behavior": {"failsToStart": fails}});
    let run = with_logs("a1", 8).at(0, "setBehavior", behave(true)).at(300, "setBehavior", behave(false)).run(1000);
    assert_eq!((run.running("logs"), run.running("web")), (1, 7));
}

#[test]
fn daemon_4_it_leaves_a_draining_instance_last() {
    let run = with_logs("a1 b1", 2).on(100, "drainInstance", "a1").run(300);
    let on_a1 = |service: &str| {
        run.tasks.iter().find(|task| task.service == service && task.instance.as_deref() == Some("a1")).unwrap()
    };
    assert!(on_a1("logs").stopping_at.unwrap() >= on_a1("web").stopped_at.unwrap());
    assert_eq!(run.tally("a1"), [0]);
}

#[test]
fn daemon_6_a_rollout_stops_each_task_before_its_successor_starts() {
    let run = daemon("a1 b1").deploy(100, "web:2").run(300);
    assert_eq!((run.stops(), &run.launches()[2..]), (vec![100, 100], &[105, 105][..]));
    let gentle = daemon("a1 b1").percents(50, 100).deploy(100, "web:2").run(400);
    assert_eq!((gentle.range(100, Task::healthy).0, gentle.rollout()), (1, "COMPLETED"));
}

#[test]
fn daemon_8_a_replica_can_ask_for_the_daemons_group() {
    let constraint = json!({"placementConstraints": [{"type": "memberOf", "expression": "ec2InstanceId == b1"}]});
    let run = with_logs("a1 b1", 3).patch("/services/1", constraint).member_of("task:group == service:logs").run(100);
    assert_eq!(run.tally("a1 b1"), [0, 4]);
}
