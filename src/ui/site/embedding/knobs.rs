//! A box for each setting that the reader could be given as a knob.

use super::Embedding;
use super::settings::Setting;
use crate::say;
use crate::ui::form::checkbox;
use yew::prelude::*;

impl Embedding {
    pub(super) fn knobs_view(&self) -> Html {
        // One that came with the figure keeps its box, so that it can be taken out.
        let is_offered = |it: &Setting| it.is_a_knob_in(&self.figure) || !it.is_overridden_in(&self.figure);
        let boxes = self.settings().into_iter().filter(is_offered).map(|setting| {
            let is_on = setting.is_a_knob_in(&self.figure);
            let label = setting.knob.label.clone();
            let flip = self.edit(move |this, _| {
                this.revise(|figure| if is_on { setting.remove_knob(figure) } else { setting.add_knob(figure) });
            });
            checkbox(label.into(), is_on, flip)
        });
        self.group(say!("embedding.knobs"), html! { <div class="row boxes">{boxes.collect::<Html>()}</div> })
    }
}
