//! The loop's three cards, and the sentence under them.

use super::{View, rich, tag};
use crate::phrase::Arg;
use crate::say;
use crate::scheduler::Throttle;
use crate::text::{self, Phase, rules};
use crate::timeline::Frame;
use yew::prelude::*;

const RING: u32 = 63;

impl View<'_> {
    pub(super) fn cards(&self, frame: &Frame) -> Html {
        let (world, service) = (frame.world(), self.session.service);
        let cards = frame.pass_of(service).map(|pass| text::cards(world, pass));
        let lit = frame.pass.as_ref().filter(|pass| pass.observation.service == service).map(|_| frame.moment.phase);
        let throttle = (service < world.services.len()).then(|| frame.run.scheduler.throttle(world, service)).flatten();
        let card = |(index, phase): (usize, Phase)| {
            let reached =
                cards.as_ref().filter(|_| lit.is_none_or(|lit| lit >= phase)).map(|cards| cards[index].clone());
            let (headline, detail) = match (reached, throttle.filter(|_| phase == Phase::Act && lit.is_none())) {
                (_, Some(throttle)) => (
                    tag(
                        "div",
                        "headline warn",
                        vec![ring(throttle, world.now), self.say(say!("card.throttled")).into()],
                    ),
                    self.next_try(throttle, world.now),
                ),
                (Some(card), _) => (
                    self.line("div", "headline", card.headline),
                    tag("div", "detail", vec![self.say(card.detail).into()]),
                ),
                (None, _) => (self.line("div", "headline blank", say!("ui.not_yet")), tag("div", "detail", Vec::new())),
            };
            let mut name = vec![self.say(text::phase_name(phase)).into()];
            if phase == Phase::Observe && world.services.len() > 1 {
                name.push(rich(self.words, &say!("just", it = text::service_arg(world, service))));
            }
            html! {
                <li class={if lit == Some(phase) { "card phase lit" } else { "card phase" }} aria-current={(lit == Some(phase)).then_some("step")}>
                    {tag("div", "caption", name)}{headline}{detail}
                </li>
            }
        };
        tag("ol", "loop", [Phase::Observe, Phase::Diff, Phase::Act].into_iter().enumerate().map(card).collect())
    }

    pub(super) fn next_try(&self, throttle: Throttle, now: u32) -> Html {
        self.line("div", "detail warn", say!("ui.next_try", wait = Arg::Duration(throttle.until - now)))
    }

    pub(super) fn narration(&self, frame: &Frame, lane: usize) -> Html {
        // While the loop idles, one steady sentence reads better than three that flicker.
        let narration = match frame.pass.as_ref().filter(|pass| self.session.playing && !pass.notable) {
            Some(pass) => text::narrate_pass(frame.world(), pass, Phase::Act),
            None => text::narrate_frame(frame, self.session.service),
        };
        let live = if lane == 0 { "polite" } else { "off" };
        html! { <p class="sentence" aria-live={live} aria-atomic="true">{rich(self.words, &narration.phrase())}</p> }
    }

    /// Rule ids, how far each can be trusted, and where AWS says so.
    pub(super) fn sources(&self, cited: &[&'static str]) -> Html {
        let source = |&rule: &&'static str| {
            let basis = self.say(rules::basis(rule).phrase());
            let basis = match rules::source(rule) {
                Some(href) => html! { <a {href} target="_blank" rel="noopener noreferrer">{basis}</a> },
                None => basis.into(),
            };
            tag("li", "", vec![tag("code", "", vec![rule.into()]), basis])
        };
        tag("ul", "sources", cited.iter().map(source).collect())
    }
}

/// A ring that shrinks as the pause runs out.
pub(super) fn ring(throttle: Throttle, now: u32) -> Html {
    let left = (u64::from(throttle.until - now) * u64::from(RING)).div_ceil(throttle.pause().max(1).into());
    html! {
        <svg class="ring" viewBox="0 0 26 26" aria-hidden="true">
            <circle class="rest" cx="13" cy="13" r="10" />
            <circle cx="13" cy="13" r="10" stroke-dasharray={format!("{left} {RING}")} />
        </svg>
    }
}
