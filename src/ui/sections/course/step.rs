//! One step of a lesson: predict, act, see, and be told why.

use super::controls::{bring_into_view, options};
use super::fit::Fit;
use super::packing::PackingGame;
use super::presenter::{self, Click};
use super::prose::prose;
use super::{Page, route};
use crate::course::{Prompt, Step, Walk, clicker};
use crate::playback::{Command, Session};
use crate::say;
use crate::ui::browser;
use crate::ui::controller::Controller;
use crate::ui::element::{button, element};
use crate::ui::options::Options;
use crate::ui::sections::screen::Screen;
use crate::ui::sections::train::{self, Cue};
use gloo::events::EventListener;
use std::cmp::Ordering;
use std::rc::Rc;
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    pub step: Rc<Step>,
    /// The addresses of the pages before and after. They are empty in an embed.
    pub previous: String,
    pub next: String,
    pub next_label: String,
    /// Shown under the explanation.
    pub after: Option<Html>,
    pub on_done: Callback<()>,
    /// Gets the learner's prediction, once it has been shown right or wrong.
    #[prop_or_default]
    pub on_answer: Callback<u32>,
    /// Gets it as soon as it is made.
    #[prop_or_default]
    pub on_predict: Callback<u32>,
    /// The prediction to open with.
    #[prop_or_default]
    pub predicted: Option<u32>,
}

pub enum Message {
    Arrived,
    Painted,
    Predict(u32),
    Press,
    Milestone(&'static str),
    Clicker(Click),
    Again,
    ToWhy,
}

pub struct StepView {
    controller: Option<Controller>,
    walk: Walk,
    prediction: Option<u32>,
    /// A question with no checks has nothing to show its answer, so that waits to be asked for.
    withholds_answer: bool,
    /// For a figure that has no run.
    cue: Option<Cue>,
    /// Counts the fresh starts, to key the figure by.
    attempt: u32,
    just_finished: bool,
    figure: NodeRef,
    why: NodeRef,
    /// On a phone, the button that leads from the result down to `why`.
    to_why: NodeRef,
    fit: Option<Fit>,
    on_paint: Callback<()>,
    _clicker: EventListener,
}

fn is_quiz(step: &Step) -> bool {
    step.checks.is_empty() && step.question.is_some()
}

fn open(context: &Context<StepView>) -> Option<Controller> {
    let Props { page, step, .. } = context.props();
    let faults: Vec<&str> = step.checks.iter().filter_map(|check| check.press.as_deref()).collect();
    let session = step.figure.session()?.ok()?;
    let options = Options {
        controls: "play step back speed".into(),
        faults: faults.join(" ").as_str().into(),
        panels: session.panels().into(),
        compact: true,
    };
    let controller = Controller::new(session, page.words.clone(), options);
    controller.on_arrival.replace(context.link().callback(|()| Message::Arrived));
    Some(controller)
}

impl Component for StepView {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self {
            controller: open(context),
            walk: Walk::default(),
            prediction: context.props().predicted,
            withholds_answer: is_quiz(&context.props().step),
            cue: None,
            attempt: 0,
            just_finished: false,
            figure: NodeRef::default(),
            why: NodeRef::default(),
            to_why: NodeRef::default(),
            fit: None,
            on_paint: context.link().callback(|()| Message::Painted),
            _clicker: presenter::clicker(context.link().callback(Message::Clicker)),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Props { step, previous, next, on_done, on_answer, on_predict, .. } = context.props();
        let was_done = self.is_done(step);
        match message {
            Message::Painted => {}
            Message::Arrived => self.observe(step),
            Message::Predict(number) => {
                self.prediction = Some(number);
                on_predict.emit(number);
            }
            Message::Milestone(name) => self.walk.reach(&step.checks, name),
            Message::ToWhy => {
                bring_into_view(&self.why);
                let _ = self.why.cast::<HtmlElement>().map(|why| why.focus());
            }
            Message::Clicker(Click::PlayOrPause) => self.controller.iter().for_each(presenter::play_or_pause),
            Message::Clicker(Click::Back) if !self.has_begun() => route::go(previous),
            Message::Clicker(Click::Forward) => match self.unplayed(step) {
                Some((controller, command)) => controller.run(command),
                None if was_done => route::go(next),
                None => self.go_on(context),
            },
            Message::Press => self.go_on(context),
            Message::Again | Message::Clicker(Click::Back) => {
                self.prediction = None;
                self.restart(context);
            }
        }
        if self.is_done(step) && !was_done {
            self.just_finished = true;
            on_done.emit(());
            if let Some(number) = self.prediction {
                on_answer.emit(number);
            }
        }
        true
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if is_first {
            self.fit = Fit::new(&self.figure);
            if self.is_done(&context.props().step) {
                context.props().on_done.emit(());
            }
        }
        if std::mem::take(&mut self.just_finished) {
            // The focus scrolls, and on a phone the explanation is a screen away from the result.
            let pinned = self.to_why.cast::<HtmlElement>().filter(|button| button.client_width() > 0);
            // Left to the focus, a button that is just out of sight would jump to the middle of the screen.
            pinned.iter().for_each(|button| browser::scroll_just_into_view(button));
            let _ = pinned.or_else(|| self.why.cast()).map(|target| target.focus());
            presenter::stay_at_the_top();
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { page, step, .. } = context.props();
        let session = self.controller.as_ref().map(Controller::session);
        let done = self.is_done(step);
        let question = step.question.as_ref().map(|question| {
            let mark = |number| match done {
                true if number == question.answer => Some("right"),
                true if Some(number) == self.prediction => Some("wrong"),
                _ => None,
            };
            let on_choice = (!done).then(|| context.link().callback(Message::Predict));
            let legend = page.say(say!("lesson.predict", question = &question.text));
            options(legend, question.options.iter(), self.prediction, mark, on_choice)
        });
        let words_alone = step.figure.is_absent().then_some("words-alone");
        let asks_nothing = (step.checks.is_empty() && step.question.is_none()).then_some("asks-nothing");
        html! {
            <div class={classes!("beside", "lesson", words_alone, asks_nothing)}>
                <div class="telling">
                    <h1 tabindex="-1">{&step.title}</h1>
                    {prose(&step.text, session.as_ref().map(|session| session.scenario()))}
                    {question}
                </div>
                <div class={classes!("doing", (!done).then_some("under-way"))}>
                    if done { {self.why(context)} } else { {self.checklist(context)} }
                </div>
                <div class="figure" ref={self.figure.clone()}>{self.figure(context)}</div>
                if done && !step.checks.is_empty() {
                    <button type="button" class="primary to-why" ref={self.to_why.clone()} onclick={context.link().callback(|_| Message::ToWhy)}>
                        {page.say(say!("lesson.to_why"))}
                    </button>
                }
            </div>
        }
    }
}

impl StepView {
    fn is_done(&self, step: &Step) -> bool {
        self.walk.ticked == step.checks.len() && !self.withholds_answer
    }

    fn restart(&mut self, context: &Context<Self>) {
        self.controller = open(context);
        self.walk = Walk::default();
        self.withholds_answer = is_quiz(&context.props().step);
        self.cue = None;
        self.attempt += 1;
    }

    fn has_begun(&self) -> bool {
        let has_moved =
            |session: &Session| session.playing || session.can_undo() || session.moment() > session.opening();
        self.walk.ticked > 0
            || self.cue.is_some()
            || self.controller.as_ref().is_some_and(|it| has_moved(&it.session()))
    }

    fn observe(&mut self, step: &Step) {
        let Some(controller) = &self.controller else { return };
        let pauses = self.walk.observe(&step.checks, &controller.session());
        if pauses {
            let ending = self.walk.ending(&step.checks, &controller.session());
            controller.run(Command::Pause);
            ending.into_iter().for_each(|moment| controller.run(Command::Seek(moment)));
        }
    }

    /// With no checks nothing plays the run, so the clicker does that before it gives the answer or leaves.
    fn unplayed(&self, step: &Step) -> Option<(&Controller, Command)> {
        if !step.checks.is_empty() {
            return None;
        }
        let controller = self.controller.as_ref()?;
        Some((controller, clicker::forward(&controller.session())?))
    }

    fn go_on(&mut self, context: &Context<Self>) {
        if self.walk.is_stuck() { self.restart(context) } else { self.press(&context.props().step) }
    }

    /// Does the next thing on the checklist.
    fn press(&mut self, step: &Step) {
        self.withholds_answer = false;
        let Some(check) = step.checks.get(self.walk.ticked) else { return };
        bring_into_view(&self.figure);
        if let Some(controller) = &self.controller {
            if let Err(problem) = controller.change(&mut |session| self.walk.press(&step.checks, session)) {
                controller.tell(Some(problem.cause));
            }
        } else {
            let click = self.cue.as_ref().map_or(0, |cue| cue.click + 1);
            self.cue = check.milestone.clone().map(|milestone| Cue { milestone, click });
        }
    }

    fn figure(&self, context: &Context<Self>) -> Html {
        let Props { page, step, .. } = context.props();
        let key = self.attempt;
        let page = page.clone();
        let on_milestone = context.link().callback(Message::Milestone);
        match (&self.controller, &step.figure.packing) {
            (Some(controller), _) => html! {
                <Screen {key} {page} controller={controller.clone()} hides_future=true on_paint={self.on_paint.clone()} />
            },
            (_, Some(packing)) => html! {
                <PackingGame {key} {page} packing={packing.clone()} reached={self.walk.ticked} {on_milestone} cue={self.cue.clone()} />
            },
            _ if step.figure.is_absent() => Html::default(),
            _ => {
                let name = step.figure.training.clone().unwrap_or_default();
                let seed = step.figure.seed.unwrap_or(1);
                html! { <train::Figure {key} {page} {name} {seed} {on_milestone} cue={self.cue.clone()} /> }
            }
        }
    }

    fn checklist(&self, context: &Context<Self>) -> Html {
        let Props { page, step, next, .. } = context.props();
        let link = context.link();
        let prompt = self.controller.as_ref().and_then(|it| self.walk.prompt(&step.checks, &it.session()));
        let is_stuck = self.walk.is_stuck();
        let steps = matches!(prompt, Some(Prompt::Step));
        let label = prompt.map(|prompt| match prompt {
            _ if is_stuck => page.say(say!("lesson.again")),
            Prompt::Step => page.say(say!("ui.step")),
            Prompt::Play => page.say(say!("ui.play")),
            Prompt::Pause => page.say(say!("ui.pause")),
            Prompt::Fault(offer) => page.say(offer.label),
            Prompt::Actions => step.checks[self.walk.ticked].label.clone().unwrap_or_default(),
        });
        let label = label.or_else(|| self.withholds_answer.then(|| page.say(say!("lesson.reveal"))));
        let label = label.or_else(|| step.figure.training.as_ref().map(|_| page.say(say!("lesson.go_on"))));
        let press = element("button", "primary prompt").repeats(steps).clicks(Some(link.callback(|_| Message::Press)));
        let press = label.map(|label| press.labelled(&label));
        let checks = step.checks.iter().enumerate().map(|(index, check)| {
            let state = match index.cmp(&self.walk.ticked) {
                Ordering::Less => "ticked",
                Ordering::Equal => "current",
                Ordering::Greater => "later",
            };
            let is_current = index == self.walk.ticked;
            let lead_in = is_current.then(|| page.say(say!("lesson.up_next")));
            html! { <li class={state} aria-current={is_current.then_some("step")} data-lead-in={lead_in}>{&check.text}</li> }
        });
        let current = step.checks.get(self.walk.ticked).map(|check| check.text.clone());
        html! {
            <section class="card checklist">
                <ol>{checks.collect::<Html>()}</ol>
                <p class="for-readers" role="status">{current}</p>
                if is_stuck { <p class="stuck" role="alert">{page.say(say!("lesson.stuck"))}</p> }
                <div class="row">
                    {press}
                    if !is_stuck { {button("quiet push", page.say(say!("lesson.again")), link.callback(|_| Message::Again))} }
                    if !next.is_empty() { <a class="hint" href={next.clone()}>{page.say(say!("lesson.skip"))}</a> }
                </div>
            </section>
        }
    }

    fn why(&self, context: &Context<Self>) -> Html {
        let Props { page, step, next, next_label, after, .. } = context.props();
        let heading = match (&step.question, self.prediction) {
            (Some(question), Some(number)) if number == question.answer => Some(say!("lesson.right")),
            (Some(question), prediction) => {
                let answer = &question.options[question.answer as usize - 1];
                if prediction.is_some() {
                    Some(say!("lesson.wrong", answer = answer))
                } else {
                    Some(say!("lesson.answer", answer = answer))
                }
            }
            (None, _) => (!step.why.is_empty()).then(|| say!("lesson.why")),
        };
        let session = self.controller.as_ref().map(Controller::session);
        html! {
            <section class="card explanation" tabindex="-1" ref={self.why.clone()}>
                if let Some(heading) = heading { <h2>{page.say(heading)}</h2> }
                {prose(&step.why, session.as_ref().map(|session| session.scenario()))}
                <div class="row">
                    if !next.is_empty() { <a class="button primary" href={next.clone()}>{next_label}</a> }
                    {button("quiet push", page.say(say!("lesson.again")), context.link().callback(|_| Message::Again))}
                </div>
                {after.clone()}
            </section>
        }
    }
}
