//! The limit on the total work of judging an answer or walking a lesson. A scenario's own limit is for one run.

use super::limits;
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::{Script, Seconds};

/// What a second costs even in an empty cluster.
const OVERHEAD: u64 = 20;

/// Each goal looks at the whole cluster again after every second.
pub(super) fn of_run(script: &Script, seconds: Seconds, goals: usize) -> u64 {
    u64::from(seconds) * (script.size() + OVERHEAD) * (1 + goals as u64)
}

pub(super) fn admit(work: u64) -> Result<(), Phrase> {
    if work <= limits::WORK { Ok(()) } else { Err(say!("invalid.work", times = work.div_ceil(limits::WORK))) }
}
