//! Paints the overview. Thousands of elements would take longer than a frame to move.

use super::{View, element, tag};
use crate::picture::{self, Picture, Scene, Shape, Subject};
use crate::playback::{Command, Selection};
use crate::say;
use gloo::utils::window;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement};
use yew::prelude::*;

/// Back to front. Each has a hidden swatch, so that its colour comes from the stylesheet and follows the theme.
const PAINTS: [&str; 15] = [
    "fill ground",
    "fill down",
    "fill picked",
    "fill empty",
    "fill out",
    "fill s0",
    "fill s1",
    "fill s2",
    "fill s3",
    "fill s4",
    "fill s5",
    "fill busy",
    "fill failing",
    "title",
    "note end",
];

/// One lane's canvas, with what it should show and what it shows.
#[derive(Default)]
struct Canvas {
    element: NodeRef,
    wanted: Rc<Picture>,
    painted: (Option<Element>, Rc<Picture>, Vec<String>),
}

thread_local! {
    /// A page has one site, and a site two lanes at most.
    static CANVASES: RefCell<[Canvas; 2]> = RefCell::default();
}

impl View<'_> {
    /// The canvas, and under it the instance that is open.
    pub fn overview(&self, scene: &Scene, picture: Picture, lane: usize) -> Html {
        let world = scene.frame.world();
        let open = match scene.selected {
            Some(Subject::Host(host)) => Some(host),
            Some(Subject::Task(service, number)) => world.task(service, number).and_then(|task| task.host()),
            _ => None,
        };
        let select = move |subject: Subject| Command::Select(lane, Selection::Subject(subject));
        let controller = self.controller.clone();
        let count = world.hosts.len();
        let on_pick = Callback::from(move |subject| controller.run(select(subject)));
        let tasks: usize = world.services.iter().map(|service| service.tasks.len()).sum();
        let label = self.say(say!("stage.overview", hosts = count, tasks = tasks));
        let under = match open {
            Some(host) => vec![
                self.elements(&picture::single_host(scene, host).into(), lane),
                self.button("", say!("ui.previous_host"), select(Subject::Host((host + count - 1) % count))),
                self.button("", say!("ui.next_host"), select(Subject::Host((host + 1) % count))),
            ],
            None if count > 0 => vec![
                tag("span", "hint", vec![label.clone().into()]),
                self.button("", say!("ui.open_host"), select(Subject::Host(0))),
            ],
            None => Vec::new(),
        };
        tag("div", "", vec![self.canvas(picture, lane, &label, on_pick), tag("div", "row opened", under)])
    }

    fn canvas(&self, picture: Picture, lane: usize, label: &str, on_pick: Callback<Subject>) -> Html {
        let picture = Rc::new(picture);
        let node = CANVASES.with_borrow_mut(|canvases| {
            canvases[lane].wanted = picture.clone();
            canvases[lane].element.clone()
        });
        self.controller.after_render.set(Some(|| {
            CANVASES.with_borrow_mut(|all| all.iter_mut().for_each(|each| each.refresh().unwrap_or_default()))
        }));
        let onclick = Callback::from(move |event: MouseEvent| {
            let (x, y) = (event.offset_x(), event.offset_y());
            // The gap between two cells belongs to the one before it.
            let hit =
                picture.items.iter().rev().find(|item| item.area.contains(x, y) || item.area.contains(x - 2, y - 2));
            hit.into_iter().for_each(|item| on_pick.emit(item.subject));
        });
        let surface = element("canvas", "overview").node_ref(&node).with("role", "img").with("aria-label", label);
        let swatches = PAINTS.iter().map(|class| element("text", class).empty()).collect();
        tag("div", "", vec![surface.clicks(Some(onclick)).empty(), tag("svg", "stage swatches", swatches)])
    }
}

impl Canvas {
    fn refresh(&mut self) -> Option<()> {
        let canvas = self.element.cast::<Element>()?;
        let swatches =
            std::iter::successors(canvas.next_element_sibling()?.first_element_child(), Element::next_element_sibling);
        let colour = |swatch: Element| {
            let style = window().get_computed_style(&swatch).ok()??;
            let fill = style.get_property_value("fill").ok().filter(|fill| fill != "currentcolor");
            fill.or_else(|| style.get_property_value("color").ok())
        };
        let wanted = (Some(canvas.clone()), self.wanted.clone(), swatches.filter_map(colour).collect());
        if self.painted == wanted {
            return None;
        }
        self.painted = wanted;
        let (canvas, (_, picture, colours)) = (canvas.unchecked_into::<HtmlCanvasElement>(), &self.painted);
        let scale = (window().device_pixel_ratio() as u32).max(2);
        canvas.set_width(picture.width as u32 * scale);
        canvas.set_height(picture.height as u32 * scale);
        let pen: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        pen.scale(scale.into(), scale.into()).ok()?;
        for (paint, colour) in PAINTS.into_iter().zip(colours) {
            pen.set_fill_style_str(colour);
            for item in &picture.items {
                let ground = if item.class.contains("down") { "fill down" } else { "fill ground" };
                let left = item.area.x;
                let top = item.area.y;
                for shape in &item.shapes {
                    match shape {
                        Shape::Rect { class, area, .. } if paint == if *class == "ground" { ground } else { class } => {
                            pen.fill_rect(
                                (left + area.x).into(),
                                (top + area.y).into(),
                                area.width.into(),
                                area.height.into(),
                            );
                        }
                        Shape::Text { class, x, y, text } if *class == paint => {
                            pen.set_font(if paint == "title" {
                                "650 12px system-ui, sans-serif"
                            } else {
                                "11px system-ui, sans-serif"
                            });
                            pen.set_text_align(if paint == "title" { "start" } else { "end" });
                            pen.fill_text(text, (left + x).into(), (top + y).into()).ok()?;
                        }
                        _ => {}
                    }
                }
            }
        }
        Some(())
    }
}
