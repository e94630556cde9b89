//! The page: its parts as tabs, the seed, the user's file, and the address bar.

use super::desk::{Desk, Shown};
use crate::phrase::Phrase;
use crate::scenario::Problem;
use crate::training::cluster::Setup;
use crate::training::cluster::file::{ClusterFile, EXAMPLE};
use crate::training::view::{Part, View};
use crate::ui::copy_box::CopyBox;
use crate::ui::element::button;
use crate::ui::sections::page::SectionProps;
use crate::ui::{browser, yaml_worker};
use crate::{say, text};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{File, FileList, HtmlInputElement};
use yew::prelude::*;

/// Browsers limit how often the address may change.
const WRITE_DELAY_MS: u32 = 400;

type Notice = UseStateSetter<Option<Phrase>>;

fn addressed() -> Result<View, Phrase> {
    let view = View::from_fragment(&browser::fragment());
    view.map_err(|problem| say!("train.bad_link", problem = text::problem(&problem)))
}

fn link(view: &View) -> String {
    let (page, fragment) = (browser::page_url(), view.fragment());
    if fragment.is_empty() { page } else { format!("{page}#{fragment}") }
}

async fn read(file: &File) -> Result<Setup, Problem> {
    ClusterFile::setup(&yaml_worker::parse(&browser::text_of(file).await?).await?)
}

fn open(desk: &Desk, notice: &Notice, files: Option<FileList>) {
    let (desk, notice, Some(file)) = (desk.clone(), notice.clone(), files.and_then(|files| files.get(0))) else {
        return;
    };
    // The cluster, or the reason why not, appears at the top.
    window().scroll_to_with_x_and_y(0.0, 0.0);
    spawn_local(async move {
        match read(&file).await {
            Ok(Setup { world, seed, cluster, .. }) => {
                notice.set(None);
                desk.change(move |view| {
                    *view = View { world: Some(world), seed: Some(seed), cluster, ..View::default() }
                });
            }
            Err(problem) => {
                notice.set(Some(say!("site.bad_file", name = file.name(), problem = text::problem(&problem))))
            }
        }
    });
}

/// Follows the address bar, and takes a file that is dropped anywhere on the page.
fn listen(desk: &Desk, notice: &Notice) -> [EventListener; 3] {
    ["hashchange", "dragover", "drop"].map(|name| {
        let (desk, notice) = (desk.clone(), notice.clone());
        EventListener::new_with_options(&window(), name, EventListenerOptions::enable_prevent_default(), move |event| {
            if let Some(drag) = event.dyn_ref::<DragEvent>() {
                event.prevent_default();
                return open(
                    &desk,
                    &notice,
                    drag.data_transfer().and_then(|data| data.files()).filter(|_| name == "drop"),
                );
            }
            notice.set(addressed().map(|new| desk.change(|view| *view = new)).err());
        })
    })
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
        // A Japanese keyboard types full-width digits.
        let digit =
            |c: char| ('０'..='９').position(|wide| wide == c).map_or(c, |value| char::from(b'0' + value as u8));
        let parsed = String::from_iter(typed.trim().chars().map(digit)).parse().map(|seed| set_seed.emit(seed));
        notice.set(parsed.err().map(|_| say!("train.bad_seed", most = u32::MAX)));
    };
    html! {
        <>
            <label class="pick seed">
                <span>{desk.say(say!("train.seed"))}</span>
                <input type="text" inputmode="numeric" value={(**draft).clone().unwrap_or_else(|| seed.to_string())} {oninput} {onchange} />
            </label>
            {desk.button("", say!("train.next_seed"), move |view| reseed(view, seed.wrapping_add(1)))}
        </>
    }
}

fn own_cluster(desk: &Desk, notice: &Notice) -> Html {
    let (target, notice) = (desk.clone(), notice.clone());
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        open(&target, &notice, input.files());
        // So that the same file can be chosen again, once it is mended.
        input.set_value("");
    };
    let example = Callback::from(|_| browser::save("cluster.yaml", EXAMPLE, "application/yaml"));
    let leave = |view: &mut View| {
        view.leave_cluster();
        view.cluster = None;
    };
    let body = html! {
        <>
            {desk.line("p", "hint", say!("train.file.about"))}
            <div class="row">
                <label class="button">{desk.say(say!("train.file.open"))}<input type="file" {onchange} /></label>
                {button("", desk.say(say!("train.file.example")), example)}
                {desk.view.cluster.is_some().then(|| desk.button("", say!("train.file.close"), leave))}
            </div>
        </>
    };
    desk.card("", say!("train.file.title"), body)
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
    let shown = use_reducer(|| Shown(addressed().unwrap_or_default()));
    let (notice, sharing, untouched) = (use_state(|| addressed().err()), use_state(|| false), use_mut_ref(|| true));
    let (desk, draft) = (Desk::new(page, &shown, None), use_state(|| None));
    let listening = (desk.clone(), notice.setter());
    use_effect_with((), move |()| {
        let listeners = listen(&listening.0, &listening.1);
        move || drop(listeners)
    });
    use_effect_with(desk.view.clone(), move |view| {
        // A link that failed stays in the address bar, to be mended, until something changes.
        let (view, address) = (view.clone(), browser::fragment());
        let write = move || {
            // An address that was entered meanwhile is about to be followed.
            if browser::fragment() == address {
                drop(history().replace_state_with_url(&JsValue::NULL, "", Some(&link(&view))));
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
    let (dismiss, share, is_sharing) = (notice.setter(), sharing.setter(), *sharing);
    html! {
        <div class="training">
            <div class="introduction">
                {desk.line("h1", "", say!("site.training"))}
                {desk.line("p", "", say!("train.introduction"))}
            </div>
            <div class="toolbar">
                <div class="row tabs">{for tabs}</div>
                <div class="row push">
                    {seed_controls(&desk, &notice.setter(), &draft)}
                    <button type="button" aria-expanded={is_sharing.to_string()} onclick={move |_| share.set(!is_sharing)}>
                        {desk.say(say!("site.share"))}
                    </button>
                </div>
            </div>
            if is_sharing {
                <div class="card sharing"><CopyBox words={page.words.clone()} label={say!("share.link")} text={link(&desk.view)} /></div>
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
                {(current == Part::Placement).then(|| own_cluster(&desk, &notice.setter()))}
            </div>
        </div>
    }
}
