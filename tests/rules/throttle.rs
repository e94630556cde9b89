//! The launch throttle.

use crate::support::*;

fn broken() -> Case {
    cluster("a1", 1).service(json!({"taskDefinition": "bad:1"}))
}

#[test]
fn d15_the_pauses_double_up_to_27_minutes() {
    assert_eq!(broken().run(6000).pauses(), [10, 20, 40, 80, 160, 320, 640, 1280, 1620, 1620]);
}

#[test]
fn d16_a_crash_loop_is_not_throttled() {
    let run = cluster("a1", 1).task(json!({"behavior": {"crashAfter": 1}})).run(1000);
    // RUNNING at 15, dead at 16, and the next pass is at 20.
    assert_eq!(run.launches(), (0..=1000).step_by(20).collect::<Vec<_>>());
    assert!(!run.said(THROTTLED));
}

#[test]
fn throt_2_a_lack_of_room_is_throttled_too() {
    let run = cluster("a1", 1).task(json!({"memory": 9000})).run(200);
    assert_eq!((run.when(NO_PLACE), run.when(THROTTLED)[0]), (vec![0, 10, 30, 70, 150], 30));
}

#[test]
fn throt_6_an_update_clears_the_throttle_and_a_repair_alone_does_not() {
    // The seventh failure is at 735, so the next try is due at 1375.
    let repaired = broken().at(800, "setBehavior", json!({"taskDefinition": "bad:1", "behavior": {}}));
    assert_eq!(repaired.run(2000).launches()[7..], [1375]);
    assert_eq!(broken().deploy(800, "web:1").run(2000).launches()[7..], [800]);
    assert_eq!(repaired.scale(900, 1).run(2000).launches()[7..], [900]);
}

#[test]
fn throt_7_the_event_starts_with_the_third_failure() {
    let run = broken().run(100);
    assert_eq!(run.when(THROTTLED), [run.task("web-3").stopped_at.unwrap()]);
}

#[test]
fn throt_7_reaching_running_starts_the_curve_again() {
    let behave = |fails: bool| json!({"taskDefinition": "bad:1", "behavior": {"failsToStart": fails}});
    let case = broken().at(100, "setBehavior", behave(false)).at(300, "setBehavior", behave(true));
    assert_eq!(case.at(300, "crashTask", json!({"service": "web"})).run(370).pauses(), [10, 20, 40, 10, 20]);
}

#[test]
fn a_scenario_can_give_its_own_curve_whose_last_pause_repeats() {
    assert_eq!(broken().with(json!({"timings": {"throttle": [30, 100]}})).run(300).pauses(), [30, 100, 100]);
}
