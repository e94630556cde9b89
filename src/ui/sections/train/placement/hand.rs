//! The editor on its own, for an exercise whose answer is a placement.

use super::super::desk::duration;
use super::super::stage::Stage;
use super::jobs::Jobs;
use crate::say;
use crate::training::cluster::Setup;
use crate::training::hand::Layout;
use crate::training::search::rules;
use crate::ui::sections::page::Page;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    pub setup: Setup,
    /// Without one that fits the cluster, it shows binpack's.
    pub placement: Option<Layout>,
    pub on_change: Callback<Layout>,
}

#[component]
pub fn HandPlacement(props: &Props) -> Html {
    let built = use_memo(props.setup.clone(), |setup| setup.build().ok().map(Rc::new));
    let (focus, page) = (use_state(|| None), &props.page);
    let Some(world) = (*built).clone() else { return Html::default() };
    let given = props.placement.as_ref().and_then(|layout| layout.placement(&world.cluster).ok());
    let (placement, edited) = (given.unwrap_or_else(|| rules::binpack(&world.cluster)), world.clone());
    let on_edit = props.on_change.reform(move |placement| Layout::of(&edited.cluster, &placement));
    html! {
        <div class="training column">
            <p role="status">{page.say(say!("train.hand.total", total = duration(world.total(&placement))))}</p>
            <Stage page={page.clone()} world={world.clone()} placement={placement.clone()} focus={*focus} on_edit={Some(on_edit)} />
            <Jobs page={page.clone()} {world} {placement} focus={*focus} on_focus={move |job| focus.set(job)} />
        </div>
    }
}
