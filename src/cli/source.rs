//! The scenario or the figure that a command names, with what its flags change.

use super::{Failure, input};
use crate::figure::Figure;
use crate::playback::{Command, Session};
use crate::say;
use crate::scenario::instance_types::published;
use crate::scenario::read::{self, Document};
use crate::scenario::{Problem, Script, Seconds};
use crate::timeline::Moment;
use std::path::PathBuf;
use std::rc::Rc;

#[derive(clap::Args)]
pub(super) struct Source {
    /// A scenario or a figure in JSON or YAML, the id of a built-in scenario, or - for standard input
    file: PathBuf,
    /// The seed, instead of the scenario's own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Refuses an `--at` that is past the last second.
pub(super) fn check_at(at: Seconds, last: Seconds) -> Result<(), Failure> {
    if at > last {
        return Err(Failure::Input("--at".to_owned(), say!("problem.range", found = at, least = 0u32, most = last)));
    }
    Ok(())
}

impl Source {
    /// Paused at its opening.
    pub fn open(&self, until: Option<Seconds>) -> Result<Session, Failure> {
        self.session(until).map_err(|problem| self.blame(&problem))
    }

    pub fn blame(&self, problem: &Problem) -> Failure {
        input::blame(&self.file, problem)
    }

    /// Takes a session to the end of second `at`, or else to where it opens.
    pub fn seek(&self, session: &mut Session, at: Option<Seconds>) -> Result<(), Failure> {
        check_at(at.unwrap_or(0), session.script().horizon())?;
        let moment = at.map_or(session.opening(), Moment::end_of);
        session.command(Command::Seek(moment)).map_err(|problem| self.blame(&problem))?;
        session.settle();
        Ok(())
    }

    fn session(&self, until: Option<Seconds>) -> Result<Session, Problem> {
        let document = read::any(&read::decode(&input::file_or_built_in(&self.file)?)?)?;
        if !Figure::is_in(&document) {
            return Ok(Session::new(Rc::new(self.script(document, until)?)));
        }
        let mut figure = Figure::read(&document)?;
        for (pointer, value) in [("/seed", self.seed), ("/until", until.map(u64::from))] {
            if let Some(value) = value {
                figure.set.get_or_insert_default().insert(pointer.to_owned(), value.into());
            }
        }
        Session::of_figure(&figure).map_err(|problem| document.locate(problem))
    }

    fn script(&self, mut document: Document, until: Option<Seconds>) -> Result<Script, Problem> {
        let mut scenario = document.scenario()?;
        published::fill_in(&mut scenario);
        scenario.seed = self.seed.or(scenario.seed);
        scenario.until = until.or(scenario.until);
        // A flag's value is not on any line of the file.
        let is_from_flag = |path: &str| (path == "seed" && self.seed.is_some()) || (path == "until" && until.is_some());
        document.lines.retain(|(path, _)| !is_from_flag(path));
        document.checked(scenario)
    }
}
