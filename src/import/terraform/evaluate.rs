//! Evaluates as much of an expression as the files allow. The parser's own evaluator gives up on the whole of it at
//! the first variable with no value, and real files always have one.

use super::functions;
use super::module::Module;
use super::values::{
    Key, Scope, certain_entries, descend, entries, entries_as_written, is_text, negated, number, operate, rest_of,
    truth, written,
};
use crate::import::kind::{as_text, plain};
use crate::import::paths;
use crate::import::unknown::{self, doubted};
use hcl::expr::{BinaryOperator, ForExpr, FuncCall, Operation, Traversal, TraversalOperator, UnaryOperator};
use hcl::{Expression, ObjectKey, Template};
use serde_json::{Map, Value, json};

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
                    ObjectKey::Expression(expression) => as_text(&inner(expression)),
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
                    Some(true) => self.branch(&choice.true_expr, &choice.false_expr, scope),
                    Some(false) => self.branch(&choice.false_expr, &choice.true_expr, scope),
                    None if unknown::whole(&condition) == Some(unknown::ERROR) => condition,
                    None => {
                        let doubt = unknown::doubt(&condition).unwrap_or_default();
                        unknown::either(inner(&choice.true_expr), inner(&choice.false_expr), doubt)
                    }
                }
            }
            Expression::Operation(operation) => match &**operation {
                Operation::Unary(unary) if unary.operator == UnaryOperator::Not => negated(&inner(&unary.expr)),
                Operation::Unary(unary) => operate(0.into(), BinaryOperator::Minus, inner(&unary.expr)),
                Operation::Binary(binary) => operate(inner(&binary.lhs_expr), binary.operator, inner(&binary.rhs_expr)),
            },
            Expression::ForExpr(each) => self.comprehend(each, scope),
            _ => unknown::value(""),
        })
    }

    /// A number or a flag becomes text if the other branch is text.
    fn branch(&self, taken: &Expression, other: &Expression, scope: &Scope) -> Value {
        let value = self.evaluate(taken, scope);
        let is_scalar = value.is_number() || value.is_boolean();
        if is_scalar && is_text(&self.evaluate(other, scope)) { written(&value).into() } else { value }
    }

    fn traverse(&self, traversal: &Traversal, scope: &Scope) -> Value {
        let key = |operator: &TraversalOperator| match operator {
            TraversalOperator::GetAttr(name) => Key::At(name.as_str().into()),
            TraversalOperator::Index(expression) => Key::At(self.evaluate(expression, scope)),
            TraversalOperator::LegacyIndex(at) => Key::At((*at).into()),
            TraversalOperator::AttrSplat | TraversalOperator::FullSplat => Key::Splat,
        };
        let operators = &traversal.operators;
        let keys: Vec<Key> = operators.iter().map(key).collect();
        // In `a.*.b[0]` the index is into the list that the splat makes.
        let splat = operators.iter().position(|each| *each == TraversalOperator::AttrSplat).unwrap_or(keys.len());
        let index = operators[splat..].iter().position(|each| matches!(each, TraversalOperator::Index(_)));
        let (keys, after) = keys.split_at(index.map_or(keys.len(), |index| splat + index));
        let value = match &traversal.expr {
            Expression::Variable(root) => match scope.get(root) {
                Some(bound) => descend(bound, keys),
                None => self.named(root, keys),
            },
            other => descend(&self.evaluate(other, scope), keys),
        };
        if after.is_empty() { value } else { descend(&value, after) }
    }

    fn named(&self, root: &str, keys: &[Key]) -> Value {
        let (own, rest) = keys.split_at(keys.len().min(if root == "data" { 2 } else { 1 }));
        let step = |name: String, key: &Key| match key {
            Key::At(key) => name + "." + &plain(key),
            Key::Splat => name,
        };
        self.look_up(&own.iter().fold(root.to_owned(), step), rest)
    }

    fn call(&self, call: &FuncCall, scope: &Scope) -> Value {
        let mut arguments: Vec<Value> = call.args.iter().map(|each| self.evaluate(each, scope)).collect();
        let name = call.name.name.as_str();
        if call.expand_final {
            let last = arguments.pop().unwrap_or_default();
            let Some(spread) = certain_entries(&last) else {
                return unknown::made_from(&[last], name);
            };
            arguments.extend(spread.into_iter().map(|(_, value)| value));
        }
        let known = match (name, arguments.as_slice()) {
            _ if !call.name.namespace.is_empty() => None,
            ("file", [path]) => self.file(path),
            ("templatefile", [path, variables]) => self.file(path).map(|text| self.render_text(&text, variables)),
            (name, arguments) => functions::call(name, arguments, self.budget),
        };
        known.unwrap_or_else(|| unknown::made_from(&arguments, name))
    }

    /// Where a part of the path is unknown, the file that is found by its name is only a guess.
    fn file(&self, path: &Value) -> Option<Value> {
        let text = self.tree.read(&paths::join(&self.root.directory, unknown::unwrap(path).0.as_str()?))?;
        Some(doubted(text.into(), unknown::doubt(path)))
    }

    fn comprehend(&self, each: &ForExpr, scope: &Scope) -> Value {
        let collection = self.evaluate(&each.collection_expr, scope);
        let mut doubt = unknown::doubt(&collection).or(rest_of(&collection)).map(String::from);
        let makes_map = each.key_expr.is_some();
        let entries = if makes_map && !each.grouping { entries_as_written(&collection) } else { entries(&collection) };
        let Some(entries) = entries else { return unknown::made_from(&[collection], "") };
        let mut items = Vec::new();
        let mut fields = Map::new();
        for entry in entries {
            let scope = scope.in_loop(each.key_var.as_deref(), &each.value_var, entry);
            let kept = each.cond_expr.as_ref().map_or(true.into(), |condition| self.evaluate(condition, &scope));
            if truth(&kept) == Some(false) {
                continue;
            }
            doubt = doubt.or(unknown::doubt(&kept).map(String::from));
            let value = self.evaluate(&each.value_expr, &scope);
            match each.key_expr.as_ref().map(|key| as_text(&self.evaluate(key, &scope))) {
                None => items.push(value),
                Some(key) if !each.grouping => drop(fields.insert(key, value)),
                Some(key) => {
                    if let Value::Array(group) = fields.entry(key).or_insert(json!([])) {
                        group.push(value);
                    }
                }
            }
        }
        doubted(if makes_map { fields.into() } else { items.into() }, doubt.as_deref())
    }
}
