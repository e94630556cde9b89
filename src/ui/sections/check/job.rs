//! What the page asks of the worker, and the worker's side. Phrases cannot cross between them, so the reply is in words.

use crate::drill::{self, Checked, ExplainedEvent, Plan};
use crate::import::corrections::{Corrected, Corrections, Target};
use crate::import::defaults::Deciding;
use crate::import::missing;
use crate::import::{self, Edits, Field, Input, Place, Rejection};
use crate::say;
use crate::scenario::Origin;
use crate::text::{self, Catalogue};
use crate::ui::worker::Progress;
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub inputs: Vec<Input>,
    #[serde(default)]
    pub corrections: Corrections,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub error: Option<String>,
    pub remedy: Option<Remedy>,
    /// The corrections that nothing in the inputs takes.
    pub unused: Vec<String>,
    pub checked: Checked,
    pub missing: Vec<Missing>,
    pub defaults: Vec<Deciding>,
    pub events: Vec<ExplainedEvent>,
    pub gaps: Vec<Gap>,
    /// The commands to run, when there was no service to drill.
    pub needed: Vec<String>,
    pub groups: Vec<Group>,
    pub notes: Vec<String>,
    pub ignored: Vec<String>,
    /// As a file.
    pub scenario: Option<String>,
}

/// The way on from an error.
#[derive(PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    MendInput(Option<Place>),
    TryAgain,
}

/// A [`drill::Gap`] in words.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Gap {
    pub advice: String,
    pub field: Option<String>,
    pub may_be_past: bool,
}

/// A [`missing::Missing`] in words, with what gives it.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Missing {
    pub advice: String,
    pub variable: Option<String>,
    pub field: Option<String>,
}

/// The values of one service, task definition or instance.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub title: String,
    pub rows: Vec<Row>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub pointer: String,
    pub target: Target,
    pub name: String,
    pub text: String,
    pub badge: Badge,
    pub is_guess: bool,
    pub variable: Option<String>,
    pub choices: Vec<String>,
}

/// Where a value came from.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Badge {
    pub class: String,
    pub words: String,
}

/// The request comes with the page's catalogue. Progress is the percentage done.
pub fn answer(request: &str, progress: Progress) -> Option<String> {
    let (Request { inputs, corrections }, words): (Request, Catalogue) = serde_json::from_str(request).ok()?;
    let reply = match corrections.import(&inputs) {
        Ok(corrected) => check(corrected, &words, progress),
        Err(Rejection { refusal, place }) => Reply {
            error: Some(words.plain(&say!("check.refused", source = refusal.source, cause = refusal.cause))),
            remedy: Some(Remedy::MendInput(place)),
            ..Reply::default()
        },
    };
    serde_json::to_string(&reply).ok()
}

fn check(corrected: Corrected, words: &Catalogue, progress: Progress) -> Reply {
    let Corrected { mut import, edits, unused, defaults } = corrected;
    let is_real = import.keep_if_real();
    let warnings = import.script.iter().flat_map(|script| &script.warnings).map(text::problem);
    let mut reply = Reply {
        events: import.events.iter().map(|event| ExplainedEvent::new(event, words)).collect(),
        groups: groups(&import.fields, &edits, words),
        notes: import.notes.iter().cloned().chain(warnings).map(|note| words.plain(&note)).collect(),
        ignored: import.ignored.iter().map(|entry| words.plain(entry)).collect(),
        scenario: import.script.as_ref().ok().map(|script| import::observed::saved(script.scenario(), words)),
        needed: import.needed.clone(),
        unused: unused.iter().map(|correction| words.plain(correction)).collect(),
        defaults,
        ..Reply::default()
    };
    let report = |done: usize, all: usize| progress(&(100 * done / all).to_string());
    let drills = |script| Plan::default().check(script, &import.naming, words, &report);
    if is_real {
        match import.script.as_ref().map_err(Clone::clone).and_then(drills) {
            Ok(checked) => reply.checked = checked,
            Err(cause) => reply.error = Some(words.plain(&cause)),
        }
    }
    let in_words = |drill::Gap { advice, field, may_be_past }| Gap { advice: words.plain(&advice), field, may_be_past };
    reply.gaps = drill::reconcile(&import, &mut reply.checked.findings).into_iter().map(in_words).collect();
    let missing = missing::inputs(&import, &drill::rests_on(&reply.checked.findings));
    reply.missing = missing.iter().map(|each| lack(each, words)).collect();
    reply
}

fn lack(missing: &missing::Missing, words: &Catalogue) -> Missing {
    let (variable, field) = match missing {
        missing::Missing::Variable { name, .. } => (Some(name.clone()), None),
        missing::Missing::Value { pointer, .. } => (None, Some(pointer.clone())),
        missing::Missing::Other(_) => (None, None),
    };
    Missing { advice: words.plain(&missing.phrase()), variable, field }
}

fn groups(fields: &[Field], edits: &Edits, words: &Catalogue) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for field in fields {
        let is_edited = edits.get(&field.pointer).is_some_and(|text| !text.trim().is_empty() || field.text.is_empty());
        let is_guess = !is_edited && matches!(field.origin, Origin::Assumed | Origin::Unresolved);
        let (class, origin) = match field.origin {
            _ if is_edited => ("edited", say!("check.edited")),
            Origin::File => ("file", say!("check.from_file")),
            Origin::Default => ("default", say!("check.default")),
            Origin::Assumed => ("assumed", say!("check.assumed")),
            Origin::Unresolved => ("unresolved", say!("check.unresolved")),
        };
        let Field { pointer, name, text, variable, choices, owner, .. } = field.clone();
        let badge = Badge { class: format!("check-{class}"), words: words.plain(&origin) };
        let choices = choices.iter().map(|&each| each.to_owned()).collect();
        let title = words.plain(&owner.phrase());
        let row = Row { pointer, target: Target::of(field), name, text, badge, is_guess, variable, choices };
        match groups.iter_mut().rfind(|group| group.title == title) {
            Some(group) => group.rows.push(row),
            None => groups.push(Group { title, rows: vec![row] }),
        }
    }
    groups
}
