//! An instance as an open box on a plinth, and its tasks as blocks as tall as what they reserve.

use super::audition::Audition;
use super::lettering::first_fitting;
use super::room::{HEADROOM, Room, free_labels, label_box, measures};
use super::scene::{Scene, visible_hosts};
use super::{Area, Item, Subject, ending, fitted, task, text_width};
use crate::say;
use crate::text::about;
use crate::world::{Host, HostStatus, Resources, Task};

const PLINTH: i32 = 21;
const FOOTNOTE: i32 = 14;
const UNDER: i32 = 6;
const INSET: i32 = 4;
/// The height at which a block can still show its sign, its name and its revision.
pub(super) const LEGIBLE: i32 = 16;

/// The height that a column needs besides the inside of its box.
pub(super) fn trim(scene: &Scene) -> i32 {
    let has_footnotes = visible_hosts(scene.world()).any(|host| footnote(scene, &scene.world().hosts[host]).is_some());
    HEADROOM + PLINTH + UNDER + if has_footnotes { FOOTNOTE } else { 0 }
}

/// How far down its item a box ends.
pub(super) fn foot(scene: &Scene, item: Area) -> i32 {
    item.height - trim(scene) + HEADROOM + PLINTH
}

pub(super) fn class(host: &Host) -> &'static str {
    match host.status {
        _ if host.is_terminated() => "host gone",
        HostStatus::Registering => "host booting",
        _ if !host.is_connected() => "host silent",
        HostStatus::Draining => "host draining",
        _ => "host",
    }
}

pub(super) fn share(part: u32, whole: u32, of: i32) -> i32 {
    (i64::from(part.min(whole)) * i64::from(of) / i64::from(whole.max(1))) as i32
}

pub(super) fn draw(audition: &Audition, index: usize, tasks: &[&Task], area: Area, items: &mut Vec<Item>) {
    let scene = audition.scene;
    let world = scene.world();
    let host = &scene.world().hosts[index];
    let capacity = measures(scene, host.spec.capacity).0;
    let largest = visible_hosts(world).map(|other| measures(scene, world.hosts[other].spec.capacity).0).max();
    let tallest = area.height - trim(scene);
    let height = share(capacity, largest.unwrap_or(capacity), tallest).max(tallest * 2 / 5);
    let floor = HEADROOM + tallest;
    let inside = Area::new(INSET, floor - height + INSET, area.width - 2 * INSET, height - INSET - 2);

    let mut item = scene.item(Subject::Host(index), class(host), area);
    let state = about::host_state(host, world.now);
    item.label = scene.say(say!(
        "stage.host",
        id = &*host.id,
        state = scene.say(state.clone().unwrap_or(say!("host.active"))),
        cpu = host.free().cpu,
        memory = host.free().memory
    ));
    item.rect("box", Area::new(0, floor - height, area.width, height + PLINTH), 9);
    draw_plinth(audition, host, floor, &mut item);
    if let Some(note) = footnote(scene, host) {
        item.text("note unit small middle", area.width / 2, floor + PLINTH + 13, fitted(&note, 11, area.width + 8));
    }

    let blocks = stack(scene, host, tasks, inside, &mut item);
    let earlier = blocks.iter().filter(|(task, _)| !audition.is_arriving(task));
    let level = earlier.map(|(_, block)| block.y).min().unwrap_or(inside.y + inside.height + 1);
    let room = Room { area: inside, level, capacity };
    audition.mark_host(index, &room, &mut item);
    if blocks.iter().any(|(task, _)| audition.is_arriving(task)) && !item.class.contains("chosen") {
        item.add_class("chosen");
    }
    if let Some(state) = state {
        let class = if host.is_terminated() && !host.releasing { "refused" } else { "pending" };
        label_box(&mut item, &room, class, first_fitting(scene.wordings(&state), 10, area.width));
    } else if scene.has_just_joined(index) && !audition.is_on() {
        label_box(&mut item, &room, "freed", scene.say(say!("stage.new")));
    } else if audition.is_spare(index) {
        let labels = [say!("audition.can_go"), say!("audition.empty")].map(|label| scene.say(label));
        label_box(&mut item, &room, "freed", first_fitting(labels, 11, area.width - 6));
    }
    items.push(item);
    let placed = |block: Area| Area { x: area.x + block.x, y: area.y + block.y, ..block };
    items.extend(blocks.into_iter().map(|(each, block)| task::draw(audition, each, placed(block))));
}

/// Its name; and what it has free where room is the point, or else the word for what it is.
fn draw_plinth(audition: &Audition, host: &Host, floor: i32, item: &mut Item) {
    let scene = audition.scene;
    let width = item.area.width;
    let n = measures(scene, host.free()).0;
    let labels = match scene.room_matters() {
        _ if host.is_terminated() => Vec::new(),
        // The audition has its own figures, from before the pass's later tasks.
        true if audition.is_on() => Vec::new(),
        // Workers use more than they reserve, so "free" would be untrue.
        true if scene.world().has_jobs() && !scene.by_cpu() => {
            vec![say!("stage.memory_unreserved", n = n), say!("stage.unreserved", n = n)]
        }
        true => free_labels(scene.by_cpu(), n),
        false => vec![say!("kind.instance")],
    };
    let labels: Vec<String> = labels.into_iter().map(|label| scene.say(label)).collect();
    let least = match labels.as_slice() {
        [_, _, .., shortest] => text_width(shortest, 11) + 2,
        _ => 0,
    };
    let name = ending(&host.id, 12, width - 12 - least);
    let room = width - 14 - text_width(&name, 14);
    item.rect("rule", Area::new(1, floor, width - 2, 1), 0);
    item.text("name", 7, floor + 15, name);
    if let Some(label) = labels.into_iter().find(|label| text_width(label, 11) <= room) {
        item.text("note unit small end", width - 6, floor + 15, label);
    }
}

/// Where each task goes, from the bottom up.
fn stack<'a>(scene: &Scene, host: &Host, tasks: &[&'a Task], inside: Area, item: &mut Item) -> Vec<(&'a Task, Area)> {
    let heights = true_heights(scene, host, tasks, inside.height);
    let filled = |least: i32| heights.iter().map(|block| block.1.max(least)).sum::<i32>();
    // Small tasks are drawn taller while there is room to spare, and a line beside them keeps the true level.
    let least = (0..=LEGIBLE).rfind(|&least| filled(least) <= filled(0).max(inside.height * 7 / 8)).unwrap_or(0);
    let mut bottom = inside.y + inside.height;
    if filled(least) > filled(0) + 2 * heights.len() as i32 {
        item.rect("bar", Area::new(1, bottom - filled(0), 2, filled(0)), 1);
    }
    let block = |&(task, height): &(&'a Task, i32)| {
        let height = height.max(least);
        let gap = i32::from(height > 5);
        bottom -= height;
        (task, Area { y: bottom + gap, height: (height - 2 * gap).max(2), ..inside })
    };
    heights.iter().map(block).collect()
}

/// Each task with its share of a box's height. A dead one keeps its place for a moment, unless a living one needs it.
fn true_heights<'a>(scene: &Scene, host: &Host, tasks: &[&'a Task], inner: i32) -> Vec<(&'a Task, i32)> {
    let size = measures(scene, host.spec.capacity).0;
    let mut spare = measures(scene, host.free()).0;
    let mut filled = 0;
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

/// The line under an instance: whatever can keep a task off it that its height does not show.
fn footnote(scene: &Scene, host: &Host) -> Option<String> {
    let services = &scene.world().services;
    let size = host.spec.capacity;
    let used = host.used;
    let needs = || services.iter().map(|service| service.current().revision.needs);
    let (height, other) = measures(scene, size);
    let runs_out_first = |needs: Resources| {
        let (of_height, of_other) = measures(scene, needs);
        u64::from(of_other) * u64::from(height) > u64::from(of_height) * u64::from(other) * 11 / 10
    };
    let is_choosy = services.iter().any(|service| service.is_choosy());
    let declared = &host.spec.declared;
    let attribute = declared.attributes.iter().flatten().next().map(|(name, value)| [name, "=", value].concat());
    let note = if size.gpu > 0 {
        say!("stage.gpus", used = used.gpu, all = size.gpu)
    } else if size.enis < u32::MAX && needs().any(|needs| needs.enis > 0) {
        say!("stage.enis", used = used.enis, all = size.enis)
    } else if is_choosy && let Some(mark) = attribute.or_else(|| declared.instance_type.clone()) {
        return Some(mark);
    } else if needs().any(runs_out_first) {
        let name = if scene.by_cpu() { say!("stage.memory_bar") } else { say!("stage.cpu_bar") };
        say!("stage.reserved", name = name, percent = share(measures(scene, used).1, other, 100) as u32)
    } else {
        return None;
    };
    Some(scene.say(note))
}
