//! The throttle's attempts on a strip, to scale, above those of a loop that has no throttle.

use super::drawing::{Drawing, Layer, Piece, cross};
use super::lettering::first_fitting;
use super::scene::Scene;
use super::{Area, text_width};
use crate::phrase::Arg;
use crate::say;
use crate::scenario::{Action, Effect, Seconds};
use crate::scheduler::Throttle;
use crate::world::StopReason;

pub(super) const HEIGHT: i32 = 58;
const MOST_ROUNDS: u32 = 8;
/// The strip spans at least this long, so that the first pauses are seen to grow on one scale.
const LEAST_SPAN: Seconds = 100;
const THROTTLED_ROW: i32 = 20;
const FREE_ROW: i32 = 43;
const LABEL_GAP: i32 = 6;
/// Crosses that are closer than this are drawn as ticks.
const CROSS_PITCH: i32 = 8;

/// One failed round, and the pause that it earned.
struct Round {
    failed_at: Seconds,
    pause: Seconds,
}

/// Whether the scenario breaks an image, and so will want the room.
pub(super) fn is_expected(scene: &Scene) -> bool {
    scene.frame.run.script().scenario().ever_behaves(|behavior| behavior.fails_to_start())
}

/// From a launch to its failure. A try that finds no place fails at once.
fn attempt_seconds(scene: &Scene, throttle: Throttle) -> Seconds {
    let recent = scene.world().history.tasks.iter().rev().take_while(|task| task.stopped_at >= Some(throttle.since));
    let failed = recent
        .filter(|task| task.service() == scene.service && task.stop_reason == Some(StopReason::FailedToStart))
        .find(|task| task.stopped_at == Some(throttle.since));
    failed.map_or(0, |task| throttle.since - task.created_at)
}

/// The latest rounds, oldest first. Each began at the first pass after the pause before it.
fn rounds(scene: &Scene, throttle: Throttle, attempt: Seconds) -> Vec<Round> {
    let timings = &scene.world().timings;
    let mut rounds = vec![Round { failed_at: throttle.since, pause: throttle.pause() }];
    for round in (1..throttle.rounds).rev().take(MOST_ROUNDS as usize - 1) {
        let pause = timings.throttle_pause(round);
        let cycle = (attempt + pause).max(1).next_multiple_of(timings.loop_period());
        rounds.insert(0, Round { failed_at: rounds[0].failed_at.saturating_sub(cycle), pause });
    }
    rounds
}

/// When the image was repaired, if it is whole now. A loop with no pauses wastes no launch after that.
fn repaired_at(scene: &Scene, throttle: Throttle) -> Option<Seconds> {
    let world = scene.world();
    let revision = &world.services[scene.service].current().revision;
    if throttle.by_placement || world.task_behavior(revision).fails_to_start() {
        return None;
    }
    let changes_image = |action: &&Action| matches!(&action.effect, Effect::SetBehavior { task_definition, .. } if *task_definition == revision.key);
    let changes = scene.frame.run.script().scenario().actions.iter().filter(changes_image);
    changes.map(|action| action.at).filter(|&at| at <= world.now).max()
}

/// Draws it while the followed service's launches keep failing, and gives the height that it took.
pub(super) fn draw(scene: &Scene, drawing: &mut Drawing) -> i32 {
    let world = scene.world();
    let Some(throttle) = scene.throttle() else { return 0 };
    let attempt = attempt_seconds(scene, throttle);
    let rounds = rounds(scene, throttle, attempt);
    let margin = scene.margin() + 4;
    let area = Area::new(margin, drawing.height, scene.width - 2 * margin, HEIGHT);
    let mut piece = Piece::new(Layer::Strip, 0, "strip", area);

    let names = [say!("strip.tries"), say!("strip.unthrottled")].map(|name| scene.say(name));
    let left = names.iter().map(|name| text_width(name, 11)).max().unwrap_or(0) + 8;
    let track = area.width - left - 36;
    let start = rounds[0].failed_at;
    let span = (throttle.until.max(world.now) + attempt - start).max(LEAST_SPAN);
    let x = |second: Seconds| left + (u64::from(second - start) * track as u64 / u64::from(span)) as i32;
    piece.curve("axis", format!("M{left} {THROTTLED_ROW}h{track}"));
    draw_pauses(scene, &rounds, &x, &mut piece);
    piece.curve("failure", rounds.iter().map(|round| cross((x(round.failed_at), THROTTLED_ROW), 3)).collect());

    let cycle = attempt.max(1).next_multiple_of(world.timings.loop_period());
    let last_failure = repaired_at(scene, throttle).map_or(world.now, |at| world.now.min(at + attempt.max(1) - 1));
    let unthrottled = last_failure.saturating_sub(start) / cycle + 1;
    let is_dense = x(start + cycle) - left < CROSS_PITCH;
    let mut places: Vec<i32> = (0..unthrottled).map(|round| x(start + round * cycle)).collect();
    places.dedup();
    let mark = |x: i32| if is_dense { format!("M{x} {}v8", FREE_ROW - 4) } else { cross((x, FREE_ROW), 2) };
    piece.curve("failure spared", places.into_iter().map(mark).collect());

    let [tries, free] = names;
    piece.item.label = scene.say(say!("strip.label", n = rounds.len(), without = unthrottled));
    piece.item.text("name small", 0, THROTTLED_ROW + 4, tries);
    piece.item.text("note small", 0, FREE_ROW + 4, free);
    piece.item.text("title end", area.width, THROTTLED_ROW + 5, rounds.len().to_string());
    piece.item.text("title note end", area.width, FREE_ROW + 5, unthrottled.to_string());
    drawing.pieces.push(piece);
    drawing.height += HEIGHT;
    HEIGHT
}

fn draw_pauses(scene: &Scene, rounds: &[Round], x: &dyn Fn(Seconds) -> i32, piece: &mut Piece) {
    let now = scene.world().now;
    let mut labelled_to = 0;
    for round in rounds.iter().filter(|round| round.pause > 0) {
        let (from, until) = (x(round.failed_at) + 5, round.failed_at + round.pause);
        let bar = |to: Seconds| Area::new(from, THROTTLED_ROW - 4, (x(to) - from).max(2), 8);
        piece.item.rect("pause", bar(until), 4);
        piece.item.rect("pause served", bar(until.min(now)), 4);
        let labels = [say!("duration.s", s = round.pause), say!("just", it = round.pause)];
        let long = say!("just", it = Arg::Duration(round.pause));
        let labels = [long].into_iter().chain(labels).map(|label| scene.say(label));
        let label = first_fitting(labels, 11, (x(until) - from + 12).max(24));
        let middle = from + bar(until).width / 2;
        let half = text_width(&label, 11) / 2;
        if middle - half > labelled_to {
            labelled_to = middle + half + LABEL_GAP;
            piece.item.text("warn small middle", middle, THROTTLED_ROW - 9, label);
        }
    }
}
