//! The pages beside the playground. They share one binary, which the first screen and plain figures never load.

pub mod check;
pub mod course;
mod page;
mod runner;
mod screen;
pub mod train;

use super::{browser, language, navigation};
use crate::say;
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
        for code in [language::preferred(), "en"] {
            if let Some(first) = Page::fetch("", code).await {
                yew::Renderer::<Frame>::with_root_and_props(mount, FrameProps { name, first }).render();
                return;
            }
        }
        language::say_there_are_no_words();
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
    // The course names each of its own pages.
    let (title, section) = match name.as_str() {
        "check" => (Some(page.say(say!("check.heading"))), html! { <check::Section {page} /> }),
        "train" => (Some(page.say(say!("site.training"))), html! { <train::Section {page} /> }),
        _ => (None, html! { <course::Section {page} /> }),
    };
    use_effect_with(title, |title| title.iter().for_each(|title| browser::name_the_tab(title)));
    html! { <>{bar}<main class={classes!("loopscope", name)}>{section}</main></> }
}
