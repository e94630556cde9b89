//! The first of a training exercise's clusters, as a scheduler would fill it.

use crate::say;
use crate::training::cluster::Setup;
use crate::training::hand::Layout;
use crate::training::search::{Lab, Method};
use crate::training::words::Named;
use crate::ui::sections::page::Page;
use crate::ui::sections::train::HandPlacement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    pub setup: Setup,
    /// Default binpack.
    pub method: Option<Method>,
}

#[component]
pub fn Cluster(Props { page, setup, method }: &Props) -> Html {
    let (method, edited) = (method.unwrap_or(Method::Binpack), use_state(|| None));
    let placed = use_memo((setup.clone(), method), |(setup, method)| {
        let lab = Lab::new(setup.clone()).ok()?;
        Some(Layout::of(&lab.world.cluster, &lab.run(*method, &|_| ()).placement))
    });
    // The learner may move workers about, which is no part of the answer.
    let own = (*edited).clone().filter(|&(of, _)| of == method).map(|(_, layout)| layout);
    let name = if own.is_some() { say!("packing.you") } else { method.name() };
    let on_change = Callback::from(move |layout| edited.set(Some((method, layout))));
    html! {
        <>
            <h2>{page.say(say!("exercise.cluster", who = name))}</h2>
            <HandPlacement page={page.clone()} setup={setup.clone()} placement={own.or((*placed).clone())} {on_change} />
        </>
    }
}
