//! Draining, Spot, silent agents and lost instances.

use crate::support::*;

/// Four tasks on `a1`, which drains at second 100 with `b1` empty beside it.
fn drain(minimum: u32, maximum: u32) -> Case {
    cluster("a1", 4).percents(minimum, maximum).at(90, "addInstance", host("b1")).on(100, "drainInstance", "a1")
}

#[test]
fn a9_a_minimum_of_half_lets_two_stop_at_once() {
    assert_eq!(drain(50, 200).run(150).stops(), [100, 100]);
}

#[test]
fn a10_four_start_and_then_four_stop() {
    let run = drain(100, 200).run(300);
    assert_eq!((&run.launches()[4..], run.stops()), (&[100; 4][..], vec![155; 4]));
    assert_eq!(run.host("a1")["status"], "DRAINING");
}

#[test]
fn a11_both_at_100_nothing_starts_or_stops() {
    let run = drain(100, 100).run(3600);
    assert_eq!((run.tasks.len(), run.tally("a1")), (4, vec![4]));
    assert_eq!(run.report["warnings"].as_array().unwrap().len(), 1);
}

#[test]
fn drain_1_an_instance_set_back_to_active_takes_tasks_again() {
    let run = cluster("a1", 1).on(0, "drainInstance", "a1").on(8, "activateInstance", "a1").run(100);
    assert_eq!(run.launches(), [10]);
}

#[test]
fn drain_2_a_pending_task_stops_at_once() {
    let run = cluster("a1", 1).on(5, "drainInstance", "a1").run(100);
    assert_eq!((run.stops(), run.task("web-1").started_at), (vec![5], None));
}

#[test]
fn drain_3_with_no_headroom_a_replacement_waits_for_the_stop() {
    let run = drain(50, 100).run(400);
    assert_eq!((run.launches()[4], run.range(0, Task::counted).1, run.tally("b1")), (105, 4, vec![4]));
}

#[test]
fn drain_6_a_spot_instance_drains_and_is_gone_two_minutes_later() {
    let case = cluster("a1", 1).on(100, "interruptSpot", "a1");
    assert_eq!(case.run(219).host("a1")["status"], "DRAINING");
    assert_eq!(case.run(300).task("web-1").stopped_at, Some(220));
}

#[test]
fn drain_8_a_silent_instance_takes_no_tasks_and_its_health_is_frozen() {
    let case = cluster("a1", 1).checked().at(90, "addInstance", host("b1")).on(95, "disconnectAgent", "a1");
    let case = case.sicken(100, 1).scale(200, 3).on(600, "reconnectAgent", "a1");
    let run = case.run(599);
    assert_eq!((&*run.task("web-1").health_status, run.tally("a1 b1")), ("HEALTHY", vec![1, 2]));
    assert_eq!(case.run(700).task("web-1").last_status, "STOPPED");
}

#[test]
fn drain_8_a_task_told_to_stop_waits_for_its_agent() {
    let case = cluster("a1", 1).on(90, "disconnectAgent", "a1").scale(100, 0).on(500, "reconnectAgent", "a1");
    assert_eq!(case.run(499).task("web-1").last_status, "STOPPING");
    assert_eq!(case.run(510).task("web-1").last_status, "STOPPED");
}

#[test]
fn drain_10_tasks_die_with_their_instance_and_are_missed_30_seconds_later() {
    let run = cluster("a1 b1", 2).on(100, "terminateInstance", "a1").run(200);
    assert_eq!((run.stops(), run.launches()), (vec![100], vec![0, 0, 130]));
    assert_eq!(run.host("a1")["status"], "INACTIVE");
}

#[test]
fn drain_10_an_instance_that_was_already_silent_is_never_deregistered() {
    let run = cluster("a1 b1", 2).on(90, "disconnectAgent", "a1").on(100, "terminateInstance", "a1").run(600);
    assert_eq!((&run.host("a1")["status"], &run.host("a1")["agentConnected"]), (&json!("ACTIVE"), &json!(false)));
}

#[test]
fn each_entry_with_no_zone_is_dealt_round_the_zones_from_the_first() {
    let entry = |id: &str, count: u32| json!({"id": id, "count": count, "cpu": 1, "memory": 1});
    let run = cluster("", 0).with(json!({"instances": [entry("x", 1), entry("y", 1), entry("z", 4)]})).run(0);
    assert_eq!(["x", "y", "z-1", "z-2", "z-3", "z-4"].map(|id| &run.host(id)["zone"]), ["a", "a", "a", "b", "c", "a"]);
}

#[test]
fn a_restored_zone_brings_its_instances_back_empty() {
    let case = cluster("a1 b1", 2).at(100, "failZone", json!({"zone": "b"}));
    let run = case.at(300, "restoreZone", json!({"zone": "b"})).run(400);
    assert_eq!((&run.host("b1")["status"], &run.host("b1")["remainingMemory"]), (&json!("ACTIVE"), &json!(8192)));
}

#[test]
fn an_action_whose_target_is_gone_is_reported_and_skipped() {
    let run = cluster("a1 b1", 2).on(100, "terminateInstance", "a1").on(200, "drainInstance", "a1").run(300);
    assert!(run.report["warnings"][0].as_str().unwrap().starts_with("actions[1]"));
    assert_eq!(run.running("web"), 2);
}
