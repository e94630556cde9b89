//! The workers' log, newest first.

use super::{View, button, element, tag};
use crate::phrase::Phrase;
use crate::playback::{Command, Selection};
use crate::report::{self, LogLine};
use crate::ui::browser;
use crate::ui::controller::Controller;
use crate::{say, text};
use serde::Serialize;
use yew::prelude::*;

const LISTED_LINES: usize = 100;

fn figures(line: &LogLine) -> Phrase {
    let Some(before) = line.before_mb else { return say!("worker.mb", mb = line.commit_mb.unwrap_or(0)) };
    let before = if line.before_estimated == Some(true) {
        say!("log.estimated", mb = before)
    } else {
        say!("worker.mb", mb = before)
    };
    let after = match line.after_mb {
        Some(mb) if line.ok == Some(true) => say!("worker.mb", mb = mb),
        Some(mb) => say!("log.failed", mb = mb),
        None => say!("worker.restarting"),
    };
    say!("log.change", before = before, after = after)
}

/// A skip in mid-job is routine. One for the cooldown is what the incident turned on.
fn tone(line: &LogLine) -> &'static str {
    match (line.event, line.reason) {
        ("job_succeeded" | "commit_guard_restart", _) if line.ok != Some(false) => "good",
        (_, Some("busy")) => "routine",
        _ => "bad",
    }
}

/// Saves the log so far as JSON Lines. The browser writes the JSON, which spares an embed the code for that.
fn download(controller: &Controller, lane: usize) -> Option<()> {
    let session = controller.session();
    let (world, mut file) = (session.lanes.get(lane)?.frame.as_ref()?.world(), String::new());
    for (_, line) in report::log(world, session.service, usize::MAX) {
        let value = line.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).ok()?;
        file.extend([js_sys::JSON::stringify(&value).ok()?.as_string()?.as_str(), "\n"]);
    }
    browser::save(&[world.services[session.service].name(), "-log.jsonl"].concat(), &file, "application/jsonl");
    Some(())
}

impl View<'_> {
    /// Nothing, unless the followed service has jobs.
    pub(super) fn log(&self, lane: usize) -> Option<Html> {
        let (world, service) = (self.session.lanes[lane].frame.as_ref()?.world(), self.session.service);
        let record = world.services.get(service).filter(|record| record.spec.jobs.is_some())?;
        let mut items = Vec::new();
        let keys = (0..record.crew.tally.total()).rev();
        for ((entry, line), key) in report::log(world, service, LISTED_LINES).iter().rev().zip(keys) {
            let selection = Selection::Log(*entry);
            let pressed = self.session.selection.as_ref().is_some_and(|it| it.0 == lane && it.1 == selection);
            let reason = line.reason.map(|reason| [" (", reason, ")"].concat()).unwrap_or_default();
            let parts = vec![
                tag("time", "", vec![text::clock(self.session.scenario(), line.at).into()]),
                tag("b", tone(line), vec![[line.event, &reason, " "].concat().into()]),
                self.line("span", "", say!("worker.state", who = &line.task, state = figures(line))),
            ];
            let select = self.controller.on_click(Command::Select(lane, selection));
            let item = element("button", "").flag("aria-pressed", pressed).clicks(Some(select)).around(parts);
            items.push(element("li", "").key(key.to_string()).around(vec![item]));
        }
        let controller = self.controller.clone();
        let save = Callback::from(move |_| _ = download(&controller, lane));
        let mut heading = vec![self.line("h2", "grow", say!("log.title"))];
        heading.extend((!items.is_empty()).then(|| button("", self.say(say!("log.download")), save)));
        let list = if items.is_empty() { self.line("p", "hint", say!("ui.no_events")) } else { tag("ol", "", items) };
        Some(tag("section", "card events log", vec![self.lane_title(lane), tag("div", "row", heading), list]))
    }
}
