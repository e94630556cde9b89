//! Terraform's indexing and operators, on values that may be unknown in whole or in part.

use crate::import::kind::{Kind, as_text, plain};
use crate::import::unknown::{self, ERROR, doubted};
use hcl::expr::BinaryOperator;
use serde_json::{Map, Value};
use std::rc::Rc;

/// A key or an index, and its value.
pub type Entry = (Value, Value);

/// One step into a value.
#[derive(Clone)]
pub enum Key {
    At(Value),
    /// The steps after it apply to each item.
    Splat,
}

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

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().rev().find_map(|names| names.get(name))
    }
}

/// Whole numbers up to this one survive being a float.
const EXACT: f64 = 1e15;
/// Terraform's numbers are far finer than ours, so which side of a whole number this near it they fall is not known.
const NEAR: f64 = 1e-9;
/// By how much a float may miss a short decimal.
const SLIP: f64 = 1e-13;

/// What Terraform would stop at, and `try` passes over.
pub fn error() -> Value {
    unknown::value(ERROR)
}

pub fn is_error(value: &Value) -> bool {
    unknown::holds(value, |name| name == ERROR)
}

/// Whole where it can be, and unknown where a float cannot be trusted.
pub fn number(number: f64) -> Value {
    match number {
        _ if !number.is_finite() || number.abs() >= EXACT => unknown::value(""),
        _ if number.fract() == 0.0 => (number as i64).into(),
        _ if (number - number.round()).abs() < NEAR => unknown::value(""),
        _ => number.into(),
    }
}

/// Terraform's sums are finer than a float's, so 0.1 + 0.2 is 0.3 there.
fn calculated(result: f64) -> Value {
    let rounded = (result / NEAR).round() / NEAR.recip().round();
    let is_short_decimal = result.fract() != 0.0 && rounded.fract() != 0.0 && (result - rounded).abs() < SLIP;
    number(if is_short_decimal { rounded } else { result })
}

/// Terraform writes far more digits of a third than a float has.
pub fn is_endless(value: &Value) -> bool {
    const MOST_PLACES: usize = 9;
    let has_many_places = |(_, places): (&str, &str)| places.len() > MOST_PLACES || places.contains('e');
    value.is_number() && as_text(value).split_once('.').is_some_and(has_many_places)
}

/// As a part of a longer text.
pub fn written(value: &Value) -> String {
    if is_endless(value) { unknown::mark("") } else { as_text(value) }
}

/// Where numbers or flags stand among text, Terraform makes text of them.
pub fn unified(items: &[Value]) -> Vec<Value> {
    let has_text = items.iter().any(is_text);
    let unify = |item: &Value| {
        if has_text && (item.is_number() || item.is_boolean()) { written(item).into() } else { item.clone() }
    };
    items.iter().map(unify).collect()
}

/// Something that is wholly unknown may be of any type.
pub fn is_text(value: &Value) -> bool {
    value.is_string() && unknown::whole(value).is_none()
}

pub fn as_number(value: &Value) -> Option<f64> {
    plain(value).parse().ok().filter(|number: &f64| number.is_finite())
}

/// Terraform 0.11 writes flags as text and as numbers.
pub fn truth(value: &Value) -> Option<bool> {
    Kind::Flag.parse(&plain(value))?.as_bool()
}

/// What a map's unknown keys wait for. One key that is a mark stands for them all.
pub fn rest_of(map: &Value) -> Option<&str> {
    unknown::unwrap(map).0.as_object()?.keys().find_map(|key| unknown::names(key).next())
}

/// A collection's entries, each with the collection's doubt. As in Terraform, a map's are in the order of their keys.
pub fn entries(collection: &Value) -> Option<Vec<Entry>> {
    let mut entries = entries_as_written(collection)?;
    if unknown::unwrap(collection).0.is_object() {
        entries.sort_by(|(one, _), (other, _)| one.as_str().cmp(&other.as_str()));
    }
    Some(entries)
}

/// `None` unless it is sure to be this collection.
pub fn certain_entries(collection: &Value) -> Option<Vec<Entry>> {
    if unknown::doubt(collection).is_none() { entries(collection) } else { None }
}

/// For where the order means nothing to Terraform, so that services keep the order of the file.
pub fn entries_as_written(collection: &Value) -> Option<Vec<Entry>> {
    let (inner, doubt) = unknown::unwrap(collection);
    let entry = |key: Value, value: &Value| (key, doubted(value.clone(), doubt));
    match inner {
        Value::Array(items) if unknown::is_set(collection) => {
            Some(items.iter().map(|item| entry(item.clone(), item)).collect())
        }
        Value::Array(items) => Some(items.iter().enumerate().map(|(at, item)| entry(at.into(), item)).collect()),
        Value::Object(fields) => Some(fields.iter().map(|(key, value)| entry(key.as_str().into(), value)).collect()),
        _ => None,
    }
}

/// The set of these items. Its size is only a guess unless they are certain.
pub fn set_of(mut items: Vec<Value>) -> Value {
    let order = |one: &Value, other: &Value| match one.as_f64().zip(other.as_f64()) {
        Some((one, other)) => one.total_cmp(&other),
        None => (!one.is_number(), plain(one)).cmp(&(!other.is_number(), plain(other))),
    };
    items.sort_by(order);
    items.dedup();
    let doubt = items.iter().filter_map(unknown::doubt).find(|name| !is_resource(name)).map(String::from);
    doubted(unknown::set(items), doubt.as_deref())
}

pub fn index(collection: &Value, key: Value) -> Value {
    descend(collection, &[Key::At(key)])
}

/// Follows keys into a value. A part of something unknown is named after the keys that lead to it.
pub fn descend(mut value: &Value, keys: &[Key]) -> Value {
    let mut doubt = None;
    for (at, key) in keys.iter().enumerate() {
        let (inner, own_doubt) = unknown::unwrap(value);
        doubt = doubt.or(own_doubt);
        if let Some(name) = unknown::whole(inner) {
            return doubted(part_of(name, &keys[at..]), doubt);
        }
        let rest = &keys[at + 1..];
        let found = match (key, inner) {
            (Key::Splat, Value::Null) => return doubted(Value::Array(Vec::new()), doubt),
            (Key::Splat, Value::Array(items)) => {
                return doubted(items.iter().map(|item| descend(item, rest)).collect(), doubt);
            }
            (Key::Splat, _) => return doubted(vec![descend(inner, rest)].into(), doubt),
            (Key::At(key), _) if unknown::doubt(key).is_some() => {
                return unknown::made_from(std::slice::from_ref(key), "");
            }
            (Key::At(_), Value::Array(_)) if unknown::is_set(value) => None,
            (Key::At(key), Value::Array(items)) => plain(key).parse().ok().and_then(|at: usize| items.get(at)),
            (Key::At(key), Value::Object(fields)) => fields.get(&plain(key)),
            _ => None,
        };
        let Some(found) = found else { return unknown::value(doubt.or(rest_of(inner)).unwrap_or(ERROR)) };
        value = found;
    }
    doubted(value.clone(), doubt)
}

fn part_of(name: &str, keys: &[Key]) -> Value {
    let step = |key: &Key| match key {
        Key::At(key) if unknown::doubt(key).is_none() => format!("[{}]", plain(key)),
        _ => "[]".to_owned(),
    };
    let is_named = !name.is_empty() && name != ERROR;
    unknown::value(&if is_named {
        name.to_owned() + &keys.iter().map(step).collect::<String>()
    } else {
        name.to_owned()
    })
}

/// Whether a mark is one resource's id or ARN, which is unknown and yet sure to be there, and unlike any other's.
pub fn is_resource(name: &str) -> bool {
    let is_declared = unknown::unscoped(name) != name && !name.contains("var.") && !name.contains("[]");
    is_declared && (name.ends_with("[arn]") || name.ends_with("[id]"))
}

/// Whether it is sure to be neither null nor empty text.
pub fn is_filled(value: &Value) -> bool {
    let Some(text) = value.as_str() else { return unknown::doubt(value).is_none() && !value.is_null() };
    !unknown::known_part(text).is_empty() || unknown::names(text).any(is_resource)
}

fn equals(left: &Value, right: &Value) -> Option<Value> {
    let is_blank = |value: &Value| value.is_null() || *value == "";
    if (is_blank(left) && is_filled(right)) || (is_blank(right) && is_filled(left)) {
        return Some(false.into());
    }
    if !unknown::is_certain(left) || !unknown::is_certain(right) {
        return None;
    }
    // A list never equals a tuple, nor a map an object, and which of each these are is not kept.
    let is_collection = left.is_array() || left.is_object();
    Some(if is_collection && left == right { unknown::guess(true.into(), "") } else { (left == right).into() })
}

pub fn negated(value: &Value) -> Value {
    let (inner, doubt) = unknown::unwrap(value);
    truth(inner)
        .map_or_else(|| unknown::made_from(std::slice::from_ref(value), ""), |holds| doubted((!holds).into(), doubt))
}

pub fn operate(left: Value, operator: BinaryOperator, right: Value) -> Value {
    use BinaryOperator::*;
    let truths = [truth(&left), truth(&right)];
    let known = match (operator, as_number(&left).zip(as_number(&right))) {
        (And, _) if truths.contains(&Some(false)) => Some(false.into()),
        (Or, _) if truths.contains(&Some(true)) => Some(true.into()),
        (And | Or, _) if !truths.contains(&None) => Some((operator == And).into()),
        (Eq, _) => equals(&left, &right),
        (NotEq, _) => equals(&left, &right).as_ref().map(negated),
        (Less, Some((a, b))) => Some((a < b).into()),
        (LessEq, Some((a, b))) => Some((a <= b).into()),
        (Greater, Some((a, b))) => Some((a > b).into()),
        (GreaterEq, Some((a, b))) => Some((a >= b).into()),
        (Plus, Some((a, b))) => Some(calculated(a + b)),
        (Minus, Some((a, b))) => Some(calculated(a - b)),
        (Mul, Some((a, b))) => Some(calculated(a * b)),
        (Div, Some((a, b))) => Some(calculated(a / b)),
        (Mod, Some((a, b))) => Some(calculated(a % b)),
        _ => None,
    };
    known.unwrap_or_else(|| unknown::made_from(&[left, right], ""))
}
