//! What the service scheduler has in mind for the followed service.

use super::slots::{Arrangement, Belief};
use super::{Countdown, Dial, Outlook, Slot, Sum, Tag, Tone, lag};
use crate::phrase::{Arg, Phrase};
use crate::picture::Scene;
use crate::picture::drawing::Cue;
use crate::say;
use crate::scheduler::{Hold, Ruling, Seen, Skew, StopOrder, Wait};
use crate::text;
use crate::timeline::Phase;
use crate::world::{Condition, RolloutState, StopReason};
use std::cmp::Ordering;

pub(super) fn outlook(scene: &Scene, cue: Cue) -> Outlook {
    let frame = scene.frame;
    let world = scene.world();
    let names = match world.services.get(scene.service) {
        Some(service) if world.services.len() > 1 => [
            say!("outlook.sees_of", service = service.name()),
            say!("outlook.sees_of_briefly", service = service.name()),
        ],
        _ => [say!("outlook.sees"), say!("outlook.sees_briefly")],
    };
    let Some(pass) = frame.pass_of(scene.service) else {
        let desired = world.services.get(scene.service).map_or(0, |service| service.desired);
        let slots = (0..desired).map(|_| Slot::empty("vacant", Vec::new())).collect();
        return Outlook {
            names,
            dial: Dial::Resting(lag::next_pass(scene)),
            slots,
            limits: None,
            sum: None,
            tag: None,
        };
    };
    let throttle = frame.run.scheduler.throttle(world, scene.service);
    let belief = Belief::new(scene, pass, cue.turn, throttle.is_some());
    let phase = belief.phase;
    let slots = belief.slots();
    let knows_of_throttle = matches!(pass.plan.hold, Some(Hold::Throttled(_))) || pass.outcome.failure.is_some();
    let dial = match (phase, throttle) {
        (None | Some(Phase::Act), Some(throttle)) if knows_of_throttle && belief.turn.is_none() => {
            Dial::Held(Countdown { left: throttle.until - world.now, whole: throttle.pause() })
        }
        (Some(phase), _) => Dial::At(phase, gist(&belief, phase)),
        (None, _) => Dial::Resting(lag::next_pass(scene)),
    };
    let tag = tag_of_lag(&belief, &slots).or_else(|| tag_of_wait(&belief, &slots));
    Outlook { names, dial, limits: belief.limits(), sum: Some(sum(&belief)), tag, slots }
}

fn signed(more: u32, fewer: u32) -> String {
    match (more, fewer) {
        (0, 0) => "0".to_owned(),
        (_, 0) => format!("+{more}"),
        (0, _) => format!("−{fewer}"),
        _ => format!("+{more}−{fewer}"),
    }
}

/// What a phase comes to, for the middle of the ring.
fn gist(belief: &Belief, phase: Phase) -> Phrase {
    let plan = &belief.pass.plan;
    let outcome = &belief.pass.outcome;
    let census = &belief.pass.observation.census;
    let launched = (outcome.launched.len() + outcome.seated.len()) as u32;
    let figure = match phase {
        Phase::Observe => return say!("ring.look"),
        _ if plan.ruling.is_some_and(|ruling| ruling.rollback().is_some()) => return say!("ring.undo"),
        _ if plan.ruling.is_some_and(Ruling::is_failure) => "✕".to_owned(),
        _ if plan.moves_traffic() => format!("{}%", plan.step.map(|step| step.traffic).unwrap_or_default()),
        Phase::Diff if plan.has_orders() => signed(plan.launch_count(), plan.stop_count()),
        Phase::Diff => signed(census.desired.saturating_sub(census.good), 0),
        Phase::Act if launched > 0 || !outcome.stopped.is_empty() => signed(launched, outcome.stopped.len() as u32),
        Phase::Act if outcome.failure.is_some() => "✕".to_owned(),
        Phase::Act if plan.hold.is_none_or(|hold| hold == Hold::Steady) => "✓".to_owned(),
        Phase::Act => return say!("ring.wait"),
    };
    say!("just", it = figure)
}

fn sum(belief: &Belief) -> Sum {
    let seen = &belief.pass.observation;
    let plan = &belief.pass.plan;
    let census = &seen.census;
    let tone = |is_open: bool| match belief.phase {
        Some(Phase::Diff) if is_open => Tone::Warning,
        Some(_) => Tone::Plain,
        None if is_open => Tone::Plain,
        None => Tone::Quiet,
    };
    if belief.is_rebalancing() {
        let figures = say!("just", it = belief.zone_counts());
        return Sum { figures, terms: say!("outlook.by_zone"), tone: tone(true) };
    }
    let is_retiring = |order: &StopOrder| matches!(order.reason, StopReason::Rollout | StopReason::Drain);
    let retires = plan.launches.is_empty() && plan.stops.first().is_some_and(is_retiring);
    if retires
        && seen.shift.is_none()
        && census.healthy > census.floor
        && belief.phase.is_some_and(|phase| phase > Phase::Observe)
    {
        let healthy = census.healthy;
        let floor = census.floor;
        let figures = say!("card.difference", desired = healthy, good = floor, sign = "", gap = healthy - floor);
        return Sum { figures, terms: say!("outlook.less_floor"), tone: tone(true) };
    }
    let desired = census.desired;
    let good = if belief.phase.is_some() { census.good } else { belief.good() };
    let has_decided = belief.phase.is_some_and(|phase| phase > Phase::Observe);
    if has_decided && desired == good && census.alive > desired && plan.launches.is_empty() && plan.has_orders() {
        let extra = census.alive - desired;
        let figures = say!("card.difference", desired = census.alive, good = desired, sign = "", gap = extra);
        return Sum { figures, terms: say!("outlook.less_wanted"), tone: tone(true) };
    }
    let terms = match belief.arrangement {
        Arrangement::ByInstance => say!("outlook.instances_less_seen"),
        _ if census.old > 0 => say!("outlook.less_new"),
        _ if census.alive > census.good => say!("outlook.less_usable"),
        _ => say!("outlook.less_seen"),
    };
    let figures = match belief.phase {
        Some(Phase::Observe) => say!("outlook.less", desired = desired, good = good),
        _ => {
            let sign = match desired.cmp(&good) {
                Ordering::Greater => "+",
                Ordering::Equal => "",
                Ordering::Less => "−",
            };
            say!("card.difference", desired = desired, good = good, sign = sign, gap = desired.abs_diff(good))
        }
    };
    Sum { figures, terms, tone: tone(desired != good) }
}

fn tag_of_lag(belief: &Belief, slots: &[Slot]) -> Option<Tag> {
    let scene = belief.scene;
    match slots.iter().enumerate().find(|(_, slot)| slot.is_unseen) {
        Some((index, slot)) => Some(lag::of_task(scene, index, slot.task?)),
        None if belief.phase.is_none() => lag::of_desired(scene, &belief.pass.observation),
        None => None,
    }
}

/// Why it does no more, once it has worked that out.
fn tag_of_wait(belief: &Belief, slots: &[Slot]) -> Option<Tag> {
    let scene = belief.scene;
    let pass = belief.pass;
    let seen = &pass.observation;
    let world = scene.world();
    if belief.phase == Some(Phase::Observe) {
        return None;
    }
    let tag = |words: Phrase, tone: Tone| Some(Tag { slot: None, words, tone });
    if let Some(Ruling::Abandoned { cause, .. }) = pass.plan.ruling {
        return tag(text::abandonment_label(cause), Tone::Bad);
    }
    let is_failing = seen.rollout == RolloutState::InProgress && pass.plan.failed_tasks > 0;
    if is_failing && let Some(threshold) = seen.spec.breaker().threshold(seen.census.desired) {
        return tag(say!("outlook.breaker", n = pass.plan.failed_tasks, threshold = threshold), Tone::Bad);
    }
    let slot_of = |is_sought: fn(&Seen) -> bool| {
        let number = seen.tasks.iter().find(|task| is_sought(task))?.number;
        slots.iter().position(|slot| slot.task == Some(number))
    };
    let unhealthy = slot_of(|task| task.is(Condition::Unhealthy));
    let outgoing = slot_of(|task| task.is_wanted() && !task.is_staying());
    let is_starting = |slot: &Slot| slot.progress.is_some_and(|percent| percent < 100);
    let at_slot = |slot: Option<usize>, words: Phrase, tone: Tone| slot.map(|_| Tag { slot, words, tone });
    let first_gap = slots.iter().position(|slot| slot.task.is_none());
    match pass.plan.hold? {
        Hold::Steady if pass.has_lost_a_daemon() => tag(say!("outlook.none_wanted"), Tone::Plain),
        Hold::Steady | Hold::Stopping => None,
        Hold::Starting | Hold::Replacing => at_slot(unhealthy, say!("outlook.may_help"), Tone::Plain)
            .or_else(|| at_slot(outgoing, say!("outlook.stays"), Tone::Plain))
            .or_else(|| at_slot(slots.iter().position(is_starting), say!("outlook.on_its_way"), Tone::Plain)),
        Hold::Rollout(Wait::Stage(stage)) => tag(say!("just", it = stage.name()), Tone::Plain),
        Hold::Rollout(Wait::Green { .. }) => tag(say!("outlook.green_first"), Tone::Plain),
        Hold::Rollout(Wait::Share { .. }) => None,
        Hold::Rollout(Wait::Bake { .. }) => at_slot(outgoing, say!("outlook.standing_by"), Tone::Plain),
        Hold::Rollout(Wait::Alarm { .. }) => tag(say!("card.for_alarm"), Tone::Bad),
        Hold::Rebalancing => tag(say!("outlook.starts_first"), Tone::Plain),
        Hold::Skewed(_) if !belief.is_rebalancing() => None,
        Hold::Skewed(Skew::NextCheck(at)) => {
            tag(say!("outlook.next_check", wait = Arg::Duration(at.saturating_sub(world.now))), Tone::Warning)
        }
        Hold::Skewed(Skew::Off | Skew::Ineligible) => tag(say!("outlook.no_rebalancing"), Tone::Plain),
        Hold::Throttled(throttle) => {
            let n = throttle.rounds;
            let pause = Arg::Duration(throttle.pause());
            let words = match throttle.by_placement {
                true => say!("outlook.unplaced", n = n, pause = pause),
                false => say!("outlook.failed", n = n, pause = pause),
            };
            Some(Tag { slot: first_gap, words, tone: Tone::Warning })
        }
        hold => {
            let (headline, detail) = text::waiting(Some(hold));
            let tone = if matches!(hold, Hold::Deadlock | Hold::DeploymentFailed) { Tone::Bad } else { Tone::Plain };
            let words = say!("outlook.waiting", headline = headline, detail = detail);
            if pass.plan.has_orders() { None } else { tag(words, tone) }
        }
    }
}
