//! From the text of one input to its documents. No error here repeats any of the text.

pub mod clipboard;
pub mod json;
mod paste;
mod quote;
mod seams;
mod terraform;
mod wrapped;
mod yaml;

use super::budget::Budget;
use super::{advice, events};
use crate::phrase::Phrase;
use crate::scenario::{Problem, read};
use crate::{say, text};
use paste::{Piece, Syntax};
use serde_json::Value;

pub enum Document {
    Data(Value),
    Terraform(hcl::Body),
    /// One of our own, as text that keeps its line numbers.
    Scenario(String),
}

#[derive(Clone)]
pub struct Unreadable {
    pub cause: Phrase,
    pub line: Option<u32>,
}

/// Web pages and chats indent with spaces that no parser takes for such.
fn cleaned(text: &str) -> String {
    without_colours(text).replace('\u{a0}', " ").replace(['\u{200b}', '\u{feff}'], "")
}

/// The lines on which a YAML document is taken to start, though nothing marks it.
pub fn unmarked_starts(text: &str) -> Vec<u32> {
    let text = cleaned(text);
    let pieces = paste::pieces(&text).unwrap_or_default();
    pieces.iter().filter(|piece| piece.is_unmarked).map(|piece| piece.offset + 1).collect()
}

/// A `.tf` file that a directory held. It is no paste, so whatever is not Terraform in it is a fault.
pub fn terraform_file(text: &str) -> Result<Vec<Document>, Unreadable> {
    match terraform::parse(&cleaned(text)) {
        Ok(body) => Ok(vec![Document::Terraform(body)]),
        Err(problem) => Err(Unreadable { cause: text::problem(&problem), line: problem.line }),
    }
}

pub fn documents(name: &str, text: &str, budget: &Budget) -> Result<Vec<Document>, Unreadable> {
    let text = cleaned(text);
    // A file of Terraform's own needs no cutting up, whatever its comments and heredocs hold.
    if [".tf", ".tfvars", ".hcl"].iter().any(|ending| name.ends_with(ending))
        && let Ok(body) = terraform::parse(&text)
    {
        return Ok(vec![Document::Terraform(body)]);
    }
    // In YAML, a message that goes on over several lines is the parser's to join.
    let text = if text.contains("message:") { text } else { wrapped::rejoined(&text) };
    let too_many = say!("import.too_many_documents", limit = paste::MOST_DOCUMENTS);
    let mut documents = Vec::new();
    for piece in paste::pieces(&text).ok_or(Unreadable { cause: too_many, line: None })? {
        documents.extend(parse(&piece, budget).map_err(|problem| {
            let problem = read::mention_damage(piece.text, problem);
            let problem = Problem { line: problem.line.map(|line| line + piece.offset), ..problem };
            let advice = advice::for_source(name, &text);
            let cause = match advice {
                // Where a program fails to be Terraform is of no interest.
                Some(advice) if is_program(name) => advice,
                _ => {
                    let advice = advice.unwrap_or(say!("import.advice_syntax"));
                    say!("import.unreadable", problem = text::problem(&problem), advice = advice)
                }
            };
            Unreadable { cause, line: problem.line }
        })?);
    }
    Ok(documents)
}

fn is_program(name: &str) -> bool {
    [".ts", ".js", ".mjs", ".py", ".go", ".cs", ".java"].iter().any(|ending| name.ends_with(ending))
}

/// A terminal's log keeps the escape sequences that `jq` and prompts colour it with.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit() || ";?".contains(c));
        text + rest.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest)
    })
}

fn is_scenario(value: &Value) -> bool {
    let has = |fields: &[&str]| fields.iter().any(|field| value.get(field).is_some());
    let lists_services = value["services"].is_array() && has(&["version"]);
    lists_services
        || value["taskDefinitions"].is_object()
        || (has(&["version"]) && has(&["instances", "actions", "until"]))
}

fn parse(piece: &Piece, budget: &Budget) -> Result<Vec<Document>, Problem> {
    let data = |value: Value| match is_scenario(&value) {
        true => Document::Scenario("\n".repeat(piece.offset as usize) + piece.text),
        false => Document::Data(inner_template(&value, budget).unwrap_or(value)),
    };
    Ok(match piece.syntax {
        Syntax::Json => vec![data(json::parse(piece.text)?)],
        Syntax::Yaml => {
            let values = yaml::parse(piece.text, budget).or_else(|problem| json_fields(piece.text).ok_or(problem))?;
            values.into_iter().map(data).collect()
        }
        Syntax::Hcl => vec![Document::Terraform(terraform::parse(piece.text)?)],
        Syntax::Prose if events::is_event(piece.text) => vec![Document::Data(piece.text.into())],
        Syntax::Prose => Vec::new(),
        Syntax::Leftover => {
            return Err(Problem { line: Some(1), ..say!("problem.json", detail = say!("json.trailing")).into() });
        }
    })
}

/// Some fields cut out of a JSON object.
fn json_fields(text: &str) -> Option<Vec<Value>> {
    let fields = Some(text.trim().trim_end_matches(',')).filter(|fields| fields.starts_with('"'))?;
    Some(vec![json::parse(&format!("{{{fields}\n}}")).ok()?])
}

/// The CloudFormation inside the output of `get-template`, or a Serverless Framework file.
fn inner_template(value: &Value, budget: &Budget) -> Option<Value> {
    match value.get("TemplateBody").or(value.get("resources").filter(|inner| inner.get("Resources").is_some()))? {
        Value::String(text) => yaml::parse(text, budget).ok()?.pop(),
        template => Some(template.clone()),
    }
}

/// Whether a Go or Jinja template has conditions or loops, which are passed over.
pub fn has_directives(text: &str) -> bool {
    ["{{", "{%"].iter().any(|open| text.match_indices(open).any(|(at, _)| json::directive(&text[at..]).is_some()))
}
