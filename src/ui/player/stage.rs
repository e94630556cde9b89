//! The picture, as SVG elements.

use super::{View, element, tag};
use crate::picture::{self, Area, Cue, Drawing, Item, Lanes, Layer, Piece, Scene, Shape, Subject};
use crate::playback::{Command, Selection};
use crate::say;
use crate::timeline::Frame;
use crate::ui::element::Element;
use yew::prelude::*;

/// What `.crowd` has on each side, in `panels.css`.
const OVERVIEW_MARGIN: i32 = 8;

pub(super) fn lettering(class: &str, x: i32, y: i32) -> Element {
    element("text", class).number("x", x).number("y", y)
}

fn rect(class: &str, area: Area, radius: i32) -> Element {
    let rect = element("rect", class).number("x", area.x).number("y", area.y).number("rx", radius);
    rect.number("width", area.width).number("height", area.height)
}

impl View<'_> {
    /// The subject that is selected in a frame.
    pub(super) fn selected_in(&self, frame: &Frame) -> Option<Subject> {
        match self.session.selected() {
            Some((of, Selection::Subject(subject))) if std::ptr::eq(of, frame) => Some(*subject),
            _ => None,
        }
    }

    /// `cue` says which layers to draw.
    pub(super) fn stage(&self, frame: &Frame, lane: usize, lanes: Lanes, cue: Cue) -> Html {
        let room = lanes.room;
        let decision = self.session.decision(lane);
        let scene = Scene {
            frame,
            words: self.words,
            service: self.session.service,
            selected: self.selected_in(frame),
            survey: decision.as_ref().and_then(|decision| decision.survey.as_ref()),
            width: lanes.drawn_width(frame, self.session.service, cue),
            compact: self.options.compact || self.extras.is_window_low || self.session.lanes.len() > 1,
        };
        let layers = |cue: Cue| {
            let mut drawing = lanes.draw(&scene, cue);
            self.session.highlighted().inspect(|target| picture::point_at(&mut drawing, frame.world(), target));
            self.elements(&drawing, lane)
        };
        let drawn = match self.extras.overview {
            _ if room <= 0 => Vec::new(),
            Some(overview) if cue.shows_cluster && picture::is_crowded(frame.world()) => {
                let cluster = Scene { width: room - 2 * OVERVIEW_MARGIN, ..scene };
                vec![
                    layers(Cue { shows_cluster: false, shows_users: false, ..cue }),
                    tag("div", "crowd", vec![overview(self, &cluster, picture::stage(&cluster), lane)]),
                    layers(Cue { shows_scheduler: false, shows_cluster: false, ..cue }),
                ]
            }
            _ => vec![layers(cue)],
        };
        element("div", "picture").with("tabindex", "-1").around(drawn)
    }

    pub(super) fn elements(&self, drawing: &Drawing, lane: usize) -> Html {
        if drawing.height == 0 {
            return Html::default();
        }
        let (width, height) = (drawing.width, drawing.height);
        let svg = element("svg", "stage").with("role", "group").with("aria-label", &self.say(say!("stage.label")));
        let svg = svg.number("width", width).number("height", height).with("viewBox", &format!("0 0 {width} {height}"));
        svg.around(drawing.pieces.iter().map(|piece| self.piece(piece, lane)).collect())
    }

    fn piece(&self, piece: &Piece, lane: usize) -> Html {
        let item = &piece.item;
        let is_button = piece.selects == Some(item.subject) && !item.label.is_empty();
        let curves = piece.curves.iter().enumerate().map(|(index, curve)| {
            element("path", curve.class).key(format!("{index}{}", curve.class)).with("d", &curve.path).empty()
        });
        let mut parts: Vec<Html> = curves.chain(shapes(item, is_button)).collect();
        if piece.layer == Layer::Task {
            parts = vec![flight(piece).around(parts)];
        }
        let group = element("g", &item.class).key(piece.depth().to_string());
        let group = group.with("transform", &format!("translate({} {})", item.area.x, item.area.y));
        let group = match piece.selects {
            Some(subject) => group.flag("data-selects", true).clicks(Some(self.selector(lane, subject))),
            None => group,
        };
        match is_button {
            true => group,
            false if item.label.is_empty() => group.flag("aria-hidden", true),
            false => group.with("role", "img").with("aria-label", &item.label),
        }
        .around(parts)
    }

    fn selector(&self, lane: usize, subject: Subject) -> Callback<MouseEvent> {
        let controller = self.controller.clone();
        Callback::from(move |event: MouseEvent| {
            // A click made by the keyboard carries on in the bar that it opens.
            controller.focus.set((event.detail() == 0).then_some(".action-bar button"));
            controller.reveal.set(Some(".action-bar"));
            controller.run(Command::Select(lane, Selection::Subject(subject)));
        })
    }
}

/// A task's group starts out over its slot, and the stylesheet lets it fall into place.
fn flight(piece: &Piece) -> Element {
    let (to, Some(from)) = (piece.item.area, piece.origin) else { return element("g", "") };
    // It starts no wider than its slot, so that it covers no other.
    let percent = (from.width * 100 / to.width).clamp(10, 100);
    let across = from.x - to.x + (from.width - to.width * percent / 100) / 2;
    let down = from.y - to.y + (from.height - to.height * percent / 100) / 2;
    // WebKit starts no animation from a `transform` attribute.
    element("g", "arriving").style(&format!("--origin:translate({across}px,{down}px) scale({percent}%)"))
}

fn shapes(item: &Item, is_button: bool) -> impl Iterator<Item = Html> {
    item.shapes.iter().enumerate().map(move |(index, shape)| {
        // Keyed, or a shape that comes or goes would have the others glide into each other's places.
        let twins = item.shapes[..index].iter().filter(|other| other.class() == shape.class()).count();
        let key = format!("{}{twins}", shape.class());
        match *shape {
            Shape::Text { class, x, y, ref text } => lettering(class, x, y).key(key).labelled(text),
            // The first shape stands for the whole item, whose texts would make a poor name for a button.
            Shape::Rect { class, area, radius } if index == 0 && is_button => {
                let button = rect(class, area, radius).key(key).with("role", "button").with("tabindex", "0");
                button.with("aria-label", &item.label).empty()
            }
            Shape::Rect { class, area, radius } => rect(class, area, radius).key(key).empty(),
        }
    })
}
