//! Workers' memory over time, with their jobs and the watchdog's polls, restarts, skips and cooldowns.

use super::chart::{Chart, LEFT, Plot, TOP};
use crate::say;
use crate::scenario::Seconds;
use crate::world::{Deed, Entry, NEVER, Service, World};
use std::fmt::Write;

const HEIGHT: i32 = 176;
const BASE: i32 = 128;
/// The rows of bars under the axis.
const JOBS: i32 = BASE + 10;
const COOLDOWNS: i32 = BASE + 22;
/// A long or crowded run shows this many of the log's entries on either side of the present.
const MOST_ENTRIES: usize = 1500;

/// SVG path data, one string for each class.
#[derive(Default)]
struct Strokes {
    jobs: String,
    cooldowns: String,
    future: String,
    past: String,
    busy: String,
    skips: String,
    restarts: String,
    failures: String,
}

fn bar(path: &mut String, from: i32, to: i32, top: i32) {
    let _ = write!(path, "M{from} {top}h{}v8H{from}Z", (to - from - 1).max(1));
}

/// `shape` is relative path data that starts from the point.
fn sign(path: &mut String, x: i32, y: i32, shape: &str) {
    let _ = write!(path, "M{x} {y}{shape}");
}

impl Plot<'_> {
    /// `ahead` is the world as far as it is known, and `present` the service as it is now.
    pub fn memory_chart(&self, ahead: &World, index: usize, present: &Service) -> Chart {
        let (known, rule) = (self.known.min(self.end), present.spec.watchdog);
        let host_limit = present.spec.jobs.as_ref().map_or(1, |jobs| jobs.host_limit());
        let y = |mb: u32| BASE - (u64::from(mb.min(host_limit)) * (BASE - TOP) as u64 / u64::from(host_limit)) as i32;
        let mut strokes = Strokes::default();
        // Each worker's last entry, from which its line goes on.
        let mut open: Vec<Entry> = Vec::new();
        let log = &ahead.history.log;
        let middle = log.partition_point(|entry| entry.at <= self.now);
        let mut reach = ahead.now;
        for place in middle.saturating_sub(MOST_ENTRIES)..log.len() {
            let Some(entry) = log.get(place).filter(|entry| entry.service == index) else { continue };
            if place > middle + MOST_ENTRIES {
                reach = NEVER;
                break;
            }
            if let Some(place) = open.iter().position(|last| last.task == entry.task) {
                self.stretch(&open.swap_remove(place), entry, known, &y, &mut strokes);
            }
            if entry.at <= known {
                self.sign(entry, y(entry.mb), &mut strokes);
            }
            open.extend((entry.deed != Deed::Left).then_some(*entry));
        }
        for last in open.iter().filter(|_| reach != NEVER) {
            let Some(worker) = ahead.services.get(index).and_then(|service| service.worker(last.task)) else {
                continue;
            };
            self.stretch(last, &Entry { at: reach, mb: worker.mb(reach), ..*last }, known, &y, &mut strokes);
        }

        let mut chart = Chart { cursor: self.x(self.now), base: BASE, height: HEIGHT, ..Chart::default() };
        let level = |y: i32| format!("M{LEFT} {y}H{}", self.x(self.end));
        let mut polls = String::new();
        let mut levels = vec![0, host_limit];
        if let Some(rule) = rule.filter(|rule| rule.limit() < host_limit) {
            chart.paths.push(("ceiling level", level(y(rule.limit()))));
            levels.extend((y(rule.limit()) > TOP + 10 && y(rule.limit()) < BASE - 10).then_some(rule.limit()));
        }
        // Ticks closer than this would be a smear.
        if let Some(poll) = rule.map(|rule| rule.poll()).filter(|&poll| self.x(poll) - LEFT >= 3) {
            (1..=self.end / poll).for_each(|turn| sign(&mut polls, self.x(turn * poll), BASE, "v6"));
        }
        for mb in levels {
            let label = if mb < 1000 { say!("just", it = mb) } else { say!("gauge.thousands", n = mb / 1000) };
            chart.labels.push(("tick end", LEFT - 6, y(mb) + 4, self.words.plain(&label)));
        }
        chart.paths.extend([
            ("axis", level(BASE)),
            ("floor level", level(TOP)),
            ("poll", polls),
            ("job", strokes.jobs),
            ("cooldown", strokes.cooldowns),
            ("future", strokes.future),
            ("healthy", strokes.past),
            ("busy", strokes.busy),
            ("restart", strokes.restarts),
            ("skip", strokes.skips),
            ("failure", strokes.failures),
        ]);
        self.ticks(&mut chart);
        self.markers(&mut chart);
        chart
    }

    /// One worker's line and bars between two of its entries, as far as they are `known`.
    fn stretch(&self, from: &Entry, to: &Entry, known: Seconds, y: &dyn Fn(u32) -> i32, strokes: &mut Strokes) {
        if from.at > known {
            return;
        }
        let restarting = to.mb < from.mb;
        let mb_at = |at: Seconds| match at >= to.at {
            true => to.mb,
            false if restarting => from.mb,
            false => {
                let gain = u64::from(to.mb.saturating_sub(from.mb));
                from.mb + (gain * u64::from(at - from.at) / u64::from(to.at - from.at)) as u32
            }
        };
        for (path, until) in [(&mut strokes.future, known), (&mut strokes.past, self.now.min(known))] {
            if from.at <= until {
                let (end, start) = (to.at.min(until), y(from.mb));
                let (before, after) = (if restarting { start } else { y(mb_at(end)) }, y(mb_at(end)));
                let _ = write!(path, "M{} {start}L{} {before}V{after}", self.x(from.at), self.x(end));
            }
        }
        let (left, end) = (self.x(from.at), to.at.min(known));
        if from.working && end > from.at {
            bar(&mut strokes.jobs, left, self.x(end) + i32::from(to.working), JOBS);
        }
        if from.cools_at.min(end) > from.at {
            let (right, goes_on) = (self.x(from.cools_at.min(end)), to.cools_at == from.cools_at);
            bar(&mut strokes.cooldowns, left, right + i32::from(goes_on), COOLDOWNS);
        }
    }

    fn sign(&self, entry: &Entry, y: i32, strokes: &mut Strokes) {
        let (path, shape) = match entry.deed {
            Deed::RestartBegan { .. } => (&mut strokes.restarts, "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"),
            Deed::Skipped { busy: false } => (&mut strokes.skips, "m0-8l8 8-8 8-8-8z"),
            Deed::Skipped { busy: true } => (&mut strokes.busy, "m0-5l5 5-5 5-5-5z"),
            Deed::Exhausted { .. } | Deed::RestartEnded { ok: false } => {
                (&mut strokes.failures, "m-5-5l10 10m0-10l-10 10")
            }
            _ => return,
        };
        sign(path, self.x(entry.at), y, shape);
    }
}
