//! The ECS service scheduler: a loop of [`observe`], [`diff`] and `act` for each service.
//!
//! The first two are pure. Only acting changes the world.

mod act;
mod daemon;
mod diff;
mod launch;
mod memory;
mod observe;
mod outcome;
mod plan;
mod quota;
mod rebalance;
mod replica;
mod rulings;
mod strategy;

pub use crate::scenario::limits::LAUNCHES_PER_MINUTE;
pub use diff::diff;
pub use memory::{Memory, Throttle};
pub use observe::{Census, Observation, Seen, observe};
pub use outcome::{Failure, Inquiry, Launched, Outcome, Question, Stopped};
pub use plan::{Abandonment, Hold, LaunchOrder, Plan, Ruling, Skew, StopOrder, Wait};
pub(crate) use strategy::moves;

use crate::scenario::{Scenario, Seconds};
use crate::world::{NEVER, News, World};
use std::rc::Rc;

/// One turn of the loop for one service.
#[derive(Debug)]
pub struct Pass {
    pub observation: Observation,
    pub plan: Plan,
    pub outcome: Outcome,
    /// It did something, said something, or has a new reason to wait.
    pub notable: bool,
}

impl Pass {
    /// A daemon's task went with its instance, so the pass finds a loss and has nothing to do.
    pub(crate) fn has_lost_a_daemon(&self) -> bool {
        let has_loss = self.observation.news.iter().any(|news| matches!(news, News::Ended { .. }));
        has_loss && self.observation.spec.is_daemon() && self.plan.hold == Some(Hold::Steady)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scheduler {
    loops: Vec<Loop>,
    fargate: quota::FargateBuckets,
}

#[derive(Clone, Debug)]
struct Loop {
    memory: Memory,
    last: Option<Rc<Pass>>,
    asleep: Option<Sleep>,
}

/// Another pass would only repeat the last, until the world changes or a second comes.
#[derive(Clone, Copy, Debug)]
struct Sleep {
    version: u64,
    until: Seconds,
    /// Other services' tasks matter too, as they hold the room that it waits for or decide where a daemon belongs.
    watches_others: bool,
}

impl Scheduler {
    /// Starts a loop for each service that is new.
    pub fn adopt_services(&mut self, world: &World, seed: u64) {
        let new = world.services[self.loops.len()..].iter();
        self.loops.extend(new.map(|service| Loop {
            memory: Memory::new(seed, service.name()),
            last: None,
            asleep: None,
        }));
    }

    /// The earliest second at which the service's next pass could differ from its last.
    pub fn wakes_at(&self, world: &World, service: usize) -> Seconds {
        let version = |sleep: &Sleep| if sleep.watches_others { world.version } else { world.version_for(service) };
        self.loops[service].asleep.filter(|sleep| version(sleep) <= sleep.version).map_or(0, |sleep| sleep.until)
    }

    pub fn next_wake(&self, world: &World) -> Seconds {
        (0..self.loops.len()).map(|service| self.wakes_at(world, service)).min().unwrap_or(NEVER)
    }

    pub fn pass(&mut self, world: &mut World, service: usize, scenario: &Scenario, inquiry: &mut Inquiry) -> Rc<Pass> {
        let state = &mut self.loops[service];
        let version = world.version;
        let events = world.history.events.total();

        let observation = observe(world, service);
        let plan = diff(&observation, &state.memory);
        let (outcome, memory) =
            act::act(world, &observation, &plan, act::Means { scenario, fargate: &mut self.fargate, inquiry });

        let changed = world.version != version || world.history.events.total() != events;
        let new_wait = plan.hold.is_some_and(|hold| {
            !state.last.as_ref().and_then(|last| last.plan.hold).is_some_and(|last| hold.continues(last))
        });
        let notable = changed || new_wait || outcome.failure.is_some_and(|failure| failure.counted);
        let wants_room =
            outcome.failure.is_some() || outcome.rate_limited || world.services[service].waiting_count() > 0;
        let watches_others = wants_room || observation.spec.is_daemon();
        // Fargate's bucket refills with time alone.
        let idle = !changed && memory == state.memory && !(outcome.rate_limited && observation.spec.is_fargate());
        state.asleep = idle.then_some(Sleep { version, until: plan.wake_at, watches_others });
        state.memory = memory;
        let mut pass = Pass { observation, plan, outcome, notable };
        pass.notable |= pass.has_lost_a_daemon();
        state.last.insert(Rc::new(pass)).clone()
    }

    /// When the service's rolling deployment `deployment` began its bake time, if it has (ALARM-4).
    pub(crate) fn baking_since(&self, service: usize, deployment: usize) -> Option<Seconds> {
        self.loops.get(service)?.memory.baking_since(deployment)
    }

    pub fn last_pass(&self, service: usize) -> Option<&Rc<Pass>> {
        self.loops.get(service)?.last.as_ref()
    }

    /// The pause that holds the service's launches back now, failures that the loop has yet to read included.
    pub fn throttle(&self, world: &World, service: usize) -> Option<Throttle> {
        self.failing_rounds(world, service).filter(|throttle| world.now < throttle.until)
    }

    /// The same from its pause through the try after it, until a task runs. `None` where throttling is turned off.
    pub(crate) fn failing_rounds(&self, world: &World, service: usize) -> Option<Throttle> {
        let record = world.services.get(service)?;
        let mut memory = self.loops.get(service)?.memory.clone();
        for news in &record.news {
            memory.update_throttles(news, record.launched, &world.timings);
        }
        memory.failing_rounds(record.primary).filter(|throttle| throttle.pause() > 0)
    }
}
