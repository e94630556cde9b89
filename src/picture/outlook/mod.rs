//! The top layer: a loop as a ring, and what it last saw as a row of slots.
//!
//! `scheduler` and `watchdog` each describe their loop as an [`Outlook`]; `ring` and `row` draw it.

mod lag;
mod ring;
mod row;
mod scheduler;
mod slots;
mod watchdog;

use super::drawing::{Cue, Drawing, Layer, Piece};
use super::lettering::first_fitting;
use super::scene::Scene;
use super::{Area, fitted, pill_width, text_width};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::Seconds;
use crate::timeline::Phase;

/// What a loop has in mind.
struct Outlook {
    /// The layer's name, the fullest wording first.
    names: [Phrase; 2],
    dial: Dial,
    slots: Vec<Slot>,
    limits: Option<Limits>,
    sum: Option<Sum>,
    tag: Option<Tag>,
}

/// Where the loop is in its turn.
enum Dial {
    /// In a phase, with a word or a number for what that comes to.
    At(Phase, Phrase),
    /// Between two looks.
    Resting(Countdown),
    /// A throttle or a cooldown keeps it from acting.
    Held(Countdown),
    /// It has nothing left to look at.
    Blind,
}

#[derive(Clone, Copy)]
struct Countdown {
    left: Seconds,
    whole: Seconds,
}

struct Slot {
    /// The task in it.
    task: Option<u32>,
    class: String,
    /// What it could say, the fullest wording first.
    labels: Vec<String>,
    /// How far its task has come toward being healthy, in percent.
    progress: Option<u32>,
    /// Its task has gone bad since it was seen.
    is_unseen: bool,
    /// The zone or instance that it belongs to, which is named under each run of slots.
    group: Option<String>,
}

#[derive(Clone, Copy)]
struct Limits {
    floor: u32,
    ceiling: u32,
}

/// The difference, worked out.
struct Sum {
    figures: Phrase,
    terms: Phrase,
    tone: Tone,
}

/// A remark on a slot, or on the whole row: that it is out of date, or why it is left as it is.
struct Tag {
    slot: Option<usize>,
    words: Phrase,
    tone: Tone,
}

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Quiet,
    Plain,
    Warning,
    Bad,
}

/// Where a task's slot was drawn.
pub(super) struct SlotPlace {
    pub task: u32,
    pub area: Area,
}

impl Slot {
    fn empty(class: &str, labels: Vec<String>) -> Self {
        Self { task: None, class: class.to_owned(), labels, progress: None, is_unseen: false, group: None }
    }
}

impl Countdown {
    /// To the next multiple of `period`. It is 0 while that second's turn is still to come.
    fn to_turn(now: Seconds, period: Seconds, is_due_now: bool) -> Self {
        let next = if is_due_now { now } else { now + 1 };
        Self { left: next.next_multiple_of(period) - now, whole: period }
    }
}

const WIDE_HEIGHT: i32 = 122;
const NARROW_HEIGHT: i32 = 100;
/// What the ring and the sum take of a wide layer.
const RING_WIDTH: i32 = 206;
const SUM_WIDTH: i32 = 170;
const LONG_SUM_WIDTH: i32 = 220;

pub(super) fn draw(scene: &Scene, cue: Cue, drawing: &mut Drawing) -> Vec<SlotPlace> {
    let outlook = match scene.frame.look_of(scene.service) {
        Some(look) => watchdog::outlook(scene, look),
        None => scheduler::outlook(scene, cue),
    };
    let margin = scene.margin() + 4;
    let (room, heading) = if scene.is_wide() {
        let sum_width = if outlook.slots.len() < 100 { SUM_WIDTH } else { LONG_SUM_WIDTH };
        let room = Area::new(RING_WIDTH, 32, scene.width - RING_WIDTH - sum_width - margin, 46);
        (room, Area::new(RING_WIDTH, 6, scene.width - RING_WIDTH - margin, 20))
    } else {
        (Area::new(76, 28, scene.width - 76 - margin, 36), Area::new(margin, 0, scene.width - 2 * margin, 20))
    };
    drawing.height = if scene.is_wide() { WIDE_HEIGHT } else { NARROW_HEIGHT };
    drawing.pieces.push(ring::draw(scene, &outlook.dial, cue.is_quiet));
    let areas = row::draw(scene, &outlook, room, drawing);
    let row_end = areas.last().map_or(room.x, |last| last.x + last.width);
    draw_heading(scene, &outlook, heading, drawing);
    if scene.is_wide()
        && let Some(sum) = outlook.sum.as_ref()
    {
        draw_sum(scene, sum, Area { x: row_end + 26, width: scene.width - margin - row_end - 26, ..room }, drawing);
    }
    if let Some(tag) = &outlook.tag {
        let whole_row = Area { width: row_end - room.x, ..room };
        draw_tag(scene, tag, tag.slot.and_then(|slot| areas.get(slot).copied()).unwrap_or(whole_row), room, drawing);
    }
    let place = |(slot, area): (&Slot, Area)| Some(SlotPlace { task: slot.task?, area });
    outlook.slots.iter().zip(areas).filter_map(place).collect()
}

fn sum_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Quiet => "sum settled",
        Tone::Plain => "sum",
        Tone::Warning | Tone::Bad => "sum open",
    }
}

/// The layer's name, with the sum beside it where there is no room for that beside the slots.
fn draw_heading(scene: &Scene, outlook: &Outlook, area: Area, drawing: &mut Drawing) {
    let sum = if scene.is_wide() { None } else { outlook.sum.as_ref() };
    let mut piece = Piece::new(Layer::Heading, 0, sum.map_or("heading", |sum| sum_class(sum.tone)), area);
    let mut room = area.width;
    let names = outlook.names.clone().map(|name| scene.say(name));
    if let Some(sum) = sum {
        let figures = scene.say(sum.figures.clone());
        let terms = scene.say(sum.terms.clone());
        room -= text_width(&figures, 15) + 4;
        piece.item.text("figures small end", area.width, 16, figures);
        if text_width(&terms, 10) + text_width(&names[1], 12) + 6 <= room {
            piece.item.text("note state end", room, 16, terms.clone());
            room -= text_width(&terms, 10);
        }
    }
    // The sum's width changes with each phase, and the name must not flip with it.
    let wordings = names.into_iter().skip(usize::from(scene.is_narrow()));
    piece.item.text("eyebrow", 0, 16, first_fitting(wordings, 11, room));
    piece.item.label = scene.say(in_words(outlook));
    drawing.pieces.push(piece);
}

/// The layer for a screen reader. Its tag has a label of its own.
fn in_words(outlook: &Outlook) -> Phrase {
    let name = outlook.names[0].clone();
    let Some(sum) = &outlook.sum else { return name };
    let labels = outlook.slots.iter().filter_map(|slot| slot.labels.first()).take(row::MOST_SLOTS);
    say!(
        "outlook.label",
        name = name,
        slots = Arg::list(labels),
        terms = sum.terms.clone(),
        figures = sum.figures.clone()
    )
}

fn draw_sum(scene: &Scene, sum: &Sum, area: Area, drawing: &mut Drawing) {
    let mut piece = Piece::new(Layer::Sum, 0, sum_class(sum.tone), area);
    let figures = scene.say(sum.figures.clone());
    let (class, size) = if text_width(&figures, 25) <= area.width { ("figures", 25) } else { ("figures small", 14) };
    piece.item.text(class, 0, 21, fitted(&figures, size, area.width));
    piece.item.text("note", 0, 38, fitted(&scene.say(sum.terms.clone()), 11, area.width));
    drawing.pieces.push(piece);
}

fn draw_tag(scene: &Scene, tag: &Tag, under: Area, room: Area, drawing: &mut Drawing) {
    let words = fitted(&scene.say(tag.words.clone()), 11, scene.width - room.x - 20);
    let width = pill_width(&words);
    let x = (under.x + (under.width - width) / 2).min(scene.width - scene.margin() - width).max(room.x - 4);
    let mut piece = Piece::new(Layer::Tag, 0, "remarked", Area::new(x, room.y + room.height - 3, width, 18));
    let class = match tag.tone {
        Tone::Quiet | Tone::Plain => "lost",
        Tone::Warning => "late",
        Tone::Bad => "refused",
    };
    if tag.slot.is_some() {
        // It points at its slot, as it may be wider than several.
        let tip = (under.x + under.width / 2 - x).clamp(12, width - 12);
        piece.curve(class, format!("M{tip} -5l6 6h-12z"));
    }
    piece.item.label = words.clone();
    piece.item.pill(class, width / 2, 0, words);
    drawing.pieces.push(piece);
}
