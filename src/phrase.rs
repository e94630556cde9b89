//! Something to be said, before it has a language: a catalogue key and its values.

/// A catalogue key with the values for its placeholders. Build one with [`say!`](crate::say).
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub key: &'static str,
    pub args: Vec<(&'static str, Arg)>,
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
        $crate::phrase::Phrase::new($key)$(.with(stringify!($name), $crate::phrase::Arg::from($value)))*
    };
}

impl Phrase {
    pub fn new(key: &'static str) -> Self {
        Self { key, args: Vec::new() }
    }

    // Called in hundreds of places: inlining it would weigh on every embed.
    #[inline(never)]
    pub fn with(mut self, name: &'static str, value: Arg) -> Self {
        self.args.push((name, value));
        self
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
