//! Workers taking jobs, leaking memory and exhausting their hosts (WATCH-3).

use super::*;

impl Service {
    /// Whether the gate keeps jobs from this idle worker (WATCH-4).
    pub fn gate_is_shut(&self, worker: &Worker) -> bool {
        self.spec.watchdog.is_some_and(|rule| rule.gates() && worker.kept_mb > rule.limit())
    }

    pub fn worker(&self, task: u32) -> Option<&Worker> {
        self.crew.workers.binary_search_by_key(&task, |worker| worker.task).ok().map(|index| &self.crew.workers[index])
    }

    /// Whether a task is RUNNING in truth, whatever ECS believes.
    pub fn is_running(&self, task: u32) -> bool {
        self.task(task).is_some_and(|task| task.true_status() == Status::Running)
    }

    fn takes_job(&self, worker: &Worker) -> bool {
        worker.is_idle() && !self.gate_is_shut(worker)
    }

    fn base_mb(&self) -> u32 {
        self.spec.jobs.as_ref().map_or(0, |jobs| jobs.base())
    }
}

impl World {
    pub fn has_jobs(&self) -> bool {
        self.services.iter().any(|service| service.spec.jobs.is_some())
    }

    /// Writes down what a worker has just done.
    pub fn log(&mut self, service: usize, worker: &Worker, deed: Deed) {
        let record = &mut self.services[service];
        let cools_at = record.spec.watchdog.map_or(0, |rule| worker.cools_at(&rule));
        let mb = worker.mb(self.now);
        let working = worker.is_working();
        let entry = Entry { at: self.now, service, task: worker.task, mb, cools_at, working, deed };
        record.crew.tally.count(deed);
        self.history.log.push(entry);
        // The watchdog's look tells of its own deeds.
        if !matches!(deed, Deed::Noted | Deed::Left | Deed::Skipped { .. } | Deed::RestartBegan { .. }) {
            self.happenings.push(Happening::Worker(entry));
        }
    }

    /// Edits each of a service's workers, and logs the deed that the edit gives.
    pub(super) fn each_worker(&mut self, service: usize, edit: &dyn Fn(&mut Self, &mut Worker) -> Option<Deed>) {
        for index in 0..self.services[service].crew.workers.len() {
            let mut worker = self.services[service].crew.workers[index];
            if let Some(deed) = edit(self, &mut worker) {
                self.log(service, &worker, deed);
            }
            self.services[service].crew.workers[index] = worker;
        }
    }

    /// Brings a service's workers into line with its RUNNING tasks.
    fn muster(&mut self, service: usize) {
        let mut known = std::mem::take(&mut self.services[service].crew.workers).into_iter().peekable();
        for index in 0..=self.services[service].tasks.len() {
            let task = self.services[service].tasks.get(index);
            if task.is_some_and(|task| task.true_status() != Status::Running) {
                continue;
            }
            // Past the last task, whoever remains has left.
            let (number, host) = task.map_or((u32::MAX, None), |task| (task.number, task.host()));
            while let Some(gone) = known.next_if(|worker| worker.task < number) {
                if gone.is_working() {
                    self.log(service, &gone, Deed::JobFailed { exhausted: false });
                }
                self.log(service, &Worker { last_restart: None, ..gone }, Deed::Left);
            }
            if number < u32::MAX {
                let worker = known.next_if(|worker| worker.task == number).unwrap_or_else(|| {
                    let kept_mb = self.services[service].base_mb();
                    let activity = Activity::Idle;
                    let new = Worker { task: number, host, kept_mb, activity, last_restart: None, held: false };
                    self.log(service, &new, Deed::Noted);
                    new
                });
                self.services[service].crew.workers.push(worker);
            }
        }
    }

    /// The first half of a second: jobs finish, restarts finish and jobs arrive.
    pub(super) fn advance_workers(&mut self) {
        let now = self.now;
        for service in 0..self.services.len() {
            if self.services[service].spec.jobs.is_none() {
                continue;
            }
            self.muster(service);
            self.each_worker(service, &|world, worker| world.finish(service, worker));
            let record = &mut self.services[service];
            if record.crew.arrives_at <= now {
                let count = record.spec.arrivals.count_at(now);
                record.crew.queue += count;
                record.crew.arrives_at = record.spec.arrivals.next_after(now);
                let queue = record.crew.queue;
                if count > 0
                    && queue as usize > record.crew.workers.iter().filter(|each| record.takes_job(each)).count()
                {
                    self.happenings.push(Happening::JobQueued { service, queue });
                }
            }
        }
        self.exhaust_hosts();
    }

    fn finish(&self, service: usize, worker: &mut Worker) -> Option<Deed> {
        let (deed, fresh) = match worker.activity {
            Activity::Working { until, .. } if until <= self.now => (Deed::JobSucceeded, false),
            Activity::Restarting { until, ok } if until <= self.now => (Deed::RestartEnded { ok }, ok),
            // An agent that answers again stands for a reboot.
            Activity::Frozen if !self.hosts[worker.host?].agent_down => (Deed::Noted, true),
            _ => return None,
        };
        worker.kept_mb = if fresh { self.services[service].base_mb() } else { worker.mb(self.now) };
        worker.activity = Activity::Idle;
        if let Some(restart) = &mut worker.last_restart {
            restart.progress = match (deed, restart.progress) {
                (Deed::RestartEnded { ok: false }, _) => Progress::Failed,
                (Deed::JobSucceeded, Progress::NoJobYet) => Progress::JobDone,
                (_, same) => same,
            };
        }
        Some(deed)
    }

    /// Begins to restart the worker at `index` of its crew. Its task stays RUNNING.
    pub fn restart_worker(&mut self, service: usize, index: usize, seconds: Seconds) {
        let crew = &mut self.services[service].crew;
        let ok = crew.failing_restarts == 0;
        let estimated = crew.blind_readings > 0;
        crew.failing_restarts -= u32::from(!ok);
        crew.blind_readings -= u32::from(estimated);
        let worker = Worker {
            activity: Activity::Restarting { until: self.now + seconds, ok },
            last_restart: Some(Restart { at: self.now, progress: Progress::NoJobYet }),
            held: false,
            ..crew.workers[index]
        };
        crew.workers[index] = worker;
        self.log(service, &worker, Deed::RestartBegan { estimated });
    }

    /// The last thing in a second: idle workers take the jobs that wait.
    pub fn start_jobs(&mut self) {
        let now = self.now;
        let mut due_at = NEVER;
        for service in 0..self.services.len() {
            let Some(jobs) = &self.services[service].spec.jobs else { continue };
            let until = now + jobs.duration();
            let leak_mb = jobs.leak_mb_per_job.unwrap_or(0);
            self.muster(service);
            self.each_worker(service, &|world, worker| {
                let record = &mut world.services[service];
                (record.crew.queue > 0 && record.takes_job(worker)).then(|| {
                    record.crew.queue -= 1;
                    worker.activity = Activity::Working { since: now, until, leak_mb };
                    worker.held = false;
                    Deed::JobStarted
                })
            });
            let crew = &self.services[service].crew;
            due_at = due_at.min(crew.arrives_at);
            for worker in &crew.workers {
                if let Activity::Working { until, .. } | Activity::Restarting { until, .. } = worker.activity {
                    due_at = due_at.min(until);
                }
            }
        }
        self.workers_due_at = self.next_exhaustion(due_at);
    }
}
