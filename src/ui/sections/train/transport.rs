//! Play, step and speed, for a figure that unfolds in whole steps.

use super::desk::Desk;
use crate::phrase::Phrase;
use crate::say;
use crate::ui::browser;
use crate::ui::element::button;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

const SPEEDS: [u32; 4] = [1, 2, 4, 8];
const FRAME_MS: u32 = 30;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub desk: Desk,
    pub at: u32,
    pub start: u32,
    pub end: u32,
    /// How long a step lasts at the lowest speed.
    pub step_ms: u32,
    pub clock: Phrase,
    pub on_seek: Callback<u32>,
    /// It plays when it first appears, unless the reader has asked for less motion.
    #[prop_or_default]
    pub autoplay: bool,
}

pub fn prefers_stillness() -> bool {
    browser::media("(prefers-reduced-motion: reduce)").is_some_and(|query| query.matches())
}

#[component]
pub fn Transport(props: &Props) -> Html {
    let &Props { ref desk, at, start, end, step_ms, ref clock, ref on_seek, autoplay } = props;
    let (playing, gear) = (use_state_eq(|| autoplay && !prefers_stillness()), use_state(|| 0));
    let (seek, stop, speed) = (on_seek.clone(), playing.setter(), SPEEDS[*gear]);
    // A step can fall due between a press and the redraw that stops the timer, and must not undo the press.
    let stopped = use_mut_ref(|| false);
    let overruled = stopped.clone();
    use_effect_with((*playing, at, end, speed), move |&(playing, ..)| {
        if at >= end {
            stop.set(false);
        }
        // Short steps are taken several at a time, as a frame cannot keep up with them.
        let stride = (FRAME_MS * speed).div_ceil(step_ms);
        let next = move || {
            if !*overruled.borrow() {
                seek.emit((at + stride).min(end));
            }
        };
        let timer = (playing && at < end).then(|| Timeout::new(step_ms * stride / speed, next));
        move || drop(timer)
    });
    let control = |class, label, to: u32, play: bool| {
        let (on_seek, playing, stopped) = (on_seek.clone(), playing.setter(), stopped.clone());
        let onclick = Callback::from(move |_| {
            stopped.replace(!play);
            on_seek.emit(to.clamp(start, end));
            playing.set(play);
        });
        button(class, desk.say(label), onclick)
    };
    let play = match *playing {
        true => control("primary icon-pause", say!("ui.pause"), at, false),
        false => control("primary icon-play", say!("ui.play"), if at < end { at } else { start }, true),
    };
    let faster = Callback::from(move |_| gear.set((*gear + 1) % SPEEDS.len()));
    html! {
        <div class="row" data-repeats="">
            {control("icon-reset", say!("ui.reset"), start, false)}
            {control("icon-back", say!("ui.back"), at.saturating_sub(1), false)}
            {play}
            {control("icon-step", say!("ui.step"), at + 1, false)}
            {control("icon-next", say!("train.to_end"), end, false)}
            {button("speed", desk.say(say!("ui.speed", factor = speed)), faster)}
            {desk.line("span", "clock", clock.clone())}
        </div>
    }
}
