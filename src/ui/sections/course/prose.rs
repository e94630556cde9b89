//! Markdown on the page. A service's name, written as code, wears the service's colour.

use crate::course::markdown::{self, Node};
use crate::picture::colour_class;
use crate::scenario::Scenario;
use crate::ui::element::{element, tag, text};
use yew::prelude::*;

pub fn prose(source: &str, scenario: Option<&Scenario>) -> Html {
    tag("div", "prose", nodes(markdown::parse(source), scenario))
}

fn nodes(list: Vec<Node>, scenario: Option<&Scenario>) -> Vec<Html> {
    let node = |node| match node {
        Node::Text(words) => Html::from(words),
        Node::Code(code) => match scenario.and_then(|it| it.services.iter().position(|it| it.service_name == code)) {
            Some(service) => text("span", &["chip ", colour_class(service)].concat(), &code),
            None => text("code", "", &code),
        },
        Node::Element(name, children) => tag(name, "", nodes(children, scenario)),
        Node::Link(address, children) => {
            let link = element("a", "").with("href", &address).with("rel", "noopener noreferrer");
            link.when(!address.starts_with('#'), "target", "_blank").around(nodes(children, scenario))
        }
    };
    list.into_iter().map(node).collect()
}
