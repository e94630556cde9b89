//! A task as a block, with as much of its sign, name, revision and state as fits.

use super::scene::Scene;
use super::{Area, Item, Subject, colour_class, text_width};
use crate::placement::Verdict;
use crate::say;
use crate::text::about;
use crate::timeline::Phase;
use crate::world::{Capacity, Condition, StopReason, Task};

const HEALTHY: &str = "✓";
const LOWEST_LABELLED: i32 = 11;

/// A sign for each state, so that colour never carries it alone.
fn look(task: &Task) -> (&'static str, &'static str) {
    match task.condition {
        _ if task.stopped_at.is_some() && task.stop_reason.is_some_and(StopReason::is_planned) => {
            ("task dead retired", "✕")
        }
        _ if task.stopped_at.is_some() => ("task dead", "✕"),
        Condition::Leaving => ("task leaving", "↓"),
        Condition::Unhealthy => ("task unhealthy", "!"),
        _ if task.sick_at.is_some() || task.has_bad_verdict() => ("task sick", "?"),
        Condition::Starting => ("task starting", "◌"),
        Condition::Warming => ("task warming", "◔"),
        Condition::Healthy => ("task healthy", HEALTHY),
    }
}

/// Whether the pass on show has just placed it.
pub(super) fn is_arriving(scene: &Scene, task: &Task) -> bool {
    scene.frame.pass.is_some()
        && scene.frame.phase_of(task.service()) == Some(Phase::Act)
        && task.placed_at.unwrap_or(task.created_at) == scene.world().now
}

pub(super) fn draw(scene: &Scene, task: &Task, area: Area) -> Item {
    let service = &scene.world().services[task.service()];
    let (class, sign) = look(task);
    let mut item = scene.item(Subject::Task(task.service(), task.number), class, area);
    item.add_class(colour_class(task.service()));
    let (id, key, state) =
        (service.task_id(task.number), &service.revision_of(task).key, scene.say(about::task_state(task)));
    item.label = scene.say(say!("stage.task", id = &id, key = key, state = &state));
    item.arriving = is_arriving(scene, task);
    if scene
        .survey
        .and_then(|survey| survey.rows.iter().find(|row| row.verdict == Verdict::Chosen)?.task)
        .is_some_and(|(number, _)| number == task.number && task.service() == scene.service)
    {
        item.add_class("chosen");
    }
    item.backdrop("block", 4);
    if task.deployment() != service.primary && task.stopped_at.is_none() {
        item.add_class("old");
        if sign == HEALTHY {
            item.backdrop("shade", 4);
        }
    }
    if area.height >= LOWEST_LABELLED {
        label(scene, task, sign, &mut item);
    }
    item
}

fn label(scene: &Scene, task: &Task, sign: &str, item: &mut Item) {
    let (service, area) = (&scene.world().services[task.service()], item.area);
    let (id, key) = (service.task_id(task.number), &service.revision_of(task).key);
    let old = task.deployment() != service.primary;
    let revision = key.rsplit(':').next().filter(|_| service.deployments.len() > 1);
    let spot = (task.capacity == Capacity::FargateSpot).then(|| scene.say(say!("stage.spot")));
    let badge = revision.map(|number| scene.say(say!("stage.revision", number = number))).or(spot).unwrap_or_default();
    let (size, class) = if area.height < 18 || area.width < 110 { (11, "label small") } else { (13, "label") };
    let two_lines = area.height >= 32 && sign != HEALTHY;
    let y = area.height / 2 + if two_lines { -2 } else { 4 };
    let badge_width = text_width(&badge, 11);
    let room = area.width - 6 - text_width(sign, size) - if badge.is_empty() { 4 } else { badge_width + 8 };
    // Among several services, a number alone would leave it to the colour to say whose task it is.
    let number = &id[service.name().len() + 1..];
    let letters = 4 - number.len().min(3);
    let brief: String = service.name().chars().take(letters).chain(['…']).chain(number.chars()).collect();
    let brief = if scene.world().services.len() > 1 { &brief } else { number };
    let name = [&id, brief, number, ""].into_iter().find(|name| text_width(name, size) <= room);
    item.text(class, 6, y, [sign, " ", name.unwrap_or_default()].concat());
    if !badge.is_empty() {
        if !old && revision.is_some() && area.height >= 16 {
            item.rect("pill", Area::new(area.width - badge_width - 8, y - 11, badge_width + 6, 14), 4);
        }
        item.text(
            if old || revision.is_none() || area.height < 16 { "label small end" } else { "badge small end" },
            area.width - 5,
            y,
            badge,
        );
    }
    if two_lines {
        let states = [about::task_state(task)].into_iter().chain(about::brief_task_state(task));
        let state = states.map(|state| scene.say(state)).find(|state| text_width(state, 11) <= area.width - 6);
        item.text("label small", 6, y + 13, state.unwrap_or_default());
    }
}
