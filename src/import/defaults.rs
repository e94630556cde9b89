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
const LARGEST_NUMBER: u32 = 99_999;
/// In a name, these mark a choice among a few words. Any other name's word could be a password.
const OF_A_CHOICE: [&str; 7] = ["env", "stage", "tier", "size", "type", "mode", "strategy"];
const OF_A_SECRET: [&str; 8] = ["pass", "pw", "pin", "secret", "key", "token", "auth", "credential"];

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

/// A flag, a small number, an instance type or a choice's word. Anything else might be a secret.
fn shown(name: &str, value: &Value) -> Option<String> {
    let name = name.to_ascii_lowercase();
    let is_named = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let text = plain(value);
    let is_word =
        (1..=LONGEST_WORD).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c));
    let is_small = text.parse().is_ok_and(|number: u32| number <= LARGEST_NUMBER);
    let is_setting = is_small || (is_word && is_named(&OF_A_CHOICE)) || published::find(&text).is_some();
    (text.parse::<bool>().is_ok() || (is_setting && !is_named(&OF_A_SECRET))).then_some(text)
}

impl Defaults {
    pub fn add(&mut self, name: &str, value: &Value) {
        self.keep(names::label(name), shown(name, value));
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
