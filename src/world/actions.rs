//! Carries out a scenario's actions.

use super::*;
use crate::scenario::{Effect, InstanceTarget, JobTarget, Scenario, TaskTarget};

/// What an action hit.
#[derive(Default)]
struct Hit {
    host: Option<usize>,
    task: Option<(usize, u32)>,
    count: u32,
}

impl World {
    pub(super) fn perform(&mut self, index: usize, effect: &Effect, scenario: &Scenario) {
        let happening = match self.apply(effect, scenario) {
            Ok(Hit { host, task, count }) => Happening::Action { index, host, task, count },
            Err(why) => {
                self.history.skipped.push((index, why));
                Happening::Skipped { index, why }
            }
        };
        self.happenings.push(happening);
        self.touch_all();
    }

    fn apply(&mut self, effect: &Effect, scenario: &Scenario) -> Result<Hit, Skip> {
        match effect {
            Effect::UpdateService(update) => self.update_service(self.existing(&update.service)?, update, scenario),
            Effect::CreateService(settings) => self.create_service(settings, scenario),
            Effect::StopDeployment { service } => self.stop_deployment(self.existing(service)?)?,
            Effect::StopTask(target) => {
                return self.hit_tasks(target, &|_| true, &|world, task| world.signal(task, StopReason::Manual));
            }
            Effect::CrashTask(target) => {
                let started = |task: &Task| task.status == Status::Running;
                return self.hit_tasks(target, &started, &|world, task| world.die(task, StopReason::Crashed));
            }
            Effect::MakeUnhealthy(target) => {
                return self
                    .hit_tasks(target, &|task| task.sick_at.is_none(), &|world, task| task.sick_at = Some(world.now));
            }
            Effect::ReclaimSpotTask(target) => {
                let on_spot = |task: &Task| task.capacity == Capacity::FargateSpot;
                return self.hit_tasks(target, &on_spot, &|world, task| world.signal(task, StopReason::SpotReclaimed));
            }
            Effect::SetSpotCapacity { available } => change(&mut self.spot_available, *available)?,
            Effect::SetBehavior { task_definition, behavior } => {
                self.behaviors.retain(|(key, _)| key != task_definition);
                self.behaviors.push((task_definition.clone(), *behavior));
            }
            Effect::SetLoad { service, cpu } => {
                let service = self.existing(service)?;
                self.services[service].held_load = Some(*cpu);
            }
            Effect::SetTraffic { service, requests_per_second } => {
                let service = self.existing(service)?;
                self.traffic_mut(service).requests_per_second = *requests_per_second;
            }
            Effect::AddInstance(instance) => {
                if !scenario.capacity_providers.is_empty() && instance.ids().any(|id| self.host_named(&id).is_some()) {
                    return Err(Skip::AlreadySo);
                }
                let first = self.add_instances(instance, scenario).ok_or(Skip::ZoneDown)?;
                return Ok(Hit { host: Some(first), task: None, count: instance.count() });
            }
            Effect::DrainInstance(target) => {
                return self.hit_host(target, &|world, host| world.set_status(host, HostStatus::Draining));
            }
            Effect::ActivateInstance(target) => {
                return self.hit_host(target, &|world, host| world.set_status(host, HostStatus::Active));
            }
            Effect::TerminateInstance(target) => {
                return self.hit_host(target, &|world, host| {
                    world.terminate(&|index, _| index == host, false);
                    Ok(())
                });
            }
            Effect::InterruptSpot(target) => {
                return self.hit_host(target, &|world, host| {
                    world.doom(host, SPOT_NOTICE);
                    Ok(())
                });
            }
            Effect::DisconnectAgent(target) => {
                return self.hit_host(target, &|world, host| world.set_agent_down(host, true));
            }
            Effect::ReconnectAgent(target) => {
                return self.hit_host(target, &|world, host| world.set_agent_down(host, false));
            }
            Effect::SetAttributes { instance, attributes } => {
                return self.hit_host(&InstanceTarget::instance(instance), &|world, host| {
                    std::rc::Rc::make_mut(&mut world.hosts[host].spec).declared.attributes = Some(attributes.clone());
                    Ok(())
                });
            }
            Effect::FailZone { zone, mode } => {
                let zone = self.zone_named(zone).ok_or(Skip::NoSuchZone)?;
                let mode = mode.unwrap_or_default();
                if self.zones[zone].outage == Some(mode) {
                    return Err(Skip::AlreadySo);
                }
                self.fail_zone(zone, mode);
            }
            Effect::RestoreZone { zone, .. } => {
                let zone = self.zone_named(zone).ok_or(Skip::NoSuchZone)?;
                self.zones[zone].outage.ok_or(Skip::AlreadySo)?;
                self.restore_zone(zone);
            }
            Effect::SendJob(target) => self.crew(target)?.queue += target.count(),
            Effect::FailNextRestart(target) => change(&mut self.crew(target)?.failing_restarts, target.count())?,
            Effect::BlindNextReading(target) => change(&mut self.crew(target)?.blind_readings, target.count())?,
        }
        Ok(Hit::default())
    }

    fn existing(&self, service: &str) -> Result<usize, Skip> {
        self.service_named(service).ok_or(Skip::NoSuchService)
    }

    fn crew(&mut self, target: &JobTarget) -> Result<&mut Crew, Skip> {
        let service = self.existing(&target.service)?;
        Ok(&mut self.services[service].crew)
    }

    fn hit_tasks(
        &mut self,
        target: &TaskTarget,
        suits: &dyn Fn(&Task) -> bool,
        edit: &dyn Fn(&mut Self, &mut Task),
    ) -> Result<Hit, Skip> {
        let (service, number) = match (&target.task, &target.service) {
            (Some(id), _) => {
                self.task_named(id).map(|(service, number)| (service, Some(number))).ok_or(Skip::NoSuchTask)?
            }
            (None, name) => (self.existing(name.as_deref().unwrap_or_default())?, None),
        };
        let alive = self.services[service].tasks.iter().filter(|task| task.stopping_at.is_none() && suits(task));
        let aimed = alive.filter(|task| number.map_or(task.status == Status::Running, |number| task.number == number));
        let numbers: Vec<u32> = aimed.map(|task| task.number).take(target.count.unwrap_or(1) as usize).collect();
        let first = *numbers.first().ok_or(Skip::NoSuchTask)?;
        self.each_task_of(service, &|task| numbers.binary_search(&task.number).is_ok(), edit);
        Ok(Hit { host: None, task: Some((service, first)), count: numbers.len() as u32 })
    }

    fn hit_host(
        &mut self,
        target: &InstanceTarget,
        edit: &dyn Fn(&mut Self, usize) -> Result<(), Skip>,
    ) -> Result<Hit, Skip> {
        let host = match (&target.instance, &target.busiest_for) {
            (Some(id), _) => self.host_named(id),
            (None, name) => self.busiest_host(self.existing(name.as_deref().unwrap_or_default())?),
        };
        let usable =
            |&host: &usize| !self.hosts[host].is_terminated() && self.hosts[host].status != HostStatus::Registering;
        let host = host.filter(usable).ok_or(Skip::NoSuchInstance)?;
        let count = self.hosts[host].task_count();
        edit(self, host)?;
        Ok(Hit { host: Some(host), task: None, count })
    }

    /// The instance that holds most of a service's tasks; of several, the first.
    pub fn busiest_host(&self, service: usize) -> Option<usize> {
        let load = |&host: &usize| self.hosts[host].wanted(service);
        (0..self.hosts.len()).rev().filter(|host| load(host) > 0).max_by_key(load)
    }

    fn set_status(&mut self, host: usize, status: HostStatus) -> Result<(), Skip> {
        change(&mut self.hosts[host].status, status)
    }

    pub(super) fn set_agent_down(&mut self, host: usize, down: bool) -> Result<(), Skip> {
        change(&mut self.hosts[host].agent_down, down)?;
        self.each_task_on(host, &|_, _| {});
        Ok(())
    }
}

fn change<T: PartialEq>(field: &mut T, value: T) -> Result<(), Skip> {
    if *field == value {
        return Err(Skip::AlreadySo);
    }
    *field = value;
    Ok(())
}
