//! The defaults that a variable's type gives with `optional(TYPE, DEFAULT)`.

use super::declarations::Module;
use super::evaluate::Scope;
use crate::import::unknown;
use hcl::Expression;
use serde_json::Value;

impl Module<'_> {
    pub fn with_optional_defaults(&self, mut value: Value, kind: &Expression) -> Value {
        let Expression::FuncCall(call) = kind else { return value };
        let Some(inner) = call.args.first().filter(|_| unknown::doubt(&value).is_none()) else { return value };
        let fill = |place: &mut Value, kind: &Expression| {
            *place = self.budget.spend(|| self.with_optional_defaults(place.take(), kind));
        };
        match (call.name.name.as_str(), inner, &mut value) {
            ("optional", _, given) => {
                if let Some(default) = call.args.get(1).filter(|_| given.is_null()) {
                    *given = self.evaluate(default, &Scope::default());
                }
                fill(given, inner);
            }
            ("object", Expression::Object(kinds), Value::Object(fields)) => {
                kinds.iter().for_each(|(name, kind)| fill(fields.entry(name.to_string()).or_insert(Value::Null), kind));
            }
            ("map", _, Value::Object(fields)) => fields.values_mut().for_each(|field| fill(field, inner)),
            ("list" | "set", _, Value::Array(items)) => items.iter_mut().for_each(|item| fill(item, inner)),
            _ => {}
        }
        value
    }
}
