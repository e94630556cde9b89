//! The pages beside the playground. They share one binary, which the first screen and plain figures never load.

pub mod check;
pub mod course;
mod page;
mod screen;
pub mod train;

use super::{language, navigation};
use gloo::utils::{document, document_element};
use page::Page;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
struct FrameProps {
    name: String,
    first: Page,
}

/// Shows the section that the page names in `data-section`.
pub fn start() {
    let Some(mount) = document().get_element_by_id("site") else { return };
    let name = mount.get_attribute("data-section").unwrap_or_default();
    spawn_local(async move {
        let Some(first) = Page::fetch("", language::preferred()).await else { return };
        yew::Renderer::<Frame>::with_root_and_props(mount, FrameProps { name, first }).render();
    });
}

#[function_component]
fn Frame(FrameProps { name, first }: &FrameProps) -> Html {
    let state = use_state(|| first.clone());
    let page = (*state).clone();
    use_effect_with(page.language, |code| drop(document_element().set_attribute("lang", code)));
    let choose = Callback::from(move |code| {
        let state = state.clone();
        spawn_local(async move { Page::fetch("", code).await.into_iter().for_each(|page| state.set(page)) });
    });
    let bar = navigation::bar(&page.words, &format!("{name}.html"), language::switch(page.language, choose));
    let section = match name.as_str() {
        "check" => html! { <check::Section {page} /> },
        "train" => html! { <train::Section {page} /> },
        _ => html! { <course::Section {page} /> },
    };
    html! { <>{bar}<main class={classes!("loopscope", name)}>{section}</main></> }
}
