//! Which instances can take a task at all (PLACE-1, steps 1 and 2).

use crate::world::{Capacity, Host, HostStatus, Miss, Resources, Revision, RolloutState, Spec, World};
use std::rc::Rc;

/// What a considered instance must pass, in order.
const FILTERS: [Miss; 8] = {
    use Miss::*;
    [Agent, Cpu, Memory, Gpu, Eni, Port, DistinctInstance, MemberOf]
};

/// A task that needs a place.
#[derive(Clone, Debug)]
pub struct Request {
    pub service: usize,
    pub spec: Rc<Spec>,
    pub revision: Rc<Revision>,
    pub capacity: Capacity,
    /// Rebalancing launches into these zones only.
    pub zones: Option<Vec<usize>>,
    /// The daemon services that outrank it.
    daemons: Vec<usize>,
}

impl Request {
    pub fn new(world: &World, service: usize, deployment: usize, capacity: Capacity) -> Self {
        let record = &world.services[service];
        let rivals = if record.spec.is_daemon() { 0..0 } else { 0..world.services.len() };
        // A failed deployment launches nothing (DEPLOY-6), so nothing is set aside for it.
        let outranks = |&other: &usize| {
            let other = &world.services[other];
            other.spec.is_daemon() && other.current().rollout != RolloutState::Failed
        };
        Self {
            service,
            spec: record.spec.clone(),
            revision: record.deployments[deployment].revision.clone(),
            capacity,
            zones: None,
            daemons: rivals.filter(outranks).collect(),
        }
    }

    /// What the instance has left, less what is set aside for daemons that have yet to start there (DAEMON-3).
    pub fn free(&self, world: &World, host: &Host) -> Resources {
        let absent =
            self.daemons.iter().filter(|&&daemon| !host.holds(daemon) && daemon_belongs_on(world, daemon, host));
        let needs = absent.map(|&daemon| world.services[daemon].current().revision.needs);
        needs.filter(|&needs| host.spec.capacity.covers(needs)).fold(host.free(), Resources::minus)
    }

    pub fn allows_zone(&self, zone: usize) -> bool {
        self.spec.allows_zone(zone) && self.zones.as_ref().is_none_or(|zones| zones.contains(&zone))
    }

    /// Why the instance is not even considered (PLACE-2).
    fn exclusion(&self, host: &Host) -> Option<Miss> {
        match host.status {
            _ if host.is_terminated() => Some(Miss::Gone),
            HostStatus::Registering => Some(Miss::Booting),
            HostStatus::Draining => Some(Miss::Draining),
            _ if matches!(self.capacity, Capacity::Group(group) if host.spec.group != Some(group.into())) => {
                Some(Miss::OtherProvider)
            }
            _ if !self.spec.shares_cluster_with(&host.spec.declared) => Some(Miss::OtherProvider),
            _ => (!self.allows_zone(host.zone)).then_some(Miss::OtherZone),
        }
    }

    /// Every filter that the instance fails, lazily and in order.
    pub fn misses<'a>(&'a self, world: &'a World, host: &'a Host) -> impl Iterator<Item = Miss> + 'a {
        use Miss::*;
        let exclusion = self.exclusion(host);
        let (filters, lacks): (&[Miss], _) = match exclusion {
            Some(_) => (&[], Resources::default()),
            None => (&FILTERS, self.revision.needs.minus(self.free(world, host))),
        };
        exclusion.into_iter().chain(filters.iter().copied().filter(move |filter| match filter {
            Agent => !host.is_connected(),
            Cpu => lacks.cpu > 0,
            Memory => lacks.memory > 0,
            Gpu => lacks.gpu > 0,
            Eni => lacks.enis > 0,
            Port => !host.ports_are_free(&self.revision.sockets),
            DistinctInstance => self.spec.constraints.distinct_instance && host.wanted(self.service) > 0,
            MemberOf => !is_member(world, &self.spec, &self.revision, host),
            // A new miss is one of these, or else has an arm above and a place in `FILTERS`.
            Gone | Booting | Draining | OtherProvider | OtherZone => unreachable!("an exclusion is not a filter"),
        }))
    }

    pub fn fits(&self, world: &World, host: &Host) -> bool {
        self.misses(world, host).next().is_none()
    }

    /// The considered instance that passed the most filters and is short by least, with the first that it failed (PLACE-18).
    pub fn nearest_miss(&self, world: &World, among: &mut dyn Iterator<Item = usize>) -> Option<(usize, Miss)> {
        let considered = among.filter(|&host| self.exclusion(&world.hosts[host]).is_none());
        let judged = considered.filter_map(|host| {
            let mut misses = self.misses(world, &world.hosts[host]);
            let first = misses.next()?;
            // Of equals, one that is merely full says more than one that could never take the task.
            let is_hopeless = matches!(first, Miss::Agent | Miss::MemberOf);
            let free = world.hosts[host].free();
            let needs = self.revision.needs;
            let shortfall = match first {
                Miss::Cpu => needs.cpu.saturating_sub(free.cpu),
                Miss::Memory => needs.memory.saturating_sub(free.memory),
                _ => 0,
            };
            Some((misses.count(), is_hopeless, shortfall, host, first))
        });
        judged.min().map(|(.., host, miss)| (host, miss))
    }
}

fn is_member(world: &World, spec: &Spec, revision: &Revision, host: &Host) -> bool {
    let mut queries = spec.constraints.member_of.iter().chain(&revision.constraints.member_of);
    queries.all(|query| query.matches(&world.facts(host)))
}

/// Whether the instance meets a daemon's constraints (DAEMON-1, DAEMON-2).
pub fn daemon_belongs_on(world: &World, daemon: usize, host: &Host) -> bool {
    let service = &world.services[daemon];
    service.spec.allows_zone(host.zone)
        && service.spec.shares_cluster_with(&host.spec.declared)
        && is_member(world, &service.spec, &service.current().revision, host)
}
