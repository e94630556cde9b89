//! Result codes, and what a room's add up to.

use crate::support::*;
use loopscope::course::room::{Grader, Names, Poll, Roll, Totals, code, sheet};
use loopscope::course::{Mark, Progress, Sequence};
use loopscope::random::Stream;
use loopscope::scenario::read::json;
use serde_json::json;

const MAXIMUM: &str = "/services/0/deploymentConfiguration/maximumPercent";

pub fn handout() -> Sequence {
    Sequence::read(&json!({ "version": 1, "items": ["replacement", "lost-instance", "rounding"] }).into(), &course())
        .unwrap()
}

/// Each option is checked in turn, and claimed to pass.
pub fn work(prediction: u32, options: &[u32], maximum: Option<u32>) -> Progress {
    let mut progress = Progress::default();
    progress.predict("replacement", "first", prediction);
    progress.finish_step("replacement", "first");
    options.iter().for_each(|option| progress.record("lost-instance", &answer(json!({ "option": option })), true));
    maximum.iter().for_each(|it| progress.record("rounding", &answer(json!({ "set": { MAXIMUM: it } })), true));
    progress
}

pub fn code_of(name: &str, progress: &Progress) -> String {
    code::write(name, progress, &handout()).unwrap()
}

fn graded(chat: &str) -> (Roll, Grader) {
    let roll = Roll::read(chat, &handout()).unwrap();
    let mut grader = Grader::default();
    grader.ask(&handout(), &roll);
    assert!(grader.work(&mut || true));
    (roll, grader)
}

fn names(roll: &Roll) -> Vec<&str> {
    roll.learners.iter().map(|learner| learner.name.as_str()).collect()
}

#[test]
fn a_code_carries_the_work_on_its_sequence_and_nothing_else() {
    let wanted = work(3, &[1, 2], Some(200));
    let mut progress = wanted.clone();
    progress.record("one-move", &answer(json!({})), false);
    progress.finish_step("loop", "kill");
    let code = code_of(" 学習者 <b>O'Neil</b> ", &progress);
    assert!(code.len() < 300 && !code.contains(['_', '*', ' ', '<']), "{code}");
    let read = &Roll::read(&code, &handout()).unwrap().learners[0];
    let learner = Some("学習者 <b>O'Neil</b>".to_owned());
    assert_eq!(read.progress, Progress { learner, solved: Vec::new(), ..wanted });
}

#[test]
fn codes_are_found_among_talk_however_a_chat_frames_them() {
    let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| code_of(name, &work(1, &[2], None)));
    let chat = format!(
        "10:01 From Host: paste your LS1/ code, over TLS1/2 or TLS 1.3\r\n[10:02] a:{a}10:03\r\n`{b}` and “{c}”.\n{{\"text\":\"{d}\"}}"
    );
    let roll = Roll::read(&chat, &handout()).unwrap();
    assert_eq!((names(&roll), roll.damaged.len()), (vec!["A", "B", "C", "D"], 0));
}

#[test]
fn a_later_code_replaces_the_same_persons_and_a_damaged_one_does_not() {
    let (early, late) = (code_of("Mei Lin", &work(1, &[1], None)), code_of("mei  lin", &work(1, &[1, 2], None)));
    let (roll, grader) = graded(&format!("{early}\n{late}\n{}\nLS2/Next/abc/", &early[..early.len() - 9]));
    let standing = grader.standing(&exercise("lost-instance"), &roll.learners[0].progress);
    assert_eq!((roll.learners.len(), roll.learners[0].may_be_two), (1, false));
    assert_eq!((standing.first, standing.last), (Mark::Failed, Mark::Solved));
    let damaged = Vec::from_iter(roll.damaged.iter().map(|it| (it.label.as_str(), it.line, it.cause.key)));
    assert_eq!(damaged, [("Mei-Lin", 3, "code.damaged"), ("Next", 4, "problem.version")]);
}

#[test]
fn no_damage_to_a_code_changes_what_it_says() {
    let code = code_of("A", &work(2, &[1, 2], Some(150)));
    let whole = Roll::read(&code, &handout()).unwrap().learners;
    let sequence = handout();
    let mut draws = Stream::new(1, "codes", "damage");
    for _ in 0..500 {
        let mut damaged = code.clone().into_bytes();
        let at = "LS1/A/".len() + draws.below(code.len() - 7);
        match draws.below(3) {
            0 => damaged.truncate(at),
            1 => drop(damaged.remove(at)),
            _ => damaged[at] = b' ' + draws.below(90) as u8,
        }
        let roll = Roll::read(str::from_utf8(&damaged).unwrap(), &sequence).unwrap();
        assert!(roll.learners == whole || (roll.learners.is_empty() && roll.damaged.len() == 1));
    }
}

#[test]
fn a_chat_past_the_limit_is_refused() {
    assert_eq!(
        english(&Roll::read(&"LS1/a/b/ ".repeat(2001), &handout()).unwrap_err()),
        "The chat has more than 2,000 result codes."
    );
}

#[test]
fn the_room_adds_up_from_answers_that_are_judged_again() {
    let room = [
        ("=A", work(2, &[2], Some(200))),
        ("B", work(1, &[1, 2], Some(150))),
        ("C", work(1, &[1], Some(150))),
        ("D", work(9, &[3], None)),
    ];
    let (roll, grader) = graded(&room.map(|(name, progress)| code_of(name, &progress)).join("\n"));
    let (lost, records) = (exercise("lost-instance"), roll.learners.iter().map(|learner| &learner.progress));
    let totals = Totals::of(records.clone().map(|progress| grader.standing(&lost, progress)));
    assert_eq!((totals.answered, totals.solved, totals.solved_at_first), (4, 2, 1));

    let course = course();
    assert_eq!(Poll::of_lesson(course.lesson("replacement").unwrap(), records)[0].votes, [2, 1, 0]);

    let wrong = |id| {
        Vec::from_iter(grader.wrong_answers(&exercise(id), &roll).iter().map(|it| (it.learners, english(&it.wording))))
    };
    assert_eq!(wrong("lost-instance"), [(2, lost.options[0].text.clone()), (1, lost.options[2].text.clone())]);
    assert_eq!(wrong("rounding"), [(2, "Maximum percent: 150".to_owned())]);

    let csv = sheet::grid(&handout(), &roll.learners, &grader);
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].starts_with("learner,solved,solved first,\"Replace first, remove later (steps)\","), "{csv}");
    assert_eq!(lines[1], "'=A,2,2,1,A fourth task is started,,,pass,pass,pass,pass");
    assert_eq!(lines[2], "B,1,0,1,It is stopped,,,pass,fail,fail,fail");
    assert_eq!(lines[4], "D,0,0,1,,,,fail,fail,missing,missing");
}

#[test]
fn grading_in_slices_gives_the_same_verdicts_with_progress() {
    let chat = Vec::from_iter((190..=200).map(|n| code_of(&n.to_string(), &work(1, &[], Some(n))))).join(" ");
    let (roll, at_once) = graded(&chat);
    let (mut sliced, mut percents) = (Grader::default(), Vec::new());
    sliced.ask(&handout(), &roll);
    while let Some(percent) = sliced.percent() {
        percents.push(percent);
        let mut turns = 0..20;
        sliced.work(&mut || turns.next().is_some());
    }
    assert!(percents.is_sorted() && percents.last() > Some(&80));
    assert_eq!(sheet::grid(&handout(), &roll.learners, &sliced), sheet::grid(&handout(), &roll.learners, &at_once));
}

#[test]
fn a_first_attempt_and_a_prediction_stand_once_made() {
    let mut progress = work(1, &[1, 2], None);
    progress.predict("replacement", "first", 2);
    progress.merge(&work(2, &[2], None));
    assert_eq!(progress.prediction("replacement", "first"), Some(1));
    assert_eq!(progress.first_answer_to("lost-instance").unwrap().option, Some(1));
}

#[test]
fn released_progress_has_no_first_attempt_and_is_given_none() {
    let old = json!({ "version": 1, "answers": [{ "exercise": "lost-instance", "option": 1 }] });
    let mut progress = Progress::default();
    progress.merge(&Progress::read(&old.into()).unwrap());
    progress.record("lost-instance", &answer(json!({ "option": 2 })), true);
    let (roll, grader) = graded(&code_of("A", &progress));
    let standing = grader.standing(&exercise("lost-instance"), &roll.learners[0].progress);
    assert_eq!((standing.first, standing.last), (Mark::Missing, Mark::Solved));
}

fn remarks(chat: &str, sequence: &Sequence) -> Vec<&'static str> {
    Roll::read(chat, sequence).unwrap().remarks(sequence, Names::Hidden).iter().map(|remark| remark.key).collect()
}

#[test]
fn a_quoted_or_an_older_code_does_not_replace_a_newer_one() {
    let stages = [work(1, &[], None), work(1, &[1], None), work(1, &[1, 3], None), work(1, &[1, 3, 2], None)];
    let [none, first, second, third] = stages.map(|progress| code_of("A", &progress));
    for chat in [format!("{second}\n{third}\n> {second}"), format!("{third}\n{first}"), format!("{third}\n{none}")] {
        let (roll, _) = graded(&chat);
        assert_eq!(roll.learners[0].progress.answer_to("lost-instance").unwrap().option, Some(2));
        assert_eq!(remarks(&chat, &handout()), [""; 0]);
    }
}

#[test]
fn two_people_with_one_name_are_remarked_on_even_with_names_hidden() {
    let chat = format!("{} {}", code_of("Sam", &work(1, &[2], None)), code_of("sam", &work(1, &[1], None)));
    assert_eq!(names(&graded(&chat).0), ["sam"]);
    assert_eq!(remarks(&chat, &handout()), ["room.shared_name"]);
}

#[test]
fn a_code_that_a_chat_has_wrapped_is_read() {
    let code: Vec<char> = code_of("Ann O'Neil", &work(1, &[1, 2], Some(200))).chars().collect();
    for gap in ["\n", "\r\n> ", " ", "\u{200b}", "\u{ad}"] {
        for width in [7, 60] {
            let wrapped = Vec::from_iter(code.chunks(width).map(String::from_iter)).join(gap);
            let (roll, _) = graded(&format!("any LS1/ code or TLS1/2\n{wrapped}\nthanks"));
            assert_eq!((names(&roll), roll.damaged.len(), roll.learners[0].line), (vec!["Ann O'Neil"], 0, 2));
        }
    }
}

#[test]
fn a_damaged_code_is_forgotten_once_it_is_sent_again() {
    let code = code_of("A", &work(1, &[2], None));
    let (roll, _) = graded(&format!("{}\nagain\n{code}", &code[..30]));
    assert_eq!((names(&roll), roll.damaged.len()), (vec!["A"], 0));
}

#[test]
fn a_prediction_among_other_options_is_left_out_and_remarked_on() {
    let edition = |text: &str, options: [&str; 2]| {
        let step = json!({ "id": "s", "title": "S", "text": text, "question": { "text": "?", "options": options, "answer": 1 } });
        Sequence::read(&json!({ "version": 1, "id": "own", "title": "Own", "steps": [step] }).into(), &course())
            .unwrap()
    };
    let mut progress = Progress::default();
    progress.predict("own", "s", 1);
    progress.finish_step("own", "s");
    let chat = code::write("A", &progress, &edition("Old words", ["a", "b"])).unwrap();
    let prediction = |sequence| Roll::read(&chat, sequence).unwrap().learners[0].progress.prediction("own", "s");
    let (reworded, reordered) = (edition("New words", ["a", "b"]), edition("Old words", ["b", "a"]));
    assert_eq!((prediction(&reworded), remarks(&chat, &reworded)), (Some(1), vec![]));
    assert_eq!((prediction(&reordered), remarks(&chat, &reordered)), (None, vec!["room.other_edition"]));
}

/// A lesson of two questions, `changing` and `steady`, and the exercise `own-exercise`.
pub fn own_handout(options: [&str; 2], exercise_options: [usize; 2]) -> Sequence {
    let step = |id, options| {
        let question = json!({ "text": "Which?", "options": options, "answer": 1 });
        json!({ "id": id, "title": id, "text": "Words", "question": question })
    };
    let lesson =
        json!({ "id": "own", "title": "Own", "steps": [step("changing", options), step("steady", ["x", "y"])] });
    let mut own = exercise("lost-instance").to_value();
    own["id"] = "own-exercise".into();
    own["options"] = exercise_options.map(|index| own["options"][index].clone()).into();
    Sequence::read(&json!({ "version": 1, "items": [lesson, own] }).into(), &course()).unwrap()
}

/// Option 1 of everything, as a browser stores it.
pub fn work_on(handout: &Sequence) -> Progress {
    let mut progress = Progress::default();
    progress.predict("own", "changing", 1);
    progress.predict("own", "steady", 1);
    progress.record("own-exercise", &answer(json!({ "option": 1 })), false);
    progress.note_editions(handout);
    Progress::read(&json::parse(&progress.to_json()).unwrap()).unwrap()
}

/// The votes on `changing` and `steady`, and the remarks, from a code that is written and read on `handout`.
fn tally(progress: &Progress, handout: &Sequence) -> (Vec<Vec<usize>>, Vec<&'static str>) {
    let chat = code::write("A", progress, handout).unwrap();
    let roll = Roll::read(&chat, handout).unwrap();
    let polls = Poll::of_lesson(handout.lessons().next().unwrap(), roll.learners.iter().map(|it| &it.progress));
    (polls.into_iter().map(|poll| poll.votes).collect(), remarks(&chat, handout))
}

#[test]
fn a_new_code_does_not_pass_off_an_old_prediction_as_one_among_the_new_options() {
    let before = own_handout(["a", "b"], [0, 1]);
    let after = own_handout(["b", "a"], [0, 1]);
    let mut progress = work_on(&before);
    assert_eq!(tally(&progress, &before), (vec![vec![1, 0], vec![1, 0]], vec![]));

    // Other work on the new handout, and an import in another browser, leave it the old prediction that it is.
    progress.note_editions(&after);
    let mut imported = Progress::default();
    imported.merge(&progress);
    assert_eq!(tally(&imported, &after), (vec![vec![0, 0], vec![1, 0]], vec!["room.other_edition"]));

    progress.predict("own", "changing", 2);
    progress.note_editions(&after);
    progress.merge(&imported);
    assert_eq!(tally(&progress, &after), (vec![vec![0, 1], vec![1, 0]], vec![]));
}

#[test]
fn a_new_code_says_that_an_exercise_was_answered_among_other_options() {
    let progress = work_on(&own_handout(["a", "b"], [0, 1]));
    let after = own_handout(["a", "b"], [1, 0]);
    assert_eq!(tally(&progress, &after), (vec![vec![1, 0], vec![1, 0]], vec!["room.other_edition"]));
}

#[test]
fn progress_with_no_editions_counts_whole() {
    let progress = Progress { editions: Vec::new(), ..work_on(&own_handout(["a", "b"], [0, 1])) };
    assert_eq!(tally(&progress, &own_handout(["b", "a"], [1, 0])), (vec![vec![1, 0], vec![1, 0]], vec![]));
}

#[test]
fn one_person_under_two_names_is_remarked_on_and_nobody_is_dropped() {
    let remarks_on = |one, other, later: &Progress| {
        let chat = format!("{}\n{}", code_of(one, &work(1, &[1], None)), code_of(other, later));
        assert_eq!(names(&Roll::read(&chat, &handout()).unwrap()), [one, other]);
        remarks(&chat, &handout())
    };
    let (carried_on, unrelated) = (work(1, &[1, 2], Some(200)), work(2, &[2], None));
    for (one, other) in [("Ana Mria", "Ana Maria"), ("Bne", "Ben"), ("Ana", "Ana Maria"), ("田中太朗", "田中太郎")]
    {
        assert_eq!(remarks_on(one, other, &carried_on), ["room.renamed"], "{one}");
        assert_eq!(remarks_on(one, other, &unrelated), [""; 0], "{one}");
    }
    for (one, other) in [("A", "B"), ("Team 1", "Team 2"), ("Seat 1", "Seat 12"), ("Maria", "Marco")] {
        assert_eq!(remarks_on(one, other, &carried_on), [""; 0], "{one}");
    }
}

#[test]
fn a_pinned_code_and_file_with_editions_open_whole_and_tell_a_changed_question() {
    let document = |name| json::parse(&released(name)).unwrap();
    let chat = released("editions-code.txt");
    let file = Progress::read(&document("editions-progress.json")).unwrap();
    assert_eq!(file.editions.len(), 3);

    let same = Sequence::read(&document("editions-sequence.json"), &course()).unwrap();
    let from_code = Roll::read(&chat, &same).unwrap().learners.remove(0).progress;
    assert_eq!(from_code, Progress { editions: Vec::new(), ..file.clone() });
    assert_eq!(remarks(&chat, &same), [""; 0]);
    assert!(!file.clone().drop_outdated(&same));

    let changed = own_handout(["b", "a"], [0, 1]);
    assert_eq!(remarks(&chat, &changed), ["room.other_edition"]);
    assert_eq!(tally(&file, &changed), (vec![vec![0, 0], vec![1, 0]], vec!["room.other_edition"]));
}
