//! The draft in this browser, and the exercise that a new one starts as.

use crate::course::builder::{Editor, Saving, exercise};
use crate::say;
use crate::scenario::VERSION;
use crate::ui::sections::page::Page;
use crate::ui::store::{BrowserStore, warn_before_leaving};
use crate::work::Store;
use gloo::events::EventListener;
use serde_json::{Value, json};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

const STORE: BrowserStore = BrowserStore::Lasting;
const SOLUTIONS_KEY: &str = "loopscope.solutions";
const URL_KEY: &str = "loopscope.url";

thread_local! {
    /// These outlive the builder, so that a look at a lesson loses neither Undo nor a draft that cannot be saved.
    static EDITOR: OnceCell<Rc<RefCell<Editor>>> = const { OnceCell::new() };
    static WARNING: RefCell<Option<EventListener>> = const { RefCell::new(None) };
}

pub fn editor(page: &Page) -> Rc<RefCell<Editor>> {
    let open = || Rc::new(RefCell::new(Editor::open(Rc::new(STORE), renamed(blank(page)))));
    EDITOR.with(|editor| editor.get_or_init(open).clone())
}

pub fn warn_if_unsaved(editor: &Editor) {
    WARNING.set((editor.saving() == Saving::Refused).then(warn_before_leaving));
}

/// It is stored like the draft, so that an instructor who comes back does not hand out the answers by mistake.
pub fn gives_solutions() -> bool {
    STORE.read(SOLUTIONS_KEY).unwrap_or_default().is_none_or(|kept| kept == "true")
}

pub fn keep_giving_solutions(gives: bool) {
    let _ = STORE.write(SOLUTIONS_KEY, Some(&gives.to_string()));
}

/// Where the instructor has put the file.
pub fn file_url() -> String {
    STORE.read(URL_KEY).unwrap_or_default().unwrap_or_default()
}

pub fn keep_file_url(url: &str) {
    let _ = STORE.write(URL_KEY, Some(url).filter(|url| !url.is_empty()));
}

pub fn blank(page: &Page) -> Value {
    let mut blank = json!({
        "version": VERSION,
        "id": "exercise",
        "title": page.say(say!("build.blank_title")),
        "kind": "fix",
        "brief": page.say(say!("build.blank_brief")),
        "scenario": null,
        "settings": [{ "path": "/services/0/desiredCount", "label": page.say(say!("measure.desired")), "min": 1, "max": 12 }],
        "goals": [{ "measure": "healthy", "atLeast": 5 }],
    });
    exercise::replace_scenario(&mut blank, exercise::built_in_scenario("zone-failure").expect("it is built in"));
    blank
}

/// With an id of its own, so that learners' progress does not take it for another.
pub fn renamed(mut item: Value) -> Value {
    let tail = (js_sys::Math::random() * f64::from(1 << 24)) as u32;
    item["id"] = format!("{}-{tail:06x}", item["id"].as_str().expect("a new item has an id")).into();
    item
}
