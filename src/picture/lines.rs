//! One measure over time, with a line for each run on the same axes.

use super::chart::{BASE, Chart, HEIGHT, LEFT, Plot, TOP};
use crate::say;
use crate::scenario::Seconds;
use std::fmt::Write;

/// For each run, the classes of its line so far and of what is to come.
const CLASSES: [(&str, &str); 3] =
    [("line side-0", "line ahead side-0"), ("line side-1", "line ahead side-1"), ("line side-2", "line ahead side-2")];
/// Lines lie this far apart where they agree, so that none hides another.
const APART: i32 = 3;

impl Plot<'_> {
    /// Each run has its values from the seconds at which they change.
    pub fn lines(&self, runs: &[&[(Seconds, u32)]]) -> Chart {
        let known = self.known.min(self.end);
        let values = runs.iter().flat_map(|run| run.iter().take_while(|point| point.0 <= known));
        let most = values.fold(1, |most, point| point.1.max(most));
        let mut chart = Chart { cursor: self.x(self.now), base: BASE, height: HEIGHT, ..Chart::default() };
        chart.paths.push(("axis", format!("M{LEFT} {BASE}H{}", self.x(self.end))));
        let spread = APART * (runs.len() as i32 - 1);
        for ((run, (past, ahead)), place) in runs.iter().zip(CLASSES).zip(0..) {
            let rise = |value: u32| (i64::from(value) * i64::from(BASE - TOP - spread) / i64::from(most)) as i32;
            let y = |value: u32| BASE - spread + APART * place - rise(value);
            chart.paths.push((ahead, self.steps(run, known, &y)));
            chart.paths.push((past, self.steps(run, self.now.min(known), &y)));
        }
        let top = if most < 10_000 { say!("just", it = most) } else { say!("chart.thousands", n = most / 1000) };
        chart.labels.push(("tick end", LEFT - 6, BASE + 4, "0".to_owned()));
        chart.labels.push(("tick end", LEFT - 4, TOP + 4, self.words.plain(&top)));
        self.ticks(&mut chart);
        self.markers(&mut chart);
        chart
    }

    /// A step line through `until`. Of the values under one pixel, it keeps the extremes and the last.
    fn steps(&self, points: &[(Seconds, u32)], until: Seconds, y: &dyn Fn(u32) -> i32) -> String {
        let mut path = String::new();
        let shown = &points[..points.partition_point(|point| point.0 <= until)];
        for column in shown.chunk_by(|a, b| self.x(a.0) == self.x(b.0)) {
            let x = self.x(column[0].0);
            let last = column[column.len() - 1].1;
            let (least, most) = column.iter().fold((last, last), |span, it| (span.0.min(it.1), span.1.max(it.1)));
            let _ = if path.is_empty() { write!(path, "M{x} {}", y(column[0].1)) } else { write!(path, "H{x}") };
            if least < most {
                let _ = write!(path, "V{}V{}", y(least), y(most));
            }
            let _ = write!(path, "V{}", y(last));
        }
        if path.is_empty() { path } else { format!("{path}H{}", self.x(until)) }
    }
}
