//! A service's deployment strategy, controller and alarm (SHIFT-6 to SHIFT-8, ALARM-1, CODE-1, CODE-2).

use super::{Checked, range, require};
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::{DeploymentStrategy, Path, Percent, Service};

const MOST_MINUTES: u32 = 1440;
/// CodeDeploy's `terminationWaitTimeInMinutes` (CODE-6).
const MOST_CODE_DEPLOY_MINUTES: u32 = 2880;

pub(super) fn check(service: &Service, owner: &Path) -> Checked {
    let path = &owner.field("deploymentConfiguration");
    if service.uses_code_deploy() {
        code_deploy(service, owner, path)?;
    }
    require(!(service.is_daemon() && service.shifts_traffic()), path, "strategy", || say!("problem.daemon_shift"))?;
    let longest_bake = if service.uses_code_deploy() { MOST_CODE_DEPLOY_MINUTES } else { MOST_MINUTES };
    range(service.deployment().bake_time_in_minutes, 0, longest_bake, path, "bakeTimeInMinutes")?;
    steps(service, path)?;
    let has_names = service.deployment().alarms.is_none_or(|alarms| !alarms.enable || !alarms.alarm_names.is_empty());
    require(has_names, &path.field("alarms"), "alarmNames", || say!("problem.empty_list"))?;
    let path = &owner.field("alarm");
    percent(service.alarm().threshold(), Percent::NONE, path, "errorPercent")?;
    range(service.alarm().minutes, 1, MOST_MINUTES, path, "minutes")
}

fn code_deploy(service: &Service, owner: &Path, path: &Path) -> Checked {
    let is_balanced_replica = !service.is_daemon() && service.target_group.is_some();
    require(is_balanced_replica, owner, "deploymentController", || say!("problem.code_deploy_needs"))?;
    let unavailable = || say!("problem.code_deploy_lacks");
    require(service.shifts_traffic(), path, "strategy", || say!("problem.code_deploy_rolling"))?;
    require(service.breaker().enable != Some(true), path, "deploymentCircuitBreaker", unavailable)?;
    require(!service.heeds_alarm(), path, "alarms", unavailable)
}

fn steps(service: &Service, owner: &Path) -> Checked {
    let strategy = service.deployment_strategy();
    if let Some(linear) = service.deployment().linear_configuration {
        let misplaced = || say!("problem.other_strategy", strategy = "LINEAR");
        require(strategy == DeploymentStrategy::Linear, owner, "linearConfiguration", misplaced)?;
        let path = &owner.field("linearConfiguration");
        percent(linear.step(), Percent::whole(3), path, "stepPercent")?;
        range(linear.step_bake_time_in_minutes, 0, MOST_MINUTES, path, "stepBakeTimeInMinutes")?;
    }
    if let Some(canary) = service.deployment().canary_configuration {
        let misplaced = || say!("problem.other_strategy", strategy = "CANARY");
        require(strategy == DeploymentStrategy::Canary, owner, "canaryConfiguration", misplaced)?;
        let path = &owner.field("canaryConfiguration");
        percent(canary.share(), Percent::from_tenths(1), path, "canaryPercent")?;
        range(canary.canary_bake_time_in_minutes, 0, MOST_MINUTES, path, "canaryBakeTimeInMinutes")?;
    }
    Ok(())
}

fn percent(found: Percent, least: Percent, path: &Path, field: &str) -> Checked {
    let out_of_range = || say!("problem.range", found = found, least = least, most = Percent::ALL);
    require((least..=Percent::ALL).contains(&found), path, field, out_of_range)
}

/// Settings with no effect.
pub(super) fn warnings(service: &Service) -> impl Iterator<Item = (&'static str, Phrase)> {
    let given = service.deployment();
    let is_custom = |given: Option<u32>, used: u32| given.is_some_and(|given| given != used);
    let has_ignored_percentages = is_custom(given.minimum_healthy_percent, service.minimum_percent())
        || is_custom(given.maximum_percent, service.maximum_percent());
    let warnings = [
        has_ignored_percentages.then(|| say!("warning.code_deploy_percentages")),
        (service.shifts_traffic() && service.target_group.is_none()).then(|| say!("warning.nothing_to_shift")),
    ];
    warnings.into_iter().flatten().map(|cause| ("deploymentConfiguration", cause))
}
