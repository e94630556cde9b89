//! A session to a link and back.

use super::{Comparison, Session};
use crate::scenario::link::{self, LinkPhase, View};
use crate::scenario::{Problem, Script};
use crate::timeline::{Moment, Part, Phase, Position};
use std::rc::Rc;

const PHASES: [(Phase, LinkPhase); 3] =
    [(Phase::Observe, LinkPhase::Observe), (Phase::Diff, LinkPhase::Diff), (Phase::Act, LinkPhase::Act)];

/// Each service's name and whether it is a daemon, in the order that the world creates them.
fn services(script: &Script) -> impl Iterator<Item = (&str, bool)> {
    let later = script.actions_from(0).filter_map(|(_, action)| action.created_service());
    script.scenario().services.iter().chain(later).map(|service| (service.service_name.as_str(), service.is_daemon()))
}

impl Session {
    /// The fragment of a link to what is on show.
    pub fn link(&self) -> Result<String, Problem> {
        let name = |index: usize| services(self.script()).nth(index).map(|(name, _)| name.to_owned());
        let Moment { position: Position { second, part }, phase } = self.moment;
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
            digest: self.frame().map(|frame| frame.world().history.digest()),
            clicks: Some(self.draft.clicks as u32).filter(|&clicks| clicks > 0),
            compare: self.comparison.as_ref().map(Comparison::code),
        };
        link::encode(self.scenario(), &view)
    }

    /// Opens a link at its moment. Once that is reached, the view's digest says whether it still plays the same.
    pub fn from_link(fragment: &str) -> Result<(Self, View), Problem> {
        let (script, view) = link::decode(fragment)?;
        Ok((Self::at_view(script, &view), view))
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
        self.install(self.draft.clone(), Comparison::from_code(code), 0)
    }
}
