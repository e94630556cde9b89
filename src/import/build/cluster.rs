//! The instances: as described, as Auto Scaling groups declare them, or assumed.

use super::link::Pair;
use super::membership::{self, Cluster};
use super::sheet::{Owner, Sheet, assumed};
use super::tenants::{self, Tenancy};
use super::zones::Zones;
use super::{Workload, described, guesswork, machine, placement, provider};
use crate::import::inventory::{Inventory, Resource, ResourceType};
use crate::import::kind::Kind;
use crate::import::node::{Found, Node};
use crate::import::notes::Guess;
use crate::import::{Dialect, names};
use crate::say;
use crate::scenario::{Origin, limits};
use std::collections::BTreeMap;

/// Gives who holds what of the described instances, if that can be told.
pub fn write(
    sheet: &mut Sheet,
    inventory: &Inventory,
    pairs: &[Pair],
    workloads: &[Workload],
    zones: &Zones,
) -> Option<Vec<Tenancy>> {
    let mut held = None;
    if inventory.all(ResourceType::Instance).count() > 0 {
        // Where the tasks can be depends on the instances' zones and attributes, so a draft comes first.
        let mut draft = Sheet::new(sheet.edits, Vec::new());
        draft.root["zones"] = zones.names.clone().into();
        described::write(&mut draft, inventory, &zones.names, workloads, None);
        held = guesswork::empty_world(&draft.root)
            .and_then(|world| tenants::tenancies(inventory, &world, pairs, workloads));
        described::write(sheet, inventory, &zones.names, workloads, held.as_deref());
        let is_dated = inventory.all(ResourceType::Instance).all(|each| described::registration(each.node()).is_some());
        guesswork::drop_unanswerable_constraints(sheet, pairs, workloads, is_dated);
    } else if workloads.iter().any(|each| !each.service.is_fargate()) {
        declared(sheet, inventory, pairs, workloads, zones);
        guesswork::drop_unmet_constraints(sheet, pairs, workloads);
    }
    let is_declared = |name: &str| Node::new(&sheet.root["capacityProviders"]).named(name).exists();
    let is_given = |name: &str| {
        inventory
            .all(ResourceType::Provider)
            .any(|each| placement::provider_name(each) == name && !provider::is_scaling(each))
    };
    let mut shares = workloads.iter().filter(|each| !each.service.is_fargate()).flat_map(|each| each.service.shares());
    if shares.any(|share| !is_declared(&share.capacity_provider) && !is_given(&share.capacity_provider)) {
        sheet.note(say!("import.provider_unseen"));
    }
    held
}

/// What runs in one cluster.
struct Tenants<'a> {
    workloads: Vec<&'a Workload>,
    /// What the scenario calls the cluster, if it has several.
    label: Option<String>,
}

/// The Auto Scaling groups, each with its cluster. If some are plainly for ECS, the others are left out.
fn groups<'a>(sheet: &mut Sheet, inventory: &'a Inventory) -> Vec<(&'a Resource, Cluster)> {
    let is_for_ecs = |group| membership::is_for_ecs(inventory, group);
    let is_any_for_ecs = inventory.all(ResourceType::ScalingGroup).any(is_for_ecs);
    let mut kept = Vec::new();
    for group in inventory.all(ResourceType::ScalingGroup) {
        if is_any_for_ecs && !is_for_ecs(group) {
            sheet.note(say!("import.other_group", name = group.short_name().unwrap_or_default()));
        } else {
            kept.push((group, membership::cluster_of_group(inventory, group)));
        }
    }
    kept
}

/// Each cluster with the indices of its services, in the order of their first services.
fn clusters(
    inventory: &Inventory,
    pairs: &[Pair],
    workloads: &[Workload],
    groups: &[(&Resource, Cluster)],
) -> Vec<(Cluster, Vec<usize>)> {
    let places: Vec<_> = groups.iter().map(|(group, cluster)| (group.source.scope, cluster.clone())).collect();
    let on_instances = || (0..pairs.len()).filter(|&index| !workloads[index].service.is_fargate());
    let busy: Vec<usize> = on_instances().filter_map(|index| Some(pairs[index].service?.source.scope)).collect();
    let mut members = BTreeMap::<Cluster, Vec<usize>>::new();
    for index in on_instances() {
        // A provider is in one cluster, so naming it settles which.
        let is_named = |own: &Resource| {
            let name = placement::provider_name(own);
            let is_beside = pairs[index].service.is_some_and(|service| service.source.scope == own.source.scope);
            (is_beside || groups.len() == 1)
                && workloads[index].service.shares().iter().any(|share| share.capacity_provider == name)
        };
        let named = groups.iter().find(|(group, _)| membership::provider_of(inventory, group).is_some_and(is_named));
        let cluster = named.map_or_else(
            || membership::cluster_of_service(inventory, pairs[index].service, &places, &busy),
            |(_, own)| own.clone(),
        );
        members.entry(cluster).or_default().push(index);
    }
    let mut clusters: Vec<_> = members.into_iter().collect();
    clusters.sort_by_key(|(_, services)| services[0]);
    clusters
}

fn declared(sheet: &mut Sheet, inventory: &Inventory, pairs: &[Pair], workloads: &[Workload], zones: &Zones) {
    let groups = groups(sheet, inventory);
    let clusters = clusters(inventory, pairs, workloads, &groups);
    for (number, (cluster, services)) in clusters.iter().enumerate() {
        let label = (clusters.len() > 1).then(|| format!("cluster-{}", number + 1));
        for &index in services {
            pairs[index].open(sheet, index);
            sheet.write("cluster", label.clone(), Origin::Default);
        }
        let tenants = Tenants { workloads: services.iter().map(|&index| &workloads[index]).collect(), label };
        if matches!(cluster, Cluster::Assumed(_)) {
            assume(sheet, inventory, &tenants, zones);
        }
        for (group, _) in groups.iter().filter(|(_, own)| own == cluster) {
            let services = services.iter().filter(|&&index| pairs[index].service.is_some());
            scaling_group(sheet, inventory, group, &tenants, zones, &services.copied().collect::<Vec<_>>());
        }
    }
    for (group, _) in groups.iter().filter(|(_, own)| clusters.iter().all(|(cluster, _)| cluster != own)) {
        sheet.note(say!("import.idle_group", name = group.short_name().unwrap_or_default()));
    }
}

/// Where in the scenario a group's instances go.
#[derive(Clone, Copy)]
enum List {
    Instances,
    CapacityProviders,
}

/// Opens the next entry of a list, and writes its instances. Gives how many would be roomy.
fn open_instances(
    sheet: &mut Sheet,
    inventory: &Inventory,
    list: List,
    group: Option<&Resource>,
    tenants: &Tenants,
    zones: &Zones,
) -> u64 {
    let (list, prefix) = match list {
        List::Instances => ("instances", ""),
        List::CapacityProviders => ("capacityProviders", "instance."),
    };
    let path = |field: &str| [prefix, field].concat();
    let index = sheet.root[list].as_array().map_or(0, Vec::len);
    let is_taken = |id: &str| sheet.fields.iter().any(|field| field.owner == Owner::Instance(id.replace('-', "_")));
    let name = group.and_then(Resource::short_name).unwrap_or("host".to_owned());
    let id = names::unique(&name, is_taken).replace('-', "_");
    sheet.open(
        Owner::Instance(id.clone()),
        format!("/{list}/{index}"),
        group.map_or(Dialect::Scenario, |own| own.dialect),
    );
    sheet.write(&path("id"), id, Origin::Assumed);
    sheet.write(&path("cluster"), tenants.label.clone(), Origin::Default);
    let instance_type = match group {
        Some(group) => instance_type(sheet, inventory, group),
        None if inventory.all(ResourceType::ScalingGroup).next().is_none() => {
            type_in(inventory.only(ResourceType::LaunchTemplate))
        }
        None => Found::Absent,
    };
    let roomy = guesswork::size(&tenants.workloads);
    let wanted = guesswork::attributes(&tenants.workloads);
    let size = machine::write(sheet, prefix, instance_type, roomy, inventory.has_trunking(), &wanted);
    let reach = zones.confine_instances(sheet, &path("zones"), group);
    guesswork::count(&tenants.workloads, size, reach)
}

fn instance_type(sheet: &mut Sheet, inventory: &Inventory, group: &Resource) -> Found {
    let overrides = group.node().get("mixedInstancesPolicy.launchTemplate").get("overrides override");
    if overrides.items().len() > 1 {
        sheet.ignore("mixedInstancesPolicy", say!("import.why_first_only"));
    }
    overrides.get("instanceType").read(Kind::Label).or(type_in(membership::launch_template(inventory, group)))
}

fn type_in(template: Option<&Resource>) -> Found {
    template
        .map_or(Node::absent(), Resource::node)
        .get("instanceType launchTemplateData.instanceType")
        .read(Kind::Label)
}

fn assume(sheet: &mut Sheet, inventory: &Inventory, tenants: &Tenants, zones: &Zones) {
    let roomy = open_instances(sheet, inventory, List::Instances, None, tenants, zones);
    sheet.put_number("count", Found::Absent, assumed(roomy));
    sheet.note(Guess::Cluster.phrase());
    for each in tenants.workloads.iter().filter(|each| each.needs_own_instance() && !each.service.is_daemon()) {
        sheet.note(say!("import.one_per_instance", service = &each.service.service_name));
    }
}

/// Gives the provider a name that no other has, and puts that name in the strategies of its cluster's `services`.
fn name_provider(sheet: &mut Sheet, provider: &Resource, services: &[usize]) {
    let own = placement::provider_name(provider);
    let name = names::unique(&own, |name| Node::new(&sheet.root["capacityProviders"]).named(name).exists());
    for &index in services {
        let shares =
            sheet.root["services"][index].get_mut("capacityProviderStrategy").and_then(|all| all.as_array_mut());
        for share in shares.into_iter().flatten().filter(|share| share["capacityProvider"] == own) {
            share["capacityProvider"] = name.as_str().into();
        }
    }
    sheet.write("name", name, Origin::File);
}

fn scaling_group(
    sheet: &mut Sheet,
    inventory: &Inventory,
    group: &Resource,
    tenants: &Tenants,
    zones: &Zones,
    services: &[usize],
) {
    let node = group.node();
    let has_room = sheet.root["capacityProviders"].as_array().is_some_and(|all| all.len() < limits::CAPACITY_PROVIDERS);
    // One that does not scale matters only where it keeps a service off another group's instances.
    let matters = |own: &&Resource| {
        provider::is_scaling(own) || inventory.only_beside(ResourceType::ScalingGroup, group).is_none()
    };
    let provider = if has_room { membership::provider_of(inventory, group).filter(matters) } else { None };
    let list = if provider.is_some() { List::CapacityProviders } else { List::Instances };
    let roomy = open_instances(sheet, inventory, list, Some(group), tenants, zones);
    sheet.note_lifecycle(node);
    sheet.note_file(inventory.file_of(group));
    let mut count = node.get("desiredCapacity minSize").read(Kind::Number);
    let maximum = node.get("maxSize");
    let most = if maximum.variable().is_none() { maximum.number() } else { None };
    if maximum.exists() {
        sheet.naming.maximums.push((sheet.owner().to_owned(), most));
    }
    let wanted = count.value().and_then(|count| count.as_u64());
    let capped = most.filter(|&most| most > 0 && wanted > Some(most));
    if let Some((wanted, most)) = wanted.zip(capped) {
        let name = group.short_name().unwrap_or_default();
        let field = group.dialect.name("maxSize");
        sheet.note(say!("import.above_maximum", name = name, wanted = wanted, field = field, most = most));
        count = Found::Absent;
    }
    let Some(provider) = provider else {
        // A group that starts empty is grown by something that was not pasted.
        let count = if count.value() == Some(&0.into()) { Found::Absent } else { count };
        let allowed = most.filter(|&most| most > 0).map_or(roomy, |most| most.min(roomy));
        sheet.put_number("count", count, assumed(capped.unwrap_or(allowed)));
        return sheet.write("autoReplace", true, Origin::Default);
    };
    name_provider(sheet, provider, services);
    let count = sheet.put_number("instance.count", count, assumed(capped.unwrap_or(0)));
    let least = sheet.put_number("minSize", node.get("minSize").read(Kind::Number), assumed(0));
    sheet.put_number("maxSize", maximum.read(Kind::Number), assumed(roomy.max(count).max(least)));
    provider::write(sheet, Some(provider));
}
