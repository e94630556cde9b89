//! The control loop and rolling deployments.

use crate::support::*;

/// `web:2` goes out at second 100.
fn rollout(desired: u32, minimum: u32, maximum: u32) -> Case {
    cluster("a1 b1", desired).percents(minimum, maximum).deploy(100, "web:2")
}

fn floor_and_ceiling(desired: u32, minimum: u32, maximum: u32) -> (u32, u32) {
    let script = rollout(desired, minimum, maximum).script().unwrap();
    let service = &script.scenario().services[0];
    (service.floor(desired), service.ceiling(desired))
}

/// The (old, new) counts of six tasks' rollout. AWS's walk-throughs show a stop before the launch that it allows.
fn walk_through(room: u32, minimum: u32) -> Vec<(usize, usize)> {
    let case = cluster("a1", 6).instance(0, json!({"memory": room * 1024})).percents(minimum, 200);
    let run = case.task(json!({"behavior": {"stopsAfter": 0}})).deploy(100, "web:2").run(600);
    let alive = |key: &str, second: u32| run.count(|task| task.task_definition == key && task.alive(second));
    let mut states: Vec<_> = (99..600)
        .flat_map(|at| [(alive("web:1", at), alive("web:2", at - 1)), (alive("web:1", at), alive("web:2", at))])
        .collect();
    states.dedup();
    states
}

#[test]
fn loop_1_a_stopped_task_is_succeeded_by_a_new_one_at_the_next_pass() {
    let run = cluster("a1", 2).at(101, "crashTask", json!({"task": "web-1"})).run(300);
    assert_eq!(run.launches(), [0, 0, 105]);
    assert_eq!((&*run.task("web-1").last_status, &*run.task("web-3").last_status), ("STOPPED", "RUNNING"));
}

#[test]
fn loop_3_steady_state_is_announced_again_every_six_hours() {
    assert_eq!(cluster("a1", 1).run(50_000).when("steady state"), [55, 55 + 21_600, 55 + 43_200]);
}

#[test]
fn loop_5_starting_tasks_count_so_none_is_launched_twice() {
    let run = cluster("a1", 3).with(json!({"timings": {"pending": 200}})).run(100);
    assert_eq!(run.launches(), [0, 0, 0]);
    assert_eq!((&run.web()["pendingCount"], &run.web()["runningCount"]), (&json!(3), &json!(0)));
}

#[test]
fn loop_6_a_desired_count_of_zero_pauses_the_service() {
    let run = cluster("a1", 2).scale(100, 0).scale(300, 1).run(400);
    assert_eq!((run.stops(), run.launches()), (vec![100, 100], vec![0, 0, 300]));
}

#[test]
fn a1_half_of_four_may_stop_first() {
    assert_eq!(floor_and_ceiling(4, 50, 200).0, 2);
    assert_eq!(rollout(4, 50, 200).run(150).stops(), [100, 100]);
}

#[test]
fn a2_the_floor_rounds_up_so_nothing_stops_first() {
    assert_eq!(floor_and_ceiling(2, 75, 200).0, 2);
    assert_eq!(rollout(2, 75, 200).run(300).stops(), [155, 155]);
}

#[test]
fn a3_four_new_tasks_start_before_any_old_one_stops() {
    let run = rollout(4, 100, 200).run(300);
    assert_eq!((&run.launches()[4..], run.stops()), (&[100; 4][..], vec![155; 4]));
}

#[test]
fn a4_the_ceiling_rounds_down_so_nothing_starts_first() {
    let run = rollout(3, 50, 125).run(600);
    assert_eq!((run.range(0, Task::counted).1, run.rollout()), (3, "COMPLETED"));
}

#[test]
fn a5_two_stop_and_then_two_start() {
    let run = rollout(4, 50, 100).run(150);
    assert_eq!((run.stops(), &run.launches()[4..]), (vec![100, 100], &[105, 105][..]));
}

#[test]
fn a6_room_for_eight_rolls_in_pairs() {
    assert_eq!(walk_through(8, 100), [(6, 0), (6, 2), (4, 2), (4, 4), (2, 4), (2, 6), (0, 6)]);
}

#[test]
fn a7_a_minimum_of_half_stops_three_first() {
    assert_eq!(walk_through(8, 50), [(6, 0), (3, 0), (3, 5), (0, 5), (0, 6)]);
}

#[test]
fn a8_room_for_ten_starts_all_six_together() {
    assert_eq!(walk_through(10, 50), [(6, 0), (3, 0), (3, 6), (0, 6)]);
}

#[test]
fn d1_one_task_at_50_and_150_hangs() {
    let run = rollout(1, 50, 150).run(3600);
    assert_eq!((run.tally("web:1 web:2"), run.rollout()), (vec![1, 0], "IN_PROGRESS"));
    assert!(run.said(DEADLOCKED));
}

#[test]
fn d2_three_tasks_at_75_and_125_hang() {
    assert_eq!(floor_and_ceiling(3, 75, 125), (3, 3));
    let run = rollout(3, 75, 125).run(3600);
    assert_eq!((run.tally("web:1 web:2"), run.said(DEADLOCKED)), (vec![3, 0], true));
}

#[test]
fn d3_a_minimum_of_zero_leaves_a_gap_with_no_task() {
    let run = rollout(1, 0, 100).run(300);
    assert_eq!((run.range(100, Task::running), run.rollout()), ((0, 1), "COMPLETED"));
}

#[test]
fn d4_five_tasks_at_50_and_150_stay_between_three_and_seven() {
    assert_eq!(floor_and_ceiling(5, 50, 150), (3, 7));
    let run = rollout(5, 50, 150).run(600);
    assert_eq!((run.range(100, Task::healthy).0, run.range(100, Task::counted).1), (3, 7));
}

#[test]
fn d5_one_spare_slot_takes_four_rounds() {
    // A round is 55 s to turn healthy, and 5 s for the old task to exit.
    assert_eq!(rollout(4, 100, 125).run(600).launches()[4..], [100, 160, 220, 280]);
}

#[test]
fn d6_a_fixed_port_on_every_instance_hangs_the_rollout() {
    let run = cluster("a1 b1 c1", 3).task(json!({"hostPorts": [80]})).deploy(100, "web:2").run(3600);
    assert_eq!((run.tally("web:1 web:2"), run.said(NO_PLACE)), (vec![3, 0], true));
}

#[test]
fn task_6_a_stopping_task_holds_its_place_under_the_ceiling() {
    let run = rollout(1, 0, 100).task(json!({"behavior": {"stopsAfter": 25}})).run(300);
    assert_eq!(run.launches(), [0, 125]);
}

#[test]
fn deploy_4_only_some_updates_start_a_deployment() {
    for (update, deployments) in [
        (json!({"taskDefinition": "web:2"}), 2),
        (json!({"forceNewDeployment": true}), 2),
        (json!({"targetGroup": {}}), 2),
        (json!({"taskDefinition": "web:1"}), 1),
        (json!({"desiredCount": 3}), 1),
        (json!({"deploymentConfiguration": {"minimumHealthyPercent": 50}}), 1),
        (json!({"placementStrategy": [{"type": "random"}]}), 1),
        (json!({"placementConstraints": [{"type": "distinctInstance"}]}), 1),
        (json!({"capacityProviderStrategy": [{"capacityProvider": "other", "weight": 1}]}), 1),
        (json!({"healthCheckGracePeriodSeconds": 60}), 1),
        (json!({"availabilityZoneRebalancing": "ENABLED"}), 1),
    ] {
        assert_eq!(cluster("a1", 2).update(100, update.clone()).run(110).deployments().len(), deployments, "{update}");
    }
}

#[test]
fn an_update_keeps_the_percentage_that_it_leaves_out() {
    let update = json!({"taskDefinition": "web:2", "deploymentConfiguration": {"maximumPercent": 100}});
    assert_eq!(cluster("a1", 4).percents(50, 200).update(100, update).run(150).stops(), [100, 100]);
}

#[test]
fn deploy_5_a_superseded_deployment_is_active_until_its_tasks_are_gone() {
    let case = rollout(2, 100, 200);
    assert_eq!(case.run(120).deployments(), ["web:2 PRIMARY IN_PROGRESS", "web:1 ACTIVE COMPLETED"]);
    assert_eq!(case.run(200).deployments(), ["web:2 PRIMARY COMPLETED", "web:1 INACTIVE COMPLETED"]);
}

#[test]
fn deploy_9_a_revision_that_never_worked_does_not_block_its_fix() {
    let case = cluster("a1", 2).checked().revision("web:1", json!({"behavior": {"neverHealthy": true}}));
    let run = case.deploy(100, "web:2").run(300);
    assert_eq!((run.tally("web:1 web:2"), run.rollout()), (vec![0, 2], "COMPLETED"));
}
