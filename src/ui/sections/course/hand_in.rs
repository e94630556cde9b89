//! The learner's name, and their progress as a file.

use super::controls::file_button;
use super::{Desk, notice};
use crate::course::Progress;
use crate::phrase::Phrase;
use crate::say;
use crate::ui::browser;
use crate::ui::element::{button, element};
use gloo::utils::window;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub desk: Desk,
    /// The exercises are an instructor's, who expects the file.
    #[prop_or_default]
    pub is_expected: bool,
}

/// On a shared computer another name may be another person, so it is not put on the work without asking.
/// `newcomer` holds it meanwhile.
#[component]
fn Name(NameProps { desk, newcomer }: &NameProps) -> Html {
    let (progress, owner) = (desk.notebook.progress.clone(), use_mut_ref(|| None));
    let name = progress.learner.clone().unwrap_or_default();
    let onfocus = {
        let (owner, has_work) = (owner.clone(), !(progress.answers.is_empty() && progress.steps.is_empty()));
        move |_| drop(owner.replace(progress.learner.clone().filter(|_| has_work)))
    };
    let adopt = Callback::from({
        let (notebook, newcomer) = (desk.notebook.clone(), newcomer.setter());
        move |name: String| {
            notebook.write(|progress| progress.learner = Some(name).filter(|name| !name.is_empty()));
            newcomer.set(None);
        }
    });
    let oninput = {
        let (adopt, newcomer) = (adopt.clone(), newcomer.setter());
        move |event: InputEvent| {
            let typed = event.target_unchecked_into::<HtmlInputElement>().value();
            let is_another = owner.borrow().as_ref().is_some_and(|owner: &String| owner.trim() != typed.trim());
            if is_another { newcomer.set(Some(typed)) } else { adopt.emit(typed) }
        }
    };
    let offer = (**newcomer).clone().map(|typed| {
        let (keep, notebook) = (adopt.reform(move |_| typed.clone()), desk.notebook.clone());
        let afresh = keep.reform(move |event| {
            notebook.erase();
            event
        });
        html! {
            <div class="newcomer" role="alert">
                <p>{desk.say(say!("home.newcomer", name = &name))}</p>
                <div class="row">
                    {button("primary", desk.say(say!("home.afresh")), afresh)}
                    {button("", desk.say(say!("home.keep")), keep)}
                </div>
            </div>
        }
    });
    let value = (**newcomer).clone().unwrap_or(name);
    html! {
        <>
            <label class="field">{desk.say(say!("home.name"))}<input type="text" maxlength="100" {value} {onfocus} {oninput} /></label>
            {offer}
        </>
    }
}

#[derive(Properties, PartialEq)]
struct NameProps {
    desk: Desk,
    newcomer: UseStateHandle<Option<String>>,
}

#[component]
pub fn HandIn(Props { desk, is_expected }: &Props) -> Html {
    let (notebook, message) = (&desk.notebook, use_state(|| None::<Result<Phrase, Phrase>>));
    let progress = notebook.progress.clone();
    let name = progress.learner.clone().unwrap_or_default();
    let newcomer = use_state(|| None);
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
    let (title, about) = match is_expected {
        true => (say!("home.hand_in"), say!("home.hand_in_about")),
        false => (say!("home.progress"), say!("home.progress_about")),
    };
    html! {
        <section class="card hand-in">
            <h2>{desk.say(title)}</h2>
            <p class="hint">{desk.say(about)}</p>
            <Name desk={desk.clone()} newcomer={newcomer.clone()} />
            <div class="row">
                {element("button", "").clicks(newcomer.is_none().then_some(export)).labelled(&desk.say(say!("home.export")))}
                {import}
                {button("quiet", desk.say(say!("home.erase")), erase)}
            </div>
            <p class="hint" role="status">{news.map(|news| desk.say(news.clone()))}</p>
            {notice(&desk.page, problem)}
        </section>
    }
}
