//! terraform-aws-modules' alb, autoscaling and vpc.

use super::{Arguments, Maker, is_off, members, with};
use crate::import::inventory::ResourceType;
use crate::import::node::Node;
use crate::import::terraform::values::Key;
use crate::import::unknown;
use serde_json::{Value, json};

/// A list before version 9, and a map since.
pub fn target_groups(arguments: &Value, maker: &mut Maker) {
    let groups = &arguments["target_groups"];
    let output = if unknown::unwrap(groups).0.is_array() { "target_group_arns" } else { "target_groups" };
    for (key, group) in members(groups) {
        maker.inside(output, &key).add(ResourceType::TargetGroup, group);
    }
}

pub fn group(arguments: &Value, maker: &mut Maker) {
    let node = Node::new(arguments);
    let template = if is_off(arguments, "create_launch_template") {
        node.get("launchTemplateId launchTemplateName launchTemplate").owned()
    } else {
        maker.add(
            ResourceType::LaunchTemplate,
            json!({ "instance_type": arguments["instance_type"], "user_data": arguments["user_data"] }),
        );
        maker.reference()
    };
    // Before version 9, the overrides stood directly in the policy.
    let overrides = node.get("mixedInstancesPolicy").get("launchTemplate.override override").owned();
    let overrides = if node.get("useMixedInstancesPolicy").is("true") { overrides } else { Value::Null };
    let ignored = Vec::from_iter(node.get("ignoreDesiredCapacityChanges").is("true").then_some("desired_capacity"));
    let body = with(
        arguments,
        [
            ("launch_template", json!({ "id": template })),
            ("mixed_instances_policy", json!({ "launch_template": { "override": overrides } })),
            ("lifecycle", json!({ "ignore_changes": ignored })),
        ],
    );
    maker.add(ResourceType::ScalingGroup, body);
}

/// An output such as `private_subnets` has an id for each block that the argument of that name lists.
pub fn subnets(address: &str, argument: Arguments, output: &Key) -> Option<Value> {
    let Key::At(Value::String(name)) = output else { return None };
    let blocks = name.ends_with("_subnets").then(|| argument(name))?;
    let ids: Value = (0..blocks.as_array()?.len())
        .map(|at| unknown::value(&format!("{address}.aws_subnet.{name}[{at}][id]")))
        .collect();
    Some(json!({ name: ids }))
}
