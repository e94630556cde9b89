//! HCL, as leniently as Terraform itself reads it.

use super::quote::{self, problem_at};
use crate::say;
use crate::scenario::Problem;

/// Each one costs another parse.
const MOST_REPEATED_KEYS: usize = 16;

/// What does not parse is tried again with two things put right: spaces after a heredoc's marker, which a terminal's
/// copy adds, and the quotes that Terraform 0.11 allowed round an attribute's name.
pub fn parse(text: &str) -> Result<hcl::Body, Problem> {
    let unquoted = |line: &str| {
        let (name, rest) = line.trim_start().strip_prefix('"')?.split_once('"')?;
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let start = if name.starts_with(char::is_alphabetic) { "" } else { "_" };
        rest.trim_start().starts_with("= ").then(|| format!("{start}{name}{rest}"))
    };
    with_repeated_keys(text).or_else(|error| {
        let lines: Vec<String> =
            text.lines().map(str::trim_end).map(|line| unquoted(line).unwrap_or(line.to_owned())).collect();
        with_repeated_keys(&(lines.join("\n") + "\n")).map_err(|_| problem(text, error))
    })
}

/// Terraform lets the last of an object's repeated keys win, and the parser refuses them. In brackets, a key is the
/// same to Terraform and another to the parser.
fn with_repeated_keys(text: &str) -> Result<hcl::Body, hcl::Error> {
    let mut text = text.to_owned();
    for _ in 0..MOST_REPEATED_KEYS {
        let start = match hcl::parse(&text) {
            Err(hcl::Error::Parse(error)) if error.message().contains("redefined object key") => {
                error.location().offset()
            }
            other => return other,
        };
        let Some(key) = text.get(start..).and_then(key_at) else { break };
        let bracketed = if key.starts_with(['"', '(']) { format!("({key})") } else { format!("(\"{key}\")") };
        text.replace_range(start..start + key.len(), &bracketed);
    }
    hcl::parse(&text)
}

fn key_at(text: &str) -> Option<&str> {
    let mut is_quoted = false;
    let end = text.find(|c| {
        is_quoted ^= c == '"';
        !is_quoted && "=:".contains(c)
    })?;
    Some(text[..end].trim_end())
}

fn problem(text: &str, error: hcl::Error) -> Problem {
    // The error's own display quotes the line, which may hold a secret.
    let hcl::Error::Parse(error) = error else { return say!("import.hcl", detail = "?").into() };
    let line = error.location().line() as u32;
    let column = error.location().column() as u32;
    if let Some(place) = quote::unclosed(text).filter(|&(opened, _)| opened <= line) {
        return problem_at(place, say!("import.hcl", detail = say!("json.open_quote")));
    }
    problem_at((line, column), say!("import.hcl", detail = error.message()))
}
