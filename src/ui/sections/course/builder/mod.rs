//! Where an instructor writes lessons and exercises: a form, the file itself, a try-out and the handout.

mod draft;
mod exercise_form;
mod handout;
mod item_view;
mod lesson_form;
mod links;
mod moment_offer;
mod parts;
mod proofs;
mod qr;
mod view;

use super::{Desk, route};
use crate::course::builder::{Editor, Pasted, exercise, items, lesson};
use crate::course::{Answer, Item, Sequence};
use crate::phrase::Phrase;
use crate::scenario::read::Document;
use crate::scenario::{Problem, brief_value, patch};
use crate::ui::{code_box, yaml_worker};
use crate::{say, text};
use gloo::events::EventListener;
use gloo::utils::window;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

/// What a new lesson shows until its author picks something else.
const FIRST_SCENARIO: &str = "control-loop";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub desk: Desk,
    /// The link of a moment in the playground, to write a step about.
    pub moment: Option<String>,
}

pub enum New {
    Exercise,
    Lesson,
    /// Of a built-in lesson or exercise, to change.
    Copy(String),
    BuiltIn(String),
}

/// Where a moment from the playground goes. Lessons and steps are by their indexes.
#[derive(Clone, Copy)]
pub enum Destination {
    NewLesson,
    NewStep { lesson: usize },
    Step { lesson: usize, step: usize },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Write,
    Text,
    Try,
    HandOut,
}

pub enum Message {
    Tab(Tab),
    Select(usize),
    Edit(Value),
    Add(New),
    Opened(Result<Sequence, Phrase>),
    SelectStep(usize),
    AddStep,
    MoveStepUp,
    RemoveStep,
    TakeMoment(Destination),
    Paste(String),
    Remove,
    MoveUp,
    Type(String),
    Parsed(String, Result<Document, Problem>),
    ToLine(Option<u32>),
    DiscardText,
    Tried(Answer, bool),
    Undo,
    Redo,
    /// Another tab may have saved.
    CatchUp,
}

pub struct Builder {
    editor: Rc<RefCell<Editor>>,
    current: usize,
    /// Of the lesson on show.
    step: usize,
    tab: Tab,
    /// From the playground, until it has been given a place.
    moment: Option<String>,
    /// Where that moment went, as the step's figure is out of sight below.
    placed: Option<Phrase>,
    /// About the last thing that was done.
    remark: Option<Phrase>,
    /// The try-out has just given the solution.
    recorded: bool,
    /// The text that the worker has been asked to parse.
    parsing: Option<String>,
    area: NodeRef,
    /// To select once the text box is drawn.
    line: Option<u32>,
    _other_tabs: [EventListener; 2],
}

impl Component for Builder {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        // A page that comes back from the browser's history has heard no storage events meanwhile.
        let other_tabs = ["storage", "pageshow"].map(|event| {
            let link = context.link().clone();
            EventListener::new(&window(), event, move |_| link.send_message(Message::CatchUp))
        });
        context.link().send_message(Message::CatchUp);
        let builder = Self {
            editor: draft::editor(&context.props().desk.page),
            current: 0,
            step: 0,
            tab: Tab::Write,
            moment: context.props().moment.clone(),
            placed: None,
            remark: None,
            recorded: false,
            parsing: None,
            area: NodeRef::default(),
            line: None,
            _other_tabs: other_tabs,
        };
        // With no lesson to add it to, there is nothing to ask.
        if context.props().moment.is_some() && builder.own_lessons().is_empty() {
            context.link().send_message(Message::TakeMoment(Destination::NewLesson));
        }
        builder
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().moment != old.moment {
            self.moment = context.props().moment.clone();
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let desk = &context.props().desk;
        if !matches!(message, Message::CatchUp | Message::Parsed(..)) {
            self.remark = None;
        }
        if !matches!(message, Message::CatchUp | Message::Parsed(..) | Message::Tried(..)) {
            self.recorded = false;
        }
        // It stays while the author types, or the form would jump.
        if !matches!(message, Message::CatchUp | Message::Parsed(..) | Message::Edit(_)) {
            self.placed = None;
        }
        match message {
            Message::Tab(tab) => self.tab = tab,
            Message::Select(index) => self.select(index),
            Message::Edit(value) => self.edit(|sequence| *sequence = value),
            Message::Add(new) => self.add_new(desk, new),
            Message::SelectStep(index) => self.step = index,
            Message::AddStep => self.add_step(desk, None),
            Message::MoveStepUp => self.step = self.move_up(&format!("{}/steps", self.pointer()), self.step),
            Message::RemoveStep => self.edit_item(|it| patch::put(it, &format!("/steps/{}", self.step), None)),
            Message::TakeMoment(destination) => self.take_moment(desk, destination),
            Message::Opened(Ok(sequence)) => self.add_all(&sequence),
            Message::Opened(Err(problem)) => self.remark = Some(problem),
            Message::Paste(address) => self.paste(desk, &address),
            Message::Remove => {
                if window().confirm_with_message(&desk.say(say!("build.remove_sure"))) == Ok(true) {
                    self.edit(|sequence| patch::put(sequence, &self.pointer(), None));
                }
            }
            Message::MoveUp => self.current = self.move_up("/exercises", self.current),
            Message::Type(text) => self.editor.borrow_mut().type_text(text),
            Message::Parsed(text, parsed) => self.editor.borrow_mut().take_parse(text, parsed),
            Message::ToLine(line) => {
                self.tab = Tab::Text;
                self.line = line;
            }
            Message::DiscardText => self.editor.borrow_mut().discard_text(),
            Message::Tried(answer, true) => {
                self.edit_item(|exercise| patch::put(exercise, "/solution", Some(brief_value(&answer))));
                self.recorded = true;
            }
            Message::Tried(_, false) => {}
            Message::Undo => self.editor.borrow_mut().undo(),
            Message::Redo => self.editor.borrow_mut().redo(),
            Message::CatchUp => self.editor.borrow_mut().catch_up(),
        }
        if let Some(count) = self.count() {
            self.current = self.current.min(count.saturating_sub(1));
        }
        // A built-in lesson has its steps elsewhere, and is only tried.
        if let Some(last) = self.step_count().checked_sub(1) {
            self.step = self.step.min(last);
        }
        self.ask_for_parse(context);
        draft::warn_if_unsaved(&self.editor.borrow());
        true
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if let Some(line) = self.line.take() {
            code_box::select_line(&self.area, line);
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        self.page(context)
    }
}

impl Builder {
    /// Of the item on show.
    fn pointer(&self) -> String {
        format!("/exercises/{}", self.current)
    }

    /// `None` while a typed text cannot be read.
    fn count(&self) -> Option<usize> {
        Some(items(&self.editor.borrow().sequence().ok()?).len())
    }

    fn edit(&self, change: impl FnOnce(&mut Value)) {
        self.editor.borrow_mut().edit(change);
    }

    fn edit_item(&self, change: impl FnOnce(&mut Value)) {
        self.edit(|sequence| {
            if let Some(item) = sequence.pointer_mut(&self.pointer()) {
                change(item);
            }
        });
    }

    /// Of the item on show. An exercise has none.
    fn step_count(&self) -> usize {
        let sequence = self.editor.borrow().sequence().unwrap_or_default();
        items(&sequence).get(self.current).and_then(|item| item["steps"].as_array()).map_or(0, Vec::len)
    }

    /// Each lesson that is written out, with its index.
    fn own_lessons(&self) -> Vec<(usize, Value)> {
        let sequence = self.editor.borrow().sequence().unwrap_or_default();
        items(&sequence).iter().cloned().enumerate().filter(|(_, item)| item.get("steps").is_some()).collect()
    }

    fn select(&mut self, index: usize) {
        self.current = index;
        self.step = 0;
    }

    /// Shows the first of them.
    fn add(&mut self, title: Option<String>, items: Vec<Value>) {
        self.editor.borrow_mut().catch_up();
        let first = self.editor.borrow_mut().add_over_sample(title, items);
        self.select(first.unwrap_or(self.current));
    }

    /// One who asks for another exercise has seen the sample, and keeps it.
    fn add_exercise(&mut self, desk: &Desk) {
        self.editor.borrow_mut().catch_up();
        let count = self.count().unwrap_or(self.current);
        let mut blank = draft::blank(&desk.page);
        blank["title"] = desk.say(say!("build.numbered", n = count + 1)).into();
        self.select(count);
        self.editor.borrow_mut().add(None, vec![draft::renamed(blank)]);
    }

    fn add_new(&mut self, desk: &Desk, new: New) {
        let item = match new {
            New::Exercise => return self.add_exercise(desk),
            New::Lesson => draft::renamed(lesson::blank(json!({ "scenario": FIRST_SCENARIO }), &desk.page.words)),
            New::Copy(id) => draft::renamed(Item::built_in(&id, &desk.course).expect("the menu has it").to_value()),
            New::BuiltIn(id) => id.into(),
        };
        self.add(None, vec![item]);
    }

    fn add_all(&mut self, sequence: &Sequence) {
        self.add(sequence.title.clone(), sequence.written_items());
    }

    fn add_step(&mut self, desk: &Desk, figure: Option<Value>) {
        self.step = self.step_count();
        self.edit_item(|it| lesson::add_step(it, figure, &desk.page.words));
    }

    fn take_moment(&mut self, desk: &Desk, destination: Destination) {
        // While a typed text cannot be read, the moment waits in the address.
        if self.count().is_none() {
            return;
        }
        let Some(moment) = self.moment.take() else { return };
        self.tab = Tab::Write;
        let pasted = Pasted::read(&moment, &desk.course);
        let is_a_run = matches!(pasted, Ok(Pasted::Run { .. }));
        match (pasted, destination) {
            (Ok(Pasted::Run { figure, .. }), Destination::NewStep { lesson }) => {
                self.select(lesson);
                self.add_step(desk, Some(figure));
            }
            (Ok(Pasted::Run { figure, .. }), Destination::Step { lesson, step }) => {
                self.select(lesson);
                self.step = step;
                self.replace_figure(figure);
            }
            (Ok(Pasted::Run { figure, .. }), Destination::NewLesson) => {
                self.add(None, vec![draft::renamed(lesson::blank(figure, &desk.page.words))]);
            }
            (Ok(Pasted::Items(sequence)), _) => self.add_all(&sequence),
            (Err(problem), _) => self.remark = Some(text::problem(&problem)),
        }
        self.placed = is_a_run.then(|| self.placement(desk));
        route::replace("#build");
    }

    /// Says what the step on show has been given.
    fn placement(&self, desk: &Desk) -> Phrase {
        let sequence = self.editor.borrow().sequence().unwrap_or_default();
        let step = &sequence["exercises"][self.current]["steps"][self.step];
        let scenario = lesson::scenario_name(&step["figure"], &desk.page.words);
        say!("build.moment_placed", n = self.step + 1, scenario = scenario)
    }

    fn replace_figure(&self, figure: Value) {
        self.edit_item(|lesson| patch::put(lesson, &format!("/steps/{}/figure", self.step), Some(figure)));
    }

    fn paste(&mut self, desk: &Desk, address: &str) {
        match Pasted::read(address, &desk.course) {
            Ok(Pasted::Run { figure, .. }) if self.step_count() > 0 => self.replace_figure(figure),
            Ok(Pasted::Run { scenario, .. }) => self.edit_item(|it| exercise::replace_scenario(it, scenario)),
            Ok(Pasted::Items(sequence)) => {
                self.add_all(&sequence);
                self.remark = Some(say!("build.pasted_exercises"));
            }
            Err(problem) => self.remark = Some(text::problem(&problem)),
        }
    }

    /// Gives where that item of the list then stands.
    fn move_up(&self, list: &str, index: usize) -> usize {
        let Some(earlier) = index.checked_sub(1) else { return index };
        self.edit(|sequence| {
            if let Some(all) = sequence.pointer_mut(list).and_then(Value::as_array_mut) {
                all.swap(earlier, index);
            }
        });
        earlier
    }

    fn ask_for_parse(&mut self, context: &Context<Self>) {
        let unparsed = self.editor.borrow().unparsed_text().map(str::to_owned);
        if unparsed == self.parsing {
            return;
        }
        self.parsing = unparsed.clone();
        if let Some(text) = unparsed {
            context.link().send_future(async move {
                let parsed = yaml_worker::parse(&text).await;
                Message::Parsed(text, parsed)
            });
        }
    }
}
