//! AZ rebalancing.

use crate::support::*;

/// The service settles on `first`, and the instances of `later` join at second 100.
fn skewed(first: &str, later: &str, desired: u32) -> Case {
    later.split(' ').fold(cluster(first, desired).rebalancing(), |case, id| case.at(100, "addInstance", host(id)))
}

#[test]
fn a39_a_task_starts_in_the_empty_zone_before_one_stops() {
    let run = skewed("a1", "b1", 2).run(600);
    // The first check after second 100 is at 120.
    assert_eq!((run.launches(), run.stops(), run.tally("a b")), (vec![0, 0, 120], vec![175], vec![1, 1]));
}

#[test]
fn a40_one_and_two_is_balanced() {
    let run = cluster("a1 b1", 3).rebalancing().run(3600);
    assert_eq!((run.sorted_tally("a b"), run.tasks.len()), (vec![1, 2], 3));
}

#[test]
fn a41_one_two_and_two_is_balanced() {
    let run = cluster("a1 b1 c1", 5).rebalancing().run(3600);
    assert_eq!((run.sorted_tally("a b c"), run.tasks.len()), (vec![1, 2, 2], 5));
}

#[test]
fn a42_zone_spread_then_binpack_is_eligible() {
    assert_eq!(
        skewed("a1", "b1", 2).strategy(&[("spread", ZONE), ("binpack", "memory")]).run(600).tally("a b"),
        [1, 1]
    );
}

#[test]
fn d22_three_three_and_none_takes_two_moves_one_at_a_time() {
    let run = skewed("a1 b1", "c1", 6).run(3600);
    assert_eq!((run.tally("a b c"), run.tasks.len(), run.range(100, Task::alive)), (vec![2, 2, 2], 8, (6, 7)));
}

#[test]
fn d23_three_one_and_one_takes_one_move() {
    let small = json!({"memory": 1024});
    let case = skewed("a1 b1 c1", "b2 c2", 5).instance(1, small.clone()).instance(2, small);
    assert_eq!(case.run(99).tally("a b c"), [3, 1, 1]);
    let run = case.run(3600);
    assert_eq!((run.tally("a"), run.sorted_tally("b c"), run.tasks.len()), (vec![2], vec![1, 2], 6));
}

#[test]
fn az_3_an_ineligible_service_is_warned_and_left_alone() {
    let case = skewed("a1", "b1", 2);
    for case in [
        case.clone().percents(50, 100),
        case.clone().strategy(&[("binpack", "memory"), ("spread", ZONE)]),
        case.member_of("attribute:ecs.availability-zone in [a, b]"),
    ] {
        let run = case.run(600);
        assert_eq!(run.tally("a b"), [2, 0]);
        assert!(run.report["warnings"][0].as_str().unwrap().contains("availabilityZoneRebalancing"));
    }
}

#[test]
fn az_5_it_waits_for_steady_state() {
    let run = skewed("a1", "b1", 2).task(json!({"healthCheck": {"interval": 300}})).run(600);
    // Healthy at 315, and the next check is at 360.
    assert_eq!(run.launches(), [0, 0, 360]);
}

#[test]
fn az_8_with_no_room_in_the_empty_zone_it_reports_and_stops_nothing() {
    let run = cluster("a1 b1", 2).rebalancing().instance(1, json!({"memory": 512})).run(600);
    assert_eq!((run.tally("a b"), run.stops().len()), (vec![2, 0], 0));
    assert!(run.said("is unable to place a task in b"));
}

#[test]
fn az_9_a_deployment_ends_it() {
    assert_eq!(skewed("a1", "b1", 2).deploy(130, "web:2").run(600).when("stopped AZ Rebalancing."), [130]);
}
