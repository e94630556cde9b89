//! A pass as slots: the tasks that it saw, those that it launched, and the gaps that are left.

use super::row::MOST_SLOTS;
use super::{Limits, Slot, lag};
use crate::picture::drawing::Turn;
use crate::picture::{Scene, task};
use crate::say;
use crate::scheduler::{Hold, Launched, Pass, Seen, Skew};
use crate::sorted::sorted_by_key;
use crate::timeline::Phase;
use crate::world::{Capacity, Condition, LaunchReason, News, Spot, StopReason};

/// Room under the ceiling is drawn for no more than this many times the desired count.
const MOST_HEADROOM: u32 = 4;

/// How the slots are ordered and marked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrangement {
    Plain,
    /// Tasks are being replaced, between a floor and a ceiling.
    Limited,
    /// Two whole revisions, the old one first.
    ByRevision,
    ByZone,
    ByInstance,
}

/// What goes in one slot.
#[derive(Clone, Copy)]
enum Content {
    Task(Believed),
    /// With the task whose loss made it, if this pass heard of one.
    Gap(Option<u32>),
    /// A zone with no tasks.
    Nothing,
}

/// A task as the scheduler takes it to be.
#[derive(Clone, Copy)]
struct Believed {
    number: u32,
    deployment: usize,
    capacity: Capacity,
    condition: Condition,
    /// It counts toward the desired count.
    is_good: bool,
    /// The plan is to stop it.
    is_doomed: bool,
    /// Its footprint is being tried.
    is_auditioning: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    content: Content,
    spot: Option<Spot>,
    /// Its place in its group: the number of its task, or of the task that it stands in for.
    order: u32,
}

/// The followed service's latest pass, as far as the moment on show has come in it.
pub(super) struct Belief<'a> {
    pub scene: &'a Scene<'a>,
    pub pass: &'a Pass,
    /// `None` once the pass is over.
    pub phase: Option<Phase>,
    pub turn: Option<Turn>,
    pub is_throttled: bool,
    pub arrangement: Arrangement,
}

impl<'a> Belief<'a> {
    pub fn new(scene: &'a Scene<'a>, pass: &'a Pass, turn: Option<Turn>, is_throttled: bool) -> Self {
        let phase = scene.frame.phase_of(scene.service);
        // Another service's placements take turns too.
        let turn = phase.and(turn);
        let belief = Self { scene, pass, phase, turn, is_throttled, arrangement: Arrangement::Plain };
        Self { arrangement: belief.best_arrangement(), ..belief }
    }

    fn has_acted(&self) -> bool {
        self.phase.is_none_or(|phase| phase == Phase::Act)
    }

    pub fn is_rebalancing(&self) -> bool {
        let plan = &self.pass.plan;
        // A zone that is down is empty for a reason that needs no remark.
        let has_outage = self.scene.world().zones.iter().any(|zone| zone.outage.is_some());
        let is_excused = plan.hold == Some(Hold::Skewed(Skew::Off)) && has_outage;
        (matches!(plan.hold, Some(Hold::Skewed(_) | Hold::Rebalancing)) && !is_excused)
            || plan.launches.iter().any(|order| order.reason == LaunchReason::Rebalance)
            || plan.stops.iter().any(|order| order.reason == StopReason::Rebalance)
    }

    fn best_arrangement(&self) -> Arrangement {
        let seen = &self.pass.observation;
        let census = &self.pass.observation.census;
        let is_replacing =
            census.alive > census.good || matches!(self.pass.plan.hold, Some(Hold::Ceiling | Hold::Deadlock));
        let is_finishing = seen.tasks.iter().any(|task| task.old || task.was_unhealthy);
        if seen.spec.is_daemon() {
            Arrangement::ByInstance
        } else if seen.shift.is_some() || seen.tasks.iter().any(|task| task.withdrawn) {
            Arrangement::ByRevision
        } else if is_replacing || is_finishing {
            Arrangement::Limited
        } else if self.is_rebalancing() || (seen.spec.asks_for_rebalancing() && seen.zones.len() > 1) {
            Arrangement::ByZone
        } else {
            Arrangement::Plain
        }
    }

    pub fn limits(&self) -> Option<Limits> {
        let census = &self.pass.observation.census;
        (self.arrangement == Arrangement::Limited).then_some(Limits { floor: census.floor, ceiling: census.ceiling })
    }

    /// How many of the tasks count toward the desired count, with what the pass has done so far.
    pub fn good(&self) -> u32 {
        let is_good = |entry: &&Entry| matches!(entry.content, Content::Task(task) if task.is_good);
        self.entries().iter().filter(is_good).count() as u32
    }

    /// As in "3 / 2 / 1", with what the pass has done so far.
    pub fn zone_counts(&self) -> String {
        let entries = self.entries();
        let is_kept = |entry: &&Entry| matches!(entry.content, Content::Task(task) if task.condition != Condition::Leaving && !task.is_auditioning);
        let in_zone =
            |zone: usize| entries.iter().filter(is_kept).filter(move |it| it.spot.map(Spot::zone) == Some(zone));
        let counts = self.pass.observation.zones.iter().map(|&(zone, _)| in_zone(zone).count().to_string());
        counts.collect::<Vec<_>>().join(" / ")
    }

    fn seen_entry(&self, seen: &Seen) -> Option<Entry> {
        let is_stopped = self.pass.outcome.stopped.iter().any(|each| each.task == seen.number);
        let condition = if is_stopped && self.has_acted() { Condition::Leaving } else { seen.condition };
        if condition == Condition::Leaving {
            // One that it stopped is seen out. One that something else stopped only matters under the ceiling.
            let task = self.scene.world().task(self.scene.service, seen.number)?;
            let is_own_doing = task.stop_reason.is_some_and(StopReason::is_planned);
            let is_gone = task.stopped_at.is_some() && self.phase.is_none();
            if is_gone || !(is_own_doing || self.arrangement == Arrangement::Limited) {
                return None;
            }
        }
        let believed = Believed {
            number: seen.number,
            deployment: seen.deployment,
            capacity: seen.capacity,
            condition,
            is_good: seen.is_staying() && !matches!(condition, Condition::Unhealthy | Condition::Leaving),
            is_doomed: is_stopped && self.phase == Some(Phase::Diff),
            is_auditioning: false,
        };
        Some(Entry { content: Content::Task(believed), spot: seen.spot, order: seen.number })
    }

    /// A launch is a gap until its turn comes.
    fn launch_entry(&self, launched: &Launched, place_in_line: Option<usize>) -> Entry {
        let turn = self.turn.zip(place_in_line);
        let believed = Believed {
            number: launched.task,
            deployment: launched.deployment,
            capacity: launched.capacity,
            condition: Condition::Starting,
            is_good: launched.deployment == self.pass.observation.primary,
            is_doomed: false,
            is_auditioning: turn.is_some_and(|(turn, place)| turn.is_trying() && turn.index == place),
        };
        let has_left = self.has_acted() && turn.is_none_or(|(turn, place)| place < turn.landed);
        let content = if has_left || believed.is_auditioning { Content::Task(believed) } else { Content::Gap(None) };
        Entry { content, spot: launched.choice.map(|choice| choice.spot), order: launched.task }
    }

    /// The launches, and a gap for each task that is wanted besides.
    fn wanted_entries(&self) -> Vec<Entry> {
        let seen = &self.pass.observation;
        let outcome = &self.pass.outcome;
        let mut in_line = outcome.seated.len()..;
        let launch = |each: &Launched| self.launch_entry(each, each.choice.and_then(|_| in_line.next()));
        let mut entries: Vec<Entry> = outcome.launched.iter().map(launch).collect();
        let gap = |spot: Option<Spot>| Entry { content: Content::Gap(None), spot, order: u32::MAX };
        if seen.spec.is_daemon() {
            let vacant = seen.vacant_hosts().map(|host| Some(self.scene.world().spot_of(host)));
            let unfilled: Vec<_> = vacant.filter(|&spot| entries.iter().all(|entry| entry.spot != spot)).collect();
            entries.extend(unfilled.into_iter().map(gap));
            return entries;
        }
        let census = &seen.census;
        let mut missing = census.desired.saturating_sub(census.good);
        if self.arrangement == Arrangement::Limited {
            missing = missing.min(census.ceiling.saturating_sub(census.counted));
        }
        entries.resize(entries.len().max(missing as usize), gap(None));
        // Seeing a rebalancing move before Diff would be seeing the future.
        if self.phase == Some(Phase::Observe) {
            entries.truncate(census.desired.saturating_sub(census.alive) as usize);
        }
        entries
    }

    /// In the pass that finds a loss, the gap opens where the lost task's slot was.
    fn open_gaps_at_losses(&self, wanted: &mut [Entry]) {
        let losses = self
            .pass
            .observation
            .news
            .iter()
            .filter_map(|news| if let News::Ended { task, .. } = news { Some(task) } else { None });
        for (entry, lost) in wanted.iter_mut().zip(losses) {
            if let Content::Gap(task) = &mut entry.content {
                *task = Some(lost.number);
            }
            let keeps_place = self.arrangement == Arrangement::Plain
                || (self.arrangement == Arrangement::ByZone && !self.has_acted());
            if keeps_place {
                entry.spot = self.scene.world().task(self.scene.service, lost.number).and_then(|task| task.spot);
                entry.order = lost.number;
            }
        }
    }

    fn entries(&self) -> Vec<Entry> {
        let seen = &self.pass.observation;
        let arrangement = self.arrangement;
        let mut wanted = self.wanted_entries();
        if self.phase.is_some() {
            self.open_gaps_at_losses(&mut wanted);
        }
        let mut entries: Vec<Entry> = seen.tasks.iter().filter_map(|task| self.seen_entry(task)).collect();
        entries.append(&mut wanted);
        if arrangement == Arrangement::ByZone {
            for &(zone, _) in &seen.zones {
                if !entries.iter().any(|entry| entry.spot.is_some_and(|spot| spot.zone() == zone)) {
                    entries.push(Entry { content: Content::Nothing, spot: Some(Spot::new(zone, None)), order: 0 });
                }
            }
        }
        sorted_by_key(&entries, |entry| self.rank(&entry, arrangement))
    }

    fn deployment_of(&self, entry: &Entry) -> usize {
        let launch = self.pass.outcome.launched.iter().find(|launch| launch.task == entry.order);
        match entry.content {
            Content::Task(task) => task.deployment,
            _ => launch.map_or(self.pass.observation.primary, |launch| launch.deployment),
        }
    }

    /// Slots stand over their zones; but between the marks, what serves comes first, as the floor counts only that.
    fn rank(&self, entry: &Entry, arrangement: Arrangement) -> u64 {
        let zone = entry.spot.map_or(0xff, |spot| spot.zone() as u64);
        let is_new = self.pass.outcome.launched.first().is_some_and(|first| entry.order >= first.task);
        let group = match (arrangement, entry.content) {
            (Arrangement::Limited, Content::Task(task)) if !is_new => match task.condition {
                Condition::Healthy => zone,
                Condition::Unhealthy => 0xff,
                Condition::Leaving => 0x100,
                Condition::Starting | Condition::Warming => 0x101,
            },
            (Arrangement::Limited, _) => 0x102,
            (Arrangement::ByRevision, _) => self.deployment_of(entry) as u64,
            // Where a launch will go is not known until it has gone.
            (Arrangement::Plain, _) if is_new && self.phase.is_some() => 0xff,
            (Arrangement::Plain | Arrangement::ByZone, _) => zone,
            (Arrangement::ByInstance, _) => zone << 20 | entry.spot.and_then(Spot::host).unwrap_or(0) as u64,
        };
        group << 32 | u64::from(entry.order)
    }

    pub fn slots(&self) -> Vec<Slot> {
        let world = self.scene.world();
        let arrangement = self.arrangement;
        let entries = self.entries();
        let is_bar = entries.len() > MOST_SLOTS;
        let slot = |entry: &Entry| {
            let group = match arrangement {
                _ if is_bar => None,
                Arrangement::ByZone => {
                    entry.spot.map(|spot| self.scene.say(say!("stage.zone", name = &world.zones[spot.zone()].name)))
                }
                Arrangement::ByInstance => entry.spot.and_then(Spot::host).map(|host| world.hosts[host].id.to_string()),
                Arrangement::Plain | Arrangement::Limited | Arrangement::ByRevision => None,
            };
            let slot = match entry.content {
                Content::Task(believed) if is_bar => self.bare_slot(believed),
                Content::Task(believed) => self.labelled_slot(believed),
                Content::Gap(lost) => self.gap_slot(lost),
                Content::Nothing => Slot::empty("spare", vec!["0".to_owned()]),
            };
            Slot { group, ..slot }
        };
        let mut slots: Vec<Slot> = entries.iter().map(slot).collect();
        if let Some(Limits { ceiling, .. }) = self.limits() {
            let places = ceiling.min(self.pass.observation.census.desired * MOST_HEADROOM) as usize;
            slots.resize_with(slots.len().max(places), || Slot::empty("spare", Vec::new()));
            if self.pass.plan.hold == Some(Hold::Deadlock) && self.phase != Some(Phase::Observe) {
                slots.push(Slot::empty("gap blocked", vec![self.scene.say(say!("outlook.no_room")), "✕".to_owned()]));
            }
        }
        slots
    }

    /// All that a stretch of a bar needs.
    fn bare_slot(&self, believed: Believed) -> Slot {
        let scene = self.scene;
        let number = believed.number;
        let (state, _) = task::look_of(believed.condition);
        let is_trusted = !matches!(believed.condition, Condition::Unhealthy | Condition::Leaving);
        let is_unseen = is_trusted && lag::has_gone_bad(scene, number);
        let classes = [(true, state), (believed.is_doomed, " doomed"), (is_unseen, " unseen")];
        let mut class = classes.map(|(applies, class)| if applies { class } else { "" }).concat();
        class.extend(task::revision_classes(scene, scene.service, believed.deployment).flat_map(|class| [" ", class]));
        Slot { task: Some(number), class, labels: Vec::new(), progress: None, is_unseen, group: None }
    }

    fn labelled_slot(&self, believed: Believed) -> Slot {
        let scene = self.scene;
        let number = believed.number;
        let (_, sign) = task::look_of(believed.condition);
        let id = scene.world().services[scene.service].task_id(number);
        let has_two_revisions = self.arrangement == Arrangement::ByRevision
            || self.pass.observation.census.old > 0
            || believed.deployment != self.pass.observation.primary;
        let revision =
            has_two_revisions.then(|| task::badge(scene, scene.service, believed.deployment, believed.capacity));
        let names = revision.flatten().into_iter().chain([id, format!("#{number}"), number.to_string(), String::new()]);
        let sign = if believed.is_doomed { "↓ " } else { sign };
        let is_starting = matches!(believed.condition, Condition::Starting | Condition::Warming);
        let task =
            if is_starting && !believed.is_auditioning { scene.world().task(scene.service, number) } else { None };
        Slot {
            labels: names.map(|name| [sign, &name].concat().trim_end().to_owned()).collect(),
            progress: task.and_then(|task| scene.world().start_progress(task).or(task.is_serving().then_some(100))),
            ..self.bare_slot(believed)
        }
    }

    fn gap_slot(&self, lost: Option<u32>) -> Slot {
        let scene = self.scene;
        let is_last_turn = self.turn.is_none_or(|turn| turn.index >= self.pass.outcome.placements().count());
        let is_unplaced = self.phase == Some(Phase::Act) && self.pass.outcome.failure.is_some() && is_last_turn;
        match self.phase {
            Some(Phase::Observe) => {
                let id = lost.map(|number| scene.world().services[scene.service].task_id(number));
                let gone = id.map(|id| [scene.say(say!("outlook.gone", id = id)), "✕".to_owned()]);
                Slot::empty("vacant", gone.into_iter().flatten().collect())
            }
            _ if is_unplaced => Slot::empty("gap blocked", vec![scene.say(say!("outlook.no_place")), "✕".to_owned()]),
            _ if self.is_throttled && self.has_acted() && self.turn.is_none() => {
                Slot::empty("gap", vec![scene.say(say!("outlook.held")), "+1".to_owned()])
            }
            _ => Slot::empty("gap", vec!["+1".to_owned(), "+".to_owned()]),
        }
    }
}
