//! One line for each of several services.

use super::plan::Checked;
use super::profile::{Profile, WarningKind};
use super::verdict::{Drill, Verdict};
use crate::phrase::Phrase;
use crate::say;
use std::cmp::Reverse;

/// How a service does with no accident.
#[non_exhaustive]
pub struct Standing<'a> {
    pub profile: &'a Profile,
    /// A line that has no sure verdict is never `Ok`.
    pub urgency: Verdict,
    pub line: Phrase,
}

fn standing<'a>(profile: &'a Profile, checked: &Checked) -> Standing<'a> {
    let own = checked.findings.iter().filter(|each| each.service == profile.service);
    let routine = own.clone().filter(|each| Drill::ROUTINE.contains(&each.drill) && each.repeats.is_none());
    let worst = routine.max_by_key(|each| each.verdict).or(own.max_by_key(|each| each.verdict));
    let (urgency, line) = match worst {
        Some(worst) if worst.is_unsure_pass(&checked.services) => (Verdict::Slow, checked.title_line(worst)),
        Some(worst) if profile.warns_of(WarningKind::Guessed) => {
            (worst.verdict.max(Verdict::Slow), say!("check.with_stand_ins", title = checked.title_line(worst)))
        }
        Some(worst) if !worst.is_tested() => (Verdict::Slow, checked.title_line(worst)),
        Some(worst) if profile.unjudged.is_empty() || worst.verdict.hangs() => {
            let title = checked.title_line(worst);
            let is_resetting = profile.warns_of(WarningKind::ApplyResetsCount);
            (worst.verdict, if is_resetting { say!("check.and_resets", title = title) } else { title })
        }
        _ => (Verdict::Degraded, say!("check.unjudged_line", service = &profile.service)),
    };
    Standing { profile, urgency, line }
}

/// The most urgent first.
pub fn standings(checked: &Checked) -> Vec<Standing<'_>> {
    let mut all: Vec<_> = checked.services.iter().map(|each| standing(each, checked)).collect();
    all.sort_by_key(|each| Reverse(each.urgency));
    all
}
