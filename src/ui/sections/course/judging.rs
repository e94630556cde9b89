//! Judges an answer or walks a step in slices, between which the page draws and listens.

use crate::course::{Answer, Exercise, Finishing, Judging, Step, Verdict};
use crate::phrase::Phrase;
use js_sys::Date;
use std::rc::Rc;
use std::time::Duration;

const SLICE_MS: f64 = 30.0;

pub async fn yield_to_browser() {
    yew::platform::time::sleep(Duration::ZERO).await;
}

/// Says whether there is time left in a slice that starts now.
pub fn slice() -> impl FnMut() -> bool {
    let deadline = Date::now() + SLICE_MS;
    move || Date::now() < deadline
}

/// `on_progress` gets the percent done after each slice.
pub async fn judge(exercise: Rc<Exercise>, answer: Answer, on_progress: impl Fn(usize)) -> Verdict {
    let mut judging = Judging::new(exercise, answer);
    loop {
        if let Some(verdict) = judging.work(&mut slice()) {
            return verdict;
        }
        on_progress(judging.percent());
        yield_to_browser().await;
    }
}

/// Why a step cannot be finished, if so.
pub async fn finish(step: &Step) -> Result<(), Phrase> {
    let Some(mut finishing) = Finishing::new(step) else { return Ok(()) };
    loop {
        yield_to_browser().await;
        if let Some(outcome) = finishing.work(&mut slice()) {
            return outcome;
        }
    }
}
