//! The services: their counts, rollouts and throttles.

use super::{View, button, element, tag};
use crate::phrase::Arg;
use crate::picture::colour_class;
use crate::playback::{Command, Fault, Offer};
use crate::report::ClusterReport;
use crate::scenario::limits;
use crate::scheduler::Throttle;
use crate::timeline::Frame;
use crate::world::RolloutState;
use crate::{say, scaling, text};
use std::rc::Rc;
use yew::prelude::*;

/// With more services, the list is a window around the followed one.
const LISTED_SERVICES: usize = 12;

impl View<'_> {
    pub fn services(&self) -> Html {
        (0..self.session.lanes.len()).map(|lane| self.services_of(lane)).collect()
    }

    fn services_of(&self, lane: usize) -> Html {
        let Some(frame) = &self.session.lanes[lane].frame else { return Html::default() };
        let world = frame.world();
        let scenario = self.session.scenario();
        let count = world.services.len();
        let first = self.session.service.saturating_sub(LISTED_SERVICES / 2).min(count.saturating_sub(LISTED_SERVICES));
        let mut parts = vec![self.lane_title(lane), self.line("h2", "", say!("ui.services", n = count))];
        parts.extend((first..count).take(LISTED_SERVICES).map(|service| self.service(frame, service, lane == 0)));
        for (group, provider) in scenario.capacity_providers.iter().enumerate() {
            let reading = scaling::reservation(world, group, provider);
            let line = say!(
                "ui.provider",
                name = &provider.name,
                running = reading.running,
                needed = reading.needed,
                percent = reading.percent()
            );
            parts.push(self.line("p", "hint", line));
        }
        let cluster = ClusterReport::new(world);
        if !scenario.capacity_providers.is_empty() || cluster.cost.is_some() {
            parts.push(self.line("p", "hint", cluster.usage()));
        }
        tag("section", "card services", parts)
    }

    /// The controls act on both runs of a comparison, so only one has them.
    fn service(&self, frame: &Frame, index: usize, has_controls: bool) -> Html {
        let world = frame.world();
        let service = &frame.world().services[index];
        let spec = &service.spec;
        let desired = service.desired;
        let followed = index == self.session.service;
        let mut row = vec![
            element("button", &["chip ", colour_class(index)].concat())
                .flag("aria-pressed", followed)
                .clicks(Some(self.controller.on_click(Command::Follow(index))))
                .labelled(service.name()),
            self.line(
                "span",
                "grow",
                say!("ui.healthy_of", healthy = service.count(|task| task.is_serving()), desired = desired),
            ),
        ];
        let mut controls = Vec::new();
        if followed && has_controls && !spec.is_daemon() && self.options.faults.has(Fault::Scale.word()) {
            let steps = [
                ("−", say!("fault.scale_down"), desired.checked_sub(1)),
                ("+", say!("fault.scale_up"), Some(desired + 1)),
            ];
            controls.extend(steps.map(|(sign, label, count)| {
                let offer = count
                    .filter(|&count| count <= limits::TASKS_PER_SERVICE)
                    .map(|count| Offer::scale(service.name(), count, label.clone()));
                let onclick = offer.map(|offer| self.controller.on_click(Command::Inject(Rc::new(offer))));
                element("button", "").repeats(true).with("aria-label", &self.say(label)).clicks(onclick).labelled(sign)
            }));
        }
        controls.extend(
            self.extras
                .on_settings
                .clone()
                .filter(|_| followed && has_controls)
                .map(|open| button("", self.say(say!("ui.settings")), open)),
        );
        row.push(tag("div", "row", controls));

        let mut notes = Vec::new();
        let current = service.current();
        let key = &service.current().revision.key;
        match current.rollout {
            RolloutState::Failed => notes.push(say!("ui.rollout_failed", key = key)),
            RolloutState::InProgress if service.deployments.len() > 1 => {
                notes.push(say!("ui.rollout", key = key, floor = spec.floor(desired), ceiling = spec.ceiling(desired)));
                notes.extend(
                    spec.breaker()
                        .threshold(desired)
                        .map(|threshold| say!("ui.breaker", n = current.failed_tasks, threshold = threshold)),
                );
            }
            _ if spec.is_daemon() => notes.push(say!("ui.daemon")),
            _ if current.rebalances => notes.push(say!("ui.rebalancing", strategy = text::strategy(&spec.rules))),
            _ => notes.push(text::strategy(&spec.rules)),
        }
        let tracking = scaling::utilisation(service, world.now).zip(spec.auto_scaling.as_ref());
        notes.extend(tracking.map(|(used, policy)| say!("ui.tracking", used = used, target = policy.target_value)));
        let mut parts = vec![tag("div", "row", row)];
        parts.extend(notes.into_iter().map(|note| self.line("p", "hint", note)));
        let throttle = frame.run.scheduler.throttle(world, index);
        parts.extend(throttle.map(|throttle| {
            tag(
                "div",
                "row",
                vec![
                    ring(throttle, world.now),
                    self.line(
                        "div",
                        "detail warn",
                        say!("ui.next_try", wait = Arg::Duration(throttle.until - world.now)),
                    ),
                ],
            )
        }));
        tag("div", "service", parts)
    }
}

/// A ring that shrinks as the pause runs out.
fn ring(throttle: Throttle, now: u32) -> Html {
    const CIRCUMFERENCE: u32 = 63;
    let left = (u64::from(throttle.until - now) * u64::from(CIRCUMFERENCE)).div_ceil(throttle.pause().max(1).into());
    let circle = |class: &str| element("circle", class).with("r", "10");
    let circles =
        vec![circle("rest").empty(), circle("").with("stroke-dasharray", &format!("{left} {CIRCUMFERENCE}")).empty()];
    element("svg", "ring").with("viewBox", "-13 -13 26 26").flag("aria-hidden", true).around(circles)
}
