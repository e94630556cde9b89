//! From the inventory to a scenario. Each value is copied by name and parsed as its kind, or else filled in and marked.

mod balancer;
mod cluster;
mod definition;
mod deployment;
mod described;
mod guesswork;
mod link;
mod machine;
mod membership;
mod misspelt;
mod placement;
mod provider;
mod rollout;
mod running;
mod service;
mod sheet;
mod tenants;
mod twins;
mod zones;

pub use sheet::{Field, Owner, set};

use super::inventory::{Inventory, ResourceType};
use super::meaning::{Meaning, Topic};
use super::notes::Note;
use super::{Edits, Faltering, Import, Sighting};
use crate::scenario::instance_types::published;
use crate::scenario::read::{Document, Read};
use crate::scenario::{
    ConstraintType, Origin, PlacementConstraint, Problem, Script, Service, TaskDefinition, Unmodelled,
};
use crate::{say, text};
use serde_json::Value;
use sheet::Sheet;

/// A service and its task definition, as they were settled.
struct Workload {
    service: Service,
    definition: TaskDefinition,
    /// The revision that a deployment under way is replacing.
    outgoing: Option<TaskDefinition>,
}

impl Workload {
    /// The most that either revision needs of something.
    fn most(&self, need: fn(&TaskDefinition) -> u32) -> u32 {
        need(&self.definition).max(self.outgoing.as_ref().map_or(0, need))
    }

    fn constraints(&self) -> impl Iterator<Item = &PlacementConstraint> {
        let definitions = self.outgoing.iter().chain([&self.definition]);
        self.service.constraints().iter().chain(definitions.flat_map(TaskDefinition::constraints))
    }

    fn needs_own_instance(&self) -> bool {
        let distinct = self.service.constraints().iter().any(|each| each.kind == ConstraintType::DistinctInstance);
        distinct || self.most(|each| each.static_ports().len() as u32) > 0
    }
}

/// A part that does not read is reported when the whole scenario is checked.
fn typed<T: Read + Default>(part: &Value) -> T {
    Document::from(part.clone()).typed().unwrap_or_default()
}

pub fn build(mut inventory: Inventory, edits: &Edits) -> Import {
    link::complete(&mut inventory);
    twins::join(&mut inventory);
    let mut sheet = Sheet::new(edits, inventory.notes.drain(..).map(Note::phrase).collect());
    inventory.lacks.drain(..).for_each(|lack| sheet.lack(lack));
    sheet.naming.defaults = std::mem::take(&mut inventory.defaults);
    let pairs = link::pairs(&inventory, &mut |note| sheet.note(note));
    for (index, pair) in pairs.iter().enumerate() {
        pair.open(&mut sheet, index);
        sheet.described = twins::described_settings(pair, index, &inventory);
        service::write(&mut sheet, pair, &inventory);
        twins::remark(&mut sheet, pair);
        sheet.naming.faltering.extend(Faltering::of(pair.state()).map(|how| (pair.name.clone(), how)));
    }
    let services: Vec<Service> = (0..pairs.len()).map(|index| typed(&sheet.root["services"][index])).collect();
    let mut workloads = write_definitions(&mut sheet, &inventory, &pairs, &services);
    let zones = zones::write(&mut sheet, &inventory, &pairs, &mut workloads);
    let held = cluster::write(&mut sheet, &inventory, &pairs, &workloads, &zones);
    running::write(&mut sheet, &inventory, &pairs, &workloads, held.as_deref());
    let is_made_up = edits.is_empty() && pairs.iter().all(|pair| pair.service.or(pair.definition).is_none());
    let needed = if is_made_up { commands(&inventory) } else { Vec::new() };
    let sightings = pairs.iter().zip(&services).map(|(pair, each)| sighting(&inventory, pair, each, edits)).collect();

    let Sheet { root, fields, naming, ignored, notes, fault, .. } = sheet;
    let script = match fault {
        Some(fault) => Err(fault),
        None => checked(root).map_err(|problem| say!("import.refused", problem = text::problem(&problem))),
    };
    let mut events = inventory.messages.events;
    events.sort_by_key(|event| !event.trouble);
    Import { script, fields, ignored, notes, events, sightings, naming, needed }
}

/// Writes each service's task definitions, and those of its own settings that depend on them.
fn write_definitions(
    sheet: &mut Sheet,
    inventory: &Inventory,
    pairs: &[link::Pair],
    services: &[Service],
) -> Vec<Workload> {
    let mut workloads = Vec::new();
    let gpus = most_gpus(inventory);
    for (index, (pair, service)) in pairs.iter().zip(services).enumerate() {
        let users = || services.iter().filter(|each| each.task_definition == pair.key);
        let usage = definition::Usage {
            fargate: users().any(Service::is_fargate),
            balanced: users().any(|each| each.target_group.is_some())
                || pair.events(inventory).any(|event| event.balanced),
            checked: pair.events(inventory).any(|event| event.reports() == Meaning::UnhealthyContainer),
            gpus,
        };
        if sheet.root["taskDefinitions"].get(&pair.key).is_none() {
            definition::write(sheet, pair, &pair.key, pair.definition, &usage);
            sheet.note_file(pair.definition.and_then(|own| inventory.file_of(own)));
        }
        let workload = Workload {
            service: service.clone(),
            definition: typed(&sheet.root["taskDefinitions"][&pair.key]),
            outgoing: rollout::outgoing(sheet, inventory, pair, &usage),
        };
        pair.open(sheet, index);
        service::rebalancing(sheet, pair, &workload);
        if pair.definition.is_some_and(definition::needs_uncounted_device) {
            sheet.ignore("containerDefinitions[].resourceRequirements", say!("import.why_device"));
            sheet.leave_unmodelled(Unmodelled::Capacity);
        }
        workloads.push(workload);
    }
    workloads
}

/// A very large import runs for as long as the limit on work allows, if that is less than the usual hour.
fn checked(root: Value) -> Result<Script, Problem> {
    let mut scenario = Document::from(root).scenario()?;
    let usual = scenario.until();
    scenario.until = Some(0);
    let horizon = Script::new(scenario.clone())?.horizon();
    scenario.until = (horizon < usual).then_some(horizon);
    if scenario.until.is_some() {
        scenario.origins.get_or_insert_default().insert("/until".to_owned(), Origin::Assumed);
    }
    Script::new(scenario)
}

fn most_gpus(inventory: &Inventory) -> u32 {
    let of_type = |template: &super::inventory::Resource| {
        let name = template.node().get("instanceType launchTemplateData.instanceType").text()?;
        Some(published::find(&name)?.sizes.gpu)
    };
    let registered = inventory
        .all(ResourceType::Instance)
        .map(|each| each.node().get("registeredResources").named("GPU").get("stringSetValue").items().len() as u32);
    inventory.all(ResourceType::LaunchTemplate).filter_map(of_type).chain(registered).max().unwrap_or(0)
}

fn sighting(inventory: &Inventory, pair: &link::Pair, service: &Service, edits: &Edits) -> Sighting {
    let node = pair.state();
    let counts = pair.running_count(inventory).zip(node.get("desiredCount").number());
    Sighting {
        service: pair.name.clone(),
        short: counts.filter(|(running, desired)| running < desired),
        deploying: node.get("deployments").is_set().then(|| node.get("deployments").items().len() > 1),
        has_definition: pair.definition.is_some(),
        has_cluster: service.is_fargate() || inventory.all(ResourceType::Instance).count() > 0,
        edited: !edits.is_empty(),
    }
}

/// What prints a service that the inputs only hint at.
fn commands(inventory: &Inventory) -> Vec<String> {
    let name = inventory.messages.events.iter().find_map(|event| event.service.as_deref()).unwrap_or("SERVICE");
    let mut commands = vec![
        format!("aws ecs describe-services --cluster CLUSTER --services {name}"),
        "aws ecs describe-task-definition --task-definition FAMILY:REVISION".to_owned(),
    ];
    let is_of_placement = inventory.messages.events.iter().any(|event| event.reports().topic() == Topic::Placement);
    if is_of_placement && inventory.all(ResourceType::Instance).count() == 0 {
        commands.push("aws ecs describe-container-instances --cluster CLUSTER --container-instances ID...".to_owned());
    }
    commands
}
