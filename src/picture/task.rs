//! A task as a block, with as much of its sign, name, revision and state as fits.

use super::audition::Audition;
use super::lettering::first_fitting;
use super::scene::Scene;
use super::{Area, Item, Subject, colour_class, text_width};
use crate::phrase::Phrase;
use crate::placement::Verdict;
use crate::say;
use crate::text::about;
use crate::world::{Capacity, Condition, Service, StopReason, Task};

const LOWEST_LABELLED: i32 = 11;
const LOWEST_WITH_TWO_LINES: i32 = 27;

/// A sign for each state but the healthy one, which alone is solid, so that colour never carries a state by itself.
pub(super) fn look_of(condition: Condition) -> (&'static str, &'static str) {
    match condition {
        Condition::Leaving => ("leaving", "↓ "),
        Condition::Unhealthy => ("unhealthy", "! "),
        Condition::Starting => ("starting", ""),
        Condition::Warming => ("warming", ""),
        Condition::Healthy => ("healthy", ""),
    }
}

fn was_told_to_stop(reason: StopReason) -> bool {
    reason.is_planned() || reason == StopReason::Manual
}

fn look(task: &Task) -> (&'static str, &'static str) {
    match task.condition {
        _ if task.stopped_at.is_some() && task.stop_reason.is_some_and(was_told_to_stop) => ("dead retired", "✕ "),
        _ if task.stopped_at.is_some() || task.stop_reason == Some(StopReason::Crashed) => ("dead", "✕ "),
        Condition::Leaving | Condition::Unhealthy => look_of(task.condition),
        _ if task.sick_at.is_some() || task.has_bad_verdict() => ("sick", "? "),
        condition => look_of(condition),
    }
}

/// Fills a block from the left, as far as its task has come toward being healthy.
pub(super) fn draw_progress(item: &mut Item, percent: u32) {
    let width = item.area.width * percent.min(100) as i32 / 100;
    item.rect("headway", Area::new(0, 0, width, item.area.height), 5);
}

pub(super) fn draw(audition: &Audition, task: &Task, area: Area) -> Item {
    let scene = audition.scene;
    let service = &scene.world().services[task.service()];
    let (class, sign) = look(task);
    let mut item = scene.item(Subject::Task(task.service(), task.number), &["task ", class].concat(), area);
    item.add_class(colour_class(task.service()));
    let id = service.task_id(task.number);
    let key = &service.revision_of(task).key;
    item.label = scene.say(say!("stage.task", id = &id, key = key, state = about::task_state(task)));
    item.arriving = audition.is_arriving(task);
    let victim = scene.survey.and_then(|survey| survey.rows.iter().find(|row| row.verdict == Verdict::Chosen)?.task);
    if victim.is_some_and(|(number, _)| number == task.number && task.service() == scene.service) {
        item.add_class("chosen");
    }
    revision_classes(scene, task.service(), task.deployment()).for_each(|class| item.add_class(class));
    item.backdrop("block", 5);
    if let Some(percent) = scene.world().start_progress(task) {
        draw_progress(&mut item, percent);
    }
    if area.height >= LOWEST_LABELLED {
        label(scene, task, sign, &mut item);
    } else {
        item.add_class("flat");
    }
    item
}

/// The colour of a generation of a service's tasks. A service that has the stage to itself alternates between two.
pub(super) fn tint(scene: &Scene, service: usize, generation: u32) -> &'static str {
    colour_class(if scene.world().services.len() == 1 { generation as usize % 2 } else { service })
}

/// What tells a deployment's tasks from the primary one's: another colour, or else grey.
pub(super) fn revision_classes(scene: &Scene, service: usize, deployment: usize) -> impl Iterator<Item = &'static str> {
    let record = &scene.world().services[service];
    let [own, newest] =
        [deployment, record.primary].map(|each| tint(scene, service, record.deployments[each].generation));
    let is_old = deployment != record.primary;
    let classes = [(own != colour_class(service), own), (is_old, "old"), (is_old && own == newest, "grey")];
    classes.into_iter().filter(|&(applies, _)| applies).map(|(_, class)| class)
}

/// As in `v2`.
pub(super) fn revision_name(service: &Service, deployment: usize) -> Phrase {
    say!("stage.revision", number = service.deployments[deployment].revision.key.rsplit(':').next().unwrap_or_default())
}

/// Its revision, once the service has had more than one; or that it is on Spot.
pub(super) fn badge(scene: &Scene, service: usize, deployment: usize, capacity: Capacity) -> Option<String> {
    let service = &scene.world().services[service];
    let revision = (service.deployments.len() > 1).then(|| revision_name(service, deployment));
    let spot = (capacity == Capacity::FargateSpot).then(|| say!("stage.spot"));
    revision.or(spot).map(|badge| scene.say(badge))
}

fn label(scene: &Scene, task: &Task, sign: &str, item: &mut Item) {
    let service = &scene.world().services[task.service()];
    let area = item.area;
    let is_small = area.height < 20 || area.width < 110;
    // Bold type is about a size wider.
    let (size, class) = if is_small { (12, "label small middle") } else { (14, "label middle") };
    let badge = badge(scene, task.service(), task.deployment(), task.capacity);
    let badge = badge.map(|badge| [" · ", &badge].concat()).unwrap_or_default();
    // Among several services, a number alone would leave it to the colour to say whose task it is.
    let number = task.number.to_string();
    let letters = 4 - number.len().min(3);
    let brief: String = service.name().chars().take(letters).chain(['…']).chain(number.chars()).collect();
    let brief = if scene.world().services.len() > 1 { brief } else { number.clone() };
    let mut names = [service.task_id(task.number), brief, number].map(|name| [sign, &name, &badge].concat()).to_vec();
    names.push([sign, badge.trim_start_matches([' ', '·'])].concat());

    let states: Vec<String> = match task.is_serving() && sign.is_empty() {
        true if service.spec.traffic.is_some() && task.error_percent() > 0 => {
            let n = task.error_percent();
            [say!("stage.errs", n = n), say!("stage.errs_briefly", n = n)].map(|state| scene.say(state)).to_vec()
        }
        true => Vec::new(),
        false => about::task_states(task).into_iter().map(|state| scene.say(state)).collect(),
    };
    let middle = area.width / 2;
    let room = area.width - 4;
    if area.height >= LOWEST_WITH_TWO_LINES && !states.is_empty() {
        item.text(class, middle, area.height / 2 - 2, first_fitting(names, size, room));
        item.text("label state middle", middle, area.height / 2 + 10, first_fitting(states, 10, room));
        return;
    }
    // On one line, what has gone wrong matters more than the task's name.
    let wordings = |state: &String| {
        let unnamed = (!sign.is_empty() || task.is_serving()).then(|| [sign, state].concat());
        [[&names[0], " ", state].concat()].into_iter().chain(unnamed)
    };
    let telling = states.iter().flat_map(wordings).find(|label| text_width(label, size) <= room - 2);
    item.text(class, middle, area.height / 2 + 4, telling.unwrap_or_else(|| first_fitting(names, size, room)));
}
