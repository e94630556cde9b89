//! Paints the overview. Thousands of elements would take longer than a frame to move.

use super::{View, element, tag};
use crate::picture::{Picture, Shape, Subject};
use gloo::utils::window;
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
pub struct Canvas {
    element: NodeRef,
    wanted: Rc<Picture>,
    painted: (Option<Element>, Rc<Picture>, Vec<String>),
}

impl View<'_> {
    pub(super) fn canvas(&self, picture: Picture, lane: usize, label: &str, on_pick: Callback<Subject>) -> Html {
        let (canvas, picture) = (&mut self.controller.canvases.borrow_mut()[lane], Rc::new(picture));
        canvas.wanted = picture.clone();
        let onclick = Callback::from(move |event: MouseEvent| {
            let (x, y) = (event.offset_x(), event.offset_y());
            // The gap between two cells belongs to the one before it.
            let hit =
                picture.items.iter().rev().find(|item| item.area.contains(x, y) || item.area.contains(x - 2, y - 2));
            hit.into_iter().for_each(|item| on_pick.emit(item.subject));
        });
        let surface =
            element("canvas", "overview").node_ref(&canvas.element).with("role", "img").with("aria-label", label);
        let swatches = PAINTS.iter().map(|class| element("text", class).empty()).collect();
        tag("div", "", vec![surface.clicks(Some(onclick)).empty(), tag("svg", "stage swatches", swatches)])
    }
}

impl Canvas {
    /// To be called after each render.
    pub fn refresh(&mut self) -> Option<()> {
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
                let (left, top) = (item.area.x, item.area.y);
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
                                "650 14px system-ui, sans-serif"
                            } else {
                                "12px system-ui, sans-serif"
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
