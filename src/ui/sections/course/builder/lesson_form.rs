//! The form of a lesson and of one of its steps. Every function takes the JSON pointer of the part that it edits.

use super::parts::{self, adder, changer, list, list_removing, remover};
use crate::course::builder::lesson;
use crate::course::words;
use crate::figure::Figure;
use crate::playback::{Fault, Session};
use crate::say;
use crate::scenario::read::Document;
use crate::ui::element::button;
use crate::ui::form::Form;
use serde_json::{Value, json};
use yew::prelude::*;

pub fn basics(form: &Form, at: &str) -> Html {
    html! {
        <div class="fields">
            {form.text(&format!("{at}/title"), say!("build.lesson_title"))}
            {form.text(&format!("{at}/summary"), say!("build.lesson_summary"))}
            {form.number(&format!("{at}/minutes"), say!("build.minutes"))}
            {form.text(&format!("{at}/id"), say!("build.id"))}
        </div>
    }
}

fn figure(form: &Form, step: &str, on_paste: &Callback<String>) -> Vec<Html> {
    let at = format!("{step}/figure");
    let Some(written) = form.value.pointer(&at) else {
        let none = html! { <p class="whole">{form.say(say!("build.no_figure"))}</p> };
        return [vec![none], parts::run_pickers(form, on_paste)].concat();
    };
    let session = Figure::read(&Document::from(written.clone())).and_then(|figure| Session::of_figure(&figure)).ok();
    let summary =
        session.map(|session| parts::run_summary(form, session.scenario(), session.link_to(session.opening()).ok()));
    let name = html! {
        if summary.is_some() { <p class="whole"><strong>{lesson::scenario_name(written, &form.words)}</strong></p> }
    };
    let mut fields = [vec![name, summary.unwrap_or_default()], parts::run_pickers(form, on_paste)].concat();
    if written["scenario"].is_object() {
        fields.push(form.number(&format!("{at}/scenario/openAt"), say!("build.open_at")));
    }
    fields.push(button("quiet", form.say(say!("build.remove_figure")), form.setter(&at, |_| None)));
    fields
}

fn question(form: &Form, step: &str) -> Vec<Html> {
    let at = format!("{step}/question");
    let Some(question) = form.value.pointer(&at) else {
        let blank = lesson::blank_question(&form.words);
        let add = button("", form.say(say!("build.add_question")), form.setter(&at, move |_| Some(blank.clone())));
        return vec![html! { <div class="row whole">{add}</div> }];
    };
    let options = format!("{at}/options");
    let option = |pointer: &str| {
        let number = pointer.rsplit('/').next().and_then(|index| index.parse::<u64>().ok()).map(|index| index + 1);
        let onchange = form.setter(&format!("{at}/answer"), move |_: Event| number.map(Value::from));
        let checked = question["answer"].as_u64() == number;
        let right = html! {
            <label class="check"><input type="radio" name="right" {checked} {onchange} />{form.say(say!("build.right_option"))}</label>
        };
        vec![parts::line(form, pointer, say!("build.option")), right]
    };
    let number = question["options"].as_array().map_or(0, Vec::len) + 1;
    let add = adder(form, &options, say!("build.add_option"), form.say(say!("build.option_number", n = number)).into());
    let remove = button("quiet", form.say(say!("build.remove_question")), form.setter(&at, |_| None));
    let remove_option = |index| remover(form, changer(form, &at, move |it, _| lesson::remove_option(it, index)));
    let options = list_removing(form, &options, &option, html! { <>{add}{remove}</> }, &remove_option);
    [vec![form.text(&format!("{at}/text"), say!("build.question"))], options].concat()
}

/// A check whose text is still its button's label takes the new button's.
fn button_choice(form: &Form, at: &str) -> Html {
    let mut buttons = vec![(String::new(), form.say(say!("ui.play"))), ("step".to_owned(), form.say(say!("ui.step")))];
    buttons.extend(Fault::ALL.iter().map(|&fault| (fault.word().to_owned(), form.say(words::button(fault)))));
    let labels = buttons.clone();
    let label_of = move |check: &Value| {
        let press = check["press"].as_str().unwrap_or_default();
        labels.iter().find(|(word, _)| word == press).map(|(_, label)| Value::from(label.as_str()))
    };
    let check = form.value.pointer(at).expect("the list has this check");
    let is_unwritten = label_of(check).is_some_and(|label| check["text"] == label);
    let on_change = changer(form, at, move |check, changed: Value| {
        *check = changed;
        if is_unwritten {
            check["text"] = label_of(check).expect("the menu has it");
        }
    });
    Form { words: form.words.clone(), value: check, on_change }.choice("/press", say!("build.press"), &buttons)
}

fn check(form: &Form, at: &str) -> Vec<Html> {
    let condition = |at: &str| {
        let mut fields = parts::bounds(form, at);
        fields.push(form.text(&format!("{at}/service"), say!("build.service")));
        fields
    };
    let when = format!("{at}/when");
    let add = adder(form, &when, say!("build.add_condition"), json!({ "measure": "healthy" }));
    let own = vec![form.text(&format!("{at}/text"), say!("build.check_text")), button_choice(form, at)];
    [own, list(form, &when, &condition, add)].concat()
}

fn checks(form: &Form, step: &str) -> Vec<Html> {
    let at = format!("{step}/checks");
    let new = match form.value.pointer(&format!("{at}/0")) {
        None => json!({ "text": form.say(words::button(Fault::Crash)), "press": Fault::Crash.word() }),
        Some(_) => {
            json!({ "text": form.say(say!("build.blank_check")), "when": [{ "measure": "missing", "atMost": 0 }] })
        }
    };
    let about = html! { <p class="whole hint">{form.say(say!("build.checks_about"))}</p> };
    let add = adder(form, &at, say!("build.add_check"), new);
    let remove =
        |index| button("quiet", form.say(say!("build.remove_check")), form.setter(&format!("{at}/{index}"), |_| None));
    [vec![about], list_removing(form, &at, &|at| check(form, at), add, &remove)].concat()
}

/// `on_paste` gets a link, or the id of a built-in scenario.
pub fn step(form: &Form, at: &str, on_paste: &Callback<String>) -> Html {
    let has_run = form.value.pointer(&format!("{at}/figure/scenario")).is_some();
    let has_checks = form.value.pointer(&format!("{at}/checks/0")).is_some();
    html! {
        <>
            <div class="fields">
                {form.text(&format!("{at}/title"), say!("build.step_title"))}
                {form.paragraphs(&format!("{at}/text"), say!("build.step_text"))}
            </div>
            {form.group(say!("build.figure"), true, figure(form, at, on_paste))}
            {form.group(say!("build.prediction"), true, question(form, at))}
            if has_run || has_checks { {form.group(say!("build.checks"), true, checks(form, at))} }
            <div class="fields">{form.paragraphs(&format!("{at}/why"), say!("build.why"))}</div>
        </>
    }
}
