//! Around the box: the inputs by name, the files and the examples.

use super::super::page::Page;
use super::super::undo;
use super::examples::{self, Example};
use super::files::{self, Offered};
use super::held::has_own_work;
use crate::import::given::{Change, Editor, Given, Source};
use crate::phrase::Phrase;
use crate::say;
use gloo::utils::document;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub page: Page,
    pub editor: Rc<Editor>,
    pub change: Callback<Change>,
    /// The box.
    pub children: Html,
}

/// More inputs than this are folded away.
const MOST_SHOWN: usize = 8;

fn focus_box() {
    document().get_element_by_id("check-box").inspect(|area| drop(area.unchecked_ref::<HtmlElement>().focus()));
}

impl Props {
    fn on_click(&self, change: Change) -> Callback<MouseEvent> {
        self.change.reform(move |_| change.clone())
    }

    fn button(&self, label: Phrase, change: Change) -> Html {
        html! { <button onclick={self.on_click(change)}>{self.page.say(label)}</button> }
    }

    fn example(&self, Example { title, question, text }: Example) -> Html {
        html! {
            <button onclick={self.on_click(Change::Example(text))}>
                <b>{self.page.say(title)}</b>{" "}<span>{self.page.say(question)}</span>
            </button>
        }
    }

    fn chip(&self, Source { name, .. }: &Source) -> Html {
        let is_open = self.editor.open() == Some(name);
        let remove = self.page.say(say!("check.remove", name = name.phrase()));
        html! {
            <li class="check-input">
                <button aria-pressed={is_open.to_string()} onclick={self.on_click(Change::Open(Some(name.clone())))}>
                    {self.page.say(name.phrase())}
                </button>
                <button aria-label={remove} onclick={self.on_click(Change::Remove(name.clone()))}>{"×"}</button>
            </li>
        }
    }

    fn inputs(&self) -> Html {
        let sources = &self.editor.given().sources;
        let start_another = self.change.reform(|_| {
            focus_box();
            Change::Open(None)
        });
        let list = html! {
            if !sources.is_empty() {
                <ul class="row check-inputs" aria-label={self.page.say(say!("check.inputs"))}>
                    {for sources.iter().map(|source| self.chip(source))}
                    if self.editor.open().is_some() {
                        <li><button class="quiet" onclick={start_another}>{self.page.say(say!("check.new_paste"))}</button></li>
                    }
                </ul>
            }
        };
        html! {
            if sources.len() > MOST_SHOWN {
                <details><summary>{self.page.say(say!("check.input_count", count = sources.len()))}</summary>{list}</details>
            } else {
                {list}
            }
        }
    }

    fn refusals(&self) -> Html {
        let refusal = |each: &Phrase| html! { <p class="error" role="alert">{self.page.say(each.clone())}</p> };
        html! {
            if !self.editor.refused.is_empty() {
                <div class="row">
                    <div>{for self.editor.refused.iter().map(refusal)}</div>
                    {self.button(say!("ui.dismiss"), Change::DismissRefusals)}
                </div>
            }
        }
    }
}

#[component]
pub(super) fn Paste(props: &Props) -> Html {
    let Props { page, editor, change, children } = props;
    let add = use_callback(change.clone(), |offered: Vec<Offered>, change| {
        let change = change.clone();
        spawn_local(async move { change.emit(files::read(offered).await) });
    });
    let onchange = add.reform(|event: Event| files::chosen(&event));
    use_effect_with(add, |add| {
        let listeners = files::on_drop(add.clone());
        move || drop(listeners)
    });
    let undo = editor.can_undo().then(|| change.reform(|_| Change::Undo));
    let redo = editor.can_redo().then(|| change.reform(|_| Change::Redo));
    html! {
        <>
            <section class="card check-paste">
                <label class="check-label" for="check-box">{page.say(say!("check.box"))}</label>
                {children.clone()}
                <div class="row">
                    <label class="button">{page.say(say!("check.add_folder"))}<input type="file" webkitdirectory=true onchange={onchange.clone()} /></label>
                    <label class="button">{page.say(say!("check.add_files"))}<input type="file" multiple=true {onchange} /></label>
                    if editor.given().sources.is_empty() { <p class="hint">{page.say(say!("check.private"))}</p> }
                    <div class="row push check-history">
                        if undo.is_some() || redo.is_some() { {undo::buttons(page, undo, redo, say!("check.redo"))} }
                        if *editor.given() != Given::default() { {props.button(say!("check.clear"), Change::Clear)} }
                    </div>
                </div>
                {props.inputs()}
                <p class="check-news" role="status">{editor.news.clone().map(|news| page.say(news))}</p>
                {props.refusals()}
            </section>
            // An example replaces everything, so none is offered beside work of the person's own.
            if !has_own_work(editor.given()) {
                <section class="check-examples" aria-labelledby="check-examples">
                    <h2 id="check-examples" class="check-label">{page.say(say!("check.examples"))}</h2>
                    {for examples::all().map(|example| props.example(example))}
                </section>
            }
        </>
    }
}
