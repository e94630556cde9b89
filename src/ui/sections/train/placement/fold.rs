//! Whether the stage stands alone, or has its panels beside it.

use super::super::desk::Desk;
use super::super::kept::use_kept;
use crate::say;
use yew::prelude::*;

/// Whether the reader has asked for the panels beside the stage, or to be rid of them.
#[derive(Clone, Default)]
struct Unfolded(Option<bool>);

/// The view holds something that only those panels show or undo.
fn needs_panels(desk: &Desk) -> bool {
    let view = &desk.view;
    let has_faults = !view.stragglers.is_empty() || !view.neighbours.is_empty() || desk.seen.show_stragglers.is_some();
    let is_another_cluster = view.world.is_some() || view.tiny.is_some() || view.cluster.is_some();
    has_faults || is_another_cluster || desk.in_lesson()
}

/// Whether the panels are on show, and the button that changes that. Only the reader folds them away.
#[hook]
pub fn use_fold(desk: &Desk) -> (bool, Html) {
    let chosen = use_kept::<Unfolded>(&desk.kept);
    let is_unfolded = chosen.0.unwrap_or(needs_panels(desk));
    let setter = chosen.setter();
    use_effect_with((is_unfolded, chosen.0), move |&(is_unfolded, chosen)| {
        // Panels that came by themselves stay when their reason has gone.
        if is_unfolded && chosen.is_none() {
            setter.set(Unfolded(Some(true)));
        }
    });
    let label = desk.say(if is_unfolded { say!("site.fold") } else { say!("site.unfold") });
    let onclick = move |_| chosen.set(Unfolded(Some(!is_unfolded)));
    let button = html! {
        if !desk.in_lesson() {
            <button type="button" class="quiet push" aria-expanded={is_unfolded.to_string()} {onclick}>{label}</button>
        }
    };
    (is_unfolded, button)
}
