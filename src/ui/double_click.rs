//! A double click on a button presses it once. The second click would do the thing twice, or land on whatever
//! has taken the button's place.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent};

/// Marks a button that people press quickly on purpose, such as Step, or an element around several.
pub(super) const REPEATS: &str = "data-repeats";

/// To be called before Yew is mounted there, so that it hears of a click first.
pub(super) fn guard(mount: &Element) {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let swallow = |event: &Event| {
        if is_slip(event) {
            event.stop_immediate_propagation();
            event.prevent_default();
        }
    };
    EventListener::new_with_options(mount, "click", options, swallow).forget();
}

fn is_slip(click: &Event) -> bool {
    let is_second = click.unchecked_ref::<MouseEvent>().detail() == 2;
    let Some(target) = click.target().and_then(|target| target.dyn_into::<Element>().ok()) else { return false };
    let is_within = |selector: &str| matches!(target.closest(selector), Ok(Some(_)));
    is_second && is_within("button,[data-selects]") && !is_within(&format!("[{REPEATS}]"))
}
