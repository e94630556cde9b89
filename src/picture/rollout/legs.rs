//! A release as the legs of its track, and how far it has come along them.

use crate::phrase::Phrase;
use crate::picture::{Scene, task};
use crate::say;
use crate::scenario::{DeploymentStrategy, Percent, Seconds};
use crate::scheduler::moves;
use crate::world::{Release, RolloutState, Service, Stage, Step, Task};

pub(super) struct Journey {
    pub legs: Vec<Leg>,
    /// The leg that it is on, or failed on. `None` before it begins and once it is complete.
    pub current: Option<usize>,
    pub failure: Option<Failure>,
    /// The new revision's colour.
    pub class: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Failure {
    RolledBack,
    Stuck,
}

pub(super) struct Leg {
    /// The fullest wording first.
    pub names: Vec<Phrase>,
    /// How far each of its equal parts has come, in percent.
    pub parts: Vec<u32>,
    pub has_begun: bool,
    /// What is left of its wait, if it is a wait.
    pub left: Option<Seconds>,
}

/// A release at the second that counts: now, or when it failed.
struct Progress<'a> {
    scene: &'a Scene<'a>,
    service: &'a Service,
    release: &'a Release,
    has_begun: bool,
    steps: &'a [Step],
    at: Seconds,
}

pub(super) fn of(scene: &Scene, service: &Service, release: &Release, has_begun: bool) -> Journey {
    let green = has_begun.then(|| &service.deployments[release.green]);
    let at = release.failed_at.unwrap_or(scene.world().now);
    let progress = Progress { scene, service, release, has_begun, steps: green.map_or(&[], |green| &green.stages), at };
    let mut legs = match release.strategy {
        DeploymentStrategy::Rolling => progress.rolling_legs(),
        _ => progress.shift_legs(),
    };
    let is_complete = green.is_some_and(|green| green.rollout == RolloutState::Completed);
    let current = if is_complete { None } else { legs.iter().rposition(|leg| leg.has_begun) };
    let done = if is_complete { legs.len() } else { current.unwrap_or(0) };
    legs[..done].iter_mut().for_each(|leg| leg.parts.fill(100));
    let failure = if service.primary == release.green { Failure::Stuck } else { Failure::RolledBack };
    let generation = green.map_or(service.current().generation + 1, |green| green.generation);
    Journey {
        legs,
        current,
        failure: release.failed_at.map(|_| failure),
        class: task::tint(scene, scene.service, generation),
    }
}

impl Progress<'_> {
    fn rolling_legs(&self) -> Vec<Leg> {
        let names = vec![say!("track.replace"), say!("track.replace_briefly")];
        let replacing = Leg { names, parts: vec![self.growth()], has_begun: self.has_begun, left: None };
        let since = self.scene.frame.run.scheduler.baking_since(self.scene.service, self.release.green);
        let names = vec![say!("track.watch"), say!("track.bake_briefly")];
        let since = if self.has_begun { since } else { None };
        vec![replacing, self.wait(names, since, self.release.bake_time)]
    }

    fn shift_legs(&self) -> Vec<Leg> {
        let names = vec![say!("track.scale_up"), say!("track.scale_up_briefly")];
        let growing = Leg { names, parts: vec![self.growth()], has_begun: self.has_begun, left: None };
        let names = vec![say!("track.bake"), say!("track.bake_all"), say!("track.all")];
        let baking = self.wait(names, self.moved_to(Percent::ALL), self.release.bake_time);
        [Some(growing), self.trial(), Some(baking), Some(self.clean_up())].into_iter().flatten().collect()
    }

    fn moved_to(&self, share: Percent) -> Option<Seconds> {
        self.steps.iter().find(|step| step.traffic == share).map(|step| step.at)
    }

    fn wait(&self, names: Vec<Phrase>, since: Option<Seconds>, length: Seconds) -> Leg {
        let served = since.map(|since| self.at.saturating_sub(since).min(length));
        let percent = served.map_or(0, |served| (served * 100).checked_div(length).unwrap_or(100));
        Leg { names, parts: vec![percent], has_begun: since.is_some(), left: served.map(|served| length - served) }
    }

    /// The moves short of 100%, as one leg with a part for each.
    fn trial(&self) -> Option<Leg> {
        let wait = |share: Percent, hold| {
            let names = vec![say!("track.share", percent = share), say!("track.share_briefly", percent = share)];
            self.wait(names, self.moved_to(share), hold)
        };
        let mut waits: Vec<Leg> =
            moves(self.release).filter(|each| each.to < Percent::ALL).map(|each| wait(each.to, each.hold)).collect();
        let parts = waits.iter().map(|wait| wait.parts[0]).collect();
        waits.truncate(waits.iter().rposition(|wait| wait.has_begun).unwrap_or(0) + 1);
        Some(Leg { parts, ..waits.pop()? })
    }

    /// How near the new revision is to having all its tasks healthy.
    fn growth(&self) -> u32 {
        let own = self.service.tasks.iter().filter(|task| self.has_begun && task.deployment() == self.release.green);
        let percent =
            |task: &Task| if task.is_serving() { 100 } else { self.scene.world().start_progress(task).unwrap_or(0) };
        (own.map(percent).sum::<u32>() / self.service.desired.max(1)).min(100)
    }

    /// Its progress is that of the old task which is slowest to drain.
    fn clean_up(&self) -> Leg {
        let since = self.steps.iter().find(|step| step.stage == Stage::CleanUp).map(|step| step.at);
        let old = self.service.tasks.iter().filter(|task| task.deployment() != self.release.green);
        let drain = |task: &Task| {
            self.service.deployments[task.deployment()].target_group.map(|group| group.deregistration_delay())
        };
        let names = vec![say!("track.clean_up"), say!("track.clean_up_briefly")];
        Leg { left: None, ..self.wait(names, since, old.filter_map(drain).max().unwrap_or(0)) }
    }
}
