//! Holds the drills against what ECS itself reported, so that an `ok` never hides a service that is stuck now.

use super::{Cause, Drill, Finding};
use crate::import::Event;
use crate::phrase::{Arg, Phrase};
use crate::say;

/// Kinds of trouble, by what a drill would need to know to show them.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    Settings,
    Cluster,
    StartUp,
    Application,
}

impl Gap {
    fn of_event(event: &Event) -> Option<Self> {
        match event.meaning.key.strip_prefix("event.")? {
            "deadlock" => Some(Self::Settings),
            "memory" | "cpu" | "port" | "eni" | "gpu" | "distinct" | "member" | "attribute" | "no_instances"
            | "unplaceable" => Some(Self::Cluster),
            "target" | "container" => Some(Self::StartUp),
            "launch" | "role" | "exited" | "out_of_memory" | "throttled" => Some(Self::Application),
            _ => None,
        }
    }

    fn of_cause(cause: Cause) -> Self {
        match cause {
            Cause::NoHeadroom => Self::Settings,
            Cause::GracePeriod | Cause::Unhealthy => Self::StartUp,
            Cause::CrashLoop | Cause::LaunchFailure => Self::Application,
            _ => Self::Cluster,
        }
    }

    fn next_step(self, key: &str) -> Phrase {
        match self {
            Self::Settings => say!("gap.settings"),
            Self::Cluster => say!("gap.cluster"),
            Self::StartUp => say!("gap.start_up", key = key),
            Self::Application => say!("gap.application"),
        }
    }
}

/// The trouble in the events that the routine drills do not show, each with a next step.
pub fn unreproduced(events: &[Event], findings: &[Finding]) -> Vec<Phrase> {
    let mut phrases = Vec::new();
    for own in findings.chunk_by(|a, b| a.service == b.service) {
        let routine = || own.iter().filter(|each| Drill::ROUTINE.contains(&each.drill));
        for gap in [Gap::Settings, Gap::Cluster, Gap::StartUp, Gap::Application] {
            let is_of_gap = |event: &&Event| {
                event.trouble && event.service.as_ref() == Some(&own[0].service) && Gap::of_event(event) == Some(gap)
            };
            // What a placement lacked is said by the words alone.
            let quoted = |event: &Event| {
                let quote = event.quotes.first().filter(|_| matches!(gap, Gap::StartUp | Gap::Application));
                say!("gap.quoted", words = quote.map_or(event.words, |quote| quote.trim_end_matches('.')))
            };
            let words: Vec<Phrase> = events.iter().filter(is_of_gap).map(quoted).collect();
            let shown = routine().any(|each| each.cause.map(Gap::of_cause) == Some(gap));
            if !words.is_empty() && routine().count() > 0 && !shown {
                let (service, words) = (&own[0].service, Arg::list(words));
                phrases.push(say!(
                    "gap.line",
                    service = service,
                    words = words,
                    step = gap.next_step(&own[0].task_definition)
                ));
            }
        }
    }
    phrases
}
