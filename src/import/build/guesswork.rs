//! The cluster to assume when none was pasted. It has room to spare, so that a guess is never the cause of a failure.

use super::Workload;
use super::link::Pair;
use super::sheet::Sheet;
use crate::import::names;
use crate::phrase::Phrase;
use crate::query::{Query, Subject};
use crate::say;
use crate::scenario::read::Document;
use crate::scenario::{PlacementConstraint, TaskDefinition, ZONE_ATTRIBUTE, limits};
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
        // Instances in zones that it does not reach are of no use to it.
        let reach = each.service.zones.as_ref().map_or(zones, |own| own.len().min(zones)).max(1);
        (doubled(each).div_ceil(per_instance.into()) * zones as u64).div_ceil(reach as u64)
    };
    let zones = zones.max(1) as u64;
    let needed = replicas().map(instances_for).sum::<u64>().max(2);
    needed.next_multiple_of(zones).min(limits::INSTANCES.into())
}

/// Each attribute that a constraint asks for, with the values that would do.
fn wanted(workloads: &[&Workload]) -> Vec<(String, Vec<String>)> {
    let constraints = workloads.iter().flat_map(|each| each.constraints());
    let clauses =
        constraints.filter_map(|each| each.expression.as_deref()).flat_map(|text| text.split("attribute:").skip(1));
    let clause = |clause: &str| {
        let (name, rest) = clause.split_at(clause.find([' ', '=', '!', ')']).unwrap_or(clause.len()));
        let operators = ["==", "=~", "equals", "matches", "in", "exists"];
        let (operator, rest) =
            operators.iter().find_map(|each| Some((*each, rest.trim_start().strip_prefix(each)?.trim())))?;
        let values = match rest.strip_prefix(['[', '(']) {
            Some(list) if operator == "in" => list.split([']', ')']).next()?,
            _ if operator == "exists" => "",
            _ => rest.split([' ', ')', '|']).next()?,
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
    let instances = cluster["instances"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
    instances.for_each(|instance| drop(instance.remove("capacityProvider")));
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
    keep_constraints(sheet, pairs, workloads, &|each| each.query().is_none_or(is_met), say!("import.why_unmet"));
}

/// Described instances do not say whose tasks they run, and may not say when they registered in a form that is read.
pub fn drop_unanswerable_constraints(sheet: &mut Sheet, pairs: &[Pair], workloads: &[Workload], is_dated: bool) {
    let is_answerable = |constraint: &PlacementConstraint| {
        let text = constraint.expression.as_deref().unwrap_or_default();
        let names_ours = || pairs.iter().any(|pair| text.contains(&format!("service:{}", pair.name)));
        (!text.contains("task:group") || names_ours()) && (is_dated || !text.contains("registeredAt"))
    };
    keep_constraints(sheet, pairs, workloads, &is_answerable, say!("import.why_unanswerable"));
}

fn keep_constraints(
    sheet: &mut Sheet,
    pairs: &[Pair],
    workloads: &[Workload],
    is_kept: &dyn Fn(&PlacementConstraint) -> bool,
    why: Phrase,
) {
    for (index, (pair, each)) in pairs.iter().zip(workloads).enumerate() {
        let owners = [
            (format!("/services/{index}"), each.service.constraints()),
            (format!("/taskDefinitions/{}", pair.key), each.definition.constraints()),
        ];
        for (owner, constraints) in owners {
            let kept: Vec<&PlacementConstraint> = constraints.iter().filter(|each| is_kept(each)).collect();
            if kept.len() < constraints.len() {
                super::set(
                    &mut sheet.root,
                    &format!("{owner}/placementConstraints"),
                    crate::scenario::brief_value(&kept),
                );
                pair.open(sheet, index);
                sheet.ignore("placementConstraints", why.clone());
            }
        }
    }
}
