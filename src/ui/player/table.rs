//! The cluster as a table, for a screen reader.

use super::{element, tag};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::text::{self, about};
use crate::ui::controller::Controller;
use crate::world::{Condition, Task, World};
use yew::prelude::*;

/// Past this many instances a row is a zone, and past this many tasks a cell only counts them.
const MOST_ROWS: usize = 40;
const MOST_NAMES: usize = 12;

fn state(task: &Task) -> Phrase {
    match task.condition {
        _ if task.stopped_at.is_some() => say!("table.dead"),
        Condition::Unhealthy => say!("table.unhealthy"),
        Condition::Starting | Condition::Warming => say!("table.starting"),
        Condition::Healthy => say!("table.healthy"),
        Condition::Leaving => say!("table.stopping"),
    }
}

fn tasks<'a>(world: &World, tasks: impl Iterator<Item = &'a Task>) -> Phrase {
    let tasks: Vec<&Task> = tasks.collect();
    let named = |task: &&Task| {
        let service = &world.services[task.service()];
        say!(
            "table.task",
            id = service.task_id(task.number),
            revision = &service.revision_of(task).key,
            state = state(task)
        )
    };
    match tasks.len() {
        1..=MOST_NAMES => say!("just", it = Arg::list(tasks.iter().map(named))),
        n => say!("table.count", n = n, healthy = tasks.iter().filter(|task| task.is_serving()).count()),
    }
}

/// Each row's zone, instance and tasks.
fn rows(world: &World) -> Vec<[Phrase; 3]> {
    let by_host = world.standing().count() <= MOST_ROWS;
    let mut rows = Vec::new();
    for (index, zone) in world.zones.iter().enumerate() {
        let name =
            if zone.outage.is_some() { say!("table.down", zone = &zone.name) } else { say!("just", it = &zone.name) };
        let hosts: Vec<_> = world.standing().filter(|(_, host)| host.zone == index).collect();
        for &(index, host) in hosts.iter().filter(|_| by_host) {
            let about =
                say!("table.instance", id = text::host_arg(world, index), about = about::host(world, index).phrase());
            rows.push([name.clone(), about, tasks(world, world.tasks_on(host))]);
        }
        let is_left =
            |task: &&Task| task.spot.is_some_and(|it| it.zone() == index && (!by_host || it.host().is_none()));
        let mut left = world.services.iter().flat_map(|service| &service.tasks).filter(is_left).peekable();
        if left.peek().is_some() || hosts.is_empty() || !by_host {
            rows.push([name, say!("table.instances", n = if by_host { 0 } else { hosts.len() }), tasks(world, left)]);
        }
    }
    rows
}

pub fn cluster_table(controller: &Controller) -> Html {
    let session = controller.session();
    let cell = |name, phrase: Phrase| element(name, "").labelled(&controller.say(phrase));
    let names = session.comparison().map(|_| session.side_names());
    let tables = session.lanes.iter().enumerate().filter_map(|(index, lane)| {
        let caption = names.as_ref().map_or(say!("table.caption"), |names| names[index].clone());
        let headings = [say!("table.zone"), say!("table.host"), say!("table.tasks")].map(|name| cell("th", name));
        let rows = rows(lane.frame.as_ref()?.world()).into_iter();
        let rows = rows.map(|row| tag("tr", "", row.map(|phrase| cell("td", phrase)).into())).collect();
        let head = tag("thead", "", vec![tag("tr", "", headings.into())]);
        Some(tag("table", "", vec![cell("caption", caption), head, tag("tbody", "", rows)]))
    });
    tag("div", "for-readers", tables.collect())
}
