//! The menu of comparisons.

use super::Embedding;
use super::settings::Setting;
use crate::figure::{Figure, Variant};
use crate::playback::{Change, Comparison};
use crate::say;
use crate::scenario::patch::Patch;
use crate::ui::form::typed_number;
use serde_json::Value;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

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
    /// Of the `knobs` that the author has ticked, it leaves out those that it overrides.
    fn apply(&self, figure: &mut Figure, knobs: &[Setting]) {
        figure.compare = None;
        figure.variants.clear();
        match self {
            Self::Nothing => {}
            Self::BuiltIn(code) => figure.compare = Some(code.clone()),
            Self::Values(setting) => figure.variants = setting.variants(),
            Self::Own(code, variants) => {
                figure.compare.clone_from(code);
                figure.variants.clone_from(variants);
            }
        }
        for setting in knobs {
            if setting.is_overridden_in(figure) {
                setting.remove_knob(figure);
            } else if !setting.is_a_knob_in(figure) {
                setting.add_knob(figure);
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
        let is_listed = choices.iter().any(|(_, choice)| choice.is_in(&own));
        if !is_listed && let Some(comparison) = session.comparison() {
            choices.push((self.say(comparison.title()), Choice::Own(own.compare, own.variants)));
        }
        choices
    }

    fn choose(&mut self, choice: &Choice) {
        let mut knobs = self.settings();
        knobs.retain(|it| it.is_a_knob_in(&self.figure) || self.overridden_knobs.contains(&it.knob.path));
        self.revise(|figure| choice.apply(figure, &knobs));
        knobs.retain(|it| !it.is_a_knob_in(&self.figure));
        self.overridden_knobs = knobs.into_iter().map(|it| it.knob.path).collect();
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
            if let Some(choice) = choices.get(index as usize) {
                this.choose(choice);
            }
        });
        let remark = self.preview.session().comparison_remark();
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
                if let Some(remark) = remark { <p class="hint">{self.say(remark)}</p> }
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
}
