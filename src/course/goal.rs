//! A run that is watched for whether its goals are met.

use super::{Goal, When};
use crate::scenario::{Script, Seconds};
use crate::timeline::{KeepGoing, Position, Simulation};
use std::rc::Rc;

/// Where a goal failed: the first second at which it broke or, if it was never reached, came closest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Miss {
    pub seed: u64,
    pub at: Seconds,
    pub found: u32,
}

struct Watched {
    goal: Goal,
    from: Seconds,
    to: Seconds,
    /// A tally's value just before `from`.
    baseline: u32,
    /// The second and the value that decide the goal so far.
    telling: Option<(Seconds, u32)>,
}

impl Watched {
    fn look(&mut self, run: &Simulation) {
        let now = run.world.now;
        let goal = &self.goal;
        if now + 1 == self.from && goal.measure.is_tally() {
            self.baseline = goal.value(run);
        }
        if now < self.from || now > self.to {
            return;
        }
        let value = goal.value(run).saturating_sub(self.baseline);
        let so_far = self.telling.map(|(_, value)| goal.distance(value));
        let replaces = so_far.is_none_or(|so_far| match goal.when() {
            When::Always => so_far == 0,
            When::Ever => goal.distance(value) < so_far,
            When::End => true,
        });
        if replaces {
            self.telling = Some((now, value));
        }
    }
}

/// One run, looked at after each second in which something happens or a goal's measure may drift.
pub(super) struct Watch {
    run: Simulation,
    goals: Vec<Watched>,
    /// The seconds still to come that must be looked at even if they are quiet, last first.
    stops: Vec<Seconds>,
}

impl Watch {
    pub fn new(script: Rc<Script>, goals: Vec<Goal>) -> Self {
        let watched = |goal: Goal| {
            let (from, to) = goal.span(script.scenario());
            Watched { goal, from, to, baseline: 0, telling: None }
        };
        let goals: Vec<Watched> = goals.into_iter().map(watched).collect();
        let mut stops: Vec<_> =
            goals.iter().flat_map(|each| [each.from.saturating_sub(1), each.from, each.to]).collect();
        stops.sort_unstable_by(|a, b| b.cmp(a));
        stops.dedup();
        Self { run: Simulation::new(script), goals, stops }
    }

    /// Gives whether the run is over.
    pub fn work(&mut self, keep_going: KeepGoing) -> bool {
        while let Some(&stop) = self.stops.last() {
            if !keep_going() {
                return false;
            }
            let now = self.run.world.now;
            let drifts = |each: &Watched| each.goal.measure.drifts() && (each.from..each.to).contains(&now);
            let next = if self.goals.iter().any(drifts) { stop.min(now + 1) } else { stop };
            self.run.step_toward(Position::end_of(next));
            self.run.run_to(Position::end_of(self.run.world.now));
            self.goals.iter_mut().for_each(|goal| goal.look(&self.run));
            self.stops.pop_if(|stop| *stop == self.run.world.now);
        }
        true
    }

    pub fn misses(&self) -> impl Iterator<Item = Option<Miss>> {
        let seed = self.run.script().scenario().seed();
        self.goals.iter().map(move |each| {
            each.telling.filter(|&(_, found)| each.goal.distance(found) > 0).map(|(at, found)| Miss { seed, at, found })
        })
    }
}
