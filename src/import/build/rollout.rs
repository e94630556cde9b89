//! The revision that a deployment under way is replacing.

use super::link::{Outgoing, Pair};
use super::sheet::{Owner, Sheet, assumed};
use super::{definition, tenants, typed};
use crate::import::inventory::Inventory;
use crate::import::node::Found;
use crate::scenario::{Origin, TaskDefinition};

/// What an old revision that was not given takes from the new one. The rest is left out, as its tasks do run.
const INHERITED: [&str; 6] = ["gpu", "networkMode", "hostPorts", "udpPorts", "healthCheck", "stopTimeout"];

/// Writes the old revision, if there is one.
pub fn outgoing(
    sheet: &mut Sheet,
    inventory: &Inventory,
    pair: &Pair,
    usage: &definition::Usage,
) -> Option<TaskDefinition> {
    let old = pair.outgoing.as_ref()?;
    if sheet.root["taskDefinitions"].get(&old.key).is_none() {
        match old.definition {
            Some(_) => definition::write(sheet, pair, &old.key, old.definition, usage),
            None => assume(sheet, inventory, pair, old, usage.fargate),
        }
    }
    Some(typed(&sheet.root["taskDefinitions"][&old.key]))
}

fn assume(sheet: &mut Sheet, inventory: &Inventory, pair: &Pair, old: &Outgoing, fargate: bool) {
    let new = sheet.root["taskDefinitions"][&pair.key].clone();
    let size = tenants::Amount::of(&typed(&new));
    let size = if fargate { size } else { tenants::outgoing_size(inventory, old, size) };
    sheet.open(Owner::Definition(old.key.clone()), format!("/taskDefinitions/{}", old.key), pair.dialect());
    sheet.put_number("cpu", Found::Absent, assumed(size.cpu));
    sheet.put_number("memory", Found::Absent, assumed(size.memory));
    for field in INHERITED {
        sheet.write(field, new[field].clone(), Origin::Assumed);
    }
}
