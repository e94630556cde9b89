//! The one or two inputs that would change the answer, the defaults that it takes, and the variables that were given.

use super::super::page::Page;
use super::job::{Missing, Reply};
use super::values::{self, Entry};
use crate::import::corrections::{Corrections, Target};
use crate::import::defaults::{self, Deciding};
use crate::import::given::Change;
use crate::say;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MOST_SHOWN: usize = 2;

fn variable(page: &Page, name: &str, text: &str, default: Option<String>, change: &Callback<Change>) -> Html {
    let target = Target::variable(name);
    let onchange = change.reform(move |event: Event| {
        Change::Correct(target.clone(), event.target_unchecked_into::<HtmlInputElement>().value())
    });
    html! {
        <label class="check-variable">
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
    let given = |(name, text): (&str, &str)| html! { <li key={name}>{variable(page, name, text, None, change)}</li> };
    let mut items: Vec<Html> = reply.missing.iter().take(MOST_SHOWN).map(missing).collect();
    if !reply.defaults.is_empty() {
        let entry = |each: &Deciding| variable(page, &each.name, "", each.value.clone(), change);
        let entries: Html = defaults::foremost(&reply.defaults).iter().map(entry).collect();
        let advice = page.say(defaults::phrase(&reply.defaults));
        items.push(html! { <li key={advice.clone()}><p>{&advice}</p>{entries}</li> });
    }
    items.extend(corrections.variables().map(given));
    html! {
        if !items.is_empty() {
            <section class="card check-missing">
                <h2>{page.say(say!("check.missing"))}</h2>
                <ul>{items}</ul>
            </section>
        }
    }
}
