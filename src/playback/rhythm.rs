//! How long things stay on show. What has been told once is quick the second time, and a longer wait feels longer.

use crate::picture::Turn;
use crate::scenario::Seconds;
use crate::scheduler::{Hold, Pass};
use crate::timeline::{Frame, Moment, Part, Phase};
use crate::watchdog::{Look, Verdict};
use crate::world::{Change, Happening, LaunchReason, News, StopReason, Task};
use std::mem::{Discriminant, discriminant};

/// Each phase of a loop that finds nothing to do.
const QUIET_MS: u32 = 450;
/// Between two such turns.
pub(super) const IDLE_MS: u32 = 1500;

/// What a moment is about.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Launch(Phase, LaunchReason),
    Stop(Phase, StopReason),
    Hold(Phase, Option<Discriminant<Hold>>),
    Shift(Phase),
    Tasks(Change),
    Look(Phase, Verdict),
}

/// The moment at which each topic first came up.
#[derive(Default)]
pub(super) struct Told(Vec<(Topic, Moment)>);

/// What the clock is running through.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wait {
    /// A throttle's pause.
    Held,
    /// Something is broken, and the scheduler does not know.
    Blind,
    /// A launch is under way after others that failed. It is hurried, so that the pauses stand out.
    Retrying,
    Quiet,
}

/// `None` for what is never old news, such as a fault.
fn topic(frame: &Frame) -> Option<Topic> {
    let phase = frame.moment.phase;
    if let Some(look) = &frame.look {
        return Some(Topic::Look(phase, look.lead().1));
    }
    let Some(pass) = &frame.pass else {
        let change = |each: &Happening| if let Happening::Tasks { change, .. } = *each { Some(change) } else { None };
        let changes: Option<Vec<Change>> = frame.world().happenings.iter().map(change).collect();
        return changes?.first().copied().map(Topic::Tasks);
    };
    match (pass.plan.ruling, pass.plan.stops.first(), pass.plan.launches.first()) {
        (Some(_), ..) => None,
        _ if pass.has_lost_a_daemon() => None,
        _ if pass.plan.moves_traffic() => Some(Topic::Shift(phase)),
        (_, Some(order), _) => Some(Topic::Stop(phase, order.reason)),
        (.., Some(order)) => Some(Topic::Launch(phase, order.reason)),
        _ => Some(Topic::Hold(phase, pass.plan.hold.as_ref().map(discriminant))),
    }
}

impl Told {
    pub fn note(&mut self, frame: &Frame) {
        if self.is_repeat(frame) {
            return;
        }
        let Some(topic) = topic(frame) else { return };
        self.0.retain(|(told, _)| *told != topic);
        self.0.push((topic, frame.moment));
    }

    fn is_repeat(&self, frame: &Frame) -> bool {
        let topic = topic(frame);
        self.0.iter().any(|&(told, at)| Some(told) == topic && at < frame.moment)
    }

    /// At normal speed.
    pub fn dwell_ms(&self, frame: &Frame, turn: Option<Turn>, followed: usize) -> u32 {
        let (first, again) = match (&frame.look, &frame.pass, turn) {
            (Some(look), ..) => of_look(look, frame.moment.phase),
            (_, Some(pass), Some(turn)) => of_turn(pass, turn, followed),
            (_, Some(pass), None) => of_pass(pass, frame.moment.phase, followed),
            _ => of_happenings(frame),
        };
        if self.is_repeat(frame) { again } else { first }
    }
}

/// Milliseconds the first time, and after that.
type Dwell = (u32, u32);

fn of_look(look: &Look, phase: Phase) -> Dwell {
    match phase {
        _ if !look.is_notable() => (QUIET_MS, QUIET_MS),
        Phase::Act if look.is_decisive() => (4000, 2200),
        _ => (1800, 700),
    }
}

fn of_pass(pass: &Pass, phase: Phase, followed: usize) -> Dwell {
    let is_followed = pass.observation.service == followed;
    match (phase, pass.plan.has_orders() || pass.plan.ruling.is_some() || pass.plan.moves_traffic()) {
        _ if !pass.notable => (QUIET_MS, QUIET_MS),
        (_, false) if !is_followed => (150, 150),
        (Phase::Act, true) if is_followed => (3000, 1200),
        (Phase::Act, true) => (1800, 900),
        (Phase::Act, false) if matches!(pass.plan.hold, Some(Hold::Throttled(_))) => (1500, 100),
        (Phase::Act, false) if pass.plan.step.is_some() => (500, 350),
        (Phase::Act, false) if matches!(pass.plan.hold, Some(Hold::Rollout(_))) => (2200, 1200),
        (Phase::Act, false) if pass.plan.hold == Some(Hold::Starting) => (400, 100),
        (Phase::Act, false) if pass.has_lost_a_daemon() => (3000, 3000),
        (Phase::Act, false) => (1500, 150),
        (Phase::Observe | Phase::Diff, _) => (1700, 300),
    }
}

/// The first of a batch is slow enough to follow, and the rest gather speed.
fn of_turn(pass: &Pass, turn: Turn, followed: usize) -> Dwell {
    let is_in_vain = turn.index == pass.outcome.placements().count();
    let familiarity = turn.index + usize::from(pass.observation.service != followed);
    match (familiarity, turn.is_trying()) {
        _ if is_in_vain => (3000, 800),
        (0, true) => (1500, 300),
        (0, false) => (1400, 480),
        (1 | 2, true) => (900, 350),
        (1 | 2, false) => (750, 480),
        (_, true) => (550, 300),
        (_, false) => (480, 480),
    }
}

fn of_happenings(frame: &Frame) -> Dwell {
    let happenings = &frame.world().happenings;
    let is_routine = |each: &Happening| {
        matches!(each, Happening::Tasks { change: Change::Running | Change::Stopped | Change::Healthy, .. })
    };
    let is_clearing_up = |each: &Happening| matches!(each, Happening::Tasks { change: Change::Stopped, .. });
    match frame.moment.position.part {
        _ if happenings.is_empty() => (300, 300),
        Part::End => (300, 300),
        _ if happenings.iter().all(is_clearing_up) => (400, 400),
        _ if happenings.iter().all(is_routine) => (1400, 500),
        _ => (2200, 400),
    }
}

impl Wait {
    pub fn after(frame: &Frame, followed: usize) -> Self {
        let Some(service) = frame.world().services.get(followed) else { return Self::Quiet };
        let is_hidden = |task: &Task| task.is_unnoticed() || (task.sick_at.is_some() && task.is_serving());
        let is_loss = |news: &News| matches!(news, News::Ended { .. });
        if frame.run.scheduler.throttle(frame.world(), followed).is_some() {
            Self::Held
        } else if service.news.iter().any(is_loss) || service.tasks.iter().any(is_hidden) {
            Self::Blind
        } else if frame.run.scheduler.failing_rounds(frame.world(), followed).is_some() {
            Self::Retrying
        } else {
            Self::Quiet
        }
    }

    /// It grows as a root of the seconds up to a knee, and far more slowly after that.
    pub fn milliseconds(self, seconds: Seconds) -> u32 {
        let (scale, knee) = match self {
            Self::Held => (175.0, 160.0),
            Self::Blind => (700.0, 10.0),
            Self::Retrying => (130.0, 40.0),
            Self::Quiet => (260.0, 40.0),
        };
        let seconds = seconds as f32;
        let early = seconds.min(knee);
        // A throttle's pause is the point of its picture, so it grows with the power ¾ and not ½.
        let growth = if self == Self::Held { (early * early.sqrt()).sqrt() } else { early.sqrt() };
        let late_growth = (seconds / knee).max(1.0).sqrt().sqrt();
        (scale * growth * late_growth) as u32
    }
}
