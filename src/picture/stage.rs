//! Zones side by side, with their instances and tasks.

use super::scene::{GAP, MOST_TASKS, Scene, ZONE_HEADER, visible_hosts};
use super::{Area, Item, Picture, Subject, gauge, host, overview, task};
use crate::say;
use crate::sorted::order_of;
use crate::world::{Task, World};

/// Past this many, the stage gives way to the overview.
const MOST_HOSTS: usize = 36;
const NARROWEST: i32 = 78;
const WIDEST: i32 = 190;
/// A Fargate task's height, and how many stand on each other.
const BLOCK: i32 = 36;
const STACK: usize = 5;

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

pub fn stage(scene: &Scene) -> Picture {
    let world = scene.world();
    if is_crowded(world) {
        return overview::overview(scene);
    }
    let tasks = scene.visible_tasks();
    let zones: Vec<Vec<Column>> = (0..world.zones.len()).map(|zone| columns(world, zone, &tasks)).collect();
    let grid = Grid::new(scene, zones.len() as i32, zones.iter().map(Vec::len).max().unwrap_or(0).max(1) as i32);
    let mut picture = Picture { width: scene.width, ..Picture::default() };
    gauge::draw(scene, &mut picture);
    for (row, zones_in_row) in zones.chunks(grid.zones_across as usize).enumerate() {
        let rows =
            zones_in_row.iter().map(|zone| zone.len().div_ceil(grid.columns_across as usize)).max().unwrap_or(0).max(1)
                as i32;
        let height = ZONE_HEADER + rows * grid.row_height;
        for (place, columns) in zones_in_row.iter().enumerate() {
            let area = Area::new(place as i32 * (grid.zone_width + GAP), picture.height, grid.zone_width, height);
            picture.items.push(scene.zone(row * grid.zones_across as usize + place, area));
            draw_columns(scene, &grid, area, columns, &mut picture);
        }
        picture.height += height + GAP;
    }
    draw_queue(scene, &tasks, &mut picture);
    picture.height -= GAP;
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
    let (width, height) = (scene.width.min(260), host::TRIM + 220);
    let mut picture = Picture { width, height, items: Vec::new() };
    host::draw(scene, index, &tasks, Area::new(2, 0, width - 4, height), &mut picture.items);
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

struct Grid {
    zones_across: i32,
    zone_width: i32,
    columns_across: i32,
    row_height: i32,
}

impl Grid {
    /// All zones in one row if their instances fit side by side, else as many as do, else the instances wrap.
    fn new(scene: &Scene, zones: i32, columns: i32) -> Self {
        let zone_width = |across: i32| (scene.width + GAP) / across - GAP;
        let fitting = |across: i32| ((zone_width(across) - GAP) / (NARROWEST + GAP)).max(1);
        let fits = |across: i32| zone_width(across) >= NARROWEST + 10 && fitting(across) >= columns;
        let roomy = (1..=zones).rev().find(|&across| fitting(across) >= 3).unwrap_or(1);
        let zones_across = if zones <= 4 {
            [zones, 1].into_iter().find(|&across| fits(across) && (across > 1 || roomy == 1))
        } else {
            None
        };
        let zones_across = zones_across.unwrap_or(roomy);
        let columns_across = fitting(zones_across).min(columns);
        let rows = ((zones + zones_across - 1) / zones_across) * ((columns + columns_across - 1) / columns_across);
        let box_height = match rows {
            1 if scene.world().has_jobs() => 126,
            1 if scene.width < 400 => 114,
            1 if scene.compact || scene.width < 560 => 150,
            1 => 236,
            _ => 126,
        };
        let has_fargate = scene.world().services.iter().any(|service| service.spec.is_fargate());
        let stack = if has_fargate { STACK as i32 * BLOCK + GAP } else { 0 };
        let row_height =
            if has_fargate && scene.world().hosts.is_empty() { stack } else { stack.max(host::TRIM + box_height) };
        Self { zones_across, zone_width: zone_width(zones_across), columns_across, row_height }
    }
}

fn draw_columns(scene: &Scene, grid: &Grid, zone: Area, columns: &[Column], picture: &mut Picture) {
    let margin = if zone.width < NARROWEST + 4 * GAP { 6 } else { GAP };
    let width = ((zone.width - 2 * margin + GAP) / grid.columns_across - GAP).min(WIDEST);
    let left = zone.x + (zone.width + GAP - grid.columns_across * (width + GAP)) / 2;
    for (column, index) in columns.iter().zip(0..) {
        let (x, y) = (
            left + index % grid.columns_across * (width + GAP),
            zone.y + ZONE_HEADER + index / grid.columns_across * grid.row_height,
        );
        match column.host {
            Some(host) => {
                host::draw(scene, host, &column.tasks, Area::new(x, y, width, grid.row_height), &mut picture.items)
            }
            None => {
                let block = |level: i32| Area::new(x, y + grid.row_height - GAP - level * BLOCK + 2, width, BLOCK - 2);
                picture
                    .items
                    .extend(column.tasks.iter().zip(1..).map(|(task, level)| task::draw(scene, task, block(level))));
            }
        }
    }
}

/// The tasks that wait for a capacity provider, in a strip under the zones.
fn draw_queue(scene: &Scene, tasks: &[&Task], picture: &mut Picture) {
    let waiting: Vec<&Task> = tasks.iter().copied().filter(|task| task.spot.is_none()).collect();
    if waiting.is_empty() {
        return;
    }
    let across = ((scene.width - GAP) / (NARROWEST + 2 * GAP)).max(1);
    let (width, rows) = ((scene.width - GAP) / across - GAP, (waiting.len() as i32 + across - 1) / across);
    let area = Area::new(0, picture.height, scene.width, ZONE_HEADER + rows * (BLOCK + 4) + 6);
    let mut strip = Item::new(Subject::QUEUE, "zone", area);
    strip.backdrop("ground", 9);
    strip.text("title", GAP, 22, scene.say(say!("stage.waiting")));
    picture.items.push(strip);
    let block = |index: i32| {
        Area::new(
            GAP + index % across * (width + GAP),
            area.y + ZONE_HEADER + index / across * (BLOCK + 4),
            width,
            BLOCK,
        )
    };
    picture.items.extend(waiting.iter().zip(0..).map(|(task, index)| task::draw(scene, task, block(index))));
    picture.height += area.height + GAP;
}
