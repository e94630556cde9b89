//! What the picture says with the sentence hidden.

use crate::support::*;
use loopscope::picture::{Layer, Shape};
use loopscope::playback::{Command, Session};
use loopscope::scenario::read::Document;
use serde_json::json;

/// The words of one layer, piece by piece.
fn words_in(session: &Session, layer: Layer) -> Vec<String> {
    let pieces = screen(session).pieces.into_iter().filter(|piece| piece.layer == layer);
    let text = |shape: Shape| if let Shape::Text { text, .. } = shape { Some(text) } else { None };
    pieces.map(|piece| piece.item.shapes.into_iter().filter_map(text).collect::<Vec<_>>().join(" | ")).collect()
}

fn is_ever_shown(mut session: Session, layer: Layer, words: &str) -> bool {
    let mut shown = false;
    play(&mut session, 90_000, |session, _| shown |= words_in(session, layer).iter().any(|it| it.contains(words)));
    shown
}

#[test]
fn a_crash_is_first_unseen_then_a_gap_then_a_launch() {
    let mut session = open_at("first-minute", 60);
    click(&mut session, "crash");
    assert_eq!(words_in(&session, Layer::Slot), ["web-1", "web-2", "web-3"]);
    assert!(words_in(&session, Layer::Tag)[0].contains("4 s"), "{:?}", words_in(&session, Layer::Tag));
    while session.frame().unwrap().pass.is_none() {
        run(&mut session, Command::Step);
    }
    assert!(words_in(&session, Layer::Tag).is_empty());
    run(&mut session, Command::Step);
    assert_eq!(words_in(&session, Layer::Sum), ["3 − 2 = +1 | wanted − seen"]);
    assert_eq!(words_in(&session, Layer::Gap), ["+1"]);
    run(&mut session, Command::Step);
    session.tick();
    session.settle();
    let flying = screen(&session).pieces.into_iter().filter(|piece| piece.origin.is_some());
    assert_eq!(flying.count(), 1);
}

#[test]
fn the_first_screen_counts_its_cost_only_once_it_has_healed() {
    let mut session = open("first-minute");
    assert_eq!(session.cost_of_recovery(), None);
    click(&mut session, "crash");
    let mut costs = Vec::new();
    play(&mut session, 40_000, |session, _| costs.push(session.cost_of_recovery()));
    costs.dedup();
    let failed = session.frame().unwrap().run.traffic(0).unwrap().failed();
    assert!(failed > 0);
    assert_eq!(costs, [None, Some(failed)]);
}

#[test]
fn each_first_experiment_plays_out_once_and_before_its_end() {
    for id in ["throttle", "binpack", "zone-failure", "circuit-breaker"] {
        let mut session = open(id);
        let mut states = Vec::new();
        for second in (session.moment().second()..=session.scenario().until()).step_by(5) {
            run(&mut session, Command::Seek(loopscope::timeline::Moment::end_of(second)));
            states.push(session.has_played_out());
        }
        states.dedup();
        assert_eq!(states, [false, true], "{id}");
    }
}

#[test]
fn binpack_shows_its_deciding_number_and_ends_with_an_instance_that_can_go() {
    assert!(is_ever_shown(open("binpack"), Layer::Host, "MiB free ✓"));
    assert!(is_ever_shown(open("binpack"), Layer::Host, "no room"));
    let spare = words_in(&open_at("binpack", 100), Layer::Host).into_iter().filter(|it| it.contains("can shut down"));
    assert_eq!(spare.count(), 1);
}

#[test]
fn a_task_that_fits_nowhere_sticks_out_of_every_box() {
    let mut session = open("incident-nominal-memory");
    let mut most = 0;
    play(&mut session, 15_000, |session, _| {
        most = most.max(words_in(session, Layer::Host).iter().filter(|it| it.contains("no room")).count());
    });
    assert_eq!(most, session.frame().unwrap().world().hosts.len());
}

#[test]
fn with_no_task_left_the_users_are_told_of_an_outage() {
    let mut session = open_at("control-loop", 60);
    let is_outage = |session: &Session| screen(session).pieces.iter().any(|piece| piece.item.class.contains("outage"));
    for _ in 0..3 {
        assert!(!is_outage(&session));
        click(&mut session, "crash");
    }
    assert!(is_outage(&session));
}

#[test]
fn a_daemon_that_loses_an_instance_is_seen_to_need_no_replacement() {
    let mut session = open_at("daemon", 150);
    let mut shown_ms = 0;
    play(&mut session, 20_000, |session, _| {
        if words_in(session, Layer::Tag).iter().any(|it| it.contains("nothing to replace")) {
            shown_ms += session.dwell_ms();
        }
    });
    assert!(shown_ms >= 3000, "{shown_ms}");
}

#[test]
fn the_strip_counts_the_tries_that_a_loop_with_no_pauses_really_wastes() {
    for repair in [300, 302, 310] {
        let at_380 = |timings: serde_json::Value| {
            let set = |at, behavior| json!({ "at": at, "do": "setBehavior", "taskDefinition": "web:1", "behavior": behavior });
            let mut scenario = script("throttle").scenario().to_value();
            scenario["timings"] = timings;
            scenario["actions"] = json!([
                set(70, json!({ "failsToStart": true })),
                { "at": 70, "do": "stopTask", "service": "web" },
                set(repair, json!({})),
            ]);
            let mut session = Session::new(Document::from(scenario).script().unwrap().into());
            seek(&mut session, 380);
            session
        };
        let unthrottled = at_380(json!({ "throttle": [0] }));
        // All but the two that it began with, and the one that started.
        let wasted = unthrottled.frame().unwrap().world().services[0].launched - 3;
        let strip = words_in(&at_380(json!({})), Layer::Strip).remove(0);
        assert!(strip.ends_with(&format!("| 5 | {wasted}")), "{strip}, where {wasted} were wasted");
    }
}
