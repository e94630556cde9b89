//! Judges an answer in slices, between which the page draws and listens.

use crate::course::{Answer, Exercise, Judging, Verdict};
use js_sys::Date;
use std::rc::Rc;
use std::time::Duration;

const SLICE_MS: f64 = 30.0;

pub async fn breathe() {
    yew::platform::time::sleep(Duration::ZERO).await;
}

/// `carry_on` gets the percent done after each slice. `None` means that it said to stop.
pub async fn judge(exercise: Rc<Exercise>, answer: Answer, carry_on: impl Fn(usize) -> bool) -> Option<Verdict> {
    let mut judging = Judging::new(exercise, answer);
    loop {
        let deadline = Date::now() + SLICE_MS;
        if let Some(verdict) = judging.work(&mut || Date::now() < deadline) {
            return Some(verdict);
        }
        breathe().await;
        carry_on(judging.percent()).then_some(())?;
    }
}
