//! Who holds what of the described instances: the tasks of the pasted services, and others' in all that is left.

use super::Workload;
use super::link::{Outgoing, Pair};
use crate::import::inventory::{Inventory, Resource, ResourceType};
use crate::import::node::Node;
use crate::scenario::{PlacementConstraint, TaskDefinition, limits};
use crate::world::World;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone, Copy, Default)]
pub struct Amount {
    pub cpu: u64,
    pub memory: u64,
}

impl Amount {
    pub fn of(definition: &TaskDefinition) -> Self {
        Self { cpu: definition.cpu().into(), memory: definition.memory().into() }
    }
}

/// What is on one instance.
#[derive(Clone, Default)]
pub struct Tenancy {
    pub others: Amount,
    /// How many tasks, by the index of their service and whether they are of the revision that it is leaving.
    pub tasks: BTreeMap<(usize, bool), u32>,
    /// The host ports that others hold, of those that a pasted service needs.
    pub ports: BTreeSet<u32>,
}

impl Tenancy {
    fn holds(&self, ports: &[u32]) -> bool {
        ports.iter().all(|port| self.ports.contains(port))
    }

    fn release(&mut self, ports: &[u32]) {
        self.ports.retain(|port| !ports.contains(port));
    }
}

fn amount(instance: Node, list: &str, name: &str) -> Option<u64> {
    instance.get(list).named(name).get("integerValue").number()
}

fn in_use(instance: Node) -> Amount {
    let used = |name| {
        let registered = amount(instance, "registeredResources", name)?;
        let remaining = amount(instance, "remainingResources", name)?;
        Some(registered.saturating_sub(remaining))
    };
    Amount { cpu: used("CPU").unwrap_or(0), memory: used("MEMORY").unwrap_or(0) }
}

/// Both lists name the ports that are reserved, and the remaining resources add those of tasks.
fn ports_in_use(instance: Node) -> BTreeSet<u32> {
    let listed = |list| -> BTreeSet<u32> {
        let ports = instance.get(list).named("PORTS").get("stringSetValue").items();
        ports.into_iter().filter_map(|port| port.number()?.try_into().ok()).collect()
    };
    &listed("remainingResources") - &listed("registeredResources")
}

fn instances(inventory: &Inventory) -> impl Iterator<Item = Node<'_>> {
    inventory.all(ResourceType::Instance).map(Resource::node)
}

/// The size of an old revision that was not given. With no other task on the instances, it follows from what is in
/// use. Else it is the new one's, or as much of that as what is in use has room for.
pub fn outgoing_size(inventory: &Inventory, old: &Outgoing, new: Amount) -> Amount {
    let tasks = old.running + old.replaced;
    let counted: Option<u64> = instances(inventory).map(|each| each.get("runningTasksCount").number()).sum();
    let size = |part: fn(Amount) -> u64| {
        let used: Vec<u64> = instances(inventory).map(|each| part(in_use(each))).collect();
        let derived = if counted == Some(tasks) {
            used.iter().sum::<u64>().saturating_sub(old.replaced * part(new)) / old.running
        } else {
            let mut fits = 0;
            let mut too_large = part(new) + 1;
            while fits + 1 < too_large {
                let middle = u64::midpoint(fits, too_large);
                let room: u64 = used.iter().map(|each| each / middle).sum();
                if room >= tasks { fits = middle } else { too_large = middle }
            }
            fits
        };
        if derived > 0 { derived } else { part(new) }
    };
    Amount { cpu: size(|each| each.cpu), memory: size(|each| each.memory) }
}

/// One for each instance of `world`, which has the described ones. `None` if a task's size is a guess, as its share
/// cannot then be told from the others'.
pub fn tenancies(inventory: &Inventory, world: &World, pairs: &[Pair], workloads: &[Workload]) -> Option<Vec<Tenancy>> {
    let definitions = workloads.iter().flat_map(|each| each.outgoing.iter().chain([&each.definition]));
    let needed: BTreeSet<u32> = definitions.flat_map(TaskDefinition::static_ports).collect();
    let tenancy = |each| Tenancy { others: in_use(each), ports: &ports_in_use(each) & &needed, ..Tenancy::default() };
    let mut all: Vec<Tenancy> = instances(inventory).map(tenancy).collect();
    let mut allowance = limits::TASKS;
    for (index, (pair, workload)) in
        pairs.iter().zip(workloads).enumerate().filter(|(_, (_, each))| !each.service.is_fargate())
    {
        // With no task definition, the size of its tasks is a guess.
        pair.definition?;
        let wanted = workload.service.desired_count.map_or(all.len() as u64, u64::from);
        let revisions = match pair.outgoing.as_ref().zip(workload.outgoing.as_ref()) {
            Some((old, definition)) => vec![(definition, old.running), (&workload.definition, old.replaced)],
            None => vec![(&workload.definition, pair.node().get("runningCount").number().unwrap_or(wanted))],
        };
        for (at, (definition, count)) in revisions.into_iter().enumerate() {
            let count = count.min(allowance);
            allowance -= count;
            let is_outgoing = at == 0 && pair.outgoing.is_some();
            for host in deal(&mut all, world, workload, definition, count) {
                *all[host].tasks.entry((index, is_outgoing)).or_default() += 1;
            }
        }
        // A pending task has its ports already.
        let ports = workload.definition.static_ports();
        let pending = pair.node().get("pendingCount").number().unwrap_or(0) as usize;
        all.iter_mut().filter(|each| each.holds(&ports)).take(pending).for_each(|each| each.release(&ports));
    }
    Some(all)
}

/// Takes `count` tasks out of what is in use, and gives the instance of each. The files do not say where they are, so
/// they go round the zones, and in each round the instances that could hold one, the fullest first.
fn deal(
    all: &mut [Tenancy],
    world: &World,
    workload: &Workload,
    definition: &TaskDefinition,
    count: u64,
) -> Vec<usize> {
    let constraints = workload.service.constraints().iter().chain(definition.constraints());
    let queries: Vec<_> = constraints.filter_map(PlacementConstraint::query).collect();
    let suits = |&at: &usize| queries.iter().all(|query| query.matches(&world.facts(&world.hosts[at])));
    let mut hosts: Vec<usize> = (0..all.len()).filter(suits).collect();
    hosts.sort_by_key(|&at| Reverse(all[at].others.memory));
    let size = Amount::of(definition);
    let alone = workload.service.is_daemon() || workload.needs_own_instance();
    let mut dealt = Vec::new();
    let mut taken = vec![false; all.len()];
    let ports = definition.static_ports();
    let full = size.memory.max(1);
    // The tasks that run may differ from the file's. So each pass asks less of an instance than the one before: first
    // that a whole task's memory and its ports are in use, and at last that anything is.
    for (least, held) in [(full, &ports[..]), (1, &ports), (full, &[]), (1, &[])] {
        let mut zones: VecDeque<VecDeque<usize>> = VecDeque::new();
        for &at in &hosts {
            match zones.iter_mut().find(|zone| world.hosts[zone[0]].zone == world.hosts[at].zone) {
                Some(zone) => zone.push_back(at),
                None => zones.push_back([at].into()),
            }
        }
        while (dealt.len() as u64) < count
            && let Some(mut zone) = zones.pop_front()
        {
            let has_room = |&at: &usize| all[at].others.memory >= least && all[at].holds(held) && !(alone && taken[at]);
            let Some(at) = std::iter::from_fn(|| zone.pop_front()).find(has_room) else { continue };
            let others = &mut all[at].others;
            others.cpu = others.cpu.saturating_sub(size.cpu);
            others.memory = others.memory.saturating_sub(size.memory);
            all[at].release(&ports);
            taken[at] = true;
            dealt.push(at);
            zone.push_back(at);
            zones.push_back(zone);
        }
    }
    dealt
}

pub fn is_busy(instance: Node) -> bool {
    in_use(instance).memory > 0
}
