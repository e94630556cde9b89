//! Presenter mode: large type, and a clicker's keys.

use super::{Page, heading};
use crate::playback::Command;
use crate::say;
use crate::ui::browser;
use crate::ui::controller::Controller;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, document_element, window};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const CHOICE: &str = "loopscope.presenting";
/// On the root element, where the styles look for it.
const MARK: &str = "data-presenting";
/// What Space presses or types in.
const TAKES_SPACE: &str = "button,[role=button],summary,select,input:not([type=radio]:checked,[type=range])";

#[derive(Clone, Copy, PartialEq)]
pub enum Click {
    Forward,
    Back,
    PlayOrPause,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
}

#[component]
pub fn Switch(Props { page }: &Props) -> Html {
    let on = use_state(is_chosen);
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
    let onclick = move |_| {
        // With the focus left here, Space would stop presenting.
        let _ = heading().filter(|_| !*on).map(|heading| heading.focus());
        on.set(!*on);
    };
    html! { <button type="button" class="quiet present" {onclick}>{label}</button> }
}

/// Unlike [`is_on`], this holds before the page is drawn.
pub(super) fn is_chosen() -> bool {
    browser::recall(CHOICE).is_some()
}

pub fn is_on() -> bool {
    document_element().has_attribute(MARK)
}

/// A clicker cannot scroll back to the step's dots.
pub fn stay_at_the_top() {
    if is_on() {
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }
}

/// Hears a clicker while presenting, for as long as the listener is kept.
pub fn clicker(on_click: Callback<Click>) -> EventListener {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&document(), "keydown", options, move |event| {
        let Some(event) = event.dyn_ref::<KeyboardEvent>().filter(|it| !(it.alt_key() || it.meta_key())) else {
            return;
        };
        let within = |selector| event.target_dyn_into::<Element>().and_then(|it| it.closest(selector).ok()?).is_some();
        let typing = within("[type=text],select");
        let click = match event.key().as_str() {
            "PageDown" => Click::Forward,
            "PageUp" => Click::Back,
            "ArrowRight" | "ArrowDown" if !typing => Click::Forward,
            "ArrowLeft" | "ArrowUp" if !typing => Click::Back,
            " " if !within(TAKES_SPACE) => Click::PlayOrPause,
            _ => return,
        };
        if is_on() {
            event.prevent_default();
            event.stop_propagation();
            on_click.emit(click);
        }
    })
}

pub fn play_or_pause(controller: &Controller) {
    let is_playing = controller.session().playing;
    controller.run(if is_playing { Command::Pause } else { Command::Play });
}
