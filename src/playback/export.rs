//! A session as pictures for READMEs and slides.

use super::showing::narration_with_stakes;
use super::{Command, Session};
use crate::figure::inline;
use crate::phrase::Phrase;
use crate::picture::{self, Cue, Drawing, Lanes, Scene, Sheet, Theme};
use crate::say;
use crate::scenario::{Script, Seconds};
use crate::text::{self, Catalogue};
use crate::timeline::{Decision, Frame, Moment, Part};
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
    fn scene<'a>(&'a self, frame: &'a Frame, service: usize, decision: Option<&'a Decision>) -> Scene<'a> {
        let survey = decision.and_then(|decision| decision.survey.as_ref());
        Scene { frame, words: self.words, service, selected: None, survey, width: self.width, compact: true }
    }

    fn title(&self, script: &Script) -> String {
        script.scenario().title.clone().unwrap_or_else(|| self.words.plain(&say!("stage.label")))
    }

    pub fn still(&self, frame: &Frame, service: usize) -> String {
        let scene = self.scene(frame, service, frame.decision.as_deref());
        let drawing = picture::captioned(&scene, Cue::default(), &narration_with_stakes(frame, service));
        picture::file(&drawing, &self.title(frame.run.script()), self.theme)
    }

    /// All that a session has on show: its caption, each of its runs, and their score.
    pub fn still_of(&self, session: &Session) -> String {
        match session.frame() {
            Some(frame) if session.is_plain() => self.still(frame, session.service),
            _ => picture::file(&self.drawing(session), &self.title(session.script()), self.theme),
        }
    }

    fn drawing(&self, session: &Session) -> Drawing {
        match session.frame() {
            Some(frame) if session.is_plain() => {
                let decision = session.decision(0);
                let scene = self.scene(frame, session.service, decision.as_deref());
                picture::captioned(&scene, session.cue(0), &session.sentence(0))
            }
            _ => self.sheet(session).draw(),
        }
    }

    fn sheet(&self, session: &Session) -> Sheet {
        let lanes = Lanes::new(session.lanes.len(), self.width, 0, 0);
        let has = |panel: &str| session.panels().split([',', ' ']).any(|word| word == panel || word == "all");
        let say = |phrase: &Phrase| self.words.plain(phrase);
        let names = session.side_names();
        let run = |(index, lane): (usize, &super::Lane)| {
            let frame = lane.frame.as_ref()?;
            let decision = session.decision(index);
            let scene = Scene { width: lanes.room, ..self.scene(frame, session.service, decision.as_deref()) };
            let mut drawing = lanes.draw(&scene, lanes.cue(has("cards"), has("stage"), session.cue(index)));
            session.highlighted().inspect(|target| picture::point_at(&mut drawing, frame.world(), target));
            Some((names.get(index).map(say), drawing))
        };
        let mut score = Vec::new();
        if has("score")
            && let Some(board) = session.scoreboard()
        {
            score.push([&board.corner].into_iter().chain(&board.headings).map(|it| (say(it), false)).collect());
            for row in &board.rows {
                let cells = row.cells.iter().map(|(words, is_best)| (say(words), *is_best));
                score.push([(say(&row.name), false)].into_iter().chain(cells).collect());
            }
        }
        let captions = session.figure().into_iter().flat_map(|figure| &figure.captions);
        Sheet {
            width: self.width,
            lanes,
            sentence: session.caption().unwrap_or_else(|| text::plain(&session.shared_sentence(self.words))),
            captions: captions.map(|caption| inline::plain(&caption.text)).collect(),
            runs: session.lanes.iter().enumerate().filter_map(run).collect(),
            score,
            clock: text::clock(session.scenario(), session.moment().second()),
            small_print: say(&say!("stage.model")),
        }
    }

    /// From `from` through second `until`, at the pace of the page. Also gives the second at which it was cut short.
    pub fn animation(
        &self,
        script: Rc<Script>,
        service: Option<usize>,
        from: Moment,
        until: Seconds,
    ) -> (String, Option<Seconds>) {
        let mut session = Session::new(script);
        session.service = service.unwrap_or(session.service);
        session.seek(from);
        self.animation_of(session, until)
    }

    /// Likewise, from where a session stands.
    pub fn animation_of(&self, mut session: Session, until: Seconds) -> (String, Option<Seconds>) {
        session.frugal = true;
        session.settle();
        let mut frames = Vec::new();
        let mut items = 0;
        let mut cut = None;
        while let Some(frame) = session.frame().filter(|frame| frame.moment.second() <= until) {
            let empty = frame.world().services.is_empty() && frame.moment.position.part == Part::End;
            let has_news = session.lanes.iter().flat_map(|lane| &lane.frame).any(Frame::is_beat)
                || session.new_captions().next().is_some();
            let idle = empty || (frame.moment.position.part.service().is_some() && !has_news);
            if idle && !frames.is_empty() {
                break;
            }
            if frames.len() == MOST_FRAMES || items > MOST_ITEMS {
                cut = Some(frame.moment.second());
                break;
            }
            let drawing = self.drawing(&session);
            items += drawing.pieces.len();
            let dwell_ms = if frames.is_empty() { REST_MS } else { session.dwell_ms() };
            let dwell_ms = session.new_captions().fold(dwell_ms, |most, caption| most.max(caption.reading_ms));
            let wait_ms = session.skip_to_next_beat();
            frames.push((drawing, dwell_ms + wait_ms.unwrap_or(0)));
            if wait_ms.is_none() {
                break;
            }
        }
        frames.last_mut().into_iter().for_each(|last| last.1 += REST_MS);
        (picture::film(&frames, &self.title(session.script()), self.theme), cut)
    }
}

impl Session {
    /// Plays on without the quiet seconds between, and gives what they would have taken if there was anywhere to go.
    pub(super) fn skip_to_next_beat(&mut self) -> Option<u32> {
        let turns = |session: &Self| Vec::from_iter((0..session.lanes.len()).map(|lane| session.staging.turn(lane)));
        let before = (self.moment, turns(self));
        self.subtitles.age_ms += self.dwell_ms();
        let _ = self.command(Command::Play);
        self.settle();
        let wait_ms = self.cut_wait_short();
        self.subtitles.age_ms += wait_ms;
        self.settle();
        ((self.moment, turns(self)) != before).then_some(wait_ms)
    }
}
