//! What an exercise asks for and lets be changed, and how an answer fared.

use super::Page;
use crate::course::{Answer, Exercise, Kind, Miss, Outcome, Setting, Verdict, feedback, words};
use crate::say;
use crate::scenario::brief_value;
use crate::text::{self, clock};
use crate::ui::element::button;
use crate::ui::form::Form;
use crate::ui::sections::course::controls::as_name;
use serde_json::Value;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

/// `on_show` gets the trial and the moment of a miss.
pub fn goals(page: &Page, exercise: &Exercise, verdict: Option<&Verdict>, on_show: &Callback<(usize, Miss)>) -> Html {
    let Some(scenario) = &exercise.scenario else { return Html::default() };
    let verdict = verdict.filter(|verdict| verdict.refusal.is_none());
    let outcomes = verdict.map_or_else(|| exercise.untried(&Answer::default()), |it| it.outcomes.clone());
    let goal = |outcome: &Outcome| {
        let miss = outcome.miss.zip(feedback::instead(outcome, exercise)).map(|(miss, phrase)| {
            let trial = outcome.trial;
            let show = button("quiet", page.say(say!("exercise.show")), on_show.reform(move |_| (trial, miss)));
            html! { <p>{page.say(phrase)}{" "}{show}</p> }
        });
        let state = verdict.map_or("later", |_| if miss.is_some() { "missed" } else { "ticked" });
        html! { <li class={state}>{page.say(words::goal(&outcome.goal, scenario))}{miss}</li> }
    };
    let trials = outcomes.chunk_by(|a, b| a.trial == b.trial).map(|outcomes| {
        let title = exercise.trials.get(outcomes[0].trial).map(|trial| html! { <h3>{&trial.title}</h3> });
        html! { <>{title}<ol>{outcomes.iter().map(goal).collect::<Html>()}</ol></> }
    });
    let heading = if exercise.kind == Kind::Predict { say!("exercise.claims") } else { say!("exercise.goals") };
    html! {
        if !outcomes.is_empty() {
            <div class="checklist goals"><h2>{page.say(heading)}</h2>{trials.collect::<Html>()}</div>
        }
    }
}

/// `form` is over an object of the settings' paths.
fn setting(form: &Form, setting: &Setting, shows_cost: bool) -> Html {
    let pointer = format!("/{}", as_name(&setting.path));
    let (label, (least, most)) = (say!("just", it = &setting.label), setting.range());
    let (field, range) = match setting.items {
        _ if !setting.values.is_empty() => (named_values(form, setting, &pointer), None),
        Some(items) => {
            (form.list(&pointer, label), Some(say!("exercise.list", items = items, least = least, most = most)))
        }
        None => (form.number(&pointer, label), Some(say!("bound.between", least = least, most = most))),
    };
    let cost = shows_cost.then(|| match setting.cost_each {
        Some(each) => say!("exercise.cost_each", n = each),
        None => say!("exercise.cost", n = setting.cost.unwrap_or(1)),
    });
    let notes: Vec<String> = range.into_iter().chain(cost).map(|note| form.say(note)).collect();
    let is_long = !setting.values.is_empty() || setting.items.is_some();
    html! { <div class={classes!("setting", is_long.then_some("whole"))}>{field}<span class="hint">{notes.join(" · ")}</span></div> }
}

fn named_values(form: &Form, setting: &Setting, pointer: &str) -> Html {
    let current = form.value.pointer(pointer).and_then(|value| setting.position(value));
    let values: Vec<Value> = setting.values.iter().map(|each| each.value.clone()).collect();
    let onchange = form.setter(pointer, move |event: Event| {
        values.get(event.target_unchecked_into::<HtmlSelectElement>().value().parse::<usize>().ok()?).cloned()
    });
    let options = setting.values.iter().enumerate().map(|(index, each)| {
        html! { <option value={index.to_string()} selected={current == Some(index)}>{&each.label}</option> }
    });
    html! {
        <label class="field">
            {&setting.label}
            <select {onchange}>
                <option value="" hidden=true selected={current.is_none()}>{form.say(say!("exercise.as_it_is"))}</option>
                {options.collect::<Html>()}
            </select>
        </label>
    }
}

pub fn settings(form: &Form, exercise: &Exercise, answer: &Answer) -> Html {
    let fields = exercise.settings.iter().map(|each| setting(form, each, exercise.budget.is_some()));
    let spent = exercise.budget.map(|budget| {
        let overspent = feedback::overspent(exercise, answer);
        let class = classes!("allowance", overspent.as_ref().map(|_| "over"));
        let spent = overspent.unwrap_or_else(|| say!("exercise.spent", cost = exercise.cost(answer), budget = budget));
        html! { <p {class} role="status">{form.say(spent)}</p> }
    });
    html! { if !exercise.settings.is_empty() { <div class="fields">{fields.collect::<Html>()}</div>{spent} } }
}

pub fn moves(page: &Page, exercise: &Exercise, answer: &Answer) -> Html {
    let (Some(allowed), Some(scenario)) = (&exercise.moves, &exercise.scenario) else { return Html::default() };
    let made = answer.moves.iter().flatten().map(|action| {
        let fields = brief_value(action);
        let label = page.say(text::action_label(&action.effect));
        let target = fields["instance"].as_str().or(fields["task"].as_str()).filter(|&name| !label.contains(name));
        html! { <li><b>{clock(scenario, action.at)}</b>{" "}{label}{target.map(|name| format!(" ({name})"))}</li> }
    });
    let class = classes!("allowance", (answer.moves_made() > allowed.most.into()).then_some("over"));
    html! {
        <div>
            <p {class} role="status">{page.say(say!("exercise.moves", made = answer.moves_made(), most = allowed.most))}</p>
            <ol>{made.collect::<Html>()}</ol>
        </div>
    }
}
