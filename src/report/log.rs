//! The workers' log, under the event names of the incident report.

use crate::scenario::Seconds;
use crate::world::{Deed, Entry, World};
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LogLine {
    pub at: Seconds,
    pub task: String,
    pub event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit_mb: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before_mb: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before_estimated: Option<bool>,
    /// This and `ok` are left out until the restart has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_mb: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ok: Option<bool>,
}

/// A service's `most` latest lines, oldest first, each with the entry that it was made from.
pub fn log(world: &World, service: usize, most: usize) -> Vec<(Entry, LogLine)> {
    let (record, mut lines) = (&world.services[service], Vec::new());
    // Going back in time, the end of a restart is met before its beginning.
    let mut ended: Vec<(u32, u32, bool)> = Vec::new();
    let most = most.min(record.crew.tally.total() as usize);
    for entry in world.history.log.iter().rev() {
        if lines.len() == most {
            break;
        }
        let mut line = LogLine { at: entry.at, commit_mb: Some(entry.mb.into()), ..LogLine::default() };
        (line.event, line.reason) = match entry.deed {
            _ if entry.service != service => continue,
            Deed::Noted | Deed::JobStarted | Deed::Left => continue,
            Deed::RestartEnded { ok } => {
                ended.push((entry.task, entry.mb, ok));
                continue;
            }
            Deed::JobSucceeded => ("job_succeeded", None),
            Deed::JobFailed { exhausted } => {
                ("job_failed", Some(if exhausted { "host_exhausted" } else { "task_stopped" }))
            }
            Deed::Skipped { busy } => ("commit_guard_skipped", Some(if busy { "busy" } else { "cooldown" })),
            Deed::RestartBegan { estimated } => {
                (line.commit_mb, line.before_mb, line.before_estimated) = (None, Some(entry.mb), Some(estimated));
                if let Some(index) = ended.iter().rposition(|end| end.0 == entry.task) {
                    let (_, after, ok) = ended.swap_remove(index);
                    (line.after_mb, line.ok) = (Some(after), Some(ok));
                }
                ("commit_guard_restart", None)
            }
            Deed::Exhausted { total_mb, .. } => {
                line.commit_mb = Some(total_mb);
                ("host_exhausted", None)
            }
        };
        line.task = record.task_id(entry.task);
        lines.push((*entry, line));
    }
    lines.reverse();
    lines
}
