use crate::support::*;
use loopscope::picture::Subject;
use loopscope::playback::{Command, Selection, Session};
use loopscope::text::about::Tone;
use loopscope::text::why::Answer;

fn assert_in_words(answers: &[Answer], about: &str) {
    assert!(!answers.is_empty(), "{about} has no answer");
    for answer in answers {
        for phrase in [answer.title.clone(), answer.narration.phrase()] {
            let words = WORDS.with(|words| words.plain(&phrase));
            assert!(words.len() > 1 && !words.contains('{') && !words.contains("why."), "{about}: “{words}”");
        }
    }
}

fn ask(session: &mut Session, selection: Selection, id: &str) -> Vec<Answer> {
    run(session, Command::Select(0, selection.clone()));
    let answers = session.answers();
    assert!(session.selected().is_some(), "{id} {selection:?}");
    assert_in_words(&answers, &format!("{id} {selection:?}"));
    answers
}

fn at_the_end(id: &str) -> Session {
    let mut session = open(id);
    seek(&mut session, script(id).scenario().until());
    session
}

#[test]
fn every_task_says_why_it_is_where_it_is() {
    for id in lessons() {
        let mut session = at_the_end(id);
        let frame = session.frame().unwrap().clone();
        let world = frame.world();
        for task in world.services.iter().flat_map(|service| &service.tasks).chain(world.history.tasks.iter()) {
            let answers = ask(&mut session, Selection::Subject(Subject::Task(task.service(), task.number)), id);
            let about = format!("{id} {}", world.services[task.service()].task_id(task.number));
            assert!(answers.len() >= 2, "{about} has no decision");
            assert!(answers.iter().any(|answer| !answer.narration.rules.is_empty()), "{about} cites no rule");
            if let (Some(host), Some(table)) = (task.host(), &answers.last().unwrap().table) {
                let chosen = &table.rows.iter().find(|row| row.0 == Tone::Good).expect(&about).1[0];
                assert_eq!(WORDS.with(|words| words.plain(chosen)), *world.hosts[host].id, "{about}");
            }
        }
    }
}

#[test]
fn every_instance_and_log_line_has_an_answer() {
    for id in lessons() {
        let mut session = at_the_end(id);
        let frame = session.frame().unwrap().clone();
        let hosts = (0..frame.world().hosts.len()).map(|host| Selection::Subject(Subject::Host(host)));
        for selection in hosts.chain(frame.world().history.events.iter().take(60).cloned().map(Selection::Event)) {
            ask(&mut session, selection, id);
            run(&mut session, Command::Deselect);
        }
    }
}

#[test]
fn every_moment_after_the_first_pass_has_an_answer() {
    for id in lessons() {
        walk(&mut open(id), 60, |session| {
            if session.frame().unwrap().pass_of(session.service).is_some() {
                assert_in_words(&session.answers(), &format!("{id} {:?}", session.moment()));
            }
        });
    }
}
