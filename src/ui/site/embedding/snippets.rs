//! The figure as an element, and as an iframe.

use super::attributes::Attribute;
use super::{Embedding, error_line};
use crate::figure::Figure;
use crate::picture::{self, Lanes, Scene, escaped};
use crate::scenario::Problem;
use crate::timeline::Part;
use crate::ui::browser::page_url;
use crate::ui::copy_box::CopyBox;
use crate::{say, text};
use serde_json::Value;
use yew::prelude::*;

/// The height of the sentence, the controls and the small print.
const AROUND_PICTURE: i32 = 160;
/// A run's name and its row of the scoreboard.
const AROUND_RUN: i32 = 60;
const KNOB: i32 = 48;
const CHART: i32 = 170;
const CHART_WITH_JOBS: i32 = 260;
const EVENTS: i32 = 480;
/// A frame with a comparison is made tall enough for a column as wide as this. In a narrower one it scrolls.
const COLUMN: i32 = 700;

/// The folder that the site is served from.
fn base_url() -> String {
    let page = page_url();
    let path = page.split('?').next().unwrap_or_default();
    path[..path.rfind('/').map_or(0, |slash| slash + 1)].to_owned()
}

impl Embedding {
    fn title(&self) -> String {
        let title = self.site.controller.session().scenario().title.clone();
        escaped(&title.unwrap_or_else(|| self.say(say!("stage.label"))))
    }

    /// Whether attributes can say all that it adds to its scenario.
    fn is_bare(&self) -> bool {
        let Figure { version, scenario, compare, service, .. } = self.figure.clone();
        self.figure == Figure { version, scenario, compare, service, ..Figure::default() }
    }

    fn opens_elsewhere(&self) -> bool {
        self.opening() != self.site.controller.session().opening()
    }

    fn element_snippet(&self, mut attributes: Vec<Attribute>) -> String {
        let session = self.site.controller.session();
        attributes.extend(self.attributes.poster.clone().map(|name| ("poster", name)));
        attributes.extend(self.opens_elsewhere().then(|| ("at", self.opening().second().to_string())));
        let mut source = self.figure.to_value();
        if self.is_bare() {
            let service = self.figure.service.and_then(|index| session.scenario().services.get(index as usize));
            attributes.extend(service.map(|service| ("service", service.service_name.clone())));
            attributes.extend(self.figure.compare.clone().map(|code| ("compare", code)));
            source = self.figure.scenario.clone();
        }
        let write = |(name, value): &Attribute| format!(" {name}=\"{}\"", escaped(value));
        let attributes: String = attributes.iter().map(write).collect();
        let title = self.title();
        let element = match source {
            Value::String(id) => format!("<loop-scope scenario=\"{id}\"{attributes}>{title}</loop-scope>"),
            document => {
                // Escaped, so that no text in it can close the script element.
                let json = text::pretty(&document).replace('<', "\\u003c");
                format!(
                    "<loop-scope{attributes}>{title}\n<script type=\"application/json\">\n{json}</script>\n</loop-scope>"
                )
            }
        };
        format!("<script src=\"{}loopscope.js\" defer></script>\n{element}", base_url())
    }

    fn frame_url(&self, attributes: &[Attribute]) -> Result<String, Problem> {
        let is_as_built = self.figure.compare.is_none() && self.figure.service.is_none() && !self.opens_elsewhere();
        let fragment = match self.figure.scenario.as_str() {
            Some(id) if self.is_bare() && is_as_built => id.to_owned(),
            _ => self.open(&self.figure)?.link_to(self.opening())?,
        };
        let query: Vec<String> = attributes.iter().map(|(name, value)| format!("{name}={value}")).collect();
        Ok(format!("{}embed.html{}{}#{fragment}", base_url(), if query.is_empty() { "" } else { "?" }, query.join("&")))
    }

    /// At any width that the frame may be given.
    fn tallest_picture(&self) -> i32 {
        let session = self.preview.session();
        let words = self.preview.words.borrow();
        let on_stage = self.site.controller.session();
        let Some(frame) = on_stage.frame() else { return 0 };
        let height = |room: i32| {
            let lanes = Lanes::new(session.lanes.len(), room, 0, 0);
            let cue = lanes.cue(true, true, picture::Cue::default());
            let service = session.service;
            let width = lanes.drawn_width(frame, session.service, cue);
            let scene = Scene { frame, words: &words, service, selected: None, survey: None, width, compact: true };
            picture::screen(&scene, cue).height
        };
        let widths = picture::WIDTHS.into_iter().filter(|&width| session.lanes.len() == 1 || width >= COLUMN);
        // Between two widths a picture is scaled up, by a fifth at most.
        widths.map(height).max().unwrap_or(0) * 6 / 5
    }

    fn frame_height(&self) -> i32 {
        let session = self.preview.session();
        let options = self.preview.options.borrow();
        let has_jobs = session.scenario().services.iter().any(|service| service.jobs.is_some());
        let runs = session.lanes.len() as i32;
        let charts = if session.plot().is_some() { 1 } else { runs };
        let mut height = self.tallest_picture() + AROUND_PICTURE + self.figure.knobs.len() as i32 * KNOB;
        if options.panels.has("timeline") {
            height += charts * if has_jobs { CHART_WITH_JOBS } else { CHART };
        }
        if options.panels.has("events") {
            height += EVENTS;
        }
        if runs > 1 {
            height += runs * AROUND_RUN;
        }
        height
    }

    pub(super) fn snippets_view(&self) -> Html {
        let attributes = self.chosen_attributes();
        let words = self.preview.words.borrow().clone();
        let frame = match self.frame_url(&attributes) {
            Ok(src) => {
                let src = escaped(&src);
                let title = self.title();
                let height = self.frame_height();
                let snippet = format!(
                    "<iframe src=\"{src}\" title=\"{title}\" width=\"100%\" height=\"{height}\" loading=\"lazy\" frameborder=\"0\"></iframe>"
                );
                html! { <CopyBox words={words.clone()} label={say!("embedding.iframe")} text={snippet} /> }
            }
            Err(problem) => error_line(&self.site, Some(&text::problem(&problem))),
        };
        html! {
            <>
                <CopyBox {words} label={say!("embedding.element")} text={self.element_snippet(attributes)} />
                <p class="hint">{self.say(say!("embedding.needs", base = base_url()))}</p>
                if self.opening().position.part != Part::End && self.opens_elsewhere() {
                    <p class="hint">{self.say(say!("embedding.whole_second"))}</p>
                }
                {frame}
                if self.preview.session().lanes.len() > 1 { <p class="hint">{self.say(say!("embedding.frame_scrolls"))}</p> }
            </>
        }
    }
}
