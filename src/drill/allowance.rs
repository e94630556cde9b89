//! Bounds a check's memory. Each drill and each fix keeps a scenario, so a report can be far larger than its input.

use super::report::Finding;
use super::verdict::Drill;
use serde_json::Value;

/// JSON values in the replays of all drills. One takes about 200 bytes.
pub(super) const MOST_REPLAYED: usize = 3_000_000;
/// JSON values in the scenarios of all fixes.
const MOST_IN_FIXES: usize = 1_500_000;
/// How many services get fixes for their what-if drills.
const MOST_SEARCHED: usize = 10;

pub(super) fn count_values(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(fields) => fields.values().map(count_values).sum(),
        _ => 0,
    }
}

/// What the fixes so far have taken.
#[derive(Default)]
pub(super) struct Allowance {
    pub services_done: usize,
    values: usize,
}

impl Allowance {
    /// The first service gets every fix. After it, the what-if drills may use only a quarter of the allowance.
    pub fn lets_search(&self, drill: Drill) -> bool {
        if self.services_done == 0 {
            true
        } else if Drill::ROUTINE.contains(&drill) {
            self.values < MOST_IN_FIXES
        } else {
            self.services_done < MOST_SEARCHED && self.values < MOST_IN_FIXES / 4
        }
    }

    pub fn charge(&mut self, finding: &Finding) {
        let kept = finding.fixes.iter().flat_map(|fix| [&fix.scenario, &fix.replay]);
        self.values += kept.map(count_values).sum::<usize>();
    }
}
