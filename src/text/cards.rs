//! The three cards: one pass's observation, difference and action, each as a headline and a line under it.
//!
//! Nothing in the product shows them. They are here for the library's released callers.
#![allow(deprecated)]

use super::passes::losses;
use super::{Card, abandonment_label, clock, strategy, waiting, watchdog, zone_counts};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scheduler::{Hold, Pass, Ruling, StopOrder};
use crate::timeline::{Frame, Phase};
use crate::watchdog::Look;
use crate::world::{Condition, LaunchReason, StopReason, World};

#[deprecated(note = "`picture::screen` draws the loop, and `narrate_frame` words it")]
pub fn cards(world: &World, pass: &Pass) -> [Card; 3] {
    [observe(world, pass), diff(pass), act(world, pass)]
}

/// The cards that follow a service: its watchdog's, except while the scheduler is at work on it.
#[deprecated(note = "`picture::screen` draws the loop, and `narrate_frame` words it")]
pub fn cards_of(frame: &Frame, service: usize) -> Option<[Card; 3]> {
    match frame.look_of(service) {
        Some(look) => Some(cards_of_look(frame.world(), look)),
        None => Some(cards(frame.world(), frame.pass_of(service)?)),
    }
}

/// When the scheduler's cards are of, if the moment on show is newer than they are or is another service's.
#[deprecated(note = "use `Frame::outdated_look`")]
pub fn cards_as_of(frame: &Frame, service: usize) -> Option<Phrase> {
    frame.outdated_look(service).map(|at| say!("card.as_of", at = clock(frame.run.script().scenario(), at)))
}

/// Whose cards those are, for a service that has two loops.
#[deprecated(note = "`picture::screen` draws the loop, and `narrate_frame` words it")]
pub fn loop_name(frame: &Frame, service: usize) -> Option<Phrase> {
    frame.world().services.get(service)?.spec.jobs.as_ref()?;
    Some(match frame.look_of(service) {
        Some(look) if watchdog::out_of_reach(frame.world(), look).is_some() => say!("card.watchdog_blind"),
        Some(look) => say!("card.watchdog", at = clock(frame.run.script().scenario(), look.observation.now)),
        None => say!("card.scheduler"),
    })
}

fn cards_of_look(world: &World, look: &Look) -> [Card; 3] {
    let (seen, (reading, verdict)) = (&look.observation, look.lead());
    let mb = reading.mb;
    let limit = seen.rule.limit();
    let gap = if mb > limit { say!("card.over", mb = mb - limit) } else { say!("card.under", mb = limit - mb) };
    let (worker, read, gap, act) = match watchdog::out_of_reach(world, look) {
        Some(worker) => {
            let act = Card { headline: say!("card.nothing"), detail: say!("card.too_late") };
            (worker, say!("card.no_answer"), say!("card.no_reading"), act)
        }
        None => (&reading.worker, say!("worker.mb", mb = mb), gap, watchdog::outcome(seen, reading, verdict)),
    };
    let who = world.services[seen.service].task_id(worker.task);
    [
        Card { headline: read, detail: say!("worker.state", who = who, state = watchdog::activity(worker)) },
        Card { headline: gap, detail: say!("gauge.limit", mb = limit) },
        act,
    ]
}

/// The line under the headline counts each task once, so its parts add up to those that are alive.
fn observe(world: &World, pass: &Pass) -> Card {
    let seen = &pass.observation;
    let census = &pass.observation.census;
    let staying = |condition: Condition| seen.count(|task| task.is_staying() && task.is(condition));
    let healthy = staying(Condition::Healthy);
    let unhealthy = staying(Condition::Unhealthy);
    let starting = staying(Condition::Starting) + staying(Condition::Warming);
    let draining = census.alive - census.old - healthy - unhealthy - starting;
    let new = |part: Phrase| if census.old > 0 { say!("card.new", it = part) } else { part };
    let parts = [
        (census.old, say!("card.old", n = census.old)),
        (healthy, new(say!("card.healthy", n = healthy))),
        (starting, new(say!("card.starting", n = starting))),
        (unhealthy, new(say!("card.unhealthy", n = unhealthy))),
        (draining, say!("card.draining", n = draining)),
        (census.stopping, say!("card.stopping", n = census.stopping)),
    ];
    let parts: Vec<Arg> = parts.into_iter().filter(|part| part.0 > 0).map(|part| part.1.into()).collect();
    let breakdown = if parts.is_empty() { say!("card.no_tasks") } else { say!("just", it = Arg::List(parts)) };
    let headline = match census.alive > census.desired {
        true => say!("card.surplus", alive = census.alive),
        false => say!("card.alive", alive = census.alive, desired = census.desired),
    };
    Card { headline, detail: losses(world, seen).unwrap_or(breakdown) }
}

fn diff(pass: &Pass) -> Card {
    let seen = &pass.observation;
    let plan = &pass.plan;
    let census = &seen.census;
    let desired = census.desired;
    let good = census.good;
    let sign = if desired > good {
        "+"
    } else if desired < good {
        "−"
    } else {
        ""
    };
    let rebalancing = matches!(plan.hold, Some(Hold::Skewed(_) | Hold::Rebalancing))
        || plan.launches.iter().any(|order| order.reason == LaunchReason::Rebalance)
        || plan.stops.iter().any(|order| order.reason == StopReason::Rebalance);
    let is_retiring = |order: &StopOrder| matches!(order.reason, StopReason::Rollout | StopReason::Drain);
    let only_retires = plan.launches.is_empty() && plan.stops.first().is_some_and(is_retiring);
    if only_retires && seen.shift.is_none() && census.healthy > census.floor {
        let healthy = census.healthy;
        let floor = census.floor;
        let headline = say!("card.difference", desired = healthy, good = floor, sign = "", gap = healthy - floor);
        return Card { headline, detail: say!("card.spare") };
    }
    let detail = if rebalancing {
        say!("card.zones", zones = zone_counts(seen))
    } else if seen.shift.is_some() {
        say!("card.good_new", n = good)
    } else if census.alive > good {
        let counted = if census.old > 0 { say!("card.good_new", n = good) } else { say!("card.good", n = good) };
        match plan.launch_count() {
            n if n > 0 && n < desired.saturating_sub(good) && census.alive + census.stopping + n >= census.ceiling => {
                say!("card.capped", counted = counted, n = n)
            }
            _ => say!("card.discounted", counted = counted, floor = census.floor, ceiling = census.ceiling),
        }
    } else if seen.spec.is_daemon() {
        say!("card.one_each")
    } else {
        say!("card.wanted_less_alive")
    };
    Card {
        headline: say!("card.difference", desired = desired, good = good, sign = sign, gap = desired.abs_diff(good)),
        detail,
    }
}

fn act(world: &World, pass: &Pass) -> Card {
    let seen = &pass.observation;
    let plan = &pass.plan;
    let outcome = &pass.outcome;
    let launched = outcome.launched.len() + outcome.seated.len();
    let stopped = outcome.stopped.len();
    let unplaced = outcome.failure.map_or(0, |failure| failure.count as usize);
    let how = if seen.spec.is_daemon() { say!("card.one_each") } else { strategy(&seen.spec.rules) };
    let (headline, detail) = match (launched, stopped, plan.ruling) {
        (_, _, Some(Ruling::Failed { roll_back_to: Some(_), threshold })) => {
            (say!("card.roll_back"), say!("card.failures", n = threshold))
        }
        (_, _, Some(Ruling::Failed { threshold, .. })) => (say!("card.give_up"), say!("card.failures", n = threshold)),
        (_, _, Some(Ruling::Abandoned { cause, roll_back_to })) => (
            if roll_back_to.is_some() { say!("card.roll_back") } else { say!("card.give_up") },
            abandonment_label(cause),
        ),
        (0, 0, _) if plan.moves_traffic() => {
            (say!("card.shift", percent = plan.step.map(|step| step.traffic).unwrap_or_default()), say!("card.to_new"))
        }
        (0, 0, _) if unplaced > 0 => (say!("card.no_place"), say!("card.unplaced", n = unplaced)),
        (0, 0, _) => waiting(plan.hold),
        (_, 0, _) if unplaced > 0 => {
            (say!("card.launch_some", n = launched, of = launched + unplaced), say!("card.unplaced", n = unplaced))
        }
        (_, 0, _) => (say!("card.launch", n = launched), how),
        (0, _, _) => {
            let names = outcome.stopped.iter().take(3).map(|each| world.services[seen.service].task_id(each.task));
            (
                say!("card.stop", n = stopped),
                say!("just", it = Arg::list(names.chain((stopped > 3).then(|| "…".to_owned())))),
            )
        }
        _ => (say!("card.stop_and_launch", stopped = stopped, launched = launched), how),
    };
    Card { headline, detail }
}

#[deprecated(note = "`picture::screen` draws the loop, and `narrate_frame` words it")]
pub fn phase_name(phase: Phase) -> Phrase {
    match phase {
        Phase::Observe => say!("phase.observe"),
        Phase::Diff => say!("phase.diff"),
        Phase::Act => say!("phase.act"),
    }
}
