//! A drill's run as a scenario that can be played.

use super::trial::Outcome;
use super::verdict::Drill;
use super::writer::Writer;
use crate::import::observed;
use crate::scenario::Seconds;
use serde_json::Value;

const LEAD: Seconds = 5;
const TAIL: Seconds = 120;
const WITHOUT_RECOVERY: Seconds = 1200;

impl Writer<'_> {
    /// The run, cut to its interesting part and opening just before the fault.
    pub(super) fn replay(&self, drill: Drill, outcome: &Outcome) -> Value {
        let mut scenario = outcome.script.scenario().clone();
        if drill != Drill::AsWritten {
            let at = scenario.actions.last().map_or(0, |action| action.at);
            let until = at + outcome.recovery.map_or(WITHOUT_RECOVERY, |seconds| seconds + TAIL);
            scenario.open_at = Some(at.saturating_sub(LEAD));
            scenario.until = Some(until.min(outcome.script.horizon()));
        }
        scenario.description = observed::description(self.scenario, self.words);
        scenario.to_value()
    }
}
