//! Every instance type that EC2 publishes. `scripts/instance-types.js` makes the table. No run reads it, so that an
//! embed is spared its weight: whoever uses it writes the figures into the scenario.

use super::{InstanceType, estimated};
use crate::scenario::{Effect, Instance, Scenario};

pub const ARCHITECTURE: &str = "ecs.cpu-architecture";

#[derive(Clone, Copy)]
pub struct Published {
    pub sizes: InstanceType,
    /// With no figure for trunking, whether that is because the type cannot have it.
    pub cannot_trunk: bool,
    pub is_arm: bool,
}

fn rows() -> impl Iterator<Item = &'static str> + Clone {
    include_str!("published.csv").lines().skip(1)
}

fn name_in(row: &str) -> &str {
    row.split_once(',').map_or(row, |(name, _)| name)
}

fn parse(row: &'static str) -> Published {
    let cells: Vec<&str> = row.split(',').collect();
    let number = |at: usize| cells[at].parse().unwrap_or(0);
    let sizes = InstanceType { gpu: number(3), ..estimated(cells[0], number(1), number(2), number(4), number(5)) };
    // The built-in table has measured memory for some.
    let sizes = super::find(cells[0]).copied().unwrap_or(sizes);
    Published { sizes, cannot_trunk: cells[5] == "0", is_arm: cells[6] == "arm64" }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    rows().map(name_in)
}

pub fn find(name: &str) -> Option<Published> {
    rows().find(|row| name_in(row).eq_ignore_ascii_case(name)).map(parse)
}

/// The larger types of the same family, from the smallest up.
pub fn larger_than(name: &str) -> Vec<InstanceType> {
    let Some(own) = find(name).map(|found| found.sizes) else { return Vec::new() };
    let family = |name: &'static str| name.split('.').next();
    let kin = rows().filter(|row| family(row) == family(own.name)).map(|row| parse(row).sizes);
    let mut larger: Vec<InstanceType> = kin.filter(|each| each.memory > own.memory).collect();
    larger.sort_by_key(|each| (each.memory, each.name.len()));
    larger
}

/// Gives their figures to the instances that name a type of this table and are not sized.
pub fn fill_in(scenario: &mut Scenario) {
    let added = scenario.actions.iter_mut().filter_map(|action| match &mut action.effect {
        Effect::AddInstance(instance) => Some(&mut **instance),
        _ => None,
    });
    let templates = scenario.capacity_providers.iter_mut().map(|provider| &mut provider.instance);
    scenario.instances.iter_mut().chain(templates).chain(added).for_each(size);
}

fn size(instance: &mut Instance) {
    if instance.known_type().is_some() || (instance.cpu.is_some() && instance.memory.is_some()) {
        return;
    }
    let Some(Published { sizes, is_arm, .. }) = instance.instance_type.as_deref().and_then(find) else { return };
    instance.cpu.get_or_insert(sizes.cpu);
    instance.memory.get_or_insert(sizes.memory);
    instance.gpu.get_or_insert(sizes.gpu);
    let trunked = if instance.eni_trunking == Some(true) { sizes.trunked_task_enis } else { None };
    if trunked.is_some() {
        instance.eni_trunking = None;
    }
    instance.enis.get_or_insert(trunked.map_or(sizes.enis, |tasks| tasks + 1));
    if is_arm {
        instance.attributes.get_or_insert_default().try_insert(ARCHITECTURE.to_owned(), "arm64".to_owned());
    }
}
