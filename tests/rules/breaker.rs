//! The deployment circuit breaker.

use crate::support::*;

fn guarded(desired: u32, mut breaker: Value) -> Case {
    breaker["enable"] = true.into();
    cluster("a1 b1 c1", desired).service(json!({"deploymentConfiguration": {"deploymentCircuitBreaker": breaker}}))
}

fn threshold(desired: u32, breaker: Value) -> u32 {
    guarded(desired, breaker).script().unwrap().scenario().services[0].breaker().threshold(desired).unwrap()
}

fn failures(run: &Run) -> &Value {
    &run.web()["deployments"][0]["failedTasks"]
}

#[test]
fn a12_a13_a14_a15_the_default_threshold_is_half_clamped_to_3_and_200() {
    assert_eq!([1, 25, 400, 800].map(|desired| threshold(desired, json!({}))), [3, 13, 200, 200]);
}

#[test]
fn d7_the_default_threshold_rounds_up() {
    assert_eq!([6, 7, 10, 398, 399].map(|desired| threshold(desired, json!({}))), [3, 4, 5, 199, 200]);
}

#[test]
fn a16_an_unbounded_percentage_is_not_clamped() {
    assert_eq!(threshold(800, json!({"thresholdConfiguration": {"type": "UNBOUNDED_PERCENT", "value": 50}})), 400);
}

#[test]
fn a17_a_count_of_five_fails_at_five_failures() {
    let breaker = json!({"resetOnHealthyTask": false, "thresholdConfiguration": {"type": "COUNT", "value": 5}});
    // A ceiling of 11 lets one task try at a time.
    let run = guarded(10, breaker).percents(100, 110).deploy(100, "bad:1").run(3600);
    assert_eq!((run.rollout(), run.tasks.len(), failures(&run)), ("FAILED", 15, &json!(5)));
}

#[test]
fn a18_the_third_failed_launch_fails_the_deployment() {
    let run = guarded(1, json!({})).deploy(100, "bad:1").run(3600);
    assert_eq!((run.rollout(), run.tasks.len()), ("FAILED", 4));
    assert_eq!(run.when("deployment failed"), [run.task("web-4").stopped_at.unwrap()]);
}

#[test]
fn a19_a_rollback_in_progress_is_no_target_for_the_next() {
    // With a minimum of 0 the first revision is gone when the breaker trips, so going back to it takes 55 s.
    let case = guarded(1, json!({"rollback": true})).percents(0, 200).deploy(100, "bad:1");
    let tripped = case.run(600).when("rolling back")[0];
    assert_eq!(case.run(tripped + 5).deployments()[1], "web:1 PRIMARY IN_PROGRESS");
    let run = case.deploy(tripped + 10, "bad:1").run(3600);
    assert_eq!((run.when("rolling back").len(), &*run.deployments()[0]), (1, "bad:1 PRIMARY FAILED"));
}

#[test]
fn d8_a_healthy_task_resets_the_count_unless_told_not_to() {
    // One task tries at a time: two fail their checks, one passes, and then more fail.
    let case = |reset: bool| {
        let behave = |sick: bool| json!({"taskDefinition": "web:2", "behavior": {"neverHealthy": sick}});
        let case = guarded(4, json!({"resetOnHealthyTask": reset})).percents(100, 125).checked();
        let case = case.at(99, "setBehavior", behave(true)).deploy(100, "web:2");
        case.at(145, "setBehavior", behave(false)).at(175, "setBehavior", behave(true))
    };
    let lenient = case(true).run(600);
    let new = &lenient.tasks[4..9];
    assert_eq!(
        new.iter().map(|task| task.healthy_at.is_some()).collect::<Vec<_>>(),
        [false, false, true, false, false]
    );
    let after_five = case(true).run(new[4].unhealthy_at.unwrap());
    assert_eq!((after_five.rollout(), failures(&after_five)), ("IN_PROGRESS", &json!(2)));
    assert_eq!(case(false).run(600).when("deployment failed"), [new[3].unhealthy_at.unwrap()]);
}

#[test]
fn cb_1_without_the_breaker_a_broken_rollout_retries_for_ever() {
    let run = cluster("a1", 1).deploy(100, "bad:1").run(86_400);
    assert_eq!(run.rollout(), "IN_PROGRESS");
    assert!(*run.launches().last().unwrap() > 86_400 - 1700);
}

#[test]
fn cb_6_a_full_cluster_can_cause_a_rollback() {
    let run = guarded(3, json!({"rollback": true})).task(json!({"memory": 8192})).deploy(100, "web:2").run(600);
    assert_eq!(run.deployments(), ["web:2 INACTIVE FAILED", "web:1 PRIMARY COMPLETED"]);
}

#[test]
fn cb_8_a_crash_before_turning_healthy_counts() {
    let case = guarded(1, json!({})).revision("web:2", json!({"behavior": {"crashAfter": 5}}));
    let run = case.deploy(100, "web:2").run(600);
    assert_eq!((run.rollout(), run.tasks.len()), ("FAILED", 4));
}

#[test]
fn throt_7_a_healthy_rollout_in_waves_does_not_trip_the_breaker() {
    let case = guarded(6, json!({"rollback": true})).with(json!({"instances": [host("a1")]}));
    assert_eq!(case.deploy(100, "web:2").run(600).deployments()[0], "web:2 PRIMARY COMPLETED");
}
