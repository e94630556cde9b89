//! A service's record: its settings, deployments and tasks.

use super::arrivals::Arrivals;
use super::{Capacity, Constraints, Crew, Deed, NEVER, Revision, Status, StopReason, Task, World};
use crate::random::Hash;
use crate::scenario::{self, FARGATE, FARGATE_SPOT, Rule, Scenario, Seconds, ServiceUpdate, TargetGroup};
use std::ops::Deref;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Service {
    pub spec: Rc<Spec>,
    /// For a daemon, the number of instances that should have one, as of the last pass.
    pub desired: u32,
    /// In order of creation.
    pub deployments: Vec<Deployment>,
    pub primary: usize,
    /// Those that ECS has not yet seen STOPPED, by number.
    pub tasks: Vec<Task>,
    pub launched: u32,
    /// What happened since the scheduler last acted.
    pub news: Vec<News>,
    /// From `setLoad`.
    pub held_load: Option<u32>,
    /// Empty unless it has jobs.
    pub crew: Crew,
    pub(super) due_at: Seconds,
    pub(super) version: u64,
    /// Counts that are asked for too often to scan `tasks` for.
    pub(super) running: u32,
    pub(super) waiting: u32,
    /// Whether `tasks` has one that is ready for the history.
    pub(super) has_stopped: bool,
    /// Targets registered with the load balancer since the last event that said so.
    pub(super) newly_registered: u32,
}

/// A service's settings, with what follows from them worked out once.
#[derive(Clone, Debug)]
pub struct Spec {
    settings: scenario::Service,
    pub rules: Vec<Rule>,
    pub constraints: Constraints,
    pub shares: Vec<Share>,
    /// As in `service:web` (PLACE-14).
    pub group: String,
    pub(super) name_hash: Hash,
    pub(super) arrivals: Arrivals,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub capacity: Capacity,
    pub base: u32,
    pub weight: u32,
}

#[derive(Clone, Debug)]
pub struct Deployment {
    pub revision: Rc<Revision>,
    pub target_group: Option<TargetGroup>,
    pub created_at: Seconds,
    pub rollout: RolloutState,
    pub failed_tasks: u32,
    /// Its tasks that are still on the books.
    pub(super) tasks: u32,
    /// Whether AZ rebalancing is on and can apply, while this deployment is the primary one.
    pub rebalances: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RolloutState {
    InProgress,
    Completed,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeploymentStatus {
    Primary,
    Active,
    Inactive,
}

/// A change that the scheduler would miss if it only looked at the tasks that exist.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    Updated {
        at: Seconds,
    },
    AutoScaled {
        added: u32,
    },
    Running {
        deployment: usize,
    },
    Healthy {
        deployment: usize,
    },
    /// A stop that the scheduler did not ask for.
    Ended {
        task: Ended,
        reason: StopReason,
        at: Seconds,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ended {
    pub number: u32,
    pub deployment: usize,
    pub host: Option<usize>,
    /// It had met HEALTH-1.
    pub was_healthy: bool,
    /// The scheduler had already seen a bad verdict.
    pub was_unhealthy: bool,
}

impl Deref for Spec {
    type Target = scenario::Service;

    fn deref(&self) -> &Self::Target {
        &self.settings
    }
}

impl Spec {
    fn new(settings: scenario::Service, scenario: &Scenario) -> Rc<Self> {
        let capacity = |name: &str| match name {
            FARGATE => Capacity::Fargate,
            FARGATE_SPOT => Capacity::FargateSpot,
            _ => {
                let declared = scenario.capacity_providers.iter().position(|provider| provider.name == name);
                declared.map_or(Capacity::Cluster, |index| Capacity::Group(index as u8))
            }
        };
        let share = |share: &scenario::ProviderShare| Share {
            capacity: capacity(&share.capacity_provider),
            base: share.base.unwrap_or(0),
            weight: share.weight.unwrap_or(0),
        };
        let mut shares: Vec<Share> = settings.shares().iter().map(share).collect();
        if shares.is_empty() {
            let capacity = if settings.is_fargate() { Capacity::Fargate } else { Capacity::Cluster };
            shares.push(Share { capacity, base: 0, weight: 1 });
        }
        let draws = Hash::default().number(scenario.seed()).text(&settings.service_name).text("jobs");
        Rc::new(Self {
            arrivals: settings.jobs.as_ref().map(|jobs| Arrivals::new(jobs, draws)).unwrap_or_default(),
            rules: settings.rules(),
            constraints: Constraints::new(settings.constraints()),
            shares,
            group: ["service:", &settings.service_name].concat(),
            name_hash: Hash::default().text(&settings.service_name),
            settings,
        })
    }
}

impl Service {
    pub fn name(&self) -> &str {
        &self.spec.service_name
    }

    pub fn task_id(&self, number: u32) -> String {
        format!("{}-{number}", self.name())
    }

    pub fn task(&self, number: u32) -> Option<&Task> {
        self.position(number).map(|index| &self.tasks[index])
    }

    pub(super) fn position(&self, number: u32) -> Option<usize> {
        self.tasks.binary_search_by_key(&number, |task| task.number).ok()
    }

    pub fn current(&self) -> &Deployment {
        &self.deployments[self.primary]
    }

    pub fn revision_of(&self, task: &Task) -> &Rc<Revision> {
        &self.deployments[task.deployment()].revision
    }

    /// DEPLOY-5.
    pub fn deployment_status(&self, index: usize) -> DeploymentStatus {
        match self.deployments[index].tasks {
            _ if index == self.primary => DeploymentStatus::Primary,
            0 => DeploymentStatus::Inactive,
            _ => DeploymentStatus::Active,
        }
    }

    pub fn count(&self, which: impl Fn(&Task) -> bool) -> u32 {
        self.tasks.iter().filter(|task| which(task)).count() as u32
    }

    pub fn running_count(&self) -> u32 {
        self.running
    }

    /// Its tasks that wait for a capacity provider to scale out (CAP-4).
    pub fn waiting_count(&self) -> u32 {
        self.waiting
    }

    /// TASK-5.
    pub fn pending_count(&self) -> u32 {
        self.count(|task| task.true_status() < Status::Running)
    }

    /// The CPU units that its tasks use together, if it is auto scaled.
    pub fn load(&self, now: Seconds) -> Option<u32> {
        self.spec.auto_scaling.as_ref().map(|scaling| self.held_load.unwrap_or_else(|| scaling.load_at(now)))
    }

    fn deploy(&mut self, now: Seconds, scenario: &Scenario) {
        let key = &self.spec.task_definition;
        let definition = scenario.task_definitions.get(key).cloned().unwrap_or_default();
        self.primary = self.deployments.len();
        self.deployments.push(Deployment {
            revision: Rc::new(Revision::new(key, &definition)),
            target_group: self.spec.target_group,
            created_at: now,
            rollout: RolloutState::InProgress,
            failed_tasks: 0,
            tasks: 0,
            rebalances: false,
        });
    }

    fn judge_rebalancing(&mut self) {
        let deployment = &mut self.deployments[self.primary];
        deployment.rebalances = self.spec.asks_for_rebalancing()
            && self.spec.rebalancing_obstacle(&deployment.revision.definition).is_none();
    }
}

impl World {
    pub(super) fn create_service(&mut self, settings: &scenario::Service, scenario: &Scenario) {
        let mut service = Service {
            spec: Spec::new(settings.clone(), scenario),
            desired: settings.desired_count.filter(|_| !settings.is_daemon()).unwrap_or(0),
            deployments: Vec::new(),
            primary: 0,
            tasks: Vec::new(),
            launched: 0,
            news: Vec::new(),
            held_load: None,
            crew: Crew::default(),
            due_at: NEVER,
            version: 0,
            running: 0,
            waiting: 0,
            has_stopped: false,
            newly_registered: 0,
        };
        service.deploy(self.now, scenario);
        service.judge_rebalancing();
        self.services.push(service);
    }

    /// DEPLOY-4.
    pub(super) fn update_service(&mut self, index: usize, update: &ServiceUpdate, scenario: &Scenario) {
        let service = &mut self.services[index];
        let next = service.spec.updated(update);
        let deploys = update.force_new_deployment == Some(true)
            || next.task_definition != service.spec.task_definition
            || next.target_group != service.spec.target_group;
        if let Some(count) = update.desired_count.filter(|_| !next.is_daemon()) {
            service.desired = count;
        }
        if next.auto_scaling.as_ref().map(|new| &new.load) != service.spec.auto_scaling.as_ref().map(|old| &old.load) {
            service.held_load = None;
        }
        service.spec = Spec::new(next, scenario);
        if deploys {
            service.deploy(self.now, scenario);
        }
        service.judge_rebalancing();
        service.news.push(News::Updated { at: self.now });
        service.crew.arrives_at = self.now;
        self.each_worker(index, &|_, worker| {
            worker.held = false;
            Some(Deed::Noted)
        });
        // The grace period may have changed.
        self.each_task_of(index, &|task| task.has_bad_verdict(), &|_, _| {});
    }

    /// What service auto scaling does: it rewrites the desired count, and nothing else (SCALE-1).
    pub fn auto_scale(&mut self, index: usize, desired: u32) {
        let service = &mut self.services[index];
        let added = desired.saturating_sub(std::mem::replace(&mut service.desired, desired));
        service.news.extend([News::Updated { at: self.now }, News::AutoScaled { added }]);
        self.touch(index);
    }

    /// CB-7.
    pub fn roll_back(&mut self, index: usize, target: usize) {
        let service = &mut self.services[index];
        let deployment = &mut service.deployments[target];
        (deployment.rollout, deployment.failed_tasks) = (RolloutState::InProgress, 0);
        let settings = &mut Rc::make_mut(&mut service.spec).settings;
        (settings.task_definition, settings.target_group) = (deployment.revision.key.clone(), deployment.target_group);
        service.primary = target;
        service.judge_rebalancing();
        self.touch(index);
    }
}

impl RolloutState {
    pub fn name(self) -> &'static str {
        ["IN_PROGRESS", "COMPLETED", "FAILED"][self as usize]
    }
}

impl DeploymentStatus {
    pub fn name(self) -> &'static str {
        ["PRIMARY", "ACTIVE", "INACTIVE"][self as usize]
    }
}
