//! Workers and their watchdog, in words.

use super::{Card, Cited, Narration, Phase, host_arg, service_arg, task_arg};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Seconds, Watchdog};
use crate::watchdog::{Look, Observation, Reading, Verdict};
use crate::world::{Activity, Deed, Entry, Progress, Worker, World};

/// What a worker is doing, in a word or two.
pub fn activity(worker: &Worker) -> Phrase {
    match worker.activity {
        Activity::Idle => say!("worker.idle"),
        Activity::Working { .. } => say!("worker.working"),
        Activity::Restarting { .. } => say!("worker.restarting"),
        Activity::Frozen => say!("worker.frozen"),
    }
}

/// A deed that is the world's doing. The watchdog's own are told by [`narrate_look`].
pub fn deed(world: &World, entry: &Entry) -> Cited {
    let who = task_arg(world, entry.service, entry.task);
    let mb = entry.mb;
    let sentence = match entry.deed {
        Deed::JobSucceeded => say!("job.succeeded", who = who, mb = mb),
        Deed::JobFailed { .. } => say!("job.failed", who = who),
        Deed::RestartEnded { ok: true } => say!("job.restarted", who = who, mb = mb),
        Deed::RestartEnded { ok: false } => say!("job.restart_failed", who = who, mb = mb),
        Deed::Exhausted { host: Some(host), total_mb } => {
            return (say!("job.exhausted", host = host_arg(world, host), mb = total_mb), "DRAIN-8");
        }
        Deed::Exhausted { .. } => say!("job.out_of_memory", who = who, mb = mb),
        _ => say!("job.started", who = who, mb = mb),
    };
    (sentence, "WATCH-3")
}

pub(super) fn queued(world: &World, service: usize, queue: u32) -> Cited {
    (say!("job.queued", service = service_arg(world, service), n = queue), "WATCH-3")
}

/// Which wait follows the worker's last restart, and why.
fn cooldown(worker: &Worker, rule: &Watchdog, now: Seconds) -> Option<Cited> {
    let restart = worker.last_restart?;
    if restart.wait(rule) == 0 {
        return Some((say!("look.no_cooldown"), "WATCH-1"));
    }
    let ago = Arg::Duration(now - restart.at);
    let wait = Arg::Duration(restart.wait(rule));
    let (since, cited) = match restart.progress {
        Progress::JobDone if rule.cooldown_after_progress_seconds.is_some() => (say!("look.shortened"), "WATCH-2"),
        Progress::JobDone => (say!("look.flat"), "WATCH-1"),
        Progress::Failed => (say!("look.failed"), "WATCH-2"),
        Progress::NoJobYet => (say!("look.no_job"), "WATCH-2"),
    };
    Some((say!("look.cooldown", ago = ago, since = since, wait = wait), cited))
}

fn cooldown_left(seen: &Observation, reading: &Reading) -> Arg {
    Arg::Duration(reading.worker.cools_at(&seen.rule).saturating_sub(seen.now))
}

pub fn narrate_look(world: &World, look: &Look, phase: Phase) -> Narration {
    let (reading, verdict) = look.lead();
    let mut narration = narrate_finding(world, &look.observation, reading, verdict, phase);
    let others = look.verdicts.iter().filter(|&&verdict| verdict >= Verdict::SkipBusy).count().saturating_sub(1);
    if others > 0 && phase != Phase::Observe {
        narration.sentences.push(say!("look.others", n = others));
    }
    narration
}

pub fn narrate_finding(
    world: &World,
    seen: &Observation,
    reading: &Reading,
    verdict: Verdict,
    phase: Phase,
) -> Narration {
    let who = task_arg(world, seen.service, reading.worker.task);
    let mb = reading.mb;
    let limit = seen.rule.limit();
    let mut narration = Narration::default();
    let sentence = match (phase, verdict) {
        (Phase::Observe, _) if reading.at_gate => say!("look.gate", who = who, mb = mb),
        (Phase::Observe, _) => say!("look.poll", who = who, mb = mb),
        (_, Verdict::UnderLimit) => say!("look.under", who = who, mb = mb, limit = limit),
        (Phase::Diff, _) => say!("look.over", who = who, gap = mb - limit, limit = limit),
        (_, Verdict::AlreadyRestarting) => say!("look.restarting", who = who),
        (_, Verdict::SkipBusy) => say!("look.busy", who = who, mb = mb, limit = limit),
        (_, Verdict::Restart) => say!("look.restart", who = who, mb = mb, limit = limit),
        (_, Verdict::SkipCooldown) => {
            say!("look.skip", who = who, mb = mb, limit = limit, left = cooldown_left(seen, reading))
        }
    };
    narration.add((sentence, "WATCH-1"));
    if phase != Phase::Observe && verdict >= Verdict::Restart {
        cooldown(&reading.worker, &seen.rule, seen.now).into_iter().for_each(|why| narration.add(why));
    }
    if phase == Phase::Act && reading.at_gate {
        narration.add((say!("look.held"), "WATCH-4"));
    }
    narration
}

/// What came of one finding.
pub fn outcome(seen: &Observation, reading: &Reading, verdict: Verdict) -> Card {
    let (headline, detail) = match verdict {
        Verdict::UnderLimit => (say!("card.nothing"), say!("card.within")),
        Verdict::AlreadyRestarting => (say!("card.wait"), say!("worker.restarting")),
        Verdict::SkipBusy => (say!("card.skip_busy"), say!("card.mid_job")),
        Verdict::Restart => (say!("card.restart"), say!("card.takes", time = Arg::Duration(seen.rule.restart()))),
        Verdict::SkipCooldown => (say!("card.skip_cooldown"), say!("card.left", time = cooldown_left(seen, reading))),
    };
    Card { headline, detail }
}

/// One of the look's workers, if the hosts of all of them have been exhausted since.
pub(crate) fn out_of_reach<'a>(world: &'a World, look: &'a Look) -> Option<&'a Worker> {
    let mut workers = look.workers_left(world);
    let is_frozen = |worker: &Worker| worker.activity == Activity::Frozen;
    workers.next().filter(|first| is_frozen(first) && workers.all(is_frozen))
}
