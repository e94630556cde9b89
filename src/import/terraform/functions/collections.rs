//! The functions of lists, sets and maps.

use crate::import::budget::{Budget, weight};
use crate::import::kind::{as_text, plain};
use crate::import::terraform::values::{
    as_number, certain_entries, error, index, is_filled, number, rest_of, set_of, truth, unified,
};
use crate::import::unknown::{self, doubted};
use serde_json::{Map, Value};
use std::collections::BTreeSet;

/// The items of a list whose length is certain.
pub(super) fn items(list: &Value) -> Option<&[Value]> {
    match unknown::unwrap(list) {
        (Value::Array(items), None) => Some(items),
        _ => None,
    }
}

fn certain_items(list: &Value) -> Option<&[Value]> {
    if unknown::is_certain(list) { items(list) } else { None }
}

fn whole_number(value: &Value) -> Option<usize> {
    plain(value).parse().ok()
}

/// Adds a list's items, and gives why their number is in doubt. An unknown list is one unknown item.
fn spread(list: &Value, is_deep: bool, all: &mut Vec<Value>) -> Option<String> {
    let inner = unknown::unwrap(list).0;
    let mut doubt = unknown::doubt(list).map(String::from);
    let Value::Array(items) = inner else {
        all.push(list.clone());
        return doubt;
    };
    for item in items {
        let may_be_list = unknown::unwrap(item).0.is_array() || (unknown::whole(item).is_some() && !is_filled(item));
        if is_deep && may_be_list {
            let deeper = spread(item, true, all);
            doubt = doubt.or(deeper);
        } else {
            all.push(item.clone());
        }
    }
    doubt
}

fn joined(lists: &[Value], is_deep: bool) -> Value {
    let mut all = Vec::new();
    let doubts: Vec<String> = lists.iter().filter_map(|list| spread(list, is_deep, &mut all)).collect();
    doubted(all.into(), doubts.first().map(String::as_str))
}

/// An unknown map may override what came before it, and add keys of its own.
fn merge(maps: &[Value]) -> Value {
    let mut merged = Map::new();
    for map in maps {
        let doubt = unknown::doubt(map);
        let inner = unknown::unwrap(map).0;
        let open = doubt.or(rest_of(map));
        if doubt == Some(unknown::ERROR) {
            return error();
        }
        merged.values_mut().for_each(|value| *value = doubted(value.take(), open));
        match inner {
            Value::Object(fields) => {
                merged.extend(fields.iter().map(|(key, value)| (key.clone(), doubted(value.clone(), doubt))));
            }
            _ => merged.extend(doubt.map(|name| (unknown::mark(name), unknown::value(name)))),
        }
    }
    match maps.iter().find_map(unknown::whole) {
        Some(name) if merged.keys().all(|key| unknown::names(key).next().is_some()) => unknown::value(name),
        _ => merged.into(),
    }
}

fn element(list: &Value, at: &Value) -> Option<Value> {
    let at = whole_number(at)?;
    Some(match unknown::unwrap(list).0.as_array().map(Vec::len) {
        Some(0) => index(list, 0.into()),
        Some(length) => index(list, (at % length).into()),
        None => index(list, at.into()),
    })
}

fn range(bounds: &[f64], budget: &Budget) -> Option<Value> {
    const MOST: f64 = 1024.0;
    let (start, end, step) = match *bounds {
        [end] => (0.0, end, if end < 0.0 { -1.0 } else { 1.0 }),
        [start, end] => (start, end, if end < start { -1.0 } else { 1.0 }),
        [start, end, step] => (start, end, step),
        _ => return None,
    };
    let count = ((end - start) / step).ceil();
    let is_exact = bounds.iter().all(|bound| bound.fract() == 0.0) && (0.0..=MOST).contains(&count);
    if !is_exact {
        return None;
    }
    budget.affords(count as usize).then(|| (0..count as u32).map(|at| number(start + f64::from(at) * step)).collect())
}

fn product(lists: &[Value], budget: &Budget) -> Option<Value> {
    let mut rows = vec![Vec::new()];
    for list in lists {
        let items = items(list)?;
        let copied = rows.iter().flatten().map(weight).sum::<usize>().saturating_mul(items.len());
        budget.charge(copied.saturating_add(rows.len().saturating_mul(weight(list))));
        if budget.is_spent() {
            return None;
        }
        rows =
            rows.iter().flat_map(|row| items.iter().map(|item| [row.clone(), vec![item.clone()]].concat())).collect();
    }
    (!lists.iter().any(unknown::is_set)).then(|| rows.into())
}

fn is_mixed(lists: &[Value]) -> bool {
    let firsts: Vec<Value> = lists.iter().filter_map(|list| items(list)?.first().cloned()).collect();
    unified(&firsts) != firsts
}

fn distinct(items: &[Value]) -> Value {
    let mut seen = BTreeSet::new();
    unified(items).into_iter().filter(|item| seen.insert(item.to_string())).collect()
}

fn compact(list: &Value) -> Option<Value> {
    let items = unknown::unwrap(list).0.as_array()?;
    let kept: Vec<Value> =
        items.iter().filter(|item| !plain(item).is_empty()).map(|item| as_text(item).into()).collect();
    let unsure = kept.iter().find(|item| !is_filled(item)).and_then(unknown::doubt);
    Some(doubted(kept.clone().into(), unknown::doubt(list).or(unsure)))
}

pub fn call(name: &str, arguments: &[Value], budget: &Budget) -> Option<Value> {
    let complete = |map: &Value| if rest_of(map).is_none() { certain_entries(map) } else { None };
    let truths = |list: &Value| {
        Some(items(list)?.iter().map(|item| if item.is_null() { Some(false) } else { truth(item) }).collect::<Vec<_>>())
    };
    Some(match (name, arguments) {
        ("list", items) => items.into(),
        ("tolist" | "toset", [list]) if list.is_null() || unknown::whole(list).is_some() => list.clone(),
        ("tolist", [list]) => doubted(unified(unknown::unwrap(list).0.as_array()?).into(), unknown::doubt(list)),
        ("toset", [list]) => doubted(set_of(unified(unknown::unwrap(list).0.as_array()?)), unknown::doubt(list)),
        ("tomap", [Value::Object(fields)]) => {
            fields.keys().cloned().zip(unified(&fields.values().cloned().collect::<Vec<_>>())).collect()
        }
        ("tomap", [map]) => map.clone(),
        ("concat", lists) if lists.iter().any(|list| unknown::doubt(list).is_none() && !list.is_array()) => error(),
        // Lists are brought to one type and tuples are not, and which of them these are is not kept.
        ("concat", lists) if is_mixed(lists) => doubted(joined(lists, false), Some(name)),
        ("concat", lists) => joined(lists, false),
        ("flatten", [_]) => joined(arguments, true),
        ("compact", [list]) => compact(list)?,
        ("merge", maps) if maps.iter().any(Value::is_array) => error(),
        ("merge", maps) => merge(maps),
        ("element", [list, at]) => element(list, at)?,
        ("one", [list]) => match items(list) {
            Some([]) => Value::Null,
            Some([_, _, ..]) => error(),
            _ => index(list, 0.into()),
        },
        ("length", [collection])
            if collection.is_null() || items(collection).is_some_and(|all| all.contains(&error())) =>
        {
            error()
        }
        ("length", [collection]) => complete(collection)?.len().into(),
        ("keys" | "values", [Value::Null | Value::Array(_)]) => error(),
        ("keys", [map]) => complete(map)?.into_iter().map(|(key, _)| key).collect(),
        ("values", [map]) => complete(map)?.into_iter().map(|(_, value)| value).collect(),
        ("contains", [list, wanted]) if unknown::is_certain(wanted) => {
            let found = items(list)?.contains(wanted);
            (found || unknown::is_certain(list)).then_some(found)?.into()
        }
        ("index", [list, wanted]) if unknown::is_certain(wanted) => {
            certain_items(list)?.iter().position(|item| item == wanted).map_or(error(), Value::from)
        }
        ("slice", [list, start, end]) => {
            items(list)?.get(whole_number(start)?..whole_number(end)?).map_or(error(), Value::from)
        }
        ("reverse", [list]) => items(list)?.iter().rev().cloned().collect(),
        ("distinct", [list]) => distinct(certain_items(list)?),
        ("sort", [list]) => {
            let mut words: Vec<String> = certain_items(list)?.iter().map(plain).collect();
            words.sort();
            words.into()
        }
        ("setunion", sets) => set_of(unified(&sets.iter().map(certain_items).collect::<Option<Vec<_>>>()?.concat())),
        ("setintersection" | "setsubtract", [first, second]) => {
            let first = certain_items(first)?;
            let second = certain_items(second)?;
            let all = unified(&[first, second].concat());
            let (first, second) = all.split_at(first.len());
            let others: BTreeSet<String> = second.iter().map(Value::to_string).collect();
            let is_kept = |item: &&Value| others.contains(&item.to_string()) == (name == "setintersection");
            set_of(first.iter().filter(is_kept).cloned().collect())
        }
        ("setproduct", [_, _, ..]) => product(arguments, budget)?,
        ("range", bounds) => range(&bounds.iter().map(as_number).collect::<Option<Vec<_>>>()?, budget)?,
        ("zipmap", [keys, values]) if items(keys)?.len() == items(values)?.len() => {
            items(keys)?.iter().map(as_text).zip(items(values)?.iter().cloned()).collect()
        }
        ("sum", [list]) if items(list)?.is_empty() => error(),
        ("sum", [list]) => number(items(list)?.iter().map(as_number).sum::<Option<f64>>()?),
        ("alltrue" | "anytrue", [list]) => {
            let truths = truths(list)?;
            let deciding = name == "anytrue";
            let is_decided = truths.contains(&Some(deciding));
            (is_decided || !truths.contains(&None)).then_some(is_decided == deciding)?.into()
        }
        _ => return None,
    })
}
