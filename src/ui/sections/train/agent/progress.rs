//! The learning curve, and the final scores.

use super::super::desk::Desk;
use super::super::plot::{Plot, extent};
use crate::phrase::Phrase;
use crate::say;
use crate::training::agent::{Rule, Score, TEST_EPISODES, UPDATES};
use crate::training::study::agent::{LearningCurve, Training, WATCHED_EPISODES};
use crate::training::words::Named;
use yew::prelude::*;

/// FIFO is several times worse than these, and would flatten the chart.
const DRAWN: [(Rule, &str); 3] = [(Rule::FairShare, "rule"), (Rule::Optimus, "white-box"), (Rule::Slaq, "yours")];

pub fn curve(desk: &Desk, curve: &LearningCurve) -> Html {
    let level = |rule| curve.rules.iter().find(|(each, _)| *each == rule).map_or(0.0, |&(_, delay)| delay);
    let (low, high) = extent(DRAWN.map(|(rule, _)| level(rule)), 0.0);
    let mut plot = Plot::new((0.0, UPDATES.into()), (low - 0.25 * (high - low), high + 1.2 * (high - low)), 170);
    plot.plain_axes();
    DRAWN.into_iter().for_each(|(rule, class)| plot.level(class, level(rule)));
    let points = curve.points.iter().map(|&(updates, delay)| (updates.into(), delay));
    plot.line("learner", points.clone());
    points.rev().take(1).for_each(|point| plot.dot("learner", point));
    let keys = [("learner", say!("train.agent"))].into_iter().chain(DRAWN.map(|(rule, class)| (class, rule.name())));
    let first = format!("{:.1}", curve.points.first().map_or(0.0, |&(_, delay)| delay));
    let body = html! {
        <>
            {desk.legend(keys)}
            {plot.finish(desk.say(say!("train.agent.curve")), Html::default())}
            {desk.line("p", "hint", say!("train.agent.curve_key", episodes = WATCHED_EPISODES, first = first))}
        </>
    };
    desk.card("", say!("train.agent.curve"), body)
}

pub fn scores(desk: &Desk, training: &Training) -> Html {
    let row = |class: &'static str, name: Phrase, score: Score| {
        let cells = [
            format!("{:.2}", score.quality_delay),
            format!("{:.1}", score.time_to_good),
            format!("{:.1}", score.completion_time),
        ];
        html! { <tr {class}><th scope="row">{desk.say(name)}</th>{for cells.map(|cell| html! { <td>{cell}</td> })}</tr> }
    };
    let head = [say!("train.policy"), say!("train.delay"), say!("train.time_to_good"), say!("train.completion")];
    let body = html! {
        <>
            <table>
                <thead><tr>{for head.map(|title| desk.line("th", "", title))}</tr></thead>
                <tbody>
                    {for training.rules.iter().map(|&(rule, score)| row("", rule.name(), score))}
                    {row("own", say!("train.agent"), training.score)}
                </tbody>
            </table>
            {desk.line("p", "hint", say!("train.agent.scores_key"))}
        </>
    };
    desk.card("scores", say!("train.agent.scores", episodes = TEST_EPISODES), body)
}
