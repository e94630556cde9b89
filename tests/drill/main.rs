//! The drills' verdicts, causes and fixes, and `loopscope check`.

mod causes;
mod command;
mod defaults;
mod described;
mod files;
mod fixes;
mod pasted;
mod profile;
mod stuck;
mod summary;
mod twins;
mod withheld;

use loopscope::drill::{Cause, Checked, Drill, Finding, Plan, Verdict};
use loopscope::import::{Naming, set};
use loopscope::scenario::read::Document;
use loopscope::text::Catalogue;
use serde_json::{Value, json};

/// Three tasks on three instances, with changes: `S` stands for the service, `T` for its task and `I` for the instances.
fn web(changes: &[(&str, Value)]) -> Value {
    let mut scenario = json!({
        "version": 1,
        "instances": [{ "id": "host", "count": 3, "cpu": 4096, "memory": 4096 }],
        "taskDefinitions": { "web:1": { "cpu": 256, "memory": 512 } },
        "services": [{ "serviceName": "web", "taskDefinition": "web:1", "desiredCount": 3 }],
    });
    for (pointer, value) in changes {
        let pointer = pointer.replacen("S/", "/services/0/", 1).replacen("T/", "/taskDefinitions/web:1/", 1).replacen(
            "I/",
            "/instances/0/",
            1,
        );
        set(&mut scenario, &pointer, value.clone());
    }
    scenario
}

fn run(scenario: &Value, drill: Drill) -> Finding {
    check(scenario, drill).findings.remove(0)
}

fn check(scenario: &Value, drill: Drill) -> Checked {
    let words = Catalogue::english().with(include_str!("../../static/locales/en/check.json"));
    let script = Document::from(scenario.clone()).script().unwrap();
    let plan = Plan { drills: vec![drill], seeds: 2, ..Plan::default() };
    plan.check(&script, &Naming::default(), &words, &|_, _| {}).unwrap()
}

/// Also runs each fix, which must give the verdict that it claims, and a better one.
#[track_caller]
fn diagnosed(scenario: &Value, drill: Drill, verdict: Verdict, cause: Option<Cause>) -> Finding {
    let found = run(scenario, drill);
    assert_eq!((found.verdict, found.cause), (verdict, cause), "{}", found.explanation);
    assert!(!found.fixes.is_empty(), "no fix: {}", found.explanation);
    for fix in &found.fixes {
        assert_eq!(run(&fix.scenario, drill).verdict, fix.verdict, "{}", fix.summary);
        assert!(fix.verdict < verdict && !fix.verdict.hangs(), "{}", fix.summary);
    }
    found
}

fn summaries(finding: &Finding) -> Vec<&str> {
    finding.fixes.iter().map(|fix| fix.summary.as_str()).collect()
}

const MAXIMUM: &str = "S/deploymentConfiguration/maximumPercent";
const BREAKER: &str = "S/deploymentConfiguration/deploymentCircuitBreaker";

#[test]
fn rounding_is_told_in_the_users_numbers_and_downtime_is_a_price() {
    let found = diagnosed(
        &web(&[("S/desiredCount", json!(1)), (MAXIMUM, json!(134))]),
        Drill::Deploy,
        Verdict::Stuck,
        Some(Cause::NoHeadroom),
    );
    assert_eq!(
        found.explanation,
        "134% of 1 rounds down to 1, so nothing may start; the minimum is 1, so nothing may stop."
    );
    assert_eq!(summaries(&found), ["Raise the maximum to 200%.", "Lower the minimum to 0%."]);
    assert!(found.fixes[1].price.contains("Downtime"));
}

#[test]
fn each_shortage_is_named_and_one_more_instance_is_enough() {
    for (changes, cause) in [
        (vec![("T/hostPorts", json!([80]))], Cause::HostPort),
        (vec![("T/memory", json!(3000))], Cause::Memory),
        (vec![("T/cpu", json!(3000))], Cause::Cpu),
        (vec![("T/gpu", json!(1)), ("I/gpu", json!(1))], Cause::Gpu),
        (vec![("T/networkMode", json!("awsvpc")), ("I/enis", json!(2))], Cause::Eni),
        (vec![("S/placementConstraints", json!([{ "type": "distinctInstance" }]))], Cause::DistinctInstance),
    ] {
        let found = diagnosed(&web(&changes), Drill::Deploy, Verdict::Stuck, Some(cause));
        assert!(summaries(&found).contains(&"Add 1 instance."), "{cause:?}: {:?}", summaries(&found));
    }
}

#[test]
fn a_service_that_never_settles_is_diagnosed_as_written() {
    let member = json!([{ "type": "memberOf", "expression": "attribute:tier == web" }]);
    let checked = |behavior: Value| vec![("T/behavior", behavior), ("S/targetGroup", json!({}))];
    for (changes, verdict, cause) in [
        (vec![("/instances", json!([]))], Verdict::Stuck, Cause::NoInstances),
        (vec![("S/placementConstraints", member)], Verdict::Stuck, Cause::Constraint),
        (vec![("T/behavior/crashAfter", json!(300))], Verdict::Looping, Cause::CrashLoop),
        (vec![("T/behavior/failsToStart", json!(true))], Verdict::Looping, Cause::LaunchFailure),
        (checked(json!({ "neverHealthy": true })), Verdict::Looping, Cause::Unhealthy),
        (checked(json!({ "readyAfter": 600 })), Verdict::Looping, Cause::GracePeriod),
    ] {
        diagnosed(&web(&changes), Drill::AsWritten, verdict, Some(cause));
    }
}

#[test]
fn a_broken_revision_needs_the_breaker_and_its_rollback() {
    diagnosed(&web(&[]), Drill::BadDeploy, Verdict::Looping, Some(Cause::LaunchFailure));
    diagnosed(
        &web(&[(BREAKER, json!({ "enable": true }))]),
        Drill::BadDeploy,
        Verdict::Stuck,
        Some(Cause::LaunchFailure),
    );
}

#[test]
fn a_good_revision_that_is_rolled_back_has_not_converged() {
    let scenario = web(&[("T/hostPorts", json!([80])), (BREAKER, json!({ "enable": true, "rollback": true }))]);
    diagnosed(&scenario, Drill::Deploy, Verdict::Stuck, Some(Cause::HostPort));
}

#[test]
fn a_drain_with_no_headroom_and_no_spare_instance_is_cured() {
    let scenario = web(&[
        ("S/desiredCount", json!(1)),
        ("I/count", json!(1)),
        ("/zones", json!(["a"])),
        ("T/hostPorts", json!([80])),
        (MAXIMUM, json!(100)),
    ]);
    diagnosed(&scenario, Drill::Drain, Verdict::Stuck, Some(Cause::NoHeadroom));
}

#[test]
fn losses_take_the_worst_target() {
    let lopsided = json!([{ "id": "small", "zone": "a", "cpu": 256, "memory": 4096 }, { "id": "big", "zone": "b", "cpu": 4096, "memory": 4096 }]);
    let found = diagnosed(&web(&[("/instances", lopsided)]), Drill::LoseInstance, Verdict::Stuck, Some(Cause::Cpu));
    assert_eq!((found.target.as_deref(), found.min_healthy), (Some("big"), 1));
    assert_eq!(
        diagnosed(&web(&[("S/desiredCount", json!(6))]), Drill::LoseZone, Verdict::Degraded, None).min_healthy,
        4
    );
    diagnosed(&web(&[("S/desiredCount", json!(1))]), Drill::LoseInstance, Verdict::Outage, None);
    diagnosed(&web(&[]), Drill::ZoneUnreachable, Verdict::Stuck, Some(Cause::AgentDisconnected));
}

#[test]
fn a_long_drain_is_slow_and_scaling_out_is_no_fall() {
    diagnosed(
        &web(&[("S/targetGroup/deregistrationDelay", json!(900))]),
        Drill::Deploy,
        Verdict::Slow,
        Some(Cause::Deregistration),
    );
    let scaled =
        web(&[("/actions", json!([{ "at": 300, "do": "updateService", "service": "web", "desiredCount": 6 }]))]);
    assert_eq!(run(&scaled, Drill::AsWritten).verdict, Verdict::Ok);
}
