//! What the forms of lessons and exercises share. Every function takes the JSON pointer of the part that it edits.

use crate::course::builder::lesson::built_in_title;
use crate::course::{Measure, words};
use crate::phrase::{Arg, Phrase};
use crate::scenario::{Action, Scenario, brief_value, builtin};
use crate::ui::element::button;
use crate::ui::form::Form;
use crate::ui::sections::course::controls::menu;
use crate::{say, text};
use serde::Serialize;
use serde_json::Value;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn named<T: Serialize + Copy>(form: &Form, values: &[T], name: fn(T) -> Phrase) -> Vec<(String, String)> {
    values
        .iter()
        .map(|value| {
            (brief_value(value).as_str().expect("a choice is written as a word").to_owned(), form.say(name(*value)))
        })
        .collect()
}

/// Each item's fields with a button that removes it, and then `add`.
pub fn list(form: &Form, at: &str, item: &dyn Fn(&str) -> Vec<Html>, add: Html) -> Vec<Html> {
    list_removing(form, at, item, add, &|index| remover(form, form.setter(&format!("{at}/{index}"), |_| None)))
}

/// `remove` gives each item's button.
pub fn list_removing(
    form: &Form,
    at: &str,
    item: &dyn Fn(&str) -> Vec<Html>,
    add: Html,
    remove: &dyn Fn(usize) -> Html,
) -> Vec<Html> {
    let count = form.value.pointer(at).and_then(Value::as_array).map_or(0, Vec::len);
    let row = |index| html! { <div class="fields item whole">{item(&format!("{at}/{index}"))}{remove(index)}</div> };
    (0..count).map(row).chain([html! { <div class="row whole">{add}</div> }]).collect()
}

pub fn remover(form: &Form, on_click: Callback<MouseEvent>) -> Html {
    button("quiet", form.say(say!("build.remove_item")), on_click)
}

/// Makes a change to the part that `at` names.
pub fn changer<E: 'static>(form: &Form, at: &str, change: impl Fn(&mut Value, E) + 'static) -> Callback<E> {
    let part = form.value.pointer(at).cloned().unwrap_or_default();
    form.setter(at, move |event| {
        let mut part = part.clone();
        change(&mut part, event);
        Some(part)
    })
}

pub fn adder(form: &Form, at: &str, label: Phrase, new: Value) -> Html {
    button("", form.say(label), form.setter(&format!("{at}/-"), move |_| Some(new.clone())))
}

/// One of a list of texts. Emptied, it stays, to be typed in again.
pub fn line(form: &Form, at: &str, label: Phrase) -> Html {
    let oninput = form.setter(at, |it: InputEvent| Some(it.target_unchecked_into::<HtmlInputElement>().value().into()));
    let value = form.value.pointer(at).and_then(Value::as_str).unwrap_or_default().to_owned();
    html! { <label class="field long">{form.say(label)}<input type="text" {value} {oninput} /></label> }
}

/// A goal's measure and its two bounds.
pub fn bounds(form: &Form, at: &str) -> Vec<Html> {
    vec![
        form.choice(&format!("{at}/measure"), say!("build.measure"), &named(form, Measure::EVERY, words::measure)),
        form.number(&format!("{at}/atLeast"), say!("build.at_least")),
        form.number(&format!("{at}/atMost"), say!("build.at_most")),
    ]
}

/// The two ways to choose a run. `on_paste` gets a link, or the id of a built-in scenario.
pub fn run_pickers(form: &Form, on_paste: &Callback<String>) -> Vec<Html> {
    let built_in = builtin::ALL.iter().map(|it| (it.id.to_owned(), built_in_title(it, &form.words)));
    let pick = menu(form.say(say!("build.built_in")), built_in, on_paste.clone());
    let onchange = on_paste.reform(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let address = input.value();
        input.set_value("");
        address
    });
    vec![
        html! { <div class="row whole">{pick}</div> },
        html! { <label class="field long">{form.say(say!("build.paste_link"))}<input type="text" {onchange} /></label> },
    ]
}

/// What a run holds, and a link to it in the playground.
pub fn run_summary(form: &Form, scenario: &Scenario, fragment: Option<String>) -> Html {
    let names = Arg::list(scenario.services.iter().take(5).map(|it| &it.service_name));
    let action = |it: &Action| say!("build.action", what = text::action_label(&it.effect), at = it.at);
    let actions = Arg::list(scenario.actions.iter().take(5).map(action));
    let summary = match scenario.actions.len() {
        0 => say!("build.summary_unscripted", services = names),
        n => say!("build.summary", services = names, actions = actions, n = n),
    };
    let address = fragment.map(|fragment| format!("./#{fragment}"));
    html! { <p class="whole">{form.say(summary)}{" "}<a href={address} target="_blank">{form.say(say!("build.in_playground"))}</a></p> }
}
