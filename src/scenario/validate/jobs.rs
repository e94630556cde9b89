//! A service's jobs and its watchdog.

use super::{Checked, at_most, range, require};
use crate::say;
use crate::scenario::limits::{JOBS, MEMORY_MB, UNTIL_SECONDS};
use crate::scenario::{Path, Service};

pub(super) fn check(service: &Service, owner: &Path) -> Checked {
    let Some(jobs) = &service.jobs else {
        let cause = || say!("problem.no_jobs", service = &service.service_name);
        return require(service.watchdog.is_none(), owner, "watchdog", cause);
    };
    let path = &owner.field("jobs");
    for (value, least, most, name) in [
        (jobs.duration_seconds, 1, UNTIL_SECONDS, "durationSeconds"),
        (jobs.base_mb, 0, MEMORY_MB, "baseMb"),
        (jobs.leak_mb_per_job, 0, MEMORY_MB, "leakMbPerJob"),
        (jobs.host_limit_mb, 1, MEMORY_MB, "hostLimitMb"),
    ] {
        require(value.is_some(), owner, "jobs", || say!("problem.missing", field = name))?;
        range(value, least, most, path, name)?;
    }
    at_most(jobs.arrivals().len(), JOBS as usize, path, "arrivals")?;
    range(jobs.arrivals().iter().copied().max(), 0, UNTIL_SECONDS, path, "arrivals")?;
    range(jobs.per_hour, 0, 3600, path, "perHour")?;
    let (rule, path) = (service.watchdog.unwrap_or_default(), &owner.field("watchdog"));
    range(rule.limit_mb, 0, MEMORY_MB, path, "limitMb")?;
    range(rule.poll_seconds, 1, UNTIL_SECONDS, path, "pollSeconds")?;
    range(rule.restart_seconds, 1, UNTIL_SECONDS, path, "restartSeconds")?;
    range(rule.cooldown_seconds, 0, UNTIL_SECONDS, path, "cooldownSeconds")?;
    range(rule.cooldown_after_progress_seconds, 0, UNTIL_SECONDS, path, "cooldownAfterProgressSeconds")
}
