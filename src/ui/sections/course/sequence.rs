//! Exercises in a row: the built-in ones, or an instructor's.

use super::attempt::Attempt;
use super::hand_in::{HandIn, whose};
use super::{Desk, controls};
use crate::course::{Answer, Exercise, Workbook, words};
use crate::say;
use std::rc::Rc;
use yew::prelude::*;

pub fn card(desk: &Desk, exercise: &Exercise, address: String) -> Html {
    let solved = desk.notebook.progress.has_solved(&exercise.id);
    let tags = words::tags(exercise).into_iter().chain(solved.then(|| say!("home.solved")));
    let tags = Vec::from_iter(tags.map(|tag| desk.say(tag)));
    html! {
        <li>
            <a class={classes!("card", solved.then_some("done"))} href={address}>
                <strong>{&exercise.title}</strong><span class="hint">{tags.join(" · ")}</span>
            </a>
        </li>
    }
}

fn page(
    desk: &Desk,
    all: &[Exercise],
    index: usize,
    (list_address, list_name): (String, String),
    address: impl Fn(usize) -> String,
    after: Html,
) -> Html {
    let exercise = Rc::new(all[index].clone());
    let (notebook, id) = (desk.notebook.clone(), exercise.id.clone());
    let on_verdict = Callback::from(move |(answer, passed): (Answer, bool)| {
        notebook.write(|progress| progress.record(&id, &answer, passed));
    });
    let (next, label) = match all.get(index + 1) {
        Some(next) => (address(index + 1), say!("exercise.next", title = &next.title)),
        None => (list_address.clone(), say!("exercise.finish")),
    };
    let next = html! { <a class="button primary" href={next}>{desk.say(label)}</a> };
    let place = html! { <span class="hint">{desk.say(say!("exercise.place", n = index + 1, all = all.len()))}</span> };
    let key = format!("{} {}", desk.notebook.erasures(), address(index));
    let earlier = desk.notebook.progress.answer_to(&exercise.id).cloned();
    html! {
        <>
            {controls::trail(desk, list_address, list_name, place)}
            <div><Attempt {key} page={desk.page.clone()} {exercise} {earlier} {on_verdict} {next} {after} /></div>
        </>
    }
}

pub fn built_in(desk: &Desk, id: &str) -> Option<Html> {
    let all = &desk.course.exercises;
    let index = all.iter().position(|exercise| exercise.id == id)?;
    let back = ("#".to_owned(), desk.say(say!("site.course")));
    Some(page(desk, all, index, back, |index| format!("#exercise/{}", all[index].id), Html::default()))
}

/// A lone exercise opens at once. Its list is number 0.
pub fn handed_out(desk: &Desk, workbook: &Workbook, link: &str, number: Option<usize>) -> Html {
    let (all, address) = (&workbook.exercises, |index: usize| format!("#set/{}/{link}", index + 1));
    let title = workbook.title.clone().unwrap_or_else(|| desk.say(say!("home.exercises")));
    let number = number.unwrap_or(usize::from(all.len() == 1));
    let expected = Vec::from_iter(all.iter().map(|exercise| exercise.id.clone()));
    let hand_in = html! { <HandIn desk={desk.clone()} {expected} /> };
    if (1..=all.len()).contains(&number) {
        let page = page(desk, all, number - 1, (format!("#set/0/{link}"), title), address, hand_in);
        return html! { <>{whose(desk)}{page}</> };
    }
    let cards = all.iter().enumerate().map(|(index, exercise)| card(desk, exercise, address(index)));
    html! {
        <div class="contents">
            {whose(desk)}
            <div class="welcome"><h1 tabindex="-1">{title}</h1></div>
            <ol class="exercises">{cards.collect::<Html>()}</ol>
            <div class="pair">{hand_in}</div>
        </div>
    }
}
