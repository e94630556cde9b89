//! A whole screen: a [`Picture`]'s boxes and words, with the curves and the motion between them.

use super::{Area, Item, Picture, Shape, Subject};
use crate::sorted::order_of;

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    /// Where the scheduler's layer ends.
    pub horizon: i32,
    /// Back to front.
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    pub layer: Layer,
    /// With `layer`, it stays the same from moment to moment.
    index: u64,
    pub item: Item,
    /// Under the item's shapes, and measured from the same corner.
    pub curves: Vec<Curve>,
    /// What a click on it selects.
    pub selects: Option<Subject>,
    /// Where it flies in from.
    pub origin: Option<Area>,
}

/// Back to front.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Layer {
    Backdrop,
    Zone,
    Route,
    Host,
    Heading,
    Users,
    Strip,
    /// Reports going up to the slots, and orders coming down.
    Link,
    Ring,
    Sum,
    Gap,
    Slot,
    Limit,
    Task,
    Tag,
    Words,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    pub class: &'static str,
    /// As in an SVG path's `d`.
    pub path: String,
}

pub(super) type Point = (i32, i32);

/// How much of the screen to draw, and how far into its moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    pub shows_scheduler: bool,
    pub shows_cluster: bool,
    pub shows_users: bool,
    /// With none, all that the pass placed has landed.
    pub turn: Option<Turn>,
    /// The loop is only turning over, and is drawn without emphasis.
    pub is_quiet: bool,
    pub share: Share,
}

/// How much of a phone's height a run has, as the runs of a comparison stand one under another there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Share {
    Whole,
    /// Its boxes are low, and its users have no note.
    Half,
    /// Its users are closer too, and Fargate's tasks stand in pairs.
    Third,
}

/// A point in a pass's placements, which are shown one at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// The placement on show. One past the last is the task that found no place.
    pub index: usize,
    /// How many of the tasks have reached their places.
    pub landed: usize,
}

impl Default for Cue {
    fn default() -> Self {
        Self {
            shows_scheduler: true,
            shows_cluster: true,
            shows_users: true,
            turn: None,
            is_quiet: false,
            share: Share::Whole,
        }
    }
}

impl Turn {
    /// The task's footprint is being tried, and it has yet to fly.
    pub fn is_trying(self) -> bool {
        self.landed == self.index
    }
}

impl Piece {
    /// A piece that is nothing in the cluster.
    pub(super) fn new(layer: Layer, index: u64, class: &str, area: Area) -> Self {
        Self::of(layer, index, Item::new(Subject::SCENERY, class, area))
    }

    pub(super) fn of(layer: Layer, index: u64, item: Item) -> Self {
        let selects = Some(item.subject).filter(|subject| subject.is_selectable());
        Self { layer, index, item, curves: Vec::new(), selects, origin: None }
    }

    /// Lower ones are drawn first. No two pieces of a drawing have the same.
    pub fn depth(&self) -> u64 {
        (self.layer as u64) << 56 | self.index
    }

    pub(super) fn curve(&mut self, class: &'static str, path: String) {
        self.curves.push(Curve { class, path });
    }
}

impl Drawing {
    pub(super) fn sort(&mut self) {
        let order = order_of(&mut self.pieces.iter().map(Piece::depth));
        let mut pieces: Vec<Option<Piece>> = self.pieces.drain(..).map(Some).collect();
        self.pieces = order.into_iter().filter_map(|index| pieces[index].take()).collect();
    }

    /// Without its words, or the pills that they stand on.
    pub(crate) fn wordless(mut self) -> Self {
        for piece in &mut self.pieces {
            let mut shapes = Vec::new();
            for shape in piece.item.shapes.drain(..) {
                match shape {
                    Shape::Text { class: super::ON_PILL, .. } => drop(shapes.pop()),
                    Shape::Text { .. } => {}
                    Shape::Rect { .. } => shapes.push(shape),
                }
            }
            piece.item.shapes = shapes;
        }
        self
    }

    /// Where something in the cluster is drawn.
    pub(super) fn area_of(&self, subject: Subject) -> Option<Area> {
        self.pieces.iter().find(|piece| piece.item.subject == subject).map(|piece| piece.item.area)
    }
}

impl From<Picture> for Drawing {
    fn from(picture: Picture) -> Self {
        let piece = |(item, place): (Item, u64)| {
            // The overview's cells have no class, and those of Fargate share their zone's subject.
            let (layer, index) = match item.subject {
                _ if item.class.is_empty() => (Layer::Host, place),
                Subject::Caption(_) | Subject::Zone(_) => (Layer::Zone, item.subject.depth()),
                Subject::Host(_) => (Layer::Host, item.subject.depth()),
                Subject::Task(..) => (Layer::Task, item.subject.depth()),
            };
            Piece::of(layer, index, item)
        };
        let pieces = picture.items.into_iter().zip(0..).map(piece).collect();
        Self { width: picture.width, height: picture.height, horizon: 0, pieces }
    }
}

/// An S that leaves one point and meets the other upright.
pub(super) fn swerve(from: Point, to: Point) -> String {
    let middle = (from.1 + to.1) / 2;
    format!("M{} {}C{} {middle} {} {middle} {} {}", from.0, from.1, from.0, to.0, to.0, to.1)
}

/// The point that is `percent` of the way along a [`swerve`].
pub(super) fn along_swerve(from: Point, to: Point, percent: i32) -> Point {
    let (gone, left) = (percent, 100 - percent);
    let across = gone * gone * (gone + 3 * left) / 1000;
    let down = (gone * gone * gone + 150 * gone * left) / 1000;
    (from.0 + (to.0 - from.0) * across / 1000, from.1 + (to.1 - from.1) * down / 1000)
}

/// A ✕ that reaches `arm` each way from its middle.
pub(super) fn cross((x, y): Point, arm: i32) -> String {
    let side = 2 * arm;
    format!("M{} {}l{side} {side}m0 -{side}l-{side} {side}", x - arm, y - arm)
}
