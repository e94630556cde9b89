//! JSON, and JSON that is still a template.

use crate::import::unknown;
use crate::scenario::read::json;
use crate::scenario::{Path, Problem};
use serde_json::Value;

const DIRECTIVES: [&str; 6] = ["if", "else", "end", "range", "with", "define"];

pub fn parse(text: &str) -> Result<Value, Problem> {
    // The strict parser goes first: like AWS's tools, it takes a repeated key, and a plan's deep nesting.
    serde_json::from_str(text).or_else(|_| {
        let text = quote_placeholders(text);
        let lenient = |_| json::parse(&text).map(|document| document.root);
        // A path is made of the user's keys, which an error must not repeat.
        serde_json::from_str(&text).or_else(lenient).map_err(|problem| Problem { path: Path::default(), ..problem })
    })
}

/// The length of the `{{ if }}`, `{% for %}` or `%{ endif }` that `text` starts with.
pub fn directive(text: &str) -> Option<usize> {
    let until = |close: &str| {
        let line = text.char_indices().take(unknown::LONGEST_PLACEHOLDER).take_while(|&(_, c)| c != '\n');
        line.map(|(at, _)| at).find(|&at| text[at..].starts_with(close)).map(|at| at + close.len())
    };
    match text.get(..2)? {
        "{%" => until("%}"),
        "%{" => until("}"),
        "{{" => {
            let (length, inside) = unknown::placeholder(text)?;
            let word = inside.trim_matches(['-', ' ']).split(' ').next()?;
            DIRECTIVES.contains(&word).then_some(length)
        }
        _ => None,
    }
}

/// A placeholder that stands outside any string, with its length and its mark.
fn bare_placeholder(text: &str) -> Option<(usize, String)> {
    if let Some(length) = unknown::starts_mark(text) {
        return Some((length, text[..length].to_owned()));
    }
    let (length, inside) = unknown::placeholder(text).or_else(|| {
        let name = text.strip_prefix(['$', '<'])?;
        let length = name.find(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).filter(|&at| at > 0)?;
        Some((1 + length + usize::from(name[length..].starts_with('>')), &name[..length]))
    })?;
    Some((length, unknown::mark_placeholder(inside)))
}

/// Makes each placeholder a string, or part of one. Lines keep their numbers.
fn quote_placeholders(text: &str) -> String {
    let mut out = String::new();
    let mut rest = text;
    let mut quoted = false;
    let mut brackets = Vec::new();
    let mut last = ' ';
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        if quoted {
            match unknown::placeholder(rest).filter(|(_, inside)| has_inner_quotes(inside)) {
                Some((whole, inside)) => {
                    out.push_str(&unknown::mark_placeholder(inside));
                    length = whole;
                }
                None => {
                    length += rest[length..].chars().next().filter(|_| next == '\\').map_or(0, char::len_utf8);
                    quoted = next != '"' && next != '\n';
                    out.push_str(&rest[..length]);
                }
            }
        } else if let Some(whole) = directive(rest) {
            length = whole;
        } else if let Some((whole, mark)) = bare_placeholder(rest) {
            length = whole;
            let after = rest[whole..].trim_start();
            let starts_entry = "[{,".contains(last);
            if last == ':' || after.starts_with(':') || (starts_entry && brackets.last() == Some(&'[')) {
                out.push_str(&format!("\"{mark}\""));
                out.push_str(if after.starts_with(['{', '"']) { "," } else { "" });
                last = '"';
            } else if starts_entry && rest[whole..].starts_with(',') {
                // It stands for more fields, which cannot be known.
                length += 1;
            }
        } else {
            match next {
                '{' | '[' => brackets.push(next),
                '}' | ']' => drop(brackets.pop()),
                '/' if rest.starts_with("//") => length = rest.find('\n').unwrap_or(rest.len()),
                _ => quoted = next == '"',
            }
            last = if next.is_whitespace() || next == '/' { last } else { next };
            out.push_str(&rest[..length]);
        }
        rest = &rest[length..];
    }
    out
}

/// As in `"{{ env "TAG" }}"`, where the quotes do not end the string.
fn has_inner_quotes(inside: &str) -> bool {
    let quotes = inside.matches('"').count();
    quotes > 0 && quotes.is_multiple_of(2) && !inside.contains("\":")
}
