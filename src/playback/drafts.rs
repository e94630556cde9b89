//! The scenario as clicks and edits change it, and the way back.

use super::{Alteration, Comparison, Lane, Offer, Session, offers};
use crate::phrase::Arg;
use crate::say;
use crate::scenario::{Action, Effect, Problem, Script, Seconds, TaskDefinition};
use crate::timeline::{Moment, Part, Position, Timeline};
use std::rc::Rc;

const MOST_UNDOS: usize = 100;
/// No release has shown anything this soon after it began.
const TOO_SOON: Seconds = 60;

/// A scenario, and what in it is not its author's. Its actions end with a comparison's fault and then the clicks.
#[derive(Clone)]
pub(super) struct Draft {
    pub script: Rc<Script>,
    pub telling: usize,
    pub clicks: usize,
    /// The task definitions that clicks brought with them.
    pub definitions: Vec<String>,
}

impl Draft {
    pub fn new(script: Rc<Script>) -> Self {
        Self { script, telling: 0, clicks: 0, definitions: Vec::new() }
    }

    pub fn added_actions(&self) -> &[Action] {
        let actions = &self.script.scenario().actions;
        &actions[actions.len() - self.clicks - self.telling..]
    }

    pub fn clicked_actions(&self) -> &[Action] {
        &self.added_actions()[self.telling..]
    }

    /// With other clicks, and without the task definitions that only the old ones needed.
    fn with_clicks(&self, clicks: Vec<Action>, definition: Option<(String, TaskDefinition)>) -> Result<Self, Problem> {
        let mut scenario = self.script.scenario().clone();
        let mut draft = Self { clicks: clicks.len(), definitions: Vec::new(), ..self.clone() };
        scenario.actions.truncate(scenario.actions.len() - self.clicks);
        scenario.actions.extend(clicks);
        for key in &self.definitions {
            if scenario.actions.iter().any(|action| deployed_by(action) == Some(key)) {
                draft.definitions.push(key.clone());
            } else {
                scenario.task_definitions.remove(key);
            }
        }
        if let Some((key, definition)) = definition {
            draft.definitions.push(key.clone());
            scenario.task_definitions.insert(key, definition);
        }
        Ok(Self { script: Rc::new(Script::new(scenario)?), ..draft })
    }
}

/// The task definition that an action deploys.
pub(super) fn deployed_by(action: &Action) -> Option<&String> {
    if let Effect::UpdateService(update) = &action.effect { update.task_definition.as_ref() } else { None }
}

/// What becomes of the clicks that come after a new one.
#[derive(Clone, Copy, PartialEq)]
enum Later {
    Kept,
    Dropped,
}

/// What Undo returns to.
pub(super) struct Revision {
    pub draft: Draft,
    pub comparison: Option<Comparison>,
    pub moment: Moment,
    /// The first second that differs from what came after it.
    pub from: Seconds,
}

impl Session {
    /// Does what the button of a fault does, which goes by its word in an embed's `faults`.
    pub fn press(&mut self, word: &str) -> Result<(), Problem> {
        let offers = self.frame().map(|frame| offers::for_service(frame.world(), self.scenario(), self.service));
        let mut possible = offers.unwrap_or_default();
        possible.retain(|offer| !offer.effects.is_empty());
        possible.dedup_by_key(|offer| offer.id);
        let known = || Arg::list(possible.iter().map(|offer| offer.id));
        let offer = possible.iter().find(|offer| offer.id == word);
        let offer = offer.ok_or_else(|| say!("embed.no_fault", word = word, known = known()))?;
        self.inject_now(offer)
    }

    /// At the next second. A release that the scenario's own is about to replace comes just after that one instead.
    pub(super) fn inject_now(&mut self, offer: &Offer) -> Result<(), Problem> {
        let next = self.present().second() + 1;
        let at = offer.effects.iter().find_map(|effect| self.imminent_release(effect.released_to()?, next));
        let at = at.unwrap_or(next);
        self.add_clicks(&offer.effects, offer.definition.clone(), at, Later::Dropped)?;
        self.show_click(at);
        Ok(())
    }

    /// The second of the scenario's own next release to a service, if that is soon after `from`.
    fn imminent_release(&self, service: &str, from: Seconds) -> Option<Seconds> {
        let actions = &self.scenario().actions;
        let authored = &actions[..actions.len() - self.draft.added_actions().len()];
        let releases = authored.iter().filter(|action| action.effect.released_to() == Some(service));
        releases.map(|action| action.at).filter(|at| (from..from + TOO_SOON).contains(at)).min()
    }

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
        let present = self.present();
        let is_for_later = at > present.second() + 1;
        self.add_clicks(effects, definition, at, if is_for_later { Later::Kept } else { Later::Dropped })?;
        if is_for_later {
            self.seek(present);
        } else {
            self.show_click(at);
        }
        Ok(())
    }

    fn add_clicks(
        &mut self,
        effects: &[Effect],
        definition: Option<(String, TaskDefinition)>,
        at: Seconds,
        later: Later,
    ) -> Result<(), Problem> {
        let mut clicks = self.draft.clicked_actions().to_vec();
        if later == Later::Dropped {
            clicks.retain(|click| click.at < at);
        }
        let forked = clicks.len() < self.draft.clicks;
        clicks.extend(effects.iter().map(|effect| Action { at, effect: effect.clone() }));
        self.revise(self.draft.with_clicks(clicks, definition)?, at)?;
        self.forked = forked;
        self.alteration = Some(Alteration::Fault);
        Ok(())
    }

    fn show_click(&mut self, at: Seconds) {
        self.seek(Position { second: at, part: Part::World }.into());
        self.playing |= !self.took_control;
    }

    /// Puts an edited scenario in place of this one, at the same second. It can be undone.
    pub fn edit(&mut self, script: Rc<Script>) -> Result<(), Problem> {
        let same_actions = script.scenario().actions == self.scenario().actions;
        let draft = if same_actions { Draft { script, ..self.draft.clone() } } else { Draft::new(script) };
        self.revise(draft, 0)?;
        self.playing = false;
        self.selection = None;
        self.seek(Moment::end_of(self.moment.second().min(self.scenario().until())));
        Ok(())
    }

    pub(super) fn reset(&mut self) -> Result<(), Problem> {
        if self.draft.clicks > 0 {
            self.revise(self.draft.with_clicks(Vec::new(), None)?, 0)?;
        }
        self.playing = false;
        self.took_control = false;
        self.selection = None;
        self.forked = false;
        self.alteration = Some(Alteration::Reset);
        self.seek(self.opening());
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Problem> {
        if let Some(Revision { draft, comparison, moment, from }) = self.undo.pop() {
            // A comparison's own fault comes and goes with it.
            let has_fault = draft.telling > 0 || self.draft.telling > 0;
            let comparison = if has_fault { comparison } else { self.comparison.clone() };
            let from = if comparison == self.comparison { from } else { 0 };
            self.install(draft, comparison, from)?;
            self.playing = false;
            self.forked = false;
            self.alteration = Some(Alteration::Undo);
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
        Revision { draft: self.draft.clone(), comparison: self.comparison.clone(), moment: self.present(), from }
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
            Some(comparison) => comparison.sides(draft.script.scenario(), draft.added_actions().len())?,
            None => vec![draft.script.clone()],
        };
        self.lanes.truncate(scripts.len());
        for (index, script) in scripts.into_iter().enumerate() {
            match self.lanes.get_mut(index) {
                Some(lane) => lane.timeline.fork(script, from),
                None => self.lanes.push(Lane { timeline: Timeline::new(script), frame: None }),
            }
        }
        self.draft = draft;
        self.comparison = comparison;
        self.frugal = false;
        self.inspection.take();
        self.edition += 1;
        self.is_tuning = false;
        Ok(())
    }
}
