//! Whether the page shows the player alone, or with all its panels.

use super::{Site, library};
use crate::playback::{Fault, Session};
use crate::ui::browser;
use crate::ui::options::Options;

/// The visitor's choice, which is remembered for the tab.
const KEY: &str = "loopscope.unfolded";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fold {
    Folded,
    Unfolded,
}

impl Fold {
    /// Unless the visitor has chosen, only the first screen is folded. Somebody's own scenario never opens so.
    pub fn on_opening(session: &Session) -> Self {
        let built_in = if session.is_plain() { library::recognise(session.scenario()) } else { None };
        match (browser::recall(KEY).as_deref(), built_in) {
            (Some("no"), Some(_)) => Self::Folded,
            (None, Some(built_in)) if built_in.id == library::FIRST_ID => Self::Folded,
            _ => Self::Unfolded,
        }
    }
}

impl Site {
    pub(super) fn set_fold(&self, fold: Fold) {
        self.controller.options.replace(match fold {
            Fold::Unfolded => Options::unfolded(),
            Fold::Folded => {
                Options { controls: "reset back play step".into(), faults: [Fault::Crash].into(), ..Options::plain() }
            }
        });
    }

    pub(super) fn choose_fold(&self, fold: Fold) {
        browser::remember(KEY, Some(if fold == Fold::Unfolded { "yes" } else { "no" }));
        self.set_fold(fold);
        self.controller.repaint();
    }

    pub(super) fn is_unfolded(&self) -> bool {
        *self.controller.options.borrow() == Options::unfolded()
    }
}
