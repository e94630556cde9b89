//! Requests that ECS refuses.

use crate::support::*;

#[track_caller]
fn assert_refused(case: Case, field: &str) {
    let problem = case.script().expect_err(field);
    assert!(problem.path.as_str().ends_with(field), "expected {field}, got {problem:?}");
}

fn web(patch: Value) -> Case {
    cluster("a1", 1).service(patch)
}

#[test]
fn d28_fargate_takes_only_its_own_sizes() {
    let valid = |(cpu, memory): (u32, u32)| fargate(1).task(json!({"cpu": cpu, "memory": memory})).script().is_ok();
    assert_eq!([(256, 2048), (256, 4096), (8192, 20480), (8192, 18432)].map(valid), [true, false, true, false]);
    assert_eq!([(16384, 40960), (16384, 36864), (32768, 249_856), (300, 1024)].map(valid), [true, false, true, false]);
}

#[test]
fn val_1_percentages_on_the_wrong_side_of_100() {
    assert_refused(cluster("a1", 1).percents(101, 200), "minimumHealthyPercent");
    assert_refused(cluster("a1", 1).percents(50, 99), "maximumPercent");
    let update = json!({"deploymentConfiguration": {"maximumPercent": 99}});
    assert_refused(cluster("a1", 1).update(5, update), "actions[0].deploymentConfiguration.maximumPercent");
}

#[test]
fn val_3_a_daemon_on_fargate_or_with_headroom_is_refused_and_its_count_is_ignored() {
    let daemon = json!({"schedulingStrategy": "DAEMON"});
    assert_refused(fargate(1).service(daemon.clone()), "schedulingStrategy");
    assert_refused(web(daemon.clone()).percents(0, 200), "maximumPercent");
    let run = cluster("a1", 5).service(daemon).run(100);
    assert_eq!(run.running("web"), 1);
    assert!(run.report["warnings"][0].as_str().unwrap().contains("desiredCount"));
}

#[test]
fn val_5_fargate_has_no_placement_gpus_or_bridge() {
    assert_refused(fargate(1).strategy(&[("binpack", "cpu")]), "placementStrategy");
    assert_refused(fargate(1).member_of("attribute:x exists"), "placementConstraints");
    assert_refused(fargate(1).task(json!({"gpu": 1})), "gpu");
    assert_refused(fargate(1).task(json!({"networkMode": "bridge"})), "networkMode");
    assert_refused(fargate(1).task(json!({"stopTimeout": 121})), "stopTimeout");
}

#[test]
fn val_6_contradictory_or_incomplete_services() {
    let shares = |first: Value, second: Value| web(json!({"capacityProviderStrategy": [first, second]}));
    let share = |name: &str, base: u32, weight: u32| json!({"capacityProvider": name, "base": base, "weight": weight});
    assert_refused(web(json!({"desiredCount": null})), "desiredCount");
    let both = shares(share("x", 0, 1), share("y", 0, 1)).service(json!({"launchType": "EC2"}));
    assert_refused(both, "capacityProviderStrategy");
    assert_refused(shares(share("x", 1, 1), share("y", 1, 1)), "[1].base");
    assert_refused(shares(share("x", 0, 0), share("y", 0, 0)), "capacityProviderStrategy");
    assert_refused(shares(share("x", 0, 1), share("FARGATE", 0, 1)), "[1].capacityProvider");
    assert_refused(cluster("a1", 1).strategy(&[("binpack", "gpu")]), "placementStrategy[0].field");
    let distinct = json!({"placementConstraints": [{"type": "distinctInstance", "expression": "attribute:x exists"}]});
    assert_refused(web(distinct), "expression");
}

#[test]
fn place_11_five_rules_are_accepted_and_six_are_not() {
    assert!(cluster("a1", 1).strategy(&[("spread", "host"); 5]).script().is_ok());
    assert_refused(cluster("a1", 1).strategy(&[("spread", "host"); 6]), "placementStrategy");
}

#[test]
fn place_16_and_17_constraints_in_a_task_definition() {
    let constraints = |count| json!({"placementConstraints": vec![json!({"type": "memberOf", "expression": "attribute:x exists"}); count]});
    assert!(web(constraints(5)).task(constraints(5)).script().is_ok());
    assert_refused(web(constraints(6)).task(constraints(5)), "placementConstraints");
    let distinct = json!({"placementConstraints": [{"type": "distinctInstance"}]});
    assert_refused(cluster("a1", 1).task(distinct), "placementConstraints");
}

#[test]
fn val_7_service_names_are_plain_and_unique() {
    assert!(web(json!({"serviceName": "x".repeat(255)})).script().is_ok());
    assert_refused(web(json!({"serviceName": "x".repeat(256)})), "serviceName");
    assert_refused(web(json!({"serviceName": "my web"})), "serviceName");
    let twin = json!({"serviceName": "web", "taskDefinition": "web:1", "desiredCount": 1});
    assert_refused(cluster("a1", 1).push("services", twin), "services[1].serviceName");
}

#[test]
fn health_2_and_6_checks_keep_to_their_ranges() {
    for (field, value) in [("interval", 4), ("interval", 301), ("retries", 0), ("retries", 11), ("startPeriod", 301)] {
        assert_refused(cluster("a1", 1).task(json!({"healthCheck": {field: value}})), field);
    }
    for (field, value) in [("interval", 4), ("unhealthyThreshold", 1), ("deregistrationDelay", 3601)] {
        assert_refused(web(json!({"targetGroup": {field: value}})), field);
    }
}

#[test]
fn an_update_is_judged_without_those_that_came_before_its_service() {
    let threshold = |given: Value| {
        let breaker = json!({"enable": true, "thresholdConfiguration": given});
        json!({"service": "late", "deploymentConfiguration": {"deploymentCircuitBreaker": breaker}})
    };
    let late = json!({"serviceName": "late", "taskDefinition": "web:1", "desiredCount": 3});
    let case =
        cluster("a1", 1).at(10, "createService", late).at(20, "updateService", threshold(json!({"value": i32::MAX})));
    let by_count = |second| case.clone().at(second, "updateService", threshold(json!({"type": "COUNT"})));
    assert!(by_count(15).script().is_ok());
    assert_refused(
        by_count(5),
        "actions[1].deploymentConfiguration.deploymentCircuitBreaker.thresholdConfiguration.value",
    );
}
