//! Check your own service. A paste lives only in this component: never in the address, and never in storage.

mod findings;
mod job;
mod paste;
mod replay;
mod values;

pub use job::answer;

use super::page::SectionProps;
use crate::import::{Edits, Input};
use crate::say;
use crate::ui::worker::{Job, Worker};
use gloo::timers::callback::Timeout;
use job::{Reply, Request};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

/// The pause in typing after which the drills run.
const TYPING_MS: u32 = 300;

/// All that the user has given.
#[derive(Clone, Default, PartialEq)]
struct Given {
    text: String,
    files: Vec<Input>,
    edits: Edits,
}

enum Change {
    Type(String),
    Add(Vec<Input>),
    Remove(usize),
    Edit(String, String),
    UndoEdits,
    /// Starts again with this text.
    Reset(&'static str),
}

impl Reducible for Given {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut given = Rc::unwrap_or_clone(self);
        match change {
            Change::Type(text) => given.text = text,
            Change::Add(files) => {
                // Files come last, so the services keep their places. The cluster may be another.
                given.files.extend(files);
                given.edits.retain(|pointer, _| pointer.starts_with("/services/"));
                return Rc::new(given);
            }
            Change::Remove(index) => drop(given.files.remove(index)),
            Change::Edit(pointer, text) => return Rc::new(given.edited(pointer, text)),
            Change::UndoEdits => {}
            Change::Reset(text) => given = Self { text: text.to_owned(), ..Self::default() },
        }
        // With other inputs, a pointer may mean another service's value.
        Rc::new(Self { edits: Edits::new(), ..given })
    }
}

impl Given {
    fn edited(mut self, pointer: String, text: String) -> Self {
        self.edits.insert(pointer, text);
        self
    }
}

/// Keeps one worker warm, and gives it up when a newer request arrives while it is busy.
#[derive(Default)]
struct Runner {
    worker: RefCell<Option<Worker>>,
    busy: Cell<bool>,
    turn: Cell<u32>,
    /// Of the text in the last request.
    length: Cell<usize>,
}

impl Runner {
    fn abandon(&self) {
        self.turn.set(self.turn.get() + 1);
        if self.busy.take() {
            self.worker.take().inspect(Worker::cancel);
        }
    }

    /// A keystroke waits for the next one. A paste, a file or an edit does not.
    fn patience(&self, request: &Request) -> u32 {
        let length = request.inputs.iter().map(|input| input.text.chars().count()).sum();
        if self.length.replace(length).abs_diff(length) == 1 { TYPING_MS } else { 0 }
    }

    fn warm(&self) -> Option<Worker> {
        let worker = self.worker.take().or_else(Worker::start);
        self.worker.replace(worker.clone());
        worker
    }

    /// `None` if it was abandoned.
    async fn run(&self, request: &Request, failure: String, progress: impl Fn(&str)) -> Option<Reply> {
        let turn = self.turn.get();
        self.busy.set(true);
        let reply = async { self.warm()?.ask(Job::Check, request, progress).await }.await;
        if self.turn.get() != turn {
            return None;
        }
        self.busy.set(false);
        Some(reply.unwrap_or_else(|| {
            self.worker.take();
            Reply { error: Some(failure), ..Reply::default() }
        }))
    }
}

#[function_component]
pub(super) fn Section(SectionProps { page }: &SectionProps) -> Html {
    let (given, runner) = (use_reducer(Given::default), use_memo((), |()| Runner::default()));
    let (reply, progress) = (use_state(|| None::<Rc<Reply>>), use_state(|| None::<String>));
    let pasted = (!given.text.trim().is_empty())
        .then(|| Input { name: page.say(say!("check.paste")), text: given.text.clone() });
    let inputs = pasted.into_iter().chain(given.files.clone()).collect();
    let request = Request { inputs, edits: given.edits.clone(), language: page.language.to_owned() };
    use_effect_with(request, {
        let (runner, reply, progress, failure) =
            (runner.clone(), reply.clone(), progress.clone(), page.say(say!("check.no_worker")));
        move |request: &Request| {
            let (request, own) = (request.clone(), runner.clone());
            progress.set((!request.inputs.is_empty()).then(|| "0".to_owned()));
            let timer = if request.inputs.is_empty() {
                reply.set(None);
                None
            } else {
                runner.warm();
                let patience = runner.patience(&request);
                let run = async move {
                    if let Some(done) =
                        own.run(&request, failure, |percent| progress.set(Some(percent.to_owned()))).await
                    {
                        reply.set(Some(Rc::new(done)));
                        progress.set(None);
                    }
                };
                Some(Timeout::new(patience, move || spawn_local(run)))
            };
            move || {
                drop(timer);
                runner.abandon();
            }
        }
    });
    let dispatcher = given.dispatcher();
    let change = Callback::from(move |change| dispatcher.dispatch(change));
    let warm = Callback::from(move |()| drop(runner.warm()));
    let error = reply.as_ref().and_then(|reply| reply.error.clone());
    html! {
        <>
            <div class="introduction">
                <h1>{page.say(say!("check.heading"))}</h1>
                <p>{page.say(say!("check.lead"))}</p>
            </div>
            <paste::Paste page={page.clone()} given={(*given).clone()} change={change.clone()} {warm} />
            <div class="check-status">
                <p class="error" role="alert">{error}</p>
                if let Some(percent) = (*progress).clone() {
                    <label class="row hint">{page.say(say!("check.working"))}<progress max="100" value={percent} /></label>
                }
            </div>
            if let Some(reply) = (*reply).clone() {
                <div class="check-results" aria-busy={progress.is_some().to_string()}>
                    <findings::Findings page={page.clone()} reply={reply.clone()} />
                    {values::view(page, &reply, !given.edits.is_empty(), &change)}
                </div>
            }
        </>
    }
}
