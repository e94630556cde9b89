//! Starts the tasks on the instances where an import found them. Left to the seed, they would land elsewhere, and each
//! instance would have more or less free than the user's has.

use crate::import::observed;
use crate::scenario::{
    Action, ConstraintType, Effect, PlacementConstraint, Scenario, Seconds, ServiceUpdate, Switch, limits,
};
use std::collections::BTreeMap;

/// Launches that the quota surely allows in a second.
const PACE: u32 = limits::LAUNCHES_PER_MINUTE / 60;

/// Actions that grow each service one instance at a time, and then give it its own settings back.
pub fn actions(scenario: &Scenario) -> Vec<Action> {
    let mut places = BTreeMap::<&str, Vec<(&str, u32)>>::new();
    for (index, instance) in scenario.instances.iter().enumerate() {
        for (service, count) in observed::residents(scenario, index) {
            places.entry(service).or_default().push((&instance.id, count));
        }
    }
    let period = scenario.timings.clone().unwrap_or_default().loop_period();
    let mut actions = Vec::new();
    for service in &scenario.services {
        let (Some(places), Some(desired)) = (places.get(service.service_name.as_str()), service.desired_count) else {
            continue;
        };
        let mut update = |at: Seconds, count, constraints, rebalancing| {
            let update = ServiceUpdate {
                service: service.service_name.clone(),
                desired_count: Some(count),
                placement_constraints: Some(constraints),
                availability_zone_rebalancing: Some(rebalancing),
                ..Default::default()
            };
            actions.push(Action { at, effect: Effect::UpdateService(Box::new(update)) });
        };
        let (mut at, mut placed) = (0, 0);
        for &(instance, count) in places {
            let count = count.min(desired - placed);
            let expression = Some(format!("ec2InstanceId == '{instance}'"));
            placed += count;
            update(
                at,
                placed,
                vec![PlacementConstraint { kind: ConstraintType::MemberOf, expression }],
                Switch::Disabled,
            );
            at += count.div_ceil(PACE).next_multiple_of(period);
        }
        let rebalancing = service.availability_zone_rebalancing.unwrap_or(Switch::Disabled);
        update(at, desired, service.constraints().to_vec(), rebalancing);
    }
    // The drill needs room for actions of its own.
    if actions.len() + scenario.actions.len() >= limits::ACTIONS {
        actions.clear();
    }
    actions.sort_by_key(|action| action.at);
    actions
}
