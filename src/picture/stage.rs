//! Zones side by side, with their instances and tasks.

use super::audition::Audition;
use super::drawing::{Cue, Share};
use super::grid::{self, Grid};
use super::room::HEADROOM;
use super::scene::{GAP, MOST_TASKS, Scene, ZONE_HEADER, visible_hosts};
use super::{Area, Item, Picture, Subject, gauge, host, overview, task};
use crate::say;
use crate::sorted::order_of;
use crate::world::{Task, World};

/// Past this many, the stage gives way to the overview.
const MOST_HOSTS: usize = 36;
/// The height of a task that is on no instance, and how many of Fargate's stand on each other.
const BLOCK: i32 = 36;
const STACK: usize = 4;
const PAIRED_PITCH: i32 = 19;
const WAITING_WIDTH: i32 = 88;

/// One column of a zone: an instance, or a stack of Fargate tasks.
struct Column<'a> {
    host: Option<usize>,
    tasks: Vec<&'a Task>,
}

/// Whether there is too much to draw task by task.
pub fn is_crowded(world: &World) -> bool {
    let tasks = world.services.iter().map(|service| service.tasks.len().max(service.desired as usize));
    tasks.sum::<usize>() > MOST_TASKS || visible_hosts(world).count() > MOST_HOSTS
}

/// Whether it is as low as can be: Fargate's tasks in pairs, under no heading.
pub(super) fn is_paired(world: &World, cue: Cue) -> bool {
    cue.share == Share::Third && visible_hosts(world).next().is_none()
}

/// The cluster alone, with all its tasks in their places.
pub fn stage(scene: &Scene) -> Picture {
    cluster(scene, Cue::default(), 0)
}

pub(super) fn cluster(scene: &Scene, cue: Cue, spare_height: i32) -> Picture {
    let world = scene.world();
    if is_crowded(world) {
        return overview::overview(scene);
    }
    let audition = Audition::new(scene, cue.turn);
    let tasks = scene.visible_tasks();
    let zones: Vec<Vec<Column>> = (0..world.zones.len()).map(|zone| columns(world, zone, &tasks)).collect();
    let counts: Vec<usize> = zones.iter().map(Vec::len).collect();
    let mut picture = Picture { width: scene.width, ..Picture::default() };
    gauge::draw(scene, &mut picture);
    let is_paired = is_paired(world, cue);
    let row_height = |rows| if is_paired { 2 * PAIRED_PITCH + 4 } else { grid::row_height(scene, rows, spare_height) };
    let grid = Grid::new(scene, &counts, picture.height, &row_height);
    picture.height = grid.height;
    for (index, (columns, place)) in zones.iter().zip(&grid.zones).enumerate() {
        let mut zone = scene.zone(index, place.area);
        audition.mark_zone(index, is_paired, &mut zone);
        picture.items.push(zone);
        for (column, &cell) in columns.iter().zip(&place.cells) {
            draw_column(&audition, column, cell, if is_paired { paired } else { stacked }, &mut picture.items);
        }
    }
    draw_queue(&audition, &tasks, &mut picture);
    // Zones, then instances, then tasks: a task that travels in must pass over the other two.
    let order = order_of(&mut picture.items.iter().map(|item| item.subject.depth()));
    picture.items = order.into_iter().map(|index| picture.items[index].clone()).collect();
    picture
}

/// One instance by itself, as the overview opens it.
pub fn single_host(scene: &Scene, index: usize) -> Picture {
    let services = scene.world().services.iter();
    let tasks: Vec<&Task> = services
        .flat_map(|service| &service.tasks)
        .filter(|task| task.host() == Some(index))
        .take(MOST_TASKS)
        .collect();
    let (width, height) = (scene.width.min(260), host::trim(scene) + 220);
    let mut picture = Picture { width, height, items: Vec::new() };
    host::draw(&Audition::new(scene, None), index, &tasks, Area::new(4, 0, width - 8, height), &mut picture.items);
    picture
}

fn columns<'a>(world: &World, zone: usize, tasks: &[&'a Task]) -> Vec<Column<'a>> {
    let on = |host: Option<usize>| {
        tasks
            .iter()
            .copied()
            .filter(move |task| task.spot.is_some_and(|spot| (spot.zone(), spot.host()) == (zone, host)))
    };
    let hosts = visible_hosts(world).filter(|&host| world.hosts[host].zone == zone);
    let mut columns: Vec<Column> =
        hosts.map(|host| Column { host: Some(host), tasks: on(Some(host)).collect() }).collect();
    columns
        .extend(on(None).collect::<Vec<_>>().chunks(STACK).map(|stack| Column { host: None, tasks: stack.to_vec() }));
    columns
}

fn draw_column(audition: &Audition, column: &Column, cell: Area, block: fn(Area, i32) -> Area, items: &mut Vec<Item>) {
    let tasks: Vec<&Task> = column.tasks.iter().copied().filter(|task| !audition.is_waiting(task)).collect();
    if let Some(host) = column.host {
        return host::draw(audition, host, &tasks, cell, items);
    }
    items.extend(tasks.iter().zip(0..).map(|(task, place)| task::draw(audition, task, block(cell, place))));
}

/// A Fargate task's block, with each one on the last.
fn stacked(cell: Area, place: i32) -> Area {
    let pitch = ((cell.height - HEADROOM - GAP) / STACK as i32).min(BLOCK + 6);
    Area::new(cell.x, cell.y + cell.height - 4 - (place + 1) * pitch, cell.width, pitch - 3)
}

/// Likewise, two to a level.
fn paired(cell: Area, place: i32) -> Area {
    let width = (cell.width - 3) / 2;
    let top = cell.y + cell.height - 2 - (place / 2 + 1) * PAIRED_PITCH;
    Area::new(cell.x + place % 2 * (width + 3), top, width, PAIRED_PITCH - 3)
}

/// The tasks that wait for a capacity provider, in a strip under the zones.
fn draw_queue(audition: &Audition, tasks: &[&Task], picture: &mut Picture) {
    let scene = audition.scene;
    let waiting: Vec<&Task> = tasks.iter().copied().filter(|task| task.spot.is_none()).collect();
    if waiting.is_empty() {
        return;
    }
    let across = ((scene.width - GAP) / (WAITING_WIDTH + GAP)).max(1);
    let width = (scene.width - GAP) / across - GAP;
    let rows = (waiting.len() as i32 + across - 1) / across;
    let area = Area::new(0, picture.height + GAP, scene.width, ZONE_HEADER + rows * (BLOCK + 4) + 6);
    let mut strip = Item::new(Subject::QUEUE, "zone", area);
    strip.backdrop("ground", 10);
    strip.text("title", GAP, 19, scene.say(say!("stage.waiting")));
    picture.items.push(strip);
    let block = |index: i32| {
        Area::new(
            GAP + index % across * (width + GAP),
            area.y + ZONE_HEADER + index / across * (BLOCK + 4),
            width,
            BLOCK,
        )
    };
    picture.items.extend(waiting.iter().zip(0..).map(|(task, index)| task::draw(audition, task, block(index))));
    picture.height = area.y + area.height;
}
