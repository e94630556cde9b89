//! Finds the imported value that a mistyped pointer was meant for.

use crate::import::{Field, Owner, split_pointer};

/// No pointer is longer, and a longer text would be slow to compare.
const LONGEST: usize = 300;

fn edits(one: &str, other: &str) -> usize {
    strsim::osa_distance(&one.to_lowercase(), &other.to_lowercase())
}

fn last_step(pointer: &str) -> &str {
    pointer.rsplit('/').next().unwrap_or_default()
}

/// The setting's own name counts first, as the way to it is what people leave out or get wrong.
pub(super) fn nearest<'a>(pointer: &str, fields: &'a [Field]) -> Option<&'a String> {
    let pointer: String = pointer.chars().take(LONGEST).collect();
    let (owner, path) = split_pointer(&pointer);
    let distance = |field: &&Field| {
        let (own_owner, own_path) = split_pointer(&field.pointer);
        let is_named = matches!(&field.owner, Owner::Service(name) | Owner::Instance(name) if name == last_step(owner));
        let to_owner = if is_named { 0 } else { edits(owner, own_owner) };
        (edits(last_step(&pointer), last_step(&field.pointer)), to_owner + edits(path, own_path))
    };
    fields.iter().min_by_key(distance).map(|field| &field.pointer)
}
