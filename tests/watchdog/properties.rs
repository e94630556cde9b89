//! Random days, judged from the public log alone.

use crate::support::*;
use loopscope::picture::chart::Plot;
use loopscope::picture::{Scene, stage};
use loopscope::text;
use loopscope::timeline::{Moment, Position, Simulation, Timeline};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::cell::Cell;
use std::rc::Rc;

const UNTIL: u32 = 900;

fn days() -> impl Strategy<Value = Day> {
    let jobs = (prop::collection::vec(0..UNTIL, 0..12), 0..40u32, 1..90u32, 0..60u32, 0..50u32, 60..600u32);
    let rule = (1..50u32, 1..40u32, 100..300u32, 0..60u32, any::<bool>());
    let faults = ["failNextRestart", "failNextRestart", "blindNextReading", "sendJob", "crashTask", "reconnectAgent"];
    let actions = prop::collection::vec((60..UNTIL, prop::sample::select(faults.to_vec()), 1..3u32), 0..6);
    (jobs, rule, actions, 1..4u32, 1..3u32).prop_map(|(jobs, rule, actions, workers, hosts)| {
        let (arrivals, per_hour, duration, base, leak, host_limit) = jobs;
        let (poll, restart, cooldown, shortened, gate) = rule;
        let day = day("watchdog")
            .set("", json!({"until": UNTIL}))
            .crew(workers, hosts)
            .jobs(json!({"arrivals": arrivals, "perHour": per_hour, "durationSeconds": duration, "baseMb": base,
                "leakMbPerJob": leak, "hostLimitMb": host_limit}))
            .rule(json!({"limitMb": 50, "pollSeconds": poll, "restartSeconds": restart, "cooldownSeconds": cooldown,
                "cooldownAfterProgressSeconds": shortened, "gateJobs": gate}));
        actions.into_iter().fold(day, |day, (at, what, count)| match what {
            "reconnectAgent" => day.act(at, what, json!({"instance": if hosts == 1 { "gpu1" } else { "gpu1-1" }})),
            _ => day.act(at, what, json!({"count": count})),
        })
    })
}

fn check(cases: u32, property: impl Fn(Day)) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    proptest!(config, |(day in days())| property(day));
}

#[test]
fn the_shortened_wait_applies_after_progress_and_never_otherwise() {
    // Decisions made within the long wait: after a failed restart, with no job finished, and after progress.
    let met = [const { Cell::new(0) }; 3];
    check(400, |day| {
        let (run, rule) = (day.run(), &day.0["services"][0]["watchdog"]);
        let number = |value: &Value| value.as_u64().unwrap();
        let (long, short) = (number(&rule["cooldownSeconds"]), number(&rule["cooldownAfterProgressSeconds"]));
        for (index, line) in run.log().iter().enumerate() {
            let earlier: Vec<&Value> = run.log()[..index].iter().filter(|each| each["task"] == line["task"]).collect();
            let last = earlier.iter().rposition(|each| each["event"] == RESTART);
            let Some(last) = last.filter(|_| line["event"] == RESTART || line["reason"] == "cooldown") else {
                continue;
            };
            let (worked, waited) = (earlier[last]["ok"] == true, number(&line["at"]) - number(&earlier[last]["at"]));
            let progress = worked && earlier[last..].iter().any(|each| each["event"] == "job_succeeded");
            assert_eq!(line["event"] == RESTART, waited >= if progress { short } else { long }, "{line}");
            let kind = &met[usize::from(worked) + usize::from(progress)];
            kind.set(kind.get() + u32::from(waited < long));
        }
    });
    assert!(met.iter().all(|count| count.get() > 50), "{met:?}");
}

#[test]
fn skipping_quiet_seconds_changes_nothing() {
    check(150, |day| {
        let mut slow = Simulation::new(day.script().unwrap().into());
        slow.exhaustive = true;
        slow.run_to(Position::end_of(UNTIL));
        assert_eq!(Outcome::of(&slow).0, day.run().0);
    });
}

#[test]
fn every_beat_can_be_sought_told_and_drawn() {
    check(12, |day| {
        let script = Rc::new(day.script().unwrap());
        let times = day.run().times(RESTART);
        let mut timeline = Timeline::new(script.clone());
        timeline.look_ahead(UNTIL, &mut || true);
        let moments: Vec<Moment> = timeline.marks_after(Position::end_of(0)).map(|mark| mark.position.into()).collect();
        for &moment in moments.iter().step_by(moments.len() / 25 + 1) {
            let frame = &timeline.seek(moment, None, &mut || true).unwrap();
            assert_eq!(frame.moment, moment);
            WORDS.with(|words| {
                assert!(!words.plain(&text::narrate_frame(frame, 0).phrase()).contains(['{', '}']));
                let scene = Scene { frame, words, service: 0, selected: None, survey: None, width: 320, compact: true };
                let picture = stage(&scene);
                assert!(picture.items.iter().all(|item| item.area.y + item.area.height <= picture.height));
                let (scenario, now) = (script.scenario(), moment.second());
                let plot = Plot { samples: &[], scenario, words, now, known: now, end: UNTIL, width: 320 };
                let present = &frame.world().services[0];
                let chart = plot.memory_chart(timeline.ahead(), 0, present);
                let drawn = chart.paths.iter().find(|path| path.0 == "restart").unwrap().1.matches('M').count();
                assert_eq!(drawn, times.iter().filter(|&&at| at <= now.into()).count());
            });
        }
    });
}
