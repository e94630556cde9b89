//! A pass places all its tasks at once. They are shown one at a time: tried in every box, and then landed in one.

use super::Lane;
use crate::picture::{Turn, is_crowded};
use crate::scheduler::Question;
use crate::timeline::{Decision, Frame, Phase};
use std::rc::Rc;

/// After this many, the rest of a batch lands together.
const MOST_TURNS: usize = 12;

/// How far the showing of a moment has come.
#[derive(Default)]
pub(super) struct Staging {
    lanes: Vec<StagedLane>,
    step: usize,
    /// It goes on by itself even though play is paused, as a Step has asked to see the whole of Act.
    pub is_running: bool,
}

struct StagedLane {
    turns: Vec<Turn>,
    /// Why the task of the turn on show goes where it does.
    decision: Option<Rc<Decision>>,
}

fn turns(frame: &Frame) -> Vec<Turn> {
    if frame.moment.phase != Phase::Act || is_crowded(frame.world()) {
        return Vec::new();
    }
    let Some(pass) = &frame.pass else { return Vec::new() };
    let count = pass.outcome.placements().count();
    let mut turns = Vec::new();
    for index in 0..count.min(MOST_TURNS) {
        // A daemon has no choice of place, and so nothing to try.
        if !pass.observation.spec.is_daemon() {
            turns.push(Turn { index, landed: index });
        }
        turns.push(Turn { index, landed: if index + 1 == MOST_TURNS { count } else { index + 1 } });
    }
    turns.extend(pass.outcome.failure.map(|_| Turn { index: count, landed: count }));
    turns
}

fn decision(lane: &Lane, turn: Turn) -> Option<Rc<Decision>> {
    let frame = lane.frame.as_ref()?;
    let placed = frame.pass.as_ref()?.outcome.placements().nth(turn.index);
    let question = Some(placed.map_or(Question::NoPlace, |placed| Question::Placement(placed.task)));
    let at_hand = frame.decision.clone().filter(|decision| decision.question == question);
    at_hand.or_else(|| lane.timeline.decision(frame.moment.position, question).map(Rc::new))
}

impl Staging {
    pub fn from_start(lanes: &[Lane]) -> Self {
        Self::at(0, lanes)
    }

    pub fn finished(lanes: &[Lane]) -> Self {
        Self::at(usize::MAX, lanes)
    }

    fn at(step: usize, lanes: &[Lane]) -> Self {
        let staged =
            |lane: &Lane| StagedLane { turns: lane.frame.as_ref().map(turns).unwrap_or_default(), decision: None };
        let mut staging = Self { lanes: lanes.iter().map(staged).collect(), step, is_running: step == 0 };
        for (index, lane) in lanes.iter().enumerate() {
            staging.lanes[index].decision = staging.turn(index).and_then(|turn| decision(lane, turn));
        }
        staging
    }

    pub fn advance(&mut self, lanes: &[Lane]) {
        *self = Self { is_running: self.is_running, ..Self::at(self.step + 1, lanes) };
    }

    /// The moment was jumped to, and not entered from the one before.
    pub fn was_sought(&self) -> bool {
        self.step == usize::MAX
    }

    pub fn has_more(&self) -> bool {
        self.lanes.iter().any(|lane| self.step < lane.turns.len().saturating_sub(1))
    }

    /// The half of a comparison that has fewer to place waits at its last.
    pub fn turn(&self, lane: usize) -> Option<Turn> {
        let turns = &self.lanes.get(lane)?.turns;
        turns.get(self.step).or(turns.last()).copied()
    }

    pub fn decision(&self, lane: usize) -> Option<&Rc<Decision>> {
        self.lanes.get(lane)?.decision.as_ref()
    }
}
