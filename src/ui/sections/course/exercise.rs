//! An exercise's card and its page.

use super::attempt::{Attempt, Neighbours};
use super::surroundings::{self, Link, Surroundings};
use super::{Desk, lesson, presenter};
use crate::course::{Answer, Exercise, Mark, words};
use crate::phrase::Phrase;
use crate::say;
use std::rc::Rc;
use yew::prelude::*;

/// It has a `number` where it stands among lessons.
pub fn card(desk: &Desk, number: Option<usize>, exercise: &Exercise, address: String) -> Html {
    let mark = desk.notebook.mark(exercise);
    let status = match mark {
        Mark::Solved => Some(say!("home.solved")),
        Mark::Failed => Some(say!("home.not_yet")),
        Mark::Unjudged => Some(say!("home.marking")),
        Mark::Missing => None,
    };
    let tags = words::tags(exercise).into_iter().chain(status);
    let tags = Vec::from_iter(tags.map(|tag| desk.say(tag)));
    html! {
        <li>
            <a class={classes!("card", (mark == Mark::Solved).then_some("done"))} href={address}>
                if let Some(number) = number { <span class="number of-exercise" aria-hidden="true">{number}</span> }
                <strong>{&exercise.title}</strong><span class="hint">{tags.join(" · ")}</span>
            </a>
        </li>
    }
}

pub fn page(desk: &Desk, exercise: Rc<Exercise>, address: &str, place: Phrase, around: Surroundings) -> Html {
    let on_verdict = Callback::from({
        let (notebook, exercise, handout) = (desk.notebook.clone(), exercise.clone(), around.handout.clone());
        move |(answer, passed): (Answer, bool)| notebook.record(exercise.clone(), answer, passed, handout.clone())
    });
    let neighbours = Neighbours { previous: around.previous, next: around.next.address.clone() };
    let next = html! { <a class="button primary" href={around.next.address}>{around.next.label}</a> };
    let key = format!("{} {address}", desk.notebook.erasures());
    // An instructor who has tried it must not show the room that answer.
    let earlier = if presenter::is_chosen() { None } else { desk.notebook.progress.answer_to(&exercise.id).cloned() };
    html! {
        <>
            {surroundings::trail(desk, &around.list, html! { <span class="hint">{desk.say(place)}</span> })}
            <div><Attempt {key} page={desk.page.clone()} {exercise} {earlier} {on_verdict} {next} after={around.after} {neighbours} /></div>
        </>
    }
}

pub fn built_in(desk: &Desk, id: &str) -> Option<Html> {
    let all = &desk.course.exercises;
    let index = all.iter().position(|exercise| exercise.id == id)?;
    let address = |index: usize| format!("#exercise/{}", all[index].id);
    let last_lesson = desk.course.lessons.last()?;
    let last_step = lesson::address(last_lesson, last_lesson.steps.len() - 1);
    let next = match all.get(index + 1) {
        Some(next) => Link { address: address(index + 1), label: desk.say(say!("exercise.next", title = &next.title)) },
        None => Link { address: "#".to_owned(), label: desk.say(say!("exercise.finish")) },
    };
    let previous = index.checked_sub(1).map_or(last_step, address);
    let around =
        Surroundings { list: surroundings::course_link(desk), previous, next, after: Html::default(), handout: None };
    let place = say!("exercise.place", n = index + 1, all = all.len());
    Some(page(desk, Rc::new(all[index].clone()), &address(index), place, around))
}
