//! What checks a service's tasks and drains them: a load balancer, VPC Lattice or a gateway.

use super::link::Pair;
use super::sheet::{Sheet, assumed, default};
use crate::import::inventory::{Inventory, Resource, ResourceType};
use crate::import::kind::Kind;
use crate::import::node::{Found, Node};
use crate::import::notes::Guess;
use crate::import::{Dialect, api};
use crate::say;
use crate::scenario::TargetGroup;

const GATEWAYS: &str = "gatewayConnectors gatewayConnector";

pub fn all(service: Node<'_>) -> Vec<Node<'_>> {
    let lists = ["loadBalancers loadBalancer", "vpcLatticeConfigurations", GATEWAYS];
    lists.into_iter().flat_map(|list| service.get(list).items()).filter(|each| each.is_set()).collect()
}

pub fn write(sheet: &mut Sheet, pair: &Pair, inventory: &Inventory, is_needed: bool) {
    let balancers = all(pair.node());
    let present = balancers.first().map_or(Found::Absent, |first| first.presence(true));
    // An empty list is the file's word that there is none.
    let reported = !pair.node().has("loadBalancers") && pair.events(inventory).any(|event| event.balanced);
    if reported && balancers.is_empty() {
        sheet.note(Guess::Balancer { service: &pair.name }.phrase());
    }
    let fallback = if reported || is_needed { assumed(true) } else { pair.usual(false) };
    let is_present = sheet.put_presence("targetGroup", present, fallback);
    if !is_present {
        return;
    }
    if balancers.len() > 1 {
        sheet.ignore("targetGroup", say!("import.why_first_only"));
    }
    let reference = balancers.first().map_or(Node::absent(), |first| first.get("targetGroupArn"));
    let group =
        pair.service.and_then(|own| inventory.follow(ResourceType::TargetGroup, own, reference, "targetGroupArn arn"));
    sheet.note_file_of_part("targetGroup", group.and_then(|own| inventory.file_of(own)));
    timings(sheet, pair, inventory, reference, group);
}

/// `reference` is how the service names its target group, and `group` is that group if it was given.
fn timings(sheet: &mut Sheet, pair: &Pair, inventory: &Inventory, reference: Node, group: Option<&Resource>) {
    let node = group.map_or(pair.node().get(GATEWAYS), Resource::node);
    let usual = TargetGroup::default();
    // Terraform's provider has thresholds of its own, once there is a `health_check` block.
    let threshold = |aws: u32| if group.is_some() && node.get("healthCheck").is_set() { 3 } else { aws };
    let loose =
        inventory.only(ResourceType::Service).and(inventory.only(ResourceType::GroupAttributes)).map(Resource::node);
    let delay = loose.unwrap_or(node).get("targetGroupAttributes attributes").named(api::DELAY).get("value");
    let check =
        |name: &str, in_terraform: &str| node.get(&format!("{name} healthCheck.{in_terraform} healthCheck.{name}"));
    for (path, found, value) in [
        ("interval", check("healthCheckIntervalSeconds", "interval"), usual.interval()),
        (
            "unhealthyThreshold",
            check("unhealthyThresholdCount", "unhealthyThreshold"),
            threshold(usual.unhealthy_threshold()),
        ),
        ("healthyThreshold", check("healthyThresholdCount", "healthyThreshold"), threshold(usual.healthy_threshold())),
        (
            "deregistrationDelay",
            if delay.exists() { delay } else { node.get("deregistrationDelay.timeoutSeconds deregistrationDelay") },
            usual.deregistration_delay(),
        ),
    ] {
        // `describe-target-groups` leaves the attributes out, so its silence is not the default.
        let is_whole = group.is_some_and(|group| group.dialect != Dialect::Api);
        let fallback = if is_whole { default(value) } else { assumed(value) };
        let found = match (found.read(Kind::Number), reference.doubt()) {
            (Found::Known(value), Some(doubt)) => Found::Unresolved { variable: doubt.to_owned(), guess: Some(value) },
            (found, _) => found,
        };
        sheet.put_number(&format!("targetGroup.{path}"), found, fallback);
    }
}
