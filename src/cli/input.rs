//! Finds and reads the scenario that a command names.

use super::Failure;
use crate::playback::{Command, Session};
use crate::say;
use crate::scenario::read::Document;
use crate::scenario::{Problem, Script, Seconds, builtin, limits, read};
use crate::text;
use crate::timeline::Moment;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(clap::Args)]
pub(super) struct Source {
    /// A scenario in JSON or YAML, the id of a built-in one, or - for standard input
    file: PathBuf,
    /// The seed, instead of the scenario's own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Source {
    pub fn read(&self, until: Option<Seconds>) -> Result<Rc<Script>, Failure> {
        self.script(until).map(Rc::new).map_err(|problem| self.blame(&problem))
    }

    pub fn blame(&self, problem: &Problem) -> Failure {
        let name = if self.is_stdin() { "standard input".to_owned() } else { self.file.display().to_string() };
        Failure::Input(name, text::problem(problem))
    }

    /// A session that stands at the end of second `at`, or else where the scenario opens.
    pub fn session_at(&self, script: Rc<Script>, at: Option<Seconds>) -> Result<Session, Failure> {
        let most = script.horizon();
        let mut session = Session::new(script);
        if let Some(found) = at.filter(|&at| at > most) {
            return Err(Failure::Input(
                "--at".to_owned(),
                say!("problem.range", found = found, least = 0u32, most = most),
            ));
        }
        let moment = at.map_or(session.opening(), Moment::end_of);
        session.command(Command::Seek(moment)).map_err(|problem| self.blame(&problem))?;
        session.settle();
        Ok(session)
    }

    fn is_stdin(&self) -> bool {
        self.file.as_os_str() == "-"
    }

    fn script(&self, until: Option<Seconds>) -> Result<Script, Problem> {
        let mut document = match self.file.to_str().and_then(builtin::find) {
            Some(built_in) if !self.file.is_file() => read::any(built_in.text),
            _ => read_document(&self.file),
        }?;
        let mut scenario = document.scenario()?;
        (scenario.seed, scenario.until) = (self.seed.or(scenario.seed), until.or(scenario.until));
        // A flag's value is not on any line of the file.
        document
            .lines
            .retain(|(path, _)| !(path == "seed" && self.seed.is_some() || path == "until" && until.is_some()));
        document.checked(scenario)
    }
}

/// A JSON or YAML file, or standard input for `-`.
pub(super) fn read_document(path: &Path) -> Result<Document, Problem> {
    let bytes = read_bytes(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => say!("problem.no_file"),
        _ => say!("problem.unreadable", detail = error.to_string()),
    })?;
    read::any(&read::decode(&bytes)?)
}

/// Stops just past the limit on a file's size, which is enough to refuse it.
pub(super) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path.as_os_str() == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
