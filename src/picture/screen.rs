//! The three layers, top to bottom: what the scheduler sees, what is really there, and the users.

use super::drawing::{Cue, Drawing, Layer, Piece, Share};
use super::{Area, Scene, audition, links, outlook, rollout, stage, strip, text_width, users};
use crate::phrase::Phrase;
use crate::say;

/// A page draws at the widest of these that fits, and scales that up. A poster made ahead of time is then exactly as
/// tall as the player that takes its place. `static/embed/loopscope.js` has the same list.
pub const WIDTHS: [i32; 10] = [280, 320, 342, 400, 480, 580, 700, 840, 958, 1140];

const HEADING: i32 = 22;
const STACKED_SAVING: i32 = 26;

/// The width to draw at, to fill `room` pixels.
pub fn width_for(room: i32) -> i32 {
    WIDTHS.into_iter().rfind(|&width| width <= room).unwrap_or(WIDTHS[0])
}

pub fn screen(scene: &Scene, cue: Cue) -> Drawing {
    let mut drawing = Drawing { width: scene.width, ..Drawing::default() };
    let mut slots = Vec::new();
    // The strip takes its room from the instances, so that nothing under the picture moves when it appears.
    let mut spare_height = if strip::is_expected(scene) { strip::HEIGHT } else { 0 };
    if cue.share != Share::Whole {
        spare_height = -STACKED_SAVING;
    }
    if cue.shows_scheduler {
        slots = outlook::draw(scene, cue, &mut drawing);
        rollout::draw(scene, &mut drawing);
        spare_height -= strip::draw(scene, &mut drawing);
        draw_backdrop(&mut drawing);
    } else if cue.shows_cluster {
        rollout::draw(scene, &mut drawing);
    }
    if cue.shows_cluster {
        if !stage::is_paired(scene.world(), cue) {
            draw_heading(scene, cue, &mut drawing);
        }
        draw_cluster(scene, cue, spare_height, &mut drawing);
        links::draw(scene, cue, &slots, &mut drawing);
    }
    if cue.shows_users {
        users::draw(scene, cue, &mut drawing);
    }
    drawing.sort();
    drawing
}

fn draw_backdrop(drawing: &mut Drawing) {
    drawing.horizon = drawing.height;
    let mut piece = Piece::new(Layer::Backdrop, 1, "above", Area::new(0, 0, drawing.width, drawing.height));
    piece.item.backdrop("sky", 0);
    piece.item.rect("rule", Area::new(0, drawing.height - 1, drawing.width, 1), 0);
    drawing.pieces.push(piece);
}

/// The layer's name, and beside it the rule that is being applied. Where only one fits, the rule has the line.
fn draw_heading(scene: &Scene, cue: Cue, drawing: &mut Drawing) {
    let margin = scene.margin() + 4;
    let area = Area::new(margin, drawing.height, scene.width - 2 * margin, HEADING);
    let mut piece = Piece::new(Layer::Heading, 1, "heading", area);
    let name = scene.say(say!("stage.really"));
    let rule =
        audition::remark(scene, cue).map(|it| (if scene.survey.is_some() { "good end" } else { "note end" }, it));
    let (class, remark) = standing_remark(scene).or(rule).map_or(("", String::new()), |it| (it.0, scene.say(it.1)));
    if text_width(&name, 12) + text_width(&remark, 11) <= area.width {
        piece.item.text("eyebrow", 0, 16, name);
    }
    if !remark.is_empty() {
        piece.item.text(class, area.width, 16, super::fitted(&remark, 11, area.width));
    }
    drawing.pieces.push(piece);
    drawing.height += HEADING;
}

/// What the cluster does not show, though it explains what happens there.
fn standing_remark(scene: &Scene) -> Option<(&'static str, Phrase)> {
    let service = scene.world().services.get(scene.service)?;
    if scene.world().task_behavior(&service.current().revision).fails_to_start() {
        return Some(("bad name small end", say!("stage.broken_image")));
    }
    service.spec.is_daemon().then(|| ("good end", say!("stage.one_each")))
}

fn draw_cluster(scene: &Scene, cue: Cue, spare_height: i32, drawing: &mut Drawing) {
    let margin = scene.margin();
    let inside = Scene { width: scene.width - 2 * margin, ..*scene };
    let mut cluster = Drawing::from(stage::cluster(&inside, cue, spare_height));
    for piece in &mut cluster.pieces {
        piece.item.area.x += margin;
        piece.item.area.y += drawing.height;
    }
    drawing.pieces.append(&mut cluster.pieces);
    drawing.height += cluster.height + margin;
}
