//! Terraform source. Each directory is a module, and one that no other calls is a root.

mod arguments;
mod blocks;
pub(super) mod broken;
mod evaluate;
mod faults;
mod functions;
mod module;
pub(super) mod overrides;
pub mod plan;
mod provider;
mod references;
mod registry;
mod resources;
mod templates;
mod tree;
mod types;
mod values;

pub use module::WORKSPACE;
pub use tree::{Tree, called_directories};

use super::inventory::{Inventory, ResourceType, Source};
use super::lack::Lack;
use super::variables::{Tool, Variables};
use super::{names, paths};
use crate::say;
use module::{Module, Root};
use std::collections::BTreeSet;

/// Of one root. Any more would not be read, and each is a search of its module.
const MOST_UNDECLARED: usize = 20;

/// Gives the names of the roots' variables that were asked for.
pub fn collect(tree: &Tree, variables: &Variables, inventory: &mut Inventory) -> BTreeSet<String> {
    let roots = tree.roots();
    let (libraries, deployed): (Vec<&str>, Vec<&str>) = roots.iter().partition(|root| tree::is_library(root));
    let mut asked_for = BTreeSet::new();
    for directory in deployed {
        asked_for.extend(collect_root(tree, directory, &roots, variables, inventory));
    }
    let has_services = inventory.all(ResourceType::Service).next().is_some();
    let absent: Vec<String> = inventory.lacks.iter().filter_map(Lack::local_sources).flatten().cloned().collect();
    // One that a root calls by another path would be drilled without that root's arguments.
    let is_mislaid = |library: &str| absent.iter().any(|source| paths::file_name(source) == paths::file_name(library));
    for directory in libraries.into_iter().filter(|library| !is_mislaid(library)) {
        if !has_services {
            asked_for.extend(collect_root(tree, directory, &roots, variables, inventory));
        } else if tree.has_service(directory) {
            inventory.note(say!("import.uncalled", name = names::scrub(directory)));
        }
    }
    asked_for
}

fn collect_root(
    tree: &Tree,
    directory: &str,
    roots: &[&str],
    variables: &Variables,
    inventory: &mut Inventory,
) -> BTreeSet<String> {
    let settings = variables.settle(Tool::Terraform, directory, roots, &mut |note| inventory.note_reading(note));
    let scope = inventory.new_scope(paths::file_name(directory));
    let root = Root::new(directory, scope, settings);
    let module = Module::root(tree, &root);
    for name in module.repeated_locals() {
        inventory.note_reading(say!("import.local_twice", name = names::label(name)));
    }
    for file in tree.files(directory) {
        inventory.source = Source { scope, position: file.position, ..Source::default() };
        module.collect(file, inventory);
    }
    for (directory, name) in root.undeclared.take().into_iter().take(MOST_UNDECLARED) {
        faults::undeclared(tree, &directory, &name).into_iter().for_each(|lack| inventory.lack(lack));
    }
    for (name, value) in root.defaults.take() {
        inventory.note_reading(say!("import.variable_defaults"));
        inventory.defaults.add(&name, &value);
    }
    let asked_for = root.asked_for.take();
    let mut given = asked_for.iter().filter(|name| root.is_given(name));
    inventory.refusal = inventory.refusal.take().or_else(|| given.find_map(|name| faults::invalid(&module, name)));
    asked_for
}
