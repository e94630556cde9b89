//! A learner's progress, kept in the browser. Whatever the store does, it goes on working in memory.

use super::background::use_background;
use super::judging;
use crate::course::{Answer, Exercise, Mark, Marks, Progress, Sequence};
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::read::json;
use crate::ui::store::BrowserStore;
use crate::work::{Refused, Store};
use gloo::events::EventListener;
use gloo::utils::window;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

const KEY: &str = "loopscope.progress";
const STORE: BrowserStore = BrowserStore::Lasting;

#[derive(Clone)]
pub struct Notebook {
    /// As it was at the last render.
    pub progress: Rc<Progress>,
    state: Rc<RefCell<State>>,
    erasures: Rc<Cell<u32>>,
    last_erasure: Rc<RefCell<Option<Erasure>>>,
    marks: Rc<RefCell<Marks>>,
    /// New at each render and compared by address, so that a child is drawn again when a verdict comes in.
    render: Rc<()>,
    redraw: UseForceUpdateHandle,
}

#[derive(Default)]
struct State {
    progress: Rc<Progress>,
    trouble: Option<Phrase>,
}

struct Erasure {
    before: Rc<Progress>,
    after: Progress,
}

impl PartialEq for Notebook {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.render, &other.render)
    }
}

fn stored() -> Result<Progress, Phrase> {
    match STORE.read(KEY).map_err(|Refused| say!("store.blocked"))? {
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
    let progress = state.borrow().progress.clone();
    let redraw = use_force_update();
    let erasures = use_memo((), |()| Cell::new(0));
    let last_erasure = use_mut_ref(|| None);
    let marks = use_mut_ref(Marks::default);
    let notebook = Notebook { progress, state, erasures, last_erasure, marks, render: Rc::default(), redraw };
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
        let save = |_| STORE.write(KEY, Some(&progress.to_json())).map_err(|Refused| say!("store.blocked"));
        let trouble = stored.and_then(save).err();
        self.show(State { progress: Rc::new(progress), trouble });
    }

    /// To key what shows an answer by, so that an erased one leaves the page too.
    pub fn erasures(&self) -> u32 {
        self.erasures.get()
    }

    pub fn erase(&self) {
        self.replace(Progress::default());
    }

    /// Erases the work here, in a way that can be undone, and carries on from `next`.
    pub fn replace(&self, next: Progress) {
        let before = self.state.borrow().progress.clone();
        self.last_erasure.replace(Some(Erasure { before, after: next.clone() }));
        self.start_from(next);
    }

    fn start_from(&self, next: Progress) {
        self.erasures.set(self.erasures() + 1);
        let _ = STORE.write(KEY, None);
        self.show(State::default());
        if next != Progress::default() {
            self.write(|progress| *progress = next);
        }
    }

    /// Only until there is new work, which undoing would erase in its turn.
    pub fn can_undo_erasure(&self) -> bool {
        let is_fresh = |it: &Erasure| it.after.has_same_work(&self.progress) && *it.before != *self.progress;
        self.last_erasure.borrow().as_ref().is_some_and(is_fresh)
    }

    pub fn undo_erasure(&self) {
        if let Some(erasure) = self.last_erasure.take() {
            self.start_from((*erasure.before).clone());
        }
    }

    pub fn accept_erasure(&self) {
        self.last_erasure.take();
        self.redraw.force_update();
    }

    pub fn mark(&self, exercise: &Exercise) -> Mark {
        self.marks.borrow().of(exercise, &self.progress)
    }

    /// Brings in the verdict on a record's answer.
    async fn judge(&self, exercise: &Exercise, progress: &Progress) {
        let Some(answer) = self.marks.borrow().unjudged(exercise, progress) else { return };
        judging::yield_to_browser().await;
        let verdict = judging::judge(Rc::new(exercise.clone()), answer.clone(), |_| ()).await;
        self.marks.borrow_mut().note(exercise, &answer, verdict.passed());
    }

    pub fn predict(&self, lesson: &str, step: &str, option: u32, handout: Option<&Sequence>) {
        self.write(|progress| {
            progress.predict(lesson, step, option);
            if let Some(handout) = handout {
                progress.note_editions(handout);
            }
        });
    }

    /// The prediction to open a step with: none once the step is done, or if its options have changed.
    pub fn open_prediction(&self, lesson: &str, step: &str, handout: Option<&Sequence>) -> Option<u32> {
        if self.progress.has_step(lesson, step) {
            return None;
        }
        let mut progress = (*self.progress).clone();
        if let Some(handout) = handout {
            progress.drop_outdated(handout);
        }
        progress.prediction(lesson, step)
    }

    /// Keeps a checked answer, unless it fails and the stored one passes.
    pub fn record(&self, exercise: Rc<Exercise>, answer: Answer, passed: bool, handout: Option<Rc<Sequence>>) {
        self.marks.borrow_mut().note(&exercise, &answer, passed);
        let this = self.clone();
        spawn_local(async move {
            if !passed {
                let progress = this.state.borrow().progress.clone();
                this.judge(&exercise, &progress).await;
            }
            this.write(|progress| {
                this.marks.borrow().correct(&exercise, progress);
                progress.record(&exercise.id, &answer, passed);
                if let Some(handout) = &handout {
                    progress.note_editions(handout);
                }
            });
        });
    }

    /// Takes in another record, and gives whether it brought anything. Of two answers to one of `exercises`, one that
    /// passes is kept, whatever the records claim.
    pub async fn merge(&self, mut other: Progress, exercises: &[Exercise]) -> bool {
        let own = self.state.borrow().progress.clone();
        let is_in_both = |it: &&Exercise| own.answer_to(&it.id).is_some() && other.answer_to(&it.id).is_some();
        let contested: Vec<&Exercise> = exercises.iter().filter(is_in_both).collect();
        for exercise in &contested {
            self.judge(exercise, &own).await;
            self.judge(exercise, &other).await;
        }
        let mut has_gained = false;
        self.write(|progress| {
            for exercise in contested {
                self.marks.borrow().correct(exercise, progress);
                self.marks.borrow().correct(exercise, &mut other);
            }
            has_gained = progress.gains_from(&other);
            progress.merge(&other);
        });
        has_gained
    }
}

/// Judges the stored answers to these exercises in the background, so that [`Notebook::mark`] has their verdicts.
#[hook]
pub fn use_marking(notebook: &Notebook, exercises: &[&Exercise]) {
    let next = exercises.iter().copied().find(|exercise| notebook.mark(exercise) == Mark::Unjudged).cloned();
    let notebook = notebook.clone();
    use_background((next, notebook.progress.clone()), move |(exercise, progress)| async move {
        if let Some(exercise) = exercise {
            notebook.judge(&exercise, &progress).await;
            notebook.redraw.force_update();
        }
    });
}
