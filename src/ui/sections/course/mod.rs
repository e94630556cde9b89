//! The course: its lessons and exercises, an instructor's handout, the builder and the room.

mod attempt;
mod background;
mod builder;
mod controls;
pub mod embedded;
mod exercise;
mod fit;
mod hand_in;
mod home;
mod judging;
mod kubernetes;
mod learner_name;
mod lesson;
mod notebook;
mod packing;
mod presenter;
mod prose;
mod room;
mod route;
mod sequence;
mod source;
mod step;
mod surroundings;

use super::page::{Page, SectionProps};
use crate::course::builtin::Course;
use crate::course::{Exercise, Mark, Sequence};
use crate::phrase::Phrase;
use crate::scenario::read::json;
use crate::ui::browser;
use crate::{say, text};
use background::use_background;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use notebook::{Notebook, use_marking, use_notebook};
use route::Route;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

/// Two lessons and two exercises show the training cluster.
pub(super) const CATALOGUES: &[&str] = &["figure", "site", "course", "train"];

/// What every part of the course works with.
#[derive(Clone, PartialEq)]
pub struct Desk {
    page: Page,
    course: Rc<Course>,
    notebook: Notebook,
}

#[derive(Properties, PartialEq)]
pub struct DeskProps {
    desk: Desk,
}

impl Desk {
    fn say(&self, phrase: Phrase) -> String {
        self.page.say(phrase)
    }

    /// The address of the first built-in exercise that is still to do.
    fn first_unsolved(&self) -> Option<String> {
        let unsolved = self.course.exercises.iter().find(|it| self.notebook.mark(it) != Mark::Solved)?;
        Some(format!("#exercise/{}", unsolved.id))
    }
}

/// `base` is the site's address, or empty on the site itself.
async fn fetch_course(base: &str, language: &str) -> Result<Course, Phrase> {
    let translation = match language {
        "en" => Default::default(),
        _ => {
            let file = browser::fetch(&format!("{base}locales/{language}/content.json")).await;
            file.and_then(|text| json::parse(&text).ok()).ok_or(say!("site.no_language"))?
        }
    };
    Course::new(&translation.root).map_err(|problem| text::problem(&problem))
}

fn notice(page: &Page, problem: Option<&Phrase>) -> Html {
    problem.map(|it| html! { <div class="notice" role="alert"><p>{page.say(it.clone())}</p></div> }).unwrap_or_default()
}

fn heading() -> Option<HtmlElement> {
    document().query_selector("main h1").ok()?.map(JsCast::unchecked_into)
}

fn name_the_page() {
    if let Some(title) = heading().and_then(|heading| heading.text_content()) {
        browser::name_the_tab(&title);
    }
}

/// A new page is read from its heading on, by eye or by a screen reader.
fn start_at_the_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    let _ = heading().map(|heading| heading.focus());
    name_the_page();
}

#[component]
pub(super) fn Section(SectionProps { page }: &SectionProps) -> Html {
    let fragment = use_state(browser::fragment);
    let course = use_state(|| None::<Result<Rc<Course>, Phrase>>);
    let notebook = use_notebook();
    let follow = fragment.setter();
    use_effect_with((), move |()| {
        let listener = EventListener::new(&window(), "hashchange", move |_| follow.set(browser::fragment()));
        move || drop(listener)
    });
    let loaded = course.setter();
    use_background(page.language, move |language| async move {
        loaded.set(Some(fetch_course("", language).await.map(Rc::new)));
        Timeout::new(0, name_the_page).forget();
    });
    let route = use_memo((*fragment).clone(), |fragment| Route::parse(fragment));
    let source = (*route).as_ref().ok().and_then(Route::source).cloned();
    let sequence = source::use_sequence(source, (*course).clone().and_then(Result::ok));
    use_effect_with(((*fragment).clone(), course.is_some(), sequence.is_some()), |_| {
        Timeout::new(0, start_at_the_top).forget();
    });
    let marked = match (&*route, &*course) {
        (_, None | Some(Err(_))) => Vec::new(),
        (route, Some(Ok(course))) => marked(route.as_ref().unwrap_or(&Route::Home), course, sequence.as_ref()),
    };
    use_marking(&notebook, &marked);
    let desk = match &*course {
        // The page's markup has shown these words so far, and they stay until there is more.
        None => return html! { <div class="contents first-words">{home::welcome(page, Html::default())}</div> },
        Some(Err(problem)) => return notice(page, Some(problem)),
        Some(Ok(course)) => Desk { page: page.clone(), course: course.clone(), notebook },
    };
    let trouble = notice(page, desk.notebook.trouble().as_ref());
    let can_erase = matches!(*route, Ok(Route::Home | Route::Set(..)));
    let erased = can_erase.then(|| hand_in::erased(&desk));
    let shown = view(&desk, &route, sequence.as_ref()).unwrap_or_else(|problem| {
        html! { <>{notice(page, Some(&problem))}<home::Home {desk} /></> }
    });
    html! { <>{trouble}{shown}{erased}</> }
}

type Opened = Result<Rc<Sequence>, Phrase>;

/// Only the pages that show marks, or lead to the first unsolved exercise, pay for them.
fn marked<'a>(route: &Route, course: &'a Course, sequence: Option<&'a Opened>) -> Vec<&'a Exercise> {
    match (route, sequence) {
        (Route::Set(..), Some(Ok(sequence))) => sequence.exercises().map(Rc::as_ref).collect(),
        (Route::Set(..), None) | (Route::Build(_) | Route::Room(_) | Route::Kubernetes | Route::Exercise(_), _) => {
            vec![]
        }
        (Route::Lesson(id, _), _) if course.lessons.last().is_none_or(|last| last.id != *id) => vec![],
        (Route::Home | Route::Lesson(..) | Route::Set(..), _) => course.exercises.iter().collect(),
    }
}

fn view(desk: &Desk, route: &Result<Route, Phrase>, sequence: Option<&Opened>) -> Result<Html, Phrase> {
    let desk = desk.clone();
    let sequence = sequence.cloned().transpose()?;
    Ok(match (route.as_ref().map_err(Phrase::clone)?, sequence) {
        (Route::Home, _) => html! { <home::Home {desk} /> },
        (Route::Kubernetes, _) => kubernetes::view(&desk.page),
        (Route::Build(moment), _) => html! { <builder::Builder {desk} moment={moment.clone()} /> },
        (Route::Lesson(id, step), _) => lesson::built_in(&desk, id, step.as_deref()).ok_or(say!("course.no_such"))?,
        (Route::Exercise(id), _) => exercise::built_in(&desk, id).ok_or(say!("course.no_such"))?,
        (Route::Set(..) | Route::Room(Some(_)), None) => html! { <p role="status">{desk.say(say!("ui.working"))}</p> },
        (Route::Set(source, place), Some(sequence)) => sequence::handed_out(&desk, &sequence, source, *place),
        (Route::Room(source), sequence) => {
            let key = source.as_ref().map(route::Source::room_address).unwrap_or_default();
            html! { <div><room::Room {key} {desk} source={source.clone()} {sequence} /></div> }
        }
    })
}
