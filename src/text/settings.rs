//! A service's settings in a few words each.

use super::{strategy, strategy_name};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{ProviderShare, Removable, Service, ServiceUpdate};

/// The settings that `update` touches, with the values that `service` has.
pub fn settings(update: &ServiceUpdate, service: &Service) -> Vec<Phrase> {
    let mut told = Vec::new();
    let mut tell = |touched: bool, phrase: Phrase| told.extend(touched.then_some(phrase));
    let state = |on: bool| if on { say!("setting.on") } else { say!("setting.off") };
    let removes = |part: Removable| update.remove.iter().flatten().any(|&each| each == part);
    let limits = update.deployment_configuration.unwrap_or_default();
    tell(update.desired_count.is_some(), say!("setting.count", n = service.desired_count.unwrap_or(0)));
    tell(limits.minimum_healthy_percent.is_some(), say!("setting.minimum", n = service.minimum_percent()));
    tell(limits.maximum_percent.is_some(), say!("setting.maximum", n = service.maximum_percent()));
    let breaker = service.breaker();
    let mode = match breaker.threshold(service.desired_count.unwrap_or(0)) {
        Some(n) if breaker.rolls_back() => say!("setting.rolls_back", n = n),
        Some(n) => say!("setting.trips", n = n),
        None => state(false),
    };
    tell(limits.deployment_circuit_breaker.is_some(), say!("setting.breaker", it = mode));
    let sets_strategy = limits.strategy.is_some() || update.deployment_controller.is_some();
    tell(sets_strategy, strategy_name(service.deployment_strategy()));
    let canary = service.deployment().canary_configuration.unwrap_or_default();
    let canary = say!("setting.canary", percent = canary.share(), time = Arg::Duration(canary.bake()));
    tell(limits.canary_configuration.is_some(), canary);
    let linear = service.deployment().linear_configuration.unwrap_or_default();
    let linear = say!("setting.linear", percent = linear.step(), time = Arg::Duration(linear.step_bake()));
    tell(limits.linear_configuration.is_some(), linear);
    tell(limits.bake_time_in_minutes.is_some(), say!("setting.bake", time = Arg::Duration(service.bake_time())));
    let alarm = match service.heeds_alarm() {
        true => say!("setting.fires", percent = service.alarm().threshold(), n = service.alarm().minutes()),
        false => state(false),
    };
    tell(limits.alarms.is_some() || update.alarm.is_some(), say!("setting.alarm", it = alarm));
    tell(update.placement_strategy.is_some(), strategy(&service.rules()));
    let constraints = service.constraints().iter().map(|each| each.expression.as_deref().unwrap_or("distinctInstance"));
    tell(
        update.placement_constraints.is_some(),
        if service.constraints().is_empty() {
            say!("setting.unconstrained")
        } else {
            say!("just", it = Arg::list(constraints))
        },
    );
    let rebalancing = state(service.asks_for_rebalancing());
    tell(update.availability_zone_rebalancing.is_some(), say!("setting.rebalancing", it = rebalancing));
    let grace = Arg::Duration(service.grace_period());
    tell(update.health_check_grace_period_seconds.is_some(), say!("setting.grace", it = grace));
    let balancer = service.target_group.map_or(state(false), |group| {
        let every = Arg::Duration(group.interval());
        let delay = Arg::Duration(group.deregistration_delay());
        say!("setting.checks", n = group.unhealthy_threshold(), every = every, delay = delay)
    });
    tell(update.target_group.is_some() || removes(Removable::TargetGroup), say!("setting.balancer", it = balancer));
    let scaling = service.auto_scaling.as_ref().map_or(state(false), |policy| {
        say!("setting.tracks", target = policy.target_value, least = policy.min_capacity, most = policy.max_capacity)
    });
    tell(update.auto_scaling.is_some() || removes(Removable::AutoScaling), say!("setting.scaling", it = scaling));
    let share = |it: &ProviderShare| {
        say!(
            "setting.share",
            name = &it.capacity_provider,
            base = it.base.unwrap_or(0),
            weight = it.weight.unwrap_or(0)
        )
    };
    tell(
        update.capacity_provider_strategy.is_some(),
        if service.shares().is_empty() {
            say!("setting.no_providers")
        } else {
            say!("just", it = Arg::list(service.shares().iter().map(share)))
        },
    );
    let rule = service.watchdog.map_or(state(false), |rule| {
        let every = Arg::Duration(rule.poll());
        let cooldown = Arg::Duration(rule.cooldown());
        let short = Arg::Duration(rule.cooldown_after_progress_seconds.unwrap_or(rule.cooldown()));
        say!(
            "setting.rule",
            mb = rule.limit(),
            every = every,
            cooldown = cooldown,
            short = short,
            gate = state(rule.gates())
        )
    });
    tell(update.changes_rule(), say!("setting.watchdog", it = rule));
    let rate = service.traffic.unwrap_or_default().requests_per_second;
    tell(update.traffic.is_some(), say!("setting.traffic", n = rate));
    tell(update.jobs.is_some(), say!("setting.jobs"));
    told
}
