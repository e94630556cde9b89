//! All that the user has given: a paste, files and edited values.

use crate::import::{Edits, Input};
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Given {
    pub text: String,
    pub files: Vec<Input>,
    pub edits: Edits,
    /// The inputs last changed by a paste, a file or an example, and not by a key.
    pub pasted: bool,
}

pub(super) enum Change {
    Type(String),
    Paste(String),
    Add(Vec<Input>),
    Remove(usize),
    /// A value's pointer, and its new text.
    Edit(String, String),
    UndoEdits,
    /// Starts again with this text.
    Reset(&'static str),
}

impl Reducible for Given {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut given = Rc::unwrap_or_clone(self);
        // With other inputs a pointer may mean another service's value, so a change of inputs drops the edits.
        match change {
            Change::Type(text) => (given.text, given.edits, given.pasted) = (text, Edits::new(), false),
            Change::Paste(text) => (given.text, given.edits, given.pasted) = (text, Edits::new(), true),
            Change::Add(files) => {
                // Files come last, so the services keep their places. The cluster may be another.
                given.pasted |= !files.is_empty();
                given.files.extend(files);
                given.edits.retain(|pointer, _| pointer.starts_with("/services/"));
            }
            Change::Remove(index) => {
                given.files.remove(index);
                given.edits.clear();
            }
            Change::Edit(pointer, text) => drop(given.edits.insert(pointer, text)),
            Change::UndoEdits => given.edits.clear(),
            Change::Reset(text) => given = Self { text: text.to_owned(), pasted: !text.is_empty(), ..Self::default() },
        }
        Rc::new(given)
    }
}
