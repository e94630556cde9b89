//! What is around every section: the bar, the language and the tab's name.

use super::page::Page;
use crate::phrase::Phrase;
use crate::ui::{browser, double_click, language, navigation};
use gloo::utils::{document, document_element};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Section {
    /// Its page's `data-section`, and that page's file name.
    pub name: &'static str,
    pub catalogues: &'static [&'static str],
    /// `None` if it names each of its own pages.
    pub title: Option<fn() -> Phrase>,
    pub view: fn(Page) -> Html,
}

impl PartialEq for Section {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[derive(Properties, PartialEq)]
struct FrameProps {
    section: Section,
    first: Page,
}

/// Shows the one of `sections` that the page names, or else the first.
pub(super) fn show(sections: &[Section]) {
    if browser::is_too_old() {
        return;
    }
    let Some(mount) = document().get_element_by_id("site") else { return };
    double_click::guard(&mount);
    let name = mount.get_attribute("data-section").unwrap_or_default();
    let section = *sections.iter().find(|section| section.name == name).unwrap_or(&sections[0]);
    spawn_local(async move {
        for code in [language::preferred(), "en"] {
            if let Some(first) = Page::fetch("", code, section.catalogues).await {
                yew::Renderer::<Frame>::with_root_and_props(mount, FrameProps { section, first }).render();
                return;
            }
        }
        language::say_there_are_no_words();
    });
}

#[function_component]
fn Frame(FrameProps { section, first }: &FrameProps) -> Html {
    let Section { name, catalogues, title, view } = *section;
    let state = use_state(|| first.clone());
    let page = (*state).clone();
    use_effect_with(page.language, |code| drop(document_element().set_attribute("lang", code)));
    let choose = Callback::from(move |code| {
        let state = state.clone();
        spawn_local(async move {
            if let Some(page) = Page::fetch("", code, catalogues).await {
                state.set(page);
            }
        });
    });
    let bar = navigation::bar(&page.words, &format!("{name}.html"), language::switch(page.language, choose));
    let title = title.map(|title| page.say(title()));
    use_effect_with(title, |title| title.iter().for_each(|title| browser::name_the_tab(title)));
    html! { <>{bar}<main class={classes!("loopscope", name)}>{view(page)}</main></> }
}
