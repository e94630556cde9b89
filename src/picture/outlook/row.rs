//! Slots side by side, or as one bar when there are too many, with the floor and the ceiling marked on them.

use super::{Limits, Outlook, Slot};
use crate::picture::drawing::{Drawing, Layer, Piece};
use crate::picture::lettering::first_fitting;
use crate::picture::{Area, Scene, Subject, colour_class, ending, task, text_width};
use crate::say;

pub(super) const MOST_SLOTS: usize = 24;
const NARROWEST: i32 = 17;
const WIDEST: i32 = 104;
/// The baseline of the words under the row, from its foot. A tag fits between.
const CAPTIONS: i32 = 28;
/// Marks that are closer than this have short labels.
const ROOM_FOR_WORDS: i32 = 170;

/// Gives each slot's place.
pub(super) fn draw(scene: &Scene, outlook: &Outlook, room: Area, drawing: &mut Drawing) -> Vec<Area> {
    let slots = &outlook.slots;
    let areas = match spaced(slots, room) {
        Some(areas) => {
            drawing
                .pieces
                .extend(slots.iter().zip(&areas).zip(0..).map(|((slot, &area), at)| block(scene, slot, area, at)));
            draw_groups(slots, &areas, drawing);
            areas
        }
        None => draw_bar(scene, slots, room, drawing),
    };
    if let Some(limits) = outlook.limits {
        draw_limits(scene, limits, &areas, room, drawing);
    }
    areas
}

/// `None` if they would be too narrow to tell apart.
fn spaced(slots: &[Slot], room: Area) -> Option<Vec<Area>> {
    let count = slots.len().max(1) as i32;
    let gap = if room.width / count < 50 { 3 } else { 7 };
    let groups = slots.chunk_by(|a, b| a.group == b.group).count() as i32;
    let between_groups = if groups < count { 10 } else { 0 };
    let width = ((room.width + gap - between_groups * (groups - 1).max(0)) / count - gap).min(WIDEST);
    if slots.len() > MOST_SLOTS || width < NARROWEST {
        return None;
    }
    let mut areas = Vec::new();
    let mut x = room.x;
    for group in slots.chunk_by(|a, b| a.group == b.group) {
        for _ in group {
            areas.push(Area { x, width, ..room });
            x += width + gap;
        }
        x += between_groups;
    }
    Some(areas)
}

fn block(scene: &Scene, slot: &Slot, area: Area, place: u64) -> Piece {
    let class = ["slot ", &slot.class, " ", colour_class(scene.service)].concat();
    let mut piece = match slot.task {
        Some(number) => Piece::new(Layer::Slot, number.into(), &class, area),
        None => Piece::new(Layer::Gap, place, &class, area),
    };
    piece.selects = slot.task.map(|number| Subject::Task(scene.service, number));
    piece.item.backdrop("block", if area.width < 30 { 4 } else { 7 });
    if let Some(percent) = slot.progress {
        task::draw_progress(&mut piece.item, percent);
    }
    let (size, class) = if area.width < 70 { (11, "label small middle") } else { (13, "label middle") };
    let label = first_fitting(slot.labels.iter().cloned().chain([String::new()]), size, area.width - 4);
    piece.item.text(class, area.width / 2, area.height / 2 + 4, label);
    piece
}

fn draw_groups(slots: &[Slot], areas: &[Area], drawing: &mut Drawing) {
    let mut first = 0;
    for group in slots.chunk_by(|a, b| a.group == b.group) {
        let (start, end) = (areas[first], areas[first + group.len() - 1]);
        let area = Area::new(start.x, start.y + start.height, end.x + end.width - start.x, CAPTIONS + 4);
        if let Some(name) = &group[0].group {
            let mut piece = Piece::new(Layer::Heading, 2 + first as u64, "grouping", area);
            piece.curve("bracket", format!("M1 9v4h{}v-4", area.width - 2));
            piece.item.text("note small middle", area.width / 2, CAPTIONS - 2, ending(name, 10, area.width + 8));
            drawing.pieces.push(piece);
        }
        first += group.len();
    }
}

/// Slots that look alike become one stretch of the bar, with their count on it.
fn draw_bar(scene: &Scene, slots: &[Slot], room: Area, drawing: &mut Drawing) -> Vec<Area> {
    let x = |count: usize| room.x + (count * room.width as usize / slots.len()) as i32;
    let mut stretches: Vec<(&Slot, usize)> = Vec::new();
    for slot in slots {
        match stretches.iter_mut().find(|(first, _)| first.class == slot.class) {
            Some((_, count)) => *count += 1,
            None => stretches.push((slot, 1)),
        }
    }
    let mut before = 0;
    for (&(first, count), place) in stretches.iter().zip(0..) {
        let area = Area { x: x(before), width: (x(before + count) - x(before) - 1).max(2), ..room };
        let stretch = Slot::empty(&first.class, vec![scene.say(say!("just", it = count))]);
        drawing.pieces.push(block(scene, &stretch, area, place));
        before += count;
    }
    (0..slots.len()).map(|index| Area { x: x(index), width: (x(index + 1) - x(index)).max(1), ..room }).collect()
}

/// Each mark stands after that many slots.
fn draw_limits(scene: &Scene, limits: Limits, areas: &[Area], room: Area, drawing: &mut Drawing) {
    let Limits { floor, ceiling } = limits;
    let after = |count: u32| match (count as usize).min(areas.len()).checked_sub(1) {
        Some(last) => areas[last].x + areas[last].width + areas.get(last + 1).map_or(3, |next| gap(areas[last], *next)),
        None => room.x - 3,
    };
    let marks = if floor == ceiling {
        vec![("limit-mark floor-mark", floor, say!("outlook.no_slack", n = floor))]
    } else if after(ceiling) - after(floor) < ROOM_FOR_WORDS {
        vec![
            ("limit-mark", ceiling, say!("outlook.ceiling_briefly", n = ceiling)),
            ("limit-mark floor-mark", floor, say!("outlook.floor_briefly", n = floor)),
        ]
    } else {
        vec![
            ("limit-mark", ceiling, say!("outlook.ceiling", n = ceiling)),
            ("limit-mark floor-mark", floor, say!("outlook.floor", n = floor)),
        ]
    };
    let mut free_to = scene.width - scene.margin();
    for ((class, count, words), index) in marks.into_iter().zip(0..) {
        let x = after(count);
        let words = scene.say(words);
        let width = text_width(&words, 13);
        // The ring's own label is to the left of the row.
        let left = (x - width / 2).max(room.x - 8).min(free_to - width);
        free_to = left - 6;
        let area = Area::new(x - 1, room.y - 5, 2, room.height + CAPTIONS + 8);
        let mut piece = Piece::new(Layer::Limit, index, class, area);
        piece.item.rect("post", Area::new(0, 0, 2, room.height + CAPTIONS - 7), 1);
        piece.item.text("small middle", left + width / 2 - area.x, room.height + CAPTIONS + 5, words);
        drawing.pieces.push(piece);
    }
}

/// Half of the space between two slots.
fn gap(left: Area, right: Area) -> i32 {
    (right.x - left.x - left.width + 1) / 2
}
