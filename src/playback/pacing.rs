//! Which moment comes next, and how long each stays on show.

use super::{Lane, Session};
use crate::scenario::Seconds;
use crate::timeline::{Frame, KeepGoing, Mark, Moment, Part, Phase, Position};
use crate::world::{Change, Happening};

/// How far past the present to look for a next beat: a little more than the longest pause of the throttle.
const PATIENCE: Seconds = 1800;
const TRAVEL_TICK_MS: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Intent {
    Seek(Moment),
    Step,
    Back,
    NextEvent,
    Play,
}

/// The clock running through quiet seconds toward the next beat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Travel {
    from: Seconds,
    to: Moment,
    tick: u32,
    ticks: u32,
}

impl Session {
    /// Takes one step toward an intent. Gives `false` if time ran out first.
    pub(super) fn pursue(&mut self, intent: Intent, keep_going: KeepGoing) -> bool {
        let goal = match intent {
            Intent::Seek(moment) => return self.arrive(moment, keep_going),
            _ if !self.scout(intent, keep_going) => return false,
            Intent::Back => self.previous(),
            Intent::Step => self.next(true),
            Intent::NextEvent => {
                self.upcoming(&|mark| mark.announced).map_or(self.next(true), |mark| mark.position.into())
            }
            Intent::Play => self.play_on(),
        };
        self.intent = Some(Intent::Seek(goal));
        true
    }

    fn arrive(&mut self, moment: Moment, keep_going: KeepGoing) -> bool {
        if !self.lanes.iter_mut().all(|lane| lane.timeline.look_ahead(moment.second().saturating_sub(1), keep_going)) {
            return false;
        }
        for lane in &mut self.lanes {
            let current = |frame: &Frame| {
                frame.moment == moment && std::rc::Rc::ptr_eq(frame.run.script(), lane.timeline.script())
            };
            if !lane.frame.as_ref().is_some_and(current) {
                let Some(frame) = lane.timeline.seek(moment, lane.frame.as_ref(), keep_going) else { return false };
                lane.frame = Some(frame);
            }
        }
        (self.moment, self.intent) = (self.frame().map_or(moment, |frame| frame.moment), None);
        let services = self.frame().map_or(0, |frame| frame.world().services.len());
        self.service = self.service.min(services.saturating_sub(1));
        true
    }

    fn limit(&self) -> Seconds {
        self.end().max(self.moment.second() + PATIENCE).min(self.script().horizon())
    }

    /// Looks ahead until the next beat is known, or it is known that there is none.
    fn scout(&mut self, intent: Intent, keep_going: KeepGoing) -> bool {
        let (limit, position) = (self.limit(), self.moment.position);
        self.lanes.iter_mut().all(|lane| {
            let timeline = &mut lane.timeline;
            let mut second = position.second;
            loop {
                if !timeline.look_ahead(second, keep_going) {
                    return false;
                }
                let found = timeline.marks_after(position).any(|mark| mark.announced || intent != Intent::NextEvent);
                if found || second >= limit || intent == Intent::Back {
                    return true;
                }
                second = (timeline.reach() + 60).min(limit);
            }
        })
    }

    fn upcoming(&self, wanted: &dyn Fn(&Mark) -> bool) -> Option<Mark> {
        let firsts = self
            .lanes
            .iter()
            .filter_map(|lane| lane.timeline.marks_after(self.moment.position).find(|mark| wanted(mark)));
        firsts
            .copied()
            .filter(|mark| mark.position.second <= self.limit())
            .min_by_key(|mark| (mark.position, !mark.acted))
    }

    fn follows(&self, position: Position) -> bool {
        position.part.service() == Some(self.service)
    }

    /// The followed service's passes have three phases, and every other beat has one. Unless `by_hand`, a pass that
    /// only waits is one beat too. With no beat ahead, the loop just keeps turning.
    fn next(&self, by_hand: bool) -> Moment {
        let Moment { position, phase } = self.moment;
        match (phase, self.upcoming(&|_| true)) {
            (Phase::Observe, _) => Moment { position, phase: Phase::Diff },
            (Phase::Diff, _) => position.into(),
            (Phase::Act, Some(mark)) if self.follows(mark.position) && (mark.acted || by_hand) => {
                Moment { position: mark.position, phase: Phase::Observe }
            }
            (Phase::Act, Some(mark)) => mark.position.into(),
            (Phase::Act, None) => {
                let (period, part) = self.idle_turn();
                let second = ((position.second / period + 1) * period).min(self.script().horizon());
                Moment {
                    position: Position { second, part },
                    phase: if part == Part::End { Phase::Act } else { Phase::Observe },
                }
                .max(self.moment)
            }
        }
    }

    /// The period and the part of the loop that is shown turning when nothing happens: the watchdog's, if there is one.
    fn idle_turn(&self) -> (Seconds, Part) {
        let period = self.script().timings().loop_period();
        let run = self.frame().map(|frame| &frame.run).filter(|run| self.service < run.world.services.len());
        let Some(run) = run else { return (period, Part::End) };
        match run.world.services[self.service].spec.watchdog {
            Some(rule) => (rule.poll(), Part::Watchdog(self.service as u32)),
            None => (period, run.part_of(self.service)),
        }
    }

    fn previous(&self) -> Moment {
        let Moment { position, phase } = self.moment;
        let earlier =
            self.lanes.iter().filter_map(|lane| lane.timeline.mark_before(position)).map(|mark| mark.position).max();
        let last_turn = position.second.saturating_sub(self.idle_turn().0);
        let is_beat = |lane: &Lane| lane.frame.as_ref().is_some_and(Frame::is_beat);
        let idle = !self.lanes.iter().any(is_beat) && self.upcoming(&|_| true).is_none();
        match phase {
            Phase::Diff => Moment { position, phase: Phase::Observe },
            Phase::Act if self.follows(position) => Moment { position, phase: Phase::Diff },
            // With no beat ahead, steps went from one idle pass to the next, and they go back the same way.
            Phase::Observe if idle && earlier.is_some_and(|at| at.second < last_turn) => {
                Position { second: last_turn, ..position }.into()
            }
            _ => earlier.unwrap_or(Position { second: 0, part: Part::World }).into(),
        }
    }

    fn play_on(&mut self) -> Moment {
        let now = self.moment.second();
        let mut travel = self.travel.take().unwrap_or_else(|| {
            let mut to = self.next(false);
            // A scenario that nobody has touched stops at its end. Playing again goes on past it.
            let until =
                Moment::end_of(if self.draft.clicks == 0 { self.scenario().until() } else { self.script().horizon() });
            if self.moment < until && to > until {
                to = until;
            }
            let gap = to.second() - now;
            let milliseconds = if gap > self.script().timings().loop_period() { 170 * gap.ilog2() } else { 0 };
            Travel { from: now, to, tick: 0, ticks: (milliseconds * 100 / self.speed / TRAVEL_TICK_MS).min(gap) }
        });
        travel.tick += 1;
        if travel.tick >= travel.ticks {
            self.playing = travel.to != self.moment && travel.to != Moment::end_of(self.scenario().until());
            return travel.to;
        }
        self.travel = Some(travel);
        let gap = u64::from(travel.to.second() - travel.from);
        Moment::end_of(travel.from + (gap * u64::from(travel.tick) / u64::from(travel.ticks)) as Seconds)
    }

    /// Moves on, once the moment on show has had its [`Session::dwell_ms`].
    pub fn tick(&mut self) {
        if self.playing && self.intent.is_none() {
            self.intent = Some(Intent::Play);
        }
    }

    /// How long the moment on show stays while playing.
    pub fn dwell_ms(&self) -> u32 {
        if self.travel.is_some() {
            return TRAVEL_TICK_MS;
        }
        let frames = self.lanes.iter().filter_map(|lane| lane.frame.as_ref());
        frames.map(|frame| reading_time_ms(frame, self.service)).max().unwrap_or(0) * 100 / self.speed
    }

    /// The beat that the clock is running toward.
    pub(super) fn destination(&self) -> Option<Moment> {
        self.travel.map(|travel| travel.to)
    }

    /// The quiet passes that the clock is running through.
    pub fn skipping(&self) -> Option<u32> {
        self.travel.map(|travel| (travel.to.second() - travel.from - 1) / self.script().timings().loop_period())
    }
}

fn reading_time_ms(frame: &Frame, followed: usize) -> u32 {
    let routine = |each: &Happening| {
        matches!(each, Happening::Tasks { change: Change::Running | Change::Stopped | Change::Healthy, .. })
    };
    if let Some(look) = &frame.look {
        return match frame.moment.phase {
            _ if !look.is_notable() => 700,
            Phase::Act if look.is_decisive() => 4500,
            _ => 2000,
        };
    }
    match &frame.pass {
        Some(pass) if !pass.notable => 700,
        Some(pass) if pass.observation.service != followed => {
            if pass.plan.has_orders() {
                2000
            } else {
                500
            }
        }
        Some(pass) if pass.plan.has_orders() && frame.moment.phase == Phase::Act => 3200,
        Some(_) => 1700,
        None if frame.moment.position.part == Part::End || frame.world().happenings.is_empty() => 300,
        None if frame.world().happenings.iter().all(routine) => 1400,
        None => 2300,
    }
}
