//! The timeline, with a slider laid over it.

use super::stage::lettering;
use super::{View, element, tag};
use crate::picture::chart::{Chart, Plot, second_at};
use crate::picture::colour_class;
use crate::playback::Command;
use crate::say;
use crate::text::clock;
use crate::timeline::Moment;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// The padding and border of the card around the chart.
const FRAME: i32 = 2 * 13;

fn path(class: &'static str, d: String) -> Html {
    element("path", class).with("d", &d).empty()
}

impl View<'_> {
    pub(super) fn plot(&self, lane: usize) -> Plot<'_> {
        let session = self.session;
        let timeline = &self.session.lanes[lane].timeline;
        let now = session.moment().second();
        Plot {
            samples: timeline.series(session.service).map_or(&[][..], |series| series.samples()),
            scenario: timeline.script().scenario(),
            words: self.words,
            now,
            known: if self.extras.hides_future { now } else { timeline.reach() },
            end: session.end(),
            width: (self.controller.width.get() - FRAME).max(200),
        }
    }

    pub(super) fn chart(&self, lane: usize) -> Html {
        let session = self.session;
        let timeline = &self.session.lanes[lane].timeline;
        let plot = self.plot(lane);
        let Plot { samples, now, end, .. } = plot;
        let service = session.lanes[lane].frame.as_ref().and_then(|frame| frame.world().services.get(session.service));
        let worked = service.filter(|service| service.spec.jobs.is_some());
        let mut chart = match worked {
            Some(service) => plot.memory_chart(timeline.ahead(), session.service, service),
            None => {
                plot.chart_up_to((0..session.lanes.len()).fold(1, |top, lane| self.plot(lane).top().max(top)), service)
            }
        };
        let failed = plot.failures(timeline.failures(session.service));
        let has_failures = !failed.is_empty();
        chart.paths.insert(0, ("failed", failed));

        let mut entries = match worked {
            Some(service) => {
                let watched = service.spec.watchdog.is_some();
                vec![
                    (true, "key", say!("legend.memory")),
                    (watched, "key ceiling", say!("legend.limit")),
                    (true, "key floor", say!("legend.host")),
                    (true, "key job", say!("label.job")),
                    (watched, "key cooldown", say!("legend.cooldown")),
                    (watched, "key poll", say!("legend.poll")),
                    (watched, "key restart", say!("legend.restart")),
                    (watched, "key skip", say!("legend.skip")),
                    (watched, "key busy", say!("legend.busy")),
                    (true, "key failure", say!("legend.failure")),
                ]
            }
            None => vec![
                (true, "key healthy", say!("legend.healthy")),
                (true, "key running", say!("legend.running")),
                (true, "key desired", say!("legend.desired")),
                (service.is_some_and(|service| service.spec.auto_scaling.is_some()), "key load", say!("legend.load")),
                (plot.shows_limits(), "key floor", say!("legend.floor")),
                (plot.shows_limits(), "key ceiling", say!("legend.ceiling")),
                (samples.iter().any(|sample| sample.throttle.is_some()), "key pause", say!("legend.pause")),
            ],
        };
        entries.push((has_failures, "key failed", say!("legend.failed")));
        entries.push((plot.known.min(end) > now, "key future", say!("legend.future")));
        entries.push((!plot.scenario.actions.is_empty(), "key marker", say!("legend.action")));
        let mut legend: Vec<Html> = vec![self.lane_title(lane)];
        legend.extend(
            entries.into_iter().filter(|entry| entry.0).map(|(_, class, label)| self.line("span", class, label)),
        );
        let class = [if worked.is_some() { "timeline memory " } else { "timeline " }, colour_class(session.service)];
        self.timeline(&class.concat(), &plot, chart, legend)
    }

    pub(super) fn timeline(&self, class: &str, plot: &Plot, chart: Chart, legend: Vec<Html>) -> Html {
        let Plot { now, end, width, .. } = *plot;
        let mut drawn: Vec<Html> = chart.paths.into_iter().map(|(class, d)| path(class, d)).collect();
        drawn.push(path("cursor", format!("M{} 22V{}m0-4a4 4 0 0 0 0 8a4 4 0 0 0 0-8", chart.cursor, chart.base)));
        drawn.extend(chart.labels.iter().map(|(class, x, y, words)| lettering(class, *x, *y).labelled(words)));
        let controller = self.controller.clone();
        let oninput = Callback::from(move |event: InputEvent| {
            let second = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
            controller.run(Command::Seek(Moment::end_of(second as u32)));
        });

        let svg =
            element("svg", "chart").flag("aria-hidden", true).number("width", width).number("height", chart.height);
        // A finger moves only the slider's thumb, so that the page can be scrolled from the chart. A tap lands here.
        let controller = self.controller.clone();
        let svg = svg.clicks(Some(Callback::from(move |event: MouseEvent| {
            controller.run(Command::Seek(Moment::end_of(second_at(event.offset_x(), width, end))));
        })));
        let slider = element("input", "").with("type", "range").number("max", end as i32);
        let slider = slider
            .with("aria-label", &self.say(say!("ui.timeline")))
            .with("aria-valuetext", &clock(plot.scenario, now));
        let parts = vec![tag("div", "legend", legend), svg.around(drawn), slider.input(now.to_string(), oninput)];
        tag("div", class, parts)
    }
}
