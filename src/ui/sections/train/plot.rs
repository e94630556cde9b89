//! A chart as wide as its column. Marks are placed in per cent across, so nothing has to be measured.

use crate::ui::element::{element, tag};
use std::fmt::Write;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub type Point = (f64, f64);

pub struct Plot {
    across: (f64, f64),
    up: (f64, f64),
    height: f64,
    marks: Vec<Html>,
}

/// The lowest and highest of the values, moved apart by a share of their distance.
pub fn extent(values: impl IntoIterator<Item = f64>, margin: f64) -> (f64, f64) {
    let (low, high) =
        values.into_iter().fold((f64::MAX, f64::MIN), |(low, high), each| (low.min(each), high.max(each)));
    let room = ((high - low) * margin).max(1e-9);
    if low > high { (0.0, 1.0) } else { (low - room, high + room) }
}

/// Round numbers within a range, about `count` of them, each with its label.
pub fn ticks((low, high): (f64, f64), count: u32) -> Vec<(f64, String)> {
    let rough = (high - low) / f64::from(count);
    let power = libm::log10(rough).floor();
    let unit = libm::pow(10.0, power);
    let step = unit * [1.0, 2.0, 5.0].into_iter().find(|multiple| multiple * unit >= rough * 0.8).unwrap_or(10.0);
    let decimals = (-libm::log10(step * 1.001).floor()).max(0.0) as usize;
    // Adding zero turns −0 into 0.
    let values = (0..=2 * count).map(|index| ((low / step).ceil() + f64::from(index)) * step + 0.0);
    values.take_while(|&value| value <= high).map(|value| (value, format!("{value:.decimals$}"))).collect()
}

/// Places from 0 to `end` at which to draw a curve that bends most at its start.
pub fn dense_at_first(end: f64, steps: u32) -> impl Iterator<Item = f64> + Clone {
    (0..=steps).map(move |step| end * f64::from(step * step) / f64::from(steps * steps))
}

/// An invisible slider that lies over a chart.
pub fn scrubber(label: String, (at, end): (u32, u32), on_seek: &Callback<u32>) -> Html {
    let oninput =
        on_seek.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32);
    html! { <input type="range" min="0" max={end.to_string()} value={at.to_string()} aria-label={label} {oninput} /> }
}

impl Plot {
    pub fn new(across: (f64, f64), up: (f64, f64), height: u32) -> Self {
        Self { across, up, height: height.into(), marks: Vec::new() }
    }

    fn x(&self, value: f64) -> f64 {
        100.0 * (value - self.across.0) / (self.across.1 - self.across.0)
    }

    fn y(&self, value: f64) -> f64 {
        self.height * (self.up.1 - value) / (self.up.1 - self.up.0)
    }

    /// As attributes, and kept within the chart.
    fn place(&self, (x, y): Point) -> (String, String) {
        (format!("{:.2}%", self.x(x).clamp(0.0, 100.0)), format!("{:.1}", self.y(y).clamp(0.0, self.height)))
    }

    /// Each stroke is a run of joined points.
    pub fn strokes<Stroke: IntoIterator<Item = Point>>(
        &mut self,
        class: &str,
        strokes: impl IntoIterator<Item = Stroke>,
    ) {
        let mut path = String::new();
        for (index, (x, y)) in strokes.into_iter().flat_map(|stroke| stroke.into_iter().enumerate()) {
            let _ = write!(path, "{}{:.2} {:.1}", if index == 0 { 'M' } else { 'L' }, self.x(x), self.y(y));
        }
        let stretched =
            element("svg", "").with("viewBox", &format!("0 0 100 {}", self.height)).with("preserveAspectRatio", "none");
        // The class goes on a group outside the stretching, so that a pattern keeps its shape.
        self.marks.push(tag("g", class, vec![stretched.around(vec![element("path", "").with("d", &path).empty()])]));
    }

    pub fn line(&mut self, class: &str, points: impl IntoIterator<Item = Point>) {
        self.strokes(class, [points]);
    }

    /// Many small dots, as one element.
    pub fn specks(&mut self, class: &str, points: impl IntoIterator<Item = Point>) {
        self.strokes(&format!("specks {class}"), points.into_iter().map(|point| [point, point]));
    }

    pub fn level(&mut self, class: &str, y: f64) {
        let ((_, y), line) = (self.place((0.0, y)), element("line", class));
        self.marks.push(line.with("x1", "0").with("x2", "100%").with("y1", &y).with("y2", &y).empty());
    }

    pub fn upright(&mut self, class: &str, x: f64) {
        let ((x, _), line) = (self.place((x, 0.0)), element("line", class));
        self.marks.push(line.with("x1", &x).with("x2", &x).with("y1", "0").with("y2", "100%").empty());
    }

    pub fn dot(&mut self, class: &str, point: Point) {
        let (x, y) = self.place(point);
        self.marks.push(element("circle", class).with("cx", &x).with("cy", &y).with("r", "4.5").empty());
    }

    pub fn label(&mut self, class: &str, point: Point, text: &str) {
        let (x, y) = self.place(point);
        self.marks.push(element("text", class).with("x", &x).with("y", &y).around(vec![text.into()]));
    }

    pub fn axes(&mut self, across: Vec<(f64, String)>, up: Vec<(f64, String)>) {
        for (y, text) in up {
            self.level("grid", y);
            self.label("left-of", (self.across.0, y), &text);
        }
        self.level("axis", self.up.0);
        for (x, text) in across {
            self.label("under", (x, self.up.0), &text);
        }
    }

    pub fn plain_axes(&mut self) {
        self.axes(ticks(self.across, 5), ticks(self.up, (self.height / 40.0) as u32));
    }

    /// `description` is for those who cannot see it, and `over` is any control that lies on top.
    pub fn finish(self, description: String, over: Html) -> Html {
        html! {
            <div class="plot">
                <svg role="img" aria-label={description} height={self.height.to_string()}>{self.marks.into_iter().collect::<Html>()}</svg>
                {over}
            </div>
        }
    }
}
