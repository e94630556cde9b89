//! What a described instance was doing, as attributes for the drills. To `run` it is ACTIVE, connected and empty.

use super::guesswork::MOST_CUSTOM_ATTRIBUTES;
use super::sheet::Sheet;
use super::tenants::Tenancy;
use crate::import::kind::Kind;
use crate::import::node::Node;
use crate::import::observed::{AGENT, PORTS, RUNNING, STATUS};
use crate::say;
use crate::scenario::Origin;

const LONGEST_NAME: usize = 128;
/// As many as surely fit in an attribute's value.
const MOST_PORTS: usize = 20;
const STATUSES: Kind =
    Kind::Choice(&["ACTIVE", "DRAINING", "REGISTERING", "REGISTRATION_FAILED", "DEREGISTERING", "INACTIVE"]);

/// Records what bears most on placement first, as an instance may have only so many attributes.
pub fn write(sheet: &mut Sheet, index: usize, instance: Node, tenancy: &Tenancy) {
    let attributes = Node::new(&sheet.root["instances"][index]["attributes"]);
    let mut room = MOST_CUSTOM_ATTRIBUTES - attributes.entries().filter(|(name, _)| !name.starts_with("ecs.")).count();
    let mut record = |sheet: &mut Sheet, name: &str, value: String, origin| {
        let fits = room > 0 && name.len() <= LONGEST_NAME;
        if fits {
            room -= 1;
            sheet.write(&format!("attributes.{name}"), value, origin);
        }
        fits
    };
    let status = instance.get("status").read(STATUSES).value().map(|word| STATUSES.show(word));
    let agent = instance.get("agentConnected").is("false").then(|| "false".to_owned());
    for (field, name, value) in
        [("agentConnected", AGENT, agent), ("status", STATUS, status.filter(|it| it != "ACTIVE"))]
    {
        match value.map(|value| record(sheet, name, value, Origin::File)) {
            Some(true) => sheet.note(say!("import.unavailable")),
            Some(false) => sheet.ignore(field, say!("import.why_status")),
            None => {}
        }
    }
    let ports: Vec<String> = tenancy.ports.iter().take(MOST_PORTS).map(u32::to_string).collect();
    if !ports.is_empty() && !record(sheet, PORTS, ports.join("-"), Origin::Assumed) {
        sheet.ignore("remainingResources.PORTS", say!("import.why_unmodelled"));
    }
    for (service, count) in &tenancy.tasks {
        record(sheet, &[RUNNING, service].concat(), count.to_string(), Origin::Assumed);
    }
}
