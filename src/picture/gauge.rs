//! What each worker really holds, as a bar against its reservation, the watchdog's limit and the host's.

use super::scene::{GAP, Scene, ZONE_HEADER};
use super::{Area, Item, Picture, Subject, colour_class, fitted, text_width};
use crate::say;
use crate::text::watchdog::activity;
use crate::world::{Activity, Worker};

const MOST_ROWS: usize = 6;
const ROW: i32 = 44;
const BAR: i32 = 20;
const LINE: i32 = 15;

/// A panel for the followed service's workers, under whatever the picture has so far.
pub(super) fn draw(scene: &Scene, picture: &mut Picture) {
    let world = scene.world();
    let Some(service) = world.services.get(scene.service) else { return };
    let Some(jobs) = &service.spec.jobs else { return };
    let (crew, host_limit, track) = (&service.crew, jobs.host_limit(), scene.width - 2 * GAP);
    let x = |mb: u64| (mb.min(host_limit.into()) * track as u64 / u64::from(host_limit)) as i32;
    let (top, limit) = (picture.height, service.spec.watchdog.map(|rule| rule.limit()));
    let reserved = service.current().revision.needs.memory;
    let marks = [
        Some((u64::from(reserved) * (1 << 20) / 1_000_000, "mark", "note", say!("gauge.reserved", mib = reserved))),
        limit.map(|mb| (mb.into(), "mark limit", "warn", say!("gauge.limit", mb = mb))),
        Some((host_limit.into(), "mark host", "bad", say!("gauge.host", mb = host_limit))),
    ];

    let mut panel = Item::new(Subject::GAUGES, "zone gauges", Area::new(0, top, scene.width, 0));
    let queue = scene.say(say!("gauge.queue", n = crew.queue));
    let room = track - text_width(&queue, 12);
    panel.text("title", GAP, 22, fitted(&scene.say(say!("gauge.title")), 14, room));
    panel.text(if crew.queue > 0 { "warn end" } else { "note end" }, GAP + track, 22, queue);
    let (totals, mut y) = (world.memory_in_use(world.now), ZONE_HEADER);
    for (worker, index) in crew.workers.iter().take(MOST_ROWS).zip(0..) {
        let mb = worker.mb(world.now);
        let class = look(worker, limit.is_some_and(|limit| mb > limit));
        let mut row = Item::new(Subject::gauge(index), class, Area::new(GAP, top + y, track, ROW));
        row.add_class(colour_class(scene.service));
        let bar = |width: i32| Area::new(0, ROW - BAR - 4, width, BAR);
        row.rect("box", bar(track), 4);
        // Its neighbours on the host count toward the same limit.
        row.rect("track", bar(x(worker.host.map_or(mb.into(), |host| totals[host]))), 4);
        row.rect("use", bar(x(mb.into())), 4);
        for (mb, class, ..) in marks.iter().flatten() {
            row.rect(class, Area::new(x(*mb) - 1, ROW - BAR - 7, 2, BAR + 9), 0);
        }
        let state = scene.say(say!("worker.state", who = service.task_id(worker.task), state = activity(worker)));
        row.text("", 0, 12, fitted(&state, 12, track - 90));
        row.text("title end", track, 12, scene.say(say!("worker.mb", mb = mb)));
        picture.items.push(row);
        y += ROW;
    }
    if !crew.workers.is_empty() {
        // Labels that would collide take a line each.
        let mut taken = 0;
        for (mb, _, class, label) in marks.into_iter().flatten() {
            let label = scene.say(label);
            let width = text_width(&label, 12);
            let left = (x(mb) - width / 2).min(track - width).max(0);
            y += if left < taken { LINE } else { 0 };
            taken = left + width + GAP;
            if x(mb) == track {
                panel.text(if class == "bad" { "bad end" } else { "note end" }, GAP + track, y + LINE, label);
            } else {
                panel.text(class, GAP + left, y + LINE, label);
            }
        }
        y += LINE + 3;
    }
    let shares_host = |worker: &Worker| worker.host.is_some_and(|host| totals[host] > worker.mb(world.now).into());
    if crew.workers.iter().any(shares_host) {
        y += LINE;
        panel.text("note small", GAP, y, fitted(&scene.say(say!("gauge.neighbours")), 11, track));
    }
    let hidden = crew.workers.len().saturating_sub(MOST_ROWS);
    let note = if hidden > 0 { say!("gauge.more", n = hidden) } else { say!("gauge.model") };
    panel.text("note small", GAP, y + LINE, fitted(&scene.say(note), 11, track));
    panel.area.height = y + LINE + GAP;
    let texts = std::mem::take(&mut panel.shapes);
    panel.backdrop("ground", 9);
    panel.shapes.extend(texts);
    picture.height += panel.area.height + GAP;
    picture.items.push(panel);
}

fn look(worker: &Worker, over: bool) -> &'static str {
    match worker.activity {
        Activity::Frozen => "gauges frozen",
        Activity::Restarting { .. } => "gauges restarting",
        _ if over => "gauges over",
        _ => "gauges",
    }
}
