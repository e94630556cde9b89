//! YAML as CloudFormation writes it. The scenario's reader drops tags, so this one builds values from the parser's
//! events, and spells `!Ref x` out as `{"Ref": "x"}`.

use super::json::directive;
use crate::import::budget::{self, Budget};
use crate::import::unknown;
use crate::say;
use crate::scenario::Problem;
use crate::scenario::read::unclosed_quote;
use serde_json::{Map, Value, json};
use serde_saphyr::granit_parser::{Event, Marker, Parser, ScalarStyle, Tag};
use std::collections::BTreeMap;

const NESTING: usize = 64;

/// A list or a mapping that is still being read. A mapping's keys and values take turns.
struct Open {
    items: Vec<Value>,
    anchor: usize,
    function: Option<String>,
}

pub fn parse(text: &str, budget: &Budget) -> Result<Vec<Value>, Problem> {
    let text = without_templating(text);
    let mut documents = Vec::new();
    let mut open = Vec::<Open>::new();
    let mut anchors = BTreeMap::<usize, Value>::new();
    for event in Parser::new_from_str(&text) {
        let (event, span) = event.map_err(|error| match unclosed_quote(&text, error.marker().line() as u32) {
            Some(place) => super::quote::problem_at(place, say!("problem.yaml", detail = say!("json.open_quote"))),
            None => at(error.marker(), say!("problem.yaml", detail = error.info()).into()),
        })?;
        let is_list = matches!(event, Event::SequenceEnd { .. });
        let (value, anchor, function) = match event {
            Event::SequenceStart { anchor_id, tag, .. } | Event::MappingStart { anchor_id, tag, .. } => {
                if open.len() >= NESTING {
                    return Err(at(&span.start, say!("limit.nesting", limit = NESTING).into()));
                }
                open.push(Open { items: Vec::new(), anchor: anchor_id, function: function(tag.as_deref()) });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Open { items, anchor, function }) = open.pop() else { continue };
                (if is_list { items.into() } else { mapping(items) }, anchor, function)
            }
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                (scalar(&value, style), anchor_id, function(tag.as_deref()))
            }
            Event::Alias { anchor_id, .. } => {
                (budget.spend(|| anchors.get(&anchor_id).cloned().unwrap_or_default()), 0, None)
            }
            _ => continue,
        };
        let value = match function {
            Some(function) => json!({ function: value }),
            None => value,
        };
        if anchor > 0 {
            budget.charge(budget::weight(&value));
            anchors.insert(anchor, value.clone());
        }
        open.last_mut().map_or(&mut documents, |parent| &mut parent.items).push(value);
    }
    Ok(documents)
}

fn at(marker: &Marker, problem: Problem) -> Problem {
    Problem { line: Some(marker.line() as u32), column: Some(marker.col() as u32 + 1), ..problem }
}

/// Go and Jinja templates are not YAML until they are rendered.
fn without_templating(text: &str) -> String {
    let lines = text.lines().map(|line| if directive(line.trim_start()).is_some() { "" } else { line });
    let text = lines.collect::<Vec<_>>().join("\n");
    unknown::mark_placeholders(&text, |rest| ["{{", "${{", "@@", "<%=", "%%"].iter().any(|open| rest.starts_with(open)))
}

fn function(tag: Option<&Tag>) -> Option<String> {
    let name = tag.filter(|tag| tag.handle() == "!")?.suffix();
    Some(if ["Ref", "Condition"].contains(&name) { name.to_owned() } else { format!("Fn::{name}") })
}

/// Numbers and flags stay text, as every setting is read from text anyway.
fn scalar(text: &str, style: ScalarStyle) -> Value {
    match text {
        "" | "~" | "null" | "Null" | "NULL" if matches!(style, ScalarStyle::Plain { .. }) => Value::Null,
        "True" | "TRUE" | "False" | "FALSE" if matches!(style, ScalarStyle::Plain { .. }) => text.to_lowercase().into(),
        _ => text.into(),
    }
}

fn mapping(items: Vec<Value>) -> Value {
    let mut fields = Map::new();
    let mut items = items.into_iter();
    while let (Some(key), Some(value)) = (items.next(), items.next()) {
        match key {
            Value::String(key) if key == "<<" => {
                let merged = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
                for (key, value) in merged.iter().filter_map(Value::as_object).flatten() {
                    fields.entry(key).or_insert_with(|| value.clone());
                }
            }
            Value::String(key) => drop(fields.insert(key, value)),
            _ => {}
        }
    }
    fields.into()
}
