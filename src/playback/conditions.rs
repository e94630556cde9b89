//! What a caption could wait for, so as to appear at the moment on show for a reason and not by the clock.

use super::Session;
use super::tracking::{follows_the_clock, step};
use crate::figure::{Goal, Measure};
use crate::scenario::Seconds;
use crate::timeline::{Position, Simulation};

const MOST_OFFERED: usize = 4;
/// They only rise, so they tell a later time that a level is reached from an earlier one.
const COUNTERS: [Measure; 2] = [Measure::Launches, Measure::Stops];

/// Goals, and where they first hold together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Condition {
    pub when: Vec<Goal>,
    pub from: Position,
}

/// Each measure's value, from each position at which one of them changes.
struct History {
    measures: Vec<Measure>,
    rows: Vec<(Position, Vec<u32>)>,
    service: Option<String>,
}

impl History {
    fn record(mut run: Simulation, start: Position, last: Seconds, service: Option<String>) -> Self {
        let is_telling = |measure: &Measure| !follows_the_clock(*measure) || *measure == Measure::FailingPercent;
        let measures: Vec<Measure> = Measure::EVERY.iter().copied().filter(is_telling).collect();
        let read = |run: &Simulation| measures.iter().map(|measure| measure.of(run, service.as_deref())).collect();
        while run.step_toward(start).is_some() {}
        let mut rows: Vec<(Position, Vec<u32>)> = vec![(start, read(&run))];
        while step(&mut run, last, false) {
            let values = read(&run);
            if rows.last().is_some_and(|row| row.1 != values) {
                rows.extend(run.position().map(|position| (position, values)));
            }
        }
        Self { measures, rows, service }
    }

    fn value(&self, row: usize, measure: Measure) -> u32 {
        let column = self.measures.iter().position(|&each| each == measure).expect("goals are of recorded measures");
        self.rows[row].1[column]
    }

    fn goal(&self, measure: Measure, value: u32, has_risen: bool) -> Goal {
        Goal {
            text: None,
            measure,
            service: self.service.clone(),
            at_least: has_risen.then_some(value),
            at_most: (!has_risen).then_some(value),
            when: None,
            from: None,
            to: None,
        }
    }

    /// The measure's last change, if a short condition singles that out.
    fn last_change(&self, measure: Measure) -> Option<Condition> {
        let row = (1..self.rows.len()).rfind(|&row| self.value(row, measure) != self.value(row - 1, measure))?;
        let value = self.value(row, measure);
        let own = self.goal(measure, value, value > self.value(row - 1, measure));
        let with_counter = |counter: Measure| vec![own.clone(), self.goal(counter, self.value(row, counter), true)];
        let holds = |goals: &[Goal], row| goals.iter().all(|goal| goal.distance(self.value(row, goal.measure)) == 0);
        let mut candidates = [vec![own.clone()]].into_iter().chain(COUNTERS.map(with_counter));
        let when = candidates.find(|goals| !(0..row).any(|earlier| holds(goals, earlier)))?;
        Some(Condition { when, from: self.rows[row].0 })
    }
}

impl Session {
    /// The latest changes in the last lane, the newest first. After them comes the clock's own second, or the opening.
    pub fn conditions(&self) -> Vec<Condition> {
        let now = self.moment.second();
        let start = self.start().position;
        let script = self.lanes[self.lanes.len() - 1].timeline.script().clone();
        let index = self.scored_service();
        // A condition is about the first service unless it names another.
        let named = if index > 0 { self.scenario().services.get(index) } else { None };
        let service = named.map(|it| it.service_name.clone());
        let history = History::record(Simulation::new(script), start, now, service);
        let mut found: Vec<Condition> = history.measures.iter().filter_map(|&it| history.last_change(it)).collect();
        // Of things that change together, these are the consequences.
        let is_indirect = |it: &Condition| matches!(it.when[0].measure, Measure::ZoneSkew | Measure::InstancesUsed);
        let rank = |it: &Condition| (std::cmp::Reverse(it.from), is_indirect(it), it.when.len());
        found.sort_by_key(rank);
        found.truncate(MOST_OFFERED);
        found.push(match now > start.second {
            true => Condition { when: vec![history.goal(Measure::Second, now, true)], from: Position::end_of(now) },
            false => Condition { when: Vec::new(), from: start },
        });
        found
    }

    /// Where among the captions one that appears `from` a position belongs.
    pub fn place_for_caption(&self, from: Position) -> usize {
        self.appearances().iter().rfind(|each| each.from <= from).map_or(0, |each| each.index + 1)
    }
}
