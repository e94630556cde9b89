//! Why a service is stuck, looping or slow, with the numbers that show it.

use super::phases::{PhaseName, Stretch};
use super::verdict::Cause;
use crate::phrase::{Arg, Phrase};
use crate::placement::Request;
use crate::say;
use crate::scenario::{CapacityProvider, Seconds, TaskDefinition};
use crate::scheduler::Hold;
use crate::timeline::Simulation;
use crate::world::{Capacity, Event, Host, Miss, RolloutState, StopReason, Task, World};
use std::collections::BTreeSet;

/// So many rounds of launches are a cause of slowness in themselves.
const MANY_WAVES: usize = 3;

#[derive(Clone, Debug)]
pub struct Obstacle {
    /// `None` if the run shows none.
    pub cause: Option<Cause>,
    /// What the usable instances lack, if `cause` instead says why no others can be used.
    pub shortage: Option<Cause>,
    pub sentences: Vec<Phrase>,
}

fn obstacle(cause: Cause, sentence: Phrase) -> Obstacle {
    Obstacle { cause: Some(cause), shortage: None, sentences: vec![sentence] }
}

fn unexplained() -> Obstacle {
    Obstacle { cause: None, shortage: None, sentences: vec![say!("cause.unexplained")] }
}

/// What kept a task from being placed in the pass that has just run, if anything did.
pub fn refusal(run: &Simulation, index: usize) -> Option<Obstacle> {
    let world = &run.world;
    let service = &run.world.services[index];
    let waiting = service.tasks.iter().find(|task| task.spot.is_none() && task.is_wanted());
    let (request, nearest) = match run.scheduler.last_pass(index)?.outcome.failure {
        Some(failure) => (Request::new(world, index, failure.deployment, failure.capacity), failure.nearest),
        None => {
            let request = Request::new(world, index, waiting?.deployment(), waiting?.capacity);
            let nearest = request.nearest_miss(world, &mut world.standing().map(|(host, _)| host));
            (request, nearest)
        }
    };
    let providers = &run.script().scenario().capacity_providers;
    let prospect = match request.capacity {
        Capacity::Group(group) if nearest.is_none() => {
            world.prospects(group.into(), &providers[usize::from(group)]).pop()
        }
        _ => None,
    };
    // A provider launches no instance that the task would not fit on (CAP-4).
    let unfit = prospect.as_ref().and_then(|host| Some((host, request.misses(world, host).next()?)));
    let mut found = shortage(world, &request, nearest.map(|(host, miss)| (&world.hosts[host], miss)).or(unfit));
    found.sentences.extend(unfit.map(|_| say!("cause.too_big_for_group")));
    if found.cause.is_some_and(Cause::is_shortage)
        && let Some(provider) = bypassed_provider(world, &request, providers)
    {
        found.shortage = found.cause;
        found.cause = Some(Cause::LaunchType);
        found.sentences.push(say!("cause.launch_type", provider = &provider.name));
    }
    if service.tasks.iter().any(|task| task.is_serving() && task.deployment() != service.primary) {
        found.sentences.push(match service.spec.shifts_traffic() {
            true => say!("cause.both_sides", count = 2 * service.desired),
            false => say!("cause.floor_holds", floor = service.spec.floor(service.desired)),
        });
    }
    Some(found)
}

/// A capacity provider that would have made room, had the service named it in place of a launch type.
fn bypassed_provider<'a>(
    world: &World,
    request: &Request,
    providers: &'a [CapacityProvider],
) -> Option<&'a CapacityProvider> {
    if !request.spec.shares().is_empty() || request.spec.is_daemon() || request.capacity.is_fargate() {
        return None;
    }
    let would_grow = |&(group, provider): &(usize, &CapacityProvider)| {
        let size = world.standing().filter(|(_, host)| host.spec.group == Some(group) && !host.is_terminated()).count();
        let would_help = || world.prospects(group, provider).iter().any(|host| request.fits(world, host));
        provider.scaling().is_some() && size < provider.max_size() as usize && would_help()
    };
    providers.iter().enumerate().find(would_grow).map(|(_, provider)| provider)
}

fn shortage(world: &World, request: &Request, nearest: Option<(&Host, Miss)>) -> Obstacle {
    let Some((host, miss)) = nearest else {
        let fargate = request.capacity.is_fargate();
        return obstacle(Cause::NoInstances, if fargate { say!("cause.no_zone") } else { say!("cause.no_instances") });
    };
    let needs = request.revision.needs;
    let free = request.free(world, host);
    let name = Arg::name(&host.id);
    let is_usable = |host: &Host| {
        host.seems_active() && host.is_connected() && request.spec.shares_cluster_with(&host.spec.declared)
    };
    let usable = world.standing().filter(|(_, host)| is_usable(host)).count();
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
        Miss::Agent => obstacle(Cause::AgentDisconnected, say!("cause.agent", host = name)),
        _ => obstacle(Cause::NoInstances, say!("cause.no_instances")),
    };
    // A zone that is cut off is the drill's own doing, and what matters then is the room elsewhere.
    let is_only_silent = |host: &&Host| {
        host.seems_active() && !host.is_terminated() && !host.cut_off && request.misses(world, host).eq([Miss::Agent])
    };
    if miss != Miss::Agent
        && let Some(silent) = world.standing().map(|(_, host)| host).find(is_only_silent)
    {
        found.shortage = found.cause;
        found.cause = Some(Cause::AgentDisconnected);
        found.sentences = vec![say!("cause.agent_has_room", host = Arg::name(&silent.id))];
    }
    found
}

fn failed_container_check(world: &World, task: &Task) -> bool {
    let mut own = world.history.events.iter().rev().filter(|each| each.service == task.service());
    own.any(|each| matches!(each.event, Event::ContainerUnhealthy(number) if number == task.number))
}

/// Why a task failed, if the next one may fail in the same way.
fn failure(world: &World, task: &Task) -> Option<Obstacle> {
    // One that was never placed is a matter of room, and one that an action crashed says nothing of the next.
    if task.spot.is_none() || task.is_crash_by_action() {
        return None;
    }
    match task.stop_reason {
        Some(StopReason::FailedToStart) => Some(obstacle(Cause::LaunchFailure, say!("cause.launch"))),
        Some(StopReason::Crashed) => {
            let lifetime = task.stopping_at.unwrap_or(0).saturating_sub(task.started_at.unwrap_or(0));
            Some(obstacle(Cause::CrashLoop, say!("cause.crash", after = Arg::Duration(lifetime))))
        }
        _ if task.unhealthy_at.is_some() || task.has_bad_verdict() => Some(failed_checks(world, task)),
        _ => None,
    }
}

/// How long the slowest container takes to get ready. `None` if one never does.
fn start_up(definition: &TaskDefinition) -> Option<Seconds> {
    let of_containers = definition.containers().iter().filter_map(|each| each.behavior);
    let mut behaviors = definition.behavior.into_iter().chain(of_containers);
    behaviors.try_fold(0, |slowest: Seconds, each| Some(slowest.max(each.ready_after()?)))
}

fn failed_checks(world: &World, task: &Task) -> Obstacle {
    let service = &world.services[task.service()];
    let definition = &service.revision_of(task).definition;
    let ready = match start_up(definition) {
        None | Some(0) => return obstacle(Cause::Unhealthy, say!("cause.unhealthy")),
        Some(seconds) => Arg::Duration(seconds),
    };
    if failed_container_check(world, task) {
        let checks = definition.essential_containers().filter_map(|each| each.health_check);
        let period = checks.chain(definition.health_check).map(|check| check.start_period()).min().unwrap_or(0);
        obstacle(Cause::StartPeriod, say!("cause.start_period", ready = ready, period = Arg::Duration(period)))
    } else {
        let grace = Arg::Duration(service.spec.grace_period());
        obstacle(Cause::GracePeriod, say!("cause.grace", ready = ready, grace = grace))
    }
}

/// The last task that was launched after `launched_after` and still failed, at `since` or later.
pub fn churn(world: &World, index: usize, launched_after: Seconds, since: Seconds) -> Option<Obstacle> {
    let recent =
        world.history.tasks.iter().rev().filter(|task| task.service() == index && task.stopping_at >= Some(since));
    recent.filter(|task| task.created_at >= launched_after).find_map(|task| failure(world, task))
}

/// With too short a grace period every new task is found unhealthy, and the scheduler stops such tasks at random
/// (REPL-3). Some then live long enough to pass, which ends the loop by luck and not for the next task.
pub fn spared_by_chance(world: &World, index: usize, launched_after: Seconds) -> Option<Obstacle> {
    let was_condemned = |task: &Task| task.unhealthy_at.zip(task.healthy_at).is_some_and(|(bad, good)| bad < good);
    let service = &world.services[index];
    let spared = service.tasks.iter().find(|task| task.created_at >= launched_after && was_condemned(task))?;
    // A deployment that has failed stays so, whatever becomes of its tasks.
    let is_going = service.current().rollout != RolloutState::Failed;
    let found = churn(world, index, launched_after, 0).or_else(|| is_going.then(|| failure(world, spared)).flatten());
    let mut found = found.filter(|found| matches!(found.cause, Some(Cause::GracePeriod | Cause::StartPeriod)))?;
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

fn failed_deployment(world: &World, index: usize, refusal: Option<Obstacle>, rolled_back: bool) -> Obstacle {
    let service = &world.services[index];
    let began = service.deployments.last().map_or(0, |last| last.created_at);
    // A task that was found unhealthy counts against its deployment even if it has recovered since.
    let condemned =
        || service.tasks.iter().filter(|task| task.created_at >= began).find_map(|task| failure(world, task));
    let mut found = churn(world, index, began, 0).or_else(condemned).or(refusal).unwrap_or_else(unexplained);
    let breaker = service.spec.breaker();
    found.sentences.push(match (breaker.enable == Some(true), rolled_back) {
        (true, true) => say!("cause.rolled_back"),
        (true, false) if breaker.rolls_back() => say!("cause.nothing_to_roll_back_to"),
        (true, false) => say!("cause.gave_up"),
        (false, _) => say!("cause.abandoned"),
    });
    found
}

/// Why a service that is not steady has stopped moving. `refusal` is the last placement that failed.
pub fn standstill(run: &Simulation, index: usize, refusal: Option<Obstacle>, goal: Option<&str>) -> Obstacle {
    let world = &run.world;
    let service = &run.world.services[index];
    let hold = run.scheduler.last_pass(index).and_then(|pass| pass.plan.hold);
    let rolled_back = goal.is_some_and(|goal| service.current().revision.key != goal);
    if rolled_back || service.current().rollout == RolloutState::Failed {
        return failed_deployment(world, index, refusal, rolled_back);
    }
    let silent = service.count(|task| task.host().is_some_and(|host| !world.hosts[host].is_connected()));
    let spec = &service.spec;
    let desired = service.desired;
    match (hold, refusal) {
        (Some(Hold::Deadlock), _) if silent == 0 => {
            let maximum = spec.maximum_percent();
            let ceiling = spec.ceiling(desired);
            let floor = spec.floor(desired);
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
            let sick = service.tasks.iter().find_map(|task| failure(world, task));
            sick.or(refusal).or_else(|| churn(world, index, 0, 0)).unwrap_or_else(unexplained)
        }
    }
}

/// What made a service slow from `since` on, if a setting decides it. `refusal` is the last placement that failed.
pub fn delay(
    world: &World,
    index: usize,
    since: Seconds,
    stretch: &Stretch,
    refusal: Option<Obstacle>,
) -> Option<Obstacle> {
    let service = &world.services[index];
    let launched = service.tasks.iter().filter(|task| task.created_at >= since && task.healthy_at.is_some());
    let waves = launched.map(|task| task.created_at).collect::<BTreeSet<_>>().len();
    if waves > 1 && refusal.is_some_and(|refusal| refusal.shortage.or(refusal.cause) == Some(Cause::HostPort)) {
        let ports = Arg::list(service.current().revision.ports.iter().map(u32::to_string));
        return Some(obstacle(Cause::HostPort, say!("cause.slow_port", ports = ports, waves = waves)));
    }
    if waves >= MANY_WAVES {
        return Some(obstacle(Cause::Waves, say!("cause.waves", waves = waves)));
    }
    let longest = stretch.unplanned().max_by_key(|phase| phase.seconds)?;
    let time = Arg::Duration(longest.seconds);
    match longest.name {
        PhaseName::Deregistration => Some(obstacle(Cause::Deregistration, say!("cause.deregistration", time = time))),
        PhaseName::HealthCheck => Some(obstacle(Cause::HealthCheck, say!("cause.health_check", time = time))),
        _ => None,
    }
}
