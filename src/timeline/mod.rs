//! A run through time: step, seek and fork.
//!
//! A [`Timeline`] runs ahead of what is shown, leaving checkpoints, a list of beats and each service's series. Every
//! frame is made by running forward from an earlier state, so seeking and playing cannot disagree.

mod frame;
mod series;
mod simulation;

pub use frame::{Decision, Frame, Moment, Phase};
pub use series::{Sample, Score, Series};
pub use simulation::{Beat, Part, Position, Simulation};

use crate::scenario::{Script, Seconds, limits};
use crate::scheduler::Question;
use crate::traffic::Failure;
use crate::watchdog::Look;
use crate::world::World;
use std::collections::VecDeque;
use std::rc::Rc;

/// Checkpoints hold about this many tasks and instances together.
const CHECKPOINT_BUDGET: usize = 400_000;
const FEWEST_CHECKPOINTS: usize = 4;
const MOST_CHECKPOINTS: usize = 64;
/// What a service weighs in a checkpoint apart from its tasks, in tasks.
const SERVICE_WEIGHT: usize = 4;
/// The work of any step, in tasks and instances looked at.
const STEP_WORK: usize = 20;
const FIRST_STRIDE: u64 = 2000;

/// Says whether there is time for more work. Long work is done in slices, so that a page stays alive.
pub type KeepGoing<'a> = &'a mut dyn FnMut() -> bool;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub position: Position,
    /// A pass that launched, stopped or failed to place something, rather than one that only found a reason to wait.
    pub acted: bool,
    /// It wrote a service event, or in the workers' log.
    pub announced: bool,
}

pub struct Timeline {
    script: Rc<Script>,
    frontier: Simulation,
    /// States at the ends of seconds, in order.
    checkpoints: Vec<Simulation>,
    /// The work between checkpoints, which doubles whenever they are thinned.
    stride: u64,
    work: u64,
    eventful: bool,
    marks: VecDeque<Mark>,
    series: Vec<Series>,
    /// A seek that ran out of time.
    seeking: Option<Simulation>,
}

impl Timeline {
    pub fn new(script: Rc<Script>) -> Self {
        Self {
            frontier: Simulation::new(script.clone()),
            script,
            checkpoints: Vec::new(),
            stride: FIRST_STRIDE,
            work: 0,
            eventful: true,
            marks: VecDeque::new(),
            series: Vec::new(),
            seeking: None,
        }
    }

    pub fn script(&self) -> &Rc<Script> {
        &self.script
    }

    pub fn series(&self, service: usize) -> Option<&Series> {
        self.series.get(service)
    }

    /// When a service's requests failed, as far as the look-ahead knows.
    pub fn failures(&self, service: usize) -> &[Failure] {
        self.frontier.meters.failures(service)
    }

    /// The second that the look-ahead has reached.
    pub fn reach(&self) -> Seconds {
        self.frontier.world.now
    }

    /// The world as far as the look-ahead has come.
    pub fn ahead(&self) -> &World {
        &self.frontier.world
    }

    pub fn knows(&self, second: Seconds) -> bool {
        self.frontier.position() >= Some(Position::end_of(second))
    }

    /// Runs ahead through `second`, and gives whether it got there.
    pub fn look_ahead(&mut self, second: Seconds, keep_going: KeepGoing) -> bool {
        while !self.knows(second) {
            if !keep_going() {
                return false;
            }
            let open = self.frontier.position().filter(|at| at.part != Part::End);
            let written = |world: &World| world.history.events.total() + world.history.log.total();
            let before = written(&self.frontier.world);
            match self.frontier.step_toward(Position::end_of(open.map_or(second, |at| at.second))) {
                Some(eventful) => self.record_step(eventful, written(&self.frontier.world) > before),
                None => self.close_second(),
            }
        }
        true
    }

    fn record_step(&mut self, eventful: bool, announced: bool) {
        let (world, Some(position)) = (&self.frontier.world, self.frontier.position()) else { return };
        let of_pass = |service: usize| world.services[service].tasks.len() + world.hosts.len();
        self.work += (STEP_WORK + position.part.service().map_or(world.services.len(), of_pass)) as u64;
        self.eventful |= eventful || announced;
        if eventful {
            let acted = match &self.frontier.latest {
                Some(Beat::Pass(pass)) => frame::acted(pass),
                Some(Beat::Look(look)) => look.is_decisive(),
                _ => false,
            };
            self.marks.push_back(Mark { position, acted, announced });
            if self.marks.len() > limits::HISTORY {
                self.marks.pop_front();
            }
        }
    }

    fn close_second(&mut self) {
        let world = &self.frontier.world;
        if std::mem::take(&mut self.eventful) {
            self.series.resize_with(world.services.len(), Series::default);
            for (service, series) in self.series.iter_mut().enumerate() {
                series.record(Sample::of(&self.frontier, service), world.services.len());
            }
        }
        if self.work < self.stride {
            return;
        }
        self.work = 0;
        self.checkpoints.push(self.frontier.clone());
        // A checkpoint from before the history's start would keep what the cap has dropped alive.
        let history = &world.history;
        self.checkpoints.retain(|old| {
            old.world.history.tasks.total() >= history.tasks.omitted()
                && old.world.history.events.total() >= history.events.omitted()
                && old.world.history.log.total() >= history.log.omitted()
        });
        let size = world.hosts.len()
            + world.services.iter().map(|service| SERVICE_WEIGHT + service.tasks.len()).sum::<usize>();
        if self.checkpoints.len() > (CHECKPOINT_BUDGET / size.max(1)).clamp(FEWEST_CHECKPOINTS, MOST_CHECKPOINTS) {
            self.checkpoints = std::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.stride *= 2;
        }
    }

    /// Goes on under another script, which is the same as this one before second `from`.
    pub fn fork(&mut self, script: Rc<Script>, from: Seconds) {
        self.script = script;
        self.seeking = None;
        self.checkpoints.retain(|checkpoint| checkpoint.world.now < from);
        self.checkpoints.iter_mut().for_each(|checkpoint| checkpoint.switch_to(self.script.clone()));
        self.frontier = self.checkpoints.last().cloned().unwrap_or_else(|| Simulation::new(self.script.clone()));
        let kept = self.frontier.position();
        self.marks.retain(|mark| Some(mark.position) <= kept);
        self.series.iter_mut().for_each(|series| series.cut_after(kept.map(|at| at.second)));
        self.work = 0;
        self.eventful = true;
    }

    /// The beats after a position, as far as the look-ahead knows.
    pub fn marks_after(&self, position: Position) -> impl Iterator<Item = &Mark> {
        self.marks.range(self.marks.partition_point(|mark| mark.position <= position)..)
    }

    pub fn mark_before(&self, position: Position) -> Option<&Mark> {
        self.marks.get(self.marks.partition_point(|mark| mark.position < position).checked_sub(1)?)
    }

    /// The latest state that is known and not past `target`.
    fn start_for(&self, target: Position, shown: Option<&Frame>) -> Simulation {
        let shown = shown.map(|frame| &*frame.run).filter(|run| Rc::ptr_eq(run.script(), &self.script));
        let known = self.checkpoints.iter().chain([&self.frontier]).chain(shown).chain(&self.seeking);
        let usable = known.filter(|run| run.position() <= Some(target));
        usable.max_by_key(|run| run.position()).cloned().unwrap_or_else(|| Simulation::new(self.script.clone()))
    }

    /// The frame at a moment. `None` means that time ran out, and the next call carries on.
    pub fn seek(&mut self, moment: Moment, shown: Option<&Frame>, keep_going: KeepGoing) -> Option<Frame> {
        let target = moment.run_up();
        let mut run = self.start_for(target, shown);
        while run.step_toward(target).is_some() {
            if !keep_going() {
                self.seeking = Some(run);
                return None;
            }
        }
        self.seeking = None;
        Some(Frame::new(run, moment))
    }

    /// Replays the look that a service's watchdog took in a second.
    pub fn look(&self, second: Seconds, service: usize) -> Option<Rc<Look>> {
        let mut run = self.just_before(Position { second, part: Part::Watchdog(service as u32) });
        run.world.services.get(service)?;
        run.look(service)
    }

    /// Replays a service's pass with a question, or with the one that best explains it.
    pub fn decision(&self, at: Position, question: Option<Question>) -> Option<Decision> {
        Decision::replay(&self.just_before(at), at.part.service()?, question)
    }

    /// The run as it stands before a pass or a look.
    fn just_before(&self, position: Position) -> Simulation {
        let target = Moment::from(position).run_up();
        let mut run = self.start_for(target, None);
        run.run_to(target);
        run
    }
}
