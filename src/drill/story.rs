//! What happened in a drill's worst run, in sentences.

use super::condition;
use super::exercise::Worst;
use super::trial::Outcome;
use super::verdict::{Cause, Drill, Verdict};
use crate::import::observed;
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::Scenario;

/// What the drill supposed, what came of it, and what the instances had to do with that.
pub fn explanation(scenario: &Scenario, service: &str, drill: Drill, worst: &Worst) -> Vec<Phrase> {
    let mut sentences = Vec::from_iter(premise(scenario, service, drill, &worst.outcome));
    sentences.extend(of_run(drill, worst));
    sentences.extend(conditions(scenario, &worst.outcome));
    sentences
}

fn premise(scenario: &Scenario, service: &str, drill: Drill, outcome: &Outcome) -> Option<Phrase> {
    // A service that was never steady got no fault.
    outcome.from?;
    match drill {
        Drill::AsWritten | Drill::Deploy => {
            let new = observed::incoming(scenario, service)?;
            Some(say!("story.replayed", old = observed::running(scenario, service)?, new = new))
        }
        Drill::BadDeploy => Some(say!("story.made_up")),
        Drill::UnhealthyDeploy => Some(say!("story.made_up_unhealthy")),
        _ => None,
    }
}

pub fn of_run(drill: Drill, worst: &Worst) -> Vec<Phrase> {
    let outcome = &worst.outcome;
    let desired = outcome.desired;
    let mut sentences = Vec::new();
    if outcome.from.is_none() {
        sentences.push(say!("story.never_steady", healthy = outcome.healthy, desired = desired));
    } else if desired == 0 && outcome.verdict == Verdict::Ok {
        return vec![say!("story.no_tasks")];
    } else if let Some(target) = &worst.target {
        sentences.push(fault(drill, Arg::name(target)));
    }
    let Some(obstacle) = &outcome.obstacle else {
        sentences.push(harm(outcome));
        sentences.extend(recovery(drill, outcome));
        sentences.extend(outcome.delay.iter().flat_map(|delay| delay.sentences.clone()));
        return sentences;
    };
    sentences.extend(obstacle.sentences.clone());
    if drill.ships_a_fault() && outcome.from.is_some() {
        if outcome.verdict == Verdict::Looping {
            sentences.push(say!("story.no_breaker"));
        }
        sentences.push(say!("story.meanwhile", healthy = outcome.healthy, desired = desired));
    }
    sentences
}

fn fault(drill: Drill, target: Arg) -> Phrase {
    match drill {
        Drill::Drain => say!("story.drained", target = target),
        Drill::LoseInstance => say!("story.lost", target = target),
        Drill::LoseZone => say!("story.zone_lost", target = target),
        _ => say!("story.cut_off", target = target),
    }
}

fn harm(outcome: &Outcome) -> Phrase {
    let Outcome { desired, min_healthy, .. } = *outcome;
    match outcome.verdict {
        Verdict::Outage => say!("story.outage", time = Arg::Duration(outcome.downtime)),
        Verdict::Degraded => {
            say!("story.degraded", fewest = min_healthy, desired = desired, floor = outcome.spec.floor(desired))
        }
        _ => say!("story.held", fewest = min_healthy, desired = desired),
    }
}

fn recovery(drill: Drill, outcome: &Outcome) -> Option<Phrase> {
    let time = match outcome.recovery {
        None => return Some(say!("story.unfinished")),
        Some(0) => return None,
        Some(seconds) => Arg::Duration(seconds),
    };
    Some(if !drill.ships_a_fault() {
        say!("story.steady_after", time = time)
    } else if outcome.spec.breaker().rolls_back() {
        say!("story.rolled_back", time = time)
    } else {
        say!("story.given_up", time = time)
    })
}

/// What was described of the instances, where it bears on why the service hangs.
fn conditions(scenario: &Scenario, outcome: &Outcome) -> Vec<Phrase> {
    let mut sentences = Vec::new();
    if outcome.turns_on_instances() && !outcome.spec.is_fargate() {
        sentences.extend(condition::unavailable(scenario));
    }
    if outcome.blocking_cause() == Some(Cause::HostPort)
        && let Some(definition) = scenario.task_definitions.get(&outcome.spec.task_definition)
    {
        sentences.extend(condition::taken_ports(scenario, &definition.static_ports()));
    }
    sentences
}
