//! Answers to "why?": for a decision, a task, an instance, and for nothing happening.

use super::about::{self, Tone, verdict};
use super::{Cited, passes, unseen};
use super::{
    Narration, Phase, clock, host_arg, narrate_latest, narrate_pass, service_arg, spot_arg, task_arg, watchdog,
};
use crate::phrase::{Arg, Phrase};
use crate::placement::{Row, Survey, Verdict};
use crate::say;
use crate::scenario::{Rule, Scenario};
use crate::scheduler::{Hold, Pass, Question, Skew, Wait};
use crate::sorted::{order_of, sorted};
use crate::timeline::{Decision, Frame};
use crate::watchdog::{Look, Reading, Verdict as Finding};
use crate::world::{Entry, Miss, NEVER, Task, World};

/// A table shows this many candidates, the nearest to winning first. The rest are tallied.
const LISTED_ROWS: usize = 12;
const LONGEST_NAME: usize = 14;

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub title: Phrase,
    pub narration: Narration,
    pub table: Option<Table>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub headings: Vec<Phrase>,
    pub rows: Vec<(Tone, Vec<Phrase>)>,
    /// The candidates that are not listed, by their fate.
    pub rest: Vec<Phrase>,
}

fn answer(title: Phrase, narration: Narration) -> Answer {
    Answer { title, narration, table: None }
}

/// `pinned` is an instance whose row is listed however it fared.
pub fn decision(world: &World, scenario: &Scenario, decision: &Decision, pinned: Option<usize>) -> Answer {
    let seen = &decision.pass.observation;
    let outcome = &decision.pass.outcome;
    let at = clock(scenario, seen.now);
    let mut narration = Narration::default();
    let launched = |number: u32| outcome.launched.iter().chain(&outcome.seated).find(|each| each.task == number);
    let title = match decision.question {
        Some(Question::Placement(number)) => {
            launched(number).inspect(|each| passes::launched(world, seen, each, 1, &mut narration));
            match launched(number).and_then(|each| each.choice) {
                Some(choice) => say!("why.placed", place = spot_arg(world, choice.spot), at = at),
                None => say!("why.nowhere", at = at),
            }
        }
        Some(Question::Victim(number)) => {
            let stopped = outcome.stopped.iter().find(|each| each.task == number);
            stopped.inspect(|each| passes::stopped(world, seen, &[**each], &mut narration));
            say!("why.victim", task = task_arg(world, seen.service, number), at = at)
        }
        Some(Question::NoPlace) => say!("why.nowhere", at = at),
        None => say!("why.pass", at = at),
    };
    if narration.sentences.is_empty() {
        narration = narrate_pass(world, &decision.pass, Phase::Act);
    }
    let survey = decision.survey.as_ref().filter(|survey| !survey.rows.is_empty());
    if let Some(needs) = survey.filter(|survey| survey.rows[0].task.is_none()).map(|survey| survey.needs) {
        narration.sentences.push(say!("why.needs", cpu = needs.cpu, memory = needs.memory));
    }
    Answer { title, narration, table: survey.map(|survey| table(world, &decision.pass, survey, pinned)) }
}

/// Adds to an answer the try that found no place, which is what a throttled service is waiting to repeat.
pub fn add_last_try(answer: &mut Answer, world: &World, scenario: &Scenario, last: &Decision) {
    let Some(survey) = last.survey.as_ref().filter(|survey| !survey.rows.is_empty()) else { return };
    let at = clock(scenario, last.pass.observation.now);
    let needs = survey.needs;
    answer.narration.add((say!("why.last_try", at = at, cpu = needs.cpu, memory = needs.memory), "PLACE-18"));
    answer.table = Some(table(world, &last.pass, survey, None));
}

fn table(world: &World, pass: &Pass, survey: &Survey, pinned: Option<usize>) -> Table {
    let service = pass.observation.service;
    let stopped = sorted(pass.outcome.stopped.iter().map(|each| each.task).collect());
    let fate = |row: &Row, most: usize| match row.task {
        Some((task, _)) if row.verdict != Verdict::Chosen && stopped.binary_search(&task).is_ok() => {
            (Tone::Plain, say!("why.stopped_next"))
        }
        _ => verdict(survey, row, most),
    };
    let stopping = survey.rows[0].task.is_some();
    let on_hosts = !stopping && survey.rows[0].spot.is_some_and(|spot| spot.host().is_some());
    let mut headings = vec![if stopping { say!("why.task") } else { say!("why.place") }];
    headings.extend(on_hosts.then(|| say!("why.free")));
    // Binpack's score is the free column itself.
    let any_fits = survey.rows.iter().any(|row| !matches!(row.verdict, Verdict::Filtered(_)));
    let scored = |rule: &Rule| match rule {
        _ if !any_fits => false,
        Rule::Random => false,
        Rule::BinpackCpu | Rule::BinpackMemory => !on_hosts,
        _ => true,
    };
    headings.extend(survey.rules.iter().filter(|rule| scored(rule)).map(score_heading));
    headings.push(say!("why.result"));

    let closeness = |row: &Row| match &row.verdict {
        _ if pinned.is_some() && row.spot.and_then(|spot| spot.host()) == pinned => 0,
        Verdict::Chosen => 0,
        Verdict::Tied => 1,
        // The later the rule that dropped it, the closer it came.
        Verdict::Outscored(rule) => 1 + survey.rules.len() - rule,
        Verdict::Spared => 2 + survey.rules.len(),
        Verdict::Filtered(_) => 3 + survey.rules.len() + usize::from(!is_considered(row)),
    };
    let mut order: Vec<usize> = (0..survey.rows.len()).collect();
    if order.len() > LISTED_ROWS {
        order = order_of(&mut survey.rows.iter().map(|row| closeness(row) as u64));
    }
    let cells = |row: &Row| {
        let name =
            row.task.map(|(task, _)| task_arg(world, service, task)).or(row.spot.map(|spot| spot_arg(world, spot)));
        let mut cells = vec![say!("just", it = name.map_or(Arg::from(""), ending))];
        cells.extend(on_hosts.then(|| {
            if is_considered(row) {
                say!("why.free_cell", cpu = row.free.cpu, memory = row.free.memory)
            } else {
                say!("why.blank")
            }
        }));
        cells.extend(
            survey
                .rules
                .iter()
                .zip(row.key)
                .filter(|(rule, _)| scored(rule))
                .map(|(_, score)| say!("just", it = score)),
        );
        let (tone, verdict) = fate(row, usize::MAX);
        cells.push(verdict);
        (tone, cells)
    };
    let mut rest: Vec<(Phrase, u32)> = Vec::new();
    for &index in order.iter().skip(LISTED_ROWS) {
        let fate = fate(&survey.rows[index], 1).1;
        match rest.iter_mut().find(|(known, _)| *known == fate) {
            Some((_, count)) => *count += 1,
            None => rest.push((fate, 1)),
        }
    }
    Table {
        headings,
        rows: order.iter().take(LISTED_ROWS).map(|&index| cells(&survey.rows[index])).collect(),
        rest: rest.into_iter().map(|(fate, n)| say!("why.rest", n = n, fate = fate)).collect(),
    }
}

/// Whether it got as far as the filters, unlike one that is gone, closed or out of scope.
fn is_considered(row: &Row) -> bool {
    !matches!(&row.verdict, Verdict::Filtered(misses) if misses[0] < Miss::Agent)
}

/// A long name by its end, where names that are alike differ.
fn ending(mut name: Arg) -> Arg {
    if let Arg::Name(text) | Arg::Service(_, text) = &mut name
        && text.chars().count() > LONGEST_NAME
    {
        let start = text.char_indices().rev().nth(LONGEST_NAME / 2).map_or(0, |(start, _)| start);
        text.replace_range(..start, "…");
    }
    name
}

fn score_heading(rule: &Rule) -> Phrase {
    match rule {
        Rule::SpreadZone => say!("why.in_zone"),
        Rule::SpreadAttribute(name) => say!("why.in_group", name = name),
        Rule::BinpackCpu => say!("why.free_cpu"),
        Rule::BinpackMemory => say!("why.free_memory"),
        Rule::SpreadInstance | Rule::Random => say!("why.on_host"),
    }
}

pub fn task(world: &World, scenario: &Scenario, task: &Task) -> Answer {
    answer(say!("just", it = task_arg(world, task.service(), task.number)), about::task(world, scenario, task))
}

pub fn host(world: &World, index: usize) -> Answer {
    answer(say!("just", it = host_arg(world, index)), about::host(world, index))
}

pub fn deed(world: &World, scenario: &Scenario, entry: &Entry) -> Answer {
    let mut narration = Narration::default();
    narration.add(watchdog::deed(world, entry));
    answer(say!("why.deed", at = clock(scenario, entry.at)), narration)
}

/// A watchdog's look before it has acted, which gives nothing away.
pub fn look_so_far(world: &World, look: &Look, phase: Phase) -> Answer {
    answer(say!("why.looking"), watchdog::narrate_look(world, look, phase))
}

/// A watchdog's look: what it made of one `worker`, or of the one that mattered most, and a row for each.
pub fn look(world: &World, scenario: &Scenario, look: &Look, worker: Option<u32>) -> Answer {
    let seen = &look.observation;
    let (reading, finding) = look.findings().find(|each| Some(each.0.worker.task) == worker).unwrap_or(look.lead());
    let at = clock(scenario, seen.now);
    let title = match finding {
        Finding::Restart => say!("why.restart", at = at),
        Finding::SkipBusy | Finding::SkipCooldown => say!("why.skip", at = at),
        Finding::UnderLimit | Finding::AlreadyRestarting => say!("why.no_restart", at = at),
    };
    let mut narration = watchdog::narrate_finding(world, seen, reading, finding, Phase::Act);
    let next = clock(scenario, (seen.now + 1).next_multiple_of(seen.rule.poll()));
    narration.add((say!("why.next_poll", at = next), "WATCH-3"));
    let row = |(reading, finding): (&Reading, Finding)| {
        let tone = match finding {
            Finding::Restart => Tone::Good,
            Finding::SkipBusy | Finding::SkipCooldown => Tone::Bad,
            Finding::UnderLimit | Finding::AlreadyRestarting => Tone::Plain,
        };
        let who = say!("just", it = task_arg(world, seen.service, reading.worker.task));
        (tone, vec![who, say!("worker.mb", mb = reading.mb), watchdog::outcome(seen, reading, finding).headline])
    };
    let unlisted = seen.readings.len().saturating_sub(LISTED_ROWS);
    let table = Table {
        headings: vec![say!("why.task"), say!("why.memory"), say!("why.result")],
        rows: look.findings().take(LISTED_ROWS).map(row).collect(),
        rest: (unlisted > 0).then(|| say!("gauge.more", n = unlisted)).into_iter().collect(),
    };
    Answer { title, narration, table: Some(table) }
}

/// What a service's loop is waiting for, and until when.
pub fn inaction(frame: &Frame, service: usize) -> Option<Answer> {
    let world = frame.world();
    let scenario = frame.run.script().scenario();
    let pass = frame.pass_of(service)?;
    let Some(hold) = pass.plan.hold.filter(|_| !pass.plan.has_orders()) else {
        let reached = if frame.pass.is_some() { frame.moment.phase.min(Phase::Diff) } else { Phase::Act };
        return Some(answer(
            say!("why.doing", service = service_arg(world, service)),
            narrate_pass(world, pass, reached),
        ));
    };
    let mut narration = narrate_latest(frame, pass, Phase::Diff);
    let timers = scaling_timers(frame, service);
    let until = match hold {
        Hold::Throttled(throttle) => Some(throttle.until),
        Hold::Quota { until } | Hold::Skewed(Skew::NextCheck(until)) => Some(until),
        Hold::Rollout(Wait::Green { .. }) => None,
        Hold::Rollout(wait) => wait.until().or(Some(pass.observation.now + 1)),
        _ => None,
    };
    let moving = world.services[service].tasks.iter().map(|task| task.due_at()).min().filter(|&at| at != NEVER);
    narration.sentences.extend(match (until, moving) {
        _ if !world.services[service].news.is_empty() => Some(say!("why.next_pass")),
        (Some(at), _) => {
            Some(say!("why.until", at = clock(scenario, at.next_multiple_of(world.timings.loop_period()))))
        }
        // It has already said until when.
        _ if unseen::blind_spot(frame, service).is_some() => None,
        (None, Some(at)) if hold != Hold::Steady => Some(say!("why.until_task", at = clock(scenario, at))),
        _ => timers.is_empty().then(|| say!("why.until_change")),
    });
    timers.into_iter().for_each(|timer| narration.add(timer));
    if matches!(hold, Hold::Throttled(_)) {
        narration.add((say!("why.throttle"), "THROT-4"));
    }
    Some(answer(say!("why.idle", service = service_arg(world, service)), narration))
}

/// The scaling loops that are counting down to a change in the service or in its instances.
fn scaling_timers(frame: &Frame, service: usize) -> Vec<Cited> {
    let world = frame.world();
    let scenario = frame.run.script().scenario();
    let scalers = &frame.run.scalers;
    let resize = scalers.next_resize(world, service).map(|(at, grows)| match grows {
        true => (say!("why.scales_out", at = clock(scenario, at)), "SCALE-1"),
        false => (say!("why.scales_in", at = clock(scenario, at)), "SCALE-1"),
    });
    let releases = scenario.capacity_providers.iter().enumerate().filter_map(|(group, provider)| {
        let at = clock(scenario, scalers.next_release(world, group)?);
        Some((say!("why.releases", provider = Arg::name(&provider.name), at = at), "CAP-8"))
    });
    resize.into_iter().chain(releases).collect()
}
