//! What is known of a drill beside its [`Finding`](super::Finding), whose fields are fixed as released.

use super::phases::Phase;
use super::trial::Outcome;
use crate::phrase::{Arg, Phrase};
use crate::say;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Metrics {
    /// The failed requests, in seconds of the whole service's traffic. `None` if it never had all its tasks,
    /// or takes no requests.
    pub failed_seconds: Option<u32>,
    /// Where the time to recover went.
    pub phases: Vec<Phase>,
    /// Fixes were not looked for, as there are many services.
    pub unsearched: bool,
    /// For each of the finding's fixes, the user's files that declare what it changes.
    pub fix_files: Vec<Vec<String>>,
}

impl Metrics {
    pub(super) fn new(outcome: &Outcome, is_searched: bool, fix_files: Vec<Vec<String>>) -> Self {
        Self {
            failed_seconds: outcome.failed_seconds,
            phases: if outcome.recovery.is_some() { outcome.longest.0.clone() } else { Vec::new() },
            unsearched: !is_searched,
            fix_files,
        }
    }

    /// Says where to make the fix at this index, if that is known.
    pub(crate) fn place_of_fix(&self, index: usize) -> Option<Phrase> {
        let files = &self.fix_files[index];
        (!files.is_empty()).then(|| say!("check.declared_in", files = Arg::list(files)))
    }
}
