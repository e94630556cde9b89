//! What is worth knowing of each service, with a bar of where a deployment's time goes.

use super::super::page::Page;
use super::job::Reply;
use crate::drill::{self, Drill, Fact, Finding, Phase, Profile};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::Seconds;
use yew::prelude::*;

fn bar(page: &Page, phases: &[Phase]) -> Html {
    let total: u32 = phases.iter().map(|phase| phase.seconds).sum();
    let colour = |phase: &Phase| format!("check-phase-{}", phase.name as usize);
    let mut start = 0;
    let mut parts = Vec::new();
    for phase in phases {
        parts.push(
            html! { <rect class={colour(phase)} x={start.to_string()} width={phase.seconds.to_string()} height="1" /> },
        );
        start += phase.seconds;
    }
    let key = |phase: &Phase| html! { <li class={colour(phase)}>{page.say(phase.label())}</li> };
    html! {
        <div class="check-bar">
            <svg viewBox={format!("0 0 {total} 1")} preserveAspectRatio="none" aria-hidden="true">{parts}</svg>
            <ul>{for phases.iter().map(key)}</ul>
        </div>
    }
}

fn tile(page: &Page, fact: &Fact) -> Html {
    let time = |seconds| page.say(say!("just", it = Arg::Duration(seconds)));
    let figure = |label: Phrase, figure: String| {
        html! { <><p class="check-label">{page.say(label)}</p><p class="check-figure">{figure}</p></> }
    };
    let loss =
        |&(drill, seconds): &(Drill, Seconds)| html! { <li>{page.say(drill.phrase())}<b>{time(seconds)}</b></li> };
    let content = match fact {
        Fact::Deployment { seconds, phases } => {
            html! { <>{figure(say!("worth.deployment_label"), time(*seconds))}{bar(page, phases)}</> }
        }
        Fact::ToleratedStart(seconds) => figure(say!("worth.start_label"), time(*seconds)),
        Fact::Undoing(seconds) => {
            figure(say!("worth.undone_label"), seconds.map_or(page.say(say!("worth.not_in_time")), time))
        }
        Fact::Losses(losses) if losses.is_empty() => figure(say!("worth.costs_label"), time(0)),
        Fact::Losses(losses) => html! {
            <>
                <p class="check-label">{page.say(say!("worth.costs_label"))}</p>
                <ul class="check-losses">{for losses.iter().map(loss)}</ul>
            </>
        },
    };
    html! { <div class="check-tile">{content}</div> }
}

pub(super) fn facts(page: &Page, reply: &Reply, profile: &Profile) -> Html {
    html! {
        <>
            {for profile.warnings.iter().map(|warning| html! { <p class="check-warning">{&warning.message}</p> })}
            <div class="check-tiles">{for drill::facts(profile, &reply.checked).iter().map(|fact| tile(page, fact))}</div>
        </>
    }
}

/// Of the service that the verdict is about.
pub(super) fn view(page: &Page, reply: &Reply, shown: Option<&Finding>) -> Html {
    let Some(profile) = reply.checked.focus(shown) else { return Html::default() };
    html! {
        <section class="card check-profile">
            <h2>{page.say(say!("check.worth_knowing", service = &profile.service))}</h2>
            {facts(page, reply, profile)}
        </section>
    }
}
