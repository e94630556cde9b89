//! The policies on one unseen episode: who holds the GPUs, slot by slot.

use super::super::desk::Desk;
use super::super::paint::paint;
use super::super::plot::{Plot, Point, scrubber, ticks};
use super::super::transport::Transport;
use crate::phrase::Phrase;
use crate::say;
use crate::training::agent::{Agent, Episode, GPUS, Play, Rule, TEST_EPISODES};
use crate::training::words::Named;
use yew::prelude::*;

const SLOT_MS: u32 = 250;

pub struct Match {
    plays: Vec<(Phrase, Play)>,
    jobs: usize,
}

/// The outline of each stretch of the chart that a job holds. Older jobs lie lower.
fn holdings(play: &Play, job: usize, until: usize) -> impl Iterator<Item = [Point; 4]> {
    play.slots.iter().take(until).enumerate().filter_map(move |(time, slot)| {
        let &(_, gpus, _) = slot.jobs.iter().find(|&&(each, gpus, _)| each == job && gpus > 0)?;
        let under: u8 = slot.jobs.iter().take_while(|&&(each, ..)| each < job).map(|&(_, gpus, _)| gpus).sum();
        let (left, low, high) = (time as f64, f64::from(under), f64::from(under + gpus));
        Some([(left, low), (left, high), (left + 1.0, high), (left + 1.0, low)])
    })
}

impl Match {
    pub fn new(episode: &Episode, agent: Option<&Agent>) -> Self {
        let own = agent.map(|agent| (say!("train.agent"), episode.play(|jobs| agent.share(jobs))));
        let rules = Rule::MAIN.into_iter().rev().map(|rule| (rule.name(), episode.play(|jobs| rule.share(jobs))));
        Self { plays: own.into_iter().chain(rules).collect(), jobs: episode.arrivals.len() }
    }

    pub fn card(&self, desk: &Desk, focus: Option<usize>) -> Html {
        let end = self.plays.iter().map(|(_, play)| play.slots.len()).max().unwrap_or(1) as u32;
        let (at, across) = (desk.view.slot.unwrap_or(end).min(end), (0.0, f64::from(end)));
        let on_seek = desk.on(|view, slot| view.slot = Some(slot));
        let lane = |(index, (name, play)): (usize, &(Phrase, Play))| {
            let (mut plot, is_last) = (Plot::new(across, (0.0, GPUS.into()), 64), index + 1 == self.plays.len());
            plot.axes(
                if is_last { ticks(across, 6) } else { Vec::new() },
                [0, GPUS].map(|gpus| (gpus.into(), gpus.to_string())).into(),
            );
            for job in 0..self.jobs {
                plot.strokes(&format!("holding {}", paint(job, focus).to_string()), holdings(play, job, at as usize));
            }
            plot.upright("cursor", at.into());
            let delay = format!("{:.2}", play.score_until(at as usize).quality_delay);
            let slider = is_last.then(|| scrubber(desk.say(say!("train.match.slot")), (at, end), &on_seek));
            html! {
                <div class={classes!("policy", is_last.then_some("last"))}>
                    <div class="row">{desk.line("b", "grow", name.clone())}{desk.line("span", "hint", say!("train.match.delay", delay = delay))}</div>
                    {plot.finish(desk.say(say!("train.match.chart", policy = name.clone())), slider.unwrap_or_default())}
                </div>
            }
        };
        let next = (desk.view.episode.unwrap_or(0) + 1) % TEST_EPISODES;
        let body = html! {
            <>
                <Transport desk={desk.clone()} {at} start={0} {end} step_ms={SLOT_MS} clock={say!("train.clock.slot", n = at)} on_seek={on_seek.clone()} />
                <div>{for self.plays.iter().enumerate().map(lane)}</div>
                {desk.line("p", "hint", say!("train.match.key"))}
                <div class="row">{desk.button("", say!("train.match.next"), move |view| (view.episode, view.slot) = (Some(next), None))}</div>
            </>
        };
        desk.card("transport", say!("train.match"), body)
    }
}
