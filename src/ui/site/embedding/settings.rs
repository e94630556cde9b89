//! The comparison and the knobs, both chosen from the settings that suit the scenario.

use super::Embedding;
use crate::figure::presets::{self, Preset};
use crate::figure::{Figure, Knob, Variant};
use crate::playback::{Change, Comparison};
use crate::say;
use crate::scenario::patch::Patch;
use crate::scenario::read::Document;
use crate::ui::form::{checkbox, typed_number};
use serde_json::Value;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// A preset as a knob whose range takes in the scenario's own value.
#[derive(Clone)]
struct Setting {
    knob: Knob,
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

    fn numbered(&self, numbers: &[u64]) -> Vec<Variant> {
        numbers.iter().map(|&n| self.variant(format!("{}: {n}", self.knob.label), n.into())).collect()
    }

    /// One for each of its values, or else for its two ends.
    fn variants(&self) -> Vec<Variant> {
        let (least, most) = self.knob.range();
        match self.knob.values.is_empty() {
            true => self.numbered(&[least.into(), most.into()]),
            false => self.knob.values.iter().map(|it| self.variant(it.label.clone(), it.value.clone())).collect(),
        }
    }

    fn is_varied_in(&self, figure: &Figure) -> bool {
        let sets_only_it = |variant: &Variant| variant.set.iter().flat_map(Patch::keys).eq([&self.knob.path]);
        !figure.variants.is_empty() && figure.variants.iter().all(sets_only_it)
    }

    fn add_knob(&self, figure: &mut Figure) {
        figure.knobs.push(self.knob.clone());
        if self.is_unwritten {
            figure.set.get_or_insert_default().insert(self.knob.path.clone(), self.start.clone());
        }
    }

    fn remove_knob(&self, figure: &mut Figure) {
        figure.knobs.retain(|knob| knob.path != self.knob.path);
        figure.set.iter_mut().for_each(|set| drop(set.shift_remove(&self.knob.path)));
        figure.set.take_if(|set| set.is_empty());
    }
}

/// An entry of the menu of comparisons.
#[derive(Clone)]
enum Choice {
    Nothing,
    /// With its code.
    BuiltIn(String),
    Values(Box<Setting>),
    /// One that came with the scenario, and that the menu could not make.
    Own(Option<String>, Vec<Variant>),
}

impl Choice {
    fn apply(&self, figure: &mut Figure) {
        figure.compare = None;
        figure.variants.clear();
        match self {
            Self::Nothing => {}
            Self::BuiltIn(code) => figure.compare = Some(code.clone()),
            Self::Values(setting) => {
                setting.remove_knob(figure);
                figure.variants = setting.variants();
            }
            Self::Own(code, variants) => {
                figure.compare.clone_from(code);
                figure.variants.clone_from(variants);
            }
        }
    }

    fn is_in(&self, figure: &Figure) -> bool {
        match self {
            Self::Nothing => figure.compare.is_none() && figure.variants.is_empty(),
            Self::BuiltIn(code) => figure.compare.as_ref() == Some(code),
            Self::Values(setting) => setting.is_varied_in(figure),
            Self::Own(code, variants) => figure.compare == *code && figure.variants == *variants,
        }
    }
}

impl Embedding {
    fn settings(&self) -> Vec<Setting> {
        let (session, words) = (self.site.controller.session(), self.site.controller.words.borrow());
        let scenario = session.scenario().to_value();
        let offered = presets::offered_for(session.service, &words, &scenario);
        offered.into_iter().filter_map(|preset| Setting::new(preset, &scenario)).collect()
    }

    fn choices(&self) -> Vec<(String, Choice)> {
        let session = self.site.controller.session();
        let service = session.scenario().services.get(session.service).map_or("", |it| &it.service_name);
        let built_in = Comparison::presets(service).into_iter().chain(Comparison::watchdog_presets(service));
        let built_in = built_in.chain([Comparison::new(service, Change::Deployment)]);
        let suitable = built_in.filter(|comparison| comparison.suits(session.scenario()));
        let mut choices = vec![(self.say(say!("embedding.no_comparison")), Choice::Nothing)];
        choices.extend(suitable.map(|it| (self.say(it.title()), Choice::BuiltIn(it.code()))));
        let by_values = |setting: Setting| {
            (self.say(say!("embedding.values_of", setting = &setting.knob.label)), Choice::Values(Box::new(setting)))
        };
        choices.extend(self.settings().into_iter().map(by_values));
        let own = session.to_figure();
        if let Some(comparison) = session.comparison().filter(|_| !choices.iter().any(|it| it.1.is_in(&own))) {
            choices.push((self.say(comparison.title()), Choice::Own(own.compare, own.variants)));
        }
        choices
    }

    pub(super) fn comparison_view(&self) -> Html {
        let (labels, choices): (Vec<String>, Vec<Choice>) = self.choices().into_iter().unzip();
        let chosen = choices.iter().position(|choice| choice.is_in(&self.figure));
        let numbers = match chosen.map(|index| &choices[index]) {
            Some(Choice::Values(setting)) if setting.knob.values.is_empty() => self.numbers_view(setting),
            _ => Html::default(),
        };
        let onchange = self.edit(move |this, event: Event| {
            let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
            choices.get(index as usize).into_iter().for_each(|choice| this.revise(|figure| choice.apply(figure)));
        });
        html! {
            <>
                <label class="field">
                    {self.say(say!("embedding.comparison"))}
                    <select {onchange}>
                        for (index, label) in labels.into_iter().enumerate() {
                            <option selected={Some(index) == chosen}>{label}</option>
                        }
                    </select>
                </label>
                {numbers}
            </>
        }
    }

    fn numbers_view(&self, setting: &Setting) -> Html {
        let values = self.figure.variants.iter().flat_map(|variant| variant.set.iter().flat_map(Patch::values));
        let value = values.map(Value::to_string).collect::<Vec<_>>().join(", ");
        let setting = setting.clone();
        let onchange = self.edit(move |this, event: Event| {
            let typed = event.target_unchecked_into::<HtmlInputElement>().value();
            let items = typed.split([',', ' ', '、', '，']).filter(|item| !item.is_empty());
            match items.map(typed_number).collect::<Option<Vec<u64>>>() {
                Some(numbers) if numbers.len() > 1 => this.revise(|it| it.variants = setting.numbered(&numbers)),
                _ => this.refusal = Some(say!("embedding.not_numbers")),
            }
        });
        html! { <label class="field">{self.say(say!("embedding.numbers"))}<input type="text" {value} {onchange} /></label> }
    }

    pub(super) fn knobs_view(&self) -> Html {
        let free = self.settings().into_iter().filter(|setting| !setting.is_varied_in(&self.figure));
        let boxes = free.map(|setting| {
            let is_on = self.figure.knobs.iter().any(|knob| knob.path == setting.knob.path);
            let label = setting.knob.label.clone();
            let flip = self.edit(move |this, _| {
                this.revise(|figure| if is_on { setting.remove_knob(figure) } else { setting.add_knob(figure) });
            });
            checkbox(label.into(), is_on, flip)
        });
        self.group(say!("embedding.knobs"), html! { <div class="row boxes">{boxes.collect::<Html>()}</div> })
    }
}
