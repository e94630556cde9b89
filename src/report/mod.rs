//! A moment of a run as the JSON report of the public contract.

mod events;
mod log;
mod traffic;

pub use events::message;
pub use log::{LogLine, log};
pub use traffic::{FailedBy, TrafficReport};

use crate::phrase::Phrase;
use crate::scenario::{CapacityProvider, FARGATE, FARGATE_SPOT, Path, Percent, Seconds};
use crate::sorted::sorted_by_key;
use crate::text::{self, Catalogue};
use crate::timeline::Simulation;
use crate::world::{Capacity, Host, HostStatus, Service, Step, Task, World};
use crate::{say, scaling};
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report<'a> {
    pub time: Seconds,
    pub digest: String,
    pub omitted_tasks: usize,
    pub omitted_events: usize,
    pub warnings: Vec<String>,
    pub services: Vec<ServiceReport<'a>>,
    pub tasks: Vec<TaskReport<'a>>,
    pub instances: Vec<InstanceReport<'a>>,
    pub capacity_providers: Vec<ProviderReport<'a>>,
    pub cluster: ClusterReport,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ServiceReport<'a> {
    pub service_name: &'a str,
    pub desired_count: u32,
    pub running_count: u32,
    pub pending_count: u32,
    /// For an auto scaled service with a running task.
    pub cpu_utilization: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traffic: Option<TrafficReport>,
    pub deployments: Vec<DeploymentReport<'a>>,
    pub events: Vec<EventReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<Vec<LogLine>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub omitted_log: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queued_jobs: Option<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DeploymentReport<'a> {
    pub id: String,
    pub task_definition: &'a str,
    pub status: &'static str,
    pub rollout_state: &'static str,
    pub failed_tasks: u32,
    pub created_at: Seconds,
    pub stages: Vec<StageReport>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StageReport {
    pub at: Seconds,
    pub stage: &'static str,
    pub traffic_percent: Percent,
}

#[derive(Serialize)]
pub struct EventReport {
    pub at: Seconds,
    pub message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TaskReport<'a> {
    pub id: String,
    pub service: &'a str,
    pub task_definition: &'a str,
    pub instance: Option<&'a str>,
    pub zone: Option<&'a str>,
    pub capacity_provider: Option<&'a str>,
    pub last_status: &'static str,
    pub health_status: &'static str,
    pub stop_code: Option<&'static str>,
    pub created_at: Seconds,
    pub started_at: Option<Seconds>,
    pub healthy_at: Option<Seconds>,
    pub unhealthy_at: Option<Seconds>,
    pub stopping_at: Option<Seconds>,
    pub stopped_at: Option<Seconds>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InstanceReport<'a> {
    pub id: &'a str,
    pub zone: &'a str,
    pub status: &'static str,
    pub agent_connected: bool,
    pub remaining_cpu: u32,
    pub remaining_memory: u32,
    pub terminated_at: Option<Seconds>,
}

#[derive(Serialize)]
pub struct ProviderReport<'a> {
    pub name: &'a str,
    pub instances: u32,
    /// `CapacityProviderReservation`.
    pub reservation: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ClusterReport {
    /// Percentages of what is registered, truncated as CloudWatch's example has them.
    pub cpu_reservation: u64,
    pub memory_reservation: u64,
    pub instance_hours: f64,
    /// Only if the scenario gives every instance a price.
    pub cost: Option<f64>,
}

impl<'a> Report<'a> {
    pub fn new(run: &'a Simulation, words: &Catalogue) -> Self {
        let world = &run.world;
        let scenario = run.script().scenario();
        let mut services: Vec<ServiceReport> = (0..world.services.len()).map(|index| service(run, index)).collect();
        for event in world.history.events.iter() {
            services[event.service].events.push(EventReport { at: event.at, message: message(world, event) });
        }
        let tasks: Vec<&Task> =
            world.history.tasks.iter().chain(world.services.iter().flat_map(|each| &each.tasks)).collect();
        let tasks = sorted_by_key(&tasks, |task| task.serial);
        let provider = |(group, provider): (usize, &'a CapacityProvider)| {
            let reading = scaling::reservation(world, group, provider);
            ProviderReport { name: &provider.name, instances: reading.running, reservation: reading.percent() }
        };
        Self {
            time: world.now,
            digest: world.history.digest(),
            omitted_tasks: world.history.tasks.omitted(),
            omitted_events: world.history.events.omitted(),
            warnings: warnings(run, words),
            services,
            tasks: tasks.into_iter().map(|each| task(run, each)).collect(),
            instances: world.hosts.iter().map(|host| instance(world, host)).collect(),
            capacity_providers: scenario.capacity_providers.iter().enumerate().map(provider).collect(),
            cluster: ClusterReport::new(world),
        }
    }
}

/// The scenario's warnings, then the actions that were skipped so far.
pub fn warnings(run: &Simulation, words: &Catalogue) -> Vec<String> {
    let script = run.script();
    let skipped = run.world.history.skipped.iter().map(|&(index, why)| {
        Path::default().field("actions").item(index).problem(text::skipped(script.scenario(), index, why))
    });
    script.warnings.iter().cloned().chain(skipped).map(|problem| words.plain(&text::problem(&problem))).collect()
}

fn service(run: &Simulation, index: usize) -> ServiceReport<'_> {
    let world = &run.world;
    let service: &Service = &world.services[index];
    let stage = |step: &Step| StageReport { at: step.at, stage: step.stage.name(), traffic_percent: step.traffic };
    let deployments = service.deployments.iter().enumerate().rev().map(|(number, deployment)| DeploymentReport {
        id: events::deployment_id(number),
        task_definition: &deployment.revision.key,
        status: service.deployment_status(number).name(),
        rollout_state: deployment.rollout.name(),
        failed_tasks: deployment.failed_tasks,
        created_at: deployment.created_at,
        stages: deployment.stages.iter().map(stage).collect(),
    });
    let lines = |_| log(world, index, usize::MAX).into_iter().map(|(_, line)| line).collect();
    let log: Option<Vec<LogLine>> = service.spec.jobs.as_ref().map(lines);
    ServiceReport {
        service_name: service.name(),
        desired_count: service.desired,
        running_count: service.running_count(),
        pending_count: service.pending_count(),
        cpu_utilization: scaling::utilisation(service, world.now),
        traffic: run.traffic(index).map(TrafficReport::new),
        deployments: deployments.collect(),
        events: Vec::new(),
        omitted_log: log.as_ref().map(|log| service.crew.tally.total() - log.len() as u32),
        queued_jobs: log.is_some().then_some(service.crew.queue),
        log,
    }
}

fn task<'a>(run: &'a Simulation, task: &Task) -> TaskReport<'a> {
    let world = &run.world;
    let service = &run.world.services[task.service()];
    TaskReport {
        id: service.task_id(task.number),
        service: service.name(),
        task_definition: &service.revision_of(task).key,
        instance: task.host().map(|host| &*world.hosts[host].id),
        zone: task.spot.map(|spot| &*world.zones[spot.zone()].name),
        capacity_provider: match task.capacity {
            Capacity::Cluster => None,
            Capacity::Group(group) => Some(&run.script().scenario().capacity_providers[usize::from(group)].name),
            Capacity::Fargate => Some(FARGATE),
            Capacity::FargateSpot => Some(FARGATE_SPOT),
        },
        last_status: task.true_status().name(),
        health_status: task.health.name(),
        stop_code: task.stop_reason.map(|reason| reason.stop_code()),
        created_at: task.created_at,
        started_at: task.started_at,
        healthy_at: task.healthy_at,
        unhealthy_at: task.unhealthy_at,
        stopping_at: task.stopping_at,
        stopped_at: task.stopped_at,
    }
}

fn instance<'a>(world: &'a World, host: &'a Host) -> InstanceReport<'a> {
    InstanceReport {
        id: &host.id,
        zone: &world.zones[host.zone].name,
        status: host.status.name(),
        agent_connected: host.is_connected(),
        remaining_cpu: host.free().cpu,
        remaining_memory: host.free().memory,
        terminated_at: host.terminated_at,
    }
}

impl ClusterReport {
    pub fn new(world: &World) -> Self {
        let up = || world.hosts.iter().filter(|host| !host.is_terminated() && host.status != HostStatus::Registering);
        let percent = |used: fn(&Host) -> u32, size: fn(&Host) -> u32| {
            let total = |of: fn(&Host) -> u32| up().map(|host| u64::from(of(host))).sum::<u64>();
            total(used) * 100 / total(size).max(1)
        };
        let hours = |host: &Host| f64::from(host.seconds_up(world.now)) / 3600.0;
        let cost: Option<f64> =
            world.hosts.iter().map(|host| Some(hours(host) * host.spec.declared.price_per_hour?)).sum();
        // The sum of no floats is -0.0, which adding 0.0 turns into 0.0.
        let rounded = |value: f64| (value * 10_000.0).round() / 10_000.0 + 0.0;
        Self {
            cpu_reservation: percent(|host| host.used.cpu, |host| host.spec.capacity.cpu),
            memory_reservation: percent(|host| host.used.memory, |host| host.spec.capacity.memory),
            instance_hours: rounded(world.hosts.iter().map(hours).sum()),
            cost: cost.filter(|_| !world.hosts.is_empty()).map(rounded),
        }
    }

    /// A figure rounded to hundredths: their number, and how it is written.
    pub fn in_hundredths(value: f64) -> (u64, String) {
        let rounded = (value * 100.0 + 0.5) as u64;
        (rounded, format!("{}.{:02}", rounded / 100, rounded % 100))
    }

    /// Instance-hours, and their cost if there is a price.
    pub fn usage(&self) -> Phrase {
        let hundredths = |value: f64| Self::in_hundredths(value).1;
        match self.cost {
            Some(cost) => say!("usage.priced", hours = hundredths(self.instance_hours), cost = hundredths(cost)),
            None => say!("usage.hours", hours = hundredths(self.instance_hours)),
        }
    }
}
