//! A learner's progress as a result code or a file, and erasing it.

use super::controls::file_button;
use super::learner_name::LearnerName;
use super::{Desk, notice};
use crate::course::room::code;
use crate::course::{Exercise, Progress, Sequence};
use crate::phrase::Phrase;
use crate::say;
use crate::ui::browser;
use crate::ui::copy_box::CopyBox;
use crate::ui::element::{button, element};
use gloo::utils::window;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub desk: Desk,
    /// What an instructor handed out. With none, it is about the built-in course.
    #[prop_or_default]
    pub sequence: Option<Rc<Sequence>>,
}

fn agrees(question: &str) -> bool {
    window().confirm_with_message(question) == Ok(true)
}

fn erase(desk: &Desk) -> Callback<MouseEvent> {
    let notebook = desk.notebook.clone();
    let question = desk.say(say!("home.erase_sure"));
    Callback::from(move |_| {
        if agrees(&question) {
            notebook.erase();
        }
    })
}

/// The way back from an erasure.
pub fn erased(desk: &Desk) -> Html {
    let (undoing, accepting) = (desk.notebook.clone(), desk.notebook.clone());
    html! {
        if desk.notebook.can_undo_erasure() {
            <div class="row erased" role="status">
                <p>{desk.say(say!("home.erased"))}</p>
                {button("primary", desk.say(say!("ui.undo")), Callback::from(move |_| undoing.undo_erasure()))}
                {button("quiet", desk.say(say!("ui.dismiss")), Callback::from(move |_| accepting.accept_erasure()))}
            </div>
        }
    }
}

/// Says whose work is here, before the next person at a shared computer has added to it.
pub fn whose(desk: &Desk) -> Html {
    let line = desk.notebook.progress.owner().map(|name| {
        let afresh = button("quiet", desk.say(say!("home.not_me")), erase(desk));
        html! { <><span>{desk.say(say!("home.working_as", name = name))}</span>{afresh}</> }
    });
    html! { <div class="row whose">{line}</div> }
}

/// Another person's file takes the place of the work here, as a mixture would be graded as theirs.
async fn import(desk: &Desk, other: Progress, exercises: &[Exercise]) -> Phrase {
    let names = desk.notebook.progress.owner().zip(other.learner.as_deref().map(str::trim));
    if let Some((owner, name)) = names.filter(|(owner, name)| owner != name) {
        if !agrees(&desk.say(say!("home.replace_sure", owner = owner, name = name))) {
            return say!("home.not_imported");
        }
        let mut theirs = Progress::default();
        theirs.merge(&other);
        desk.notebook.replace(theirs);
        return say!("home.replaced");
    }
    if desk.notebook.merge(other, exercises).await { say!("home.imported") } else { say!("home.nothing_new") }
}

/// What came of an import. It holds until the next erasure.
struct Report {
    outcome: Result<Phrase, Phrase>,
    erasures: u32,
}

#[component]
pub fn HandIn(Props { desk, sequence: handout }: &Props) -> Html {
    let sequence = handout.clone().unwrap_or_else(|| Rc::new(desk.course.sequence()));
    let notebook = &desk.notebook;
    let message = use_state(|| None::<Report>);
    let progress = notebook.progress.clone();
    let name = progress.learner.clone().unwrap_or_default();
    let newcomer = use_state(|| None);
    let file_name = format!("{}.json", browser::slug(&format!("loopscope progress {name}")));
    let export = Callback::from(move |_| browser::save(&file_name, &progress.to_json(), "application/json"));
    let import = file_button(desk.say(say!("home.import")), Progress::read_export, {
        let (desk, message) = (desk.clone(), message.setter());
        let sequence = sequence.clone();
        move |read| {
            let (desk, message) = (desk.clone(), message.clone());
            let exercises: Vec<Exercise> = sequence.exercises().map(|exercise| (**exercise).clone()).collect();
            spawn_local(async move {
                let outcome = match read {
                    Ok(other) => Ok(import(&desk, other, &exercises).await),
                    Err(problem) => Err(problem),
                };
                message.set(Some(Report { outcome, erasures: desk.notebook.erasures() }));
            });
        }
    });
    let outcome = message.as_ref().filter(|it| it.erasures == notebook.erasures()).map(|it| &it.outcome);
    let news = outcome.and_then(|it| it.as_ref().ok());
    let problem = outcome.and_then(|it| it.as_ref().err());
    let (title, about) = match (handout, sequence.exercises().count()) {
        (None, _) => (say!("home.progress"), say!("home.progress_about")),
        (Some(_), 0) => (say!("home.hand_in"), say!("home.hand_in_lessons")),
        (Some(_), all) => {
            let n = sequence.exercises().filter(|it| notebook.progress.answer_to(&it.id).is_some()).count();
            (say!("home.hand_in"), say!("home.hand_in_about", n = n, all = all))
        }
    };
    let is_named = newcomer.is_none() && !name.trim().is_empty();
    let can_export = is_named || (newcomer.is_none() && handout.is_none());
    let code = is_named.then(|| match code::write(&name, &notebook.progress, &sequence) {
        Ok(text) => html! { <CopyBox words={desk.page.words.clone()} label={say!("home.code")} {text} /> },
        Err(problem) => notice(&desk.page, Some(&problem)),
    });
    html! {
        <section class="card hand-in">
            <h2>{desk.say(title)}</h2>
            <p class="hint">{desk.say(about)}</p>
            <LearnerName desk={desk.clone()} newcomer={newcomer.clone()} />
            <div>{code}</div>
            <div class="row">
                {element("button", "").clicks(can_export.then_some(export)).labelled(&desk.say(say!("home.export")))}
                {import}
                {button("quiet", desk.say(say!("home.erase")), erase(desk))}
            </div>
            <p class="hint" role="status">{news.map(|news| desk.say(news.clone()))}</p>
            {notice(&desk.page, problem)}
        </section>
    }
}
