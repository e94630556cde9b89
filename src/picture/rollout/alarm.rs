//! The alarm as a cell for each bad minute that it needs.

use super::track::{BAR_HEIGHT, BAR_TOP, BASELINE};
use crate::phrase::Phrase;
use crate::picture::drawing::Piece;
use crate::picture::lettering::first_fitting;
use crate::picture::{Area, Scene};
use crate::say;
use crate::scenario::Percent;
use crate::world::{MINUTE, Release, RolloutState, Service, Watch};

/// With more minutes than this, one bar stands for them all.
const MOST_CELLS: u32 = 10;

pub(super) fn draw(scene: &Scene, service: &Service, release: &Release, piece: &mut Piece) {
    let needed = service.spec.alarm().minutes();
    let has_fired = matches!(release.watch, Watch::Fired(_));
    let is_going_badly = scene.frame.run.is_minute_going_badly(scene.service);
    let this_minute = if is_going_badly { scene.world().now % MINUTE } else { 0 };
    let bad_minutes = if has_fired { needed } else { service.bad_minutes.min(needed) };
    let bad_seconds = (bad_minutes * MINUTE + this_minute).min(needed * MINUTE);

    let width = piece.item.area.width;
    let cells = if needed > MOST_CELLS { 1 } else { needed };
    let pitch = (width + 2) / cells as i32;
    let cell_seconds = needed * MINUTE / cells;
    for index in 0..cells {
        let cell = Area::new(index as i32 * pitch, BAR_TOP, pitch - 2, BAR_HEIGHT);
        let filled = bad_seconds.saturating_sub(index * cell_seconds).min(cell_seconds);
        piece.item.rect("track", cell, 2);
        piece.item.rect("use", Area { width: (cell.width as u32 * filled / cell_seconds) as i32, ..cell }, 2);
    }

    let (class, names) = names(scene, service, release, bad_minutes);
    let names: Vec<String> = names.into_iter().chain([say!("alarm.name")]).map(|name| scene.say(name)).collect();
    piece.item.label = names[0].clone();
    piece.item.text(class, 0, BASELINE, first_fitting(names, 11, width + 4));
}

fn names(scene: &Scene, service: &Service, release: &Release, bad_minutes: u32) -> (&'static str, Vec<Phrase>) {
    let alarm = service.spec.alarm();
    let limit = alarm.threshold();
    let needed = alarm.minutes();
    let failing = scene.frame.run.flow(scene.service).map_or(Percent::NONE, |flow| flow.failing_share);
    let is_deploying = service.current().rollout == RolloutState::InProgress;
    match release.watch {
        Watch::Fired(_) => ("bad name small", vec![say!("alarm.fired")]),
        Watch::Ignored if is_deploying => ("note small", vec![say!("alarm.ignored"), say!("alarm.ignored_briefly")]),
        _ if bad_minutes == needed && !is_deploying => {
            ("bad name small", vec![say!("alarm.late"), say!("alarm.fired")])
        }
        _ if bad_minutes > 0 || failing > limit => {
            let (n, of) = (bad_minutes, needed);
            let briefly =
                [say!("alarm.filling_minutes", n = n, of = of), say!("alarm.filling_briefly", n = n, of = of)];
            ("bad small", [say!("alarm.filling", n = n, of = of)].into_iter().chain(briefly).collect())
        }
        _ if failing > Percent::NONE => {
            let briefly = say!("alarm.under_briefly", failing = failing, limit = limit);
            ("warn small", vec![say!("alarm.under", failing = failing, limit = limit), briefly])
        }
        _ => ("note small", vec![say!("alarm.quiet", limit = limit, n = needed)]),
    }
}
