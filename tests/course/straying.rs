//! A lesson step's main button leads to its end, whatever else was pressed.

use crate::support::*;
use loopscope::course::{Prompt, Step, Walk, clicker};
use loopscope::playback::{Command, Fault, Session, offers};
use loopscope::random::Stream;
use loopscope::timeline::Moment;

/// The longest that a learner who has strayed is left watching, before the step ends or says to start again.
const PATIENCE_MS: u32 = 150_000;

struct Learner<'a> {
    step: &'a Step,
    session: Session,
    walk: Walk,
}

impl<'a> Learner<'a> {
    fn open(step: &'a Step) -> Option<Self> {
        let mut learner = Self { step, session: step.figure.session()?.unwrap(), walk: Walk::default() };
        learner.look();
        Some(learner)
    }

    fn look(&mut self) {
        self.session.settle();
        if self.walk.observe(&self.step.checks, &self.session) {
            self.session.command(Command::Pause).unwrap();
        }
    }

    fn run(&mut self, command: Command) {
        // The figure says why it refuses, and stays as it was.
        let _ = self.session.command(command);
        self.look();
    }

    fn prompt(&self) -> Option<Prompt> {
        self.walk.prompt(&self.step.checks, &self.session)
    }

    /// Presses the main button, or watches while it says Pause.
    fn go_on(&mut self) {
        match self.prompt() {
            Some(Prompt::Pause) => self.session.tick(),
            _ => drop(self.walk.press(&self.step.checks, &mut self.session)),
        }
        self.look();
    }

    /// By the figure's own button.
    fn inject(&mut self, fault: Fault) {
        let world = self.session.frame().unwrap().world();
        let offers = offers::for_service(world, self.session.scenario(), self.session.service);
        if let Some(offer) = offers.into_iter().find(|offer| offer.is(fault) && !offer.effects.is_empty()) {
            self.run(Command::Inject(offer.into()));
        }
    }

    fn stray(&mut self, draws: &mut Stream) {
        let own = self.step.checks.iter().find_map(|check| Fault::from_word(check.press.as_deref()?));
        match draws.below(12) {
            0..=2 => own.into_iter().for_each(|fault| self.inject(fault)),
            3 => self.inject(Fault::ALL[draws.below(Fault::ALL.len())]),
            4 => self.run(Command::Step),
            5 => self.run(Command::Back),
            6 => self.run(Command::NextEvent),
            7 => self.run(Command::Seek(Moment::end_of(draws.below(self.session.end() as usize + 1) as u32))),
            8 => self.run([Command::Undo, Command::Reset, Command::Play][draws.below(3)].clone()),
            _ => (0..=draws.below(6)).for_each(|_| self.go_on()),
        }
    }

    /// Gives whether the step ended, rather than say to start again.
    fn finish(&mut self, context: &str) -> bool {
        let mut watched = 0;
        while self.prompt().is_some() && !self.walk.is_stuck() {
            watched += self.session.dwell_ms().max(20);
            assert!(watched < PATIENCE_MS, "{context}: check {} at {:?}", self.walk.ticked, self.session.moment());
            self.go_on();
        }
        self.prompt().is_none()
    }
}

fn step(lesson: &str, id: &str) -> Step {
    course().lesson(lesson).unwrap().steps.iter().find(|step| step.id == id).unwrap().clone()
}

#[test]
fn from_any_state_the_main_button_reaches_the_end() {
    for lesson in course().lessons {
        for step in &lesson.steps {
            let name = format!("{}/{}", lesson.id, step.id);
            let Some(mut afresh) = Learner::open(step) else { continue };
            assert!(afresh.finish(&name), "{name} says to start again on its own path");
            for seed in 0..8 {
                let mut draws = Stream::new(seed, &name, "walk");
                let mut learner = Learner::open(step).unwrap();
                (0..=draws.below(8)).for_each(|_| learner.stray(&mut draws));
                learner.finish(&format!("{name}, seed {seed}"));
            }
        }
    }
}

#[test]
fn the_figures_own_button_counts_as_the_checklists() {
    for (step, fault) in [(step("throttle", "slower"), Fault::Image), (step("replacement", "first"), Fault::Sicken)] {
        let mut learner = Learner::open(&step).unwrap();
        learner.inject(fault);
        assert_eq!(learner.prompt(), Some(Prompt::Pause));
        assert!(learner.finish(&step.id));
    }
}

#[test]
fn a_step_that_cannot_end_says_so_and_undo_takes_that_back() {
    let step = step("loop", "host");
    let mut learner = Learner::open(&step).unwrap();
    (0..3).for_each(|_| learner.inject(Fault::Instance));
    assert!(!learner.finish("with no instance"));
    (0..2).for_each(|_| learner.run(Command::Undo));
    assert!(learner.finish("with two instances"));
}

#[test]
fn a_clicker_plays_every_exercise_then_skips_to_its_end_and_returns_in_one_press() {
    fn press(session: &mut Session, button: fn(&Session) -> Option<Command>) -> Option<Command> {
        let command = button(session)?;
        session.command(command.clone()).unwrap();
        session.settle();
        Some(command)
    }
    for exercise in course().exercises.iter().filter(|exercise| exercise.scenario.is_some()) {
        let id = &exercise.id;
        let mut session = Session::new(exercise.script(&Default::default(), 0, None).unwrap().into());
        session.settle();
        assert_eq!(press(&mut session, clicker::forward), Some(Command::Play), "{id}");
        press(&mut session, clicker::forward);
        assert_eq!(session.moment().second(), session.scenario().until(), "{id}");
        assert_eq!(clicker::forward(&session), None, "{id}");
        press(&mut session, clicker::back);
        assert_eq!(session.moment(), session.opening(), "{id}");
        assert_eq!(clicker::back(&session), None, "{id}");
    }
}
