//! When each of an author's captions is on show.

use super::Session;
use super::sharing::services;
use crate::figure::{Caption, inline};
use crate::timeline::{Moment, Position};

/// Play holds still for a new caption: this long, and so much more for each letter, up to a limit.
const GLANCE_MS: u32 = 900;
const LETTER_MS: u32 = 38;
const LONGEST_READING_MS: u32 = 6000;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appearance {
    /// Among the figure's captions.
    pub index: usize,
    pub from: Position,
    /// Where its condition stops holding, or another takes its place.
    pub until: Option<Position>,
    /// Without its Markdown.
    pub text: String,
    pub(super) pauses: bool,
    pub(super) reading_ms: u32,
    highlight: Option<String>,
}

fn reading_ms(text: &str) -> u32 {
    // A Japanese character says about as much as two letters.
    let letters: u32 = text.chars().map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum();
    (GLANCE_MS + LETTER_MS * letters).min(LONGEST_READING_MS)
}

/// The first caption from `next` on whose turn has come and whose condition holds.
fn due(captions: &[Caption], next: usize, holding: u32) -> Option<usize> {
    let required = (next..captions.len()).find(|&index| captions[index].optional != Some(true));
    (next..required.map_or(captions.len(), |index| index + 1)).find(|index| holding & 1 << index != 0)
}

/// A bit for each caption whose condition holds in one lane, from each position at which that changes.
pub(super) type Holding = Vec<(Position, u32)>;

/// From `start`, as far as the lanes are known.
pub(super) fn appearances(captions: &[Caption], lanes: &[&Holding], start: Position) -> Vec<Appearance> {
    let mut shown: Vec<Appearance> = Vec::new();
    let mut coming = Some(start);
    while let Some(position) = coming {
        let passed = |lane: &Holding| lane.partition_point(|change| change.0 <= position);
        let latest = lanes.iter().filter_map(|lane| lane[..passed(lane)].last());
        let holding = latest.fold(0, |bits, change| bits | change.1);
        let earlier = shown.len();
        while let Some(index) = due(captions, shown.last().map_or(0, |last| last.index + 1), holding) {
            let Caption { text, pause, highlight, .. } = &captions[index];
            let text = inline::plain(text);
            let pauses = *pause == Some(true) && position != start;
            let reading_ms = reading_ms(&text);
            let highlight = highlight.clone();
            shown.push(Appearance { index, from: position, until: None, text, pauses, reading_ms, highlight });
        }
        let is_replaced = shown.len() > earlier;
        for each in shown[..earlier].iter_mut().filter(|each| is_replaced || holding & 1 << each.index == 0) {
            each.until.get_or_insert(position);
        }
        coming = lanes.iter().filter_map(|lane| lane.get(passed(lane))).map(|change| change.0).min();
    }
    shown
}

impl Session {
    /// Every caption that appears, as far as the look-ahead knows.
    pub fn appearances(&self) -> &[Appearance] {
        &self.tracker.appearances
    }

    /// Those on show. There are several only if they came due together.
    pub fn captions(&self) -> impl Iterator<Item = &Appearance> {
        let has_come = |position: Position| Moment::from(position) <= self.moment;
        self.appearances().iter().filter(move |each| has_come(each.from) && !each.until.is_some_and(has_come))
    }

    /// What those on show say.
    pub fn caption(&self) -> Option<String> {
        let texts: Vec<&str> = self.captions().map(|each| each.text.as_str()).collect();
        (!texts.is_empty()).then(|| texts.join(" "))
    }

    /// Those that appear at this very moment.
    pub(super) fn new_captions(&self) -> impl Iterator<Item = &Appearance> {
        self.appearances().iter().filter(|each| Moment::from(each.from) == self.moment)
    }

    /// The index of the service that `target` names, or whose task it names.
    pub fn service_of(&self, target: &str) -> Option<usize> {
        let named = |name: &str| services(self.script()).position(|service| service.0 == name);
        let of_task = || target.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
        named(target).or_else(|| named(of_task()?.0))
    }

    /// What the page around the figure points at, or else its caption.
    pub fn highlighted(&self) -> Option<&str> {
        self.highlight.as_deref().or_else(|| self.captions().find_map(|each| each.highlight.as_deref()))
    }
}
