//! The faults that a learner injects, counted as moves.

use super::{Answer, Exercise};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Action, Effect, Outage};

/// The faults that an exercise can allow as moves.
pub const FAULTS: [&str; 9] = ["kill", "crash", "sicken", "instance", "drain", "spot", "agent", "zone", "unreachable"];

/// The fault that an action is, and how many moves it counts as.
fn as_move(effect: &Effect) -> Option<(&'static str, u32)> {
    let tasks = |fault, count: Option<u32>| Some((fault, count.unwrap_or(1)));
    match effect {
        Effect::StopTask(target) => tasks("kill", target.count),
        Effect::CrashTask(target) => tasks("crash", target.count),
        Effect::MakeUnhealthy(target) => tasks("sicken", target.count),
        Effect::ReclaimSpotTask(target) => tasks("spot", target.count),
        Effect::TerminateInstance(_) => Some(("instance", 1)),
        Effect::DrainInstance(_) | Effect::ActivateInstance(_) => Some(("drain", 1)),
        Effect::InterruptSpot(_) => Some(("spot", 1)),
        Effect::DisconnectAgent(_) | Effect::ReconnectAgent(_) => Some(("agent", 1)),
        Effect::FailZone { mode: Some(Outage::Unreachable), .. } => Some(("unreachable", 1)),
        Effect::FailZone { .. } | Effect::RestoreZone { .. } => Some(("zone", 1)),
        _ => None,
    }
}

impl Answer {
    pub fn moves_made(&self) -> u64 {
        let count = |action: &Action| as_move(&action.effect).map_or(1, |(_, count)| u64::from(count));
        self.moves.iter().flatten().map(count).sum()
    }
}

impl Exercise {
    pub(super) fn admit_moves(&self, answer: &Answer) -> Result<(), Phrase> {
        let (faults, most) = self.moves.as_ref().map_or((&[][..], 0), |moves| (&moves.faults[..], moves.most));
        if answer.moves_made() > most.into() {
            return Err(say!("answer.moves", made = answer.moves_made(), most = most));
        }
        let opening = self.scenario.as_ref().and_then(|scenario| scenario.open_at).unwrap_or(0);
        for action in answer.moves.iter().flatten() {
            if !as_move(&action.effect).is_some_and(|(fault, _)| faults.iter().any(|each| each == fault)) {
                return Err(say!("answer.fault", known = Arg::list(faults)));
            }
            if action.at < opening {
                return Err(say!("answer.early", second = opening));
            }
        }
        Ok(())
    }
}
