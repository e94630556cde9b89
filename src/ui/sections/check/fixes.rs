//! One drill's best fix and its replays. The other fixes and the small print are folded.

use super::super::page::Page;
use super::job::Reply;
use super::replay::Replay;
use crate::drill::{Finding, Verdict};
use crate::say;
use yew::prelude::*;

/// Lets a long name or path wrap on a narrow screen.
fn breaking_after(separator: char, text: &str) -> Html {
    text.split_inclusive(separator).map(|part| html! { <>{part}<wbr /></> }).collect()
}

fn fix(page: &Page, reply: &Reply, finding: &Finding, index: usize) -> Html {
    let fix = &finding.fixes[index];
    let place = reply.checked.metrics_of(finding).place_of_fix(index);
    let lines = fix.changes.join("\n");
    html! {
        <div class="check-fix">
            <p class="check-fix-summary">{&fix.summary}</p>
            if !lines.is_empty() {
                <pre>{breaking_after('.', &lines)}</pre>
            }
            if let Some(place) = place { <p class="hint">{breaking_after('/', &page.say(place))}</p> }
            {for fix.warnings.iter().map(|warning| html! { <p class="check-warning">{warning}</p> })}
            <p class="hint">{page.say(say!("check.price", price = &fix.price))}{" "}{&fix.proof}</p>
            <Replay page={page.clone()} label={page.say(say!("check.play_fix"))} scenario={fix.replay.clone()} service={finding.service.clone()} />
        </div>
    }
}

pub(super) fn view(page: &Page, reply: &Reply, finding: &Finding) -> Html {
    let others = 1..finding.fixes.len();
    html! {
        <div class="check-detail">
            <Replay page={page.clone()} label={page.say(say!("check.play"))} scenario={finding.replay.clone()} service={finding.service.clone()} primary=true />
            if !finding.fixes.is_empty() {
                <h3 class="check-label">{page.say(say!("check.best_fix"))}</h3>
                {fix(page, reply, finding, 0)}
                if !others.is_empty() {
                    <details>
                        <summary>{page.say(say!("check.other_fixes", count = others.len()))}</summary>
                        <div class="check-fixes">{for others.map(|index| fix(page, reply, finding, index))}</div>
                    </details>
                }
            } else if reply.checked.metrics_of(finding).unsearched {
                <p>{page.say(say!("check.unsearched"))}</p>
            } else if finding.verdict > Verdict::Ok {
                <p>{page.say(say!("check.no_fix"))}</p>
            }
            if !finding.caveats.is_empty() {
                <details>
                    <summary>{page.say(say!("check.rests_on"))}</summary>
                    <ul class="hint">{for finding.caveats.iter().map(|caveat| html! { <li>{caveat}</li> })}</ul>
                </details>
            }
        </div>
    }
}
