//! Where the zones go, and the instances in them.

use super::Area;
use super::host::{self, LEGIBLE};
use super::scene::{Scene, visible_hosts};
use crate::world::World;

/// The line of a zone's name.
const TITLE: i32 = 22;
const NARROWEST: i32 = 60;
/// In one of three runs side by side, which is narrower than any phone.
const SLIM_BELOW: i32 = 268;
const SLIM_NARROWEST: i32 = 46;
const WIDEST: i32 = 176;
/// A box is never squeezed lower than this.
const LOWEST_BOX: i32 = 64;
/// Except under the gauges of workers, which tell the story there.
const WORKERS_BOX: i32 = 44;

pub(super) struct Grid {
    pub zones: Vec<ZoneGrid>,
    pub height: i32,
}

pub(super) struct ZoneGrid {
    pub area: Area,
    /// One for each of its columns.
    pub cells: Vec<Area>,
}

#[derive(Clone, Copy)]
struct Spacing {
    gap: i32,
    padding: i32,
}

impl Spacing {
    /// The widest that columns can be in a row of zones, with no more than `most` side by side in each.
    fn column_width(self, counts: &[i32], most: i32, width: i32) -> i32 {
        let columns: i32 = counts.iter().map(|&count| count.min(most)).sum();
        (width + self.gap - 2 * self.padding * counts.len() as i32) / columns - self.gap
    }
}

fn divided_up(count: i32, by: i32) -> i32 {
    (count + by - 1) / by
}

impl Grid {
    /// Zones stand side by side for as long as they fit, as their balance is what a reader looks for; instances wrap.
    /// `counts` has each zone's columns, and `row_height` is told how many rows there are in all.
    pub fn new(scene: &Scene, counts: &[usize], top: i32, row_height: &dyn Fn(i32) -> i32) -> Self {
        let spacing = if scene.is_narrow() { Spacing { gap: 5, padding: 5 } } else { Spacing { gap: 10, padding: 12 } };
        let Spacing { gap, padding } = spacing;
        let counts: Vec<i32> = counts.iter().map(|&count| count.max(1) as i32).collect();
        let narrowest = if scene.width < SLIM_BELOW { SLIM_NARROWEST } else { NARROWEST };
        let fitting = ((scene.width + gap) / (narrowest + 2 * padding + gap)).max(1);
        let zone_count = (counts.len() as i32).max(1);
        let bands = counts.chunks(divided_up(zone_count, divided_up(zone_count, fitting)) as usize);

        let fullest = counts.iter().copied().max().unwrap_or(1);
        let width_with = |most: i32| bands.clone().map(|band| spacing.column_width(band, most, scene.width)).min();
        let most = (1..=fullest).rfind(|&most| width_with(most) >= Some(narrowest)).unwrap_or(1);
        let across = divided_up(fullest, divided_up(fullest, most));
        let column_width = width_with(across).unwrap_or(WIDEST).min(WIDEST);
        let rows_of = |band: &[i32]| band.iter().map(|&count| divided_up(count, across)).max().unwrap_or(1);
        let rows = bands.clone().map(rows_of).sum::<i32>().max(1);
        let row_height = row_height(rows);

        let mut grid = Self { zones: Vec::new(), height: top };
        for band in bands.clone() {
            let filled = |count: i32| count.min(across) * (column_width + gap) - gap;
            let taken: i32 = band.iter().map(|&count| filled(count) + gap).sum();
            let around = (scene.width + gap - taken) / band.len() as i32;
            let mut area = Area::new(0, grid.height, 0, TITLE + rows_of(band) * row_height);
            for &count in band {
                area.width = filled(count) + around;
                let cell = |index: i32| {
                    let x = area.x + around / 2 + index % across * (column_width + gap);
                    Area::new(x, area.y + TITLE + index / across * row_height, column_width, row_height)
                };
                grid.zones.push(ZoneGrid { area, cells: (0..count).map(cell).collect() });
                area.x += area.width + gap;
            }
            grid.height += area.height + gap;
        }
        grid.height = (grid.height - gap).max(top);
        grid
    }
}

/// Of one of `rows` of instances, among whose boxes `spare_height` is shared out.
pub(super) fn row_height(scene: &Scene, rows: i32, spare_height: i32) -> i32 {
    let lowest = if scene.world().has_jobs() { WORKERS_BOX } else { LOWEST_BOX };
    host::trim(scene) + (box_height(scene, rows) + spare_height / rows).max(lowest)
}

/// The height that stands for the largest instance's capacity.
fn box_height(scene: &Scene, rows: i32) -> i32 {
    match rows {
        _ if scene.world().has_jobs() => WORKERS_BOX,
        1 if scene.is_narrow() => 90,
        1 if scene.compact || !scene.is_wide() => 112,
        1 => 150,
        _ if scene.is_narrow() => legible_height(scene.world()).clamp(LOWEST_BOX, 112),
        _ => legible_height(scene.world()).clamp(88, 150),
    }
}

/// What an instance's share of the tasks needs for their labels, even while a rollout doubles them.
fn legible_height(world: &World) -> i32 {
    let tasks: u32 = world.services.iter().map(|service| service.desired).sum();
    let share = divided_up(tasks as i32, visible_hosts(world).count().max(1) as i32);
    2 * share * LEGIBLE
}
