//! All that was recognised in the inputs, in their order, before any of it is linked or given a default.

use super::dialect::Dialect;
use super::events::Event;
use super::node::Node;
use super::{names, unknown};
use crate::phrase::Phrase;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Service,
    Definition,
    /// Container definitions with no task definition around them.
    Containers,
    Task,
    Instance,
    TargetGroup,
    ScalingGroup,
    LaunchTemplate,
    Provider,
    ScalableTarget,
    /// A cluster, for its default capacity provider strategy.
    Cluster,
    /// The output of `describe-target-group-attributes`, which names no group.
    GroupAttributes,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub sort: Sort,
    pub dialect: Dialect,
    /// What others call it by: a logical id, or a Terraform address. Empty in the API's files.
    pub address: String,
    pub body: Value,
}

#[derive(Default)]
pub struct Pile {
    pub resources: Vec<Resource>,
    pub events: Vec<Event>,
    pub notes: Vec<Phrase>,
    /// From an ecspresso configuration, for the service definition that leaves it out.
    pub service_name: Option<String>,
}

/// Resource types, as CloudFormation and Terraform name them.
const TYPES: [(Sort, &str); 8] = [
    (Sort::Service, "AWS::ECS::Service aws_ecs_service"),
    (Sort::Definition, "AWS::ECS::TaskDefinition aws_ecs_task_definition"),
    (Sort::TargetGroup, "AWS::ElasticLoadBalancingV2::TargetGroup aws_lb_target_group aws_alb_target_group"),
    (Sort::ScalingGroup, "AWS::AutoScaling::AutoScalingGroup aws_autoscaling_group"),
    (
        Sort::LaunchTemplate,
        "AWS::EC2::LaunchTemplate AWS::AutoScaling::LaunchConfiguration aws_launch_template aws_launch_configuration",
    ),
    (Sort::Provider, "AWS::ECS::CapacityProvider aws_ecs_capacity_provider"),
    (Sort::ScalableTarget, "AWS::ApplicationAutoScaling::ScalableTarget aws_appautoscaling_target"),
    (
        Sort::Cluster,
        "AWS::ECS::Cluster AWS::ECS::ClusterCapacityProviderAssociations aws_ecs_cluster aws_ecs_cluster_capacity_providers",
    ),
];

impl Sort {
    pub fn of_type(name: &str) -> Option<Self> {
        TYPES.iter().find(|(_, names)| names.split(' ').any(|each| each == name)).map(|&(sort, _)| sort)
    }
}

impl Resource {
    pub fn node(&self) -> Node<'_> {
        Node::new(&self.body)
    }

    /// The last part of its address, as a name for something that has no other.
    pub fn short_name(&self) -> Option<String> {
        names::valid(self.address.rsplit('.').next()?)
    }
}

impl Pile {
    /// The same thing pasted twice counts once.
    pub fn add(&mut self, sort: Sort, dialect: Dialect, address: &str, body: Value) {
        let address = unknown::names(&unknown::mark(address)).collect();
        let resource = Resource { sort, dialect, address, body };
        if self.resources.len() <= super::MOST_RESOURCES && !self.resources.contains(&resource) {
            self.resources.push(resource);
        }
    }

    pub fn note(&mut self, note: Phrase) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn all(&self, sort: Sort) -> impl Iterator<Item = &Resource> {
        self.resources.iter().filter(move |resource| resource.sort == sort)
    }

    pub fn only(&self, sort: Sort) -> Option<&Resource> {
        self.all(sort).next().filter(|_| self.all(sort).count() == 1)
    }

    /// The resource that `reference` points at: by its address, or by the value of one of its `identifiers`.
    pub fn follow(&self, sort: Sort, reference: Node, identifiers: &str) -> Option<&Resource> {
        let text = reference.text()?;
        let without_key = |address: &str| address.split('[').next().unwrap_or_default().to_owned();
        let by_address = |fits: &dyn Fn(&str, &str) -> bool| {
            let named = |each: &&Resource| unknown::names(&text).any(|name| fits(name, &each.address));
            self.all(sort).filter(|each| !each.address.is_empty()).find(named)
        };
        let identified = |each: &&Resource| {
            identifiers.split(' ').any(|field| each.node().get(field).text().is_some_and(|own| own == text))
        };
        by_address(&|name, address| {
            name.strip_prefix(address).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
        .or_else(|| by_address(&|name, address| without_key(name) == without_key(address)))
        .or_else(|| self.all(sort).find(identified))
    }
}
