//! Two or three runs with the same seed and the same faults, and one thing changed.

use super::offers::SHORT_COOLDOWN;
use super::{Draft, Session, releases, variants};
use crate::figure::{Measure, Variant};
use crate::phrase::{Arg, Phrase};
use crate::scenario::read::json;
use crate::scenario::*;
use crate::text::{Catalogue, Narration, Span};
use crate::timeline::{Moment, Part, Position};
use crate::{say, text};
use std::rc::Rc;

/// What the sides differ in, and the service that they are scored on.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub service: String,
    pub change: Change,
    /// How the sides are made. Only [`Comparison::new`] sets it, so a plain embed carries none of this code.
    sides: Sides,
}

#[derive(Clone, Copy, Debug)]
struct Sides(fn(&Comparison, &Scenario, usize) -> Scripts);

type Scripts = Result<Vec<Rc<Script>>, Problem>;

impl PartialEq for Sides {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Strategy,
    Rebalancing,
    Throttle,
    /// The watchdog's cooldown: flat, and shortened after progress.
    Cooldown,
    /// The watchdog's gate: off, and on.
    Gate,
    /// Rolling, blue/green and canary, each with the alarm on.
    Deployment,
    Settings(Box<ServiceUpdate>),
    /// An author's own sides.
    Variants(Vec<Variant>),
}

pub(super) fn fails_to_start(scenario: &Scenario) -> bool {
    scenario.ever_behaves(|behavior| behavior.fails_to_start())
}

/// Its tasks fail only after RUNNING, which the throttle does not count.
pub(super) fn only_crashes(scenario: &Scenario) -> bool {
    scenario.ever_behaves(|behavior| behavior.crash_after.is_some()) && !fails_to_start(scenario)
}

impl Comparison {
    pub fn new(service: &str, change: Change) -> Self {
        Self { service: service.to_owned(), change, sides: Sides(make_sides) }
    }

    /// The three that are one click away.
    pub fn presets(service: &str) -> [Self; 3] {
        [Change::Strategy, Change::Rebalancing, Change::Throttle].map(|change| Self::new(service, change))
    }

    /// Two more, for a service with a watchdog.
    pub fn watchdog_presets(service: &str) -> [Self; 2] {
        [Change::Cooldown, Change::Gate].map(|change| Self::new(service, change))
    }

    pub(crate) fn code(&self) -> String {
        match &self.change {
            Change::Strategy => format!("strategy {}", self.service),
            Change::Rebalancing => format!("rebalancing {}", self.service),
            Change::Throttle => format!("throttle {}", self.service),
            Change::Cooldown => format!("cooldown {}", self.service),
            Change::Gate => format!("gate {}", self.service),
            Change::Deployment => format!("deployment {}", self.service),
            Change::Settings(update) => format!("settings {}", brief_value(update)),
            Change::Variants(variants) => {
                let variants: serde_json::Value = variants.iter().map(Variant::to_value).collect();
                format!("variants {} {variants}", self.service)
            }
        }
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Some(match code.split_once(' ')? {
            ("strategy", service) => Self::new(service, Change::Strategy),
            ("rebalancing", service) => Self::new(service, Change::Rebalancing),
            ("throttle", service) => Self::new(service, Change::Throttle),
            ("cooldown", service) => Self::new(service, Change::Cooldown),
            ("gate", service) => Self::new(service, Change::Gate),
            ("deployment", service) => Self::new(service, Change::Deployment),
            ("settings", text) => {
                let update: ServiceUpdate = json::parse(text).ok()?.typed().ok()?;
                Self::new(&update.service.clone(), Change::Settings(Box::new(update)))
            }
            ("variants", rest) => {
                let (service, text) = rest.split_once(' ')?;
                Self::new(service, Change::Variants(json::parse(text).ok()?.typed().ok()?))
            }
            _ => return None,
        })
    }

    pub fn title(&self) -> Phrase {
        match self.change {
            Change::Strategy => say!("compare.strategy"),
            Change::Rebalancing => say!("compare.rebalancing"),
            Change::Throttle => say!("compare.throttle"),
            Change::Cooldown => say!("compare.cooldown"),
            Change::Gate => say!("compare.gate"),
            Change::Deployment => say!("compare.deployment"),
            Change::Settings(_) => say!("compare.settings"),
            Change::Variants(_) => say!("compare.variants"),
        }
    }

    /// One for each side. Their number is the number of runs.
    pub fn names(&self) -> Vec<Phrase> {
        match &self.change {
            Change::Strategy => vec![say!("side.spread"), say!("side.binpack")],
            Change::Rebalancing => vec![say!("side.off"), say!("side.on")],
            Change::Throttle => vec![say!("side.throttle"), say!("side.naive")],
            Change::Cooldown => vec![say!("side.flat"), say!("side.shortened")],
            Change::Gate => vec![say!("side.no_gate"), say!("side.gate")],
            Change::Deployment => releases::STRATEGIES.map(text::strategy_name).to_vec(),
            Change::Settings(_) => vec![say!("side.before"), say!("side.after")],
            Change::Variants(variants) => variants.iter().map(|variant| say!("just", it = &variant.label)).collect(),
        }
    }

    #[deprecated(note = "a comparison may have three sides: use `names`")]
    pub fn side_names(&self) -> [Phrase; 2] {
        let mut names = self.names().into_iter();
        [(); 2].map(|()| names.next().unwrap_or(say!("why.blank")))
    }

    /// What one chart shows of all the sides. With none, each side has a chart of its tasks.
    pub(super) fn plot(&self) -> Option<Measure> {
        match self.change {
            Change::Rebalancing => Some(Measure::ZoneSkew),
            Change::Deployment => Some(Measure::FailingPercent),
            Change::Variants(_) => Some(Measure::Healthy),
            _ => None,
        }
    }

    /// Whether the change could make a difference to this scenario.
    pub fn suits(&self, scenario: &Scenario) -> bool {
        let service = scenario.services.iter().find(|service| service.service_name == self.service);
        service.is_some_and(|service| match self.change {
            Change::Strategy => !service.is_daemon() && !service.is_fargate(),
            Change::Rebalancing => {
                let definition = scenario.task_definitions.get(&service.task_definition);
                scenario.zones().len() > 1
                    && definition.is_some_and(|definition| service.rebalancing_obstacle(definition).is_none())
            }
            Change::Deployment => releases::can_compare(service, scenario),
            Change::Cooldown | Change::Gate => service.watchdog.is_some(),
            Change::Throttle | Change::Settings(_) | Change::Variants(_) => true,
        })
    }

    /// The scenario's last `added` actions are not its author's.
    pub(super) fn sides(&self, scenario: &Scenario, added: usize) -> Scripts {
        (self.sides.0)(self, scenario, added)
    }
}

fn make_sides(comparison: &Comparison, scenario: &Scenario, added: usize) -> Scripts {
    if let Change::Variants(variants) = &comparison.change {
        let mut authored = scenario.clone();
        let mut clicks = authored.actions.split_off(scenario.actions.len() - added);
        clicks.iter_mut().for_each(|click| aim(&mut click.effect, comparison));
        return variants::sides(variants, &authored, &clicks);
    }
    let side = |index: usize| {
        let second = index == 1;
        let mut scenario = scenario.clone();
        scenario.actions.iter_mut().for_each(|action| aim(&mut action.effect, comparison));
        for service in scenario.services.iter_mut().filter(|service| service.service_name == comparison.service) {
            match &comparison.change {
                Change::Strategy => service.placement_strategy = second.then(|| vec![(&Rule::BinpackMemory).into()]),
                Change::Rebalancing => service.availability_zone_rebalancing = Some(second.into()),
                Change::Cooldown => {
                    let short = &mut service.watchdog.get_or_insert_default().cooldown_after_progress_seconds;
                    *short = second.then_some(short.unwrap_or(SHORT_COOLDOWN));
                }
                Change::Gate => service.watchdog.get_or_insert_default().gate_jobs = Some(second),
                Change::Deployment => releases::adopt(service, releases::STRATEGIES[index]),
                Change::Settings(update) if second => *service = service.updated(update),
                Change::Settings(_) | Change::Throttle | Change::Variants(_) => {}
            }
        }
        if comparison.change == Change::Throttle {
            scenario.timings.get_or_insert_default().throttle.clone_from(&second.then(|| vec![0]));
        }
        Script::new(scenario).map(Rc::new)
    };
    (0..comparison.names().len()).map(side).collect()
}

/// Makes an action mean the same on every side, where task ids and what an instance holds will differ.
fn aim(effect: &mut Effect, comparison: &Comparison) {
    if let Some(target) = effect.task_target()
        && let Some((service, _)) = target.task.as_ref().and_then(|id| id.rsplit_once('-'))
        && service == comparison.service
    {
        *target = TaskTarget::oldest_of(service);
    }
    match (effect, &comparison.change) {
        (Effect::TerminateInstance(target) | Effect::InterruptSpot(target), Change::Strategy) => {
            *target = InstanceTarget::busiest_for(&comparison.service)
        }
        (Effect::UpdateService(update), Change::Strategy) if update.service == comparison.service => {
            update.placement_strategy = None
        }
        (Effect::UpdateService(update), Change::Rebalancing) if update.service == comparison.service => {
            update.availability_zone_rebalancing = None
        }
        (Effect::UpdateService(update), Change::Cooldown) if update.service == comparison.service => {
            update.watchdog.iter_mut().for_each(|rule| rule.cooldown_after_progress_seconds = None);
            update.remove.iter_mut().for_each(|parts| parts.retain(|&part| part != Removable::ShortCooldown));
        }
        (Effect::UpdateService(update), Change::Deployment) if update.service == comparison.service => {
            releases::leave_strategy_alone(update)
        }
        (Effect::UpdateService(update), Change::Gate) if update.service == comparison.service => {
            update.watchdog.iter_mut().for_each(|rule| rule.gate_jobs = None)
        }
        _ => {}
    }
}

impl Session {
    /// The service that a comparison's score is of, whichever is being followed.
    pub fn compared_service(&self) -> Option<usize> {
        let name = &self.comparison.as_ref()?.service;
        self.scenario().services.iter().position(|service| service.service_name == *name)
    }

    /// Each lane's name while comparing. Changed settings are spelt out, as each side has them.
    pub fn side_names(&self) -> Vec<Phrase> {
        let Some(comparison) = &self.comparison else { return Vec::new() };
        let name = |(name, lane): (Phrase, &super::Lane)| {
            let mut services = lane.timeline.script().scenario().services.iter();
            match (&comparison.change, services.find(|each| each.service_name == comparison.service)) {
                (Change::Settings(update), Some(service)) => {
                    say!("side.with", name = name, settings = Arg::list(text::settings(update, service)))
                }
                _ => name,
            }
        };
        comparison.names().into_iter().zip(&self.lanes).map(name).collect()
    }

    /// One sentence for all the lanes. Where theirs differ, it is that of the last one with news, under its name.
    pub fn shared_sentence(&self, words: &Catalogue) -> Vec<Span> {
        let sentences: Vec<Narration> = (0..self.lanes.len()).map(|lane| self.sentence(lane)).collect();
        let latest = |&lane: &usize| {
            let timeline = &self.lanes[lane].timeline;
            let now = self.moment.position;
            let earlier = timeline.mark_before(now).map(|mark| mark.position);
            let from = earlier.unwrap_or(Position { second: 0, part: Part::World });
            timeline.marks_after(from).next().map(|mark| mark.position).filter(|&at| at == now).or(earlier)
        };
        let lane = (0..sentences.len()).max_by_key(latest).unwrap_or(0);
        let mut spans = words.brief(&sentences[lane]);
        if sentences.iter().any(|other| words.brief(other) != spans) {
            let name = say!("side.says", name = self.side_names().swap_remove(lane));
            spans.insert(0, Span::Name(words.plain(&name)));
        }
        spans
    }

    /// What a comparison does that the scenario's description does not say.
    pub fn comparison_remark(&self) -> Option<Phrase> {
        let comparison = self.comparison.as_ref()?;
        let scenario = self.scenario();
        let added = self.draft.added_actions();
        if added.is_empty() {
            let is_moot = comparison.change == Change::Throttle && only_crashes(scenario);
            return is_moot.then(|| say!("compare.crashes"));
        }
        let told = |action: &Action| {
            say!("compare.action", what = text::action_label(&action.effect), at = text::clock(scenario, action.at))
        };
        let latest = &added[added.len().saturating_sub(3)..];
        let mut aimed = latest.to_vec();
        aimed.iter_mut().for_each(|action| aim(&mut action.effect, comparison));
        let actions = Arg::list(aimed.iter().map(told));
        Some(if aimed == latest {
            say!("compare.added", actions = actions)
        } else {
            say!("compare.aimed", actions = actions)
        })
    }

    /// Opens a comparison and plays it from the start, or with `None` closes it.
    pub fn compare(&mut self, comparison: Option<Comparison>) -> Result<(), Problem> {
        self.start_tracking();
        let before = self.revision(0);
        let mut scenario = self.scenario().clone();
        let authored = scenario.actions.len() - self.draft.added_actions().len();
        scenario.actions.drain(authored..authored + self.draft.telling);
        let fault = comparison.as_ref().map(|comparison| comparison.telling_fault(&scenario)).unwrap_or_default();
        let telling = fault.len();
        scenario.actions.splice(authored..authored, fault);
        let first_action = scenario.actions.iter().map(|action| action.at).min();
        let is_compared = |each: &Service| comparison.as_ref().is_some_and(|it| it.service == each.service_name);
        let service = scenario.services.iter().position(is_compared).unwrap_or(self.service);
        let changed = scenario != *self.scenario();
        self.install(Draft { script: Rc::new(Script::new(scenario)?), telling, ..self.draft.clone() }, comparison, 0)?;
        if changed {
            self.keep_for_undo(before);
        }
        self.service = service;
        self.playing = self.comparison.is_some();
        self.took_control = false;
        self.selection = None;
        let start = first_action.map_or(self.opening(), |at| Moment::end_of(at.saturating_sub(6)));
        self.seek(if self.playing { start } else { Moment::end_of(self.moment.second()) });
        Ok(())
    }
}
