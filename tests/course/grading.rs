//! `loopscope grade` and `loopscope list`.

use crate::room::{code_of, handout, own_handout, work, work_on};
use crate::support::*;
use assert_cmd::cargo::cargo_bin_cmd;
use loopscope::course::Workbook;
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;

fn loopscope(arguments: &[&str]) -> (i32, String, String) {
    let done = cargo_bin_cmd!("loopscope").current_dir(env!("CARGO_TARGET_TMPDIR")).args(arguments).output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

fn folder(name: &str, files: &[(&str, String)]) {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&path);
    fs::create_dir_all(&path).unwrap();
    files.iter().for_each(|(name, text)| fs::write(path.join(name), text).unwrap());
}

#[test]
fn list_names_the_lessons_and_exercises() {
    let listed: Value = serde_json::from_str(&loopscope(&["list", "--json"]).1).unwrap();
    assert_eq!(listed["lessons"], course().lessons.iter().map(|lesson| &*lesson.id).collect::<Value>());
    assert_eq!(listed["exercises"], course().exercises.iter().map(|exercise| &*exercise.id).collect::<Value>());
}

#[test]
fn the_start_fails_and_the_solution_passes() {
    let (code, table, _) = loopscope(&["grade", "rounding"]);
    assert!(code == 1 && table.contains("Missed “The deployment finishes”"), "{table}");
    assert_eq!(loopscope(&["grade", "rounding", "--solution"]).0, 0);
    let (code, _, error) = loopscope(&["grade", "no-such"]);
    assert!(code == 2 && error.contains("loopscope list"));
}

#[test]
fn a_folder_is_run_again_whatever_its_files_claim() {
    let progress = |learner: &str, option: u32| {
        let answers = [json!({ "exercise": "lost-instance", "option": option })];
        json!({ "version": 1, "learner": learner, "solved": ["lost-instance"], "answers": answers }).to_string()
    };
    folder(
        "class",
        &[
            ("a.json", progress("=1+1", 2)),
            ("b.json", progress("学習者, B", 1)),
            ("c.yaml", "option: 2\r\n".to_owned()),
            ("d.json", json!({ "version": 1, "answers": [] }).to_string()),
            ("notes.txt", "not an answer".to_owned()),
        ],
    );
    let (code, csv, _) = loopscope(&["grade", "lost-instance", "class", "--csv"]);
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!((code, lines.len(), lines[0]), (1, 5, "\u{feff}answer,learner,exercise,title,result,detail"));
    assert_eq!(lines[1], "class/a.json,'=1+1,lost-instance,An instance is lost,pass,");
    assert!(lines[2].starts_with("class/b.json,\"学習者, B\",lost-instance,An instance is lost,fail,\"Missed"));
    assert_eq!(
        lines[3..],
        [
            "class/c.yaml,,lost-instance,An instance is lost,pass,",
            "class/d.json,,lost-instance,An instance is lost,missing,"
        ]
    );
}

#[test]
fn a_mistyped_id_and_a_stray_pointer_are_pointed_out() {
    let mut exercise = exercise("rounding").to_value();
    exercise["trials"] = json!([{ "title": "Busy", "set": { "/services/7/desiredCount": 2 } }]);
    folder("slips", &[("mine.json", exercise.to_string()), ("a.yaml", "exercise: ruonding\n".to_owned())]);
    let (code, table, warnings) = loopscope(&["grade", "slips/mine.json", "slips/a.yaml"]);
    assert!(
        code == 1 && table.contains("missing  The file answers only other exercises, such as “ruonding”"),
        "{table}"
    );
    assert!(warnings.starts_with("warning: rounding: trials[0].set: “/services/7/desiredCount” leads"), "{warnings}");
}

#[test]
fn one_unreadable_file_does_not_cost_the_others_their_grades() {
    folder("torn", &[("a.json", "{\"option\": ".to_owned()), ("b.json", "{\"option\": 2}".to_owned())]);
    let (code, table, error) = loopscope(&["grade", "lost-instance", "torn"]);
    assert!(code == 2 && error.contains("a.json"));
    assert!(table.contains("unreadable") && table.contains("line 1") && table.contains("pass"), "{table}");
}

#[test]
fn a_handed_out_link_can_be_graded() {
    let workbook = Workbook { version: 1, title: None, exercises: vec![exercise("rounding"), exercise("one-move")] };
    let link = format!("https://example.com/learn.html#set/{}", workbook.to_link().unwrap());
    let (code, table, _) = loopscope(&["grade", &link, "--solution"]);
    assert_eq!((code, table.matches("pass").count()), (0, 2));
}

#[test]
fn a_lesson_file_is_walked() {
    let lesson = released("lesson.json");
    folder(
        "lessons",
        &[("good.json", lesson.clone()), ("bad.json", lesson.replace("\"atLeast\": 4", "\"atLeast\": 40"))],
    );
    let (code, table, _) = loopscope(&["grade", "lessons/good.json"]);
    assert_eq!((code, table.matches(" pass").count()), (0, 3), "{table}");
    let (code, table, _) = loopscope(&["grade", "lessons/bad.json"]);
    assert!(code == 1 && table.contains("fail    “Ask for four” never happens"), "{table}");
}

#[test]
fn a_chat_is_graded_with_totals() {
    let (late, other) = (code_of("A", &work(1, &[1, 2], Some(200))), code_of("B", &work(2, &[2], None)));
    let chat = format!("hello\n{}\n{late}\n{other}\n", code_of("A", &work(1, &[1], None)));
    folder("room", &[("set.json", handout().to_value().to_string())]);
    folder("room/in", &[("chat.txt", chat), ("notes.txt", "no codes".to_owned())]);
    let (code, table, _) = loopscope(&["grade", "room/set.json", "room/in"]);
    let (rows, totals) = table.split_once("\n\n").unwrap();
    assert!(code == 1 && rows.lines().count() == 5 && rows.contains("chat.txt:3  A"), "{table}");
    assert!(totals.contains("1 for “It is stopped”, 1 for “A fourth task is started” (right)"), "{totals}");
    assert!(
        totals.contains("An instance is lost: 2 of 2 solved")
            && totals.ends_with("Total: 2 learners, 3 of 4 solved (2 exercises each)\n")
    );

    let (_, csv, totals) = loopscope(&["grade", "room/set.json", "room/in", "--first", "--csv"]);
    assert!(
        csv.lines().count() == 5 && totals.contains("An instance is lost: 1 of 2 solved, 1 wrong"),
        "{csv}{totals}"
    );

    folder("room/torn", &[("chat.txt", format!("{other}\n{}", &late[..40]))]);
    let (code, table, _) = loopscope(&["grade", "room/set.json", "room/torn"]);
    assert!(code == 2 && table.contains("chat.txt:2  A") && table.contains("unreadable  It is damaged"), "{table}");
}

#[test]
fn an_exported_prediction_among_other_options_is_left_out_with_a_warning() {
    let exported = work_on(&own_handout(["a", "b"], [0, 1])).to_json();
    folder("changed", &[("set.json", own_handout(["b", "a"], [0, 1]).to_value().to_string()), ("a.json", exported)]);
    let (_, table, warnings) = loopscope(&["grade", "changed/set.json", "changed/a.json"]);
    assert!(table.contains("0 for “b”") && table.contains("1 for “x”"), "{table}");
    assert!(warnings.contains("since these answered it: changed/a.json"), "{warnings}");
}

#[test]
fn a_folder_of_notes_alone_has_nothing_to_grade() {
    folder("notes", &[("notes.txt", "no codes".to_owned())]);
    let (code, table, error) = loopscope(&["grade", "lost-instance", "notes"]);
    assert!(code == 2 && table.is_empty() && error.contains("notes"), "{error}");
}

#[test]
fn work_with_no_sequence_before_it_is_told_what_is_missing() {
    let chat = format!("10:01 Ana: {}", code_of("Ana", &work(1, &[1], None)));
    folder("forgot", &[("chat.txt", chat), ("ana.json", released("progress.json"))]);
    for handed_in in ["forgot/chat.txt", "forgot/ana.json", "forgot"] {
        let (code, _, error) = loopscope(&["grade", handed_in]);
        assert!(code == 2 && error.contains("what they worked on is missing"), "{error}");
    }
}

#[test]
fn a_corrected_name_is_warned_of() {
    let chat = ["Ana Mria", "Ana Maria"].map(|name| code_of(name, &work(1, &[1], None))).join("\n");
    folder("renamed", &[("chat.txt", chat)]);
    let (_, _, warnings) = loopscope(&["grade", "lost-instance", "renamed/chat.txt"]);
    assert!(warnings.contains("counted twice") && warnings.contains("“Ana Mria” and “Ana Maria”"), "{warnings}");
}
