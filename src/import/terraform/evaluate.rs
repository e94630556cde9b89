//! Evaluates as much of an expression as the files allow. The parser's own evaluator gives up on the whole of it at
//! the first variable with no value, and real files always have one.

use super::{attribute, functions, labels};
use crate::import::budget::Budget;
use crate::import::kind::plain;
use crate::import::{Input, unknown};
use hcl::expr::{BinaryOperator, ForExpr, FuncCall, Operation, Traversal, TraversalOperator, UnaryOperator};
use hcl::template::{Directive, Element};
use hcl::{Body, Expression, ObjectKey, Template};
use serde_json::{Map, Value};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Module<'a> {
    /// By address, as in `var.count` and `local.name`.
    expressions: BTreeMap<String, &'a Expression>,
    /// The variables that no `.tfvars` file sets.
    defaults: BTreeMap<String, &'a Expression>,
    types: BTreeMap<String, &'a Expression>,
    data: BTreeMap<String, &'a Body>,
    known: RefCell<BTreeMap<String, Value>>,
    inputs: &'a [Input],
    pub budget: &'a Budget,
    pub used_defaults: Cell<bool>,
    pub files_read: RefCell<Vec<String>>,
}

/// The names that loops and templates bind.
#[derive(Clone, Default)]
pub struct Scope(Vec<Rc<(String, Value)>>);

impl Scope {
    pub fn with(&self, name: &str, value: Value) -> Self {
        Self(self.0.iter().cloned().chain([Rc::new((name.to_owned(), value))]).collect())
    }

    fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().rfind(|bound| bound.0 == name).map(|bound| &bound.1)
    }
}

/// A known collection's keys and values.
pub fn entries(collection: &Value) -> Option<Vec<(Value, Value)>> {
    match collection {
        _ if unknown::doubt(collection).is_some() => None,
        Value::Array(items) => Some(items.iter().enumerate().map(|(at, item)| (at.into(), item.clone())).collect()),
        Value::Object(fields) => Some(fields.iter().map(|(key, value)| (key.as_str().into(), value.clone())).collect()),
        _ => None,
    }
}

pub fn doubted(value: Value, doubt: Option<&str>) -> Value {
    match doubt {
        Some(doubt) => unknown::guess(value, doubt),
        None => value,
    }
}

/// What comes of values that are not all known.
pub fn unresolved(values: &[Value], otherwise: &str) -> Value {
    unknown::value(values.iter().find_map(unknown::doubt).unwrap_or(otherwise))
}

/// Terraform 0.11 writes flags as text and as numbers.
fn truth(value: &Value) -> Option<bool> {
    crate::import::kind::Kind::Flag.parse(&plain(value))?.as_bool()
}

pub fn index(collection: &Value, key: &Value) -> Value {
    let (inner, doubt) = unknown::unwrap(collection);
    let found = match inner {
        Value::String(_) => return collection.clone(),
        _ if unknown::doubt(key).is_some() => return unresolved(std::slice::from_ref(key), ""),
        Value::Array(items) => plain(key).parse().ok().and_then(|at: usize| items.get(at)),
        _ => inner.get(plain(key)),
    };
    doubted(found.cloned().unwrap_or_default(), doubt)
}

impl<'a> Module<'a> {
    pub fn new(bodies: &[&'a Body], inputs: &'a [Input], budget: &'a Budget) -> Self {
        let (mut expressions, mut defaults, mut data) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let named = |kind: &'static str, body: &'a Body| {
            body.attributes().map(move |each| (format!("{kind}.{}", each.key()), &each.expr))
        };
        let (mut secret, mut types) = (Vec::new(), BTreeMap::new());
        for body in bodies {
            expressions.extend(named("var", body));
            for block in body.blocks() {
                match (block.identifier(), labels(block).as_slice()) {
                    ("locals", _) => expressions.extend(named("local", &block.body)),
                    ("variable", [name]) if attribute(&block.body, "sensitive") == Some(&true.into()) => {
                        secret.push(format!("var.{name}"));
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

    pub fn evaluate(&self, expression: &Expression, scope: &Scope) -> Value {
        let inner = |expression: &Expression| self.evaluate(expression, scope);
        self.budget.spend(|| match expression {
            Expression::Null => Value::Null,
            Expression::Bool(flag) => (*flag).into(),
            Expression::Number(number) => number.as_f64().map_or(Value::Null, functions::number),
            Expression::String(text) => text.as_str().into(),
            Expression::Array(items) => items.iter().map(inner).collect(),
            Expression::Object(fields) => {
                let key = |key: &ObjectKey| match key {
                    ObjectKey::Expression(expression) => plain(&inner(expression)),
                    name => name.to_string(),
                };
                fields.iter().map(|(name, value)| (key(name), inner(value))).collect()
            }
            Expression::TemplateExpr(text) => {
                Template::from_expr(text).map_or(unknown::value(""), |template| self.render(&template, scope))
            }
            Expression::Variable(name) => scope.get(name).cloned().unwrap_or_else(|| unknown::value(name)),
            Expression::Traversal(traversal) => self.traverse(traversal, scope),
            Expression::FuncCall(call) => self.call(call, scope),
            Expression::Parenthesis(expression) => inner(expression),
            Expression::Conditional(choice) => {
                let condition = inner(&choice.cond_expr);
                match truth(&condition) {
                    Some(holds) => inner(if holds { &choice.true_expr } else { &choice.false_expr }),
                    None => {
                        let doubt = unknown::doubt(&condition).unwrap_or_default();
                        unknown::either(inner(&choice.true_expr), inner(&choice.false_expr), doubt)
                    }
                }
            }
            Expression::Operation(operation) => match &**operation {
                Operation::Unary(unary) if unary.operator == UnaryOperator::Not => {
                    operate(inner(&unary.expr), BinaryOperator::Eq, false.into())
                }
                Operation::Unary(unary) => operate(0.into(), BinaryOperator::Minus, inner(&unary.expr)),
                Operation::Binary(binary) => operate(inner(&binary.lhs_expr), binary.operator, inner(&binary.rhs_expr)),
            },
            Expression::ForExpr(each) => self.comprehend(each, scope),
            _ => unknown::value(""),
        })
    }

    /// A variable, a local value or a data source. Anything else, such as a resource, is known only by its address.
    fn look_up(&self, address: &str) -> Option<Value> {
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
                serde_json::json!({ "rendered": self.render_text(&source["template"], variables) })
            }
            (.., Some(body)) if address.starts_with("data.aws_ecs_task_definition.") => {
                self.evaluate(attribute(body, "task_definition")?, &scope)
            }
            _ => return None,
        };
        let value =
            self.types.get(address).into_iter().fold(value, |value, kind| self.with_optional_defaults(value, kind));
        self.known.borrow_mut().insert(address.to_owned(), value.clone());
        Some(value)
    }

    fn traverse(&self, traversal: &Traversal, scope: &Scope) -> Value {
        let key = |operator: &TraversalOperator| match operator {
            TraversalOperator::GetAttr(name) => Some(name.as_str().into()),
            TraversalOperator::Index(expression) => Some(self.evaluate(expression, scope)),
            TraversalOperator::LegacyIndex(at) => Some((*at).into()),
            _ => None,
        };
        let keys: Vec<Option<Value>> = traversal.operators.iter().map(key).collect();
        let Expression::Variable(root) = &traversal.expr else {
            return descend(self.evaluate(&traversal.expr, scope), &keys);
        };
        if let Some(bound) = scope.get(root) {
            return descend(bound.clone(), &keys);
        }
        let (named, rest) = keys.split_at(keys.len().min(if root.as_str() == "data" { 2 } else { 1 }));
        let address = named.iter().flatten().fold(root.to_string(), |address, key| address + "." + &plain(key));
        match (self.look_up(&address), traversal.operators.get(named.len()), rest.first()) {
            (Some(value), ..) => descend(value, rest),
            (None, Some(TraversalOperator::Index(_)), Some(Some(key))) if unknown::doubt(key).is_none() => {
                unknown::value(&format!("{address}[{}]", plain(key)))
            }
            _ => unknown::value(&address),
        }
    }

    fn call(&self, call: &FuncCall, scope: &Scope) -> Value {
        let mut arguments: Vec<Value> = call.args.iter().map(|each| self.evaluate(each, scope)).collect();
        if call.expand_final
            && let Some(Value::Array(last)) = arguments.last().cloned()
        {
            arguments.pop();
            arguments.extend(last);
        }
        let result = match (call.name.name.as_str(), arguments.as_slice()) {
            ("file", [path]) => self.file(path),
            ("templatefile", [path, variables]) => self.file(path).map(|text| self.render_text(&text, variables)),
            (name, arguments) => functions::call(name, arguments, self.budget),
        };
        result.unwrap_or_else(|| match call.name.name.as_str() {
            name @ ("file" | "templatefile") => unknown::value(name),
            name => unresolved(&arguments, name),
        })
    }

    /// Only the other inputs are looked at, by their file names. Nothing is opened.
    fn file(&self, path: &Value) -> Option<Value> {
        let base = |path: &str| path.rsplit(['/', '\\']).next().map(String::from);
        let input = self.inputs.iter().find(|input| base(&input.name) == path.as_str().and_then(base))?;
        self.files_read.borrow_mut().push(input.name.clone());
        Some(input.text.as_str().into())
    }

    fn render_text(&self, text: &Value, variables: &Value) -> Value {
        let bind = |scope: Scope, (name, value): (Value, Value)| scope.with(&plain(&name), value);
        let scope = entries(unknown::unwrap(variables).0).into_iter().flatten().fold(Scope::default(), bind);
        plain(text).parse().map_or(text.clone(), |template| self.render(&template, &scope))
    }

    fn render(&self, template: &Template, scope: &Scope) -> Value {
        let part = |element: &Element| match element {
            Element::Literal(text) => text.as_str().into(),
            Element::Interpolation(interpolation) => self.evaluate(&interpolation.expr, scope),
            Element::Directive(directive) => self.budget.spend(|| self.direct(directive, scope)),
        };
        match template.elements() {
            // As in Terraform 0.11's "${var.list}", a lone value keeps its type.
            [only] => part(only),
            elements => elements.iter().map(|element| functions::as_text(&part(element))).collect::<String>().into(),
        }
    }

    fn direct(&self, directive: &Directive, scope: &Scope) -> Value {
        match directive {
            Directive::If(choice) => {
                let condition = self.evaluate(&choice.cond_expr, scope);
                let branch = match truth(&condition) {
                    Some(true) => Some(&choice.true_template),
                    Some(false) => choice.false_template.as_ref(),
                    None => return unresolved(&[condition], ""),
                };
                branch.map_or("".into(), |branch| self.render(branch, scope))
            }
            Directive::For(each) => {
                let collection = self.evaluate(&each.collection_expr, scope);
                let Some(entries) = entries(&collection) else { return unresolved(&[collection], "") };
                let turn = |(key, value)| {
                    let scope =
                        scope.with(each.key_var.as_deref().unwrap_or_default(), key).with(&each.value_var, value);
                    functions::as_text(&self.budget.spend(|| self.render(&each.template, &scope)))
                };
                entries.into_iter().map(turn).collect::<String>().into()
            }
        }
    }

    fn comprehend(&self, each: &ForExpr, scope: &Scope) -> Value {
        let collection = self.evaluate(&each.collection_expr, scope);
        let (inner, doubt) = unknown::unwrap(&collection);
        let Some(entries) = entries(inner) else { return unresolved(&[collection], "") };
        let (mut items, mut fields) = (Vec::new(), Map::new());
        for (key, value) in entries {
            let scope = scope.with(each.key_var.as_deref().unwrap_or_default(), key).with(&each.value_var, value);
            let kept = each.cond_expr.as_ref().map_or(true.into(), |condition| self.evaluate(condition, &scope));
            if truth(&kept) != Some(false) {
                let value = doubted(self.evaluate(&each.value_expr, &scope), unknown::doubt(&kept));
                match &each.key_expr {
                    Some(key) => drop(fields.insert(plain(&self.evaluate(key, &scope)), value)),
                    None => items.push(value),
                }
            }
        }
        doubted(if each.key_expr.is_some() { fields.into() } else { items.into() }, doubt)
    }
}

/// Follows keys into a value. `None` is a splat, which applies the rest to each item.
fn descend(mut value: Value, keys: &[Option<Value>]) -> Value {
    for (at, key) in keys.iter().enumerate() {
        value = match (key, value) {
            (Some(key), value) => index(&value, key),
            (None, Value::Array(items)) => {
                return items.into_iter().map(|item| descend(item, &keys[at + 1..])).collect();
            }
            (None, value) => value,
        };
    }
    value
}

fn operate(left: Value, operator: BinaryOperator, right: Value) -> Value {
    use BinaryOperator::*;
    let sure = unknown::doubt(&left).or(unknown::doubt(&right)).is_none();
    let (truths, numbers) =
        ([truth(&left), truth(&right)], functions::as_number(&left).zip(functions::as_number(&right)));
    let same = left == right || (!left.is_null() && !right.is_null() && plain(&left) == plain(&right));
    match (operator, numbers) {
        (And, _) if truths.contains(&Some(false)) => false.into(),
        (Or, _) if truths.contains(&Some(true)) => true.into(),
        (And | Or, _) if sure => (operator == And).into(),
        (Eq | NotEq, _) if sure => (same == (operator == Eq)).into(),
        (Less, Some((a, b))) => (a < b).into(),
        (LessEq, Some((a, b))) => (a <= b).into(),
        (Greater, Some((a, b))) => (a > b).into(),
        (GreaterEq, Some((a, b))) => (a >= b).into(),
        (Plus, Some((a, b))) => functions::number(a + b),
        (Minus, Some((a, b))) => functions::number(a - b),
        (Mul, Some((a, b))) => functions::number(a * b),
        (Div, Some((a, b))) => functions::number(a / b),
        (Mod, Some((a, b))) => functions::number(a % b),
        _ => unresolved(&[left, right], ""),
    }
}
