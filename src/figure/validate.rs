//! Whether a figure makes sense of its scenario. Exercises and lessons are checked with the same tools.

use super::{Caption, Figure, Goal, Knob, Variant, limits};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::read::{Document, nearest};
use crate::scenario::{Effect, Path, Problem, Scenario, patch};
use serde_json::Value;

/// The words of `panels`.
const PANELS: [&str; 10] =
    ["cards", "narration", "stage", "timeline", "events", "score", "why", "services", "all", "none"];
/// What can be pointed at besides the cluster's own things.
pub(crate) const PARTS: [&str; 3] = [":loop", ":slots", ":users"];

pub(crate) type Checked = Result<(), Problem>;

pub(crate) fn require(condition: bool, path: &Path, cause: impl FnOnce() -> Phrase) -> Checked {
    if condition { Ok(()) } else { Err(path.problem(cause())) }
}

pub(crate) fn at_most(found: usize, limit: usize, path: &Path) -> Checked {
    require(found <= limit, path, || say!("limit.count", found = found, limit = limit))
}

pub(crate) fn in_range(found: u32, least: u32, most: u32, path: &Path) -> Checked {
    require((least..=most).contains(&found), path, || say!("problem.range", found = found, least = least, most = most))
}

pub(crate) fn field(name: &str) -> Path {
    Path::default().field(name)
}

/// A problem in a part of a document, with its path made whole.
pub(crate) fn within(part: &Path, problem: Problem) -> Problem {
    let path = if problem.path.as_str().is_empty() { part.clone() } else { part.field(problem.path.as_str()) };
    Problem { path, ..problem }
}

fn text(text: &str, limit: usize, path: &Path) -> Checked {
    require(!text.trim().is_empty(), path, || say!("invalid.blank"))?;
    require(text.chars().count() <= limit, path, || say!("problem.long_text", limit = limit))
}

fn each<T>(items: &[T], limit: usize, path: &Path, check: &dyn Fn(&T, &Path) -> Checked) -> Checked {
    at_most(items.len(), limit, path)?;
    items.iter().enumerate().try_for_each(|(index, item)| check(item, &path.item(index)))
}

fn unknown(name: &str, known: &[&str]) -> Phrase {
    // As in "zone b".
    let last_word = name.rsplit(' ').next().unwrap_or(name);
    let (nearest, _) = nearest(last_word, &mut known.iter().copied()).unwrap_or_default();
    let name: String = name.chars().take(limits::LABEL_CHARACTERS).collect();
    say!("figure.unknown", name = name, nearest = nearest)
}

impl Figure {
    /// `scenario` is the figure's own, with its `set` applied.
    pub(crate) fn validate(&self, scenario: &Scenario) -> Checked {
        let words = self.panels.iter().flat_map(|panels| panels.split([',', ' '])).filter(|word| !word.is_empty());
        for word in words.map(str::to_ascii_lowercase) {
            require(PANELS.contains(&word.as_str()), &field("panels"), || unknown(&word, &PANELS))?;
        }
        let last_service = scenario.services.len().saturating_sub(1) as u32;
        in_range(self.service.unwrap_or(0), 0, last_service, &field("service"))?;
        in_range(self.speed.unwrap_or(100), 10, 6400, &field("speed"))?;
        at_most(self.score.len(), limits::COLUMNS, &field("score"))?;

        let is_one_comparison = self.variants.is_empty() || self.compare.is_none();
        require(is_one_comparison, &field("variants"), || say!("figure.two_comparisons"))?;
        Variant::validate_all(&self.variants)?;

        let root = scenario.to_value();
        each(&self.knobs, limits::KNOBS, &field("knobs"), &|knob, path| {
            let is_only = self.knobs.iter().filter(|other| other.path == knob.path).count() == 1;
            require(is_only, &path.field("path"), || say!("problem.duplicate_name", name = &knob.path))?;
            knob.validate(&root, path)
        })?;
        each(&self.captions, limits::CAPTIONS, &field("captions"), &|caption, path| caption.validate(scenario, path))
    }
}

impl Variant {
    pub(crate) fn validate_all(variants: &[Self]) -> Checked {
        require(variants.len() != 1, &field("variants"), || say!("figure.one_variant"))?;
        each(variants, limits::VARIANTS, &field("variants"), &|variant, path| {
            text(&variant.label, limits::LABEL_CHARACTERS, &path.field("label"))
        })
    }
}

impl Knob {
    fn validate(&self, root: &Value, path: &Path) -> Checked {
        text(&self.label, limits::LABEL_CHARACTERS, &path.field("label"))?;
        let start = if self.path.starts_with('/') { root.pointer(&self.path) } else { None };
        let start = start.ok_or_else(|| path.field("path").problem(say!("invalid.pointer", pointer = &self.path)))?;
        if self.values.is_empty() {
            require(self.max.is_some(), path, || say!("invalid.setting"))?;
            let (least, most) = self.range();
            in_range(least, 0, most, &path.field("min"))?;
            in_range(self.step(), 1, (most - least).max(1), &path.field("step"))?;
            let is_within = start.as_u64().is_some_and(|start| (least.into()..=most.into()).contains(&start));
            return require(is_within, path, || say!("figure.knob_start", least = least, most = most));
        }
        // ECS may refuse a value in some company, and that is for the reader to find. One that cannot be read is a slip.
        each(&self.values, limits::KNOB_VALUES, &path.field("values"), &|named, path| {
            text(&named.label, limits::LABEL_CHARACTERS, &path.field("label"))?;
            let mut turned = root.clone();
            patch::put(&mut turned, &self.path, Some(named.value.clone()));
            Document::from(turned).scenario().map(drop).map_err(|problem| super::blame(&path.field("value"), &problem))
        })
    }
}

impl Caption {
    fn validate(&self, scenario: &Scenario, path: &Path) -> Checked {
        text(&self.text, limits::CAPTION_CHARACTERS, &path.field("text"))?;
        each(&self.when, limits::CONDITIONS, &path.field("when"), &|goal, path| {
            goal.validate_of_a_moment(scenario, path)
        })?;
        self.highlight.iter().try_for_each(|target| validate_target(target, scenario, &path.field("highlight")))
    }
}

/// A task, and an instance that has a `count` or a provider, is named after its maker, with a number.
pub(crate) fn validate_target(target: &str, scenario: &Scenario, path: &Path) -> Checked {
    let added = scenario.actions.iter().filter_map(|action| match &action.effect {
        Effect::AddInstance(instance) => Some(&instance.id),
        _ => None,
    });
    let zones = scenario.zones();
    let services = scenario.all_services().map(|service| &service.service_name);
    let providers = scenario.capacity_providers.iter().map(|provider| &provider.name);
    let names = services.chain(scenario.instances.iter().map(|instance| &instance.id)).chain(added).chain(providers);
    let known: Vec<&str> = names.chain(&zones).map(String::as_str).chain(PARTS).collect();
    let maker = target.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok()).map(|(maker, _)| maker);
    require(known.iter().any(|&name| name == target || Some(name) == maker), path, || unknown(target, &known))
}

impl Goal {
    /// As a caption or a lesson's check has it.
    pub(crate) fn validate_of_a_moment(&self, scenario: &Scenario, path: &Path) -> Checked {
        let has_span = self.when.is_some() || self.from.is_some() || self.to.is_some();
        require(!has_span, path, || say!("figure.goal_span"))?;
        self.validate_bounds(path)?;
        self.validate_service(scenario, path)
    }

    pub(crate) fn validate_bounds(&self, path: &Path) -> Checked {
        require(self.at_least.or(self.at_most).is_some(), path, || say!("invalid.bound"))?;
        let (least, most) = (self.at_least.unwrap_or(0), self.at_most.unwrap_or(u32::MAX));
        require(least <= most, &path.field("atLeast"), || say!("invalid.bounds", least = least, most = most))
    }

    pub(crate) fn validate_service(&self, scenario: &Scenario, path: &Path) -> Checked {
        let names: Vec<&String> = scenario.all_services().map(|each| &each.service_name).collect();
        require(!names.is_empty(), &field("scenario.services"), || say!("problem.empty_list"))?;
        require(self.service.as_ref().is_none_or(|name| names.contains(&name)), &path.field("service"), || {
            say!("invalid.service", known = Arg::list(names.iter().copied().take(10)))
        })
    }
}
