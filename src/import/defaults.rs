//! The variables and parameters whose defaults decide something in the scenario.
//!
//! Values do not carry their sources. So the import is made again with those defaults withheld, and shows what then
//! waits for which.

use super::kind::plain;
use super::lack::Lack;
use super::{Edits, Import, Input, Options, import_with, missing, names};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::instance_types::published;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

/// A value waits for one variable at a time, so each round finds one more of those that it is made of.
const MOST_ROUNDS: usize = 3;
const MOST_NAMED: usize = 8;
const LONGEST_WORD: usize = 16;

/// By name, each default that was taken, with its value if that may be shown.
#[derive(Clone, Debug, Default)]
pub struct Defaults(BTreeMap<String, Option<String>>);

/// A default that decides something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deciding {
    /// As `--var` takes it.
    pub name: String,
    pub value: Option<String>,
}

/// A number, a flag, a short word or an instance type. Any other text might be a secret.
fn shown(value: &Value) -> Option<String> {
    let text = plain(value);
    let is_word = text.len() <= LONGEST_WORD && text.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c));
    let is_plain = is_word || text.parse::<u32>().is_ok() || published::find(&text).is_some();
    (is_plain && !text.is_empty()).then_some(text)
}

impl Defaults {
    pub fn add(&mut self, name: &str, value: &Value) {
        self.keep(names::label(name), shown(value));
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(name, value)| self.keep(name, value));
    }

    /// A name that has different defaults in different roots is left with no value.
    fn keep(&mut self, name: String, value: Option<String>) {
        let kept = self.0.entry(name).or_insert(value.clone());
        kept.take_if(|kept| Some(&*kept) != value.as_ref());
    }
}

/// `import` is what the same arguments gave. Those that decide which services there are come first, and then those of
/// the services' own settings.
pub fn deciding(inputs: &[Input], edits: &Edits, options: &Options, import: &Import) -> Vec<Deciding> {
    let Defaults(defaults) = &import.naming.defaults;
    let mut options = Options { withheld: defaults.keys().cloned().collect(), ..options.clone() };
    let mut found = Vec::new();
    for _ in 0..MOST_ROUNDS {
        if options.withheld.is_empty() {
            break;
        }
        let Ok(Import { naming, .. }) = import_with(inputs, edits, &options) else { break };
        let of_values = naming.awaited.iter().map(|(_, mark)| mark.as_str());
        let awaited = naming.lacks.iter().filter_map(Lack::awaited).chain(of_values).filter_map(missing::settable);
        let known = found.len();
        let new = awaited.filter(|name| options.withheld.remove(name));
        found.extend(new.map(|name| Deciding { value: defaults[&name].clone(), name }));
        if found.len() == known {
            break;
        }
    }
    found
}

/// The ones that there is room to name.
pub fn foremost(all: &[Deciding]) -> &[Deciding] {
    &all[..all.len().min(MOST_NAMED)]
}

/// Names them. The terminal and the page each add their way to give others.
pub fn phrase(all: &[Deciding]) -> Phrase {
    let named = |each: &Deciding| match &each.value {
        Some(value) => format!("{} ({value})", each.name),
        None => each.name.clone(),
    };
    let rest = (all.len() > MOST_NAMED).then(|| "…".to_owned());
    say!("missing.defaults", count = all.len(), names = Arg::list(foremost(all).iter().map(named).chain(rest)))
}
