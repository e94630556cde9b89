//! How one job is told from another.

use crate::training::cluster::letter;
use yew::prelude::*;

const COLOURS: [&str; 8] = ["s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7"];
/// One for each time round the colours.
const WEAVES: [&str; 3] = ["", "striped", "dotted"];

/// The classes of a job's marks. With a job in `focus`, the others fade.
pub fn paint(job: usize, focus: Option<usize>) -> Classes {
    let dim = focus.is_some_and(|focus| focus != job).then_some("dim");
    classes!(COLOURS[job % COLOURS.len()], WEAVES[job / COLOURS.len() % WEAVES.len()], dim)
}

/// A job's letter, as a button that puts it in focus or takes it out.
pub fn chip(job: usize, focus: Option<usize>, on_focus: &Callback<Option<usize>>) -> Html {
    let is_focus = focus == Some(job);
    let onclick = on_focus.reform(move |_| (!is_focus).then_some(job));
    html! {
        <button type="button" class={classes!("chip", paint(job, None))} aria-pressed={is_focus.to_string()} {onclick}>
            {letter(job)}
        </button>
    }
}
