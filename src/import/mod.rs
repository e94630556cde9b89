//! Real ECS files as one scenario.
//!
//! `syntax` parses each input, and `api`, `cloudformation` and `terraform` put what they recognise in an `Inventory`.
//! `build` then copies settings from the inventory by allow-list, so nothing else in a paste can reach the scenario.

mod advice;
mod api;
mod budget;
mod build;
mod cloudformation;
pub mod corrections;
pub(crate) mod defaults;
mod dialect;
mod events;
mod express;
mod gather;
pub mod given;
mod inventory;
mod kind;
mod lack;
mod meaning;
pub(crate) mod missing;
mod names;
mod naming;
mod node;
mod notes;
pub mod observed;
mod options;
pub(crate) mod paths;
pub(crate) mod repository;
mod sighting;
mod syntax;
mod template;
mod terraform;
mod terragrunt;
mod unknown;
mod variables;

pub use build::{Field, Owner, set};
pub use dialect::Dialect;
pub use events::Event;
pub(crate) use inventory::Wrapper;
pub(crate) use meaning::Meaning;
pub use naming::{Naming, split_pointer};
pub use options::{Assignment, Options};
pub(crate) use sighting::Faltering;
pub use sighting::Sighting;
pub use terraform::called_directories;

use crate::phrase::{Arg, Phrase};
use crate::scenario::instance_types::published;
use crate::scenario::read;
use crate::scenario::{Problem, Script, limits};
use crate::{say, text};
use budget::Budget;
use inventory::ResourceType;
use lack::Lack;
use notes::{Guess, Note};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use syntax::Document;

pub const MOST_INPUTS: usize = 200;
/// Services, task definitions, instances and the like, together.
pub const MOST_RESOURCES: usize = 6000;

/// A file or a paste.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub text: String,
}

/// Values that the user typed over the imported ones, by JSON pointer.
pub type Edits = BTreeMap<String, String>;

/// Why the inputs cannot be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// The input at fault, or all of them.
    pub source: String,
    pub cause: Phrase,
}

/// A refusal, and where to look.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub refusal: Refusal,
    /// `None` when no one input is at fault.
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The input's name.
    pub input: String,
    pub line: Option<u32>,
}

#[derive(Debug)]
pub struct Import {
    /// An error if a value is one that cannot run. The rest is still there, so that it can be put right.
    pub script: Result<Script, Phrase>,
    pub fields: Vec<Field>,
    /// Scheduling settings that are in the files and not in the model.
    pub ignored: Vec<Phrase>,
    pub notes: Vec<Phrase>,
    pub events: Vec<Event>,
    /// One for each imported service.
    pub sightings: Vec<Sighting>,
    pub naming: Naming,
    /// When the inputs hold no service or task definition and nothing was edited, the commands that print them.
    pub needed: Vec<String>,
}

impl Import {
    /// Gives whether there is a service of the user's to drill. If not, drops all that is said of the made-up one.
    pub fn keep_if_real(&mut self) -> bool {
        if !self.needed.is_empty() {
            let guesses = self.sightings.iter().flat_map(|each| Guess::all_for(&each.service));
            let guesses: Vec<Phrase> = guesses.map(Guess::phrase).collect();
            self.notes.retain(|note| !guesses.contains(note));
            self.fields.clear();
        }
        self.needed.is_empty()
    }
}

impl Input {
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Refusal> {
        match read::decode_unless_blank(bytes) {
            Ok(text) => Ok(Self { name: name.to_owned(), text: text.unwrap_or_default() }),
            Err(problem) => Err(Refusal { source: names::scrub(name), cause: text::problem(&problem) }),
        }
    }

    fn refuse(&self, cause: Phrase, line: Option<u32>) -> Rejection {
        let refusal = Refusal { source: names::scrub(&self.name), cause };
        Rejection { refusal, place: Some(Place { input: self.name.clone(), line }) }
    }
}

/// The inputs' names, for a message about them all.
pub fn sources(inputs: &[Input]) -> String {
    listed(inputs.iter().map(|input| input.name.clone()))
}

pub(crate) fn listed(mut all: impl Iterator<Item = String>) -> String {
    let first: Vec<String> = all.by_ref().take(3).map(|name| names::scrub(&name)).collect();
    first.join(", ") + if all.next().is_some() { ", …" } else { "" }
}

/// Merges real files into one scenario. A scenario of our own passes through.
pub fn import(inputs: &[Input], edits: &Edits) -> Result<Import, Refusal> {
    import_with(inputs, edits, &Options::default()).map_err(|rejection| rejection.refusal)
}

/// The same for a repository, with its variables.
pub fn import_with(inputs: &[Input], edits: &Edits, options: &Options) -> Result<Import, Rejection> {
    check_limits(inputs, options)?;
    let refuse = |cause| refuse_all(inputs, cause);
    let budget = Budget::default();
    let parsed: Vec<_> = inputs.iter().map(|input| gather::parse(input, options, &budget)).collect();
    for (input, documents) in inputs.iter().zip(&parsed).filter(|(input, _)| options.is_named(input)) {
        for document in documents.iter().flatten() {
            match document {
                Document::Scenario(text) if inputs.len() == 1 && documents.iter().flatten().count() == 1 => {
                    let own = own_scenario(text, edits);
                    return own.map_err(|problem| input.refuse(text::problem(&problem), problem.line));
                }
                Document::Scenario(_) => return Err(input.refuse(say!("import.scenario_alone"), None)),
                _ => {}
            }
        }
    }
    let inventory = gather::gather(inputs, &parsed, options, &budget)?;
    if budget.is_spent() {
        return Err(refuse(say!("import.endless")));
    }
    if inventory.is_overfull() {
        return Err(refuse(say!("import.too_many", limit = MOST_RESOURCES)));
    }
    // A task definition with no service gets an assumed one. Not so if a condition leaves its service out, or if it is
    // in the templates of a directory, which would then have had the service too.
    let is_asked_about = |resource: &inventory::Resource| match resource.resource_type {
        ResourceType::Service | ResourceType::Task | ResourceType::Instance => true,
        ResourceType::Definition | ResourceType::Containers => {
            !inventory.has_switched_off && (options.found.is_empty() || resource.dialect == Dialect::Api)
        }
        _ => false,
    };
    if inventory.messages.events.is_empty() && !inventory.resources.iter().any(is_asked_about) {
        return Err(refuse(nothing_found(inputs, inventory)));
    }
    Ok(build::build(inventory, edits))
}

fn refuse_all(inputs: &[Input], cause: Phrase) -> Rejection {
    Rejection { refusal: Refusal { source: sources(inputs), cause }, place: None }
}

fn check_limits(inputs: &[Input], options: &Options) -> Result<(), Rejection> {
    let named = inputs.iter().filter(|input| options.is_named(input)).count();
    if named > MOST_INPUTS {
        return Err(refuse_all(inputs, say!("limit.count", found = named, limit = MOST_INPUTS)));
    }
    if let Some(long) = inputs.iter().find(|input| input.text.len() > limits::FILE_BYTES) {
        return Err(long.refuse(say!("limit.file", limit = limits::FILE_BYTES), None));
    }
    if inputs.iter().map(|input| input.text.len()).sum::<usize>() > repository::TOTAL_BYTES {
        return Err(refuse_all(inputs, say!("import.too_long", limit = repository::TOTAL_BYTES)));
    }
    Ok(())
}

/// Says why there is nothing of ECS in the inputs, and what to give instead.
fn nothing_found(inputs: &[Input], inventory: inventory::Inventory) -> Phrase {
    const MOST_REASONS: usize = 5;
    // Their folder is the way on, and any other advice would distract from it.
    if let Some(modules) = inventory.lacks.iter().find(|lack| lack.local_sources().is_some()) {
        let unread = inventory.lacks.iter().filter(|lack| matches!(lack, Lack::Unreadable { .. }));
        let reasons = [modules].into_iter().chain(unread).take(MOST_REASONS).map(Lack::phrase);
        return say!("import.nothing", advice = Arg::Sentences(reasons.collect()));
    }
    let on_content = inventory.notes.into_iter().filter(|note| matches!(note, Note::Content(_))).map(Note::phrase);
    let mut notes: Vec<Phrase> =
        on_content.chain(inventory.lacks.iter().map(Lack::phrase)).take(MOST_REASONS).collect();
    let advice = |input: &Input| advice::for_source(&input.name, &input.text).or(advice::for_empty(&input.text));
    notes.push(inputs.iter().find_map(advice).unwrap_or(say!("import.advice_formats")));
    say!("import.nothing", advice = Arg::Sentences(notes))
}

/// An edit's text is JSON, or else a word.
fn own_scenario(text: &str, edits: &Edits) -> Result<Import, Problem> {
    let mut document = read::any(text)?;
    for (pointer, text) in edits {
        set(&mut document.root, pointer, read::json::parse(text).map_or(text.as_str().into(), |value| value.root));
    }
    let mut scenario = document.scenario()?;
    published::fill_in(&mut scenario);
    let script = Ok(document.checked(scenario)?);
    Ok(Import {
        script,
        fields: Vec::new(),
        ignored: Vec::new(),
        notes: Vec::new(),
        events: Vec::new(),
        sightings: Vec::new(),
        naming: Naming::default(),
        needed: Vec::new(),
    })
}
