//! Changes that make room for a task: more of a cluster, or less asked of it.

use super::{Change, Ladder, Patient};
use crate::drill::Cause;
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::{NetworkMode, Origin, brief_value};
use serde_json::{Value, json};

const MOST_STEPS: usize = 64;

impl Patient<'_> {
    /// Does away with the very thing that the task could not get.
    pub(super) fn lift(&self, cause: Cause) -> Ladder {
        let smaller = |field: &str, now: u32, summary: fn(u32) -> Phrase| {
            let unit = (now / 64).next_power_of_two();
            let sizes = (1..now.div_ceil(unit)).rev().map(|steps| steps * unit).take_while(|&size| size >= now / 2);
            sizes
                .map(|size| Change {
                    summary: summary(size),
                    price: say!("price.smaller"),
                    values: self.task(field, size),
                })
                .collect()
        };
        let without = |kind: &str| {
            let kept = |list: Value| -> Value {
                list.as_array().into_iter().flatten().filter(|each| each["type"] != kind).cloned().collect()
            };
            let (own, of_task) = (self.outcome.spec.constraints(), self.definition.constraints());
            let mut values =
                if own.is_empty() { Vec::new() } else { self.service("placementConstraints", kept(brief_value(&own))) };
            values.extend(if of_task.is_empty() {
                Vec::new()
            } else {
                self.task("placementConstraints", kept(brief_value(&of_task)))
            });
            vec![Change { summary: say!("fix.constraint", kind = kind), price: say!("price.constraint"), values }]
        };
        match cause {
            Cause::Memory => smaller("memory", self.definition.memory(), |size| say!("fix.memory", size = size)),
            Cause::Cpu => smaller("cpu", self.definition.cpu(), |size| say!("fix.cpu", size = size)),
            Cause::DistinctInstance => without("distinctInstance"),
            Cause::Constraint => without("memberOf"),
            Cause::HostPort => {
                let mut values = self.task("hostPorts", json!([0]));
                values.extend(if self.definition.network_mode == Some(NetworkMode::Host) {
                    self.task("networkMode", "bridge")
                } else {
                    Vec::new()
                });
                vec![Change { summary: say!("fix.dynamic_port"), price: say!("price.dynamic_port"), values }]
            }
            Cause::Eni => {
                let instances = self.scenario.instances.iter().enumerate();
                let able = instances
                    .filter(|(_, each)| each.known_type().is_some_and(|known| known.trunked_task_enis.is_some()));
                let trunk = |(at, _)| {
                    [
                        (format!("/instances/{at}/eniTrunking"), true.into()),
                        (format!("/instances/{at}/enis"), Value::Null),
                    ]
                };
                let trunking = Change {
                    summary: say!("fix.trunking"),
                    price: say!("price.trunking"),
                    values: able.flat_map(trunk).collect(),
                };
                let bridge = Change {
                    summary: say!("fix.bridge"),
                    price: say!("price.bridge"),
                    values: self.task("networkMode", "bridge"),
                };
                [trunking, bridge].into_iter().filter(|change| !change.values.is_empty()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// New declarations that copy `model`, dealt round `zones`.
    fn instances(&self, model: &Value, count: usize, zones: &[String]) -> Vec<(String, Value)> {
        let first = self.scenario.instances.len();
        let declare = |(at, zone): (usize, &String)| {
            let mut instance = model.clone();
            instance["id"] = format!("added-{}", first + at + 1).into();
            (instance["zone"], instance["count"]) = (zone.as_str().into(), (count - at).div_ceil(zones.len()).into());
            (format!("/instances/{}", first + at), instance)
        };
        zones.iter().take(count).enumerate().map(declare).collect()
    }

    fn model(&self) -> Option<Value> {
        let instances = self.scenario.instances.iter().enumerate().rev();
        let (index, largest) = instances.max_by_key(|(_, each)| (each.gpu(), each.memory(), each.cpu()))?;
        let mut model = largest.clone();
        // What an import holds back for other services is free on a new instance.
        let is_assumed = |field: &str| {
            let mut origins = self.scenario.origins.iter().flat_map(|origins| origins.iter());
            let pointer = format!("/instances/{index}/{field}");
            origins.any(|(each, origin)| *each == pointer && *origin == Origin::Assumed)
        };
        if is_assumed("reservedMemory") {
            model.reserved_memory = None;
        }
        if let Some(known) = largest.known_type().filter(|_| is_assumed("cpu")) {
            model.cpu = Some(known.cpu);
        }
        (!self.outcome.spec.is_fargate()).then(|| brief_value(&model))
    }

    /// The zones, those with the fewest instances first.
    fn emptiest_zones(&self) -> Vec<String> {
        let (world, mut zones) = (crate::world::World::new(&self.outcome.script), self.scenario.zones());
        zones.sort_by_key(|zone| world.hosts.iter().filter(|host| world.zones[host.zone].name == *zone).count());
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
            summary: say!("fix.instances", count = count),
            price: say!("price.instances", count = count),
            values: self.instances(&model, count, &zones),
        };
        self.counts().map(step).collect()
    }

    /// For a task that fits on no instance that there is, even an empty one.
    pub(super) fn larger_instance(&self) -> Ladder {
        let (cpu, memory, gpu) =
            (self.definition.cpu().max(1024), self.definition.memory().max(1024), self.definition.gpu.unwrap_or(0));
        let fits = |each: &crate::scenario::Instance| {
            each.cpu() >= self.definition.cpu() && each.memory() >= self.definition.memory() && each.gpu() >= gpu
        };
        if self.outcome.spec.is_fargate() || self.scenario.instances.iter().any(fits) {
            return Vec::new();
        }
        let (model, zones) = (json!({ "cpu": cpu, "memory": memory, "gpu": gpu }), self.emptiest_zones());
        let step = |count: usize| Change {
            summary: say!("fix.larger", count = count, cpu = cpu, memory = memory),
            price: say!("price.instances", count = count),
            values: self.instances(&model, count, &zones),
        };
        self.counts().map(step).collect()
    }

    pub(super) fn add_zone(&self) -> Ladder {
        let mut zones = self.scenario.zones();
        if zones.len() > 1 {
            return Vec::new();
        }
        let new = [format!("not-{}", zones[0])];
        zones.extend(new.clone());
        let listed = ("/zones".to_owned(), Value::from(zones));
        let Some(model) = self.model() else {
            return vec![Change { summary: say!("fix.zone"), price: say!("price.zone"), values: vec![listed] }];
        };
        let step = |count: usize| Change {
            summary: say!("fix.zone_instances", count = count),
            price: say!("price.instances", count = count),
            values: [vec![listed.clone()], self.instances(&model, count, &new)].concat(),
        };
        self.counts().map(step).collect()
    }

    pub(super) fn grow_groups(&self) -> Ladder {
        let is_used = |name: &str| self.outcome.spec.shares().iter().any(|share| share.capacity_provider == name);
        let used = || self.scenario.capacity_providers.iter().enumerate().filter(|(_, each)| is_used(&each.name));
        let step = |count: usize| Change {
            summary: say!("fix.group", count = count),
            price: say!("price.instances", count = count * used().count()),
            values: used()
                .map(|(at, each)| {
                    (format!("/capacityProviders/{at}/maxSize"), (each.max_size() as usize + count).into())
                })
                .collect(),
        };
        self.counts().map(step).collect()
    }
}
