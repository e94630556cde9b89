//! The languages of the site, and the reader's choice among them.

use super::browser;
use crate::text::Catalogue;
use gloo::utils::{document, window};
use yew::prelude::*;

/// Each language's code, and its name in itself.
const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("ja", "日本語")];
const CHOICE: &str = "loopscope.language";

/// The language of a tag such as `ja-JP`, or else English.
pub fn nearest(tag: &str) -> &'static str {
    LANGUAGES.iter().map(|language| language.0).find(|&code| tag.split('-').next() == Some(code)).unwrap_or("en")
}

pub fn preferred() -> &'static str {
    nearest(&browser::recall(CHOICE).or_else(|| window().navigator().language()).unwrap_or_default())
}

/// `base` is the site's address, or empty on the site itself.
pub async fn fetch_words(base: &str, code: &str, files: &[&str]) -> Option<Catalogue> {
    let requests: Vec<_> =
        files.iter().map(|file| browser::fetch(&format!("{base}locales/{code}/{file}.json"))).collect();
    let mut words = Catalogue::default();
    for request in requests {
        words = words.with(&request.await?);
    }
    Some(words)
}

/// With no catalogue there is nothing to draw, so the page's own markup says so.
pub fn say_there_are_no_words() {
    document().get_element_by_id("wordless").iter().for_each(|notice| _ = notice.remove_attribute("hidden"));
}

/// A button that offers the next language.
pub fn switch(current: &str, on_choice: Callback<&'static str>) -> Html {
    let index = LANGUAGES.iter().position(|language| language.0 == current).unwrap_or(0);
    let (code, name) = LANGUAGES[(index + 1) % LANGUAGES.len()];
    let onclick = move |_| {
        browser::remember(CHOICE, Some(code));
        on_choice.emit(code);
    };
    html! { <button type="button" class="quiet" lang={code} {onclick}>{name}</button> }
}
