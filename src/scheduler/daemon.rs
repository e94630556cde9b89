//! The plan for a DAEMON service: one task on each instance that should have one (DAEMON-1 to DAEMON-6).

use super::{Hold, LaunchOrder, Observation, Plan, Seen};
use crate::world::{Condition, LaunchReason, RolloutState, StopReason};

pub(super) fn plan(seen: &Observation, plan: &mut Plan) {
    let host = |task: &Seen| task.host().map(|host| seen.hosts[host]);
    let belongs = |task: &Seen| host(task).is_some_and(|host| host.belongs);
    let staying = |task: &Seen| belongs(task) && !task.draining;
    plan.stop(seen, StopReason::DaemonMismatch, u32::MAX, &|task| !belongs(task));
    plan.stop(seen, StopReason::DaemonLast, u32::MAX, &|task| {
        belongs(task) && task.draining && host(task).is_some_and(|host| !host.awaits_replicas)
    });
    if seen.rollout == RolloutState::Failed {
        return;
    }

    // With a maximum of 100%, a task must go before its successor can start.
    let healthy = |task: &Seen| staying(task) && task.is(Condition::Healthy);
    plan.stop(seen, StopReason::Rollout, u32::MAX, &|task| task.old && staying(task) && !healthy(task));
    let spare = seen.count(healthy).saturating_sub(seen.census.floor);
    let outdated = seen.count(|task| task.old && healthy(task));
    if plan.stop(seen, StopReason::Rollout, spare, &|task| task.old && healthy(task)) < outdated {
        plan.hold = Some(Hold::Ceiling);
    }
    if plan.stops.is_empty() && !seen.tasks.iter().any(Seen::is_making_room) {
        plan.stop(seen, StopReason::MakeRoom, 1, &|task| staying(task) && task.is(Condition::Unhealthy));
    }

    let throttle = plan.memory.throttle(seen.primary, seen.now);
    let vacant = |only_with_room: bool| {
        let hosts =
            (0..seen.hosts.len()).filter(|&host| seen.hosts[host].vacant && (seen.hosts[host].fits || !only_with_room));
        let hosts: Vec<usize> = hosts.collect();
        LaunchOrder {
            reason: LaunchReason::Daemon,
            count: hosts.len() as u32,
            deployment: seen.primary,
            within: Some(hosts),
        }
    };
    // One full instance must not keep the daemon off the others (DAEMON-5).
    if !throttle.is_some_and(|throttle| throttle.by_placement) || plan.launch(seen.now, vacant(true), None) == 0 {
        plan.launch(seen.now, vacant(false), throttle);
    }
}
