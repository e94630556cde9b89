//! The guided path: a card for each step, the sentence, and the way on.

use super::super::desk::duration;
use super::scene::{Scene, show};
use crate::phrase::Phrase;
use crate::say;
use crate::training::search::{Method, OPENING_PROBES, Probe, incumbent};
use crate::training::seen::Step;
use crate::training::view::{Part, View};
use crate::training::words::{Named, gap};
use yew::prelude::*;

const LEARNERS: [Method; 5] = [Method::GpEi, Method::GpLcb, Method::RfEi, Method::RfLcb, Method::Hybrid];
/// Gaps closer than this, in points, look the same on the page.
const LEVEL: f64 = 0.05;

/// What a step's method does, to stand beside its name until it has a result.
fn in_plain_words(step: Step) -> Option<Phrase> {
    match step {
        Step::WhiteBox => Some(say!("train.step.white_box_does")),
        Step::Search => Some(say!("train.step.search_does")),
        Step::Empty | Step::Rule | Step::Hand => None,
    }
}

impl Scene<'_> {
    /// A step's result stays hidden until the reader has got that far.
    pub fn cards(&self) -> Html {
        let (desk, choices) = (self.desk, self.choices);
        let furthest = desk.seen.reached.map_or(choices.step, |reached| reached.max(choices.step));
        let tried = self.race.is_some() && (self.moved_by_hand || choices.step == Step::Hand);
        let begun = choices.step >= Step::Search || desk.view.probe.is_some();
        let cards = [
            (Step::Rule, say!("train.step.rule"), self.gap_of(choices.rule)),
            (Step::WhiteBox, say!("train.step.white_box"), self.gap_of(choices.white_box)),
            (Step::Search, say!("train.step.search"), self.best_gap(self.made()).filter(|_| begun)),
            (Step::Hand, say!("train.step.hand"), tried.then(|| self.gap(&self.hand))),
        ];
        let cards = cards.map(|(step, caption, result)| {
            let (result, go) = (result.filter(|_| step <= furthest), choices.go_to(step));
            let sense = result.map(|gap| match gap {
                LEVEL.. => say!("train.step.slower"),
                _ if gap > -LEVEL => say!("train.step.level"),
                _ => say!("train.step.faster"),
            });
            let sense = sense.or_else(|| in_plain_words(step));
            let detail = match choices.method(step) {
                Some(method) if step == Step::Search && result.is_some() && !self.is_finished() => {
                    say!("train.step.so_far", method = method.name())
                }
                method => method.map_or(say!("train.step.by_hand"), Method::name),
            };
            let is_lit = step == choices.step;
            html! {
                <button type="button" class={classes!("phase", is_lit.then_some("lit"))} aria-pressed={is_lit.to_string()} onclick={desk.on(move |view, _| go(view))}>
                    <span>{desk.line("span", "caption", caption)}{" "}{desk.line("span", "detail", detail)}</span>
                    <span>
                        <span class={classes!("headline", result.is_none().then_some("blank"))}>{result.map_or("?".into(), gap)}</span>
                        {" "}<span class="sense">{sense.map(|sense| desk.say(sense))}</span>
                    </span>
                </button>
            }
        });
        html! { <div class="phases">{for cards}</div> }
    }

    pub fn actions(&self, status: Html, fold: Html) -> Html {
        let (desk, learner) = (self.desk, self.choices.learner);
        let next = |label| desk.button("primary", label, self.choices.go_to(self.choices.step.toward_search()));
        let onward = match self.choices.step {
            Step::Empty => next(say!("train.go.rule")),
            Step::Rule => next(say!("train.go.white_box")),
            Step::WhiteBox => next(say!("train.go.search")),
            Step::Search => desk.button("", say!("train.go.hand"), self.choices.go_to(Step::Hand)),
            Step::Hand => desk.button("", say!("train.hand.reset"), |view| view.hand = None),
        };
        let learners = Method::ALL.into_iter().filter(|method| LEARNERS.contains(method) || *method == learner);
        let choose = |view: &mut View, method| {
            let by_hand = view.by_hand;
            show(view, method);
            view.by_hand = by_hand;
        };
        html! {
            <div class="row actions">
                {onward}
                if self.choices.step >= Step::Search {
                    {desk.select(say!("train.learner"), learners.map(|method| (method, method.name())), learner, choose)}
                }
                if self.choices.step == Step::Search && !desk.in_lesson() {
                    {desk.button("quiet", say!("train.go.surrogate"), |view| view.part = Some(Part::Surrogate))}
                }
                {status}
                {fold}
            </div>
        }
    }

    pub fn sentences(&self) -> Vec<Phrase> {
        let cluster = &self.world.cluster;
        let waiting = || vec![say!("train.say.waiting", jobs = cluster.jobs.len(), nodes = cluster.nodes.len())];
        let said = match (self.choices.step, self.probe()) {
            (Step::Empty, _) => None,
            (Step::Rule, _) => self.of_rule(),
            (Step::WhiteBox, _) => self.of_white_box(),
            (Step::Search, Some(probe)) => Some(self.of_probe(probe)),
            (Step::Search, None) => self.of_answer(),
            (Step::Hand, _) => self.of_hand(),
        };
        said.unwrap_or_else(waiting)
    }

    fn verdict(&self, total: f64) -> Phrase {
        say!("train.say.total", total = duration(total), gap = gap(self.gap_of_total(total)))
    }

    fn of_rule(&self) -> Option<Vec<Phrase>> {
        let (outcome, cluster) = (self.outcome(self.choices.rule)?, &self.world.cluster);
        let split = (0..cluster.jobs.len()).filter(|&job| outcome.placement.spans_zones(cluster, job)).count();
        let mut sentences = vec![say!("train.say.rule", method = outcome.method.name())];
        sentences.extend((split > 0).then(|| say!("train.say.split", jobs = split)));
        sentences.push(self.verdict(outcome.total));
        Some(sentences)
    }

    fn of_white_box(&self) -> Option<Vec<Phrase>> {
        let outcome = self.outcome(self.choices.white_box)?;
        Some(vec![
            say!("train.say.white_box", predicted = duration(self.world.cluster.predicted_total(&outcome.placement))),
            if self.hides_nothing() { say!("train.say.exact") } else { say!("train.say.blind") },
            self.verdict(outcome.total),
        ])
    }

    fn of_probe(&self, probe: &Probe) -> Vec<Phrase> {
        let (n, learner, time) = (self.position(), self.choices.learner, |logarithm| duration(libm::exp(logarithm)));
        let why = match (probe.predicted, learner) {
            (Some(predicted), _) => {
                let (low, high) = predicted.band();
                say!("train.say.guided", n = n, low = time(low), high = time(high))
            }
            (None, Method::RandomSearch) => say!("train.say.sampled", n = n),
            (None, _) if n > OPENING_PROBES => say!("train.say.mutated", n = n),
            (None, Method::Hybrid | Method::HybridHillClimbing) => say!("train.say.seeded", n = n),
            (None, _) => say!("train.say.opening", n = n, opening = OPENING_PROBES),
        };
        let measured = time(probe.measured);
        let is_best = incumbent(self.made()) == Some(n - 1);
        vec![
            why,
            if is_best {
                say!("train.say.best", measured = measured)
            } else {
                say!("train.say.measured", measured = measured)
            },
        ]
    }

    fn of_answer(&self) -> Option<Vec<Phrase>> {
        let (learner, rival) = (self.choices.learner, self.gap_of(self.choices.white_box)?);
        let (outcome, own) = (self.outcome(learner)?, self.gap_of(learner)?);
        let against = match own - rival {
            lead if lead.abs() < LEVEL => say!("train.say.level"),
            ..0.0 => say!("train.say.won", gap = gap(rival)),
            _ if self.hides_nothing() => say!("train.say.lost_exact", gap = gap(rival)),
            _ => say!("train.say.lost", gap = gap(rival)),
        };
        let mut sentences =
            vec![say!("train.say.answer", probes = outcome.probes.len()), self.verdict(outcome.total), against];
        sentences.extend(matches!(learner, Method::RfEi | Method::RfLcb).then(|| say!("train.say.forest")));
        Some(sentences)
    }

    fn of_hand(&self) -> Option<Vec<Phrase>> {
        let (rival, n, method) = (self.best_gap(self.made())?, self.made().len(), self.choices.learner.name());
        let standing = match self.gap(&self.hand) < rival + LEVEL {
            true => say!("train.say.ahead", method = method, n = n, gap = gap(rival)),
            false => say!("train.say.behind", method = method, n = n, gap = gap(rival)),
        };
        Some(vec![self.verdict(self.world.total(&self.hand)), standing])
    }
}
