//! Ways to make the world differ from the white box's model.

use super::scene::{Scene, repair};
use crate::say;
use crate::training::cluster::{Ailment, INJECTED_SLOWDOWN, WorldName};
use crate::training::stats::lowest;
use crate::training::view::View;
use crate::training::words::Named;
use crate::ui::element::element;
use yew::prelude::*;

impl Scene<'_> {
    /// The chosen node, or else the one where the fault would hurt the white box's placement most.
    fn victim(&self, chosen: Option<usize>, afflicted: &[String], afflict: fn(&mut Ailment)) -> Option<String> {
        let (nodes, outcome) = (&self.world.cluster.nodes, self.outcome(self.choices.white_box)?);
        let spared = (0..nodes.len()).filter(|&node| !afflicted.contains(&nodes[node].id));
        let harm = |&node: &usize| {
            let mut world = (*self.world).clone();
            afflict(&mut world.ailments[node]);
            if chosen == Some(node) { f64::INFINITY } else { world.total(&outcome.placement) }
        };
        lowest(spared, |node| -harm(node)).map(|node| nodes[node].id.clone())
    }

    pub fn faults(&self, chosen: Option<usize>) -> Html {
        let (desk, view) = (self.desk, &self.desk.view);
        let inject = |label, node: Option<String>, list: fn(&mut View) -> &mut Vec<String>| {
            let node = node.filter(|_| self.is_current());
            let disabled = node.is_none();
            let onclick = desk.on(move |view, _: MouseEvent| list(view).extend(node.clone()));
            html! { <button type="button" class="danger" {disabled} {onclick}>{desk.say(label)}</button> }
        };
        let straggler = self.victim(chosen, &view.stragglers, |ailment| ailment.slowdown *= INJECTED_SLOWDOWN);
        let neighbour = self.victim(chosen, &view.neighbours, |ailment| ailment.noisy_neighbour = true);
        let is_broken = !(view.stragglers.is_empty() && view.neighbours.is_empty());
        let on_repair = is_broken.then(|| desk.on(|view, _| repair(view)));
        let worlds = WorldName::ALL.map(|world| (world, world.name()));
        let sizes = [(false, say!("train.size.full")), (true, say!("train.size.tiny"))];
        let resize = |view: &mut View, tiny| {
            view.leave_cluster();
            view.tiny = Some(tiny);
        };
        let aim = match chosen {
            Some(node) => say!("train.faults.aimed", node = &self.world.cluster.nodes[node].id),
            None => say!("train.faults.about"),
        };
        let body = html! {
            <>
                <div class="row">
                    {inject(say!("train.faults.straggler"), straggler, |view| &mut view.stragglers)}
                    {inject(say!("train.faults.neighbour"), neighbour, |view| &mut view.neighbours)}
                    {element("button", "").clicks(on_repair).labelled(&desk.say(say!("train.faults.repair")))}
                </div>
                {desk.line("p", "hint", say!("train.faults.terms"))}
                {desk.line("p", "hint", aim)}
                <div class="row">
                    {desk.select(say!("train.world"), worlds, view.world.unwrap_or_default(), |view, world| view.world = Some(world))}
                    if view.cluster.is_none() { {desk.select(say!("train.size"), sizes, view.tiny == Some(true), resize)} }
                </div>
                {desk.toggle(say!("train.faults.reveal"), |seen| &mut seen.show_stragglers)}
            </>
        };
        desk.card("", say!("train.faults"), body)
    }
}
