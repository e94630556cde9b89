//! What a watchdog has in mind: its last reading of each worker, against its limit.

use super::{Countdown, Dial, Outlook, Slot, Sum, Tag, Tone, lag};
use crate::phrase::Phrase;
use crate::picture::Scene;
use crate::say;
use crate::text::watchdog::{out_of_reach, outcome};
use crate::timeline::{Part, Phase};
use crate::watchdog::{Look, Reading, Verdict};

pub(super) fn outlook(scene: &Scene, look: &Look) -> Outlook {
    let (seen, (lead, verdict)) = (&look.observation, look.lead());
    let phase = scene.frame.phase_of(scene.service);
    let slots = look.findings().map(|(reading, verdict)| slot(scene, reading, verdict, phase)).collect();
    let mb = lead.mb;
    let limit = seen.rule.limit();
    let figures = match phase {
        Some(Phase::Observe) => say!("worker.mb", mb = mb),
        _ => say!("outlook.against_limit", mb = mb, sign = if mb > limit { ">" } else { "≤" }, limit = limit),
    };
    let tone = match phase {
        _ if mb > limit && phase != Some(Phase::Observe) => Tone::Warning,
        Some(_) => Tone::Plain,
        None => Tone::Quiet,
    };
    let terms = if phase == Some(Phase::Observe) { say!("outlook.read") } else { say!("outlook.read_and_limit") };
    Outlook {
        names: [say!("outlook.watchdog_sees"), say!("outlook.watchdog_briefly")],
        dial: dial(scene, look, phase, verdict),
        slots,
        limits: None,
        sum: Some(Sum { figures, terms, tone }),
        tag: tag(scene, look, phase),
    }
}

fn next_poll(scene: &Scene, look: &Look) -> Countdown {
    let is_due_now = scene.frame.moment.position.part < Part::Watchdog(scene.service as u32);
    Countdown::to_turn(scene.world().now, look.observation.rule.poll(), is_due_now)
}

/// What is left of the cooldown that made the look skip a worker.
fn cooldown(scene: &Scene, look: &Look) -> Option<Countdown> {
    let (lead, verdict) = look.lead();
    let service = &scene.world().services[scene.service];
    let worker = service.worker(lead.worker.task)?;
    let rule = service.spec.watchdog?;
    let left = worker.cools_at(&rule).saturating_sub(scene.world().now);
    let whole = worker.last_restart?.wait(&rule);
    (verdict == Verdict::SkipCooldown && left > 0).then_some(Countdown { left, whole })
}

fn dial(scene: &Scene, look: &Look, phase: Option<Phase>, verdict: Verdict) -> Dial {
    let sign = |sign: &str| say!("just", it = sign);
    let gist: Phrase = match (phase, verdict) {
        _ if out_of_reach(scene.world(), look).is_some() => return Dial::Blind,
        (Some(Phase::Observe), _) => say!("ring.look"),
        (Some(_), Verdict::UnderLimit) => sign("✓"),
        (Some(Phase::Diff), _) => say!("ring.over"),
        (_, Verdict::Restart) => sign("↻"),
        _ => say!("ring.wait"),
    };
    match (phase, cooldown(scene, look)) {
        (None | Some(Phase::Act), Some(cooldown)) => Dial::Held(cooldown),
        (Some(phase), _) => Dial::At(phase, gist),
        (None, None) => Dial::Resting(next_poll(scene, look)),
    }
}

fn slot(scene: &Scene, reading: &Reading, verdict: Verdict, phase: Option<Phase>) -> Slot {
    let is_over = verdict != Verdict::UnderLimit && phase != Some(Phase::Observe);
    let labels = [say!("worker.mb", mb = reading.mb), say!("just", it = reading.mb)];
    Slot {
        task: Some(reading.worker.task),
        group: Some(scene.world().services[scene.service].task_id(reading.worker.task)),
        ..Slot::empty(if is_over { "gap" } else { "healthy" }, labels.map(|label| scene.say(label)).to_vec())
    }
}

/// That a worker has passed the limit since it was read; or else what was done about one that had.
fn tag(scene: &Scene, look: &Look, phase: Option<Phase>) -> Option<Tag> {
    let world = scene.world();
    let seen = &look.observation;
    if out_of_reach(world, look).is_some() {
        return Some(Tag { slot: None, words: say!("card.no_answer"), tone: Tone::Bad });
    }
    let has_grown = |(reading, verdict): (&Reading, Verdict)| {
        let worker = world.services[scene.service].worker(reading.worker.task);
        verdict == Verdict::UnderLimit && worker.is_some_and(|worker| worker.mb(world.now) > seen.rule.limit())
    };
    if let Some(slot) = look.findings().position(has_grown) {
        return Some(lag::tag(slot, say!("outlook.is_over"), next_poll(scene, look).left));
    }
    let (lead, verdict) = look.lead();
    let slot = seen.readings.iter().position(|reading| reading == lead);
    let tone = if verdict == Verdict::Restart { Tone::Plain } else { Tone::Warning };
    let is_decided = verdict >= Verdict::SkipBusy && phase.is_none_or(|phase| phase == Phase::Act);
    is_decided.then(|| Tag { slot, words: outcome(seen, lead, verdict).headline, tone })
}
