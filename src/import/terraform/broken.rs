//! Terraform files that do not parse. One is an error if a root with ECS in it would read it, as no verdict on that
//! root could be trusted.

use super::registry;
use super::tree::{Tree, apparent_calls, apparent_sources, is_library, labels};
use crate::import::{Input, paths};
use std::collections::{BTreeMap, BTreeSet};

const ECS_PREFIX: &str = "aws_ecs_";

/// What a directory's files show, whether they parse or not.
#[derive(Default)]
struct Outline {
    calls: Vec<String>,
    has_ecs: bool,
}

fn outlines(tree: &Tree, broken: &[&Input]) -> BTreeMap<String, Outline> {
    let mut outlines = BTreeMap::new();
    for directory in tree.directories() {
        let has_ecs = tree.blocks(directory).any(|block| match block.identifier() {
            "resource" => labels(block).first().is_some_and(|kind| kind.starts_with(ECS_PREFIX)),
            "module" => registry::makes_services(&block.body),
            _ => false,
        });
        outlines.insert(directory.to_owned(), Outline { calls: tree.calls(directory), has_ecs });
    }
    for input in broken {
        let outline: &mut Outline = outlines.entry(paths::directory(&input.name)).or_default();
        outline.calls.extend(apparent_calls(input));
        outline.has_ecs |=
            input.text.contains(ECS_PREFIX) || apparent_sources(&input.text).any(|each| each.contains("/ecs"));
    }
    outlines
}

/// A root and the modules under it, if any of them has something of ECS.
fn family_with_ecs<'a>(root: &'a str, outlines: &'a BTreeMap<String, Outline>) -> Option<BTreeSet<&'a str>> {
    let mut family = BTreeSet::new();
    let mut has_ecs = false;
    let mut waiting = vec![root];
    while let Some(directory) = waiting.pop() {
        let is_new = family.insert(directory);
        if let Some(outline) = outlines.get(directory).filter(|_| is_new) {
            has_ecs |= outline.has_ecs;
            waiting.extend(outline.calls.iter().map(String::as_str));
        }
    }
    has_ecs.then_some(family)
}

/// The directories that the answer depends on, if any file is `broken`.
pub fn directories_needed(tree: &Tree, broken: &[&Input]) -> BTreeSet<String> {
    if broken.is_empty() {
        return BTreeSet::new();
    }
    let outlines = outlines(tree, broken);
    let called: BTreeSet<&String> = outlines.values().flat_map(|outline| &outline.calls).collect();
    let roots = outlines.keys().filter(|directory| !called.contains(directory)).map(String::as_str);
    let (libraries, deployed): (Vec<&str>, Vec<&str>) = roots.partition(|root| is_library(root));
    let mut needed: BTreeSet<&str> = BTreeSet::new();
    for roots in [deployed, libraries] {
        if needed.is_empty() {
            needed.extend(roots.into_iter().filter_map(|root| family_with_ecs(root, &outlines)).flatten());
        }
    }
    needed.into_iter().map(String::from).collect()
}
