//! The playground: the player, with a header and the dialogs around it.

mod address;
mod compare;
mod dialog;
mod editor;
mod embedding;
mod files;
mod header;
mod language;
mod scenario_form;
mod settings;
mod share;

use super::controller::Controller;
use super::options::Options;
use super::player::{self, Extras, button};
use super::root::{Props, Root};
use super::{browser, navigation};
use crate::phrase::Phrase;
use crate::playback::{Command, Session};
use crate::scenario::builtin::{self, BuiltIn};
use crate::scenario::{Problem, Scenario, Script};
use crate::{say, text};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone)]
struct Site(Rc<State>);

struct State {
    controller: Controller,
    dialog: Cell<Option<Dialog>>,
    language: Cell<&'static str>,
    address: RefCell<address::Address>,
    picker: NodeRef,
    /// The built-in scenarios with their English titles, by which a link's scenario is recognised.
    shelf: Vec<(&'static BuiltIn, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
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
    let Ok(first) = builtin::ALL[0].script() else { return };
    let site = Site(Rc::new(State {
        controller: Controller::new(Session::new(Rc::new(first)), Rc::new(language::english()), Options::plain()),
        dialog: None.into(),
        language: "en".into(),
        address: RefCell::default(),
        picker: NodeRef::default(),
        shelf: builtin::ALL.iter().map(|each| (each, each.title())).collect(),
    }));
    site.controller.on_arrival.replace(site.callback(|site, ()| site.arrived()));
    site.listen(&window(), "popstate", |site, _| site.follow_address());
    site.listen(&document(), "keydown", |site, event| player::handle_key(&site.controller, event));
    site.listen(&document(), "visibilitychange", |site, _| site.controller.set_visible(!document().hidden()));
    site.listen(&document(), "dragover", |_, event| event.prevent_default());
    site.listen(&document(), "drop", Site::drop_file);
    if let Ok(Some(dark)) = window().match_media("(prefers-color-scheme: dark)") {
        site.listen(&dark, "change", |site, _| site.controller.repaint());
    }
    site.follow_address();
    wasm_bindgen_futures::spawn_local(async move {
        site.speak(super::language::preferred()).await;
        let (controller, view) = (site.controller.clone(), Rc::new(move || site.view()));
        let mount = document().get_element_by_id("site").unwrap_or_else(|| gloo::utils::body().into());
        yew::Renderer::<Root>::with_root_and_props(mount, Props { controller, view }).render();
    });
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
        let (site, options) = (self.clone(), EventListenerOptions::enable_prevent_default());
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

    fn complain(&self, problem: &Problem) {
        self.controller.tell(Some(text::problem(problem)));
    }

    /// Puts another scenario on the stage. Only the first screen's is shown folded.
    fn load(&self, session: Session) {
        let is_first_screen = self.built_in(session.scenario()).is_some_and(|each| each.id == builtin::ALL[0].id)
            && session.comparison().is_none();
        self.set_unfolded(!is_first_screen || browser::recall(UNFOLDED).is_some());
        self.controller.load(session);
    }

    fn load_script(&self, script: Script) {
        self.begin_entry();
        self.load(Session::new(Rc::new(script)));
    }

    fn set_unfolded(&self, unfolded: bool) {
        let first_screen = Options { controls: "reset play step next speed".into(), ..Options::plain() };
        self.controller.options.replace(if unfolded { Options::unfolded() } else { first_screen });
    }

    fn is_unfolded(&self) -> bool {
        *self.controller.options.borrow() == Options::unfolded()
    }

    fn built_in(&self, scenario: &Scenario) -> Option<&'static BuiltIn> {
        self.shelf.iter().find(|(_, title)| Some(title) == scenario.title.as_ref()).map(|&(each, _)| each)
    }

    /// A built-in scenario's `title` or `description` in the page's language, where there is a translation.
    fn translated(&self, id: Option<&str>, field: &str, english: Option<&String>) -> Option<String> {
        let words = self.controller.words.borrow();
        id.and_then(|id| words.optional(&format!("scenario.{id}.{field}")))
            .or(english.map(String::as_str))
            .map(str::to_owned)
    }

    fn view(&self) -> Html {
        let unfolded = self.is_unfolded();
        let fold = self.callback(move |site, _| {
            browser::remember(UNFOLDED, (!unfolded).then_some("yes"));
            site.set_unfolded(!unfolded);
            site.controller.repaint();
        });
        let extras = Extras {
            lane_titles: player::lane_titles(&self.controller),
            beside_controls: button(
                "quiet",
                self.say(if unfolded { say!("site.fold") } else { say!("site.unfold") }),
                fold,
            ),
            under_lanes: self.scoreboard(),
            overview: Some(|view, scene, picture, lane| view.overview(scene, picture, lane)),
            why: unfolded.then_some(|view| view.why()),
            services: unfolded.then_some(|view| view.services()),
            hides_future: false,
            on_settings: Some(self.opener(Some(Dialog::Settings))),
        };
        let site = self.clone();
        let dialog = match self.dialog.get() {
            None => Html::default(),
            Some(Dialog::Settings) => html! { <settings::Settings {site} /> },
            Some(Dialog::Editor) => html! { <editor::Editor {site} /> },
            Some(Dialog::Share) => html! { <share::Share {site} /> },
            Some(Dialog::Embed) => html! { <embedding::Embedding {site} /> },
            Some(Dialog::Compare) => self.compare_dialog(),
        };
        html! {
            <>
                {navigation::bar(&self.controller.words.borrow(), "", self.language_button())}
                <main class={classes!("loopscope", (!unfolded).then_some("folded"))}>
                    {self.toolbar()}
                    {player::notice(&self.controller)}
                    {self.introduction()}
                    {player::player(&self.controller, &extras)}
                    {player::cluster_table(&self.controller)}
                    {dialog}
                </main>
            </>
        }
    }
}

const UNFOLDED: &str = "loopscope.unfolded";
