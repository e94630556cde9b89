//! A value as a variable's type makes it, with the defaults of `optional(TYPE, DEFAULT)`.

use super::module::Module;
use super::values::{Scope, as_number, number, rest_of, set_of};
use crate::import::kind::plain;
use crate::import::unknown;
use hcl::Expression;
use serde_json::Value;

fn primitive(value: Value, kind: &str) -> Value {
    match (kind, &value) {
        ("string", Value::Number(_) | Value::Bool(_)) => plain(&value).into(),
        ("number", Value::String(_)) => as_number(&value).map_or(value, number),
        ("bool", Value::String(text)) if text == "1" || text == "0" => (text == "1").into(),
        ("bool", Value::String(text)) => text.parse::<bool>().map_or(value, Value::from),
        _ => value,
    }
}

impl Module<'_> {
    pub fn converted(&self, value: Value, kind: &Expression) -> Value {
        let call = match kind {
            Expression::Variable(name) => return primitive(value, name),
            Expression::FuncCall(call) if !call.args.is_empty() => call,
            _ => return value,
        };
        let inner = &call.args[0];
        let convert = |value: &Value, kind: &Expression| self.budget.spend(|| self.converted(value.clone(), kind));
        let (given, doubt) = unknown::unwrap(&value);
        let converted = match (call.name.name.as_str(), inner, given) {
            ("optional", _, Value::Null) if call.args.len() > 1 => {
                convert(&self.evaluate(&call.args[1], &Scope::default()), inner)
            }
            ("optional", ..) => return convert(&value, inner),
            ("object", Expression::Object(kinds), Value::Object(fields)) => {
                let absent = rest_of(given).map(unknown::value).unwrap_or_default();
                let field = |(name, kind): (&hcl::ObjectKey, _)| {
                    let name = name.to_string().replace('"', "");
                    let value = convert(fields.get(&name).unwrap_or(&absent), kind);
                    (name, value)
                };
                kinds.iter().map(field).collect()
            }
            ("map", _, Value::Object(fields)) => {
                fields.iter().map(|(key, field)| (key.clone(), convert(field, inner))).collect()
            }
            ("list", _, Value::Array(items)) => items.iter().map(|item| convert(item, inner)).collect(),
            ("set", _, Value::Array(items)) => set_of(items.iter().map(|item| convert(item, inner)).collect()),
            _ => return value,
        };
        unknown::doubted(converted, doubt)
    }
}
