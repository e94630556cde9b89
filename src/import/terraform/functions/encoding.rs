//! The functions that turn values into text and back.

use crate::import::terraform::values::{is_endless, number};
use crate::import::{syntax, unknown};
use regex_lite::{Captures, Regex};
use serde_json::Value;

/// Sets as lists, and keys in order.
fn canonical(value: &Value) -> Value {
    let (inner, doubt) = unknown::unwrap(value);
    let plain = match inner {
        Value::Array(items) => items.iter().map(canonical).collect(),
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(key, _)| *key);
            fields.into_iter().map(|(key, field)| (key.clone(), canonical(field))).collect()
        }
        Value::Number(_) if is_endless(inner) => unknown::value(""),
        scalar => scalar.clone(),
    };
    unknown::doubted(plain, doubt)
}

pub fn to_json(value: &Value) -> Value {
    if unknown::whole(value).is_some() {
        return value.clone();
    }
    canonical(value).to_string().replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026").into()
}

/// With Terraform's one kind of number.
fn decoded(value: Value) -> Value {
    match value {
        Value::Number(given) => given.as_f64().map_or(Value::Null, number),
        Value::Array(items) => items.into_iter().map(decoded).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, field)| (key, decoded(field))).collect(),
        other => other,
    }
}

/// YAML readers differ on dates, and on numbers with a leading zero or an underscore, so those become unknown.
fn from_yaml(text: &str) -> Option<Value> {
    let disputed =
        Regex::new(r"(?m)([:\-\[,] *)(?:0\d+|\d+_[\d_]+|\d{4}-\d\d-\d\d)( *(?:[,\]}]|\r?$| #))").expect("it is valid");
    let mark = |found: &Captures| {
        let before = &text[..found.get(1).expect("it is part of every match").end()];
        let starts_value = [": ", "- ", "[", ", "].iter().any(|start| before.ends_with(start));
        if starts_value { [&found[1], &unknown::mark(""), &found[2]].concat() } else { found[0].to_owned() }
    };
    serde_saphyr::from_str(&disputed.replace_all(text, mark)).ok()
}

pub fn call(name: &str, arguments: &[Value]) -> Option<Value> {
    let [value] = arguments else { return None };
    let (inner, doubt) = unknown::unwrap(value);
    let text = if unknown::whole(inner).is_none() { inner.as_str() } else { None };
    match name {
        "jsonencode" => Some(to_json(value)),
        "jsondecode" => Some(unknown::doubted(decoded(syntax::json::parse(text?).ok()?), doubt)),
        "yamldecode" => Some(unknown::doubted(decoded(from_yaml(text?)?), doubt)),
        // Only user data is encoded, and it is read for the cluster that it names.
        "base64encode" => Some(unknown::guess(value.clone(), name)),
        _ => None,
    }
}
