//! From the pile to a scenario. Every value is copied by name and parsed as its kind, or else filled in and marked.

mod cluster;
mod definition;
mod guesswork;
mod link;
mod placement;
mod service;
mod sheet;
mod tenants;

pub use sheet::{Field, Owner, set};

use super::pile::Pile;
use super::{Edits, Import};
use crate::scenario::read::{Document, Read};
use crate::scenario::{ConstraintType, Service, TaskDefinition};
use crate::{say, text};
use serde_json::Value;
use sheet::Sheet;

/// A service and its task definition, as they were settled.
struct Workload {
    service: Service,
    definition: TaskDefinition,
}

impl Workload {
    fn needs_own_instance(&self) -> bool {
        let distinct = self.service.constraints().iter().any(|each| each.kind == ConstraintType::DistinctInstance);
        distinct || !self.definition.static_ports().is_empty()
    }
}

/// A part that does not read is reported when the whole scenario is checked.
fn typed<T: Read + Default>(part: &Value) -> T {
    Document::from(part.clone()).typed().unwrap_or_default()
}

pub fn build(mut pile: Pile, edits: &Edits) -> Import {
    link::complete(&mut pile);
    let mut sheet = Sheet::new(edits, std::mem::take(&mut pile.notes));
    let pairs = link::pairs(&pile, &mut |note| sheet.note(note));
    for (index, pair) in pairs.iter().enumerate() {
        pair.open(&mut sheet, index);
        service::write(&mut sheet, pair, &pile);
    }
    let services: Vec<Service> = (0..pairs.len()).map(|index| typed(&sheet.root["services"][index])).collect();
    let mut workloads = Vec::new();
    for (index, (pair, service)) in pairs.iter().zip(&services).enumerate() {
        if sheet.root["taskDefinitions"].get(&pair.key).is_none() {
            let users = || services.iter().filter(|each| each.task_definition == pair.key);
            let (fargate, balanced) =
                (users().any(Service::is_fargate), users().any(|each| each.target_group.is_some()));
            definition::write(&mut sheet, pair, &definition::Usage { fargate, balanced });
        }
        let workload =
            Workload { service: service.clone(), definition: typed(&sheet.root["taskDefinitions"][&pair.key]) };
        pair.open(&mut sheet, index);
        service::rebalancing(&mut sheet, pair, &workload);
        workloads.push(workload);
    }
    cluster::write(&mut sheet, &pile, &pairs, &workloads);

    let Sheet { root, fields, naming, ignored, notes, fault, .. } = sheet;
    let script = match fault {
        Some(fault) => Err(fault),
        None => {
            Document::from(root).script().map_err(|problem| say!("import.refused", problem = text::problem(&problem)))
        }
    };
    let mut events = pile.messages.events;
    events.sort_by_key(|event| !event.trouble);
    Import { script, fields, ignored, notes, events, naming }
}
