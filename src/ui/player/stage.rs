//! The cluster, as SVG elements or, when it is crowded, on a canvas.

use super::canvas::Canvas;
use super::{View, tag};
use crate::picture::{self, Item, Picture, Scene, Shape, Subject};
use crate::playback::{Command, Selection};
use crate::say;
use crate::timeline::Frame;
use std::rc::Rc;
use yew::prelude::*;

/// The padding and border of the card around the stage.
const FRAME: i32 = 2 * 9;

pub(super) fn text(class: &'static str, x: i32, y: i32, text: &str) -> Html {
    html! { <text {class} x={x.to_string()} y={y.to_string()}>{text}</text> }
}

fn shape(shape: &Shape) -> Html {
    match shape {
        Shape::Text { class, x, y, text: words } => text(class, *x, *y, words),
        Shape::Rect { class, area, radius } => html! {
            <rect class={*class} x={area.x.to_string()} y={area.y.to_string()} rx={radius.to_string()}
                width={area.width.to_string()} height={area.height.to_string()} />
        },
    }
}

impl View<'_> {
    pub(super) fn stage(&self, frame: &Frame, lane: usize, width: i32) -> Html {
        let selected = match self.session.selected() {
            Some((of, Selection::Subject(subject))) if std::ptr::eq(of, frame) => Some(*subject),
            _ => None,
        };
        let scene = Scene {
            frame,
            words: self.words,
            service: self.session.service,
            selected,
            survey: self.session.survey(lane),
            width: (width - FRAME).max(200),
            compact: self.options.compact || self.session.lanes.len() > 1,
        };
        let picture = picture::stage(&scene);
        let drawn = if width <= 0 {
            Html::default()
        } else if picture::is_crowded(frame.world()) {
            self.overview(&scene, picture, lane)
        } else {
            self.elements(&picture, lane)
        };
        let bar = selected.map(|subject| self.action_bar(frame, subject)).unwrap_or_default();
        html! { <div class="card stage-card" tabindex="-1">{drawn}{bar}</div> }
    }

    fn elements(&self, picture: &Picture, lane: usize) -> Html {
        let (width, height) = (picture.width, picture.height);
        html! {
            <svg class="stage" role="group" aria-label={self.say(say!("stage.label"))}
                width={width.to_string()} height={height.to_string()} viewBox={format!("0 0 {width} {height}")}>
                {picture.items.iter().map(|item| self.item(item, lane)).collect::<Html>()}
            </svg>
        }
    }

    fn item(&self, item: &Item, lane: usize) -> Html {
        let key = match item.subject {
            Subject::Caption(index) => format!("c{index}"),
            Subject::Zone(index) => format!("z{index}"),
            Subject::Host(index) => format!("h{index}"),
            Subject::Task(service, number) => format!("t{service}-{number}"),
        };
        let pressable = !matches!(item.subject, Subject::Caption(_));
        let controller = self.controller.clone();
        let select = Command::Select(lane, Selection::Subject(item.subject));
        let onclick = Callback::from(move |event: MouseEvent| {
            // A click made by the keyboard carries on in the bar that it opens.
            controller.focus.set((event.detail() == 0).then_some(".action-bar button"));
            controller.run(select.clone());
        });
        html! {
            <g {key} class={[item.class.as_str(), if item.arriving { " arriving" } else { "" }].concat()} {onclick}
                transform={format!("translate({} {})", item.area.x, item.area.y)}
                role={pressable.then_some("button")} tabindex={pressable.then_some("0")} aria-label={pressable.then(|| item.label.clone())}>
                {item.shapes.iter().map(shape).collect::<Html>()}
            </g>
        }
    }

    /// The canvas, and under it the instance that is open.
    fn overview(&self, scene: &Scene, picture: Picture, lane: usize) -> Html {
        let world = scene.frame.world();
        let open = match scene.selected {
            Some(Subject::Host(host)) => Some(host),
            Some(Subject::Task(service, number)) => world.task(service, number).and_then(|task| task.host()),
            _ => None,
        };
        let select = move |subject: Subject| Command::Select(lane, Selection::Subject(subject));
        let (controller, count) = (self.controller.clone(), world.hosts.len());
        let on_pick = Callback::from(move |subject| controller.run(select(subject)));
        let tasks: usize = world.services.iter().map(|service| service.tasks.len()).sum();
        let label = self.say(say!("stage.overview", hosts = count, tasks = tasks));
        let under = match open {
            Some(host) => vec![
                self.elements(&picture::single_host(scene, host), lane),
                self.button("", say!("ui.previous_host"), select(Subject::Host((host + count - 1) % count))),
                self.button("", say!("ui.next_host"), select(Subject::Host((host + 1) % count))),
            ],
            None if count > 0 => vec![
                tag("span", "hint", vec![label.clone().into()]),
                self.button("", say!("ui.open_host"), select(Subject::Host(0))),
            ],
            None => Vec::new(),
        };
        html! { <><Canvas picture={Rc::new(picture)} {label} {on_pick} />{tag("div", "row opened", under)}</> }
    }
}
