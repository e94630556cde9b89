//! The player. The site, an embed and each run of a comparison are all made of these views.

mod canvas;
mod caption;
mod chart;
mod events;
mod faults;
mod keys;
mod knobs;
mod lines;
mod log;
mod reveal;
mod scoreboard;
mod sentence;
mod services;
mod stage;
mod table;
mod transport;
mod why;

pub use super::element::{button, tag};

pub use keys::handle_key;
pub use scoreboard::scoreboard;
pub use table::cluster_table;

use super::controller::Controller;
use super::element::{element, text};
use super::options::Options;
use crate::phrase::Phrase;
use crate::picture::{Lanes, Picture, Scene, colour_class};
use crate::playback::{Command, Session};
use crate::say;
use crate::text::{Catalogue, Span};
use yew::prelude::*;

const LANE_GAP: i32 = 16;
/// The two sides of the frame around a picture.
const BORDERS: i32 = 2;
/// In a moment that is shorter than this, a task flies faster.
const BRISK_MS: u32 = 900;

/// What every view draws from.
pub struct View<'a> {
    pub controller: &'a Controller,
    pub session: &'a Session,
    pub words: &'a Catalogue,
    pub options: &'a Options,
    pub extras: &'a Extras,
}

type Overview = fn(&View, &Scene, Picture, usize) -> Html;

/// What the site, a lesson and an author's figure add to the player.
#[derive(Default)]
pub struct Extras {
    pub lane_titles: Vec<Html>,
    pub beside_controls: Html,
    pub under_lanes: Html,
    /// The chart stops at the moment on show, so that there is something to predict.
    pub hides_future: bool,
    /// The stage is drawn lower, to leave room for the controls.
    pub is_window_low: bool,
    pub on_settings: Option<Callback<MouseEvent>>,
    /// [`View::why`], [`View::services`] and [`View::overview`]. Only the site names them, so an embed is spared their weight.
    pub why: Option<fn(&View) -> Html>,
    pub services: Option<fn(&View) -> Html>,
    pub overview: Option<Overview>,
    /// One line for all the lanes, in place of each one's narration.
    pub caption: Option<fn(&View) -> Html>,
    pub knobs: Option<fn(&View) -> Html>,
    /// One chart for all the lanes, in place of each one's own.
    pub lines: Option<fn(&View) -> Html>,
}

impl Extras {
    /// What a session's comparison and figure need.
    pub fn of(controller: &Controller) -> Self {
        let session = controller.session();
        let has_captions = session.figure().is_some_and(|figure| !figure.captions.is_empty());
        let has_score = controller.options.borrow().panels.has("score");
        Self {
            lane_titles: scoreboard::lane_titles(controller),
            under_lanes: if has_score { scoreboard(controller, Html::default()) } else { Html::default() },
            caption: has_captions.then_some(|view| view.caption()),
            knobs: Some(|view| view.knobs()),
            lines: session.plot().is_some().then_some(|view| view.lines()),
            ..Self::default()
        }
    }
}

pub fn player(controller: &Controller, extras: &Extras) -> Html {
    let session = controller.session();
    let words = controller.words.borrow();
    let options = controller.options.borrow();
    View { controller, session: &session, words: &words, options: &options, extras }.player()
}

pub fn notice(controller: &Controller) -> Html {
    let Some(notice) = controller.notice.borrow().clone() else { return Html::default() };
    let owner = controller.clone();
    let dismiss = Callback::from(move |_| owner.tell(None));
    let parts =
        vec![text("p", "", &controller.say(notice)), button("quiet", controller.say(say!("ui.dismiss")), dismiss)];
    element("div", "notice").with("role", "alert").around(parts)
}

pub fn rich(words: &Catalogue, phrase: &Phrase) -> Html {
    styled(words.spans(phrase))
}

fn styled(spans: Vec<Span>) -> Html {
    let span = |span: Span| match span {
        Span::Text(words) => Html::from(words),
        Span::Name(name) => text("b", "", &name),
        Span::Service(service, name) => text("span", &["chip ", colour_class(service)].concat(), &name),
    };
    spans.into_iter().map(span).collect()
}

impl View<'_> {
    fn say(&self, phrase: Phrase) -> String {
        self.words.plain(&phrase)
    }

    /// An element that holds one phrase.
    fn line(&self, name: &'static str, class: &'static str, phrase: Phrase) -> Html {
        tag(name, class, vec![rich(self.words, &phrase)])
    }

    fn button(&self, class: &'static str, label: Phrase, command: Command) -> Html {
        let repeats =
            matches!(command, Command::Step | Command::Back | Command::NextEvent | Command::Speed(_) | Command::Undo);
        let button = element("button", class).repeats(repeats);
        button.clicks(Some(self.controller.on_click(command))).labelled(&self.say(label))
    }

    /// Which run of a comparison something belongs to.
    fn lane_title(&self, lane: usize) -> Html {
        self.extras.lane_titles.get(lane).cloned().unwrap_or_default()
    }

    fn player(&self) -> Html {
        let extra = |panel: Option<fn(&View) -> Html>| panel.map(|panel| panel(self)).unwrap_or_default();
        let has_side = self.session.frame().is_some() && self.options.panels.has("events");
        // First, as the stage mirrors the decision that it looks up.
        let why = extra(self.extras.why);
        let width = self.controller.width.get();
        let count = self.session.lanes.len();
        // In a figure the runs share one frame, with a line between them.
        let is_joined = count > 1 && self.options.compact;
        let layout = match is_joined {
            true => Lanes::new(count, width - BORDERS, 1, 0),
            false => Lanes::new(count, width, LANE_GAP, BORDERS),
        };
        let lanes = (0..count).map(|lane| self.lane(lane, layout)).collect();
        let lanes = tag("div", if layout.across > 1 { "lanes across" } else { "lanes" }, lanes);
        // One run under the other already fills a screen, so the faults come before the charts.
        let stacked = layout.is_stacked();
        let faults = |here: bool| if has_side && here { self.fault_panel() } else { Html::default() };
        let transport = self.transport(!has_side);
        let under_lanes = self.extras.under_lanes.clone();
        let caption = extra(self.extras.caption);
        let knobs = extra(self.extras.knobs);
        // With no side to stand in, it comes only when something is asked.
        let answer = if !has_side && self.session.selected().is_some() { why.clone() } else { Html::default() };
        let mut column = match count {
            1 => vec![tag("div", "deck", vec![caption, lanes, knobs, transport]), under_lanes],
            _ if is_joined => {
                vec![tag("div", "deck joined", vec![caption, lanes, under_lanes, knobs, transport]), faults(stacked)]
            }
            _ => vec![caption, lanes, under_lanes, faults(stacked), knobs, transport],
        };
        column.extend([answer, self.footer()]);
        let mut parts = vec![element("div", "column").node_ref(&self.controller.column).around(column)];
        if has_side {
            let mut side = vec![faults(!stacked), why];
            side.extend((0..count).filter_map(|lane| self.log(lane)));
            parts.push(tag("div", "side", side));
            let mut below = vec![extra(self.extras.services)];
            below.extend((0..count).map(|lane| self.events(lane)));
            parts.push(tag("div", "side below", below));
        }
        let classes = [
            (true, "player"),
            (has_side, " with-side"),
            (count > 1, " comparing"),
            (self.controller.is_animating(), " playing"),
            (self.controller.is_animating() && self.session.is_time_passing(), " flowing"),
            (self.session.has_jumped(), " jumped"),
            (self.session.is_moving() && self.session.dwell_ms() < BRISK_MS, " brisk"),
        ];
        tag("div", &classes.map(|(applies, class)| if applies { class } else { "" }).concat(), parts)
    }

    fn lane(&self, index: usize, lanes: Lanes) -> Html {
        let Some(frame) = &self.session.lanes[index].frame else {
            return self.line("p", "waiting", say!("ui.working"));
        };
        let has = |panel: &str| self.options.panels.has(panel);
        let cue = lanes.cue(has("cards"), has("stage"), self.session.cue(index));
        let is_narrated = has("narration") && self.extras.caption.is_none();
        let sentence = if is_narrated { self.narration(index) } else { Html::default() };
        let mut parts = vec![sentence, self.stage(frame, index, lanes, cue)];
        if self.session.lanes.len() > 1 {
            parts.push(self.action_bar(frame));
            parts = vec![self.lane_title(index), tag("div", "deck", parts)];
        }
        tag("div", "lane", parts)
    }
}
