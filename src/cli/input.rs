//! Finds and reads the scenario that a command names.

use super::Failure;
use crate::say;
use crate::scenario::{Problem, Script, Seconds, builtin, limits, read};
use crate::text;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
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
        let name = if self.is_stdin() { "standard input".to_owned() } else { self.file.display().to_string() };
        self.script(until).map(Rc::new).map_err(|problem| Failure::Input(name, text::problem(&problem)))
    }

    fn is_stdin(&self) -> bool {
        self.file.as_os_str() == "-"
    }

    fn script(&self, until: Option<Seconds>) -> Result<Script, Problem> {
        let bytes = self.bytes().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => say!("problem.no_file"),
            _ => say!("problem.unreadable", detail = error.to_string()),
        })?;
        let mut document = read::any(&read::decode(&bytes)?)?;
        let mut scenario = document.scenario()?;
        (scenario.seed, scenario.until) = (self.seed.or(scenario.seed), until.or(scenario.until));
        // A flag's value is not on any line of the file.
        document
            .lines
            .retain(|(path, _)| !(path == "seed" && self.seed.is_some() || path == "until" && until.is_some()));
        document.checked(scenario)
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> = match self.file.to_str().and_then(builtin::find) {
            _ if self.is_stdin() => Box::new(io::stdin()),
            Some(built_in) if !self.file.is_file() => Box::new(built_in.text.as_bytes()),
            _ => Box::new(File::open(&self.file)?),
        };
        let mut bytes = Vec::new();
        source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
