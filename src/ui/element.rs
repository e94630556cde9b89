//! Builds the player's elements. Yew's `html!` expands to several hundred bytes for each one, and these calls to a few
//! dozen, which an embed's weight budget needs. The site's own views use `html!`.

use super::double_click::REPEATS;
use std::rc::Rc;
use yew::html::{onclick, oninput};
use yew::prelude::*;
use yew::virtual_dom::VTag;

pub struct Element(Box<VTag>);

pub fn element(name: &'static str, class: &str) -> Element {
    Element(Box::new(VTag::new(name))).when(!class.is_empty(), "class", class)
}

/// An element with a class around some children.
pub fn tag(name: &'static str, class: &str, children: Vec<Html>) -> Html {
    element(name, class).around(children)
}

/// An element with a class around plain text.
pub fn text(name: &'static str, class: &str, text: &str) -> Html {
    element(name, class).labelled(text)
}

pub fn button(class: &str, label: String, onclick: Callback<MouseEvent>) -> Html {
    element("button", class).clicks(Some(onclick)).labelled(&label)
}

impl Element {
    #[inline(never)]
    pub fn with(mut self, name: &'static str, value: &str) -> Self {
        self.0.add_attribute(name, value.to_owned());
        self
    }

    /// As a property, because a strict content security policy refuses the attribute.
    pub(crate) fn style(mut self, declarations: &str) -> Self {
        self.0.add_property("style", declarations);
        self
    }

    pub fn when(self, condition: bool, name: &'static str, value: &str) -> Self {
        if condition { self.with(name, value) } else { self }
    }

    pub fn number(self, name: &'static str, value: i32) -> Self {
        self.with(name, &value.to_string())
    }

    pub fn flag(self, name: &'static str, value: bool) -> Self {
        self.with(name, if value { "true" } else { "false" })
    }

    /// Lets both clicks of a double click through.
    pub(crate) fn repeats(self, repeats: bool) -> Self {
        self.when(repeats, REPEATS, "")
    }

    pub fn key(mut self, key: String) -> Self {
        self.0.key = Some(key.into());
        self
    }

    pub fn node_ref(mut self, node_ref: &NodeRef) -> Self {
        self.0.node_ref = node_ref.clone();
        self
    }

    /// With no handler it is marked as disabled but stays focusable, so that the keyboard does not lose its place.
    pub fn clicks(mut self, handler: Option<Callback<MouseEvent>>) -> Self {
        let Some(handler) = handler else { return self.flag("aria-disabled", true) };
        self.0.add_listener(Rc::new(onclick::Wrapper::new(handler)));
        self
    }

    pub fn input(mut self, value: String, handler: Callback<InputEvent>) -> Html {
        self.0.set_value(value);
        self.0.add_listener(Rc::new(oninput::Wrapper::new(handler)));
        self.empty()
    }

    #[inline(never)]
    pub fn around(mut self, children: Vec<Html>) -> Html {
        self.0.add_children(children);
        self.empty()
    }

    pub fn labelled(self, text: &str) -> Html {
        self.around(vec![text.into()])
    }

    pub fn empty(self) -> Html {
        (*self.0).into()
    }
}
