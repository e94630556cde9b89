//! One job's seven numbers, and how near they come to the truth.

use super::super::desk::Desk;
use super::super::paint::chip;
use super::super::plot::{Plot, dense_at_first, ticks};
use crate::say;
use crate::training::agent::{Episode, Job, MOST_GPUS_PER_JOB};
use crate::training::cluster::letter;
use crate::training::words::Named;
use yew::prelude::*;

const SYMBOLS: [&str; 7] = ["β₀", "β₁", "β₂", "θ₀", "θ₁", "θ₂", "θ₃"];

fn quality(desk: &Desk, job: &Job) -> Html {
    let (encoding, horizon) = (&job.encoding, 1.2 * job.encoding.forecast.last_epoch);
    let epochs = dense_at_first(horizon, 60);
    let mut plot = Plot::new((0.0, horizon), (0.0, 1.05), 110);
    plot.plain_axes();
    plot.line(
        "learner",
        epochs.clone().map(|epoch| (epoch, encoding.forecast.curve.quality(epoch, encoding.last_epoch(epoch)))),
    );
    plot.line("truth", epochs.map(|epoch| (epoch, job.quality(epoch))));
    plot.finish(desk.say(say!("train.seven.quality")), Html::default())
}

fn pace(desk: &Desk, job: &Job) -> Html {
    let (sizes, across) = (1..=MOST_GPUS_PER_JOB, (1.0, f64::from(MOST_GPUS_PER_JOB)));
    let top = 1.1 * sizes.clone().map(|gpus| job.seconds(gpus, 0)).fold(0.0, f64::max);
    let mut plot = Plot::new(across, (0.0, top), 110);
    plot.axes(ticks(across, 7), ticks((0.0, top), 3));
    plot.line("learner", sizes.clone().map(|gpus| (gpus.into(), job.encoding.seconds(gpus))));
    plot.line("truth", sizes.map(|gpus| (gpus.into(), job.seconds(gpus, 0))));
    plot.finish(desk.say(say!("train.seven.pace")), Html::default())
}

pub fn card(desk: &Desk, episode: &Episode, focus: Option<usize>, on_focus: &Callback<Option<usize>>) -> Html {
    let shown = focus.unwrap_or(0);
    let (arrival, job) = &episode.arrivals[shown];
    let chips = (0..episode.arrivals.len()).map(|job| chip(job, focus, on_focus));
    let numbers = |range: std::ops::Range<usize>| {
        let number = |index: usize| html! { <div><dt>{SYMBOLS[index]}</dt><dd>{format!("{:.3}", job.encoding.numbers()[index])}</dd></div> };
        html! { <dl class="numbers">{for range.map(number)}</dl> }
    };
    let body = html! {
        <>
            <div class="row chips" role="group" aria-label={desk.say(say!("train.jobs"))}>{for chips}</div>
            {desk.line("p", "", say!("train.seven.job", job = letter(shown), slot = *arrival, pattern = job.pattern.name()))}
            {desk.legend([("learner", say!("train.seven.fitted")), ("truth", say!("train.truth"))])}
            {desk.line("h3", "", say!("train.seven.quality"))}
            {numbers(0..3)}
            {quality(desk, job)}
            {desk.line("p", "hint", say!("train.seven.quality_key"))}
            {desk.line("h3", "", say!("train.seven.pace"))}
            {numbers(3..7)}
            {pace(desk, job)}
            {desk.line("p", "hint", say!("train.seven.pace_key"))}
        </>
    };
    desk.card("", say!("train.seven"), body)
}
