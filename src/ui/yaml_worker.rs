//! YAML weighs as much as the rest of the site, so it is left to the worker.

use super::browser;
use super::worker::{Job, Worker};
use crate::phrase::Phrase;
use crate::scenario::Problem;
use crate::scenario::read::{Document, json, yaml};
use crate::{say, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use web_sys::File;

#[derive(Serialize, Deserialize)]
enum Request {
    Parse(String),
    Write(Value),
}

/// The worker's side.
pub fn answer(request: &str) -> Option<String> {
    match serde_json::from_str(request).ok()? {
        Request::Parse(text) => serde_json::to_string(&yaml::parse(&text)).ok(),
        Request::Write(value) => serde_json::to_string(&yaml::write(&value)).ok(),
    }
}

async fn ask<Reply: DeserializeOwned>(request: Request) -> Result<Reply, Problem> {
    let reply = async { Worker::start()?.ask(Job::Yaml, &request, |_| ()).await };
    reply.await.ok_or(say!("site.no_worker").into())
}

/// Parses JSON here, and anything else in the worker.
pub async fn parse(text: &str) -> Result<Document, Problem> {
    if json::looks_like(text) {
        return json::parse(text);
    }
    Ok(ask::<Result<Document, yaml::YamlError>>(Request::Parse(text.to_owned())).await??)
}

/// Parses a chosen or dropped file and reads it with `read`. A problem is told with the file's name.
pub async fn open<T>(file: &File, read: impl FnOnce(&Document) -> Result<T, Problem>) -> Result<T, Phrase> {
    let result = async { read(&parse(&browser::text_of(file).await?).await?) }.await;
    result.map_err(|problem| say!("site.bad_file", name = file.name(), problem = text::problem(&problem)))
}

pub async fn write(value: Value) -> Result<String, Problem> {
    ask(Request::Write(value)).await
}
