//! The reader's own cluster, from a file.

use super::desk::{Desk, Notice};
use crate::say;
use crate::scenario::Problem;
use crate::scenario::read::Document;
use crate::training::cluster::Setup;
use crate::training::cluster::file::{ClusterFile, EXAMPLE};
use crate::training::view::View;
use crate::ui::element::button;
use crate::ui::{browser, yaml_worker};
use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use yew::prelude::*;

fn read(document: &Document) -> Result<View, Problem> {
    let Setup { world, seed, cluster, .. } = ClusterFile::setup(document)?;
    Ok(View { world: Some(world), seed: Some(seed), cluster, ..View::default() })
}

/// Opens the first of the files.
pub fn opener(desk: &Desk, notice: &Notice) -> Callback<Vec<File>> {
    let (desk, notice) = (desk.clone(), notice.clone());
    Callback::from(move |files: Vec<File>| {
        let Some(file) = files.into_iter().next() else { return };
        let (desk, notice) = (desk.clone(), notice.clone());
        // The cluster, or the reason why not, appears at the top.
        window().scroll_to_with_x_and_y(0.0, 0.0);
        spawn_local(async move {
            notice.set(yaml_worker::open(&file, read).await.map(|new| desk.change(|view| *view = new)).err());
        });
    })
}

pub fn card(desk: &Desk, notice: &Notice) -> Html {
    let onchange = opener(desk, notice).reform(|event: Event| browser::chosen_files(&event));
    let example = Callback::from(|_| browser::save("cluster.yaml", EXAMPLE, "application/yaml"));
    let leave = |view: &mut View| {
        view.leave_cluster();
        view.cluster = None;
    };
    let body = html! {
        <>
            {desk.line("p", "hint", say!("train.file.about"))}
            <div class="row">
                <label class="button">{desk.say(say!("train.file.open"))}<input type="file" {onchange} /></label>
                {button("", desk.say(say!("train.file.example")), example)}
                {desk.view.cluster.is_some().then(|| desk.button("", say!("train.file.close"), leave))}
            </div>
        </>
    };
    desk.card("", say!("train.file.title"), body)
}
