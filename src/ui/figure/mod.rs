//! One `<loop-scope>` element's insides. The loader, `static/embed/loopscope.js`, owns the element itself.

mod catalogues;
mod details;
mod input;

use super::controller::Controller;
use super::double_click;
use super::options::{Names, Options};
use super::player::{self, Extras};
use super::root::{Props, Root};
use crate::figure::validate::validate_target;
use crate::playback::{Command, Session};
use crate::report::Report;
use crate::say;
use crate::scenario::read::{self, Document, json};
use crate::scenario::{Action, Path, Problem, builtin, link};
use crate::text::{self, Catalogue};
use crate::timeline::Moment;
use catalogues::catalogue;
use gloo::events::{EventListener, EventListenerOptions};
use input::{document, only_json};
use serde_json::Value;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsValue;
use web_sys::Element;
use yew::{Callback, Html, Renderer};

pub const STYLES: &str = concat!(
    include_str!("../../../static/styles/theme.css"),
    include_str!("../../../static/styles/stage.css"),
    include_str!("../../../static/styles/deck.css"),
    include_str!("../../../static/styles/player.css"),
);

/// What a module's figures can show. The plain module names none of the other's code, and so is spared its weight.
#[derive(Clone, Copy)]
pub(super) struct Abilities {
    /// With the element's `compare`.
    pub open: fn(&Document, Option<&str>) -> Result<Session, Problem>,
    pub resume: Resume,
    /// With the document that was loaded.
    pub set: fn(&mut Session, &mut Value, &str, Value) -> Result<(), Problem>,
    pub extras: fn(&Controller) -> Extras,
}

/// Takes up a link's comparison and figure.
type Resume = fn(&mut Session, Option<&str>, Option<Document>) -> Result<(), Problem>;

const PLAIN: Abilities = Abilities {
    open: |document, _| Ok(Session::new(Rc::new(document.script()?))),
    resume: |_, _, _| Ok(()),
    set: Session::set_in,
    extras: |_| Extras::default(),
};

pub struct Figure {
    mount: Element,
    abilities: Abilities,
    on_step: js_sys::Function,
    on_change: OnceCell<js_sys::Function>,
    /// The element's own `panels`, which go before its figure's.
    panels: RefCell<Option<Names>>,
    written: RefCell<Value>,
    words: RefCell<Rc<Catalogue>>,
    options: RefCell<Options>,
    /// Started by the first scenario that loads.
    live: OnceCell<Controller>,
}

/// An error is its message, in the figure's language.
type Outcome<T> = Result<T, String>;

impl Figure {
    pub fn new(mount: Element, on_step: js_sys::Function) -> Self {
        Self::with(PLAIN, mount, on_step)
    }

    pub(super) fn with(abilities: Abilities, mount: Element, on_step: js_sys::Function) -> Self {
        Self {
            mount,
            abilities,
            on_step,
            on_change: OnceCell::new(),
            panels: None.into(),
            written: RefCell::default(),
            words: catalogue(&[]).into(),
            options: Options::plain().into(),
            live: OnceCell::new(),
        }
    }

    /// Tells of a knob, a fault, a reset or an undo. To be called before the first load.
    pub fn on_change(&self, listener: js_sys::Function) {
        self.on_change.get_or_init(|| listener);
    }

    /// Takes the element's attributes, and the text of its catalogue.
    pub fn configure(
        &self,
        controls: Option<String>,
        faults: Option<String>,
        panels: Option<String>,
        translation: &str,
    ) {
        self.configure_with(controls, faults, panels, &[translation]);
    }

    /// Likewise, with a catalogue of several files.
    pub fn configure_with(
        &self,
        controls: Option<String>,
        faults: Option<String>,
        panels: Option<String>,
        files: &[&str],
    ) {
        let or = |given: Option<String>, default| given.as_deref().map_or(default, Into::into);
        let usual = Options::of_figure();
        self.options.replace(Options {
            controls: or(controls, usual.controls),
            faults: or(faults, usual.faults),
            ..usual
        });
        self.panels.replace(panels.as_deref().map(Into::into));
        self.words.replace(catalogue(files));
        if let Some(controller) = self.live.get() {
            controller.options.replace(self.options_for(&controller.session()));
            controller.words.replace(self.words.borrow().clone());
            controller.repaint();
        }
    }

    fn options_for(&self, session: &Session) -> Options {
        let panels = self.panels.borrow().clone().unwrap_or_else(|| session.panels().into());
        Options { panels, ..self.options.borrow().clone() }
    }

    fn explain(&self, problem: &Problem) -> String {
        self.words.borrow().plain(&text::problem(problem))
    }

    /// `kind` is `link` (already inflated), `bytes` or `value`. On an error the scenario on show stays.
    pub fn load(&self, kind: &str, source: JsValue) -> Outcome<()> {
        self.load_compared(kind, source, None)
    }

    /// Likewise, with a built-in comparison.
    pub fn load_compared(&self, kind: &str, source: JsValue, compare: Option<&str>) -> Outcome<()> {
        let open = |document: Result<Document, Problem>| {
            let document = document?;
            Ok(((self.abilities.open)(&document, compare)?, document))
        };
        let opened = match kind {
            "link" => self.open_link(&source.as_string().unwrap_or_default(), compare),
            "bytes" => open(only_json(&js_sys::Uint8Array::new(&source).to_vec())),
            _ => open(document(source)),
        };
        let (mut session, document) = opened.map_err(|problem| self.explain(&problem))?;
        self.written.replace(document.root);
        session.replays = !session.is_plain();
        let options = self.options_for(&session);
        match self.live.get() {
            Some(controller) => {
                controller.options.replace(options);
                controller.load(session);
            }
            None => {
                let live = self.start(session, options);
                self.live.get_or_init(|| live).pump();
            }
        }
        Ok(())
    }

    fn open_link(&self, fragment: &str, compare: Option<&str>) -> Result<(Session, Document), Problem> {
        let (scenario, mut view, figure) = link::unpack_inflated(fragment)?;
        // Its author's clicks are part of the figure, so Reset keeps them.
        view.clicks = None;
        let mut session = Session::at_view(scenario.script()?, &view);
        (self.abilities.resume)(&mut session, view.compare.as_deref().or(compare), figure)?;
        session.open_here();
        Ok((session, scenario))
    }

    fn start(&self, session: Session, options: Options) -> Controller {
        let controller = Controller::new(session, self.words.borrow().clone(), options);
        if let Some(listener) = self.on_change.get().cloned() {
            controller.on_alteration.replace(Callback::from(move |alteration| {
                let _ = listener.call1(&JsValue::NULL, &details::change(&alteration));
            }));
        }
        let reporter = controller.clone();
        let on_step = self.on_step.clone();
        controller.on_arrival.replace(Callback::from(move |()| {
            let _ = on_step.call1(&JsValue::NULL, &details::step(&reporter));
        }));
        let viewed = controller.clone();
        let keyed = controller.clone();
        let extras = self.abilities.extras;
        let view = Rc::new(move || {
            [player::notice(&viewed), player::player(&viewed, &extras(&viewed))].into_iter().collect::<Html>()
        });
        let options = EventListenerOptions::enable_prevent_default();
        double_click::guard(&self.mount);
        Renderer::<Root>::with_root_and_props(self.mount.clone(), Props { controller: controller.clone(), view })
            .render();
        EventListener::new_with_options(&self.mount, "keydown", options, move |event| {
            player::handle_key(&keyed, event)
        })
        .forget();
        controller
    }

    fn controller(&self) -> Outcome<&Controller> {
        self.live.get().ok_or_else(|| self.words.borrow().plain(&say!("embed.no_scenario")))
    }

    fn change(&self, change: &mut dyn FnMut(&mut Session) -> Result<(), Problem>) -> Outcome<()> {
        self.controller()?.change(change).map_err(|problem| self.explain(&problem))
    }

    /// `play`, `pause`, `step`, `back` and `reset`; `seek` to a second, `open` there for Reset too, or play `until`
    /// it; `speed` as a factor; `visible` as 0 or 1.
    pub fn command(&self, name: &str, number: f64) -> Outcome<()> {
        let controller = self.controller()?;
        if name == "open" {
            self.command("seek", number)?;
            return self.change(&mut |session| {
                session.open_here();
                Ok(())
            });
        }
        let horizon = controller.session().script().horizon();
        controller.run(match name {
            "play" => Command::Play,
            "pause" => Command::Pause,
            "step" => Command::Step,
            "back" => Command::Back,
            "speed" if number > 0.0 => Command::Speed((number * 100.0) as u32),
            "speed" => return Err(self.explain(&say!("embed.speed").into())),
            "reset" => Command::Reset,
            "seek" | "until" if !(0.0..=horizon.into()).contains(&number) => {
                return Err(self.explain(&say!("embed.second", most = horizon).into()));
            }
            "seek" => Command::Seek(Moment::end_of(number as u32)),
            "until" => {
                return self.change(&mut |session| {
                    session.play_until(number as u32);
                    Ok(())
                });
            }
            _ => {
                controller.set_visible(number > 0.0);
                return Ok(());
            }
        });
        Ok(())
    }

    /// Makes the picture follow a service of the scenario's start.
    pub fn follow(&self, name: &str) -> Outcome<()> {
        let controller = self.controller()?;
        let index = controller.session().scenario().services.iter().position(|service| service.service_name == name);
        controller
            .run(Command::Follow(index.ok_or_else(|| self.explain(&say!("problem.no_service", name = name).into()))?));
        Ok(())
    }

    /// An action with no `at`, or with one in the past, happens at the next second.
    pub fn inject(&self, action: JsValue) -> Outcome<()> {
        self.change(&mut |session| {
            let mut document = document(action.clone())?;
            let next = session.present().second() + 1;
            if let Some(fields) = document.root.as_object_mut() {
                fields.entry("at").or_insert(next.into());
            }
            let Action { at, effect } = document.typed()?;
            let playing = session.playing;
            session.add_actions(&[effect], None, at.max(next))?;
            session.playing = playing;
            Ok(())
        })
    }

    pub fn press(&self, fault: &str) -> Outcome<()> {
        self.change(&mut |session| session.press(fault))
    }

    /// `value` is JSON.
    pub fn set(&self, pointer: &str, value: &str) -> Outcome<()> {
        self.change(&mut |session| {
            (self.abilities.set)(session, &mut self.written.borrow_mut(), pointer, json::parse(value)?.root)
        })
    }

    pub fn highlight(&self, target: Option<String>) -> Outcome<()> {
        self.change(&mut |session| {
            if let Some(target) = &target {
                validate_target(target, session.scenario(), &Path::default())?;
            }
            session.highlight.clone_from(&target);
            Ok(())
        })
    }

    /// The index of the service that `target` names, or whose task it names.
    pub fn service_of(&self, target: &str) -> Option<usize> {
        self.live.get()?.session().service_of(target)
    }

    /// Whether it is on its way to the second of an `until`.
    pub fn is_bound(&self) -> bool {
        self.controller().is_ok_and(|controller| controller.session().is_bound())
    }

    pub fn is_busy(&self) -> bool {
        self.controller().is_ok_and(|controller| controller.session().is_seeking())
    }

    pub fn report(&self) -> Outcome<JsValue> {
        self.report_of(0.0)
    }

    pub fn report_of(&self, variant: f64) -> Outcome<JsValue> {
        let session = self.controller()?.session();
        let is_index = variant >= 0.0 && variant.fract() == 0.0;
        let lane = if is_index { session.lanes.get(variant as usize) } else { None };
        let lane = lane.ok_or_else(|| self.explain(&say!("embed.variant", most = session.lanes.len() - 1).into()))?;
        Ok(lane
            .frame
            .as_ref()
            .map_or(JsValue::NULL, |frame| details::plain(&Report::new(&frame.run, &self.words.borrow()))))
    }

    /// Why a scenario could not be fetched, in the figure's language. `id` is the built-in one that was asked for, if any.
    pub fn fetch_failure(&self, url: &str, detail: &str, id: &str) -> String {
        let cause = match read::nearest(id, &mut builtin::IDS.iter().copied()) {
            Some((nearest, _)) if !id.is_empty() && nearest != id => {
                say!("embed.unknown_id", id = id, nearest = nearest)
            }
            _ => say!("embed.fetch", url = url, detail = detail),
        };
        self.explain(&cause.into())
    }

    pub fn label(&self) -> String {
        let title = self.controller().ok().and_then(|controller| controller.session().scenario().title.clone());
        title.unwrap_or_else(|| self.words.borrow().plain(&say!("stage.label")))
    }

    /// Lets go of the run. Yew never frees a root, so the loader keeps the emptied figure for the next element.
    pub fn clear(&self) {
        self.written.take();
        let empty = json::parse(r#"{"version":1,"until":0}"#).and_then(|document| document.script());
        if let (Ok(controller), Ok(script)) = (self.controller(), empty) {
            controller.load(Session::new(Rc::new(script)));
            controller.run(Command::Speed(100));
        }
    }
}
