//! A scenario brought to steady state, from which each drill's run goes on.

use super::trial;
use super::verdict::WINDOW;
use crate::import::observed;
use crate::scenario::{Scenario, Script, Seconds, Traffic, limits};
use crate::timeline::{Position, Simulation};
use std::cell::OnceCell;
use std::rc::Rc;

/// The quiet between steady state and the fault.
const QUIET: Seconds = 60;
/// Seeds wrap round here, as JSON holds no larger whole number.
const SEED_RANGE: u64 = 1 << 53;
/// Of a service that has no traffic of its own. Only the share that fails is reported.
const REQUESTS_PER_SECOND: u32 = 100;

pub struct Settled {
    /// It has run to the second before `at`.
    pub run: Simulation,
    /// The second of the fault.
    pub at: Seconds,
    /// By service, whether it reached steady state.
    pub steady: Vec<bool>,
}

impl Settled {
    pub fn index_if_steady(&self, service: &str) -> Option<usize> {
        self.run.world.service_named(service).filter(|&index| self.steady[index])
    }
}

/// One service's scenario, and for each seed its steady state, which is worked out when it is first asked for.
pub struct Baseline<'a> {
    pub scenario: &'a Scenario,
    pub service: &'a str,
    takes_requests: bool,
    settled: Vec<OnceCell<Option<Settled>>>,
}

pub fn script(scenario: Scenario) -> Option<Rc<Script>> {
    Script::new(scenario).ok().map(Rc::new)
}

impl<'a> Baseline<'a> {
    pub fn new(scenario: &'a Scenario, service: &'a str, seeds: u32, takes_requests: bool) -> Self {
        Self { scenario, service, takes_requests, settled: (0..seeds).map(|_| OnceCell::new()).collect() }
    }

    pub fn seeds(&self) -> usize {
        self.settled.len()
    }

    /// The scenario with a seed. A service that takes requests also gets traffic, so that failed ones can be counted,
    /// unless that could set off an alarm and so change what the scenario's actions do.
    pub fn as_written(&self, offset: usize) -> Scenario {
        let seed = Some((self.scenario.seed() + offset as u64) % SEED_RANGE);
        let mut scenario = Scenario { seed, origins: None, ..self.scenario.clone() };
        let is_quiet = scenario.actions.is_empty();
        let own = scenario.services.iter_mut().find(|each| each.service_name == self.service);
        if let Some(own) = own
            && self.takes_requests
            && (is_quiet || !own.heeds_alarm())
        {
            let task_capacity = own.auto_scaling.as_ref().map(|_| limits::REQUESTS_PER_SECOND);
            own.traffic.get_or_insert(Traffic {
                requests_per_second: REQUESTS_PER_SECOND,
                task_capacity,
                ..Traffic::default()
            });
        }
        scenario
    }

    /// With no actions, and with each deployment under way taken back to before it began.
    fn at_rest(&self, offset: usize) -> Scenario {
        let mut scenario = self.as_written(offset);
        scenario.actions.clear();
        scenario.until = Some(0);
        scenario.open_at = None;
        for index in 0..scenario.services.len() {
            let name = scenario.services[index].service_name.clone();
            let running = observed::running(self.scenario, &name).expect("it is one of the scenario's");
            if *running != scenario.services[index].task_definition {
                scenario.services[index].task_definition.clone_from(running);
                scenario
                    .initial_tasks
                    .retain(|tasks| tasks.service != name || tasks.task_definition.as_ref() == Some(running));
            }
        }
        scenario
    }

    /// `None` if the scenario cannot run.
    pub fn settled(&self, offset: usize) -> Option<&Settled> {
        self.settled[offset].get_or_init(|| script(self.at_rest(offset)).map(settle)).as_ref()
    }
}

/// Runs until every service has been steady, or for the whole window.
fn settle(script: Rc<Script>) -> Settled {
    let mut run = Simulation::new(script.clone());
    let mut steady = vec![false; run.world.services.len()];
    let mut latest = 0;
    while steady.contains(&false) && trial::next_second(&mut run, WINDOW.min(script.horizon()), &mut |_| {}) {
        for (was_steady, service) in steady.iter_mut().zip(&run.world.services) {
            if !*was_steady && trial::is_steady(&run.world, service) {
                *was_steady = true;
                latest = run.world.now;
            }
        }
    }
    let at = (latest + QUIET).next_multiple_of(QUIET);
    if run.world.now >= at {
        run = Simulation::new(script);
    }
    run.run_to(Position::end_of(at - 1));
    Settled { run, at, steady }
}
