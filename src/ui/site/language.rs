//! The page's language. English is built in, and another is fetched when it is chosen.

use super::Site;
use crate::say;
use crate::text::Catalogue;
use crate::ui::{browser, language};
use gloo::utils::document_element;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

pub(super) fn english() -> Catalogue {
    Catalogue::english().with(include_str!("../../../static/locales/en/site.json"))
}

impl Site {
    pub(super) async fn speak(&self, code: &'static str) {
        let mut words = english();
        for file in ["figure", "site"].into_iter().filter(|_| code != "en") {
            let Some(text) = browser::fetch(&format!("locales/{code}/{file}.json")).await else {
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
        let choose = self.callback(|site, code| {
            let site = site.clone();
            spawn_local(async move { site.speak(code).await });
        });
        language::switch(self.language.get(), choose)
    }
}
