//! Finds the smallest changes that cure a drill. A change counts only once the whole drill has been run with it, and
//! each that is offered is then run against all the others.

use super::baseline::Baseline;
use super::exercise::{Exercise, Worst};
use super::remedies::{self, Bounds, Change, Ladder};
use super::verdict::{Drill, Verdict};
use crate::import::{observed, set};
use crate::scenario::Scenario;
use crate::scenario::read::Document;
use serde_json::Value;
use std::cell::OnceCell;

const MOST_FIXES: usize = 3;
/// The lowest steps are tried one by one, as a step may cure where the next one up does not.
const SINGLE_STEPS: usize = 4;

pub struct Cure {
    pub changes: Vec<Change>,
    pub scenario: Scenario,
    pub proof: Worst,
    /// How a deployment goes with these changes.
    pub deploy: Option<Verdict>,
    pub setbacks: Vec<Setback>,
}

/// A drill that a cure makes worse.
pub struct Setback {
    pub drill: Drill,
    pub before: Verdict,
    pub after: Verdict,
}

pub fn changed<'a>(scenario: &Scenario, values: impl IntoIterator<Item = &'a (String, Value)>) -> Value {
    let mut root = scenario.to_value();
    for (pointer, value) in values {
        set(&mut root, pointer, value.clone());
        root.get_mut("origins").and_then(|origins| origins.as_object_mut()?.shift_remove(pointer));
    }
    root
}

fn apply(scenario: &Scenario, change: &Change) -> Option<Scenario> {
    Document::from(changed(scenario, &change.values)).script().ok().map(|script| script.scenario().clone())
}

/// The first step for which `attempt` gives something: strides double until one does, and then halve.
fn lowest<T>(steps: usize, mut attempt: impl FnMut(usize) -> Option<T>) -> Option<T> {
    let mut untried = 0;
    let mut step = 0;
    let mut found = loop {
        let next = if step + 1 < SINGLE_STEPS { step + 1 } else { 2 * step + 1 };
        match attempt(step) {
            Some(found) => break found,
            None if step + 1 >= steps => return None,
            None => {
                untried = step + 1;
                step = next.min(steps - 1);
            }
        }
    };
    while untried < step {
        let middle = untried.midpoint(step);
        match attempt(middle) {
            Some(lower) => {
                found = lower;
                step = middle;
            }
            None => untried = middle + 1,
        }
    }
    Some(found)
}

/// One service's drills, before any change.
pub struct Search<'a> {
    baseline: &'a Baseline<'a>,
    bounds: Bounds,
    drills: Vec<(Drill, OnceCell<Option<Worst>>)>,
}

/// What counts as a cure.
#[derive(Clone, Copy)]
struct Goal {
    drill: Drill,
    worst_allowed: Verdict,
}

impl<'a> Search<'a> {
    pub fn new(baseline: &'a Baseline<'a>, drills: &[Drill], bounds: Bounds) -> Self {
        Self { baseline, bounds, drills: drills.iter().map(|&drill| (drill, OnceCell::new())).collect() }
    }

    fn exercise(&self, drill: Drill) -> Exercise<'a> {
        Exercise { service: self.baseline.service, drill, ships: None }
    }

    fn baseline<'s>(&self, scenario: &'s Scenario) -> Baseline<'s>
    where
        'a: 's,
    {
        Baseline::new(scenario, self.baseline.service, self.baseline.seeds() as u32, self.bounds.takes_requests)
    }

    /// `None` if the drill does not apply, or cannot run.
    pub fn before(&self, drill: Drill) -> Option<&Worst> {
        let (_, worst) = self.drills.iter().find(|(each, _)| *each == drill)?;
        worst.get_or_init(|| self.exercise(drill).run(self.baseline, Verdict::Looping)).as_ref()
    }

    pub fn cures(&self, drill: Drill, worst: &Worst) -> Vec<Cure> {
        let worst_allowed = match worst.outcome.verdict {
            Verdict::Ok => return Vec::new(),
            Verdict::Slow => Verdict::Ok,
            Verdict::Degraded => Verdict::Slow,
            Verdict::Outage => Verdict::Degraded,
            Verdict::Stuck | Verdict::Looping => Verdict::Outage,
        };
        let goal = Goal { drill, worst_allowed };
        let scenario = self.baseline.scenario;
        let ladders = remedies::ladders(scenario, drill, &worst.outcome, self.bounds);
        let mut cures: Vec<Cure> =
            ladders.iter().filter_map(|ladder| self.climb(goal, scenario, ladder)).take(MOST_FIXES).collect();
        if cures.is_empty() {
            cures.extend(ladders.iter().find_map(|ladder| self.in_two_steps(goal, ladder)));
        }
        for cure in &mut cures {
            cure.setbacks = self.setbacks(drill, &cure.scenario);
        }
        cures.sort_by_key(|cure| {
            let hangs_another = cure.setbacks.iter().any(|setback| setback.after.hangs());
            (
                !cure.changes[0].mends(),
                cure.deploy.is_some_and(Verdict::hangs),
                hangs_another,
                cure.proof.outcome.verdict,
            )
        });
        cures
    }

    fn setbacks(&self, cured: Drill, fixed: &Scenario) -> Vec<Setback> {
        let baseline = self.baseline(fixed);
        let setback = |drill: Drill| {
            let before = self.before(drill)?.outcome.verdict;
            // One way to hang is no worse than another.
            if before.hangs() {
                return None;
            }
            let after = self.exercise(drill).run(&baseline, Verdict::Outage)?.outcome.verdict;
            (after > before).then_some(Setback { drill, before, after })
        };
        self.drills.iter().map(|&(drill, _)| drill).filter(|&drill| drill != cured).filter_map(setback).collect()
    }

    fn prove(&self, goal: Goal, scenario: &Scenario, change: &Change) -> Option<Cure> {
        let scenario = apply(scenario, change)?;
        let proof = self.exercise(goal.drill).run(&self.baseline(&scenario), goal.worst_allowed);
        let proof = proof.filter(|proof| proof.outcome.verdict <= goal.worst_allowed)?;
        // The deployment that brings the change must itself get through.
        let shipment = if goal.drill == Drill::Deploy { self.shipment(&scenario) } else { None };
        let ships = shipment.is_none_or(|verdict| verdict <= proof.outcome.verdict.max(Verdict::Slow));
        ships.then(|| Cure { changes: vec![change.clone()], scenario, proof, deploy: None, setbacks: Vec::new() })
    }

    /// How a changed task definition rolls out over tasks that still have the original one.
    fn shipment(&self, fixed: &Scenario) -> Option<Verdict> {
        let key = observed::running(fixed, self.baseline.service)?;
        let old = self.baseline.scenario.task_definitions.get(key)?;
        let new = fixed.task_definitions.get(key)?;
        if old == new || self.before(Drill::Deploy)?.outcome.from.is_none() {
            return None;
        }
        let mut before = fixed.clone();
        before.task_definitions.insert(key.clone(), old.clone());
        let exercise = Exercise { ships: Some(new), ..self.exercise(Drill::Deploy) };
        Some(exercise.run(&self.baseline(&before), Verdict::Outage)?.outcome.verdict)
    }

    /// A cure must not make a deployment hang, or starve another service.
    fn if_harmless(&self, goal: Goal, mut cure: Cure) -> Option<Cure> {
        let deployment = || {
            let baseline = Baseline::new(&cure.scenario, self.baseline.service, 1, self.bounds.takes_requests);
            self.exercise(Drill::Deploy).run(&baseline, Verdict::Looping)
        };
        let Some((before, after)) = self.before(Drill::Deploy).and_then(|before| Some((before, deployment()?))) else {
            return Some(cure);
        };
        // A scenario's own actions are not held to a deployment that it never makes.
        let shipment = if goal.drill == Drill::AsWritten { None } else { self.shipment(&cure.scenario) };
        cure.deploy = shipment.max(Some(after.outcome.verdict));
        let starts_to_hang = !before.outcome.verdict.hangs() && cure.deploy.is_some_and(Verdict::hangs);
        (after.steady_services >= before.steady_services && !starts_to_hang).then_some(cure)
    }

    /// The lowest step of the ladder that is a cure, unless it does harm.
    fn climb(&self, goal: Goal, scenario: &Scenario, ladder: &Ladder) -> Option<Cure> {
        self.if_harmless(goal, lowest(ladder.len(), |step| self.prove(goal, scenario, &ladder[step]))?)
    }

    /// One change may only uncover the next obstacle, as more headroom does on a full cluster.
    fn in_two_steps(&self, goal: Goal, ladder: &Ladder) -> Option<Cure> {
        lowest(ladder.len(), |step| {
            let halfway = apply(self.baseline.scenario, &ladder[step])?;
            let worst = self.exercise(goal.drill).run(&self.baseline(&halfway), goal.worst_allowed)?;
            let ladders = remedies::ladders(&halfway, goal.drill, &worst.outcome, self.bounds);
            let mut others = ladders.iter().filter(|next| next[0].remedy != ladder[0].remedy);
            let mut cure = others.find_map(|next| self.climb(goal, &halfway, next))?;
            cure.changes.insert(0, ladder[step].clone());
            Some(cure)
        })
    }
}
