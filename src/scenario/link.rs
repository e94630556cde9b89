//! A scenario and a moment in it, packed into a URL's fragment: `v1.` and then base64url of zlib of JSON.

use super::read::{Document, json};
use super::{Problem, Scenario, Script, Seconds, VERSION, brief_value, limits};
use crate::say;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::TINFLStatus;
use serde::{Deserialize, Serialize};

/// Everything in a link but its scenario. Fields that this release does not know are passed over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub at: Option<Seconds>,
    /// The service that the loop's cards follow.
    pub service: Option<String>,
    /// Left out, the moment is the end of its second.
    pub phase: Option<LinkPhase>,
    /// The service whose pass `phase` is in, if it is not `service`.
    pub pass: Option<String>,
    /// The run's digest at that moment, so that a later release can tell if it plays differently.
    pub digest: Option<String>,
    /// How many of the last actions came from clicks.
    pub clicks: Option<u32>,
    /// The comparison that is open.
    pub compare: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LinkPhase {
    World,
    Observe,
    Diff,
    Act,
}

/// The fragment, without its `#`.
pub fn encode(scenario: &Scenario, view: &View) -> Result<String, Problem> {
    let text = serde_json::json!({ "scenario": scenario.to_value(), "view": brief_value(view) }).to_string();
    if text.len() > limits::LINK_BYTES {
        return Err(say!("limit.link", limit = limits::LINK_BYTES).into());
    }
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 9);
    Ok(format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed)))
}

pub fn decode(fragment: &str) -> Result<(Script, View), Problem> {
    let damaged = || Problem::from(say!("link.damaged"));
    let (version, data) = fragment.trim().trim_start_matches('#').split_once('.').ok_or_else(damaged)?;
    match version.strip_prefix('v').and_then(|number| number.parse::<u32>().ok()) {
        Some(VERSION) => {}
        Some(found) => return Err(say!("problem.version", found = found, known = VERSION).into()),
        None => return Err(damaged()),
    }
    // Chat programs take the punctuation after a link for part of it.
    let data = data.trim_end_matches(['.', ',', ')', '>', '=']);
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
    let bytes =
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, limits::LINK_BYTES).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput {
                say!("limit.link", limit = limits::LINK_BYTES).into()
            } else {
                damaged()
            }
        })?;
    let mut root = json::parse(&String::from_utf8(bytes).map_err(|_| damaged())?)?.root;
    let mut part = |name: &str| root.get_mut(name).map(|value| Document::from(value.take())).ok_or_else(damaged);
    Ok((part("scenario")?.script()?, part("view")?.typed()?))
}
