//! How an attempt looks.

use super::cluster::Cluster;
use super::{Attempt, Message, Props, goals};
use crate::course::{Exercise, Verdict, feedback, words};
use crate::phrase::Arg;
use crate::say;
use crate::training::search::Method;
use crate::ui::element::{button, element};
use crate::ui::form::Form;
use crate::ui::sections::course::controls::{options, tab};
use crate::ui::sections::course::prose::prose;
use crate::ui::sections::screen::Screen;
use crate::ui::sections::train::HandPlacement;
use yew::prelude::*;

impl Attempt {
    pub(super) fn page(&self, context: &Context<Self>) -> Html {
        let Props { page, exercise, after, .. } = context.props();
        let link = context.link();
        let tags = Vec::from_iter(words::tags(exercise).into_iter().map(|tag| page.say(tag)));
        let trials = exercise.trials.iter().enumerate().map(|(index, trial)| {
            tab(&trial.title, index == self.trial, link.callback(move |_| Message::Trial(index)))
        });
        let screen = self.controller.clone().map(|controller| {
            html! { <Screen page={page.clone()} {controller} hides_future=true on_paint={self.on_paint.clone()} /> }
        });
        let miss = self.verdict.as_ref().and_then(|verdict| feedback::correction(verdict, exercise, &self.answer));
        let has_details = self.controller.as_ref().is_some_and(|it| it.options.borrow().panels.has("events"));
        let unfold = element("button", "unfold").flag("aria-expanded", self.shows_details);
        let unfold = unfold.clicks(Some(link.callback(|_| Message::Details)));
        let cluster = exercise.training.as_ref().map(|puzzle| {
            let page = page.clone();
            let setup = puzzle.setup(0);
            let placement = self.answer.placement.clone();
            match exercise.options[..] {
                [] => html! { <HandPlacement {page} {setup} {placement} on_change={link.callback(Message::Place)} /> },
                _ => html! { <Cluster {page} {setup} method={self.method(exercise)} /> },
            }
        });
        html! {
            <div class={classes!("beside", (!self.shows_details).then_some("details-folded"))}>
                <div class="telling">
                    <p class="hint">{tags.join(" · ")}</p>
                    <h1 tabindex="-1">{&exercise.title}</h1>
                    {prose(&exercise.brief, exercise.scenario.as_ref())}
                </div>
                <div class="figure" ref={self.figure.clone()}>
                    <div class="row tabs">
                        {trials.collect::<Html>()}
                        {button("push to-answer", page.say(say!("exercise.to_answer")), link.callback(|_| Message::ToAnswer))}
                    </div>
                    if let Some(miss) = miss { <div class="notice"><p>{page.say(miss)}</p></div> }
                    {screen}{cluster}
                </div>
                if has_details { {unfold.labelled(&page.say(say!("exercise.details")))} }
                <div class="doing" ref={self.panel.clone()}>
                    {self.answer_card(context)}{self.explanation(context)}{self.hints(context)}{after.clone()}
                </div>
            </div>
        }
    }

    /// The scheduler whose placement may be shown: the chosen one, once it has been checked.
    fn method(&self, exercise: &Exercise) -> Option<Method> {
        exercise.chosen(&self.answer).filter(|_| self.is_committed())?.method
    }

    fn answer_card(&self, context: &Context<Self>) -> Html {
        let Props { page, exercise, replays, .. } = context.props();
        let link = context.link();
        let answer = &self.answer;
        let verdict = self.verdict.as_ref();
        let choice = (!exercise.options.is_empty()).then(|| {
            let judged = |number| verdict.filter(|_| answer.option == Some(number));
            let solution = exercise.solution.as_ref().and_then(|solution| solution.option);
            let mark = |number| match judged(number) {
                Some(verdict) => Some(if verdict.passed() { "right" } else { "wrong" }),
                None => (self.revealed && solution == Some(number)).then_some("right"),
            };
            let texts = exercise.options.iter().map(|option| &option.text);
            options(page.say(say!("exercise.pick")), texts, answer.option, mark, Some(link.callback(Message::Pick)))
        });
        let form = Form { words: page.words.clone(), value: &self.fields, on_change: link.callback(Message::Fill) };
        let status = match verdict {
            Some(verdict) if verdict.passed() => {
                let sentences = [say!("exercise.passed")].into_iter().chain(words::gap(verdict, exercise));
                Some(say!("just", it = Arg::Sentences(sentences.collect())))
            }
            Some(verdict) if verdict.first_miss().is_some() => (!*replays).then(|| say!("exercise.missed")),
            Some(verdict) => {
                let overspent = feedback::overspent(exercise, answer).filter(|_| self.problem.is_none());
                overspent.map(|_| say!("exercise.over_budget")).or_else(|| words::failure(verdict, exercise))
            }
            None => self.problem.clone(),
        };
        let is_ready = exercise.options.is_empty() || answer.option.is_some();
        let check = element("button", "primary").clicks(is_ready.then(|| link.callback(|_| Message::Check)));
        let progress = self.checking.as_ref().map(|it| it.percent).filter(|&percent| percent > 0).map(|percent| {
            let cancel = button("", page.say(say!("ui.cancel")), link.callback(|_| Message::Cancel));
            html! { <><progress max="100" value={percent.to_string()} aria-label={page.say(say!("ui.working"))} />{cancel}</> }
        });
        html! {
            <section class="card">
                {choice}
                <div><div key={self.refills}>{goals::settings(&form, exercise, answer)}</div></div>
                {goals::moves(page, exercise, answer)}
                {goals::goals(page, exercise, verdict, &link.callback(|(trial, miss)| Message::Show(trial, miss)))}
                <div class="row">
                    {check.labelled(&page.say(say!("exercise.check")))}
                    {progress}
                    {button("quiet push", page.say(say!("lesson.again")), link.callback(|_| Message::Again))}
                </div>
                <p class={classes!("verdict", verdict.is_some_and(Verdict::passed).then_some("passed"))} role="status" ref={self.status.clone()}>
                    {status.map(|status| page.say(status))}
                </p>
            </section>
        }
    }

    fn explanation(&self, context: &Context<Self>) -> Html {
        let Props { page, exercise, next, .. } = context.props();
        let passed = self.verdict.as_ref().is_some_and(Verdict::passed);
        html! {
            if (passed || self.revealed) && (exercise.explanation.is_some() || *next != Html::default()) {
                <section class="card explanation">
                    if let Some(text) = &exercise.explanation {
                        <h2>{page.say(say!("lesson.why"))}</h2>
                        {prose(text, exercise.scenario.as_ref())}
                    }
                    <div class="row">{next.clone()}</div>
                </section>
            }
        }
    }

    fn hints(&self, context: &Context<Self>) -> Html {
        let Props { page, exercise, .. } = context.props();
        let link = context.link();
        let shown = exercise.hints.iter().take(self.hints).map(|hint| prose(hint, exercise.scenario.as_ref()));
        let n = self.hints + 1;
        let all = exercise.hints.len();
        let offer = match exercise.solution {
            _ if self.revealed || self.verdict.as_ref().is_some_and(Verdict::passed) => None,
            _ if n <= all => Some((say!("exercise.hint", n = n, all = all), link.callback(|_| Message::Hint))),
            Some(_) if self.tried => Some((say!("exercise.reveal"), link.callback(|_| Message::Reveal))),
            _ => None,
        };
        html! {
            <div class="hints">
                <div aria-live="polite">{shown.collect::<Html>()}</div>
                {offer.map(|(label, onclick)| button("quiet", page.say(label), onclick))}
            </div>
        }
    }
}
