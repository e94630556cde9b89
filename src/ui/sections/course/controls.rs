//! Small controls that the course's pages share.

use super::{Desk, presenter};
use crate::phrase::Phrase;
use crate::scenario::Problem;
use crate::scenario::read::Document;
use crate::ui::{browser, yaml_worker};
use crate::{say, text};
use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

/// Opens a JSON or YAML file.
pub fn file_button<T: 'static>(
    label: String,
    read: fn(&Document) -> Result<T, Problem>,
    then: impl Fn(Result<T, Phrase>) + Clone + 'static,
) -> Html {
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let (Some(file), then) = (input.files().and_then(|files| files.get(0)), then.clone()) else { return };
        // So that the same file, once mended, can be chosen again.
        input.set_value("");
        spawn_local(async move {
            let result = async { read(&yaml_worker::parse(&browser::text_of(&file).await?).await?) }.await;
            then(result.map_err(|it| say!("site.bad_file", name = file.name(), problem = text::problem(&it))));
        });
    };
    html! { <label class="button">{label}<input type="file" accept=".json,.jsonc,.yaml,.yml,.txt" {onchange} /></label> }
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

/// The way back, over a lesson or an exercise.
pub fn trail(desk: &Desk, address: String, name: String, middle: Html) -> Html {
    html! {
        <div class="row trail">
            <a href={address}>{"← "}{name}</a>
            {middle}
            <presenter::Switch page={desk.page.clone()} />
        </div>
    }
}

/// How far down the screen an element starts, where 1 is the foot.
fn depth(node: &NodeRef) -> Option<(Element, f64)> {
    let element = node.cast::<Element>()?;
    let depth = element.get_bounding_client_rect().top() / window().inner_height().ok()?.as_f64()?;
    Some((element, depth))
}

/// On a phone the figure is a screen away from the buttons that work it.
pub fn bring_into_view(node: &NodeRef) {
    depth(node).filter(|(_, depth)| !(-0.01..0.22).contains(depth)).inspect(|(element, _)| element.scroll_into_view());
}

pub fn keep_in_view(node: &NodeRef) {
    depth(node).filter(|(_, depth)| !(0.0..0.85).contains(depth)).inspect(|(element, _)| element.scroll_into_view());
}
