//! Judges an answer in slices, between which the page draws and listens.

use crate::course::{Answer, Exercise, Judging, Verdict};
use gloo::timers::callback::Timeout;
use js_sys::{Date, Promise};
use std::rc::Rc;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

const SLICE_MS: f64 = 30.0;

pub async fn breathe() {
    let later =
        Promise::new(&mut |resolve, _| drop(Timeout::new(0, move || drop(resolve.call0(&JsValue::NULL))).forget()));
    let _ = JsFuture::from(later).await;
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
