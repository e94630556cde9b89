//! The colour and the sign of a verdict.

use super::super::page::Page;
use crate::drill::{Checked, Finding, Verdict};
use yew::prelude::*;

/// No verdict is no good news either.
pub(super) fn tone(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Ok) => "check-good",
        None | Some(Verdict::Slow | Verdict::Degraded) => "check-warn",
        _ => "check-bad",
    }
}

pub(super) fn badge(page: &Page, checked: &Checked, finding: &Finding) -> Html {
    let tone = tone(checked.verdict_of(finding));
    html! { <span class={classes!("check-badge", tone)}>{page.say(checked.outcome_of(finding))}</span> }
}
