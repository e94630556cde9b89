//! The course's contents, and what a learner or an instructor does with files.

use super::controls::file_button;
use super::{Desk, DeskProps, notice, route, sequence};
use crate::course::{Lesson, Progress, Workbook};
use crate::phrase::Phrase;
use crate::say;
use crate::ui::browser;
use crate::ui::element::button;
use gloo::utils::window;
use web_sys::HtmlInputElement;
use yew::prelude::*;

fn lesson_card(desk: &Desk, number: usize, lesson: &Lesson) -> Html {
    let done = lesson.steps.iter().filter(|step| desk.notebook.progress.has_step(&lesson.id, &step.id)).count();
    let status = match (done, lesson.steps.len()) {
        (0, _) => say!("home.minutes", n = lesson.minutes),
        (done, all) if done == all => say!("home.done"),
        (done, all) => say!("home.steps", done = done, all = all),
    };
    html! {
        <li>
            <a class={classes!("card", (done == lesson.steps.len()).then_some("done"))} href={format!("#lesson/{}", lesson.id)}>
                <span class="number" aria-hidden="true">{number}</span>
                <strong>{&lesson.title}</strong>
                <span class="summary">{&lesson.summary}</span>
                <span class="hint">{desk.say(status)}</span>
            </a>
        </li>
    }
}

/// The learner's name, and their progress as a file.
#[component]
pub fn HandIn(DeskProps { desk }: &DeskProps) -> Html {
    let (notebook, message) = (&desk.notebook, use_state(|| None::<Result<Phrase, Phrase>>));
    let progress = notebook.progress.clone();
    let name = progress.learner.clone().unwrap_or_default();
    let rename = Callback::from({
        let notebook = notebook.clone();
        move |event: InputEvent| {
            let name = event.target_unchecked_into::<HtmlInputElement>().value();
            notebook.write(|progress| progress.learner = Some(name).filter(|name| !name.is_empty()));
        }
    });
    let file_name = format!("{}.json", browser::slug(&format!("loopscope progress {name}")));
    let export = Callback::from(move |_| browser::save(&file_name, &progress.to_json(), "application/json"));
    let import = file_button(desk.say(say!("home.import")), Progress::read, {
        let (notebook, message) = (notebook.clone(), message.setter());
        move |read| {
            let merged = read.map(|other| notebook.write(|progress| progress.merge(&other)));
            message.set(Some(merged.map(|()| say!("home.imported"))));
        }
    });
    let (erased, question) = (notebook.clone(), desk.say(say!("home.erase_sure")));
    let erase = Callback::from(move |_| {
        if window().confirm_with_message(&question) == Ok(true) {
            erased.erase();
        }
    });
    let (news, problem) = message.as_ref().map_or((None, None), |it| (it.as_ref().ok(), it.as_ref().err()));
    html! {
        <section class="card">
            <h2>{desk.say(say!("home.progress"))}</h2>
            <p class="hint">{desk.say(say!("home.progress_about"))}</p>
            <label class="field">{desk.say(say!("home.name"))}<input type="text" maxlength="100" value={name} oninput={rename} /></label>
            <div class="row">
                {button("", desk.say(say!("home.export")), export)}
                {import}
                {button("quiet", desk.say(say!("home.erase")), erase)}
            </div>
            <p class="hint" role="status">{news.map(|news| desk.say(news.clone()))}</p>
            {notice(&desk.page, problem)}
        </section>
    }
}

#[component]
pub fn Home(DeskProps { desk }: &DeskProps) -> Html {
    let (course, progress, problem) = (&desk.course, &desk.notebook.progress, use_state(|| None));
    let unfinished = |lesson: &&Lesson| lesson.steps.iter().any(|step| !progress.has_step(&lesson.id, &step.id));
    let start = course.lessons.iter().find(unfinished).map(|lesson| {
        let label =
            if progress.steps.is_empty() { say!("home.start") } else { say!("home.resume", title = &lesson.title) };
        html! { <a class="button primary" href={format!("#lesson/{}", lesson.id)}>{desk.say(label)}</a> }
    });
    let complain = problem.setter();
    let open = file_button(
        desk.say(say!("home.open")),
        |it| Workbook::read(it)?.to_link(),
        move |read| match read {
            Ok(link) => route::go(&format!("set/{link}")),
            Err(problem) => complain.set(Some(problem)),
        },
    );
    let lessons = course.lessons.iter().enumerate().map(|(index, lesson)| lesson_card(desk, index + 1, lesson));
    let exercises = course.exercises.iter().map(|it| sequence::card(desk, it, format!("#exercise/{}", it.id)));
    html! {
        <div class="contents">
            <div class="welcome">
                <h1 tabindex="-1">{desk.say(say!("home.title"))}</h1>
                <p>{desk.say(say!("home.about"))}</p>
                {start}
            </div>
            <h2>{desk.say(say!("home.lessons"))}</h2>
            <ol class="lessons">{lessons.collect::<Html>()}</ol>
            <h2>{desk.say(say!("home.exercises"))}</h2>
            <ol class="exercises">{exercises.collect::<Html>()}</ol>
            <div class="pair">
                <HandIn desk={desk.clone()} />
                <section class="card">
                    <h2>{desk.say(say!("home.instructors"))}</h2>
                    <p class="hint">{desk.say(say!("home.instructors_about"))}</p>
                    <div class="row"><a class="button" href="#build">{desk.say(say!("build.title"))}</a>{open}</div>
                    {notice(&desk.page, problem.as_ref())}
                </section>
            </div>
        </div>
    }
}
