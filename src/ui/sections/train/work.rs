//! The page's side of the worker: one request at a time, with progress and a way to cancel.

use super::answer::{News, Request};
use super::desk::Desk;
use super::kept::use_kept;
use crate::phrase::Phrase;
use crate::say;
use crate::ui::element::button;
use crate::ui::sections::runner::Runner;
use crate::ui::worker::Job;
use serde::de::DeserializeOwned;
use std::marker::PhantomData;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Halt {
    Cancelled,
    Failed,
}

/// The request that was halted, and why. `Kept` holds one value of each type, so `Reply` tells one figure's from another's.
type Halted<Reply> = Option<(Request, Halt, PhantomData<Reply>)>;

pub struct Work<Reply> {
    /// The last reply, which stays while the next is awaited.
    pub latest: Option<Rc<Reply>>,
    /// The request has no reply yet.
    pub pending: bool,
    pub news: Rc<News>,
    halt: Option<Halt>,
    cancel: Callback<MouseEvent>,
    again: Callback<MouseEvent>,
}

/// Asks whenever the request changes, and drops any work on the one before. A reply or a halt outlives the figure.
#[hook]
pub fn use_work<Reply>(desk: &Desk, request: Option<Request>) -> Work<Reply>
where
    Reply: DeserializeOwned + 'static,
{
    let answered = use_kept::<Option<(Request, Rc<Reply>)>>(&desk.kept);
    let halt = use_kept::<Halted<Reply>>(&desk.kept);
    let news = use_state(Rc::<News>::default);
    let runner = (*use_memo((), |()| Runner::default())).clone();
    let unanswered = request.filter(|request| answered.as_ref().is_none_or(|(asked, _)| asked != request));
    let pending = unanswered.is_some();
    let wanted = unanswered.clone().filter(|request| halt.as_ref().is_none_or(|(halted, ..)| halted != request));
    let handles = (answered.setter(), news.setter(), halt.setter());
    use_effect_with(wanted.clone(), move |request| {
        let (answered, news, halt) = handles;
        if let Some(request) = request.clone() {
            news.set(Rc::default());
            halt.set(None);
            let on_news = move |text: &str| news.set(Rc::new(serde_json::from_str(text).unwrap_or_default()));
            runner.ask(Job::Train, request.clone(), on_news, move |reply: Option<Reply>| match reply {
                Some(reply) => answered.set(Some((request, Rc::new(reply)))),
                None => halt.set(Some((request, Halt::Failed, PhantomData))),
            });
        }
        move || runner.abandon()
    });
    let (stop, resume) = (halt.setter(), halt.setter());
    Work {
        latest: answered.as_ref().map(|(_, reply)| reply.clone()),
        pending,
        news: (*news).clone(),
        halt: if wanted.is_none() { halt.as_ref().map(|&(_, halt, _)| halt) } else { None },
        cancel: Callback::from(move |_| {
            stop.set(unanswered.clone().map(|request| (request, Halt::Cancelled, PhantomData)))
        }),
        again: Callback::from(move |_| resume.set(None)),
    }
}

impl<Reply> Work<Reply> {
    /// What a button that starts the work does: `ask` at first, ask again after a halt, and otherwise nothing.
    pub fn starter(&self, ask: Option<Callback<MouseEvent>>) -> Option<Callback<MouseEvent>> {
        ask.or_else(|| self.halt.filter(|_| self.pending).map(|_| self.again.clone()))
    }

    /// For a figure that goes on showing the last reply.
    pub fn status(&self, desk: &Desk) -> Html {
        self.status_saying(desk, say!("train.work.cancelled"))
    }

    /// A progress bar while it runs, and why it stopped if it did.
    pub fn status_saying(&self, desk: &Desk, cancelled: Phrase) -> Html {
        let working = desk.say(say!("ui.working"));
        let (words, action) = match self.halt {
            _ if !self.pending => return Html::default(),
            None => (working.clone(), button("", desk.say(say!("ui.cancel")), self.cancel.clone())),
            Some(halt) => (
                desk.say(if halt == Halt::Failed { say!("train.work.failed") } else { cancelled }),
                button("", desk.say(say!("train.work.again")), self.again.clone()),
            ),
        };
        html! {
            <div class="row work">
                <span class="hint" role="status">{words}</span>
                if self.halt.is_none() { <progress max="1" value={format!("{:.3}", self.news.done)} aria-label={working} /> }
                {action}
            </div>
        }
    }
}
