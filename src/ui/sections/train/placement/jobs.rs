//! Each job's time as the white box predicts it, and as it turns out.

use super::super::desk::duration;
use super::super::paint::{chip, paint};
use crate::say;
use crate::training::cluster::{Placement, World, letter};
use crate::training::words::Named;
use crate::ui::sections::page::Page;
use std::rc::Rc;
use yew::prelude::*;

/// A job this much slower than predicted is marked.
const SURPRISE: f64 = 1.15;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    pub world: Rc<World>,
    pub placement: Placement,
    /// A probe's seconds per iteration, to show in place of the true ones.
    #[prop_or_default]
    pub measured: Option<Vec<f64>>,
    pub focus: Option<usize>,
    pub on_focus: Callback<Option<usize>>,
}

#[component]
pub fn Jobs(Props { page, world, placement, measured, focus, on_focus }: &Props) -> Html {
    let (cluster, is_placed) = (&world.cluster, placement.hosts(0).next().is_some());
    let iterations = if is_placed { world.iterations(placement).collect() } else { Vec::new() };
    let time = |job: usize| match measured {
        Some(seconds) => cluster.jobs[job].iterations * seconds[job],
        None => world.secrets[job].iterations * iterations[job].seconds(),
    };
    let longest = (0..iterations.len()).map(time).fold(0.0, f64::max);
    let words = |seconds| page.say(say!("just", it = duration(seconds)));
    let row = |job: usize| {
        let spec = &cluster.jobs[job];
        let times = iterations.get(job).map(|iteration| {
            let predicted = spec.iterations * cluster.predicted(placement, job).seconds();
            let talking = 100.0 * iteration.communication / iteration.seconds();
            let bar = format!("width:{:.0}%;--talking:{talking:.0}%", 100.0 * time(job) / longest);
            html! {
                <>
                    <td>{words(predicted)}</td>
                    <td class={classes!((time(job) > SURPRISE * predicted).then_some("surprise"))}>
                        {words(time(job))}<div class={classes!("share", paint(job, None))} style={bar} />
                    </td>
                </>
            }
        });
        html! {
            <tr>
                <th scope="row">
                    {chip(job, *focus, on_focus)}
                    if spec.name != letter(job) { <b>{&spec.name}</b> }
                    <span>{page.say(say!("train.jobs.shape", pattern = spec.pattern.name(), workers = u32::from(spec.workers)))}</span>
                </th>
                {times.unwrap_or_else(|| html! { <><td>{"–"}</td><td>{"–"}</td></> })}
            </tr>
        }
    };
    let last = if measured.is_some() { say!("train.measured") } else { say!("train.jobs.true") };
    html! {
        <div class="card panel jobs">
            <h2>{page.say(say!("train.jobs"))}</h2>
            <table>
                <thead><tr>{for [say!("train.job"), say!("train.jobs.model"), last].map(|title| html! { <th>{page.say(title)}</th> })}</tr></thead>
                <tbody>{for (0..cluster.jobs.len()).map(row)}</tbody>
            </table>
            <p class="hint">{page.say(say!("train.jobs.key"))}</p>
        </div>
    }
}
