//! The frame that every dialog shares.

use super::Site;
use crate::phrase::Phrase;
use crate::say;
use crate::ui::player::button;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub(super) struct ModalProps {
    pub site: Site,
    pub title: Phrase,
    #[prop_or_default]
    pub wide: bool,
    pub children: Html,
}

#[component]
pub(super) fn Modal(ModalProps { site, title, wide, children }: &ModalProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = gloo::utils::document().active_element();
        let _ = node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        move || {
            // After the dialog has left the page: until then everything outside it is inert.
            let restore = move || drop(opener.map(|opener| opener.unchecked_into::<HtmlElement>().focus()));
            gloo::timers::callback::Timeout::new(0, restore).forget();
        }
    });
    html! {
        <dialog ref={node} class={classes!(wide.then_some("wide"))} aria-labelledby="dialog-title" onclose={site.callback(|site, _| site.show(None))}>
            <div class="row heading">
                <h2 id="dialog-title" class="grow">{site.say(title.clone())}</h2>
                {button("quiet", site.say(say!("ui.close")), site.opener(None))}
            </div>
            {children.clone()}
        </dialog>
    }
}

pub(super) fn error_line(site: &Site, error: Option<&Phrase>) -> Html {
    html! { <p class="error" role="alert">{error.map(|error| site.say(error.clone()))}</p> }
}
