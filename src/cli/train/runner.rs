//! Spreads seeds over the machine's cores, behind a progress bar.

use crate::phrase::Phrase;
use crate::text::Catalogue;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

pub(super) struct Runner<'a> {
    pub words: &'a Catalogue,
    pub first_seed: Option<u32>,
    pub seeds: u32,
}

impl Runner<'_> {
    pub fn first(&self) -> u32 {
        self.first_seed.unwrap_or(1)
    }

    /// It is drawn on standard error, and only if that is a terminal.
    pub fn bar(&self, label: &Phrase, steps: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}");
        let bar = ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let bar = bar.with_message(self.words.plain(label));
        bar.tick();
        bar
    }

    /// The results are in the order of their seeds, however the threads ran.
    pub fn each_seed<T: Send>(&self, label: &Phrase, first: u32, work: impl Fn(u32) -> T + Sync) -> Vec<T> {
        let (bar, next, seeds) = (self.bar(label, self.seeds.into()), AtomicU32::new(0), self.seeds);
        let take_turns = || {
            let turns =
                std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&turn| turn < seeds);
            Vec::from_iter(turns.map(|turn| (turn, work(first.wrapping_add(turn)))).inspect(|_| bar.inc(1)))
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let mut results = thread::scope(|scope| {
            let threads = Vec::from_iter((0..cores).map(|_| scope.spawn(take_turns)));
            let join = |thread: thread::ScopedJoinHandle<_>| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            Vec::from_iter(threads.into_iter().flat_map(join))
        });
        bar.finish_and_clear();
        results.sort_by_key(|&(turn, _)| turn);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
