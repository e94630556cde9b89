//! A moment as geometry. The page's elements, its canvas and SVG files are all drawn from the same [`Picture`].
//!
//! Shapes carry class names, never colours: `static/styles/stage.css` says how each looks.

mod animation;
pub mod chart;
mod gauge;
mod host;
mod memory;
mod overview;
mod poster;
mod stage;
mod svg;

pub use animation::animation;
pub use poster::poster;
pub use stage::{Scene, is_crowded, single_host, stage};
pub use svg::{Theme, escaped, still};

/// Services take these many colours in turn.
pub const COLOURS: usize = 6;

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
}

pub fn colour_class(service: usize) -> &'static str {
    ["s0", "s1", "s2", "s3", "s4", "s5"][service % COLOURS]
}

/// An estimate that errs wide, as there is no font here to measure with.
fn text_width(text: &str, size: i32) -> i32 {
    let hundredths = |c: char| match c {
        ' ' | ',' | '.' | ':' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' | '-' => 36,
        'm' | 'w' | 'M' | 'W' => 90,
        _ if c.is_ascii() => 63,
        _ if c < '\u{2e80}' => 85,
        _ => 100,
    };
    text.chars().map(hundredths).sum::<i32>() * size / 100
}

/// The text, cut short with an ellipsis if it would not fit.
fn fitted(text: &str, size: i32, width: i32) -> String {
    let mut kept: String = text.chars().take(200).collect();
    if text_width(&kept, size) <= width {
        return kept;
    }
    while text_width(&kept, size) + size > width && kept.pop().is_some() {}
    kept + "…"
}

/// A name, with an ellipsis for as much of its start as would not fit: names that are alike differ at the end.
fn ending(name: &str, size: i32, width: i32) -> String {
    let backwards: String = name.chars().rev().collect();
    fitted(&backwards, size, width).chars().rev().collect()
}

/// Lines that fit, broken at spaces where there are any.
fn wrapped(text: &str, size: i32, width: i32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(|c: char| c == ' ' || c >= '\u{2e80}') {
        match lines.last_mut() {
            Some(line) if line.is_empty() || text_width(line, size) + text_width(word.trim_end(), size) <= width => {
                line.push_str(word)
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| fitted(line.trim_end(), size, width)).collect()
}
