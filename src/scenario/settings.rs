//! What a service's settings mean: defaults, rounding, and how an update lays over them.

use super::Seconds;
use super::format::*;
use crate::query::{Query, Subject};

impl Service {
    pub fn is_daemon(&self) -> bool {
        self.scheduling_strategy == Some(SchedulingStrategy::Daemon)
    }

    pub fn shares(&self) -> &[ProviderShare] {
        self.capacity_provider_strategy.as_deref().unwrap_or_default()
    }

    pub fn is_fargate(&self) -> bool {
        self.launch_type == Some(LaunchType::Fargate) || self.shares().iter().any(ProviderShare::is_fargate)
    }

    pub(crate) fn reaches(&self, zone: &String) -> bool {
        self.zones.as_ref().is_none_or(|zones| zones.contains(zone))
    }

    pub(crate) fn shares_cluster_with(&self, instance: &Instance) -> bool {
        self.cluster.is_none() || instance.cluster.is_none() || self.cluster == instance.cluster
    }

    pub fn strategy(&self) -> &[PlacementRule] {
        self.placement_strategy.as_deref().unwrap_or_default()
    }

    /// The rules that decide, in order: the default of PLACE-13 if none is given, and none after a `random`.
    pub fn rules(&self) -> Vec<Rule> {
        if self.is_fargate() {
            return vec![Rule::SpreadZone];
        }
        let mut rules: Vec<Rule> = self.strategy().iter().filter_map(PlacementRule::rule).collect();
        rules.truncate(rules.iter().position(|rule| *rule == Rule::Random).map_or(rules.len(), |at| at + 1));
        if rules.is_empty() { vec![Rule::SpreadZone, Rule::SpreadInstance] } else { rules }
    }

    pub fn constraints(&self) -> &[PlacementConstraint] {
        self.placement_constraints.as_deref().unwrap_or_default()
    }

    pub(crate) fn deployment(&self) -> DeploymentConfiguration {
        self.deployment_configuration.unwrap_or_default()
    }

    /// CodeDeploy has no use for the two percentages (CODE-2).
    fn limits(&self) -> DeploymentConfiguration {
        if self.uses_code_deploy() { DeploymentConfiguration::default() } else { self.deployment() }
    }

    pub(crate) fn uses_code_deploy(&self) -> bool {
        self.deployment_controller.is_some_and(|controller| controller.kind == ControllerType::CodeDeploy)
    }

    pub fn deployment_strategy(&self) -> DeploymentStrategy {
        let default = if self.uses_code_deploy() { DeploymentStrategy::BlueGreen } else { DeploymentStrategy::Rolling };
        self.deployment().strategy.unwrap_or(default)
    }

    /// Its deployments run two whole revisions side by side, and move the traffic between them.
    pub(crate) fn shifts_traffic(&self) -> bool {
        self.deployment_strategy() != DeploymentStrategy::Rolling
    }

    /// SHIFT-8, CODE-6 and ALARM-4.
    pub(crate) fn bake_time(&self) -> Seconds {
        let default = match self.shifts_traffic() {
            true if self.uses_code_deploy() => 0,
            true => 15,
            false => 3,
        };
        self.deployment().bake_time_in_minutes.unwrap_or(default) * 60
    }

    pub(crate) fn heeds_alarm(&self) -> bool {
        self.deployment().alarms.is_some_and(|alarms| alarms.enable)
    }

    pub(crate) fn alarm(&self) -> Alarm {
        self.alarm.unwrap_or_default()
    }

    pub fn minimum_percent(&self) -> u32 {
        self.limits().minimum_healthy_percent.unwrap_or(if self.is_daemon() { 0 } else { 100 })
    }

    pub fn maximum_percent(&self) -> u32 {
        self.limits().maximum_percent.unwrap_or(if self.is_daemon() { 100 } else { 200 })
    }

    /// The fewest healthy tasks that the scheduler may leave. It rounds up: 75% of 2 is 2 (DEPLOY-1).
    pub fn floor(&self, desired: u32) -> u32 {
        (desired * self.minimum_percent()).div_ceil(100)
    }

    /// The most tasks that the scheduler may have. It rounds down: 125% of 3 is 3 (DEPLOY-1).
    pub fn ceiling(&self, desired: u32) -> u32 {
        (u64::from(desired) * u64::from(self.maximum_percent()) / 100).try_into().unwrap_or(u32::MAX)
    }

    pub fn breaker(&self) -> CircuitBreaker {
        self.deployment().deployment_circuit_breaker.unwrap_or_default()
    }

    pub fn grace_period(&self) -> Seconds {
        self.health_check_grace_period_seconds.unwrap_or(0)
    }

    pub fn asks_for_rebalancing(&self) -> bool {
        self.availability_zone_rebalancing == Some(Switch::Enabled)
    }

    /// Why AZ rebalancing cannot apply, if it cannot (AZ-3).
    pub fn rebalancing_obstacle(&self, definition: &TaskDefinition) -> Option<RebalancingObstacle> {
        let zone = Subject::Attribute(ZONE_ATTRIBUTE.to_owned());
        let mut queries = self.constraints().iter().chain(definition.constraints()).filter_map(|each| each.query());
        if self.is_daemon() {
            Some(RebalancingObstacle::Daemon)
        } else if self.maximum_percent() <= 100 {
            Some(RebalancingObstacle::NoHeadroom)
        } else if self.rules()[0] != Rule::SpreadZone {
            Some(RebalancingObstacle::FirstRule)
        } else {
            queries.any(|query| query.mentions(&zone)).then_some(RebalancingObstacle::ZoneConstraint)
        }
    }

    /// The service after `update`. Fields left out keep their value, at every depth.
    pub fn updated(&self, update: &ServiceUpdate) -> Self {
        let mut next = self.clone();
        next.overlay(update);
        if let Some(definition) = &update.task_definition {
            next.task_definition.clone_from(definition);
        }
        next.deployment_configuration =
            merged(update.deployment_configuration, self.deployment_configuration, DeploymentConfiguration::over);
        next.target_group = merged(update.target_group, self.target_group, TargetGroup::over);
        next.alarm = merged(update.alarm, self.alarm, Alarm::over);
        next.watchdog = merged(update.watchdog, self.watchdog, Watchdog::over);
        if let (Some(new), Some(old)) = (&mut next.jobs, &self.jobs) {
            new.fill_from(old);
        }
        if update.launch_type.is_none() && update.capacity_provider_strategy.as_ref().is_some_and(|s| !s.is_empty()) {
            next.launch_type = None;
        }
        for part in update.remove.iter().flatten() {
            match part {
                Removable::TargetGroup => next.target_group = None,
                Removable::AutoScaling => next.auto_scaling = None,
                Removable::Watchdog => next.watchdog = None,
                Removable::ShortCooldown => {
                    next.watchdog.iter_mut().for_each(|rule| rule.cooldown_after_progress_seconds = None)
                }
            }
        }
        next
    }

    /// The same, where an empty provider strategy goes back to the launch type that it was created with (CAP-12).
    pub(crate) fn updated_since_creation(&self, update: &ServiceUpdate, created_with: Option<LaunchType>) -> Self {
        let mut next = self.updated(update);
        if update.capacity_provider_strategy.as_ref().is_some_and(Vec::is_empty) {
            next.launch_type = next.launch_type.or(created_with);
        }
        next
    }
}

impl ServiceUpdate {
    /// Its traffic, if it gives nothing else.
    pub(crate) fn only_traffic(&self) -> Option<Traffic> {
        let bare = Self { service: self.service.clone(), traffic: self.traffic, ..Self::default() };
        if *self == bare { self.traffic } else { None }
    }

    pub fn changes_rule(&self) -> bool {
        let of_rule = |part: &Removable| matches!(part, Removable::Watchdog | Removable::ShortCooldown);
        self.watchdog.is_some() || self.remove.iter().flatten().any(of_rule)
    }
}

fn merged<T: Copy>(new: Option<T>, old: Option<T>, merge: impl FnOnce(T, T) -> T) -> Option<T> {
    new.zip(old).map(|(new, old)| merge(new, old)).or(new).or(old)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RebalancingObstacle {
    Daemon,
    NoHeadroom,
    FirstRule,
    ZoneConstraint,
}

impl ProviderShare {
    pub fn is_fargate(&self) -> bool {
        [FARGATE, FARGATE_SPOT].contains(&self.capacity_provider.as_str())
    }
}

impl DeploymentConfiguration {
    fn over(self, old: Self) -> Self {
        let breaker = merged(self.deployment_circuit_breaker, old.deployment_circuit_breaker, CircuitBreaker::over);
        // A strategy's own block goes when the strategy does.
        let keeps_strategy = self.strategy.is_none() || self.strategy == old.strategy;
        let old_linear = if keeps_strategy { old.linear_configuration } else { None };
        let old_canary = if keeps_strategy { old.canary_configuration } else { None };
        Self {
            minimum_healthy_percent: self.minimum_healthy_percent.or(old.minimum_healthy_percent),
            maximum_percent: self.maximum_percent.or(old.maximum_percent),
            deployment_circuit_breaker: breaker,
            strategy: self.strategy.or(old.strategy),
            bake_time_in_minutes: self.bake_time_in_minutes.or(old.bake_time_in_minutes),
            linear_configuration: merged(self.linear_configuration, old_linear, LinearConfiguration::over),
            canary_configuration: merged(self.canary_configuration, old_canary, CanaryConfiguration::over),
            alarms: self.alarms.or(old.alarms),
        }
    }
}

impl CircuitBreaker {
    fn over(self, old: Self) -> Self {
        Self {
            enable: self.enable.or(old.enable),
            rollback: self.rollback.or(old.rollback),
            reset_on_healthy_task: self.reset_on_healthy_task.or(old.reset_on_healthy_task),
            threshold_configuration: merged(self.threshold_configuration, old.threshold_configuration, |new, old| {
                Threshold { kind: new.kind.or(old.kind), value: new.value.or(old.value) }
            }),
        }
    }

    /// The failures that fail a deployment, if the breaker is on. By default 25 tasks give 13, and 1 gives 3 (CB-2).
    pub fn threshold(&self, desired: u32) -> Option<u32> {
        let threshold = self.threshold_configuration.unwrap_or_default();
        let value = threshold.value.unwrap_or(50);
        let percent = || (desired * value).div_ceil(100);
        (self.enable == Some(true)).then(|| match threshold.kind.unwrap_or(ThresholdType::BoundedPercent) {
            ThresholdType::BoundedPercent => percent().clamp(3, 200),
            ThresholdType::UnboundedPercent => percent().max(1),
            ThresholdType::Count => value,
        })
    }

    pub fn rolls_back(&self) -> bool {
        self.rollback == Some(true)
    }

    pub fn resets_on_healthy(&self) -> bool {
        self.reset_on_healthy_task != Some(false)
    }
}

impl PlacementRule {
    /// `None` if the field does not suit the type.
    pub fn rule(&self) -> Option<Rule> {
        let field = self.field.as_deref().unwrap_or("");
        let is = |name: &str| field.eq_ignore_ascii_case(name);
        match self.kind {
            PlacementType::Random => field.is_empty().then_some(Rule::Random),
            PlacementType::Binpack if is("cpu") => Some(Rule::BinpackCpu),
            PlacementType::Binpack => is("memory").then_some(Rule::BinpackMemory),
            PlacementType::Spread if is("instanceId") || is("host") => Some(Rule::SpreadInstance),
            PlacementType::Spread => match field.strip_prefix("attribute:")? {
                "" => None,
                ZONE_ATTRIBUTE => Some(Rule::SpreadZone),
                name => Some(Rule::SpreadAttribute(name.to_owned())),
            },
        }
    }
}

impl From<&Rule> for PlacementRule {
    fn from(rule: &Rule) -> Self {
        let (kind, field) = match rule {
            Rule::Random => (PlacementType::Random, None),
            Rule::SpreadZone => (PlacementType::Spread, Some(["attribute:", ZONE_ATTRIBUTE].concat())),
            Rule::SpreadInstance => (PlacementType::Spread, Some("instanceId".to_owned())),
            Rule::SpreadAttribute(name) => (PlacementType::Spread, Some(["attribute:", name].concat())),
            Rule::BinpackCpu => (PlacementType::Binpack, Some("cpu".to_owned())),
            Rule::BinpackMemory => (PlacementType::Binpack, Some("memory".to_owned())),
        };
        Self { kind, field }
    }
}

impl PlacementConstraint {
    pub fn query(&self) -> Option<Query> {
        Query::parse_leniently(self.expression.as_ref()?)
    }
}

impl TargetGroup {
    fn over(self, old: Self) -> Self {
        Self {
            interval: self.interval.or(old.interval),
            unhealthy_threshold: self.unhealthy_threshold.or(old.unhealthy_threshold),
            healthy_threshold: self.healthy_threshold.or(old.healthy_threshold),
            deregistration_delay: self.deregistration_delay.or(old.deregistration_delay),
        }
    }

    pub fn interval(&self) -> Seconds {
        self.interval.unwrap_or(30)
    }

    pub fn unhealthy_threshold(&self) -> u32 {
        self.unhealthy_threshold.unwrap_or(2)
    }

    pub fn healthy_threshold(&self) -> u32 {
        self.healthy_threshold.unwrap_or(5)
    }

    pub fn deregistration_delay(&self) -> Seconds {
        self.deregistration_delay.unwrap_or(300)
    }
}

impl AutoScaling {
    /// The load at `now`: flat before the first point and after the last.
    pub fn load_at(&self, now: Seconds) -> u32 {
        let next = self.load.partition_point(|point| point.at <= now);
        match (self.load[..next].last(), self.load.get(next)) {
            (Some(from), Some(to)) => {
                let rise = i64::from(to.cpu) - i64::from(from.cpu);
                (i64::from(from.cpu) + rise * i64::from(now - from.at) / i64::from(to.at - from.at)) as u32
            }
            (from, to) => from.or(to).map_or(0, |point| point.cpu),
        }
    }
}
