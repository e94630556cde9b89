//! Instances coming and going: registration, draining, termination and zone outages.

use super::{Happening, Host, HostSpec, HostStatus, NEVER, StopReason, Task, World, Zone};
use crate::scenario::{CapacityProvider, Instance, InstanceStatus, Outage, Scenario, Seconds};
use std::rc::Rc;

/// DRAIN-6.
pub const SPOT_NOTICE: Seconds = 120;
/// DRAIN-5.
const MANAGED_DRAINING_LIMIT: Seconds = 48 * 3600;

impl World {
    /// Registers those of a declaration's instances whose zone is up, and gives the first.
    pub(super) fn add_instances(&mut self, declared: &Instance, scenario: &Scenario) -> Option<usize> {
        let mut providers = scenario.capacity_providers.iter();
        let group = providers.position(|provider| Some(&provider.name) == declared.capacity_provider.as_ref());
        let spec = Rc::new(HostSpec::new(declared, group));
        let zones = self.zones_for(declared);
        let first = self.hosts.len();
        for (id, &zone) in declared.ids().zip(zones.iter().cycle()) {
            let mut host = Host::new(&id, zone, spec.clone(), self.now);
            host.agent_down = declared.agent_connected == Some(false);
            if declared.status == Some(InstanceStatus::Draining) {
                host.status = HostStatus::Draining;
            }
            self.add_host(host);
        }
        (self.hosts.len() > first).then_some(first)
    }

    /// The zones that are up, of those that a declaration allows.
    fn zones_for(&mut self, declared: &Instance) -> Vec<usize> {
        let named = declared.zone.as_ref().map(|name| self.zone_named_or_new(name));
        self.open_zones(named).filter(|&zone| declared.may_be_in(&self.zones[zone].name)).collect()
    }

    fn add_host(&mut self, host: Host) {
        self.standing.push(self.hosts.len());
        self.hosts.push(host);
    }

    /// The instances in order, less most of those that are gone for good. Scaling can leave far more of those than
    /// there are running, so whatever is done often goes through this.
    pub fn standing(&self) -> impl DoubleEndedIterator<Item = (usize, &Host)> {
        self.standing.iter().map(|&index| (index, &self.hosts[index]))
    }

    fn zone_named_or_new(&mut self, name: &str) -> usize {
        self.zone_named(name).unwrap_or_else(|| {
            self.zones.push(Zone { name: name.to_owned(), outage: None });
            self.zones.len() - 1
        })
    }

    /// The zones that are up: all of them, or `only` that one.
    pub fn open_zones(&self, only: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.zones.len())
            .filter(move |&zone| self.zones[zone].outage.is_none() && only.is_none_or(|only| only == zone))
    }

    /// Launches instances of a capacity provider, each in the zone where the group has the fewest. They register
    /// after `boot` seconds. Gives how many it could launch.
    pub fn launch_instances(&mut self, group: usize, provider: &CapacityProvider, count: u32, boot: Seconds) -> u32 {
        self.launch_like(&Rc::new(HostSpec::new(&provider.instance, Some(group))), count, boot)
    }

    /// The same for any Auto Scaling group. One that has no provider is the instances of one declaration.
    pub(crate) fn launch_like(&mut self, spec: &Rc<HostSpec>, count: u32, boot: Seconds) -> u32 {
        let template = &spec.declared;
        let zones = self.zones_for(template);
        let mut sizes = vec![0u32; self.zones.len()];
        let is_member = |host: &Host| {
            if spec.group.is_some() { host.spec.group == spec.group } else { Rc::ptr_eq(&host.spec, spec) }
        };
        for host in self.hosts.iter().filter(|host| is_member(host) && !host.is_terminated()) {
            sizes[host.zone] += 1;
        }
        let number = |host: &Host| host.id.strip_prefix(&template.id)?.strip_prefix('-')?.parse::<u32>().ok();
        let last = u64::from(self.hosts.iter().filter_map(number).max().unwrap_or(0));
        for launched in 0..count {
            let Some(zone) = zones.iter().copied().min_by_key(|&zone| sizes[zone]) else { return launched };
            sizes[zone] += 1;
            let id = format!("{}-{}", template.id, last + 1 + u64::from(launched));
            let mut host = Host::new(&id, zone, spec.clone(), self.now);
            if boot > 0 {
                host.status = HostStatus::Registering;
                host.changes_at = self.now + boot;
                self.hosts_due_at = self.hosts_due_at.min(host.changes_at);
            }
            self.add_host(host);
            self.touch_all();
        }
        count
    }

    /// What the provider would launch, in each zone where it could. None of them is part of the world.
    pub fn prospects(&self, group: usize, provider: &CapacityProvider) -> Vec<Host> {
        let template = &provider.instance;
        let spec = Rc::new(HostSpec::new(template, Some(group)));
        let allowed = |&zone: &usize| template.may_be_in(&self.zones[zone].name);
        (0..self.zones.len())
            .filter(allowed)
            .map(|zone| Host::new(&template.id, zone, spec.clone(), self.now))
            .collect()
    }

    /// A capacity provider gives instances back: at once, or after draining them (DRAIN-5).
    pub fn release_instances(&mut self, released: &[usize], drain_first: bool) {
        for &index in released {
            let host = &mut self.hosts[index];
            host.releasing = true;
            let wait = if drain_first && host.task_count() > 0 { MANAGED_DRAINING_LIMIT } else { 0 };
            self.doom(index, wait);
        }
        let now = self.now;
        self.end_hosts(&|host| host.doomed_at <= now);
        self.advance_tasks();
    }

    /// Terminates instances together, and gives which they were. ECS knows at once of those that it gave back itself.
    fn end_hosts(&mut self, which: &dyn Fn(&Host) -> bool) -> Vec<usize> {
        let is_over = |host: &Host| !host.is_terminated() && which(host);
        let ended: Vec<usize> = self.standing().filter(|(_, host)| is_over(host)).map(|(index, _)| index).collect();
        if !ended.is_empty() {
            self.terminate_noticed_after(0, &|_, host| is_over(host) && host.releasing, false);
            self.terminate(&|_, host| is_over(host), false);
        }
        for &index in &ended {
            if self.hosts[index].releasing {
                self.notice_termination(index);
            }
        }
        ended
    }

    /// Drains an instance that will be terminated `after` this many seconds.
    pub(super) fn doom(&mut self, index: usize, after: Seconds) {
        let host = &mut self.hosts[index];
        host.status = HostStatus::Draining;
        host.doomed_at = host.doomed_at.min(self.now + after);
        self.hosts_due_at = self.hosts_due_at.min(host.doomed_at);
        self.touch_all();
    }

    /// The instances' tasks die at once, and ECS learns of it later (DRAIN-10).
    pub(super) fn terminate(&mut self, which: &dyn Fn(usize, &Host) -> bool, in_outage: bool) {
        self.terminate_noticed_after(self.timings.host_loss(), which, in_outage);
    }

    fn terminate_noticed_after(&mut self, delay: Seconds, which: &dyn Fn(usize, &Host) -> bool, in_outage: bool) {
        let noticed_at = self.now + delay;
        let mut hit = Vec::new();
        for &index in &self.standing {
            let host = &mut self.hosts[index];
            if which(index, host) && !host.is_terminated() {
                hit.push(index);
                host.unnoticed = true;
                host.in_outage = in_outage && !host.releasing && host.doomed_at == NEVER;
                host.terminated_at = Some(self.now);
                host.changes_at = noticed_at;
                host.doomed_at = NEVER;
                self.hosts_due_at = self.hosts_due_at.min(noticed_at);
            }
        }
        let lose = &|world: &mut Self, task: &mut Task| world.lose(task, noticed_at);
        match hit[..] {
            [] => {}
            [host] => self.each_task_on(host, lose),
            _ => self.each_task(&|task| task.host().is_some_and(|host| hit.binary_search(&host).is_ok()), lose),
        }
    }

    fn notice_termination(&mut self, index: usize) {
        let host = &mut self.hosts[index];
        host.unnoticed = false;
        host.changes_at = NEVER;
        // An instance whose agent was already silent is never deregistered (DRAIN-10).
        if !host.is_silent() {
            host.status = HostStatus::Inactive;
        }
    }

    pub(super) fn fail_zone(&mut self, zone: usize, mode: Outage) {
        self.zones[zone].outage = Some(mode);
        match mode {
            Outage::Terminated => self.terminate(&|_, host| host.zone == zone, true),
            Outage::Unreachable => {
                let standing = self.hosts.iter_mut().filter(|host| host.zone == zone && !host.is_terminated());
                standing.for_each(|host| host.cut_off = true);
            }
        }
        let here = |task: &Task| task.spot.is_some_and(|spot| spot.zone() == zone);
        let noticed_at = self.now + self.timings.host_loss();
        self.each_task(&|task| here(task) && task.capacity.is_fargate(), &|world, task| world.lose(task, noticed_at));
        self.revisit(&here);
    }

    pub(super) fn restore_zone(&mut self, zone: usize) {
        self.zones[zone].outage = None;
        for host in self.hosts.iter_mut().filter(|host| host.zone == zone) {
            if host.in_outage {
                let earlier_seconds = host.seconds_up(self.now);
                // ECS may not have noticed yet that its tasks are gone.
                let tasks = std::mem::take(&mut host.tasks);
                *host = Host { earlier_seconds, tasks, ..Host::new(&host.id, zone, host.spec.clone(), self.now) };
            } else if !host.is_terminated() {
                host.cut_off = false;
            }
        }
        self.revisit(&|task| task.spot.is_some_and(|spot| spot.zone() == zone));
    }

    pub(super) fn advance_hosts(&mut self) {
        if self.hosts_due_at > self.now {
            return;
        }
        self.touch_all();
        let now = self.now;
        for index in self.end_hosts(&|host| host.doomed_at <= now || (host.releasing && host.task_count() == 0)) {
            let released = self.hosts[index].releasing;
            self.happenings.push(if released {
                Happening::HostReleased(index)
            } else {
                Happening::HostReclaimed(index)
            });
        }
        for position in 0..self.standing.len() {
            let index = self.standing[position];
            let host = &mut self.hosts[index];
            if host.changes_at <= self.now && host.unnoticed {
                self.notice_termination(index);
            } else if host.changes_at <= self.now {
                host.status = HostStatus::Active;
                host.changes_at = NEVER;
                self.happenings.push(Happening::HostRegistered(index));
            }
        }
        self.standing.retain(|&index| {
            let host = &self.hosts[index];
            !host.is_terminated() || host.unnoticed || host.in_outage
        });
        self.hosts_due_at = self.standing().map(|(_, host)| host.changes_at.min(host.doomed_at)).min().unwrap_or(NEVER);
    }

    fn lose(&mut self, task: &mut Task, noticed_at: Seconds) {
        task.noticed_at = task.noticed_at.min(noticed_at);
        self.die(task, StopReason::HostLost);
    }
}
