//! Goals and verdicts as phrases.

use super::{Exercise, Goal, Kind, Level, Measure, Outcome, Verdict, When};
use crate::phrase::Phrase;
use crate::playback::Fault;
use crate::say;
use crate::scenario::Scenario;
use crate::text::clock;
use crate::training;

pub fn kind(kind: Kind) -> Phrase {
    match kind {
        Kind::Predict => say!("kind.predict"),
        Kind::Cause => say!("kind.cause"),
        Kind::Fix => say!("kind.fix"),
        Kind::Break => say!("kind.break"),
    }
}

pub fn level(level: Level) -> Phrase {
    match level {
        Level::Easy => say!("level.easy"),
        Level::Medium => say!("level.medium"),
        Level::Hard => say!("level.hard"),
    }
}

/// Its kind, and its level if it has one.
pub fn tags(exercise: &Exercise) -> Vec<Phrase> {
    [kind(exercise.kind)].into_iter().chain(exercise.level.map(level)).collect()
}

/// One of [`FAULTS`](super::FAULTS).
pub fn fault(name: &str) -> Phrase {
    Fault::from_word(name).and_then(move_name).unwrap_or_else(|| say!("just", it = name))
}

/// Nothing for a fault that an exercise cannot allow.
pub(super) fn move_name(fault: Fault) -> Option<Phrase> {
    use Fault::*;
    Some(match fault {
        Kill => say!("fault.kill"),
        Crash => say!("fault.crash"),
        Sicken => say!("fault.sicken"),
        Instance => say!("fault.lose"),
        Drain => say!("fault.drain"),
        Spot => say!("fault.interrupt"),
        Agent => say!("fault.disconnect"),
        Zone => say!("move.zone"),
        Unreachable => say!("move.unreachable"),
        Image | Add | Deploy | BadDeploy | Load | Scale | Job | Restart | Reading | Cooldown | Gate => return None,
        UnhealthyDeploy | ErrorDeploy | StopDeploy => return None,
    })
}

/// Any fault, as a lesson's button.
pub fn button(fault: Fault) -> Phrase {
    match fault {
        Fault::Image => say!("fault.break"),
        Fault::Add => say!("fault.add"),
        Fault::Deploy => say!("fault.deploy"),
        Fault::BadDeploy => say!("fault.bad_deploy"),
        Fault::UnhealthyDeploy => say!("fault.unhealthy_deploy"),
        Fault::ErrorDeploy => say!("fault.error_deploy"),
        Fault::StopDeploy => say!("fault.stop_deploy"),
        Fault::Load => say!("fault.load_up"),
        Fault::Scale => say!("fault.scale_up"),
        Fault::Job => say!("fault.job"),
        Fault::Restart => say!("fault.fail_restart"),
        Fault::Reading => say!("fault.blind"),
        Fault::Cooldown => say!("fault.shorten"),
        Fault::Gate => say!("fault.gate_on"),
        _ => move_name(fault).expect("the other faults are an exercise's moves"),
    }
}

pub fn measure(measure: Measure) -> Phrase {
    measure.name()
}

pub fn goal(goal: &Goal, scenario: &Scenario) -> Phrase {
    if let Some(text) = &goal.text {
        return say!("just", it = text);
    }
    let bound = match (goal.at_least, goal.at_most) {
        (_, Some(0)) => say!("bound.none"),
        (Some(least), Some(most)) if least == most => say!("bound.exactly", n = least),
        (Some(least), Some(most)) => say!("bound.between", least = least, most = most),
        (None, Some(most)) => say!("bound.at_most", n = most),
        (least, None) => say!("bound.at_least", n = least.unwrap_or(0)),
    };
    let what = match &goal.service {
        Some(service) => say!("measure.of", what = measure(goal.measure), service = service),
        None => measure(goal.measure),
    };
    let (from, to) = goal.span(scenario);
    let (from, to) = (clock(scenario, from), clock(scenario, to));
    // A tally only rises, so keeping it under a ceiling throughout is the same as ending under it.
    let is_total = goal.when() == When::End || (goal.when() == When::Always && goal.at_least.is_none());
    match goal.when() {
        _ if goal.measure.is_tally() && is_total => {
            say!("goal.tally", what = what, bound = bound, from = from, to = to)
        }
        When::Always => say!("goal.always", what = what, bound = bound, from = from, to = to),
        When::Ever => say!("goal.ever", what = what, bound = bound, from = from, to = to),
        When::End => say!("goal.end", what = what, bound = bound, to = to),
    }
}

/// What happened instead, if the goal was missed.
pub fn miss(outcome: &Outcome, exercise: &Exercise) -> Option<Phrase> {
    let miss = outcome.miss?;
    let scenario = exercise.scenario.as_ref()?;
    let what = measure(outcome.goal.measure);
    let at = clock(scenario, miss.at);
    let found = match outcome.goal.when() {
        When::Ever => say!("miss.closest", what = what, found = miss.found, at = at),
        _ => say!("miss.found", what = what, found = miss.found, at = at),
    };
    with_luck(found, outcome, exercise)
}

/// Adds that only some seeds missed, if that is so.
pub(super) fn with_luck(found: Phrase, outcome: &Outcome, exercise: &Exercise) -> Option<Phrase> {
    let miss = outcome.miss?;
    Some(match (outcome.failed_seeds, exercise.seeds()) {
        (failed, seeds) if failed == seeds => found,
        (failed, seeds) => say!("miss.some_seeds", found = found, failed = failed, seeds = seeds, seed = miss.seed),
    })
}

/// How far from the best a placement on the training cluster came.
pub fn gap(verdict: &Verdict, exercise: &Exercise) -> Option<Phrase> {
    let gap = training::words::gap(verdict.gap?.0);
    let within = exercise.training.as_ref()?.within;
    Some(match exercise.seeds() {
        1 => say!("miss.gap", gap = gap, within = within),
        seeds => say!("miss.mean_gap", gap = gap, within = within, seeds = seeds),
    })
}

/// The first reason for which a verdict is not a pass.
pub fn failure(verdict: &Verdict, exercise: &Exercise) -> Option<Phrase> {
    verdict.refusal.clone().or_else(|| gap(verdict, exercise).filter(|_| !verdict.passed())).or_else(|| {
        let outcome = verdict.first_miss()?;
        Some(say!("miss.goal", goal = goal_in_trial(outcome, exercise)?, miss = miss(outcome, exercise)?))
    })
}

pub(super) fn goal_in_trial(outcome: &Outcome, exercise: &Exercise) -> Option<Phrase> {
    let goal = goal(&outcome.goal, exercise.scenario.as_ref()?);
    Some(match exercise.trials.get(outcome.trial) {
        Some(trial) => say!("goal.in_trial", trial = &trial.title, goal = goal),
        None => goal,
    })
}
