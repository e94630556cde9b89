//! A moment as geometry. The page's elements, its canvas and SVG files are all made from the same [`Drawing`].
//!
//! Shapes carry class names, never colours: `static/styles/stage.css` says how each looks.

mod animation;
mod audition;
pub mod chart;
mod drawing;
mod gauge;
mod grid;
mod host;
mod lanes;
mod lettering;
mod lines;
mod links;
mod memory;
mod outlook;
mod overview;
mod pointer;
mod poster;
mod rollout;
mod room;
mod scene;
mod screen;
mod sheet;
mod stage;
mod strip;
mod svg;
mod task;
mod users;

pub use animation::animation;
pub(crate) use animation::film;
pub use drawing::{Cue, Curve, Drawing, Layer, Piece, Share, Turn};
pub use lanes::Lanes;
pub use pointer::name_of;
pub(crate) use pointer::point_at;
pub use poster::captioned;
#[allow(deprecated)]
pub use poster::poster;
pub use scene::Scene;
pub use screen::{WIDTHS, screen, width_for};
pub(crate) use sheet::Sheet;
pub use stage::{is_crowded, single_host, stage};
pub(crate) use svg::file;
pub use svg::{Theme, escaped, still};

use lettering::{at_most, ending, fitted, text_width};

/// Services take these many colours in turn.
pub const COLOURS: usize = 6;
const ON_PILL: &str = "on-pill small middle";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    /// Back to front.
    pub items: Vec<Item>,
}

/// One thing in the picture, which keeps its `subject` from moment to moment as it moves and changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub subject: Subject,
    pub class: String,
    pub area: Area,
    /// For a screen reader.
    pub label: String,
    /// Measured from the corner of `area`.
    pub shapes: Vec<Shape>,
    /// It was placed at this very moment, so it travels in.
    pub arriving: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// A part that is nothing in the cluster, by its number in the order of drawing.
    Caption(u8),
    Zone(usize),
    Host(usize),
    Task(usize, u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Rect { class: &'static str, area: Area, radius: i32 },
    Text { class: &'static str, x: i32, y: i32, text: String },
}

impl Subject {
    const QUEUE: Self = Self::Caption(0);
    const SCENERY: Self = Self::Caption(1);
    /// The requests that have failed.
    pub const FAILURES: Self = Self::Caption(2);
    const GAUGES: Self = Self::Caption(5);

    fn gauge(row: u8) -> Self {
        Self::Caption(6 + row)
    }

    fn is_selectable(self) -> bool {
        self == Self::FAILURES || !matches!(self, Self::Caption(_))
    }

    /// Lower ones are drawn first. No two subjects have the same.
    pub fn depth(self) -> u64 {
        match self {
            Self::Caption(index) => index.into(),
            Self::Zone(index) => 1 << 8 | index as u64,
            Self::Host(index) => (1 << 16) + index as u64,
            Self::Task(service, number) => (1 + service as u64) << 32 | u64::from(number),
        }
    }
}

impl Shape {
    pub fn class(&self) -> &'static str {
        let (Self::Rect { class, .. } | Self::Text { class, .. }) = self;
        class
    }

    /// As a title.
    fn text_width(&self) -> i32 {
        if let Self::Text { text, .. } = self { text_width(text, 13) } else { 0 }
    }
}

impl Area {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

impl Item {
    fn new(subject: Subject, class: &str, area: Area) -> Self {
        Self { subject, class: class.to_owned(), area, label: String::new(), shapes: Vec::new(), arriving: false }
    }

    fn add_class(&mut self, class: &str) {
        self.class.extend([" ", class]);
    }

    fn rect(&mut self, class: &'static str, area: Area, radius: i32) {
        self.shapes.push(Shape::Rect { class, area, radius });
    }

    /// A rectangle over the whole item.
    fn backdrop(&mut self, class: &'static str, radius: i32) {
        self.rect(class, Area { x: 0, y: 0, ..self.area }, radius);
    }

    fn text(&mut self, class: &'static str, x: i32, y: i32, text: String) {
        self.shapes.push(Shape::Text { class, x, y, text });
    }

    /// A label on a lozenge, centred on `middle`.
    fn pill(&mut self, class: &'static str, middle: i32, top: i32, label: String) {
        let width = pill_width(&label);
        self.rect(class, Area::new(middle - width / 2, top, width, 18), 9);
        self.text(ON_PILL, middle, top + 13, label);
    }
}

fn pill_width(label: &str) -> i32 {
    text_width(label, 11) + 10
}

pub fn colour_class(service: usize) -> &'static str {
    ["s0", "s1", "s2", "s3", "s4", "s5"][service % COLOURS]
}
