//! A lesson as it is written: steps of short prose, each beside a figure.

use super::Goal;
use super::packing::Packing;
use crate::playback::{Command, Comparison, Session};
use crate::say;
use crate::scenario::patch::{self, Patch};
use crate::scenario::read::{Document, json, record};
use crate::scenario::{Action, Problem, builtin};
use std::rc::Rc;

record! {
    pub struct Lesson {
        pub version: u32,
        pub id: String,
        pub title: String,
        pub summary: String,
        pub minutes: u32,
        pub steps: Vec<Step>,
        /// The ids of the exercises that practise it.
        pub exercises: Vec<String>,
    }

    /// One idea. The learner predicts, acts, sees and is told why.
    pub struct Step {
        pub id: String,
        pub title: String,
        /// Markdown, as is `why`.
        pub text: String,
        pub question: Option<Question>,
        pub figure: Figure,
        /// They tick themselves off, in order.
        pub checks: Vec<Check>,
        pub why: String,
    }

    pub struct Question {
        pub text: String,
        pub options: Vec<String>,
        /// Counted from 1.
        pub answer: u32,
    }

    /// One of `scenario`, `packing` and `training`.
    pub struct Figure {
        /// A built-in scenario.
        pub scenario: Option<String>,
        /// Changes to it.
        pub set: Option<Patch>,
        /// As in a link.
        pub compare: Option<String>,
        /// As in an embed, with `score` for a comparison's scoreboard. Default: the cards, the narration and the stage.
        pub panels: Option<String>,
        /// The index of the service that the cards follow.
        pub service: Option<u32>,
        /// In percent.
        pub speed: Option<u32>,
        pub packing: Option<Packing>,
        /// A figure of the training section.
        pub training: Option<String>,
        /// For `training`. Default 1.
        pub seed: Option<u32>,
    }

    pub struct Check {
        pub text: String,
        /// Its button: `step`, `play`, or a fault as in an embed. With neither this nor `actions`, play just goes on.
        pub press: Option<String>,
        /// What its button does instead. They happen at the click, whatever their `at`.
        pub actions: Vec<Action>,
        pub label: Option<String>,
        /// It ticks once ECS has refused those actions.
        pub refused: Option<bool>,
        /// It ticks once all of these hold together, and the phase is this one.
        pub when: Vec<Goal>,
        /// `observe`, `diff` or `act`, in a pass. With no `when`, that must be a pass that does something.
        pub phase: Option<String>,
        /// Or once a figure that has no run reports this.
        pub milestone: Option<String>,
    }
}

impl Figure {
    /// Paused at its opening. `None` for a figure that has no run.
    pub fn session(&self) -> Option<Result<Session, Problem>> {
        let id = self.scenario.as_ref()?;
        Some(builtin::find(id).ok_or_else(|| say!("problem.no_file").into()).and_then(|found| self.open(found.text)))
    }

    fn open(&self, text: &str) -> Result<Session, Problem> {
        let mut root = json::parse(text)?.root;
        self.set.iter().for_each(|set| patch::apply(&mut root, set));
        let mut session = Session::new(Rc::new(Document::from(root).script()?));
        if let Some(comparison) = self.compare.as_deref().and_then(Comparison::from_code) {
            session.compare(Some(comparison))?;
            session.command(Command::Seek(session.opening()))?;
        }
        self.service.map_or(Ok(()), |index| session.command(Command::Follow(index as usize)))?;
        session.command(Command::Speed(self.speed.unwrap_or(100)))?;
        Ok(session)
    }
}
