//! Presenter mode: large type, and a clicker's two keys.

use super::Page;
use crate::say;
use crate::ui::browser;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, document_element, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const CHOICE: &str = "loopscope.presenting";
/// On the root element, where the styles look for it.
const MARK: &str = "data-presenting";

#[derive(Clone, Copy, PartialEq)]
pub enum Click {
    Forward,
    Back,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
}

#[component]
pub fn Switch(Props { page }: &Props) -> Html {
    let on = use_state(|| browser::recall(CHOICE).is_some());
    let leave = on.setter();
    use_effect_with(*on, move |&on| {
        browser::remember(CHOICE, on.then_some("yes"));
        let _ = document_element().toggle_attribute_with_force(MARK, on);
        let escape = EventListener::new(&document(), "keydown", move |event| {
            if event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Escape") {
                leave.set(false);
            }
        });
        move || drop((escape, document_element().remove_attribute(MARK)))
    });
    let label = page.say(if *on { say!("present.stop") } else { say!("present.start") });
    html! { <button type="button" class="quiet present" onclick={move |_| on.set(!*on)}>{label}</button> }
}

/// Hears a clicker while presenting, for as long as the listener is kept.
pub fn clicker(on_click: Callback<Click>) -> EventListener {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&document(), "keydown", options, move |event| {
        let Some(event) = event.dyn_ref::<KeyboardEvent>().filter(|it| !(it.alt_key() || it.meta_key())) else {
            return;
        };
        let typing = event.target_dyn_into::<Element>().and_then(|it| it.closest("[type=text],select").ok()?).is_some();
        let click = match event.key().as_str() {
            "PageDown" => Click::Forward,
            "PageUp" => Click::Back,
            "ArrowRight" | "ArrowDown" if !typing => Click::Forward,
            "ArrowLeft" | "ArrowUp" if !typing => Click::Back,
            _ => return,
        };
        if document_element().has_attribute(MARK) {
            event.prevent_default();
            event.stop_propagation();
            on_click.emit(click);
        }
    })
}

/// Shrinks a figure until its foot is on the screen, as a clicker cannot scroll. It never grows it again, or the two
/// would chase each other.
pub fn fit(figure: &NodeRef) -> Option<()> {
    let figure = figure.cast::<HtmlElement>().filter(|_| document_element().has_attribute(MARK))?;
    let (area, style) = (figure.get_bounding_client_rect(), figure.style());
    let room = window().inner_height().ok()?.as_f64()? - (area.top() + window().scroll_y().ok()?) - 8.0;
    let so_far: f64 = style.get_property_value("--fit").ok()?.parse().unwrap_or(1.0);
    let fit = (so_far * room / area.height()).max(0.6);
    (fit < so_far - 0.01).then(|| drop(style.set_property("--fit", &fit.to_string())))
}
