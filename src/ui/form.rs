//! Forms over a JSON value. What is typed goes in as text, so the reader that checks files checks forms too.

use crate::phrase::Phrase;
use crate::scenario::patch::put;
use crate::text::Catalogue;
use serde_json::Value;
use std::rc::Rc;
use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

pub struct Form<'a> {
    pub words: Rc<Catalogue>,
    pub value: &'a Value,
    /// Gets the whole value after each change.
    pub on_change: Callback<Value>,
}

fn shown(value: Option<&Value>) -> String {
    match value {
        None => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(Value::Array(items)) => items.iter().map(|item| shown(Some(item))).collect::<Vec<_>>().join(","),
        Some(Value::Object(fields)) => {
            fields.iter().map(|(name, value)| format!("{name}={}", shown(Some(value)))).collect::<Vec<_>>().join(",")
        }
        Some(other) => other.to_string(),
    }
}

/// Also in the full-width digits that a Japanese keyboard types.
pub fn typed_number(text: &str) -> Option<u64> {
    let narrow =
        |c: char| if ('０'..='９').contains(&c) { char::from(b'0' + (c as u32 - '０' as u32) as u8) } else { c };
    text.trim().chars().map(narrow).collect::<String>().parse().ok()
}

fn number_or_text(text: &str) -> Value {
    typed_number(text).map_or_else(|| text.into(), Value::from)
}

#[derive(Properties, PartialEq)]
struct InputProps {
    mode: &'static str,
    value: Option<Value>,
    read: Callback<String, Option<Value>>,
    on_change: Callback<Option<Value>>,
}

/// Shows what was typed for as long as that still stands for the value, so that `80,` keeps its comma.
#[component]
fn Input(InputProps { mode, value, read, on_change }: &InputProps) -> Html {
    let typed = use_mut_ref(String::new);
    let text = Some(typed.borrow().clone()).filter(|typed| read.emit(typed.clone()) == *value);
    let read = read.clone();
    let oninput = on_change.reform(move |event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlInputElement>().value();
        typed.replace(text.clone());
        read.emit(text)
    });
    html! { <input type="text" inputmode={*mode} spellcheck="false" value={text.unwrap_or_else(|| shown(value.as_ref()))} {oninput} /> }
}

impl Form<'_> {
    pub fn say(&self, phrase: Phrase) -> String {
        self.words.plain(&phrase)
    }

    pub fn setter<E: 'static>(&self, pointer: &str, read: impl Fn(E) -> Option<Value> + 'static) -> Callback<E> {
        let (value, pointer) = (self.value.clone(), pointer.to_owned());
        self.on_change.reform(move |event| {
            let mut value = value.clone();
            put(&mut value, &pointer, read(event));
            value
        })
    }

    fn input(&self, pointer: &str, label: Phrase, mode: &'static str, read: fn(&str) -> Value) -> Html {
        let read = Callback::from(move |text: String| (!text.trim().is_empty()).then(|| read(&text)));
        let (value, on_change) = (self.value.pointer(pointer).cloned(), self.setter(pointer, |value| value));
        html! {
            <label class={classes!("field", (mode == "text").then_some("long"))} data-pointer={pointer.to_owned()}>
                {self.say(label)}<Input {mode} {value} {read} {on_change} />
            </label>
        }
    }

    pub fn number(&self, pointer: &str, label: Phrase) -> Html {
        self.input(pointer, label, "decimal", number_or_text)
    }

    pub fn text(&self, pointer: &str, label: Phrase) -> Html {
        self.input(pointer, label, "text", |text| text.into())
    }

    pub fn paragraphs(&self, pointer: &str, label: Phrase) -> Html {
        let oninput = self.setter(pointer, |event: InputEvent| {
            Some(event.target_unchecked_into::<HtmlTextAreaElement>().value())
                .filter(|text| !text.is_empty())
                .map(Value::from)
        });
        let value = shown(self.value.pointer(pointer));
        html! { <label class="field whole">{self.say(label)}<textarea rows="3" {value} {oninput} /></label> }
    }

    /// Items set apart by commas.
    pub fn list(&self, pointer: &str, label: Phrase) -> Html {
        self.input(pointer, label, "url", |text| {
            text.split([',', ' ', '、', '，']).filter(|item| !item.is_empty()).map(number_or_text).collect()
        })
    }

    /// `name=value` pairs set apart by commas.
    pub fn pairs(&self, pointer: &str, label: Phrase) -> Html {
        self.input(pointer, label, "text", |text| {
            text.split(',')
                .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
                .map(|(name, value)| (name.trim(), value.trim()))
                .collect()
        })
    }

    pub fn is_on(&self, pointer: &str) -> bool {
        self.value.pointer(pointer).is_some_and(|value| *value != false && *value != "DISABLED")
    }

    /// A checkbox that writes `on`, or else `off`.
    pub fn switch(&self, pointer: &str, label: Phrase, on: Value, off: Option<Value>) -> Html {
        let onchange = self.setter(pointer, move |event: Event| {
            if event.target_unchecked_into::<HtmlInputElement>().checked() { Some(on.clone()) } else { off.clone() }
        });
        checkbox(self.say(label).into(), self.is_on(pointer), onchange)
    }

    pub fn flag(&self, pointer: &str, label: Phrase) -> Html {
        self.switch(pointer, label, true.into(), Some(false.into()))
    }

    pub fn enabled(&self, pointer: &str, label: Phrase) -> Html {
        self.switch(pointer, label, "ENABLED".into(), Some("DISABLED".into()))
    }

    /// Options are values with their labels. An empty value leaves the field out, and the first is the default.
    pub fn choice(&self, pointer: &str, label: Phrase, options: &[(String, String)]) -> Html {
        let onchange = self.setter(pointer, |event: Event| {
            Some(event.target_unchecked_into::<HtmlSelectElement>().value())
                .filter(|text| !text.is_empty())
                .map(Value::from)
        });
        let current = shown(self.value.pointer(pointer));
        let current = options.iter().find(|option| option.0 == current).or(options.first()).map(|option| &option.0);
        let options = options.iter().map(
            |(value, label)| html! { <option value={value.clone()} selected={Some(value) == current}>{label}</option> },
        );
        html! { <label class="field">{self.say(label)}<select {onchange}>{options.collect::<Html>()}</select></label> }
    }

    pub fn group(&self, heading: Phrase, open: bool, fields: Vec<Html>) -> Html {
        html! { <details class="group" {open}><summary>{self.say(heading)}</summary><div class="fields">{fields}</div></details> }
    }
}

pub fn checkbox(label: Html, checked: bool, onchange: Callback<Event>) -> Html {
    html! { <label class="check"><input type="checkbox" {checked} {onchange} />{label}</label> }
}

/// Options that are their own labels.
pub fn plain_options(values: &[&str]) -> Vec<(String, String)> {
    values.iter().map(|&value| (value.to_owned(), value.to_owned())).collect()
}
