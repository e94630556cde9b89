//! From bytes to a checked [`Script`]: decode, parse, give types, validate.
//!
//! Nothing but [`any`] refers to [`yaml`], so a binary that does not call it is spared the YAML parser's weight.

mod decode;
pub mod json;
mod lenient;
pub mod yaml;

pub use decode::decode;
pub use lenient::nearest;

use super::{Path, Problem, Scenario, Script, VERSION};
use crate::say;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Parsed text, with the line on which each field stands.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Document {
    pub root: Value,
    pub lines: Vec<(String, u32)>,
}

/// Parses JSON or YAML, whichever the text is.
pub fn any(text: &str) -> Result<Document, Problem> {
    if json::looks_like(text) { json::parse(text) } else { yaml::parse(text).map_err(Problem::from) }
}

/// Reads a scenario file in any accepted encoding and syntax.
pub fn file(bytes: &[u8]) -> Result<Script, Problem> {
    any(&decode(bytes)?)?.script()
}

impl From<Value> for Document {
    fn from(root: Value) -> Self {
        Self { root, lines: Vec::new() }
    }
}

impl Document {
    pub fn script(&self) -> Result<Script, Problem> {
        self.checked(self.scenario()?)
    }

    /// The scenario as typed, not yet validated.
    pub fn scenario(&self) -> Result<Scenario, Problem> {
        // First, so that a file from a later release is not reported for its unknown fields.
        if let Some(version) = self.root.get("version") {
            let path = Path::default().field("version");
            let found: u32 = lenient::from_value(version, &path).map_err(|problem| self.locate(problem))?;
            if found != VERSION {
                return Err(self.locate(path.problem(say!("problem.version", found = found, known = VERSION))));
            }
        }
        self.typed()
    }

    /// Validates a scenario that came from this document, so that problems get its line numbers.
    pub fn checked(&self, scenario: Scenario) -> Result<Script, Problem> {
        let mut script = Script::new(scenario).map_err(|problem| self.locate(problem))?;
        script.warnings = script.warnings.drain(..).map(|warning| self.locate(warning)).collect();
        Ok(script)
    }

    pub fn typed<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        lenient::from_value(&self.root, &Path::default()).map_err(|problem| self.locate(problem))
    }

    /// Adds the line of the problem's field or, if that is missing, of the nearest field around it.
    pub fn locate(&self, mut problem: Problem) -> Problem {
        let encloses = |outer: &str| {
            let rest = problem.path.as_str().strip_prefix(outer);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        let nearest = self.lines.iter().filter(|(path, _)| encloses(path)).max_by_key(|(path, _)| path.len());
        problem.line = nearest.map(|&(_, line)| line);
        problem
    }
}
