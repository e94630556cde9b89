//! The form of one exercise. Every function takes the JSON pointer of the part that it edits.

use super::parts::{self, adder, changer, list, list_removing, named, remover};
use crate::course::builder::exercise;
use crate::course::builder::presets::{self, Preset};
use crate::course::{FAULTS, Kind, Level, words};
use crate::say;
use crate::scenario::read::Document;
use crate::scenario::{brief_value, link, patch};
use crate::ui::form::{Form, checkbox};
use crate::ui::sections::course::controls::{as_name, menu};
use serde_json::{Value, json};
use yew::prelude::*;

/// `add` makes the chosen preset's change to the part that `at` names.
fn preset_menu(form: &Form, at: &str, presets: Vec<Preset>, add: fn(&mut Value, &Preset)) -> Html {
    let labels = Vec::from_iter(presets.iter().enumerate().map(|(index, it)| (index.to_string(), it.label.clone())));
    let on_choice = changer(form, at, move |part, index: String| {
        if let Some(preset) = index.parse().ok().and_then(|index: usize| presets.get(index)) {
            add(part, preset);
        }
    });
    menu(form.say(say!("build.add_setting")), labels.into_iter(), on_choice)
}

fn presets_of(form: &Form, owner: &str) -> Vec<Preset> {
    presets::offered(&form.words, form.value.pointer(&format!("{owner}/scenario")).unwrap_or(&Value::Null))
}

fn goals(form: &Form, owner: &str) -> Vec<Html> {
    let whens = [("", say!("when.always")), ("ever", say!("when.ever")), ("end", say!("when.end"))];
    let whens = whens.map(|(value, label)| (value.to_owned(), form.say(label)));
    let goal = |at: &str| {
        let rest = vec![
            form.choice(&format!("{at}/when"), say!("build.when"), &whens),
            form.number(&format!("{at}/from"), say!("build.from")),
            form.number(&format!("{at}/to"), say!("build.to")),
            form.text(&format!("{at}/service"), say!("build.service")),
            form.text(&format!("{at}/text"), say!("build.goal_text")),
        ];
        [parts::bounds(form, at), rest].concat()
    };
    let at = format!("{owner}/goals");
    list(form, &at, &goal, adder(form, &at, say!("build.add_goal"), json!({ "measure": "healthy", "atLeast": 1 })))
}

fn scenario(form: &Form, owner: &str, on_paste: &Callback<String>) -> Vec<Html> {
    let at = format!("{owner}/scenario");
    let script = Document::from(form.value.pointer(&at).cloned().unwrap_or_default()).script().ok();
    let summary = script.map(|script| {
        parts::run_summary(form, script.scenario(), link::encode(script.scenario(), &Default::default()).ok())
    });
    let times = vec![
        form.number(&format!("{at}/openAt"), say!("build.open_at")),
        form.number(&format!("{at}/until"), say!("build.until")),
        form.number(&format!("{owner}/seeds"), say!("build.seeds")),
    ];
    [vec![summary.unwrap_or_default()], parts::run_pickers(form, on_paste), times].concat()
}

fn settings(form: &Form, owner: &str) -> Vec<Html> {
    let setting = |at: &str| {
        let mut fields = vec![
            form.text(&format!("{at}/label"), say!("build.label")),
            form.text(&format!("{at}/path"), say!("build.path")),
        ];
        if form.value.pointer(&format!("{at}/values")).is_none() {
            fields.push(form.number(&format!("{at}/min"), say!("build.at_least")));
            fields.push(form.number(&format!("{at}/max"), say!("build.at_most")));
            fields.push(form.number(&format!("{at}/costEach"), say!("build.cost_each")));
        }
        fields.push(form.number(&format!("{at}/cost"), say!("build.cost")));
        fields
    };
    let present = form.value.pointer(&format!("{owner}/settings")).and_then(Value::as_array);
    let mut absent = presets_of(form, owner);
    absent.retain(|preset| present.into_iter().flatten().all(|setting| setting["path"] != preset.path));
    let add = preset_menu(form, owner, absent, exercise::add_setting);
    let remove = |index| remover(form, changer(form, owner, move |it, _| exercise::remove_setting(it, index)));
    let mut fields = list_removing(form, &format!("{owner}/settings"), &setting, add, &remove);
    fields.push(form.number(&format!("{owner}/budget"), say!("build.budget")));
    fields
}

/// A `set`, with a menu that writes the path of a common setting, at the value that it has now.
fn changes(form: &Form, owner: &str, at: &str) -> Vec<Html> {
    let mut presets = presets_of(form, owner);
    presets.retain(|preset| preset.start.is_number() || preset.start.is_string());
    let typed = form.pairs(&format!("{at}/set"), say!("build.set"));
    let add = preset_menu(form, at, presets, |part, preset| {
        patch::put(part, &format!("/set/{}", as_name(&preset.path)), Some(preset.start.clone()));
    });
    vec![typed, add]
}

fn options(form: &Form, owner: &str, predicts: bool) -> Vec<Html> {
    let option = |at: &str| {
        let claim = if predicts { goals(form, at) } else { changes(form, owner, at) };
        [vec![form.text(&format!("{at}/text"), say!("build.option"))], claim].concat()
    };
    let at = format!("{owner}/options");
    let number = form.value.pointer(&at).and_then(Value::as_array).map_or(0, Vec::len) + 1;
    let goals = if predicts { json!([{ "measure": "healthy", "atLeast": number }]) } else { Value::Null };
    let new = json!({ "text": form.say(say!("build.option_number", n = number)), "goals": goals });
    list(form, &at, &option, adder(form, &at, say!("build.add_option"), new))
}

fn moves(form: &Form, owner: &str) -> Vec<Html> {
    let at = format!("{owner}/moves/faults");
    let chosen = form.value.pointer(&at).and_then(Value::as_array).cloned().unwrap_or_default();
    let faults = FAULTS.map(|fault| {
        let checked = chosen.contains(&fault.into());
        let others = chosen.iter().filter(|other| *other != fault).cloned();
        let toggled: Value = others.chain((!checked).then(|| fault.into())).collect();
        let onchange = form.setter(&at, move |_: Event| Some(toggled.clone()));
        checkbox(form.say(words::fault(fault)).into(), checked, onchange)
    });
    faults.into_iter().chain([form.number(&format!("{owner}/moves/most"), say!("build.most_moves"))]).collect()
}

fn trials(form: &Form, owner: &str) -> Vec<Html> {
    let trial = |at: &str| {
        [
            vec![form.text(&format!("{at}/title"), say!("build.exercise_title"))],
            changes(form, owner, at),
            goals(form, at),
        ]
        .concat()
    };
    let at = format!("{owner}/trials");
    list(
        form,
        &at,
        &trial,
        adder(form, &at, say!("build.add_trial"), json!({ "title": form.say(say!("build.trial")) })),
    )
}

fn kind(form: &Form, at: &str) -> Html {
    let on_change = changer(form, at, |it, chosen: Value| {
        if let Ok(kind) = Document::from(chosen["kind"].clone()).typed() {
            exercise::change_kind(it, kind);
        }
    });
    let kinds = named(form, &[Kind::Fix, Kind::Predict, Kind::Cause, Kind::Break], words::kind);
    let value = form.value.pointer(at).unwrap_or(&Value::Null);
    Form { on_change, words: form.words.clone(), value }.choice("/kind", say!("build.kind"), &kinds)
}

/// `on_paste` gets a link, or the id of a built-in scenario.
pub fn exercise(form: &Form, at: &str, on_paste: &Callback<String>) -> Html {
    let has = |field: &str| form.value.pointer(&format!("{at}/{field}")).is_some();
    let is = |kind: Kind| form.value.pointer(&format!("{at}/kind")) == Some(&brief_value(&kind));
    let mut levels = vec![(String::new(), form.say(say!("why.blank")))];
    levels.extend(named(form, &[Level::Easy, Level::Medium, Level::Hard], words::level));
    let basics = vec![
        form.text(&format!("{at}/title"), say!("build.exercise_title")),
        kind(form, at),
        form.choice(&format!("{at}/level"), say!("build.level"), &levels),
        form.text(&format!("{at}/id"), say!("build.id")),
        form.paragraphs(&format!("{at}/brief"), say!("build.brief")),
    ];
    let hint = |at: &str| vec![parts::line(form, at, say!("build.hint"))];
    let hints = format!("{at}/hints");
    let mut help = list(form, &hints, &hint, adder(form, &hints, say!("build.add_hint"), "".into()));
    help.push(form.paragraphs(&format!("{at}/explanation"), say!("build.explanation")));
    html! {
        <>
            <div class="fields">{basics}</div>
            {form.group(say!("build.scenario"), true, scenario(form, at, on_paste))}
            if is(Kind::Predict) || is(Kind::Cause) { {form.group(say!("build.options"), true, options(form, at, is(Kind::Predict)))} }
            if is(Kind::Fix) || has("settings") { {form.group(say!("build.settings"), true, settings(form, at))} }
            if is(Kind::Break) { {form.group(say!("build.moves"), true, moves(form, at))} }
            if !is(Kind::Predict) { {form.group(say!("exercise.goals"), true, goals(form, at))} }
            {form.group(say!("build.trials"), has("trials"), trials(form, at))}
            {form.group(say!("build.help"), true, help)}
        </>
    }
}
