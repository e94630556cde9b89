//! The kinds of setting, and how each is written as one line of text: in a file, or in the page's table of values.

use super::{names, unknown};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    /// It may have one decimal place.
    Percent,
    /// Units, or `0.5 vCPU`.
    Cpu,
    /// MiB, or `2 GB`.
    Memory,
    Flag,
    Choice(&'static [&'static str]),
    Label,
    /// `80, 443`
    Ports,
    /// `a, b`
    Labels,
    /// `spread:instanceId, binpack:memory`
    Strategy,
    /// `distinctInstance; attribute:tier == web`
    Constraints,
    /// `FARGATE:1:2, FARGATE_SPOT:3`, as name, weight and base.
    Providers,
}

pub const SWITCH: Kind = Kind::Choice(&["ENABLED", "DISABLED"]);
const DISTINCT: &str = "distinctInstance";

impl Kind {
    pub fn parse(self, text: &str) -> Option<Value> {
        let text = text.trim();
        let list = |separator: char, item: &dyn Fn(&str) -> Option<Value>| -> Option<Value> {
            text.split(separator).map(str::trim).filter(|part| !part.is_empty()).map(item).collect()
        };
        match self {
            Self::Number => scaled(text, &[]),
            Self::Percent => {
                scaled(text, &[]).or_else(|| Some(text.parse::<f64>().ok().filter(|it| it.is_finite())?.into()))
            }
            Self::Cpu => scaled(text, &[("vcpus", 1024), ("vcpu", 1024)]),
            Self::Memory => scaled(text, &[("gib", 1024), ("gb", 1024), ("mib", 1), ("mb", 1)]),
            Self::Flag => match text.to_ascii_lowercase().as_str() {
                "true" | "yes" | "1" => Some(true.into()),
                "false" | "no" | "0" => Some(false.into()),
                _ => None,
            },
            Self::Choice(words) => words.iter().find(|word| word.eq_ignore_ascii_case(text)).map(|&word| word.into()),
            Self::Label => Some(if text.is_empty() { Value::Null } else { names::label(text).into() }),
            Self::Ports => list(',', &|port| Self::Number.parse(port)),
            Self::Labels => list(',', &|label| Self::Label.parse(label)),
            Self::Strategy => list(',', &rule),
            Self::Constraints => list(';', &|text| Some(constraint(text))),
            Self::Providers => list(',', &share),
        }
    }

    pub fn show(self, value: &Value) -> String {
        let list = |separator: &str, fields: &[&str]| {
            let item = |item: &Value| match fields {
                [] => plain(item),
                _ if self == Self::Constraints => item.get(fields[0]).map_or(DISTINCT.to_owned(), plain),
                _ => fields.iter().filter_map(|field| item.get(field)).map(plain).collect::<Vec<_>>().join(":"),
            };
            value.as_array().into_iter().flatten().map(item).collect::<Vec<_>>().join(separator)
        };
        match self {
            Self::Ports | Self::Labels => list(", ", &[]),
            Self::Strategy => list(", ", &["type", "field"]),
            Self::Constraints => list("; ", &["expression"]),
            Self::Providers => list(", ", &["capacityProvider", "weight", "base"]),
            _ => plain(value),
        }
    }

    pub fn choices(self) -> &'static [&'static str] {
        match self {
            Self::Flag => &["true", "false"],
            Self::Choice(words) => words,
            _ => &[],
        }
    }
}

/// A scalar without quotes, and nothing for `null`.
pub fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// As part of a longer text, where a guessed scalar can only be unknown.
pub fn as_text(value: &Value) -> String {
    match unknown::unwrap(value) {
        (Value::Array(_) | Value::Object(_), _) | (_, None) => plain(value),
        (_, Some(doubt)) => unknown::mark(doubt),
    }
}

fn scaled(text: &str, units: &[(&str, u32)]) -> Option<Value> {
    let text = text.to_ascii_lowercase();
    let with_unit = units.iter().find_map(|&(unit, scale)| Some((text.strip_suffix(unit)?.trim(), scale)));
    let (digits, scale) = with_unit.unwrap_or((&text, 1));
    // `1.024` with no unit may be a thousand and twenty-four, and so may `1.000` be a thousand.
    let grouped = with_unit.is_none() && digits.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3);
    if grouped {
        return None;
    }
    let number = digits.parse::<f64>().ok()? * f64::from(scale);
    (number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number)).then(|| (number as u32).into())
}

fn rule(text: &str) -> Option<Value> {
    let (kind, field) = text.split_once(':').unwrap_or((text, ""));
    let kind = Kind::Choice(&["random", "spread", "binpack"]).parse(kind)?;
    let bare = field.trim().is_empty() || kind == "random";
    Some(if bare { json!({ "type": kind }) } else { json!({ "type": kind, "field": names::scrub(field.trim()) }) })
}

pub fn constraint(text: &str) -> Value {
    if text.eq_ignore_ascii_case(DISTINCT) {
        json!({ "type": DISTINCT })
    } else {
        json!({ "type": "memberOf", "expression": names::scrub(text) })
    }
}

fn share(text: &str) -> Option<Value> {
    let mut parts = text.split(':');
    let name = names::valid(parts.next()?)?;
    let mut number = |default: u32| parts.next().map_or(Some(default.into()), |part| Kind::Number.parse(part));
    Some(json!({ "capacityProvider": name, "weight": number(1)?, "base": number(0)? }))
}
