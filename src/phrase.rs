//! Something to be said, before it has a language: a catalogue key and its values.

/// A catalogue key with the values for its placeholders. Build one with [`say!`](crate::say).
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub key: &'static str,
    names: &'static str,
    values: Vec<Arg>,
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
        $crate::phrase::Phrase::new(concat!($key $(, " ", stringify!($name))*), [$($crate::phrase::Arg::from($value)),*])
    };
}

impl Phrase {
    /// `words` is the key and then each value's name, set apart by spaces.
    // Called in hundreds of places, so each call is kept as small as it can be.
    #[inline(never)]
    pub fn new<const N: usize>(words: &'static str, values: [Arg; N]) -> Self {
        let (key, names) = words.split_once(' ').unwrap_or((words, ""));
        Self { key, names, values: values.into() }
    }

    pub fn value(&self, name: &str) -> Option<&Arg> {
        self.values.get(self.names.split(' ').position(|each| each == name)?)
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
