//! An index that finds the best of many spots without looking at each.
//!
//! Placing a task changes a zone's count for all its instances at once, but the order *within* the zone only for the
//! one instance. So spots are kept in cells that share those counts, sorted by their own scores, and a choice compares
//! just the head of each cell.

use super::tally::{Key, Tally, join};
use crate::random::Stream;
use crate::world::Spot;
use litemap::LiteMap;

/// With more tied cells than this, marking their items costs less than searching them all at each step.
const MANY_LISTS: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Ranking {
    cell_numbers: LiteMap<Key, usize>,
    cells: Vec<Cell>,
    /// For each item that is in the index: its cell and its own scores.
    entries: Vec<Option<(usize, Key)>>,
}

#[derive(Clone)]
struct Cell {
    sample: Spot,
    /// Items in ascending order, by their own scores.
    buckets: LiteMap<Key, Vec<u32>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prefer {
    Lowest,
    Highest,
}

pub(super) struct Best {
    pub item: usize,
    pub key: Key,
    pub ties: usize,
}

impl Ranking {
    pub fn insert(&mut self, item: usize, spot: Spot, own: Key, tally: &Tally) {
        let cell = *self.cell_numbers.entry(tally.cell(spot)).or_insert(self.cells.len());
        if cell == self.cells.len() {
            self.cells.push(Cell { sample: spot, buckets: LiteMap::new() });
        }
        let bucket = self.cells[cell].buckets.entry(own).or_default();
        // An index is built in ascending order, so the end is the likely place.
        match bucket.last() {
            Some(&last) if last > item as u32 => {
                bucket.insert(bucket.partition_point(|&other| other < item as u32), item as u32);
            }
            _ => bucket.push(item as u32),
        }
        self.entries.resize(self.entries.len().max(item + 1), None);
        self.entries[item] = Some((cell, own));
    }

    pub fn remove(&mut self, item: usize) {
        let Some((cell, own)) = self.entries.get_mut(item).and_then(Option::take) else { return };
        let buckets = &mut self.cells[cell].buckets;
        let bucket = buckets.entry(own).or_default();
        bucket.remove(bucket.partition_point(|&other| other < item as u32));
        if bucket.is_empty() {
            buckets.remove(&own);
        }
    }

    /// The best item. Ties are drawn from in ascending order, as a plain scan would list them.
    pub fn best(&self, prefer: Prefer, tally: &Tally, stream: &mut Stream) -> Option<Best> {
        let mut best: Option<Key> = None;
        let mut tied: Vec<&Vec<u32>> = Vec::new();
        for cell in &self.cells {
            let head = if prefer == Prefer::Lowest { cell.buckets.first() } else { cell.buckets.last() };
            let Some((&own, items)) = head else { continue };
            let key = join(tally.shared(cell.sample), own);
            if best != Some(key) {
                if best.is_some_and(|best| (best < key) == (prefer == Prefer::Lowest)) {
                    continue;
                }
                best = Some(key);
                tied.clear();
            }
            tied.push(items);
        }
        let key = best?;
        let ties = tied.iter().map(|items| items.len()).sum();
        Some(Best { item: nth_smallest(&tied, stream.below(ties)) as usize, key, ties })
    }
}

/// Of several ascending lists, with no value in common.
fn nth_smallest(lists: &[&Vec<u32>], n: usize) -> u32 {
    if let [only] = lists {
        return only[n];
    }
    let mut low = 0;
    let mut high = lists.iter().filter_map(|list| list.last().copied()).max().unwrap_or(0);
    if lists.len() > MANY_LISTS {
        let mut present = vec![false; high as usize + 1];
        lists.iter().copied().flatten().for_each(|&value| present[value as usize] = true);
        return (0..=high).filter(|&value| present[value as usize]).nth(n).expect("n is under the lists' total length");
    }
    while low < high {
        let middle = low.midpoint(high);
        let at_most_middle: usize = lists.iter().map(|list| list.partition_point(|&value| value <= middle)).sum();
        if at_most_middle > n { high = middle } else { low = middle + 1 }
    }
    low
}
