//! The limit on total work: what it must admit, and what it must cut short.

use loopscope::scenario::read::Document;
use loopscope::scenario::{Seconds, limits};
use loopscope::scheduler::LAUNCHES_PER_MINUTE;
use serde_json::{Value, json};

fn horizon(scenario: Value) -> Seconds {
    Document::from(scenario).script().unwrap().horizon()
}

fn cluster(instances: u32, daemons: u32, replicas: u32, desired: u32) -> Value {
    let daemon =
        |n| json!({ "serviceName": format!("d{n}"), "taskDefinition": "app:1", "schedulingStrategy": "DAEMON" });
    let replica = |n| json!({ "serviceName": format!("s{n}"), "taskDefinition": "app:1", "desiredCount": desired });
    json!({
        "version": 1, "until": 0,
        "instances": [{ "id": "i", "count": instances, "cpu": 8192, "memory": 16384 }],
        "taskDefinitions": { "app:1": { "memory": 1 } },
        "services": (0..replicas).map(replica).chain((0..daemons).map(daemon)).collect::<Value>(),
    })
}

#[test]
fn large_real_clusters_are_admitted() {
    assert!(horizon(serde_json::from_str(include_str!("../../benches/large.json")).unwrap()) >= 86_400);
    assert!(horizon(cluster(1000, 10, 1000, 50)) >= 3600);
    assert_eq!(horizon(cluster(1000, 0, 1, 5000)), limits::UNTIL_SECONDS);
}

#[test]
fn room_set_aside_for_many_daemons_is_work() {
    // 51,000 tasks, 51 × 2,000 looks and 50 × 990 × 1,000 daemons make 49,653,000 a pass, so 40 passes.
    assert_eq!(horizon(cluster(50, 1000, 1000, 1)), 200);
}

#[test]
fn tasks_that_linger_in_deprovisioning_are_work() {
    let mut scenario = cluster(1, 0, 1, 500);
    scenario["timings"] = json!({ "deprovisioning": 86_400 });
    // 3,456 passes of 5 s can launch 144,000 tasks, and 3,456 × (502 + 4 × 144,000) is just under the limit.
    assert_eq!(3456 * 5 / 60 * LAUNCHES_PER_MINUTE, 144_000);
    assert!((17_280..17_400).contains(&horizon(scenario)));
}

#[test]
fn a_high_ceiling_is_work_even_if_an_update_sets_it_for_a_while() {
    let with_ceiling = |percent: u32| {
        let update = |at: u32, percent: u32| {
            let limits = json!({ "maximumPercent": percent });
            json!({ "at": at, "do": "updateService", "service": "s0", "deploymentConfiguration": limits })
        };
        let mut scenario = cluster(1, 0, 1, 500);
        scenario["actions"] = json!([update(10, percent), update(9000, 200)]);
        horizon(scenario)
    };
    assert_eq!(with_ceiling(600), limits::UNTIL_SECONDS);
    assert!((17_280..17_400).contains(&with_ceiling(1_000_000)));
}

#[test]
fn placing_failed_tasks_again_and_again_is_work() {
    let (mut declared, mut later) = (cluster(1000, 10, 1000, 1), cluster(1000, 10, 1000, 1));
    declared["taskDefinitions"]["app:1"]["behavior"] = json!({ "crashAfter": 1 });
    later["actions"] =
        json!([{ "at": 9, "do": "setBehavior", "taskDefinition": "app:1", "behavior": { "crashAfter": 1 } }]);
    // 11,000 tasks, 1,001 × 1,010 looks and 1,000 × 1,000 × 11 for placing make 12,022,010 a pass, so 166 passes.
    assert_eq!([declared, later].map(horizon), [830; 2]);
}
