//! When the checks are run, and when a task counts as healthy.

use super::verdict::{Health, container_verdict};
use super::{Change, Condition, Event, NEVER, News, Task, World};
use crate::scenario::Seconds;

/// With no checks at all, a task counts as healthy this long after RUNNING (HEALTH-1).
pub const UNCHECKED_WARM_UP: Seconds = 40;

impl World {
    /// Brings a RUNNING task's verdicts and condition up to date, and gives the second at which they may next change.
    pub(super) fn check_health(&mut self, task: &mut Task, started_at: Seconds) -> Seconds {
        let service = task.service();
        let age = self.now - started_at;
        let health_before = task.health;
        let target_before = task.target.health;
        let mut next_age = self.check_containers(task, started_at).min(self.check_target(task, age));

        let deployment = &self.services[service].deployments[task.deployment()];
        let has_checks = deployment.revision.has_checks();
        let has_target = deployment.target_group.is_some();
        let passing = match (has_checks, has_target) {
            (false, false) => task.is_initial || age >= UNCHECKED_WARM_UP,
            _ => {
                (!has_checks || task.health == Health::Healthy)
                    && (!has_target || task.target.health == Health::Healthy)
            }
        };
        if !has_checks && !has_target && !passing {
            next_age = UNCHECKED_WARM_UP;
        }
        let port = deployment.revision.port();
        let grace = self.services[service].spec.grace_period();
        let condition = match task.has_bad_verdict() {
            true if age >= grace => Condition::Unhealthy,
            true => {
                next_age = next_age.min(grace);
                Condition::Warming
            }
            false if passing && (task.stopped_at.is_none() || task.healthy_at.is_some()) => Condition::Healthy,
            false => Condition::Warming,
        };
        if condition == Condition::Unhealthy && task.condition != condition {
            let event = match task.target.health {
                Health::Unhealthy => Event::TargetUnhealthy { task: task.number, host: task.host(), port },
                _ => Event::ContainerUnhealthy(task.number),
            };
            self.emit(service, event);
        }
        let newly_bad =
            task.has_bad_verdict() && health_before != Health::Unhealthy && target_before != Health::Unhealthy;
        if newly_bad && condition == Condition::Warming {
            self.note(service, task.number, Change::Excused);
        }
        self.set_condition(task, condition);
        started_at.saturating_add(next_age)
    }

    fn set_condition(&mut self, task: &mut Task, condition: Condition) {
        if std::mem::replace(&mut task.condition, condition) == condition {
            return;
        }
        self.touch(task.service());
        let change = match condition {
            Condition::Unhealthy => Change::FailedChecks,
            Condition::Healthy if task.healthy_at.is_some() => Change::Recovered,
            Condition::Healthy => {
                task.healthy_at = Some(self.now);
                self.services[task.service()].news.push(News::Healthy { deployment: task.deployment() });
                Change::Healthy
            }
            _ => return,
        };
        self.note(task.service(), task.number, change);
    }

    /// Gives the age at which the verdict next changes.
    fn check_containers(&self, task: &mut Task, started_at: Seconds) -> Seconds {
        // DRAIN-8: with no word from the agent, health stays at the last report.
        if task.stopped_at.is_some() || !self.agent_reports(task) {
            return NEVER;
        }
        let deployment = &self.services[task.service()].deployments[task.deployment()];
        let sick = task.sick_at.map(|sick_at| sick_at.saturating_sub(started_at));
        let verdicts = deployment.revision.checks.iter().map(|&(check, own)| {
            container_verdict(
                check,
                own.unwrap_or(task.behavior).ready_after(),
                task.is_initial,
                sick,
                self.now - started_at,
            )
        });
        let unchecked =
            if sick.is_some() && deployment.target_group.is_none() { Health::Unhealthy } else { Health::Unknown };
        let (health, next_age) = verdicts.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or((unchecked, NEVER));
        task.health = health;
        next_age
    }

    /// Runs the load balancer's probe if one is due, and gives the age of the next one that could matter.
    fn check_target(&self, task: &mut Task, age: Seconds) -> Seconds {
        let Some(group) = self.services[task.service()].deployments[task.deployment()].target_group else {
            return NEVER;
        };
        let reachable = task.stopped_at.is_none() && !task.host().is_some_and(|host| self.hosts[host].cut_off);
        let ready = task.behavior.ready_after().filter(|_| reachable && task.sick_at.is_none());
        let passes = ready.is_some_and(|ready| age >= ready);
        if age > task.target.probed_at && age.is_multiple_of(group.interval()) {
            task.target.probed_at = age;
            task.target.probe(group, passes);
        }
        let next_probe = (age / group.interval() + 1) * group.interval();
        match task.target.health {
            _ if task.target.streak > 0 => next_probe,
            Health::Healthy if passes => NEVER,
            Health::Unhealthy => ready.map_or(NEVER, |ready| ready.max(next_probe)),
            _ => next_probe,
        }
    }
}
