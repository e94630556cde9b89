//! The inputs that would change an answer, the most telling first.

use super::lack::Lack;
use super::{Dialect, Field, Import, Owner, names, terraform, unknown};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::Origin;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq)]
pub enum Missing {
    /// A Terraform variable, a CloudFormation parameter or the workspace, by the name that `--var` takes.
    Variable {
        name: String,
        fields: Vec<String>,
    },
    /// An unresolved value that only typing over it can give.
    Value {
        pointer: String,
        owner: Owner,
        field: String,
    },
    Other(Phrase),
}

impl Missing {
    /// What is missing. The terminal and the page each add their way to give it.
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Variable { name, fields } if fields.is_empty() => say!("missing.variable_alone", name = name),
            Self::Variable { name, fields } => {
                say!("missing.variable", name = name, fields = Arg::list(fields.iter().take(3)))
            }
            Self::Value { owner, field, .. } => say!("missing.value", owner = owner.phrase(), field = field),
            Self::Other(phrase) => phrase.clone(),
        }
    }
}

/// The name by which `--var` gives what a mark waits for, if it can.
pub(super) fn settable(mark: &str) -> Option<String> {
    let name = mark.split('[').next()?;
    let own = name.strip_prefix("var.").or(name.strip_prefix(unknown::PARAMETER));
    own.or((name == terraform::WORKSPACE).then_some(name)).map(names::label)
}

/// The variables that have no value and matter, each with the names of the fields that wait for it.
#[derive(Default)]
struct Awaited(Vec<(String, Vec<String>)>);

impl Awaited {
    fn add(&mut self, name: String, field: Option<&String>) {
        let at = self.0.iter().position(|(each, _)| *each == name).unwrap_or(self.0.len());
        if at == self.0.len() {
            self.0.push((name, Vec::new()));
        }
        let (_, fields) = &mut self.0[at];
        if let Some(field) = field
            && !fields.contains(field)
        {
            fields.push(field.clone());
        }
    }

    /// The workspace, then those that only decide which services there are, then those that the most fields wait for.
    fn in_order(mut self) -> impl Iterator<Item = Missing> {
        self.0.sort_by_key(|(name, fields)| (name != terraform::WORKSPACE, !fields.is_empty(), Reverse(fields.len())));
        self.0.into_iter().map(|(name, fields)| Missing::Variable { name, fields })
    }
}

/// The kinds of file that would replace the `assumed` values. One value that is assumed only when a whole resource
/// is missing stands for each kind.
fn files(import: &Import, assumed: &[&Field]) -> Vec<Missing> {
    let at = |start: &'static str, end: &'static str| {
        assumed.iter().filter(move |field| field.pointer.starts_with(start) && field.pointer.ends_with(end))
    };
    let is_assumed = |start, end| at(start, end).next().is_some();
    let is_of_group = |field: &Field| import.naming.dialect(&field.pointer) != Dialect::Scenario;
    let files = [
        (is_assumed("/services/", "/schedulingStrategy"), say!("missing.service")),
        (is_assumed("/taskDefinitions/", "/stopTimeout"), say!("missing.definition")),
        (at("/instances/", "/count").any(|field| !is_of_group(field)), say!("missing.instances")),
        (at("/instances/", "/count").any(|field| is_of_group(field)), say!("missing.group_size")),
        (is_assumed("/services/", "/targetGroup/interval"), say!("missing.target_group")),
    ];
    files.into_iter().filter(|(is_missing, _)| *is_missing).map(|(_, phrase)| Missing::Other(phrase)).collect()
}

/// `rests_on` has the pointers of the guesses that bear on the verdicts.
pub fn inputs(import: &Import, rests_on: &BTreeSet<&str>) -> Vec<Missing> {
    let lacks = &import.naming.lacks;
    let guesses = |origin: Origin| {
        import.fields.iter().filter(move |field| field.origin == origin && rests_on.contains(field.pointer.as_str()))
    };
    let mut variables = Awaited::default();
    for name in lacks.iter().filter_map(Lack::awaited).filter_map(settable) {
        variables.add(name, None);
    }
    let mut values = Vec::new();
    let marks: BTreeMap<_, _> = import.naming.awaited.iter().map(|(pointer, mark)| (pointer, mark)).collect();
    for field in guesses(Origin::Unresolved) {
        match marks.get(&field.pointer).and_then(|mark| settable(mark)) {
            Some(name) => variables.add(name, Some(&field.name)),
            None => values.push(Missing::Value {
                pointer: field.pointer.clone(),
                owner: field.owner.clone(),
                field: field.name.clone(),
            }),
        }
    }
    let told = |is_wanted: fn(&Lack) -> bool| {
        lacks.iter().filter(move |lack| is_wanted(lack)).map(|lack| Missing::Other(lack.phrase()))
    };
    told(|lack| matches!(lack, Lack::LocalModules { .. }))
        .chain(told(|lack| matches!(lack, Lack::Variable { .. } | Lack::Declaration { .. })))
        .chain(told(|lack| matches!(lack, Lack::Spelling { .. })))
        .chain(told(|lack| matches!(lack, Lack::Twin { .. } | Lack::Proof(_) | Lack::Drift { .. })))
        .chain(told(|lack| matches!(lack, Lack::Choice(_) | Lack::Unreadable { .. })))
        .chain(variables.in_order())
        .chain(told(|lack| matches!(lack, Lack::Copies { variable, .. } if settable(variable).is_none())))
        .chain(files(import, &guesses(Origin::Assumed).collect::<Vec<_>>()))
        .chain(values)
        .chain(told(|lack| matches!(lack, Lack::RemoteModules(_) | Lack::Stack(_))))
        .collect()
}
