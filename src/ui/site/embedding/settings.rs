//! The settings that suit the scenario, each of which can be a knob or be compared by its values.

use super::Embedding;
use crate::figure::presets::{self, Preset};
use crate::figure::{Figure, Knob, Variant};
use crate::playback::{Change, Comparison};
use crate::scenario::brief_value;
use crate::scenario::patch::Patch;
use crate::scenario::read::Document;
use serde_json::Value;

/// A preset as a knob whose range takes in the scenario's own value.
#[derive(Clone)]
pub(super) struct Setting {
    pub knob: Knob,
    start: Value,
    /// The scenario leaves it to its default, and a knob needs it written.
    is_unwritten: bool,
    /// The name of the service that it is a field of, and its pointer within that.
    field_of: Option<(String, String)>,
}

fn field_of(path: &str, scenario: &Value) -> Option<(String, String)> {
    let (index, field) = path.strip_prefix("/services/")?.split_once('/')?;
    let service = scenario["services"][index.parse::<usize>().ok()?]["serviceName"].as_str()?;
    Some((service.to_owned(), format!("/{field}")))
}

impl Setting {
    fn new(preset: Preset, scenario: &Value) -> Option<Self> {
        let mut knob: Knob = Document::from(preset.setting).typed().ok()?;
        if let Some(start) = preset.start.as_u64().and_then(|start| u32::try_from(start).ok()) {
            knob.min = knob.min.map(|least| least.min(start));
            knob.max = knob.max.map(|most| most.max(start));
        }
        let is_unwritten = scenario.pointer(&preset.path).is_none();
        Some(Self { knob, start: preset.start, is_unwritten, field_of: field_of(&preset.path, scenario) })
    }

    fn variant(&self, label: String, value: Value) -> Variant {
        Variant { label, set: Some(Patch::from_iter([(self.knob.path.clone(), value)])) }
    }

    pub fn numbered(&self, numbers: &[u64]) -> Vec<Variant> {
        numbers.iter().map(|&n| self.variant(format!("{}: {n}", self.knob.label), n.into())).collect()
    }

    /// One for each of its values, or else for its two ends.
    pub fn variants(&self) -> Vec<Variant> {
        if self.knob.values.is_empty() {
            let (least, most) = self.knob.range();
            return self.numbered(&[least.into(), most.into()]);
        }
        self.knob.values.iter().map(|it| self.variant(it.label.clone(), it.value.clone())).collect()
    }

    pub fn is_varied_in(&self, figure: &Figure) -> bool {
        let sets_only_it = |variant: &Variant| variant.set.iter().flat_map(Patch::keys).eq([&self.knob.path]);
        !figure.variants.is_empty() && figure.variants.iter().all(sets_only_it)
    }

    /// Whether a run of the figure's comparison has its own value, and so would ignore the knob.
    pub fn is_overridden_in(&self, figure: &Figure) -> bool {
        let covers = |path: &String| format!("{}/", self.knob.path).starts_with(&format!("{path}/"));
        let mut varied = figure.variants.iter().flat_map(|variant| variant.set.iter().flat_map(Patch::keys));
        let built_in = figure.compare.as_deref().and_then(Comparison::from_code);
        varied.any(covers) || built_in.is_some_and(|comparison| self.is_set_by(&comparison))
    }

    fn is_set_by(&self, comparison: &Comparison) -> bool {
        let own = self.field_of.as_ref().filter(|(service, _)| *service == comparison.service);
        own.is_some_and(|(_, field)| match &comparison.change {
            Change::Strategy => field == "/placementStrategy",
            Change::Rebalancing => field == "/availabilityZoneRebalancing",
            Change::Settings(update) => brief_value(update).pointer(field).is_some(),
            Change::Throttle | Change::Cooldown | Change::Gate | Change::Deployment | Change::Variants(_) => false,
        })
    }

    pub fn is_a_knob_in(&self, figure: &Figure) -> bool {
        figure.knobs.iter().any(|knob| knob.path == self.knob.path)
    }

    pub fn add_knob(&self, figure: &mut Figure) {
        figure.knobs.push(self.knob.clone());
        if self.is_unwritten {
            figure.set.get_or_insert_default().insert(self.knob.path.clone(), self.start.clone());
        }
    }

    pub fn remove_knob(&self, figure: &mut Figure) {
        figure.knobs.retain(|knob| knob.path != self.knob.path);
        if let Some(set) = &mut figure.set {
            set.shift_remove(&self.knob.path);
        }
        figure.set.take_if(|set| set.is_empty());
    }
}

impl Embedding {
    pub(super) fn settings(&self) -> Vec<Setting> {
        let session = self.site.controller.session();
        let words = self.site.controller.words.borrow();
        let scenario = session.scenario().to_value();
        let offered = presets::offered_for(session.service, &words, &scenario);
        offered.into_iter().filter_map(|preset| Setting::new(preset, &scenario)).collect()
    }
}
