//! The functions of text. Terraform counts characters as a reader sees them, so only ASCII is counted here.

use super::collections::items;
use crate::import::budget::Budget;
use crate::import::kind::{as_text, plain};
use crate::import::terraform::values::{error, is_resource, written};
use crate::import::unknown;
use regex_lite::{Captures, Regex, RegexBuilder};
use serde_json::Value;

/// Of a pattern, and of the text that it is tried on.
const LONGEST_SEARCH: usize = 1000;
const PATTERN_BYTES: usize = 20_000;

fn certain(value: &Value) -> Option<String> {
    let is_scalar = !value.is_null() && !value.is_array() && !value.is_object();
    (is_scalar && unknown::is_certain(value)).then(|| plain(value))
}

fn format(pattern: &str, values: &[Value]) -> Option<Value> {
    let mut values = values.iter();
    let mut text = String::new();
    let mut rest = pattern;
    while let Some((before, after)) = rest.split_once('%') {
        let (width, verb) = after.split_at(after.find(|c: char| !c.is_ascii_digit())?);
        text += before;
        text += &match (width, verb.chars().next()?) {
            ("", '%') => "%".to_owned(),
            ("", 's' | 'v' | 'd') => {
                let value =
                    values.next().filter(|value| unknown::doubt(value).is_some() || certain(value).is_some())?;
                let is_fraction =
                    verb.starts_with('d') && unknown::is_certain(value) && plain(value).parse::<i64>().is_err();
                // %v writes a large or a small number with an exponent.
                let is_extreme = value.as_f64().is_some_and(|size| size != 0.0 && !(1e-4..1e6).contains(&size.abs()));
                let is_inexact = is_fraction || (verb.starts_with('v') && is_extreme);
                (!is_inexact).then(|| written(value))?
            }
            (_, 'd') if width.starts_with('0') => {
                let width: u8 = width.parse().ok()?;
                format!("{:01$}", plain(values.next()?).parse::<i64>().ok()?, usize::from(width))
            }
            _ => return None,
        };
        rest = &verb[1..];
    }
    values.next().is_none().then(|| (text + rest).into())
}

fn substring(text: &str, offset: i64, length: i64) -> Option<Value> {
    let size = text.len() as i64;
    let start = if offset < 0 { offset.checked_add(size)? } else { offset.min(size) };
    let end = if length < 0 { size } else { start.saturating_add(length).min(size) };
    Some(text.get(usize::try_from(start).ok()?..end as usize)?.into())
}

fn title(text: &str) -> String {
    let words = text.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn pattern(pattern: &str, text: &str, budget: &Budget) -> Option<Regex> {
    budget.charge(pattern.len() + text.len());
    let is_modest = [pattern, text].iter().all(|each| each.len() <= LONGEST_SEARCH && each.is_ascii());
    if is_modest { RegexBuilder::new(pattern).size_limit(PATTERN_BYTES).build().ok() } else { None }
}

/// The match, or its groups by number or by name.
fn matched(pattern: &Regex, captures: &Captures) -> Value {
    let group = |at: usize| captures.get(at).map(|found| found.as_str()).into();
    let names: Vec<(usize, &str)> =
        pattern.capture_names().enumerate().filter_map(|(at, name)| Some((at, name?))).collect();
    match (captures.len(), names.is_empty()) {
        (1, _) => group(0),
        (count, true) => (1..count).map(group).collect::<Vec<Value>>().into(),
        (_, false) => names.into_iter().map(|(at, name)| (name.to_owned(), group(at))).collect(),
    }
}

fn replace(text: &Value, old: &str, new: &Value, budget: &Budget) -> Option<Value> {
    if let Some(inside) = old.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        let text = certain(text)?;
        let new = certain(new).filter(|new| new.len() <= LONGEST_SEARCH)?;
        budget.affords(text.len() * new.matches('$').count()).then_some(())?;
        return Some(pattern(inside, &text, budget)?.replace_all(&text, new.as_str()).into());
    }
    if old.is_empty() {
        return None;
    }
    let text = text.as_str()?;
    // Nothing inside a mark is the text's own.
    let is_in_mark = unknown::names(text).any(|name| name.contains(old));
    Some(if is_in_mark { text.into() } else { budget.join(&budget.split(text, old), &as_text(new)).into() })
}

/// Those that work on text of which a part is unknown.
fn of_any_text(name: &str, arguments: &[Value], budget: &Budget) -> Option<Value> {
    Some(match (name, arguments) {
        ("lower" | "upper" | "trimspace" | "chomp" | "abspath", [text]) if unknown::doubt(text).is_some() => {
            text.clone()
        }
        ("join", [_, list]) if items(list).is_some_and(|all| all.contains(&Value::Null)) => error(),
        ("join", [separator, list]) => {
            let parts =
                unknown::unwrap(list).0.as_array().map_or(vec![as_text(list)], |all| all.iter().map(as_text).collect());
            unknown::doubted(budget.join(&parts, &certain(separator)?).into(), unknown::unwrap(list).1)
        }
        // No id or ARN has a comma, and Terraform 0.11 passes lists between modules in this way.
        ("split", [separator, Value::String(text)]) if separator == "," && unknown::names(text).all(is_resource) => {
            budget.split(text, ",").into()
        }
        ("replace", [text, old, new]) => replace(text, &certain(old)?, new, budget)?,
        ("format", [pattern, values @ ..]) => format(&certain(pattern)?, values)?,
        ("formatlist", [pattern, list]) => {
            let pattern = certain(pattern)?;
            budget.affords(items(list)?.len().saturating_mul(pattern.len())).then_some(())?;
            items(list)?.iter().map(|item| format(&pattern, std::slice::from_ref(item))).collect::<Option<_>>()?
        }
        _ => return None,
    })
}

pub fn call(name: &str, arguments: &[Value], budget: &Budget) -> Option<Value> {
    if let Some(value) = of_any_text(name, arguments, budget) {
        return Some(value);
    }
    let texts: Vec<String> = arguments.iter().map(certain).collect::<Option<_>>()?;
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    Some(match (name, texts.as_slice()) {
        ("length", [text]) if text.is_ascii() && !text.contains("\r\n") => text.len().into(),
        ("lower", [text]) if text.is_ascii() => text.to_lowercase().into(),
        ("upper", [text]) if text.is_ascii() => text.to_uppercase().into(),
        ("title", [text]) if text.is_ascii() => title(text).into(),
        ("trimspace", [text]) => text.trim().into(),
        ("chomp", [text]) => text.trim_end_matches(['\r', '\n']).into(),
        ("trim", [text, cut]) => text.trim_matches(|c| cut.contains(c)).into(),
        ("trimprefix", [text, start]) => text.strip_prefix(start).unwrap_or(text).into(),
        ("trimsuffix", [text, end]) => text.strip_suffix(end).unwrap_or(text).into(),
        ("startswith", [text, start]) => text.starts_with(start).into(),
        ("endswith", [text, end]) => text.ends_with(end).into(),
        ("strcontains", [text, part]) => text.contains(part).into(),
        ("substr", [text, offset, length]) if text.is_ascii() => {
            substring(text, offset.parse().ok()?, length.parse().ok()?)?
        }
        ("split", [separator, text]) => budget.split(text, separator).into(),
        // It is only ever a path to read, and where the root lies is not known.
        ("abspath", [path]) => unknown::guess((*path).into(), name),
        ("regex", [wanted, text]) => {
            let wanted = pattern(wanted, text, budget)?;
            wanted.captures(text).map_or(error(), |captures| matched(&wanted, &captures))
        }
        ("regexall", [wanted, text]) => {
            let wanted = pattern(wanted, text, budget)?;
            wanted.captures_iter(text).map(|captures| matched(&wanted, &captures)).collect()
        }
        _ => return None,
    })
}
