//! Check your own service. A paste lives only in this component: never in the address, and never in storage.

mod findings;
mod given;
mod job;
mod paste;
mod replay;
mod values;

pub use job::answer;

use super::page::{Page, SectionProps};
use super::runner::Runner;
use crate::import::Input;
use crate::say;
use crate::ui::worker::Job;
use given::{Change, Given};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use job::{Reply, Request};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// The pause in typing after which the drills run.
const TYPING_MS: u32 = 300;

/// The last reply, and the percentage done of the next while it is awaited.
#[hook]
fn use_drills(page: &Page, request: Request, runner: Runner) -> (Option<Rc<Reply>>, Option<String>) {
    let (reply, progress) = (use_state(|| None::<Rc<Reply>>), use_state(|| None::<String>));
    let last_length = use_mut_ref(|| 0);
    let (answered, advanced) = (reply.setter(), progress.setter());
    use_effect_with((request, page.clone()), move |(request, page)| {
        let length: usize = request.inputs.iter().map(|input| input.text.chars().count()).sum();
        // A keystroke waits for the next one. A paste, a file or an edit does not.
        let patience = if last_length.replace(length).abs_diff(length) == 1 { TYPING_MS } else { 0 };
        let is_empty = request.inputs.is_empty();
        advanced.set((!is_empty).then(|| "0".to_owned()));
        if is_empty {
            answered.set(None);
        }
        let timer = (!is_empty).then(|| {
            let (runner, finished) = (runner.clone(), advanced.clone());
            let failure = Reply { error: Some(page.say(say!("check.no_worker"))), ..Reply::default() };
            let on_progress = move |percent: &str| advanced.set(Some(percent.to_owned()));
            let on_reply = move |reply: Option<Reply>| {
                answered.set(Some(Rc::new(reply.unwrap_or(failure))));
                finished.set(None);
            };
            let message = (request.clone(), page.words.clone());
            runner.warm();
            Timeout::new(patience, move || runner.ask(Job::Check, message, on_progress, on_reply))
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
fn use_reveal(given: &Given, reply: Option<Rc<Reply>>) {
    let revealed = use_mut_ref(|| (String::new(), 0));
    let (inputs, pasted) = ((given.text.clone(), given.files.len()), given.pasted);
    use_effect_with(reply, move |reply| {
        let is_new = revealed.replace(inputs.clone()) != inputs;
        if is_new && pasted && reply.as_ref().is_some_and(|reply| reply.error.is_none()) {
            document().query_selector(".check-paste").ok().flatten().iter().for_each(Element::scroll_into_view);
        }
    });
}

#[component]
pub(super) fn Section(SectionProps { page }: &SectionProps) -> Html {
    let (given, runner) = (use_reducer(Given::default), use_memo((), |()| Runner::default()));
    let pasted = (!given.text.trim().is_empty())
        .then(|| Input { name: page.say(say!("check.paste")), text: given.text.clone() });
    let inputs = pasted.into_iter().chain(given.files.clone()).collect();
    let (reply, progress) = use_drills(page, Request { inputs, edits: given.edits.clone() }, (*runner).clone());
    use_reveal(&given, reply.clone());
    let dispatcher = given.dispatcher();
    let change = Callback::from(move |change| dispatcher.dispatch(change));
    let warm = Callback::from(move |()| drop(runner.warm()));
    let error = reply.as_ref().and_then(|reply| reply.error.clone());
    let answered = reply.is_some() && error.is_none();
    html! {
        <>
            <div class="introduction">
                <h1>{page.say(say!("check.heading"))}</h1>
                <p>{page.say(say!("check.lead"))}</p>
            </div>
            <paste::Paste page={page.clone()} given={(*given).clone()} change={change.clone()} {answered} {warm} />
            <div class="check-status">
                <p class="error" role="alert">{error}</p>
                if let Some(percent) = progress.clone() {
                    <label class="row hint">{page.say(say!("check.working"))}<progress max="100" value={percent} /></label>
                }
            </div>
            if let Some(reply) = reply {
                <div class="check-results" aria-busy={progress.is_some().to_string()}>
                    <findings::Findings page={page.clone()} reply={reply.clone()} />
                    {values::view(page, &reply, !given.edits.is_empty(), findings::ticker(page, &reply, progress.is_some()), &change)}
                </div>
            }
        </>
    }
}
