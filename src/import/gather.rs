//! Hands each document to the reader of its format.

use super::api::{self, Trust};
use super::budget::Budget;
use super::cloudformation;
use super::inventory::{Inventory, Source};
use super::lack::Lack;
use super::syntax::{self, Document, Unreadable};
use super::template::{self, Template};
use super::terraform::overrides;
use super::terraform::{self, Tree};
use super::variables::{self, Variables};
use super::{Assignment, Input, Options, Refusal, Rejection, express, names, paths, repository, terragrunt};
use crate::say;
use std::collections::BTreeSet;

pub type Parsed = Result<Vec<Document>, Unreadable>;

pub fn parse(input: &Input, options: &Options, budget: &Budget) -> Parsed {
    let is_only_text =
        repository::is_template(&input.name) || (options.called.contains(&input.name) && !input.name.ends_with(".tf"));
    if is_only_text && !options.is_named(input) && !terragrunt::is_named(&input.name) {
        return Ok(Vec::new());
    }
    if !options.is_named(input) && is_terraform_source(input) {
        return syntax::terraform_file(&input.text);
    }
    syntax::documents(&input.name, &input.text, budget)
}

fn is_terraform_source(input: &Input) -> bool {
    [".tf", ".tfvars"].iter().any(|ending| input.name.ends_with(ending))
}

pub fn gather(inputs: &[Input], parsed: &[Parsed], options: &Options, budget: &Budget) -> Result<Inventory, Rejection> {
    let mut inventory = Inventory::default();
    let mut variables = Variables::default();
    let documents =
        inputs.iter().zip(parsed).flat_map(|(input, all)| all.iter().flatten().map(move |each| (input, each)));
    let overridden = overridden(&documents.clone().collect::<Vec<_>>());
    let mut tree = Tree::new(inputs, budget);
    let mut templates = Vec::new();
    let mut others = Vec::new();
    let mut used = BTreeSet::new();
    for (position, (input, document)) in documents.enumerate() {
        inventory.files.push(file_to_name(input, document, overridden[position].as_ref(), inputs.len()));
        let sets_variables = variables.read(input, document, options);
        match document {
            Document::Terraform(_) if terragrunt::is_named(&input.name) || overrides::is_override(&input.name) => {}
            Document::Terraform(body) => {
                let body = overridden[position].as_ref().unwrap_or(body);
                tree.add(input, body, position, options.called.contains(&input.name));
            }
            Document::Data(value) if template::resources(value).is_some() => {
                templates.push(Template { name: &input.name, document: value, position });
            }
            _ if sets_variables => {}
            Document::Data(value) => {
                others.push((position, input, value));
                continue;
            }
            Document::Scenario(_) => continue,
        }
        used.insert(&input.name);
    }
    refuse_broken_terraform(inputs, parsed, &tree)?;
    variables.finish(options, budget)?;
    let mut asked_for = terraform::collect(&tree, &variables, &mut inventory);
    asked_for.extend(cloudformation::collect(&templates, &variables, budget, &mut inventory));
    if let Some(refusal) = inventory.refusal.take() {
        return Err(Rejection { refusal, place: None });
    }
    let unchosen = variables.unchosen(|name| asked_for.contains(name));
    if !unchosen.is_empty() {
        inventory.lack(Lack::Choice(unchosen));
    }
    refuse_stray_flag(options, |name| {
        asked_for.contains(name) || tree.declares(name) || cloudformation::declares(&templates, name)
    })?;
    // A file that `file` or `templatefile` read is part of a resource, and no document of its own.
    let claimed = tree.files_read.take();
    for (position, input, value) in others.into_iter().filter(|(_, input, _)| !claimed.contains(&input.name)) {
        inventory.source = Source { position, declared_in: Some(position), ..Source::default() };
        let trust = if options.is_named(input) { Trust::Named } else { Trust::Found };
        let mut is_used = terraform::plan::collect(value, &mut inventory);
        if !is_used {
            is_used = api::collect(value, trust, &mut inventory);
        }
        if is_used {
            used.insert(&input.name);
        }
    }
    for (input, documents) in inputs.iter().zip(parsed).filter(|(input, _)| !claimed.contains(&input.name)) {
        remark_on(input, documents, used.contains(&input.name), options, &mut inventory)?;
    }
    express::spell_out(&mut inventory);
    inventory.resources.sort_by_key(|resource| resource.source.position);
    Ok(inventory)
}

/// Refuses a file that does not parse, if Terraform would read it on the way to something of ECS.
fn refuse_broken_terraform(inputs: &[Input], parsed: &[Parsed], tree: &Tree) -> Result<(), Rejection> {
    let errors = inputs.iter().zip(parsed).filter_map(|(input, parsed)| Some((input, parsed.as_ref().err()?)));
    let mut errors = errors.filter(|(input, _)| input.name.ends_with(".tf") || variables::is_automatic(&input.name));
    let broken: Vec<&Input> = errors.clone().map(|(input, _)| input).collect();
    let needed = terraform::broken::directories_needed(tree, &broken);
    match errors.find(|(input, _)| needed.contains(&paths::directory(&input.name))) {
        Some((input, error)) => Err(input.refuse(error.cause.clone(), error.line)),
        None => Ok(()),
    }
}

/// A lone input needs no naming. Nor is a file named that an override file changes, as an edit to it may have no effect.
fn file_to_name(input: &Input, document: &Document, overridden: Option<&hcl::Body>, inputs: usize) -> Option<String> {
    let is_overridden = matches!((document, overridden), (Document::Terraform(own), Some(merged)) if own != merged);
    (inputs > 1 && !is_overridden).then(|| names::scrub(&input.name))
}

/// For each document, what override files make of it.
fn overridden(documents: &[(&Input, &Document)]) -> Vec<Option<hcl::Body>> {
    let mut changes = Vec::new();
    for (input, document) in documents {
        if let Document::Terraform(body) = document
            && overrides::is_override(&input.name)
        {
            changes.push((input.name.as_str(), body));
        }
    }
    let applied = |&(input, document): &(&Input, &Document)| match document {
        Document::Terraform(body) => overrides::applied(&input.name, body, &changes),
        _ => None,
    };
    documents.iter().map(applied).collect()
}

/// Refuses a `--var` that nothing declares, as Terraform does: a slip in a name would leave its default in force.
fn refuse_stray_flag(options: &Options, is_known: impl Fn(&str) -> bool) -> Result<(), Rejection> {
    for assignment in &options.assignments {
        if let Assignment::Value { name, .. } = assignment
            && name != terraform::WORKSPACE
            && !is_known(name.trim_start_matches("var."))
            && !options.is_forgiving
        {
            let cause = say!("import.no_such_variable", name = names::label(name));
            return Err(Rejection { refusal: Refusal { source: "--var".to_owned(), cause }, place: None });
        }
    }
    Ok(())
}

fn remark_on(
    input: &Input,
    parsed: &Parsed,
    is_used: bool,
    options: &Options,
    inventory: &mut Inventory,
) -> Result<(), Rejection> {
    let name = names::scrub(&input.name);
    let is_named = options.is_named(input);
    if let Err(error) = parsed {
        if is_named {
            return Err(input.refuse(error.cause.clone(), error.line));
        }
        if repository::is_terraform(&input.name)
            || ["AWS::ECS::", "containerDefinitions"].iter().any(|sign| input.text.contains(sign))
        {
            inventory.lack(Lack::Unreadable { name, cause: error.cause.clone() });
        }
        return Ok(());
    }
    if !is_used {
        if is_named {
            inventory.note_reading(say!("import.unused", name = name));
        }
        return Ok(());
    }
    if !repository::is_terraform(&input.name) {
        for line in syntax::unmarked_starts(&input.text) {
            inventory.note_reading(say!("import.unmarked", name = &name, line = line.to_string()));
        }
        if syntax::has_directives(&input.text) {
            inventory.note(say!("import.directives", name = &name));
        }
    }
    Ok(())
}
