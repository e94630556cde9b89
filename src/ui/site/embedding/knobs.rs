//! A box for each setting that the reader could be given as a knob.

use super::Embedding;
use crate::say;
use crate::ui::form::checkbox;
use yew::prelude::*;

impl Embedding {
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
