//! Holds what a person has typed or chosen, with Undo and Redo, in a store that other tabs may write to.
//!
//! Keep only the input here and derive the rest from it, so that a bad parse loses nothing.

mod store;

pub use store::{Entry, MemoryStore, Refused, Store, Unsaved};

const MOST_UNDOS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work<T> {
    present: T,
    past: Vec<T>,
    future: Vec<T>,
    /// The field whose typing made the present version.
    typing_in: Option<String>,
}

impl<T: PartialEq> Work<T> {
    pub fn new(present: T) -> Self {
        Self { present, past: Vec::new(), future: Vec::new(), typing_in: None }
    }

    pub fn get(&self) -> &T {
        &self.present
    }

    /// One change that Undo takes back.
    pub fn revise(&mut self, next: T) {
        self.typing_in = None;
        if next == self.present {
            return;
        }
        if self.past.len() == MOST_UNDOS {
            self.past.remove(0);
        }
        self.past.push(std::mem::replace(&mut self.present, next));
        self.future.clear();
    }

    /// Keystrokes in one field are one change, until something else is done.
    pub fn type_in(&mut self, field: &str, next: T) {
        if next == self.present {
            return;
        }
        if self.typing_in.as_deref() == Some(field) {
            self.present = next;
        } else {
            self.revise(next);
            self.typing_in = Some(field.to_owned());
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.typing_in = None;
        if let Some(earlier) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
        }
    }

    pub fn redo(&mut self) {
        self.typing_in = None;
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, later));
        }
    }
}
