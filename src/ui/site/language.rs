//! The page's language. English is built in, and another is fetched when it is chosen.

use super::{Site, files};
use crate::say;
use crate::text::Catalogue;

use gloo::utils::{document_element, window};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

/// Each language's code, and its name in itself.
const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("ja", "日本語")];
const CHOICE: &str = "loopscope.language";

pub(super) fn english() -> Catalogue {
    Catalogue::english().with(include_str!("../../../static/locales/en/site.json"))
}

pub(super) fn preferred() -> &'static str {
    let wanted = files::recall(CHOICE).or_else(|| window().navigator().language()).unwrap_or_default();
    LANGUAGES.iter().map(|language| language.0).find(|code| wanted.split('-').next() == Some(code)).unwrap_or("en")
}

async fn fetch(path: String) -> Option<String> {
    let response: web_sys::Response = JsFuture::from(window().fetch_with_str(&path)).await.ok()?.unchecked_into();
    JsFuture::from(response.text().ok().filter(|_| response.ok())?).await.ok()?.as_string()
}

impl Site {
    pub(super) async fn speak(&self, code: &'static str) {
        let mut words = english();
        for file in ["figure", "site"].into_iter().filter(|_| code != "en") {
            let Some(text) = fetch(format!("locales/{code}/{file}.json")).await else {
                return self.controller.tell(Some(say!("site.no_language")));
            };
            words = words.with(&text);
        }
        let _ = document_element().set_attribute("lang", code);
        self.language.set(code);
        self.controller.words.replace(Rc::new(words));
        self.controller.repaint();
    }

    pub(super) fn language_button(&self) -> Html {
        let current = LANGUAGES.iter().position(|language| language.0 == self.language.get()).unwrap_or(0);
        let (code, name) = LANGUAGES[(current + 1) % LANGUAGES.len()];
        let onclick = self.callback(move |site, _| {
            let site = site.clone();
            files::remember(CHOICE, Some(code));
            spawn_local(async move { site.speak(code).await });
        });
        html! { <button type="button" class="quiet" lang={code} {onclick}>{name}</button> }
    }
}
