//! One drill on one service: every seed and every target, and the worst that came of them.

use super::baseline::{Baseline, Settled, script};
use super::trial::{self, Outcome};
use super::verdict::{Drill, Verdict};
use crate::import::observed;
use crate::scenario::{Action, Effect, InstanceTarget, Outage, Scenario, Seconds, ServiceUpdate, TaskDefinition};
use crate::timeline::Simulation;
use crate::world::{Host, World};
use std::cmp::Reverse;

/// Of instances that differ in zone, size or load, this many are tried, the busiest first.
const MOST_TARGETS: usize = 6;

#[derive(Clone, Copy)]
pub struct Exercise<'a> {
    pub service: &'a str,
    pub drill: Drill,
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

impl Exercise<'_> {
    /// Stops at the first run that is worse than `tolerated`. `None` if the scenario cannot run.
    pub fn run(&self, baseline: &Baseline, tolerated: Verdict) -> Option<Worst> {
        let mut runs = Vec::new();
        let mut steady_services = usize::MAX;
        'seeds: for offset in 0..baseline.seeds() {
            if self.drill == Drill::AsWritten {
                steady_services = 0;
            } else {
                let steady = baseline.settled(offset)?.steady.iter().filter(|&&is_steady| is_steady);
                steady_services = steady_services.min(steady.count());
            }
            for target in self.targets(baseline, offset) {
                let outcome = self.run_once(baseline, offset, target.as_deref())?;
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

    fn run_once(&self, baseline: &Baseline, offset: usize, target: Option<&str>) -> Option<Outcome> {
        if self.drill == Drill::AsWritten {
            return self.as_written(baseline.as_written(offset));
        }
        let settled = baseline.settled(offset)?;
        match settled.index_if_steady(self.service) {
            Some(index) => self.inject(settled, index, target, observed::incoming(baseline.scenario, self.service)),
            // A service that was never steady gets no fault, and is watched as it is.
            None => trial::watch(Simulation::new(settled.run.script().clone()), self.service, None, None),
        }
    }

    /// A deployment that is under way at second 0 is judged from then.
    fn as_written(&self, scenario: Scenario) -> Option<Outcome> {
        let own = scenario.services.iter().find(|each| each.service_name == self.service);
        let goal = match own {
            Some(own) if scenario.actions.is_empty() && !scenario.outgoing_revisions(own).is_empty() => {
                Some(own.task_definition.clone())
            }
            _ => None,
        };
        let from = goal.is_some().then_some(0);
        trial::watch(Simulation::new(script(scenario)?), self.service, from, goal.as_deref())
    }

    /// The instances or zones to strike, one in each run. A drill with no target has one run.
    fn targets(&self, baseline: &Baseline, offset: usize) -> Vec<Option<String>> {
        let mut names = Vec::new();
        if !self.drill.may_deploy()
            && let Some(settled) = baseline.settled(offset)
            && let Some(index) = settled.index_if_steady(self.service)
        {
            let world = &settled.run.world;
            names = if self.drill.needs_instances() { instances(world, index) } else { zones(world, index) };
        }
        if names.is_empty() { vec![None] } else { names.into_iter().map(Some).collect() }
    }

    fn inject(
        &self,
        settled: &Settled,
        index: usize,
        target: Option<&str>,
        incoming: Option<&String>,
    ) -> Option<Outcome> {
        let mut scenario = settled.run.script().scenario().clone();
        let at = settled.at;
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
            Drill::Deploy | Drill::BadDeploy | Drill::UnhealthyDeploy => {
                let key = self.add_revision(&mut scenario, index, incoming)?;
                if self.drill == Drill::Deploy {
                    goal = Some(key.clone());
                }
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
        let mut run = settled.run.clone();
        run.switch_to(script(scenario)?);
        trial::watch(run, self.service, fault, goal.as_deref())
    }

    /// Adds the task definition that the drill deploys, and gives its key.
    fn add_revision(&self, scenario: &mut Scenario, index: usize, incoming: Option<&String>) -> Option<String> {
        let newest = incoming.unwrap_or(&scenario.services[index].task_definition);
        let mut copy = self.ships.or(scenario.task_definitions.get(newest))?.clone();
        let key = match incoming {
            Some(key) if self.drill == Drill::Deploy => key.clone(),
            _ => next_revision(scenario, newest)?,
        };
        match self.drill {
            Drill::BadDeploy => copy.behavior.get_or_insert_default().fails_to_start = Some(true),
            Drill::UnhealthyDeploy => make_unhealthy(&mut copy),
            _ => {}
        }
        scenario.task_definitions.insert(key.clone(), copy);
        Some(key)
    }
}

fn make_unhealthy(definition: &mut TaskDefinition) {
    let own = definition.container_definitions.iter_mut().flatten().filter_map(|container| container.behavior.as_mut());
    own.chain([definition.behavior.get_or_insert_default()]).for_each(|behavior| behavior.never_healthy = Some(true));
}

/// The first key after `current` that no task definition has.
fn next_revision(scenario: &Scenario, current: &str) -> Option<String> {
    let (family, revision) = current.split_once(':')?;
    let revisions = (revision.parse::<u32>().ok()?..u32::MAX).chain(1..);
    revisions.map(|each| format!("{family}:{each}")).find(|key| !scenario.task_definitions.contains_key(key))
}

fn instances(world: &World, service: usize) -> Vec<String> {
    let mut hosts: Vec<_> = world.standing().map(|(_, host)| host).filter(|host| host.wanted(service) > 0).collect();
    let likeness = |host: &&Host| {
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
