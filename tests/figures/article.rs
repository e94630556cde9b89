//! The article, played as its reader would: by the buttons in its prose.

use crate::support::{open, run, seek, watch};
use loopscope::playback::{Command, Session};
use loopscope::scenario::Action;
use loopscope::scenario::read::Document;
use regex_lite::Regex;
use serde_json::Value;

const PAGES: [&str; 2] =
    [include_str!("../../static/pages/article.html"), include_str!("../../static/pages/article-ja.html")];

fn captures<'a>(pattern: &str, page: &'a str) -> Vec<[&'a str; 2]> {
    Regex::new(pattern).unwrap().captures_iter(page).map(|found| found.extract().1).collect()
}

/// Each with its id.
fn figures(page: &str) -> Vec<(&str, Value)> {
    let found = captures(r#"(?s)<loop-scope id="(\w+)".*?<script type="application/json">(.*?)</script>"#, page);
    assert_eq!(found.len(), page.matches("<loop-scope").count());
    found.into_iter().map(|[id, json]| (id, serde_json::from_str(json).unwrap())).collect()
}

/// The figure and the commands of each button.
fn buttons(page: &str) -> Vec<[&str; 2]> {
    let found = captures(r#"data-loopscope="(\w+)"\s+data-do=["'](.*?)["']>"#, page);
    assert_eq!(found.len(), page.matches("<button").count());
    found
}

/// Gives the captions that come on show.
fn press(session: &mut Session, commands: &str) -> Vec<String> {
    let mut seen = watch(session);
    for command in commands.split(';').map(str::trim) {
        match command.split_once(' ').unwrap_or((command, "")) {
            ("play", _) => run(session, Command::Play),
            ("reset", _) => run(session, Command::Reset),
            ("back", _) => run(session, Command::Back),
            ("seek", second) => seek(session, second.parse().unwrap()),
            ("playUntil", second) => session.play_until(second.parse().unwrap()),
            ("set", rest) => {
                let (pointer, value) = rest.split_once(' ').unwrap();
                session.set(pointer, serde_json::from_str(value).unwrap()).unwrap();
            }
            ("inject", action) => {
                let mut action: Value = serde_json::from_str(action).unwrap();
                action["at"] = (session.moment().second() + 1).into();
                let Action { at, effect } = Document::from(action).typed().unwrap();
                session.add_actions(&[effect], None, at).unwrap();
            }
            (fault, _) => session.press(fault).unwrap(),
        }
        session.settle();
    }
    seen.extend(watch(session));
    seen
}

#[test]
fn every_caption_appears_to_a_reader_who_presses_the_buttons() {
    for page in PAGES {
        for (id, figure) in figures(page) {
            let mut session = open(figure.clone());
            assert!(session.caption().is_some(), "{id} opens with no caption");
            assert!(session.script().warnings.is_empty(), "{id}");
            let own = buttons(page).into_iter().filter(|button| button[0] == id);
            let seen: Vec<String> = own.flat_map(|[_, commands]| press(&mut session, commands)).collect();
            for caption in figure["captions"].as_array().unwrap() {
                let text = caption["text"].as_str().unwrap().replace(['*', '`'], "");
                assert!(seen.contains(&text), "{id} never says: {text}");
            }
        }
    }
}

#[test]
fn at_every_stop_of_a_knob_the_story_reaches_its_end() {
    for (id, figure) in figures(PAGES[0]) {
        let last = figure["captions"].as_array().unwrap().len() - 1;
        for knob in &open(figure.clone()).figure().unwrap().knobs {
            for value in (knob.min.unwrap()..=knob.max.unwrap()).step_by(knob.step.unwrap_or(1) as usize) {
                let mut session = open(figure.clone());
                session.set(&knob.path, value.into()).unwrap();
                session.settle();
                assert_eq!(session.appearances().last().unwrap().index, last, "{id} at {value}");
            }
        }
    }
}

#[test]
fn the_ceiling_changes_the_order_between_130_and_140_percent() {
    let (_, figure) = figures(PAGES[0]).into_iter().find(|figure| figure.0 == "replace").unwrap();
    let mut session = open(figure);
    for (percent, words) in [(130, "has to stop first"), (140, "starts first")] {
        let commands = format!("seek 56; set /services/0/deploymentConfiguration/maximumPercent {percent}");
        assert!(press(&mut session, &commands).last().unwrap().contains(words), "{percent}");
    }
}

fn without_words(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(without_words),
        Value::Object(fields) => {
            fields.retain(|name, _| !["title", "label", "text", "unit"].contains(&name.as_str()));
            fields.values_mut().for_each(without_words);
        }
        _ => {}
    }
}

#[test]
fn the_translation_differs_only_in_its_words() {
    let [english, japanese] = PAGES.map(|page| {
        let mut figures = figures(page);
        figures.iter_mut().for_each(|figure| without_words(&mut figure.1));
        (figures, buttons(page), captures(r#"data-loopscope="(\w+)" data-highlight="(.*?)""#, page))
    });
    assert_eq!(english, japanese);
}

#[test]
fn its_only_script_is_the_loader() {
    for page in PAGES {
        let code = page.match_indices("<script").map(|(at, _)| page[at..].lines().next().unwrap());
        let code: Vec<&str> = code.filter(|tag| *tag != r#"<script type="application/json">"#).collect();
        assert_eq!(code, [r#"<script src="loopscope.js" defer></script>"#]);
    }
}
