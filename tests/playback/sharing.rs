use crate::support::*;
use loopscope::playback::{Command, Comparison, Session};
use loopscope::random::Stream;

fn assert_link_restores(session: &Session, id: &str) -> Session {
    let (mut opened, view) = Session::from_link(&session.link().unwrap()).unwrap();
    view.compare.iter().for_each(|code| opened.resume_comparison(code).unwrap());
    opened.settle();
    assert_eq!((opened.service, opened.comparison()), (session.service, session.comparison()), "{id}");
    assert_eq!(shown(&opened), shown(session), "{id}");
    assert_eq!(view.digest, Some(opened.frame().unwrap().world().history.digest()), "{id}");
    opened
}

#[test]
fn a_link_restores_the_second_the_phase_and_the_service() {
    for id in lessons() {
        let (mut session, mut dice) = (open(id), Stream::new(4, id, "links"));
        assert!(session.link().unwrap().len() < 1000, "{id}");
        let followed = dice.below(session.scenario().services.len());
        run(&mut session, Command::Follow(followed));
        walk(&mut session, 12, |session| drop(assert_link_restores(session, id)));
    }
}

#[test]
fn a_link_remembers_which_actions_were_clicks() {
    let mut session = open("throttle");
    click(&mut session, "instance");
    let mut opened = assert_link_restores(&session, "throttle");
    run(&mut opened, Command::Reset);
    assert_eq!(opened.scenario(), script("throttle").scenario());
}

#[test]
fn a_link_restores_a_comparison() {
    for comparison in Comparison::presets("web").into_iter().chain([crate::comparing::more_tasks()]) {
        let mut session = open("control-loop");
        session.compare(Some(comparison)).unwrap();
        session.settle();
        assert_eq!(session.lanes.len(), 2);
        walk(&mut session, 20, |session| drop(assert_link_restores(session, "control-loop")));
    }
}
