//! The legs of a release side by side, each a bar that fills, with its name under it.

use super::legs::{Failure, Journey, Leg};
use crate::phrase::{Arg, Phrase};
use crate::picture::drawing::Piece;
use crate::picture::lettering::first_fitting;
use crate::picture::{Area, Scene};
use crate::say;

pub(super) const BAR_TOP: i32 = 4;
pub(super) const BAR_HEIGHT: i32 = 8;
pub(super) const BASELINE: i32 = 26;
const LEG_GAP: i32 = 5;
/// Parts that are narrower than this touch.
const NARROWEST_APART: i32 = 6;

pub(super) fn draw(scene: &Scene, journey: &Journey, piece: &mut Piece) {
    piece.item.add_class(if journey.failure.is_some() { "undone" } else { journey.class });
    let pitch = (piece.item.area.width + LEG_GAP) / journey.legs.len() as i32;
    for (index, leg) in journey.legs.iter().enumerate() {
        let area = Area::new(index as i32 * pitch, BAR_TOP, pitch - LEG_GAP, BAR_HEIGHT);
        draw_parts(leg, area, piece);
        let is_current = journey.current == Some(index);
        let (class, names) = match journey.failure {
            Some(failure) if is_current => ("bad name small", failed_names(leg, failure)),
            None if is_current => ("name small", current_names(leg)),
            _ => ("note small", leg.names.clone()),
        };
        let names: Vec<String> = names.into_iter().map(|name| scene.say(name)).collect();
        if is_current {
            piece.item.label = scene.say(say!("track.label", stage = &names[0]));
        }
        // Bold type is about a size wider.
        let size = if is_current { 12 } else { 11 };
        piece.item.text(class, area.x, BASELINE, first_fitting(names, size, area.width));
    }
}

fn draw_parts(leg: &Leg, area: Area, piece: &mut Piece) {
    let count = leg.parts.len() as i32;
    let gap = if area.width / count < NARROWEST_APART { 0 } else { 2 };
    let edge = |index: i32| area.x + (area.width + gap) * index / count;
    let radius = if count > 1 { gap } else { BAR_HEIGHT / 2 };
    for (index, &percent) in (0..).zip(&leg.parts) {
        let part = Area { x: edge(index), width: edge(index + 1) - edge(index) - gap, ..area };
        piece.item.rect("track", part, radius);
        piece.item.rect("use", Area { width: part.width * percent as i32 / 100, ..part }, radius);
    }
}

fn current_names(leg: &Leg) -> Vec<Phrase> {
    let with_time = |name: &Phrase| Some(say!("track.left", name = name.clone(), time = Arg::Duration(leg.left?)));
    leg.names.iter().filter_map(with_time).chain(leg.names.iter().cloned()).collect()
}

fn failed_names(leg: &Leg, failure: Failure) -> Vec<Phrase> {
    let (ending, briefly) = match failure {
        Failure::RolledBack => (say!("track.rolled_back"), say!("track.rolled_back_briefly")),
        Failure::Stuck => (say!("track.failed"), say!("track.failed")),
    };
    let name = leg.names[leg.names.len() - 1].clone();
    vec![say!("track.ended_at", ending = ending.clone(), name = name), ending, briefly]
}
