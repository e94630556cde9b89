//! The figures worth knowing of a service, as its drills measured them.

use super::phases::Phase;
use super::plan::Checked;
use super::profile::Profile;
use super::report::Finding;
use super::verdict::Drill;
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::Seconds;

#[non_exhaustive]
pub enum Fact<'a> {
    /// How long a deployment takes, if it succeeds.
    Deployment {
        seconds: Seconds,
        phases: &'a [Phase],
    },
    ToleratedStart(Seconds),
    /// How long a revision that is never healthy takes to be undone. `None` if it outlasts the drill.
    Undoing(Option<Seconds>),
    /// The drills that lose requests, in seconds of all traffic.
    Losses(Vec<(Drill, Seconds)>),
}

impl Fact<'_> {
    pub fn sentence(&self) -> Phrase {
        match *self {
            Self::Deployment { seconds, .. } => say!("worth.deployment", time = Arg::Duration(seconds)),
            Self::ToleratedStart(seconds) => say!("worth.start", time = Arg::Duration(seconds)),
            Self::Undoing(Some(seconds)) => say!("worth.undone", time = Arg::Duration(seconds)),
            Self::Undoing(None) => say!("worth.never_undone"),
            Self::Losses(ref losses) if losses.is_empty() => say!("worth.no_cost"),
            Self::Losses(ref losses) => {
                let cost = |&(drill, seconds): &(Drill, Seconds)| {
                    say!("worth.cost", drill = drill.phrase(), time = Arg::Duration(seconds))
                };
                say!("worth.costs", costs = Arg::list(losses.iter().map(cost)))
            }
        }
    }
}

pub fn facts<'a>(profile: &Profile, checked: &'a Checked) -> Vec<Fact<'a>> {
    let is_own = |each: &&Finding| each.service == profile.service && each.is_tested() && each.repeats.is_none();
    let own = || checked.findings.iter().filter(is_own);
    let of = |drill: Drill| own().find(|each| each.drill == drill);
    let deployment = of(Drill::Deploy).and_then(|found| {
        Some(Fact::Deployment { seconds: found.recovery_seconds?, phases: &checked.metrics_of(found).phases })
    });
    let start = profile.tolerated_start_seconds.map(Fact::ToleratedStart);
    let undoing = of(Drill::UnhealthyDeploy).map(|found| Fact::Undoing(found.recovery_seconds));
    let measured = || own().filter_map(|found| Some((found.drill, checked.metrics_of(found).failed_seconds?)));
    let losses: Vec<_> = measured().filter(|&(_, seconds)| seconds > 0).collect();
    let is_telling = !losses.is_empty() || measured().any(|(drill, _)| !drill.may_deploy());
    [deployment, start, undoing, is_telling.then_some(Fact::Losses(losses))].into_iter().flatten().collect()
}
