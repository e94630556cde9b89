//! An instance as a box, and its tasks as blocks as tall as what they reserve.

use super::scene::{Scene, visible_hosts};
use super::{Area, Item, Subject, ending, fitted, task, text_width};
use crate::placement::Verdict;
use crate::say;
use crate::text::about::{self, Tone};
use crate::world::{Host, HostStatus, Resources, Task};

const HEADER: i32 = 18;
/// The height that a column needs besides its box.
pub(super) const TRIM: i32 = HEADER + 42;
const INSET: i32 = 3;
/// The height at which a block can still show its sign, its name and its revision.
const LEGIBLE: i32 = 16;

pub(super) fn class(host: &Host) -> &'static str {
    match host.status {
        _ if host.is_terminated() => "host gone",
        HostStatus::Registering => "host booting",
        _ if !host.is_connected() => "host silent",
        HostStatus::Draining => "host draining",
        _ => "host",
    }
}

/// What height stands for, and what the bar stands for.
pub(super) fn measures(scene: &Scene, resources: Resources) -> (u32, u32) {
    if scene.by_cpu() { (resources.cpu, resources.memory) } else { (resources.memory, resources.cpu) }
}

pub(super) fn share(part: u32, whole: u32, of: i32) -> i32 {
    (i64::from(part.min(whole)) * i64::from(of) / i64::from(whole.max(1))) as i32
}

pub(super) fn draw(scene: &Scene, index: usize, tasks: &[&Task], area: Area, items: &mut Vec<Item>) {
    let (world, host) = (scene.world(), &scene.world().hosts[index]);
    let (size, bar_size) = measures(scene, host.spec.capacity);
    let largest =
        visible_hosts(world).map(|other| measures(scene, world.hosts[other].spec.capacity).0).max().unwrap_or(size);
    let tallest = area.height - TRIM;
    let height = share(size, largest, tallest).max(tallest * 2 / 5);
    let frame = Area::new(0, HEADER + tallest - height, area.width, height);
    let floor = frame.y + frame.height;

    let mut item = scene.item(Subject::Host(index), class(host), area);
    let state = about::host_state(host, world.now).map(|state| scene.say(state));
    let free = host.free();
    item.label = scene.say(say!(
        "stage.host",
        id = &*host.id,
        state = state.clone().unwrap_or(scene.say(say!("host.active"))),
        cpu = free.cpu,
        memory = free.memory
    ));
    item.rect("box", frame, 7);
    let n = measures(scene, free).0;
    let figure = if host.is_terminated() { 0 } else { text_width(&scene.say(say!("just", it = n)), 11) + 4 };
    let name = ending(&host.id, 13, area.width - figure);
    let room = area.width - text_width(&name, 13) - 4;
    item.text("name", 0, frame.y - 6, name);
    if !host.is_terminated() {
        let labels = if scene.by_cpu() {
            [say!("stage.cpu_free", n = n), say!("stage.free", n = n)]
        } else if world.has_jobs() {
            // Workers use more than they reserve, so "free" would be untrue.
            [say!("stage.memory_unreserved", n = n), say!("stage.unreserved", n = n)]
        } else {
            [say!("stage.memory_free", n = n), say!("stage.free", n = n)]
        };
        let label = labels
            .into_iter()
            .chain([say!("just", it = n)])
            .map(|label| scene.say(label))
            .find(|label| text_width(label, 11) <= room);
        label.into_iter().for_each(|label| item.text("note small end", area.width, frame.y - 6, label));
        item.text(
            "note small",
            0,
            floor + 16,
            scene.say(if scene.by_cpu() { say!("stage.memory_bar") } else { say!("stage.cpu_bar") }),
        );
        let track = Area::new(30, floor + 9, area.width - 30, 7);
        item.rect("track", track, 3);
        item.rect("bar", Area { width: share(measures(scene, host.used).1, bar_size, track.width), ..track }, 3);
    }
    let (class, note) = footnote(scene, index, tasks, state);
    if class == "note small good" {
        item.add_class("chosen");
    }
    note.into_iter().for_each(|note| item.text(class, 0, floor + 33, fitted(&note, 11, area.width + 8)));

    let inner = frame.height - 2 * INSET;
    let blocks = true_heights(scene, host, tasks, inner);
    let filled = |least: i32| blocks.iter().map(|block| block.1.max(least)).sum::<i32>();
    // Small tasks are drawn taller while there is room to spare, and a line beside them keeps the true level.
    let least = (0..=LEGIBLE).rev().find(|&least| filled(least) <= filled(0).max(inner * 7 / 8)).unwrap_or(0);
    if filled(least) > filled(0) {
        item.rect("bar", Area::new(-4, floor - INSET - filled(0), 3, filled(0)), 1);
    }
    items.push(item);
    let mut bottom = floor - INSET;
    for &(each, height) in &blocks {
        let height = height.max(least);
        let gap = i32::from(height > 5);
        bottom -= height;
        let block =
            Area::new(area.x + INSET + 1, area.y + bottom + gap, area.width - 2 * INSET - 2, (height - 2 * gap).max(2));
        items.push(task::draw(scene, each, block));
    }
}

/// Each task with its share of a box's height. A dead one keeps its place for a moment, unless a living one needs it.
fn true_heights<'a>(scene: &Scene, host: &Host, tasks: &[&'a Task], inner: i32) -> Vec<(&'a Task, i32)> {
    let size = measures(scene, host.spec.capacity).0;
    let (mut spare, mut filled) = (measures(scene, host.free()).0, 0);
    let block = |&task: &&'a Task| {
        let reserved = measures(scene, scene.world().services[task.service()].revision_of(task).needs).0;
        if task.stopped_at.is_some() {
            spare = spare.checked_sub(reserved)?;
        }
        filled += reserved;
        Some((task, share(filled, size, inner) - share(filled - reserved, size, inner)))
    };
    tasks.iter().filter_map(block).collect()
}

/// The line under an instance: its part in the decision on show, else its state, else a scarce resource.
fn footnote(scene: &Scene, index: usize, tasks: &[&Task], state: Option<String>) -> (&'static str, Option<String>) {
    let host = &scene.world().hosts[index];
    let judged = scene.survey.and_then(|survey| {
        let row = survey
            .rows
            .iter()
            .find(|row| row.task.is_none() && row.spot.is_some_and(|spot| spot.host() == Some(index)))?;
        // The survey is of the pass's first launch, and this instance may have had a later one.
        let is_next = row.verdict != Verdict::Chosen && tasks.iter().any(|each| task::is_arriving(scene, each));
        Some(if is_next { (Tone::Good, say!("verdict.next")) } else { about::verdict(survey, row, 1) })
    });
    let uses_interfaces = || scene.world().services.iter().any(|service| service.current().revision.needs.enis > 0);
    let (size, used) = (host.spec.capacity, host.used);
    match judged {
        _ if state.is_some() => {
            (if host.is_terminated() && !host.releasing { "note small bad" } else { "note small warn" }, state)
        }
        Some((Tone::Good, words)) => ("note small good", Some(scene.say(words))),
        Some((Tone::Bad, words)) => ("note small bad", Some(scene.say(words))),
        Some((Tone::Plain, words)) => ("note small", Some(scene.say(words))),
        None if size.gpu > 0 => ("note small", Some(scene.say(say!("stage.gpus", used = used.gpu, all = size.gpu)))),
        None if size.enis < u32::MAX && uses_interfaces() => {
            ("note small", Some(scene.say(say!("stage.enis", used = used.enis, all = size.enis))))
        }
        None => {
            let attribute =
                host.spec.declared.attributes.iter().flatten().next().map(|(name, value)| [name, "=", value].concat());
            ("note small", attribute.or_else(|| host.spec.declared.instance_type.clone()))
        }
    }
}
