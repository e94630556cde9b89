//! Whether a stand-in could decide how a service's deployment goes. If so, a drill that passes is no verdict.

use crate::import::observed;
use crate::scenario::{Instance, Origin, Scenario, Service};

const PERCENTS: [&str; 2] = ["deploymentConfiguration/minimumHealthyPercent", "deploymentConfiguration/maximumPercent"];
/// The fields of a service, and then of its task, that say how much room it takes on instances, and on which.
const SERVICE_DEMAND: [&str; 5] =
    ["desiredCount", "schedulingStrategy", "launchType", "capacityProviderStrategy", "placementConstraints"];
const TASK_DEMAND: [&str; 6] = ["cpu", "memory", "gpu", "hostPorts", "networkMode", "placementConstraints"];
/// The fields of a service, and then of its task, that say how slow a start its checks tolerate.
const SERVICE_PATIENCE: [&str; 3] =
    ["healthCheckGracePeriodSeconds", "targetGroup/interval", "targetGroup/unhealthyThreshold"];
const TASK_PATIENCE: [&str; 3] = ["healthCheck/interval", "healthCheck/retries", "healthCheck/startPeriod"];

/// A service, a task definition, an instance or a capacity provider, by its pointer.
struct Part<'a> {
    scenario: &'a Scenario,
    pointer: String,
}

impl Part<'_> {
    fn has(&self, origin: Origin, fields: &[&str]) -> bool {
        fields.iter().any(|field| observed::origin(self.scenario, &format!("{}/{field}", self.pointer)) == Some(origin))
    }

    fn leaves_unresolved(&self, fields: &[&str]) -> bool {
        self.has(Origin::Unresolved, fields)
    }
}

/// A service and its task definition.
fn parts<'a>(scenario: &'a Scenario, service: &Service) -> Option<[Part<'a>; 2]> {
    let own = observed::service_pointer(scenario, &service.service_name)?;
    let task = format!("/taskDefinitions/{}", service.task_definition);
    Some([own, task].map(|pointer| Part { scenario, pointer }))
}

pub(super) fn could_decide(scenario: &Scenario, service: &Service) -> bool {
    let Some([own, task]) = parts(scenario, service) else { return false };
    let has_open_limits = own.has(Origin::Assumed, &PERCENTS) || own.leaves_unresolved(&PERCENTS);
    // The default percentages leave room for a deployment at any count.
    let turns_on_count = service.maximum_percent() < 200 && !service.shifts_traffic();
    let definition = scenario.task_definitions.get(&service.task_definition);
    let starts_slowly = definition.and_then(|each| each.behavior.as_ref()?.ready_after) > Some(0);
    let has_open_checks = own.leaves_unresolved(&SERVICE_PATIENCE) || task.leaves_unresolved(&TASK_PATIENCE);
    has_open_limits
        || (turns_on_count && own.leaves_unresolved(&["desiredCount"]))
        || (starts_slowly && has_open_checks)
        || (!service.is_fargate() && (has_open_demand(scenario, service) || has_open_room(scenario, service)))
}

fn has_open_demand(scenario: &Scenario, service: &Service) -> bool {
    parts(scenario, service)
        .is_some_and(|[own, task]| own.leaves_unresolved(&SERVICE_DEMAND) || task.leaves_unresolved(&TASK_DEMAND))
}

/// Whether it is unresolved how many instances the service has, what they hold, or what others take of that.
fn has_open_room(scenario: &Scenario, service: &Service) -> bool {
    let is_awsvpc = scenario.task_definitions.get(&service.task_definition).is_some_and(|task| task.is_awsvpc());
    let is_open = |pointer: String, instance: &Instance| {
        let part = Part { scenario, pointer };
        let mut tenants =
            scenario.services.iter().filter(|each| !each.is_fargate() && each.shares_cluster_with(instance));
        // An assumed cluster is made to fit its tenants, whatever they take.
        let is_made_to_fit = part.has(Origin::Assumed, &["count"]);
        part.leaves_unresolved(&["count", "cpu", "memory"])
            || (is_awsvpc && part.leaves_unresolved(&["enis"]))
            || (!is_made_to_fit && tenants.any(|tenant| has_open_demand(scenario, tenant)))
    };
    let instances = scenario.instances.iter().enumerate();
    let mut instances = instances.filter(|(_, each)| service.shares_cluster_with(each));
    let providers = scenario.capacity_providers.iter().enumerate();
    let mut providers = providers.filter(|(_, each)| service.shares_cluster_with(&each.instance));
    instances.any(|(index, each)| is_open(format!("/instances/{index}"), each))
        || providers.any(|(index, each)| {
            let group = Part { scenario, pointer: format!("/capacityProviders/{index}") };
            group.leaves_unresolved(&["maxSize"]) || is_open(format!("{}/instance", group.pointer), &each.instance)
        })
}
