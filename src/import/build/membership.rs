//! Which services and which Auto Scaling groups are in one cluster.

use crate::import::inventory::{Inventory, Resource, ResourceType};
use crate::import::node::Node;
use crate::import::{names, unknown};

/// One cluster, as far as the files tell them apart.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cluster {
    /// By the address of its resource, or by its name.
    Named(String),
    /// That of a root or a stack that does not say.
    OfScope(usize),
    /// No group was given for it.
    Assumed(usize),
}

const NAME: &str = "name clusterName clusterArn";

fn named(inventory: &Inventory, owner: &Resource, reference: Node) -> Option<String> {
    match inventory.follow(ResourceType::Cluster, owner, reference, NAME) {
        Some(cluster) => identity(cluster),
        None if reference.is_unknown() => None,
        None => names::valid(&reference.text()?),
    }
}

fn identity(cluster: &Resource) -> Option<String> {
    Some(cluster.address.clone())
        .filter(|address| !address.is_empty())
        .or_else(|| names::valid(&cluster.node().get(NAME).text()?))
}

fn of_service(inventory: &Inventory, service: &Resource) -> Option<String> {
    named(inventory, service, service.node().get("cluster clusterArn"))
}

/// What ECS calls a service's cluster, if the files settle that.
pub fn cluster_name(inventory: &Inventory, service: &Resource) -> Option<String> {
    let reference = service.node().get("cluster clusterArn");
    let declared = inventory.follow(ResourceType::Cluster, service, reference, NAME);
    let written = declared.map_or(reference, |cluster| cluster.node().get(NAME));
    if reference.doubt().or(written.doubt()).is_some() {
        return None;
    }
    // An ARN may leave its region and account open.
    let text = written.text()?;
    let name = text.split_once(":cluster/").map_or(text.as_str(), |(_, name)| name);
    if unknown::names(name).next().is_some() { None } else { names::valid(name) }
}

/// With its region and account, if the files spell those out.
pub fn cluster_arn(service: &Resource) -> Option<String> {
    let reference = service.node().get("cluster clusterArn");
    reference.text().filter(|text| text.starts_with("arn:") && reference.variable().is_none())
}

/// The clusters and their associations, each with its cluster.
fn settings(inventory: &Inventory) -> impl Iterator<Item = (&Resource, Option<String>)> {
    let associated = |each| (each, named(inventory, each, Resource::node(each).get("cluster clusterName")));
    inventory
        .all(ResourceType::Cluster)
        .map(|each| (each, identity(each)))
        .chain(inventory.all(ResourceType::Association).map(associated))
}

/// What holds the default strategy of a service's cluster.
pub fn default_strategy<'a>(inventory: &'a Inventory, service: Option<&Resource>) -> Option<&'a Resource> {
    let own = service.and_then(|service| of_service(inventory, service));
    let all: Vec<_> =
        settings(inventory).filter(|(each, _)| each.node().get("defaultCapacityProviderStrategy").is_set()).collect();
    let may_be: Vec<&Resource> =
        all.iter().filter(|(_, cluster)| own.is_none() || cluster.is_none()).map(|(each, _)| *each).collect();
    let beside: Vec<&Resource> = may_be
        .iter()
        .copied()
        .filter(|each| service.is_some_and(|service| service.source.scope == each.source.scope))
        .collect();
    let exact = all.iter().find(|(_, cluster)| own.is_some() && *cluster == own).map(|(each, _)| *each);
    exact.or([beside, may_be].into_iter().find(|found| found.len() == 1).map(|found| found[0]))
}

pub fn launch_template<'a>(inventory: &'a Inventory, group: &Resource) -> Option<&'a Resource> {
    let reference = group.node().get(
        "launchTemplate.launchTemplateId launchTemplate.id launchTemplate.name launchConfigurationName \
         launchConfiguration mixedInstancesPolicy.launchTemplate.launchTemplateSpecification.launchTemplateId",
    );
    let only = || {
        inventory
            .only_beside(ResourceType::ScalingGroup, group)
            .and(inventory.only_beside(ResourceType::LaunchTemplate, group))
    };
    inventory.follow(ResourceType::LaunchTemplate, group, reference, "id name").or_else(only)
}

pub fn group_of<'a>(inventory: &'a Inventory, provider: &Resource) -> Option<&'a Resource> {
    let reference = provider.node().get("autoScalingGroupProvider.autoScalingGroupArn");
    inventory.follow(ResourceType::ScalingGroup, provider, reference, "arn autoScalingGroupArn")
}

pub fn provider_of<'a>(inventory: &'a Inventory, group: &Resource) -> Option<&'a Resource> {
    inventory
        .all(ResourceType::Provider)
        .find(|provider| group_of(inventory, provider).is_some_and(|own| std::ptr::eq(own, group)))
}

/// The cluster that lists the group's provider, or the one that its user data refers to.
fn named_by_group(inventory: &Inventory, group: &Resource) -> Option<String> {
    let lists_it = |provider: &Resource, settings: &Resource| {
        let is_it = |entry: Node| {
            inventory
                .follow(ResourceType::Provider, settings, entry, "name")
                .is_some_and(|own| std::ptr::eq(own, provider))
        };
        settings.node().get("capacityProviders").items().into_iter().any(is_it)
    };
    let listed = provider_of(inventory, group)
        .and_then(|provider| settings(inventory).find(|(each, _)| lists_it(provider, each))?.1);
    listed.or_else(|| {
        let text = launch_template(inventory, group)?.body.to_string();
        identity(
            inventory
                .all(ResourceType::Cluster)
                .find(|cluster| unknown::names(&text).any(|name| cluster.is_addressed_by(name)))?,
        )
    })
}

/// A template may also have groups that never join the cluster, such as a bastion's.
pub fn is_for_ecs(inventory: &Inventory, group: &Resource) -> bool {
    let mentions = |each: &Resource| {
        let text = format!("{} {}", each.address, each.body);
        text.contains("ECS")
            || text.contains("Ecs")
            || text.split(|c: char| !c.is_alphabetic()).any(|word| word == "ecs")
    };
    provider_of(inventory, group).is_some()
        || named_by_group(inventory, group).is_some()
        || mentions(group)
        || launch_template(inventory, group).is_some_and(mentions)
}

pub fn cluster_of_group(inventory: &Inventory, group: &Resource) -> Cluster {
    named_by_group(inventory, group).map_or(Cluster::OfScope(group.source.scope), Cluster::Named)
}

/// `groups` has each group's scope and cluster, and `busy` the scopes that have services on instances. A service whose
/// own scope has no group takes the one cluster that is declared apart from any service.
pub fn cluster_of_service(
    inventory: &Inventory,
    service: Option<&Resource>,
    groups: &[(usize, Cluster)],
    busy: &[usize],
) -> Cluster {
    let scope = service.map_or(0, |service| service.source.scope);
    let own = service.and_then(|service| of_service(inventory, service)).map(Cluster::Named);
    if let Some(own) = own.as_ref().filter(|own| groups.iter().any(|(_, cluster)| cluster == *own)) {
        return own.clone();
    }
    let is_declared = matches!(&own, Some(Cluster::Named(address)) if unknown::unscoped(address) != address);
    let only = |is_in: &dyn Fn(usize) -> bool| {
        let may_be =
            |(at, cluster): &&(usize, Cluster)| is_in(*at) && !(is_declared && matches!(cluster, Cluster::Named(_)));
        let mut clusters = groups.iter().filter(may_be).map(|(_, cluster)| cluster);
        let first = clusters.next()?;
        clusters.all(|other| other == first).then(|| first.clone())
    };
    let apart = || only(&|at| !busy.contains(&at));
    only(&|at| at == scope).or_else(apart).unwrap_or(Cluster::Assumed(scope))
}
