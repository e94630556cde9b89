//! Reasons as sentences. The core gives enums and numbers; the words come last, from a catalogue.

pub mod about;
mod card;
mod cards;
mod catalogue;
mod happenings;
mod holds;
mod passes;
mod pretty;
mod problems;
mod reasons;
mod rollouts;
pub mod rules;
mod scores;
mod settings;
pub mod traffic;
mod unseen;
pub mod watchdog;
pub mod why;

pub use crate::timeline::Phase;
pub use card::Card;
#[allow(deprecated)]
pub use cards::{cards, cards_as_of, cards_of, loop_name, phase_name};
pub(crate) use catalogue::plain;
pub use catalogue::{Catalogue, Span};
pub use happenings::{action_label, skipped};
pub(crate) use holds::waiting;
pub use passes::narrate_pass;
pub(crate) use passes::narrate_placement;
pub use pretty::pretty;
pub use pretty::without_controls;
pub use problems::problem;
pub(crate) use rollouts::{abandonment_label, strategy_name};
pub use scores::{rule_name, strategy};
pub use settings::settings;
pub use unseen::narrate_latest;

use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Scenario, Seconds};
use crate::scheduler::Observation;
use crate::timeline::{Beat, Frame};
use crate::world::{Spot, World};

/// After this long, the last thing that happened gives way to how things stand.
const NEWS_SECONDS: Seconds = 60;

/// A sentence with the id of the rule behind it, or with "" if there is none.
type Cited = (Phrase, &'static str);

/// What is happening and why, with the ids of the rules behind it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narration {
    pub sentences: Vec<Phrase>,
    pub rules: Vec<&'static str>,
}

impl Narration {
    fn add(&mut self, (sentence, rule): Cited) {
        self.sentences.push(sentence);
        if !rule.is_empty() && !self.rules.contains(&rule) {
            self.rules.push(rule);
        }
    }

    pub fn phrase(&self) -> Phrase {
        say!("just", it = Arg::Sentences(self.sentences.clone()))
    }
}

pub fn narrate(world: &World, scenario: &Scenario, beat: &Beat) -> Narration {
    match beat {
        Beat::World(_, list) => happenings::narrate(world, scenario, list),
        Beat::Pass(pass) => narrate_pass(world, pass, Phase::Act),
        Beat::Look(look) => watchdog::narrate_look(world, look, Phase::Act),
    }
}

/// The sentence for a moment: of its phase, or else of the last thing that happened. When that was only some loop
/// coming to rest, it is the `followed` service's rest that is told.
pub fn narrate_frame(frame: &Frame, followed: usize) -> Narration {
    let world = frame.world();
    let scenario = frame.run.script().scenario();
    if let Some(look) = &frame.look {
        return watchdog::narrate_look(world, look, frame.moment.phase);
    }
    let rest = frame.pass_of(followed).filter(|last| !last.plan.has_orders() && frame.look_of(followed).is_none());
    match (&frame.pass, &frame.run.latest) {
        (Some(pass), _) => narrate_latest(frame, pass, frame.moment.phase),
        (None, Some(Beat::Pass(last))) if !last.plan.has_orders() && last.plan.hold.is_some() => {
            narrate_latest(frame, frame.pass_of(followed).unwrap_or(last), Phase::Act)
        }
        (None, Some(Beat::World(at, _))) if world.now > at + NEWS_SECONDS && rest.is_some() => {
            rest.map(|last| narrate_latest(frame, last, Phase::Act)).unwrap_or_default()
        }
        (None, Some(beat)) => narrate(world, scenario, beat),
        (None, None) => Narration { sentences: vec![say!("world.empty")], rules: Vec::new() },
    }
}

/// `05:30`, `1:05:30`, or the time of day if the scenario has a `clockStart`.
pub fn clock(scenario: &Scenario, second: Seconds) -> String {
    let shown = scenario.clock_start().map_or(second, |start| (start + second) % 86_400);
    let hours = shown / 3600;
    let minutes = shown / 60 % 60;
    let seconds = shown % 60;
    if hours > 0 || scenario.clock_start.is_some() {
        format!("{hours}:{minutes:02}:{seconds:02}")
    } else {
        format!("{minutes:02}:{seconds:02}")
    }
}

pub fn service_arg(world: &World, service: usize) -> Arg {
    Arg::Service(service, world.services[service].name().to_owned())
}

pub fn task_arg(world: &World, service: usize, number: u32) -> Arg {
    Arg::Service(service, world.services[service].task_id(number))
}

/// `web-4`, or `web-4 and 2 more`.
fn tasks_arg(world: &World, service: usize, first: u32, count: u32) -> Arg {
    let first = task_arg(world, service, first);
    if count > 1 { say!("and_more", first = first, more = count - 1).into() } else { first }
}

pub fn host_arg(world: &World, host: usize) -> Arg {
    Arg::name(&world.hosts[host].id)
}

fn zone_arg(world: &World, zone: usize) -> Arg {
    Arg::name(&world.zones[zone].name)
}

fn spot_arg(world: &World, spot: Spot) -> Arg {
    spot.host()
        .map_or_else(|| say!("fargate_in", zone = zone_arg(world, spot.zone())).into(), |host| host_arg(world, host))
}

/// As in `3 / 3 / 0`.
pub(crate) fn zone_counts(seen: &Observation) -> String {
    seen.zones.iter().map(|(_, count)| count.to_string()).collect::<Vec<_>>().join(" / ")
}
