//! Finds the known name that a mistyped one was meant to be.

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

pub(super) fn shorten(text: &str) -> &str {
    text.char_indices().nth(60).map_or(text, |(end, _)| &text[..end])
}
