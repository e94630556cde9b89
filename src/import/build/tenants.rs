//! What other services hold of the described instances: all that is in use, less the tasks of the pasted services.

use super::Workload;
use super::link::Pair;
use crate::import::node::Node;
use crate::import::pile::{Pile, Sort};

#[derive(Clone, Copy, Default)]
pub struct Held {
    pub cpu: u64,
    pub memory: u64,
}

fn amount(instance: Node, list: &str, name: &str) -> Option<u64> {
    instance.get(list).named(name).get("integerValue").number()
}

fn in_use(instance: Node) -> Held {
    let used = |name| {
        let (registered, remaining) =
            (amount(instance, "registeredResources", name)?, amount(instance, "remainingResources", name)?);
        Some(registered.saturating_sub(remaining))
    };
    Held { cpu: used("CPU").unwrap_or(0), memory: used("MEMORY").unwrap_or(0) }
}

/// One for each instance. `None` if a task's size is a guess, as its share cannot then be told from the others'.
pub fn held(pile: &Pile, pairs: &[Pair], workloads: &[Workload]) -> Option<Vec<Held>> {
    let mut held: Vec<Held> = pile.all(Sort::Instance).map(|instance| in_use(instance.node())).collect();
    let mut largest_cpu = 0;
    for (pair, workload) in pairs.iter().zip(workloads).filter(|(_, each)| !each.service.is_fargate()) {
        pair.definition?;
        let (cpu, memory) = (u64::from(workload.definition.cpu()), u64::from(workload.definition.memory()));
        let wanted = workload.service.desired_count.map_or(held.len() as u64, u64::from);
        let mut left = pair.node().get("runningCount").number().unwrap_or(wanted);
        largest_cpu = largest_cpu.max(cpu);
        // No file says where the tasks are. They are dealt round the instances that could hold them, and then round
        // the rest, since the revision that runs now may be smaller.
        for least in [memory.max(1), 1] {
            while left > 0 && held.iter().any(|each| each.memory >= least) && memory > 0 {
                let takers = held.iter().filter(|each| each.memory >= least).count() as u64;
                let rounds = held.iter().map(|each| each.memory / memory).filter(|&fit| fit > 0).min().unwrap_or(1);
                let tasks = rounds.min(left / takers).max(1);
                for each in held.iter_mut().filter(|each| each.memory >= least).take(left.min(takers) as usize) {
                    each.cpu = each.cpu.saturating_sub(cpu * tasks);
                    each.memory = each.memory.saturating_sub(memory * tasks);
                    left -= tasks;
                }
            }
        }
    }
    // CPU can only be held back by changing the registered amount, so that is done only where it stops a task.
    for (each, instance) in held.iter_mut().zip(pile.all(Sort::Instance)) {
        if amount(instance.node(), "remainingResources", "CPU").is_none_or(|remaining| remaining >= largest_cpu) {
            each.cpu = 0;
        }
    }
    Some(held)
}

pub fn is_busy(instance: Node) -> bool {
    in_use(instance).memory > 0
}
