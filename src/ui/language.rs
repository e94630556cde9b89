//! The languages of the site, and the reader's choice among them.

use super::browser;
use gloo::utils::window;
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
