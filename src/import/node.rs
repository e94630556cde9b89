//! Looks into a parsed file without minding its spelling, so that one reader serves the API, CloudFormation and
//! Terraform: `desiredCount` also finds `DesiredCount` and `desired_count`.

use super::kind::Kind;
use super::unknown;
use crate::scenario::read::DAMAGE;
use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub value: &'a Value,
    /// The condition that it, or something around it, depends on.
    doubt: Option<&'a str>,
}

/// What a file says about one setting.
#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    Absent,
    Known(Value),
    Unresolved {
        variable: String,
        guess: Option<Value>,
    },
    /// It is there, and is not of the right kind.
    Invalid,
    /// It has bytes of another encoding.
    Damaged,
}

fn same_key(one: &str, other: &str) -> bool {
    let letters = |key| str::bytes(key).filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    letters(one).eq(letters(other))
}

impl<'a> Node<'a> {
    pub fn new(value: &'a Value) -> Self {
        let (value, doubt) = unknown::unwrap(value);
        Self { value, doubt }
    }

    pub fn absent() -> Self {
        Self::new(&Value::Null)
    }

    fn inner(self, value: &'a Value) -> Self {
        let inner = Self::new(value);
        Self { doubt: self.doubt.or(inner.doubt), ..inner }
    }

    /// The first of several dotted paths, set apart by spaces, that leads to something.
    pub fn get(self, paths: &str) -> Self {
        let follow = |path: &str| path.split('.').fold(self, Self::field);
        paths.split(' ').map(follow).find(|node| node.exists()).unwrap_or(Self::absent())
    }

    fn field(self, name: &str) -> Self {
        match self.value {
            Value::Object(fields) => {
                let found = fields.iter().find(|(key, _)| same_key(key, name));
                found.map_or(Self::absent(), |(_, value)| self.inner(value))
            }
            // Terraform writes a single block as a list of one.
            Value::Array(items) => items.first().map_or(Self::absent(), |first| self.inner(first).field(name)),
            // Every part of something unknown is unknown.
            _ if self.is_unknown() => self,
            _ => Self::absent(),
        }
    }

    pub fn exists(self) -> bool {
        !self.value.is_null() && self.value.as_str().is_none_or(|text| !text.trim().is_empty())
    }

    /// Whether it holds anything but empty lists, empty objects and `false`.
    pub fn is_set(self) -> bool {
        match self.value {
            Value::Array(items) => items.iter().any(|item| Self::new(item).is_set()),
            Value::Object(fields) => fields.values().any(|field| Self::new(field).is_set()),
            _ => self.exists() && self.text().as_deref() != Some("false"),
        }
    }

    pub fn has(self, paths: &str) -> bool {
        self.value.is_object() && self.get(paths).exists()
    }

    pub fn is_unknown(self) -> bool {
        self.text().is_some_and(|text| unknown::names(&text).next().is_some())
    }

    /// A list's items. Anything else that exists is a list of one.
    pub fn items(self) -> Vec<Self> {
        match self.value {
            Value::Array(items) => items.iter().map(|item| self.inner(item)).filter(|item| item.exists()).collect(),
            _ => self.exists().then_some(self).into_iter().collect(),
        }
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a String, Self)> {
        self.value.as_object().into_iter().flatten().map(move |(key, value)| (key, self.inner(value)))
    }

    /// In a list of name and value pairs, the entry of this name.
    pub fn named(self, name: &str) -> Self {
        self.items().into_iter().find(|item| item.get("name key").is(name)).unwrap_or(Self::absent())
    }

    /// A scalar as text, with its placeholders marked.
    pub fn text(self) -> Option<String> {
        match self.value {
            Value::String(text) => Some(unknown::marked(text)).filter(|text| !text.is_empty()),
            Value::Number(_) | Value::Bool(_) => Some(self.value.to_string()),
            _ => None,
        }
    }

    pub fn is(self, word: &str) -> bool {
        self.text().is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    /// The value with its doubt, to be put into another body.
    pub fn owned(self) -> Value {
        unknown::doubted(self.value.clone(), self.doubt)
    }

    pub fn doubt(self) -> Option<&'a str> {
        self.doubt
    }

    /// The variable or condition that keeps it from being certain.
    pub fn variable(self) -> Option<String> {
        let own = self.text().and_then(|text| unknown::names(&text).next().map(String::from));
        own.or(self.doubt.map(String::from))
    }

    pub fn read(self, kind: Kind) -> Found {
        let Some(text) = self.text() else {
            return if self.exists() { Found::Invalid } else { Found::Absent };
        };
        let parsed = if self.is_unknown() { unknown::fallback(&text) } else { Some(text.as_str()) };
        let shouted = text.starts_with(char::is_uppercase) && text.contains('_') && !text.contains(char::is_lowercase);
        match (self.variable(), parsed.and_then(|text| kind.parse(text))) {
            (Some(variable), guess) => Found::Unresolved { variable, guess },
            (None, Some(value)) => Found::Known(value),
            (None, None) if text.contains(DAMAGE) => Found::Damaged,
            // As in TASK_MEMORY, for `sed` to replace.
            (None, None) if shouted => Found::Unresolved { variable: String::new(), guess: None },
            (None, None) => Found::Invalid,
        }
    }

    /// That it is there, as a flag. `guess` stands in if that depends on a variable.
    pub fn presence(self, guess: bool) -> Found {
        match self.variable() {
            Some(variable) => Found::Unresolved { variable, guess: Some(guess.into()) },
            None => Found::Known(true.into()),
        }
    }

    pub fn number(self) -> Option<u64> {
        self.read(Kind::Number).value()?.as_u64()
    }
}

impl Found {
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::Known(value) => Some(value),
            Self::Unresolved { guess, .. } => guess.as_ref(),
            Self::Absent | Self::Invalid | Self::Damaged => None,
        }
    }

    pub fn or(self, other: Self) -> Self {
        if self == Self::Absent { other } else { self }
    }

    /// One value made of several. It is only as certain as its least certain part, and an unresolved part reaches
    /// `join` as `stand_in`, or not at all.
    pub fn combine(parts: Vec<Self>, stand_in: Option<Value>, join: impl FnOnce(Vec<Value>) -> Value) -> Self {
        let mut values = Vec::new();
        let mut doubt = None::<String>;
        for part in parts {
            match part {
                Self::Absent => {}
                Self::Invalid | Self::Damaged => return part,
                Self::Known(value) => values.push(value),
                Self::Unresolved { variable, guess } => {
                    values.extend(guess.or(stand_in.clone()));
                    if doubt.as_deref().is_none_or(|earlier| earlier == unknown::USUAL) {
                        doubt = Some(variable);
                    }
                }
            }
        }
        match doubt {
            Some(variable) => Self::Unresolved { variable, guess: (!values.is_empty()).then(|| join(values)) },
            None if values.is_empty() => Self::Absent,
            None => Self::Known(join(values)),
        }
    }
}
