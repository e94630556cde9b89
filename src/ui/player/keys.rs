//! The keyboard. A key does only what a control on show could do.

use crate::playback::Command;
use crate::ui::controller::Controller;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent};

pub fn handle_key(controller: &Controller, event: &Event) {
    let (Some(event), Some(target)) =
        (event.dyn_ref::<KeyboardEvent>(), event.target().and_then(|target| target.dyn_into::<Element>().ok()))
    else {
        return;
    };
    let within = |selector: &str| target.closest(selector).ok().flatten().is_some();
    let key = event.key();
    let pressing = key == " " || key == "Enter";
    let modified = event.ctrl_key() || event.meta_key() || event.alt_key();
    if modified
        || within("dialog,select,textarea")
        || (within("input") && key.starts_with("Arrow"))
        || (pressing && within("button,a,summary,[type=file]"))
    {
        return;
    }
    if pressing && let Ok(Some(item)) = target.closest("[data-selects]") {
        event.prevent_default();
        let _ = MouseEvent::new("click").and_then(|click| item.dispatch_event(&click));
        return;
    }
    let (control, command) = match key.as_str() {
        " " if controller.session().playing => ("play", Command::Pause),
        " " => ("play", Command::Play),
        "ArrowRight" => ("step", Command::Step),
        "ArrowLeft" => ("back", Command::Back),
        "n" => ("next", Command::NextEvent),
        "r" => ("reset", Command::Reset),
        "u" => ("undo", Command::Undo),
        "Escape" => {
            controller.focus.set(within(".action-bar").then_some(".picture"));
            return controller.run(Command::Deselect);
        }
        _ => return,
    };
    if controller.options.borrow().controls.has(control) {
        event.prevent_default();
        controller.run(command);
    }
}
