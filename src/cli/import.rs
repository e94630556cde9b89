//! `loopscope import`.

use super::assignments::{Assignments, Flag};
use super::{Failure, directory, input, pointers, tell};
use crate::import::defaults::{self, Deciding};
use crate::import::{self, Assignment, Edits, Import, Input, Options, Refusal};
use crate::say;
use crate::scenario::{Origin, Script};
use crate::text::{self, Catalogue};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// A directory, ECS API JSON or YAML, CloudFormation, Terraform, a plan's JSON or a scenario; - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    assignments: Assignments,
    /// Override a value, as in /services/0/desiredCount=4
    #[arg(long, value_name = "POINTER=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(pointer, value)| (pointer.to_owned(), value.to_owned())).ok_or("expected POINTER=VALUE")
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Input(refusal.source, refusal.cause)
    }
}

/// An import that can run.
pub(super) struct Imported {
    pub import: Import,
    pub script: Script,
    /// The inputs' names, to blame later trouble on.
    pub sources: String,
    inputs: Vec<Input>,
    edits: Edits,
    options: Options,
}

impl Imported {
    pub fn deciding_defaults(&self) -> Vec<Deciding> {
        defaults::deciding(&self.inputs, &self.edits, &self.options, &self.import)
    }
}

impl Arguments {
    pub fn import(&self) -> Result<Imported, Failure> {
        let (inputs, mut options) = directory::gather(&self.files)?;
        for flag in &self.assignments.0 {
            options.assignments.push(match flag {
                Flag::Value(name, text) => Assignment::Value { name: name.clone(), text: text.clone() },
                Flag::File(path) => Assignment::File(directory::read(path)?),
            });
        }
        let edits: Edits = self.set.iter().cloned().collect();
        let sources = import::listed(self.files.iter().map(|path| input::name(path)));
        let blame = |rejection: import::Rejection| match rejection.place {
            None if rejection.refusal.source == import::sources(&inputs) => {
                Failure::Input(sources.clone(), rejection.refusal.cause)
            }
            _ => rejection.refusal.into(),
        };
        let import = import::import_with(&inputs, &edits, &options).map_err(blame)?;
        // A scenario has no imported values, and its own reader has judged each edit.
        let is_stray = |pointer: &&String| import.fields.iter().all(|field| field.pointer != **pointer);
        if let Some(pointer) = edits.keys().find(is_stray)
            && let Some(nearest) = pointers::nearest(pointer, &import.fields)
        {
            let cause = say!("import.no_such_value", pointer = pointer, nearest = nearest);
            return Err(Failure::Input("--set".to_owned(), cause));
        }
        let script = import.script.clone().map_err(|cause| Failure::Input(sources.clone(), cause))?;
        Ok(Imported { import, script, sources, inputs, edits, options })
    }
}

/// Notes, unresolved values and the scenario's warnings.
pub(super) fn remarks(import: &Import, script: &Script, words: &Catalogue) -> Vec<String> {
    let unresolved = import.fields.iter().filter(|field| field.origin == Origin::Unresolved).map(|field| {
        say!(
            "import.stands_in",
            owner = field.owner.phrase(),
            field = &field.name,
            value = &field.text,
            pointer = &field.pointer
        )
    });
    let remarks = import.notes.iter().cloned().chain(unresolved).chain(script.warnings.iter().map(text::problem));
    remarks.map(|remark| words.plain(&remark)).collect()
}

pub(super) fn run(arguments: &Arguments, words: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
    let Imported { import, script, .. } = arguments.import()?;
    write!(out, "{}", import::observed::saved(script.scenario(), words))?;
    remarks(&import, &script, words).iter().for_each(|remark| tell(&format!("note: {remark}")));
    import.ignored.iter().for_each(|entry| tell(&format!("ignored: {}", words.plain(entry))));
    Ok(())
}
