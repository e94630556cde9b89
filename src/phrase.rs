//! Something to be said, before it has a language: a catalogue key and its values.

/// A catalogue key with the values for its placeholders. Build one with [`say!`](crate::say).
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub key: &'static str,
    values: Values,
}

/// A phrase's values, as [`say!`](crate::say) gathers them. They are behind one pointer because phrases are made and
/// moved in a thousand places, and each word of one is code in all of them.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(Option<Box<Named>>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Named {
    /// Set apart by spaces.
    names: &'static str,
    args: Vec<Arg>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Number(u64),
    /// Shown as it is, in every language.
    Text(String),
    /// The name of an instance, task or zone, which a page sets in bold.
    Name(String),
    /// A service's index and name, which a page sets in the service's colour.
    Service(usize, String),
    Duration(u32),
    Phrase(Phrase),
    /// Items joined by commas.
    List(Vec<Arg>),
    /// Whole sentences, one after another.
    Sentences(Vec<Phrase>),
}

/// `say!("key", name = value)` makes a [`Phrase`]. A test checks every use against the catalogue.
#[macro_export]
macro_rules! say {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::phrase::Values::default()$(.and($value))*.named(concat!($key $(, " ", stringify!($name))*))
    };
}

impl Values {
    #[inline(never)]
    #[must_use]
    pub fn and(self, value: impl Into<Arg>) -> Self {
        let mut named = self.0.unwrap_or_default();
        named.args.push(value.into());
        Self(Some(named))
    }

    /// `words` is the key and then each value's name, set apart by spaces.
    #[inline(never)]
    pub fn named(mut self, words: &'static str) -> Phrase {
        let (key, names) = words.split_once(' ').unwrap_or((words, ""));
        if let Some(named) = &mut self.0 {
            named.names = names;
        }
        Phrase { key, values: self }
    }
}

impl Phrase {
    /// `words` is the key and then each value's name, set apart by spaces.
    pub fn new<const N: usize>(words: &'static str, values: [Arg; N]) -> Self {
        values.into_iter().fold(Values::default(), Values::and).named(words)
    }

    pub fn value(&self, name: &str) -> Option<&Arg> {
        let named = self.values.0.as_ref()?;
        named.args.get(named.names.split(' ').position(|each| each == name)?)
    }
}

impl Arg {
    pub fn name(name: &str) -> Self {
        Self::Name(name.to_owned())
    }

    pub fn list<T: Into<Arg>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl From<u32> for Arg {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<u64> for Arg {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Arg {
    fn from(number: usize) -> Self {
        Self::Number(number as u64)
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&String> for Arg {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<String> for Arg {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Phrase> for Arg {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase)
    }
}
