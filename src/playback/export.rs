//! A session as pictures for READMEs and slides.

use super::{Command, Session};
use crate::picture::{self, Picture, Scene, Theme};
use crate::say;
use crate::scenario::{Script, Seconds};
use crate::text::Catalogue;
use crate::timeline::{Frame, Moment, Part};
use std::rc::Rc;

/// An animation ends after this many moments, or this many shapes, even if the run goes on.
pub const MOST_FRAMES: usize = 150;
const MOST_ITEMS: usize = 40_000;
const REST_MS: u32 = 2500;

#[derive(Clone, Copy)]
pub struct Style<'a> {
    pub words: &'a Catalogue,
    pub theme: Theme,
    pub width: i32,
}

impl Style<'_> {
    fn poster(&self, frame: &Frame, service: usize) -> Picture {
        let survey = frame.decision.as_ref().and_then(|decision| decision.survey.as_ref());
        picture::poster(&Scene {
            frame,
            words: self.words,
            service,
            selected: None,
            survey,
            width: self.width,
            compact: true,
        })
    }

    fn title(&self, script: &Script) -> String {
        script.scenario().title.clone().unwrap_or_else(|| self.words.plain(&say!("stage.label")))
    }

    pub fn still(&self, frame: &Frame, service: usize) -> String {
        picture::still(&self.poster(frame, service), &self.title(frame.run.script()), self.theme)
    }

    /// From `from` through second `until`, at the pace of the page. Also gives the second at which it was cut short.
    pub fn animation(
        &self,
        script: Rc<Script>,
        service: Option<usize>,
        from: Moment,
        until: Seconds,
    ) -> (String, Option<Seconds>) {
        let mut session = Session::new(script.clone());
        session.service = service.unwrap_or(session.service);
        session.frugal = true;
        session.seek(from);
        session.settle();
        let (mut frames, mut items, mut cut) = (Vec::new(), 0, None);
        while let Some(frame) = session.frame().filter(|frame| frame.moment.second() <= until) {
            let empty = frame.world().services.is_empty() && frame.moment.position.part == Part::End;
            let idle = empty || (frame.moment.position.part.service().is_some() && !frame.is_beat());
            if idle && !frames.is_empty() {
                break;
            }
            if frames.len() == MOST_FRAMES || items > MOST_ITEMS {
                cut = Some(frame.moment.second());
                break;
            }
            let picture = self.poster(frame, session.service);
            items += picture.items.len();
            frames.push((picture, if frames.is_empty() { REST_MS } else { session.dwell_ms() }));
            if !session.skip_to_next_beat() {
                break;
            }
        }
        frames.last_mut().into_iter().for_each(|last| last.1 += REST_MS);
        (picture::animation(&frames, &self.title(&script), self.theme), cut)
    }
}

impl Session {
    /// Plays on without the quiet seconds between, and gives whether there was anywhere to go.
    fn skip_to_next_beat(&mut self) -> bool {
        let before = self.moment;
        let _ = self.command(Command::Play);
        self.settle();
        if let Some(goal) = self.destination() {
            self.seek(goal);
            self.settle();
        }
        self.moment > before
    }
}
