//! Every imported value with where it came from, editable in place, and what the import left out.

use super::super::page::Page;
use super::job::{Group, Reply, Row};
use crate::import::given::Change;
use crate::phrase::Phrase;
use crate::say;
use crate::ui::browser;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// Groups after these start folded, as a cluster may have hundreds of instances.
const OPEN_GROUPS: usize = 5;

pub(super) fn view(page: &Page, reply: &Reply, edited: bool, ticker: Html, change: &Callback<Change>) -> Html {
    let group = |(index, group): (usize, &Group)| {
        html! {
            <details class="group" key={group.title.clone()} open={index < OPEN_GROUPS}>
                <summary>{&group.title}</summary>
                {group.rows.iter().map(|each| row(page, each, change)).collect::<Html>()}
            </details>
        }
    };
    let guesses = reply.groups.iter().flat_map(|group| &group.rows).filter(|row| row.is_guess).count();
    let save = reply.scenario.clone().map(|file| {
        html! { <button onclick={move |_| browser::save("scenario.json", &file, "application/json")}>{page.say(say!("check.save"))}</button> }
    });
    html! {
        <>
            if !reply.groups.is_empty() {
                <details class="card check-fold check-values">
                    <summary>
                        <h2>{page.say(say!("check.values"))}</h2>
                        if guesses > 0 { <span class="check-badge check-warn">{page.say(say!("check.guesses", count = guesses))}</span> }
                    </summary>
                    <p class="hint">{page.say(say!("check.values_hint"))}</p>
                    <div class="check-groups">{reply.groups.iter().enumerate().map(group).collect::<Html>()}</div>
                    <div class="row">
                        {save}
                        if edited { <button onclick={change.reform(|_| Change::ForgetCorrections)}>{page.say(say!("check.undo_edits"))}</button> }
                    </div>
                    {ticker}
                </details>
            }
            {list(page, say!("check.notes"), &reply.notes)}
            {list(page, say!("check.ignored"), &reply.ignored)}
        </>
    }
}

/// A button that goes to the value at a pointer, if the table has it.
pub(super) fn button_to(page: &Page, reply: &Reply, pointer: Option<&String>) -> Option<Html> {
    let row = reply.groups.iter().flat_map(|group| &group.rows).find(|row| Some(&row.pointer) == pointer)?;
    let pointer = row.pointer.clone();
    let onclick = move |_| {
        go_to(&pointer);
    };
    Some(html! { <button {onclick}>{page.say(say!("check.go_to", field = &row.name))}</button> })
}

/// Unfolds the table and a value's group, and puts the caret in its field.
fn go_to(pointer: &str) -> Option<()> {
    let input = document().query_selector(&format!("[data-pointer='{pointer}'] input")).ok()??;
    for fold in [".group", ".check-values"] {
        input.closest(fold).ok()??.set_attribute("open", "").ok()?;
    }
    let input = input.dyn_into::<HtmlInputElement>().ok()?;
    input.select();
    input.focus().ok()
}

fn list(page: &Page, title: Phrase, lines: &[String]) -> Html {
    html! {
        if !lines.is_empty() {
            <details class="card check-fold check-list">
                <summary><h2>{page.say(title)}</h2><span class="check-badge">{lines.len()}</span></summary>
                <ul>{lines.iter().map(|line| html! { <li>{line}</li> }).collect::<Html>()}</ul>
            </details>
        }
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct EntryProps {
    pub text: String,
    pub placeholder: String,
    pub onchange: Callback<Event>,
}

/// Its text is set only when it changes, so that a redraw does not wipe what is being typed.
#[function_component]
pub(super) fn Entry(EntryProps { text, placeholder, onchange }: &EntryProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), text.clone()), |(node, text)| {
        node.cast::<HtmlInputElement>().into_iter().for_each(|input| input.set_value(text));
    });
    html! { <input ref={node} type="text" spellcheck="false" autocomplete="off" placeholder={placeholder.clone()} onchange={onchange.clone()} /> }
}

fn row(page: &Page, row: &Row, change: &Callback<Change>) -> Html {
    let target = row.target.clone();
    let control = if row.choices.is_empty() {
        let onchange = change.reform(move |event: Event| {
            Change::Correct(target.clone(), event.target_unchecked_into::<HtmlInputElement>().value())
        });
        html! { <Entry text={row.text.clone()} placeholder={if row.text.is_empty() { page.say(say!("check.none")) } else { row.text.clone() }} {onchange} /> }
    } else {
        let onchange = change.reform(move |event: Event| {
            Change::Correct(target.clone(), event.target_unchecked_into::<HtmlSelectElement>().value())
        });
        let option = |choice: &String| html! { <option key={format!("{choice} {}", row.text)} selected={*choice == row.text}>{choice}</option> };
        html! { <select {onchange}>{row.choices.iter().map(option).collect::<Html>()}</select> }
    };
    html! {
        <label class="check-value" key={row.pointer.clone()} data-pointer={row.pointer.clone()}>
            <code>{row.name.replace('.', ".\u{200b}")}</code>
            {control}
            <span class={classes!("check-origin", &row.badge.class)}>{&row.badge.words}{" "}<code>{row.variable.clone()}</code></span>
        </label>
    }
}
