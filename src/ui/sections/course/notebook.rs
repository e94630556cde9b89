//! A learner's progress, kept in the browser. Whatever the store does, it goes on working in memory.

use crate::course::Progress;
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::read::json;
use gloo::events::EventListener;
use gloo::utils::window;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use web_sys::Storage;
use yew::prelude::*;

const KEY: &str = "loopscope.progress";

pub fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

#[derive(Clone)]
pub struct Notebook {
    /// As it was at the last render.
    pub progress: Rc<Progress>,
    state: Rc<RefCell<State>>,
    erasures: Rc<Cell<u32>>,
    redraw: UseForceUpdateHandle,
}

#[derive(Default)]
struct State {
    progress: Rc<Progress>,
    trouble: Option<Phrase>,
}

impl PartialEq for Notebook {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.progress, &other.progress)
    }
}

fn stored() -> Result<Progress, Phrase> {
    match storage().and_then(|storage| storage.get_item(KEY).ok()).ok_or(say!("store.blocked"))? {
        None => Ok(Progress::default()),
        Some(text) => json::parse(&text).and_then(|it| Progress::read(&it)).map_err(|_| say!("store.unreadable")),
    }
}

#[hook]
pub fn use_notebook() -> Notebook {
    let state = use_mut_ref(|| match stored() {
        Ok(progress) => State { progress: Rc::new(progress), trouble: None },
        Err(trouble) => State { trouble: Some(trouble), ..State::default() },
    });
    let (progress, redraw) = (state.borrow().progress.clone(), use_force_update());
    let notebook = Notebook { progress, state, erasures: use_memo((), |()| Cell::new(0)), redraw };
    let follower = notebook.clone();
    use_effect_with((), move |()| {
        // Otherwise an export would lack what was solved in another tab.
        let listener = EventListener::new(&window(), "storage", move |_| {
            follower.show(State { progress: Rc::new(follower.latest(stored().ok())), trouble: follower.trouble() });
        });
        move || drop(listener)
    });
    notebook
}

impl Notebook {
    pub fn trouble(&self) -> Option<Phrase> {
        self.state.borrow().trouble.clone()
    }

    /// The store has the last word, as other tabs write to it too, unless this tab holds what it could not save.
    fn latest(&self, stored: Option<Progress>) -> Progress {
        let state = self.state.borrow();
        let has_unsaved = stored.is_none() || state.trouble.is_some();
        let mut progress = stored.unwrap_or_default();
        if has_unsaved {
            progress.merge(&state.progress);
        }
        progress
    }

    fn show(&self, state: State) {
        self.state.replace(state);
        self.redraw.force_update();
    }

    pub fn write(&self, change: impl FnOnce(&mut Progress)) {
        let stored = stored();
        let mut progress = self.latest(stored.clone().ok());
        change(&mut progress);
        let save = |_| storage().and_then(|it| it.set_item(KEY, &progress.to_json()).ok()).ok_or(say!("store.blocked"));
        let trouble = stored.and_then(save).err();
        self.show(State { progress: Rc::new(progress), trouble });
    }

    /// To key what shows an answer by, so that an erased one leaves the page too.
    pub fn erasures(&self) -> u32 {
        self.erasures.get()
    }

    pub fn erase(&self) {
        self.erasures.set(self.erasures() + 1);
        storage().into_iter().for_each(|storage| drop(storage.remove_item(KEY)));
        self.show(State::default());
    }
}
