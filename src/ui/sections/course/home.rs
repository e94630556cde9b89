//! The course's contents, and the way to the builder.

use super::controls::file_button;
use super::hand_in::HandIn;
use super::{Desk, DeskProps, Page, exercise, lesson, notice, route};
use crate::course::{Lesson, Mark, Sequence};
use crate::say;
use yew::prelude::*;

/// Of its first step that is not done, or else of its start.
fn address(desk: &Desk, lesson: &Lesson) -> String {
    match desk.notebook.progress.first_step_to_do(lesson) {
        Some(step) => format!("#lesson/{}/{}", lesson.id, step.id),
        None => format!("#lesson/{}", lesson.id),
    }
}

pub(super) fn welcome(page: &Page, start: Html) -> Html {
    html! {
        <div class="welcome">
            <h1 tabindex="-1">{page.say(say!("home.title"))}</h1>
            <p>{page.say(say!("home.about"))}</p>
            {start}
        </div>
    }
}

#[component]
pub fn Home(DeskProps { desk }: &DeskProps) -> Html {
    let course = &desk.course;
    let progress = &desk.notebook.progress;
    let problem = use_state(|| None);
    let unfinished = |lesson: &&Lesson| !progress.has_finished(lesson);
    let start = course.lessons.iter().find(unfinished).map(|lesson| {
        let label =
            if progress.steps.is_empty() { say!("home.start") } else { say!("home.resume", title = &lesson.title) };
        html! { <a class="button primary" href={address(desk, lesson)}>{desk.say(label)}</a> }
    });
    let is_marking = course.exercises.iter().any(|it| desk.notebook.mark(it) == Mark::Unjudged);
    let start = start.unwrap_or_else(|| match desk.first_unsolved() {
        _ if is_marking => html! { <p class="complete">{desk.say(say!("home.lessons_done"))}</p> },
        Some(href) => html! {
            <>
                <p class="complete">{desk.say(say!("home.lessons_done"))}</p>
                <a class="button primary" {href}>{desk.say(say!("lesson.to_exercises"))}</a>
            </>
        },
        None => html! { <p class="complete">{desk.say(say!("home.all_done"))}</p> },
    });
    let (complain, built_in) = (problem.setter(), course.clone());
    let open = file_button(
        desk.say(say!("home.open")),
        move |it| Sequence::read(it, &built_in)?.to_link(),
        move |read| match read {
            Ok(link) => route::go(&format!("set/{link}")),
            Err(problem) => complain.set(Some(problem)),
        },
    );
    let lessons =
        course.lessons.iter().enumerate().map(|(index, it)| lesson::card(desk, index + 1, it, address(desk, it)));
    let exercises = course.exercises.iter().map(|it| exercise::card(desk, None, it, format!("#exercise/{}", it.id)));
    html! {
        <div class="contents">
            {welcome(&desk.page, start)}
            <h2>{desk.say(say!("home.lessons"))}</h2>
            <ol class="lessons">{lessons.collect::<Html>()}</ol>
            <p><a href="#kubernetes">{desk.say(say!("k8s.link"))}</a></p>
            <h2>{desk.say(say!("home.exercises"))}</h2>
            <ol class="exercises">{exercises.collect::<Html>()}</ol>
            <div class="pair">
                <HandIn desk={desk.clone()} />
                <section class="card">
                    <h2>{desk.say(say!("home.instructors"))}</h2>
                    <p class="hint">{desk.say(say!("home.instructors_about"))}</p>
                    <div class="row">
                        <a class="button" href="#build">{desk.say(say!("build.title"))}</a>
                        {open}
                        <a class="button" href="#room">{desk.say(say!("room.open"))}</a>
                    </div>
                    {notice(&desk.page, problem.as_ref())}
                </section>
            </div>
        </div>
    }
}
