//! A host whose workers have taken all of its memory (WATCH-3).

use super::*;

impl World {
    /// What the workers on each instance hold together at a second, if they go on as they are.
    pub fn memory_in_use(&self, at: Seconds) -> Vec<u64> {
        let mut totals = vec![0; self.hosts.len()];
        for service in &self.services {
            for worker in &service.crew.workers {
                worker.host.inspect(|&host| totals[host] += u64::from(worker.mb(at)));
            }
        }
        totals
    }

    /// The workers whose machine is at its limit at a second, each with its service and the machine's total.
    fn overloaded(&self, at: Seconds) -> Vec<(usize, Worker, u64)> {
        let (totals, mut found) = (self.memory_in_use(at), Vec::new());
        for (index, service) in self.services.iter().enumerate() {
            let limit = service.spec.jobs.as_ref().map_or(0, |jobs| jobs.host_limit());
            for worker in &service.crew.workers {
                let total = worker.host.map_or(worker.mb(at).into(), |host| totals[host]);
                if total >= limit.into() && worker.activity != Activity::Frozen {
                    found.push((index, *worker, total));
                }
            }
        }
        found
    }

    /// The next second at which a host is exhausted, or else `latest`. Until then memory only rises.
    pub(super) fn next_exhaustion(&self, latest: Seconds) -> Seconds {
        if self.overloaded(latest).is_empty() {
            return latest;
        }
        let (mut safe, mut exhausted) = (self.now, latest);
        while safe + 1 < exhausted {
            let middle = safe.midpoint(exhausted);
            if self.overloaded(middle).is_empty() { safe = middle } else { exhausted = middle }
        }
        exhausted
    }

    /// The running jobs fail and the agent falls silent, so the scheduler replaces nothing (DRAIN-8). On Fargate the
    /// task crashes instead.
    pub(super) fn exhaust_hosts(&mut self) {
        let mut hit = vec![false; self.hosts.len()];
        for (service, worker, total_mb) in self.overloaded(self.now) {
            match worker.host {
                Some(host) if std::mem::replace(&mut hit[host], true) => continue,
                Some(host) => _ = self.set_agent_down(host, true),
                None => self.each_task_of(service, &|task| task.number == worker.task, &|world, task| {
                    world.die(task, StopReason::Crashed)
                }),
            }
            self.log(service, &worker, Deed::Exhausted { host: worker.host, total_mb });
        }
        for service in 0..self.services.len() {
            self.each_worker(service, &|world, worker| {
                worker.host.map_or(!world.services[service].is_running(worker.task), |host| hit[host]).then(|| {
                    worker.kept_mb = worker.mb(world.now);
                    match std::mem::replace(&mut worker.activity, Activity::Frozen) {
                        Activity::Working { .. } => Deed::JobFailed { exhausted: true },
                        _ => Deed::Noted,
                    }
                })
            });
        }
        self.advance_tasks();
    }
}
