//! Terraform's indexing and operators, on values that may be unknown in whole or in part.

use crate::import::kind::{Kind, plain};
use crate::import::unknown::{self, doubted};
use hcl::expr::BinaryOperator;
use serde_json::Value;

/// A key or an index, and its value.
pub type Entry = (Value, Value);

/// Whole numbers up to this one survive being a float.
const EXACT: f64 = 1e15;

/// Whole where it can be, and unknown after a division by zero.
pub fn number(number: f64) -> Value {
    match number {
        _ if !number.is_finite() => unknown::value(""),
        _ if number.fract() == 0.0 && number.abs() < EXACT => (number as i64).into(),
        _ => number.into(),
    }
}

pub fn as_number(value: &Value) -> Option<f64> {
    plain(value).parse().ok()
}

/// Terraform 0.11 writes flags as text and as numbers.
pub fn truth(value: &Value) -> Option<bool> {
    Kind::Flag.parse(&plain(value))?.as_bool()
}

/// A known collection's entries. As in Terraform, a map's are in the order of their keys.
pub fn entries(collection: &Value) -> Option<Vec<Entry>> {
    let mut entries = entries_as_written(collection)?;
    entries.sort_by(|(one, _), (other, _)| one.as_str().cmp(&other.as_str()));
    Some(entries)
}

/// For where the order means nothing to Terraform, so that services keep the order of the file.
pub fn entries_as_written(collection: &Value) -> Option<Vec<Entry>> {
    match collection {
        _ if unknown::doubt(collection).is_some() => None,
        Value::Array(items) => Some(items.iter().enumerate().map(|(at, item)| (at.into(), item.clone())).collect()),
        Value::Object(fields) => Some(fields.iter().map(|(key, value)| (key.as_str().into(), value.clone())).collect()),
        _ => None,
    }
}

pub fn index(collection: &Value, key: Value) -> Value {
    descend(collection, &[Some(key)])
}

/// Follows keys into a value. `None` is a splat, which applies the rest to each item.
pub fn descend(mut value: &Value, keys: &[Option<Value>]) -> Value {
    let mut doubt = None;
    for (at, key) in keys.iter().enumerate() {
        let (inner, own_doubt) = unknown::unwrap(value);
        doubt = doubt.or(own_doubt);
        value = match (key, inner) {
            (None, Value::Array(items)) => {
                return doubted(items.iter().map(|item| descend(item, &keys[at + 1..])).collect(), doubt);
            }
            (None, _) | (_, Value::String(_)) => inner,
            (Some(key), _) if unknown::doubt(key).is_some() => {
                return unknown::made_from(std::slice::from_ref(key), "");
            }
            (Some(key), Value::Array(_)) => plain(key).parse().map_or(&Value::Null, |at: usize| &inner[at]),
            (Some(key), _) => &inner[plain(key)],
        };
    }
    doubted(value.clone(), doubt)
}

pub fn operate(left: Value, operator: BinaryOperator, right: Value) -> Value {
    use BinaryOperator::*;
    let sure = unknown::doubt(&left).or(unknown::doubt(&right)).is_none();
    let (truths, numbers) = ([truth(&left), truth(&right)], as_number(&left).zip(as_number(&right)));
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
        (Plus, Some((a, b))) => number(a + b),
        (Minus, Some((a, b))) => number(a - b),
        (Mul, Some((a, b))) => number(a * b),
        (Div, Some((a, b))) => number(a / b),
        (Mod, Some((a, b))) => number(a % b),
        _ => unknown::made_from(&[left, right], ""),
    }
}
