//! Instances as `describe-container-instances` gives them, and the capacity providers that they are in.

use super::sheet::{Owner, Sheet, assumed, default};
use super::tenants::{self, Tenancy};
use super::{Workload, guesswork, machine, membership, placement, provider, zones};
use crate::import::inventory::{Inventory, Resource, ResourceType};
use crate::import::kind::Kind;
use crate::import::node::{Found, Node};
use crate::import::notes::Guess;
use crate::import::{Dialect, names};
use crate::query::parse_date;
use crate::say;
use crate::scenario::{Origin, ZONE_ATTRIBUTE, limits};
use serde_json::{Map, Value};
use std::collections::BTreeSet;

/// Built-in attributes that are kept whether or not a constraint asks about them.
const KEPT_ATTRIBUTES: [&str; 5] =
    ["ecs.os-type", "ecs.os-family", "ecs.cpu-architecture", "ecs.ami-id", "ecs.subnet-id"];
/// What a new instance of a provider's group shares with one that was described.
const INHERITED: [&str; 7] = ["instanceType", "cpu", "memory", "gpu", "enis", "eniTrunking", "attributes"];

fn provider_name(instance: &Resource) -> Option<String> {
    names::valid(&instance.node().get("capacityProviderName").text()?)
}

pub fn write(
    sheet: &mut Sheet,
    inventory: &Inventory,
    zones: &[String],
    workloads: &[Workload],
    held: Option<&[Tenancy]>,
) {
    let queries: String =
        workloads.iter().flat_map(Workload::constraints).filter_map(|each| each.expression.as_deref()).collect();
    let mut ids = BTreeSet::new();
    let mut providers = Vec::new();
    for (index, instance) in inventory.all(ResourceType::Instance).enumerate() {
        let node = instance.node();
        let id = node.get("ec2InstanceId").text().map(|id| names::label(&id)).filter(|id| !id.is_empty());
        let origin = if id.is_some() { Origin::File } else { Origin::Assumed };
        let id = names::unique(id.as_deref().unwrap_or("host"), |id| ids.contains(id));
        ids.insert(id.clone());
        sheet.open(Owner::Instance(id.clone()), format!("/instances/{index}"), Dialect::Scenario);
        sheet.write("id", id, origin);
        let dealt = zones.get(index % zones.len().max(1)).cloned();
        sheet.put("zone", Kind::Label, zones::of_instance(instance), assumed(dealt));
        resources(sheet, node, &held.map(|held| held[index].clone()).unwrap_or_default());
        facts(sheet, node, &queries);
        condition(sheet, node);
        if held.is_none() && tenants::is_busy(node) {
            sheet.note(Guess::EmptyInstances.phrase());
        }
        let Some(name) = provider_name(instance) else { continue };
        if !providers.iter().any(|(each, _)| *each == name) && providers.len() < limits::CAPACITY_PROVIDERS {
            providers.push((name.clone(), index));
        }
        if providers.iter().any(|(each, _)| *each == name) {
            sheet.write("capacityProvider", name, Origin::File);
            sheet.write("autoReplace", true, Origin::Default);
        }
    }
    for (index, (name, member)) in providers.into_iter().enumerate() {
        write_provider(sheet, inventory, index, &name, member);
    }
}

fn resources(sheet: &mut Sheet, instance: Node, tenancy: &Tenancy) {
    let registered = instance.get("registeredResources");
    let others = tenancy.others;
    let amount = |name: &str| registered.named(name).get("integerValue").read(Kind::Number);
    let cpu = sheet.put_number("cpu", amount("CPU"), assumed(guesswork::USUAL.cpu));
    let memory = sheet.put_number("memory", amount("MEMORY"), assumed(guesswork::USUAL.memory));
    // An instance with no memory at all would be refused.
    for (path, held) in
        [("reservedCpu", others.cpu.min(cpu)), ("reservedMemory", others.memory.min(memory.saturating_sub(1)))]
    {
        if held > 0 {
            sheet.put_number(path, Found::Absent, assumed(held));
            sheet.note(say!("import.instances_shared"));
        }
    }
    if !tenancy.ports.is_empty() {
        sheet.put(
            "reservedPorts",
            Kind::Ports,
            Found::Absent,
            assumed(Vec::from_iter(tenancy.ports.iter().copied().take(100))),
        );
    }
    let gpus = registered.named("GPU").get("stringSetValue").items().len();
    if gpus > 0 {
        sheet.put_number("gpu", Found::Known(gpus.into()), default(0));
    }
    let attributes = instance.get("attributes");
    let kind = machine::write_type(
        sheet,
        "instanceType",
        attributes.named("ecs.instance-type").get("value").read(Kind::Label),
    );
    if !matches!(kind, machine::Type::NotGiven) {
        machine::write_interfaces(sheet, "", &kind, attributes.named("ecs.awsvpc-trunk-id").exists());
    }
}

/// What a constraint may ask about. `queries` is the text of them all.
fn facts(sheet: &mut Sheet, instance: Node, queries: &str) {
    sheet.write("attributes", Some(attributes(instance, queries)).filter(|kept| !kept.is_empty()), Origin::File);
    if queries.contains("agentVersion") {
        let version = instance.get("versionInfo.agentVersion").text();
        sheet.write("agentVersion", version.map(|version| names::label(&version)), Origin::File);
    }
    if queries.contains("registeredAt") {
        sheet.write("registeredAt", registration(instance), Origin::File);
    }
}

/// To the second.
pub fn registration(instance: Node) -> Option<String> {
    let text = instance.get("registeredAt").text()?;
    let (time, rest) = text.split_once('.').unwrap_or((&text, ""));
    let whole = [time, rest.trim_start_matches(|c: char| c.is_ascii_digit())].concat();
    parse_date(&whole).map(|_| whole)
}

fn attributes(instance: Node, queries: &str) -> Map<String, Value> {
    let pair = |each: Node| {
        let value = each.get("value").text().map_or(String::new(), |value| names::attribute_value(&value));
        Some((names::label(&each.get("name").text()?).replace([' ', ':'], "-"), Value::from(value)))
    };
    let all = instance.get("attributes").items().into_iter().filter_map(pair);
    let all = all.filter(|(name, _)| !name.is_empty() && name != ZONE_ATTRIBUTE);
    let (built_in, mut custom): (Vec<_>, Vec<_>) = all.partition(|(name, _)| name.starts_with("ecs."));
    let is_asked = |name: &str| queries.contains(name);
    custom.retain(|(name, _)| is_asked(name) || !name.starts_with("com.amazonaws."));
    custom.sort_by_key(|(name, _)| !is_asked(name));
    let built_in = built_in.into_iter().filter(|(name, _)| is_asked(name) || KEPT_ATTRIBUTES.contains(&name.as_str()));
    built_in.chain(custom.into_iter().take(guesswork::MOST_CUSTOM_ATTRIBUTES)).collect()
}

fn condition(sheet: &mut Sheet, instance: Node) {
    if instance.get("agentConnected").is("false") {
        sheet.put("agentConnected", Kind::Flag, Found::Known(false.into()), default(true));
    }
    let status = instance.get("status");
    let kind = Kind::Choice(&["ACTIVE", "DRAINING"]);
    if status.is("DRAINING") {
        sheet.put("status", kind, status.read(kind), default("ACTIVE"));
    } else if ["REGISTERING", "REGISTRATION_FAILED", "DEREGISTERING", "INACTIVE"].iter().any(|word| status.is(word)) {
        sheet.put("status", kind, Found::Absent, assumed("DRAINING"));
        sheet.ignore("status", say!("import.why_status"));
    }
}

/// `member` is the index of one of its instances.
fn write_provider(sheet: &mut Sheet, inventory: &Inventory, index: usize, name: &str, member: usize) {
    let model = sheet.root["instances"][member].clone();
    sheet.open(Owner::Instance(name.to_owned()), format!("/capacityProviders/{index}"), Dialect::Api);
    sheet.write("name", name, Origin::File);
    sheet.write("instance.id", format!("new-{name}"), Origin::Assumed);
    for field in INHERITED {
        sheet.write(&format!("instance.{field}"), model[field].clone(), Origin::Assumed);
    }
    sheet.write("instance.autoReplace", true, Origin::Default);
    let given = inventory.all(ResourceType::Provider).find(|each| placement::provider_name(each) == name);
    let group = given.and_then(|own| membership::group_of(inventory, own)).map_or(Node::absent(), Resource::node);
    let members =
        inventory.all(ResourceType::Instance).filter(|each| provider_name(each).as_deref() == Some(name)).count();
    let roomy = (2 * members + 2).min(limits::INSTANCES as usize);
    sheet.put_number("maxSize", group.get("maxSize").read(Kind::Number), assumed(roomy));
    provider::write(sheet, given);
    if given.is_none() {
        sheet.note(say!("import.provider_unseen"));
    }
}
