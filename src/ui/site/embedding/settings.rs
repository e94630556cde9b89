//! The settings that suit the scenario, each of which can be a knob or be compared by its values.

use super::Embedding;
use crate::figure::presets::{self, Preset};
use crate::figure::{Figure, Knob, Variant};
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
}

impl Setting {
    fn new(preset: Preset, scenario: &Value) -> Option<Self> {
        let mut knob: Knob = Document::from(preset.setting).typed().ok()?;
        if let Some(start) = preset.start.as_u64().and_then(|start| u32::try_from(start).ok()) {
            knob.min = knob.min.map(|least| least.min(start));
            knob.max = knob.max.map(|most| most.max(start));
        }
        Some(Self { knob, start: preset.start, is_unwritten: scenario.pointer(&preset.path).is_none() })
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
