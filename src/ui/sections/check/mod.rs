//! Check your own service. A paste lives only in this component: never in the address, and never in storage.

mod answer;
mod drills;
mod events;
mod examples;
mod files;
mod findings;
mod fixes;
mod held;
mod job;
mod missing;
mod paste;
mod profile;
mod replay;
mod status;
mod text_box;
mod tone;
mod values;

pub use job::answer;

use super::page::{Page, SectionProps};
use super::runner::Runner;
use crate::import::given::{Change, Editor};
use crate::say;
use crate::ui::worker::Job;
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use job::{Remedy, Reply, Request};
use status::Status;
use std::rc::Rc;
use text_box::TextBox;
use web_sys::Element;
use yew::prelude::*;

/// The pause in typing after which the drills run.
const TYPING_MS: u32 = 300;

/// The last reply, and the percentage done of the next while it is awaited. A new `attempt` asks again.
#[hook]
fn use_drills(page: &Page, request: Request, attempt: u32, runner: Runner) -> (Option<Rc<Reply>>, Option<String>) {
    let reply = use_state(|| None::<Rc<Reply>>);
    let progress = use_state(|| None::<String>);
    let last_length = use_mut_ref(|| 0);
    let answered = reply.setter();
    let advanced = progress.setter();
    use_effect_with((request, page.clone(), attempt), move |(request, page, _)| {
        let length: usize = request.inputs.iter().map(|input| input.text.chars().count()).sum();
        // A keystroke waits for the next one. A paste, a file or an edit does not.
        let length_before = last_length.replace(length);
        let delay = if length_before.abs_diff(length) == 1 { TYPING_MS } else { 0 };
        let is_empty = request.inputs.is_empty();
        advanced.set((!is_empty).then(|| "0".to_owned()));
        if is_empty {
            answered.set(None);
        }
        let timer = (!is_empty).then(|| {
            let runner = runner.clone();
            let finished = advanced.clone();
            let error = Some(page.say(say!("check.no_worker")));
            let failure = Reply { error, remedy: Some(Remedy::TryAgain), ..Reply::default() };
            let on_progress = move |percent: &str| advanced.set(Some(percent.to_owned()));
            let on_reply = move |reply: Option<Reply>| {
                answered.set(Some(Rc::new(reply.unwrap_or(failure))));
                finished.set(None);
            };
            let message = (request.clone(), page.words.clone());
            runner.warm();
            Timeout::new(delay, move || runner.ask(Job::Check, message, on_progress, on_reply))
        });
        move || {
            drop(timer);
            runner.abandon();
        }
    });
    ((*reply).clone(), (*progress).clone())
}

/// Brings the first result of each paste into view, with the box still above it for the next paste.
#[hook]
fn use_reveal(editor: &Editor, reply: Option<Rc<Reply>>) {
    let revealed = use_mut_ref(Vec::new);
    let sources = editor.given().sources.clone();
    let has_just_arrived = editor.has_just_arrived;
    use_effect_with(reply, move |reply| {
        let revealed_before = revealed.replace(sources.clone());
        let is_new = revealed_before != sources;
        if is_new && has_just_arrived && reply.as_ref().is_some_and(|reply| reply.error.is_none()) {
            document().query_selector(".check-paste").ok().flatten().iter().for_each(Element::scroll_into_view);
        }
    });
}

#[component]
pub(super) fn Section(SectionProps { page }: &SectionProps) -> Html {
    let (editor, change) = held::use_editor();
    let runner = use_memo((), |()| Runner::default());
    let attempts = use_state(|| 0);
    let visits = use_state(|| 0);
    let given = editor.given();
    let request = Request { inputs: given.inputs(&page.words), corrections: given.corrections.clone() };
    let (reply, progress) = use_drills(page, request, *attempts, (*runner).clone());
    use_reveal(&editor, reply.clone());
    let warm = Callback::from(move |()| drop(runner.warm()));
    let fault = reply.as_ref().and_then(|reply| status::faulty_line(page, given, reply));
    let error_line = fault.as_ref().filter(|(name, _)| editor.open() == Some(name)).map(|&(_, line)| line);
    let is_short = editor.has_just_arrived && reply.as_ref().is_some_and(|reply| reply.error.is_none());
    let text_box = html! {
        <TextBox page={page.clone()} text={editor.text().to_owned()} {error_line} visits={*visits} {is_short} change={change.clone()} {warm} />
    };
    let go_to = change.reform(move |name| {
        visits.set(*visits + 1);
        Change::Open(Some(name))
    });
    let try_again = Callback::from(move |_| attempts.set(*attempts + 1));
    html! {
        <>
            <div class="introduction">
                <h1>{page.say(say!("check.heading"))}</h1>
                <p>{page.say(say!("check.lead"))}</p>
            </div>
            <paste::Paste page={page.clone()} editor={editor.clone()} change={change.clone()}>{text_box}</paste::Paste>
            {Status { page, given, reply: reply.as_deref(), progress: progress.clone(), go_to, try_again }.view()}
            if let Some(reply) = reply {
                <div class="check-results" aria-busy={progress.is_some().to_string()}>
                    <findings::Findings page={page.clone()} reply={reply.clone()}>
                        {missing::view(page, &reply, &given.corrections, &change)}
                    </findings::Findings>
                    {values::view(page, &reply, !given.corrections.is_empty(), answer::ticker(page, &reply, progress.is_some()), &change)}
                </div>
            }
        </>
    }
}
