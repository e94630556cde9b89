//! Calls to modules. Their source is not at hand, but the registry's usual one takes a service's own arguments.

use super::declarations::Module;
use super::evaluate::Scope;
use super::values::{entries, entries_as_written};
use super::{attribute, note_losses};
use crate::import::dialect::Dialect;
use crate::import::kind::plain;
use crate::import::node::Node;
use crate::import::pile::{Pile, Sort};
use crate::import::{names, unknown};
use crate::say;
use serde_json::{Value, json};

const REGISTRY: &str = "terraform-aws-modules/ecs/aws";

pub fn collect(module: &Module, name: &str, body: &hcl::Body, pile: &mut Pile) {
    let source = attribute(body, "source").map(|source| plain(&module.evaluate(source, &Scope::default())));
    let source = source.unwrap_or_default();
    if !source.contains(REGISTRY) {
        if ["ecs", "service", "fargate"].iter().any(|word| source.contains(word) || name.contains(word)) {
            pile.note(say!("import.module", name = names::label(name)));
        }
        return;
    }
    let copies = module.copies(body);
    note_losses(&copies, name, pile);
    for (key, arguments) in copies.each {
        let address = format!("module.{name}{key}");
        if source.ends_with("modules/service") {
            service(&address, arguments, pile);
        } else {
            for (key, arguments) in entries_as_written(&arguments["services"]).into_iter().flatten() {
                service(&format!("{address}.{}", plain(&key)), arguments, pile);
            }
        }
    }
}

fn service(address: &str, mut arguments: Value, pile: &mut Pile) {
    if Node::new(&arguments).get("create").is("false") {
        return;
    }
    let own_definition = !Node::new(&arguments).get("createTaskDefinition").is("false");
    let Some(fields) = arguments.as_object_mut() else { return };
    // The module's defaults may differ between its versions, so they are only guesses.
    let defaults = json!({
        "desired_count": 1, "deployment_minimum_healthy_percent": 66, "deployment_maximum_percent": 200,
        "launch_type": "FARGATE", "network_mode": "awsvpc", "cpu": 1024, "memory": 2048,
    });
    let has_providers = fields.contains_key("capacity_provider_strategy");
    for (name, value) in Node::new(&defaults).entries().filter(|(name, _)| *name != "launch_type" || !has_providers) {
        fields.entry(name).or_insert_with(|| unknown::guess(value.value.clone(), address));
    }
    // It takes maps where a resource has lists.
    for name in [
        "container_definitions",
        "load_balancer",
        "capacity_provider_strategy",
        "ordered_placement_strategy",
        "placement_constraints",
    ] {
        if let Some(field) = fields.get_mut(name)
            && let Some(entries) = entries(field)
        {
            *field = entries.into_iter().map(|(_, value)| value).collect();
        }
    }
    let given = fields.get("task_definition_arn").filter(|_| !own_definition).cloned();
    fields.insert("task_definition".to_owned(), given.unwrap_or(unknown::value(address)));
    if own_definition {
        let mut definition = fields.clone();
        definition.remove("placement_constraints");
        pile.add(Sort::Definition, Dialect::Terraform, address, definition.into());
    }
    pile.add(Sort::Service, Dialect::Terraform, address, arguments);
}
