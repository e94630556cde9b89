//! The page's language. Only the one that is chosen is fetched, for the first screen's weight.

use super::Site;
use crate::say;
use crate::ui::language;
use gloo::utils::{document, document_element};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

impl Site {
    /// Gives whether the language could be loaded.
    pub(super) async fn speak(&self, code: &'static str) -> bool {
        let Some(words) = language::fetch_words("", code, &["figure", "site"]).await else {
            self.controller.tell(Some(say!("site.no_language")));
            return false;
        };
        let _ = document_element().set_attribute("lang", code);
        document().set_title(&words.plain(&say!("site.title")));
        self.language.set(code);
        self.controller.words.replace(Rc::new(words));
        self.controller.repaint();
        true
    }

    pub(super) fn language_button(&self) -> Html {
        let choose = self.callback(|site, code| {
            let site = site.clone();
            spawn_local(async move { _ = site.speak(code).await });
        });
        language::switch(self.language.get(), choose)
    }
}
