//! Play, step and the clock.

use super::{View, element, tag};
use crate::playback::Command;
use crate::say;
use crate::text;
use yew::prelude::*;

const SPEEDS: [u32; 6] = [50, 100, 200, 400, 800, 1600];

impl View<'_> {
    /// `with_faults` puts the fault buttons in the same row, for a player with no side panels.
    pub(super) fn transport(&self, with_faults: bool) -> Html {
        let session = self.session;
        let (play, toggle) =
            if session.playing { (say!("ui.pause"), Command::Pause) } else { (say!("ui.play"), Command::Play) };
        let faster = SPEEDS.into_iter().find(|&speed| speed > session.speed).unwrap_or(SPEEDS[0]);
        let factor = format!("{}{}", session.speed / 100, if session.speed % 100 == 50 { ".5" } else { "" });
        let controls = [
            ("reset", "icon-reset", say!("ui.reset"), Command::Reset),
            ("back", "icon-back", say!("ui.back"), Command::Back),
            ("play", if session.playing { "primary icon-pause" } else { "primary icon-play" }, play, toggle),
            ("step", "icon-step", say!("ui.step"), Command::Step),
            ("next", "icon-next", say!("ui.next"), Command::NextEvent),
            ("speed", "speed", say!("ui.speed", factor = factor), Command::Speed(faster)),
        ];
        let allowed = controls.into_iter().filter(|control| self.options.controls.has(control.0));
        let mut row: Vec<Html> = allowed.map(|(_, class, label, command)| self.button(class, label, command)).collect();
        let has_controls = !row.is_empty();
        let can_undo = session.can_undo() && self.options.controls.has("undo");
        row.push(tag("span", "clock", vec![text::clock(session.scenario(), session.moment().second()).into()]));
        row.push(self.status());
        let mut ending = if with_faults { self.fault_buttons("danger") } else { Default::default() };
        ending.0.append(&mut ending.1);
        if !(has_controls || can_undo || self.options.panels.has("timeline")) && ending.0.is_empty() {
            return tag("div", "transport", vec![self.extras.beside_controls.clone(), self.progress(), self.footer()]);
        }
        ending.0.push(if can_undo { self.button("", say!("ui.undo"), Command::Undo) } else { Html::default() });
        ending.0.push(self.extras.beside_controls.clone());
        row.push(tag("div", "row push", ending.0));
        let charts =
            (0..session.lanes.len()).filter(|_| self.options.panels.has("timeline")).map(|lane| self.chart(lane));
        let forked = if session.forked { self.line("p", "hint forked", say!("ui.forked")) } else { Html::default() };
        let parts = vec![tag("div", "row", row), forked, self.progress(), charts.collect(), self.footer()];
        tag("div", "card transport", parts)
    }

    fn status(&self) -> Html {
        match self.session.skipping() {
            Some(n) => self.line("span", "hint status", say!("ui.skipping", n = n)),
            None => tag("span", "hint status", Vec::new()),
        }
    }

    fn progress(&self) -> Html {
        let Some(percent) = self.controller.progress() else { return Html::default() };
        let bar = element("progress", "")
            .with("max", "100")
            .number("value", percent as i32)
            .with("aria-label", &self.say(say!("ui.working")))
            .empty();
        tag(
            "div",
            "row",
            vec![
                self.line("span", "hint", say!("ui.working")),
                bar,
                self.button("", say!("ui.cancel"), Command::Cancel),
            ],
        )
    }

    /// The sentence's rules and sources, behind a disclosure that also says that this is a model.
    fn footer(&self) -> Html {
        let Some(frame) = self.session.frame() else { return Html::default() };
        let inside = vec![
            tag(
                "summary",
                "",
                vec![self.line("span", "", say!("ui.sources")), self.line("span", "caveat", say!("ui.timings"))],
            ),
            self.sources(&text::narrate_frame(frame, self.session.service).rules),
            self.line("p", "hint", say!("ui.model")),
        ];
        tag("details", "small-print", inside)
    }
}
