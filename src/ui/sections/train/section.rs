//! The page: its parts as tabs, the seed, and the address bar.

use super::desk::{Desk, Notice, Shown};
use super::own_cluster;
use crate::phrase::Phrase;
use crate::training::view::{Part, View};
use crate::training::visit::Visit;
use crate::ui::browser;
use crate::ui::copy_box::CopyBox;
use crate::ui::element::button;
use crate::ui::form::typed_number;
use crate::ui::sections::page::SectionProps;
use crate::ui::sections::undo;
use crate::{say, text};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Browsers limit how often the address may change.
const WRITE_DELAY_MS: u32 = 400;

fn addressed() -> Result<Visit, Phrase> {
    let visit = Visit::from_fragment(&browser::fragment());
    visit.map_err(|problem| say!("train.bad_link", problem = text::problem(&problem)))
}

fn link(visit: &Visit) -> String {
    let page = browser::page_url();
    let fragment = visit.fragment();
    if fragment.is_empty() { page } else { format!("{page}#{fragment}") }
}

/// Follows the address bar, and takes a file that is dropped anywhere on the page.
fn listen(desk: &Desk, notice: &Notice) -> (EventListener, [EventListener; 2]) {
    let dropped = browser::on_dropped_files(own_cluster::opener(desk, notice));
    let (desk, notice) = (desk.clone(), notice.clone());
    let follow = move |_: &Event| notice.set(addressed().map(|new| desk.change_visit(|visit| visit.go_to(new))).err());
    (EventListener::new(&window(), "hashchange", follow), dropped)
}

fn reseed(view: &mut View, seed: u32) {
    view.leave_cluster();
    (view.seed, view.train, view.readings, view.points) = (Some(seed), None, None, Vec::new());
}

/// `draft` keeps what is being typed, while a figure that plays redraws the page.
fn seed_controls(desk: &Desk, notice: &Notice, draft: &UseStateHandle<Option<String>>) -> Html {
    let (set_seed, notice, seed) = (desk.on(reseed), notice.clone(), desk.view.seed());
    let (typing, done) = (draft.setter(), draft.setter());
    let oninput = move |event: InputEvent| typing.set(Some(event.target_unchecked_into::<HtmlInputElement>().value()));
    let onchange = move |event: Event| {
        let typed = event.target_unchecked_into::<HtmlInputElement>().value();
        done.set(None);
        let seed = typed_number(&typed).and_then(|number| u32::try_from(number).ok());
        seed.into_iter().for_each(|seed| set_seed.emit(seed));
        notice.set(seed.is_none().then(|| say!("train.bad_seed", most = u32::MAX)));
    };
    html! {
        <>
            <label class="pick seed">
                <span>{desk.say(say!("train.seed"))}</span>
                <input type="text" inputmode="numeric" value={(**draft).clone().unwrap_or_else(|| seed.to_string())} {oninput} {onchange} />
            </label>
            <span data-repeats="">{desk.button("", say!("train.next_seed"), move |view| reseed(view, seed.wrapping_add(1)))}</span>
        </>
    }
}

fn caveats(desk: &Desk) -> Html {
    let points = [
        say!("train.honest.invented"),
        say!("train.honest.white_box"),
        say!("train.honest.forest"),
        say!("train.honest.probes"),
        say!("train.honest.agent"),
    ];
    desk.card("caveats", say!("train.honest"), html! { <ul>{for points.map(|point| desk.line("li", "", point))}</ul> })
}

fn title(part: Part) -> Phrase {
    match part {
        Part::Placement => say!("train.part.placement"),
        Part::Surrogate => say!("train.part.surrogate"),
        Part::Curve => say!("train.part.curve"),
        Part::Agent => say!("train.part.agent"),
    }
}

#[component]
pub fn Section(SectionProps { page }: &SectionProps) -> Html {
    let shown = use_reducer(|| Shown::new(addressed().unwrap_or_else(|_| Visit::new(View::default()))));
    let (notice, sharing, untouched) = (use_state(|| addressed().err()), use_state(|| false), use_mut_ref(|| true));
    let (desk, draft) = (Desk::new(page, &shown, None), use_state(|| None));
    let seeding = use_state(|| false);
    let shows_seed = *seeding;
    let listening = (desk.clone(), notice.setter());
    use_effect_with((), move |()| {
        let listeners = listen(&listening.0, &listening.1);
        move || drop(listeners)
    });
    undo::use_keys(desk.on_visit(Visit::undo), desk.on_visit(Visit::redo));
    let written = shown.clone();
    use_effect_with((desk.view.clone(), desk.seen.clone()), move |_| {
        // A link that failed stays in the address bar, to be mended, until something changes.
        let address = browser::fragment();
        let write = move || {
            // An address that was entered meanwhile is about to be followed.
            if browser::fragment() == address {
                drop(history().replace_state_with_url(&JsValue::NULL, "", Some(&link(&written.visit))));
            }
        };
        let timer = (!untouched.replace(false)).then(|| Timeout::new(WRITE_DELAY_MS, write));
        move || drop(timer)
    });
    let current = desk.view.part.unwrap_or_default();
    let tabs = Part::ALL.map(|part| {
        let onclick = desk.on(move |view, _| view.part = Some(part));
        html! { <button type="button" aria-pressed={(part == current).to_string()} {onclick}>{desk.say(title(part))}</button> }
    });
    let undo = shown.visit.can_undo().then(|| desk.on_visit(Visit::undo));
    let redo = shown.visit.can_redo().then(|| desk.on_visit(Visit::redo));
    let has_history = undo.is_some() || redo.is_some();
    let (dismiss, share, is_sharing) = (notice.setter(), sharing.setter(), *sharing);
    html! {
        <div class="training">
            <div class="introduction">
                {desk.line("h1", "", say!("site.training"))}
                {desk.line("p", "", say!("train.introduction"))}
            </div>
            <div class="toolbar">
                <div class="row tabs">{for tabs}</div>
                <div class="row push tools">
                    <div class={classes!("row", has_history.then_some("has-history"))}>{undo::buttons(page, undo, redo, say!("train.redo"))}</div>
                    <button type="button" aria-expanded={shows_seed.to_string()} onclick={move |_| seeding.set(!shows_seed)}>
                        {desk.say(say!("train.seed.other"))}
                    </button>
                    <button type="button" aria-expanded={is_sharing.to_string()} onclick={move |_| share.set(!is_sharing)}>
                        {desk.say(say!("site.share"))}
                    </button>
                </div>
            </div>
            if shows_seed {
                <div class="card row sharing">{seed_controls(&desk, &notice.setter(), &draft)}{desk.line("p", "hint", say!("train.seed.about"))}</div>
            }
            if is_sharing {
                <div class="card sharing"><CopyBox words={page.words.clone()} label={say!("share.link")} text={link(&shown.visit)} /></div>
            }
            if let Some(phrase) = (*notice).clone() {
                <div class="notice" role="alert">
                    {desk.line("p", "", phrase)}
                    {button("", desk.say(say!("ui.dismiss")), Callback::from(move |_| dismiss.set(None)))}
                </div>
            }
            {super::figure(current, desk.clone())}
            <div class="abreast closing">
                {caveats(&desk)}
                {(current == Part::Placement).then(|| own_cluster::card(&desk, &notice.setter()))}
            </div>
        </div>
    }
}
