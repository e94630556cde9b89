//! The arguments of a call that its local module does not declare. Terraform refuses them.

use super::tree::{Tree, labels};
use crate::scenario::read::nearest;
use hcl::Body;

/// These are Terraform's own.
const META: [&str; 6] = ["source", "version", "count", "for_each", "providers", "depends_on"];

pub struct Stray<'a> {
    pub argument: &'a str,
    pub nearest: &'a str,
    /// It is close enough to have been meant for that variable.
    pub is_slip: bool,
}

/// None if the module declares no variable at all, as the file that does may not have been given.
pub fn strays<'a>(tree: &Tree<'a>, directory: &str, call: &'a Body) -> Vec<Stray<'a>> {
    let variables = tree.blocks(directory).filter(|block| block.identifier() == "variable");
    let declared: Vec<&str> = variables.flat_map(labels).collect();
    let stray = |argument| {
        let (nearest, is_slip) = nearest(argument, &mut declared.iter().copied())?;
        Some(Stray { argument, nearest, is_slip })
    };
    let arguments = call.attributes().map(|each| each.key());
    arguments.filter(|name| !META.contains(name) && !declared.contains(name)).filter_map(stray).collect()
}
