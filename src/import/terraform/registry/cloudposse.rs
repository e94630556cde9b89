//! Cloud Posse's ecs-alb-service-task, with the container definition and the label that go with it.

use super::{Arguments, Maker, is_off, nullable_or_usual, or_usual};
use crate::import::inventory::{ResourceType, Wrapper};
use crate::import::kind::as_text;
use crate::import::node::Node;
use crate::import::terraform::functions::to_json;
use crate::import::terraform::values::index;
use crate::import::unknown;
use serde_json::{Map, Value, json};

/// The parts of a label, in their default order.
const PARTS: [&str; 4] = ["namespace", "environment", "stage", "name"];
/// With any of these, a label is not put together in the default way.
const STYLES: [&str; 5] = ["label_order", "delimiter", "regex_replace_chars", "id_length_limit", "label_value_case"];

pub fn label_outputs(argument: Arguments) -> Value {
    let given = argument("context");
    let inherited =
        |name: &str| Some(index(&given, name.into())).filter(|value| unknown::whole(value) != Some(unknown::ERROR));
    let setting =
        |name: &str| Some(argument(name)).filter(|own| !own.is_null()).or_else(|| inherited(name)).unwrap_or_default();
    let mut context: Map<String, Value> =
        PARTS.iter().chain(&STYLES).chain(&["enabled"]).map(|&name| (name.to_owned(), setting(name))).collect();
    let lists = [inherited("attributes").unwrap_or_default(), argument("attributes")];
    let mut attributes: Vec<Value> = Vec::new();
    for attribute in lists.iter().flat_map(|list| Node::new(list).items()).map(Node::owned) {
        if !attributes.contains(&attribute) {
            attributes.push(attribute);
        }
    }
    let word = |value: &Value| match as_text(value) {
        text if !unknown::is_certain(value) => text,
        text => text.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', ""),
    };
    let words: Vec<String> =
        PARTS.iter().map(|&part| &context[part]).chain(&attributes).map(word).filter(|word| !word.is_empty()).collect();
    let is_styled = STYLES.iter().any(|&style| Node::new(&context[style]).is_set());
    let id = unknown::doubted(words.join("-").into(), is_styled.then_some("label"));
    let enabled = if context["enabled"].is_null() { true.into() } else { context["enabled"].clone() };
    context.insert("attributes".to_owned(), attributes.into());
    json!({ "id": id, "enabled": enabled, "context": context })
}

pub fn container_outputs(argument: Arguments) -> Value {
    let mut container = json!({
        "name": argument("container_name"),
        "cpu": argument("container_cpu"),
        "memory": argument("container_memory"),
        "memoryReservation": argument("container_memory_reservation"),
        "essential": argument("essential"),
        "portMappings": argument("port_mappings"),
        "healthCheck": argument("healthcheck"),
        "stopTimeout": argument("stop_timeout"),
        "resourceRequirements": argument("resource_requirements"),
    });
    for (name, value) in Node::new(&argument("container_definition")).entries().filter(|(_, value)| value.exists()) {
        container[name] = value.owned();
    }
    let encoded = to_json(&container);
    let listed = to_json(&json!([container]));
    json!({
        "json_map_object": container, "sensitive_json_map_object": container,
        "json_map_encoded": encoded, "sensitive_json_map_encoded": encoded,
        "json_map_encoded_list": listed, "sensitive_json_map_encoded_list": listed,
    })
}

pub fn service(arguments: &Value, maker: &mut Maker) {
    let node = Node::new(arguments);
    let label = label_outputs(&|name| arguments[name].clone());
    let has_own_definition = !node.get("taskDefinition").is_set();
    if is_off(&label, "enabled") {
        return maker.switch_off();
    }
    if has_own_definition {
        let definition = json!({
            "family": label["id"],
            "cpu": nullable_or_usual(arguments, "task_cpu", 256),
            "memory": nullable_or_usual(arguments, "task_memory", 512),
            "network_mode": nullable_or_usual(arguments, "network_mode", "awsvpc"),
            "container_definitions": arguments["container_definition_json"],
            "placement_constraints": arguments["task_placement_constraints"],
        });
        maker.add_wrapped(ResourceType::Definition, Wrapper::Cloudposse, definition);
    }
    if is_off(arguments, "ecs_service_enabled") {
        return maker.switch_off();
    }
    let launch_type = or_usual(arguments, "launch_type", "FARGATE");
    let is_fargate = Node::new(&launch_type).is("FARGATE");
    let mut ignored =
        Vec::from_iter((!is_off(arguments, "ignore_changes_task_definition")).then_some("task_definition"));
    ignored.extend(node.get("ignoreChangesDesiredCount").is("true").then_some("desired_count"));
    let given_definition = node.get("taskDefinition").items().first().map(|first| first.owned());
    let body = json!({
        "name": label["id"],
        "cluster": arguments["ecs_cluster_arn"],
        "task_definition": if has_own_definition { Some(maker.reference()) } else { given_definition },
        "desired_count": or_usual(arguments, "desired_count", 1),
        "launch_type": if node.get("capacityProviderStrategies").is_set() { Value::Null } else { launch_type.clone() },
        "scheduling_strategy": if is_fargate { &Value::Null } else { &arguments["scheduling_strategy"] },
        "capacity_provider_strategy": arguments["capacity_provider_strategies"],
        "deployment_minimum_healthy_percent": arguments["deployment_minimum_healthy_percent"],
        "deployment_maximum_percent": arguments["deployment_maximum_percent"],
        "deployment_controller": { "type": arguments["deployment_controller_type"] },
        "deployment_configuration": arguments["deployment_configuration"],
        "deployment_circuit_breaker": {
            "enable": arguments["circuit_breaker_deployment_enabled"],
            "rollback": arguments["circuit_breaker_rollback_enabled"],
        },
        "availability_zone_rebalancing": or_usual(arguments, "availability_zone_rebalancing", "DISABLED"),
        "health_check_grace_period_seconds": arguments["health_check_grace_period_seconds"],
        "ordered_placement_strategy": arguments["ordered_placement_strategy"],
        "placement_constraints": arguments["service_placement_constraints"],
        "load_balancer": arguments["ecs_load_balancers"],
        "subnet_ids": arguments["subnet_ids"],
        "lifecycle": { "ignore_changes": ignored },
    });
    maker.add_wrapped(ResourceType::Service, Wrapper::Cloudposse, body);
}
