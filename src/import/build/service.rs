//! A service's settings.

use super::link::Pair;
use super::sheet::{Sheet, assumed, default};
use super::{balancer, deployment, membership, misspelt, placement};
use crate::import::inventory::{Inventory, Resource, ResourceType};
use crate::import::kind::{Kind, SWITCH};
use crate::import::naming::Scaled;
use crate::import::node::{Found, Node};
use crate::import::{Dialect, unknown};
use crate::say;
use crate::scenario::{FARGATE, FARGATE_SPOT, Origin, Unmodelled};
use serde_json::json;

/// The fewest tasks with which a rolling deployment and the loss of one both show something.
const ASSUMED_COUNT: u64 = 2;
const MANAGED_INSTANCES: &str = "MANAGED_INSTANCES";

/// Settings that bear on scheduling and are not modelled: what to call each, and where the formats keep it.
const UNMODELLED: [(&str, &str); 6] = [
    (
        "deploymentConfiguration.lifecycleHooks",
        "deploymentConfiguration.lifecycleHooks deploymentConfiguration.lifecycleHook",
    ),
    ("deploymentConfiguration.earlySuccessCriteria", "deploymentConfiguration.earlySuccessCriteria.enable"),
    ("monitoring", "monitoring"),
    ("serviceRegistries", "serviceRegistries"),
    ("serviceConnectConfiguration", "serviceConnectConfiguration.enabled"),
    ("volumeConfigurations", "volumeConfigurations volumeConfiguration"),
];

pub fn write(sheet: &mut Sheet, pair: &Pair, inventory: &Inventory) {
    let node = pair.node();
    sheet.write("serviceName", pair.name.as_str(), pair.named);
    sheet.write("taskDefinition", pair.key.as_str(), pair.linked);
    sheet.note_lifecycle(node);
    misspelt::mark(sheet, node);
    sheet.note_wrapper(pair.service);
    sheet.note_file(pair.service.and_then(|own| inventory.file_of(own)));
    let strategies = Kind::Choice(&["REPLICA", "DAEMON"]);
    let found = node.get("schedulingStrategy").read(strategies);
    let daemon = sheet.put("schedulingStrategy", strategies, found, pair.usual("REPLICA")) == "DAEMON";
    if !daemon {
        desired_count(sheet, pair, inventory);
    }
    let fargate = capacity(sheet, pair, inventory, daemon);
    let needs_balancer = deployment::write(sheet, pair, inventory, daemon);
    for (path, kind, found) in [
        ("placementStrategy", Kind::Strategy, placement::strategy(node)),
        ("placementConstraints", Kind::Constraints, placement::constraints(node)),
    ] {
        if !fargate {
            sheet.put(path, kind, found, pair.usual(json!([])));
        } else if found.value().is_some_and(|list| *list != json!([])) {
            sheet.ignore(path, say!("import.why_fargate"));
        }
    }
    let grace = node.get("healthCheckGracePeriodSeconds").read(Kind::Number);
    sheet.put_number("healthCheckGracePeriodSeconds", grace, pair.usual(0));
    balancer::write(sheet, pair, inventory, needs_balancer);
    unmodelled(sheet, node);
}

fn scalable_target<'a>(pair: &Pair, inventory: &'a Inventory) -> Option<&'a Resource> {
    let service = pair.service?;
    let own_name = service.node().get("serviceName name").text().unwrap_or(pair.name.clone());
    inventory.all(ResourceType::ScalableTarget).find(|target| {
        let id = target.node().get("resourceId").text().unwrap_or_default();
        let is_near = target.source.scope == service.source.scope || inventory.only(ResourceType::Service).is_some();
        (is_near && id.ends_with(&format!("/{own_name}")))
            || unknown::names(&id).any(|name| service.is_addressed_by(name))
    })
}

fn desired_count(sheet: &mut Sheet, pair: &Pair, inventory: &Inventory) {
    let pointer = sheet.pointer("desiredCount");
    let is_ignored = sheet.naming.ignored_argument(&pointer).is_some();
    let target = scalable_target(pair, inventory);
    sheet.note_file_of_part("autoScaling", target.and_then(|own| inventory.file_of(own)));
    let target = target.map(Resource::node);
    let [least, most] = ["minCapacity", "maxCapacity"].map(|bound| target.and_then(|it| it.get(bound).number()));
    let mut found = pair.node().get("desiredCount").read(Kind::Number);
    let written = found.value().and_then(|count| count.as_u64());
    let fallback = match (least.or(pair.node().get("runningCount").number()).filter(|&count| count > 0), pair.service) {
        (Some(count), _) => assumed(count),
        _ if sheet.is_misspelt(&pointer) => assumed(ASSUMED_COUNT),
        (None, Some(service)) if found == Found::Absent && service.dialect == Dialect::CloudFormation => default(1),
        (None, Some(service)) if found == Found::Absent && service.dialect == Dialect::Terraform => default(0),
        _ => assumed(ASSUMED_COUNT),
    };
    if target.is_some() {
        sheet.note(say!("import.auto_scaling", service = &pair.name));
        let reset_to = match pair.dialect() {
            _ if is_ignored => None,
            Dialect::Terraform if found == Found::Absent => Some(0),
            Dialect::Terraform | Dialect::CloudFormation => written,
            Dialect::Api | Dialect::Scenario => None,
        };
        sheet.naming.scaled.push((sheet.owner().to_owned(), Scaled { least, most, reset_to }));
    }
    // Registering the target moves the count into its range. A described count is already what it is.
    let in_range = written.map(|count| count.min(most.unwrap_or(count)).max(least.unwrap_or(0)));
    if in_range != written && pair.running_count(inventory).is_none() {
        found = Found::Unresolved { variable: unknown::ASSUMED.to_owned(), guess: in_range.map(Into::into) };
    }
    // The files do not hold a count that something else moves.
    if let Some(count) = pair.described().and_then(|own| own.node().get("desiredCount").number())
        && (target.is_some() || is_ignored || found == Found::Absent)
    {
        found = Found::Known(count.into());
    }
    sheet.put_number("desiredCount", found, fallback);
}

/// Gives whether it runs on Fargate.
fn capacity(sheet: &mut Sheet, pair: &Pair, inventory: &Inventory, daemon: bool) -> bool {
    let hints = pair.definition.map_or(Vec::new(), |each| each.node().get("requiresCompatibilities").items());
    let needs_fargate = !daemon && !hints.is_empty() && hints.iter().all(|hint| hint.is(FARGATE));
    let given = pair.node().get("launchType");
    let kind = Kind::Choice(&["EC2", "FARGATE"]);
    let mut launch_type = given.read(kind);
    let mut providers = pair.service.map_or(Found::Absent, |own| placement::providers(own, inventory, needs_fargate));
    if launch_type == Found::Absent
        && providers == Found::Absent
        && !daemon
        && let Some(cluster) = membership::default_strategy(inventory, pair.service)
    {
        providers = placement::providers(cluster, inventory, needs_fargate);
        sheet.note(say!("import.cluster_strategy", service = &pair.name));
    }
    let is_managed = |provider: &Resource| {
        let name = placement::provider_name(provider);
        let shares = providers.value().map_or(Vec::new(), |shares| Node::new(shares).items());
        provider.node().get("managedInstancesProvider").is_set()
            && shares.iter().any(|share| share.get("capacityProvider").is(&name))
    };
    let needs_managed = !hints.is_empty() && hints.iter().all(|hint| hint.is(MANAGED_INSTANCES));
    if needs_managed || given.is(MANAGED_INSTANCES) || inventory.all(ResourceType::Provider).any(is_managed) {
        sheet.ignore("capacityProviderStrategy", say!("import.why_managed_instances"));
        sheet.leave_unmodelled(Unmodelled::Capacity);
    }
    if matches!(providers, Found::Known(_)) || (providers.value().is_some() && !matches!(launch_type, Found::Known(_)))
    {
        let shares = sheet.put("capacityProviderStrategy", Kind::Providers, providers, default(json!([])));
        return Node::new(&shares)
            .get("capacityProvider")
            .text()
            .is_some_and(|name| [FARGATE, FARGATE_SPOT].contains(&name.as_str()));
    }
    let mut fallback = if needs_fargate { assumed(FARGATE) } else { pair.usual("EC2") };
    if given.is("EXTERNAL") || given.is(MANAGED_INSTANCES) {
        sheet.ignore("launchType", say!("import.why_launch_type"));
        launch_type = Found::Absent;
        fallback = assumed("EC2");
    }
    sheet.put("launchType", kind, launch_type, fallback) == FARGATE
}

fn unmodelled(sheet: &mut Sheet, service: Node) {
    for (name, paths) in UNMODELLED {
        if service.get(paths).is_set() && service.get(paths).number() != Some(0) {
            sheet.ignore(name, say!("import.why_unmodelled"));
        }
    }
}

/// What the API does on create (AZ-1, AZ-4), which depends on the rest of the service and on its task definition.
pub fn rebalancing(sheet: &mut Sheet, pair: &Pair, workload: &super::Workload) {
    let is_classic = |balancer: &Node| balancer.has("loadBalancerName elbName") && !balancer.has("targetGroupArn");
    let eligible = workload.service.rebalancing_obstacle(&workload.definition).is_none()
        && !balancer::all(pair.node()).iter().any(is_classic)
        && !pair.node().get("launchType").is("EXTERNAL");
    let found = pair.node().get("availabilityZoneRebalancing").read(SWITCH);
    let fallback = (if eligible { "ENABLED" } else { "DISABLED" }.into(), Origin::Default);
    sheet.put("availabilityZoneRebalancing", SWITCH, found, fallback);
}
