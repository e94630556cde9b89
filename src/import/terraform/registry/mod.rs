//! The registry's usual modules. Their source is not at hand, so each is known here by what it makes of its arguments.

mod cloudposse;
mod ecs;
mod infrastructure;

use super::tree::source;
use super::values::{Key, descend, entries_as_written};
use crate::import::dialect::Dialect;
use crate::import::inventory::{Inventory, ResourceType, Wrapper};
use crate::import::node::Node;
use crate::import::unknown;
use hcl::Body;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
enum Known {
    Ecs,
    EcsCluster,
    EcsService,
    EcsExpress,
    EcsContainer,
    Alb,
    Autoscaling,
    Vpc,
    CloudposseService,
    CloudposseContainer,
    CloudposseLabel,
}

/// Each by its address in the registry and by its repository, with the directory inside it.
const SOURCES: [(Known, &str, &str, &str); 11] = [
    (Known::Ecs, "terraform-aws-modules/ecs/aws", "terraform-aws-modules/terraform-aws-ecs", ""),
    (Known::EcsCluster, "terraform-aws-modules/ecs/aws", "terraform-aws-modules/terraform-aws-ecs", "modules/cluster"),
    (Known::EcsService, "terraform-aws-modules/ecs/aws", "terraform-aws-modules/terraform-aws-ecs", "modules/service"),
    (
        Known::EcsExpress,
        "terraform-aws-modules/ecs/aws",
        "terraform-aws-modules/terraform-aws-ecs",
        "modules/express-service",
    ),
    (
        Known::EcsContainer,
        "terraform-aws-modules/ecs/aws",
        "terraform-aws-modules/terraform-aws-ecs",
        "modules/container-definition",
    ),
    (Known::Alb, "terraform-aws-modules/alb/aws", "terraform-aws-modules/terraform-aws-alb", ""),
    (
        Known::Autoscaling,
        "terraform-aws-modules/autoscaling/aws",
        "terraform-aws-modules/terraform-aws-autoscaling",
        "",
    ),
    (Known::Vpc, "terraform-aws-modules/vpc/aws", "terraform-aws-modules/terraform-aws-vpc", ""),
    (
        Known::CloudposseService,
        "cloudposse/ecs-alb-service-task/aws",
        "cloudposse/terraform-aws-ecs-alb-service-task",
        "",
    ),
    (
        Known::CloudposseContainer,
        "cloudposse/ecs-container-definition/aws",
        "cloudposse/terraform-aws-ecs-container-definition",
        "",
    ),
    (Known::CloudposseLabel, "cloudposse/label/null", "cloudposse/terraform-null-label", ""),
];

/// Gives the value of an argument, which is null if the call leaves it out.
pub type Arguments<'a> = &'a dyn Fn(&str) -> Value;

fn known(call: &Body) -> Option<Known> {
    let source = source(call).split('?').next()?;
    let source = source.split_once("://").map_or(source, |(_, rest)| rest);
    let (package, directory) = source.split_once("//").unwrap_or((source, ""));
    let package = package.trim_end_matches('/').trim_end_matches(".git");
    if package.starts_with('.') {
        return None;
    }
    let is_named =
        |name: &str| package.strip_suffix(name).is_some_and(|host| host.is_empty() || host.ends_with(['/', ':']));
    let found = SOURCES.iter().find(|(_, address, repository, own)| {
        (is_named(address) || is_named(repository)) && directory.trim_matches('/') == *own
    });
    found.map(|&(known, ..)| known)
}

pub fn is_known(call: &Body) -> bool {
    known(call).is_some()
}

pub fn makes_services(call: &Body) -> bool {
    matches!(known(call), Some(Known::EcsService | Known::EcsExpress | Known::CloudposseService))
}

pub fn makes_resources(call: &Body) -> bool {
    makes_services(call)
        || matches!(known(call), Some(Known::Ecs | Known::EcsCluster | Known::Alb | Known::Autoscaling))
}

/// The outputs that are worked out from the arguments. Any other stands for the resource that it is of.
pub fn output(call: &Body, address: &str, arguments: Arguments, keys: &[Key]) -> Option<Value> {
    let outputs = match known(call)? {
        Known::EcsContainer => ecs::container_outputs(arguments),
        Known::CloudposseContainer => cloudposse::container_outputs(arguments),
        Known::CloudposseLabel => cloudposse::label_outputs(arguments),
        Known::Vpc => infrastructure::subnets(address, arguments, keys.first()?)?,
        _ => return None,
    };
    let is_worked_out = match keys.first() {
        Some(Key::At(Value::String(name))) => outputs.get(name).is_some(),
        _ => true,
    };
    is_worked_out.then(|| descend(&outputs, keys))
}

pub fn collect(call: &Body, address: &str, arguments: &Value, inventory: &mut Inventory) {
    let mut maker = Maker { address: address.to_owned(), inventory };
    let Some(known) = known(call) else { return };
    if is_off(arguments, "create") || is_off(arguments, "enabled") {
        if makes_services(call) {
            maker.switch_off();
        }
        return;
    }
    match known {
        Known::Ecs => ecs::cluster_and_services(arguments, &mut maker),
        Known::EcsCluster => ecs::cluster(arguments, &mut maker),
        Known::EcsService => ecs::service(arguments, &mut maker),
        Known::EcsExpress => {
            maker.add(ResourceType::Express, with(arguments, [("service_name", arguments["name"].clone())]))
        }
        Known::Alb => infrastructure::target_groups(arguments, &mut maker),
        Known::Autoscaling => infrastructure::group(arguments, &mut maker),
        Known::CloudposseService => cloudposse::service(arguments, &mut maker),
        Known::EcsContainer | Known::Vpc | Known::CloudposseContainer | Known::CloudposseLabel => {}
    }
}

/// Adds resources at the address by which a module's outputs name them.
struct Maker<'a> {
    address: String,
    inventory: &'a mut Inventory,
}

impl Maker<'_> {
    fn inside(&mut self, output: &str, key: &str) -> Maker<'_> {
        Maker { address: format!("{}[{output}][{key}]", self.address), inventory: self.inventory }
    }

    fn reference(&self) -> Value {
        unknown::value(&self.address)
    }

    fn add(&mut self, resource_type: ResourceType, body: Value) {
        self.inventory.add(resource_type, Dialect::Terraform, &self.address, body);
    }

    fn add_wrapped(&mut self, resource_type: ResourceType, wrapper: Wrapper, body: Value) {
        self.inventory.source.wrapper = wrapper;
        self.add(resource_type, body);
        self.inventory.source.wrapper = Wrapper::None;
    }

    fn switch_off(&mut self) {
        self.inventory.switch_off(&unknown::shown(&self.address));
    }
}

fn is_off(arguments: &Value, name: &str) -> bool {
    Node::new(arguments).get(name).is("false")
}

/// The argument, or else the module's default for it.
fn or_usual(arguments: &Value, name: &str, default: impl Into<Value>) -> Value {
    let given = Node::new(arguments).get(name);
    if given.exists() { given.owned() } else { unknown::usual(default) }
}

/// The same for an argument whose explicit null stays null, as a size does to leave the choice to the containers.
fn nullable_or_usual(arguments: &Value, name: &str, default: impl Into<Value>) -> Value {
    arguments.get(name).cloned().unwrap_or_else(|| unknown::usual(default))
}

/// An object with these fields laid over it.
fn with<const COUNT: usize>(object: &Value, fields: [(&str, Value); COUNT]) -> Value {
    let (object, doubt) = unknown::unwrap(object);
    let mut all = object.as_object().cloned().unwrap_or_default();
    all.values_mut().for_each(|value| *value = unknown::doubted(value.take(), doubt));
    all.extend(fields.map(|(name, value)| (name.to_owned(), value)));
    all.into()
}

/// A map's or a list's entries, by their keys as text.
fn members(collection: &Value) -> Vec<(String, Value)> {
    let entries = entries_as_written(collection).unwrap_or_default();
    entries.into_iter().map(|(key, value)| (crate::import::kind::plain(&key), value)).collect()
}
