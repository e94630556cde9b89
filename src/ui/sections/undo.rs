//! Undo and Redo for a whole page, as buttons and as keys.

use super::page::Page;
use crate::phrase::Phrase;
use crate::say;
use crate::ui::element::element;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// A button with no callback is disabled, and keeps its place and the focus.
pub(super) fn buttons(
    page: &Page,
    undo: Option<Callback<MouseEvent>>,
    redo: Option<Callback<MouseEvent>>,
    redo_label: Phrase,
) -> Html {
    html! {
        <>
            {element("button", "").repeats(true).clicks(undo).labelled(&page.say(say!("ui.undo")))}
            {element("button", "").repeats(true).clicks(redo).labelled(&page.say(redo_label))}
        </>
    }
}

/// The callbacks are read once.
#[hook]
pub(super) fn use_keys(undo: Callback<()>, redo: Callback<()>) {
    use_effect_with((), move |()| {
        let on_key = move |event: &Event| {
            let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
            // What is being typed in a one-line field is not yet part of the work, so the browser undoes it.
            let is_in_field = event.target_dyn_into::<HtmlInputElement>().is_some_and(|input| input.type_() == "text");
            if is_in_field || event.alt_key() || !(event.ctrl_key() || event.meta_key()) {
                return;
            }
            let step = match event.key().to_lowercase().as_str() {
                "z" if !event.shift_key() => &undo,
                "z" | "y" => &redo,
                _ => return,
            };
            event.prevent_default();
            step.emit(());
        };
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&window(), "keydown", options, on_key);
        move || drop(listener)
    });
}
