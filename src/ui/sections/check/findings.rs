//! The verdict, its fixes, every other drill, and what the pasted events mean.

use super::super::page::Page;
use super::job::{Gap, Reply};
use super::replay::Replay;
use super::values;
use crate::drill::{self, ExplainedEvent, Finding, Fix, Verdict};
use crate::phrase::Phrase;
use crate::say;
use gloo::utils::document;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    pub reply: Rc<Reply>,
}

fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ok => "check-good",
        Verdict::Slow | Verdict::Degraded => "check-warn",
        _ => "check-bad",
    }
}

fn badge(page: &Page, verdict: Verdict) -> Html {
    html! { <span class={classes!("check-badge", tone(verdict))}>{page.say(verdict.phrase())}</span> }
}

fn marked(finding: &Finding, title: Phrase) -> Phrase {
    if finding.what_if { say!("check.what_if_title", title = title) } else { title }
}

fn title(worst: Option<&Finding>) -> Phrase {
    worst.map_or(say!("check.all_clear"), |worst| {
        marked(worst, say!("check.headline", drill = worst.drill.phrase(), verdict = worst.verdict.phrase()))
    })
}

/// Some reported trouble is neither reproduced nor likely to be over.
fn is_unexplained(reply: &Reply) -> bool {
    reply.gaps.iter().any(|gap| !gap.may_be_past)
}

/// The drill that the verdict is about. Beside reported trouble that is one of the real state, even if it passes.
fn leading(reply: &Reply) -> Option<&Finding> {
    let has_gaps = !reply.gaps.is_empty();
    drill::lead(&reply.findings, has_gaps).or(reply.findings.iter().find(|each| has_gaps && !each.what_if))
}

fn gaps(page: &Page, reply: &Reply) -> Html {
    let gap = |gap: &Gap| {
        let row =
            reply.groups.iter().flat_map(|group| &group.rows).find(|row| Some(&row.pointer) == gap.field.as_ref());
        let button = row.map(|row| {
            let pointer = row.pointer.clone();
            let onclick = move |_| {
                values::go_to(&pointer);
            };
            html! { <button {onclick}>{page.say(say!("check.go_to", field = &row.name))}</button> }
        });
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
    let worst = leading(reply);
    let (tone, words) = match &reply.error {
        _ if is_stale => ("", page.say(say!("check.working"))),
        Some(error) => ("check-bad", error.clone()),
        None if is_unexplained(reply) => ("check-bad", page.say(drill::Gap::title(false))),
        None => (tone(worst.map_or(Verdict::Ok, |worst| worst.verdict)), page.say(title(worst))),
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

#[function_component]
pub fn Findings(Props { page, reply }: &Props) -> Html {
    let first = leading(reply);
    let row = |finding: &Finding| {
        let explanation = finding.blocked().map_or(finding.explanation.clone(), |blocked| page.say(blocked));
        let name = marked(finding, finding.drill.phrase());
        html! {
            <details>
                <summary>{badge(page, finding.verdict)}<b>{page.say(name)}</b><span>{explanation}</span></summary>
                {detail(page, finding)}
            </details>
        }
    };
    let service = |findings: &[Finding]| html! { <><h3>{&findings[0].service}</h3>{findings.iter().map(row).collect::<Html>()}</> };
    // When all is well, the last drill stands for them: what it rests on, they do.
    let shown = first.or(reply.findings.last());
    // A drill that passes is no good news while real trouble is unexplained.
    let is_aside = |finding: &Finding| is_unexplained(reply) && finding.verdict < Verdict::Outage;
    let rows = |trouble: bool| {
        let rows: Vec<Html> =
            reply.events.iter().filter(|each| each.trouble == trouble).map(|each| event(page, each)).collect();
        html! { if !rows.is_empty() { <ul>{rows}</ul> } }
    };
    let needed = html! {
        if !reply.needed.is_empty() {
            <div class="check-needed">
                <h3>{page.say(say!("check.needed"))}</h3>
                <pre>{reply.needed.join("\n")}</pre>
            </div>
        }
    };
    let events = html! {
        if !reply.events.is_empty() {
            <section class="card check-events">
                <h2>{page.say(say!("check.events"))}</h2>
                {rows(true)}
                {needed}
                {rows(false)}
            </section>
        } else {
            {needed}
        }
    };
    let heading =
        |finding: &Finding| match reply.gaps.is_empty() && drill::deploys_well(&reply.findings, &finding.service) {
            true => page.say(say!("check.deploys_well", service = &finding.service)),
            false if is_aside(finding) => page.say(say!("check.only_in_drills", service = &finding.service)),
            false => finding.service.clone(),
        };
    html! {
        <>
            {gaps(page, reply)}
            if let Some(finding) = shown {
                <section class={classes!("card", "check-verdict", if is_aside(finding) { "check-aside" } else { tone(finding.verdict) })}>
                    <div role="status">
                        if first.is_some() { <p class="hint">{heading(finding)}</p> }
                        <h2>{page.say(title(first))}</h2>
                        <p class="check-reason">{&finding.explanation}</p>
                    </div>
                    {detail(page, finding)}
                </section>
            }
            {events}
            if shown.is_some() {
                <section class="card check-drills">
                    <h2>{page.say(say!("check.drills"))}</h2>
                    {reply.findings.chunk_by(|a, b| a.service == b.service).map(service).collect::<Html>()}
                </section>
            }
        </>
    }
}

fn detail(page: &Page, finding: &Finding) -> Html {
    let fix = |fix: &Fix| {
        html! {
            <li>
                <p><b>{&fix.summary}</b></p>
                if !fix.changes.is_empty() {
                    <pre>{fix.changes.join("\n").split_inclusive('.').map(|part| html! { <>{part}<wbr /></> }).collect::<Html>()}</pre>
                }
                {fix.warnings.iter().map(|warning| html! { <p class="check-warning">{warning}</p> }).collect::<Html>()}
                <p>{page.say(say!("check.price", price = &fix.price))}</p>
                <p class="hint">{&fix.proof}</p>
                <Replay page={page.clone()} label={page.say(say!("check.play_fix"))} scenario={fix.replay.clone()} service={finding.service.clone()} />
            </li>
        }
    };
    html! {
        <div class="check-detail">
            <ul class="hint">{finding.caveats.iter().map(|caveat| html! { <li>{caveat}</li> }).collect::<Html>()}</ul>
            <Replay page={page.clone()} label={page.say(say!("check.play"))} scenario={finding.replay.clone()} service={finding.service.clone()} primary=true />
            if !finding.fixes.is_empty() {
                <h3>{page.say(say!("check.fixes"))}</h3>
                <ol class="check-fixes">{finding.fixes.iter().map(fix).collect::<Html>()}</ol>
            } else if finding.verdict > Verdict::Ok {
                <p>{page.say(say!("check.no_fix"))}</p>
            }
        </div>
    }
}

fn event(page: &Page, event: &ExplainedEvent) -> Html {
    html! {
        <li>
            <p>
                <span class={classes!("check-badge", event.trouble.then_some("check-bad"))}>{page.say(say!("check.times", count = event.count))}</span>
                {" "}<b>{event.service.clone()}</b>{" "}<code>{event.quotes.join("\n")}</code>
            </p>
            <p>
                {&event.meaning}{" "}
                <a href={format!("learn.html#lesson/{}", event.lesson)} target="_blank">{page.say(say!("check.lesson"))}</a>
            </p>
        </li>
    }
}
