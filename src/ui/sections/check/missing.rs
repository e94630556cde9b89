//! The one or two inputs that would change the answer, the defaults that it takes, and the variables that were given.

use super::super::page::Page;
use super::job::{Missing, Reply};
use super::values::{self, Entry};
use crate::import::corrections::{Corrections, Target};
use crate::import::defaults::{self, Deciding};
use crate::import::given::Change;
use crate::say;
use std::collections::BTreeMap;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MOST_SHOWN: usize = 2;

fn variable(page: &Page, name: &str, text: &str, default: Option<String>, change: &Callback<Change>) -> Html {
    let target = Target::variable(name);
    let onchange = change.reform(move |event: Event| {
        Change::Correct(target.clone(), event.target_unchecked_into::<HtmlInputElement>().value())
    });
    html! {
        <label class="check-variable" key={name}>
            <code>{name}</code>
            <Entry text={text.to_owned()} placeholder={default.unwrap_or_else(|| page.say(say!("check.value")))} {onchange} />
        </label>
    }
}

pub(super) fn view(page: &Page, reply: &Reply, corrections: &Corrections, change: &Callback<Change>) -> Html {
    let missing = |missing: &Missing| {
        let entry = missing.variable.as_ref().map(|name| variable(page, name, "", None, change));
        let button = values::button_to(page, reply, missing.field.as_ref());
        html! { <li key={missing.advice.clone()}><p>{&missing.advice}</p>{entry}{button}</li> }
    };
    let mut items: Vec<Html> = reply.missing.iter().take(MOST_SHOWN).map(missing).collect();
    // One list in one order, so that a box keeps its place and the focus while its neighbour is given a value.
    let mut entries = BTreeMap::new();
    for Deciding { name, value } in defaults::foremost(&reply.defaults) {
        entries.insert(name.as_str(), variable(page, name, "", value.clone(), change));
    }
    entries.extend(corrections.variables().map(|(name, text)| (name, variable(page, name, text, None, change))));
    if !entries.is_empty() {
        let advice = (!reply.defaults.is_empty()).then(|| page.say(defaults::phrase(&reply.defaults)));
        items.push(html! {
            <li key="variables">
                if let Some(advice) = advice { <p>{advice}</p> }
                <div class="check-variables">{entries.into_values().collect::<Html>()}</div>
            </li>
        });
    }
    html! {
        if !items.is_empty() {
            <section class="card check-missing">
                <h2>{page.say(say!("check.missing"))}</h2>
                <ul>{items}</ul>
            </section>
        }
    }
}
