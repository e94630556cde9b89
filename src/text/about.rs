//! A task, an instance or a candidate, in a few words or a few sentences.

use super::reasons::{launch_purpose, miss_clause, stop_cause};
use super::watchdog::activity;
use super::{Narration, clock};
use crate::phrase::{Arg, Phrase};
use crate::placement::{Row, Survey, Verdict};
use crate::say;
use crate::scenario::{Rule, Scenario};
use crate::world::{Capacity, Condition, Host, HostStatus, Miss, NEVER, Status, StopReason, Task, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Good,
    Plain,
    Bad,
}

/// A candidate's fate in a few words, naming at most `most` of the filters that it failed.
pub fn verdict(survey: &Survey, row: &Row, most: usize) -> (Tone, Phrase) {
    let stopping = row.task.is_some();
    let words = match &row.verdict {
        Verdict::Chosen => return (Tone::Good, say!("verdict.chosen")),
        Verdict::Filtered(misses) if misses[0] == Miss::Gone && row.spot.is_some_and(|spot| spot.host().is_none()) => {
            return (Tone::Bad, say!("verdict.filtered", why = say!("miss.fargate")));
        }
        Verdict::Filtered(misses) => {
            return (
                Tone::Bad,
                say!("verdict.filtered", why = Arg::list(misses.iter().take(most).map(|&miss| miss_clause(miss)))),
            );
        }
        Verdict::Tied => say!("verdict.tied"),
        Verdict::Spared => say!("verdict.spared"),
        Verdict::Outscored(rule) => match (&survey.rules[*rule], stopping) {
            (Rule::BinpackCpu | Rule::BinpackMemory, false) => say!("verdict.roomier"),
            (Rule::BinpackCpu | Rule::BinpackMemory, true) => say!("verdict.fuller"),
            (Rule::SpreadZone, false) => say!("verdict.zone_more"),
            (Rule::SpreadZone, true) => say!("verdict.zone_fewer"),
            (Rule::SpreadInstance | Rule::SpreadAttribute(_) | Rule::Random, false) => say!("verdict.more"),
            (Rule::SpreadInstance | Rule::SpreadAttribute(_) | Rule::Random, true) => say!("verdict.fewer"),
        },
    };
    (Tone::Plain, words)
}

/// A task's state in a word or two.
pub fn task_state(task: &Task) -> Phrase {
    match (task.condition, task.status) {
        _ if task.is_unnoticed() => say!("state.unnoticed"),
        (_, Status::Stopped) => match task.stop_reason {
            Some(StopReason::FailedToStart) => say!("state.failed"),
            Some(StopReason::Crashed) => say!("state.crashed"),
            _ => say!("state.stopped"),
        },
        (Condition::Starting, _) if task.spot.is_none() => say!("state.waiting"),
        (Condition::Starting, _) => say!("state.starting"),
        (Condition::Unhealthy, _) => say!("state.unhealthy"),
        (Condition::Leaving, Status::Deactivating) => say!("state.draining"),
        (Condition::Leaving, _) => say!("state.stopping"),
        _ if task.sick_at.is_some() => say!("state.sick"),
        (Condition::Warming, _) if task.has_bad_verdict() => say!("state.excused"),
        (Condition::Warming, _) => say!("state.warming"),
        (Condition::Healthy, _) => say!("state.healthy"),
    }
}

/// The same in one short word, for a narrow block.
pub fn brief_task_state(task: &Task) -> Option<Phrase> {
    Some(match task.condition {
        _ if task.is_unnoticed() => say!("brief.unnoticed"),
        _ if task.stop_reason == Some(StopReason::FailedToStart) => say!("brief.failed"),
        Condition::Leaving => say!("state.stopping"),
        Condition::Warming if task.sick_at.is_none() && !task.has_bad_verdict() => say!("brief.warming"),
        Condition::Warming => say!("state.sick"),
        _ => return None,
    })
}

/// Ways to say a task's state, the fullest first.
pub(crate) fn task_states(task: &Task) -> Vec<Phrase> {
    let fullest = match (task.stop_reason, task.condition) {
        _ if task.is_unnoticed() => return vec![say!("state.unnoticed"), say!("state.dead")],
        (Some(StopReason::HostLost), _) => Some(say!("state.dead")),
        (Some(StopReason::Manual), _) => Some(say!("state.killed")),
        (Some(StopReason::Crashed), _) => Some(say!("state.crashed")),
        (Some(_), _) => None,
        (None, Condition::Unhealthy) => Some(say!("state.failed_checks")),
        (None, _) => task.sick_at.map(|_| say!("state.sick_unseen")),
    };
    fullest.into_iter().chain([task_state(task)]).chain(brief_task_state(task)).collect()
}

/// What an instance lacks, in a word.
pub(crate) fn brief_miss(miss: Miss) -> Phrase {
    let lacking = match miss {
        Miss::Cpu => say!("stage.cpu_bar"),
        Miss::Memory => say!("stage.memory_bar"),
        Miss::Port => say!("brief.port"),
        other => miss_clause(other),
    };
    say!("verdict.filtered", why = lacking)
}

/// A task's life so far.
pub fn task(world: &World, scenario: &Scenario, task: &Task) -> Narration {
    let at = |second| clock(scenario, second);
    let key = Arg::name(&world.services[task.service()].revision_of(task).key);
    let mut narration = Narration::default();
    narration.sentences.push(say!(
        "about.status",
        key = key,
        status = task.true_status().name(),
        state = task_state(task)
    ));
    if let Some(worker) = world.services[task.service()].worker(task.number) {
        narration.add((say!("about.worker", mb = worker.mb(world.now), state = activity(worker)), "WATCH-3"));
    }
    if task.capacity == Capacity::FargateSpot {
        narration.sentences.push(say!("about.on_spot"));
    }
    let (purpose, rule) = launch_purpose(task.launch_reason);
    narration.add((say!("about.created", at = at(task.created_at), purpose = purpose), rule));
    narration.sentences.extend(task.healthy_at.map(|second| say!("about.healthy_at", at = at(second))));
    narration.sentences.extend(task.unhealthy_at.map(|second| say!("about.unhealthy_at", at = at(second))));
    if let Some((second, (why, rule))) = task.stopping_at.zip(task.stop_reason.map(stop_cause)) {
        narration.add((say!("about.stopped_at", at = at(second), why = why), rule));
    }
    narration
}

/// An instance's state in a word or two, unless it is simply at work.
pub fn host_state(host: &Host, now: u32) -> Option<Phrase> {
    Some(match host.status {
        _ if host.is_terminated() && host.releasing => say!("host.released"),
        _ if host.is_terminated() => say!("host.terminated"),
        HostStatus::Registering => say!("host.booting", wait = Arg::Duration(host.changes_at.saturating_sub(now))),
        _ if host.doomed_at != NEVER && !host.releasing => {
            say!("host.doomed", wait = Arg::Duration(host.doomed_at.saturating_sub(now)))
        }
        _ if host.cut_off => say!("host.unreachable"),
        _ if host.agent_down => say!("miss.agent"),
        HostStatus::Draining => say!("miss.draining"),
        _ => return None,
    })
}

pub(crate) fn zone(world: &World, index: usize) -> Narration {
    let hosts = world.hosts.iter().filter(|host| host.zone == index && !host.is_terminated()).count();
    let is_here = |task: &Task| task.stopped_at.is_none() && task.spot.is_some_and(|spot| spot.zone() == index);
    let tasks: u32 = world.services.iter().map(|service| service.count(is_here)).sum();
    Narration { sentences: vec![say!("about.zone", hosts = hosts, tasks = tasks)], rules: Vec::new() }
}

pub fn host(world: &World, index: usize) -> Narration {
    let host = &world.hosts[index];
    let declared = &host.spec.declared;
    let size = host.spec.capacity;
    let free = host.free();
    let state = host_state(host, world.now).unwrap_or(say!("host.active"));
    let mut narration = Narration::default();
    narration.sentences.push(say!("about.host", zone = Arg::name(&world.zones[host.zone].name), state = state));
    let room = say!("about.room", cpu = free.cpu, all_cpu = size.cpu, memory = free.memory, all_memory = size.memory);
    narration.add((room, "PLACE-3"));
    narration.sentences.extend((size.gpu > 0).then(|| say!("about.gpus", free = free.gpu, all = size.gpu)));
    narration.sentences.extend((size.enis < u32::MAX).then(|| say!("about.enis", free = free.enis, all = size.enis)));
    if let Some(known) = declared.known_type().filter(|_| declared.memory.is_none()) {
        let sentence = if known.measured {
            say!("about.measured", name = known.name)
        } else {
            say!("about.estimated", name = known.name)
        };
        narration.add((sentence, "PLACE-6"));
    }
    if let Some(attributes) = declared.attributes.as_ref().filter(|attributes| !attributes.is_empty()) {
        narration.sentences.push(say!(
            "about.attributes",
            list = Arg::list(attributes.iter().map(|(name, value)| [name, "=", value].concat()))
        ));
    }
    narration
}
