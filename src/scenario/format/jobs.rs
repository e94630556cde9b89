//! Workers that leak memory, and the watchdog that restarts them. Neither is part of ECS.

use super::Seconds;
use crate::scenario::read::record;

record! {
    /// Makes each RUNNING task a worker that takes one job at a time. An update may leave out any field.
    #[derive(Default)]
    pub struct Jobs {
        /// The second at which each job joins the queue.
        pub arrivals: Option<Vec<Seconds>>,
        /// More jobs, at seeded random times: this many an hour on average. Default 0.
        pub per_hour: Option<u32>,
        /// The time that one job takes. Required.
        pub duration_seconds: Option<Seconds>,
        /// A worker's memory after a start or a successful restart. Required.
        pub base_mb: Option<u32>,
        /// Gained evenly over a job, and kept. Required.
        pub leak_mb_per_job: Option<u32>,
        /// An instance is exhausted when its workers together reach this. Required.
        pub host_limit_mb: Option<u32>,
    }

    /// Restarts a worker that holds too much memory.
    #[derive(Copy, Default)]
    pub struct Watchdog {
        /// It acts above this. Default 40000.
        pub limit_mb: Option<u32>,
        /// It looks at multiples of this. Default 60.
        pub poll_seconds: Option<Seconds>,
        /// The time that a restart takes. Default 30.
        pub restart_seconds: Option<Seconds>,
        /// The wait before another restart, from the start of the last. Default 600.
        pub cooldown_seconds: Option<Seconds>,
        /// The wait instead, once the last restart has succeeded and a job has finished since. Default none.
        pub cooldown_after_progress_seconds: Option<Seconds>,
        /// It also looks before each job, and holds the job while memory is over the limit. Default false.
        pub gate_jobs: Option<bool>,
    }

    pub struct JobTarget {
        pub service: String,
        /// Default 1.
        pub count: Option<u32>,
    }
}

impl Jobs {
    pub fn arrivals(&self) -> &[Seconds] {
        self.arrivals.as_deref().unwrap_or_default()
    }

    pub fn duration(&self) -> Seconds {
        self.duration_seconds.unwrap_or(1)
    }

    pub fn base(&self) -> u32 {
        self.base_mb.unwrap_or(0)
    }

    pub fn host_limit(&self) -> u32 {
        self.host_limit_mb.unwrap_or(u32::MAX)
    }

    /// Takes from `old` whatever is left out.
    pub(in crate::scenario) fn fill_from(&mut self, old: &Self) {
        self.arrivals = self.arrivals.take().or_else(|| old.arrivals.clone());
        self.per_hour = self.per_hour.or(old.per_hour);
        self.duration_seconds = self.duration_seconds.or(old.duration_seconds);
        self.base_mb = self.base_mb.or(old.base_mb);
        self.leak_mb_per_job = self.leak_mb_per_job.or(old.leak_mb_per_job);
        self.host_limit_mb = self.host_limit_mb.or(old.host_limit_mb);
    }
}

impl Watchdog {
    pub fn limit(&self) -> u32 {
        self.limit_mb.unwrap_or(40_000)
    }

    pub fn poll(&self) -> Seconds {
        self.poll_seconds.unwrap_or(60)
    }

    pub fn restart(&self) -> Seconds {
        self.restart_seconds.unwrap_or(30)
    }

    pub fn cooldown(&self) -> Seconds {
        self.cooldown_seconds.unwrap_or(600)
    }

    pub fn gates(&self) -> bool {
        self.gate_jobs == Some(true)
    }

    pub(in crate::scenario) fn over(self, old: Self) -> Self {
        Self {
            limit_mb: self.limit_mb.or(old.limit_mb),
            poll_seconds: self.poll_seconds.or(old.poll_seconds),
            restart_seconds: self.restart_seconds.or(old.restart_seconds),
            cooldown_seconds: self.cooldown_seconds.or(old.cooldown_seconds),
            cooldown_after_progress_seconds: self
                .cooldown_after_progress_seconds
                .or(old.cooldown_after_progress_seconds),
            gate_jobs: self.gate_jobs.or(old.gate_jobs),
        }
    }
}

impl JobTarget {
    pub fn new(service: &str, count: Option<u32>) -> Self {
        Self { service: service.to_owned(), count }
    }

    pub fn count(&self) -> u32 {
        self.count.unwrap_or(1)
    }
}
