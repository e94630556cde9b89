//! Reads what a page gives a figure: a file's bytes, JSON text or a plain object.

use crate::say;
use crate::scenario::Problem;
use crate::scenario::read::{self, Document, json};
use wasm_bindgen::JsValue;

pub(super) fn only_json(bytes: &[u8]) -> Result<Document, Problem> {
    let text = read::decode(bytes)?;
    if json::looks_like(&text) || text.trim().is_empty() {
        json::parse(&text)
    } else {
        Err(say!("embed.not_json").into())
    }
}

/// What comes in goes through the same reader as a file, which sees unknown fields and knows their paths.
pub(super) fn document(value: JsValue) -> Result<Document, Problem> {
    match value.as_string() {
        Some(text) => only_json(text.as_bytes()),
        None => {
            let text = js_sys::JSON::stringify(&value)
                .ok()
                .and_then(|text| text.as_string())
                .ok_or(say!("embed.not_plain"))?;
            let parsed = json::parse(&read::decode(text.as_bytes())?);
            Ok(Document {
                lines: Vec::new(),
                ..parsed.map_err(|problem| Problem { line: None, column: None, ..problem })?
            })
        }
    }
}
