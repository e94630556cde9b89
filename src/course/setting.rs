//! The values that a setting takes, and what a change costs.

use super::Setting;
use crate::figure::values::{alike, number};
use crate::phrase::{Arg, Phrase};
use crate::say;
use serde_json::Value;

impl Setting {
    pub fn range(&self) -> (u32, u32) {
        (self.min.unwrap_or(0), self.max.unwrap_or(u32::MAX))
    }

    /// The index in `values` of one that means the same.
    pub fn position(&self, value: &Value) -> Option<usize> {
        self.values.iter().position(|each| alike(&each.value, value))
    }

    pub(super) fn admit(&self, value: &Value) -> Result<(), Phrase> {
        let label = self.label.as_str();
        let (least, most) = self.range();
        let fits = |value: &Value| number(value).is_some_and(|n| (least.into()..=most.into()).contains(&n));
        let (is_allowed, refusal) = if !self.values.is_empty() {
            let known = Arg::list(self.values.iter().map(|it| it.value.to_string()));
            (self.position(value).is_some(), say!("answer.one_of", label = label, known = known))
        } else if let Some(items) = self.items {
            let all_fit = value.as_array().is_some_and(|list| list.len() <= items as usize && list.iter().all(fits));
            (all_fit, say!("answer.list", label = label, items = items, least = least, most = most))
        } else {
            (fits(value), say!("answer.range", label = label, least = least, most = most))
        };
        if is_allowed { Ok(()) } else { Err(refusal) }
    }

    pub(super) fn price(&self, before: &Value, after: &Value) -> u64 {
        match (self.cost_each, number(before).zip(number(after))) {
            _ if alike(before, after) => 0,
            (Some(each), Some((before, after))) => after.saturating_sub(before).saturating_mul(each.into()),
            _ => self.cost.unwrap_or(1).into(),
        }
    }
}
