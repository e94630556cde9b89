//! What Terraform would refuse in the names and the values that the import came across.

use super::module::Module;
use super::tree::{Tree, attribute, labels};
use super::values::{Scope, truth};
use crate::import::lack::Lack;
use crate::import::{Refusal, names};
use crate::phrase::Arg;
use crate::say;
use crate::scenario::read::nearest;

const LONGEST_MESSAGE: usize = 300;

/// `name` is as in `var.count` or `local.size`. If no declared one is close, the file that declares it may not have
/// been given, and it is only unresolved.
pub fn undeclared(tree: &Tree, directory: &str, name: &str) -> Option<Lack> {
    let (kind, own) = name.split_once('.')?;
    let blocks = |word| tree.blocks(directory).filter(move |block| block.identifier() == word);
    let declared: Vec<&str> = match kind {
        "var" => blocks("variable").flat_map(labels).collect(),
        _ => blocks("locals").flat_map(|block| block.body.attributes()).map(|each| each.key()).collect(),
    };
    let (nearest, _) = nearest(own, &mut declared.into_iter()).filter(|&(_, is_slip)| is_slip)?;
    Some(Lack::Declaration {
        file: names::scrub(tree.file_that_has(directory, name)?),
        name: names::label(name),
        nearest: names::label(&format!("{kind}.{nearest}")),
    })
}

/// Refuses a root's variable whose value is known to fail a `validation` block. The value is never repeated.
pub fn invalid(root: &Module, variable: &str) -> Option<Refusal> {
    let name = format!("var.{variable}");
    let mut validations = root.blocks.get(&name)?.blocks().filter(|block| block.identifier() == "validation");
    let fails = |condition| truth(&root.evaluate(condition, &Scope::default())) == Some(false);
    let failed = validations.find(|block| attribute(&block.body, "condition").is_some_and(fails))?;
    let declares = |block: &hcl::Block| block.identifier() == "variable" && labels(block) == [variable];
    let file = root.tree.files(&root.directory).iter().find(|file| file.body.blocks().any(declares))?;
    let mut sentences = vec![say!("import.not_valid", name = names::label(&name))];
    // A template is left out, as it may hold the value.
    if let Some(hcl::Expression::String(message)) = attribute(&failed.body, "error_message") {
        let words: String = names::scrub(message).chars().take(LONGEST_MESSAGE).collect();
        sentences.push(say!("gap.quoted", words = words));
    }
    Some(Refusal { source: names::scrub(&file.name), cause: say!("just", it = Arg::Sentences(sentences)) })
}
