//! The functions that ECS resources are usually written with. Any other gives an unknown value.

use super::values::{as_number, entries, index, number};
use crate::import::budget::Budget;
use crate::import::kind::{as_text, plain};
use crate::import::syntax;
use crate::import::unknown::{self, doubted};
use serde_json::{Map, Value};

/// A list's items, each with the list's doubt. An unknown list is one unknown item.
fn items(list: &Value) -> Vec<Value> {
    match unknown::unwrap(list) {
        (Value::Array(items), doubt) => items.iter().map(|item| doubted(item.clone(), doubt)).collect(),
        _ => vec![list.clone()],
    }
}

fn flatten(list: &Value) -> Vec<Value> {
    let flat = |item: Value| if unknown::unwrap(&item).0.is_array() { flatten(&item) } else { vec![item] };
    items(list).into_iter().flat_map(flat).collect()
}

/// An unknown map may override what came before it.
fn merge(maps: &[Value]) -> Value {
    let mut merged = Map::new();
    for map in maps {
        match (unknown::unwrap(map).0, unknown::doubt(map)) {
            (Value::Object(fields), doubt) => {
                merged.extend(fields.iter().map(|(key, value)| (key.clone(), doubted(value.clone(), doubt))));
            }
            (_, doubt) => merged.values_mut().for_each(|value| *value = doubted(value.take(), doubt)),
        }
    }
    match maps.iter().find_map(unknown::whole) {
        Some(name) if merged.is_empty() => unknown::value(name),
        _ => merged.into(),
    }
}

/// The first value that is there. If that is unknown, a later one serves as a guess.
fn first_present(values: &[Value], is_present: fn(&Value) -> bool) -> Value {
    let mut present = values.iter().filter(|value| is_present(value));
    let first = present.next().cloned().unwrap_or_default();
    match (unknown::doubt(&first), present.find(|value| unknown::doubt(value).is_none())) {
        (Some(doubt), Some(later)) if first.is_string() && later.is_number() => unknown::guess(later.clone(), doubt),
        _ => first,
    }
}

fn format(pattern: &str, values: &[Value]) -> Option<Value> {
    let (mut parts, mut values) = (pattern.split('%'), values.iter());
    let mut text = parts.next()?.to_owned();
    for part in parts {
        text = text + &as_text(values.next()?) + part.strip_prefix(['s', 'd', 'v'])?;
    }
    Some(text.into())
}

pub fn call(name: &str, arguments: &[Value], budget: &Budget) -> Option<Value> {
    let known = |value: &Value| entries(value).map(|entries| entries.into_iter());
    let numbers = || arguments.iter().map(as_number).collect::<Option<Vec<f64>>>();
    Some(match (name, arguments) {
        ("jsonencode", [value]) if unknown::whole(value).is_some() => value.clone(),
        ("jsonencode", [value]) => value.to_string().into(),
        ("jsondecode", [text]) => syntax::json::parse(text.as_str()?).ok()?,
        ("tolist" | "toset" | "tomap" | "tostring" | "tonumber" | "tobool" | "nonsensitive" | "sensitive", [value])
        | ("trimspace" | "chomp", [value]) => value.clone(),
        ("list", items) => items.into(),
        ("concat", lists) => lists.iter().flat_map(items).collect(),
        ("flatten", [list]) => flatten(list).into(),
        ("compact", [list]) => items(list).into_iter().filter(|item| !plain(item).is_empty()).collect(),
        ("merge", maps) => merge(maps),
        ("try", values) => first_present(values, |value| !value.is_null()),
        ("coalesce", values) => first_present(values, |value| !plain(value).is_empty()),
        ("lookup", [map, key, default @ ..]) => {
            first_present(&[&[index(map, key.clone())], default].concat(), |value| !value.is_null())
        }
        ("element", [list, at]) => match unknown::whole(list) {
            // As in `element(aws_ecs_task_definition.app.*.arn, count.index)`, which names one copy.
            Some(name) => unknown::value(&format!("{name}[{}]", as_number(at)?)),
            None => index(list, number(as_number(at)? % known(list)?.len() as f64)),
        },
        ("one", [list]) => index(list, 0.into()),
        ("length", [collection]) => known(collection)?.len().into(),
        ("keys", [map]) => known(map)?.map(|(key, _)| key).collect(),
        ("values", [map]) => known(map)?.map(|(_, value)| value).collect(),
        ("contains", [list, wanted]) if unknown::doubt(wanted).is_none() => {
            let items: Vec<Value> = known(list)?.map(|(_, item)| item).collect();
            let found = items.contains(wanted);
            (found || items.iter().all(|item| unknown::doubt(item).is_none())).then_some(found)?.into()
        }
        ("min", _) => number(numbers()?.into_iter().reduce(f64::min)?),
        ("max", _) => number(numbers()?.into_iter().reduce(f64::max)?),
        ("ceil", [value]) => number(as_number(value)?.ceil()),
        ("floor", [value]) => number(as_number(value)?.floor()),
        ("lower" | "upper", [text]) if unknown::doubt(text).is_some() => text.clone(),
        ("lower", [text]) => plain(text).to_lowercase().into(),
        ("upper", [text]) => plain(text).to_uppercase().into(),
        ("join", [separator, list]) => {
            budget.join(&items(list).iter().map(as_text).collect::<Vec<_>>(), separator.as_str()?).into()
        }
        ("split", [separator, text]) if unknown::doubt(text).is_none() => {
            text.as_str()?.split(separator.as_str()?).collect()
        }
        ("replace", [text, old, new]) if !old.as_str()?.starts_with('/') => budget
            .join(&text.as_str()?.split(old.as_str()?).map(String::from).collect::<Vec<_>>(), &as_text(new))
            .into(),
        ("format", [pattern, values @ ..]) => format(pattern.as_str()?, values)?,
        _ => return None,
    })
}
