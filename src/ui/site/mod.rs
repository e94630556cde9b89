//! The playground: the player, with a header and the dialogs around it.

mod address;
mod compare;
mod dialog;
mod editor;
mod embedding;
mod files;
mod first_screen;
mod fold;
mod gallery;
mod header;
mod language;
mod library;
mod scenario_form;
mod settings;
mod share;
mod undo;

use super::controller::Controller;
use super::options::Options;
use super::player::{self, Extras, button};
use super::root::{Props, Root};
use super::{browser, double_click, navigation};
use crate::phrase::Phrase;
use crate::playback::{Command, Session};
use crate::scenario::{Problem, Script, builtin, read};
use crate::{say, text};
use fold::Fold;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

const DARK: &str = "(prefers-color-scheme: dark)";
const LOW_WINDOW: &str = "(max-height: 800px)";

#[derive(Clone)]
struct Site(Rc<State>);

struct State {
    controller: Controller,
    dialog: Cell<Option<Dialog>>,
    language: Cell<&'static str>,
    address: RefCell<address::Address>,
    /// The built-in scenarios that are at hand, and the one that was picked and is on its way.
    library: RefCell<Vec<(&'static str, Rc<Script>)>>,
    picked: Cell<Option<&'static str>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    Gallery,
    Settings,
    Editor,
    Compare,
    Share,
    Embed,
}

#[derive(Properties, PartialEq)]
struct SiteProps {
    site: Site,
}

impl Deref for Site {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

pub fn start() {
    if browser::is_too_old() {
        return;
    }
    let Ok(first) = read::json::parse(builtin::FIRST).and_then(|file| file.script()).map(Rc::new) else { return };
    let site = Site(Rc::new(State {
        controller: Controller::new(Session::new(first.clone()), Rc::default(), Options::plain()),
        dialog: None.into(),
        language: "en".into(),
        address: RefCell::default(),
        library: vec![(library::FIRST_ID, first)].into(),
        picked: None.into(),
    }));
    site.controller.on_arrival.replace(site.callback(|site, ()| site.arrived()));
    site.listen(&window(), "popstate", |site, _| {
        let site = site.clone();
        wasm_bindgen_futures::spawn_local(async move { site.follow_address().await });
    });
    site.listen(&document(), "keydown", |site, event| player::handle_key(&site.controller, event));
    site.listen(&document(), "visibilitychange", |site, _| site.controller.set_visible(!document().hidden()));
    browser::on_dropped_files(site.callback(Site::open_file)).into_iter().for_each(EventListener::forget);
    for query in [DARK, LOW_WINDOW].into_iter().filter_map(browser::media) {
        site.listen(&query, "change", |site, _| site.controller.repaint());
    }
    wasm_bindgen_futures::spawn_local(async move {
        site.follow_address().await;
        if !site.speak(super::language::preferred()).await && !site.speak("en").await {
            return super::language::say_there_are_no_words();
        }
        if browser::fragment().is_empty() && site.is_first_screen() {
            site.autoplay();
        }
        let controller = site.controller.clone();
        let view = Rc::new(move || site.view());
        let mount = document().get_element_by_id("site").unwrap_or_else(|| gloo::utils::body().into());
        double_click::guard(&mount);
        yew::Renderer::<Root>::with_root_and_props(mount, Props { controller, view }).render();
    });
}

/// How far the folded page's controls end below the window.
fn controls_overflow() -> Option<f64> {
    let controls = document().query_selector(".folded .transport").ok()??;
    Some(controls.get_bounding_client_rect().bottom() - window().inner_height().ok()?.as_f64()?)
}

impl Site {
    fn say(&self, phrase: Phrase) -> String {
        self.controller.say(phrase)
    }

    fn callback<T: 'static>(&self, handle: impl Fn(&Site, T) + 'static) -> Callback<T> {
        let site = self.clone();
        Callback::from(move |input| handle(&site, input))
    }

    fn listen(&self, target: &web_sys::EventTarget, name: &'static str, handle: fn(&Site, &Event)) {
        let site = self.clone();
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(target, name, options, move |event| handle(&site, event)).forget();
    }

    fn show(&self, dialog: Option<Dialog>) {
        self.dialog.set(dialog);
        if dialog.is_some() && self.controller.session().playing {
            self.controller.run(Command::Pause);
        }
        self.controller.repaint();
    }

    fn opener(&self, dialog: Option<Dialog>) -> Callback<MouseEvent> {
        self.callback(move |site, _| site.show(dialog))
    }

    /// Scrolls the page to a part of it, once a closing dialog has given the focus back to its button.
    fn reveal(&self, selector: &'static str) {
        let is_in_sight = |part: &web_sys::Element| (0.0..160.0).contains(&part.get_bounding_client_rect().top());
        let scroll = move || {
            let part = document().query_selector(selector).ok().flatten();
            part.filter(|part| !is_in_sight(part)).inspect(|part| part.scroll_into_view());
        };
        gloo::timers::callback::Timeout::new(50, scroll).forget();
    }

    /// Takes the keyboard and the window to a new scenario, once a closing dialog has let go of the focus.
    fn go_to_title(&self) {
        let go = || {
            let Ok(Some(title)) = document().query_selector("h1") else { return };
            let _ = title.unchecked_ref::<HtmlElement>().focus();
            window().scroll_to_with_x_and_y(0.0, 0.0);
            // On a phone the bar gives way to the controls.
            let bar = title.get_bounding_client_rect().top();
            window().scroll_by_with_x_and_y(0.0, controls_overflow().unwrap_or(0.0).clamp(0.0, bar.max(0.0)));
        };
        gloo::timers::callback::Timeout::new(50, go).forget();
    }

    fn complain(&self, problem: &Problem) {
        self.controller.tell(Some(text::problem(problem)));
    }

    /// Puts another scenario on the stage.
    fn load(&self, session: Session) {
        self.set_fold(Fold::on_opening(&session));
        self.picked.take();
        self.fetch_original_of(session.scenario());
        self.controller.load(session);
    }

    fn load_script(&self, script: Script) {
        self.begin_entry();
        self.load(Session::new(Rc::new(script)));
    }

    /// A built-in scenario's `title` or `description` in the page's language, where there is a translation.
    fn translated(&self, id: Option<&str>, field: &str, english: Option<&str>) -> Option<String> {
        let words = self.controller.words.borrow();
        id.and_then(|id| words.optional(&format!("scenario.{id}.{field}"))).or(english).map(str::to_owned)
    }

    fn view(&self) -> Html {
        let unfolded = self.is_unfolded();
        let other_fold = if unfolded { Fold::Folded } else { Fold::Unfolded };
        let fold = self.callback(move |site, _| site.choose_fold(other_fold));
        let extras = Extras {
            beside_controls: button(
                if unfolded { "quiet" } else { "quiet icon-more" },
                self.say(if unfolded { say!("site.fold") } else { say!("site.unfold") }),
                fold,
            ),
            under_lanes: self.scoreboard(),
            overview: Some(|view, scene, picture, lane| view.overview(scene, picture, lane)),
            why: unfolded.then_some(|view| view.why()),
            services: unfolded.then_some(|view| view.services()),
            is_window_low: browser::media(LOW_WINDOW).is_some_and(|query| query.matches()),
            on_settings: Some(self.opener(Some(Dialog::Settings))),
            ..Extras::of(&self.controller)
        };
        let is_first_screen = self.is_first_screen();
        let site = self.clone();
        let dialog = match self.dialog.get() {
            None => Html::default(),
            Some(Dialog::Settings) => html! { <settings::Settings {site} /> },
            Some(Dialog::Editor) => html! { <editor::Editor {site} /> },
            Some(Dialog::Share) => html! { <share::Share {site} /> },
            Some(Dialog::Embed) => html! { <embedding::Embedding {site} /> },
            Some(Dialog::Gallery) => self.gallery(),
            Some(Dialog::Compare) => self.compare_dialog(),
        };
        html! {
            <>
                {navigation::bar(&self.controller.words.borrow(), "", self.language_button())}
                <main class={classes!("loopscope", (!unfolded).then_some("folded"))}>
                    {unfolded.then(|| self.toolbar())}
                    {player::notice(&self.controller)}
                    {if is_first_screen { self.invitation() } else { self.introduction() }}
                    {is_first_screen.then(|| self.terms())}
                    {player::player(&self.controller, &extras)}
                    {(!unfolded).then(|| self.experiments())}
                    {(!unfolded).then(|| self.toolbar())}
                    {player::cluster_table(&self.controller)}
                    {dialog}
                </main>
            </>
        }
    }
}
