//! A service of Express Mode, as the service, task definition and target group that ECS makes for it.

use super::inventory::{Inventory, Resource, ResourceType, Source, Wrapper};
use super::node::Node;
use super::unknown::{self, usual};
use serde_json::{Value, json};

pub fn spell_out(inventory: &mut Inventory) {
    let all: Vec<Resource> =
        inventory.resources.extract_if(.., |each| each.resource_type == ResourceType::Express).collect();
    for (index, express) in all.iter().enumerate() {
        inventory.source = Source { wrapper: Wrapper::Express, ..express.source };
        let address = if express.address.is_empty() { format!("express[{index}]") } else { express.address.clone() };
        for (resource_type, body) in parts(express.node(), &unknown::value(&address)) {
            inventory.add(resource_type, express.dialect, &address, body);
        }
    }
}

/// The API and the guide differ on the default size, and neither gives the canary's figures.
fn parts(service: Node, own: &Value) -> [(ResourceType, Value); 3] {
    let settings = if service.has("activeConfigurations") { service.get("activeConfigurations") } else { service };
    let given_or =
        |path: &str, otherwise: Value| Some(settings.get(path)).filter(|it| it.exists()).map_or(otherwise, Node::owned);
    let assumed = |value: u32| unknown::guess(value.into(), unknown::ASSUMED);
    let name = service.get("serviceName serviceArn").owned();
    let definition = json!({
        "family": name,
        "cpu": given_or("cpu", assumed(256)),
        "memory": given_or("memory", assumed(512)),
        "networkMode": usual("awsvpc"),
        "containerDefinitions": [{ "name": "Main" }],
    });
    let group = json!({ "healthCheckIntervalSeconds": usual(30), "deregistrationDelay": assumed(300) });
    let body = json!({
        "serviceName": name,
        "taskDefinition": own,
        "desiredCount": given_or("scalingTarget.minTaskCount", usual(1)),
        "launchType": usual("FARGATE"),
        "networkConfiguration": { "subnets": settings.get("networkConfiguration.subnets").owned() },
        "healthCheckGracePeriodSeconds": usual(300),
        "loadBalancers": usual(json!([{ "targetGroupArn": own }])),
        "deploymentConfiguration": {
            "strategy": usual("CANARY"),
            "alarms": usual(json!({ "enable": true, "rollback": true })),
            "deploymentCircuitBreaker": unknown::guess(json!({ "enable": false }), unknown::ASSUMED),
        },
    });
    [(ResourceType::Definition, definition), (ResourceType::TargetGroup, group), (ResourceType::Service, body)]
}
