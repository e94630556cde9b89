//! The only free text that an import keeps is names, placement expressions and service events. All of it passes through
//! here. Damage from a wrong encoding stays in a name, so that the scenario's reader refuses it.

use super::unknown;
use crate::scenario::read::DAMAGE;

const ACCOUNT_DIGITS: usize = 12;
const LONGEST: usize = 200;

/// Replaces whatever could be an AWS account id. The digits inside an id such as `i-0a123456789012bcd` are not one.
pub fn scrub(text: &str) -> String {
    let is_hex_id = |word: &str| word.len() == 17 && word.starts_with('0') && u128::from_str_radix(word, 16).is_ok();
    let scrub_word = |word: &str| -> String {
        if is_hex_id(word.trim_end_matches(|c: char| !c.is_ascii_alphanumeric())) {
            return word.to_owned();
        }
        let chars: Vec<char> = word.chars().collect();
        let runs = chars.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let is_account = |run: &[char]| run.len() >= ACCOUNT_DIGITS && run[0].is_ascii_digit();
        runs.map(|run| if is_account(run) { "account".to_owned() } else { run.iter().collect() }).collect()
    };
    text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).map(scrub_word).collect()
}

/// The name at the end of an ARN, or any other text as it is.
pub fn without_arn(text: &str) -> &str {
    if !text.starts_with("arn:") {
        return text;
    }
    text.rsplit_once('/').or(text.rsplit_once(':')).map_or(text, |(_, name)| name)
}

/// One word of a service event: an ARN is cut down to its name, and ids, URLs, mail addresses and assignments are
/// left out.
pub fn in_message(word: &str) -> String {
    const SHORTEST_ID: usize = 16;
    let core = word.trim_matches(|c: char| c.is_ascii_punctuation());
    let name = match core.find("arn:").map(|at| &core[at..]) {
        Some(arn) if arn.contains(":targetgroup/") => arn.split('/').nth(1).unwrap_or_default(),
        Some(arn) => without_arn(arn),
        None => core,
    };
    let is_id = |part: &str| part.len() >= SHORTEST_ID && part.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let hidden =
        name.contains(['=', '@']) || name.contains("://") || name.trim_start_matches("i-").split('/').any(is_id);
    scrub(&word.replacen(core, if hidden { "…" } else { name }, 1))
}

/// A name that ECS accepts (VAL-7), made of the known part of the text, if anything is left of that.
pub fn valid(text: &str) -> Option<String> {
    let known = scrub(without_arn(&unknown::known_part(text)));
    let words =
        known.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != DAMAGE).filter(|word| !word.is_empty());
    let name = if is_valid(&known) && known == text { known } else { words.collect::<Vec<_>>().join("-") };
    Some(name.chars().take(LONGEST).collect::<String>())
        .filter(|name| name.contains(|c: char| c.is_alphanumeric() || c == DAMAGE))
}

pub fn is_valid(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

/// A zone, an instance's id or type, an attribute or a variable.
pub fn label(text: &str) -> String {
    let allowed = |&c: &char| c.is_ascii_alphanumeric() || "-_./: ".contains(c) || c == DAMAGE;
    scrub(&without_arn(text).chars().filter(allowed).take(100).collect::<String>()).trim().to_owned()
}

/// An attribute's value, which may hold more than a label (CQL-6).
pub fn attribute_value(text: &str) -> String {
    text.split('@').map(label).collect::<Vec<_>>().join("@").chars().take(128).collect()
}

/// The family and the revision in `web`, `web:3` or an ARN.
pub fn family_and_revision(text: &str) -> (&str, Option<u64>) {
    let name = without_arn(text);
    let (family, revision) = name.split_once(':').unwrap_or((name, ""));
    (family, revision.parse::<u32>().ok().filter(|&revision| revision > 0).map(u64::from))
}

/// The same of a text that may have unknown parts, with no dash left hanging where one stood.
pub fn known_family(text: &str) -> (Option<String>, Option<u64>) {
    let known = unknown::known_part(text);
    let (family, revision) = family_and_revision(&known);
    let words: Vec<&str> = family.split('-').filter(|word| known == text || !word.is_empty()).collect();
    (valid(&words.join("-")), revision)
}

/// `name`, or `name-2` and so on if that is taken.
pub fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: u32| format!("{name}-{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).expect("some number is free")
}
