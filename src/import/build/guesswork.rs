//! The cluster to assume when none was pasted. It has room to spare, so that a guess is never the cause of a failure.

use super::Workload;
use super::link::Pair;
use super::sheet::Sheet;
use crate::import::names;
use crate::query::{Query, Subject};
use crate::say;
use crate::scenario::read::Document;
use crate::scenario::{PlacementConstraint, TaskDefinition, ZONE_ATTRIBUTE, instance_types, limits};
use crate::world::World;
use serde_json::{Map, Value, json};

#[derive(Clone, Copy)]
pub struct Size {
    pub cpu: u32,
    pub memory: u32,
    pub gpu: u32,
}

/// About what a general-purpose `large` instance registers.
pub const USUAL: Size = Size { cpu: 2048, memory: 7680, gpu: 0 };
pub const MOST_CUSTOM_ATTRIBUTES: usize = 10;

/// What one instance must hold: its daemons, and the largest other task.
fn split_needs(workloads: &[&Workload], need: fn(&Workload) -> u32) -> (u32, u32) {
    let of =
        |daemons: bool| workloads.iter().filter(move |each| each.service.is_daemon() == daemons).map(|each| need(each));
    (of(true).fold(0, u32::saturating_add), of(false).max().unwrap_or(0))
}

const NEEDS: [fn(&Workload) -> u32; 3] = [
    |each| each.most(TaskDefinition::cpu),
    |each| each.most(TaskDefinition::memory),
    |each| each.most(|it| it.gpu.unwrap_or(0)),
];

pub fn size(workloads: &[&Workload]) -> Size {
    let [cpu, memory, gpu] =
        NEEDS.map(|need| split_needs(workloads, need)).map(|(daemons, task)| daemons.saturating_add(task));
    let times = cpu.div_ceil(USUAL.cpu).max(memory.div_ceil(USUAL.memory)).clamp(1, 4096).next_power_of_two();
    Size { cpu: USUAL.cpu * times, memory: USUAL.memory * times, gpu }
}

/// Enough for every service to double, as a deployment may, and the same number in each zone.
pub fn count(workloads: &[&Workload], size: Size, zones: usize) -> u64 {
    let replicas = || workloads.iter().filter(|each| !each.service.is_daemon());
    let doubled = |each: &Workload| 2 * u64::from(each.service.desired_count.unwrap_or(0));
    let instances_for = |each: &&Workload| {
        let fitting = NEEDS
            .iter()
            .zip([size.cpu, size.memory, size.gpu])
            .filter_map(|(need, has)| has.saturating_sub(split_needs(workloads, *need).0).checked_div(need(each)));
        let per_instance = if each.needs_own_instance() { 1 } else { fitting.min().unwrap_or(1).max(1) };
        doubled(each).div_ceil(per_instance.into())
    };
    let zones = zones.max(1) as u64;
    let needed = replicas().map(instances_for).sum::<u64>().max(2);
    needed.next_multiple_of(zones).min(limits::INSTANCES.into())
}

/// From the built-in table, or else estimated from a name such as `m7g.2xlarge`.
pub fn size_of_type(name: &str) -> Option<Size> {
    if let Some(known) = instance_types::find(name) {
        return Some(Size { cpu: known.cpu, memory: known.memory, gpu: known.gpu });
    }
    let (family, size) = name.split_once('.')?;
    // Each size is twice the one before, and a `large` is the usual instance.
    let larges = match ["nano", "micro", "small", "medium", "large", "xlarge"].iter().position(|each| *each == size) {
        Some(step) => f64::from(1 << step) / 16.0,
        None => f64::from(size.strip_suffix("xlarge")?.parse::<u8>().ok()?) * 2.0,
    };
    let memory_factor = match family.chars().next() {
        Some('c') => 0.5,
        Some('r') => 2.0,
        Some('x') => 4.0,
        _ => 1.0,
    };
    let least_cpu = if family.starts_with('t') && family != "t2" { 2048 } else { 1024 };
    Some(Size {
        cpu: ((larges * f64::from(USUAL.cpu)) as u32).max(least_cpu),
        memory: (larges * memory_factor * f64::from(USUAL.memory)) as u32,
        gpu: 0,
    })
}

/// Each attribute that a constraint asks for, with the values that would do.
fn wanted(workloads: &[&Workload]) -> Vec<(String, Vec<String>)> {
    let constraints =
        workloads.iter().flat_map(|each| each.service.constraints().iter().chain(each.definition.constraints()));
    let constraints =
        constraints.chain(workloads.iter().flat_map(|each| &each.outgoing).flat_map(|old| old.constraints()));
    let clauses =
        constraints.filter_map(|each| each.expression.as_deref()).flat_map(|text| text.split("attribute:").skip(1));
    let clause = |clause: &str| {
        let (name, rest) = clause.split_at(clause.find([' ', '=', '!', ')']).unwrap_or(clause.len()));
        let operators = ["==", "=~", "equals", "matches", "in", "exists"];
        let (operator, rest) =
            operators.iter().find_map(|each| Some((*each, rest.trim_start().strip_prefix(each)?.trim())))?;
        let values = match rest.strip_prefix(['[', '(']).filter(|_| operator == "in") {
            Some(list) => list.split([']', ')']).next()?,
            None if operator == "exists" => "",
            None => rest.split([' ', ')', '|']).next()?,
        };
        let value = |value: &str| names::label(&value.replace('*', "x"));
        Some((names::label(name).replace(':', "-"), values.split(',').map(value).collect()))
    };
    clauses.filter_map(clause).collect()
}

pub fn zones(workloads: &[&Workload]) -> Vec<String> {
    let named = wanted(workloads).into_iter().filter(|(name, _)| name == ZONE_ATTRIBUTE).flat_map(|(_, zones)| zones);
    let zones: std::collections::BTreeSet<String> = named.filter(|zone| !zone.is_empty()).collect();
    zones.into_iter().take(limits::ZONES).collect()
}

pub fn attributes(workloads: &[&Workload]) -> Map<String, Value> {
    let others = wanted(workloads).into_iter().filter(|(name, _)| name != ZONE_ATTRIBUTE && !name.is_empty());
    others.rev().take(MOST_CUSTOM_ATTRIBUTES).map(|(name, values)| (name, values[0].as_str().into())).collect()
}

/// The instances that are written so far, with nothing on them.
pub fn empty_world(root: &Value) -> Option<World> {
    let mut cluster = json!({ "version": 1, "zones": root["zones"], "instances": root["instances"] });
    for provider in root["capacityProviders"].as_array().into_iter().flatten() {
        let mut instance = provider["instance"].clone();
        instance["count"] = limits::ZONES.into();
        cluster["instances"].as_array_mut().into_iter().for_each(|all| all.push(instance.clone()));
    }
    Some(World::new(&Document::from(cluster).script().ok()?))
}

/// A constraint that no made-up instance meets says nothing about the real ones.
pub fn drop_unmet_constraints(sheet: &mut Sheet, pairs: &[Pair], workloads: &[Workload]) {
    let Some(world) = empty_world(&sheet.root) else { return };
    let is_met = |query: Query| {
        let about_tasks = query.mentions(&Subject::RunningTasksCount);
        about_tasks || world.hosts.iter().any(|host| query.matches(&world.facts(host)))
    };
    for (index, (pair, each)) in pairs.iter().zip(workloads).enumerate() {
        let owners = [
            (format!("/services/{index}"), each.service.constraints()),
            (format!("/taskDefinitions/{}", pair.key), each.definition.constraints()),
        ];
        for (owner, constraints) in owners {
            let kept: Vec<&PlacementConstraint> =
                constraints.iter().filter(|each| each.query().is_none_or(is_met)).collect();
            if kept.len() < constraints.len() {
                super::set(
                    &mut sheet.root,
                    &format!("{owner}/placementConstraints"),
                    crate::scenario::brief_value(&kept),
                );
                pair.open(sheet, index);
                sheet.ignore("placementConstraints", say!("import.why_unmet"));
            }
        }
    }
}
