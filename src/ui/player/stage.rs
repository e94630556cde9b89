//! The cluster, as SVG elements.

use super::{View, element};
use crate::picture::{self, Area, Item, Picture, Scene, Shape};
use crate::playback::{Command, Selection};
use crate::say;
use crate::timeline::Frame;
use crate::ui::element::Element;
use yew::prelude::*;

/// The padding and border of the card around the stage.
const FRAME: i32 = 2 * 9;

pub(super) fn lettering(class: &str, x: i32, y: i32) -> Element {
    element("text", class).number("x", x).number("y", y)
}

fn rect(class: &str, area: Area, radius: i32) -> Element {
    let rect = element("rect", class).number("x", area.x).number("y", area.y).number("rx", radius);
    rect.number("width", area.width).number("height", area.height)
}

impl View<'_> {
    pub(super) fn stage(&self, frame: &Frame, lane: usize, width: i32) -> Html {
        let selected = match self.session.selected() {
            Some((of, Selection::Subject(subject))) if std::ptr::eq(of, frame) => Some(*subject),
            _ => None,
        };
        let decision = self.session.decision(lane);
        let scene = Scene {
            frame,
            words: self.words,
            service: self.session.service,
            selected,
            survey: decision.as_ref().and_then(|decision| decision.survey.as_ref()),
            width: (width - FRAME).max(200),
            compact: self.options.compact || self.extras.is_window_low || self.session.lanes.len() > 1,
        };
        let picture = picture::stage(&scene);
        let drawn = if width <= 0 {
            Html::default()
        } else if let Some(overview) = self.extras.overview.filter(|_| picture::is_crowded(frame.world())) {
            overview(self, &scene, picture, lane)
        } else {
            self.elements(&picture, lane)
        };
        let bar = selected.map(|subject| self.action_bar(frame, subject)).unwrap_or_default();
        element("div", "card stage-card").with("tabindex", "-1").around(vec![drawn, bar])
    }

    pub(super) fn elements(&self, picture: &Picture, lane: usize) -> Html {
        let (width, height) = (picture.width, picture.height);
        let svg = element("svg", "stage").with("role", "group").with("aria-label", &self.say(say!("stage.label")));
        let svg = svg.number("width", width).number("height", height).with("viewBox", &format!("0 0 {width} {height}"));
        svg.around(picture.items.iter().map(|item| self.item(item, lane)).collect())
    }

    fn item(&self, item: &Item, lane: usize) -> Html {
        // The overview's cells have no class, and those of Fargate share their zone's subject.
        let key = if item.class.is_empty() {
            format!("{} {}", item.area.x, item.area.y)
        } else {
            item.subject.depth().to_string()
        };
        let controller = self.controller.clone();
        let select = Command::Select(lane, Selection::Subject(item.subject));
        let onclick = Callback::from(move |event: MouseEvent| {
            // A click made by the keyboard carries on in the bar that it opens.
            controller.focus.set((event.detail() == 0).then_some(".action-bar button"));
            controller.run(select.clone());
        });
        let pressable = !item.label.is_empty();
        let shapes = item.shapes.iter().enumerate().map(|(index, shape)| {
            // Keyed, or a shape that comes or goes would have the others glide into each other's places.
            let twins = item.shapes[..index].iter().filter(|other| other.class() == shape.class()).count();
            let key = format!("{}{twins}", shape.class());
            match *shape {
                Shape::Text { class, x, y, ref text } => lettering(class, x, y).key(key).labelled(text),
                // The first shape stands for the whole item, whose texts would make a poor name for a button.
                Shape::Rect { class, area, radius } if index == 0 && pressable => {
                    let button = rect(class, area, radius).key(key).with("role", "button").with("tabindex", "0");
                    button.with("aria-label", &item.label).empty()
                }
                Shape::Rect { class, area, radius } => rect(class, area, radius).key(key).empty(),
            }
        });
        let group =
            element("g", &[item.class.as_str(), if item.arriving { " arriving" } else { "" }].concat()).key(key);
        let group = group.with("transform", &format!("translate({} {})", item.area.x, item.area.y));
        group.clicks(Some(onclick)).around(shapes.collect())
    }
}
