//! A session to a link and back.

use super::drafts::{Draft, Revision, deployed_by};
use super::{Comparison, Session};
use crate::figure::Figure;
use crate::scenario::link::{self, LinkPhase, View};
use crate::scenario::read::Document;
use crate::scenario::{Problem, Script, patch};
use crate::timeline::{Moment, Part, Phase, Position};
use std::rc::Rc;

/// How far back Undo reaches after a reload.
const MOST_UNDO_LINKS: usize = 10;

const PHASES: [(Phase, LinkPhase); 3] =
    [(Phase::Observe, LinkPhase::Observe), (Phase::Diff, LinkPhase::Diff), (Phase::Act, LinkPhase::Act)];

/// Each service's name and whether it is a daemon, in the order that the world creates them.
pub(super) fn services(script: &Script) -> impl Iterator<Item = (&str, bool)> {
    let later = script.actions_from(0).filter_map(|(_, action)| action.created_service());
    script.scenario().services.iter().chain(later).map(|service| (service.service_name.as_str(), service.is_daemon()))
}

/// Those that no service starts with, and that only clicks deploy.
fn definitions_of_clicks(draft: &Draft) -> Vec<String> {
    let scenario = draft.script.scenario();
    let authored = &scenario.actions[..scenario.actions.len() - draft.clicks];
    let created = authored.iter().filter_map(|action| action.created_service());
    let started_with = scenario.services.iter().chain(created).map(|service| &service.task_definition);
    let in_use: Vec<&String> = started_with.chain(authored.iter().filter_map(deployed_by)).collect();
    draft.clicked_actions().iter().filter_map(deployed_by).filter(|key| !in_use.contains(key)).cloned().collect()
}

/// A link counts a comparison's fault among its clicks, as the first. Clicks may have put it off, so its time is ignored.
fn tell_fault_from_clicks(draft: &mut Draft, comparison: &Comparison) {
    let mut authored = draft.script.scenario().clone();
    authored.actions.truncate(authored.actions.len() - draft.clicks);
    let fault = comparison.telling_fault(&authored);
    let first_clicks = draft.clicked_actions().iter().take(fault.len());
    if first_clicks.map(|click| &click.effect).eq(fault.iter().map(|action| &action.effect)) {
        draft.clicks -= fault.len();
        draft.telling = fault.len();
    }
}

impl Session {
    /// The fragment of a link to what is on show.
    pub fn link(&self) -> Result<String, Problem> {
        self.link_to(self.moment)
    }

    pub(crate) fn link_to(&self, moment: Moment) -> Result<String, Problem> {
        let name = |index: usize| services(self.script()).nth(index).map(|(name, _)| name.to_owned());
        let Moment { position: Position { second, part }, phase } = moment;
        let shown = if moment == self.moment { self.frame() } else { None };
        let view = View {
            at: Some(second),
            service: name(self.service),
            phase: match part {
                Part::World => Some(LinkPhase::World),
                Part::Jobs => Some(LinkPhase::Jobs),
                Part::End => None,
                _ => PHASES.iter().find(|pair| pair.0 == phase).map(|pair| pair.1),
            },
            pass: part.service().filter(|&service| service != self.service).and_then(name),
            watchdog: matches!(part, Part::Watchdog(_)).then_some(true),
            digest: shown.map(|frame| frame.world().history.digest()),
            clicks: Some(self.draft.added_actions().len() as u32).filter(|&clicks| clicks > 0),
            compare: self.comparison.as_ref().map(Comparison::code),
        };
        let figure = self.figure().filter(|figure| **figure != Figure::default());
        link::encode_with(self.scenario(), &view, figure.map(Figure::to_value))
    }

    /// Opens a link at its moment. Once that is reached, the view's digest says whether it still plays the same.
    pub fn from_link(fragment: &str) -> Result<(Self, View), Problem> {
        let (scenario, view, figure) = link::unpack(&link::inflate(fragment)?)?;
        let mut session = Self::at_view(scenario.script()?, &view);
        session.draft.definitions = definitions_of_clicks(&session.draft);
        session.resume_figure(figure)?;
        Ok((session, view))
    }

    /// Takes up the figure that a link carries, if it has one.
    pub(crate) fn resume_figure(&mut self, figure: Option<Document>) -> Result<(), Problem> {
        let Some(mut document) = figure else { return Ok(()) };
        // The link has the scenario already.
        patch::put(&mut document.root, "/scenario", Some("".into()));
        let mut figure = Figure { scenario: Default::default(), ..document.typed()? };
        // An edit may have taken away a knob's field, or what a caption speaks of. The rest of the link must still open.
        let fits = |part: Figure| part.validate(self.scenario()).is_ok();
        figure.knobs.retain(|knob| fits(Figure { knobs: vec![knob.clone()], ..Figure::default() }));
        figure.captions.retain(|caption| fits(Figure { captions: vec![caption.clone()], ..Figure::default() }));
        figure.validate(self.scenario())?;
        self.adopt(figure)
    }

    pub fn at_view(script: Script, view: &View) -> Self {
        let mut session = Self::new(Rc::new(script));
        let script = session.script().clone();
        let find = |name: &Option<String>| {
            services(&script).enumerate().find(|(_, service)| Some(service.0) == name.as_deref())
        };
        session.service = find(&view.service).map_or(session.service, |(index, _)| index);
        session.draft.clicks = (view.clicks.unwrap_or(0) as usize).min(script.scenario().actions.len());
        let phase = PHASES.iter().find(|pair| Some(pair.1) == view.phase).map(|pair| pair.0);
        let part = match find(&view.pass).or(find(&view.service)).filter(|_| phase.is_some()) {
            _ if view.phase == Some(LinkPhase::World) => Part::World,
            _ if view.phase == Some(LinkPhase::Jobs) => Part::Jobs,
            Some((index, _)) if view.watchdog == Some(true) => Part::Watchdog(index as u32),
            Some((index, (_, true))) => Part::Daemon(index as u32),
            Some((index, _)) => Part::Replica(index as u32),
            None => Part::End,
        };
        if let Some(second) = view.at {
            session.seek(Moment { position: Position { second, part }, phase: phase.unwrap_or(Phase::Act) });
        }
        session
    }

    /// Opens the comparison that a link names, without moving.
    pub fn resume_comparison(&mut self, code: &str) -> Result<(), Problem> {
        self.start_tracking();
        let mut draft = self.draft.clone();
        let comparison = Comparison::from_code(code);
        if draft.clicks > 0
            && draft.telling == 0
            && let Some(comparison) = comparison.as_ref()
        {
            tell_fault_from_clicks(&mut draft, comparison);
        }
        self.install(draft, comparison, 0)?;
        self.seek(self.present());
        Ok(())
    }

    /// A link to what each Undo would return to, the earliest first.
    pub fn undo_links(&self) -> Vec<String> {
        let link = |revision: &Revision| {
            let script = &revision.draft.script;
            let clicks = revision.draft.added_actions().len();
            let compare = revision.comparison.as_ref().map(Comparison::code);
            let view =
                View { at: Some(revision.moment.second()), clicks: Some(clicks as u32), compare, ..View::default() };
            link::encode(script.scenario(), &view).ok()
        };
        self.undo[self.undo.len().saturating_sub(MOST_UNDO_LINKS)..].iter().filter_map(link).collect()
    }

    /// Takes back what [`Session::undo_links`] gave.
    pub fn restore_undo(&mut self, links: &[&str]) {
        let revision = |link: &&str| {
            let (mut session, view) = Self::from_link(link).ok()?;
            if let Some(code) = &view.compare {
                session.resume_comparison(code).ok()?;
            }
            Some(session.revision(0))
        };
        self.start_tracking();
        self.undo = links.iter().filter_map(revision).collect();
    }
}
