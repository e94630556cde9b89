use crate::support::*;
use loopscope::playback::{Command, Session};
use loopscope::random::Stream;
use loopscope::timeline::{Moment, Phase, Simulation};

/// Plays until the session stops by itself, and gives what was on show at each tick.
fn play(session: &mut Session) -> Vec<Vec<Shown>> {
    let mut seen = Vec::new();
    run(session, Command::Speed(1600));
    run(session, Command::Play);
    loop {
        seen.push(shown(session));
        if !session.playing {
            return seen;
        }
        assert!(seen.len() < 20_000, "the play never ends");
        session.tick();
        session.settle();
    }
}

#[test]
fn seeking_in_any_order_gives_what_playing_gives() {
    for id in lessons() {
        let played = play(&mut open(id));
        let (mut session, mut dice) = (open(id), Stream::new(1, id, "seek"));
        for _ in 0..25 {
            let expected = &played[dice.below(played.len())];
            run(&mut session, Command::Seek(expected[0].moment));
            assert_eq!(&shown(&session), expected, "{id}");
        }
    }
}

#[test]
fn playing_moves_only_forward_and_stops_at_the_end_of_a_plain_run() {
    for id in lessons() {
        let mut session = open(id);
        let played = play(&mut session);
        assert!(played.is_sorted_by_key(|lanes| lanes[0].moment), "{id}");
        assert_eq!(session.moment(), Moment::end_of(session.scenario().until()), "{id}");
        let digest = Simulation::finished(script(id)).world.history.digest();
        assert_eq!(session.frame().unwrap().world().history.digest(), digest, "{id}");
    }
}

#[test]
fn stepping_back_retraces_stepping_forward() {
    for id in lessons() {
        let (mut session, mut trail) = (open(id), Vec::new());
        seek(&mut session, 0);
        run(&mut session, Command::Back);
        // Past the last beat a step only turns the idle loop, and going back skips those turns.
        while trail.len() < 60 && session.lanes[0].timeline.marks_after(session.moment().position).next().is_some() {
            trail.push(shown(&session));
            run(&mut session, Command::Step);
        }
        while let Some(expected) = trail.pop() {
            run(&mut session, Command::Back);
            assert_eq!(shown(&session), expected, "{id}");
        }
    }
}

#[test]
fn an_idle_loop_can_be_stepped_through_and_back() {
    let (mut session, mut trail) = (open("control-loop"), Vec::new());
    for phase in [Phase::Observe, Phase::Diff, Phase::Act].into_iter().cycle().take(9) {
        run(&mut session, Command::Step);
        assert_eq!(session.moment().phase, phase);
        trail.push(shown(&session));
    }
    trail.pop();
    while let Some(expected) = trail.pop() {
        run(&mut session, Command::Back);
        assert_eq!(shown(&session), expected);
    }
}

#[test]
fn next_event_stops_at_each_new_line_of_the_log() {
    let mut session = open("throttle");
    let lines = |session: &Session| session.frame().unwrap().world().history.events.total();
    for _ in 0..5 {
        let before = lines(&session);
        run(&mut session, Command::NextEvent);
        assert!(lines(&session) > before);
    }
}

#[test]
fn sliced_work_equals_unsliced_work() {
    for id in lessons() {
        let (mut whole, mut sliced, mut dice) = (open(id), Session::new(script(id)), Stream::new(2, id, "slices"));
        let until = whole.scenario().until() as usize;
        for round in 0..12 {
            let mut slices = 0;
            loop {
                let mut allowance = 1 + dice.below(4);
                if sliced.work(&mut || allowance.checked_sub(1).inspect(|&left| allowance = left).is_some()) {
                    break;
                }
                slices += 1;
                assert!(slices < 100_000, "{id} makes no progress");
            }
            assert_eq!(shown(&sliced), shown(&whole), "{id}");
            let command = match round % 4 {
                0 => Command::Seek(Moment::end_of(dice.below(until) as u32)),
                1 => Command::Step,
                2 => Command::Back,
                _ => Command::NextEvent,
            };
            run(&mut whole, command.clone());
            sliced.command(command).unwrap();
        }
    }
}

#[test]
fn cancelled_work_stops_and_stepping_still_works() {
    let mut session = Session::new(script("throttle"));
    assert!(!session.work(&mut || false) && session.progress().is_some());
    run(&mut session, Command::Cancel);
    assert_eq!((session.moment().second(), session.progress()), (0, None));
    seek(&mut session, 200);
    let mut whole = open("throttle");
    seek(&mut whole, 200);
    for _ in 0..8 {
        assert_eq!(shown(&session), shown(&whole));
        run(&mut session, Command::Step);
        run(&mut whole, Command::Step);
    }
}
