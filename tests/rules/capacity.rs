//! Fargate, provider strategies and launch quotas.

use crate::support::*;

/// Tasks on Fargate and on Fargate Spot.
fn split(desired: u32, base: u32, weights: [u32; 2]) -> Case {
    let shares = json!([
        {"capacityProvider": "FARGATE", "base": base, "weight": weights[0]},
        {"capacityProvider": "FARGATE_SPOT", "weight": weights[1]}
    ]);
    fargate(desired).service(json!({"launchType": null, "capacityProviderStrategy": shares}))
}

fn shares(case: Case) -> Vec<usize> {
    case.run(100).tally("FARGATE FARGATE_SPOT")
}

#[test]
fn a43_equal_weights_split_evenly_after_the_base() {
    assert_eq!(shares(split(3, 3, [1, 1])), [3, 0]);
    assert_eq!(shares(split(11, 3, [1, 1])), [7, 4]);
}

#[test]
fn a44_weights_of_one_and_four() {
    assert_eq!(shares(split(10, 0, [1, 4])), [2, 8]);
}

#[test]
fn d24_a_base_of_two_and_weights_of_one_and_three() {
    assert_eq!(shares(split(10, 2, [1, 3])), [4, 6]);
}

#[test]
fn cap_2_a_tie_goes_to_the_first_provider_and_nothing_spills_over() {
    assert_eq!(shares(split(3, 0, [1, 1])), [2, 1]);
    assert_eq!(shares(split(4, 0, [1, 1]).at(0, "setSpotCapacity", json!({"available": false}))), [2, 0]);
}

#[test]
fn drain_7_a_reclaimed_spot_task_has_its_own_stop_code_and_two_minutes() {
    let case = split(1, 0, [0, 1]).task(json!({"stopTimeout": 120, "behavior": {"stopsAfter": 999}}));
    let run = case.at(100, "reclaimSpotTask", json!({"task": "web-1"})).run(300);
    // Ten more seconds take its network interface away.
    assert_eq!(run.task("web-1").stopped_at, Some(230));
    assert_eq!(run.task("web-1").stop_code.as_deref(), Some("SpotInterruption"));
}

#[test]
fn fargate_3_each_provider_is_spread_over_the_zones_on_its_own() {
    for run in split(6, 0, [1, 1]).runs(0) {
        let mut places: Vec<_> = run.tasks.iter().map(|task| (&task.capacity_provider, &task.zone)).collect();
        places.sort_unstable();
        places.dedup();
        assert_eq!((places.len(), run.count(|task| task.instance.is_some())), (6, 0));
    }
}

#[test]
fn in_5_fargate_scale_in_keeps_the_zones_even() {
    assert!(fargate(9).scale(100, 3).runs(100).iter().all(|run| run.tally("a b c") == [1, 1, 1]));
}

#[test]
fn a48_fargate_launches_100_at_once_and_then_20_a_second() {
    let run = fargate(200).with(json!({"timings": {"loop": 1}})).run(6);
    assert_eq!([0, 1, 2, 5, 6].map(|second| run.count(|task| task.created_at == second)), [100, 20, 20, 20, 0]);
}

#[test]
fn quota_2_a_service_launches_500_tasks_a_minute() {
    let run = cluster("a1", 1100).task(json!({"cpu": 1, "memory": 1})).run(120);
    assert_eq!([59, 119, 120].map(|second| run.count(|task| task.created_at <= second)), [500, 1000, 1100]);
}
