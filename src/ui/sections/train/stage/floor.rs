//! Where the zones, racks, nodes and slots lie, for a given width.

use crate::training::cluster::Node;

const PAD: f64 = 8.0;
const ZONE_TITLE: f64 = 26.0;
const RACK_TITLE: f64 = 20.0;
pub const NODE_TITLE: f64 = 24.0;
/// Room for a line about what ails a node.
const NODE_FOOT: f64 = 16.0;
/// Traffic runs under each row of nodes, and up one side of each zone.
const AISLE: f64 = 22.0;
const RISER: f64 = 22.0;
const NARROWEST_NODE: f64 = 88.0;
const WIDEST_NODE: f64 = 200.0;
const TWO_ZONES_WIDE: f64 = 680.0;
const SERVER: f64 = 24.0;
const SLOT_HEIGHT: f64 = 31.0;
const SLOT_GAP: f64 = 4.0;

pub type Point = (f64, f64);

#[derive(Clone, Copy, Default)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Default)]
pub struct Shelf {
    pub area: Area,
    pub gpus: Vec<Area>,
    pub server: Area,
    pub aisle: Area,
    pub riser: Area,
}

pub struct Zone<'a> {
    pub name: &'a str,
    pub area: Area,
    pub title: Area,
}

#[derive(Default)]
pub struct Floor<'a> {
    pub zones: Vec<Zone<'a>>,
    pub racks: Vec<(&'a str, Area)>,
    /// One for each node.
    pub shelves: Vec<Shelf>,
    pub height: f64,
}

impl Area {
    pub fn style(self) -> String {
        format!("translate:{:.0}px {:.0}px;width:{:.0}px;height:{:.0}px", self.x, self.y, self.width, self.height)
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }
}

/// The nodes that share a name, for each name in the order of its first use.
fn groups<'a>(members: impl Iterator<Item = usize>, name: impl Fn(usize) -> &'a str) -> Vec<(&'a str, Vec<usize>)> {
    let mut groups: Vec<(&str, Vec<usize>)> = Vec::new();
    for member in members {
        match groups.iter_mut().find(|(each, _)| *each == name(member)) {
            Some((_, group)) => group.push(member),
            None => groups.push((name(member), vec![member])),
        }
    }
    groups
}

impl Shelf {
    fn new(gpus: u8, (x, y): Point, width: f64) -> Self {
        let room = width - SERVER - 2.0 * SLOT_GAP;
        let fitting = ((room / (SERVER + SLOT_GAP)) as u8).max(1);
        let rows = gpus.div_ceil(fitting);
        let columns = gpus.div_ceil(rows);
        let pitch = (room / f64::from(columns)).min(54.0);
        let slot = |index: u8| Area {
            x: x + SLOT_GAP + pitch * f64::from(index % columns),
            y: y + NODE_TITLE + (SLOT_HEIGHT + SLOT_GAP) * f64::from(index / columns),
            width: pitch - SLOT_GAP,
            height: SLOT_HEIGHT,
        };
        let height = NODE_TITLE + (SLOT_HEIGHT + SLOT_GAP) * f64::from(rows) + NODE_FOOT;
        Self {
            area: Area { x, y, width, height },
            gpus: (0..gpus).map(slot).collect(),
            server: Area { x: x + width - SERVER - SLOT_GAP, y: y + NODE_TITLE + 2.0, width: SERVER, height: SERVER },
            ..Self::default()
        }
    }

    /// The point on the node's lower edge that is under a seat. Seats that are one above another get different points.
    pub fn port(&self, seat: Area) -> Point {
        let depth = seat.y + (seat.height + SLOT_GAP) / 2.0 - self.area.y - NODE_TITLE;
        (seat.x + seat.width * depth / (self.area.height - NODE_TITLE - NODE_FOOT), self.area.bottom())
    }
}

impl<'a> Floor<'a> {
    pub fn new(nodes: &'a [Node], width: f64) -> Self {
        let mut floor = Self { shelves: vec![Shelf::default(); nodes.len()], ..Self::default() };
        let zones = groups(0..nodes.len(), |node| &nodes[node].zone);
        let abreast = if width >= TWO_ZONES_WIDE { zones.len().min(2) } else { 1 };
        let pitch = (width + PAD) / abreast as f64;
        for row in zones.chunks(abreast) {
            let y = if floor.zones.is_empty() { 0.0 } else { floor.height + PAD };
            let first = floor.zones.len();
            for (column, (name, members)) in row.iter().enumerate() {
                let area = Area { x: pitch * column as f64, y, width: pitch - PAD, height: 0.0 };
                // The risers of two zones face each other.
                let (racks_x, riser_x) = match column {
                    0 => (area.x + SLOT_GAP, area.x + area.width - RISER),
                    _ => (area.x + RISER, area.x),
                };
                let title = Area { x: racks_x, y, width: area.width - RISER - SLOT_GAP, height: ZONE_TITLE };
                let riser = Area { x: riser_x + 1.0, width: RISER - 2.0, ..area };
                let bottom = floor.fill_zone(nodes, members, title, riser);
                floor.height = floor.height.max(bottom);
                floor.zones.push(Zone { name, area, title });
            }
            for zone in &mut floor.zones[first..] {
                zone.area.height = floor.height - y;
            }
        }
        floor
    }

    /// Lays the racks one under another below the zone's title, and gives the zone's lower edge.
    fn fill_zone(&mut self, nodes: &'a [Node], members: &[usize], title: Area, riser: Area) -> f64 {
        let Area { x, width, .. } = title;
        let mut top = title.bottom();
        let racks = groups(members.iter().copied(), |node| &nodes[node].rack);
        let largest = racks.iter().map(|(_, members)| members.len()).max().unwrap_or(1);
        let abreast = (((width - SLOT_GAP) / (NARROWEST_NODE + SLOT_GAP)) as usize).clamp(1, largest);
        let pitch = ((width - SLOT_GAP) / abreast as f64).min(WIDEST_NODE);
        for (name, members) in racks {
            let mut y = top + RACK_TITLE;
            for row in members.chunks(abreast) {
                for (column, &node) in row.iter().enumerate() {
                    let corner = (x + SLOT_GAP + pitch * column as f64, y);
                    self.shelves[node] = Shelf::new(nodes[node].gpus, corner, pitch - SLOT_GAP);
                }
                y = row.iter().map(|&node| self.shelves[node].area.bottom()).fold(y, f64::max);
                for &node in row {
                    self.shelves[node].aisle = Area { x, y: y + 3.0, width, height: AISLE - 5.0 };
                    self.shelves[node].riser = riser;
                }
                y += AISLE;
            }
            self.racks.push((name, Area { x, y: top, width, height: y - top }));
            top = y + SLOT_GAP;
        }
        top
    }
}
