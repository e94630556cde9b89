//! What can be done to the cluster at this moment, each as the actions that one click adds.

use super::Fault;
use crate::phrase::Phrase;
use crate::picture::Subject;
use crate::say;
use crate::scenario::*;
use crate::world::{self, Capacity, HostStatus, NEVER, RolloutState, Status, Task, World};

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// The [word](Fault::word) of its fault.
    pub id: &'static str,
    pub label: Phrase,
    /// Empty if it cannot be done now.
    pub effects: Vec<Effect>,
    /// A task definition that the effects need.
    pub definition: Option<(String, TaskDefinition)>,
}

/// Every offer's id. The embed's loader and `docs/embedding.md` list them too, and a test holds the three together.
pub const IDS: &str = Fault::WORDS;

/// The faults that are plain buttons. The others fold away.
#[deprecated(note = "use `Fault::is_common`")]
pub const COMMON: [&str; 7] = ["kill", "crash", "sicken", "image", "instance", "add", "zone"];

/// The plain buttons of a service with jobs.
#[deprecated(note = "use `Fault::is_common`")]
pub const FOR_WORKERS: [&str; 5] = ["job", "restart", "reading", "cooldown", "gate"];
/// The wait after progress in the incident's fix (WATCH-2).
pub(super) const SHORT_COOLDOWN: Seconds = 60;
/// Of the requests to a release that passes its checks and serves errors.
const ERROR_PERCENT: u32 = 50;

impl Offer {
    pub fn of(fault: Fault, label: Phrase, effect: Option<Effect>) -> Self {
        Self { id: fault.word(), label, effects: effect.into_iter().collect(), definition: None }
    }

    #[deprecated(note = "use `Offer::of`")]
    pub fn new(id: &'static str, label: Phrase, effect: Option<Effect>) -> Self {
        Self { id, label, effects: effect.into_iter().collect(), definition: None }
    }

    /// Nothing only for an offer that a caller made with an id of its own.
    pub fn fault(&self) -> Option<Fault> {
        Fault::from_word(self.id)
    }

    pub fn is(&self, fault: Fault) -> bool {
        self.id == fault.word()
    }

    /// Takes the target of the same fault among `others`, which are those of the thing that is selected.
    pub fn aimed_like(self, others: &[Offer]) -> Self {
        let kind = |offer: &Offer| offer.effects.first().map(std::mem::discriminant);
        match others.iter().find(|other| other.id == self.id && kind(other) == kind(&self)) {
            Some(other) => Self { effects: other.effects.clone(), ..self },
            None => self,
        }
    }

    /// Sets a service's desired count.
    pub fn scale(service: &str, count: u32, label: Phrase) -> Self {
        Self::of(Fault::Scale, label, Some(update(ServiceUpdate { desired_count: Some(count), ..of(service) })))
    }
}

fn of(service: &str) -> ServiceUpdate {
    ServiceUpdate { service: service.to_owned(), ..ServiceUpdate::default() }
}

fn update(update: ServiceUpdate) -> Effect {
    Effect::UpdateService(Box::new(update))
}

/// The key of the next revision in a task definition's family.
pub fn next_revision(scenario: &Scenario, key: &str) -> String {
    let family = key.split(':').next().unwrap_or(key);
    let numbers = scenario
        .task_definitions
        .keys()
        .filter_map(|other| other.strip_prefix(family)?.strip_prefix(':')?.parse::<u64>().ok());
    format!("{family}:{}", numbers.max().unwrap_or(0) + 1)
}

/// The faults for one service. They are aimed by role, not by id, so they mean the same on both sides of a comparison.
pub fn for_service(world: &World, scenario: &Scenario, index: usize) -> Vec<Offer> {
    let Some(service) = world.services.get(index) else { return Vec::new() };
    let name = service.name();
    let alive = |task: &Task| task.status == Status::Running && task.stopping_at.is_none();
    let oldest = service.tasks.iter().any(alive).then(|| TaskTarget::oldest_of(name));
    let busiest = world.busiest_host(index).map(|_| InstanceTarget::busiest_for(name));
    let mut offers = for_workers(service);
    offers.extend([
        Offer::of(Fault::Kill, say!("fault.kill"), oldest.clone().map(Effect::StopTask)),
        Offer::of(Fault::Crash, say!("fault.crash"), oldest.clone().map(Effect::CrashTask)),
        Offer::of(Fault::Sicken, say!("fault.sicken"), oldest.clone().map(Effect::MakeUnhealthy)),
        image(world, index, oldest.clone()),
    ]);
    if !service.spec.is_fargate() {
        offers.push(Offer::of(Fault::Instance, say!("fault.lose"), busiest.clone().map(Effect::TerminateInstance)));
        offers.push(Offer::of(Fault::Add, say!("fault.add"), new_instance(world, scenario, None)));
    }
    let down = world.zones.iter().position(|zone| zone.outage.is_some());
    let mut zone_offers = for_zone(world, scenario, down.unwrap_or(world.zones.len() - 1));
    zone_offers.retain(|offer| !offer.is(Fault::Add));
    offers.append(&mut zone_offers);
    offers.append(&mut releases(world, scenario, index));
    if !service.spec.is_fargate() {
        offers.push(Offer::of(Fault::Drain, say!("fault.drain"), busiest.clone().map(Effect::DrainInstance)));
        offers.push(Offer::of(Fault::Spot, say!("fault.interrupt"), busiest.clone().map(Effect::InterruptSpot)));
        offers.push(Offer::of(Fault::Agent, say!("fault.disconnect"), busiest.map(Effect::DisconnectAgent)));
    }
    if service.spec.shares.iter().any(|share| share.capacity == Capacity::FargateSpot) {
        let available = !world.spot_available;
        offers.push(Offer::of(Fault::Spot, say!("fault.reclaim"), oldest.map(Effect::ReclaimSpotTask)));
        offers.push(Offer::of(
            Fault::Spot,
            if available { say!("fault.spot_back") } else { say!("fault.spot_out") },
            Some(Effect::SetSpotCapacity { available }),
        ));
    }
    if let Some(load) = service.load(world.now) {
        let set = |cpu: u32| Some(Effect::SetLoad { service: name.to_owned(), cpu });
        offers.push(Offer::of(Fault::Load, say!("fault.load_up"), set(load.saturating_mul(2).max(256))));
        offers.push(Offer::of(Fault::Load, say!("fault.load_down"), set(load / 2)));
    }
    if !service.spec.is_daemon() {
        offers.push(Offer::scale(name, service.desired + 1, say!("fault.scale_up")));
        offers.push(Offer::scale(name, service.desired.saturating_sub(1), say!("fault.scale_down")));
    }
    offers
}

fn for_workers(service: &world::Service) -> Vec<Offer> {
    let name = service.name();
    let crew = &service.crew;
    let mut offers = Vec::new();
    let target = |count| JobTarget::new(name, count);
    let mut offer = |fault, label, effect| offers.push(Offer::of(fault, label, effect));
    if service.spec.jobs.is_some() {
        offer(Fault::Job, say!("fault.job"), Some(Effect::SendJob(target(None))));
    }
    if let Some(rule) = service.spec.watchdog {
        let failing = crew.failing_restarts > 0;
        let label = if failing { say!("fault.restarts_work") } else { say!("fault.fail_restart") };
        offer(Fault::Restart, label, Some(Effect::FailNextRestart(target(failing.then_some(0)))));
        offer(
            Fault::Reading,
            say!("fault.blind"),
            (crew.blind_readings == 0).then(|| Effect::BlindNextReading(target(None))),
        );
        let set = |rule, remove| Some(update(ServiceUpdate { watchdog: Some(rule), remove, ..of(name) }));
        let same = Watchdog::default();
        if rule.cooldown_after_progress_seconds.is_some() {
            offer(Fault::Cooldown, say!("fault.flatten"), set(same, Some(vec![Removable::ShortCooldown])));
        } else {
            let shortened = Watchdog { cooldown_after_progress_seconds: Some(SHORT_COOLDOWN), ..same };
            offer(Fault::Cooldown, say!("fault.shorten"), set(shortened, None));
        }
        let label = if rule.gates() { say!("fault.gate_off") } else { say!("fault.gate_on") };
        offer(Fault::Gate, label, set(Watchdog { gate_jobs: Some(!rule.gates()), ..same }, None));
    }
    offers
}

/// Breaking the image also stops a task, so that a launch fails at once. Repairing it updates the service, which is
/// what clears the throttle.
pub(super) fn image(world: &World, index: usize, oldest: Option<TaskTarget>) -> Offer {
    let service = &world.services[index];
    let revision = &world.services[index].current().revision;
    let behavior = world.behavior(revision);
    let broken = behavior.fails_to_start();
    let set = Effect::SetBehavior {
        task_definition: revision.key.clone(),
        behavior: Behavior { fails_to_start: (!broken).then_some(true), ..behavior },
    };
    let mut offer = Offer::of(Fault::Image, if broken { say!("fault.repair") } else { say!("fault.break") }, Some(set));
    let failed = service.current().rollout == RolloutState::Failed;
    let repair = update(ServiceUpdate { force_new_deployment: failed.then_some(true), ..of(service.name()) });
    offer.effects.extend(if broken { Some(repair) } else { oldest.map(Effect::StopTask) });
    offer
}

/// A good release, each kind of bad one that the service could tell from it, and stopping the one in progress.
fn releases(world: &World, scenario: &Scenario, index: usize) -> Vec<Offer> {
    let service = &world.services[index];
    let revision = &service.current().revision;
    let old = revision.definition.behavior.unwrap_or_default();
    let good = Behavior { fails_to_start: None, crash_after: None, never_healthy: None, error_percent: None, ..old };
    let deploy = |fault: Fault, label: Phrase, behavior: Behavior| {
        let key = next_revision(scenario, &revision.key);
        let behavior = (behavior != Behavior::default()).then_some(behavior);
        let definition = TaskDefinition { behavior, ..revision.definition.clone() };
        let effect = update(ServiceUpdate { task_definition: Some(key.clone()), ..of(service.name()) });
        Offer { definition: Some((key, definition)), ..Offer::of(fault, label, Some(effect)) }
    };
    let mut offers = vec![
        deploy(Fault::Deploy, say!("fault.deploy"), good),
        deploy(Fault::BadDeploy, say!("fault.bad_deploy"), Behavior { fails_to_start: Some(true), ..good }),
    ];
    if revision.has_checks() || service.spec.target_group.is_some() {
        let unhealthy = Behavior { never_healthy: Some(true), ..good };
        offers.push(deploy(Fault::UnhealthyDeploy, say!("fault.unhealthy_deploy"), unhealthy));
    }
    if service.spec.traffic.is_some() {
        let erring = Behavior { error_percent: Some(ERROR_PERCENT), ..good };
        offers.push(deploy(Fault::ErrorDeploy, say!("fault.error_deploy"), erring));
    }
    let stop = service.can_stop_deployment().then(|| Effect::StopDeployment { service: service.name().to_owned() });
    offers.push(Offer::of(Fault::StopDeploy, say!("fault.stop_deploy"), stop));
    offers
}

/// An instance like the last one, in `zone` or else where there are fewest.
fn new_instance(world: &World, scenario: &Scenario, zone: Option<usize>) -> Option<Effect> {
    let mut sizes = vec![0u32; world.zones.len()];
    world.hosts.iter().filter(|host| !host.is_terminated()).for_each(|host| sizes[host.zone] += 1);
    let zone = &world.zones[world.open_zones(zone).min_by_key(|&zone| sizes[zone])?].name;
    let added = scenario.actions.iter().filter_map(|action| match &action.effect {
        Effect::AddInstance(instance) => Some(instance.id.as_str()),
        _ => None,
    });
    let taken = world
        .hosts
        .iter()
        .map(|host| &*host.id)
        .chain(added)
        .filter_map(|id| id.strip_prefix(zone.as_str())?.parse::<u32>().ok());
    let id = format!("{zone}{}", u64::from(taken.max().unwrap_or(0)) + 1);
    let plain = || Instance { cpu: Some(2048), memory: Some(4096), ..Instance::default() };
    let like = world.hosts.last().map_or_else(plain, |host| host.spec.declared.clone());
    Some(Effect::AddInstance(Box::new(Instance { id, zone: Some(zone.clone()), count: None, ..like })))
}

fn for_zone(world: &World, scenario: &Scenario, index: usize) -> Vec<Offer> {
    let zone = &world.zones[index].name;
    if world.zones[index].outage.is_some() {
        return vec![Offer::of(
            Fault::Zone,
            say!("fault.restore_zone", zone = zone),
            Some(Effect::RestoreZone { zone: zone.clone(), mode: None }),
        )];
    }
    let fail = |mode: Option<Outage>| Some(Effect::FailZone { zone: zone.clone(), mode });
    let mut offers = vec![Offer::of(Fault::Zone, say!("fault.fail_zone", zone = zone), fail(None))];
    if !world.hosts.is_empty() {
        offers.push(Offer::of(
            Fault::Unreachable,
            say!("fault.cut_zone", zone = zone),
            fail(Some(Outage::Unreachable)),
        ));
        offers.push(Offer::of(Fault::Add, say!("fault.add"), new_instance(world, scenario, Some(index))));
    }
    offers
}

/// What can be done to something that was clicked.
pub fn for_subject(world: &World, scenario: &Scenario, subject: Subject) -> Vec<Offer> {
    let mut offers = match subject {
        Subject::Caption(_) => Vec::new(),
        Subject::Zone(zone) => for_zone(world, scenario, zone),
        Subject::Task(service, number) => {
            let Some(task) = world.services[service].task(number).filter(|task| task.stopping_at.is_none()) else {
                return Vec::new();
            };
            let target = |can: bool| can.then(|| TaskTarget::task(world.services[service].task_id(number)));
            vec![
                Offer::of(Fault::Kill, say!("do.kill"), target(true).map(Effect::StopTask)),
                Offer::of(
                    Fault::Crash,
                    say!("do.crash"),
                    target(task.status == Status::Running).map(Effect::CrashTask),
                ),
                Offer::of(Fault::Sicken, say!("do.sicken"), target(task.sick_at.is_none()).map(Effect::MakeUnhealthy)),
                Offer::of(
                    Fault::Spot,
                    say!("do.reclaim"),
                    target(task.capacity == Capacity::FargateSpot).map(Effect::ReclaimSpotTask),
                ),
            ]
        }
        Subject::Host(index) => {
            let host = &world.hosts[index];
            let target = |can: bool| {
                (can && !host.is_terminated() && host.status != HostStatus::Registering)
                    .then(|| InstanceTarget::instance(&host.id))
            };
            vec![
                Offer::of(Fault::Instance, say!("do.terminate"), target(true).map(Effect::TerminateInstance)),
                Offer::of(
                    Fault::Drain,
                    say!("do.drain"),
                    target(host.status == HostStatus::Active).map(Effect::DrainInstance),
                ),
                Offer::of(
                    Fault::Drain,
                    say!("do.activate"),
                    target(host.status == HostStatus::Draining).map(Effect::ActivateInstance),
                ),
                Offer::of(
                    Fault::Spot,
                    say!("do.interrupt"),
                    target(host.doomed_at == NEVER).map(Effect::InterruptSpot),
                ),
                Offer::of(Fault::Agent, say!("do.disconnect"), target(!host.agent_down).map(Effect::DisconnectAgent)),
                Offer::of(Fault::Agent, say!("do.reconnect"), target(host.agent_down).map(Effect::ReconnectAgent)),
            ]
        }
    };
    offers.retain(|offer| !offer.effects.is_empty());
    offers
}
