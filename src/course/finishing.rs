//! Shows that a lesson's step can be finished, by pressing its one button as a learner would.

use super::{Check, Prompt, Step, Walk};
use crate::phrase::Phrase;
use crate::playback::{Command, Session};
use crate::timeline::KeepGoing;
use crate::{say, text};

const LONGEST_MINUTES: u32 = 10;
/// So that a walk that stands still runs out of time too.
const SHORTEST_TURN_MS: u32 = 20;

/// One try at a step. It works in slices, so that the page stays responsive.
pub struct Finishing<'a> {
    checks: &'a [Check],
    pub session: Session,
    pub walk: Walk,
    /// How long the learner has been watching.
    pub watched_ms: u32,
}

impl<'a> Finishing<'a> {
    /// `None` for a step that has no run. Its checks are milestones, which were validated when it was read.
    pub fn new(step: &'a Step) -> Option<Self> {
        let session = step.figure.session()?.expect("reading a lesson opens every figure");
        Some(Self { checks: &step.checks, session, walk: Walk::default(), watched_ms: 0 })
    }

    /// `None` means that time ran out, and the next call carries on.
    pub fn work(&mut self, keep_going: KeepGoing) -> Option<Result<(), Phrase>> {
        while keep_going() && self.session.work(keep_going) {
            match self.turn() {
                Ok(false) => {}
                outcome => return Some(outcome.map(drop)),
            }
        }
        None
    }

    /// Looks at the moment on show, and does what the button says. Gives whether the step is done.
    fn turn(&mut self) -> Result<bool, Phrase> {
        if self.walk.observe(self.checks, &self.session) {
            self.session.command(Command::Pause).expect("pausing changes no scenario");
        }
        if self.watched_ms == 0 && self.walk.ticked > 0 {
            return Err(say!("proof.ticked", check = &self.checks[0].text));
        }
        let Some(prompt) = self.walk.prompt(self.checks, &self.session) else { return Ok(true) };
        let check = &self.checks[self.walk.ticked];
        if self.walk.is_stuck() {
            return Err(say!("proof.never", check = &check.text));
        }
        self.watched_ms += self.session.dwell_ms().max(SHORTEST_TURN_MS);
        if self.watched_ms > LONGEST_MINUTES * 60_000 {
            return Err(say!("proof.slow", check = &check.text, minutes = LONGEST_MINUTES));
        }
        if prompt == Prompt::Pause {
            self.session.tick();
            return Ok(false);
        }
        let expects_refusal = prompt == Prompt::Actions && check.refused == Some(true);
        match (self.walk.press(self.checks, &mut self.session), expects_refusal) {
            (Ok(()), false) | (Err(_), true) => Ok(false),
            (Ok(()), true) => Err(say!("proof.accepted", check = &check.text)),
            (Err(problem), false) => Err(say!("proof.refused", check = &check.text, problem = text::problem(&problem))),
        }
    }
}

impl Step {
    /// Why a learner could not finish it, if so.
    pub fn finish(&self) -> Result<(), Phrase> {
        let Some(mut finishing) = Finishing::new(self) else { return Ok(()) };
        finishing.work(&mut || true).expect("it has all the time that it needs")
    }
}
