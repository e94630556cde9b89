//! What a page gets from a figure, as plain objects: the details of its events, and its report.

use crate::playback::Alteration;
use crate::text::{self, Phase};
use crate::timeline::Part;
use crate::ui::controller::Controller;
use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::JsValue;

#[derive(Serialize)]
struct Step<'a> {
    time: u32,
    service: Option<&'a str>,
    phase: Option<&'static str>,
    kind: &'static str,
    narration: String,
    caption: Option<String>,
}

pub(super) fn plain(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

pub(super) fn step(controller: &Controller) -> JsValue {
    let session = controller.session();
    let Some(frame) = session.frame() else { return JsValue::NULL };
    let part = frame.moment.position.part;
    plain(&Step {
        time: frame.moment.second(),
        service: part.service().map(|service| frame.world().services[service].name()),
        phase: match (part, frame.moment.phase) {
            (Part::World | Part::Jobs | Part::End, _) => None,
            (_, Phase::Observe) => Some("observe"),
            (_, Phase::Diff) => Some("diff"),
            (_, Phase::Act) => Some("act"),
        },
        kind: match part {
            Part::Daemon(_) | Part::Replica(_) => "pass",
            Part::Watchdog(_) => "look",
            Part::World if !frame.world().happenings.is_empty() => "happening",
            Part::Jobs => "happening",
            _ => "quiet",
        },
        narration: controller.say(text::narrate_frame(frame, session.service).phrase()),
        caption: session.caption(),
    })
}

pub(super) fn change(alteration: &Alteration) -> JsValue {
    let detail = match alteration {
        Alteration::Knob { path, json } => {
            format!(r#"{{"kind":"knob","path":{},"value":{json}}}"#, Value::from(path.as_str()))
        }
        Alteration::Fault => r#"{"kind":"fault"}"#.to_owned(),
        Alteration::Reset => r#"{"kind":"reset"}"#.to_owned(),
        Alteration::Undo => r#"{"kind":"undo"}"#.to_owned(),
    };
    js_sys::JSON::parse(&detail).unwrap_or(JsValue::NULL)
}
