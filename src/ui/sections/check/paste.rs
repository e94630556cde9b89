//! The box, the files and the examples.

use super::super::page::Page;
use super::{Change, Given};
use crate::import::Input;
use crate::ui::browser;
use crate::{say, text};
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, HtmlTextAreaElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub page: Page,
    pub given: Given,
    pub change: Callback<Change>,
    /// There is a result below, which needs the room more than a paste does.
    pub answered: bool,
    /// A paste is likely now.
    pub warm: Callback<()>,
}

#[function_component]
pub(super) fn Paste(Props { page, given, change, answered, warm }: &Props) -> Html {
    let trouble = use_state(Vec::new);
    let add = {
        let (change, trouble) = (change.clone(), trouble.clone());
        Callback::from(move |files: Vec<File>| {
            let (change, trouble) = (change.clone(), trouble.clone());
            spawn_local(async move {
                let (mut inputs, mut refused) = (Vec::new(), Vec::new());
                for file in files {
                    match browser::text_of(&file).await {
                        Ok(text) => inputs.push(Input { name: file.name(), text }),
                        Err(problem) => {
                            refused.push(say!("check.refused", source = file.name(), cause = text::problem(&problem)))
                        }
                    }
                }
                trouble.set(refused);
                change.emit(Change::Add(inputs));
            });
        })
    };
    let onchange = add.reform(|event: Event| browser::chosen_files(&event));
    use_effect_with((), move |()| {
        let listeners = browser::on_dropped_files(add);
        move || drop(listeners)
    });
    let oninput = change.reform(|event: InputEvent| {
        let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        if event.input_type().starts_with("insertFrom") { Change::Paste(text) } else { Change::Type(text) }
    });
    let start_with = |label, text: &'static str| {
        let trouble = trouble.clone();
        let onclick = change.reform(move |_| {
            trouble.set(Vec::new());
            Change::Reset(text)
        });
        html! { <button {onclick}>{page.say(label)}</button> }
    };
    let file = |(index, file): (usize, &Input)| {
        let label = page.say(say!("check.remove", name = &file.name));
        html! { <button class="check-input" aria-label={label} onclick={change.reform(move |_| Change::Remove(index))}>{&file.name}</button> }
    };
    // Examples replace the box, so they are offered only while that would lose nothing.
    let examples = [
        (say!("check.example_rounding"), include_str!("examples/rounding.tf")),
        (say!("check.example_port"), include_str!("examples/port.yaml")),
        (say!("check.example_memory"), include_str!("examples/memory.txt")),
    ];
    let untouched = given.files.is_empty()
        && (given.text.trim().is_empty() || examples.iter().any(|(_, text)| *text == given.text));
    html! {
        <section class="card check-paste">
            <label class="hint" for="check-box">{page.say(say!("check.box"))}</label>
            // Some spelling checkers send the text to a server.
            <textarea id="check-box" rows={if *answered && given.pasted { "3" } else { "8" }} wrap="off" spellcheck="false" autocomplete="off" autocapitalize="off"
                value={given.text.clone()} {oninput} onfocus={warm.reform(|_| ())} />
            <div class="row">
                <label class="button">{page.say(say!("check.add_files"))}<input type="file" multiple=true {onchange} /></label>
                {given.files.iter().enumerate().map(file).collect::<Html>()}
                if *given != Given::default() { {start_with(say!("check.clear"), "")} }
                <p class="hint">{page.say(say!("check.private"))}</p>
            </div>
            {trouble.iter().map(|each| html! { <p class="error" role="alert">{page.say(each.clone())}</p> }).collect::<Html>()}
            if untouched {
                <div class="row check-examples">
                    <span class="hint">{page.say(say!("check.examples"))}</span>
                    {examples.into_iter().map(|(label, text)| start_with(label, text)).collect::<Html>()}
                </div>
            }
        </section>
    }
}
