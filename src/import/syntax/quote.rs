//! Finds a quote that Terraform source leaves open. Its parser reads on to the next quote, and blames what follows.

use super::paste::Heredoc;
use crate::phrase::Phrase;
use crate::scenario::Problem;

enum Open {
    Quote { column: u32 },
    Brace,
}

/// The line and the column of the first.
pub fn unclosed(text: &str) -> Option<(u32, u32)> {
    let mut heredoc = Heredoc::default();
    let mut open = Vec::new();
    let mut in_comment = false;
    for (number, line) in (1..).zip(text.lines()) {
        let is_in_heredoc = heredoc.covers(line);
        if is_in_heredoc {
            continue;
        }
        let mut characters = (1..).zip(line.chars()).peekable();
        while let Some((column, character)) = characters.next() {
            let mut skips = |wanted| characters.next_if(|&(_, next)| next == wanted).is_some();
            match (open.last(), character) {
                _ if in_comment => in_comment = !(character == '*' && skips('/')),
                (Some(Open::Quote { .. }), '"') | (Some(Open::Brace), '}') => drop(open.pop()),
                (Some(Open::Quote { .. }), '\\') => drop(characters.next()),
                // Doubled, the sign stands for itself.
                (Some(Open::Quote { .. }), '$' | '%') if skips(character) => {}
                (Some(Open::Quote { .. }), '$' | '%') if skips('{') => open.push(Open::Brace),
                (Some(Open::Quote { .. }), _) => {}
                (_, '"') => open.push(Open::Quote { column }),
                (_, '{') => open.push(Open::Brace),
                (_, '#') => break,
                (_, '/') if skips('/') => break,
                (_, '/') => in_comment = skips('*'),
                _ => {}
            }
        }
        if let Some(&Open::Quote { column }) = open.last() {
            return Some((number, column));
        }
    }
    None
}

pub fn problem_at((line, column): (u32, u32), cause: Phrase) -> Problem {
    Problem { line: Some(line), column: Some(column), ..cause.into() }
}
