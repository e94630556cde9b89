//! Where an instructor writes exercises: a form, the file itself, a try-out and the handout.

mod draft;
mod fields;
mod handout;
mod presets;

use super::attempt::Attempt;
use super::controls::{file_button, menu, tab};
use super::{Desk, DeskProps, notice};
use crate::course::{Answer, Workbook};
use crate::phrase::Phrase;
use crate::scenario::read::{Document, json};
use crate::scenario::{Problem, brief_value, patch};
use crate::ui::element::{button, element};
use crate::ui::form::Form;
use crate::ui::yaml_worker;
use crate::{say, text};
use draft::Draft;
use serde_json::Value;
use std::rc::Rc;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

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
    /// A built-in exercise to copy, or none for a new one.
    Add(Option<String>),
    Opened(Result<Workbook, Phrase>),
    Remove,
    MoveUp,
    Type(String),
    Parsed(String, Result<Value, Phrase>),
    Tried(Answer, bool),
    Complain(Phrase),
}

pub struct Builder {
    draft: Draft,
    current: usize,
    tab: Tab,
    /// What is in the text tab, while that differs from the draft as it would be printed.
    typed: Option<String>,
    problem: Option<Phrase>,
    /// The try-out has just given the solution.
    recorded: bool,
}

impl Component for Builder {
    type Message = Message;
    type Properties = DeskProps;

    fn create(context: &Context<Self>) -> Self {
        let draft = Draft::recall(&context.props().desk.page);
        Self { draft, current: 0, tab: Tab::Write, typed: None, problem: None, recorded: false }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let desk = &context.props().desk;
        let earlier_problem = self.problem.take();
        match message {
            Message::Tab(tab) => (self.tab, self.recorded) = (tab, false),
            Message::Select(index) => (self.current, self.recorded) = (index, false),
            Message::Edit(value) => (self.draft.value, self.typed) = (value, None),
            Message::Add(id) => {
                let copy = id.and_then(|id| desk.course.exercise(&id)).map(|exercise| exercise.to_value());
                let title = desk.say(say!("build.numbered", n = self.draft.exercises().len() + 1));
                let blank = || {
                    let mut blank = draft::blank(&desk.page);
                    blank["title"] = title.into();
                    blank
                };
                self.add([draft::renamed(copy.unwrap_or_else(blank))]);
            }
            Message::Opened(Ok(workbook)) => self.add(workbook.exercises.iter().map(|exercise| exercise.to_value())),
            Message::Opened(Err(problem)) | Message::Complain(problem) => self.problem = Some(problem),
            Message::Remove => {
                if gloo::utils::window().confirm_with_message(&desk.say(say!("build.remove_sure"))) == Ok(true) {
                    patch::put(&mut self.draft.value, &format!("/exercises/{}", self.current), None);
                    self.typed = None;
                }
            }
            Message::MoveUp => {
                self.draft.value["exercises"]
                    .as_array_mut()
                    .into_iter()
                    .for_each(|all| all.swap(self.current - 1, self.current));
                (self.current, self.typed) = (self.current - 1, None);
            }
            Message::Type(typed) => {
                (self.typed, self.problem) = (Some(typed.clone()), earlier_problem);
                context.link().send_future(async move {
                    let parsed = yaml_worker::parse(&typed).await.and_then(Draft::from_document);
                    Message::Parsed(typed, parsed.map_err(|problem| text::problem(&problem)))
                });
            }
            Message::Parsed(text, _) if Some(&text) != self.typed.as_ref() => self.problem = earlier_problem,
            Message::Parsed(_, Ok(value)) => self.draft.value = value,
            Message::Parsed(_, Err(problem)) => self.problem = Some(problem),
            Message::Tried(answer, passed) => {
                if passed {
                    let pointer = format!("/exercises/{}/solution", self.current);
                    patch::put(&mut self.draft.value, &pointer, Some(brief_value(&answer)));
                    (self.recorded, self.typed) = (true, None);
                }
            }
        }
        self.current = self.current.min(self.draft.exercises().len().saturating_sub(1));
        self.problem = self.problem.take().or(self.draft.keep().err());
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (desk, link) = (&context.props().desk, context.link());
        let tabs = [
            (Tab::Write, say!("build.write")),
            (Tab::Text, say!("build.text")),
            (Tab::Try, say!("build.try")),
            (Tab::HandOut, say!("build.hand_out")),
        ];
        let tabs =
            tabs.map(|(it, name)| tab(&desk.say(name), it == self.tab, link.callback(move |_| Message::Tab(it))));
        let form =
            Form { words: desk.page.words.clone(), value: &self.draft.value, on_change: link.callback(Message::Edit) };
        let (body, fault) = self.body(context, &form);
        html! {
            <div class="builder">
                <div class="row trail"><a href="#">{"← "}{desk.say(say!("site.course"))}</a></div>
                <div class="welcome"><h1 tabindex="-1">{desk.say(say!("build.title"))}</h1><p>{desk.say(say!("build.about"))}</p></div>
                {self.sequence(context, &form)}
                <div class="row tabs">{Vec::from(tabs)}</div>
                <div>{body}</div>
                <div class="faults-found">{notice(&desk.page, self.problem.as_ref().or(fault.as_ref()))}</div>
            </div>
        }
    }
}

/// The form shows no paths, so a goal is named by its place there.
fn in_the_form(problem: &Problem) -> Phrase {
    let goal = || problem.path.as_str().strip_prefix("goals[")?.split_once(']')?.0.parse::<usize>().ok();
    match goal() {
        Some(index) => say!("build.in_goal", n = index + 1, cause = problem.cause.clone()),
        None => text::problem(problem),
    }
}

/// The first thing in it that does nothing.
fn first_warning(workbook: &Workbook) -> Option<Phrase> {
    let warning = workbook.exercises.iter().find_map(|exercise| exercise.warnings().into_iter().next())?;
    Some(say!("site.warning", it = text::problem(&warning)))
}

fn fault_or_warning(checked: Result<Workbook, Phrase>) -> Option<Phrase> {
    checked.map_or_else(Some, |workbook| first_warning(&workbook))
}

impl Builder {
    fn add(&mut self, exercises: impl IntoIterator<Item = Value>) {
        (self.current, self.typed) = (self.draft.exercises().len(), None);
        exercises.into_iter().for_each(|exercise| patch::put(&mut self.draft.value, "/exercises/-", Some(exercise)));
    }

    fn sequence(&self, context: &Context<Self>, form: &Form) -> Html {
        let (desk, link) = (&context.props().desk, context.link());
        let items = self.draft.exercises().iter().enumerate().map(|(index, exercise)| {
            let label = format!("{}. {}", index + 1, exercise["title"].as_str().unwrap_or_default());
            tab(&label, index == self.current, link.callback(move |_| Message::Select(index)))
        });
        let copies =
            desk.course.exercises.iter().filter(|it| it.scenario.is_some()).map(|it| (it.id.clone(), it.title.clone()));
        let opener = link.clone();
        let when = |can: bool, label, message: fn() -> Message| {
            element("button", "quiet").clicks(can.then(|| link.callback(move |_| message()))).labelled(&desk.say(label))
        };
        html! {
            <section class="card">
                <div class="fields">{form.text("/title", say!("build.sequence_title"))}</div>
                <div class="row tabs">{items.collect::<Html>()}</div>
                <div class="row">
                    {button("", desk.say(say!("build.new")), link.callback(|_| Message::Add(None)))}
                    {menu(desk.say(say!("build.copy")), copies, link.callback(|id| Message::Add(Some(id))))}
                    {file_button(desk.say(say!("build.open")), Workbook::read, move |read| opener.send_message(Message::Opened(read)))}
                    {when(self.current > 0, say!("build.move_up"), || Message::MoveUp)}
                    {when(!self.draft.exercises().is_empty(), say!("build.remove"), || Message::Remove)}
                </div>
            </section>
        }
    }

    /// The open tab, and what is wrong with what it shows.
    fn body(&self, context: &Context<Self>, form: &Form) -> (Html, Option<Phrase>) {
        let (desk, link) = (&context.props().desk, context.link());
        let read = |document: &Document| Workbook::read(document).map_err(|problem| in_the_form(&problem));
        let current = self.draft.exercises().get(self.current).map(|it| read(&it.clone().into()));
        match (self.tab, current) {
            (Tab::Text, _) => {
                let value = self.typed.clone().unwrap_or_else(|| text::pretty(&self.draft.value));
                let fault = json::parse(&value).unwrap_or_else(|_| self.draft.value.clone().into());
                let oninput = link.callback(|it: InputEvent| {
                    Message::Type(it.target_unchecked_into::<HtmlTextAreaElement>().value())
                });
                let label = desk.say(say!("build.text_label"));
                (
                    html! { <label class="field">{label}<textarea class="source" rows="26" spellcheck="false" {value} {oninput} /></label> },
                    fault_or_warning(Workbook::read(&fault).map_err(|problem| text::problem(&problem))),
                )
            }
            (_, None) => (Html::default(), None),
            (Tab::Write, Some(checked)) => {
                let fields =
                    fields::exercise(form, &format!("/exercises/{}", self.current), &link.callback(Message::Complain));
                (html! { <section class="card" key={self.current}>{fields}</section> }, fault_or_warning(checked))
            }
            (Tab::Try, Some(Err(problem))) => (Html::default(), Some(problem)),
            (Tab::Try, Some(Ok(workbook))) => {
                (self.try_out(desk, workbook, link.callback(|(answer, passed)| Message::Tried(answer, passed))), None)
            }
            (Tab::HandOut, _) => match self.first_fault().map_or_else(|| read(&self.draft.value.clone().into()), Err) {
                Ok(workbook) => {
                    let warning = first_warning(&workbook);
                    (html! { <handout::Handout page={desk.page.clone()} workbook={Rc::new(workbook)} /> }, warning)
                }
                Err(problem) => (Html::default(), Some(problem)),
            },
        }
    }

    /// By the number that its button has, rather than by its index in the file.
    fn first_fault(&self) -> Option<Phrase> {
        self.draft.exercises().iter().enumerate().find_map(|(index, exercise)| {
            let problem = in_the_form(&Workbook::read(&exercise.clone().into()).err()?);
            Some(say!(
                "build.fault",
                n = index + 1,
                title = exercise["title"].as_str().unwrap_or_default(),
                problem = problem
            ))
        })
    }

    fn try_out(&self, desk: &Desk, mut workbook: Workbook, on_verdict: Callback<(Answer, bool)>) -> Html {
        // Without it, so that recording one does not make this another exercise.
        workbook.exercises[0].solution = None;
        let exercise = Rc::new(workbook.exercises.remove(0));
        let note = if self.recorded { say!("build.recorded") } else { say!("build.try_about") };
        let key = format!("{} {}", self.current, exercise.id);
        html! { <><p class="hint" role="status">{desk.say(note)}</p><div><Attempt {key} page={desk.page.clone()} {exercise} {on_verdict} /></div></> }
    }
}
