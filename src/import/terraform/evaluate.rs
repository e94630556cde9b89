//! Evaluates as much of an expression as the files allow. The parser's own evaluator gives up on the whole of it at
//! the first variable with no value, and real files always have one.

use super::declarations::Module;
use super::functions;
use super::values::{Entry, descend, entries, entries_as_written, number, operate, truth};
use crate::import::kind::plain;
use crate::import::unknown::{self, doubted};
use hcl::expr::{BinaryOperator, ForExpr, FuncCall, Operation, Traversal, TraversalOperator, UnaryOperator};
use hcl::{Expression, ObjectKey, Template};
use serde_json::{Map, Value, json};
use std::rc::Rc;

/// The names that loops and templates bind.
#[derive(Clone, Default)]
pub struct Scope(Vec<Rc<Map<String, Value>>>);

impl Scope {
    pub fn of(names: Map<String, Value>) -> Self {
        Self(vec![Rc::new(names)])
    }

    pub fn with(&self, name: &str, value: Value) -> Self {
        Self([self.0.clone(), Self::of(Map::from_iter([(name.to_owned(), value)])).0].concat())
    }

    /// One turn of `for KEY, VALUE in`, where the key's name may be left out.
    pub fn in_loop(&self, key_name: Option<&str>, value_name: &str, (key, value): Entry) -> Self {
        self.with(key_name.unwrap_or_default(), key).with(value_name, value)
    }

    fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().rev().find_map(|names| names.get(name))
    }
}

impl Module<'_> {
    pub fn evaluate(&self, expression: &Expression, scope: &Scope) -> Value {
        let inner = |expression: &Expression| self.evaluate(expression, scope);
        self.budget.spend(|| match expression {
            Expression::Null => Value::Null,
            Expression::Bool(flag) => (*flag).into(),
            Expression::Number(given) => given.as_f64().map_or(Value::Null, number),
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

    fn traverse(&self, traversal: &Traversal, scope: &Scope) -> Value {
        let key = |operator: &TraversalOperator| match operator {
            TraversalOperator::GetAttr(name) => Some(name.as_str().into()),
            TraversalOperator::Index(expression) => Some(self.evaluate(expression, scope)),
            TraversalOperator::LegacyIndex(at) => Some((*at).into()),
            _ => None,
        };
        let keys: Vec<Option<Value>> = traversal.operators.iter().map(key).collect();
        let Expression::Variable(root) = &traversal.expr else {
            return descend(&self.evaluate(&traversal.expr, scope), &keys);
        };
        if let Some(bound) = scope.get(root) {
            return descend(bound, &keys);
        }
        let (named, rest) = keys.split_at(keys.len().min(if root.as_str() == "data" { 2 } else { 1 }));
        let address = named.iter().flatten().fold(root.to_string(), |address, key| address + "." + &plain(key));
        match (self.look_up(&address), traversal.operators.get(named.len()), rest.first()) {
            (Some(value), ..) => descend(&value, rest),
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
        match (call.name.name.as_str(), arguments.as_slice()) {
            (name @ "file", [path]) => self.file(path).unwrap_or_else(|| unknown::value(name)),
            (name @ "templatefile", [path, variables]) => {
                self.file(path).map_or_else(|| unknown::value(name), |text| self.render_text(&text, variables))
            }
            (name, arguments) => {
                functions::call(name, arguments, self.budget).unwrap_or_else(|| unknown::made_from(arguments, name))
            }
        }
    }

    fn comprehend(&self, each: &ForExpr, scope: &Scope) -> Value {
        let collection = self.evaluate(&each.collection_expr, scope);
        let (inner, doubt) = unknown::unwrap(&collection);
        let makes_map = each.key_expr.is_some();
        let entries = if makes_map && !each.grouping { entries_as_written(inner) } else { entries(inner) };
        let Some(entries) = entries else { return unknown::made_from(&[collection], "") };
        let (mut items, mut fields) = (Vec::new(), Map::new());
        for entry in entries {
            let scope = scope.in_loop(each.key_var.as_deref(), &each.value_var, entry);
            let kept = each.cond_expr.as_ref().map_or(true.into(), |condition| self.evaluate(condition, &scope));
            if truth(&kept) == Some(false) {
                continue;
            }
            let value = doubted(self.evaluate(&each.value_expr, &scope), unknown::doubt(&kept));
            match each.key_expr.as_ref().map(|key| plain(&self.evaluate(key, &scope))) {
                None => items.push(value),
                Some(key) if !each.grouping => drop(fields.insert(key, value)),
                Some(key) => {
                    if let Value::Array(group) = fields.entry(key).or_insert(json!([])) {
                        group.push(value);
                    }
                }
            }
        }
        doubted(if makes_map { fields.into() } else { items.into() }, doubt)
    }
}
