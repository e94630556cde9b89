//! The learner plays scheduler, and then sees the greedy rule and the best packing.

use super::Page;
use super::controls::keep_in_view;
use super::presenter;
use crate::course::packing::{MILESTONES, Packing};
use crate::phrase::Phrase;
use crate::picture::colour_class;
use crate::say;
use crate::ui::element::{element, tag};
use crate::ui::sections::train::Cue;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub page: Page,
    pub packing: Packing,
    /// How many of its three milestones are behind the learner.
    pub reached: usize,
    pub on_milestone: Callback<&'static str>,
    pub cue: Option<Cue>,
}

impl Props {
    fn block(&self, task: usize, class: &str) -> Html {
        let size = self.packing.tasks[task];
        let block = element("span", &format!("parcel {} {class}", colour_class(0)));
        block.with("style", &format!("--size:{size}")).labelled(&size.to_string())
    }

    /// With `on_place`, each instance is a button that takes the next task.
    fn instances(&self, places: &[usize], on_place: Option<&Callback<usize>>) -> Html {
        let (packing, loads) = (&self.packing, self.packing.loads(places));
        let next = packing.tasks.get(places.len());
        let instance = |index: usize| {
            let free = packing.capacity - loads.get(index).unwrap_or(&0);
            let blocks = (0..places.len()).filter(|&task| places[task] == index).map(|task| self.block(task, ""));
            let parts = vec![
                tag("span", "hold", blocks.collect()),
                tag("span", "hint", vec![self.page.say(say!("packing.free", n = free)).into()]),
            ];
            let class = if free == packing.capacity { "crate unused" } else { "crate" };
            let Some(on_place) = on_place else { return tag("div", class, parts) };
            let place = next.is_some_and(|&size| size <= free).then(|| on_place.reform(move |_| index));
            let label = self.page.say(say!("packing.instance", number = index + 1, n = free));
            element("button", class).repeats(true).with("aria-label", &label).clicks(place).around(parts)
        };
        let count = if on_place.is_some() { packing.on_offer(places) } else { loads.len() };
        tag("div", "crates", (0..count).map(instance).collect())
    }

    fn result(&self, name: Phrase, places: &[usize]) -> Html {
        let heading = self.page.say(say!("packing.used", who = name, n = self.packing.instances_used(places)));
        html! { <div class="card"><h2>{heading}</h2>{self.instances(places, None)}</div> }
    }
}

#[component]
pub fn PackingGame(props: &Props) -> Html {
    let Props { page, packing, reached, on_milestone, cue } = props;
    let (places, [placed, greedy, best]) = (use_state(Vec::new), MILESTONES);
    let on_place = Callback::from({
        let (places, on_milestone, all) = (places.clone(), on_milestone.clone(), packing.tasks.len());
        move |index| {
            let placed_now = [&places[..], &[index]].concat();
            let is_last = placed_now.len() == all;
            places.set(placed_now);
            if is_last {
                on_milestone.emit(placed);
            }
        }
    });
    use_effect_with(cue.clone(), {
        let (next, on_place, on_milestone) = (packing.first_fit(&places), on_place.clone(), on_milestone.clone());
        move |cue| match cue.as_ref().and_then(|cue| MILESTONES.into_iter().find(|name| *name == cue.milestone)) {
            Some(name) if name == placed => next.into_iter().for_each(|place| on_place.emit(place)),
            Some(name) => on_milestone.emit(name),
            None => {}
        }
    });
    // On a phone each new result, and the button for the next, would be under the fold.
    let next_up = use_node_ref();
    use_effect_with((*reached, next_up.clone()), |(reached, next_up)| {
        if *reached > 0 && !presenter::is_on() {
            keep_in_view(next_up);
        }
    });
    let undo = places.split_last().map(|(_, earlier)| {
        let (places, earlier) = (places.setter(), earlier.to_vec());
        Callback::from(move |_| places.set(earlier.clone()))
    });
    let status = match packing.tasks.get(places.len()) {
        Some(&size) => say!("packing.next", size = size, left = packing.tasks.len() - places.len() - 1),
        None => say!("packing.used", who = say!("packing.you"), n = packing.instances_used(&places)),
    };
    let queue = (places.len()..packing.tasks.len())
        .map(|task| props.block(task, if task == places.len() { "next" } else { "queued" }));
    let reveal = match reached {
        1 => Some((say!("packing.show_greedy"), greedy)),
        2 => Some((say!("packing.show_best"), best)),
        _ => None,
    };
    let reveal = reveal.map(|(label, name)| {
        let reveal = element("button", "primary").repeats(true);
        reveal.clicks(Some(on_milestone.reform(move |_| name))).labelled(&page.say(label))
    });
    html! {
        <div class="packing">
            <div class="card">
                <h2 role="status">{page.say(status)}</h2>
                <div class="queue" aria-hidden="true">{queue.collect::<Html>()}</div>
                {props.instances(&places, Some(&on_place))}
                <div class="row">{element("button", "").repeats(true).clicks(undo).labelled(&page.say(say!("ui.undo")))}</div>
            </div>
            <div class="pair" aria-live="polite">
                if *reached > 1 { {props.result(say!("packing.greedy"), &packing.greedy())} }
                if *reached > 2 { {props.result(say!("packing.best"), &packing.best())} }
            </div>
            <div class="row next-up" ref={next_up}>{reveal}</div>
        </div>
    }
}
