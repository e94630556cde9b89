//! What a parameter's declaration allows. The value that is refused is never repeated, as it may be a secret.

use crate::import::kind::plain;
use crate::import::{names, unknown};
use crate::phrase::{Arg, Phrase};
use crate::say;
use serde_json::Value;

const MOST_NAMED: usize = 20;

fn number(value: &Value) -> Option<f64> {
    plain(value).trim().parse().ok()
}

fn is_same(allowed: &Value, value: &Value) -> bool {
    // YAML has read `True` as a flag and `1.0` as a number, and their spelling is lost.
    let is_respelt = match allowed {
        Value::Bool(_) => plain(allowed).eq_ignore_ascii_case(&plain(value)),
        Value::Number(_) => number(allowed) == number(value),
        _ => value.is_boolean() && plain(allowed).eq_ignore_ascii_case(&plain(value)),
    };
    is_respelt || plain(allowed) == plain(value)
}

/// Why CloudFormation would refuse the value, or an item of it.
pub fn breach(name: &str, declared: &Value, value: &Value) -> Option<Phrase> {
    if let Value::Array(items) = value {
        return items.iter().find_map(|item| breach(name, declared, item));
    }
    if !unknown::is_certain(value) {
        return None;
    }
    let name = names::label(name);
    if let Some(allowed) = declared["AllowedValues"].as_array()
        && !allowed.iter().any(|each| is_same(each, value))
    {
        let first = allowed.iter().take(MOST_NAMED).map(|each| say!("gap.quoted", words = names::label(&plain(each))));
        let rest = (allowed.len() > MOST_NAMED).then(|| say!("just", it = "…"));
        return Some(say!("import.not_allowed", name = name, allowed = Arg::list(first.chain(rest))));
    }
    let given = number(value)?;
    let under = number(&declared["MinValue"]).filter(|&least| given < least).map(|least| ("MinValue", least));
    let over = number(&declared["MaxValue"]).filter(|&most| given > most).map(|most| ("MaxValue", most));
    let (bound, limit) = under.or(over)?;
    Some(say!("import.out_of_range", name = name, bound = bound, limit = limit.to_string()))
}
