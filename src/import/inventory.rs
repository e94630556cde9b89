//! All that was recognised in the inputs, in their order, before any of it is linked or given a default.

use super::defaults::Defaults;
use super::dialect::Dialect;
use super::events::Tally;
use super::lack::Lack;
use super::node::Node;
use super::notes::Note;
use super::{Refusal, names, unknown};
use crate::phrase::Phrase;
use crate::say;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResourceType {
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
    Cluster,
    /// A cluster's capacity providers, and its default strategy.
    Association,
    /// CodeDeploy's settings for a service.
    DeploymentGroup,
    /// A service of Express Mode, until it is spelt out as the resources that ECS makes for it.
    Express,
    /// The output of `describe-target-group-attributes`, which names no group.
    GroupAttributes,
    /// A setting of the account, for ENI trunking.
    Setting,
}

/// What a resource is written through, which has names and limits of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wrapper {
    #[default]
    None,
    /// terraform-aws-modules/ecs.
    EcsModule,
    /// cloudposse/ecs-alb-service-task.
    Cloudposse,
    Express,
}

/// Where the resources that are being added come from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Source {
    /// A Terraform root or a CloudFormation stack, with all that is nested in it. The API's files share 0.
    pub scope: usize,
    /// The place, among all the documents, of the one in its root or top stack that leads to it. It sets the order.
    pub position: usize,
    /// The place of the document that declares it, which may be a module's or a nested stack's.
    pub declared_in: Option<usize>,
    pub wrapper: Wrapper,
}

#[derive(Clone, Debug)]
pub struct Resource {
    pub source: Source,
    pub resource_type: ResourceType,
    pub dialect: Dialect,
    /// What others call it by: a logical id, or a Terraform address. Empty in the API's files.
    pub address: String,
    pub body: Value,
    /// Of a declared service, what ECS printed of it.
    pub described: Option<Box<Resource>>,
}

#[derive(Default)]
pub struct Inventory {
    pub resources: Vec<Resource>,
    pub messages: Tally,
    pub notes: Vec<Note>,
    /// From an ecspresso configuration, for the service definition that leaves it out.
    pub service_name: Option<String>,
    pub source: Source,
    /// The name of each scope after 0.
    pub scopes: Vec<String>,
    /// By its place, the name of each document's input, where that is worth telling.
    pub files: Vec<Option<String>>,
    pub lacks: Vec<Lack>,
    /// A service was declared, and its condition or count leaves it out.
    pub has_switched_off: bool,
    /// The variables and parameters that `--var` can set, and that took their defaults.
    pub defaults: Defaults,
    /// The first value that its variable or parameter does not allow.
    pub refusal: Option<Refusal>,
}

pub const TRUNKING: &str = "awsvpcTrunking";

/// Resource types, as CloudFormation and Terraform name them.
const TYPES: [(ResourceType, &str); 12] = [
    (ResourceType::Service, "AWS::ECS::Service aws_ecs_service"),
    (ResourceType::Definition, "AWS::ECS::TaskDefinition aws_ecs_task_definition"),
    (ResourceType::TargetGroup, "AWS::ElasticLoadBalancingV2::TargetGroup aws_lb_target_group aws_alb_target_group"),
    (ResourceType::ScalingGroup, "AWS::AutoScaling::AutoScalingGroup aws_autoscaling_group"),
    (
        ResourceType::LaunchTemplate,
        "AWS::EC2::LaunchTemplate AWS::AutoScaling::LaunchConfiguration aws_launch_template aws_launch_configuration",
    ),
    (ResourceType::Setting, "aws_ecs_account_setting_default"),
    (ResourceType::Provider, "AWS::ECS::CapacityProvider aws_ecs_capacity_provider"),
    (ResourceType::ScalableTarget, "AWS::ApplicationAutoScaling::ScalableTarget aws_appautoscaling_target"),
    (ResourceType::Cluster, "AWS::ECS::Cluster aws_ecs_cluster"),
    (ResourceType::Association, "AWS::ECS::ClusterCapacityProviderAssociations aws_ecs_cluster_capacity_providers"),
    (ResourceType::DeploymentGroup, "AWS::CodeDeploy::DeploymentGroup aws_codedeploy_deployment_group"),
    (ResourceType::Express, "AWS::ECS::ExpressGatewayService aws_ecs_express_gateway_service"),
];

impl ResourceType {
    pub fn named(name: &str) -> Option<Self> {
        TYPES
            .iter()
            .find(|(_, names)| names.split(' ').any(|each| each == name))
            .map(|&(resource_type, _)| resource_type)
    }
}

impl Resource {
    pub fn node(&self) -> Node<'_> {
        Node::new(&self.body)
    }

    /// Whether `name` is its address, or that of one of its attributes or copies. A name with no scope is of a
    /// fragment, and may mean a resource of any.
    pub fn is_addressed_by(&self, name: &str) -> bool {
        is_inside(name, &self.address) || is_inside(name, unknown::unscoped(&self.address))
    }

    /// Whether it came from the block that `name` points into, whichever copy that means.
    fn shares_block_with(&self, name: &str) -> bool {
        self.address.ends_with(']') && self.address.rsplit_once('[').is_some_and(|(block, _)| is_inside(name, block))
    }

    /// The last part of its address that tells anything, as a name for something that has no other.
    pub fn short_name(&self) -> Option<String> {
        let address = unknown::unscoped(&self.address).replace("[services]", ".");
        let is_bland = |part: &&str| part.starts_with("aws_") || ["this", "default", "main", "module"].contains(part);
        let mut parts = address.rsplit('.');
        names::valid(parts.clone().find(|part| !is_bland(part)).or(parts.next())?)
    }
}

/// The one item, if there is exactly one.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    let second = items.next();
    second.is_none().then_some(first)
}

fn is_inside(name: &str, address: &str) -> bool {
    let rest = name.strip_prefix(address);
    !address.is_empty() && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

impl Inventory {
    /// The same thing pasted twice counts once.
    pub fn add(&mut self, resource_type: ResourceType, dialect: Dialect, address: &str, body: Value) {
        let address: String = unknown::names(&unknown::mark(address)).collect();
        let is_same =
            |each: &Resource| each.resource_type == resource_type && each.address == address && each.body == body;
        if !self.is_overfull() && !self.resources.iter().any(is_same) {
            let source = self.source;
            self.resources.push(Resource { source, resource_type, dialect, address, body, described: None });
        }
    }

    pub fn is_overfull(&self) -> bool {
        self.resources.len() > super::MOST_RESOURCES
    }

    /// Starts a scope, and gives its number.
    pub fn new_scope(&mut self, name: &str) -> usize {
        self.scopes.push(name.to_owned());
        self.scopes.len()
    }

    pub fn scope_name(&self, resource: &Resource) -> Option<String> {
        names::valid(self.scopes.get(resource.source.scope.checked_sub(1)?)?)
    }

    pub fn file_of(&self, resource: &Resource) -> Option<&String> {
        self.files[resource.source.declared_in?].as_ref()
    }

    pub fn switch_off(&mut self, name: &str) {
        self.has_switched_off = true;
        self.note(say!("import.switched_off", name = names::label(name)));
    }

    pub fn lack(&mut self, lack: Lack) {
        let is_told = self.lacks.iter_mut().any(|earlier| earlier.absorb(&lack));
        if !is_told {
            self.lacks.push(lack);
        }
    }

    pub fn note(&mut self, phrase: Phrase) {
        self.note_once(Note::Content(phrase));
    }

    pub fn note_reading(&mut self, phrase: Phrase) {
        self.note_once(Note::Reading(phrase));
    }

    fn note_once(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn all(&self, resource_type: ResourceType) -> impl Iterator<Item = &Resource> {
        self.resources.iter().filter(move |resource| resource.resource_type == resource_type)
    }

    pub fn only(&self, resource_type: ResourceType) -> Option<&Resource> {
        only(self.all(resource_type))
    }

    /// Whether the account's new instances get a trunk interface.
    pub fn has_trunking(&self) -> bool {
        let mut settings = self.all(ResourceType::Setting).map(Resource::node);
        settings.any(|each| each.get("name").is(TRUNKING) && each.get("value").is("enabled"))
    }

    /// The only one of its type in the scope of `owner`.
    pub fn only_beside(&self, resource_type: ResourceType, owner: &Resource) -> Option<&Resource> {
        only(self.all(resource_type).filter(|each| each.source.scope == owner.source.scope))
    }

    /// The resource that a reference in `owner` points at: by its address, or by the value of one of its `identifiers`.
    pub fn follow(
        &self,
        resource_type: ResourceType,
        owner: &Resource,
        reference: Node,
        identifiers: &str,
    ) -> Option<&Resource> {
        let text = reference.text()?;
        let names: Vec<&str> = unknown::names(&text).collect();
        let nearest = |fits: &dyn Fn(&Resource) -> bool| {
            let fitting = || self.all(resource_type).filter(|each| fits(each));
            let first = fitting().next()?;
            Some(fitting().find(|each| each.source.scope == owner.source.scope).unwrap_or(first))
        };
        let is_identified = |each: &Resource| {
            identifiers.split(' ').any(|field| each.node().get(field).text().is_some_and(|own| own == text))
        };
        nearest(&|each| names.iter().any(|name| each.is_addressed_by(name)))
            .or_else(|| nearest(&|each| names.iter().any(|name| each.shares_block_with(name))))
            .or_else(|| nearest(&is_identified))
    }

    /// A text with the name of each resource whose name or family it refers to.
    pub fn spelt_out(&self, text: &str) -> String {
        let mut spelt = text.to_owned();
        for name in unknown::names(text).filter(|name| name.ends_with("[name]") || name.ends_with("[family]")) {
            let resource = self.resources.iter().find(|each| each.is_addressed_by(name));
            if let Some(own) = resource.and_then(|each| each.node().get("family name").text()) {
                spelt = spelt.replacen(&unknown::mark(name), &own, 1);
            }
        }
        spelt
    }
}
