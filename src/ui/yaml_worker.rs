//! YAML weighs as much as the rest of the site, so it lives in a worker that loads only when it is needed.

use crate::say;
use crate::scenario::Problem;
use crate::scenario::read::{Document, json, yaml};
use gloo::events::EventListener;
use js_sys::Promise;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, Worker, WorkerOptions, WorkerType};

#[derive(Serialize, Deserialize)]
enum Request {
    Parse(String),
    Write(Value),
}

/// The worker's side. It says when it is ready, as a message sent any sooner would be lost.
pub fn serve() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let replier = scope.clone();
    let answer = move |event: &web_sys::Event| {
        let request = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
        let reply = match serde_json::from_str(&request) {
            Ok(Request::Parse(text)) => serde_json::to_string(&yaml::parse(&text)),
            Ok(Request::Write(value)) => Ok(yaml::write(&value)),
            Err(error) => Err(error),
        };
        let _ = replier.post_message(&reply.unwrap_or_default().into());
    };
    EventListener::new(&scope, "message", answer).forget();
    let _ = scope.post_message(&JsValue::NULL);
}

async fn ask(request: &Request) -> Option<String> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let worker = Worker::new_with_options("./loopscope-worker_loader.js", &options).ok()?;
    let next_message = || {
        JsFuture::from(Promise::new(&mut |resolve, reject| {
            worker.set_onmessage(Some(&resolve));
            worker.set_onerror(Some(&reject));
        }))
    };
    let exchange = async {
        next_message().await.ok()?;
        worker.post_message(&serde_json::to_string(request).ok()?.into()).ok()?;
        next_message().await.ok()?.unchecked_into::<MessageEvent>().data().as_string()
    };
    let reply = exchange.await;
    worker.terminate();
    reply
}

/// Parses JSON here, and anything else in the worker.
pub async fn parse(text: &str) -> Result<Document, Problem> {
    if json::looks_like(text) {
        return json::parse(text);
    }
    let reply = ask(&Request::Parse(text.to_owned())).await;
    let parsed: Option<Result<Document, yaml::YamlError>> = reply.and_then(|reply| serde_json::from_str(&reply).ok());
    Ok(parsed.ok_or(say!("site.no_worker"))??)
}

pub async fn write(value: Value) -> Result<String, Problem> {
    ask(&Request::Write(value)).await.ok_or(say!("site.no_worker").into())
}
