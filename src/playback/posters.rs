//! A figure's opening moment as markup, which a page shows while the player loads.

use super::Session;
use crate::picture::{self, Scene, WIDTHS, colour_class, escaped};
use crate::scenario::Script;
use crate::text::{Catalogue, Span};
use serde::Serialize;
use std::rc::Rc;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Poster {
    /// HTML.
    pub sentence: String,
    /// The inside of an `<svg class="stage">`.
    pub picture: String,
    pub width: i32,
    pub height: i32,
    /// Where the scheduler's layer ends, for a figure that shows one layer.
    pub horizon: i32,
    /// Its figure has a second fault button by default.
    pub has_jobs: bool,
}

/// One for each width that a figure is drawn at.
pub fn posters(script: Rc<Script>, words: &Catalogue) -> Vec<Poster> {
    let mut session = Session::new(script);
    session.frugal = true;
    session.settle();
    let Some(frame) = session.frame() else { return Vec::new() };
    let sentence: String = words.brief(&session.sentence(0)).iter().map(markup).collect();
    let poster = |width: i32| {
        let scene =
            Scene { frame, words, service: session.service, selected: None, survey: None, width, compact: true };
        let drawing = picture::screen(&scene, session.cue(0));
        let height = drawing.height;
        let horizon = drawing.horizon;
        Poster {
            sentence: sentence.clone(),
            picture: drawing.markup(),
            width,
            height,
            horizon,
            has_jobs: frame.world().has_jobs(),
        }
    };
    WIDTHS.into_iter().map(poster).collect()
}

fn markup(span: &Span) -> String {
    match span {
        Span::Text(text) => escaped(text),
        Span::Name(name) => format!("<b>{}</b>", escaped(name)),
        Span::Service(index, name) => format!("<span class=\"chip {}\">{}</span>", colour_class(*index), escaped(name)),
    }
}
