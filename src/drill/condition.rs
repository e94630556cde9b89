//! Words for the state that instances were described in.

use crate::import::observed::{self, Condition};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::Scenario;
use std::collections::BTreeMap;

const MOST_NAMED: usize = 5;

/// The ids of the instances at these indices.
pub fn names(scenario: &Scenario, indices: &[usize]) -> Arg {
    let named = indices.iter().take(MOST_NAMED).map(|&at| Arg::name(&scenario.instances[at].id));
    Arg::list(named.chain((indices.len() > MOST_NAMED).then(|| Arg::Text("…".to_owned()))))
}

/// The indices of the instances that have something in common, by what that is.
pub fn grouped<T: Ord>(scenario: &Scenario, by: impl Fn(Condition) -> Option<T>) -> BTreeMap<T, Vec<usize>> {
    let mut groups = BTreeMap::<T, Vec<usize>>::new();
    for index in 0..scenario.instances.len() {
        by(observed::condition(scenario, index)).into_iter().for_each(|key| groups.entry(key).or_default().push(index));
    }
    groups
}

pub fn disconnected(scenario: &Scenario) -> Option<Vec<usize>> {
    grouped(scenario, |each| each.disconnected.then_some(())).remove(&())
}

/// Which instances took no tasks, and why.
pub fn unavailable(scenario: &Scenario) -> Vec<Phrase> {
    let silent = disconnected(scenario).map(|all| say!("story.disconnected", hosts = names(scenario, &all)));
    let idle = grouped(scenario, |each| each.status.map(String::from))
        .into_iter()
        .map(|(status, all)| say!("story.not_active", status = status, hosts = names(scenario, &all)));
    silent.into_iter().chain(idle).collect()
}

/// Where other tasks hold any of the `wanted` ports.
pub fn taken_ports(scenario: &Scenario, wanted: &[u32]) -> Vec<Phrase> {
    let held = |each: Condition| {
        Some(each.ports().filter(|port| wanted.contains(port)).collect::<Vec<_>>()).filter(|ports| !ports.is_empty())
    };
    let sentence = |(ports, all): (Vec<u32>, Vec<usize>)| {
        say!("story.port_taken", ports = Arg::list(ports.iter().map(u32::to_string)), hosts = names(scenario, &all))
    };
    grouped(scenario, held).into_iter().map(sentence).collect()
}
