//! Finds result codes among a chat's other talk, also where the chat has wrapped them.

use super::code::{self, Contents, LABEL_CHARACTERS, PREFIX};
use crate::phrase::Phrase;
use crate::say;
use crate::scenario::VERSION;

/// A code as it stands in a chat.
pub(super) struct Found<'a> {
    pub line: usize,
    pub label: String,
    /// With a gap in its label, it may be only talk about codes.
    pub is_surely_a_code: bool,
    version: u32,
    /// The chat from the payload on.
    onward: &'a str,
}

/// What a chat puts into a long word: line breaks, quote marks, zero-width spaces and soft hyphens.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || ">\u{200b}\u{2060}\u{ad}".contains(c)
}

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-+".contains(c)
}

/// The start of `text` for as long as `belongs`, and the rest.
fn span(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

/// Whatever starts like a code, so that one that was cut short is still found, and named.
pub(super) fn codes(chat: &str) -> impl Iterator<Item = Found<'_>> {
    let mut unread = chat;
    let mut line = 1;
    let mut counted = 0;
    std::iter::from_fn(move || {
        loop {
            (_, unread) = unread.split_once(PREFIX)?;
            let read = chat.len() - unread.len();
            line += chat[counted..read].matches('\n').count();
            counted = read;
            if let Some(found) = Found::after_prefix(unread, line) {
                if found.is_surely_a_code {
                    (_, unread) = span(found.onward, is_base64);
                }
                return Some(found);
            }
        }
    })
}

impl<'a> Found<'a> {
    fn after_prefix(text: &'a str, line: usize) -> Option<Self> {
        let (version, rest) = span(text, |c| c.is_ascii_digit());
        let version = version.parse().ok()?;
        let (written, rest) = span(rest.strip_prefix('/')?, |c| c.is_alphanumeric() || c == '-' || is_gap(c));
        let onward = rest.strip_prefix('/')?;
        let label = written.replace(is_gap, "");
        let is_label = (1..=LABEL_CHARACTERS).contains(&label.chars().count());
        is_label.then(|| Self { line, is_surely_a_code: label == written, label, version, onward })
    }

    pub fn read(&self) -> Result<Contents, Phrase> {
        if self.version != VERSION {
            return Err(say!("problem.version", found = self.version, known = VERSION));
        }
        let (unbroken, _) = span(self.onward, is_base64);
        let (wrapped, _) = span(self.onward, |c| is_base64(c) || is_gap(c));
        code::unpack(unbroken).or_else(|| code::unpack(&wrapped.replace(is_gap, ""))).ok_or(say!("code.damaged"))
    }
}
