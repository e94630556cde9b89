//! Blocks as values, with `count`, `for_each` and `dynamic` unrolled.

use super::declarations::Module;
use super::evaluate::Scope;
use super::values::{Entry, entries, entries_as_written};
use super::{attribute, labels};
use crate::import::kind::plain;
use crate::import::{MOST_RESOURCES, unknown};
use hcl::Body;
use serde_json::{Map, Value, json};

/// What `count` or `for_each` makes of a block.
pub struct Copies {
    /// Each copy's key, as its address ends, and its body.
    pub each: Vec<(String, Value)>,
    /// It repeats over something unknown, and one copy stands for all.
    pub may_be_more: bool,
}

fn counted(index: usize) -> Scope {
    Scope::default().with("count", json!({ "index": index }))
}

fn keyed((key, value): Entry) -> (String, Scope) {
    // A set's keys are its values.
    let key = if key.is_number() { value.clone() } else { key };
    (format!("[{}]", plain(&key)), Scope::default().with("each", json!({ "key": key, "value": value })))
}

impl Module<'_> {
    pub fn copies(&self, body: &Body) -> Copies {
        let evaluated = |name| attribute(body, name).map(|expression| self.evaluate(expression, &Scope::default()));
        let (count, collection) = (evaluated("count"), evaluated("for_each"));
        let known_count = count.as_ref().and_then(|count| plain(count).parse::<usize>().ok());
        let mut may_be_more = false;
        let scopes: Vec<(String, Scope)> = match (known_count, collection.as_ref().and_then(entries_as_written)) {
            // One past the limit is enough to be refused. A count of 1 is only a switch, and adds nothing to a name.
            (Some(count), _) if count != 1 && !self.budget.is_spent() => {
                (0..count.min(MOST_RESOURCES + 1)).map(|index| (format!("[{index}]"), counted(index))).collect()
            }
            (_, Some(entries)) => entries.into_iter().map(keyed).collect(),
            _ => {
                may_be_more = collection.is_some() || count.as_ref().and_then(unknown::whole).is_some();
                vec![(String::new(), counted(0))]
            }
        };
        let affordable = scopes.into_iter().take_while(|_| !self.budget.is_spent());
        Copies { each: affordable.map(|(key, scope)| (key, self.body(body, &scope))).collect(), may_be_more }
    }

    /// A block's attributes and, as lists, its inner blocks.
    pub fn body(&self, body: &Body, scope: &Scope) -> Value {
        self.budget.charge(1 + body.0.len());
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
        let blocks: Vec<Value> = match entries(unknown::unwrap(&collection).0) {
            Some(entries) => {
                entries.into_iter().map(|(key, value)| made(json!({ "key": key, "value": value }))).collect()
            }
            None => doubt.map(|doubt| made(unknown::value(doubt))).into_iter().collect(),
        };
        blocks.into_iter().map(|block| unknown::doubted(block, doubt)).collect()
    }
}
