//! Which moment comes next, and how long each stays on show.

use super::rhythm::{IDLE_MS, Wait};
use super::staging::Staging;
use super::{Lane, Session};
use crate::scenario::Seconds;
use crate::timeline::{Frame, KeepGoing, Mark, Moment, Part, Phase, Position};

/// How far past the present to look for a next beat: a little more than the longest pause of the throttle.
const PATIENCE: Seconds = 1800;
const SHORTEST_TICK_MS: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Intent {
    /// To a moment as it stands when it is over.
    Seek(Moment),
    /// To the start of a moment, to show its placements in turn.
    Enter(Moment),
    NextTurn,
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
    tick_ms: u32,
}

impl Session {
    /// Takes one step toward an intent. Gives `false` if time ran out first.
    pub(super) fn pursue(&mut self, intent: Intent, keep_going: KeepGoing) -> bool {
        let goal = match intent {
            Intent::Seek(moment) => return self.arrive(moment, Staging::finished, keep_going),
            Intent::Enter(moment) => return self.arrive(moment, Staging::from_start, keep_going),
            Intent::NextTurn => return self.next_turn(),
            Intent::Play if self.staging.has_more() => return self.next_turn(),
            _ if !self.scout(intent, keep_going) => return false,
            Intent::Back => self.previous(),
            Intent::Step => self.next(true),
            Intent::NextEvent => {
                self.upcoming(&|mark| mark.announced).map_or(self.next(true), |mark| mark.position.into())
            }
            Intent::Play => self.play_on(),
        };
        let goes_on = intent != Intent::Back && goal > self.moment;
        self.intent = Some(if goes_on { Intent::Enter(goal) } else { Intent::Seek(goal) });
        true
    }

    fn next_turn(&mut self) -> bool {
        self.staging.advance(&self.lanes);
        self.intent = None;
        self.update_subtitles();
        true
    }

    fn arrive(&mut self, moment: Moment, stage: fn(&[Lane]) -> Staging, keep_going: KeepGoing) -> bool {
        if !self.lanes.iter_mut().all(|lane| lane.timeline.look_ahead(moment.second().saturating_sub(1), keep_going)) {
            return false;
        }
        if !self.track(moment.second(), keep_going) {
            return false;
        }
        let is_comparing = self.lanes.len() > 1;
        for lane in &mut self.lanes {
            // A side on which this service is no daemon has its pass still to come.
            let is_replica = |service: u32| {
                let service = lane.timeline.script().scenario().services.get(service as usize);
                service.is_some_and(|service| !service.is_daemon())
            };
            let moment = match moment.position.part {
                Part::Daemon(service) if is_comparing && is_replica(service) => {
                    Position { part: Part::World, ..moment.position }.into()
                }
                _ => moment,
            };
            let current = |frame: &Frame| {
                frame.moment == moment && std::rc::Rc::ptr_eq(frame.run.script(), lane.timeline.script())
            };
            if !lane.frame.as_ref().is_some_and(current) {
                let Some(frame) = lane.timeline.seek(moment, lane.frame.as_ref(), keep_going) else { return false };
                lane.frame = Some(frame);
            }
        }
        // It stands if any side has it. Otherwise it is a pass that never happens, and has become its second's end.
        let stands = self.lanes.iter().flat_map(|lane| &lane.frame).any(|frame| frame.moment == moment);
        self.moment = if stands { moment } else { self.frame().map_or(moment, |frame| frame.moment) };
        self.intent = None;
        let services = self.frame().map_or(0, |frame| frame.world().services.len());
        self.service = self.service.min(services.saturating_sub(1));
        self.staging = stage(&self.lanes);
        if self.playing {
            // Only what is played counts as told, so that seeking about makes nothing quicker.
            self.lanes.iter().flat_map(|lane| &lane.frame).for_each(|frame| self.told.note(frame));
            self.update_subtitles();
            self.playing = match self.destination {
                Some(second) => self.moment < Moment::end_of(second),
                None => !self.new_captions().any(|caption| caption.pauses),
            };
        }
        if !self.playing {
            self.destination = None;
        }
        true
    }

    fn limit(&self) -> Seconds {
        self.end().max(self.moment.second() + PATIENCE).min(self.script().horizon())
    }

    /// Looks ahead until the next beat is known, or it is known that there is none.
    fn scout(&mut self, intent: Intent, keep_going: KeepGoing) -> bool {
        let limit = self.limit();
        let position = self.moment.position;
        if !self.track(limit, keep_going) {
            return false;
        }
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
        let captions = self.appearances().iter().map(|caption| caption.from);
        let stops = captions.chain(self.destination.map(Position::end_of)).filter(|&at| at > self.moment.position);
        firsts
            .copied()
            .chain(stops.map(|position| Mark { position, acted: false, announced: true }))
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

    fn stopping_second(&self) -> Seconds {
        match self.destination {
            Some(second) => second,
            None if self.replays && self.draft.clicks == 0 => self.last_second(),
            None if self.draft.added_actions().is_empty() => self.scenario().until(),
            None => self.script().horizon(),
        }
    }

    fn play_on(&mut self) -> Moment {
        let now = self.moment.second();
        let mut travel = self.travel.take().unwrap_or_else(|| {
            let mut to = self.next(false);
            // A scenario that nobody has touched stops at its end. Playing again goes on past it.
            let until = Moment::end_of(self.stopping_second());
            if self.moment < until && to > until {
                to = until;
            }
            let gap = to.second() - now;
            let milliseconds = self.wait_ms(gap) * 100 / self.speed;
            // Each tick shows a second on the way, and the last arrives.
            let stops = (milliseconds / SHORTEST_TICK_MS).min(gap.saturating_sub(1));
            Travel { from: now, to, tick: 0, ticks: stops + 1, tick_ms: milliseconds / stops.max(1) }
        });
        travel.tick += 1;
        if travel.tick >= travel.ticks {
            self.playing = travel.to != self.moment && travel.to != Moment::end_of(self.stopping_second());
            return travel.to;
        }
        self.travel = Some(travel);
        let gap = u64::from(travel.to.second() - travel.from);
        Moment::end_of(travel.from + (gap * u64::from(travel.tick) / u64::from(travel.ticks)) as Seconds)
    }

    /// How long the quiet seconds before the next beat take.
    fn wait_ms(&self, seconds: Seconds) -> u32 {
        let frames = || self.lanes.iter().flat_map(|lane| &lane.frame);
        let longest = frames().map(|frame| Wait::after(frame, self.service).milliseconds(seconds)).max().unwrap_or(0);
        if seconds > 0 && self.upcoming(&|_| true).is_none() { longest.max(IDLE_MS) } else { longest }
    }

    /// The wait between the moment on show and the next, unless that is under way.
    pub(super) fn coming_wait_ms(&self) -> u32 {
        let is_next = self.travel.is_none() && !self.staging.has_more();
        if is_next { self.wait_ms(self.next(false).second() - self.moment.second()) * 100 / self.speed } else { 0 }
    }

    /// Whether [`Session::tick`] has something to do: it is playing, or showing the placements that a Step came to.
    pub fn is_moving(&self) -> bool {
        self.playing || (self.staging.is_running && self.staging.has_more())
    }

    /// Moves on, once the moment on show has had its [`Session::dwell_ms`].
    pub fn tick(&mut self) {
        if self.is_moving() && self.intent.is_none() {
            self.subtitles.age_ms += self.dwell_ms();
            self.intent = Some(if self.playing { Intent::Play } else { Intent::NextTurn });
        }
    }

    /// How long the moment on show stays while playing.
    pub fn dwell_ms(&self) -> u32 {
        if let Some(travel) = self.travel {
            return travel.tick_ms;
        }
        let dwell = |(index, lane): (usize, &Lane)| {
            Some(self.told.dwell_ms(lane.frame.as_ref()?, self.staging.turn(index), self.service))
        };
        let dwell_ms = self.lanes.iter().enumerate().filter_map(dwell).max().unwrap_or(0) * 100 / self.speed;
        // Speed hurries the run, and not the reader.
        let is_read_now = self.playing && !self.staging.has_more();
        let reading_ms = if is_read_now { self.new_captions().map(|caption| caption.reading_ms).sum() } else { 0 };
        dwell_ms.max(reading_ms)
    }

    /// Goes straight to the beat that the clock is running toward, and gives the milliseconds that this saves.
    pub(super) fn cut_wait_short(&mut self) -> u32 {
        let Some(travel) = self.travel.take() else { return 0 };
        self.intent = Some(Intent::Enter(travel.to));
        travel.tick_ms * (travel.ticks - travel.tick)
    }

    /// The quiet passes that the clock is running through.
    pub fn skipping(&self) -> Option<u32> {
        let passes = |travel: Travel| (travel.to.second() - travel.from - 1) / self.script().timings().loop_period();
        self.travel.map(passes).filter(|&passes| passes > 0)
    }
}
