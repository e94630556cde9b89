//! Play, step and the clock.

use super::{View, element, tag};
use crate::picture::{chart, colour_class};
use crate::playback::Command;
use crate::say;
use crate::text;
use yew::prelude::*;

/// The time bar is this many units long, however wide it is drawn.
const BAR_UNITS: u64 = 400;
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
        let has_chart = self.options.panels.has("timeline");
        row.push(if has_chart { Html::default() } else { self.time_bar() });
        let is_stopped = session.playing && !session.is_time_passing();
        let clock = element("span", "clock").when(is_stopped, "data-note", &self.say(say!("ui.time_stopped")));
        row.push(clock.labelled(&text::clock(session.scenario(), session.moment().second())));
        row.push(if has_chart { self.status() } else { Html::default() });
        let (mut ending, mut rare_faults) = if with_faults { self.fault_buttons("danger") } else { Default::default() };
        ending.append(&mut rare_faults);
        // It opens under the controls, so that it neither covers a task nor moves a button.
        let action_bar = match session.frame() {
            Some(frame) if session.lanes.len() == 1 => self.action_bar(frame),
            _ => Html::default(),
        };
        if !(has_controls || can_undo || has_chart) && ending.is_empty() {
            return tag(
                "div",
                "transport bare",
                vec![self.extras.beside_controls.clone(), action_bar, self.progress()],
            );
        }
        ending.push(if can_undo { self.button("", say!("ui.undo"), Command::Undo) } else { Html::default() });
        ending.push(self.extras.beside_controls.clone());
        row.push(tag("div", "row push", ending));
        let charts = match self.extras.lines {
            _ if !has_chart => Html::default(),
            Some(lines) => lines(self),
            None => (0..session.lanes.len()).map(|lane| self.chart(lane)).collect(),
        };
        let forked = if session.forked { self.line("p", "hint forked", say!("ui.forked")) } else { Html::default() };
        let parts = vec![tag("div", "row controls", row), action_bar, forked, self.progress(), charts];
        tag("div", "card transport", parts)
    }

    /// How far the run has come, in red where requests failed.
    fn time_bar(&self) -> Html {
        let session = self.session;
        let lane = self.session.lanes.len() - 1;
        let now = session.moment().second();
        let end = session.end();
        let x = |second: u32| (u64::from(second) * BAR_UNITS / u64::from(end.max(1))) as i32;
        let failed = chart::failure_bars(session.lanes[lane].timeline.failures(session.service), now, &x, (0, 1));
        let paths = [("gone-by", format!("M0 0H{}v1H0z", x(now))), ("failed", failed)];
        let bar = element("svg", &["time-bar ", colour_class(session.service)].concat()).flag("aria-hidden", true);
        let bar = bar.with("viewBox", &format!("0 0 {BAR_UNITS} 1")).with("preserveAspectRatio", "none");
        bar.around(paths.map(|(class, path)| element("path", class).with("d", &path).empty()).into())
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

    /// The sentence in full with its rules and sources, behind a disclosure that also says that this is a model.
    pub(super) fn footer(&self) -> Html {
        let Some(frame) = self.session.frame() else { return Html::default() };
        let narration = text::narrate_frame(frame, self.session.service);
        let inside = vec![
            tag(
                "summary",
                "",
                vec![self.line("span", "", say!("ui.sources")), self.line("span", "caveat", say!("ui.timings"))],
            ),
            self.line("p", "in-full", narration.phrase()),
            self.sources(&narration.rules),
            self.line("p", "hint", say!("ui.model")),
        ];
        tag("details", "small-print", inside)
    }
}
