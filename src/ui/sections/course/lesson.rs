//! A lesson's card and its page: where it stands among its steps, and what comes after.

use super::Desk;
use super::step::StepView;
use super::surroundings::{self, Link, Surroundings};
use crate::course::{Exercise, Lesson};
use crate::say;
use std::rc::Rc;
use yew::prelude::*;

/// Of a built-in lesson.
pub fn address(lesson: &Lesson, step: usize) -> String {
    format!("#lesson/{}/{}", lesson.id, lesson.steps[step].id)
}

/// The index of its first step that is not done.
pub fn step_to_do(desk: &Desk, lesson: &Lesson) -> Option<usize> {
    lesson.steps.iter().position(|step| !desk.notebook.progress.has_step(&lesson.id, &step.id))
}

pub fn card(desk: &Desk, number: usize, lesson: &Lesson, address: String) -> Html {
    let done = desk.notebook.progress.steps_done(lesson);
    let all = lesson.steps.len();
    let status = match done {
        0 if lesson.minutes == 0 => say!("home.lesson", n = all),
        0 => say!("home.minutes", n = lesson.minutes),
        _ if done == all => say!("home.done"),
        _ => say!("home.steps", done = done, all = all),
    };
    html! {
        <li>
            <a class={classes!("card", (done == all).then_some("done"))} href={address}>
                <span class="number" aria-hidden="true">{number}</span>
                <strong>{&lesson.title}</strong>
                if !lesson.summary.is_empty() { <span class="summary">{&lesson.summary}</span> }
                <span class="hint">{desk.say(status)}</span>
            </a>
        </li>
    }
}

fn dots(desk: &Desk, lesson: &Lesson, current: usize, address: &dyn Fn(usize) -> String) -> Html {
    let dots = lesson.steps.iter().enumerate().map(|(index, step)| {
        let done = desk.notebook.progress.has_step(&lesson.id, &step.id);
        let n = index + 1;
        let title = &step.title;
        let label = if done { say!("lesson.step_done", n = n, title = title) } else { say!("lesson.step", n = n, title = title) };
        let here = (index == current).then_some("step");
        html! {
            <a href={address(index)} class={classes!(done.then_some("done"))} aria-label={desk.say(label)} aria-current={here}>{n}</a>
        }
    });
    html! { <><strong>{&lesson.title}</strong><nav class="dots" aria-label={desk.say(say!("lesson.steps"))}>{dots.collect::<Html>()}</nav></> }
}

pub fn practice(desk: &Desk, lesson: &Lesson) -> Html {
    let exercises = lesson.exercises.iter().filter_map(|id| desk.course.exercise(id));
    let link = |it: &Exercise| html! { <li><a href={format!("#exercise/{}", it.id)}>{&it.title}</a></li> };
    let links: Vec<Html> = exercises.map(link).collect();
    html! { if !links.is_empty() { <div class="practice"><h2>{desk.say(say!("lesson.practise"))}</h2><ul>{links}</ul></div> } }
}

/// `address` gives that of each step.
pub fn page(
    desk: &Desk,
    lesson: &Lesson,
    index: usize,
    address: &dyn Fn(usize) -> String,
    around: Surroundings,
) -> Html {
    let step = Rc::new(lesson.steps[index].clone());
    let is_last = index + 1 == lesson.steps.len();
    let next_step = || Link { address: address(index + 1), label: desk.say(say!("lesson.next")) };
    let next = if is_last { around.next } else { next_step() };
    let previous = index.checked_sub(1).map_or(around.previous, address);
    let after = is_last.then_some(around.after);
    let on_done = Callback::from({
        let (notebook, lesson, step) = (desk.notebook.clone(), lesson.id.clone(), step.clone());
        move |()| notebook.write(|progress| progress.finish_step(&lesson, &step.id))
    });
    let on_predict = Callback::from({
        let (notebook, lesson, step) = (desk.notebook.clone(), lesson.id.clone(), step.clone());
        let handout = around.handout.clone();
        move |option| notebook.predict(&lesson, &step.id, option, handout.as_deref())
    });
    let predicted = desk.notebook.open_prediction(&lesson.id, &step.id, around.handout.as_deref());
    let key = format!("{} {}", desk.notebook.erasures(), address(index));
    html! {
        <>
            {surroundings::trail(desk, &around.list, dots(desk, lesson, index, address))}
            <div>
                <StepView {key} page={desk.page.clone()} {step} {previous} next={next.address} next_label={next.label}
                    {after} {on_done} {on_predict} {predicted} />
            </div>
        </>
    }
}

/// With no step named, the first.
pub fn built_in(desk: &Desk, id: &str, step: Option<&str>) -> Option<Html> {
    let lessons = &desk.course.lessons;
    let place = lessons.iter().position(|lesson| lesson.id == id)?;
    let lesson = &lessons[place];
    let index = step.map_or(Some(0), |id| lesson.steps.iter().position(|step| step.id == id))?;
    let (next, label) = match lessons.get(place + 1) {
        Some(next) => (address(next, 0), say!("lesson.next_lesson", title = &next.title)),
        None => match desk.first_unsolved() {
            Some(address) => (address, say!("lesson.to_exercises")),
            None => ("#".to_owned(), say!("lesson.finish")),
        },
    };
    let previous = match place.checked_sub(1).map(|place| &lessons[place]) {
        Some(earlier) => address(earlier, earlier.steps.len() - 1),
        None => address(lesson, 0),
    };
    let after = html! {
        <>
            if place + 1 == lessons.len() { <p class="complete">{desk.say(say!("lesson.last"))}</p> }
            {practice(desk, lesson)}
        </>
    };
    let next = Link { address: next, label: desk.say(label) };
    let around = Surroundings { list: surroundings::course_link(desk), previous, next, after, handout: None };
    Some(page(desk, lesson, index, &|step| address(lesson, step), around))
}
