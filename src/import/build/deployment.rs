//! How a service is deployed: its controller, its strategy and what ends a bad deployment.

use super::link::Pair;
use super::sheet::{Sheet, assumed, default};
use crate::import::Dialect;
use crate::import::inventory::{Inventory, Resource, ResourceType};
use crate::import::kind::Kind;
use crate::import::node::{Found, Node};
use crate::say;
use crate::scenario::{Origin, Unmodelled};
use serde_json::Value;

const BREAKER: &str = "deploymentConfiguration.deploymentCircuitBreaker";
const STRATEGY: &str = "deploymentConfiguration.strategy";
const BAKE: &str = "deploymentConfiguration.bakeTimeInMinutes";
const ALARMS: &str = "deploymentConfiguration.alarms";
const STRATEGIES: Kind = Kind::Choice(&["ROLLING", "BLUE_GREEN", "LINEAR", "CANARY"]);

/// A strategy that moves traffic in steps: its share and its wait, each with its path and its default.
struct Steps {
    strategy: &'static str,
    share: (&'static str, u32),
    wait: (&'static str, u32),
}

const STEPS: [Steps; 2] = [
    Steps {
        strategy: "LINEAR",
        share: ("deploymentConfiguration.linearConfiguration.stepPercent", 10),
        wait: ("deploymentConfiguration.linearConfiguration.stepBakeTimeInMinutes", 6),
    },
    Steps {
        strategy: "CANARY",
        share: ("deploymentConfiguration.canaryConfiguration.canaryPercent", 5),
        wait: ("deploymentConfiguration.canaryConfiguration.canaryBakeTimeInMinutes", 10),
    },
];

/// Gives whether the service must have a load balancer.
pub fn write(sheet: &mut Sheet, pair: &Pair, inventory: &Inventory, daemon: bool) -> bool {
    const CONTROLLER: &str = "deploymentController.type";
    let controller = pair.node().get(CONTROLLER);
    if controller.is("EXTERNAL") {
        sheet.ignore(CONTROLLER, say!("import.why_external"));
        sheet.leave_unmodelled(Unmodelled::Deployment);
    } else if controller.exists() && !(controller.is("ECS") && controller.variable().is_none()) && !daemon {
        let kind = Kind::Choice(&["ECS", "CODE_DEPLOY"]);
        let settled = sheet.put(CONTROLLER, kind, controller.read(kind), default("ECS"));
        if settled == "CODE_DEPLOY" {
            code_deploy(sheet, pair, inventory);
            return true;
        }
    }
    percents(sheet, pair, daemon);
    breaker(sheet, pair);
    let shifts = if daemon { false } else { strategy(sheet, pair.node()) };
    let heeds_alarms = alarms(sheet, pair.node());
    if shifts || heeds_alarms {
        sheet.put_number(BAKE, pair.node().get(BAKE).read(Kind::Number), assumed(if shifts { 15 } else { 3 }));
    }
    false
}

/// Gives whether it shifts traffic.
fn strategy(sheet: &mut Sheet, service: Node) -> bool {
    if !service.has(STRATEGY) {
        return false;
    }
    let strategy = sheet.put(STRATEGY, STRATEGIES, service.get(STRATEGY).read(STRATEGIES), default("ROLLING"));
    for Steps { share, wait, .. } in STEPS.iter().filter(|steps| strategy == steps.strategy) {
        sheet.put(share.0, Kind::Percent, service.get(share.0).read(Kind::Percent), default(share.1));
        sheet.put_number(wait.0, service.get(wait.0).read(Kind::Number), default(wait.1));
    }
    strategy != "ROLLING"
}

/// Gives whether they are on. Their names mean nothing to the model, and are not copied.
fn alarms(sheet: &mut Sheet, service: Node) -> bool {
    let alarms = service.get(&format!("{ALARMS} alarms"));
    let enable = alarms.get("enable").read(Kind::Flag);
    if enable.value() != Some(&true.into()) {
        return false;
    }
    sheet.write(&format!("{ALARMS}.alarmNames"), ["alarm"], Origin::Default);
    sheet.put(&format!("{ALARMS}.rollback"), Kind::Flag, alarms.get("rollback").read(Kind::Flag), default(false));
    sheet.put(&format!("{ALARMS}.enable"), Kind::Flag, enable, default(false)) == true
}

fn deployment_group<'a>(inventory: &'a Inventory, service: &Resource) -> Option<&'a Resource> {
    let deploys_it = |group: &&Resource| {
        let named = group.node().get("ecsService.serviceName ecsServices.serviceName");
        inventory
            .follow(ResourceType::Service, group, named, "name serviceName")
            .is_some_and(|own| std::ptr::eq(own, service))
    };
    inventory.all(ResourceType::DeploymentGroup).find(deploys_it)
}

/// The steps, the share and the minutes in the name of one of CodeDeploy's own configurations.
fn preset(name: &str) -> Option<(&'static Steps, u32, u32)> {
    let name = name.strip_prefix("CodeDeployDefault.ECS")?.strip_suffix("Minutes")?;
    let (start, minutes) = name.split_once("Percent")?;
    let (word, share) = start.split_at(start.find(|c: char| c.is_ascii_digit())?);
    let steps = STEPS.iter().find(|steps| steps.strategy.eq_ignore_ascii_case(word))?;
    Some((steps, share.parse().ok()?, minutes.trim_start_matches("Every").parse().ok()?))
}

fn code_deploy(sheet: &mut Sheet, pair: &Pair, inventory: &Inventory) {
    let service = pair.node();
    for (name, paths) in [
        (BREAKER, format!("{BREAKER}.enable deploymentCircuitBreaker.enable")),
        (ALARMS, format!("{ALARMS}.enable alarms.enable")),
    ] {
        if service.get(&paths).is("true") {
            sheet.ignore(name, say!("import.why_code_deploy"));
        }
    }
    let group = pair.service.and_then(|own| deployment_group(inventory, own)).map_or(Node::absent(), Resource::node);
    let name = group.get("deploymentConfigName");
    let steps = name.text().and_then(|name| preset(&name));
    let strategy = match steps {
        Some((steps, ..)) => Found::Known(steps.strategy.into()),
        None if name.is("CodeDeployDefault.ECSAllAtOnce") => Found::Known("BLUE_GREEN".into()),
        None => Found::Absent,
    };
    let doubted = |found: Found| match name.variable() {
        Some(variable) => Found::Unresolved { variable, guess: found.value().cloned() },
        None => found,
    };
    let shifting = Kind::Choice(&["BLUE_GREEN", "LINEAR", "CANARY"]);
    let strategy = sheet.put(STRATEGY, shifting, doubted(strategy), assumed("BLUE_GREEN"));
    if let Some((steps, share, minutes)) = steps.filter(|(steps, ..)| strategy == steps.strategy) {
        sheet.put(steps.share.0, Kind::Percent, doubted(Found::Known(share.into())), default(share));
        sheet.put_number(steps.wait.0, doubted(Found::Known(minutes.into())), default(minutes));
    }
    let ending = group.get("blueGreenDeploymentConfig blueGreenDeploymentConfiguration");
    let wait = ending.get("terminateBlueInstancesOnDeploymentSuccess.terminationWaitTimeInMinutes");
    sheet.put_number(BAKE, wait.read(Kind::Number), assumed(0));
    if ending.get("deploymentReadyOption.actionOnTimeout").is("STOP_DEPLOYMENT") {
        sheet.ignore("deploymentReadyOption", say!("import.why_unmodelled"));
    }
}

fn percents(sheet: &mut Sheet, pair: &Pair, daemon: bool) {
    const MINIMUM: &str = "deploymentConfiguration.minimumHealthyPercent";
    const MAXIMUM: &str = "deploymentConfiguration.maximumPercent";
    let mut minimum = pair.node().get(&format!("{MINIMUM} deploymentMinimumHealthyPercent")).read(Kind::Number);
    let mut maximum = pair.node().get(&format!("{MAXIMUM} deploymentMaximumPercent")).read(Kind::Number);
    // A plan shows the provider's defaults for replicas, which it does not send for a daemon.
    if daemon && pair.dialect() == Dialect::Terraform && minimum.value() == Some(&100.into()) {
        sheet.ignore(MINIMUM, say!("import.why_daemon"));
        minimum = Found::Absent;
    }
    if daemon && maximum.value().is_some_and(|percent| percent != 100) {
        sheet.ignore(MAXIMUM, say!("import.why_daemon"));
        maximum = Found::Absent;
    }
    sheet.put_number(MINIMUM, minimum, pair.usual(if daemon { 0 } else { 100 }));
    sheet.put_number(MAXIMUM, maximum, pair.usual(if daemon { 100 } else { 200 }));
}

fn breaker(sheet: &mut Sheet, pair: &Pair) {
    let breaker = pair.node().get(&format!("{BREAKER} deploymentCircuitBreaker"));
    for flag in ["enable", "rollback"] {
        sheet.put(&format!("{BREAKER}.{flag}"), Kind::Flag, breaker.get(flag).read(Kind::Flag), pair.usual(false));
    }
    for (path, kind) in [
        ("resetOnHealthyTask", Kind::Flag),
        ("thresholdConfiguration.type", Kind::Choice(&["BOUNDED_PERCENT", "UNBOUNDED_PERCENT", "COUNT"])),
        ("thresholdConfiguration.value", Kind::Number),
    ] {
        if breaker.has(path) {
            sheet.put(&format!("{BREAKER}.{path}"), kind, breaker.get(path).read(kind), default(Value::Null));
        }
    }
}
