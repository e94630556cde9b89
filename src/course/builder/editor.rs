//! The draft as one tab edits it: every change is saved and can be undone, and another tab's is taken in.

use super::draft::{self, Draft};
use crate::course::Sequence;
use crate::course::builtin::Course;
use crate::scenario::Problem;
use crate::scenario::patch::put;
use crate::scenario::read::{Document, json};
use crate::text;
use crate::work::{Entry, Store, Unsaved, Work};
use serde_json::Value;
use std::rc::Rc;

const KEY: &str = "loopscope.draft";
/// Names the text box for Undo. It cannot clash with a field, whose pointer starts with a slash.
const TEXT_BOX: &str = "text";

/// How the draft on show stands to the stored one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Saving {
    Saved,
    Refused,
    /// It is another tab's version. This tab's is one Undo away.
    TakenIn,
}

/// What was derived from a typed text.
struct Reading {
    text: String,
    parsed: Result<Document, Problem>,
}

pub struct Editor {
    store: Rc<dyn Store>,
    entry: Entry,
    work: Work<Draft>,
    saving: Saving,
    reading: Option<Reading>,
}

impl Editor {
    /// `first` is the exercise to start with if no draft is stored.
    pub fn open(store: Rc<dyn Store>, first: Value) -> Self {
        let entry = Entry::open(&*store, KEY);
        let draft = entry.text().map_or_else(|| Draft::of(vec![first]), Draft::from_record);
        let mut editor = Self { store, entry, work: Work::new(draft), saving: Saving::Saved, reading: None };
        editor.read_json();
        editor
    }

    pub fn saving(&self) -> Saving {
        self.saving
    }

    /// What the form edits. The error is the typed text's, and is `None` while that waits to be parsed.
    pub fn sequence(&self) -> Result<Value, Option<Problem>> {
        let draft = self.work.get();
        match (&draft.text, &self.reading) {
            (None, _) => Ok(draft.sequence.clone()),
            (Some(text), Some(reading)) if reading.text == *text => {
                let parsed = reading.parsed.as_ref().map_err(Problem::clone)?;
                Ok(draft.read(parsed)?)
            }
            (Some(_), _) => Err(None),
        }
    }

    /// As it was typed, or else as a file would have it.
    pub fn text(&self) -> String {
        self.work.get().text.clone().unwrap_or_else(|| self.form_as_text())
    }

    fn form_as_text(&self) -> String {
        text::pretty(&draft::as_file(&self.work.get().sequence))
    }

    /// What the text holds, with a problem's line. Until a YAML text is parsed, the last parse stands in.
    pub fn read_text(&self, course: &Course) -> Result<Sequence, Problem> {
        match (&self.work.get().text, &self.reading) {
            (Some(_), Some(reading)) => Sequence::read(reading.parsed.as_ref().map_err(Problem::clone)?, course),
            _ => Sequence::read(&json::parse(&self.form_as_text())?, course),
        }
    }

    /// YAML is parsed in a worker: the caller sends this there, and gives the result to [`Editor::take_parse`].
    pub fn unparsed_text(&self) -> Option<&str> {
        let text = self.work.get().text.as_deref()?;
        let is_parsed = self.reading.as_ref().is_some_and(|reading| reading.text == text);
        (!is_parsed).then_some(text)
    }

    pub fn take_parse(&mut self, text: String, parsed: Result<Document, Problem>) {
        if self.unparsed_text() == Some(&text) {
            self.reading = Some(Reading { text, parsed });
        }
    }

    fn read_json(&mut self) {
        if let Some(text) = self.unparsed_text().filter(|text| json::looks_like(text)) {
            self.take_parse(text.to_owned(), json::parse(text));
        }
    }

    pub fn type_text(&mut self, text: String) {
        let sequence = self.work.get().sequence.clone();
        self.work.type_in(TEXT_BOX, Draft { sequence, text: Some(text) });
        self.save();
    }

    /// Goes back to the sequence as the form last had it.
    pub fn discard_text(&mut self) {
        self.work.revise(Draft { text: None, ..self.work.get().clone() });
        self.save();
    }

    /// Does nothing while a typed text cannot be read, as the change would be to an older version.
    pub fn edit(&mut self, change: impl FnOnce(&mut Value)) {
        let Ok(before) = self.sequence() else { return };
        let mut sequence = before.clone();
        change(&mut sequence);
        if sequence == before {
            return;
        }
        let field = draft::retyped_field(&before, &sequence);
        let next = Draft { sequence, text: None };
        match field {
            Some(field) => self.work.type_in(&field, next),
            None => self.work.revise(next),
        }
        self.save();
    }

    /// Adds items at the end. An id that is taken gets a number, and a sequence with no title takes theirs.
    /// A built-in one is in a sequence once at most.
    pub fn add(&mut self, title: Option<String>, items: Vec<Value>) {
        self.edit(|sequence| append(sequence, title, items));
    }

    /// Likewise, but the exercise that a new draft starts with gives way, unless its author has changed something.
    /// Gives the place of the first that is added.
    pub fn add_over_sample(&mut self, title: Option<String>, items: Vec<Value>) -> Option<usize> {
        let is_untouched = self.is_untouched();
        let mut first = None;
        self.edit(|sequence| {
            if is_untouched {
                put(sequence, "/exercises/0", None);
            }
            first = Some(draft::items(sequence).len());
            append(sequence, title, items);
        });
        first
    }

    /// Whether it is still just what a new draft starts as.
    pub fn is_untouched(&self) -> bool {
        self.entry.text().is_none() && !self.work.can_undo()
    }

    pub fn can_undo(&self) -> bool {
        self.work.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.work.can_redo()
    }

    pub fn undo(&mut self) {
        self.work.undo();
        self.save();
    }

    pub fn redo(&mut self) {
        self.work.redo();
        self.save();
    }

    /// Takes in what another tab has saved.
    pub fn catch_up(&mut self) {
        let has_changed = self.entry.refresh(&*self.store);
        if has_changed == Ok(true) {
            self.take_in();
        }
    }

    fn take_in(&mut self) {
        // A store that was cleared holds nothing to prefer to what is here.
        let Some(theirs) = self.entry.text().map(Draft::from_record) else { return self.save() };
        self.saving = if theirs == *self.work.get() { Saving::Saved } else { Saving::TakenIn };
        // One step however often the other tab saves, so that one Undo always leads to this tab's version.
        self.work.type_in(KEY, theirs);
        self.read_json();
    }

    fn save(&mut self) {
        match self.entry.save(&*self.store, Some(&self.work.get().to_record())) {
            Ok(()) => self.saving = Saving::Saved,
            Err(Unsaved::Refused) => self.saving = Saving::Refused,
            Err(Unsaved::ChangedElsewhere(_)) => self.take_in(),
        }
        self.read_json();
    }
}

fn append(sequence: &mut Value, title: Option<String>, items: Vec<Value>) {
    if sequence["title"].is_null() {
        put(sequence, "/title", title.map(Value::from));
    }
    for mut item in items {
        let id = free_id(sequence, draft::id_of(&item).unwrap_or_default());
        if item.is_string() && item != id {
            continue;
        }
        put(&mut item, "/id", Some(id.into()));
        put(sequence, "/exercises/-", Some(item));
    }
}

fn free_id(sequence: &Value, wanted: &str) -> String {
    let is_free = |id: &String| draft::items(sequence).iter().all(|other| draft::id_of(other) != Some(id));
    let numbered = (2..).map(|number| format!("{wanted}-{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(is_free).expect("the numbers never run out")
}
