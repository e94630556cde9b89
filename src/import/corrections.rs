//! Values that a person typed over imported ones. Each is held by the name of what it corrects, as a pointer may mean
//! another service's value once the inputs change.

use super::defaults::{self, Deciding};
use super::{Assignment, Edits, Field, Import, Input, Options, Owner, Rejection, import_with, split_pointer};
use crate::phrase::Phrase;
use crate::say;
use serde::{Deserialize, Serialize};

/// One correction can bring up the field of another: a launch type its instances, and their type its interfaces.
const MOST_ROUNDS: usize = 5;

/// What a correction is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// The path is the value's pointer, from inside its owner.
    Value { owner: Owner, path: String },
    /// A Terraform variable, a CloudFormation parameter or the workspace.
    Variable(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Corrections(Vec<(Target, String)>);

pub struct Corrected {
    pub import: Import,
    /// The corrections that apply.
    pub edits: Edits,
    /// The others, which wait for their service, task definition or instance to come back.
    pub unused: Vec<Phrase>,
    pub defaults: Vec<Deciding>,
}

impl Target {
    pub fn of(field: &Field) -> Self {
        let path = if field.owner == Owner::Cluster { &field.pointer } else { split_pointer(&field.pointer).1 };
        Self::Value { owner: field.owner.clone(), path: path.to_owned() }
    }

    pub fn variable(name: &str) -> Self {
        Self::Variable(name.to_owned())
    }

    fn pointer_in<'a>(&self, import: &'a Import) -> Option<&'a String> {
        let Self::Value { owner, .. } = self else { return None };
        // With no service of the person's, the fields are those of a made-up one.
        if !import.needed.is_empty() {
            return None;
        }
        let field = import.fields.iter().find(|field| field.owner == *owner && Self::of(field) == *self)?;
        Some(&field.pointer)
    }
}

impl Corrections {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, target: &Target) -> Option<&str> {
        self.0.iter().find(|(each, _)| each == target).map(|(_, text)| text.as_str())
    }

    pub(super) fn set(&mut self, target: Target, text: String) {
        self.0.retain(|(each, _)| *each != target);
        self.0.push((target, text));
    }

    /// Each variable that has a value, and that value.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|(target, text)| match target {
            Target::Variable(name) if !text.is_empty() => Some((name.as_str(), text.as_str())),
            _ => None,
        })
    }

    /// An input whose name has a directory came in a folder.
    pub fn import(&self, inputs: &[Input]) -> Result<Corrected, Rejection> {
        let assignment =
            |(name, text): (&str, &str)| Assignment::Value { name: name.to_owned(), text: text.to_owned() };
        let options = Options {
            assignments: self.variables().map(assignment).collect(),
            found: inputs.iter().map(|input| input.name.clone()).filter(|name| name.contains('/')).collect(),
            is_forgiving: true,
            ..Options::default()
        };
        let mut edits = Edits::new();
        let mut import = import_with(inputs, &edits, &options)?;
        for _ in 0..MOST_ROUNDS {
            let edit = |(target, text): &(Target, String)| Some((target.pointer_in(&import)?.clone(), text.clone()));
            let next: Edits = self.0.iter().filter_map(edit).collect();
            if next == edits {
                break;
            }
            edits = next;
            import = import_with(inputs, &edits, &options)?;
        }
        let mut unused = Vec::new();
        for (target, text) in &self.0 {
            if let Target::Value { owner, path } = target
                && !text.is_empty()
                && target.pointer_in(&import).is_none()
            {
                let field = path.rsplit('/').next().unwrap_or(path);
                unused.push(say!("check.correction", owner = owner.phrase(), field = field, value = text));
            }
        }
        let defaults = defaults::deciding(inputs, &edits, &options, &import);
        Ok(Corrected { import, edits, unused, defaults })
    }
}
