//! An append-only list that is cheap to copy and forgets its oldest entries.

use crate::scenario::limits;
use std::rc::Rc;

const CHUNK: usize = 512;

/// Copies share their full chunks, so a checkpoint of a long run costs little. At least [`limits::HISTORY`] entries
/// are kept, and fewer than one chunk more.
#[derive(Clone, Debug)]
pub struct Archive<T> {
    chunks: Vec<Rc<Vec<T>>>,
    omitted: usize,
}

impl<T> Default for Archive<T> {
    fn default() -> Self {
        Self { chunks: Vec::new(), omitted: 0 }
    }
}

impl<T: Clone> Archive<T> {
    pub fn push(&mut self, entry: T) {
        match self.chunks.last_mut() {
            Some(chunk) if chunk.len() < CHUNK => Rc::make_mut(chunk).push(entry),
            _ => self.chunks.push(Rc::new(vec![entry])),
        }
        if self.len() >= limits::HISTORY + CHUNK {
            self.chunks.remove(0);
            self.omitted += CHUNK;
        }
    }

    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CHUNK + last.len())
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// How many of the oldest entries were dropped.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// How many entries were ever pushed.
    pub fn total(&self) -> usize {
        self.omitted + self.len()
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.chunks.get(index / CHUNK)?.get(index % CHUNK)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    /// As `slice::partition_point`.
    pub fn partition_point(&self, is_before: impl Fn(&T) -> bool) -> usize {
        let full = self.chunks.partition_point(|chunk| chunk.last().is_some_and(&is_before));
        self.chunks.get(full).map_or(self.len(), |chunk| full * CHUNK + chunk.partition_point(&is_before))
    }
}
