//! The short answer: reported trouble that no drill shows, and then one verdict with its fix.

use super::super::page::Page;
use super::job::{Gap, Reply};
use super::tone::{badge, tone};
use super::{fixes, values};
use crate::drill::{self, Summary, Verdict};
use crate::say;
use gloo::utils::document;
use web_sys::Element;
use yew::prelude::*;

/// Some reported trouble is neither reproduced nor likely to be over.
fn is_unexplained(reply: &Reply) -> bool {
    reply.gaps.iter().any(|gap| !gap.may_be_past)
}

pub(super) fn summary(reply: &Reply) -> Summary<'_> {
    Summary::of(&reply.checked.findings, !reply.gaps.is_empty()).qualified(&reply.checked.services)
}

/// `None` when no drill was run.
pub(super) fn verdict(page: &Page, reply: &Reply) -> Option<Html> {
    let summary = summary(reply);
    let shown = match summary {
        Summary::Leads(finding) | Summary::DeploysWell { worst: finding } => finding,
        // The last drill stands for them all: what it rests on, they do.
        Summary::Passes => reply.checked.findings.iter().rfind(|each| each.is_tested())?,
        Summary::NothingTested => reply.checked.findings.last()?,
        Summary::Unjudged | Summary::Unsure | Summary::Refused => {
            let title = page.say(summary.title(&reply.checked.findings));
            return Some(
                html! { <section class="card check-verdict check-warn"><div role="status"><h2>{title}</h2></div></section> },
            );
        }
    };
    // A drill that passes is no good news while real trouble is unexplained.
    let is_aside = is_unexplained(reply) && shown.verdict < Verdict::Outage;
    let heading = match summary {
        Summary::Leads(_) if is_aside => Some(page.say(say!("check.only_in_drills", service = &shown.service))),
        Summary::Leads(_) => Some(shown.service.clone()),
        _ => None,
    };
    Some(html! {
        <section class={classes!("card", "check-verdict", if is_aside { "check-aside" } else { tone(summary.verdict()) })}>
            <div role="status">
                if let Some(heading) = heading { <p class="hint">{heading}</p> }
                <h2>{page.say(summary.title(&reply.checked.findings))}</h2>
                if matches!(summary, Summary::DeploysWell { .. }) {
                    <p class="hint">{page.say(say!("check.worst_accident", service = &shown.service))}</p>
                    <h3 class="check-accident">{page.say(shown.marked(shown.drill.phrase()))}{" "}{badge(page, &reply.checked, shown)}</h3>
                    <p>{&shown.explanation}</p>
                } else {
                    <p class="check-reason">{&shown.explanation}</p>
                }
            </div>
            if shown.is_tested() { {fixes::view(page, reply, shown)} }
        </section>
    })
}

pub(super) fn gaps(page: &Page, reply: &Reply) -> Html {
    let gap = |gap: &Gap| {
        let button = values::button_to(page, reply, gap.field.as_ref());
        html! { <li><p>{&gap.advice}</p>{button}</li> }
    };
    html! {
        if !reply.gaps.is_empty() {
            <section class={classes!("card", "check-gaps", is_unexplained(reply).then_some("check-bad"))} role="status">
                <h2>{page.say(drill::Gap::title(!is_unexplained(reply)))}</h2>
                <ul>{reply.gaps.iter().map(gap).collect::<Html>()}</ul>
            </section>
        }
    }
}

/// The verdict in one line, for the foot of the screen while values are edited far below it.
pub(super) fn ticker(page: &Page, reply: &Reply, is_stale: bool) -> Html {
    let summary = summary(reply);
    let (tone, words) = match &reply.error {
        _ if is_stale => ("", page.say(say!("check.working"))),
        Some(error) => ("check-bad", error.clone()),
        None if is_unexplained(reply) => ("check-bad", page.say(drill::Gap::title(false))),
        None => (tone(summary.verdict()), page.say(summary.title(&reply.checked.findings))),
    };
    let target = if reply.error.is_some() { ".check-status" } else { ".check-gaps, .check-verdict" };
    let onclick = move |_| document().query_selector(target).ok().flatten().iter().for_each(Element::scroll_into_view);
    html! {
        <div class={classes!("row", "check-ticker", tone)}>
            <b class="grow">{words}</b>
            <button {onclick}>{page.say(say!("check.see_verdict"))}</button>
        </div>
    }
}
