//! The scenario as clicks and edits change it, and the way back.

use super::{Comparison, Lane, Offer, Session};
use crate::scenario::{Action, Effect, Problem, Script, Seconds, TaskDefinition};
use crate::timeline::{Moment, Part, Position, Timeline};
use std::rc::Rc;

const MOST_UNDOS: usize = 100;

/// A scenario, with how many of its last actions came from clicks.
#[derive(Clone)]
pub(super) struct Draft {
    pub script: Rc<Script>,
    pub clicks: usize,
}

/// What Undo returns to.
pub(super) struct Revision {
    draft: Draft,
    moment: Moment,
    /// The first second that differs from what came after it.
    from: Seconds,
}

impl Session {
    pub fn inject(&mut self, offer: &Offer, at: Seconds) -> Result<(), Problem> {
        self.add_actions(&offer.effects, offer.definition.clone(), at)
    }

    /// Adds a click's actions at second `at`, with a task definition if they need one, and shows their effect. Clicks
    /// that came later are dropped: the run forks.
    pub fn add_actions(
        &mut self,
        effects: &[Effect],
        definition: Option<(String, TaskDefinition)>,
        at: Seconds,
    ) -> Result<(), Problem> {
        let mut scenario = self.scenario().clone();
        let scripted = scenario.actions.len() - self.draft.clicks;
        let clicks = scenario.actions.split_off(scripted);
        scenario.actions.extend(clicks.into_iter().filter(|click| click.at < at || (at > self.moment.second() + 1)));
        let forked = scenario.actions.len() < self.scenario().actions.len();
        scenario.actions.extend(effects.iter().map(|effect| Action { at, effect: effect.clone() }));
        if let Some((key, definition)) = definition {
            scenario.task_definitions.insert(key, definition);
        }
        let clicks = scenario.actions.len() - scripted;
        self.revise(Draft { script: Rc::new(Script::new(scenario)?), clicks }, at)?;
        self.forked = forked;
        if at > self.moment.second() + 1 {
            self.seek(self.moment);
        } else {
            self.seek(Position { second: at, part: Part::World }.into());
            self.playing |= !self.took_control;
        }
        Ok(())
    }

    /// Puts an edited scenario in place of this one, at the same second. It can be undone.
    pub fn edit(&mut self, script: Rc<Script>) -> Result<(), Problem> {
        let same_actions = script.scenario().actions == self.scenario().actions;
        let draft = Draft { script, clicks: if same_actions { self.draft.clicks } else { 0 } };
        self.revise(draft, 0)?;
        (self.playing, self.selection) = (false, None);
        self.seek(Moment::end_of(self.moment.second().min(self.scenario().until())));
        Ok(())
    }

    pub(super) fn reset(&mut self) -> Result<(), Problem> {
        if self.draft.clicks > 0 {
            let mut scenario = self.scenario().clone();
            scenario.actions.truncate(scenario.actions.len() - self.draft.clicks);
            self.revise(Draft { script: Rc::new(Script::new(scenario)?), clicks: 0 }, 0)?;
        }
        (self.playing, self.took_control, self.selection, self.forked) = (false, false, None, false);
        self.seek(self.opening());
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Problem> {
        if let Some(Revision { draft, moment, from }) = self.undo.pop() {
            self.install(draft, self.comparison.clone(), from)?;
            (self.playing, self.forked) = (false, false);
            self.seek(moment);
        }
        Ok(())
    }

    fn revise(&mut self, draft: Draft, from: Seconds) -> Result<(), Problem> {
        let before = self.revision(from);
        self.install(draft, self.comparison.clone(), from)?;
        self.keep_for_undo(before);
        Ok(())
    }

    pub(super) fn revision(&self, from: Seconds) -> Revision {
        Revision { draft: self.draft.clone(), moment: self.moment, from }
    }

    pub(super) fn keep_for_undo(&mut self, revision: Revision) {
        if self.undo.len() == MOST_UNDOS {
            self.undo.remove(0);
        }
        self.undo.push(revision);
    }

    /// Points the lanes at a draft that differs `from` a second on. Their frames stay until the next seek is done.
    pub(super) fn install(
        &mut self,
        draft: Draft,
        comparison: Option<Comparison>,
        from: Seconds,
    ) -> Result<(), Problem> {
        let comparison = comparison.filter(|comparison| comparison.suits(draft.script.scenario()));
        let scripts = match &comparison {
            Some(comparison) => comparison.sides(draft.script.scenario())?,
            None => vec![draft.script.clone()],
        };
        self.lanes.truncate(scripts.len());
        for (index, script) in scripts.into_iter().enumerate() {
            match self.lanes.get_mut(index) {
                Some(lane) => lane.timeline.fork(script, from),
                None => self.lanes.push(Lane { timeline: Timeline::new(script), frame: None }),
            }
        }
        (self.draft, self.comparison, self.frugal) = (draft, comparison, false);
        self.inspection.take();
        self.edition += 1;
        Ok(())
    }
}
