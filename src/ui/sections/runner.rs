//! Keeps one worker warm for requests that replace each other.

use crate::ui::worker::{Job, Worker};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

#[derive(Clone, Default)]
pub struct Runner(Rc<State>);

#[derive(Default)]
struct State {
    worker: RefCell<Option<Worker>>,
    busy: Cell<bool>,
    /// Rises when a request is abandoned, so that its reply is not taken for a later one's.
    turn: Cell<u32>,
}

impl Runner {
    /// Loads the worker, if that is still to do.
    pub fn warm(&self) -> Option<Worker> {
        let worker = self.0.worker.take().or_else(Worker::start);
        self.0.worker.replace(worker.clone());
        worker
    }

    /// A busy worker cannot be interrupted, so it is given up.
    pub fn abandon(&self) {
        self.0.turn.set(self.0.turn.get() + 1);
        if self.0.busy.take() {
            self.0.worker.take().inspect(Worker::cancel);
        }
    }

    /// `on_reply` gets `None` if the worker failed, and is not called if the request is abandoned.
    pub fn ask<Reply: DeserializeOwned>(
        &self,
        job: Job,
        request: impl Serialize + 'static,
        on_progress: impl Fn(&str) + 'static,
        on_reply: impl FnOnce(Option<Reply>) + 'static,
    ) {
        self.abandon();
        let (state, turn, worker) = (self.0.clone(), self.0.turn.get(), self.warm());
        state.busy.set(true);
        spawn_local(async move {
            let reply = async { worker?.ask(job, &request, on_progress).await }.await;
            if state.turn.get() == turn {
                state.busy.set(false);
                if reply.is_none() {
                    state.worker.take();
                }
                on_reply(reply);
            }
        });
    }
}
