//! Recognises the ECS API's inputs and outputs by their fields, under whatever wraps them.

use super::dialect::Dialect;
use super::events;
use super::names;
use super::node::Node;
use super::pile::{Pile, Sort, TRUNKING};
use crate::say;
use serde_json::Value;

/// Fields that give a shape away. The first that fits applies.
const SIGNS: [(Sort, &str); 8] = [
    (Sort::Instance, "registeredResources"),
    (Sort::Definition, "containerDefinitions"),
    (Sort::Task, "taskArn"),
    (
        Sort::Service,
        "serviceArn desiredCount schedulingStrategy deploymentConfiguration launchType placementStrategy \
         capacityProviderStrategy loadBalancers networkConfiguration healthCheckGracePeriodSeconds",
    ),
    (Sort::Definition, "family"),
    (Sort::TargetGroup, "healthCheckIntervalSeconds"),
    (Sort::Cluster, "defaultCapacityProviderStrategy"),
    (Sort::Containers, "portMappings memoryReservation essential"),
];

pub const DELAY: &str = "deregistration_delay.timeout_seconds";

/// Parts of other outputs that look like a service and are not: a rule's target, a cluster's defaults.
const DECOYS: [&str; 4] = ["ecsParameters", "deployments", "taskSets", "overrides"];

fn sort_of(node: Node) -> Option<Sort> {
    // A Compose file's `ports` and Kubernetes's `env` go with an image too.
    let container = node.has("image") && node.has("name") && !node.has("ports env");
    let service = node.has("serviceName") && node.has("taskDefinition cluster");
    let signed = SIGNS.iter().find(|(_, fields)| node.has(fields)).map(|&(sort, _)| sort);
    let attributes = node.has("attributes") && node.get("attributes").named(DELAY).exists();
    let setting = node.has("value") && node.get("name").is(TRUNKING);
    let unsigned = [
        (container, Sort::Containers),
        (service, Sort::Service),
        (attributes, Sort::GroupAttributes),
        (setting, Sort::Setting),
    ];
    signed.or(unsigned.into_iter().find_map(|(fits, sort)| fits.then_some(sort)))
}

/// Gives whether there was anything to collect.
pub fn collect(value: &Value, pile: &mut Pile) -> bool {
    let node = Node::new(value);
    let has_containers = node.items().into_iter().any(|item| sort_of(item) == Some(Sort::Containers));
    match (value, sort_of(node)) {
        (Value::Array(_), _) if has_containers => pile.add(Sort::Containers, Dialect::Api, "", value.clone()),
        (Value::Array(items), _) => return items.iter().filter(|item| collect(item, pile)).count() > 0,
        (Value::String(text), _) if events::is_event(text) => {
            pile.messages.record_event(events::subject(text), text);
        }
        (Value::Object(_), _) if node.has("serviceDefinition") && node.get("service").text().is_some() => {
            pile.service_name = node.get("service").text();
        }
        // A Copilot manifest has a name and an image too.
        _ if value.is_object() && node.get("image").has("build location") => return false,
        // CloudTrail records one thing twice, as it was asked for and as it came out.
        _ if node.has("responseElements") => return collect(node.get("responseElements").value, pile),
        (_, Some(Sort::Service)) if node.get("status").is("INACTIVE") => pile.note(say!("import.inactive")),
        (_, Some(sort)) => {
            messages(node, pile);
            pile.add(sort, Dialect::Api, "", value.clone());
        }
        (Value::Object(fields), None) => {
            let inner = fields.iter().filter(|(key, _)| !DECOYS.iter().any(|decoy| decoy.eq_ignore_ascii_case(key)));
            return inner.filter(|(_, value)| collect(value, pile)).count() > 0;
        }
        _ => return false,
    }
    true
}

/// The service that started a task.
pub fn service_of(task: Node) -> Option<String> {
    names::valid(task.get("group").text()?.strip_prefix("service:")?)
}

fn messages(node: Node, pile: &mut Pile) {
    let service = node.get("serviceName").text().and_then(|name| names::valid(&name)).or_else(|| service_of(node));
    let events = node.get("events").items().into_iter().map(|event| event.get("message"));
    let reasons = node.get("containers").items().into_iter().map(|container| container.get("reason"));
    for message in events.filter_map(|message| message.value.as_str()) {
        pile.messages.record_event(service.clone(), message);
    }
    for reason in reasons.chain([node.get("stoppedReason")]).filter_map(|reason| reason.value.as_str()) {
        pile.messages.record(service.clone(), reason);
    }
}
