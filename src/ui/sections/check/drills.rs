//! Every drill, a line each. Of several services, each is one line until it is opened.

use super::super::page::Page;
use super::job::Reply;
use super::tone::{badge, tone};
use super::{fixes, profile};
use crate::drill::{self, Finding, Standing};
use crate::say;
use yew::prelude::*;

fn rows(page: &Page, reply: &Reply, service: &str) -> Html {
    let row = |finding: &Finding| {
        let explanation = finding.blocked().map_or(finding.explanation.clone(), |blocked| page.say(blocked));
        let name = finding.marked(finding.drill.phrase());
        html! {
            <details class="check-drill">
                <summary>{badge(page, &reply.checked, finding)}<b>{page.say(name)}</b><span>{explanation}</span></summary>
                {fixes::view(page, reply, finding)}
            </details>
        }
    };
    reply.checked.findings.iter().filter(|each| each.service == service).map(row).collect()
}

pub(super) fn view(page: &Page, reply: &Reply) -> Html {
    let folded = |standing: Standing| {
        html! {
            <details class="check-service" key={standing.profile.service.as_str()}>
                <summary class={tone(Some(standing.urgency))}>{page.say(standing.line)}</summary>
                {profile::facts(page, reply, standing.profile)}
                {rows(page, reply, &standing.profile.service)}
            </details>
        }
    };
    html! {
        if !reply.checked.findings.is_empty() {
            <section class="card check-drills">
                <h2>{page.say(say!("check.drills"))}</h2>
                if let [only] = &reply.checked.services[..] {
                    {rows(page, reply, &only.service)}
                } else {
                    <>{for drill::standings(&reply.checked).into_iter().map(folded)}</>
                }
            </section>
        }
    }
}
