//! Terraform source. All the files of an import are one module.

mod evaluate;
mod functions;
mod modules;
pub mod plan;
mod types;

use super::budget::Budget;
use super::dialect::Dialect;
use super::kind::plain;
use super::pile::{Pile, Sort};
use super::{Input, names, unknown};
use crate::say;
use evaluate::{Module, Scope};
use hcl::{Block, Body};
use serde_json::{Map, Value, json};

/// Gives the names of the inputs that it read with `file` or `templatefile`.
pub fn collect(bodies: &[&Body], inputs: &[Input], budget: &Budget, pile: &mut Pile) -> Vec<String> {
    let module = Module::new(bodies, inputs, budget);
    for block in bodies.iter().flat_map(|body| body.blocks()) {
        match (block.identifier(), labels(block).as_slice()) {
            ("resource", &[kind, name]) => {
                let Some(sort) = Sort::of_type(kind) else { continue };
                let copies = module.copies(&block.body);
                if copies.is_empty() && sort == Sort::Service {
                    pile.note(say!("import.switched_off", name = names::label(name)));
                }
                let is_keyless = copies.iter().any(|(key, _)| key.is_empty());
                if sort == Sort::Service && is_keyless && attribute(&block.body, "for_each").is_some() {
                    pile.note(say!("import.one_copy", name = names::label(name)));
                }
                for (key, scope) in copies {
                    pile.add(
                        sort,
                        Dialect::Terraform,
                        &format!("{kind}.{name}{key}"),
                        module.body(&block.body, &scope),
                    );
                }
            }
            ("module", &[name]) => modules::collect(&module, name, &block.body, pile),
            _ => {}
        }
    }
    if module.used_defaults.get() {
        pile.note(say!("import.variable_defaults"));
    }
    module.files_read.take()
}

/// Whether a file has the block that a resource came from.
pub fn declares(body: &Body, address: &str) -> bool {
    let parts: Vec<&str> = address.split(['.', '[']).take(2).collect();
    body.blocks().any(|block| labels(block) == parts || (block.identifier() == parts[0] && labels(block) == parts[1..]))
}

fn labels(block: &Block) -> Vec<&str> {
    block.labels.iter().map(|label| label.as_str()).collect()
}

fn attribute<'a>(body: &'a Body, name: &str) -> Option<&'a hcl::Expression> {
    body.attributes().find(|attribute| attribute.key() == name).map(|attribute| &attribute.expr)
}

impl Module<'_> {
    /// What `count` or `for_each` makes of a block: each copy's key, as an address ends, and its scope.
    fn copies(&self, body: &Body) -> Vec<(String, Scope)> {
        let evaluated = |name| attribute(body, name).map(|expression| self.evaluate(expression, &Scope::default()));
        if evaluated("count").is_some_and(|count| plain(&count) == "0") {
            return Vec::new();
        }
        let copy = |(key, value): (Value, Value)| {
            (format!("[{}]", plain(&key)), Scope::default().with("each", json!({ "key": key, "value": value })))
        };
        match evaluated("for_each").and_then(|collection| evaluate::entries(&collection)) {
            // A set's keys are its values.
            Some(entries) => entries
                .into_iter()
                .map(|(key, value)| if key.is_number() { (value.clone(), value) } else { (key, value) })
                .map(copy)
                .collect(),
            None => vec![(String::new(), Scope::default().with("count", json!({ "index": 0 })))],
        }
    }

    /// A block's attributes and, as lists, its inner blocks.
    fn body(&self, body: &Body, scope: &Scope) -> Value {
        let mut fields: Map<String, Value> =
            body.attributes().map(|each| (each.key().to_owned(), self.evaluate(&each.expr, scope))).collect();
        for block in body.blocks() {
            let (name, made) = match (block.identifier(), labels(block).as_slice()) {
                ("dynamic", &[name]) => (name, self.dynamic(name, &block.body, scope)),
                (name, _) => (name, vec![self.body(&block.body, scope)]),
            };
            if let Value::Array(blocks) = fields.entry(name).or_insert(json!([])) {
                blocks.extend(made);
            }
        }
        fields.into()
    }

    fn dynamic(&self, name: &str, body: &Body, scope: &Scope) -> Vec<Value> {
        let Some((content, over)) = body.blocks().next().zip(attribute(body, "for_each")) else { return Vec::new() };
        let iterator = match attribute(body, "iterator") {
            Some(hcl::Expression::Variable(own)) => own.as_str(),
            _ => name,
        };
        let made = |each: Value| self.budget.spend(|| self.body(&content.body, &scope.with(iterator, each)));
        let collection = self.evaluate(over, scope);
        let doubt = unknown::doubt(&collection);
        let blocks: Vec<Value> = match evaluate::entries(unknown::unwrap(&collection).0) {
            Some(entries) => {
                entries.into_iter().map(|(key, value)| made(json!({ "key": key, "value": value }))).collect()
            }
            None => doubt.map(|doubt| made(unknown::value(doubt))).into_iter().collect(),
        };
        blocks.into_iter().map(|block| evaluate::doubted(block, doubt)).collect()
    }
}
