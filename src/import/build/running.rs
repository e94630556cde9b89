//! The tasks that were running when the files were made, as `initialTasks`.

use super::link::Pair;
use super::sheet::Sheet;
use super::tenants::Tenancy;
use super::{Workload, typed};
use crate::import::inventory::Inventory;
use crate::scenario::{InitialTasks, Instance, Origin, Room, TaskDefinition, brief_value, limits};
use serde_json::json;

struct Host {
    id: String,
    cluster: Option<String>,
    room: Room,
}

/// Those that there are at second 0, the described ones first.
fn hosts(sheet: &Sheet) -> Vec<Host> {
    let listed = |list: &str| sheet.root[list].as_array().into_iter().flatten();
    let of = |instance: &Instance, id: String| Host { id, cluster: instance.cluster.clone(), room: Room::of(instance) };
    let mut hosts = Vec::new();
    for instance in listed("instances").map(typed::<Instance>) {
        hosts.extend(instance.ids().take(limits::INSTANCES as usize).map(|id| of(&instance, id)));
    }
    for provider in listed("capacityProviders") {
        let instance: Instance = typed(&provider["instance"]);
        let count = instance.count.unwrap_or(0).min(limits::INSTANCES);
        hosts.extend((1..=count).map(|number| of(&instance, format!("{}-{number}", instance.id))));
    }
    hosts
}

/// A service's tasks of one revision.
struct Batch<'a> {
    tasks: InitialTasks,
    definition: &'a TaskDefinition,
    count: u32,
}

fn batches<'a>(inventory: &Inventory, pair: &Pair, workload: &'a Workload) -> Vec<(bool, Batch<'a>)> {
    let batch = |key: Option<&String>, definition, count: u64| Batch {
        tasks: InitialTasks { service: pair.name.clone(), task_definition: key.cloned(), ..InitialTasks::default() },
        definition,
        count: count.min(limits::TASKS_PER_SERVICE.into()) as u32,
    };
    match pair.outgoing.as_ref().zip(workload.outgoing.as_ref()) {
        Some((old, definition)) => {
            vec![
                (true, batch(Some(&old.key), definition, old.running)),
                (false, batch(None, &workload.definition, old.replaced)),
            ]
        }
        None => vec![(false, batch(None, &workload.definition, pair.running_count(inventory).unwrap_or(0)))],
    }
}

/// How many go on each host, when nothing says where they are.
fn deal(hosts: &mut [Host], cluster: Option<&str>, batch: &Batch) -> Vec<u32> {
    let mut counts = vec![0; hosts.len()];
    let mut left = batch.count;
    loop {
        let before = left;
        for (host, count) in hosts.iter_mut().zip(&mut counts).filter(|(host, _)| host.cluster.as_deref() == cluster) {
            let taken = host.room.take_up_to(left.min(1), batch.definition);
            *count += taken;
            left -= taken;
        }
        if left == before {
            return counts;
        }
    }
}

pub fn write(
    sheet: &mut Sheet,
    inventory: &Inventory,
    pairs: &[Pair],
    workloads: &[Workload],
    held: Option<&[Tenancy]>,
) {
    let mut hosts = hosts(sheet);
    let mut all = Vec::new();
    for (index, (pair, workload)) in pairs.iter().zip(workloads).enumerate() {
        for (is_outgoing, batch) in batches(inventory, pair, workload) {
            if workload.service.is_fargate() {
                all.push(InitialTasks { count: Some(batch.count), ..batch.tasks });
                continue;
            }
            let seat = |(host, tenancy): (&mut Host, &Tenancy)| {
                host.room.take_up_to(tenancy.tasks.get(&(index, is_outgoing)).copied().unwrap_or(0), batch.definition)
            };
            let mut counts: Vec<u32> = hosts.iter_mut().zip(held.unwrap_or_default()).map(seat).collect();
            // Only these tasks tell that a deployment is under way, so they go somewhere.
            if pair.outgoing.is_some() && counts.iter().all(|&count| count == 0) {
                counts = deal(&mut hosts, sheet.root["services"][index]["cluster"].as_str(), &batch);
            }
            for (host, count) in hosts.iter().zip(counts).filter(|(_, count)| *count > 0) {
                all.push(InitialTasks { count: Some(count), instance: Some(host.id.clone()), ..batch.tasks.clone() });
            }
        }
    }
    all.retain(|tasks| tasks.count != Some(0));
    all.truncate(limits::INITIAL_ENTRIES);
    if !all.is_empty() {
        let is_placed = all.iter().any(|tasks| tasks.instance.is_some());
        sheet.root["origins"]["/initialTasks"] = json!(if is_placed { Origin::Assumed } else { Origin::File });
        sheet.root["initialTasks"] = brief_value(&all);
    }
}
