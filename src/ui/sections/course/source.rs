//! Gets the sequence that an address stands for. One that is fetched is read like any file that a stranger sent.

use super::background::use_background;
use super::route::Source;
use crate::course::Sequence;
use crate::course::builtin::Course;
use crate::phrase::Phrase;
use crate::scenario::read::{self, Document};
use crate::scenario::{Problem, limits};
use crate::ui::{browser, yaml_worker};
use crate::{say, text};
use gloo::utils::window;
use js_sys::Uint8Array;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy, RequestCache, RequestCredentials,
    RequestInit, Response, Url,
};
use yew::prelude::*;

/// `None` unless it is an address on the web.
pub fn web_address(url: &str) -> Option<Url> {
    let url = Url::new_with_base(url.trim(), &browser::page_url()).ok()?;
    ["https:", "http:"].contains(&url.protocol().as_str()).then_some(url)
}

/// Stops just past the limit on a file's size, which is enough to refuse it.
async fn body(response: &Response) -> Result<Vec<u8>, JsValue> {
    let mut bytes = Vec::new();
    let Some(stream) = response.body() else { return Ok(bytes) };
    let reader = ReadableStreamDefaultReader::new(&stream)?;
    while bytes.len() <= limits::FILE_BYTES {
        let read: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
        if read.get_done() == Some(true) {
            break;
        }
        bytes.extend(Uint8Array::new(&read.get_value()).to_vec());
    }
    let _ = reader.cancel();
    Ok(bytes)
}

pub async fn fetch(url: &str) -> Result<Document, Problem> {
    let url = web_address(url).ok_or(say!("source.not_web"))?;
    let request = RequestInit::new();
    request.set_credentials(RequestCredentials::Omit);
    request.set_referrer_policy(ReferrerPolicy::NoReferrer);
    // An instructor who mends the file during a workshop has the room reload.
    request.set_cache(RequestCache::NoCache);
    let sent = JsFuture::from(window().fetch_with_str_and_init(&url.href(), &request)).await;
    let response: Response = sent.map_err(|_| say!("source.unreachable"))?.unchecked_into();
    if !response.ok() {
        return Err(say!("source.status", status = u32::from(response.status())).into());
    }
    let bytes = body(&response).await.map_err(|_| say!("source.unreachable"))?;
    let text = read::decode(&bytes)?;
    if text.trim_start().starts_with('<') {
        return Err(say!("source.page").into());
    }
    yaml_worker::parse(&text).await
}

pub fn blame(url: &str, problem: &Problem) -> Phrase {
    say!("site.bad_file", name = String::from_iter(url.chars().take(200)), problem = text::problem(problem))
}

struct Fetched {
    url: String,
    document: Result<Document, Problem>,
}

/// `None` with no source, and while the course or the file is on its way.
#[hook]
pub fn use_sequence(source: Option<Source>, course: Option<Rc<Course>>) -> Option<Result<Rc<Sequence>, Phrase>> {
    let fetched = use_state(|| None::<Rc<Fetched>>);
    let arrived = fetched.setter();
    use_background(source.clone(), move |source| async move {
        if let Some(Source::Url(url)) = source {
            let document = fetch(&url).await;
            arrived.set(Some(Rc::new(Fetched { url, document })));
        }
    });
    let inputs = (source, course.as_ref().map(Rc::as_ptr), fetched.as_ref().map(Rc::as_ptr));
    let read = use_memo(inputs, |(source, ..)| {
        let course = course.as_ref()?;
        let sequence = match source.as_ref()? {
            Source::Link(link) => Sequence::from_link(link, course).map_err(|problem| text::problem(&problem)),
            Source::Url(url) => {
                let document = fetched.as_ref().filter(|it| it.url == *url)?.document.as_ref();
                let read = document.map_err(Problem::clone).and_then(|document| Sequence::read(document, course));
                read.map_err(|problem| blame(url, &problem))
            }
        };
        Some(sequence.map(Rc::new))
    });
    (*read).clone()
}
