//! The sides of a comparison between deployment strategies.

use crate::scenario::*;

pub(super) const STRATEGIES: [DeploymentStrategy; 3] =
    [DeploymentStrategy::Rolling, DeploymentStrategy::BlueGreen, DeploymentStrategy::Canary];

/// For a service that has no canary of its own. It is the share in AWS's example.
const CANARY_SHARE: Percent = Percent::whole(10);

/// It has users behind a load balancer, and is given a new revision at some point.
pub(super) fn can_compare(service: &Service, scenario: &Scenario) -> bool {
    let deploys = |action: &Action| action.effect.released_to() == Some(&service.service_name);
    let has_choice = !service.is_daemon() && !service.uses_code_deploy();
    has_choice && service.target_group.is_some() && service.traffic.is_some() && scenario.actions.iter().any(deploys)
}

/// Gives the service this strategy, and an alarm that rolls back.
pub(super) fn adopt(service: &mut Service, strategy: DeploymentStrategy) {
    let settings = service.deployment_configuration.get_or_insert_default();
    let canary = CanaryConfiguration { canary_percent: Some(CANARY_SHARE), ..CanaryConfiguration::default() };
    settings.strategy = Some(strategy);
    settings.linear_configuration = None;
    settings.canary_configuration =
        (strategy == DeploymentStrategy::Canary).then(|| settings.canary_configuration.unwrap_or(canary));
    let alarm_names = AlarmNames::new(vec!["errors".to_owned()]);
    settings.alarms = Some(DeploymentAlarms { alarm_names, enable: true, rollback: true });
}

/// Takes out of an update what would make the sides alike.
pub(super) fn leave_strategy_alone(update: &mut ServiceUpdate) {
    update.deployment_controller = None;
    if let Some(settings) = &mut update.deployment_configuration {
        settings.strategy = None;
        settings.linear_configuration = None;
        settings.canary_configuration = None;
    }
}
