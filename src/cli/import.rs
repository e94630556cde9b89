//! `loopscope import`.

use super::{Failure, input, tell};
use crate::import::{self, Edits, Import, Input, Refusal};
use crate::say;
use crate::scenario::{Origin, Script};
use crate::text::{self, Catalogue};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// ECS API JSON or YAML, CloudFormation, Terraform, a plan's JSON or a scenario; - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Override an imported value, as in /services/0/desiredCount=4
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

fn read(path: &Path) -> Result<Input, Failure> {
    let name = input::name(path);
    let bytes = input::file_or_built_in(path).map_err(|cause| Failure::Input(name.clone(), cause))?;
    Ok(Input::decode(&name, &bytes)?)
}

/// An import that can run.
pub(super) struct Imported {
    pub import: Import,
    pub script: Script,
    /// The inputs' names, to blame later trouble on.
    pub sources: String,
}

impl Arguments {
    pub fn import(&self) -> Result<Imported, Failure> {
        let inputs = self.files.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
        let edits: Edits = self.set.iter().cloned().collect();
        let (import, sources) = (import::import(&inputs, &edits)?, import::sources(&inputs));
        if let Some(pointer) =
            edits.keys().find(|pointer| !import.fields.iter().any(|field| field.pointer == **pointer))
        {
            return Err(Failure::Input("--set".to_owned(), say!("import.no_such_value", pointer = pointer)));
        }
        let script = import.script.clone().map_err(|cause| Failure::Input(sources.clone(), cause))?;
        Ok(Imported { import, script, sources })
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
