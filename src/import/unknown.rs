//! Values that a file does not settle. They travel inside ordinary JSON, so that they survive being joined into a
//! name, or encoded and decoded again, as templates do.

use serde_json::{Value, json};

// Private-use characters, which no ECS name can hold.
const OPEN: char = '\u{e000}';
const CLOSE: char = '\u{e001}';
const DEFAULT: char = '\u{e002}';
const GUESS: &str = "\u{e000}guess";
const DOUBT: &str = "\u{e000}doubt";
const SET: &str = "\u{e000}set";

/// In place of a variable's name: the value is a module's own default.
pub const USUAL: &str = ":usual";
/// In place of a variable's name: the value is ours, as the sources disagree or are silent.
pub const ASSUMED: &str = ":assumed";
/// In place of a variable's name: the tool itself would stop here.
pub const ERROR: &str = ":error";
/// What a CloudFormation parameter's name starts with, to keep it apart from a resource's.
pub const PARAMETER: &str = "parameter:";

/// How templating tools open and close a placeholder.
const DELIMITERS: [(&str, &str); 9] = [
    ("${{", "}}"),
    ("{{", "}}"),
    ("${", "}"),
    ("#{", "}"),
    ("$(", ")"),
    ("<%=", "%>"),
    ("@@", "@@"),
    ("__", "__"),
    ("%%", "%%"),
];
pub const LONGEST_PLACEHOLDER: usize = 300;
const LONGEST_NAME: usize = 400;

/// Text that stands for the variable or resource of this name.
pub fn mark(name: &str) -> String {
    let name: String =
        name.chars().filter(|&c| c.is_alphanumeric() || "._-:[]/".contains(c)).take(LONGEST_NAME).collect();
    format!("{OPEN}{name}{CLOSE}")
}

pub fn value(name: &str) -> Value {
    mark(name).into()
}

/// The name of something in one Terraform root or CloudFormation stack.
pub fn scoped(scope: usize, name: &str) -> String {
    format!("{scope}/{name}")
}

pub fn unscoped(name: &str) -> &str {
    name.split_once('/').filter(|(scope, _)| scope.parse::<usize>().is_ok()).map_or(name, |(_, name)| name)
}

/// A name as its author wrote it.
pub fn shown(name: &str) -> String {
    let name = unscoped(name).trim_start_matches(PARAMETER);
    if name.starts_with(':') { String::new() } else { name.replace("[]", "").replace('[', ".").replace(']', "") }
}

/// A list whose items are also its keys, as Terraform's sets are.
pub fn set(items: Vec<Value>) -> Value {
    json!({ SET: items })
}

pub fn is_set(value: &Value) -> bool {
    value.get(SET).is_some() || value.get(GUESS).is_some_and(is_set)
}

pub fn usual(value: impl Into<Value>) -> Value {
    guess(value.into(), USUAL)
}

/// Whether it, or anything inside it, has a doubt for which `is_wanted` holds.
pub fn holds(value: &Value, is_wanted: fn(&str) -> bool) -> bool {
    let (inner, doubt) = unwrap(value);
    doubt.is_some_and(is_wanted)
        || match inner {
            Value::String(text) => names(text).any(is_wanted),
            Value::Array(items) => items.iter().any(|item| holds(item, is_wanted)),
            Value::Object(fields) => {
                fields.iter().any(|(key, field)| names(key).any(is_wanted) || holds(field, is_wanted))
            }
            _ => false,
        }
}

pub fn is_certain(value: &Value) -> bool {
    !holds(value, |_| true)
}

/// A value that holds only if `doubt` turns out one way.
pub fn guess(value: Value, doubt: &str) -> Value {
    json!({ GUESS: value, DOUBT: doubt })
}

/// The value, as a guess if there is a doubt.
pub fn doubted(value: Value, doubt: Option<&str>) -> Value {
    match doubt {
        Some(doubt) => guess(value, doubt),
        None => value,
    }
}

/// What comes of values that are not all known. It is named after the first unknown among them, if there is one.
pub fn made_from(values: &[Value], otherwise: &str) -> Value {
    let mut doubts = values.iter().filter_map(doubt);
    value(doubts.clone().find(|name| *name == ERROR).or(doubts.next()).unwrap_or(otherwise))
}

/// One side of a condition that cannot be decided: the first, unless it is empty.
pub fn either(first: Value, second: Value, doubt: &str) -> Value {
    let empty = first.is_null() || first.as_array().is_some_and(Vec::is_empty) || whole(&first) == Some(ERROR);
    if first == second { first } else { guess(if empty { second } else { first }, doubt) }
}

/// The value under any guesses, and the outermost doubt.
pub fn unwrap(value: &Value) -> (&Value, Option<&str>) {
    match value.get(GUESS) {
        Some(inner) => (unwrap(inner).0, value[DOUBT].as_str()),
        None => (value.get(SET).unwrap_or(value), None),
    }
}

/// Why a value cannot be relied on, if it cannot. What is inside a list or an object is not looked at.
pub fn doubt(value: &Value) -> Option<&str> {
    let (value, doubt) = unwrap(value);
    doubt.or_else(|| names(value.as_str()?).next())
}

/// The length of the mark that `text` starts with.
pub fn starts_mark(text: &str) -> Option<usize> {
    let inside = text.strip_prefix(OPEN)?;
    let rest = inside[inside.find([OPEN, CLOSE])?..].strip_prefix(CLOSE)?;
    Some(text.len() - rest.len())
}

/// The name of a value that is unknown as a whole, and not just in part.
pub fn whole(value: &Value) -> Option<&str> {
    let text = value.as_str().filter(|text| starts_mark(text) == Some(text.len()))?;
    names(text).next()
}

/// The names marked in a text.
pub fn names(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(OPEN).skip(1).filter_map(|rest| rest.split([CLOSE, DEFAULT]).next())
}

/// The number that a placeholder falls back on, as in `${COUNT:-2}`.
pub fn fallback(text: &str) -> Option<&str> {
    text.strip_prefix(OPEN)?.strip_suffix(CLOSE)?.split_once(DEFAULT).map(|(_, number)| number)
}

/// The text with its unknown parts left out.
pub fn known_part(text: &str) -> String {
    text.split(OPEN).map(|part| part.split_once(CLOSE).map_or(part, |(_, after)| after)).collect()
}

/// The length and the inside of the placeholder that `text` starts with.
pub fn placeholder(text: &str) -> Option<(usize, &str)> {
    let (open, close) = DELIMITERS.into_iter().find(|(open, _)| text.starts_with(open))?;
    let rest = &text[open.len()..];
    let mut depth = 0;
    for (at, c) in rest.char_indices().take(LONGEST_PLACEHOLDER).take_while(|&(_, c)| c != '\n') {
        if depth == 0 && rest[at..].starts_with(close) {
            return Some((open.len() + at + close.len(), &rest[..at]));
        }
        depth += i32::from(c == '{') - i32::from(c == '}');
    }
    None
}

/// The mark for what stands inside a placeholder. It keeps the variable's name and a numeric default, and no more.
pub fn mark_placeholder(inside: &str) -> String {
    let inside = inside.replace(":-", " ");
    let words = inside.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
    let mut words = words.filter(|word| !["", "-", "env", "must_env", "default", "or"].contains(word));
    let mut marked = mark(words.next().unwrap_or_default());
    if let Some(number) = words.next().filter(|word| word.parse::<u32>().is_ok()) {
        marked.insert_str(marked.len() - CLOSE.len_utf8(), &format!("{DEFAULT}{number}"));
    }
    marked
}

/// Marks every placeholder that `wanted` accepts, given the text from its start on.
pub fn mark_placeholders(text: &str, wanted: impl Fn(&str) -> bool) -> String {
    let mut marked = String::new();
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let length = starts_mark(rest).unwrap_or(next.len_utf8());
        match placeholder(rest) {
            Some((length, inside)) if wanted(rest) => {
                marked.push_str(&mark_placeholder(inside));
                rest = &rest[length..];
            }
            _ => {
                marked.push_str(&rest[..length]);
                rest = &rest[length..];
            }
        }
    }
    marked
}

/// A setting's text with all that is left to fill in marked: `${X}`, `{{ X }}`, `<X>`, `$X`, `REPLACE_ME` and the like.
pub fn marked(text: &str) -> String {
    let text = text.trim();
    let whole = [("<", ">"), ("%", "%"), ("{", "}"), ("$", "")]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .or(["REPLACE_ME", "CHANGE_ME", "CHANGEME"].into_iter().find(|word| text.contains(word)));
    match whole {
        Some(inside) if placeholder(text).is_none() => mark_placeholder(inside),
        _ => mark_placeholders(text, |_| true),
    }
}
