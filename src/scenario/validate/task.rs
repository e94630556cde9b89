//! Task definitions, on their own and on Fargate.

use super::cluster::MAX_SIZE;
use super::{Checked, at_most, plain_name, range, require};
use crate::phrase::{Arg, Phrase};
use crate::query::{Query, QueryError};
use crate::say;
use crate::scenario::{Behavior, ConstraintType, HealthCheck, Path, PlacementConstraint, TaskDefinition, limits};

pub(super) const MAX_CONSTRAINTS: usize = 10;

pub(super) fn definition(key: &str, definition: &TaskDefinition, path: &Path) -> Checked {
    let (family, revision) = key.split_once(':').unwrap_or((key, ""));
    if !plain_name(family, 255, "-_") || !revision.parse::<u32>().is_ok_and(|number| number > 0) {
        return Err(path.problem(say!("problem.definition_key")).into());
    }
    range(definition.cpu, 0, MAX_SIZE, path, "cpu")?;
    range(definition.memory, 1, MAX_SIZE, path, "memory")?;
    range(definition.gpu, 0, 1000, path, "gpu")?;
    range(definition.stop_timeout, 0, limits::UNTIL_SECONDS, path, "stopTimeout")?;
    containers(definition, path)?;
    require(definition.memory() > 0, path, "memory", || say!("problem.task_memory"))?;
    let ports = definition.host_ports.as_deref().unwrap_or_default();
    at_most(ports.len(), 100, path, "hostPorts")?;
    for (index, &port) in ports.iter().enumerate() {
        range(Some(port), 0, 65_535, path, "hostPorts")?;
        require(port == 0 || !ports[..index].contains(&port), path, "hostPorts", || {
            say!("problem.duplicate_name", name = port.to_string())
        })?;
    }
    let is_subset = definition.udp_ports.iter().flatten().all(|port| ports.contains(port));
    require(is_subset, path, "udpPorts", || say!("problem.udp_ports"))?;
    checks(definition.health_check, definition.behavior, path)?;
    constraints(definition.constraints(), path)?;
    let distinct = definition.constraints().iter().any(|each| each.kind == ConstraintType::DistinctInstance);
    require(!distinct, path, "placementConstraints", || say!("problem.distinct_in_definition"))
}

fn containers(definition: &TaskDefinition, owner: &Path) -> Checked {
    let containers = definition.containers();
    at_most(containers.len(), 10, owner, "containerDefinitions")?;
    let has_essential = containers.is_empty() || definition.essential_containers().next().is_some();
    require(has_essential, owner, "containerDefinitions", || say!("problem.no_essential"))?;
    for (index, container) in containers.iter().enumerate() {
        let path = &owner.field("containerDefinitions").item(index);
        range(container.cpu, 0, MAX_SIZE / 10, path, "cpu")?;
        range(container.memory, 1, MAX_SIZE / 10, path, "memory")?;
        range(container.memory_reservation, 1, container.memory.unwrap_or(MAX_SIZE / 10), path, "memoryReservation")?;
        checks(container.health_check, container.behavior, path)?;
    }
    Ok(())
}

fn checks(check: Option<HealthCheck>, given: Option<Behavior>, owner: &Path) -> Checked {
    let check = check.unwrap_or_default();
    let path = &owner.field("healthCheck");
    range(check.interval, 5, 300, path, "interval")?;
    range(check.retries, 1, 10, path, "retries")?;
    range(check.start_period, 0, 300, path, "startPeriod")?;
    behavior(&given.unwrap_or_default(), owner)
}

pub(super) fn behavior(behavior: &Behavior, owner: &Path) -> Checked {
    const MOST: u32 = i32::MAX as u32;
    let path = &owner.field("behavior");
    range(behavior.crash_after, 0, MOST, path, "crashAfter")?;
    range(behavior.ready_after, 0, MOST, path, "readyAfter")?;
    range(behavior.error_percent, 0, 100, path, "errorPercent")?;
    range(behavior.stops_after, 0, MOST, path, "stopsAfter")
}

pub(super) fn constraints(constraints: &[PlacementConstraint], owner: &Path) -> Checked {
    at_most(constraints.len(), MAX_CONSTRAINTS, owner, "placementConstraints")?;
    for (index, constraint) in constraints.iter().enumerate() {
        let cause = match (constraint.kind, constraint.expression.as_deref()) {
            (ConstraintType::DistinctInstance, None | Some("")) => continue,
            (ConstraintType::DistinctInstance, Some(_)) => say!("problem.distinct_expression"),
            (ConstraintType::MemberOf, None) => say!("problem.missing", field = "expression"),
            (ConstraintType::MemberOf, Some(text)) => match Query::parse(text) {
                Err(error) if Query::parse_leniently(text).is_none() => bad_expression(text, error),
                _ => continue,
            },
        };
        return Err(owner.field("placementConstraints").item(index).field("expression").problem(cause).into());
    }
    Ok(())
}

/// What is amiss in an expression that only a lenient reading takes.
pub(super) fn slip(constraint: &PlacementConstraint) -> Option<Phrase> {
    let text = constraint.expression.as_deref().filter(|_| constraint.kind == ConstraintType::MemberOf)?;
    Some(bad_expression(text, Query::parse(text).err()?))
}

/// FARGATE-1: CPU units, then the least and most memory in GB and the step between.
const FARGATE_SIZES: [(u32, u32, u32, u32); 6] =
    [(512, 1, 4, 1), (1024, 2, 8, 1), (2048, 4, 16, 1), (4096, 8, 30, 1), (8192, 16, 60, 4), (16384, 32, 120, 8)];

fn fargate_memory_sizes(cpu: u32) -> Option<Vec<u32>> {
    match cpu {
        256 => Some(vec![512, 1024, 2048]),
        32768 => Some(vec![60 * 1024, 120 * 1024, 244 * 1024]),
        _ => {
            let &(_, least, most, step) = FARGATE_SIZES.iter().find(|size| size.0 == cpu)?;
            Some((least..=most).step_by(step as usize).map(|gb| gb * 1024).collect())
        }
    }
}

/// FARGATE-1 and FARGATE-2.
pub(super) fn on_fargate(definition: &TaskDefinition, service: &str, path: &Path) -> Checked {
    let needs = |what: Phrase| say!("problem.fargate_task", service = service, what = what);
    require(definition.is_awsvpc(), path, "networkMode", || needs(say!("problem.fargate_network")))?;
    require(definition.gpu.unwrap_or(0) == 0, path, "gpu", || needs(say!("problem.fargate_gpu")))?;
    require(definition.constraints().is_empty(), path, "placementConstraints", || {
        needs(say!("problem.fargate_placement"))
    })?;
    let cpu = definition.cpu.unwrap_or(0);
    let sizes =
        fargate_memory_sizes(cpu).ok_or_else(|| path.field("cpu").problem(needs(say!("problem.fargate_cpu"))))?;
    let listed = Arg::list(sizes.iter().map(u32::to_string));
    let valid = definition.memory.is_some_and(|memory| sizes.contains(&memory));
    require(valid, path, "memory", || needs(say!("problem.fargate_memory", cpu = cpu, sizes = listed)))?;
    range(definition.stop_timeout, 2, 120, path, "stopTimeout")
}

/// The most characters that are quoted on each side of an error.
const QUOTED: usize = 50;

/// Quotes the expression around its error, in whole words.
fn bad_expression(text: &str, error: QueryError) -> Phrase {
    let QueryError { column, cause } = error;
    let (before, after) = text.split_at(text.char_indices().nth(column - 1).map_or(text.len(), |(at, _)| at));
    let earlier = before.char_indices().rev().nth(QUOTED).map(|(start, _)| &before[start..]);
    let earlier = earlier.map(|part| ["…", part.find(' ').map_or(part, |space| &part[space..])].concat());
    let later = after.char_indices().nth(QUOTED).map(|(end, _)| &after[..end]);
    let later = later.map(|part| [part.rfind(' ').map_or(part, |space| &part[..=space]), "…"].concat());
    let (before, after) = (earlier.as_deref().unwrap_or(before), later.as_deref().unwrap_or(after));
    say!("problem.query", column = column, before = before, after = after, cause = cause)
}
