//! A box of text to copy.

use super::element::button;
use crate::phrase::Phrase;
use crate::say;
use crate::text::Catalogue;
use std::rc::Rc;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct CopyProps {
    pub words: Rc<Catalogue>,
    pub label: Phrase,
    pub text: String,
}

#[component]
pub fn CopyBox(CopyProps { words, label, text }: &CopyProps) -> Html {
    let (node, copied) = (use_node_ref(), use_state(String::new));
    let copy = {
        let (node, copied, text) = (node.clone(), copied.clone(), text.clone());
        Callback::from(move |_| {
            // Selected either way, as a page that is not served over HTTPS has no clipboard.
            node.cast::<HtmlTextAreaElement>().into_iter().for_each(|area| area.select());
            let (window, copied, text) = (gloo::utils::window(), copied.clone(), text.clone());
            if window.is_secure_context() {
                spawn_local(async move {
                    if JsFuture::from(window.navigator().clipboard().write_text(&text)).await.is_ok() {
                        copied.set(text);
                    }
                });
            }
        })
    };
    html! {
        <div class="copy">
            <label>{words.plain(label)}<textarea ref={node} readonly=true rows="3" value={text.clone()} /></label>
            {button("", words.plain(&if *copied == *text { say!("site.copied") } else { say!("site.copy") }), copy)}
        </div>
    }
}
