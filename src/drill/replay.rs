//! A drill's run as a scenario that can be played.

use super::report::Writer;
use super::trial::Outcome;
use super::{Drill, staging};
use crate::import::observed;
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Scenario, Seconds};
use serde_json::Value;

const LEAD: Seconds = 5;
const TAIL: Seconds = 120;
const WITHOUT_RECOVERY: Seconds = 1200;

impl Writer<'_> {
    /// The run of `source`, cut to its interesting part and opening just before the fault.
    pub(super) fn replay(&self, source: &Scenario, drill: Drill, outcome: &Outcome) -> Value {
        let mut scenario = outcome.script.scenario().clone();
        let staged = staging::end(source);
        if drill != Drill::AsWritten {
            let at = scenario.actions.last().map_or(0, |action| action.at);
            let until = at + outcome.recovery.map_or(WITHOUT_RECOVERY, |seconds| seconds + TAIL);
            (scenario.open_at, scenario.until) =
                (Some(at.saturating_sub(LEAD)), Some(until.min(outcome.script.horizon())));
        } else if let Some(staged) = staged {
            scenario.open_at = Some(staged.saturating_sub(LEAD) + scenario.open_at.unwrap_or(0));
            scenario.until = Some((scenario.until() + staged).min(outcome.script.horizon()));
        }
        let stand_ins = &scenario.services[..scenario.services.len() - source.services.len()];
        let names = Arg::list(stand_ins.iter().map(|each| &each.service_name));
        let sentences: Vec<Phrase> = [
            staged.map(|end| say!("replay.staged", time = Arg::Duration(end))),
            (!stand_ins.is_empty()).then(|| say!("replay.stand_in", names = names)),
            observed::description(self.scenario, self.words).map(|text| say!("just", it = text)),
        ]
        .into_iter()
        .flatten()
        .collect();
        scenario.description = (!sentences.is_empty()).then(|| self.say(sentences));
        scenario.to_value()
    }
}
