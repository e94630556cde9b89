//! Instances coming and going: registration, draining, termination and zone outages.

use super::{Happening, Host, HostSpec, HostStatus, NEVER, StopReason, World, Zone};
use crate::scenario::{CapacityProvider, Instance, Outage, Scenario, Seconds};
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
        let named = declared.zone.as_ref().map(|name| self.zone_named_or_new(name));
        let zones: Vec<usize> = self.open_zones(named).collect();
        let first = self.hosts.len();
        for (id, &zone) in declared.ids().zip(zones.iter().cycle()) {
            self.hosts.push(Host::new(&id, zone, spec.clone(), self.now));
        }
        (self.hosts.len() > first).then_some(first)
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
        let template = &provider.instance;
        let spec = Rc::new(HostSpec::new(template, Some(group)));
        let named = template.zone.as_ref().map(|name| self.zone_named_or_new(name));
        let mut sizes = vec![0u32; self.zones.len()];
        for host in self.hosts.iter().filter(|host| host.spec.group == Some(group) && !host.is_terminated()) {
            sizes[host.zone] += 1;
        }
        let number = |host: &Host| host.id.strip_prefix(&template.id)?.strip_prefix('-')?.parse::<u32>().ok();
        let last = u64::from(self.hosts.iter().filter_map(number).max().unwrap_or(0));
        for launched in 0..count {
            let Some(zone) = self.open_zones(named).min_by_key(|&zone| sizes[zone]) else { return launched };
            sizes[zone] += 1;
            let id = format!("{}-{}", template.id, last + 1 + u64::from(launched));
            let mut host = Host::new(&id, zone, spec.clone(), self.now);
            if boot > 0 {
                (host.status, host.changes_at) = (HostStatus::Registering, self.now + boot);
                self.hosts_due_at = self.hosts_due_at.min(host.changes_at);
            }
            self.hosts.push(host);
            self.version += 1;
        }
        count
    }

    /// A capacity provider gives instances back: at once, or after draining them (DRAIN-5).
    pub fn release_instances(&mut self, released: &[usize], drain_first: bool) {
        let mut at_once = vec![false; self.hosts.len()];
        for &index in released {
            self.hosts[index].releasing = true;
            if drain_first && self.hosts[index].task_count() > 0 {
                self.doom(index, MANAGED_DRAINING_LIMIT);
            } else {
                at_once[index] = true;
            }
        }
        self.terminate(&|index, _| at_once[index], false);
        released.iter().filter(|&&index| at_once[index]).for_each(|&index| self.notice_termination(index));
        self.advance_tasks();
    }

    /// Drains an instance that will be terminated `after` this many seconds.
    pub(super) fn doom(&mut self, index: usize, after: Seconds) {
        let host = &mut self.hosts[index];
        host.status = HostStatus::Draining;
        host.doomed_at = host.doomed_at.min(self.now + after);
        self.hosts_due_at = self.hosts_due_at.min(host.doomed_at);
        self.version += 1;
    }

    /// The instances' tasks die at once, and ECS learns of it later (DRAIN-10).
    pub(super) fn terminate(&mut self, which: &dyn Fn(usize, &Host) -> bool, in_outage: bool) {
        let noticed_at = self.now + self.timings.host_loss();
        let mut hit = vec![false; self.hosts.len()];
        for (index, host) in self.hosts.iter_mut().enumerate() {
            if which(index, host) && !host.is_terminated() {
                hit[index] = true;
                host.unnoticed = true;
                host.in_outage = in_outage && !host.releasing && host.doomed_at == NEVER;
                (host.terminated_at, host.changes_at, host.doomed_at) = (Some(self.now), noticed_at, NEVER);
                self.hosts_due_at = self.hosts_due_at.min(noticed_at);
            }
        }
        self.lose_tasks(&|task| task.host().is_some_and(|host| hit[host]));
    }

    fn notice_termination(&mut self, index: usize) {
        let host = &mut self.hosts[index];
        (host.unnoticed, host.changes_at) = (false, NEVER);
        // An instance whose agent was already silent is never deregistered (DRAIN-10).
        if !(host.agent_down || host.cut_off) {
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
        let here = |task: &super::Task| task.spot.is_some_and(|spot| spot.zone() == zone);
        self.lose_tasks(&|task| here(task) && task.capacity.is_fargate());
        self.revisit(&here);
    }

    pub(super) fn restore_zone(&mut self, zone: usize) {
        self.zones[zone].outage = None;
        for host in self.hosts.iter_mut().filter(|host| host.zone == zone) {
            if host.in_outage {
                let earlier_seconds = host.seconds_up(self.now);
                *host = Host { earlier_seconds, ..Host::new(&host.id, zone, host.spec.clone(), self.now) };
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
        self.version += 1;
        for index in 0..self.hosts.len() {
            let host = &self.hosts[index];
            if host.releasing && !host.is_terminated() && (host.task_count() == 0 || host.doomed_at <= self.now) {
                self.release_instances(&[index], false);
                self.happenings.push(Happening::HostReleased(index));
            } else if host.doomed_at <= self.now {
                self.terminate(&|host, _| host == index, false);
                self.happenings.push(Happening::HostReclaimed(index));
            }
            let host = &mut self.hosts[index];
            if host.changes_at <= self.now && host.unnoticed {
                self.notice_termination(index);
            } else if host.changes_at <= self.now {
                (host.status, host.changes_at) = (HostStatus::Active, NEVER);
                self.happenings.push(Happening::HostRegistered(index));
            }
        }
        self.hosts_due_at = self.hosts.iter().map(|host| host.changes_at.min(host.doomed_at)).min().unwrap_or(NEVER);
    }

    fn lose_tasks(&mut self, which: &dyn Fn(&super::Task) -> bool) {
        let noticed_at = self.now + self.timings.host_loss();
        self.each_task(which, &|world, task| {
            task.noticed_at = task.noticed_at.min(noticed_at);
            world.die(task, StopReason::HostLost);
        });
    }
}
