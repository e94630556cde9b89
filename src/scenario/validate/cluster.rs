//! Zones, instances and capacity providers.

use super::{Checked, Checker, at_most, label, plain_name, range, require, unknown};
use crate::phrase::Arg;
use crate::query::parse_date;
use crate::say;
use crate::scenario::{
    CapacityProvider, FARGATE, FARGATE_SPOT, Instance, Path, ZONE_ATTRIBUTE, instance_types, limits,
};
use litemap::LiteMap;

/// The largest CPU or memory figure: far above any real machine, and low enough that sums cannot overflow.
pub(super) const MAX_SIZE: u32 = 100_000_000;

impl Checker<'_> {
    pub(super) fn cluster(&mut self, root: &Path) -> Checked {
        let scenario = self.scenario;
        at_most(scenario.instances.len(), limits::INSTANCES as usize, root, "instances")?;
        self.zones = scenario.zones();
        require(!self.zones.is_empty(), root, "zones", || say!("problem.empty_list"))?;
        at_most(self.zones.len(), limits::ZONES, root, "zones")?;
        for (index, zone) in scenario.zones.iter().flatten().enumerate() {
            let path = root.field("zones").item(index);
            label(zone, &path)?;
            if self.zones[..index].contains(zone) {
                return Err(path.problem(say!("problem.duplicate_name", name = zone)).into());
            }
        }
        at_most(scenario.capacity_providers.len(), limits::CAPACITY_PROVIDERS, root, "capacityProviders")?;
        for (index, provider) in scenario.capacity_providers.iter().enumerate() {
            let path = root.field("capacityProviders").item(index);
            let unique = scenario.capacity_providers[..index].iter().all(|other| other.name != provider.name);
            require(unique, &path, "name", || say!("problem.duplicate_name", name = &provider.name))?;
            self.provider(provider, &path)?;
        }
        let mut instances = scenario.instances.iter().enumerate();
        instances.try_for_each(|(index, instance)| self.new_instances(instance, &root.field("instances").item(index)))
    }

    pub(super) fn new_instances(&mut self, instance: &Instance, path: &Path) -> Checked {
        range(instance.count, 1, limits::INSTANCES, path, "count")?;
        self.machine(instance, path)?;
        self.declare(&mut instance.ids(), path)
    }

    fn declare(&mut self, ids: &mut dyn Iterator<Item = String>, path: &Path) -> Checked {
        for id in ids {
            if let Some(first) = self.instances.insert(id.clone(), path.clone()) {
                return Err(path
                    .field("id")
                    .problem(say!("problem.duplicate_instance", name = id, first = first.as_str()))
                    .into());
            }
        }
        let found = self.instances.len();
        if found > limits::INSTANCES as usize {
            return Err(path.problem(say!("limit.instances", found = found, limit = limits::INSTANCES)).into());
        }
        Ok(())
    }

    fn machine(&mut self, instance: &Instance, path: &Path) -> Checked {
        label(&instance.id, &path.field("id"))?;
        if let Some(zone) = &instance.zone {
            label(zone, &path.field("zone"))?;
            if self.scenario.zones.is_none() && !self.zones.contains(zone) {
                self.zones.push(zone.clone());
                at_most(self.zones.len(), limits::ZONES, path, "zone")?;
            }
            self.zone(zone, path)?;
        }
        self.zone_list(instance.zones.as_deref(), path)?;
        require(instance.zone.is_none() || instance.zones.is_none(), path, "zones", || say!("problem.zone_and_zones"))?;
        let sized = instance.cpu.is_some() && instance.memory.is_some();
        match &instance.instance_type {
            Some(name) if !sized && instance.known_type().is_none() => {
                let known = Arg::list(instance_types::ALL.iter().map(|known| known.name));
                return Err(path
                    .field("instanceType")
                    .problem(say!("problem.instance_type", name = name, known = known))
                    .into());
            }
            None if !sized => return Err(path.problem(say!("problem.instance_size")).into()),
            _ => {}
        }
        range(instance.cpu, 1, MAX_SIZE, path, "cpu")?;
        range(instance.memory, 1, MAX_SIZE, path, "memory")?;
        require(instance.memory() > 0, path, "reservedMemory", || say!("problem.reserved_memory"))?;
        let registered_cpu = instance.cpu.or(instance.known_type().map(|known| known.cpu));
        require(instance.reserved_cpu <= registered_cpu, path, "reservedCpu", || say!("problem.reserved_cpu"))?;
        at_most(instance.reserved_ports().len(), 100, path, "reservedPorts")?;
        range(instance.reserved_ports().iter().copied().max(), 1, 65_535, path, "reservedPorts")?;
        range(instance.gpu, 0, 1000, path, "gpu")?;
        range(instance.enis, 1, 10_000, path, "enis")?;
        if instance.eni_trunking == Some(true)
            && instance.known_type().and_then(|known| known.trunked_task_enis).is_none()
        {
            self.warn(path, "eniTrunking", say!("warning.trunking"));
        }
        let dated = instance.registered_at.as_deref().is_none_or(|date| parse_date(date).is_some());
        require(dated, path, "registeredAt", || say!("query.expected_date"))?;
        let priced = instance.price_per_hour.is_none_or(|price| (0.0..=1e9).contains(&price));
        require(priced, path, "pricePerHour", || say!("problem.price"))?;
        if let Some(name) = &instance.capacity_provider {
            let declared = self.scenario.capacity_providers.iter().map(|provider| &provider.name);
            if !declared.clone().any(|known| known == name) {
                return Err(unknown(say!("kind.provider"), name, declared, path.field("capacityProvider")).into());
            }
        }
        instance.attributes.as_ref().map_or(Ok(()), |given| attributes(given, path))
    }

    pub(super) fn zone(&self, zone: &String, path: &Path) -> Checked {
        if self.zones.contains(zone) {
            Ok(())
        } else {
            Err(unknown(say!("kind.zone"), zone, self.zones.iter(), path.field("zone")).into())
        }
    }

    /// The `zones` of an instance or a service.
    pub(super) fn zone_list(&self, zones: Option<&[String]>, owner: &Path) -> Checked {
        require(zones != Some(&[]), owner, "zones", || say!("problem.empty_list"))?;
        match zones.into_iter().flatten().find(|zone| !self.zones.contains(zone)) {
            Some(zone) => Err(unknown(say!("kind.zone"), zone, self.zones.iter(), owner.field("zones")).into()),
            None => Ok(()),
        }
    }

    fn provider(&mut self, provider: &CapacityProvider, path: &Path) -> Checked {
        let reserved = [FARGATE, FARGATE_SPOT].contains(&provider.name.as_str());
        require(plain_name(&provider.name, 255, "-_") && !reserved, path, "name", || say!("problem.provider_name"))?;
        let template = path.field("instance");
        self.machine(&provider.instance, &template)?;
        range(provider.min_size, 0, limits::INSTANCES, path, "minSize")?;
        range(provider.instance.count, 0, limits::INSTANCES, &template, "count")?;
        range(provider.max_size, provider.initial_size(), limits::INSTANCES, path, "maxSize")?;
        self.declare(&mut (1..=provider.initial_size()).map(|n| format!("{}-{n}", provider.instance.id)), &template)?;
        self.launchable += provider.max_size() - provider.initial_size();
        let protectable = provider.scaling().is_some() || !provider.protects_busy_instances();
        require(protectable, path, "managedTerminationProtection", || say!("problem.protection"))?;
        let Some(scaling) = provider.managed_scaling else { return Ok(()) };
        let path = &path.field("managedScaling");
        range(scaling.target_capacity, 1, 100, path, "targetCapacity")?;
        range(scaling.minimum_scaling_step_size, 1, 10_000, path, "minimumScalingStepSize")?;
        range(scaling.maximum_scaling_step_size, scaling.minimum_step(), 10_000, path, "maximumScalingStepSize")?;
        range(scaling.instance_warmup_period, 0, 10_000, path, "instanceWarmupPeriod")
    }
}

/// CQL-6. Names under `ecs.` are built in and do not count toward the ten.
pub(super) fn attributes(attributes: &LiteMap<String, String>, owner: &Path) -> Checked {
    at_most(attributes.keys().filter(|name| !name.starts_with("ecs.")).count(), 10, owner, "attributes")?;
    let path = owner.field("attributes");
    for (name, value) in attributes {
        require(plain_name(name, 128, "-_/\\."), &path, name, || say!("problem.attribute_name"))?;
        let fine = value.is_empty() || (plain_name(value, 128, "-_/\\.@: ") && value.trim() == value);
        require(fine, &path, name, || say!("problem.attribute_value"))?;
        require(name != ZONE_ATTRIBUTE, &path, name, || say!("problem.zone_attribute"))?;
    }
    Ok(())
}
