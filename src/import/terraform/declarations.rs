//! What an expression may name: variables, local values, data sources and the other inputs.

use super::evaluate::Scope;
use super::{attribute, labels};
use crate::import::Input;
use crate::import::budget::Budget;
use hcl::{Body, Expression};
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub struct Module<'a> {
    /// By address, as in `var.count` and `local.name`.
    expressions: BTreeMap<String, &'a Expression>,
    /// The variables that no `.tfvars` file sets.
    defaults: BTreeMap<String, &'a Expression>,
    types: BTreeMap<String, &'a Expression>,
    data: BTreeMap<String, &'a Body>,
    known: RefCell<BTreeMap<String, Rc<Value>>>,
    inputs: &'a [Input],
    pub budget: &'a Budget,
    pub used_defaults: Cell<bool>,
    pub files_read: RefCell<Vec<String>>,
}

impl<'a> Module<'a> {
    pub fn new(bodies: &[&'a Body], inputs: &'a [Input], budget: &'a Budget) -> Self {
        let (mut expressions, mut defaults, mut data) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let named = |kind: &'static str, body: &'a Body| {
            body.attributes().map(move |each| (format!("{kind}.{}", each.key()), &each.expr))
        };
        let (mut secret, mut types) = (BTreeSet::new(), BTreeMap::new());
        for body in bodies {
            expressions.extend(named("var", body));
            for block in body.blocks() {
                match (block.identifier(), labels(block).as_slice()) {
                    ("locals", _) => expressions.extend(named("local", &block.body)),
                    ("variable", [name]) if attribute(&block.body, "sensitive") == Some(&true.into()) => {
                        secret.insert(format!("var.{name}"));
                    }
                    ("variable", [name]) => {
                        let entry = |field| attribute(&block.body, field).map(|value| (format!("var.{name}"), value));
                        defaults.extend(entry("default"));
                        types.extend(entry("type"));
                    }
                    ("data", [kind, name]) => drop(data.insert(format!("data.{kind}.{name}"), &block.body)),
                    _ => {}
                }
            }
        }
        expressions.retain(|address, _| !secret.contains(address));
        let (known, used_defaults, files_read) = Default::default();
        Self { expressions, defaults, types, data, known, inputs, budget, used_defaults, files_read }
    }

    /// A variable, a local value or a data source. Anything else, such as a resource, is known only by its address.
    pub fn look_up(&self, address: &str) -> Option<Rc<Value>> {
        if let Some(value) = self.known.borrow().get(address) {
            return Some(value.clone());
        }
        let scope = Scope::default();
        let value = match (self.expressions.get(address), self.defaults.get(address), self.data.get(address)) {
            (Some(expression), ..) => self.evaluate(expression, &scope),
            (_, Some(default), _) => {
                self.used_defaults.set(true);
                self.evaluate(default, &scope)
            }
            (.., Some(body)) if address.starts_with("data.template_file.") => {
                let source = self.body(body, &scope);
                let variables = source["vars"].get(0).unwrap_or(&source["vars"]);
                json!({ "rendered": self.render_text(&source["template"], variables) })
            }
            (.., Some(body)) if address.starts_with("data.aws_ecs_task_definition.") => {
                self.evaluate(attribute(body, "task_definition")?, &scope)
            }
            _ => return None,
        };
        let value = Rc::new(match self.types.get(address) {
            Some(kind) => self.with_optional_defaults(value, kind),
            None => value,
        });
        self.known.borrow_mut().insert(address.to_owned(), value.clone());
        Some(value)
    }

    /// Only the other inputs are looked at, by their file names. Nothing is opened.
    pub fn file(&self, path: &Value) -> Option<Value> {
        let base = |path: &str| path.rsplit(['/', '\\']).next().map(String::from);
        let input = self.inputs.iter().find(|input| base(&input.name) == path.as_str().and_then(base))?;
        self.files_read.borrow_mut().push(input.name.clone());
        Some(input.text.as_str().into())
    }
}
