//! What is in sight at a moment, and what all the parts of a stage share.

use super::{Area, Item, Subject, ending, text_width};
use crate::phrase::{Arg, Phrase};
use crate::placement::Survey;
use crate::say;
use crate::scenario::{Effect, Outage, Rule, Seconds};
use crate::scheduler::Throttle;
use crate::sorted::sorted_by_key;
use crate::text::Catalogue;
use crate::timeline::{Frame, Part};
use crate::world::{Happening, Host, News, StopReason, Task, World};

/// No more than this many are drawn one by one.
pub(super) const MOST_TASKS: usize = 300;
/// A terminated instance stays in sight this long, unless it will return with its zone.
const LINGER: Seconds = 600;

pub(super) const GAP: i32 = 10;
pub(super) const ZONE_HEADER: i32 = 32;

/// What to draw, and what to stress.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub frame: &'a Frame,
    pub words: &'a Catalogue,
    pub service: usize,
    pub selected: Option<Subject>,
    /// A decision to mirror on the instances.
    pub survey: Option<&'a Survey>,
    pub width: i32,
    /// Lower boxes, for a figure in somebody's page or half of a comparison.
    pub compact: bool,
}

impl Scene<'_> {
    pub(super) fn world(&self) -> &World {
        self.frame.world()
    }

    pub(super) fn say(&self, phrase: Phrase) -> String {
        self.words.plain(&phrase)
    }

    /// In full and then in short, for `first_fitting`.
    pub(super) fn wordings(&self, phrase: &Phrase) -> [String; 2] {
        [self.words.plain(phrase), self.words.short(phrase)]
    }

    pub(super) fn is_narrow(&self) -> bool {
        self.width < 520
    }

    pub(super) fn is_wide(&self) -> bool {
        self.width >= 670
    }

    pub(crate) fn margin(&self) -> i32 {
        if self.is_narrow() { 6 } else { 14 }
    }

    pub(super) fn binpacks(&self) -> bool {
        let packs = |rule: &Rule| matches!(rule, Rule::BinpackCpu | Rule::BinpackMemory);
        self.world().services.get(self.service).is_some_and(|service| service.spec.rules.iter().any(packs))
    }

    /// Whether what an instance has free is part of the story.
    pub(super) fn room_matters(&self) -> bool {
        let is_crowded_out = || self.throttle().is_some_and(|throttle| throttle.by_placement);
        self.binpacks() || self.world().has_jobs() || is_crowded_out()
    }

    /// The followed service's run of failed launches.
    pub(super) fn throttle(&self) -> Option<Throttle> {
        self.frame.run.scheduler.failing_rounds(self.world(), self.service)
    }

    /// Whether height stands for CPU rather than memory, so that binpack always visibly fills a box.
    pub(super) fn by_cpu(&self) -> bool {
        self.world().services.get(self.service).is_some_and(|service| service.spec.rules.contains(&Rule::BinpackCpu))
    }

    pub(super) fn item(&self, subject: Subject, class: &str, area: Area) -> Item {
        let mut item = Item::new(subject, class, area);
        if self.selected == Some(subject) {
            item.add_class("selected");
        }
        if self.is_struck(subject) {
            item.add_class("struck");
        }
        item
    }

    /// Whether an action of this very second was aimed at it. A page brings that into view.
    fn is_struck(&self, subject: Subject) -> bool {
        let world = self.world();
        let actions = &self.frame.run.script().scenario().actions;
        world.happenings.iter().any(|happening| {
            let Happening::Action { index, host, task, .. } = *happening else { return false };
            match (subject, &actions[index].effect) {
                (Subject::Zone(it), Effect::FailZone { zone, .. } | Effect::RestoreZone { zone, .. }) => {
                    world.zones[it].name == *zone
                }
                (Subject::Host(it), _) => host == Some(it),
                (Subject::Task(service, number), _) => task == Some((service, number)),
                _ => false,
            }
        })
    }

    pub(super) fn has_just_joined(&self, host: usize) -> bool {
        let actions = &self.frame.run.script().scenario().actions;
        self.world().happenings.iter().any(|happening| match *happening {
            Happening::HostRegistered(registered) => registered == host,
            Happening::Action { index, host: Some(first), count, .. } => {
                matches!(actions[index].effect, Effect::AddInstance(_))
                    && (first..first + count as usize).contains(&host)
            }
            _ => false,
        })
    }

    pub(super) fn zone(&self, index: usize, area: Area) -> Item {
        let zone = &self.world().zones[index];
        let mut item = self.item(Subject::Zone(index), if zone.outage.is_some() { "zone down" } else { "zone" }, area);
        let name = Arg::from(&zone.name);
        item.label = self.say(match zone.outage {
            None if self.is_struck(Subject::Zone(index)) => say!("stage.zone_back", name = name),
            None => say!("stage.zone", name = name),
            Some(Outage::Terminated) => say!("stage.zone_down", name = name),
            Some(Outage::Unreachable) => say!("stage.zone_cut_off", name = name),
        });
        item.backdrop("ground", 9);
        let is_cut = zone.outage.is_some() && text_width(&item.label, 13) > area.width - GAP;
        let title = if is_cut { self.say(say!("stage.zone_out", name = &zone.name)) } else { item.label.clone() };
        item.text("title", 8, 16, ending(&title, 12, area.width - GAP));
        item
    }

    /// How many of the followed service's tasks a zone has, if there is room beside its name.
    pub(super) fn count_tasks(&self, zone: usize, item: &mut Item, is_shown: &dyn Fn(&Task) -> bool) {
        let Some(service) = self.world().services.get(self.service) else { return };
        let is_here = |task: &Task| task.spot.is_some_and(|spot| spot.zone() == zone);
        let n = service.count(|task| task.stopping_at.is_none() && is_here(task) && is_shown(task));
        let room = item.area.width - 20 - text_width(&item.label, 13);
        // Among several services, a bare number would be taken for all the tasks.
        let counts = match self.world().services.len() {
            1 => vec![self.say(say!("stage.count", n = n)), n.to_string()],
            _ => vec![self.say(say!("stage.count_of", n = n, service = service.name()))],
        };
        if let Some(count) = counts.into_iter().find(|text| text_width(text, 11) <= room) {
            item.text("note end", item.area.width - 8, 16, count);
        }
    }

    /// The tasks on the books, and those whose end is still news.
    pub(super) fn visible_tasks(&self) -> Vec<&Task> {
        let world = self.world();
        let just_now =
            |task: &Task| task.stopped_at == Some(world.now) && self.frame.moment.position.part == Part::World;
        let unread = |task: &Task| {
            world.services[task.service()]
                .news
                .iter()
                .any(|news| matches!(news, News::Ended { task: ended, .. } if ended.number == task.number))
        };
        // The launch that failed stays in sight for as long as its pause lasts.
        let holding = self.throttle().filter(|throttle| world.now < throttle.until);
        let is_cause_of_pause = |task: &Task| {
            let has_failed = task.service() == self.service && task.stop_reason == Some(StopReason::FailedToStart);
            has_failed && holding.is_some_and(|throttle| task.stopped_at == Some(throttle.since))
        };
        let flow = (self.service < world.services.len()).then(|| self.frame.run.flow(self.service)).flatten();
        let routes = flow.map(|flow| flow.routes).unwrap_or_default();
        let gets_requests =
            |task: &Task| task.service() == self.service && routes.iter().any(|route| route.task == task.number);
        let is_news = |task: &&Task| just_now(task) || unread(task) || is_cause_of_pause(task) || gets_requests(task);
        let recent = world.history.tasks.iter().rev().take(MOST_TASKS).filter(is_news);
        let tasks: Vec<&Task> = world.services.iter().flat_map(|service| &service.tasks).chain(recent).collect();
        sorted_by_key(&tasks, |task| task.serial)
    }
}

pub(super) fn visible_hosts(world: &World) -> impl Iterator<Item = usize> {
    let shown = |host: &Host| host.in_outage || host.terminated_at.is_none_or(|at| world.now < at + LINGER);
    (0..world.hosts.len()).filter(move |&index| shown(&world.hosts[index]))
}
