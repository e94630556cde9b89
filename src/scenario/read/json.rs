//! JSON as people write it: comments and trailing commas are welcome.

use super::Document;
use crate::say;
use crate::scenario::{Path, Problem, limits};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};
use serde_json::{Map, Value};

pub fn looks_like(text: &str) -> bool {
    ["{", "[", "//", "/*"].iter().any(|start| text.trim_start().starts_with(start))
}

pub fn parse(text: &str) -> Result<Document, Problem> {
    // A missing comma is more likely a slip than a style, and `[1 000]` must not become two numbers.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| {
        let cause = match error.kind() {
            ParseErrorKind::NestingDepthExceeded => say!("limit.nesting", limit = limits::NESTING),
            kind => say!("problem.json", detail = kind.to_string()),
        };
        Problem { line: Some(error.line_display() as u32), column: Some(error.column_display() as u32), ..cause.into() }
    })?;
    let root = parsed.value.ok_or_else(|| Problem::from(say!("problem.empty")))?;
    let mut walk = Walk { text, offset: 0, line: 1, lines: Vec::new() };
    Ok(Document { root: walk.value(root, &Path::default(), 0)?, lines: walk.lines })
}

struct Walk<'a> {
    text: &'a str,
    /// `line` is the line of this offset. The walk only moves forward.
    offset: usize,
    line: u32,
    lines: Vec<(String, u32)>,
}

impl Walk<'_> {
    fn mark(&mut self, path: &Path, offset: usize) {
        self.line += self.text.as_bytes()[self.offset..offset].iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.offset = offset;
        self.lines.push((path.as_str().to_owned(), self.line));
    }

    fn value(&mut self, node: ast::Value, path: &Path, depth: usize) -> Result<Value, Problem> {
        if depth > limits::NESTING {
            return Err(Problem { line: Some(self.line), ..say!("limit.nesting", limit = limits::NESTING).into() });
        }
        Ok(match node {
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(literal) => literal.value.into(),
            ast::Value::StringLit(literal) => literal.value.into(),
            // Numbers stay as they were typed: the reader takes them from text anyway, and `1.10` may be a name.
            ast::Value::NumberLit(literal) => {
                literal.value.parse::<u64>().map_or_else(|_| literal.value.into(), Value::from)
            }
            ast::Value::Array(array) => {
                let mut items = Vec::new();
                for element in array.elements {
                    let path = path.item(items.len());
                    self.mark(&path, element.start());
                    items.push(self.value(element, &path, depth + 1)?);
                }
                items.into()
            }
            ast::Value::Object(object) => {
                let mut fields = Map::new();
                for property in object.properties {
                    let name = property.name.into_string();
                    let path = path.field(&name);
                    self.mark(&path, property.range.start);
                    if fields.contains_key(&name) {
                        return Err(Problem { line: Some(self.line), ..path.problem(say!("problem.duplicate_field")) });
                    }
                    fields.insert(name, self.value(property.value, &path, depth + 1)?);
                }
                fields.into()
            }
        })
    }
}
