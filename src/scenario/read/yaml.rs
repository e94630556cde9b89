//! YAML, for the command line and the site's worker.

use super::Document;
use crate::say;
use crate::scenario::{Path, Problem, limits};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_saphyr::Spanned;

/// Plain data, so that it can cross from a worker to the page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct YamlError {
    line: Option<u32>,
    column: Option<u32>,
    detail: String,
}

impl From<YamlError> for Problem {
    fn from(error: YamlError) -> Self {
        Self { line: error.line, column: error.column, ..say!("problem.yaml", detail = error.detail).into() }
    }
}

pub fn parse(text: &str) -> Result<Document, YamlError> {
    let budget = serde_saphyr::budget! { max_depth: limits::NESTING, max_nodes: 1_000_000 };
    // Strict booleans keep a zone called `n` or `no` a name.
    let options = serde_saphyr::options! { budget: budget, strict_booleans: true, with_snippet: false };
    let root: Node = serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let at = error.location();
        let message = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
        YamlError {
            line: at.map(|at| at.line() as u32),
            column: at.map(|at| at.column() as u32),
            detail: message.rsplit_once(" at line ").map_or(&*message, |(detail, _)| detail).to_owned(),
        }
    })?;
    let mut lines = Vec::new();
    Ok(Document { root: root.into_value(&Path::default(), &mut lines), lines })
}

pub fn write(value: &Value) -> String {
    serde_saphyr::to_string(value).unwrap_or_default()
}

enum Node {
    Scalar(Value),
    List(Vec<Spanned<Node>>),
    Map(Vec<(Spanned<String>, Node)>),
}

impl Node {
    fn into_value(self, path: &Path, lines: &mut Vec<(String, u32)>) -> Value {
        let mut child = |node: Node, path: Path, line: u64| {
            lines.push((path.as_str().to_owned(), line as u32));
            node.into_value(&path, lines)
        };
        match self {
            Self::Scalar(value) => value,
            Self::List(items) => {
                let items = items.into_iter().enumerate();
                items.map(|(index, item)| child(item.value, path.item(index), item.referenced.line())).collect()
            }
            Self::Map(fields) => fields
                .into_iter()
                .map(|(name, node)| (name.value.clone(), child(node, path.field(&name.value), name.referenced.line())))
                .collect(),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {
        $(fn $method<E>(self, value: $type) -> Result<Node, E> {
            Ok(Node::Scalar(value.into()))
        })*
    };
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a YAML value")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose()).collect::<Result<_, _>>().map(Node::Map)
    }
}
