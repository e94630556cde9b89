//! JSON as people write it: comments and trailing commas are welcome.
//!
//! A parser of our own notes each field's line as it goes, and words its errors from the catalogue.

use super::Document;
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::{Path, Problem, limits};
use serde_json::{Map, Value};

pub fn looks_like(text: &str) -> bool {
    ["{", "[", "//", "/*"].iter().any(|start| text.trim_start().starts_with(start))
}

pub fn parse(text: &str) -> Result<Document, Problem> {
    let mut parser = Parser { rest: text.chars(), line: 1, column: 1, lines: Vec::new() };
    if parser.peek()?.is_none() {
        return Err(say!("problem.empty").into());
    }
    let root = parser.value(&Path::default(), 0)?;
    match parser.peek()? {
        None => Ok(Document { root, lines: parser.lines }),
        Some(_) => Err(parser.syntax(say!("json.trailing"))),
    }
}

struct Parser<'a> {
    rest: std::str::Chars<'a>,
    line: u32,
    column: u32,
    lines: Vec<(String, u32)>,
}

impl Parser<'_> {
    fn here(&self, cause: Phrase) -> Problem {
        Problem { line: Some(self.line), column: Some(self.column), ..cause.into() }
    }

    fn syntax(&self, detail: Phrase) -> Problem {
        self.here(say!("problem.json", detail = detail))
    }

    fn advance(&mut self) -> Option<char> {
        let next = self.rest.next()?;
        (self.line, self.column) = if next == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        Some(next)
    }

    fn at(&self, text: &str) -> bool {
        self.rest.as_str().starts_with(text)
    }

    /// The next character that is neither white space nor in a comment.
    fn peek(&mut self) -> Result<Option<char>, Problem> {
        loop {
            let next = self.rest.clone().next();
            if self.at("//") {
                while self.advance().is_some_and(|c| c != '\n') {}
            } else if self.at("/*") {
                let unclosed = self.syntax(say!("json.open_comment"));
                self.advance();
                self.advance();
                while self.advance().ok_or_else(|| unclosed.clone())? != '*' || !self.at("/") {}
                self.advance();
            } else if next.is_some_and(char::is_whitespace) {
                self.advance();
            } else {
                return Ok(next);
            }
        }
    }

    fn eat(&mut self, wanted: char) -> Result<bool, Problem> {
        Ok(self.peek()? == Some(wanted) && self.advance().is_some())
    }

    /// A run of the characters that a number, a keyword or an unquoted name can have.
    fn word(&mut self) -> String {
        let mut word = String::new();
        while self.rest.clone().next().is_some_and(|c| c.is_ascii_alphanumeric() || "+-._$".contains(c)) {
            word.extend(self.advance());
        }
        word
    }

    fn value(&mut self, path: &Path, depth: usize) -> Result<Value, Problem> {
        if depth > limits::NESTING {
            return Err(self.here(say!("limit.nesting", limit = limits::NESTING)));
        }
        match self.peek()? {
            Some('{') => self.entries(path, depth, '}'),
            Some('[') => self.entries(path, depth, ']'),
            Some('"' | '\'') => self.string().map(Value::String),
            _ => {
                let column = self.column;
                let word = self.word();
                match word.as_str() {
                    "null" => Ok(Value::Null),
                    "true" | "false" => Ok(Value::Bool(word == "true")),
                    // Digits stay as they were typed: the reader takes numbers from text, and `1.10` may be a name.
                    _ if word.trim_start_matches(['+', '-', '.']).starts_with(|c: char| c.is_ascii_digit()) => {
                        Ok(word.parse::<u64>().map_or_else(|_| word.into(), Value::from))
                    }
                    _ => Err(Problem { column: Some(column), ..self.syntax(say!("json.value")) }),
                }
            }
        }
    }

    /// An object or a list, whichever `close` ends.
    fn entries(&mut self, path: &Path, depth: usize, close: char) -> Result<Value, Problem> {
        let mut fields = Map::new();
        let mut items = Vec::new();
        let opened = self.line;
        self.advance();
        while !self.eat(close)? {
            if self.peek()?.is_none() {
                return Err(self.syntax(say!("json.unclosed", close = close.to_string(), line = opened.to_string())));
            }
            let line = self.line;
            let name = if close == '}' { Some(self.name()?) } else { None };
            let path = name.as_ref().map_or_else(|| path.item(items.len()), |name| path.field(name));
            self.lines.push((path.as_str().to_owned(), line));
            let value = self.value(&path, depth + 1)?;
            match name {
                None => items.push(value),
                Some(name) if !fields.contains_key(&name) => drop(fields.insert(name, value)),
                Some(_) => return Err(Problem { line: Some(line), ..path.problem(say!("problem.duplicate_field")) }),
            }
            // A missing comma is blamed on the line that lacks it, not on the next.
            let line = Some(self.line);
            let column = Some(self.column);
            if !self.eat(',')? && self.peek()?.is_some_and(|next| next != close) {
                return Err(Problem { line, column, ..self.syntax(say!("json.comma", close = close.to_string())) });
            }
        }
        Ok(if close == '}' { Value::Object(fields) } else { Value::Array(items) })
    }

    fn name(&mut self) -> Result<String, Problem> {
        let quoted = self.at("\"") || self.at("'");
        let name = if quoted { self.string()? } else { self.word() };
        if name.is_empty() && !quoted {
            return Err(self.syntax(say!("json.name")));
        }
        if self.eat(':')? { Ok(name) } else { Err(self.syntax(say!("json.colon"))) }
    }

    fn string(&mut self) -> Result<String, Problem> {
        let line = Some(self.line);
        let column = Some(self.column);
        let quote = self.advance();
        let mut text = String::new();
        loop {
            match self.advance() {
                None | Some('\n') => return Err(Problem { line, column, ..self.syntax(say!("json.open_quote")) }),
                next if next == quote => return Ok(text),
                Some('\\') => text.push(self.escape().ok_or_else(|| self.syntax(say!("json.escape")))?),
                Some(next) => text.push(next),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        Some(match self.advance()? {
            'b' => '\u{8}',
            'f' => '\u{c}',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => {
                let first = self.code_unit()?;
                let paired =
                    (0xD800..0xDC00).contains(&first) && (self.advance(), self.advance()) == (Some('\\'), Some('u'));
                let second = if paired { self.code_unit() } else { None };
                char::decode_utf16([first].into_iter().chain(second)).next()?.ok()?
            }
            same @ ('"' | '\'' | '\\' | '/') => same,
            _ => return None,
        })
    }

    fn code_unit(&mut self) -> Option<u16> {
        (0..4).try_fold(0, |unit, _| Some(unit << 4 | self.advance()?.to_digit(16)? as u16))
    }
}
