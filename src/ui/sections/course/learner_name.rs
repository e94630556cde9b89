//! The field for the learner's name.

use super::Desk;
use crate::course::Progress;
use crate::say;
use crate::ui::element::button;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub desk: Desk,
    /// A name that was typed, while the learner is asked whether it is another person's.
    pub newcomer: UseStateHandle<Option<String>>,
}

/// On a shared computer another name may be another person, so it is not put on the work without asking.
/// Adding to the name that is there is only a rename.
#[component]
pub fn LearnerName(Props { desk, newcomer }: &Props) -> Html {
    let progress = desk.notebook.progress.clone();
    let owner = use_mut_ref(|| None);
    let name = progress.learner.clone().unwrap_or_default();
    let onfocus = {
        let owner = owner.clone();
        move |_| drop(owner.replace(progress.owner().map(String::from)))
    };
    let adopt = Callback::from({
        let (notebook, newcomer) = (desk.notebook.clone(), newcomer.setter());
        move |name: String| {
            notebook.write(|progress| progress.learner = Some(name).filter(|name| !name.is_empty()));
            newcomer.set(None);
        }
    });
    let oninput = {
        let adopt = adopt.clone();
        let is_asking = newcomer.is_some();
        let newcomer = newcomer.setter();
        move |event: InputEvent| {
            let typed = event.target_unchecked_into::<HtmlInputElement>().value();
            let is_same = |owner: &String| owner == typed.trim() || (!is_asking && typed.contains(owner));
            let is_another = owner.borrow().as_ref().is_some_and(|owner| !is_same(owner));
            if is_another { newcomer.set(Some(typed)) } else { adopt.emit(typed) }
        }
    };
    let offer = (**newcomer).clone().map(|typed| {
        let fresh = Progress { learner: Some(typed.clone()).filter(|name| !name.is_empty()), ..Progress::default() };
        let keep = adopt.reform(move |_| typed.clone());
        let (notebook, newcomer) = (desk.notebook.clone(), newcomer.setter());
        let afresh = Callback::from(move |_| {
            notebook.replace(fresh.clone());
            newcomer.set(None);
        });
        html! {
            <div class="newcomer" role="alert">
                <p>{desk.say(say!("home.newcomer", name = &name))}</p>
                <div class="row">
                    {button("primary", desk.say(say!("home.keep")), keep)}
                    {button("", desk.say(say!("home.afresh")), afresh)}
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
