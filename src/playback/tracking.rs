//! A second run of each lane, which notes when the captions' conditions hold and what the plotted measure is.

use super::Session;
use super::captions::{self, Appearance, Holding};
use crate::figure::{Caption, Measure};
use crate::scenario::Seconds;
use crate::timeline::{KeepGoing, Part, Position, Simulation};

pub(super) struct Tracker {
    /// It does nothing until a comparison or a figure sets it, so a plain embed carries none of this code.
    catch_up: fn(&mut Session, Seconds, KeepGoing) -> bool,
    /// The edition and the service that the traces are of.
    subject: Option<(u32, usize)>,
    traces: Vec<Trace>,
    pub appearances: Vec<Appearance>,
}

struct Trace {
    run: Simulation,
    holding: Holding,
    /// The plotted measure, from each second at which it changes.
    values: Vec<(Seconds, u32)>,
}

/// What is to be noted of one lane.
struct Watched<'a> {
    /// Each with its index among all the captions.
    captions: Vec<(usize, &'a Caption)>,
    plot: Option<Measure>,
    service: Option<&'a str>,
}

impl Default for Tracker {
    fn default() -> Self {
        Self { catch_up: |_, _, _| true, subject: None, traces: Vec::new(), appearances: Vec::new() }
    }
}

impl Watched<'_> {
    /// Whether a second in which nothing happens must be looked at too.
    fn drifts(&self) -> bool {
        let goals = self.captions.iter().flat_map(|(_, caption)| &caption.when);
        goals.map(|goal| goal.measure).chain(self.plot).any(follows_the_clock)
    }
}

pub(super) fn follows_the_clock(measure: Measure) -> bool {
    measure.drifts() || matches!(measure, Measure::Second | Measure::MemoryMb)
}

/// Takes one step toward the end of `last`, and gives `false` once it stands there.
pub(super) fn step(run: &mut Simulation, last: Seconds, by_the_second: bool) -> bool {
    let second = match run.position() {
        Some(at) if at >= Position::end_of(last) => return false,
        Some(at) if at.part != Part::End => at.second,
        Some(at) if by_the_second => at.second + 1,
        _ => last,
    };
    run.step_toward(Position::end_of(second));
    true
}

impl Trace {
    fn run_through(&mut self, second: Seconds, watched: &Watched, keep_going: KeepGoing) -> bool {
        let drifts = watched.drifts();
        while step(&mut self.run, second, drifts) {
            self.note(watched);
            if !keep_going() {
                return false;
            }
        }
        true
    }

    fn note(&mut self, watched: &Watched) {
        let Some(position) = self.run.position() else { return };
        let holds = |(_, caption): &&(usize, &Caption)| caption.when.iter().all(|goal| goal.holds_now(&self.run));
        let holding = watched.captions.iter().filter(holds).fold(0, |bits, (index, _)| bits | 1 << index);
        if self.holding.last().is_none_or(|last| last.1 != holding) {
            self.holding.push((position, holding));
        }
        if position.part == Part::End
            && let Some(measure) = watched.plot
        {
            let value = measure.of(&self.run, watched.service);
            if self.values.last().is_none_or(|last| last.1 != value) {
                self.values.push((position.second, value));
            }
        }
    }
}

fn catch_up(session: &mut Session, second: Seconds, keep_going: KeepGoing) -> bool {
    let figure = session.figure.clone();
    let plot = session.plot();
    let script = session.script().clone();
    let captions = figure.as_ref().map_or(&[][..], |figure| &figure.captions);
    let service = session.scored_service();
    let start = session.start();
    let subject = Some((session.edition, service));
    let tracker = &mut session.tracker;
    if tracker.subject != subject {
        let lanes = if plot.is_some() || !captions.is_empty() { &session.lanes[..] } else { &[] };
        let runs = lanes.iter().map(|lane| Simulation::new(lane.timeline.script().clone()));
        let traces = runs.map(|run| Trace { run, holding: Vec::new(), values: Vec::new() }).collect();
        *tracker = Tracker { catch_up, subject, traces, appearances: Vec::new() };
    }
    if tracker.traces.iter().all(|trace| trace.run.position() >= Some(Position::end_of(second))) {
        return true;
    }
    let last_lane = tracker.traces.len() - 1;
    let service = script.scenario().all_services().nth(service).map(|service| service.service_name.as_str());
    for (lane, trace) in tracker.traces.iter_mut().enumerate() {
        let is_about_it =
            |(_, caption): &(usize, &Caption)| caption.variant.map_or(last_lane, |it| it as usize) == lane;
        let watched = Watched { captions: captions.iter().enumerate().filter(is_about_it).collect(), plot, service };
        if !trace.run_through(second, &watched, keep_going) {
            return false;
        }
    }
    let lanes: Vec<&Holding> = tracker.traces.iter().map(|trace| &trace.holding).collect();
    tracker.appearances = captions::appearances(captions, &lanes, start.position);
    true
}

impl Session {
    pub(super) fn start_tracking(&mut self) {
        self.tracker = Tracker { catch_up, ..Tracker::default() };
    }

    /// Gives whether the captions and the plot are known through `second`.
    pub(super) fn track(&mut self, second: Seconds, keep_going: KeepGoing) -> bool {
        (self.tracker.catch_up)(self, second, keep_going)
    }

    /// What one chart shows of every lane, if it is not each lane's tasks.
    pub fn plot(&self) -> Option<Measure> {
        self.figure().and_then(|figure| figure.plot).or_else(|| self.comparison.as_ref()?.plot())
    }

    /// A lane's [`Session::plot`], from each second at which it changes.
    pub fn plotted(&self, lane: usize) -> &[(Seconds, u32)] {
        self.tracker.traces.get(lane).map_or(&[], |trace| &trace.values)
    }
}
