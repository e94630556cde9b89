//! From the text of one input to its documents. No error here repeats any of the text.

pub mod json;
mod paste;
mod yaml;

use super::budget::Budget;
use super::events;
use crate::phrase::Phrase;
use crate::scenario::Problem;
use crate::{say, text};
use paste::{Piece, Syntax};
use serde_json::Value;

pub enum Document {
    Data(Value),
    Terraform(hcl::Body),
    /// One of our own, as text that keeps its line numbers.
    Scenario(String),
}

pub fn documents(name: &str, text: &str, budget: &Budget) -> Result<Vec<Document>, Phrase> {
    // Web pages and chats indent with spaces that no parser takes for such.
    let text = without_colours(text).replace('\u{a0}', " ").replace(['\u{200b}', '\u{feff}'], "");
    let mut documents = Vec::new();
    for piece in paste::pieces(&text).ok_or(say!("import.too_many_documents", limit = paste::MOST_DOCUMENTS))? {
        documents.extend(parse(&piece, budget).map_err(|problem| {
            let problem = Problem { line: problem.line.map(|line| line + piece.offset), ..problem };
            let advice = advice(name, &text).unwrap_or(say!("import.advice_syntax"));
            say!("import.unreadable", problem = text::problem(&problem), advice = advice)
        })?);
    }
    Ok(documents)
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

/// Why a text that reads well may hold nothing.
pub fn why_empty(text: &str) -> Option<Phrase> {
    if text.contains("failures") && text.contains("MISSING") {
        Some(say!("import.advice_missing"))
    } else {
        (text.contains("aws ecs ") && !text.contains("\":")).then(|| say!("import.advice_command"))
    }
}

/// What to do with a kind of file that has to go through its own tool first.
pub fn advice(name: &str, text: &str) -> Option<Phrase> {
    let has = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    let binds = |line: &str| line.trim_start().starts_with("local ") && line.contains('=');
    if name.ends_with("sonnet") || text.lines().any(binds) || has(&["std.native(", "std.extVar(", ".libsonnet"]) {
        Some(say!("import.advice_jsonnet"))
    } else if has(&["will perform the following actions", "+ resource \"", "~ resource \""]) {
        Some(say!("import.advice_plan"))
    } else if has(&["aws-cdk-lib", "aws_cdk", "@aws-cdk/", "new ecs."]) {
        Some(say!("import.advice_cdk"))
    } else if has(&["type: Load Balanced Web Service", "type: Backend Service", "type: Worker Service"]) {
        Some(say!("import.advice_copilot"))
    } else if has(&["datetime.datetime(", "'ResponseMetadata'"]) {
        Some(say!("import.advice_python"))
    } else if text.contains('{') && text.lines().any(|line| ["...", "…"].contains(&line.trim().trim_end_matches(',')))
    {
        Some(say!("import.advice_cut"))
    } else if has(&["“", "”"]) {
        Some(say!("import.advice_quotes"))
    } else {
        None
    }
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
        Syntax::Hcl => vec![Document::Terraform(terraform(piece.text)?)],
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

/// Terraform 0.11 let a block's attribute have its name in quotes, as tags often did. Those are read as plain names.
fn terraform(text: &str) -> Result<hcl::Body, Problem> {
    let unquoted = |line: &str| {
        let (name, rest) = line.trim_start().strip_prefix('"')?.split_once('"')?;
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let start = if name.starts_with(char::is_alphabetic) { "" } else { "_" };
        rest.trim_start().starts_with("= ").then(|| format!("{start}{name}{rest}"))
    };
    hcl::parse(text).or_else(|error| {
        let lines: Vec<String> = text.lines().map(|line| unquoted(line).unwrap_or(line.to_owned())).collect();
        hcl::parse(&lines.join("\n")).map_err(|_| hcl_problem(error))
    })
}

fn hcl_problem(error: hcl::Error) -> Problem {
    // The error's own display quotes the line, which may hold a secret.
    let hcl::Error::Parse(error) = error else { return say!("import.hcl", detail = "?").into() };
    let (line, column) = (error.location().line() as u32, error.location().column() as u32);
    Problem { line: Some(line), column: Some(column), ..say!("import.hcl", detail = error.message()).into() }
}

/// Whether a Go or Jinja template has conditions or loops, which are passed over.
pub fn has_directives(text: &str) -> bool {
    ["{{", "{%"].iter().any(|open| text.match_indices(open).any(|(at, _)| json::directive(&text[at..]).is_some()))
}
