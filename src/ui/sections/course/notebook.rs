//! A learner's progress, kept in the browser. Whatever the store does, it goes on working in memory.

use crate::course::Progress;
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::read::json;
use gloo::utils::window;
use std::cell::RefCell;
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
    Notebook { progress, state, redraw }
}

impl Notebook {
    pub fn trouble(&self) -> Option<Phrase> {
        self.state.borrow().trouble.clone()
    }

    pub fn write(&self, change: impl FnOnce(&mut Progress)) {
        // Another tab may have written since.
        let stored = stored();
        let mut progress = stored.clone().unwrap_or_default();
        progress.merge(&self.state.borrow().progress);
        change(&mut progress);
        let save = |_| storage().and_then(|it| it.set_item(KEY, &progress.to_json()).ok()).ok_or(say!("store.blocked"));
        let trouble = stored.and_then(save).err();
        self.state.replace(State { progress: Rc::new(progress), trouble });
        self.redraw.force_update();
    }

    pub fn erase(&self) {
        storage().into_iter().for_each(|storage| drop(storage.remove_item(KEY)));
        self.state.take();
        self.redraw.force_update();
    }
}
