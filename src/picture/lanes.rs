//! How the runs of a comparison share a width.

use super::{Cue, Drawing, Layer, Scene, Share, WIDTHS, screen, strip, width_for};
use crate::timeline::Frame;

/// From this width on, they stand side by side.
const SIDE_BY_SIDE: i32 = 620;
/// The narrowest that a cluster by itself is drawn.
const SLIMMEST: i32 = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lanes {
    pub across: i32,
    pub share: Share,
    /// The pixels that each has.
    pub room: i32,
}

impl Lanes {
    /// `gap` is between two of them, and `borders` is what each one's frame takes.
    pub fn new(count: usize, width: i32, gap: i32, borders: i32) -> Self {
        let across = if width >= SIDE_BY_SIDE { count as i32 } else { 1 };
        let share = match count as i32 / across {
            ..=1 => Share::Whole,
            2 => Share::Half,
            _ => Share::Third,
        };
        Self { across, share, room: (width + gap) / across - gap - borders }
    }

    /// One is under another.
    pub fn is_stacked(self) -> bool {
        self.share != Share::Whole
    }

    /// Too narrow for the scheduler's layer.
    fn is_slim(self) -> bool {
        self.across > 1 && self.room < WIDTHS[0]
    }

    /// Which layers to draw. Where room is short, what the runs did matters more than what they saw.
    pub fn cue(self, has_cards: bool, has_stage: bool, cue: Cue) -> Cue {
        let is_short_of_room = has_stage && (self.is_stacked() || self.is_slim());
        Cue {
            shows_scheduler: has_cards && !is_short_of_room,
            shows_cluster: has_stage,
            shows_users: has_stage,
            share: self.share,
            ..cue
        }
    }

    /// One run. With no instances to take its room from, the throttle's strip has its own from the start.
    pub fn draw(self, scene: &Scene, cue: Cue) -> Drawing {
        let mut drawing = screen(scene, cue);
        let is_compared = self.across > 1 || self.is_stacked();
        let lacks_strip = strip::is_expected(scene) && !drawing.pieces.iter().any(|piece| piece.layer == Layer::Strip);
        if is_compared && cue.shows_scheduler && !cue.shows_cluster && lacks_strip {
            drawing.height += strip::HEIGHT;
        }
        drawing
    }

    /// The width to draw at. The other layers need a phone's width, and are scaled down from that.
    pub fn drawn_width(self, frame: &Frame, service: usize, cue: Cue) -> i32 {
        let has_users = service < frame.world().services.len() && frame.run.traffic(service).is_some();
        let is_bare = !cue.shows_scheduler && !has_users;
        if self.is_slim() && is_bare { self.room.max(SLIMMEST) } else { width_for(self.room) }
    }
}
