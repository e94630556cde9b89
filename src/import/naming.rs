//! What the files say beside the scenario: how each part was written, and what a change to it must heed.

use super::defaults::Defaults;
use super::dialect::Dialect;
use super::inventory::Wrapper;
use super::lack::Lack;
use super::sighting::Faltering;

/// Where a module's argument is not called what the resource's is. Each replaces the start of a name.
const ARGUMENTS: [(Wrapper, &str, &str); 10] = [
    (Wrapper::Cloudposse, "cpu", "task_cpu"),
    (Wrapper::Cloudposse, "memory", "task_memory"),
    (Wrapper::Cloudposse, "deployment_circuit_breaker.enable", "circuit_breaker_deployment_enabled"),
    (Wrapper::Cloudposse, "deployment_circuit_breaker.rollback", "circuit_breaker_rollback_enabled"),
    (Wrapper::Cloudposse, "capacity_provider_strategy", "capacity_provider_strategies"),
    (Wrapper::Cloudposse, "load_balancer", "ecs_load_balancers"),
    (Wrapper::Cloudposse, "placement_constraints", "service_placement_constraints"),
    (Wrapper::Express, "desiredCount", "scalingTarget.minTaskCount"),
    (Wrapper::Express, "DesiredCount", "ScalingTarget.MinTaskCount"),
    (Wrapper::Express, "desired_count", "scaling_target.min_task_count"),
];

/// A service that Application Auto Scaling moves between two counts.
#[derive(Clone, Debug)]
pub(crate) struct Scaled {
    pub least: Option<u64>,
    pub most: Option<u64>,
    /// The count that its tool sets it back to.
    pub reset_to: Option<u64>,
}

/// The format that each part of a scenario came from.
#[derive(Clone, Debug, Default)]
pub struct Naming {
    /// By the pointer of a service, a task definition or an instance.
    pub(super) dialects: Vec<(String, Dialect)>,
    /// Sizes that are the sum of the containers' fields, with the path of those.
    pub(super) sums: Vec<(String, &'static str)>,
    /// The maximum size of each Auto Scaling group that states one, if its value is known.
    pub(super) maximums: Vec<(String, Option<u64>)>,
    /// Each argument in a Terraform resource's `ignore_changes`, with the resource's pointer.
    pub(super) ignored: Vec<(String, String)>,
    /// By the pointer of a service or a task definition.
    pub(super) wrappers: Vec<(String, Wrapper)>,
    /// By the pointer of a task's size, the least that its containers allow.
    pub(super) least: Vec<(String, u32)>,
    /// By the pointer of a service.
    pub(super) scaled: Vec<(String, Scaled)>,
    /// The file that declares each resource, by the pointer of what the scenario makes of it.
    pub(super) files: Vec<(String, String)>,
    /// By the pointer of an unresolved value, what it waits for.
    pub(super) awaited: Vec<(String, String)>,
    pub(super) lacks: Vec<Lack>,
    pub(super) defaults: Defaults,
    /// The pointers of the task definitions whose containers are all known, and map no port.
    pub(super) portless: Vec<String>,
    /// By the name of a service.
    pub(crate) faltering: Vec<(String, Faltering)>,
}

/// A pointer's first two steps, which name a service, a task definition or an instance, and the rest.
pub fn split_pointer(pointer: &str) -> (&str, &str) {
    pointer.match_indices('/').nth(2).map_or((pointer, ""), |(at, _)| (&pointer[..at], &pointer[at + 1..]))
}

fn entry<'a, T>(all: &'a [(String, T)], pointer: &str) -> Option<&'a T> {
    all.iter().find(|(each, _)| each == pointer).map(|(_, value)| value)
}

impl Naming {
    pub fn dialect(&self, pointer: &str) -> Dialect {
        let owner = split_pointer(pointer).0;
        self.dialects.iter().rfind(|(each, _)| each == owner).map(|&(_, dialect)| dialect).unwrap_or_default()
    }

    pub fn name(&self, pointer: &str) -> String {
        match (self.summed(pointer), split_pointer(pointer)) {
            (Some(parts), _) => format!("sum({parts})"),
            (None, (owner, "")) => owner.split('/').nth(1).unwrap_or_default().to_owned(),
            (None, (_, rest)) => self.argument(pointer, self.dialect(pointer).name(&rest.replace('/', "."))),
        }
    }

    fn argument(&self, pointer: &str, name: String) -> String {
        let is_tasks_constraint = pointer.starts_with("/taskDefinitions/") && name == "placement_constraints";
        match self.wrapper(pointer) {
            Wrapper::EcsModule if is_tasks_constraint => format!("task_definition_{name}"),
            Wrapper::Cloudposse if is_tasks_constraint => format!("task_{name}"),
            wrapper => {
                let mut own = ARGUMENTS.iter().filter(|(each, ..)| *each == wrapper);
                own.find_map(|(_, usual, own)| Some([own, name.strip_prefix(usual)?].concat())).unwrap_or(name)
            }
        }
    }

    pub(crate) fn wrapper(&self, pointer: &str) -> Wrapper {
        entry(&self.wrappers, split_pointer(pointer).0).copied().unwrap_or_default()
    }

    /// The input that declares the resource which a value belongs to.
    pub(crate) fn file(&self, pointer: &str) -> Option<&String> {
        let (owner, path) = split_pointer(pointer);
        match path.split_once('/') {
            // These parts of a service are resources of their own.
            Some((part @ ("targetGroup" | "autoScaling"), _)) => entry(&self.files, &format!("{owner}/{part}")),
            _ => entry(&self.files, owner),
        }
    }

    pub(crate) fn is_portless(&self, pointer: &str) -> bool {
        self.portless.iter().any(|each| each == pointer)
    }

    pub(crate) fn least(&self, pointer: &str) -> u32 {
        entry(&self.least, pointer).copied().unwrap_or(0)
    }

    pub(crate) fn scaled(&self, pointer: &str) -> Option<&Scaled> {
        entry(&self.scaled, split_pointer(pointer).0)
    }

    /// The containers' field that a size is the sum of.
    pub fn summed(&self, pointer: &str) -> Option<String> {
        self.sums.iter().find(|(each, _)| each == pointer).map(|(_, path)| self.dialect(pointer).name(path))
    }

    pub fn maximum(&self, group: &str) -> Option<Option<u64>> {
        self.maximums.iter().find(|(each, _)| each == group).map(|&(_, maximum)| maximum)
    }

    /// The Terraform argument that holds a value, if `ignore_changes` covers it.
    pub fn ignored_argument(&self, pointer: &str) -> Option<String> {
        let owner = split_pointer(pointer).0;
        let name = self.name(pointer);
        // A target group's timings belong to another resource.
        let argument = name.split('.').next().filter(|argument| !argument.starts_with("aws_"))?;
        let covers =
            |(each, ignored): &(String, String)| each == owner && [argument, "all"].contains(&ignored.as_str());
        self.ignored.iter().any(covers).then(|| argument.to_owned())
    }
}
