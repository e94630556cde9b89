//! Damaged input is refused or run, and never ends in a panic or a hang.

use crate::dice::{Dice, for_all};
use crate::model::{QUIET_HOST, STATIC_EXPRESSIONS};
use crate::{generate, storm};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use loopscope::query::Query;
use loopscope::report::Report;
use loopscope::scenario::{Problem, Script, builtin, link, read};
use loopscope::text::{self, Catalogue};
use loopscope::timeline::{Position, Simulation};
use serde_json::{Value, json};
use std::rc::Rc;
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

static WORDS: LazyLock<Catalogue> = LazyLock::new(Catalogue::english);

#[rustfmt::skip]
const SPLINTERS: [&str; 44] = [
    "", "{", "}", "[", "]", "(", ")", ",", ":", "\"", "'", "\\", "\n", "\r\n", "\t", " ", "- ", "#", "//", "/*", "&a ",
    "*a", "<<: ", "!!", "---\n", "|", "? ", "\0", "\u{feff}", "é", "制", "🦀", "\\ud800", "-", "0", "1e999", "4294967296",
    "99999999999999999999", "null", "not ", " or ", "=~ '(a*)*{9999}'", ".", "T25:61:61+99:99",
];

/// The edges of the format's ranges and of its number types.
#[rustfmt::skip]
const EXTREMES: [u64; 22] = [
    0, 1, 2, 5, 10, 100, 101, 300, 1000, 3600, 5000, 10_000, 65_535, 86_400, 100_000, 604_800, 100_000_000,
    i32::MAX as u64, 1 << 31, u32::MAX as u64, (1 << 53) - 1, u64::MAX,
];

fn mangle(dice: &mut Dice, text: &str) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..dice.pick(&[1, 1, 2, 5]) {
        let start = dice.below(chars.len() + 1);
        let end = chars.len().min(start + dice.pick(&[0, 0, 1, 1, 3, 40, usize::MAX / 2]));
        let inserted = match dice.below(8) {
            0..=5 => dice.pick(&SPLINTERS).to_owned(),
            6 => dice.pick(&SPLINTERS).repeat(dice.pick(&[40, 3000])),
            _ => chars[dice.below(start + 1)..start].iter().collect(),
        };
        chars.splice(start..end, inserted.chars());
    }
    chars.into_iter().collect()
}

fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| leaves(field, found)),
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        _ => found.push(value),
    }
}

fn some_scenario(dice: &mut Dice) -> Value {
    match dice.maybe(30, |dice| builtin::ALL[dice.below(builtin::ALL.len())].text) {
        Some(text) => read::any(text).unwrap().root,
        None => generate::scenario(dice),
    }
}

/// Changes a few values. Mostly it keeps only changes that validate, as those are the ones that reach the scheduler.
fn with_extremes(dice: &mut Dice) -> Value {
    let (mut scenario, keep_valid) = (some_scenario(dice), !dice.chance(25));
    for _ in 0..dice.between(1, 8) {
        let (mut changed, mut found) = (scenario.clone(), Vec::new());
        leaves(&mut changed, &mut found);
        let new = match dice.below(10) {
            0..=7 => {
                found.retain(|leaf| leaf.is_number());
                dice.pick(&EXTREMES).into()
            }
            8 => found[dice.below(found.len())].clone(),
            _ => dice.pick(&[
                json!(null),
                json!(-1),
                json!(0.5),
                json!(""),
                json!([]),
                json!({}),
                json!("制".repeat(200)),
            ]),
        };
        if let Some(leaf) = (!found.is_empty()).then(|| dice.below(found.len())) {
            *found[leaf] = new;
        }
        if !keep_valid || read::Document::from(changed.clone()).script().is_ok() {
            scenario = changed;
        }
    }
    scenario
}

/// Turns a hang into a failure. The limit is far above what any case takes, and measures nothing.
fn finishes(check: fn(&str), case: &str) {
    let ((done, wait), case) = (mpsc::channel(), case.to_owned());
    let worker = std::thread::spawn(move || {
        check(&case);
        done.send(()).ok();
    });
    assert_ne!(wait.recv_timeout(Duration::from_secs(300)), Err(mpsc::RecvTimeoutError::Timeout), "it hangs");
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

fn explain_or_run(read: Result<Script, Problem>) {
    /// A valid scenario may be long or large, so only this much of it is run, in tasks and instances stepped over.
    const EFFORT: usize = 60_000;
    let script = match read {
        Ok(script) => Rc::new(script),
        Err(problem) => return assert!(!WORDS.plain(&text::problem(&problem)).is_empty()),
    };
    let (mut run, mut effort) = (Simulation::new(script.clone()), 0);
    while let Some(eventful) = run.step_toward(Position::end_of(script.scenario().until())).filter(|_| effort < EFFORT)
    {
        run.latest.iter().filter(|_| eventful).for_each(|beat| storm::narrate(&run, beat, None));
        effort += 50 + run.world.hosts.len() + run.world.services.iter().map(|each| each.tasks.len()).sum::<usize>();
    }
    serde_json::to_string(&Report::new(&run, &WORDS)).unwrap();
}

fn read_file(text: &str) {
    explain_or_run(read::file(text.as_bytes()));
}

#[test]
fn extreme_values_never_panic() {
    for_all(200, |dice| with_extremes(dice).to_string(), |case| finishes(read_file, case));
}

#[test]
fn damaged_text_never_panics() {
    let draw = |dice: &mut Dice| {
        let scenario = some_scenario(dice);
        let text = if dice.chance(50) { read::yaml::write(&scenario) } else { format!("{scenario:#}") };
        mangle(dice, &text)
    };
    for_all(300, draw, |case| finishes(read_file, case));
}

#[test]
fn damaged_encodings_never_panic() {
    let draw = |dice: &mut Dice| {
        let text = format!("\u{feff}{}", builtin::ALL[0].text);
        let mut bytes: Vec<u8> = match dice.below(3) {
            0 => text.into_bytes(),
            1 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        for _ in 0..dice.between(0, 3) {
            let at = dice.below(bytes.len());
            bytes.splice(at..=at, dice.pick(&[&[][..], &[0], &[0xd8], &[0xff], &[0xdc, 0xdc]]).iter().copied());
        }
        bytes.truncate(dice.pick(&[usize::MAX, usize::MAX, 101, 3, 1, 0]));
        URL_SAFE_NO_PAD.encode(bytes)
    };
    for_all(200, draw, |case| {
        finishes(|case| explain_or_run(read::file(&URL_SAFE_NO_PAD.decode(case).unwrap())), case)
    });
}

#[test]
fn damaged_links_never_panic() {
    let draw = |dice: &mut Dice| {
        let view = json!({ "at": dice.pick(&EXTREMES), "service": "s0", "phase": dice.pick(&["diff", "none"]) });
        let payload = json!({ "scenario": some_scenario(dice), "view": view }).to_string();
        let pack = |text: &str| {
            format!("v1.{}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 1)))
        };
        // The checksum stops nearly all damage from outside, so half is done before packing.
        if dice.chance(50) { mangle(dice, &pack(&payload)) } else { pack(&mangle(dice, &payload)) }
    };
    for_all(300, draw, |case| finishes(|case| explain_or_run(link::decode(case).map(|(script, _)| script)), case));
}

#[test]
fn damaged_queries_never_panic() {
    let others = [
        QUIET_HOST,
        "registeredAt >= 2026-01-01T00:00:00+09:00",
        "registeredAt == 2025-12-31",
        "agentVersion > 1.14.5 && ec2InstanceId !in ['i-1', h0]",
        "not(task:group matches 'service:[a-z]+') and attribute:rack <= 1.5",
    ];
    let draw = |dice: &mut Dice| {
        let pool: &[&str] = if dice.chance(50) { &others } else { &STATIC_EXPRESSIONS };
        let text = dice.several(1, 2, |dice, _| dice.pick(pool)).join(" or ");
        mangle(dice, &text)
    };
    let check = |expression: &str| {
        if let Err(error) = Query::parse(expression) {
            assert!((1..=expression.chars().count() + 1).contains(&error.column), "the error points outside the text");
        }
        let constraints = [json!({ "type": "memberOf", "expression": expression })];
        let scenario = json!({
            "version": 1, "until": 0,
            "instances": [{ "id": "h0", "cpu": 1, "memory": 1, "attributes": { "rack": "9223372036854.775808" } }],
            "taskDefinitions": { "s0:1": { "memory": 1, "placementConstraints": constraints } },
            "services": [{ "serviceName": "s0", "taskDefinition": "s0:1", "desiredCount": 1 }],
        });
        read_file(&scenario.to_string());
    };
    for_all(1000, draw, |case| finishes(check, case));
}
