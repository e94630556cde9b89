//! What a verdict rests on: values that the files do not settle, and the model's own choices.

use super::exercise::Worst;
use super::trial::Outcome;
use super::verdict::{Cause, Drill};
use super::writer::Writer;
use crate::import::{observed, split_pointer};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Origin, Service};
use std::collections::BTreeSet;

/// The pointer of a value that is assumed or unresolved, and which of the two.
pub(super) type Guess<'a> = (&'a String, Origin);

fn modelling_choice(outcome: &Outcome) -> Option<Phrase> {
    use Cause::*;
    match outcome.blocking_cause() {
        Some(AgentDisconnected) => Some(say!("caveat.contact")),
        Some(LaunchFailure | CrashLoop | GracePeriod | StartPeriod | Unhealthy) => Some(say!("caveat.pace")),
        Some(NoHeadroom) => None,
        Some(_) => Some(say!("caveat.placement")),
        None if outcome.recovery == Some(0) => None,
        None => Some(say!("caveat.timings")),
    }
}

impl Writer<'_> {
    pub(super) fn caveats(&self, service: &str, drill: Drill, worst: &Worst, guesses: &[Guess]) -> Vec<Phrase> {
        let mut caveats = Vec::new();
        let (running, incoming) = self.revisions(service);
        if incoming.is_some() && !drill.may_deploy() {
            caveats.push(say!("caveat.old_revision", old = running));
        }
        if let Some(names) = self.names(service, guesses, Origin::Unresolved) {
            caveats.push(say!("caveat.unresolved", names = names));
        }
        if let Some(names) = self.names(service, guesses, Origin::Assumed) {
            caveats.push(say!("caveat.assumed", names = names));
        }
        if worst.alike < worst.runs {
            caveats.push(say!("caveat.some_runs", alike = worst.alike, runs = worst.runs));
        }
        if self.needed_replacement(drill, &worst.outcome) {
            caveats.push(say!("caveat.not_replaced"));
        }
        caveats.extend(modelling_choice(&worst.outcome));
        caveats
    }

    /// Whether the service lacks room after losing instances that nothing replaces.
    fn needed_replacement(&self, drill: Drill, outcome: &Outcome) -> bool {
        let is_terminated = matches!(drill, Drill::LoseInstance | Drill::LoseZone) && outcome.from.is_some();
        let lacks_room = outcome.blocking_cause().is_some_and(Cause::is_shortage) && !outcome.spec.is_fargate();
        let is_replaced = !self.scenario.capacity_providers.is_empty()
            || self.scenario.instances.iter().any(|each| each.is_replaced_if_lost());
        is_terminated && lacks_room && !is_replaced
    }

    /// The guesses of one origin, if there are any.
    fn names(&self, service: &str, guesses: &[Guess], origin: Origin) -> Option<Arg> {
        let pointers: Vec<&str> =
            guesses.iter().filter(|(_, own)| *own == origin).map(|(pointer, _)| pointer.as_str()).collect();
        let names: BTreeSet<String> = pointers.iter().map(|each| self.named(service, each, &pointers)).collect();
        (!names.is_empty()).then(|| Arg::list(names))
    }

    /// A value's own name or, where many beside it are guesses too, one name for them all.
    fn named(&self, service: &str, pointer: &str, guesses: &[&str]) -> String {
        const MOST_NAMED: usize = 3;
        let is_timing = |pointer: &str| pointer.contains("/targetGroup/");
        let owner = split_pointer(pointer).0;
        let timing = is_timing(pointer);
        let alike = guesses.iter().filter(|each| split_pointer(each).0 == owner && is_timing(each) == timing).count();
        let (running, incoming) = self.revisions(service);
        let is_outgoing = incoming.is_some() && owner.strip_prefix("/taskDefinitions/") == Some(running);
        self.words.plain(&match pointer.split('/').nth(1) {
            Some("instances") if observed::is_described(self.scenario, owner) && !pointer.ends_with("/zone") => {
                say!("caveat.the_sharing")
            }
            Some("initialTasks") => say!("caveat.the_sharing"),
            Some("instances" | "capacityProviders") => say!("caveat.the_instances"),
            _ if is_outgoing && !pointer.ends_with("readyAfter") => say!("caveat.the_old_revision", old = running),
            _ if alike <= MOST_NAMED => return self.naming.name(pointer),
            _ if timing => say!("caveat.the_target_group"),
            Some("services") => say!("caveat.the_service"),
            _ => say!("caveat.the_definition"),
        })
    }

    /// The guesses that could change a verdict with this cause.
    pub(super) fn guesses(&self, name: &str, cause: Option<Cause>) -> Vec<Guess<'_>> {
        let Some((index, service)) =
            self.scenario.services.iter().enumerate().find(|(_, each)| each.service_name == name)
        else {
            return Vec::new();
        };
        let own = format!("/services/{index}/");
        let (running, incoming) = self.revisions(name);
        let old = format!("/taskDefinitions/{running}/");
        let new = format!("/taskDefinitions/{}/", incoming.map_or(running, String::as_str));
        let bears = |pointer: &str| {
            let of_service = pointer.strip_prefix(&own);
            if cause == Some(Cause::NoHeadroom) {
                return of_service.is_some_and(|field| field == "desiredCount" || field.ends_with("Percent"));
            }
            let of_task = pointer.strip_prefix(&old).or(pointer.strip_prefix(&new));
            match (of_service, of_task) {
                (Some("serviceName" | "taskDefinition"), _) => false,
                (_, Some("cpu" | "memory" | "networkMode")) => !service.is_fargate(),
                (Some(_), _) | (_, Some(_)) => true,
                (None, None) => self.bears_on_placement(service, pointer),
            }
        };
        let origins = self.scenario.origins.iter().flat_map(|origins| origins.iter());
        let guessed = origins.filter(|(_, origin)| matches!(origin, Origin::Assumed | Origin::Unresolved));
        guessed.filter(|(pointer, _)| bears(pointer)).map(|(pointer, origin)| (pointer, *origin)).collect()
    }

    /// For a value that is neither the service's nor its task definition's.
    fn bears_on_placement(&self, service: &Service, pointer: &str) -> bool {
        let is_of_another =
            ["/services/", "/taskDefinitions/", "/actions/"].iter().any(|list| pointer.starts_with(list));
        if is_of_another || pointer.ends_with("/id") || pointer == "/until" {
            return false;
        }
        if pointer == "/zones" {
            return true;
        }
        let is_awsvpc =
            self.scenario.task_definitions.get(&service.task_definition).is_some_and(|task| task.is_awsvpc());
        if pointer.ends_with("/enis") && !is_awsvpc {
            return false;
        }
        !service.is_fargate() && self.is_in_cluster_of(service, pointer)
    }

    fn is_in_cluster_of(&self, service: &Service, pointer: &str) -> bool {
        let (owner, _) = split_pointer(pointer);
        let entry = owner.rsplit_once('/').and_then(|(list, at)| Some((list, at.parse::<usize>().ok()?)));
        let instance = match entry {
            Some(("/instances", at)) => self.scenario.instances.get(at),
            Some((_, at)) => self.scenario.capacity_providers.get(at).map(|provider| &provider.instance),
            None => None,
        };
        instance.is_none_or(|instance| service.shares_cluster_with(instance))
    }
}
