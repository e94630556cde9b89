//! What passes between the two layers: reports going up to the slots, and orders coming down.

use super::drawing::{Cue, Drawing, Layer, Piece, Point, swerve};
use super::outlook::SlotPlace;
use super::{Area, Scene, Subject, colour_class};
use crate::timeline::Phase;
use crate::world::Condition;

/// More lines than this are a blur.
const MOST_LINES: usize = 24;

/// From a slot to its block. One that lies under others is met at its side, so that the line plainly ends at it.
struct Wire {
    slot: Point,
    bend: Point,
    block: Point,
}

impl Wire {
    fn new(slot: Area, block: Area, drawing: &Drawing) -> Self {
        let blocks = drawing.pieces.iter().filter(|piece| piece.layer == Layer::Task).map(|piece| piece.item.area);
        let is_above = |other: &Area| other.x == block.x && other.y < block.y;
        let slot = (slot.x + slot.width / 2, slot.y + slot.height);
        let on_top = (block.x + block.width / 2, block.y);
        match blocks.filter(is_above).map(|other| other.y).min() {
            Some(top) => Self { slot, bend: (block.x - 8, top), block: (block.x, block.y + block.height / 2) },
            None => Self { slot, bend: on_top, block: on_top },
        }
    }

    fn up(&self) -> String {
        let Self { slot, bend, block } = *self;
        format!("M{} {}H{}V{}{}", block.0, block.1, bend.0, bend.1, swerve(bend, slot))
    }

    fn down(&self) -> String {
        let Self { slot, bend, block } = *self;
        format!("{}V{}H{}", swerve(slot, bend), block.1, block.0)
    }
}

pub(super) fn draw(scene: &Scene, cue: Cue, slots: &[SlotPlace], drawing: &mut Drawing) {
    let mut lines = Piece::new(Layer::Link, 0, "links", Area::new(0, 0, drawing.width, drawing.height));
    lines.item.add_class(colour_class(scene.service));
    let phase = if cue.is_quiet { None } else { scene.frame.phase_of(scene.service) };
    let stopped = scene.frame.pass.iter().flat_map(|pass| &pass.outcome.stopped);
    for slot in slots.iter().take(MOST_LINES) {
        let block = drawing.area_of(Subject::Task(scene.service, slot.task));
        let (Some(task), Some(block)) = (scene.world().task(scene.service, slot.task), block) else { continue };
        let wire = Wire::new(slot.area, block, drawing);
        let can_report = task.stopped_at.is_none() && task.is_wanted() && scene.world().agent_reports(task);
        match phase {
            Some(Phase::Observe) if task.condition == Condition::Unhealthy => lines.curve("link alarming", wire.up()),
            Some(Phase::Observe) if can_report => lines.curve("link", wire.up()),
            Some(Phase::Act) if stopped.clone().any(|each| each.task == slot.task) => {
                lines.curve("link stopping", wire.down())
            }
            _ => {}
        }
    }
    launch(scene, slots, &mut lines, drawing);
    if !lines.curves.is_empty() {
        drawing.pieces.push(lines);
    }
}

/// A new task flies from its slot. One that has none on show drops in from above.
fn launch(scene: &Scene, slots: &[SlotPlace], lines: &mut Piece, drawing: &mut Drawing) {
    let horizon = drawing.horizon;
    for piece in drawing.pieces.iter_mut().filter(|piece| piece.item.arriving) {
        let block = piece.item.area;
        let slot = slots.iter().find(|slot| piece.item.subject == Subject::Task(scene.service, slot.task));
        piece.origin = Some(slot.map_or(Area { y: horizon, ..block }, |slot| slot.area));
        if lines.curves.len() < MOST_LINES
            && let Some(SlotPlace { area, .. }) = slot
        {
            let from = (area.x + area.width / 2, area.y + area.height);
            lines.curve("link", swerve(from, (block.x + block.width / 4, block.y)));
        }
    }
}
