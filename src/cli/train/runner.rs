//! Spreads seeds over the machine's cores, behind a progress bar.

use crate::phrase::Phrase;
use crate::text::Catalogue;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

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
        let bar = self.bar(label, self.seeds.into());
        let turns = (0..self.seeds).into_par_iter().with_max_len(1);
        let results = turns.map(|turn| work(first.wrapping_add(turn))).inspect(|_| bar.inc(1)).collect();
        bar.finish_and_clear();
        results
    }
}
