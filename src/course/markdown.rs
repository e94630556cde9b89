//! An instructor's Markdown as a tree of harmless elements. Raw HTML stays text, and no image is fetched.

use crate::figure::inline::is_safe;
use pulldown_cmark::{Event, Options, Parser, Tag};

/// Anything nested deeper keeps its text and loses its elements.
const DEEPEST: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Text(String),
    Code(String),
    Element(&'static str, Vec<Node>),
    Link(String, Vec<Node>),
}

pub fn parse(text: &str) -> Vec<Node> {
    nodes(&mut Parser::new_ext(text, Options::ENABLE_TABLES), 0)
}

fn nodes(events: &mut Parser, depth: usize) -> Vec<Node> {
    let mut made = Vec::new();
    let mut flattened = 0;
    while let Some(event) = events.next() {
        match event {
            Event::Start(_) if depth == DEEPEST => flattened += 1,
            Event::End(_) if flattened > 0 => flattened -= 1,
            Event::Start(tag) => made.push(element(tag, nodes(events, depth + 1))),
            Event::End(_) => break,
            Event::Code(code) => made.push(Node::Code(code.into_string())),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                made.push(Node::Text(text.into_string()))
            }
            Event::SoftBreak => made.push(Node::Text("\n".to_owned())),
            Event::HardBreak => made.push(Node::Element("br", Vec::new())),
            Event::Rule => made.push(Node::Element("hr", Vec::new())),
            _ => {}
        }
    }
    made
}

fn element(tag: Tag, children: Vec<Node>) -> Node {
    let name = match tag {
        Tag::Link { dest_url, .. } if is_safe(&dest_url) => return Node::Link(dest_url.into_string(), children),
        Tag::Table(_) => return Node::Element("table", vec![Node::Element("tbody", children)]),
        Tag::Paragraph | Tag::HtmlBlock => "p",
        // The page has its own headings above these.
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell => "td",
        _ => "span",
    };
    Node::Element(name, children)
}
