//! A service with only those others that can affect it, so that the work of a check grows with its services.

use crate::import::{observed, split_pointer};
use crate::scenario::{Effect, Origin, Rule, Scenario, Service, TaskDefinition};
use std::collections::BTreeSet;

/// Up to this many services on the same instances are always simulated together.
const FEW: usize = 10;

pub struct Isolated {
    pub scenario: Scenario,
    /// Where each of its services is in the whole.
    places: Vec<usize>,
}

impl Isolated {
    /// The same pointer in the whole scenario.
    pub fn in_whole(&self, pointer: &str) -> String {
        let (owner, rest) = split_pointer(pointer);
        let place = owner.strip_prefix("/services/").and_then(|index| self.places.get(index.parse::<usize>().ok()?));
        place.map_or(pointer.to_owned(), |place| format!("/services/{place}/{rest}"))
    }
}

fn share_instances(one: &Service, other: &Service) -> bool {
    let share_cluster = one.cluster.is_none() || other.cluster.is_none() || one.cluster == other.cluster;
    !one.is_fargate() && !other.is_fargate() && share_cluster
}

/// Whether the room that others take cannot matter: the cluster is our guess, made to have room, or its smallest
/// instance alone holds every service twice over.
fn is_roomy(scenario: &Scenario, neighbours: &[&Service]) -> bool {
    let is_guess = |index: usize| {
        observed::origin(scenario, &format!("/instances/{index}/count")) == Some(Origin::Assumed)
            && scenario.instances[index].instance_type.is_none()
    };
    let demand = |need: fn(&TaskDefinition) -> u32| {
        let of = |service: &&Service| {
            let each = scenario.task_definitions.get(&service.task_definition).map_or(0, need);
            2 * u64::from(each) * u64::from(service.desired_count.unwrap_or(1))
        };
        neighbours.iter().map(of).sum::<u64>()
    };
    let needs = [
        demand(TaskDefinition::cpu),
        demand(TaskDefinition::memory),
        demand(|task| task.gpu.unwrap_or(0)),
        demand(|task| task.is_awsvpc().into()),
    ];
    let holds_all = |index: usize| {
        let host = &scenario.instances[index];
        let has = [host.cpu(), host.memory(), host.gpu(), host.task_enis().unwrap_or(u32::MAX)];
        has.into_iter().zip(needs).all(|(has, needs)| u64::from(has) >= needs)
    };
    scenario.capacity_providers.is_empty()
        && (0..scenario.instances.len()).all(|index| is_guess(index) || holds_all(index))
}

/// The indices of the services to simulate with the one of this name. If there are actions that is all of them, as an
/// action may concern any.
fn kept(scenario: &Scenario, name: &str) -> Vec<usize> {
    let all = 0..scenario.services.len();
    let own = scenario.services.iter().find(|each| each.service_name == name);
    let own = match own {
        Some(own) if scenario.actions.is_empty() => own,
        _ => return all.collect(),
    };
    let neighbours: Vec<&Service> = scenario.services.iter().filter(|each| share_instances(own, each)).collect();
    let definition = |service: &Service| scenario.task_definitions.get(&service.task_definition);
    let packs = own.rules().iter().any(|rule| matches!(rule, Rule::BinpackCpu | Rule::BinpackMemory));
    let constraints = own.constraints().iter().chain(definition(own).map_or(&[][..], TaskDefinition::constraints));
    let asks_about_tasks =
        constraints.filter_map(|each| each.expression.as_ref()).any(|text| text.to_lowercase().contains("task"));
    let ignores_neighbours = neighbours.len() > FEW && !packs && !asks_about_tasks && is_roomy(scenario, &neighbours);
    let ports = |service: &Service| definition(service).map(TaskDefinition::static_ports).unwrap_or_default();
    let own_ports = ports(own);
    let matters = |other: &Service| {
        let competes =
            || !ignores_neighbours || other.is_daemon() || ports(other).iter().any(|port| own_ports.contains(port));
        other.service_name == name || (share_instances(own, other) && competes())
    };
    all.filter(|&index| matters(&scenario.services[index])).collect()
}

fn revisions(scenario: &Scenario) -> BTreeSet<&String> {
    let of_actions = scenario.actions.iter().filter_map(|action| match &action.effect {
        Effect::UpdateService(update) => update.task_definition.as_ref(),
        Effect::SetBehavior { task_definition, .. } => Some(task_definition),
        _ => None,
    });
    let running = scenario.initial_tasks.iter().filter_map(|tasks| tasks.task_definition.as_ref());
    scenario.all_services().map(|service| &service.task_definition).chain(of_actions).chain(running).collect()
}

pub fn isolate(whole: &Scenario, name: &str) -> Isolated {
    let places = kept(whole, name);
    let services: Vec<Service> = places.iter().map(|&index| whole.services[index].clone()).collect();
    let names: BTreeSet<&String> = services.iter().map(|each| &each.service_name).collect();
    let has_instances = !whole.actions.is_empty() || services.iter().any(|each| !each.is_fargate());
    let is_of_cluster =
        |pointer: &str| pointer.starts_with("/actions/") || (has_instances && pointer.starts_with("/instances/"));
    let origins = whole.origins.as_ref().map(|all| {
        all.iter()
            .filter(|(pointer, _)| is_of_cluster(pointer))
            .map(|(pointer, origin)| (pointer.clone(), *origin))
            .collect()
    });
    let mut scenario = Scenario {
        version: whole.version,
        title: whole.title.clone(),
        seed: whole.seed,
        until: whole.until,
        open_at: whole.open_at,
        clock_start: whole.clock_start.clone(),
        timings: whole.timings.clone(),
        zones: if has_instances { whole.zones.clone() } else { Some(whole.zones()) },
        instances: if has_instances { whole.instances.clone() } else { Vec::new() },
        capacity_providers: if has_instances { whole.capacity_providers.clone() } else { Vec::new() },
        initial_tasks: whole.initial_tasks.iter().filter(|tasks| names.contains(&tasks.service)).cloned().collect(),
        actions: whole.actions.clone(),
        services,
        origins,
        ..Scenario::default()
    };
    let definition = |key: &String| Some((key.clone(), whole.task_definitions.get(key)?.clone()));
    scenario.task_definitions = revisions(&scenario).into_iter().filter_map(definition).collect();
    Isolated { scenario, places }
}
