//! Keeps the address bar and the stage in step, so that the back button works and a reload loses nothing.

use super::{Fold, Site, library, undo};
use crate::playback::Session;
use crate::say;
use crate::scenario::{Problem, Seconds, builtin, read};
use crate::ui::browser::{self, page_url};
use gloo::timers::callback::Timeout;
use gloo::utils::history;
use wasm_bindgen::JsValue;
use web_sys::History;

/// Browsers limit how often the address may change, and packing a large scenario takes time.
const WRITE_DELAY_MS: u32 = 400;
const LONG_LINK: usize = 20_000;

#[derive(Default)]
pub(super) struct Address {
    /// The fragment that stands for what is on show.
    written: Option<String>,
    /// The session's edition when the current history entry was made. `None` asks for a new entry.
    edition: Option<u32>,
    /// A link's second and digest, until the first moment is on show.
    expected_digest: Option<(Seconds, String)>,
    /// The address bar holds a link that failed. It stays there, to be copied or mended, until something changes.
    broken: bool,
    /// The address names a scenario that is still being fetched.
    awaited: bool,
    /// The fragment that the timer will write. It is kept, as a fault may change the session before then.
    due: Option<String>,
    timer: Option<Timeout>,
}

impl Site {
    pub(super) async fn follow_address(&self) {
        let fragment = browser::fragment();
        if self.address.borrow().written.as_ref() == Some(&fragment) {
            return;
        }
        let opened = match library::find(if fragment.is_empty() { library::FIRST_ID } else { &fragment }) {
            Some(id) => {
                // A write that is due would put the last scenario back in the address while this one is on its way.
                self.address.replace(Address { awaited: true, ..Address::default() });
                self.fetch_built_in(id).await.map(|script| (Session::new(script), None))
            }
            None => open(&fragment),
        };
        if fragment != browser::fragment() {
            return;
        }
        self.dialog.set(None);
        match opened {
            Ok((mut session, expected_digest)) => {
                self.address.replace(Address {
                    written: Some(fragment),
                    edition: Some(session.edition),
                    expected_digest,
                    ..Address::default()
                });
                undo::recall_undo(&mut session);
                self.load(session);
            }
            Err(problem) => {
                self.address.replace(Address { broken: true, ..Address::default() });
                self.set_fold(if self.is_unfolded() { Fold::Unfolded } else { Fold::Folded });
                self.controller.pump();
                self.complain(&problem);
            }
        }
    }

    /// The next thing on show gets a history entry of its own.
    pub(super) fn begin_entry(&self) {
        let waiting = self.address.borrow_mut().timer.take().is_some();
        if waiting {
            self.write_address(false);
        }
        let mut address = self.address.borrow_mut();
        (address.edition, address.broken, address.awaited) = (None, false, false);
    }

    pub(super) fn arrived(&self) {
        let session = self.controller.session();
        let mut address = self.address.borrow_mut();
        // A seek that was cancelled ends somewhere else, which says nothing about the link.
        let expected = address.expected_digest.take().filter(|link| link.0 == session.moment().second());
        let expected = expected.map(|link| link.1);
        if expected.is_some() && expected != session.frame().map(|frame| frame.world().history.digest()) {
            self.controller.tell(Some(say!("site.plays_differently")));
        }
        if address.awaited || (address.broken && session.edition == 0 && session.moment() == session.opening()) {
            return;
        }
        let edition_before = address.edition.replace(session.edition);
        let is_only_tuned = session.is_tuning() && edition_before.is_some();
        if edition_before != Some(session.edition) && !is_only_tuned {
            address.timer = None;
            address.broken = false;
            address.due.take().into_iter().for_each(|due| write(&due, false));
            drop((session, address));
            self.remember_undo();
            return self.write_address(true);
        }
        let is_long = address.written.as_ref().is_some_and(|written| written.len() > LONG_LINK);
        address.due = (!session.playing && !is_long).then(|| self.fragment_on_show().ok()).flatten();
        if address.timer.is_none() && !(session.playing && is_long) {
            let site = self.clone();
            address.timer = Some(Timeout::new(WRITE_DELAY_MS, move || {
                site.address.borrow_mut().timer = None;
                site.write_address(false);
            }));
        }
    }

    /// The built-in scenario that is on show, if nothing about it has been changed.
    pub(super) fn untouched_built_in(&self) -> Option<&'static str> {
        let session = self.controller.session();
        let built_in = library::recognise(session.scenario())?;
        (self.at_hand(built_in.id)?.scenario() == session.scenario()).then_some(built_in.id)
    }

    fn fragment_on_show(&self) -> Result<String, Problem> {
        let session = self.controller.session();
        // The first screen plays by itself, which is no reason to give it a long address.
        let is_idling = session.playing && self.is_first_screen();
        let at_start = (is_idling || session.moment() == session.opening()) && session.is_plain();
        match at_start.then(|| self.untouched_built_in()).flatten() {
            Some(id) if id == library::FIRST_ID => Ok(String::new()),
            Some(id) => Ok(id.to_owned()),
            None => session.link(),
        }
    }

    fn write_address(&self, new_entry: bool) {
        let due = self.address.borrow_mut().due.take();
        match due.map_or_else(|| self.fragment_on_show(), Ok) {
            Ok(fragment) => {
                write(&fragment, new_entry);
                self.address.borrow_mut().written = Some(fragment);
            }
            Err(problem) if new_entry => self.complain(&problem),
            Err(_) => {}
        }
    }
}

fn write(fragment: &str, new_entry: bool) {
    let url = if fragment.is_empty() { page_url() } else { format!("#{fragment}") };
    let write = if new_entry { History::push_state_with_url } else { History::replace_state_with_url };
    let _ = write(&history(), &JsValue::NULL, "", Some(&url));
}

/// A fragment that is no built-in scenario's id has to be a link.
fn open(fragment: &str) -> Result<(Session, Option<(Seconds, String)>), Problem> {
    // Every link has a dot after its version, so a word without one was meant as an id.
    if fragment.len() > 2
        && fragment.len() < 60
        && !fragment.contains('.')
        && let Some((nearest, _)) = read::nearest(fragment, &mut builtin::IDS.iter().copied())
    {
        return Err(say!("embed.unknown_id", id = fragment, nearest = nearest).into());
    }
    let (mut session, view) = Session::from_link(fragment)?;
    if let Some(code) = &view.compare {
        session.resume_comparison(code)?;
    }
    Ok((session, view.at.zip(view.digest)))
}
