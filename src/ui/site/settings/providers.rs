//! The part of a service's settings that shares its tasks among capacity providers.

use crate::say;
use crate::scenario::{FARGATE, FARGATE_SPOT, Scenario, Service, brief_value};
use crate::ui::form::Form;
use serde_json::{Value, json};
use yew::prelude::*;

/// A row for each provider that the service could use: first those of its strategy, then the others, empty.
pub(super) fn initial(scenario: &Scenario, service: &Service) -> Value {
    let declared = scenario.capacity_providers.iter().map(|provider| provider.name.as_str());
    let others: Vec<&str> = if service.is_fargate() { vec![FARGATE, FARGATE_SPOT] } else { declared.collect() };
    let others = others.into_iter().filter(|name| service.shares().iter().all(|it| it.capacity_provider != *name));
    let given = service.shares().iter().map(|share| {
        let mut row = brief_value(share);
        row["weight"] = share.weight.unwrap_or(0).into();
        row
    });
    given.chain(others.map(|name| json!({ "capacityProvider": name }))).collect()
}

fn rows(form: &Value) -> impl Iterator<Item = &Value> {
    form["shares"].as_array().into_iter().flatten()
}

/// The rows that have a base or a weight.
pub(super) fn strategy(form: &Value) -> Value {
    rows(form).filter(|row| row.get("base").or(row.get("weight")).is_some()).cloned().collect()
}

pub(super) fn fields(form: &Form) -> Vec<Html> {
    let mut fields = Vec::new();
    for (index, row) in rows(form.value).enumerate() {
        let name = row["capacityProvider"].as_str().unwrap_or_default();
        fields.push(form.number(&format!("/shares/{index}/base"), say!("field.base", name = name)));
        fields.push(form.number(&format!("/shares/{index}/weight"), say!("field.weight", name = name)));
    }
    let hint = if fields.is_empty() { say!("form.no_providers") } else { say!("form.shares") };
    fields.insert(0, html! { <p class="hint across">{form.say(hint)}</p> });
    fields
}
