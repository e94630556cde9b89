//! Explains pasted service events and stop reasons. A stop reason may repeat anything that a task was given, so only
//! its kind is kept. A service event is also quoted, without its ARNs and ids.

use super::names;
use crate::phrase::Phrase;
use crate::say;
use std::collections::BTreeMap;

const MOST_QUOTES: usize = 3;
const LONGEST_QUOTE: usize = 400;

/// One kind of message, and how often it was seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub service: Option<String>,
    /// The words by which it was recognised. An ellipsis for the messages that were not.
    pub words: &'static str,
    /// The first message, and for trouble those that give another reason.
    pub quotes: Vec<String>,
    pub count: u32,
    pub meaning: Phrase,
    pub lesson: &'static str,
    /// It reports trouble, rather than the loop's usual work.
    pub trouble: bool,
    /// A message named a load balancer or a target group.
    pub balanced: bool,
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

/// A service event from after the service's name, or a routine one from its `words`.
fn quote(message: &str, words: &str, trouble: bool) -> Option<String> {
    let named = message.split_once("service ")?.1;
    let start = named.to_ascii_lowercase().find(&words.to_ascii_lowercase());
    let rest = if trouble { named.split_once(' ')?.1 } else { &named[start?..] };
    let rest = rest.split(" For more information").next()?;
    let text = rest.split_whitespace().map(names::in_message).collect::<Vec<_>>().join(" ");
    let mut quote: String = text.chars().take(LONGEST_QUOTE).collect();
    quote.extend((quote.len() < text.len()).then_some('…'));
    Some(quote)
}

fn reason(quote: &str) -> Option<&str> {
    quote.split_once("eason").map(|(_, reason)| reason)
}

/// Counts messages by their service and kind.
#[derive(Default)]
pub struct Tally {
    /// In the order that they were first seen.
    pub events: Vec<Event>,
    places: BTreeMap<(Option<String>, &'static str), usize>,
}

impl Tally {
    pub fn record_event(&mut self, service: Option<String>, message: &str) {
        let event = self.record(service, message);
        let is_new = |quote: &String| event.quotes.iter().all(|seen| reason(seen) != reason(quote));
        let quote = quote(message, event.words, event.trouble);
        event.quotes.extend(quote.filter(|quote| event.quotes.len() < MOST_QUOTES && is_new(quote)));
    }

    /// Counts a message without quoting it.
    pub fn record(&mut self, service: Option<String>, message: &str) -> &mut Event {
        let ((words, lesson, meaning), trouble) = kind_of(message).unwrap_or((OTHER, false));
        let place = *self.places.entry((service.clone(), words)).or_insert(self.events.len());
        if place == self.events.len() {
            let (quotes, meaning) = (Vec::new(), meaning());
            self.events.push(Event { service, words, quotes, count: 0, meaning, lesson, trouble, balanced: false });
        }
        let event = &mut self.events[place];
        event.count += 1;
        event.balanced |= ["target-group ", "(elb ", "ELB health"].iter().any(|sign| message.contains(sign));
        event
    }
}
