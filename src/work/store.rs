//! Where work outlives its page.

use std::cell::RefCell;
use std::collections::BTreeMap;

/// The store is blocked or full.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refused;

pub trait Store {
    fn read(&self, key: &str) -> Result<Option<String>, Refused>;
    /// `None` removes it.
    fn write(&self, key: &str, text: Option<&str>) -> Result<(), Refused>;
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Unsaved {
    Refused,
    /// Another tab has written this since. It now counts as seen: take it in or tell the person, and save again.
    ChangedElsewhere(Option<String>),
}

/// One key of a store, as one tab knows it. It never writes over what it has not seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    key: String,
    seen: Option<String>,
}

impl Entry {
    pub fn open(store: &dyn Store, key: &str) -> Self {
        Self { key: key.to_owned(), seen: store.read(key).unwrap_or_default() }
    }

    /// As it was last read or written here.
    pub fn text(&self) -> Option<&str> {
        self.seen.as_deref()
    }

    /// Reads it again, and gives whether another tab has changed it.
    pub fn refresh(&mut self, store: &dyn Store) -> Result<bool, Refused> {
        let stored = store.read(&self.key)?;
        let has_changed = stored != self.seen;
        self.seen = stored;
        Ok(has_changed)
    }

    pub fn save(&mut self, store: &dyn Store, text: Option<&str>) -> Result<(), Unsaved> {
        let has_changed = self.refresh(store).map_err(|Refused| Unsaved::Refused)?;
        if has_changed {
            return Err(Unsaved::ChangedElsewhere(self.seen.clone()));
        }
        store.write(&self.key, text).map_err(|Refused| Unsaved::Refused)?;
        self.seen = text.map(str::to_owned);
        Ok(())
    }
}

/// For tests, in which two [`Entry`] values stand for two tabs.
#[derive(Debug, Default)]
pub struct MemoryStore(RefCell<BTreeMap<String, String>>);

impl Store for MemoryStore {
    fn read(&self, key: &str) -> Result<Option<String>, Refused> {
        Ok(self.0.borrow().get(key).cloned())
    }

    fn write(&self, key: &str, text: Option<&str>) -> Result<(), Refused> {
        match text {
            Some(text) => self.0.borrow_mut().insert(key.to_owned(), text.to_owned()),
            None => self.0.borrow_mut().remove(key),
        };
        Ok(())
    }
}
