//! Explains pasted service events and stop reasons. A message holds ARNs and ids, so only its kind is kept.

use super::names;
use crate::phrase::Phrase;
use crate::say;
use std::collections::BTreeMap;

/// One kind of message, and how often it was seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub service: Option<String>,
    /// The words by which it was recognised. An ellipsis for the messages that were not.
    pub words: &'static str,
    pub count: u32,
    pub meaning: Phrase,
    pub lesson: &'static str,
    /// It reports trouble, rather than the loop's usual work.
    pub trouble: bool,
}

type Kind = (&'static str, &'static str, fn() -> Phrase);

/// The words to look for, the lesson and the meaning. The first that fits applies.
const TROUBLE: [Kind; 32] = [
    ("unable to stop or start tasks during a deployment", "rollouts", || say!("event.deadlock")),
    ("insufficient memory", "placement", || say!("event.memory")),
    ("RESOURCE:MEMORY", "placement", || say!("event.memory")),
    ("insufficient CPU", "placement", || say!("event.cpu")),
    ("RESOURCE:CPU", "placement", || say!("event.cpu")),
    ("already using a port", "rollouts", || say!("event.port")),
    ("RESOURCE:ENI", "placement", || say!("event.eni")),
    ("insufficient GPU", "placement", || say!("event.gpu")),
    ("RESOURCE:GPU", "placement", || say!("event.gpu")),
    ("DistinctInstance", "placement", || say!("event.distinct")),
    ("MemberOf", "placement", || say!("event.member")),
    ("missing an attribute", "placement", || say!("event.attribute")),
    ("\"AGENT\"", "replacement", || say!("event.agent")),
    ("have the agent connected", "replacement", || say!("event.agent")),
    ("No Container Instances were found", "placement", || say!("event.no_instances")),
    ("Capacity is unavailable", "placement", || say!("event.capacity")),
    ("reached the limit on the number of", "placement", || say!("event.quota")),
    ("unable to assume the role", "throttle", || say!("event.role")),
    ("CannotPullContainer", "throttle", || say!("event.launch")),
    ("ResourceInitializationError", "throttle", || say!("event.launch")),
    ("unable to place a task", "placement", || say!("event.unplaceable")),
    ("unable to consistently start tasks", "throttle", || say!("event.throttled")),
    ("operations are being throttled", "throttle", || say!("event.api_throttled")),
    ("is unhealthy in", "replacement", || say!("event.target")),
    ("failed ELB health checks", "replacement", || say!("event.target")),
    ("failed container health checks", "replacement", || say!("event.container")),
    ("deployment failed", "rollouts", || say!("event.failed")),
    ("rolling back to deployment", "rollouts", || say!("event.rollback")),
    ("failed to launch a task", "throttle", || say!("event.launch")),
    ("unable to scale in", "rollouts", || say!("event.protected")),
    ("OutOfMemory", "replacement", || say!("event.out_of_memory")),
    ("Essential container in task exited", "replacement", || say!("event.exited")),
];

const ROUTINE: [Kind; 14] = [
    ("due to an unhealthy status", "replacement", || say!("event.replaced")),
    ("could not launch", "throttle", || say!("event.launch")),
    ("is not AZ balanced", "rebalancing", || say!("event.rebalancing")),
    ("AZ Rebalanc", "rebalancing", || say!("event.rebalancing")),
    ("is AZ balanced", "rebalancing", || say!("event.balanced")),
    ("has reached a steady state", "loop", || say!("event.steady")),
    ("deployment completed", "rollouts", || say!("event.completed")),
    ("(daemon service", "daemon", || say!("event.daemon")),
    ("has started", "loop", || say!("event.started")),
    ("has stopped", "loop", || say!("event.stopped")),
    ("pending tasks", "loop", || say!("event.stopped")),
    ("draining connections", "rollouts", || say!("event.draining")),
    ("deregistered", "rollouts", || say!("event.draining")),
    ("registered", "rollouts", || say!("event.registered")),
];

const OTHER: Kind = ("…", "loop", || say!("event.other"));

/// The service that a message is about, as the API writes it, as the guide does, or as the console does.
pub fn subject(message: &str) -> Option<String> {
    let (_, rest) = message.split_once("service ")?;
    names::valid(rest.trim_start_matches('(').split([')', ' ']).next()?)
}

fn kind_of(message: &str) -> Option<(Kind, bool)> {
    let message = message.to_lowercase();
    // A service's own name must not be taken for the message's words.
    let name = subject(&message).unwrap_or_default();
    let message = message.replacen(&format!("service {name}"), "service", 1);
    let find = |kinds: &[Kind]| kinds.iter().copied().find(|kind| message.contains(&kind.0.to_lowercase()));
    find(&TROUBLE).map(|kind| (kind, true)).or_else(|| Some((find(&ROUTINE)?, false)))
}

/// Whether a line of free text is a service event.
pub fn is_event(line: &str) -> bool {
    subject(line).is_some() && kind_of(line).is_some()
}

/// Counts messages by their service and kind.
#[derive(Default)]
pub struct Tally {
    /// In the order that they were first seen.
    pub events: Vec<Event>,
    places: BTreeMap<(Option<String>, &'static str), usize>,
}

impl Tally {
    pub fn record(&mut self, service: Option<String>, message: &str) {
        let ((words, lesson, meaning), trouble) = kind_of(message).unwrap_or((OTHER, false));
        let place = *self.places.entry((service.clone(), words)).or_insert(self.events.len());
        match self.events.get_mut(place) {
            Some(event) => event.count += 1,
            None => self.events.push(Event { service, words, count: 1, meaning: meaning(), lesson, trouble }),
        }
    }
}
