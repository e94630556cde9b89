//! Actions. One that names something that never exists is an error; one that comes too early or too late is skipped
//! when the run gets there.

use super::{Checked, Checker, cluster, range, require, task, unknown};
use crate::say;
use crate::scenario::{Effect, InstanceTarget, Path, TaskTarget, limits};

impl Checker<'_> {
    pub(super) fn actions(&mut self, order: &[usize], root: &Path) -> Checked {
        let actions = &self.scenario.actions;
        for &index in order {
            let path = &root.item(index);
            range(Some(actions[index].at), 0, limits::UNTIL_SECONDS, path, "at")?;
            match &actions[index].effect {
                Effect::CreateService(service) => self.new_service(service, path)?,
                Effect::AddInstance(instance) => self.new_instances(instance, path)?,
                _ => {}
            }
        }
        order.iter().try_for_each(|&index| self.effect(&actions[index].effect, &root.item(index)))
    }

    fn effect(&mut self, effect: &Effect, path: &Path) -> Checked {
        match effect {
            Effect::AddInstance(_) | Effect::SetSpotCapacity { .. } => Ok(()),
            Effect::CreateService(service) => {
                // The run skips the updates that came earlier, so the later ones must not build on them.
                if let Some(tracked) = self.services.get_mut(&service.service_name) {
                    tracked.spec.clone_from(service);
                }
                Ok(())
            }
            Effect::UpdateService(update) => self.update(update, path),
            Effect::StopDeployment { service } => self.service(service, path, "service").map(drop),
            Effect::StopTask(target)
            | Effect::CrashTask(target)
            | Effect::MakeUnhealthy(target)
            | Effect::ReclaimSpotTask(target) => self.task_target(target, path),
            Effect::SetBehavior { task_definition, behavior } => {
                self.definition(task_definition, path)?;
                task::behavior(behavior, path)
            }
            Effect::SetLoad { service, .. } => {
                let scaled = self.service(service, path, "service")?.auto_scaling.is_some();
                require(scaled, path, "service", || say!("problem.not_scaled", service = service))
            }
            Effect::SetTraffic { service, requests_per_second } => {
                self.service(service, path, "service")?;
                range(Some(*requests_per_second), 0, limits::REQUESTS_PER_SECOND, path, "requestsPerSecond")
            }
            Effect::DrainInstance(target)
            | Effect::ActivateInstance(target)
            | Effect::TerminateInstance(target)
            | Effect::InterruptSpot(target)
            | Effect::DisconnectAgent(target)
            | Effect::ReconnectAgent(target) => self.instance_target(target, path),
            Effect::SetAttributes { instance, attributes } => {
                self.instance(instance, path)?;
                cluster::attributes(attributes, path)
            }
            Effect::FailZone { zone, .. } | Effect::RestoreZone { zone, .. } => self.zone(zone, path),
            Effect::SendJob(target) | Effect::FailNextRestart(target) | Effect::BlindNextReading(target) => {
                let has_jobs = self.service(&target.service, path, "service")?.jobs.is_some();
                require(has_jobs, path, "service", || say!("problem.no_jobs", service = &target.service))?;
                range(target.count, matches!(effect, Effect::SendJob(_)).into(), limits::JOBS, path, "count")
            }
        }
    }

    fn task_target(&self, target: &TaskTarget, path: &Path) -> Checked {
        range(target.count, 1, limits::TASKS_PER_SERVICE, path, "count")?;
        match (&target.task, &target.service) {
            (Some(_), None) => require(target.count.is_none(), path, "count", || say!("problem.task_target")),
            (None, Some(service)) => self.service(service, path, "service").map(drop),
            _ => Err(path.problem(say!("problem.task_target")).into()),
        }
    }

    fn instance_target(&self, target: &InstanceTarget, path: &Path) -> Checked {
        match (&target.instance, &target.busiest_for) {
            (Some(id), None) => self.instance(id, path),
            (None, Some(service)) => self.service(service, path, "busiestFor").map(drop),
            _ => Err(path.problem(say!("problem.instance_target")).into()),
        }
    }

    fn instance(&self, id: &str, path: &Path) -> Checked {
        let prefix = id.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok()).map(|(prefix, _)| prefix);
        let launchable = self.scenario.capacity_providers.iter().any(|provider| Some(&*provider.instance.id) == prefix);
        if launchable || self.instances.contains_key(id) {
            return Ok(());
        }
        Err(unknown(say!("kind.instance"), id, self.instances.keys(), path.field("instance")).into())
    }
}
