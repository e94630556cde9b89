//! Changes that make room for a task: more of a cluster, or less asked of it.

use super::candidates::Candidates;
use super::change::{Change, Ladder, Remedy};
use crate::drill::verdict::Cause;
use crate::import::observed;

use crate::say;
use crate::scenario::instance_types::{InstanceType, published};
use crate::scenario::{
    CapacityProvider, ConstraintType, Instance, NetworkMode, Origin, PlacementConstraint, brief_value,
};
use crate::world::World;
use serde_json::{Value, json};

const MOST_STEPS: usize = 64;

/// Round numbers under `now`, down to half of it or to `least`.
fn smaller_sizes(now: u32, least: u32) -> impl Iterator<Item = u32> {
    let unit = (now / MOST_STEPS as u32).next_power_of_two();
    let least = least.max(now / 2);
    (1..now.div_ceil(unit)).rev().map(move |steps| steps * unit).take_while(move |&size| size >= least)
}

impl Candidates<'_> {
    /// Takes from the task its need of what it could not get.
    pub(super) fn remove_need(&self, cause: Cause) -> Ladder {
        match cause {
            Cause::Memory => self.less_memory(),
            Cause::Cpu => self.less_cpu(),
            Cause::DistinctInstance => self.drop_constraints(ConstraintType::DistinctInstance),
            Cause::Constraint => self.drop_constraints(ConstraintType::MemberOf),
            Cause::HostPort => self.dynamic_port(),
            Cause::Eni => self.spare_interfaces(),
            _ => Vec::new(),
        }
    }

    /// ECS refuses a task with less CPU than its containers together.
    fn less_cpu(&self) -> Ladder {
        let of_containers: u32 = self.definition.containers().iter().filter_map(|each| each.cpu).sum();
        let step = |size: u32| Change {
            remedy: Remedy::LessCpu,
            summary: say!("fix.cpu", size = size),
            price: say!("price.smaller"),
            values: self.task("cpu", size),
        };
        smaller_sizes(self.definition.cpu(), of_containers.max(self.bounds.least_cpu)).map(step).collect()
    }

    /// ECS refuses a task with less memory than its containers reserve together, or than any one's limit.
    fn less_memory(&self) -> Ladder {
        let containers = self.definition.containers();
        let reserved: u32 = containers.iter().filter_map(|each| each.memory_reservation.or(each.memory)).sum();
        let largest_limit = containers.iter().filter_map(|each| each.memory).max().unwrap_or(0);
        let least = reserved.max(largest_limit).max(self.bounds.least_memory);
        let step = |size: u32| Change {
            remedy: Remedy::LessMemory,
            summary: say!("fix.memory", size = size),
            price: say!("price.smaller"),
            values: self.task("memory", size),
        };
        smaller_sizes(self.definition.memory(), least).map(step).collect()
    }

    fn drop_constraints(&self, kind: ConstraintType) -> Ladder {
        let kept = |all: &[PlacementConstraint]| -> Value {
            all.iter().filter(|each| each.kind != kind).map(brief_value).collect()
        };
        let of_service = self.outcome.spec.constraints();
        let of_task = self.definition.constraints();
        let mut values = Vec::new();
        if !of_service.is_empty() {
            values.extend(self.service("placementConstraints", kept(of_service)));
        }
        if !of_task.is_empty() {
            values.extend(self.task("placementConstraints", kept(of_task)));
        }
        let word = json!(kind);
        vec![Change {
            remedy: Remedy::DropConstraint,
            summary: say!("fix.constraint", kind = word.as_str().expect("a choice is written as a word")),
            price: say!("price.constraint"),
            values,
        }]
    }

    pub(super) fn is_bridged_behind_balancer(&self) -> bool {
        self.outcome.spec.target_group.is_some() && self.definition.network_mode != Some(NetworkMode::Host)
    }

    fn dynamic_port(&self) -> Ladder {
        let mut values = self.task("hostPorts", json!([0]));
        if self.definition.udp_ports.is_some() {
            values.extend(self.task("udpPorts", Value::Null));
        }
        if self.definition.network_mode == Some(NetworkMode::Host) {
            values.extend(self.task("networkMode", "bridge"));
        }
        vec![Change {
            remedy: Remedy::DynamicPort,
            summary: say!("fix.dynamic_port"),
            price: say!("price.dynamic_port"),
            values,
        }]
    }

    fn spare_interfaces(&self) -> Ladder {
        let trunk = |(owner, each): (String, &Instance)| {
            let tasks = published::find(each.instance_type.as_ref()?)?.sizes.trunked_task_enis?;
            Some(match each.known_type() {
                Some(_) => vec![(format!("{owner}/eniTrunking"), true.into()), (format!("{owner}/enis"), Value::Null)],
                None => vec![(format!("{owner}/enis"), (tasks + 1).into())],
            })
        };
        let trunked = self.machines().filter_map(trunk).flatten().collect();
        let bridged = self.task("networkMode", "bridge");
        let trunking = Change {
            remedy: Remedy::Trunking,
            summary: say!("fix.trunking"),
            price: say!("price.trunking"),
            values: trunked,
        };
        let bridge = Change {
            remedy: Remedy::BridgeMode,
            summary: say!("fix.bridge"),
            price: say!("price.bridge"),
            values: bridged,
        };
        [trunking, bridge].into_iter().filter(|change| !change.values.is_empty()).collect()
    }

    /// New declarations that copy `model`, dealt round `zones`.
    fn instances(&self, model: &Value, count: usize, zones: &[String]) -> Vec<(String, Value)> {
        let first = self.scenario.instances.len();
        let declare = |(at, zone): (usize, &String)| {
            let mut instance = model.clone();
            instance["id"] = format!("added-{}", first + at + 1).into();
            instance["zone"] = zone.as_str().into();
            instance["count"] = (count - at).div_ceil(zones.len()).into();
            (format!("/instances/{}", first + at), instance)
        };
        // Left unsaid, the zones would shrink to those that the new instances name.
        let unnamed = self.scenario.instances.iter().any(|each| each.zone.is_none()) && self.scenario.zones.is_none();
        let is_new_zone = zones.iter().any(|zone| !self.scenario.zones().contains(zone));
        let pinned = (unnamed && !is_new_zone).then(|| ("/zones".to_owned(), self.scenario.zones().into()));
        zones.iter().take(count).enumerate().map(declare).chain(pinned).collect()
    }

    /// Whether the service's tasks may go on such an instance.
    fn may_use(&self, instance: &Instance, provider: Option<&String>) -> bool {
        let spec = &self.outcome.spec;
        let is_declared = |name: &String| self.scenario.capacity_providers.iter().any(|each| each.name == *name);
        let mut names = spec.shares().iter().map(|share| &share.capacity_provider);
        let is_allowed = spec.shares().is_empty() || names.any(|name| Some(name) == provider || !is_declared(name));
        !spec.is_fargate() && spec.shares_cluster_with(instance) && is_allowed
    }

    fn own_instances(&self) -> impl DoubleEndedIterator<Item = (usize, &Instance)> {
        self.scenario
            .instances
            .iter()
            .enumerate()
            .filter(|(_, each)| self.may_use(each, each.capacity_provider.as_ref()))
    }

    fn providers(&self) -> impl Iterator<Item = (usize, &CapacityProvider)> {
        self.scenario
            .capacity_providers
            .iter()
            .enumerate()
            .filter(|(_, each)| self.may_use(&each.instance, Some(&each.name)))
    }

    /// The instances that the service may use, and what its providers launch, each with its pointer.
    fn machines(&self) -> impl Iterator<Item = (String, &Instance)> {
        let launched = self.providers().map(|(at, each)| (format!("/capacityProviders/{at}/instance"), &each.instance));
        self.own_instances().map(|(at, each)| (format!("/instances/{at}"), each)).chain(launched)
    }

    /// What an added instance copies: the largest that the service may use, with nothing on it.
    fn model(&self) -> Option<Value> {
        let (index, largest) =
            self.own_instances().rev().max_by_key(|(_, each)| (each.gpu(), each.memory(), each.cpu()))?;
        let mut model = Instance { zones: None, status: None, agent_connected: None, ..largest.clone() };
        // What an import holds back for other services is free on a new instance.
        let is_assumed = |field: &str| {
            observed::origin(self.scenario, &format!("/instances/{index}/{field}")) == Some(Origin::Assumed)
        };
        if is_assumed("reservedMemory") {
            model.reserved_memory = None;
        }
        model.reserved_cpu = None;
        model.reserved_ports = None;
        if let Some(known) = largest.known_type()
            && is_assumed("cpu")
        {
            model.cpu = Some(known.cpu);
        }
        Some(brief_value(&model))
    }

    /// Those that the service reaches and, unless it is on Fargate, that its instances may be in.
    fn own_zones(&self) -> Vec<String> {
        let is_open = |zone: &String| {
            let is_dealt_there = |(_, each): (_, &Instance)| each.zones.as_ref().is_none_or(|all| all.contains(zone));
            self.outcome.spec.reaches(zone) && (self.machines().next().is_none() || self.machines().any(is_dealt_there))
        };
        self.scenario.zones().into_iter().filter(is_open).collect()
    }

    /// Those with the fewest instances first.
    fn emptiest_zones(&self) -> Vec<String> {
        let world = World::new(&self.outcome.script);
        let mut zones = self.own_zones();
        let own = || world.hosts.iter().filter(|host| self.outcome.spec.shares_cluster_with(&host.spec.declared));
        zones.sort_by_key(|zone| own().filter(|host| world.zones[host.zone].name == *zone).count());
        zones
    }

    fn counts(&self) -> impl Iterator<Item = usize> {
        let most = 2 * self.outcome.desired.max(1) as usize;
        (1..=most).filter(move |count| *count <= MOST_STEPS || count.is_multiple_of(most.div_ceil(MOST_STEPS)))
    }

    pub(super) fn add_instances(&self) -> Ladder {
        let Some(model) = self.model() else { return Vec::new() };
        let zones = self.emptiest_zones();
        let step = |count: usize| Change {
            remedy: Remedy::MoreInstances,
            summary: say!("fix.instances", count = count),
            price: say!("price.instances", count = count),
            values: self.instances(&model, count, &zones),
        };
        self.counts().map(step).collect()
    }

    fn fits_on(&self, cpu: u32, memory: u32, gpu: u32) -> bool {
        cpu >= self.definition.cpu() && memory >= self.definition.memory() && gpu >= self.definition.gpu.unwrap_or(0)
    }

    /// Whether the task fits on no instance that there is or could be, even an empty one.
    fn is_too_big(&self) -> bool {
        !self.outcome.spec.is_fargate()
            && !self.machines().any(|(_, each)| self.fits_on(each.cpu(), each.memory(), each.gpu()))
    }

    /// Another size of the type that a group launches.
    pub(super) fn larger_type(&self) -> Ladder {
        if !self.is_too_big() {
            return Vec::new();
        }
        let mut groups = self.machines().filter(|(owner, each)| each.zone.is_none() || owner.ends_with("/instance"));
        let Some((owner, name)) = groups.find_map(|(owner, each)| Some((owner, each.instance_type.as_ref()?))) else {
            return Vec::new();
        };
        let step = |kind: InstanceType| {
            let sizes = [("cpu", kind.cpu), ("memory", kind.memory), ("gpu", kind.gpu), ("enis", kind.enis)];
            let sizes = sizes.map(|(field, size)| (format!("{owner}/{field}"), size.into()));
            Change {
                remedy: Remedy::LargerType,
                summary: say!("fix.larger_type", name = kind.name),
                price: say!("price.larger_type", name = name),
                values: [(format!("{owner}/instanceType"), kind.name.into())].into_iter().chain(sizes).collect(),
            }
        };
        let fitting =
            published::larger_than(name).into_iter().filter(|kind| self.fits_on(kind.cpu, kind.memory, kind.gpu));
        fitting.map(step).collect()
    }

    pub(super) fn larger_instance(&self) -> Ladder {
        if !self.is_too_big() {
            return Vec::new();
        }
        let cpu = self.definition.cpu().max(1024);
        let memory = self.definition.memory().max(1024);
        let gpu = self.definition.gpu.unwrap_or(0);
        let model = json!({ "cpu": cpu, "memory": memory, "gpu": gpu });
        let zones = self.emptiest_zones();
        let step = |count: usize| Change {
            remedy: Remedy::LargerInstances,
            summary: match gpu {
                0 => say!("fix.larger", count = count, cpu = cpu, memory = memory),
                _ => say!("fix.larger_with_gpu", count = count, cpu = cpu, memory = memory, gpu = gpu),
            },
            price: say!("price.instances", count = count),
            values: self.instances(&model, count, &zones),
        };
        self.counts().map(step).collect()
    }

    pub(super) fn add_zone(&self) -> Ladder {
        let [only] = &self.own_zones()[..] else { return Vec::new() };
        let mut zones = self.scenario.zones();
        let other = zones.iter().find(|zone| *zone != only).cloned();
        let new = other.clone().unwrap_or(format!("not-{only}"));
        let mut listed = Vec::new();
        if other.is_none() {
            zones.push(new.clone());
            listed.push(("/zones".to_owned(), Value::from(zones)));
        }
        if !self.outcome.spec.reaches(&new) {
            listed.extend(self.service("zones", [only.as_str(), &new]));
        }
        let subnet = Change {
            remedy: Remedy::AddZone,
            summary: say!("fix.zone"),
            price: say!("price.zone"),
            values: listed.clone(),
        };
        let has_instances_there = other.is_some() && self.machines().any(|(_, each)| each.may_be_in(&new));
        let model = match self.model() {
            Some(model) if !has_instances_there => model,
            _ => return vec![subnet],
        };
        let step = |count: usize| Change {
            remedy: Remedy::AddZoneWithInstances,
            summary: say!("fix.zone_instances", count = count),
            price: say!("price.instances", count = count),
            values: [listed.clone(), self.instances(&model, count, std::slice::from_ref(&new))].concat(),
        };
        self.counts().map(step).collect()
    }

    pub(super) fn use_provider(&self) -> Ladder {
        let own = self.providers().filter(|(_, provider)| provider.scaling().is_some());
        let step = |(_, provider): (_, &CapacityProvider)| {
            let strategy = json!([{ "capacityProvider": provider.name, "weight": 1 }]);
            Change {
                remedy: Remedy::UseProvider,
                summary: say!("fix.provider", provider = &provider.name),
                price: say!("price.provider"),
                values: [self.service("launchType", Value::Null), self.service("capacityProviderStrategy", strategy)]
                    .concat(),
            }
        };
        own.map(step).collect()
    }

    /// A higher maximum where the service makes the group grow, and else a higher minimum.
    pub(super) fn grow_groups(&self) -> Ladder {
        let scales =
            |provider: &CapacityProvider| provider.scaling().is_some() && !self.outcome.spec.shares().is_empty();
        let has_own_size = |(_, each): &(usize, &CapacityProvider)| scales(each) || self.model().is_none();
        let groups: Vec<_> = self.providers().filter(has_own_size).collect();
        let grown = |count: u32, &(at, each): &(usize, &CapacityProvider)| {
            let field = |name: &str, size: u32| (format!("/capacityProviders/{at}/{name}"), Value::from(size));
            let least = each.initial_size() + count;
            match scales(each) {
                true => vec![field("maxSize", each.max_size() + count)],
                false if least > each.max_size() => vec![field("minSize", least), field("maxSize", least)],
                false => vec![field("minSize", least)],
            }
        };
        let raises_maximum = groups.iter().all(|(_, each)| scales(each));
        let step = |count: usize| Change {
            remedy: Remedy::GrowGroups,
            summary: if raises_maximum {
                say!("fix.group", count = count)
            } else {
                say!("fix.instances", count = count * groups.len())
            },
            price: say!("price.instances", count = count * groups.len()),
            values: groups.iter().flat_map(|group| grown(count as u32, group)).collect(),
        };
        self.counts().map(step).collect()
    }
}
