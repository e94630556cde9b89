//! What a learner is told of a wrong answer. A table of grades has the terser [`words::failure`].

use super::{Answer, Exercise, Kind, Measure, Outcome, Verdict, When, words};
use crate::phrase::Phrase;
use crate::say;
use crate::text::clock;

fn fact(measure: Measure, n: u32) -> Phrase {
    match measure {
        Measure::Healthy => say!("fact.healthy", n = n),
        Measure::Running => say!("fact.running", n = n),
        Measure::Desired => say!("fact.desired", n = n),
        Measure::Missing => say!("fact.missing", n = n),
        Measure::Unhealthy => say!("fact.unhealthy", n = n),
        Measure::Outdated => say!("fact.outdated", n = n),
        Measure::Draining => say!("fact.draining", n = n),
        Measure::ZoneSkew => say!("fact.zone_skew", n = n),
        Measure::InstancesUsed => say!("fact.instances_used", n = n),
        Measure::Instances => say!("fact.instances", n = n),
        Measure::NewTraffic => say!("fact.new_traffic", n = n),
        Measure::BadMinutes => say!("fact.bad_minutes", n = n),
        Measure::Pause => say!("fact.pause", n = n),
        Measure::Second => say!("fact.second", n = n),
        Measure::Launches => say!("fact.launches", n = n),
        Measure::Stops => say!("fact.stops", n = n),
        Measure::FailedDeployments => say!("fact.failed_deployments", n = n),
        Measure::JobsSucceeded => say!("fact.jobs_succeeded", n = n),
        Measure::JobsFailed => say!("fact.jobs_failed", n = n),
        Measure::Restarts => say!("fact.restarts", n = n),
        Measure::CooldownSkips => say!("fact.cooldown_skips", n = n),
        Measure::Exhaustions => say!("fact.exhaustions", n = n),
        Measure::MemoryMb => say!("fact.memory_mb", n = n),
        Measure::FailedRequests => say!("fact.failed_requests", n = n),
        Measure::FailingPercent => say!("fact.failing_percent", n = n),
        Measure::CpuUtilization => say!("fact.cpu_utilization", n = n),
    }
}

/// What happened instead, if the goal was missed.
pub fn instead(outcome: &Outcome, exercise: &Exercise) -> Option<Phrase> {
    let miss = outcome.miss?;
    let fact = fact(outcome.goal.measure, miss.found);
    let at = clock(exercise.scenario.as_ref()?, miss.at);
    let found = match outcome.goal.when() {
        When::Ever => say!("feedback.closest", fact = fact, at = at),
        _ => say!("feedback.at", fact = fact, at = at),
    };
    words::with_luck(found, outcome, exercise)
}

/// What was wanted and what happened, for the first goal that was missed.
pub fn correction(verdict: &Verdict, exercise: &Exercise, answer: &Answer) -> Option<Phrase> {
    let outcome = verdict.first_miss()?;
    let goal = words::goal_in_trial(outcome, exercise)?;
    let instead = instead(outcome, exercise)?;
    Some(match (exercise.kind, exercise.chosen(answer)) {
        (Kind::Predict, Some(option)) => say!("feedback.prediction", option = &option.text, instead = instead),
        (Kind::Cause, _) => say!("feedback.cause", goal = goal, instead = instead),
        _ => say!("feedback.goal", goal = goal, instead = instead),
    })
}

/// By how much the changes are over the budget, if they are.
pub fn overspent(exercise: &Exercise, answer: &Answer) -> Option<Phrase> {
    let cost = exercise.cost(answer);
    let budget = u64::from(exercise.budget?);
    (cost > budget).then(|| say!("feedback.overspent", cost = cost, budget = budget, over = cost - budget))
}
