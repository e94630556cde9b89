//! Why a service is stuck or looping, with the numbers that show it.

use super::Cause;
use crate::phrase::{Arg, Phrase};
use crate::placement::Request;
use crate::say;
use crate::scenario::Seconds;
use crate::scheduler::Hold;
use crate::timeline::Simulation;
use crate::world::{Host, Miss, RolloutState, Service, StopReason, Task, World};

#[derive(Clone, Debug)]
pub struct Obstacle {
    pub cause: Cause,
    /// What the connected instances lack, when a disconnected one has room.
    pub shortage: Option<Cause>,
    pub sentences: Vec<Phrase>,
}

fn obstacle(cause: Cause, sentence: Phrase) -> Obstacle {
    Obstacle { cause, shortage: None, sentences: vec![sentence] }
}

/// What kept a task from being placed in the pass that has just run, if anything did.
pub fn refusal(run: &Simulation, index: usize) -> Option<Obstacle> {
    let (world, service) = (&run.world, &run.world.services[index]);
    let waiting = service.tasks.iter().find(|task| task.spot.is_none() && task.is_wanted());
    let (request, nearest) = match run.scheduler.last_pass(index)?.outcome.failure {
        Some(failure) => (Request::new(world, index, failure.deployment, failure.capacity), failure.nearest),
        None => {
            let request = Request::new(world, index, waiting?.deployment(), waiting?.capacity);
            let nearest = request.nearest_miss(world, &mut world.standing().map(|(host, _)| host));
            (request, nearest)
        }
    };
    let Some((host, miss)) = nearest else {
        let fargate = request.capacity.is_fargate();
        return Some(obstacle(
            Cause::NoInstances,
            if fargate { say!("cause.no_zone") } else { say!("cause.no_instances") },
        ));
    };
    let (needs, free, host) = (request.revision.needs, request.free(world, &world.hosts[host]), &world.hosts[host]);
    let name = Arg::name(&host.id);
    let usable = world.standing().filter(|(_, host)| host.seems_active() && host.is_connected()).count();
    let mut found = match miss {
        Miss::Cpu => obstacle(Cause::Cpu, say!("cause.cpu", needs = needs.cpu, host = name, free = free.cpu)),
        Miss::Memory => {
            obstacle(Cause::Memory, say!("cause.memory", needs = needs.memory, host = name, free = free.memory))
        }
        Miss::Gpu => obstacle(Cause::Gpu, say!("cause.gpu", needs = needs.gpu, host = name, free = free.gpu)),
        Miss::Eni => obstacle(Cause::Eni, say!("cause.eni", host = name, most = host.spec.capacity.enis)),
        Miss::Port => {
            let ports = Arg::list(request.revision.ports.iter().map(u32::to_string));
            obstacle(Cause::HostPort, say!("cause.port", ports = ports, hosts = usable))
        }
        Miss::DistinctInstance => obstacle(Cause::DistinctInstance, say!("cause.distinct", hosts = usable)),
        Miss::MemberOf => obstacle(Cause::Constraint, say!("cause.constraint")),
        _ => obstacle(Cause::AgentDisconnected, say!("cause.agent", host = name)),
    };
    // A zone that is cut off is the drill's own doing, and what matters then is the room elsewhere.
    let is_only_silent = |host: &&Host| {
        host.seems_active() && !host.is_terminated() && !host.cut_off && request.misses(world, host).eq([Miss::Agent])
    };
    if let Some(silent) = world.standing().map(|(_, host)| host).find(is_only_silent).filter(|_| miss != Miss::Agent) {
        found.shortage = Some(std::mem::replace(&mut found.cause, Cause::AgentDisconnected));
        found.sentences = vec![say!("cause.agent_has_room", host = Arg::name(&silent.id))];
    }
    if service.tasks.iter().any(|task| task.is_serving() && task.deployment() != service.primary) {
        found.sentences.push(say!("cause.floor_holds", floor = service.spec.floor(service.desired)));
    }
    Some(found)
}

fn failure(service: &Service, task: &Task) -> Option<Obstacle> {
    let definition = &service.revision_of(task).definition;
    let behaviors =
        || definition.behavior.into_iter().chain(definition.containers().iter().filter_map(|each| each.behavior));
    let lifetime =
        |until: Option<Seconds>| Arg::Duration(until.unwrap_or(0).saturating_sub(task.started_at.unwrap_or(0)));
    Some(match task.stop_reason {
        Some(StopReason::FailedToStart) => obstacle(Cause::LaunchFailure, say!("cause.launch")),
        Some(StopReason::Crashed) => {
            obstacle(Cause::CrashLoop, say!("cause.crash", after = lifetime(task.stopping_at)))
        }
        _ if task.unhealthy_at.is_none() && !task.has_bad_verdict() => return None,
        _ => match behaviors()
            .map(|each| each.ready_after())
            .collect::<Option<Vec<_>>>()
            .and_then(|all| all.into_iter().max())
        {
            Some(ready) if ready > 0 => {
                let (ready, grace) = (Arg::Duration(ready), Arg::Duration(service.spec.grace_period()));
                obstacle(Cause::GracePeriod, say!("cause.grace", ready = ready, grace = grace))
            }
            _ => obstacle(Cause::Unhealthy, say!("cause.unhealthy")),
        },
    })
}

/// The last task that was launched after `launched_after` and still failed, at `since` or later.
pub fn churn(world: &World, index: usize, launched_after: Seconds, since: Seconds) -> Option<Obstacle> {
    let recent =
        world.history.tasks.iter().rev().filter(|task| task.service() == index && task.stopping_at >= Some(since));
    recent.filter(|task| task.created_at >= launched_after).find_map(|task| failure(&world.services[index], task))
}

/// With too short a grace period every new task is found unhealthy, and the scheduler stops such tasks at random
/// (REPL-3). Some then live long enough to pass, which ends the loop by luck and not for the next task.
pub fn spared_by_chance(world: &World, index: usize, launched_after: Seconds) -> Option<Obstacle> {
    let was_condemned = |task: &Task| task.unhealthy_at.zip(task.healthy_at).is_some_and(|(bad, good)| bad < good);
    world.services[index].tasks.iter().find(|task| task.created_at >= launched_after && was_condemned(task))?;
    let mut found = churn(world, index, launched_after, 0).filter(|found| found.cause == Cause::GracePeriod)?;
    found.sentences.push(say!("cause.spared"));
    Some(found)
}

/// Tasks are still on their way, so more time would have helped.
pub fn is_progressing(run: &Simulation, index: usize) -> bool {
    let service = &run.world.services[index];
    let moving = |task: &Task| {
        let connected = task.host().is_none_or(|host| run.world.hosts[host].is_connected());
        task.spot.is_some() && connected && !task.is_serving() && !task.has_bad_verdict()
    };
    service.tasks.iter().any(moving)
}

pub fn standstill(run: &Simulation, index: usize, refusal: Option<Obstacle>, goal: Option<&str>) -> Obstacle {
    let (world, service) = (&run.world, &run.world.services[index]);
    let hold = run.scheduler.last_pass(index).and_then(|pass| pass.plan.hold);
    let rolled_back = goal.is_some_and(|goal| service.current().revision.key != goal);
    if rolled_back || service.current().rollout == RolloutState::Failed {
        let mut found = churn(world, index, service.deployments.last().map_or(0, |last| last.created_at), 0)
            .or(refusal)
            .unwrap_or(obstacle(Cause::LaunchFailure, say!("cause.launch")));
        found.sentences.push(if rolled_back { say!("cause.rolled_back") } else { say!("cause.gave_up") });
        return found;
    }
    let silent = service.count(|task| task.host().is_some_and(|host| !world.hosts[host].is_connected()));
    let (spec, desired) = (&service.spec, service.desired);
    match (hold, refusal) {
        (Some(Hold::Deadlock), _) if silent == 0 => {
            let (maximum, ceiling, floor) = (spec.maximum_percent(), spec.ceiling(desired), spec.floor(desired));
            let sentence = match maximum {
                100 => say!("cause.headroom_exact", desired = desired, floor = floor),
                _ => say!("cause.headroom", maximum = maximum, desired = desired, ceiling = ceiling, floor = floor),
            };
            obstacle(Cause::NoHeadroom, sentence)
        }
        (Some(Hold::Throttled(_) | Hold::AwaitingCapacity) | None, Some(refusal)) => refusal,
        _ if silent > 0 && spec.target_group.is_none() => {
            obstacle(Cause::AgentDisconnected, say!("cause.unnoticed", count = silent))
        }
        _ if silent > 0 => obstacle(Cause::AgentDisconnected, say!("cause.silent", count = silent)),
        (_, refusal) => {
            let sick = service.tasks.iter().find_map(|task| failure(service, task));
            sick.or(refusal)
                .or_else(|| churn(world, index, 0, 0))
                .unwrap_or(obstacle(Cause::NoInstances, say!("cause.no_instances")))
        }
    }
}
