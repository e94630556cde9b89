//! The changes worth trying for each kind of trouble, each as a ladder from its smallest step to its largest.

mod bounds;
mod candidates;
mod change;
mod counts;
mod restore;
mod room;
mod safeguards;
mod timing;

pub use bounds::Bounds;
pub use change::{Change, Ladder, Remedy};

use super::trial::Outcome;
use super::verdict::{Cause, Drill, Verdict};
use crate::scenario::Scenario;
use candidates::Candidates;

/// In the order that they are tried.
pub fn ladders(scenario: &Scenario, drill: Drill, outcome: &Outcome, bounds: Bounds) -> Vec<Ladder> {
    let candidates = Candidates::new(scenario, drill, outcome, bounds);
    let mut ladders = Vec::new();
    if outcome.cause() == Some(Cause::LaunchType) {
        ladders.push(candidates.use_provider());
    }
    if outcome.turns_on_instances() {
        ladders.extend([candidates.reconnect(), candidates.reactivate()]);
    }
    ladders.extend(match outcome.obstacle.as_ref().and_then(|obstacle| obstacle.shortage.or(obstacle.cause)) {
        Some(cause) => for_cause(&candidates, drill, cause),
        None => for_verdict(&candidates, drill),
    });
    for ladder in &mut ladders {
        ladder.retain(|change| bounds.allow(&outcome.spec, change));
    }
    ladders.retain(|ladder| ladder.first().is_some_and(|change| !change.values.is_empty()));
    ladders
}

fn for_cause(candidates: &Candidates, drill: Drill, cause: Cause) -> Vec<Ladder> {
    match cause {
        Cause::NoHeadroom => vec![candidates.raise_maximum(), candidates.lower_minimum()],
        Cause::GracePeriod => vec![candidates.grace()],
        Cause::StartPeriod => vec![candidates.start_period(), candidates.grace()],
        Cause::Unhealthy | Cause::CrashLoop | Cause::LaunchFailure => vec![candidates.breaker(), candidates.repair()],
        Cause::AgentDisconnected => vec![
            candidates.add_load_balancer(),
            candidates.raise_maximum(),
            candidates.add_instances(),
            candidates.add_zone(),
            candidates.terminate_silent(),
        ],
        // The load balancer finds a dynamic port by itself, so that costs neither money nor capacity.
        Cause::HostPort if candidates.is_bridged_behind_balancer() => {
            let mut ladders = for_shortage(candidates, drill, cause);
            ladders.sort_by_key(|ladder| ladder.first().is_none_or(|change| change.remedy != Remedy::DynamicPort));
            ladders
        }
        shortage => for_shortage(candidates, drill, shortage),
    }
}

fn for_shortage(candidates: &Candidates, drill: Drill, shortage: Cause) -> Vec<Ladder> {
    vec![
        candidates.add_instances(),
        fewer_at_once(candidates, drill),
        candidates.remove_need(shortage),
        candidates.grow_groups(),
        candidates.larger_type(),
        candidates.larger_instance(),
        candidates.add_zone(),
    ]
}

/// Makes do with the room that there is.
fn fewer_at_once(candidates: &Candidates, drill: Drill) -> Ladder {
    let outcome = candidates.outcome;
    if outcome.from.is_some() {
        let ignores_minimum = drill.may_deploy() && outcome.spec.shifts_traffic();
        return if ignores_minimum { Vec::new() } else { candidates.lower_minimum() };
    }
    // Running fewer tasks is no way to survive a loss.
    if drill.is_loss() { Vec::new() } else { candidates.fewer_tasks() }
}

/// For a run that nothing is known to have blocked.
fn for_verdict(candidates: &Candidates, drill: Drill) -> Vec<Ladder> {
    match candidates.outcome.verdict {
        Verdict::Stuck | Verdict::Looping => Vec::new(),
        Verdict::Slow => for_slowness(candidates),
        _ if drill.is_loss() => {
            vec![candidates.more_tasks(), candidates.spread(), candidates.add_zone(), candidates.add_instances()]
        }
        _ => vec![candidates.raise_minimum(), candidates.more_tasks()],
    }
}

/// What bears on the cause comes first.
fn for_slowness(candidates: &Candidates) -> Vec<Ladder> {
    // The percentages have no part in a deployment that shifts traffic (SHIFT-4).
    let wider = if candidates.outcome.spec.shifts_traffic() {
        Vec::new()
    } else {
        vec![candidates.raise_maximum(), candidates.lower_minimum()]
    };
    let drain = candidates.shorter_drain();
    match candidates.outcome.cause() {
        Some(Cause::HostPort) => {
            [vec![candidates.remove_need(Cause::HostPort), drain, candidates.add_instances()], wider].concat()
        }
        Some(Cause::Waves) => [wider, vec![drain, candidates.add_instances()]].concat(),
        Some(Cause::HealthCheck) => [vec![candidates.faster_checks(), drain], wider].concat(),
        _ => [vec![drain], wider, vec![candidates.faster_checks()]].concat(),
    }
}
