//! A learner's way through one step: which checks are ticked, and what the next one's button does.

use super::{Check, rehearsal};
use crate::playback::{Command, Fault, Offer, Session, offers};
use crate::scenario::{Problem, Seconds};
use crate::timeline::{Moment, Phase};
use std::mem::discriminant;

/// How long after the learner's last move a check is waited for, if the scenario ends sooner.
const LONGEST_WAIT: Seconds = 900;

/// The last second at which a check that comes up now is waited for.
pub(super) fn last_awaited(session: &Session) -> Seconds {
    session.scenario().until().max(session.moment().second() + LONGEST_WAIT)
}

#[derive(Clone, Debug, Default)]
pub struct Walk {
    /// How many checks are done.
    pub ticked: usize,
    /// The next check's own actions have been added, so what is left is to watch.
    pressed: bool,
    /// How many actions the scenario had when the next check came up. Any more were clicked since.
    earlier_actions: Option<usize>,
    outlook: Option<Outlook>,
}

/// What a rehearsal found for the next check.
#[derive(Clone, Copy, Debug)]
struct Outlook {
    edition: u32,
    /// The last second at which the check is waited for.
    limit: Seconds,
    made_at: Moment,
    /// When it is met, or its button can be pressed. `None` is never.
    due: Option<Moment>,
}

/// The next check's button.
#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    Step,
    Play,
    Pause,
    Fault(Box<Offer>),
    Actions,
}

impl Check {
    fn is_met(&self, session: &Session) -> bool {
        let Some(frame) = session.lanes.last().and_then(|lane| lane.frame.as_ref()) else { return false };
        let in_phase = self.phase.as_deref().is_none_or(|name| {
            let phase = match name {
                "observe" => Phase::Observe,
                "diff" => Phase::Diff,
                _ => Phase::Act,
            };
            frame.moment.phase >= phase
                && frame.pass.as_ref().is_some_and(|pass| pass.plan.has_orders() || !self.when.is_empty())
        });
        self.milestone.is_none() && in_phase && self.when.iter().all(|goal| goal.holds_now(&frame.run))
    }

    fn has_button(&self) -> bool {
        self.press.is_some() || !self.actions.is_empty()
    }

    /// Whether it waits for something in the run. If not, its button alone ticks it.
    pub(super) fn watches(&self) -> bool {
        self.phase.is_some() || !self.when.is_empty()
    }

    fn is_only_a_button(&self) -> bool {
        self.fault().is_some() && !self.watches()
    }

    pub(super) fn fault(&self) -> Option<Fault> {
        Fault::from_word(self.press.as_deref()?)
    }

    /// Its fault, if that can be done now.
    fn offer(&self, session: &Session) -> Option<Offer> {
        let fault = self.fault()?;
        let offers = offers::for_service(session.frame()?.world(), session.scenario(), session.service);
        offers.into_iter().find(|offer| offer.is(fault) && !offer.effects.is_empty())
    }
}

impl Walk {
    /// Ticks what the moment on show has done. Gives whether to pause there, as the learner has the next move.
    pub fn observe(&mut self, checks: &[Check], session: &Session) -> bool {
        // A check that waits for its own button can be ticked only while it is the next one.
        let may_tick = |is_next: bool, check: &Check| {
            if !check.actions.is_empty() {
                is_next && self.pressed
            } else if check.is_only_a_button() {
                is_next && self.has_clicked(session)
            } else {
                true
            }
        };
        let to_do = checks[self.ticked..].iter().enumerate();
        let met = to_do.take_while(|&(index, check)| may_tick(index == 0, check) && check.is_met(session)).count();
        if met > 0 {
            *self = Self { ticked: self.ticked + met, ..Self::default() };
        }
        self.earlier_actions.get_or_insert(session.scenario().actions.len());
        self.outlook = checks.get(self.ticked).map(|check| self.look_ahead(check, session));
        met > 0 && checks.get(self.ticked).is_none_or(Check::has_button)
    }

    /// Whether the next check can no longer be met, so that the only way on is to start the step again.
    pub fn is_stuck(&self) -> bool {
        self.outlook.is_some_and(|outlook| outlook.due.is_none())
    }

    /// Rehearses only when the last outlook no longer holds.
    fn look_ahead(&self, check: &Check, session: &Session) -> Outlook {
        let now = session.moment();
        let earlier = self.outlook.filter(|outlook| outlook.edition == session.edition);
        let holds = |outlook: &Outlook| outlook.made_at <= now && outlook.due.is_none_or(|due| now <= due);
        if let Some(outlook) = earlier.filter(holds) {
            return outlook;
        }
        let limit = earlier.map_or(last_awaited(session), |outlook| outlook.limit);
        let can_press = |session: &Session| self.offer(check, session).is_some() || self.owes_actions(check);
        let can_tick = |session: &Session| !check.is_only_a_button() && check.is_met(session);
        let due = if can_press(session) && now.second() < session.script().horizon() {
            Some(now)
        } else {
            rehearsal::first_moment(session, limit, |ahead| can_tick(ahead) || can_press(ahead))
        };
        Outlook { edition: session.edition, limit, made_at: now, due }
    }

    fn has_clicked(&self, session: &Session) -> bool {
        self.earlier_actions.is_some_and(|earlier| session.scenario().actions.len() > earlier)
    }

    fn owes_actions(&self, check: &Check) -> bool {
        !self.pressed && !check.actions.is_empty()
    }

    /// The check's fault, unless it has been done, whether by the checklist's button or by the figure's own.
    fn offer(&self, check: &Check, session: &Session) -> Option<Offer> {
        let offer = check.offer(session)?;
        let actions = &session.scenario().actions;
        let mut clicked = actions.iter().skip(self.earlier_actions.unwrap_or(actions.len()));
        let is_done = clicked.any(|action| discriminant(&action.effect) == discriminant(&offer.effects[0]));
        (!is_done).then_some(offer)
    }

    /// Where to rest once every check is ticked: after the loop's next look, if it has yet to see the result.
    pub fn ending(&self, checks: &[Check], session: &Session) -> Option<Moment> {
        let mut frames = session.lanes.iter().filter_map(|lane| lane.frame.as_ref());
        let is_behind = frames.any(|frame| frame.outdated_look(session.service).is_some());
        let period = session.script().timings().loop_period();
        let next_look = Moment::end_of(session.moment().second().next_multiple_of(period));
        (self.ticked == checks.len() && is_behind).then_some(next_look)
    }

    /// A milestone also ticks the checks before its own, as a figure may let the learner skip ahead.
    pub fn reach(&mut self, checks: &[Check], milestone: &str) {
        let index = checks.iter().position(|check| check.milestone.as_deref() == Some(milestone));
        self.ticked = self.ticked.max(index.map_or(0, |index| index + 1));
    }

    pub fn prompt(&self, checks: &[Check], session: &Session) -> Option<Prompt> {
        let check = checks.get(self.ticked)?;
        Some(match self.offer(check, session) {
            Some(offer) => Prompt::Fault(Box::new(offer)),
            _ if check.press.as_deref() == Some("step") => Prompt::Step,
            _ if self.owes_actions(check) => Prompt::Actions,
            _ if session.playing => Prompt::Pause,
            _ => Prompt::Play,
        })
    }

    pub fn press(&mut self, checks: &[Check], session: &mut Session) -> Result<(), Problem> {
        let next_second = session.moment().second() + 1;
        self.earlier_actions.get_or_insert(session.scenario().actions.len());
        match self.prompt(checks, session) {
            None => return Ok(()),
            Some(Prompt::Step) => return session.command(Command::Step),
            Some(Prompt::Pause) => return session.command(Command::Pause),
            Some(Prompt::Play) => return session.command(Command::Play),
            Some(Prompt::Fault(offer)) => session.inject(&offer, next_second)?,
            Some(Prompt::Actions) => {
                let effects = checks[self.ticked].actions.iter().map(|action| action.effect.clone());
                let injected = session.add_actions(&effects.collect::<Vec<_>>(), None, next_second);
                if injected.is_err() && checks[self.ticked].refused == Some(true) {
                    *self = Self { ticked: self.ticked + 1, ..Self::default() };
                }
                injected?;
                self.pressed = true;
            }
        }
        session.command(Command::Play)
    }
}
