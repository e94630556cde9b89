//! Refuses what ECS or this product would refuse, and warns of the rest. The first error ends the check.

mod action;
mod cluster;
mod deployment;
mod jobs;
mod running;
mod service;
mod task;
mod work;

pub(crate) use running::Room;
pub(crate) use service::refused_strategy;

use super::read::nearest;
use super::{LaunchType, Path, Problem, Scenario, Seconds, Service, Timings, VERSION, limits};
use crate::phrase::{Arg, Phrase};
use crate::say;
use litemap::LiteMap;

/// Boxed, as it is passed up from hundreds of places.
type Checked<T = ()> = Result<T, Box<Problem>>;

const MAX_WARNINGS: usize = 100;
/// Above this a seed would not survive a trip through JavaScript.
const MAX_SEED: u64 = 9_007_199_254_740_991;
const MAX_TITLE: usize = 300;
const MAX_DESCRIPTION: usize = 2000;
const MAX_TIMING: Seconds = 86_400;
pub(super) struct Approval {
    pub warnings: Vec<Problem>,
    pub horizon: Seconds,
    /// The work of one pass of every service.
    pub size: u64,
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

struct Tracked {
    /// The service as the updates so far have left it.
    spec: Service,
    created_with: Option<LaunchType>,
    peak: work::Peak,
    /// Its tasks at second 0.
    initial: u32,
}

pub(super) fn validate(scenario: &Scenario, order: &[usize]) -> Checked<Approval> {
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
        failing: work::failing_definitions(scenario),
        warnings: Vec::new(),
    };
    checker.cluster(&root)?;
    for (key, definition) in &scenario.task_definitions {
        task::definition(key, definition, &root.field("taskDefinitions").field(key))?;
    }
    for (index, service) in scenario.services.iter().enumerate() {
        checker.new_service(service, &root.field("services").item(index))?;
    }
    checker.initial_tasks(&root)?;
    checker.actions(order, &root.field("actions"))?;
    let size = checker.size(&root)?;
    Ok(Approval { horizon: checker.horizon(size, &root)?, size, warnings: checker.warnings })
}

fn header(scenario: &Scenario, root: &Path) -> Checked {
    let version = || say!("problem.version", found = scenario.version, known = VERSION);
    require(scenario.version == VERSION, root, "version", version)?;
    require(scenario.seed() <= MAX_SEED, root, "seed", || {
        say!("problem.range", found = scenario.seed(), least = 0u32, most = MAX_SEED)
    })?;
    range(scenario.until, 0, limits::UNTIL_SECONDS, root, "until")?;
    range(scenario.open_at, 0, limits::UNTIL_SECONDS, root, "openAt")?;
    let length = |text: &Option<String>| text.as_ref().map_or(0, |text| text.chars().count());
    require(length(&scenario.title) <= MAX_TITLE, root, "title", || say!("problem.long_text", limit = MAX_TITLE))?;
    require(length(&scenario.description) <= MAX_DESCRIPTION, root, "description", || {
        say!("problem.long_text", limit = MAX_DESCRIPTION)
    })?;
    require(scenario.clock_start.is_some() == scenario.clock_start().is_some(), root, "clockStart", || {
        say!("problem.clock")
    })?;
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
        (timings.deregistration, 0, "deregistration"),
        (timings.rebalance_check, 1, "rebalanceCheck"),
        (timings.instance_boot, 0, "instanceBoot"),
    ] {
        range(value, least, MAX_TIMING, path, name)?;
    }
    let Some(pauses) = &timings.throttle else { return Ok(()) };
    require(!pauses.is_empty(), path, "throttle", || say!("problem.empty_list"))?;
    pauses.iter().try_for_each(|&pause| range(Some(pause), 0, limits::UNTIL_SECONDS, path, "throttle"))
}

impl Checker<'_> {
    fn warn(&mut self, path: &Path, field: &str, cause: Phrase) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(path.field(field).problem(cause));
        }
    }
}

/// The message is made only when it is needed, as drills check a scenario thousands of times.
fn require(holds: bool, path: &Path, field: &str, otherwise: impl FnOnce() -> Phrase) -> Checked {
    if holds { Ok(()) } else { Err(refusal(path, field, otherwise())) }
}

fn refusal(path: &Path, field: &str, cause: Phrase) -> Box<Problem> {
    path.field(field).problem(cause).into()
}

fn range(value: Option<u32>, least: u32, most: u32, path: &Path, field: &str) -> Checked {
    match value {
        Some(found) if found < least || found > most => {
            Err(refusal(path, field, say!("problem.range", found = found, least = least, most = most)))
        }
        _ => Ok(()),
    }
}

fn at_most(found: usize, limit: usize, path: &Path, field: &str) -> Checked {
    require(found <= limit, path, field, || say!("limit.count", found = found, limit = limit))
}

/// A name of ECS's kind: letters, digits and the characters in `extra`.
fn plain_name(name: &str, longest: usize, extra: &str) -> bool {
    (1..=longest).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || extra.contains(c))
}

/// A name of our own, for an instance or a zone, which may be in any script.
fn label(name: &str, path: &Path) -> Checked {
    let fine = !name.trim().is_empty() && name.chars().count() <= 255 && !name.contains(char::is_control);
    if fine { Ok(()) } else { Err(path.problem(say!("problem.label")).into()) }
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
