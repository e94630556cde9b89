//! What is wrong with an input, and where.

use crate::phrase::Phrase;

/// Every value in a document has its own copy of its path, so a long name must not make each of those long.
const LONGEST_PATH: usize = 400;

/// An error or a warning about one place in a document.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub path: Path,
    /// Counted from 1, when the document came from text.
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub cause: Phrase,
}

impl From<Phrase> for Problem {
    fn from(cause: Phrase) -> Self {
        Path::default().problem(cause)
    }
}

/// A field's place, as in `services[0].desiredCount`. Empty for the document as a whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(String);

impl Path {
    fn new(text: String) -> Self {
        match (LONGEST_PATH..text.len()).find(|&end| text.is_char_boundary(end)) {
            Some(end) => Self([&text[..end], "…"].concat()),
            None => Self(text),
        }
    }

    pub fn field(&self, name: &str) -> Self {
        Self::new(if self.0.is_empty() { name.to_owned() } else { [&self.0, ".", name].concat() })
    }

    pub fn item(&self, index: usize) -> Self {
        Self::new(format!("{}[{index}]", self.0))
    }

    /// The place that holds this field, and the field's name.
    pub fn split_field(&self) -> (Self, &str) {
        let (owner, field) = self.0.rsplit_once('.').unwrap_or(("", &self.0));
        (Self(owner.to_owned()), field)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn problem(&self, cause: Phrase) -> Problem {
        Problem { path: self.clone(), line: None, column: None, cause }
    }
}
