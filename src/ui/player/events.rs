//! The service events, newest first.

use super::{View, element, tag};
use crate::playback::{Command, Selection};
use crate::{report, say, text};
use yew::prelude::*;

/// As many as ECS itself keeps.
const LISTED_EVENTS: usize = 100;

impl View<'_> {
    pub(super) fn events(&self, lane: usize) -> Html {
        let Some(frame) = &self.session.lanes[lane].frame else { return Html::default() };
        let (world, events) = (frame.world(), &frame.world().history.events);
        let lines = events.iter().rev().take(LISTED_EVENTS).zip((0..events.total()).rev()).map(|(entry, key)| {
            let selection = Selection::Event(entry.clone());
            let pressed =
                self.session.selection.as_ref().is_some_and(|selected| selected.0 == lane && selected.1 == selection);
            let time = tag("time", "", vec![text::clock(self.session.scenario(), entry.at).into()]);
            let line = element("button", "")
                .flag("aria-pressed", pressed)
                .clicks(Some(self.controller.on_click(Command::Select(lane, selection))));
            element("li", "")
                .key(key.to_string())
                .around(vec![line.around(vec![time, report::message(world, entry).into()])])
        });
        let list = if events.is_empty() {
            self.line("p", "hint", say!("ui.no_events"))
        } else {
            tag("ol", "", lines.collect())
        };
        tag("section", "card events", vec![self.lane_title(lane), self.line("h2", "", say!("ui.events")), list])
    }
}
