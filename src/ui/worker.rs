//! Heavy work runs in a worker that loads on demand. Requests, progress and replies are JSON.

use gloo::events::EventListener;
use js_sys::{Array, Promise};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, WorkerOptions, WorkerType};

#[derive(Clone, Copy)]
pub enum Job {
    Yaml,
    Check,
    Train,
}

const JOBS: [Job; 3] = [Job::Yaml, Job::Check, Job::Train];

/// Sends the page news of a job that is still running.
pub type Progress<'a> = &'a dyn Fn(&str);

/// The worker's side. It says when it is ready, as a message sent any sooner would be lost. Progress goes back as a
/// string, and the reply as a string in an array.
pub fn serve(answer: fn(Job, &str, Progress) -> Option<String>) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let replier = scope.clone();
    let on_message = move |event: &web_sys::Event| {
        let message: Array = event.unchecked_ref::<MessageEvent>().data().unchecked_into();
        let job = JOBS[message.get(0).as_f64().unwrap_or_default() as usize];
        let progress = |news: &str| drop(replier.post_message(&news.into()));
        let reply = answer(job, &message.get(1).as_string().unwrap_or_default(), &progress);
        let _ = replier.post_message(&Array::of1(&reply.into()));
    };
    EventListener::new(&scope, "message", on_message).forget();
    let _ = scope.post_message(&JsValue::NULL);
}

/// A worker that takes one request at a time. It ends with its last clone.
#[derive(Clone)]
pub struct Worker(Rc<Thread>);

struct Thread {
    worker: web_sys::Worker,
    ready: Promise,
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn next_message(worker: &web_sys::Worker) -> Promise {
    Promise::new(&mut |resolve, reject| {
        worker.set_onmessage(Some(&resolve));
        worker.set_onerror(Some(&reject));
    })
}

impl Worker {
    /// Starts to load it, which is worth doing as soon as a request is likely.
    pub fn start() -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = web_sys::Worker::new_with_options("./loopscope-worker_loader.js", &options).ok()?;
        Some(Self(Rc::new(Thread { ready: next_message(&worker), worker })))
    }

    /// `None` when the worker could not be loaded, failed or was cancelled.
    pub async fn ask<Reply: DeserializeOwned>(
        &self,
        job: Job,
        request: &impl Serialize,
        on_progress: impl Fn(&str),
    ) -> Option<Reply> {
        let worker = &self.0.worker;
        JsFuture::from(self.0.ready.clone()).await.ok()?;
        worker.post_message(&Array::of2(&(job as u8).into(), &serde_json::to_string(request).ok()?.into())).ok()?;
        loop {
            let data = JsFuture::from(next_message(worker)).await.ok()?.unchecked_into::<MessageEvent>().data();
            match data.as_string() {
                Some(news) => on_progress(&news),
                None => return serde_json::from_str(&data.unchecked_into::<Array>().get(0).as_string()?).ok(),
            }
        }
    }

    /// Stops it for good, and makes a waiting [`Self::ask`] return.
    pub fn cancel(&self) {
        self.0.worker.terminate();
        self.0.worker.onerror().inspect(|reject| drop(reject.call0(&JsValue::NULL)));
    }
}
