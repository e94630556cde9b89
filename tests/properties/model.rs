//! The checkers' own reading of a scenario. It shares no arithmetic with the scheduler: settings come from the
//! document, and what an instance holds from the task records.

use loopscope::scenario::{
    ConstraintType, Effect, Instance, NetworkMode, PlacementConstraint, Scenario, SchedulingStrategy, TaskDefinition,
};
use loopscope::world::{Capacity, Happening, Host, HostStatus, Task, World};

pub const STATIC_EXPRESSIONS: [&str; 5] = [
    "attribute:tier == web",
    "attribute:tier != db",
    "attribute:ecs.availability-zone in [a, c]",
    "attribute:rack !exists or attribute:rack < 10",
    "attribute:tier =~ w.* || !(agentConnected == true and attribute:rack == 2)",
];
pub const GROUP_PRESENT: &str = "task:group == service:s";
pub const GROUP_ABSENT: &str = "task:group != service:s";
pub const QUIET_HOST: &str = "runningTasksCount < 3";

/// A service's settings as the actions so far have left them.
#[derive(Default)]
pub struct Settings {
    pub daemon: bool,
    /// For a replica service.
    pub desired: u32,
    minimum: u32,
    maximum: u32,
    pub constraints: Vec<PlacementConstraint>,
}

impl Settings {
    /// The least count that is at least the minimum percentage.
    pub fn floor(&self, desired: u32) -> u32 {
        (0..).find(|count| count * 100 >= desired * self.minimum).unwrap()
    }

    /// The greatest count that is at most the maximum percentage.
    pub fn ceiling(&self) -> u32 {
        (0..).find(|count| (count + 1) * 100 > self.desired * self.maximum).unwrap()
    }
}

/// CPU, memory, GPUs and network interfaces.
pub type Amounts = [u64; 4];

pub fn needs(definition: &TaskDefinition) -> Amounts {
    let awsvpc = definition.network_mode == Some(NetworkMode::Awsvpc);
    [definition.cpu.unwrap_or(0), definition.memory.unwrap(), definition.gpu.unwrap_or(0), awsvpc.into()].map(u64::from)
}

pub fn size(instance: &Instance) -> Amounts {
    [instance.cpu(), instance.memory(), instance.gpu(), instance.task_enis().unwrap_or(u32::MAX)].map(u64::from)
}

pub fn ports(definition: &TaskDefinition) -> impl Iterator<Item = u32> {
    let shared = definition.network_mode != Some(NetworkMode::Awsvpc);
    definition.host_ports.iter().flatten().copied().filter(move |&port| shared && port != 0)
}

pub fn total<'a>(definitions: impl Iterator<Item = &'a TaskDefinition>) -> Amounts {
    definitions.map(needs).fold([0; 4], |sum, each| std::array::from_fn(|index| sum[index] + each[index]))
}

pub fn within(amounts: Amounts, size: Amounts) -> bool {
    amounts.iter().zip(size).all(|(&amount, most)| amount <= most)
}

pub fn is_open(host: &Host) -> bool {
    host.status == HostStatus::Active && host.terminated_at.is_none() && !host.agent_down && !host.cut_off
}

/// A real or imagined instance, with the tasks on it that have not been told to stop.
pub struct Site<'a> {
    pub declared: &'a Instance,
    pub zone: &'a str,
    pub connected: bool,
    pub tasks: Vec<&'a Task>,
    /// Daemon services that are imagined to be running there too.
    pub daemons: Vec<usize>,
}

impl<'a> Site<'a> {
    pub fn of(world: &'a World, host: usize, tasks: impl Iterator<Item = &'a Task>) -> Self {
        let record = &world.hosts[host];
        Self {
            declared: &record.spec.declared,
            zone: &world.zones[record.zone].name,
            connected: !record.agent_down && !record.cut_off && record.terminated_at.is_none(),
            tasks: tasks.filter(|task| task.host() == Some(host) && task.stopping_at.is_none()).collect(),
            daemons: Vec::new(),
        }
    }

    pub fn services(&self) -> impl Iterator<Item = usize> {
        self.tasks.iter().map(|task| task.service()).chain(self.daemons.iter().copied())
    }

    fn matches(&self, world: &World, expression: &str) -> bool {
        let attribute = |name: &str| Some(self.declared.attributes.as_ref()?.get(name)?.as_str());
        let (tier, rack) = (attribute("tier"), attribute("rack"));
        let has = |number: &str| self.services().any(|service| world.services[service].name()[1..] == *number);
        match STATIC_EXPRESSIONS.iter().position(|&known| known == expression) {
            Some(0) => tier == Some("web"),
            Some(1) => tier != Some("db"),
            Some(2) => self.zone != "b",
            Some(3) => rack != Some("10"),
            Some(_) => tier == Some("web") || !self.connected || rack != Some("2"),
            None if expression == QUIET_HOST => {
                self.tasks.iter().filter(|task| task.started_at.is_some()).count() + self.daemons.len() < 3
            }
            None => match expression.strip_prefix(GROUP_PRESENT) {
                Some(number) => has(number),
                None => !has(expression.strip_prefix(GROUP_ABSENT).expect("an expression that the model knows")),
            },
        }
    }
}

pub struct Model<'a> {
    pub scenario: &'a Scenario,
    /// In the order of the world's services.
    pub services: Vec<Settings>,
}

/// Lays over the settings what a service or an update gives. The two types share these fields.
macro_rules! lay_over {
    ($settings:expr, $given:expr) => {{
        let (settings, limits) = ($settings, $given.deployment_configuration.unwrap_or_default());
        settings.desired = $given.desired_count.unwrap_or(settings.desired);
        settings.minimum = limits.minimum_healthy_percent.unwrap_or(settings.minimum);
        settings.maximum = limits.maximum_percent.unwrap_or(settings.maximum);
        $given.placement_constraints.iter().for_each(|given| settings.constraints.clone_from(given));
    }};
}

impl<'a> Model<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let mut model = Self { scenario, services: Vec::new() };
        scenario.services.iter().for_each(|service| model.create(service));
        model
    }

    fn create(&mut self, service: &loopscope::scenario::Service) {
        let daemon = service.scheduling_strategy == Some(SchedulingStrategy::Daemon);
        let (minimum, maximum) = if daemon { (0, 100) } else { (100, 200) };
        let mut settings = Settings { daemon, minimum, maximum, ..Settings::default() };
        lay_over!(&mut settings, service);
        self.services.push(settings);
    }

    /// Takes in the actions and the auto scaling of the second that has just begun.
    pub fn follow(&mut self, world: &World) {
        for happening in &world.happenings {
            match *happening {
                Happening::ServiceScaled { service, to, .. } => self.services[service].desired = to,
                Happening::Action { index, .. } => match &self.scenario.actions[index].effect {
                    Effect::CreateService(service) => self.create(service),
                    Effect::UpdateService(update) => {
                        lay_over!(&mut self.services[world.service_named(&update.service).unwrap()], update);
                    }
                    _ => {}
                },
                _ => {}
            }
        }
    }

    pub fn definition(&self, world: &World, service: usize, deployment: usize) -> &'a TaskDefinition {
        &self.scenario.task_definitions[&world.services[service].deployments[deployment].revision.key]
    }

    pub fn definition_of(&self, world: &World, task: &Task) -> &'a TaskDefinition {
        self.definition(world, task.service(), task.deployment())
    }

    fn constraints(
        &self,
        world: &World,
        service: usize,
        deployment: usize,
    ) -> impl Iterator<Item = &PlacementConstraint> {
        let of_definition = self.definition(world, service, deployment).placement_constraints.iter().flatten();
        self.services[service].constraints.iter().chain(of_definition)
    }

    /// Whether the service's constraints let one more of its tasks onto the site.
    pub fn allows(&self, world: &World, service: usize, deployment: usize, site: &Site) -> bool {
        self.constraints(world, service, deployment).all(|constraint| match constraint.kind {
            ConstraintType::DistinctInstance => site.tasks.iter().all(|task| task.service() != service),
            ConstraintType::MemberOf => site.matches(world, constraint.expression.as_ref().unwrap()),
        })
    }

    pub fn daemon_belongs(&self, world: &World, daemon: usize, site: &Site) -> bool {
        let mut expressions =
            self.constraints(world, daemon, world.services[daemon].primary).filter_map(|each| each.expression.as_ref());
        expressions.all(|expression| site.matches(world, expression))
    }

    pub fn supplies(&self, capacity: Capacity, host: &Host) -> bool {
        match capacity {
            Capacity::Cluster => true,
            Capacity::Group(group) => {
                let (provider, declared) = (&self.scenario.capacity_providers[usize::from(group)], &host.spec.declared);
                declared.id == provider.instance.id || declared.capacity_provider.as_ref() == Some(&provider.name)
            }
            Capacity::Fargate | Capacity::FargateSpot => false,
        }
    }
}

pub fn all_tasks(world: &World) -> impl Iterator<Item = &Task> {
    world.services.iter().flat_map(|service| &service.tasks)
}
