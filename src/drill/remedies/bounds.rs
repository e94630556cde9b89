//! What ECS and the user's tool let a change do.

use super::change::{Change, Remedy};
use crate::import::{Naming, Wrapper, observed};
use crate::scenario::{Scenario, Service};

#[derive(Clone, Copy)]
pub struct Bounds {
    pub(super) least_cpu: u32,
    pub(super) least_memory: u32,
    /// ECS sets all of the service but its count and its subnets.
    pub(super) is_express: bool,
    /// A daemon of terraform-aws-modules/ecs, which drops the percentages that it is given.
    is_module_daemon: bool,
    /// Application Auto Scaling's minimum, which would undo a lower count.
    pub(super) least_count: u32,
    /// A task with no port, such as a queue's worker, takes no requests and can have no load balancer.
    pub takes_requests: bool,
}

impl Bounds {
    pub fn of(scenario: &Scenario, naming: &Naming, service: &Service) -> Self {
        // A service that an action creates has no pointer, and no import knows of it.
        let own = observed::service_pointer(scenario, &service.service_name).unwrap_or_default();
        let key = observed::incoming(scenario, &service.service_name).unwrap_or(&service.task_definition);
        Self {
            least_cpu: naming.least(&format!("/taskDefinitions/{key}/cpu")),
            least_memory: naming.least(&format!("/taskDefinitions/{key}/memory")),
            is_express: naming.wrapper(&own) == Wrapper::Express,
            is_module_daemon: naming.wrapper(&own) == Wrapper::EcsModule && service.is_daemon(),
            least_count: naming.scaled(&own).and_then(|scaled| scaled.least).unwrap_or(0) as u32,
            takes_requests: service.target_group.is_some() || !naming.is_portless(&format!("/taskDefinitions/{key}")),
        }
    }

    /// CodeDeploy takes neither the percentages nor the circuit breaker (CODE-2).
    pub(super) fn allow(self, service: &Service, change: &Change) -> bool {
        let sets = |part: &str| change.values.iter().any(|(pointer, _)| pointer.contains(part));
        let is_fixed = sets("/deploymentConfiguration/") && (self.is_express || service.uses_code_deploy());
        let is_express_own = matches!(change.remedy, Remedy::MoreTasks | Remedy::AddZone | Remedy::RepairImage);
        let is_discarded = self.is_module_daemon && sets("Percent");
        let lacks_port = change.remedy == Remedy::LoadBalancer && !self.takes_requests;
        !is_fixed && !lacks_port && !is_discarded && (!self.is_express || is_express_own)
    }
}
