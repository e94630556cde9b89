//! Somebody watching a run: what is on show, what happens next, and what their clicks do. It knows of no browser.

mod captions;
mod compare;
mod conditions;
mod drafts;
pub mod editing;
pub mod export;
mod fault;
mod figures;
mod inspect;
pub mod offers;
mod pacing;
pub mod posters;
mod releases;
mod rhythm;
pub(crate) mod score;
mod sharing;
mod showing;
mod staging;
mod telling;
pub mod thumbnail;
mod tracking;
mod tuning;
mod variants;

pub use captions::Appearance;
pub use compare::{Change, Comparison};
pub use conditions::Condition;
pub use fault::Fault;
pub use inspect::Selection;
pub use offers::Offer;

use crate::figure::Figure;
use crate::scenario::{Problem, Scenario, Script, Seconds};
use crate::timeline::{Frame, KeepGoing, Moment, Part, Position, Timeline};
use drafts::{Draft, Revision};
use pacing::{Intent, Travel};
use rhythm::Told;
use showing::Subtitles;
use staging::Staging;
use std::cell::RefCell;
use std::rc::Rc;
use tracking::Tracker;

/// A comparison's chart goes on at least this long after its fault.
const RECOVERY: Seconds = 120;

/// One run with its frame on show. A comparison has two or three.
pub struct Lane {
    pub timeline: Timeline,
    /// `None` only until the first seek is done.
    pub frame: Option<Frame>,
}

pub struct Session {
    draft: Draft,
    undo: Vec<Revision>,
    comparison: Option<Comparison>,
    pub lanes: Vec<Lane>,
    /// The service whose loop is on show.
    pub service: usize,
    pub selection: Option<(usize, Selection)>,
    inspection: RefCell<inspect::Inspection>,
    pub playing: bool,
    /// In percent.
    pub speed: u32,
    /// Rises whenever the scenario or the comparison changes.
    pub edition: u32,
    /// The last click dropped later ones.
    pub forked: bool,
    /// They have paused or stepped, so a fault must not start the play for them.
    took_control: bool,
    moment: Moment,
    /// Where Reset goes, if not where the scenario says.
    chosen_opening: Option<Moment>,
    intent: Option<Intent>,
    travel: Option<Travel>,
    staging: Staging,
    told: Told,
    subtitles: Subtitles,
    /// The look-ahead was cancelled, and runs only as far as stepping needs.
    frugal: bool,
    figure: Option<Rc<Figure>>,
    tracker: Tracker,
    /// A task, instance, zone or service that the page around it points at.
    pub highlight: Option<String>,
    /// The second at whose end the play stops.
    destination: Option<Seconds>,
    /// Play at the scenario's end starts again, and does not go on past it.
    pub replays: bool,
    is_tuning: bool,
    alteration: Option<Alteration>,
}

/// What a viewer has done to the run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Alteration {
    Knob { path: String, json: String },
    Fault,
    Reset,
    Undo,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Play,
    Pause,
    Step,
    Back,
    NextEvent,
    Seek(Moment),
    Speed(u32),
    Follow(usize),
    /// In the lane of this index.
    Select(usize, Selection),
    Deselect,
    Inject(Rc<Offer>),
    Reset,
    Undo,
    Cancel,
}

impl Session {
    pub fn new(script: Rc<Script>) -> Self {
        let moment = Moment::end_of(script.scenario().open_at.unwrap_or(0));
        let first_replica = script.scenario().services.iter().position(|service| !service.is_daemon());
        let mut session = Self {
            lanes: vec![Lane { timeline: Timeline::new(script.clone()), frame: None }],
            draft: Draft::new(script),
            undo: Vec::new(),
            comparison: None,
            service: first_replica.unwrap_or(0),
            selection: None,
            inspection: RefCell::default(),
            playing: false,
            speed: 100,
            edition: 0,
            forked: false,
            took_control: false,
            moment,
            chosen_opening: None,
            intent: None,
            travel: None,
            staging: Staging::default(),
            told: Told::default(),
            subtitles: Subtitles::default(),
            frugal: false,
            figure: None,
            tracker: Tracker::default(),
            highlight: None,
            destination: None,
            replays: false,
            is_tuning: false,
            alteration: None,
        };
        session.seek(session.opening());
        session
    }

    pub fn script(&self) -> &Rc<Script> {
        &self.draft.script
    }

    pub fn scenario(&self) -> &Scenario {
        self.draft.script.scenario()
    }

    pub fn moment(&self) -> Moment {
        self.moment
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.lanes[0].frame.as_ref()
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        self.comparison.as_ref()
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// The latest, once.
    pub fn take_alteration(&mut self) -> Option<Alteration> {
        self.alteration.take()
    }

    /// Where Reset goes.
    pub fn opening(&self) -> Moment {
        self.chosen_opening.unwrap_or(self.start())
    }

    /// At `openAt`; or, if that is 0, before anything has been launched.
    fn start(&self) -> Moment {
        match self.scenario().open_at.unwrap_or(0) {
            0 => Position { second: 0, part: Part::World }.into(),
            second => Moment::end_of(second),
        }
    }

    /// Makes Reset return to the moment that was last asked for.
    pub fn open_here(&mut self) {
        self.chosen_opening = Some(self.present());
    }

    /// The moment on show, or the one that is on its way. A second click must not fork away the first.
    pub(crate) fn present(&self) -> Moment {
        if let Some(Intent::Seek(moment)) = self.intent { moment } else { self.moment }
    }

    /// The last second on the chart. It grows by steps when play goes past it.
    pub fn end(&self) -> Seconds {
        let mut end = self.scenario().until().max(60);
        let added = self.draft.added_actions();
        let last_fault = if self.comparison.is_some() { added.iter().map(|fault| fault.at).max() } else { None };
        let recovered = last_fault.map_or(0, |at| at + RECOVERY);
        while end < self.moment.second().max(recovered) || (!added.is_empty() && end < self.moment.second() + end / 10)
        {
            end *= 2;
        }
        end.min(self.script().horizon())
    }

    /// Where a run that nobody has touched stops playing.
    pub(crate) fn last_second(&self) -> Seconds {
        let recovered = self.draft.added_actions().iter().map(|fault| fault.at + RECOVERY);
        recovered.fold(self.scenario().until(), u32::max)
    }

    /// On an error nothing has changed.
    pub fn command(&mut self, command: Command) -> Result<(), Problem> {
        if matches!(
            command,
            Command::Pause | Command::Step | Command::Back | Command::NextEvent | Command::Seek(_) | Command::Cancel
        ) {
            self.playing = false;
            self.took_control = true;
            self.travel = None;
            self.staging.is_running = false;
            self.subtitles = Subtitles::default();
        }
        if !matches!(command, Command::Speed(_) | Command::Follow(_) | Command::Select(..) | Command::Deselect) {
            self.destination = None;
        }
        match command {
            Command::Play => {
                if self.replays && self.draft.clicks == 0 && self.present() >= Moment::end_of(self.last_second()) {
                    self.seek(self.opening());
                }
                (self.playing, self.took_control, self.intent) = (true, false, self.intent.or(Some(Intent::Play)))
            }
            Command::Pause => {
                self.intent = self.intent.filter(|&intent| !matches!(intent, Intent::Play | Intent::NextTurn))
            }
            Command::Step => self.intent = Some(Intent::Step),
            Command::Back => self.intent = Some(Intent::Back),
            Command::NextEvent => self.intent = Some(Intent::NextEvent),
            Command::Seek(moment) => self.seek(moment),
            Command::Speed(percent) => self.speed = percent.clamp(10, 6400),
            Command::Follow(service) => (self.service, self.selection) = (service, None),
            Command::Select(lane, selection) => self.select(lane, selection),
            Command::Deselect => self.selection = None,
            Command::Inject(offer) => self.inject_now(&offer)?,
            Command::Reset => self.reset()?,
            Command::Undo => self.undo()?,
            Command::Cancel => {
                self.frugal = true;
                self.intent =
                    self.frame().is_none().then_some(Intent::Seek(Position { second: 0, part: Part::World }.into()));
            }
        }
        Ok(())
    }

    /// Plays to the end of a second, through any caption that would pause. One that is past is played to from the opening.
    pub fn play_until(&mut self, second: Seconds) {
        let goal = Moment::end_of(second.min(self.script().horizon()));
        if goal <= self.present() {
            self.seek(self.opening().min(goal));
        }
        self.playing = self.present() < goal;
        self.took_control = false;
        self.travel = None;
        self.destination = Some(goal.second());
        self.intent = self.intent.or(Some(Intent::Play));
    }

    /// Whether it is on its way to the second of a [`Session::play_until`].
    pub fn is_bound(&self) -> bool {
        self.playing && self.destination.is_some()
    }

    fn seek(&mut self, moment: Moment) {
        let last = Moment::end_of(self.script().horizon());
        self.intent = Some(Intent::Seek(moment.min(last)));
        self.travel = None;
        self.subtitles = Subtitles::default();
    }

    /// Does what is owed, for as long as `keep_going` allows, and gives whether all is done.
    pub fn work(&mut self, keep_going: KeepGoing) -> bool {
        while let Some(intent) = self.intent {
            if !self.pursue(intent, keep_going) {
                return false;
            }
        }
        let end = self.end();
        let mut lanes = self.lanes.iter_mut();
        self.frugal || (lanes.all(|lane| lane.timeline.look_ahead(end, keep_going)) && self.track(end, keep_going))
    }

    /// Does all that is owed.
    pub fn settle(&mut self) {
        self.work(&mut || true);
    }

    /// Whether the moment on show is not yet the one asked for.
    pub fn is_seeking(&self) -> bool {
        self.intent.is_some()
    }

    /// How far the work has come, in percent, while there is any.
    pub fn progress(&self) -> Option<u32> {
        let goal = match self.intent {
            Some(Intent::Seek(moment) | Intent::Enter(moment)) => moment.second().max(self.end()),
            None if self.frugal => return None,
            _ => self.end(),
        };
        let reach = self.lanes.iter().map(|lane| lane.timeline.reach()).min()?.min(goal);
        (reach < goal || self.intent.is_some()).then(|| (u64::from(reach) * 100 / u64::from(goal.max(1))) as u32)
    }
}
