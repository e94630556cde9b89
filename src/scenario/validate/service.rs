//! Services, when created and after each update (VAL-1 to VAL-7).

use super::task::{self, MAX_CONSTRAINTS};
use super::{Checked, Checker, Tracked, at_most, deployment, jobs, plain_name, range, require, unknown};
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::*;

impl<'a> Checker<'a> {
    pub(super) fn new_service(&mut self, service: &Service, path: &Path) -> Checked {
        let name = &service.service_name;
        require(plain_name(name, 255, "-_"), path, "serviceName", || say!("problem.service_name"))?;
        require(!self.services.contains_key(name), path, "serviceName", || {
            say!("problem.duplicate_name", name = name)
        })?;
        at_most(self.services.len() + 1, limits::SERVICES, path, "serviceName")?;
        self.zone_list(service.zones.as_deref(), path)?;
        self.settle(service.clone(), None, path)
    }

    pub(super) fn update(&mut self, update: &ServiceUpdate, path: &Path) -> Checked {
        let before = self.service(&update.service, path, "service")?.clone();
        let created_with = self.services.get(&update.service).and_then(|tracked| tracked.created_with);
        let after = before.updated_since_creation(update, created_with);
        require(after.is_daemon() == before.is_daemon(), path, "schedulingStrategy", || say!("problem.fixed_field"))?;
        let same_launch_type = update.launch_type.is_none() || after.is_fargate() == before.is_fargate();
        require(same_launch_type, path, "launchType", || say!("problem.fixed_field"))?;
        self.settle(after, Some(&before), path)
    }

    pub(super) fn service(&self, name: &str, path: &Path, field: &str) -> Checked<&Service> {
        let found = self.services.get(name).map(|tracked| &tracked.spec);
        found.ok_or_else(|| unknown(say!("kind.service"), name, self.services.keys(), path.field(field)).into())
    }

    pub(super) fn definition(&self, key: &str, path: &Path) -> Checked<&'a TaskDefinition> {
        let known = &self.scenario.task_definitions;
        known
            .get(key)
            .ok_or_else(|| unknown(say!("kind.definition"), key, known.keys(), path.field("taskDefinition")).into())
    }

    /// Checks a service's whole state, and warns of whatever was not already so `before`.
    fn settle(&mut self, service: Service, before: Option<&Service>, path: &Path) -> Checked {
        let definition = self.definition(&service.task_definition, path)?;
        counts(&service, path)?;
        deployment::check(&service, path)?;
        providers(&service, path)?;
        placement(&service, definition, path)?;
        health(&service, path)?;
        auto_scaling(&service, definition, path)?;
        traffic(&service, path)?;
        jobs::check(&service, path)?;
        if service.is_fargate() {
            let at = Path::default().field("taskDefinitions").field(&service.task_definition);
            task::on_fargate(definition, &service.service_name, &at)?;
        }
        let known = before.map_or(Vec::new(), |before| warnings(before, definition));
        for (field, cause) in warnings(&service, definition).into_iter().filter(|warning| !known.contains(warning)) {
            self.warn(path, field, cause);
        }
        let tracked = self.services.get(&service.service_name);
        let created_with = tracked.map_or(service.launch_type, |tracked| tracked.created_with);
        let earlier = tracked.map(|tracked| tracked.peak).unwrap_or_default();
        let index = self.scenario.task_definitions.find_index(&service.task_definition);
        let peak = earlier.including(&service, index.is_ok_and(|index| self.failing[index]));
        let initial = tracked.map_or(0, |tracked| tracked.initial);
        self.services.insert(service.service_name.clone(), Tracked { spec: service, created_with, peak, initial });
        Ok(())
    }
}

fn counts(service: &Service, owner: &Path) -> Checked {
    require(service.is_daemon() || service.desired_count.is_some(), owner, "desiredCount", || {
        say!("problem.no_count")
    })?;
    range(service.desired_count, 0, limits::TASKS_PER_SERVICE, owner, "desiredCount")?;
    let path = &owner.field("deploymentConfiguration");
    range(Some(service.minimum_percent()), 0, 100, path, "minimumHealthyPercent")?;
    let maximum = service.maximum_percent();
    require(maximum >= 100, path, "maximumPercent", || say!("problem.at_least", found = maximum, least = 100u32))?;
    require(!service.is_daemon() || maximum == 100, path, "maximumPercent", || say!("problem.daemon_maximum"))?;
    let threshold = service.breaker().threshold_configuration.unwrap_or_default();
    let most = if threshold.kind == Some(ThresholdType::Count) { i32::MAX as u32 } else { 100 };
    range(threshold.value, 1, most, &path.field("deploymentCircuitBreaker.thresholdConfiguration"), "value")
}

/// CAP-1 and CAP-3.
fn providers(service: &Service, owner: &Path) -> Checked {
    const FIELD: &str = "capacityProviderStrategy";
    require(!(service.is_daemon() && service.is_fargate()), owner, "schedulingStrategy", || {
        say!("problem.daemon_fargate")
    })?;
    let shares = service.shares();
    require(shares.is_empty() || service.launch_type.is_none(), owner, FIELD, || say!("problem.type_and_strategy"))?;
    at_most(shares.len(), limits::CAPACITY_PROVIDERS, owner, FIELD)?;
    for (index, share) in shares.iter().enumerate() {
        let path = &owner.field(FIELD).item(index);
        range(share.base, 0, 100_000, path, "base")?;
        range(share.weight, 0, 1000, path, "weight")?;
        let name = &share.capacity_provider;
        let earlier = &shares[..index];
        let unique = earlier.iter().all(|other| other.capacity_provider != *name);
        require(unique, path, "capacityProvider", || say!("problem.duplicate_name", name = name))?;
        require(share.is_fargate() == shares[0].is_fargate(), path, "capacityProvider", || {
            say!("problem.mixed_providers")
        })?;
        let has_base = |share: &ProviderShare| share.base.unwrap_or(0) > 0;
        require(!(has_base(share) && earlier.iter().any(has_base)), path, "base", || say!("problem.two_bases"))?;
    }
    let weighted = shares.len() < 2 || shares.iter().any(|share| share.weight.unwrap_or(0) > 0);
    require(weighted, owner, FIELD, || say!("problem.no_weight"))
}

fn placement(service: &Service, definition: &TaskDefinition, owner: &Path) -> Checked {
    at_most(service.strategy().len(), 5, owner, "placementStrategy")?;
    for (index, rule) in service.strategy().iter().enumerate() {
        let accepted = || match rule.kind {
            PlacementType::Random => say!("problem.random_field"),
            PlacementType::Spread => say!("problem.spread_field"),
            PlacementType::Binpack => say!("problem.binpack_field"),
        };
        require(rule.rule().is_some(), &owner.field("placementStrategy").item(index), "field", accepted)?;
    }
    task::constraints(service.constraints(), owner)?;
    let together = service.constraints().len() + definition.constraints().len();
    let too_many = || say!("problem.constraints_together", found = together, limit = MAX_CONSTRAINTS);
    require(together <= MAX_CONSTRAINTS, owner, "placementConstraints", too_many)?;
    if service.is_fargate() {
        require(service.strategy().is_empty(), owner, "placementStrategy", || say!("problem.fargate_placement"))?;
        require(service.constraints().is_empty(), owner, "placementConstraints", || say!("problem.fargate_placement"))?;
    }
    Ok(())
}

fn health(service: &Service, owner: &Path) -> Checked {
    range(service.health_check_grace_period_seconds, 0, i32::MAX as u32, owner, "healthCheckGracePeriodSeconds")?;
    let group = service.target_group.unwrap_or_default();
    let path = &owner.field("targetGroup");
    range(group.interval, 5, 300, path, "interval")?;
    range(group.unhealthy_threshold, 2, 10, path, "unhealthyThreshold")?;
    range(group.healthy_threshold, 2, 10, path, "healthyThreshold")?;
    range(group.deregistration_delay, 0, 3600, path, "deregistrationDelay")
}

fn traffic(service: &Service, owner: &Path) -> Checked {
    let Some(traffic) = service.traffic else { return Ok(()) };
    let path = &owner.field("traffic");
    range(Some(traffic.requests_per_second), 0, limits::REQUESTS_PER_SECOND, path, "requestsPerSecond")?;
    range(traffic.task_capacity, 1, limits::REQUESTS_PER_SECOND, path, "taskCapacity")?;
    range(traffic.request_seconds, 0, 3600, path, "requestSeconds")
}

fn auto_scaling(service: &Service, definition: &TaskDefinition, owner: &Path) -> Checked {
    let Some(scaling) = &service.auto_scaling else { return Ok(()) };
    require(!service.is_daemon(), owner, "autoScaling", || say!("problem.daemon_scaling"))?;
    require(definition.cpu() > 0, owner, "autoScaling", || say!("problem.scaling_cpu"))?;
    let path = &owner.field("autoScaling");
    range(Some(scaling.min_capacity), 0, limits::TASKS_PER_SERVICE, path, "minCapacity")?;
    range(Some(scaling.max_capacity), scaling.min_capacity, limits::TASKS_PER_SERVICE, path, "maxCapacity")?;
    range(Some(scaling.target_value), 1, 1000, path, "targetValue")?;
    range(scaling.scale_out_cooldown, 0, limits::UNTIL_SECONDS, path, "scaleOutCooldown")?;
    range(scaling.scale_in_cooldown, 0, limits::UNTIL_SECONDS, path, "scaleInCooldown")?;
    require(!scaling.load.is_empty(), path, "load", || say!("problem.empty_list"))?;
    let times = scaling.load.iter().map(|point| point.at);
    require(times.chain([limits::UNTIL_SECONDS]).is_sorted(), path, "load", || say!("problem.load_order"))
}

/// Why ECS is reported to refuse the service's capacity provider strategy (CAP-11).
pub(crate) fn refused_strategy(service: &Service) -> Option<Phrase> {
    match service.shares() {
        [_, ..] if service.is_daemon() => Some(say!("warning.daemon_providers")),
        [only] if only.weight.unwrap_or(0) == 0 => Some(say!("warning.no_weight")),
        _ => None,
    }
}

/// Refusals that were only observed, and settings with no effect. The run goes on, so that a learner can watch.
fn warnings(service: &Service, definition: &TaskDefinition) -> Vec<(&'static str, Phrase)> {
    let mut warnings: Vec<_> = deployment::warnings(service).collect();
    warnings.extend(refused_strategy(service).map(|cause| ("capacityProviderStrategy", cause)));
    if service.minimum_percent() == 100 && service.maximum_percent() == 100 {
        warnings.push(("deploymentConfiguration", say!("warning.both_100")));
    }
    if service.is_daemon() && service.desired_count.is_some() {
        warnings.push(("desiredCount", say!("warning.daemon_count")));
    }
    if service.is_daemon() && !service.strategy().is_empty() {
        warnings.push(("placementStrategy", say!("warning.daemon_strategy")));
    }
    if let Some(obstacle) = service.rebalancing_obstacle(definition).filter(|_| service.asks_for_rebalancing()) {
        let cause = match obstacle {
            RebalancingObstacle::Daemon => say!("warning.rebalancing_daemon"),
            RebalancingObstacle::NoHeadroom => say!("warning.rebalancing_headroom"),
            RebalancingObstacle::FirstRule => say!("warning.rebalancing_rule"),
            RebalancingObstacle::ZoneConstraint => say!("warning.rebalancing_constraint"),
        };
        warnings.push(("availabilityZoneRebalancing", cause));
    }
    let slips = service.constraints().iter().chain(definition.constraints()).filter_map(task::slip);
    warnings.extend(slips.map(|cause| ("placementConstraints", cause)));
    warnings
}
