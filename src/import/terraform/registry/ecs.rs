//! terraform-aws-modules/ecs, versions 4 to 7.

use super::{Arguments, Maker, is_off, members, nullable_or_usual, or_usual, with};
use crate::import::inventory::{ResourceType, Wrapper};
use crate::import::lack::Lack;
use crate::import::node::Node;
use crate::import::terraform::functions::to_json;
use crate::import::terraform::values::entries;
use crate::import::{names, unknown};
use serde_json::{Value, json};

const STOP_TIMEOUT: u32 = 120;

/// An entry of a map goes by its key, unless it has a name.
fn named(key: &str, entry: &Value) -> Value {
    let name = Node::new(entry).get("name");
    if name.exists() { name.owned() } else { key.into() }
}

pub fn cluster_and_services(arguments: &Value, maker: &mut Maker) {
    cluster(arguments, maker);
    if let Some(doubt) = unknown::doubt(&arguments["services"]) {
        let service = names::label(&unknown::shown(&maker.address));
        maker.inventory.lack(Lack::Copies { service, variable: doubt.to_owned() });
    }
    for (key, own) in members(&arguments["services"]) {
        let own = with(&own, [("name", named(&key, &own)), ("cluster_arn", maker.reference())]);
        service(&own, &mut maker.inside("services", &key));
    }
}

pub fn cluster(arguments: &Value, maker: &mut Maker) {
    let mut providers = Vec::new();
    for output in ["capacity_providers", "autoscaling_capacity_providers"] {
        for (key, entry) in members(&arguments[output]).into_iter().filter(|(_, entry)| !entry.is_string()) {
            let body = if output == "capacity_providers" {
                entry.clone()
            } else {
                json!({ "auto_scaling_group_provider": entry })
            };
            let mut provider = maker.inside(output, &key);
            provider.add(ResourceType::Provider, with(&body, [("name", named(&key, &entry))]));
            providers.push(provider.reference());
        }
    }
    let name = Node::new(arguments).get("clusterName name").owned();
    let strategy = default_strategy(arguments);
    maker.add(
        ResourceType::Cluster,
        json!({ "name": name, "capacity_providers": providers, "default_capacity_provider_strategy": strategy }),
    );
}

fn default_strategy(arguments: &Value) -> Vec<Value> {
    let share = |key: &str, entry: &Value, own: Node| {
        json!({
            "capacity_provider": named(key, entry),
            "weight": own.get("weight").owned(),
            "base": own.get("base").owned(),
        })
    };
    if Node::new(arguments).has("defaultCapacityProviderStrategy") {
        let weighted = |entry: &Value| with(entry, [("weight", or_usual(entry, "weight", 1))]);
        let all = members(&arguments["default_capacity_provider_strategy"]);
        return all.iter().map(|(key, entry)| share(key, entry, Node::new(&weighted(entry)))).collect();
    }
    // Before version 6, each provider held its own share.
    let earlier = if is_off(arguments, "default_capacity_provider_use_fargate") {
        "autoscaling_capacity_providers"
    } else {
        "fargate_capacity_providers"
    };
    let all = members(&arguments[earlier]);
    all.iter().map(|(key, entry)| share(key, entry, Node::new(entry).get("defaultCapacityProviderStrategy"))).collect()
}

/// The module takes maps where a resource has lists.
fn listed(collection: &Value) -> Value {
    entries(collection).map_or(collection.clone(), |all| all.into_iter().map(|(_, value)| value).collect())
}

fn containers(arguments: &Value) -> Value {
    let Some(all) = entries(&arguments["container_definitions"]) else {
        return arguments["container_definitions"].clone();
    };
    let defaults = &arguments["container_definition_defaults"];
    let container = |own: Value| {
        if unknown::whole(&own).is_some() {
            return own;
        }
        let mut merged = with(defaults, []);
        for (name, value) in Node::new(&own).entries().filter(|(_, value)| value.exists()) {
            merged[name] = value.owned();
        }
        with(&merged, [("stop_timeout", or_usual(&merged, "stopTimeout", STOP_TIMEOUT))])
    };
    all.into_iter().map(|(_, own)| own).filter(|own| !is_off(own, "create")).map(container).collect()
}

pub fn service(arguments: &Value, maker: &mut Maker) {
    let node = Node::new(arguments);
    if is_off(arguments, "create") {
        return maker.switch_off();
    }
    let has_own_definition = !is_off(arguments, "create_task_definition");
    if has_own_definition {
        let definition = json!({
            "family": node.get("family name").owned(),
            "cpu": nullable_or_usual(arguments, "cpu", 1024),
            "memory": nullable_or_usual(arguments, "memory", 2048),
            "network_mode": or_usual(arguments, "network_mode", "awsvpc"),
            "container_definitions": containers(arguments),
            "placement_constraints": listed(&arguments["task_definition_placement_constraints"]),
            "requires_compatibilities": or_usual(arguments, "requires_compatibilities", ["FARGATE"]),
        });
        maker.add_wrapped(ResourceType::Definition, Wrapper::EcsModule, definition);
    }
    if is_off(arguments, "create_service") {
        return maker.switch_off();
    }
    let launch_type = or_usual(arguments, "launch_type", "FARGATE");
    // With the launch type left at Fargate, the module asks for replicas whatever it is told.
    let is_fargate = Node::new(&launch_type).is("FARGATE");
    let is_daemon = node.get("schedulingStrategy").is("DAEMON");
    let for_replicas =
        |name: &str, default: u32| if is_daemon { Value::Null } else { or_usual(arguments, name, default) };
    let mut ignored = vec!["desired_count"];
    ignored.extend(node.get("ignoreTaskDefinitionChanges").is("true").then_some("task_definition"));
    let body = with(
        arguments,
        [
            ("cluster", node.get("clusterArn").owned()),
            (
                "task_definition",
                if has_own_definition { maker.reference() } else { node.get("taskDefinitionArn").owned() },
            ),
            (
                "launch_type",
                if node.get("capacityProviderStrategy").is_set() { Value::Null } else { launch_type.clone() },
            ),
            (
                "scheduling_strategy",
                if is_fargate { unknown::usual("REPLICA") } else { node.get("schedulingStrategy").owned() },
            ),
            ("desired_count", for_replicas("desired_count", 1)),
            ("deployment_minimum_healthy_percent", for_replicas("deployment_minimum_healthy_percent", 66)),
            ("deployment_maximum_percent", for_replicas("deployment_maximum_percent", 200)),
            ("load_balancer", listed(&arguments["load_balancer"])),
            ("capacity_provider_strategy", listed(&arguments["capacity_provider_strategy"])),
            ("ordered_placement_strategy", listed(&arguments["ordered_placement_strategy"])),
            ("placement_constraints", listed(&arguments["placement_constraints"])),
            ("lifecycle", json!({ "ignore_changes": ignored })),
        ],
    );
    if !is_daemon && !is_off(arguments, "enable_autoscaling") {
        scaling(arguments, &body["desired_count"], maker);
    }
    maker.add_wrapped(ResourceType::Service, Wrapper::EcsModule, body);
}

/// The module widens the range to take in the desired count.
fn scaling(arguments: &Value, count: &Value, maker: &mut Maker) {
    let bound = |name: &str, default: u32, widen: fn(u64, u64) -> u64| {
        let given = or_usual(arguments, name, default);
        Node::new(&given).number().zip(Node::new(count).number()).map(|(given, count)| widen(given, count))
    };
    let target = json!({
        "resource_id": maker.reference(),
        "min_capacity": bound("autoscaling_min_capacity", 1, u64::min),
        "max_capacity": bound("autoscaling_max_capacity", 10, u64::max),
    });
    maker.add(ResourceType::ScalableTarget, target);
}

pub fn container_outputs(argument: Arguments) -> Value {
    let either = |names: [&str; 2]| names.map(argument).into_iter().find(|value| !value.is_null());
    let container = json!({
        "name": argument("name"),
        "cpu": argument("cpu"),
        "memory": argument("memory"),
        "essential": argument("essential"),
        "memoryReservation": either(["memoryReservation", "memory_reservation"]),
        "portMappings": either(["portMappings", "port_mappings"]),
        "healthCheck": either(["healthCheck", "health_check"]),
        "resourceRequirements": either(["resourceRequirements", "resource_requirements"]),
        "stopTimeout": either(["stopTimeout", "stop_timeout"]).unwrap_or(unknown::usual(STOP_TIMEOUT)),
    });
    json!({ "container_definition_json": to_json(&container), "container_definition": container })
}
