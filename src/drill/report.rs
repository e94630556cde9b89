//! A drill's result in words and JSON, for the command line and the page alike.

use super::profile::{Profile, WarningKind};
use super::verdict::{Cause, Drill, Verdict};
use crate::import::Event;
use crate::phrase::Phrase;
use crate::say;
use crate::text::Catalogue;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub service: String,
    /// The service's newest revision.
    pub task_definition: String,
    pub drill: Drill,
    /// The drill supposes something that the files do not show to be happening.
    #[serde(default)]
    pub what_if: bool,
    pub verdict: Verdict,
    pub cause: Option<Cause>,
    pub min_healthy: u32,
    pub recovery_seconds: Option<u32>,
    pub explanation: String,
    /// The drill that tells of the same trouble.
    pub repeats: Option<Drill>,
    /// The worst instance or zone.
    pub target: Option<String>,
    pub runs: u32,
    /// The pointers of the assumed and unresolved values that bear on the verdict.
    pub rests_on: Vec<String>,
    pub caveats: Vec<String>,
    pub fixes: Vec<Fix>,
    /// The worst run, as a scenario.
    pub replay: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub summary: String,
    pub price: String,
    /// One line for each field, in the user's own format.
    pub changes: Vec<String>,
    /// Of the drill when it was run again.
    pub verdict: Verdict,
    pub proof: String,
    /// What the change leaves undone, or what would keep it from taking effect.
    pub warnings: Vec<String>,
    pub scenario: Value,
    pub replay: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExplainedEvent {
    pub service: Option<String>,
    pub words: String,
    /// The messages themselves, without ARNs and ids; or `words`, if none may be quoted.
    pub quotes: Vec<String>,
    pub count: u32,
    pub meaning: String,
    pub lesson: String,
    pub trouble: bool,
}

impl ExplainedEvent {
    pub fn new(event: &Event, words: &Catalogue) -> Self {
        let Event { service, count, trouble, .. } = event.clone();
        let meaning = words.plain(&event.meaning);
        let lesson = event.lesson.to_owned();
        let quotes = if event.quotes.is_empty() { vec![event.words.to_owned()] } else { event.quotes.clone() };
        Self { service, words: event.words.to_owned(), quotes, count, meaning, lesson, trouble }
    }
}

impl Finding {
    /// Its service and drill, and what came of it.
    pub(super) fn title_line(&self, outcome: Phrase) -> Phrase {
        let title = say!("check.title_line", service = &self.service, drill = self.drill.phrase(), verdict = outcome);
        if self.what_if { say!("check.what_if_line", title = title) } else { title }
    }

    /// Whether the service had a task to lose. With none, nothing can go wrong, and `ok` means nothing.
    pub fn is_tested(&self) -> bool {
        let scales_out =
            |action: &Value| action["service"] == self.service && action["desiredCount"].as_u64() > Some(0);
        let mut actions = self.replay["actions"].as_array().into_iter().flatten();
        self.verdict > Verdict::Ok || self.min_healthy > 0 || actions.any(scales_out)
    }

    /// Whether it passes, but with stand-ins for what decides it.
    pub(super) fn is_unsure_pass(&self, services: &[Profile]) -> bool {
        let is_guessed = |each: &Profile| each.service == self.service && each.warns_of(WarningKind::Guessed);
        self.verdict == Verdict::Ok && self.is_tested() && services.iter().any(is_guessed)
    }

    /// The verdict in a word, or that there is none.
    pub(crate) fn outcome(&self) -> Phrase {
        if self.is_tested() { self.verdict.phrase() } else { say!("drill.untested") }
    }

    /// The title, with a mark if the drill is a what-if.
    pub(crate) fn marked(&self, title: Phrase) -> Phrase {
        if self.what_if { say!("check.what_if_title", title = title) } else { title }
    }

    pub(crate) fn headline(&self) -> Phrase {
        self.marked(say!("check.headline", drill = self.drill.phrase(), verdict = self.outcome()))
    }

    /// What to say in place of the explanation, when another drill has given it.
    pub fn blocked(&self) -> Option<Phrase> {
        self.repeats.map(|drill| say!("story.blocked", drill = drill.phrase()))
    }
}
