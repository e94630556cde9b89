//! One exercise being worked: the answer so far, its run on the stage, and the verdict.

mod cluster;
mod goals;
mod view;

use super::background::Background;
use super::controls::{bring_into_view, keep_in_view};
use super::fit::Fit;
use super::presenter::{self, Click};
use super::{Page, judging, route};
use crate::course::{Answer, Exercise, Kind, Miss, Verdict, clicker};
use crate::phrase::Phrase;
use crate::playback::{Command, Session};
use crate::scenario::{Action, Problem};
use crate::text;
use crate::timeline::Moment;
use crate::training::hand::Layout;
use crate::ui::controller::Controller;
use crate::ui::options::Options;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use serde_json::Value;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    /// Only its words may change. Give the component a `key` to show another.
    pub exercise: Rc<Exercise>,
    /// The answer to open with.
    #[prop_or_default]
    pub earlier: Option<Answer>,
    /// Checks `earlier` at once, and plays the run in which it goes wrong.
    #[prop_or_default]
    pub replays: bool,
    /// Gets each checked answer, and whether it passed.
    pub on_verdict: Callback<(Answer, bool)>,
    /// Shown once it is solved.
    #[prop_or_default]
    pub next: Html,
    /// Shown under the hints.
    #[prop_or_default]
    pub after: Html,
    /// Where a clicker goes from the two ends of the run.
    #[prop_or_default]
    pub neighbours: Option<Neighbours>,
}

/// The addresses of the pages before and after.
#[derive(Clone, PartialEq)]
pub struct Neighbours {
    pub previous: String,
    pub next: String,
}

pub enum Message {
    Painted,
    Pick(u32),
    Fill(Value),
    Place(Layout),
    Trial(usize),
    Check,
    Progress(usize),
    Judged(Answer, Verdict),
    /// The verdict on an answer that was checked before, which nobody has asked for now.
    Rejudged(Answer, Verdict),
    Cancel,
    Show(usize, Miss),
    ToAnswer,
    Details,
    Hint,
    Reveal,
    Again,
    Clicker(Click),
}

/// An answer that is being judged.
struct Checking {
    percent: usize,
    _judging: Background,
}

pub struct Attempt {
    /// Its moves are the clicks in the session on show.
    answer: Answer,
    /// The settings as they are typed, by path.
    fields: Value,
    /// Counts the times that the fields were filled in from outside, to key them by.
    refills: u32,
    trial: usize,
    controller: Option<Controller>,
    /// How many of the session's actions are not the learner's.
    scripted: usize,
    /// Why the answer so far cannot be run.
    problem: Option<Phrase>,
    checking: Option<Checking>,
    /// Of an answer that was checked before.
    rejudging: Option<Background>,
    verdict: Option<Verdict>,
    tried: bool,
    hints: usize,
    revealed: bool,
    /// On a phone, the events and the why panel, which would push the answer two screens down.
    shows_details: bool,
    /// The verdict is new, so it is to be brought into view once it has been drawn.
    just_judged: bool,
    figure: NodeRef,
    panel: NodeRef,
    status: NodeRef,
    on_paint: Callback<()>,
    fit: Option<Fit>,
    _clicker: EventListener,
}

impl Component for Attempt {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props { exercise, earlier, replays, .. } = context.props();
        let mut attempt = Self {
            answer: Answer::default(),
            fields: Value::Null,
            refills: 0,
            trial: 0,
            controller: None,
            scripted: 0,
            problem: None,
            checking: None,
            rejudging: None,
            verdict: None,
            tried: earlier.is_some(),
            hints: 0,
            revealed: false,
            shows_details: exercise.kind == Kind::Cause,
            just_judged: false,
            figure: NodeRef::default(),
            panel: NodeRef::default(),
            status: NodeRef::default(),
            on_paint: context.link().callback(|()| Message::Painted),
            fit: None,
            _clicker: presenter::clicker(context.link().callback(Message::Clicker)),
        };
        attempt.take_up(context.props(), Answer::default());
        let fits = |earlier: &Answer| exercise.admit_settings(earlier).is_ok();
        if let Some(earlier) = earlier.clone().filter(fits) {
            attempt.take_up(context.props(), earlier);
            if *replays { attempt.check(context) } else { attempt.rejudge(context) }
        } else if *replays {
            attempt.problem = earlier.as_ref().and_then(|earlier| exercise.admit_settings(earlier).err());
        }
        attempt
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if old.exercise != context.props().exercise && self.verdict.is_some() {
            self.verdict = None;
            self.rejudge(context);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Painted => self.follow_clicks(),
            Message::Pick(number) => self.revise(props, Answer { option: Some(number), ..self.answer.clone() }),
            Message::Fill(fields) => {
                let start = props.exercise.start();
                let all = fields.as_object().cloned().unwrap_or_default().into_iter();
                let set = all.filter(|(path, value)| start.pointer(path) != Some(value)).collect();
                self.fields = fields;
                self.revise(props, Answer { set: Some(set), ..self.answer.clone() });
            }
            Message::Place(layout) => self.revise(props, Answer { placement: Some(layout), ..self.answer.clone() }),
            Message::Trial(trial) => self.stage(props, trial, None),
            Message::Check => self.check(context),
            Message::Progress(percent) => self.checking.iter_mut().for_each(|it| it.percent = percent),
            Message::Judged(answer, verdict) if answer == self.answer => self.conclude(props, verdict),
            Message::Rejudged(answer, verdict) if answer == self.answer => self.show_again(props, verdict),
            Message::Judged(..) | Message::Rejudged(..) => {}
            Message::Cancel => self.checking = None,
            Message::Show(trial, miss) => {
                self.stage(props, trial, Some(miss));
                bring_into_view(&self.figure);
            }
            Message::ToAnswer => bring_into_view(&self.panel),
            Message::Details => self.shows_details = !self.shows_details,
            Message::Hint => self.hints += 1,
            Message::Reveal => self.reveal(props),
            Message::Again => {
                self.revealed = false;
                self.take_up(props, Answer::default());
            }
            Message::Clicker(Click::Forward) => self.click_forward(props),
            Message::Clicker(Click::Back) => self.click_back(props),
            Message::Clicker(Click::PlayOrPause) if self.is_hidden(&props.exercise) => {}
            Message::Clicker(Click::PlayOrPause) => self.controller.iter().for_each(presenter::play_or_pause),
        }
        true
    }

    fn rendered(&mut self, _: &Context<Self>, is_first: bool) {
        if is_first {
            self.fit = Fit::new(&self.figure);
        }
        if std::mem::take(&mut self.just_judged) {
            let missed = self.verdict.as_ref().is_some_and(|verdict| verdict.first_miss().is_some());
            let (figure, status) = (self.figure.clone(), self.status.clone());
            // Later, as the figure above it is about to change its height.
            Timeout::new(50, move || if missed { bring_into_view(&figure) } else { keep_in_view(&status) }).forget();
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        self.page(context)
    }
}

impl Attempt {
    fn run(&self, command: Command) {
        self.controller.iter().for_each(|controller| controller.run(command.clone()));
    }

    /// The answer has been checked or is the solution, so what follows from its option may be shown.
    fn is_committed(&self) -> bool {
        self.verdict.is_some() || self.revealed
    }

    /// A prediction is made before the run can be played.
    fn is_hidden(&self, exercise: &Exercise) -> bool {
        exercise.kind == Kind::Predict && !self.is_committed()
    }

    fn reveal(&mut self, props: &Props) {
        if let Some(solution) = props.exercise.solution.clone() {
            self.revealed = true;
            self.take_up(props, solution);
        }
    }

    /// The run, then the solution and its run, and then the next page.
    fn click_forward(&mut self, props: &Props) {
        let onward = self.controller.as_ref().and_then(|it| clicker::forward(&it.session()));
        let is_solved = self.verdict.as_ref().is_some_and(Verdict::passed);
        let can_reveal = props.exercise.solution.is_some() && !self.revealed && !is_solved;
        if let Some(command) = onward
            && !self.is_hidden(&props.exercise)
        {
            self.run(command);
        } else if can_reveal {
            self.reveal(props);
            self.run(Command::Play);
        } else if let Some(neighbours) = &props.neighbours {
            route::go(&neighbours.next);
        }
    }

    fn click_back(&self, props: &Props) {
        let back = self.controller.as_ref().and_then(|it| clicker::back(&it.session()));
        if let Some(command) = back {
            self.run(command);
        } else if let Some(neighbours) = &props.neighbours {
            route::go(&neighbours.previous);
        }
    }

    /// Starts from an answer that was not typed here.
    fn take_up(&mut self, props: &Props, answer: Answer) {
        let start = props.exercise.start();
        let set = answer.set.clone().unwrap_or_default();
        let value = |path: &String| Some((path.clone(), set.get(path).or(start.pointer(path))?.clone()));
        self.fields = Value::Object(props.exercise.settings.iter().filter_map(|it| value(&it.path)).collect());
        self.refills += 1;
        self.revise(props, answer.unnamed());
    }

    fn revise(&mut self, props: &Props, answer: Answer) {
        let picked_only = !self.is_committed() && answer.option != self.answer.option;
        let is_same_run = picked_only && Answer { option: self.answer.option, ..answer.clone() } == self.answer;
        self.answer = answer;
        self.forget_verdict();
        if !is_same_run {
            self.stage(props, self.trial, None);
        }
    }

    fn forget_verdict(&mut self) {
        self.verdict = None;
        self.checking = None;
    }

    fn follow_clicks(&mut self) {
        if self.problem.is_some() {
            return;
        }
        let Some(controller) = &self.controller else { return };
        let clicks = controller.session().scenario().actions.get(self.scripted..).unwrap_or_default().to_vec();
        if clicks != self.answer.moves.as_deref().unwrap_or_default() {
            self.answer.moves = Some(clicks).filter(|it| !it.is_empty());
            self.forget_verdict();
        }
    }

    /// The answer's run, with its moves as clicks so that they can be undone. A cause is tested only once it is checked.
    fn session(&mut self, exercise: &Exercise, miss: Option<Miss>) -> Result<Session, Problem> {
        exercise.admit_settings(&self.answer)?;
        let option = self.answer.option.filter(|_| self.is_committed());
        let unmoved = Answer { option, moves: None, ..self.answer.clone() };
        let mut session = Session::new(Rc::new(exercise.script(&unmoved, self.trial, miss.map(|miss| miss.seed))?));
        let scripted = session.scenario().actions.len();
        for Action { at, effect } in self.answer.moves.iter().flatten() {
            session.add_actions(std::slice::from_ref(effect), None, *at)?;
        }
        session.command(Command::Seek(miss.map_or(session.opening(), |miss| Moment::end_of(miss.at))))?;
        self.scripted = scripted;
        Ok(session)
    }

    fn stage(&mut self, Props { page, exercise, .. }: &Props, trial: usize, miss: Option<Miss>) {
        if exercise.scenario.is_none() {
            return;
        }
        self.trial = trial;
        let session = self.session(exercise, miss).map_err(|problem| text::problem(&problem));
        self.problem = session.as_ref().err().cloned();
        let (controls, panels) = match exercise.moves {
            _ if self.is_hidden(exercise) => ("", "cards narration stage"),
            Some(_) => ("play step back next speed undo", "cards narration stage timeline"),
            None => ("reset play step back next speed", "cards narration stage timeline events why"),
        };
        let faults = exercise.moves.as_ref().map(|moves| moves.faults.join(" ")).unwrap_or_default();
        let options =
            Options { controls: controls.into(), faults: faults.as_str().into(), panels: panels.into(), compact: true };
        match (session, &self.controller) {
            (Err(_), _) => {}
            (Ok(session), None) => self.controller = Some(Controller::new(session, page.words.clone(), options)),
            (Ok(session), Some(controller)) => {
                controller.options.replace(options);
                controller.load(session);
            }
        }
    }

    fn check(&mut self, context: &Context<Self>) {
        let link = context.link().clone();
        let on_progress = move |percent| link.send_message(Message::Progress(percent));
        self.checking = Some(Checking { percent: 0, _judging: self.judge(context, on_progress, Message::Judged) });
    }

    fn rejudge(&mut self, context: &Context<Self>) {
        self.rejudging = Some(self.judge(context, |_| (), Message::Rejudged));
    }

    fn judge(
        &self,
        context: &Context<Self>,
        on_progress: impl Fn(usize) + 'static,
        judged: fn(Answer, Verdict) -> Message,
    ) -> Background {
        let link = context.link().clone();
        let exercise = context.props().exercise.clone();
        let answer = self.answer.clone();
        Background::spawn(async move {
            let verdict = judging::judge(exercise, answer.clone(), on_progress).await;
            link.send_message(judged(answer, verdict));
        })
    }

    /// An answer that passes looks solved, without the page moving. One that fails waits to be checked.
    fn show_again(&mut self, props: &Props, verdict: Verdict) {
        if !verdict.passed() {
            return;
        }
        let changes_run = !self.is_committed() && self.answer.option.is_some();
        self.verdict = Some(verdict);
        if changes_run {
            self.stage(props, self.trial, None);
        }
    }

    /// A miss is shown at its moment, and a pass is played.
    fn conclude(&mut self, props: &Props, verdict: Verdict) {
        self.checking = None;
        self.just_judged = true;
        if verdict.refusal.is_some() {
            self.verdict = Some(verdict);
            return;
        }
        let miss = verdict.first_miss().map(|outcome| (outcome.trial, outcome.miss));
        props.on_verdict.emit((self.answer.clone(), verdict.passed()));
        self.verdict = Some(verdict);
        self.tried = true;
        let (trial, moment) = miss.unwrap_or((self.trial, None));
        self.stage(props, trial, moment);
        if props.replays
            && let Some(controller) = &self.controller
        {
            let opening = controller.session().opening();
            controller.run(Command::Seek(opening));
        }
        if miss.is_none() || props.replays {
            self.run(Command::Play);
        }
    }
}
