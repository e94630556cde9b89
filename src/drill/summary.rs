//! What all the drills come to, in one line. It claims no more than the findings show.

use super::profile::{Profile, WarningKind};
use super::report::Finding;
use super::verdict::{Drill, Verdict};
use crate::phrase::{Arg, Phrase};
use crate::say;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Summary<'a> {
    /// No drill had a task to try.
    NothingTested,
    /// Every drill that had a task passes.
    Passes,
    /// Only an accident would hurt.
    DeploysWell { worst: &'a Finding },
    /// One drill is the headline.
    Leads(&'a Finding),
    /// Nothing routine is known to go wrong, and some drill could give no verdict.
    Unjudged,
    /// The drills go well, but only with stand-ins for settings that decide them.
    Unsure,
    /// The drills go well, but ECS may never accept the service.
    Refused,
}

/// The services that had no task in any drill.
fn untested(findings: &[Finding]) -> Vec<&String> {
    let services = findings.chunk_by(|a, b| a.service == b.service);
    services.filter(|own| !own.iter().any(Finding::is_tested)).map(|own| &own[0].service).collect()
}

impl<'a> Summary<'a> {
    /// With `has_gaps`, ECS has reported trouble that no drill shows. The summary then avoids the what-ifs, even if the
    /// drill that it gives instead passes.
    pub fn of(findings: &'a [Finding], has_gaps: bool) -> Self {
        let mut tested = findings.iter().filter(|each| each.is_tested());
        let Some(first) = tested.clone().next() else { return Self::NothingTested };
        // What happens at every deployment matters more than what an accident would do.
        let routine = findings.iter().filter(|each| Drill::ROUTINE.contains(&each.drill) && each.verdict > Verdict::Ok);
        let worst_routine = routine.rev().max_by_key(|each| each.verdict);
        let mild = if has_gaps { None } else { worst_routine.filter(|each| each.verdict < Verdict::Outage) };
        match mild.or(lead(findings, has_gaps)) {
            None if has_gaps => Self::Leads(tested.find(|each| !each.what_if).unwrap_or(first)),
            None => Self::Passes,
            Some(worst) if has_gaps || Drill::ROUTINE.contains(&worst.drill) => Self::Leads(worst),
            Some(worst) if tested.all(|each| deploys_well(findings, &each.service)) => Self::DeploysWell { worst },
            Some(worst) => Self::Leads(worst),
        }
    }

    /// Good news is withheld while a drill has no verdict, or a service may not be what was drilled.
    pub fn qualified(self, services: &[Profile]) -> Self {
        let warns_of = |kind| services.iter().any(|each| each.warns_of(kind));
        match self {
            Self::Leads(finding) if finding.is_unsure_pass(services) => Self::Unsure,
            Self::Leads(finding) if Drill::ROUTINE.contains(&finding.drill) => self,
            _ if warns_of(WarningKind::NotModelled) => Self::Unjudged,
            _ if warns_of(WarningKind::Refused) => Self::Refused,
            Self::Passes | Self::DeploysWell { .. } if warns_of(WarningKind::Guessed) => Self::Unsure,
            _ => self,
        }
    }

    /// The drill that it tells of, if it tells of one.
    pub fn finding(self) -> Option<&'a Finding> {
        match self {
            Self::Leads(finding) | Self::DeploysWell { worst: finding } => Some(finding),
            Self::NothingTested | Self::Passes | Self::Unjudged | Self::Unsure | Self::Refused => None,
        }
    }

    /// `None` when there is none to give.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::NothingTested | Self::Unjudged | Self::Unsure | Self::Refused => None,
            Self::Passes | Self::DeploysWell { .. } => Some(Verdict::Ok),
            Self::Leads(finding) => Some(finding.verdict),
        }
    }

    pub fn title(self, findings: &[Finding]) -> Phrase {
        let untested = untested(findings);
        let good_news = match self {
            Self::NothingTested => return say!("check.nothing_tested"),
            Self::Unjudged => return say!("check.unjudged"),
            Self::Unsure => return say!("check.unsure"),
            Self::Refused => return say!("check.may_be_refused"),
            Self::Leads(finding) => return finding.headline(),
            Self::Passes if untested.is_empty() => return say!("check.all_clear"),
            Self::Passes => say!("check.rest_clear"),
            Self::DeploysWell { .. } => say!("check.deploys_well"),
        };
        let exception = (!untested.is_empty()).then(|| say!("check.untested", names = Arg::list(untested)));
        say!("just", it = Arg::Sentences([good_news].into_iter().chain(exception).collect()))
    }
}

/// Whether a service's routine drills tested it, and none of them is worse than slow.
pub fn deploys_well(findings: &[Finding], service: &str) -> bool {
    let passes = |drill| {
        let mut own = findings.iter().filter(|each| each.service == service && each.drill == drill);
        own.any(|each| each.is_tested() && each.verdict <= Verdict::Slow)
    };
    Drill::ROUTINE.into_iter().all(passes)
}

/// Whether the headline is about what will happen with no accident.
pub fn fails_routinely(findings: &[Finding]) -> bool {
    headline(findings).is_some_and(|first| Drill::ROUTINE.contains(&first.drill))
}

/// What to say first: a routine drill that goes wrong, else the worst of the others that does.
pub fn headline(findings: &[Finding]) -> Option<&Finding> {
    lead(findings, false)
}

/// The headline, which is never a what-if while there is reported trouble that the drills do not show.
pub fn lead(findings: &[Finding], has_gaps: bool) -> Option<&Finding> {
    let urgency = |each: &&Finding| {
        let fails = Drill::ROUTINE.contains(&each.drill) && each.verdict >= Verdict::Outage;
        (fails, fails && !each.what_if, each.verdict)
    };
    let candidates = findings.iter().filter(|each| each.repeats.is_none() && !(has_gaps && each.what_if));
    candidates.rev().max_by_key(urgency).filter(|each| each.verdict > Verdict::Ok)
}

/// The pointers of the guesses behind the routine drills, and behind the headline.
pub(crate) fn rests_on(findings: &[Finding]) -> BTreeSet<&str> {
    let routine = findings.iter().filter(|each| Drill::ROUTINE.contains(&each.drill));
    routine.chain(headline(findings)).flat_map(|each| &each.rests_on).map(String::as_str).collect()
}
