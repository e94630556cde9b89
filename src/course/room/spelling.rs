//! Whether one name could be a correction of another.

use super::code;

/// In a shorter name, one other letter makes another name.
const SHORTEST_WITH_A_SLIP: usize = 3;
/// Any name starts with somebody's initial.
const SHORTEST_EXTENDED: usize = 2;

pub(super) struct Spelling {
    /// Cut to a code's label, which keeps the comparison of every pair quick.
    text: String,
    length: usize,
    digits: String,
}

impl Spelling {
    pub fn of(name: &str) -> Self {
        let text = code::label(name);
        let digits = text.chars().filter(|c| c.is_numeric()).collect();
        Self { length: text.chars().count(), text, digits }
    }

    fn extends(&self, other: &Self) -> bool {
        other.length >= SHORTEST_EXTENDED && (self.text.starts_with(&other.text) || self.text.ends_with(&other.text))
    }

    fn is_a_slip_from(&self, other: &Self) -> bool {
        self.length.max(other.length) >= SHORTEST_WITH_A_SLIP
            && self.length.abs_diff(other.length) <= 1
            && strsim::osa_distance(&self.text, &other.text) == 1
    }

    /// Names that are numbered, as teams and seats are, differ on purpose.
    pub fn resembles(&self, other: &Self) -> bool {
        self.digits == other.digits && (self.extends(other) || other.extends(self) || self.is_a_slip_from(other))
    }
}
