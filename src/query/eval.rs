//! Judges an expression against one instance.

use super::{Expr, Subject, Test, parse_date};
use std::cmp::Ordering;

/// What a query may ask of an instance.
pub trait Facts {
    /// Whether any value of `subject` passes `test`. A missing attribute has no value, and `task:group` has one for
    /// each group on the instance. `registeredAt` is in seconds since 1970.
    fn any(&self, subject: &Subject, test: &dyn Fn(&str) -> bool) -> bool;
}

impl Expr {
    pub(super) fn holds(&self, instance: &dyn Facts) -> bool {
        match self {
            Self::Any(parts) => parts.iter().any(|part| part.holds(instance)),
            Self::All(parts) => parts.iter().all(|part| part.holds(instance)),
            Self::Not(inner) => !inner.holds(instance),
            Self::Simple(subject, test) => instance.any(subject, &|value| test.passes(subject, value)),
        }
    }
}

impl Test {
    fn passes(&self, subject: &Subject, value: &str) -> bool {
        match self {
            Self::Exists => true,
            Self::OneOf(options) => options.iter().any(|option| match subject {
                Subject::RegisteredAt => order(subject, value, option).is_eq(),
                _ => option == value,
            }),
            Self::Matches(pattern) => pattern.matches(value),
            Self::Compare { accepts, with } => accepts.contains(&order(subject, value, with)),
        }
    }
}

/// Numeric when both sides are numbers or dotted versions, else textual (CQL-7).
fn order(subject: &Subject, value: &str, literal: &str) -> Ordering {
    let numeric = match subject {
        Subject::RegisteredAt => return value.parse().ok().cmp(&parse_date(literal)),
        Subject::AgentVersion => order_versions(value, literal),
        _ => millionths(value)
            .zip(millionths(literal))
            .map(|(a, b)| a.cmp(&b))
            .or_else(|| order_versions(value, literal)),
    };
    numeric.unwrap_or_else(|| value.cmp(literal))
}

fn order_versions(left: &str, right: &str) -> Option<Ordering> {
    let components = |text: &str| {
        let mut parts = text.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u64>>>()?;
        while parts.last() == Some(&0) {
            parts.pop();
        }
        Some(parts)
    };
    Some(components(left)?.cmp(&components(right)?))
}

fn millionths(text: &str) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    (fraction.len() <= 6 && !whole.is_empty()).then(|| format!("{whole}{fraction:0<6}").parse().ok())?
}
