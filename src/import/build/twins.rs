//! A service that is both declared in the files and described by ECS is one service.
//!
//! The files are what the next deployment applies, and where a fix is made, so their settings hold. The description
//! tells how the service is doing, and gives what the files leave open.

use super::link::{self, Pair, is_described};
use super::sheet::Sheet;
use super::{membership, service};
use crate::import::inventory::{Inventory, ResourceType, only};
use crate::import::lack::Lack;
use crate::import::{Dialect, Edits, names, unknown};
use crate::say;
use crate::scenario::Origin;
use std::collections::BTreeMap;

/// What tells one service from another.
#[derive(PartialEq)]
struct Identity {
    /// Its place among the resources.
    at: usize,
    name: String,
    named: Origin,
    cluster: Option<String>,
    cluster_arn: Option<String>,
    family: Option<String>,
    /// How the name that CloudFormation makes up for it would read in the middle.
    logical_id: Option<String>,
}

impl Identity {
    fn of(inventory: &Inventory, at: usize) -> Option<Self> {
        let service = &inventory.resources[at];
        let (name, named) = link::name_of(inventory, service);
        let is_left_to_stack = named == Origin::Assumed && service.dialect == Dialect::CloudFormation;
        let id = unknown::unscoped(&service.address).rsplit(':').next().filter(|_| is_left_to_stack);
        let cluster = membership::cluster_name(inventory, service);
        Some(Self {
            at,
            name: name?,
            named,
            cluster,
            cluster_arn: membership::cluster_arn(service),
            family: link::family_of(inventory, service),
            logical_id: id.map(|id| format!("-{id}-")),
        })
    }

    fn is_called(&self, name: &str) -> bool {
        match &self.logical_id {
            Some(id) => name.contains(id),
            None => self.named == Origin::File && self.name == name,
        }
    }

    /// Whether all but its name allows it to be the described service.
    fn may_be(&self, described: &Self) -> bool {
        // Many stacks have a resource called `Service`.
        let is_another_stacks = self.logical_id.is_some() && differ(&self.family, &described.family);
        !differ(&self.cluster, &described.cluster)
            && !differ(&self.cluster_arn, &described.cluster_arn)
            && !is_another_stacks
    }

    fn shares_cluster_with(&self, described: &Self) -> bool {
        self.cluster.is_some() && self.cluster == described.cluster
    }
}

fn differ(one: &Option<String>, other: &Option<String>) -> bool {
    one.is_some() && other.is_some() && one != other
}

/// The one declared service that a described one can be.
fn twin_of<'a>(described: &Identity, declared: &'a [Identity]) -> Option<&'a Identity> {
    let possible = declared.iter().filter(|each| each.is_called(&described.name) && each.may_be(described));
    let certain = possible.clone().filter(|each| each.shares_cluster_with(described));
    only(certain).or(only(possible))
}

/// Moves each described service into the declared one that it is, and says so where that cannot be told.
pub fn join(inventory: &mut Inventory) {
    if !inventory.all(ResourceType::Service).any(is_described) {
        return;
    }
    let places = 0..inventory.resources.len();
    let places = places.filter(|&at| inventory.resources[at].resource_type == ResourceType::Service);
    let services = places.filter_map(|at| Identity::of(inventory, at));
    let (described, declared): (Vec<_>, Vec<_>) =
        services.partition(|each| is_described(&inventory.resources[each.at]));
    let twins: Vec<Option<&Identity>> = described.iter().map(|each| twin_of(each, &declared)).collect();
    let mut joined = Vec::new();
    for (own, twin) in described.iter().zip(&twins) {
        // Events are kept by name, so those of two services of one name cannot be told apart.
        let rivals = described.iter().zip(&twins).filter(|(each, other)| each.name == own.name || *other == twin);
        match twin {
            Some(twin) if only(rivals).is_some() => {
                inventory.resources[twin.at].described = Some(Box::new(inventory.resources[own.at].clone()));
                joined.push(own.at);
                let is_sure = twin.shares_cluster_with(own) && twin.logical_id.is_none();
                if !is_sure {
                    inventory.lack(Lack::Proof(own.name.clone()));
                }
            }
            _ if declared.iter().any(|each| each.name == own.name || each.is_called(&own.name)) => {
                inventory.lack(Lack::Twin { service: own.name.clone(), cluster: own.cluster.clone() });
            }
            _ => {}
        }
    }
    for at in joined.into_iter().rev() {
        inventory.resources.remove(at);
    }
}

/// The settings that ECS gave for a declared service, as text by their pointers.
pub fn described_settings(pair: &Pair, index: usize, inventory: &Inventory) -> BTreeMap<String, String> {
    let Some(described) = pair.described() else { return BTreeMap::new() };
    let alone =
        Pair { name: pair.name.clone(), key: pair.key.clone(), service: Some(described), outgoing: None, ..*pair };
    let no_edits = Edits::new();
    let mut draft = Sheet::new(&no_edits, Vec::new());
    alone.open(&mut draft, index);
    service::write(&mut draft, &alone, inventory);
    let given = draft.fields.into_iter().filter(|field| field.origin == Origin::File);
    given.map(|field| (field.pointer, field.text)).collect()
}

/// Says that the open service was joined, and where ECS has other settings than those that are drilled.
pub fn remark(sheet: &mut Sheet, pair: &Pair) {
    if pair.described().is_none() {
        return;
    }
    sheet.note(say!("import.joined", service = &pair.name));
    let mut differences = Vec::new();
    for field in sheet.fields.iter().filter(|field| !sheet.edits.contains_key(&field.pointer)) {
        if let Some(described) = sheet.described.get(&field.pointer).filter(|text| **text != field.text) {
            let [files, ecs] = [&field.text, described].map(|text| names::scrub(text));
            differences.push(say!("import.difference", field = &field.name, files = files, ecs = ecs));
        }
    }
    if !differences.is_empty() {
        sheet.lack(Lack::Drift { service: pair.name.clone(), differences });
    }
}
