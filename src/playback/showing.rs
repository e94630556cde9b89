//! What a lane shows of its frame: how far into the moment, and with which sentence.

use super::Session;
use crate::picture::Cue;
use crate::say;
use crate::text::{self, Narration};
use crate::timeline::{Beat, Frame, Part, Phase};
use crate::world::RolloutState;

/// While playing, a sentence stays at least this long, however quick the moments under it are.
const LEAST_READING_MS: u32 = 1400;

/// The sentences on show while playing, one for each lane.
#[derive(Default)]
pub(super) struct Subtitles {
    sentences: Vec<Narration>,
    pub age_ms: u32,
}

/// The loop is only turning over.
fn is_quiet(frame: &Frame) -> bool {
    (frame.pass.is_some() || frame.look.is_some()) && !frame.is_beat()
}

/// The service has all its tasks in good order, and no request fails.
fn is_whole(frame: &Frame, index: usize) -> bool {
    let service = &frame.world().services[index];
    let serving = service.count(|task| task.is_serving() && !task.is_unnoticed() && task.sick_at.is_none());
    serving >= service.desired && frame.run.flow(index).is_none_or(|flow| flow.failing_percent() == 0)
}

impl Session {
    pub fn cue(&self, lane: usize) -> Cue {
        let is_quiet = self.playing && self.lanes[lane].frame.as_ref().is_some_and(is_quiet);
        Cue { turn: self.staging.turn(lane), is_quiet, ..Cue::default() }
    }

    /// Whether the picture should change at once, as after a seek, and not glide.
    pub fn has_jumped(&self) -> bool {
        self.staging.was_sought() && !self.playing
    }

    /// Whether simulated time passes as it plays. It stands still while a moment is being explained.
    pub fn is_time_passing(&self) -> bool {
        let is_explaining = |frame: &Frame| frame.moment.position.part != Part::End && !is_quiet(frame);
        self.playing && !self.lanes.iter().flat_map(|lane| &lane.frame).any(is_explaining)
    }

    /// Once a click has broken the followed service and it is whole again: how many requests have failed.
    pub fn cost_of_recovery(&self) -> Option<u64> {
        let frame = self.frame()?;
        let click = self.draft.clicked_actions().last()?;
        let service = frame.world().services.get(self.service)?;
        let was_repaired = service.tasks.iter().any(|task| task.created_at >= click.at);
        let counts = frame.run.traffic(self.service)?;
        (was_repaired && is_whole(frame, self.service)).then(|| counts.failed())
    }

    /// Whether the last action is past, and the followed service has come to rest with all its tasks.
    pub fn has_played_out(&self) -> bool {
        let Some(frame) = self.frame() else { return false };
        let Some(service) = frame.world().services.get(self.service) else { return false };
        let last_action = self.scenario().actions.iter().map(|action| action.at).max();
        let has_rested = frame.pass_of(self.service).is_some_and(|pass| {
            let is_since = Some(pass.observation.now) > last_action;
            is_since && !pass.plan.has_orders() && service.current().rollout != RolloutState::InProgress
        });
        has_rested && is_whole(frame, self.service)
    }

    /// The sentence over a lane's picture.
    pub fn sentence(&self, lane: usize) -> Narration {
        match self.subtitles.sentences.get(lane) {
            Some(held) if self.playing => held.clone(),
            _ => self.narration(lane),
        }
    }

    fn narration(&self, lane: usize) -> Narration {
        let Some(frame) = &self.lanes[lane].frame else { return Narration::default() };
        let world = frame.world();
        let cue = self.cue(lane);
        match (&frame.pass, &frame.look, cue.turn) {
            (Some(pass), _, Some(turn)) => text::narrate_placement(world, pass, turn.index),
            // While the loop idles, one steady sentence reads better than three that flicker.
            (Some(pass), ..) if cue.is_quiet => text::narrate_latest(frame, pass, Phase::Act),
            (_, Some(look), _) if cue.is_quiet => text::watchdog::narrate_look(world, look, Phase::Act),
            _ => narration_with_stakes(frame, self.service),
        }
    }

    /// Takes up the sentences of what has just come on show, unless that is fleeting and the last are still being read.
    pub(super) fn update_subtitles(&mut self) {
        let is_fleeting = self.dwell_ms() + self.coming_wait_ms() < LEAST_READING_MS;
        let is_being_read = self.subtitles.age_ms < LEAST_READING_MS && !self.subtitles.sentences.is_empty();
        if is_fleeting && is_being_read {
            return;
        }
        let sentences: Vec<Narration> = (0..self.lanes.len()).map(|lane| self.narration(lane)).collect();
        if sentences != self.subtitles.sentences {
            self.subtitles = Subtitles { sentences, age_ms: 0 };
        }
    }
}

/// Between passes, what it means for the users follows what happened.
pub(super) fn narration_with_stakes(frame: &Frame, service: usize) -> Narration {
    let mut narration = match &frame.run.latest {
        // The last placement's sentence stays until there is news.
        Some(Beat::Pass(pass)) if frame.pass.is_none() && frame.look.is_none() && pass.outcome.failure.is_none() => {
            let last = pass.outcome.placements().count().checked_sub(1);
            last.map(|index| text::narrate_placement(frame.world(), pass, index))
        }
        _ => None,
    }
    .unwrap_or_else(|| text::narrate_frame(frame, service));
    let is_between_passes = frame.pass.is_none() && service < frame.world().services.len();
    let flow = is_between_passes.then(|| frame.run.flow(service)).flatten();
    narration.sentences.extend(match flow.map_or(0, |flow| flow.failing_percent()) {
        0 => None,
        100 => Some(say!("users.outage")),
        percent => Some(say!("users.stakes", percent = percent)),
    });
    narration
}
