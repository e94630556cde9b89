//! One container instance.

use super::{NEVER, Resources, Revision, Service, Spot, Task, World};
use crate::scenario::{Instance, MAX_RESERVED_PORTS, SYSTEM_PORTS, Seconds};
use std::rc::Rc;

/// DRAIN-1, as far as the model goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HostStatus {
    Registering,
    Active,
    Draining,
    Inactive,
}

impl HostStatus {
    pub fn name(self) -> &'static str {
        ["REGISTERING", "ACTIVE", "DRAINING", "INACTIVE"][self as usize]
    }
}

/// What the instances made from one declaration share.
#[derive(Clone, Debug)]
pub struct HostSpec {
    pub declared: Instance,
    pub capacity: Resources,
    /// The index of its capacity provider.
    pub group: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Host {
    pub id: Rc<str>,
    pub zone: usize,
    pub spec: Rc<HostSpec>,
    /// As ECS has it, which lags a termination (DRAIN-10).
    pub status: HostStatus,
    pub used: Resources,
    /// The part of `used` that belongs to tasks on their way out.
    pub(super) leaving: Resources,
    pub agent_down: bool,
    /// Its zone is unreachable.
    pub cut_off: bool,
    pub terminated_at: Option<Seconds>,
    /// Terminated, and ECS does not know yet.
    pub unnoticed: bool,
    /// Terminated with its zone, so it returns with its zone.
    pub in_outage: bool,
    /// When a Spot interruption, or a scale-in that has waited too long, terminates it.
    pub doomed_at: Seconds,
    /// Its capacity provider is giving it back.
    pub releasing: bool,
    /// When it registers, or when ECS notices that it is gone.
    pub changes_at: Seconds,
    pub(super) up_since: Seconds,
    pub(super) earlier_seconds: Seconds,
    pub(super) ports: Vec<u32>,
    /// By service, in ascending order.
    pub(super) residents: Vec<Resident>,
    /// The service and number of each task that ECS has on the books here, in ascending order.
    pub(super) tasks: Vec<(u32, u32)>,
}

/// One service's tasks on one host.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Resident {
    pub service: usize,
    /// Those that hold resources.
    pub present: u32,
    /// Those of them that have not been told to stop.
    pub wanted: u32,
    pub running: u32,
}

impl HostSpec {
    pub fn new(declared: &Instance, group: Option<usize>) -> Self {
        let cpu = declared.cpu();
        let memory = declared.memory();
        let gpu = declared.gpu();
        let capacity = Resources { cpu, memory, gpu, enis: declared.task_enis().unwrap_or(u32::MAX) };
        Self { declared: declared.clone(), capacity, group }
    }
}

impl Host {
    pub(super) fn new(id: &str, zone: usize, spec: Rc<HostSpec>, now: Seconds) -> Self {
        Self {
            id: id.into(),
            zone,
            spec,
            status: HostStatus::Active,
            used: Resources::default(),
            leaving: Resources::default(),
            agent_down: false,
            cut_off: false,
            terminated_at: None,
            unnoticed: false,
            in_outage: false,
            doomed_at: NEVER,
            releasing: false,
            changes_at: NEVER,
            up_since: now,
            earlier_seconds: 0,
            ports: Vec::new(),
            residents: Vec::new(),
            tasks: Vec::new(),
        }
    }

    pub fn is_terminated(&self) -> bool {
        self.terminated_at.is_some()
    }

    /// Its agent is disconnected, or cannot be reached.
    pub fn is_silent(&self) -> bool {
        self.agent_down || self.cut_off
    }

    pub fn is_connected(&self) -> bool {
        !(self.is_silent() || self.is_terminated() || self.status == HostStatus::Registering)
    }

    /// Whether ECS takes it for a working member of the cluster.
    pub fn seems_active(&self) -> bool {
        self.status == HostStatus::Active && (!self.is_terminated() || self.unnoticed)
    }

    pub fn free(&self) -> Resources {
        self.spec.capacity.minus(self.used)
    }

    /// What it will have free once the tasks that are already stopping have gone.
    pub fn free_soon(&self) -> Resources {
        self.free().plus(self.leaving)
    }

    /// The time that it has been up, for the bill.
    pub fn seconds_up(&self, now: Seconds) -> Seconds {
        self.earlier_seconds + (self.terminated_at.unwrap_or(now) - self.up_since)
    }

    pub fn ports_are_free(&self, wanted: &[u32]) -> bool {
        if wanted.is_empty() {
            return true;
        }
        let taken = [&SYSTEM_PORTS[..], self.spec.declared.reserved_ports(), &self.ports];
        taken.iter().map(|ports| ports.len()).sum::<usize>() + wanted.len() <= MAX_RESERVED_PORTS
            && !wanted.iter().any(|port| taken.iter().any(|ports| ports.contains(port)))
    }

    /// Whether a task of the service holds resources here.
    pub fn holds(&self, service: usize) -> bool {
        self.find(service).is_ok()
    }

    /// The service's tasks here that have not been told to stop.
    pub fn wanted(&self, service: usize) -> u32 {
        self.find(service).map_or(0, |index| self.residents[index].wanted)
    }

    /// Whether it runs nothing but daemons (CAP-5, DAEMON-4).
    pub fn is_empty(&self, services: &[Service]) -> bool {
        self.residents.iter().all(|resident| services[resident.service].spec.is_daemon())
    }

    pub fn task_count(&self) -> u32 {
        self.residents.iter().map(|resident| resident.present).sum()
    }

    fn find(&self, service: usize) -> Result<usize, usize> {
        self.residents.binary_search_by_key(&service, |resident| resident.service)
    }

    pub(super) fn resident(&mut self, service: usize) -> &mut Resident {
        let index = self.find(service).unwrap_or_else(|index| {
            self.residents.insert(index, Resident { service, ..Resident::default() });
            index
        });
        &mut self.residents[index]
    }

    pub(super) fn reserve(&mut self, service: usize, revision: &Revision) {
        debug_assert!(self.free().covers(revision.needs), "{} is overcommitted", self.id);
        debug_assert!(self.ports_are_free(&revision.sockets), "a port of {} is taken twice", self.id);
        self.used = self.used.plus(revision.needs);
        self.ports.extend(&revision.sockets);
        let resident = self.resident(service);
        resident.present += 1;
        resident.wanted += 1;
    }

    pub(super) fn list(&mut self, task: &Task, on_the_books: bool) {
        let entry = (task.service, task.number);
        match self.tasks.binary_search(&entry) {
            Err(index) if on_the_books => self.tasks.insert(index, entry),
            Ok(index) if !on_the_books => _ = self.tasks.remove(index),
            _ => debug_assert!(false, "a task joins and leaves the list of {} once", self.id),
        }
    }

    /// A task is no longer wanted, though it keeps what it reserved until it is released.
    pub(super) fn dismiss(&mut self, service: usize, revision: &Revision) {
        self.leaving = self.leaving.plus(revision.needs);
        debug_assert!(self.used.covers(self.leaving), "more is leaving {} than is on it", self.id);
        self.resident(service).wanted -= 1;
    }

    pub(super) fn release(&mut self, service: usize, revision: &Revision) {
        debug_assert!(self.leaving.covers(revision.needs), "a task on {} is dismissed before its release", self.id);
        debug_assert!(self.holds(service), "{} releases only what it holds", self.id);
        self.used = self.used.minus(revision.needs);
        self.leaving = self.leaving.minus(revision.needs);
        self.ports.retain(|port| !revision.sockets.contains(port));
        let Ok(index) = self.find(service) else { return };
        self.residents[index].present -= 1;
        if self.residents[index].present == 0 {
            self.residents.remove(index);
        }
    }
}

impl World {
    pub fn spot_of(&self, host: usize) -> Spot {
        Spot::new(self.hosts[host].zone, Some(host))
    }

    /// The tasks that ECS has on the books on an instance.
    pub fn tasks_on<'a>(&'a self, host: &'a Host) -> impl Iterator<Item = &'a Task> {
        host.tasks.iter().filter_map(|&(service, number)| self.services[service as usize].task(number))
    }
}
