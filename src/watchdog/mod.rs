//! The memory watchdog: a second loop of [`observe`], [`diff`] and `act`, for each service that has one.
//!
//! It restarts a worker that holds too much memory, and its cooldown keeps it from doing so for ever (WATCH-1).

use crate::scenario::{Seconds, Watchdog};
use crate::world::{Activity, Deed, NEVER, Service, Worker, World};

/// What the watchdog saw of one service in one second.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    pub service: usize,
    pub now: Seconds,
    pub rule: Watchdog,
    /// Never empty.
    pub readings: Vec<Reading>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// Its place in the crew.
    index: usize,
    pub worker: Worker,
    pub mb: u32,
    /// A job waits at the gate for this worker.
    pub at_gate: bool,
}

/// What to do about one worker, the least remarkable first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    UnderLimit,
    AlreadyRestarting,
    SkipBusy,
    Restart,
    SkipCooldown,
}

/// One turn of the watchdog's loop.
#[derive(Debug, PartialEq)]
pub struct Look {
    pub observation: Observation,
    /// One for each reading.
    pub verdicts: Vec<Verdict>,
}

/// When the gate next has something new to say of a worker: at once, or when the cooldown that it met is over.
fn gate_due_at(service: &Service, worker: &Worker, rule: &Watchdog) -> Seconds {
    match worker.held {
        _ if !worker.is_idle() || !service.gate_is_shut(worker) => NEVER,
        true => worker.cools_at(rule),
        false => 0,
    }
}

/// Reads every worker at a poll, and at other times those that a job waits for. An exhausted host answers nothing.
pub fn observe(world: &World, index: usize) -> Option<Observation> {
    let (service, now) = (&world.services[index], world.now);
    let rule = service.spec.watchdog?;
    let (mut waiting, mut readings) = (service.crew.queue, Vec::new());
    for (index, &worker) in service.crew.workers.iter().enumerate() {
        if worker.activity == Activity::Frozen || !service.is_running(worker.task) {
            continue;
        }
        let is_next = waiting > 0 && worker.is_idle();
        let at_gate = is_next && service.gate_is_shut(&worker);
        waiting -= u32::from(is_next && !at_gate);
        if now.is_multiple_of(rule.poll()) || (at_gate && gate_due_at(service, &worker, &rule) <= now) {
            readings.push(Reading { index, worker, mb: worker.mb(now), at_gate });
        }
    }
    (!readings.is_empty()).then_some(Observation { service: index, now, rule, readings })
}

pub fn diff(seen: &Observation) -> Vec<Verdict> {
    let verdict = |reading: &Reading| match reading.worker.activity {
        _ if reading.mb <= seen.rule.limit() => Verdict::UnderLimit,
        Activity::Restarting { .. } => Verdict::AlreadyRestarting,
        Activity::Working { .. } => Verdict::SkipBusy,
        _ if seen.now < reading.worker.cools_at(&seen.rule) => Verdict::SkipCooldown,
        _ => Verdict::Restart,
    };
    seen.readings.iter().map(verdict).collect()
}

fn act(world: &mut World, look: &Look) {
    let Observation { service, rule, .. } = look.observation;
    for (reading, verdict) in look.findings() {
        match verdict {
            Verdict::UnderLimit | Verdict::AlreadyRestarting => {}
            Verdict::Restart => world.restart_worker(service, reading.index, rule.restart()),
            Verdict::SkipBusy | Verdict::SkipCooldown => {
                world.services[service].crew.workers[reading.index].held = reading.at_gate;
                world.log(service, &reading.worker, Deed::Skipped { busy: verdict == Verdict::SkipBusy });
            }
        }
    }
}

/// Observes, diffs and acts, if there is anything to look at in this second.
pub fn look(world: &mut World, service: usize) -> Option<Look> {
    let observation = observe(world, service)?;
    let look = Look { verdicts: diff(&observation), observation };
    act(world, &look);
    Some(look)
}

/// No watchdog looks again before this second.
pub fn next_wake(world: &World) -> Seconds {
    let mut wake = NEVER;
    for service in &world.services {
        let Some(rule) = service.spec.watchdog else { continue };
        wake = wake.min((world.now + 1).next_multiple_of(rule.poll()));
        for worker in service.crew.workers.iter().filter(|_| service.crew.queue > 0) {
            wake = wake.min(gate_due_at(service, worker, &rule));
        }
    }
    wake
}

impl Look {
    pub fn findings(&self) -> impl Iterator<Item = (&Reading, Verdict)> {
        self.observation.readings.iter().zip(self.verdicts.iter().copied())
    }

    /// Those of the workers that it read which are still there, as they are now.
    pub(crate) fn workers_left<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a Worker> {
        let service = &world.services[self.observation.service];
        self.observation.readings.iter().filter_map(|reading| service.worker(reading.worker.task))
    }

    /// The finding that matters most.
    pub fn lead(&self) -> (&Reading, Verdict) {
        let first = (&self.observation.readings[0], self.verdicts[0]);
        self.findings().fold(first, |lead, next| if (next.1, next.0.mb) > (lead.1, lead.0.mb) { next } else { lead })
    }

    /// It restarted a worker or skipped one.
    pub fn is_notable(&self) -> bool {
        self.lead().1 >= Verdict::SkipBusy
    }

    /// It restarted a worker, or the cooldown alone kept it from that.
    pub fn is_decisive(&self) -> bool {
        self.lead().1 >= Verdict::Restart
    }
}
