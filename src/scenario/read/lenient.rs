//! Gives types to a parsed document. Unlike `serde_json`'s deserializer, this one takes numbers in quotes and enum
//! values in any case, treats `null` as left out, and reports a [`Problem`] with the field's path.

use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Path, Problem};
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use serde_json::Value;

/// A struct with a field of this name hands the fields it does not know to the enum variant that the field names.
const TAG: &str = "do";

pub(super) fn from_value<T: DeserializeOwned>(value: &Value, path: &Path) -> Result<T, Problem> {
    T::deserialize(Reader::new(value, path.clone())).map_err(|error| *error.at(path).problem)
}

/// The known name that `name` is most likely a slip for, and whether it is close enough to suggest.
pub fn nearest<'a>(name: &str, known: &mut dyn Iterator<Item = &'a str>) -> Option<(&'a str, bool)> {
    let name = shorten(name).to_ascii_lowercase();
    let distance = |other: &str| {
        let other = shorten(other).to_ascii_lowercase();
        let edits = strsim::osa_distance(&name, &other);
        if name.len() > 3 && other.len() > 3 && (other.contains(&name) || name.contains(&other)) {
            edits.min(2)
        } else {
            edits
        }
    };
    let (edits, best) = known.map(|other| (distance(other), other)).min_by_key(|&(edits, _)| edits)?;
    Some((best, edits <= 2.max(name.len() / 3)))
}

fn shorten(text: &str) -> &str {
    text.char_indices().nth(60).map_or(text, |(end, _)| &text[..end])
}

#[derive(Debug)]
struct Error {
    problem: Box<Problem>,
    /// Serde raises some errors with no place. The innermost reader that they pass through supplies it.
    placed: bool,
}

impl Error {
    fn new(cause: Phrase) -> Self {
        Self { problem: Box::new(cause.into()), placed: false }
    }

    fn at(mut self, path: &Path) -> Self {
        if !std::mem::replace(&mut self.placed, true) {
            self.problem.path = path.clone();
        }
        self
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.problem.cause.key)
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::new(say!("problem.other", detail = message.to_string()))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(say!("problem.missing", field = field))
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        let all = Arg::list(known.iter().copied().filter(|name| !name.starts_with('$')));
        Self::new(match nearest(field, &mut known.iter().copied()) {
            Some((nearest, true)) => say!("problem.misspelt_field", nearest = nearest),
            nearest => say!("problem.unknown_field", nearest = nearest.unwrap_or_default().0, known = all),
        })
    }
}

struct Reader<'a> {
    value: &'a Value,
    path: Path,
    /// For the value of a [`TAG`] field: the fields of the variant that it names.
    variant: Option<Fields<'a>>,
}

impl<'a> Reader<'a> {
    fn new(value: &'a Value, path: Path) -> Self {
        Self { value, path, variant: None }
    }

    fn mismatch(&self, expected: Phrase) -> Error {
        let found = match self.value {
            Value::Array(_) => say!("problem.a_list").into(),
            Value::Object(_) => say!("problem.an_object").into(),
            Value::Null => say!("problem.nothing").into(),
            _ => Arg::from(say!("problem.quoted", text = shorten(&self.text().unwrap_or_default()))),
        };
        Error::new(say!("problem.type", expected = expected, found = found)).at(&self.path)
    }

    fn text(&self) -> Option<String> {
        match self.value {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            Value::Bool(flag) => Some(flag.to_string()),
            _ => None,
        }
    }

    fn whole(&self, most: u64) -> Result<u64, Error> {
        let text = self.text().unwrap_or_default();
        let (digits, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        // `1.0` is 1, but `1.000` may be a thousand.
        let is_whole = fraction.len() < 3 && fraction.bytes().all(|digit| digit == b'0');
        match digits.parse::<u64>() {
            Ok(number) if is_whole && number <= most => Ok(number),
            Ok(_) if is_whole => Err(self.mismatch(say!("problem.at_most", most = most))),
            _ => Err(self.mismatch(say!("problem.a_whole_number"))),
        }
    }

    fn fields(self, known: Option<&[&str]>) -> Result<Fields<'a>, Error> {
        let object = self.value.as_object().ok_or_else(|| self.mismatch(say!("problem.an_object")))?;
        let given = object.iter().filter(|(_, value)| known.is_none() || !value.is_null());
        let tagged = known.filter(|known| known.contains(&TAG));
        let (own, others): (Vec<_>, _) =
            given.partition(|(name, _)| tagged.is_none_or(|own| own.contains(&name.as_str())));
        Ok(Fields { left: own.into_iter(), others, current: None, path: self.path })
    }
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.text() {
            Some(text) => visitor.visit_string(text),
            // An attribute may have no value (CQL-6).
            None if self.value.is_null() => visitor.visit_str(""),
            None => Err(self.mismatch(say!("problem.text"))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.text().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
            "true" | "yes" => visitor.visit_bool(true),
            "false" | "no" => visitor.visit_bool(false),
            _ => Err(self.mismatch(say!("problem.a_boolean"))),
        }
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u32(self.whole(u32::MAX.into())? as u32)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u64(self.whole(u64::MAX)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let number = self.text().and_then(|text| text.trim().parse::<serde_json::Number>().ok()?.as_f64());
        visitor.visit_f64(number.ok_or_else(|| self.mismatch(say!("problem.a_number")))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = self.value.as_array().ok_or_else(|| self.mismatch(say!("problem.a_list")))?;
        visitor.visit_seq(Items { items, next: 0, path: self.path })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.fields(None)?.visit(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, known: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.fields(Some(known))?.visit(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, known: &'static [&str], visitor: V) -> Result<V::Value, Error> {
        let text = self.text().unwrap_or_default();
        let name = known.iter().find(|name| name.eq_ignore_ascii_case(text.trim()));
        let name =
            name.ok_or_else(|| self.mismatch(say!("problem.one_of", known = Arg::list(known.iter().copied()))))?;
        visitor.visit_enum(Variant { name, fields: self.variant })
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 char str string bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct identifier
    }
}

struct Items<'a> {
    items: &'a [Value],
    next: usize,
    path: Path,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let reader = self.items.get(self.next).map(|item| Reader::new(item, self.path.item(self.next)));
        self.next += 1;
        reader.map(|reader| seed.deserialize(reader)).transpose()
    }
}

type Field<'a> = (&'a String, &'a Value);

struct Fields<'a> {
    left: std::vec::IntoIter<Field<'a>>,
    /// Those kept for the variant that [`TAG`] names.
    others: Vec<Field<'a>>,
    current: Option<Field<'a>>,
    path: Path,
}

impl<'a> Fields<'a> {
    fn visit<'de, V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(&mut self).map_err(|error| error.at(&self.path))
    }

    fn reader(&mut self) -> Reader<'a> {
        let (name, value) = self.current.take().map_or(("", &Value::Null), |(name, value)| (name, value));
        let variant = (name == TAG).then(|| {
            let left = std::mem::take(&mut self.others).into_iter();
            Fields { left, others: Vec::new(), current: None, path: self.path.clone() }
        });
        Reader { value, path: self.path.field(name), variant }
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.current = self.left.next();
        let Some((name, _)) = self.current else { return Ok(None) };
        seed.deserialize(StrDeserializer::<Error>::new(name))
            .map(Some)
            .map_err(|error| error.at(&self.path.field(name)))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.reader())
    }
}

struct Variant<'a> {
    name: &'static str,
    fields: Option<Fields<'a>>,
}

impl<'a> Variant<'a> {
    fn fields(self) -> Result<Fields<'a>, Error> {
        self.fields.ok_or_else(|| de::Error::missing_field(TAG))
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        // As an object of its own, so that `Reader` stays the only deserializer compiled for each type.
        let fields = self.fields()?;
        let object = fields.left.map(|(name, value)| (name.clone(), value.clone())).collect();
        seed.deserialize(Reader::new(&Value::Object(object), fields.path))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.fields()?.visit(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.fields()?.visit(visitor)
    }
}
