//! Gives types to a parsed document: numbers may be in quotes, enum values in any case, and `null` is as good as left
//! out. Serde's derived readers would do this at three times the weight in an embed, and without a field's path.

use super::nearest::{nearest, shorten};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Path, Problem};
use litemap::LiteMap;
use serde_json::Value;
use std::cell::OnceCell;

/// After a problem, reading goes on with stand-in values, and only that first problem is kept.
pub trait Read {
    fn read(place: &Place) -> Self;
}

/// Declares a struct of the format, with its reader, its writer and its schema. Fields are written in camelCase,
/// unless renamed with `as`.
macro_rules! record {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident $(as $key:literal)?: $type:ty,)* }
    )*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name { $($(#[$field_meta])* $(#[serde(rename = $key)])? pub $field: $type,)* }

        impl $crate::scenario::read::Read for $name {
            fn read(place: &$crate::scenario::read::Place) -> Self {
                let mut fields = place.fields(concat!($(stringify!($field), $("=", $key,)? " ",)*));
                Self { $($field: fields.take(),)* }
            }
        }
    )*};
}

/// Declares an enum of the format, each value with the word that stands for it.
macro_rules! choice {
    ($($(#[$meta:meta])* pub enum $name:ident { $($(#[$value_meta:meta])* $value:ident = $word:literal,)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
        $(#[$meta])*
        pub enum $name { $($(#[$value_meta])* #[serde(rename = $word)] $value,)* }

        impl $crate::scenario::read::Read for $name {
            fn read(place: &$crate::scenario::read::Place) -> Self {
                [$(Self::$value,)*][place.one_of(concat!($($word, " ",)*))]
            }
        }
    )*};
}

pub(crate) use {choice, record};

/// A value in the document, or the lack of one.
#[derive(Clone)]
pub struct Place<'a> {
    value: Option<&'a Value>,
    path: Path,
    /// Fields that belong to what is around the value, as an action's `at` and `do` do.
    shared: &'static [&'static str],
    problem: &'a OnceCell<Problem>,
}

/// An object's fields, taken in the order of their names.
pub struct Fields<'a> {
    place: &'a Place<'a>,
    names: std::vec::IntoIter<String>,
}

pub(super) fn from_value<T: Read>(value: &Value, path: Path) -> Result<T, Problem> {
    let problem = OnceCell::new();
    let read = T::read(&Place { value: Some(value), path, shared: &[], problem: &problem });
    problem.into_inner().map_or(Ok(read), Err)
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
}

impl<'a> Place<'a> {
    fn refuse(&self, cause: Phrase) {
        let _ = self.problem.set(self.path.problem(cause));
    }

    fn mismatch(&self, expected: Phrase) {
        let found = match self.value {
            None => return self.missing(),
            Some(Value::Array(_)) => say!("problem.a_list"),
            Some(Value::Object(_)) => say!("problem.an_object"),
            Some(Value::Null) => say!("problem.nothing"),
            _ => say!("problem.quoted", text = shorten(&self.text().unwrap_or_default())),
        };
        self.refuse(say!("problem.type", expected = expected, found = found));
    }

    fn missing(&self) {
        let (owner, field) = self.path.split_field();
        let _ = self.problem.set(owner.problem(say!("problem.missing", field = field)));
    }

    /// [`Document`](super::Document) keeps every number that is not a whole one as text.
    fn text(&self) -> Option<String> {
        match self.value? {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => number.as_u64().map(|number| number.to_string()),
            Value::Bool(flag) => Some(flag.to_string()),
            _ => None,
        }
    }

    fn inner(&self, value: Option<&'a Value>, path: Path) -> Self {
        // With a problem found, there is no point in going deeper.
        Self { value: value.filter(|_| self.problem.get().is_none()), path, shared: &[], problem: self.problem }
    }

    pub fn field(&self, name: &str) -> Self {
        self.inner(self.value.and_then(|value| value.get(name)).filter(|value| !value.is_null()), self.path.field(name))
    }

    /// The same place, where these fields are not its reader's business.
    pub fn apart_from(&self, shared: &'static [&'static str]) -> Self {
        Self { shared, ..self.clone() }
    }

    fn entries(&self) -> Vec<(&'a String, &'a Value)> {
        self.expect_object();
        self.value.and_then(Value::as_object).into_iter().flatten().collect()
    }

    pub fn expect_object(&self) {
        if !self.value.is_some_and(Value::is_object) {
            self.mismatch(say!("problem.an_object"));
        }
    }

    /// `declared` lists the fields as `snake_case` or `name=key`, each followed by a space. Any other is a problem.
    pub fn fields(&'a self, declared: &str) -> Fields<'a> {
        let key = |field: &str| field.split_once('=').map_or_else(|| camel_case(field), |(_, key)| key.to_owned());
        let names: Vec<String> = declared.split_terminator(' ').map(key).collect();
        let known = || names.iter().map(String::as_str).chain(self.shared.iter().copied());
        if let Some((stranger, _)) =
            self.entries().into_iter().find(|(name, value)| !value.is_null() && !known().any(|known| known == *name))
        {
            self.field(stranger).refuse(match nearest(stranger, &mut known()).unwrap_or_default() {
                (nearest, true) => say!("problem.misspelt_field", nearest = nearest),
                (nearest, false) => {
                    say!(
                        "problem.unknown_field",
                        nearest = nearest,
                        known = Arg::list(names.iter().filter(|name| !name.starts_with('$')))
                    )
                }
            });
        }
        Fields { place: self, names: names.into_iter() }
    }

    /// The index of the value among `words`, each of which is followed by a space.
    pub fn one_of(&self, words: &str) -> usize {
        let text = self.text().unwrap_or_default();
        words.split_terminator(' ').position(|word| word.eq_ignore_ascii_case(text.trim())).unwrap_or_else(|| {
            self.mismatch(say!("problem.one_of", known = Arg::list(words.split_terminator(' '))));
            0
        })
    }

    fn whole(&self, most: u64) -> u64 {
        let text = self.text().unwrap_or_default();
        let (digits, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        // `1.0` is 1, but `1.000` may be a thousand.
        match digits.parse::<u64>().ok().filter(|_| ["", "0", "00"].contains(&fraction)) {
            Some(number) if number <= most => return number,
            Some(_) => self.mismatch(say!("problem.at_most", most = most)),
            None => self.mismatch(say!("problem.a_whole_number")),
        }
        0
    }

    /// A list that is left out is an empty one.
    fn items(&self) -> Vec<Self> {
        let items = self.value.and_then(Value::as_array);
        if self.value.is_some() && items.is_none() {
            self.mismatch(say!("problem.a_list"));
        }
        items
            .into_iter()
            .flatten()
            .enumerate()
            .map(|(index, item)| self.inner(Some(item), self.path.item(index)))
            .collect()
    }

    fn named_items(&self) -> Vec<(String, Self)> {
        let entries = if self.value.is_some() { self.entries() } else { Vec::new() };
        entries
            .into_iter()
            .map(|(name, value)| (name.clone(), self.inner(Some(value), self.path.field(name))))
            .collect()
    }
}

impl<'a> Fields<'a> {
    fn next_place(&mut self) -> Place<'a> {
        self.place.field(&self.names.next().unwrap_or_default())
    }

    #[inline(never)]
    pub fn take<T: Read>(&mut self) -> T {
        T::read(&self.next_place())
    }
}

impl Read for String {
    fn read(place: &Place) -> Self {
        place.text().unwrap_or_else(|| {
            // An attribute may have no value (CQL-6).
            if !place.value.is_some_and(Value::is_null) {
                place.mismatch(say!("problem.text"));
            }
            String::new()
        })
    }
}

impl Read for bool {
    fn read(place: &Place) -> Self {
        let word = place.text().unwrap_or_default().trim().to_ascii_lowercase();
        if !["true", "yes", "false", "no"].contains(&word.as_str()) {
            place.mismatch(say!("problem.a_boolean"));
        }
        word.starts_with(['t', 'y'])
    }
}

impl Read for u32 {
    fn read(place: &Place) -> Self {
        place.whole(u32::MAX.into()) as u32
    }
}

impl Read for u64 {
    fn read(place: &Place) -> Self {
        place.whole(u64::MAX)
    }
}

impl Read for f64 {
    /// Exact for the short decimals that prices are, with none of the tables that a full float parser needs.
    fn read(place: &Place) -> Self {
        let text = place.text().unwrap_or_default().to_ascii_lowercase();
        let (decimal, exponent) = text.trim().split_once('e').unwrap_or((text.trim(), "0"));
        let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
        let Some((digits, exponent)) = [whole, fraction].concat().parse::<i64>().ok().zip(exponent.parse::<i64>().ok())
        else {
            place.mismatch(say!("problem.a_number"));
            return 0.0;
        };
        let exponent = exponent.clamp(-400, 400) - fraction.len() as i64;
        let scale: f64 = (0..exponent.abs()).map(|_| 10.0).product();
        if exponent < 0 { digits as f64 / scale } else { digits as f64 * scale }
    }
}

impl Read for Value {
    fn read(place: &Place) -> Self {
        place.value.cloned().unwrap_or_else(|| {
            place.missing();
            Self::Null
        })
    }
}

impl Read for serde_json::Map<String, Value> {
    fn read(place: &Place) -> Self {
        place.named_items().into_iter().map(|(name, place)| (name, Value::read(&place))).collect()
    }
}

impl<T: Read> Read for Option<T> {
    fn read(place: &Place) -> Self {
        place.value.map(|_| T::read(place))
    }
}

impl<T: Read> Read for Box<T> {
    fn read(place: &Place) -> Self {
        Self::new(T::read(place))
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(place: &Place) -> Self {
        place.items().iter().map(T::read).collect()
    }
}

impl<T: Read> Read for LiteMap<String, T> {
    fn read(place: &Place) -> Self {
        let mut map = Self::new();
        for (name, place) in place.named_items() {
            map.insert(name, T::read(&place));
        }
        map
    }
}
