//! Why a pass does nothing, or no more.

use super::reasons::miss_clause;
use super::{Cited, host_arg, rollouts, service_arg, zone_counts};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scheduler::{Hold, LAUNCHES_PER_MINUTE, Pass, Skew};
use crate::world::World;

pub(super) fn held(world: &World, pass: &Pass) -> Cited {
    let Some(hold) = pass.plan.hold else { return (say!("hold.nothing"), "") };
    let seen = &pass.observation;
    let census = &seen.census;
    let service = service_arg(world, seen.service);
    let zones = zone_counts(seen);
    let desired = census.desired;
    let floor = census.floor;
    let ceiling = census.ceiling;
    let counts_where_up = || seen.zones.iter().filter(|zone| world.zones[zone.0].outage.is_none()).map(|zone| zone.1);
    let even_where_up = || counts_where_up().max() <= counts_where_up().min().map(|least| least + 1);
    match hold {
        Hold::Steady => (say!("hold.steady", service = service, n = desired), "LOOP-3"),
        // A zone that is down is empty for a reason that needs no remark.
        Hold::Skewed(Skew::Off) if even_where_up() => (say!("hold.steady", service = service, n = desired), "LOOP-3"),
        Hold::Skewed(Skew::Off) => (say!("hold.skew_off", service = service, zones = zones), "PLACE-19"),
        Hold::Skewed(Skew::Ineligible) => (say!("hold.skew_ineligible", zones = zones), "AZ-3"),
        Hold::Skewed(Skew::NextCheck(at)) => {
            (say!("hold.skew_check", zones = zones, wait = Arg::Duration(at - seen.now)), "AZ-10")
        }
        Hold::Skewed(Skew::NoHeadroom) => (say!("hold.skew_headroom", zones = zones, ceiling = ceiling), "AZ-10"),
        Hold::Skewed(Skew::NoPlace) => (say!("hold.skew_place", zones = zones), "AZ-8"),
        Hold::Starting => (say!("hold.starting", service = service, n = census.starting + census.warming), "LOOP-5"),
        Hold::Stopping => (say!("hold.stopping", service = service, n = census.stopping), "TASK-7"),
        Hold::Replacing => (say!("hold.replacing", service = service), "HEALTH-1"),
        Hold::AwaitingCapacity => {
            (say!("hold.capacity", service = service, n = seen.count(|task| task.spot.is_none())), "CAP-4")
        }
        Hold::Throttled(throttle) => {
            let pause = Arg::Duration(throttle.pause());
            let n = throttle.rounds;
            let sentence = match throttle.by_placement {
                true => {
                    let why = match throttle.nearest {
                        Some((host, miss)) => {
                            say!("blocked.host", host = host_arg(world, host), miss = miss_clause(miss))
                        }
                        None if seen.spec.is_fargate() => say!("blocked.fargate"),
                        None => say!("blocked.no_hosts"),
                    };
                    say!("hold.throttled_place", service = service, why = why, n = n, pause = pause)
                }
                false => say!("hold.throttled", service = service, n = n, pause = pause),
            };
            (sentence, "THROT-7")
        }
        Hold::Quota { .. } => (say!("hold.quota", service = service, limit = LAUNCHES_PER_MINUTE), "QUOTA-2"),
        Hold::Ceiling if seen.spec.is_daemon() => {
            (say!("hold.daemon_floor", service = service, floor = floor), "DAEMON-6")
        }
        Hold::Ceiling => (say!("hold.ceiling", service = service, ceiling = ceiling), "TASK-6"),
        Hold::Deadlock => {
            let min = seen.spec.minimum_percent();
            let max = seen.spec.maximum_percent();
            let sentence =
                say!("hold.deadlock", desired = desired, min = min, max = max, floor = floor, ceiling = ceiling);
            (sentence, if census.old > 0 { "DEPLOY-3" } else { "DRAIN-3" })
        }
        Hold::DeploymentFailed => (say!("hold.failed", service = service), "DEPLOY-6"),
        Hold::SilentHost => (say!("hold.silent", service = service), "DRAIN-8"),
        Hold::DaemonStays => (say!("hold.daemon_stays", service = service), "DAEMON-4"),
        Hold::Rebalancing => (say!("hold.rebalancing"), "AZ-7"),
        Hold::Rollout(wait) => rollouts::waited(world, seen, wait),
    }
}

/// A hold in one word, and in a few.
pub(crate) fn waiting(hold: Option<Hold>) -> (Phrase, Phrase) {
    let wait = |detail: Phrase| (say!("card.wait"), detail);
    match hold {
        None | Some(Hold::Steady) => (say!("card.nothing"), say!("card.steady")),
        Some(Hold::Skewed(_)) => (say!("card.nothing"), say!("card.skewed")),
        Some(Hold::Starting | Hold::Replacing | Hold::Rebalancing) => wait(say!("card.for_healthy")),
        Some(Hold::Stopping | Hold::DaemonStays) => wait(say!("card.for_stopped")),
        Some(Hold::AwaitingCapacity) => wait(say!("card.for_capacity")),
        Some(Hold::Throttled(throttle)) => {
            (say!("card.throttled"), say!("card.pause", pause = Arg::Duration(throttle.pause())))
        }
        Some(Hold::Quota { .. }) => wait(say!("card.for_quota")),
        Some(Hold::Ceiling) => wait(say!("card.at_limit")),
        Some(Hold::Deadlock) => (say!("card.stuck"), say!("card.deadlock")),
        Some(Hold::DeploymentFailed) => (say!("card.nothing"), say!("card.deployment_failed")),
        Some(Hold::SilentHost) => wait(say!("card.for_agent")),
        Some(Hold::Rollout(reason)) => wait(rollouts::wait_label(reason)),
    }
}
