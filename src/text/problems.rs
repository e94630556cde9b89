//! An error or a warning with its place.

use crate::phrase::Phrase;
use crate::say;
use crate::scenario::Problem;

pub fn problem(problem: &Problem) -> Phrase {
    let cause = problem.cause.clone();
    match (problem.path.as_str(), problem.line, problem.column) {
        ("", None, _) => cause,
        ("", Some(line), None) => say!("problem.at_line", line = line.to_string(), cause = cause),
        ("", Some(line), Some(column)) => {
            say!("problem.at_column", line = line.to_string(), column = column.to_string(), cause = cause)
        }
        (path, None, _) => say!("problem.at_path", path = path, cause = cause),
        (path, Some(line), _) => say!("problem.at_path_and_line", path = path, line = line.to_string(), cause = cause),
    }
}
