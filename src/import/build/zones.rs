//! The zones, and those that each service and group reaches. Subnets are taken to be in different zones.

use super::link::Pair;
use super::sheet::{Owner, Sheet, assumed};
use super::{Workload, guesswork};
use crate::import::inventory::{Inventory, Resource, ResourceType};
use crate::import::kind::{Kind, plain};
use crate::import::node::Found;
use crate::import::{Dialect, unknown};
use crate::scenario::ZONE_ATTRIBUTE;
use serde_json::Value;

const USUAL: [&str; 3] = ["a", "b", "c"];

pub struct Zones {
    pub names: Vec<String>,
    /// How many the instances span, where their own subnets are not known. `None` if the zones have names of the
    /// user's, as no count then says which of them a subnet is in.
    of_instances: Option<usize>,
}

pub fn of_instance(instance: &Resource) -> Found {
    instance.node().get("attributes").named(ZONE_ATTRIBUTE).get("value").read(Kind::Label)
}

/// A list that is itself a variable tells nothing.
fn subnets(owner: &Resource) -> Option<usize> {
    let list = owner.node().get(
        "networkConfiguration.awsvpcConfiguration.subnets networkConfiguration.subnets subnetIds vpcZoneIdentifier",
    );
    // Terraform 0.11 flattens a list that is written inside another.
    let list = match list.items()[..] {
        [only] if unknown::unwrap(only.value).0.is_array() => only,
        _ => list,
    };
    let count = list.value.as_array().filter(|items| !items.is_empty() && list.doubt().is_none())?.len();
    // Terraform 0.11 and templates of text put a whole list in the place of one item.
    let may_be_list = |name: String| {
        owner.dialect != Dialect::CloudFormation
            && (!unknown::unscoped(&name).contains("aws_subnet.") || name.contains("[]"))
    };
    let is_vague = count == 1 && list.items().first().is_none_or(|only| only.variable().is_some_and(may_be_list));
    (!is_vague).then_some(count.min(USUAL.len()))
}

pub fn write(sheet: &mut Sheet, inventory: &Inventory, pairs: &[Pair], workloads: &mut [Workload]) -> Zones {
    let mut seen: Vec<Value> = Vec::new();
    for zone in inventory.all(ResourceType::Instance).filter_map(|instance| of_instance(instance).value().cloned()) {
        if !seen.contains(&zone) {
            seen.push(zone);
        }
    }
    let reaches: Vec<Option<usize>> = pairs.iter().map(|pair| pair.service.and_then(subnets)).collect();
    let of_kind =
        |fargate: bool| reaches.iter().zip(&*workloads).filter(move |(_, each)| each.service.is_fargate() == fargate);
    let of_groups = inventory.all(ResourceType::ScalingGroup).filter_map(subnets);
    let of_instances = of_kind(false).filter_map(|(reach, _)| *reach).chain(of_groups).max().unwrap_or(USUAL.len());
    let widths =
        of_kind(true).map(|(reach, _)| reach.unwrap_or(USUAL.len())).chain(of_kind(false).map(|_| of_instances));
    let count = widths.max().unwrap_or(USUAL.len());
    let named = guesswork::zones(&of_kind(false).map(|(_, each)| each).collect::<Vec<_>>());
    let of_instances = (seen.is_empty() && named.is_empty()).then_some(of_instances);
    let fallback = if named.is_empty() { assumed(&USUAL[..count]) } else { assumed(named) };
    let found = if seen.is_empty() { Found::Absent } else { Found::Known(seen.into()) };
    sheet.open(Owner::Cluster, String::new(), Dialect::Scenario);
    let is_edited = sheet.edit("zones").is_some();
    let names = sheet.put("zones", Kind::Labels, found, fallback).as_array().into_iter().flatten().map(plain).collect();
    let zones = Zones { names, of_instances: if is_edited { None } else { of_instances } };
    for (index, (workload, reach)) in workloads.iter_mut().zip(reaches).enumerate() {
        if !is_edited && (workload.service.is_fargate() || zones.of_instances.is_some()) {
            pairs[index].open(sheet, index);
            workload.service.zones = zones.confine(sheet, "zones", reach);
        }
    }
    zones
}

impl Zones {
    fn confine(&self, sheet: &mut Sheet, path: &str, reach: Option<usize>) -> Option<Vec<String>> {
        let reach = reach.filter(|&reach| reach < self.names.len())?;
        let own = sheet.put(path, Kind::Labels, Found::Absent, assumed(&self.names[..reach]));
        Some(own.as_array()?.iter().map(plain).collect())
    }

    /// Writes the zones of the open instances, unless they are in all, and gives how many those are.
    pub fn confine_instances(&self, sheet: &mut Sheet, path: &str, group: Option<&Resource>) -> usize {
        let reach = self.of_instances.map(|usual| group.and_then(subnets).unwrap_or(usual));
        self.confine(sheet, path, reach).map_or(self.names.len(), |own| own.len())
    }
}
