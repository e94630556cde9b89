//! Recognises the ECS API's inputs and outputs by their fields, under whatever wraps them.

use super::dialect::Dialect;
use super::events;
use super::inventory::{Inventory, ResourceType, TRUNKING};
use super::names;
use super::node::Node;
use crate::say;
use serde_json::Value;

/// Fields that give a shape away. The first that fits applies.
const SIGNS: [(ResourceType, &str); 12] = [
    (ResourceType::Express, "primaryContainer activeConfigurations"),
    (ResourceType::Provider, "autoScalingGroupProvider managedInstancesProvider"),
    (ResourceType::ScalingGroup, "vpcZoneIdentifier"),
    (ResourceType::ScalableTarget, "minCapacity"),
    (ResourceType::Instance, "registeredResources"),
    (ResourceType::Definition, "containerDefinitions"),
    (ResourceType::Task, "taskArn"),
    (
        ResourceType::Service,
        "serviceArn desiredCount schedulingStrategy deploymentConfiguration launchType placementStrategy \
         capacityProviderStrategy loadBalancers networkConfiguration healthCheckGracePeriodSeconds",
    ),
    (ResourceType::Definition, "family"),
    (ResourceType::TargetGroup, "healthCheckIntervalSeconds"),
    (ResourceType::Cluster, "defaultCapacityProviderStrategy"),
    (ResourceType::Containers, "portMappings memoryReservation essential"),
];

pub const DELAY: &str = "deregistration_delay.timeout_seconds";

/// Parts of other outputs that look like a service and are not: a rule's target, a cluster's defaults.
const DECOYS: [&str; 4] = ["ecsParameters", "deployments", "taskSets", "overrides"];

fn type_of(node: Node) -> Option<ResourceType> {
    // A Compose file's `ports` and Kubernetes's `env` go with an image too.
    let container = node.has("image") && node.has("name") && !node.has("ports env");
    let service = node.has("serviceName") && node.has("taskDefinition cluster");
    let signed = SIGNS.iter().find(|(_, fields)| node.has(fields)).map(|&(resource_type, _)| resource_type);
    let attributes = node.has("attributes") && node.get("attributes").named(DELAY).exists();
    let setting = node.has("value") && node.get("name").is(TRUNKING);
    let unsigned = [
        (container, ResourceType::Containers),
        (service, ResourceType::Service),
        (attributes, ResourceType::GroupAttributes),
        (setting, ResourceType::Setting),
    ];
    signed.or(unsigned.into_iter().find_map(|(fits, resource_type)| fits.then_some(resource_type)))
}

/// How sure it is that a document is meant to be of ECS.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    Named,
    /// A directory held it, among any other files.
    Found,
}

/// Whether something that has a service's fields is one. Much else has some: a request to run one task, a step of a
/// state machine, an AppSpec, and CDK's tree of constructs. `key` is what it stands under, if anything.
fn is_service(node: Node, key: Option<&str>, trust: Trust) -> bool {
    let is_listed = key.is_none_or(|key| ["service", "services"].iter().any(|own| own.eq_ignore_ascii_case(key)));
    let runs_once = node.has("count overrides startedBy") && !node.has("desiredCount");
    let settings = "desiredCount taskDefinition launchType deploymentConfiguration networkConfiguration loadBalancers \
                    capacityProviderStrategy schedulingStrategy placementStrategy";
    // The API's own spelling, as other tools' settings have a desired_count too.
    let spelt = settings.split(' ').filter(|field| node.value.get(field).is_some()).count();
    let is_plain = match trust {
        Trust::Named => is_listed || (node.has("serviceName serviceArn") && !node.has("taskDefinition.Ref")),
        Trust::Found => is_listed && (spelt >= 2 || node.has("serviceArn")),
    };
    is_plain && !runs_once
}

fn is_credible(resource_type: ResourceType, node: Node, key: Option<&str>, trust: Trust) -> bool {
    match resource_type {
        ResourceType::Service => is_service(node, key, trust),
        ResourceType::ScalableTarget => node.get("serviceNamespace").is("ecs"),
        ResourceType::ScalingGroup => node.has("autoScalingGroupArn"),
        ResourceType::Definition if trust == Trust::Found => node.has("containerDefinitions"),
        ResourceType::Containers if trust == Trust::Found => node.has("image") && node.has("portMappings essential"),
        _ => true,
    }
}

/// Gives whether there was anything to collect.
pub fn collect(value: &Value, trust: Trust, inventory: &mut Inventory) -> bool {
    // The tree repeats what the templates beside it say.
    let is_cdk_tree = value["version"].as_str().is_some_and(|version| version.starts_with("tree-"));
    !is_cdk_tree && collect_under(None, value, trust, inventory)
}

fn collect_under(key: Option<&str>, value: &Value, trust: Trust, inventory: &mut Inventory) -> bool {
    let node = Node::new(value);
    let credible = |node: Node| type_of(node).filter(|&resource_type| is_credible(resource_type, node, key, trust));
    let has_containers = node.items().into_iter().any(|item| credible(item) == Some(ResourceType::Containers));
    match (value, credible(node)) {
        (Value::Array(_), _) if has_containers => {
            inventory.add(ResourceType::Containers, Dialect::Api, "", value.clone())
        }
        (Value::Array(items), _) => {
            let mut has_any = false;
            for item in items {
                has_any |= collect_under(key, item, trust, inventory);
            }
            return has_any;
        }
        (Value::String(text), _) if trust == Trust::Named && events::is_event(text) => {
            inventory.messages.record_event(events::subject(text), text);
        }
        (Value::Object(_), _) if node.has("serviceDefinition") && node.get("service").text().is_some() => {
            inventory.service_name = node.get("service").text();
        }
        // A Copilot manifest has a name and an image too.
        _ if value.is_object() && node.get("image").has("build location") => return false,
        // CloudTrail records one thing twice, as it was asked for and as it came out.
        _ if node.has("responseElements") => {
            return collect_under(None, node.get("responseElements").value, trust, inventory);
        }
        _ if node.has("serviceDeploymentArn") => deployment_ending(node, inventory),
        _ if node.has("serviceRevisionArn") => return false,
        (_, Some(ResourceType::Service)) if node.get("status").is("INACTIVE") => {
            inventory.note(say!("import.inactive"))
        }
        (_, Some(resource_type)) => {
            messages(node, inventory);
            inventory.add(resource_type, Dialect::Api, "", value.clone());
        }
        (Value::Object(fields), None) => {
            let inner = fields.iter().filter(|(key, _)| !DECOYS.iter().any(|decoy| decoy.eq_ignore_ascii_case(key)));
            let mut has_any = false;
            for (key, value) in inner {
                has_any |= collect_under(Some(key), value, trust, inventory);
            }
            return has_any;
        }
        _ => return false,
    }
    true
}

/// One of `describe-service-deployments`, which tells how a deployment ended and is no service.
fn deployment_ending(deployment: Node, inventory: &mut Inventory) {
    let service = deployment.get("serviceArn").text().and_then(|arn| names::valid(&arn));
    if let Some(reason) = deployment.get("statusReason").value.as_str() {
        inventory.messages.record(service, reason);
    }
}

/// The service that started a task.
pub fn service_of(task: Node) -> Option<String> {
    names::valid(task.get("group").text()?.strip_prefix("service:")?)
}

fn messages(node: Node, inventory: &mut Inventory) {
    let service = node.get("serviceName").text().and_then(|name| names::valid(&name)).or_else(|| service_of(node));
    let events = node.get("events").items().into_iter().map(|event| event.get("message"));
    let reasons = node.get("containers").items().into_iter().map(|container| container.get("reason"));
    for message in events.filter_map(|message| message.value.as_str()) {
        inventory.messages.record_event(service.clone(), message);
    }
    for reason in reasons.chain([node.get("stoppedReason")]).filter_map(|reason| reason.value.as_str()) {
        inventory.messages.record(service.clone(), reason);
    }
}
