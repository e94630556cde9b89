//! A service over time: desired, running and healthy against the floor and the ceiling. It is also the scrubber.

use super::text_width;
use crate::phrase::Arg;
use crate::say;
use crate::scenario::{Action, Effect, Scenario, Seconds};
use crate::sorted::order_of;
use crate::text::{self, Catalogue};
use crate::timeline::Sample;
use crate::traffic::Failure;
use crate::world::Service;
use std::fmt::Write;

pub const HEIGHT: i32 = 112;
pub const TOP: i32 = 26;
pub const BASE: i32 = 80;
/// The chart starts this far in, to leave room for the counts.
pub const LEFT: i32 = 34;
const RIGHT: i32 = 8;
const MOST_MARKERS: usize = 60;
const LOAD_POINTS: Seconds = 140;

#[derive(Debug, Default, PartialEq)]
pub struct Chart {
    /// Class and SVG path data.
    pub paths: Vec<(&'static str, String)>,
    /// Class, x, y and text.
    pub labels: Vec<(&'static str, i32, i32, String)>,
    pub cursor: i32,
    /// Where its axis is, and its whole height.
    pub base: i32,
    pub height: i32,
}

pub struct Plot<'a> {
    pub samples: &'a [Sample],
    pub scenario: &'a Scenario,
    pub words: &'a Catalogue,
    pub now: Seconds,
    /// How far the samples are known.
    pub known: Seconds,
    pub end: Seconds,
    pub width: i32,
}

/// The second under `x`, on a chart of this width that runs to `end`.
pub fn second_at(x: i32, width: i32, end: Seconds) -> Seconds {
    let span = (width - LEFT - RIGHT).max(1);
    (i64::from((x - LEFT).clamp(0, span)) * i64::from(end) / i64::from(span)) as Seconds
}

/// A path with a bar for each span of failed requests that has begun by `now`, `height` high from `top`.
pub fn failure_bars(
    failures: &[Failure],
    now: Seconds,
    x: &dyn Fn(Seconds) -> i32,
    (top, height): (i32, i32),
) -> String {
    let mut path = String::new();
    let mut drawn_to = 0;
    for failure in failures.iter().take_while(|failure| failure.from <= now) {
        let from = x(failure.from).max(drawn_to);
        let to = x(failure.until.min(now)).max(x(failure.from) + 2);
        if to > from {
            let _ = write!(path, "M{from} {top}H{to}v{height}H{from}z");
            drawn_to = to;
        }
    }
    path
}

impl Plot<'_> {
    /// The seconds in which requests failed, as a band behind the lines.
    pub fn failures(&self, failures: &[Failure]) -> String {
        failure_bars(failures, self.now, &|second| self.x(second), (TOP, BASE - TOP))
    }

    pub(super) fn x(&self, second: Seconds) -> i32 {
        LEFT + (i64::from(second.min(self.end)) * i64::from(self.width - LEFT - RIGHT) / i64::from(self.end.max(1)))
            as i32
    }

    /// The floor and the ceiling are drawn once they have come into play.
    pub fn shows_limits(&self) -> bool {
        let configured = self.scenario.services.iter().any(|service| service.deployment_configuration.is_some());
        let bounds = |sample: &Sample| (sample.floor, sample.ceiling) != (sample.desired, 2 * sample.desired);
        configured
            || self.scenario.task_definitions.len() > self.scenario.services.len()
            || self.samples.iter().any(|sample| sample.running > sample.desired || (sample.floor > 0 && bounds(sample)))
    }

    /// A step line through `until`, with one vertical stroke at most for each pixel.
    fn line(&self, until: Seconds, y: &dyn Fn(&Sample) -> i32) -> String {
        let mut path = String::new();
        let shown = &self.samples[..self.samples.partition_point(|sample| sample.at <= until)];
        let mut last = None;
        for column in shown.chunk_by(|a, b| self.x(a.at) == self.x(b.at)) {
            let x = self.x(column[0].at);
            let lowest = column.iter().map(y).max().unwrap_or(BASE);
            let end = y(&column[column.len() - 1]);
            let _ = match last.replace(end) {
                None => write!(path, "M{x} {lowest}V{end}"),
                Some(before) if (before, before) == (lowest, end) => Ok(()),
                Some(_) => write!(path, "H{x}V{lowest}V{end}"),
            };
        }
        if last.is_some() { format!("{path}H{}", self.x(until)) } else { path }
    }

    fn known_samples(&self) -> &[Sample] {
        &self.samples[..self.samples.partition_point(|sample| sample.at <= self.known.min(self.end))]
    }

    /// The count at the top of the chart.
    pub fn top(&self) -> u32 {
        let samples = self.known_samples();
        let limits = self.shows_limits();
        let peak = samples.iter().map(|sample| sample.desired.max(sample.running)).max().unwrap_or(0).max(1);
        // A ceiling far above anything that happens would flatten the rest.
        samples
            .iter()
            .map(|sample| sample.ceiling)
            .filter(|&ceiling| limits && ceiling <= 2 * peak)
            .fold(peak, u32::max)
    }

    /// An auto scaled service's load, as the tasks that would carry it at the target.
    fn load(&self, service: &Service, most: u32) -> Option<String> {
        let policy = service.spec.auto_scaling.as_ref()?;
        let per_task = i64::from(service.current().revision.needs.cpu) * i64::from(policy.target_value);
        let held = |action: &Action| match &action.effect {
            Effect::SetLoad { service: name, cpu } if name == service.name() => Some((action.at, *cpu)),
            _ => None,
        };
        let held: Vec<(Seconds, u32)> = self.scenario.actions.iter().filter_map(held).collect();
        let mut path = String::new();
        for second in (0..=self.known.min(self.end)).step_by((self.end / LOAD_POINTS).max(1) as usize) {
            let last = held.iter().filter(|each| each.0 <= second).max_by_key(|each| each.0);
            let load = i64::from(last.map_or_else(|| policy.load_at(second), |each| each.1));
            let rise = load * 100 * i64::from(BASE - TOP) / per_task.max(1) / i64::from(most);
            let y = BASE - rise.min((BASE - TOP + 4).into()) as i32;
            let _ = write!(path, "{}{} {y}", if second == 0 { 'M' } else { 'L' }, self.x(second));
        }
        Some(path)
    }

    pub fn chart(&self) -> Chart {
        self.chart_up_to(self.top(), None)
    }

    /// On a scale that another chart can share, and with the `service`'s load if it has one.
    pub fn chart_up_to(&self, most: u32, service: Option<&Service>) -> Chart {
        let limits = self.shows_limits();
        let known = self.known.min(self.end);
        let samples = self.known_samples();
        let y = |count: u32| BASE - (i64::from(count.min(most)) * i64::from(BASE - TOP) / i64::from(most)) as i32;
        let mut chart = Chart { cursor: self.x(self.now), base: BASE, height: HEIGHT, ..Chart::default() };
        chart.paths.push(("axis", format!("M{LEFT} {BASE}H{}", self.x(self.end))));
        let past = self.line(self.now.min(known), &|sample| y(sample.healthy));
        if let Some(first) = samples.first().filter(|_| !past.is_empty()) {
            chart.paths.push(("area", format!("{past}V{BASE}H{}Z", self.x(first.at))));
        }
        if limits {
            chart.paths.push(("floor", self.line(known, &|sample| y(sample.floor))));
            chart.paths.push(("ceiling", self.line(known, &|sample| y(sample.ceiling))));
        }
        chart.paths.extend(service.and_then(|service| self.load(service, most)).map(|path| ("load", path)));
        chart.paths.push(("running", self.line(self.now.min(known), &|sample| y(sample.running))));
        chart.paths.push(("future", self.line(known, &|sample| y(sample.healthy))));
        chart.paths.push(("healthy", past));
        chart.paths.push(("desired", self.line(known, &|sample| y(sample.desired))));
        let desired = samples.iter().rev().find(|sample| sample.at <= self.now).map_or(0, |sample| sample.desired);
        let counts = [0, most, desired]
            .into_iter()
            .enumerate()
            .filter(|&(index, n)| index < 2 || (y(n) - TOP > 10 && BASE - y(n) > 10));
        chart
            .labels
            .extend(counts.map(|(_, n)| ("tick end", LEFT - 6, y(n) + 4, self.words.plain(&say!("just", it = n)))));
        self.ticks(&mut chart);
        self.pauses(samples, &mut chart);
        self.markers(&mut chart);
        chart
    }

    pub(super) fn ticks(&self, chart: &mut Chart) {
        let steps = [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 43_200, 86_400, 172_800];
        let step = steps.into_iter().find(|&step| self.x(step) - LEFT >= 76).unwrap_or(self.end.max(1));
        for second in (0..=self.end).step_by(step as usize) {
            let label = text::clock(self.scenario, second);
            let at_edge = self.x(second) > self.width - 26;
            // A label at the edge ends at its tick, so it reaches half its width further back than the others.
            if !at_edge || text_width(&label, 13) * 3 / 2 <= self.x(step) - LEFT {
                let class = if at_edge { "tick end" } else { "tick middle" };
                chart.labels.push((class, self.x(second), chart.height - 2, label));
            }
        }
    }

    /// The throttle's pauses as bars under the axis, so that their growth is plain to see.
    fn pauses(&self, samples: &[Sample], chart: &mut Chart) {
        let mut bars = String::new();
        let mut start = 0;
        for run in samples.chunk_by(|a, b| a.throttle == b.throttle) {
            start += run.len();
            let Some((since, until)) = run[0].throttle.filter(|&(since, _)| since <= self.now) else { continue };
            let (from, to) = (self.x(since), self.x(until.min(samples.get(start).map_or(until, |next| next.at))));
            let _ = write!(bars, "M{from} {}h{}v13H{from}Z", BASE + 4, (to - from).max(2));
            let label = self.words.plain(&say!("just", it = Arg::Duration(until - since)));
            if text_width(&label, 11) < to - from {
                chart.labels.push(("pause-label middle", from.midpoint(to), BASE + 14, label));
            }
        }
        chart.paths.push(("pause", bars));
    }

    /// A triangle for each action, with its label if that overlaps no other.
    pub(super) fn markers(&self, chart: &mut Chart) {
        let mut actions: Vec<(Seconds, usize)> = Vec::new();
        let slot = |at: Seconds| self.x(at) / (self.width / MOST_MARKERS as i32).max(1);
        for index in order_of(&mut self.scenario.actions.iter().map(|action| action.at.into())) {
            let at = self.scenario.actions[index].at;
            if at <= self.end.min(self.known) && actions.last().is_none_or(|last| slot(last.0) != slot(at)) {
                actions.push((at, index));
            }
        }
        let mut triangles = String::new();
        for (place, &(at, index)) in actions.iter().enumerate() {
            let x = self.x(at);
            let _ = write!(triangles, "M{x} 19l-5-9h10Z");
            let label = self.words.plain(&text::action_label(&self.scenario.actions[index].effect));
            let next = actions.get(place + 1).map_or(self.width, |next| self.x(next.0) - 6);
            if x + 9 + text_width(&label, 11) <= next {
                chart.labels.push(("tick", x + 9, 19, label));
            }
        }
        chart.paths.push(("marker", triangles));
    }
}
