//! One drill on one service: every seed and every target, and the worst that came of them.

use super::trial::{self, Outcome};
use super::{Drill, Verdict, WINDOW, staging};
use crate::import::observed;
use crate::scenario::{
    Action, Effect, InstanceTarget, Outage, Scenario, Script, Seconds, ServiceUpdate, TaskDefinition,
};
use crate::timeline::{Position, Simulation};
use crate::world::World;
use std::cmp::Reverse;
use std::rc::Rc;

/// Of instances that differ in zone, size or load, this many are tried, the busiest first.
const MOST_TARGETS: usize = 6;
/// The quiet between steady state and the fault.
const CALM: Seconds = 60;
/// Seeds wrap round here, as JSON holds no larger whole number.
const SEED_RANGE: u64 = 1 << 53;

#[derive(Clone, Copy)]
pub struct Exercise<'a> {
    pub service: &'a str,
    pub drill: Drill,
    pub seeds: u32,
    /// What a deployment rolls out, in place of a copy of what runs.
    pub ships: Option<&'a TaskDefinition>,
}

#[derive(Clone)]
pub struct Worst {
    pub outcome: Outcome,
    /// The instance or the zone.
    pub target: Option<String>,
    pub runs: u32,
    /// The runs with the same verdict.
    pub alike: u32,
    /// The services that reached steady state before the fault, in the seed where the fewest did.
    pub steady_services: usize,
}

fn badness(outcome: &Outcome) -> impl Ord {
    (outcome.verdict, Reverse(outcome.min_healthy), outcome.recovery.unwrap_or(Seconds::MAX))
}

fn script(scenario: Scenario) -> Option<Rc<Script>> {
    Script::new(scenario).ok().map(Rc::new)
}

/// Runs until every service has been steady since `staged`, or for the whole window. Gives when each first was.
fn settle(script: &Rc<Script>, staged: Seconds) -> Vec<Option<Seconds>> {
    let mut run = Simulation::new(script.clone());
    let mut steady = vec![None; run.world.services.len()];
    while steady.contains(&None) && trial::next_second(&mut run, (staged + WINDOW).min(script.horizon()), &mut |_| {}) {
        for (at, service) in steady.iter_mut().zip(&run.world.services).filter(|_| run.world.now >= staged) {
            *at = at.or_else(|| trial::is_steady(&run.world, service).then_some(run.world.now));
        }
    }
    steady
}

impl Exercise<'_> {
    /// Stops at the first run that is worse than `tolerated`. `None` if the scenario cannot run.
    pub fn run(&self, scenario: &Scenario, tolerated: Verdict) -> Option<Worst> {
        let (mut runs, mut steady_services) = (Vec::new(), usize::MAX);
        let (prepared, staged) = self.prepare(scenario);
        let incoming = observed::incoming(scenario, self.service);
        'seeds: for offset in 0..self.seeds {
            let seed = Some((scenario.seed() + u64::from(offset)) % SEED_RANGE);
            let calm = script(Scenario { seed, ..prepared.clone() })?;
            let steady = if self.drill == Drill::AsWritten { Vec::new() } else { settle(&calm, staged) };
            steady_services = steady_services.min(steady.iter().flatten().count());
            let at = (steady.iter().flatten().max().unwrap_or(&0) + CALM).next_multiple_of(CALM);
            // A service that was never steady gets no fault, and is watched as it is.
            let index = prepared.services.iter().position(|service| service.service_name == self.service);
            let index = index.filter(|&index| steady.get(index).is_some_and(Option::is_some));
            for target in index.map_or(vec![None], |index| self.targets(&calm, index, at)) {
                let outcome = match index {
                    Some(index) => self.inject(calm.scenario().clone(), index, at, target.as_deref(), incoming),
                    None => trial::watch(calm.clone(), self.service, staged, None, None),
                }?;
                let too_bad = outcome.verdict > tolerated;
                runs.push((outcome, target));
                if too_bad {
                    break 'seeds;
                }
            }
        }
        let (outcome, target) = runs.iter().rev().max_by_key(|(outcome, _)| badness(outcome))?.clone();
        let alike = runs.iter().filter(|(each, _)| each.verdict == outcome.verdict).count() as u32;
        Some(Worst { outcome, target, runs: runs.len() as u32, alike, steady_services })
    }

    /// The scenario before any fault, and the second by which its tasks are where an import found them.
    fn prepare(&self, scenario: &Scenario) -> (Scenario, Seconds) {
        let mut prepared = staging::stage(scenario);
        let staged = prepared.actions.last().map_or(0, |last| last.at);
        if self.drill == Drill::AsWritten {
            prepared
                .actions
                .extend(scenario.actions.iter().map(|each| Action { at: each.at + staged, ..each.clone() }));
        } else {
            (prepared.until, prepared.open_at) = (Some(0), None);
        }
        (prepared, staged)
    }

    fn targets(&self, calm: &Rc<Script>, service: usize, at: Seconds) -> Vec<Option<String>> {
        if matches!(self.drill, Drill::Deploy | Drill::BadDeploy) {
            return vec![None];
        }
        let mut run = Simulation::new(calm.clone());
        run.run_to(Position::end_of(at - 1));
        let names =
            if self.drill.needs_instances() { instances(&run.world, service) } else { zones(&run.world, service) };
        if names.is_empty() { vec![None] } else { names.into_iter().map(Some).collect() }
    }

    fn inject(
        &self,
        mut scenario: Scenario,
        index: usize,
        at: Seconds,
        target: Option<&str>,
        incoming: Option<&String>,
    ) -> Option<Outcome> {
        let mut goal = None;
        let zone = |mode| target.map(|zone| Effect::FailZone { zone: zone.to_owned(), mode: Some(mode) });
        // An instance that a capacity provider launched has no id until the run, so no action can name it.
        let declared = |id: &&str| scenario.instances.iter().any(|each| each.ids().any(|own| own == *id));
        let host = target.filter(declared).map_or(InstanceTarget::busiest_for(self.service), InstanceTarget::instance);
        let effect = match self.drill {
            Drill::Drain => Some(Effect::DrainInstance(host)),
            Drill::LoseInstance => Some(Effect::TerminateInstance(host)),
            Drill::LoseZone => zone(Outage::Terminated),
            Drill::ZoneUnreachable => zone(Outage::Unreachable),
            Drill::AsWritten => None,
            Drill::Deploy | Drill::BadDeploy => {
                let newest = incoming.unwrap_or(&scenario.services[index].task_definition);
                let mut copy = self.ships.or(scenario.task_definitions.get(newest))?.clone();
                let key = match incoming {
                    Some(key) if self.drill == Drill::Deploy => key.clone(),
                    _ => next_revision(&scenario, newest)?,
                };
                match self.drill {
                    Drill::BadDeploy => copy.behavior.get_or_insert_default().fails_to_start = Some(true),
                    _ => goal = Some(key.clone()),
                }
                scenario.task_definitions.insert(key.clone(), copy);
                let update = ServiceUpdate {
                    service: self.service.to_owned(),
                    task_definition: Some(key),
                    ..Default::default()
                };
                Some(Effect::UpdateService(Box::new(update)))
            }
        };
        let fault = effect.is_some().then_some(at);
        scenario.actions.extend(effect.map(|effect| Action { at, effect }));
        trial::watch(script(scenario)?, self.service, 0, fault, goal.as_deref())
    }
}

/// The first key after `current` that no task definition has.
fn next_revision(scenario: &Scenario, current: &str) -> Option<String> {
    let (family, revision) = current.split_once(':')?;
    let revisions = (revision.parse::<u32>().ok()?..u32::MAX).chain(1..);
    revisions.map(|each| format!("{family}:{each}")).find(|key| !scenario.task_definitions.contains_key(key))
}

fn instances(world: &World, service: usize) -> Vec<String> {
    let mut hosts: Vec<_> = world.standing().map(|(_, host)| host).filter(|host| host.wanted(service) > 0).collect();
    let likeness = |host: &&crate::world::Host| {
        (Reverse(host.wanted(service)), host.zone, host.spec.capacity.memory, host.spec.capacity.cpu, host.used.memory)
    };
    hosts.sort_by_key(likeness);
    hosts.dedup_by_key(|host| likeness(&&**host));
    hosts.iter().take(MOST_TARGETS).map(|host| host.id.to_string()).collect()
}

fn zones(world: &World, service: usize) -> Vec<String> {
    let holds = |zone: usize| {
        world.services[service].tasks.iter().any(|task| task.spot.is_some_and(|spot| spot.zone() == zone))
    };
    (0..world.zones.len()).filter(|&zone| holds(zone)).map(|zone| world.zones[zone].name.clone()).collect()
}
