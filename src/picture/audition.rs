//! A placement as an audition: the task's footprint in each box, and the number that the rule decides by.

use super::drawing::{Cue, Turn};
use super::lettering::first_fitting;
use super::room::{Room, free_labels, label_box, measures};
use super::scene::{GAP, Scene, visible_hosts};
use super::{Area, Item, Shape, colour_class};
use crate::phrase::Phrase;
use crate::placement::{Row, Survey, Verdict};
use crate::say;
use crate::scenario::Rule;
use crate::text::{self, about};
use crate::timeline::Phase;
use crate::world::{HostStatus, Miss, Task};

/// A footprint that does not fit sticks out by at least this much, or nobody would see it.
const LEAST_OVERHANG: i32 = 9;

/// The placement on show, if there is one.
pub(super) struct Audition<'a> {
    pub scene: &'a Scene<'a>,
    /// Only one of places. The choice of a task to stop is marked on the task.
    survey: Option<&'a Survey>,
    turn: Option<Turn>,
    /// The service of the pass that is acting, and the tasks that it placed, in order.
    placed: Option<(usize, Vec<u32>)>,
}

impl<'a> Audition<'a> {
    pub fn new(scene: &'a Scene<'a>, turn: Option<Turn>) -> Self {
        let acting = if scene.frame.moment.phase == Phase::Act { scene.frame.pass.as_ref() } else { None };
        let placed = acting.map(|pass| {
            let tasks = pass.outcome.placements().map(|each| each.task).collect();
            (pass.observation.service, tasks)
        });
        Self { scene, survey: survey_of_places(scene), turn, placed }
    }

    fn place_in_line(&self, task: &Task) -> Option<usize> {
        let (service, numbers) = self.placed.as_ref()?;
        if *service != task.service() {
            return None;
        }
        numbers.iter().position(|&number| number == task.number)
    }

    /// The pass has placed it, but its turn to be shown has not come.
    pub fn is_waiting(&self, task: &Task) -> bool {
        self.place_in_line(task).zip(self.turn).is_some_and(|(place, turn)| place >= turn.landed)
    }

    pub fn is_arriving(&self, task: &Task) -> bool {
        self.place_in_line(task).is_some_and(|place| self.turn.is_none_or(|turn| place >= turn.index))
    }

    pub fn is_on(&self) -> bool {
        self.survey.is_some()
    }

    fn row_of(&self, host: usize) -> Option<(&Survey, &Row)> {
        let survey = self.survey?;
        let row = survey.rows.iter().find(|row| row.spot.is_some_and(|spot| spot.host() == Some(host)))?;
        Some((survey, row))
    }

    /// Where spreading by zone comes first, the number that counts is the zone's. Otherwise the zone shows its tasks.
    /// Tasks that stand in pairs leave no free line under the zone's name.
    pub fn mark_zone(&self, zone: usize, is_paired: bool, item: &mut Item) {
        let Some(survey) = self.survey.filter(|survey| survey.rules.first() == Some(&Rule::SpreadZone)) else {
            return self.scene.count_tasks(zone, item, &|task| !self.is_waiting(task));
        };
        let rows = || survey.rows.iter().filter(|row| row.spot.is_some_and(|spot| spot.zone() == zone));
        let Some(row) = rows().find(|row| is_candidate(row)) else {
            if let Some(fargate) = rows().find(|row| row.spot.is_some_and(|spot| spot.host().is_none())) {
                let words = self.scene.say(about::verdict(survey, fargate, 1).1);
                return item.pill("refused", item.area.width / 2, 22, words);
            }
            return self.scene.count_tasks(zone, item, &|task| !self.is_waiting(task));
        };
        let wins = rows().any(|row| row.verdict == Verdict::Chosen);
        let (class, tick) = if wins { ("won", " ✓") } else { ("lost", "") };
        let labels = [say!("audition.has", n = row.key[0]), say!("just", it = row.key[0])];
        let labels = labels.map(|label| self.scene.say(label) + tick);
        // It takes the place of the instances' own numbers, unless they are needed too, or tasks stand there.
        if is_paired || rows().any(|row| self.label_for(survey, row).is_some()) {
            let title = item.shapes.iter().map(Shape::text_width).max().unwrap_or(0);
            let label = first_fitting(labels, 11, item.area.width - title - 2 * GAP - 8);
            item.pill(class, item.area.width - super::pill_width(&label) / 2 - 4, 3, label);
        } else {
            item.pill(class, item.area.width / 2, 21, first_fitting(labels, 11, item.area.width - 2 * GAP));
        }
    }

    pub fn mark_host(&self, host: usize, room: &Room, item: &mut Item) {
        let Some((survey, row)) = self.row_of(host) else { return };
        if row.verdict == Verdict::Chosen {
            item.add_class("chosen");
        }
        if self.turn.is_some() && self.draw_footprint(survey, row, room, item) {
            return;
        }
        if let Some((class, labels)) = self.label_for(survey, row) {
            let tick = if row.verdict == Verdict::Chosen { " ✓" } else { "" };
            let labels = labels.into_iter().map(|label| self.scene.say(label) + tick);
            label_box(item, room, class, first_fitting(labels, 11, item.area.width - 6));
        }
    }

    /// Gives whether it sticks out of the box, which then needs no other label.
    fn draw_footprint(&self, survey: &Survey, row: &Row, room: &Room, item: &mut Item) -> bool {
        let needs = measures(self.scene, survey.needs).0;
        let height = (i64::from(needs) * i64::from(room.area.height) / i64::from(room.capacity.max(1))).max(6);
        let top = (i64::from(room.level) - height).max(1) as i32;
        let footprint = |top: i32| Area { y: top, height: room.level - top - 1, ..room.area };
        let too_tall = if self.scene.by_cpu() { Miss::Cpu } else { Miss::Memory };
        item.add_class(colour_class(self.placed.as_ref().map_or(self.scene.service, |placed| placed.0)));
        match &row.verdict {
            Verdict::Filtered(misses) if misses.contains(&too_tall) => {
                let area = footprint(top.min(room.area.y - LEAST_OVERHANG));
                item.rect("footprint overhanging", area, 5);
                let labels = [say!("audition.too_big"), say!("just", it = "✕")].map(|label| self.scene.say(label));
                let label = first_fitting(labels, 11, area.width - 2);
                item.text("bad small middle", area.x + area.width / 2, area.y + (area.height / 2).min(20) + 4, label);
                return true;
            }
            Verdict::Filtered(_) => {}
            Verdict::Chosen => item.rect("footprint taken", footprint(top.max(room.area.y)), 5),
            _ => item.rect("footprint", footprint(top.max(room.area.y)), 5),
        }
        false
    }

    /// What an instance's label could say, the fullest wording first. One that its zone speaks for has none.
    fn label_for(&self, survey: &Survey, row: &Row) -> Option<(&'static str, Vec<Phrase>)> {
        row.spot?.host()?;
        if let Verdict::Filtered(misses) = &row.verdict {
            // An instance that is gone, booting or draining says so itself.
            let says_so = matches!(misses[0], Miss::Gone | Miss::Booting | Miss::Draining | Miss::Agent);
            let labels = vec![about::verdict(survey, row, 1).1, about::brief_miss(misses[0]), say!("just", it = "✕")];
            let is_telling = !says_so && misses[0] != Miss::OtherZone;
            return is_telling.then_some(("refused", labels));
        }
        let rule = usize::from(survey.rules.first() == Some(&Rule::SpreadZone));
        let is_finalist = |row: &&Row| is_candidate(row) && (rule == 0 || row.verdict != Verdict::Outscored(0));
        let finalists = || survey.rows.iter().filter(is_finalist);
        let zone = row.spot?.zone();
        let rivals_in_zone = finalists().filter(|row| row.spot.is_some_and(|spot| spot.zone() == zone)).count();
        if !is_finalist(&row) || (rule == 1 && rivals_in_zone == 1) {
            return None;
        }
        let wins = row.verdict == Verdict::Chosen;
        let n = row.key[rule];
        let labels = match survey.rules.get(rule) {
            Some(Rule::BinpackMemory) => free_labels(false, n),
            Some(Rule::BinpackCpu) => free_labels(true, n),
            Some(Rule::SpreadZone | Rule::SpreadInstance | Rule::SpreadAttribute(_)) => {
                vec![say!("audition.has", n = n), say!("just", it = n)]
            }
            Some(Rule::Random) | None if wins => vec![say!("audition.drawn"), say!("just", it = "")],
            Some(Rule::Random) | None => vec![say!("audition.fits")],
        };
        Some((if wins { "won" } else { "lost" }, labels))
    }

    /// Binpack's reward: an instance with nothing on it but daemons, while others do the work.
    pub fn is_spare(&self, host: usize) -> bool {
        let world = self.scene.world();
        let is_idle = world.hosts[host].status == HostStatus::Active && world.hosts[host].is_empty(&world.services);
        let is_served = world.services.get(self.scene.service).is_some_and(|service| {
            service.desired > 0 && service.count(|task| task.is_wanted() && task.spot.is_some()) >= service.desired
        });
        self.scene.binpacks() && !self.is_on() && is_idle && is_served
    }
}

fn is_candidate(row: &Row) -> bool {
    !matches!(row.verdict, Verdict::Filtered(_))
}

/// A daemon goes on every instance, so it has no choice to show.
fn survey_of_places<'a>(scene: &Scene<'a>) -> Option<&'a Survey> {
    let service = scene.frame.pass.as_ref().map_or(scene.service, |pass| pass.observation.service);
    let is_daemon = scene.world().services.get(service).is_some_and(|service| service.spec.is_daemon());
    scene.survey.filter(|survey| !is_daemon && survey.rows.iter().all(|row| row.task.is_none()))
}

/// The rule that is deciding; or else, for a service that packs, how well that has gone.
pub(super) fn remark(scene: &Scene, cue: Cue) -> Option<Phrase> {
    let Some(survey) = survey_of_places(scene) else {
        let world = scene.world();
        let standing = || visible_hosts(world).map(|host| &world.hosts[host]).filter(|host| !host.is_terminated());
        let used = standing().filter(|host| !host.is_empty(&world.services)).count();
        let is_settled = scene.binpacks() && cue.turn.is_none() && used > 0;
        return is_settled.then(|| say!("audition.in_use", used = used, all = standing().count()));
    };
    if survey.chosen().is_none() {
        return Some(say!("audition.nowhere"));
    }
    let can_outscore = |index: &usize| survey.rows.iter().any(|row| row.verdict == Verdict::Outscored(*index));
    let deciding = (0..survey.rules.len()).rfind(can_outscore).unwrap_or(0);
    let rule = match survey.rules.get(deciding) {
        Some(Rule::SpreadZone) => say!("audition.by_zone"),
        Some(Rule::SpreadInstance) => say!("audition.by_instance"),
        Some(Rule::BinpackCpu | Rule::BinpackMemory) => say!("audition.by_fit"),
        Some(rule @ Rule::SpreadAttribute(_)) => text::rule_name(rule),
        Some(Rule::Random) | None => return Some(say!("audition.by_chance")),
    };
    Some(if survey.ties().count() > 1 { say!("audition.tie", rule = rule) } else { rule })
}
