//! Brings what a fault struck into sight.

use crate::ui::controller::Controller;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use web_sys::Element;

const POLL_MS: u32 = 30;
/// What is left in sight under it, for the users and the controls.
const CONTROLS: f64 = 100.0;
/// This much of a tall zone shows what happened to it.
const ENOUGH: f64 = 220.0;

pub(super) fn reveal_when_drawn(controller: Controller) {
    let look = move || {
        if controller.session().is_seeking() {
            return reveal_when_drawn(controller);
        }
        controller.column.cast().and_then(|column| reveal_fault(&column));
    };
    Timeout::new(POLL_MS, look).forget();
}

/// Scrolls to what was struck if it is out of sight: to the top of the player, or as much further as it takes.
fn reveal_fault(column: &Element) -> Option<()> {
    let top = column.get_bounding_client_rect().top();
    let screen = window().inner_height().ok()?.as_f64()?;
    let distance = match column.query_selector(".struck").ok()?.map(|it| it.get_bounding_client_rect()) {
        Some(struck) if (0.0..screen - CONTROLS - struck.height().min(ENOUGH)).contains(&struck.top()) => return None,
        Some(struck) => top.max(struck.bottom() + CONTROLS - screen).min(struck.top()),
        None => Some(top).filter(|&top| top < -300.0)?,
    };
    window().scroll_by_with_x_and_y(0.0, distance);
    Some(())
}
