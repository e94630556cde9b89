//! The instructor's view of the room. The pasted chat is all that it keeps: a dropped file is added to it as a code.

mod grid;
mod polls;
mod view;
mod wrong_answers;

use super::controls::bring_into_view;
use super::route::Source;
use super::{Desk, judging};
use crate::course::room::{Grader, Learner, Roll, Totals, code, sheet};
use crate::course::{Answer, Exercise, Progress, Sequence};
use crate::phrase::Phrase;
use crate::ui::{browser, yaml_worker};
use crate::{say, text};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use std::cmp::Reverse;
use std::rc::Rc;
use web_sys::File;
use yew::prelude::*;

const CHAT_KEY: &str = "loopscope.room";
const HIDING_KEY: &str = "loopscope.room.hidden";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub desk: Desk,
    /// With neither, it is about the built-in course. Give the component a `key` to show another.
    pub source: Option<Source>,
    pub sequence: Option<Rc<Sequence>>,
}

pub enum Message {
    Type(String),
    Files(Vec<File>),
    /// For each file, its lines for the chat.
    Opened(Vec<Result<String, Phrase>>),
    Work,
    HideNames,
    Save,
    Play(Option<Replay>),
}

#[derive(Clone)]
pub struct Replay {
    exercise: Rc<Exercise>,
    answer: Answer,
}

pub struct Room {
    sequence: Rc<Sequence>,
    chat: String,
    roll: Roll,
    /// Why the chat as a whole cannot be read.
    refusal: Option<Phrase>,
    unread_files: Vec<Phrase>,
    grader: Grader,
    next_slice: Option<Timeout>,
    hides_names: bool,
    replay: Option<Replay>,
    /// Counts the presses of Play, to key the figure by.
    replays: u32,
    is_replay_new: bool,
    stage: NodeRef,
    _drops: [EventListener; 2],
}

fn sequence_of(props: &Props) -> Rc<Sequence> {
    props.sequence.clone().unwrap_or_else(|| Rc::new(props.desk.course.sequence()))
}

/// A chat as it is, or exported progress as a code. One with no name goes by its file's.
async fn lines_of(file: &File, sequence: &Sequence) -> Result<String, Phrase> {
    let blame = |problem| say!("site.bad_file", name = file.name(), problem = problem);
    let text = browser::text_of(file).await.map_err(|problem| blame(text::problem(&problem)))?;
    if Roll::is_in(&text) {
        return Ok(text);
    }
    let progress = yaml_worker::open(file, Progress::read).await?;
    let name = progress.learner.clone().filter(|name| !name.trim().is_empty()).unwrap_or_else(|| file.name());
    code::write(&name, &progress, sequence).map_err(blame)
}

impl Component for Room {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut room = Self {
            sequence: sequence_of(context.props()),
            chat: String::new(),
            roll: Roll::default(),
            refusal: None,
            unread_files: Vec::new(),
            grader: Grader::default(),
            next_slice: None,
            hides_names: browser::recall(HIDING_KEY).is_some(),
            replay: None,
            replays: 0,
            is_replay_new: false,
            stage: NodeRef::default(),
            _drops: browser::on_dropped_files(context.link().callback(Message::Files)),
        };
        room.read(context, browser::recall(CHAT_KEY).unwrap_or_default());
        room
    }

    /// Only the language changes, so the verdicts hold.
    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        self.sequence = sequence_of(context.props());
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Type(chat) => {
                self.unread_files.clear();
                self.read(context, chat);
            }
            Message::Files(files) => self.open(context, files),
            Message::Opened(files) => self.add(context, files),
            Message::Work => self.work(context),
            Message::HideNames => {
                self.hides_names = !self.hides_names;
                browser::remember(HIDING_KEY, self.hides_names.then_some("yes"));
            }
            Message::Save => self.save(context),
            Message::Play(replay) => {
                self.is_replay_new = replay.is_some();
                self.replay = replay;
                self.replays += 1;
            }
        }
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if std::mem::take(&mut self.is_replay_new) {
            bring_into_view(&self.stage);
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        self.page(context)
    }
}

impl Room {
    fn read(&mut self, context: &Context<Self>, chat: String) {
        browser::remember(CHAT_KEY, Some(&chat));
        let read = Roll::read(&chat, &self.sequence);
        self.refusal = read.as_ref().err().cloned();
        self.roll = read.unwrap_or_default();
        self.chat = chat;
        self.grader.ask(&self.sequence, &self.roll);
        self.work(context);
    }

    fn work(&mut self, context: &Context<Self>) {
        let is_done = self.grader.work(&mut judging::slice());
        let link = context.link().clone();
        self.next_slice = (!is_done).then(|| Timeout::new(0, move || link.send_message(Message::Work)));
    }

    fn open(&self, context: &Context<Self>, mut files: Vec<File>) {
        // Of one person's files, the later replaces the earlier.
        files.sort_by_key(|file| file.last_modified() as u64);
        let sequence = self.sequence.clone();
        context.link().send_future(async move {
            let mut opened = Vec::new();
            for file in &files {
                opened.push(lines_of(file, &sequence).await);
            }
            Message::Opened(opened)
        });
    }

    fn add(&mut self, context: &Context<Self>, files: Vec<Result<String, Phrase>>) {
        self.unread_files = files.iter().filter_map(|file| file.as_ref().err().cloned()).collect();
        let added = files.iter().flatten().map(String::as_str);
        let lines: Vec<&str> = [self.chat.trim_end()].into_iter().chain(added).filter(|it| !it.is_empty()).collect();
        self.read(context, lines.join("\n") + "\n");
    }

    /// Of the whole built-in course, only what somebody has done.
    fn shown_sequence(&self, context: &Context<Self>) -> Sequence {
        let mut sequence = (*self.sequence).clone();
        if context.props().sequence.is_none() {
            sequence.items.retain(|item| self.roll.has_touched(item));
        }
        sequence
    }

    /// Sorted by name. With the names hidden they are sorted by result, as any other order would give them away.
    fn shown_learners(&self, desk: &Desk) -> Vec<Learner> {
        let mut learners = self.roll.learners.clone();
        if !self.hides_names {
            learners.sort_by_cached_key(|learner| learner.name.to_lowercase());
            return learners;
        }
        learners.sort_by_cached_key(|learner| {
            let totals = Totals::of(self.sequence.exercises().map(|it| self.grader.standing(it, &learner.progress)));
            Reverse((totals.solved, totals.solved_at_first))
        });
        for (n, learner) in (1_usize..).zip(&mut learners) {
            learner.name = desk.say(say!("room.learner", n = n));
        }
        learners
    }

    fn save(&self, context: &Context<Self>) {
        let learners = self.shown_learners(&context.props().desk);
        let name = browser::slug(&format!("room {}", self.sequence.title.as_deref().unwrap_or_default()));
        let csv = sheet::grid(&self.shown_sequence(context), &learners, &self.grader);
        browser::save(&format!("{name}.csv"), &csv, "text/csv");
    }
}
