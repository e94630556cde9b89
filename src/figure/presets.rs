//! The settings that exercises and figures most often let a reader change.

use crate::phrase::Phrase;
use crate::say;
use crate::scenario::patch::put;
use crate::scenario::read::Document;
use crate::text::Catalogue;
use serde_json::{Value, json};

pub struct Preset {
    pub label: String,
    pub path: String,
    /// The scenario's value or, as a setting must have one to start from, a default.
    pub start: Value,
    pub setting: Value,
}

/// Whether the scenario has the service, instance or task definition that `path` is in, and is sound with this value there.
pub(crate) fn takes(scenario: &Value, path: &str, value: &Value) -> bool {
    let owner = path.match_indices('/').nth(2).map_or("", |(end, _)| &path[..end]);
    if scenario.pointer(owner).is_none() {
        return false;
    }
    let mut changed = scenario.clone();
    put(&mut changed, path, Some(value.clone()));
    Document::from(changed).script().is_ok()
}

/// Those that mean something in this scenario: Fargate has no instances, and a daemon no desired count.
pub fn offered(words: &Catalogue, scenario: &Value) -> Vec<Preset> {
    offered_for(0, words, scenario)
}

/// Likewise, for the service of this index.
pub(crate) fn offered_for(service: usize, words: &Catalogue, scenario: &Value) -> Vec<Preset> {
    let fits = |preset: &Preset| {
        let named = preset.setting["values"].as_array().into_iter().flatten().map(|named| &named["value"]);
        named.chain([&preset.start]).all(|value| takes(scenario, &preset.path, value))
    };
    all(service, words, scenario).into_iter().filter(fits).collect()
}

/// For one service, and the scenario's first instance.
fn all(service: usize, words: &Catalogue, scenario: &Value) -> Vec<Preset> {
    let preset = |label: Phrase, default: Value, mut setting: Value| {
        let label = words.plain(&label);
        let path = setting["path"].as_str().unwrap_or_default().to_owned();
        setting["label"] = label.clone().into();
        Preset { label, start: scenario.pointer(&path).cloned().unwrap_or(default), path, setting }
    };
    let range = |path: &str, min: u32, max: u32| json!({ "path": path, "min": min, "max": max });
    let choice = |path: &str, values: Vec<(Phrase, Value)>| {
        let values = values.into_iter().map(|(label, value)| json!({ "label": words.plain(&label), "value": value }));
        json!({ "path": path, "values": values.collect::<Value>() })
    };
    let of = |field: &str| format!("/services/{service}/{field}");
    let zone = json!({ "type": "spread", "field": "attribute:ecs.availability-zone" });
    let host = json!({ "type": "spread", "field": "instanceId" });
    let pack = json!({ "type": "binpack", "field": "memory" });
    let strategies = vec![
        (say!("preset.spread"), json!([zone, host])),
        (say!("preset.zone_binpack"), json!([zone, pack])),
        (say!("preset.binpack"), json!([pack])),
    ];
    let breaker = |on: bool| json!({ "enable": on, "rollback": on });
    let switch = |off: Value, on: Value| vec![(say!("preset.off"), off), (say!("preset.on"), on)];
    let definition = scenario["services"][service]["taskDefinition"].as_str().unwrap_or_default();
    let stated = [
        (say!("field.deregistration"), of("targetGroup/deregistrationDelay"), 0, 300),
        (say!("field.bake_minutes"), of("deploymentConfiguration/bakeTimeInMinutes"), 0, 60),
        (say!("field.canary_percent"), of("deploymentConfiguration/canaryConfiguration/canaryPercent"), 1, 100),
        (
            say!("field.canary_minutes"),
            of("deploymentConfiguration/canaryConfiguration/canaryBakeTimeInMinutes"),
            1,
            30,
        ),
        (say!("preset.alarm_minutes"), of("alarm/minutes"), 1, 10),
    ];
    // These mean nothing in a scenario that does not have them.
    let stated = stated.into_iter().filter(|(_, path, ..)| scenario.pointer(path).is_some());
    let stated = stated.map(|(label, path, min, max)| preset(label, Value::Null, range(&path, min, max)));
    let general = [
        preset(say!("measure.desired"), 1.into(), range(&of("desiredCount"), 1, 12)),
        preset(say!("preset.minimum"), 100.into(), range(&of("deploymentConfiguration/minimumHealthyPercent"), 0, 100)),
        preset(say!("preset.maximum"), 200.into(), range(&of("deploymentConfiguration/maximumPercent"), 100, 200)),
        preset(say!("preset.grace"), 0.into(), range(&of("healthCheckGracePeriodSeconds"), 0, 900)),
        preset(say!("preset.strategy"), json!([zone, host]), choice(&of("placementStrategy"), strategies)),
        preset(
            say!("preset.rebalancing"),
            "DISABLED".into(),
            choice(&of("availabilityZoneRebalancing"), switch("DISABLED".into(), "ENABLED".into())),
        ),
        preset(
            say!("preset.breaker"),
            breaker(false),
            choice(&of("deploymentConfiguration/deploymentCircuitBreaker"), switch(breaker(false), breaker(true))),
        ),
        preset(say!("preset.memory"), 512.into(), range(&format!("/taskDefinitions/{definition}/memory"), 128, 4096)),
        preset(say!("preset.instances"), 1.into(), range("/instances/0/count", 1, 6)),
    ];
    general.into_iter().chain(stated).collect()
}
