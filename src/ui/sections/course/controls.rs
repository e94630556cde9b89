//! Small controls that the course's pages share.

use crate::phrase::Phrase;
use crate::scenario::Problem;
use crate::scenario::read::Document;
use crate::ui::element::element;
use crate::ui::{browser, yaml_worker};
use gloo::utils::window;
use std::ops::Range;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, HtmlSelectElement};
use yew::prelude::*;

/// Opens a JSON or YAML file.
pub fn file_button<T: 'static>(
    label: String,
    read: impl Fn(&Document) -> Result<T, Problem> + Clone + 'static,
    then: impl Fn(Result<T, Phrase>) + Clone + 'static,
) -> Html {
    let onchange = move |event: Event| {
        let Some(file) = browser::chosen_files(&event).into_iter().next() else { return };
        let (read, then) = (read.clone(), then.clone());
        spawn_local(async move { then(yaml_worker::open(&file, read).await) });
    };
    html! { <label class="button">{label}<input type="file" accept=".json,.jsonc,.yaml,.yml,.txt" {onchange} /></label> }
}

/// A path, as one name within a JSON pointer.
pub fn as_name(path: &str) -> String {
    path.replace('~', "~0").replace('/', "~1")
}

pub fn tab(label: &str, is_open: bool, onclick: Callback<MouseEvent>) -> Html {
    element("button", "").flag("aria-pressed", is_open).clicks(Some(onclick)).labelled(label)
}

/// One of several, counted from 1. `mark` gives an option's class once it is known to be right or wrong.
pub fn options<'a>(
    legend: String,
    texts: impl Iterator<Item = &'a String>,
    chosen: Option<u32>,
    mark: impl Fn(u32) -> Option<&'static str>,
    on_choice: Option<Callback<u32>>,
) -> Html {
    let option = |(number, text): (u32, &String)| {
        let onchange = on_choice.as_ref().map(|choose| choose.reform(move |_| number));
        html! {
            <label class={classes!("option", mark(number))}>
                <input type="radio" name="option" checked={chosen == Some(number)} disabled={onchange.is_none()} {onchange} />
                <span>{text}</span>
            </label>
        }
    };
    html! { <fieldset class="options"><legend>{legend}</legend>{(1..).zip(texts).map(option).collect::<Html>()}</fieldset> }
}

/// A list of values and labels that acts on a choice, and then shows its own name again.
pub fn menu(name: String, items: impl Iterator<Item = (String, String)>, on_choice: Callback<String>) -> Html {
    let onchange = on_choice.reform(|event: Event| {
        let select: HtmlSelectElement = event.target_unchecked_into();
        let value = select.value();
        select.set_value("");
        value
    });
    let items = items.map(|(value, label)| html! { <option {value}>{label}</option> });
    html! {
        <select class="menu" aria-label={name.clone()} {onchange}>
            <option value="" hidden=true selected=true>{name}</option>
            {items.collect::<Html>()}
        </select>
    }
}

/// Scrolls to an element unless it starts within `depths`, where 0 is the top of the screen and 1 its foot.
fn scroll_unless_within(node: &NodeRef, depths: Range<f64>) -> Option<()> {
    let element = node.cast::<Element>()?;
    let depth = element.get_bounding_client_rect().top() / window().inner_height().ok()?.as_f64()?;
    (!depths.contains(&depth)).then(|| element.scroll_into_view())
}

/// On a phone the figure is a screen away from the buttons that work it.
pub fn bring_into_view(node: &NodeRef) {
    scroll_unless_within(node, -0.01..0.22);
}

pub fn keep_in_view(node: &NodeRef) {
    scroll_unless_within(node, 0.0..0.85);
}
