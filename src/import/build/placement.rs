//! The lists that decide where tasks go: strategies, constraints and capacity providers.

use crate::import::inventory::{Inventory, Resource, ResourceType};
use crate::import::kind::{self, Kind};
use crate::import::node::{Found, Node};
use crate::import::{names, unknown};
use crate::scenario::FARGATE;
use serde_json::{Value, json};

/// Reads each item with `read`, which gets the text of its `fields` when all of that is known.
fn list(node: Node, fields: [&str; 2], read: impl Fn([String; 2]) -> Option<Value>) -> Found {
    let item = |item: Node| {
        let parts = fields.map(|field| item.get(field));
        let known = !parts.iter().any(|part| part.is_unknown());
        let value = known.then(|| read(parts.map(|part| part.text().unwrap_or_default()))).flatten();
        match (parts.iter().find_map(|part| part.variable()), value) {
            (Some(variable), guess) => Found::Unresolved { variable, guess },
            // The CLI's skeleton has entries with nothing in them.
            (None, None) if !parts[1].exists() && (!parts[0].exists() || parts[0].is("memberOf")) => Found::Absent,
            (None, value) => value.map_or(Found::Invalid, Found::Known),
        }
    };
    let empty = if node.value.is_array() { Found::Known(json!([])) } else { Found::Absent };
    Found::combine(node.items().into_iter().map(item).collect(), None, Value::from).or(empty)
}

pub fn strategy(service: Node) -> Found {
    let rules = service.get("placementStrategy placementStrategies orderedPlacementStrategy");
    list(rules, ["type", "field"], |rule| Kind::Strategy.parse(&rule.join(":"))?.get(0).cloned())
}

pub fn constraints(owner: Node) -> Found {
    list(owner.get("placementConstraints"), ["type", "expression"], |[kind, expression]| {
        let member = kind.eq_ignore_ascii_case("memberOf") && !expression.is_empty();
        (member || kind.eq_ignore_ascii_case("distinctInstance"))
            .then(|| kind::constraint(if member { &expression } else { &kind }))
    })
}

/// What a pasted capacity provider is called in the scenario.
pub fn provider_name(provider: &Resource) -> String {
    let own = provider.node().get("name").text().and_then(|name| names::valid(&name));
    own.or(provider.short_name()).unwrap_or("provider".to_owned())
}

/// A provider whose name is unknown is Fargate if the tasks can run nowhere else.
pub fn providers(owner: &Resource, inventory: &Inventory, needs_fargate: bool) -> Found {
    let share = |(at, share): (usize, Node)| {
        let provider = share.get("capacityProvider");
        let Some(text) = provider.text() else { return Found::Absent };
        let declared = inventory.follow(ResourceType::Provider, owner, provider, "name").map(provider_name);
        let variable = if declared.is_none() { unknown::names(&text).next() } else { None };
        let name = match variable {
            Some(_) if needs_fargate && at > 0 => return Found::Absent,
            Some(_) if needs_fargate => FARGATE.to_owned(),
            Some(_) => format!("provider-{}", at + 1),
            None => declared.or(names::valid(&text)).unwrap_or_default(),
        };
        let weight = share.get("weight");
        let base = share.get("base");
        let value = json!({
            "capacityProvider": name,
            "weight": weight.number().unwrap_or(weight.exists().into()),
            "base": base.number().unwrap_or(0),
        });
        match variable.map(String::from).or(share.variable()).or(weight.variable()).or(base.variable()) {
            Some(variable) => Found::Unresolved { variable, guess: Some(value) },
            None => Found::Known(value),
        }
    };
    let shares = owner
        .node()
        .get("capacityProviderStrategy defaultCapacityProviderStrategy")
        .items()
        .into_iter()
        .enumerate()
        .map(share);
    Found::combine(shares.collect(), None, Value::from)
}
