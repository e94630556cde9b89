//! A service as the value of its form, and a changed value as an update.

use super::{providers, strategy};
use crate::say;
use crate::scenario::patch::put;
use crate::scenario::read::Document;
use crate::scenario::*;
use crate::world::Service as Record;
use serde_json::{Value, json};

pub(super) fn rule_code(rule: &PlacementRule) -> String {
    brief_value(&rule.rule().map_or_else(|| rule.clone(), |rule| (&rule).into())).to_string()
}

/// The form's value: the settings with their defaults spelt out, the task definition, and flat forms of the lists.
pub(super) fn initial(scenario: &Scenario, service: &Record) -> Value {
    let spec = &service.spec;
    let breaker = service.spec.breaker();
    let mut value = json!({ "service": brief_value(&***spec), "task": brief_value(&service.current().revision.definition), "rules": {}, "expressions": {} });
    let mut set = |pointer: &str, to: Value| put(&mut value, pointer, Some(to));
    if !spec.is_daemon() {
        set("/service/desiredCount", service.desired.into());
    }
    set("/service/deploymentConfiguration/minimumHealthyPercent", spec.minimum_percent().into());
    set("/service/deploymentConfiguration/maximumPercent", spec.maximum_percent().into());
    set(
        "/service/deploymentConfiguration/deploymentCircuitBreaker/resetOnHealthyTask",
        breaker.resets_on_healthy().into(),
    );
    set("/service/healthCheckGracePeriodSeconds", spec.grace_period().into());
    if let Some(group) = spec.target_group {
        set("/service/targetGroup", target_group(group));
    }
    if let Some(rule) = spec.watchdog {
        set("/service/watchdog", watchdog(rule));
    }
    set("/shares", providers::initial(scenario, spec));
    set("/distinct", spec.constraints.distinct_instance.into());
    spec.strategy().iter().zip(0..).for_each(|(rule, index)| set(&format!("/rules/{index}"), rule_code(rule).into()));
    let expressions = spec.constraints().iter().filter_map(|constraint| constraint.expression.clone());
    expressions.zip(0..).for_each(|(expression, index)| set(&format!("/expressions/{index}"), expression.into()));
    strategy::fill_in(&mut value, spec);
    value
}

pub(super) fn target_group(group: TargetGroup) -> Value {
    json!({ "interval": group.interval(), "unhealthyThreshold": group.unhealthy_threshold(), "deregistrationDelay": group.deregistration_delay() })
}

pub(super) fn watchdog(rule: Watchdog) -> Value {
    brief_value(&Watchdog {
        limit_mb: Some(rule.limit()),
        poll_seconds: Some(rule.poll()),
        restart_seconds: Some(rule.restart()),
        cooldown_seconds: Some(rule.cooldown()),
        gate_jobs: Some(rule.gates()),
        ..rule
    })
}

/// The service that a form's value stands for.
fn service_of(form: &Value) -> Value {
    let listed = |name: &'static str| (0..10).filter_map(move |index: u32| form[name][index.to_string()].as_str());
    let mut service = form["service"].clone();
    // An update keeps what is left out, so a field that was emptied has to say so.
    for (pointer, none) in [("/jobs/arrivals", Value::Array(Vec::new())), ("/jobs/perHour", 0.into())] {
        if service.get("jobs").is_some() && service.pointer(pointer).is_none() {
            put(&mut service, pointer, Some(none));
        }
    }
    service["placementStrategy"] =
        listed("rules").filter_map(|code| serde_json::from_str::<Value>(code).ok()).collect();
    strategy::apply(form, &mut service);
    service["capacityProviderStrategy"] = providers::strategy(form);
    let distinct = (form["distinct"] == true).then(|| json!({ "type": "distinctInstance" }));
    service["placementConstraints"] = distinct
        .into_iter()
        .chain(listed("expressions").map(|text| json!({ "type": "memberOf", "expression": text })))
        .collect();
    service
}

/// What the form changed: an update with just those fields, and the task definition if it differs.
pub(super) fn changes(before: &Value, after: &Value) -> Result<(ServiceUpdate, Option<TaskDefinition>), Problem> {
    let (old, new) = (service_of(before), service_of(after));
    if old.get("desiredCount").is_some() && new.get("desiredCount").is_none() {
        return Err(say!("settings.no_count").into());
    }
    let changed = new.as_object().into_iter().flatten().filter(|(name, value)| old[name.as_str()] != **value);
    let mut update: Value = changed.map(|(name, value)| (name.clone(), value.clone())).collect();
    // These keep their value one by one, so the update need name only those that differ.
    let keeps_strategy = old["deploymentConfiguration"]["strategy"] == new["deploymentConfiguration"]["strategy"];
    for field in old["deploymentConfiguration"].as_object().into_iter().flat_map(|fields| fields.keys()) {
        let pointer = format!("/deploymentConfiguration/{field}");
        // A bake time that was only a default would change with the strategy.
        if old.pointer(&pointer) == new.pointer(&pointer) && (keeps_strategy || field != "bakeTimeInMinutes") {
            put(&mut update, &pointer, None);
        }
    }
    update["service"] = old["serviceName"].clone();
    let removed: Vec<&str> = ["/targetGroup", "/autoScaling", "/watchdog", "/watchdog/cooldownAfterProgressSeconds"]
        .into_iter()
        .filter(|&part| old.pointer(part).is_some() && new.pointer(part).is_none())
        .filter_map(|part| part.rsplit('/').next())
        .collect();
    put(&mut update, "/remove", (!removed.is_empty()).then(|| removed.into()));
    let definition =
        (before["task"] != after["task"]).then(|| Document::from(after["task"].clone()).typed()).transpose()?;
    let names_only_its_service = update.as_object().is_some_and(|fields| fields.len() == 1);
    if names_only_its_service && definition.is_none() && old != new {
        return Err(say!("settings.only_emptied").into());
    }
    Ok((Document::from(update).typed()?, definition))
}
