//! An author's sliders and choices.

use super::{View, element, tag};
use crate::figure::Knob;
use crate::text;
use crate::ui::controller::Controller;
use crate::ui::element::text;
use serde_json::Value;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// A value that is refused leaves the run as it was, and says why until the next turn.
fn turn(controller: &Controller, path: &str, value: &Value) {
    let turned = controller.change(&mut |session| session.set(path, value.clone()));
    controller.refusal.replace(turned.err().map(|problem| text::problem(&problem)));
    controller.repaint();
}

impl View<'_> {
    pub(super) fn knobs(&self) -> Html {
        let knob = |(knob, value): (&Knob, Value)| match knob.values.is_empty() {
            true => self.slider(knob, value.as_u64().unwrap_or(0)),
            false => self.choice(knob, &value),
        };
        let mut parts: Vec<Html> = self.session.knobs().into_iter().map(knob).collect();
        if parts.is_empty() {
            return Html::default();
        }
        let refusal = self.controller.refusal.borrow().clone().map(|refusal| self.say(refusal)).unwrap_or_default();
        parts.push(element("p", "refusal").with("role", "alert").labelled(&refusal));
        tag("div", "knobs", parts)
    }

    fn slider(&self, knob: &Knob, value: u64) -> Html {
        let controller = self.controller.clone();
        let path = knob.path.clone();
        let oninput = Callback::from(move |event: InputEvent| {
            let number = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
            turn(&controller, &path, &(number as u64).into());
        });
        let (least, most) = knob.range();
        let reading = format!("{value}{}", knob.unit.as_deref().unwrap_or_default());
        let slider = element("input", "").with("type", "range").with("aria-valuetext", &reading);
        let slider = slider.with("min", &least.to_string()).with("max", &most.to_string());
        let slider = slider.with("step", &knob.step().to_string()).with("aria-label", &knob.label);
        let parts = vec![
            text("span", "", &knob.label),
            slider.input(value.to_string(), oninput),
            element("span", "reading").flag("aria-hidden", true).labelled(&reading),
        ];
        tag("label", "knob slider", parts)
    }

    fn choice(&self, knob: &Knob, value: &Value) -> Html {
        let chosen = knob.position(value);
        let options = knob.values.iter().enumerate().map(|(index, named)| {
            let controller = self.controller.clone();
            let path = knob.path.clone();
            let value = named.value.clone();
            let onclick = Callback::from(move |_| turn(&controller, &path, &value));
            element("button", "")
                .flag("aria-pressed", chosen == Some(index))
                .clicks(Some(onclick))
                .labelled(&named.label)
        });
        let parts = vec![text("span", "", &knob.label), tag("div", "segments", options.collect())];
        element("div", "knob").with("role", "group").with("aria-label", &knob.label).around(parts)
    }
}
