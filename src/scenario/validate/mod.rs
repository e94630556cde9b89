//! Refuses what ECS or this product would refuse, and warns of the rest. The first error ends the check.

mod action;
mod cluster;
mod jobs;
mod service;
mod task;

use super::read::nearest;
use super::{Behavior, Effect, Path, Problem, Scenario, Seconds, Service, Timings, VERSION, limits};
use crate::phrase::{Arg, Phrase};
use crate::say;
use litemap::LiteMap;

type Checked = Result<(), Problem>;

const MAX_WARNINGS: usize = 100;
/// Above this a seed would not survive a trip through JavaScript.
const MAX_SEED: u64 = 9_007_199_254_740_991;
const MAX_TITLE: usize = 300;
const MAX_DESCRIPTION: usize = 2000;
const MAX_TIMING: Seconds = 86_400;
/// Setting room aside for this many daemons is part of looking at an instance. Each further one is work of its own.
const USUAL_DAEMONS: u64 = 10;
/// The work of a task that may pile up. A service that has them never sleeps, and their lists outgrow the caches.
const PILED_TASK_WORK: u64 = 4;
/// A pile grows no faster than the scheduler launches (QUOTA-2).
const PILED_PER_MINUTE: u64 = 500;
/// The work of one worker in one second. Jobs and polls can make any second a busy one.
const WORKER_WORK: u64 = 8;

pub(super) struct Approval {
    pub warnings: Vec<Problem>,
    pub horizon: Seconds,
}

/// What the scenario declares, gathered as the check goes.
struct Checker<'a> {
    scenario: &'a Scenario,
    zones: Vec<String>,
    /// Every instance id that ever exists, with the place that declares it.
    instances: LiteMap<String, Path>,
    /// Instances that capacity providers may launch.
    launchable: u32,
    services: LiteMap<String, Tracked>,
    /// For each task definition, whether its tasks ever fail by themselves.
    failing: Vec<bool>,
    warnings: Vec<Problem>,
}

/// A service as the updates so far have left it.
struct Tracked {
    spec: Service,
    peak: u32,
    /// Its highest `maximumPercent`.
    peak_percent: u32,
    /// It has had a task definition whose tasks fail by themselves.
    fails: bool,
}

impl Tracked {
    /// The most tasks that can pile up in `seconds`, beyond those that the default settings allow: under a ceiling of
    /// more than 200%, and in DEPROVISIONING, which no ceiling counts. A daemon has one task on an instance at most.
    fn pile(&self, seconds: u64, timings: &Timings) -> u64 {
        let peak = if self.spec.is_daemon() { 0 } else { u64::from(self.peak) };
        let launches =
            |seconds: u64| (peak * seconds / u64::from(timings.loop_period())).min(PILED_PER_MINUTE * seconds / 60);
        let headroom = peak * u64::from(self.peak_percent.saturating_sub(200)) / 100;
        let lingering = timings.deprovisioning().saturating_sub(Timings::default().deprovisioning());
        (headroom + launches(lingering.into())).min(launches(seconds))
    }
}

pub(super) fn validate(scenario: &Scenario, order: &[usize]) -> Result<Approval, Problem> {
    let root = Path::default();
    header(scenario, &root)?;
    if let Some(given) = &scenario.timings {
        timings(given, &root.field("timings"))?;
    }
    let mut checker = Checker {
        scenario,
        zones: Vec::new(),
        instances: LiteMap::new(),
        launchable: 0,
        services: LiteMap::new(),
        failing: failing_definitions(scenario),
        warnings: Vec::new(),
    };
    checker.cluster(&root)?;
    for (key, definition) in &scenario.task_definitions {
        task::definition(key, definition, &root.field("taskDefinitions").field(key))?;
    }
    for (index, service) in scenario.services.iter().enumerate() {
        checker.new_service(service, &root.field("services").item(index))?;
    }
    checker.actions(order, &root.field("actions"))?;
    Ok(Approval { horizon: checker.horizon(&root)?, warnings: checker.warnings })
}

fn failing_definitions(scenario: &Scenario) -> Vec<bool> {
    let fails = |behavior: Behavior| {
        behavior.crash_after.is_some() || behavior.fails_to_start() || behavior.never_healthy == Some(true)
    };
    let mut failing = Vec::new();
    for definition in scenario.task_definitions.values() {
        let mut containers = definition.containers().iter().filter_map(|container| container.behavior);
        failing.push(definition.behavior.is_some_and(fails) || containers.any(fails));
    }
    for action in &scenario.actions {
        if let Effect::SetBehavior { task_definition, behavior } = &action.effect
            && let Ok(index) = scenario.task_definitions.find_index(task_definition)
        {
            failing[index] |= fails(*behavior);
        }
    }
    failing
}

fn header(scenario: &Scenario, root: &Path) -> Checked {
    let version = say!("problem.version", found = scenario.version, known = VERSION);
    require(scenario.version == VERSION, root, "version", version)?;
    require(
        scenario.seed() <= MAX_SEED,
        root,
        "seed",
        say!("problem.range", found = scenario.seed(), least = 0u32, most = MAX_SEED),
    )?;
    range(scenario.until, 0, limits::UNTIL_SECONDS, root, "until")?;
    range(scenario.open_at, 0, limits::UNTIL_SECONDS, root, "openAt")?;
    let length = |text: &Option<String>| text.as_ref().map_or(0, |text| text.chars().count());
    require(length(&scenario.title) <= MAX_TITLE, root, "title", say!("problem.long_text", limit = MAX_TITLE))?;
    require(
        length(&scenario.description) <= MAX_DESCRIPTION,
        root,
        "description",
        say!("problem.long_text", limit = MAX_DESCRIPTION),
    )?;
    require(
        scenario.clock_start.is_some() == scenario.clock_start().is_some(),
        root,
        "clockStart",
        say!("problem.clock"),
    )?;
    at_most(scenario.task_definitions.len(), limits::TASK_DEFINITIONS, root, "taskDefinitions")?;
    at_most(scenario.services.len(), limits::SERVICES, root, "services")?;
    at_most(scenario.actions.len(), limits::ACTIONS, root, "actions")
}

fn timings(timings: &Timings, path: &Path) -> Checked {
    for (value, least, name) in [
        (timings.loop_period, 1, "loop"),
        (timings.provisioning, 0, "provisioning"),
        (timings.pending, 0, "pending"),
        (timings.activating, 0, "activating"),
        (timings.deprovisioning, 0, "deprovisioning"),
        (timings.host_loss, 0, "hostLoss"),
        (timings.rebalance_check, 1, "rebalanceCheck"),
        (timings.instance_boot, 0, "instanceBoot"),
    ] {
        range(value, least, MAX_TIMING, path, name)?;
    }
    let Some(pauses) = &timings.throttle else { return Ok(()) };
    require(!pauses.is_empty(), path, "throttle", say!("problem.empty_list"))?;
    pauses.iter().try_for_each(|&pause| range(Some(pause), 0, limits::UNTIL_SECONDS, path, "throttle"))
}

impl Checker<'_> {
    fn warn(&mut self, path: &Path, field: &str, cause: Phrase) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(path.field(field).problem(cause));
        }
    }

    /// Checks the limits on tasks and on work, and gives the last second that stays within them.
    fn horizon(&self, root: &Path) -> Result<Seconds, Problem> {
        let instances = (self.instances.len() as u64 + u64::from(self.launchable)).min(limits::INSTANCES.into());
        let peak = |service: &Tracked| if service.spec.is_daemon() { instances } else { service.peak.into() };
        let tasks: u64 = self.services.values().map(peak).sum();
        require(tasks <= limits::TASKS, root, "services", say!("limit.tasks", found = tasks, limit = limits::TASKS))?;
        let services = self.services.len() as u64;
        let daemons = self.services.values().filter(|service| service.spec.is_daemon()).count() as u64;
        // A service whose tasks fail places new ones on pass after pass, so nothing about that is free.
        let placing = |service: &Tracked| match service.spec.is_daemon() {
            true => 0,
            false if service.fails => 1 + daemons,
            false => daemons.saturating_sub(USUAL_DAEMONS),
        };
        let per_pass =
            tasks + (instances + 1) * services + instances * self.services.values().map(placing).sum::<u64>();
        let timings = self.scenario.timings.clone().unwrap_or_default();
        let period = u64::from(timings.loop_period());
        let with_jobs = self.services.values().filter(|service| service.spec.jobs.is_some());
        let workers: u64 = with_jobs.map(|service| 1 + peak(service)).sum();
        let per_pass = per_pass + if workers > 0 { (workers * WORKER_WORK + instances + services) * period } else { 0 };
        // A longer run has larger piles, so the most passes that fit are found by bisection.
        let (mut passes, mut too_many) = (0, u64::from(limits::UNTIL_SECONDS) + 1);
        while passes + 1 < too_many {
            let middle = passes.midpoint(too_many);
            let piled: u64 = self.services.values().map(|service| service.pile(middle * period, &timings)).sum();
            let fits = per_pass + piled * PILED_TASK_WORK <= limits::WORK / middle;
            if fits { passes = middle } else { too_many = middle }
        }
        let horizon = (passes * period).min(limits::UNTIL_SECONDS.into()) as Seconds;
        for (field, second) in [("until", self.scenario.until()), ("openAt", self.scenario.open_at.unwrap_or(0))] {
            require(second <= horizon, root, field, say!("limit.work", limit = limits::WORK, most = horizon))?;
        }
        Ok(horizon)
    }
}

fn require(holds: bool, path: &Path, field: &str, otherwise: Phrase) -> Checked {
    if holds { Ok(()) } else { Err(path.field(field).problem(otherwise)) }
}

fn range(value: Option<u32>, least: u32, most: u32, path: &Path, field: &str) -> Checked {
    match value {
        Some(found) if found < least || found > most => {
            Err(path.field(field).problem(say!("problem.range", found = found, least = least, most = most)))
        }
        _ => Ok(()),
    }
}

fn at_most(found: usize, limit: usize, path: &Path, field: &str) -> Checked {
    require(found <= limit, path, field, say!("limit.count", found = found, limit = limit))
}

/// A name of ECS's kind: letters, digits and the characters in `extra`.
fn plain_name(name: &str, longest: usize, extra: &str) -> bool {
    (1..=longest).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || extra.contains(c))
}

/// A name of our own, for an instance or a zone, which may be in any script.
fn label(name: &str, path: &Path) -> Checked {
    let fine = !name.trim().is_empty() && name.chars().count() <= 255 && !name.contains(char::is_control);
    if fine { Ok(()) } else { Err(path.problem(say!("problem.label"))) }
}

fn unknown<'a>(kind: Phrase, name: &str, known: impl Iterator<Item = &'a String> + Clone, path: Path) -> Problem {
    const LISTED: usize = 8;
    let nearest = nearest(name, &mut known.clone().map(String::as_str));
    path.problem(match nearest {
        None => say!("problem.none_declared", kind = kind, name = name),
        Some((nearest, _)) if known.clone().count() > LISTED => {
            say!("problem.unknown_name", kind = kind, name = name, nearest = nearest)
        }
        Some(_) => say!("problem.unknown_name_of", kind = kind, name = name, known = Arg::list(known)),
    })
}
