//! The buttons that break things.

use super::reveal::reveal_when_drawn;
use super::{View, button, element, tag};
use crate::picture::Subject;
use crate::playback::{Command, Fault, Offer, Selection, offers};
use crate::say;
use crate::text::{self, about};
use crate::timeline::Frame;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// Up to this many buttons, none folds away.
const MOST_UNFOLDED: usize = 7;

impl View<'_> {
    pub(super) fn offer(&self, class: &'static str, offer: Offer) -> Html {
        let label = self.say(offer.label.clone());
        let possible = !offer.effects.is_empty();
        let repeats = offer.fault().is_some_and(Fault::repeats);
        let controller = self.controller.clone();
        let inject = Command::Inject(Rc::new(offer));
        let onclick = possible.then(|| {
            Callback::from(move |event: MouseEvent| {
                controller.run(inject.clone());
                // On a phone the buttons are a screen or two from what they break. The keyboard keeps its place.
                if event.detail() > 0 && class.is_empty() {
                    reveal_when_drawn(controller.clone());
                }
            })
        });
        element("button", class).repeats(repeats).clicks(onclick).labelled(&label)
    }

    /// The followed service's faults that the options allow: the common ones, and the others.
    pub(super) fn fault_buttons(&self, class: &'static str) -> (Vec<Html>, Vec<Html>) {
        let offers = self
            .session
            .frame()
            .map(|frame| offers::for_service(frame.world(), self.session.scenario(), self.session.service));
        let has_jobs = offers.as_ref().and_then(|offers| offers.first()).is_some_and(|offer| offer.is(Fault::Job));
        let service = self.session.frame().and_then(|frame| frame.world().services.get(self.session.service));
        let guards_releases =
            service.is_some_and(|service| service.spec.shifts_traffic() || service.spec.heeds_alarm());
        let selected = match self.session.selected() {
            Some((frame, &Selection::Subject(subject @ (Subject::Task(..) | Subject::Host(_))))) => {
                offers::for_subject(frame.world(), self.session.scenario(), subject)
            }
            _ => Vec::new(),
        };
        let mut buttons = (Vec::new(), Vec::new());
        for offer in offers.into_iter().flatten().filter(|offer| self.options.faults.has(offer.id)) {
            let is_common = offer.fault().is_some_and(|fault| match guards_releases {
                true => fault.is_about_releases(),
                false => fault.is_common(has_jobs),
            });
            let is_harmless = offer.fault().is_some_and(Fault::is_harmless);
            let list = if is_common { &mut buttons.0 } else { &mut buttons.1 };
            list.push(self.offer(if is_harmless { "" } else { class }, offer.aimed_like(&selected)));
        }
        buttons
    }

    pub(super) fn fault_panel(&self) -> Html {
        let (mut common, mut others) = self.fault_buttons("");
        if common.len() + others.len() <= MOST_UNFOLDED {
            common.append(&mut others);
        }
        if common.is_empty() {
            return Html::default();
        }
        let folded = (!others.is_empty()).then(|| {
            tag("details", "", vec![self.line("summary", "", say!("ui.more_faults")), tag("div", "row", others)])
        });
        tag(
            "section",
            "card faults",
            vec![self.line("h2", "", say!("ui.break")), tag("div", "row", common), folded.unwrap_or_default()],
        )
    }

    /// What can be done to the thing that was clicked.
    pub(super) fn action_bar(&self, frame: &Frame) -> Html {
        let Some(subject) = self.selected_in(frame) else { return Html::default() };
        let world = frame.world();
        let scenario = self.session.scenario();
        let (title, story) = match subject {
            Subject::Task(service, number) => (
                text::task_arg(world, service, number),
                world.task(service, number).map(|task| about::task(world, scenario, task)),
            ),
            Subject::Host(host) => (text::host_arg(world, host), Some(about::host(world, host))),
            Subject::Zone(zone) => {
                (say!("stage.zone", name = &world.zones[zone].name).into(), Some(about::zone(world, zone)))
            }
            Subject::FAILURES => (say!("users.why").into(), Some(self.session.why_requests_failed())),
            Subject::Caption(_) => return Html::default(),
        };
        let then_close = |command: Command| {
            let controller = self.controller.clone();
            Callback::from(move |_| {
                controller.focus.set(Some(".picture"));
                controller.run(Command::Deselect);
                controller.run(command.clone());
            })
        };
        let mut parts = vec![self.line("strong", "", say!("just", it = title))];
        let allowed =
            offers::for_subject(world, scenario, subject).into_iter().filter(|offer| self.options.faults.has(offer.id));
        parts.extend(
            allowed.map(|offer| {
                button("danger", self.say(offer.label.clone()), then_close(Command::Inject(Rc::new(offer))))
            }),
        );
        if self.extras.why.is_some() {
            let column = self.controller.column.clone();
            let panel = move || column.cast::<Element>()?.parent_element()?.query_selector(".why").ok()?;
            let visit = Callback::from(move |_| panel().iter().for_each(Element::scroll_into_view));
            parts.push(button("far-from-why", self.say(say!("ui.why")), visit));
        }
        parts.push(button("quiet push icon-close", self.say(say!("ui.close")), then_close(Command::Deselect)));
        // With no panel beside it to say why, the bar does.
        let class = if self.extras.why.is_some() { "story far-from-why" } else { "story" };
        if let Some(story) = story {
            // Much of why requests fail is this model's choice, and must be seen to be.
            let sources = if subject == Subject::FAILURES { self.sources(&story.rules) } else { Html::default() };
            parts.push(tag("div", class, vec![self.line("p", "", story.phrase()), sources]));
        }
        tag("div", "row action-bar", parts)
    }
}
