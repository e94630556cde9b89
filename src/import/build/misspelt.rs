//! Settings that are absent while a field of nearly their name is there. Their defaults would be a wrong answer.

use super::sheet::Sheet;
use crate::import::node::Node;

/// Longer names are no slips, and would be slow to compare.
const LONGEST_KEY: usize = 60;

/// Each setting's path, and the other name that Terraform has for it, if any.
const SETTINGS: [(&str, Option<&str>); 11] = [
    ("desiredCount", None),
    ("launchType", None),
    ("schedulingStrategy", None),
    ("placementStrategy", Some("orderedPlacementStrategy")),
    ("placementConstraints", None),
    ("healthCheckGracePeriodSeconds", None),
    ("availabilityZoneRebalancing", None),
    ("deploymentConfiguration", None),
    ("deploymentConfiguration.minimumHealthyPercent", Some("deploymentMinimumHealthyPercent")),
    ("deploymentConfiguration.maximumPercent", Some("deploymentMaximumPercent")),
    ("deploymentConfiguration.deploymentCircuitBreaker", Some("deploymentCircuitBreaker")),
];

/// To be called before the service's settings are written.
pub fn mark(sheet: &mut Sheet, service: Node) {
    for (path, other) in SETTINGS {
        let mut names = [path].into_iter().chain(other);
        let is_given = names.clone().any(|name| service.has(name));
        if !is_given && names.any(|name| has_near_miss(service, name)) {
            sheet.mark_misspelt(path);
        }
    }
}

fn has_near_miss(service: Node, path: &str) -> bool {
    // A block has few fields, so a looser likeness will do there.
    let (owner, name, most_edits) = match path.split_once('.') {
        Some((block, name)) => (service.get(block), name, 4),
        None => (service, path, 2),
    };
    let edits = |key: &String| strsim::osa_distance(&key.replace('_', "").to_lowercase(), &name.to_lowercase());
    owner.entries().any(|(key, _)| key.len() < LONGEST_KEY && (1..=most_edits).contains(&edits(key)))
}
