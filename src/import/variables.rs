//! The values that are given to variables and parameters, in their tools' order of precedence.

use super::budget::Budget;
use super::syntax::{self, Document};
use super::{Assignment, Input, Options, Rejection, names, paths, template, terragrunt, unknown};
use crate::phrase::Phrase;
use crate::say;
use hcl::Expression;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, PartialEq)]
pub enum Setting {
    /// From a flag. Its variable's type decides how it is read.
    Text(String),
    Expression(Expression),
    Data(Value),
}

pub type Settings = BTreeMap<String, Setting>;

/// The name of the "file" that one `--var` makes.
const FLAG: &str = "--var";

/// Later ones win.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// A directory held it, and its tool would not read it unasked.
    Unchosen,
    Automatic,
    AutomaticByEnding,
    Named,
    Flag,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Terraform,
    CloudFormation,
}

struct File {
    name: String,
    rank: Rank,
    /// `None` if it is for both.
    tool: Option<Tool>,
    settings: Settings,
}

#[derive(Default)]
pub struct Variables {
    files: Vec<File>,
    withheld: BTreeSet<String>,
}

fn settings_in(name: &str, document: &Document) -> Option<(Tool, Settings)> {
    let of_data = |fields: serde_json::Map<String, Value>| {
        fields.into_iter().map(|(name, value)| (name, Setting::Data(value))).collect()
    };
    match document {
        Document::Terraform(body) if terragrunt::is_named(name) => {
            let setting = |(name, literal): (String, Option<&Expression>)| {
                let unread = || Setting::Data(unknown::value(&format!("var.{name}")));
                let setting = literal.cloned().map_or_else(unread, Setting::Expression);
                (name, setting)
            };
            Some((Tool::Terraform, terragrunt::inputs(body).map(setting).collect()))
        }
        Document::Terraform(body) if !name.ends_with(".tf") && body.attributes().next().is_some() => {
            let setting = |each: &hcl::Attribute| (each.key().to_owned(), Setting::Expression(each.expr.clone()));
            Some((Tool::Terraform, body.attributes().map(setting).collect()))
        }
        Document::Data(value) if name.ends_with(".tfvars.json") => {
            Some((Tool::Terraform, of_data(value.as_object()?.clone())))
        }
        Document::Data(value) => Some((Tool::CloudFormation, of_data(template::parameters(value)?))),
        _ => None,
    }
}

fn automatic_rank(path: &str) -> Option<Rank> {
    match paths::file_name(path).trim_end_matches(".json") {
        "terraform.tfvars" => Some(Rank::Automatic),
        name => name.ends_with(".auto.tfvars").then_some(Rank::AutomaticByEnding),
    }
}

/// Whether Terraform reads this file of variables unasked.
pub fn is_automatic(path: &str) -> bool {
    automatic_rank(path).is_some()
}

impl Variables {
    /// Gives whether the document sets any.
    pub fn read(&mut self, input: &Input, document: &Document, options: &Options) -> bool {
        let Some((tool, settings)) = settings_in(&input.name, document) else { return false };
        let asked = if options.is_named(input) { Rank::Named } else { Rank::Unchosen };
        let rank = automatic_rank(&input.name).unwrap_or(asked);
        self.files.push(File { name: input.name.clone(), rank, tool: Some(tool), settings });
        true
    }

    /// Takes the flags, and puts all in order.
    pub fn finish(&mut self, options: &Options, budget: &Budget) -> Result<(), Rejection> {
        self.withheld.clone_from(&options.withheld);
        for assignment in &options.assignments {
            let (name, settings) = match assignment {
                Assignment::Value { name, text } => {
                    let name = name.trim_start_matches("var.").to_owned();
                    (FLAG.to_owned(), Settings::from([(name, Setting::Text(text.clone()))]))
                }
                Assignment::File(input) => (input.name.clone(), settings_of(input, budget)?),
            };
            self.files.push(File { name, rank: Rank::Flag, tool: None, settings });
        }
        self.files.sort_by_key(|file| (file.rank, (file.rank < Rank::Named).then(|| file.name.clone())));
        Ok(())
    }

    /// A file in the directory of one of the `roots` is for that root alone. Two named files that differ get a `note`.
    pub fn settle(&self, tool: Tool, root: &str, roots: &[&str], note: &mut dyn FnMut(Phrase)) -> Settings {
        let applies = |file: &&File| {
            let directory = paths::directory(&file.name);
            let is_near = directory == root || !roots.contains(&directory.as_str());
            let is_read = match file.rank {
                Rank::Unchosen => false,
                Rank::Automatic | Rank::AutomaticByEnding => directory == root || (is_near && roots.len() == 1),
                Rank::Flag if file.name == FLAG || tool == Tool::CloudFormation || roots.len() == 1 => true,
                Rank::Named | Rank::Flag => is_near,
            };
            is_read && file.tool.is_none_or(|own| own == tool)
        };
        let mut latest = BTreeMap::<&String, (&File, &Setting)>::new();
        for file in self.files.iter().filter(applies) {
            for (name, setting) in &file.settings {
                let Some((earlier, old)) = latest.insert(name, (file, setting)) else { continue };
                if old != setting && earlier.rank == Rank::Named && file.rank == Rank::Named {
                    let name = [if tool == Tool::Terraform { "var." } else { "" }, &names::label(name)].concat();
                    let first = names::scrub(&earlier.name);
                    let last = names::scrub(&file.name);
                    note(say!("import.overridden", name = name, first = first, last = last));
                }
            }
        }
        let prefix = if tool == Tool::Terraform { "var." } else { unknown::PARAMETER };
        let unknown = |name: &String| (name.clone(), Setting::Data(unknown::value(&[prefix, name].concat())));
        let given = latest.into_iter().map(|(name, (_, setting))| (name.clone(), setting.clone()));
        self.withheld.iter().map(unknown).chain(given).collect()
    }

    /// The files that were not read, if none was chosen, and that set a name for which `is_used` holds.
    pub fn unchosen(&self, is_used: impl Fn(&str) -> bool) -> Vec<String> {
        let is_chosen = |file: &File| file.rank >= Rank::Named && file.name != FLAG;
        if self.files.iter().any(is_chosen) {
            return Vec::new();
        }
        let bears = |file: &&File| file.rank == Rank::Unchosen && file.settings.keys().any(|name| is_used(name));
        self.files.iter().filter(bears).map(|file| names::scrub(&file.name)).collect()
    }
}

fn settings_of(input: &Input, budget: &Budget) -> Result<Settings, Rejection> {
    let documents = syntax::documents(&input.name, &input.text, budget);
    let mut settings = Settings::new();
    for document in documents.map_err(|error| input.refuse(error.cause, error.line))? {
        let read = settings_in(&input.name, &document).or_else(|| settings_in(".tfvars.json", &document));
        settings.extend(read.map(|(_, read)| read).unwrap_or_default());
    }
    Ok(settings)
}
