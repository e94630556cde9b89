//! Paints the overview. Thousands of elements would take longer than a frame to move.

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

#[derive(Properties, PartialEq)]
pub struct Props {
    pub picture: Rc<Picture>,
    pub label: String,
    pub on_pick: Callback<Subject>,
}

#[derive(Default)]
pub struct Canvas {
    canvas: NodeRef,
    swatches: NodeRef,
    painted: (Rc<Picture>, Vec<String>),
}

impl Component for Canvas {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { picture, label, on_pick } = context.props();
        let (shown, on_pick) = (picture.clone(), on_pick.clone());
        let onclick = Callback::from(move |event: MouseEvent| {
            let (x, y) = (event.offset_x(), event.offset_y());
            // The gap between two cells belongs to the one before it.
            let hit =
                shown.items.iter().rev().find(|item| item.area.contains(x, y) || item.area.contains(x - 2, y - 2));
            hit.into_iter().for_each(|item| on_pick.emit(item.subject));
        });
        html! {
            <>
                <canvas ref={self.canvas.clone()} class="overview" role="img" aria-label={label.clone()} {onclick} />
                <svg ref={self.swatches.clone()} class="stage swatches" aria-hidden="true">
                    {PAINTS.into_iter().map(|class| super::stage::text(class, 0, 0, "")).collect::<Html>()}
                </svg>
            </>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let first = self.swatches.cast::<Element>().and_then(|swatches| swatches.first_element_child());
        let swatches = std::iter::successors(first, Element::next_element_sibling);
        let colour = |swatch: Element| {
            let style = window().get_computed_style(&swatch).ok()??;
            style
                .get_property_value("fill")
                .ok()
                .filter(|fill| fill != "currentcolor")
                .or_else(|| style.get_property_value("color").ok())
        };
        let wanted = (context.props().picture.clone(), swatches.filter_map(colour).collect());
        if self.painted != wanted {
            self.painted = wanted;
            self.paint();
        }
    }
}

impl Canvas {
    fn paint(&self) -> Option<()> {
        let (canvas, (picture, colours)) = (self.canvas.cast::<HtmlCanvasElement>()?, &self.painted);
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
