//! Two surrogates of one hidden curve, from the points that the reader picks.

use super::desk::{Desk, DeskProps};
use super::milestone::{Milestone, use_milestones};
use super::plot::{Plot, extent, scrubber, ticks};
use crate::phrase::Phrase;
use crate::say;
use crate::training::surrogate::Acquisition;
use crate::training::surrogate::line::{END, Guess, Line, MOST_POINTS, STARTING_POINTS};
use crate::training::view::View;
use web_sys::Element;
use yew::prelude::*;

const ACROSS: (f64, f64) = (0.0, END as f64);
/// Where the keyboard starts, in the unexplored part.
const FIRST_AIM: u32 = 70;
/// A 95% band that holds less of the truth than this is misleading.
const MISLEADING_PERCENT: u32 = 60;

struct Panel<'a> {
    desk: &'a Desk,
    line: &'a Line,
    probed: &'a [u32],
    revealed: bool,
    cursor: &'a UseStateHandle<u32>,
}

fn probe(view: &mut View, at: u32) {
    if view.points.len() < MOST_POINTS && !view.points.contains(&at) && !STARTING_POINTS.contains(&at) {
        view.points.push(at);
    }
}

fn along(values: impl Iterator<Item = f64>) -> Vec<(f64, f64)> {
    values.enumerate().map(|(at, value)| (at as f64, value)).collect()
}

impl Panel<'_> {
    fn sentences(&self, process: &Guess, forest: &Guess) -> Vec<Phrase> {
        let Self { desk, line, probed, revealed, .. } = *self;
        let (picked, value) = (&desk.view.points, |at: u32| line.truth[at as usize]);
        let lowest = format!("{:.2}", probed.iter().map(|&at| value(at)).fold(f64::INFINITY, f64::min));
        let mut sentences = vec![match picked.last() {
            None => say!("train.line.start", points = probed.len()),
            Some(_) if picked.len() >= MOST_POINTS => say!("train.line.full", limit = MOST_POINTS),
            Some(&at) => say!("train.line.probed", at = at, value = format!("{:.2}", value(at)), lowest = lowest),
        }];
        let misleading = |guess: &Guess| guess.far_coverage.filter(|&percent| revealed && percent < MISLEADING_PERCENT);
        sentences.extend(misleading(forest).map(|percent| say!("train.line.misled", percent = percent)));
        sentences.extend(misleading(process).map(|percent| say!("train.line.fooled", percent = percent)));
        if misleading(forest).or(misleading(process)).is_none() {
            sentences.push(if forest.far_coverage.is_some() {
                say!("train.line.far")
            } else {
                say!("train.line.near")
            });
        }
        sentences
    }

    fn belief(&self, class: &str, guess: &Guess) -> Plot {
        let (truth, bands) = (&self.line.truth, guess.predictions.iter().map(|each| each.band()));
        let range = extent(truth.iter().copied(), 0.35);
        let mut plot = Plot::new(ACROSS, range, 200);
        plot.axes(Vec::new(), ticks(range, 4));
        let (lower, upper) = (along(bands.clone().map(|band| band.0)), along(bands.map(|band| band.1)));
        plot.line(&format!("band {class}"), lower.into_iter().chain(upper.into_iter().rev()));
        plot.line(class, along(guess.predictions.iter().map(|each| each.mean)));
        plot.line("truth", along(truth.iter().copied().filter(|_| self.revealed)));
        plot.upright("aim", (**self.cursor).into());
        self.probed.iter().for_each(|&at| plot.dot("reading", (at.into(), truth[at as usize])));
        plot
    }

    /// A press probes where it lands. The slider under it serves the keyboard, with Enter to probe.
    fn picker(&self) -> Html {
        let (desk, cursor, at) = (self.desk, self.cursor.setter(), **self.cursor);
        let (aim, pick) = (Callback::from(move |at| cursor.set(at)), desk.on(probe));
        let (aimed, picked) = (aim.clone(), pick.clone());
        let onclick = move |event: MouseEvent| {
            let share =
                f64::from(event.offset_x()) / f64::from(event.target_unchecked_into::<Element>().client_width());
            let at = ((share * ACROSS.1).round() as u32).min(END);
            aimed.emit(at);
            picked.emit(at);
        };
        let onkeydown = move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                pick.emit(at);
            }
        };
        html! { <div class="picker" {onclick} {onkeydown}>{scrubber(desk.say(say!("train.line.slider")), (at, END), &aim)}</div> }
    }

    fn card(&self, class: &'static str, title: Phrase, guess: &Guess) -> Html {
        let (desk, next) = (self.desk, guess.next);
        let range = extent(guess.worth.iter().copied(), 0.1);
        let mut worth = Plot::new(ACROSS, range, 56);
        worth.axes(ticks(ACROSS, 5), Vec::new());
        worth.line(
            "band worth",
            along(guess.worth.iter().copied()).into_iter().chain([(ACROSS.1, range.0), (0.0, range.0)]),
        );
        worth.line("worth", along(guess.worth.iter().copied()));
        worth.dot("worth", (next.into(), guess.worth[next as usize]));
        let mut keys = vec![(class, say!("train.line.mean")), ("worth", say!("train.line.worth"))];
        keys.extend(self.revealed.then(|| ("truth", say!("train.truth"))));
        let coverage = guess.far_coverage.filter(|_| self.revealed);
        let body = html! {
            <>
                {desk.legend(keys)}
                {self.belief(class, guess).finish(desk.say(title.clone()), self.picker())}
                {worth.finish(desk.say(say!("train.line.worth")), Html::default())}
                <div class="row" data-repeats="">
                    {desk.button("", say!("train.line.follow", at = next), move |view| probe(view, next))}
                    {coverage.map(|percent| desk.line("span", "hint", say!("train.line.coverage", percent = percent)))}
                </div>
            </>
        };
        desk.card("", title, body)
    }
}

#[component]
pub fn Surrogates(DeskProps { desk }: &DeskProps) -> Html {
    let cursor = use_state(|| FIRST_AIM);
    let revealed = desk.seen.show_curve == Some(true);
    let (view, line) = (&desk.view, Line::new(desk.view.seed()));
    let (probed, acquisition) = ([&STARTING_POINTS[..], &view.points].concat(), view.acquisition.unwrap_or_default());
    let guesses = line.guesses(&probed, acquisition);
    let pick = guesses.as_ref().map_or(FIRST_AIM, |[process, _]| process.next);
    let milestones = vec![
        Milestone::new("picked-point", !view.points.is_empty(), desk.on(move |view, ()| probe(view, pick))),
        Milestone::new("revealed", revealed, desk.on_visit(|visit| visit.seen.show_curve = Some(true))),
    ];
    use_milestones(desk, milestones);
    let Some([process, forest]) = guesses else { return Html::default() };

    let panel = Panel { desk, line: &line, probed: &probed, revealed, cursor: &cursor };
    let rules = [
        (Acquisition::ExpectedImprovement, say!("train.line.ei")),
        (Acquisition::LowerConfidenceBound, say!("train.line.lcb")),
    ];
    html! {
        <div class="column">
            <div>
                {desk.sentence(panel.sentences(&process, &forest))}
                <div class="row actions">
                    {desk.toggle(say!("train.line.reveal"), |seen| &mut seen.show_curve)}
                    {desk.select(say!("train.line.acquisition"), rules, acquisition, |view, rule| view.acquisition = Some(rule))}
                    {desk.button("", say!("ui.reset"), |view| view.points.clear())}
                </div>
            </div>
            <div class="abreast">
                {panel.card("learner", say!("train.line.process"), &process)}
                {panel.card("forest", say!("train.line.forest"), &forest)}
            </div>
            {desk.line("p", "hint", say!("train.line.about"))}
        </div>
    }
}
