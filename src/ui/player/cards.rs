//! The loop's three cards, and the sentence under them.

use super::{View, element, rich, tag};
use crate::phrase::Arg;
use crate::say;
use crate::scheduler::Throttle;
use crate::text::{self, Phase, rules};
use crate::timeline::{Beat, Frame};
use yew::prelude::*;

const RING: u32 = 63;

impl View<'_> {
    pub(super) fn cards(&self, frame: &Frame) -> Html {
        let (world, service) = (frame.world(), self.session.service);
        let (cards, lit, look) = (text::cards_of(frame, service), frame.phase_of(service), frame.look_of(service));
        let is_news = matches!(frame.run.latest, Some(Beat::Look(_))) && lit.is_none_or(|lit| lit == Phase::Act);
        let loud = is_news && look.is_some_and(|look| look.is_notable());
        let throttle = (service < world.services.len() && look.is_none())
            .then(|| frame.run.scheduler.throttle(world, service))
            .flatten();
        let as_of = text::cards_as_of(frame, service);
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
            if phase == Phase::Diff {
                name.extend(as_of.clone().map(|as_of| self.line("span", "as-of", as_of)));
            }
            let current = lit == Some(phase);
            let class = [
                "card phase",
                if current { " lit" } else { "" },
                if loud && phase == Phase::Act { " loud" } else { "" },
            ];
            let card = element("li", &class.concat()).when(current, "aria-current", "step");
            card.around(vec![tag("div", "caption", name), headline, detail])
        };
        let cards = [Phase::Observe, Phase::Diff, Phase::Act].into_iter().enumerate().map(card).collect();
        let name = text::loop_name(frame, service).map(|name| self.line("p", "loop-name", name));
        [name.unwrap_or_default(), tag("ol", if as_of.is_some() { "loop stale" } else { "loop" }, cards)]
            .into_iter()
            .collect()
    }

    pub(super) fn next_try(&self, throttle: Throttle, now: u32) -> Html {
        self.line("div", "detail warn", say!("ui.next_try", wait = Arg::Duration(throttle.until - now)))
    }

    pub(super) fn narration(&self, frame: &Frame, lane: usize) -> Html {
        // While the loop idles, one steady sentence reads better than three that flicker.
        let narration = match frame.pass.as_ref().filter(|pass| self.session.playing && !pass.notable) {
            Some(pass) => text::narrate_latest(frame, pass, Phase::Act),
            None => match frame.look.as_ref().filter(|look| self.session.playing && !look.is_notable()) {
                Some(look) => text::watchdog::narrate_look(frame.world(), look, Phase::Act),
                None => text::narrate_frame(frame, self.session.service),
            },
        };
        let live = if lane == 0 { "polite" } else { "off" };
        let sentence = element("p", "sentence").with("aria-live", live).flag("aria-atomic", true);
        // Room is kept for the longest sentence so far, so that what is below does not bob up and down.
        let (words, mut longest) = (self.say(narration.phrase()), self.controller.longest_sentence.borrow_mut());
        if words.len() > longest.len() {
            *longest = words;
        }
        let room = element("div", "narration").with("data-longest", &longest);
        room.around(vec![sentence.around(vec![rich(self.words, &narration.phrase())])])
    }

    /// Rule ids, how far each can be trusted, and where AWS says so.
    pub(super) fn sources(&self, cited: &[&'static str]) -> Html {
        let source = |&rule: &&'static str| {
            let basis = self.say(rules::basis(rule).phrase());
            let basis = match rules::source(rule) {
                Some(href) => element("a", "")
                    .with("href", &href)
                    .with("target", "_blank")
                    .with("rel", "noreferrer")
                    .labelled(&basis),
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
    let circle = |class: &str| element("circle", class).with("r", "10");
    let circles = vec![circle("rest").empty(), circle("").with("stroke-dasharray", &format!("{left} {RING}")).empty()];
    element("svg", "ring").with("viewBox", "-13 -13 26 26").flag("aria-hidden", true).around(circles)
}
