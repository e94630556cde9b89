//! Holds the drills against what ECS itself reported, so that neither an `ok` nor a what-if hides a service that is
//! stuck now.

use super::{Cause, Drill, Finding, condition};
use crate::import::{Event, Faltering, Field, Import, Meaning, Owner, Sighting, observed};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Origin, Scenario};

/// Trouble that ECS reported and the drills do not show.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    /// The trouble, and a next step.
    pub advice: Phrase,
    /// The pointer of a value that the advice asks for. The terminal and the page each have their way to set it.
    pub field: Option<String>,
    /// Nothing is missing, and the trouble may well be over.
    pub may_be_past: bool,
}

impl Gap {
    pub fn for_terminal(&self) -> Phrase {
        let flag = self.field.iter().map(|pointer| say!("gap.flag", pointer = pointer));
        say!("just", it = Arg::Sentences([self.advice.clone()].into_iter().chain(flag).collect()))
    }

    pub fn title(all_may_be_past: bool) -> Phrase {
        if all_may_be_past { say!("check.maybe_past") } else { say!("check.unreproduced") }
    }
}

/// Kinds of trouble, by what a drill would need to know to show them.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Settings,
    Agent,
    Cluster,
    StartUp,
    Application,
    Unmodelled,
    /// Too few tasks, or a deployment given up, with no word of why.
    Vague,
}

impl Kind {
    const ALL: [Self; 7] =
        [Self::Settings, Self::Agent, Self::Cluster, Self::StartUp, Self::Application, Self::Unmodelled, Self::Vague];

    fn of(event: &Event) -> Self {
        use Meaning::*;
        match event.reports() {
            Deadlock => Self::Settings,
            Agent => Self::Agent,
            Memory | Cpu | Port | Eni | Gpu | DistinctInstance | MemberOf | Attribute | NoInstances | Unplaceable => {
                Self::Cluster
            }
            UnhealthyTarget | UnhealthyContainer => Self::StartUp,
            LaunchFailed | Role | Exited | OutOfMemory | Throttled => Self::Application,
            DeploymentFailed | Rollback => Self::Vague,
            Capacity | Quota | ApiThrottled | Protected | Other => Self::Unmodelled,
            ProvisioningLimit | NoTargetGroup | AgentTimeout | Permissions | Alarm | Hook => Self::Unmodelled,
            // The loop's usual work, which no drill needs to show.
            Replaced | Rebalancing | Balanced | Steady | DeploymentCompleted | Daemon | Started | Stopped
            | Draining | Registered => Self::Unmodelled,
        }
    }

    fn is_shown_by(self, finding: &Finding) -> bool {
        finding.verdict.hangs()
            && finding.cause.is_some_and(|cause| match self {
                Self::Settings => cause == Cause::NoHeadroom,
                Self::Agent => cause == Cause::AgentDisconnected,
                // The connected instances are full as well, or the task would have gone to one.
                Self::Cluster => cause.is_shortage() || cause == Cause::AgentDisconnected,
                Self::StartUp => matches!(cause, Cause::GracePeriod | Cause::StartPeriod | Cause::Unhealthy),
                Self::Application => matches!(cause, Cause::CrashLoop | Cause::LaunchFailure),
                Self::Unmodelled => false,
                Self::Vague => true,
            })
    }
}

/// One service's drills, and all that is known of it.
struct Case<'a> {
    findings: &'a [Finding],
    events: &'a [Event],
    sighting: Sighting,
    faltering: Option<Faltering>,
    fields: &'a [Field],
    scenario: Option<&'a Scenario>,
}

impl Case<'_> {
    fn routine(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|each| Drill::ROUTINE.contains(&each.drill))
    }

    /// Whether a routine drill shows this kind of trouble.
    fn shows(&self, kind: Kind) -> bool {
        // A what-if counts if there is no other drill. It also counts for start-up trouble: tasks that already run are
        // past their start, so only a deployment can show that.
        let counts_what_ifs = self.routine().all(|each| each.what_if) || kind == Kind::StartUp;
        self.routine().any(|each| (counts_what_ifs || !each.what_if) && kind.is_shown_by(each))
    }

    /// The service's events that report this kind of trouble.
    fn quotes(&self, kind: Kind) -> Vec<Phrase> {
        let service = &self.findings[0].service;
        let is_of_kind =
            |event: &&Event| event.trouble && event.service.as_ref() == Some(service) && Kind::of(event) == kind;
        let quoted = |event: &Event| {
            let words = match (kind, event.quotes.first()) {
                // For these kinds, the words that it was recognised by say it all.
                (Kind::Settings | Kind::Cluster, _) | (_, None) => event.words,
                (_, Some(quote)) => quote.trim_end_matches('.'),
            };
            say!("gap.quoted", words = words)
        };
        self.events.iter().filter(is_of_kind).map(quoted).collect()
    }

    /// What its counts and its newest deployment show, without any event.
    fn symptom(&self) -> Option<Phrase> {
        match (self.sighting.short, self.faltering) {
            (Some((running, desired)), _) => Some(say!("gap.short", running = running, desired = desired)),
            (None, Some(Faltering::Failed)) => Some(say!("gap.deployment_failed")),
            (None, Some(Faltering::FailedTasks(n))) => Some(say!("gap.failed_tasks", n = n)),
            (None, None) => None,
        }
    }

    fn gaps(&self) -> Vec<Gap> {
        let mut gaps = Vec::new();
        if self.routine().next().is_none() {
            return gaps;
        }
        // It is mentioned once, in the first gap.
        let mut symptom = if self.shows(Kind::Vague) { None } else { self.symptom() };
        for kind in Kind::ALL.into_iter().filter(|&kind| !self.shows(kind)) {
            let mut words = self.quotes(kind);
            let is_due = match kind {
                Kind::Vague => gaps.is_empty() && (symptom.is_some() || !words.is_empty()),
                _ => !words.is_empty(),
            };
            if !is_due {
                continue;
            }
            let gap = self.next_step(kind, symptom.is_some());
            words.splice(..0, symptom.take());
            let service = &self.findings[0].service;
            let advice = say!("gap.line", service = service, words = Arg::list(words), step = gap.advice);
            gaps.push(Gap { advice, ..gap });
        }
        gaps
    }

    fn next_step(&self, kind: Kind, is_short: bool) -> Gap {
        let key = &self.findings[0].task_definition;
        let pointer = format!("/taskDefinitions/{key}/behavior/readyAfter");
        let field = (kind == Kind::StartUp && !self.is_given(&pointer)).then_some(pointer);
        let silent = self.scenario.and_then(|all| Some(condition::names(all, &condition::disconnected(all)?)));
        let mut steps = match (kind, silent) {
            (Kind::Settings, _) => self.missing_settings(),
            (Kind::Agent, Some(hosts)) => vec![say!("fix.reconnect", hosts = hosts), say!("change.reconnect")],
            (Kind::Agent, None) if !self.sighting.has_cluster => vec![say!("gap.instances")],
            (Kind::Agent, None) => Vec::new(),
            (Kind::Cluster | Kind::Vague, _) => self.missing_files(),
            (Kind::StartUp, _) => field.iter().map(|_| say!("gap.start_up", key = key)).collect(),
            (Kind::Application, _) => vec![say!("gap.application")],
            (Kind::Unmodelled, _) => vec![say!("gap.unmodelled")],
        };
        let may_be_past = steps.is_empty() && (!is_short || self.sighting.edited);
        if steps.is_empty() {
            steps.push(match self.sighting.edited {
                true => say!("gap.edited"),
                false if is_short => say!("gap.unexplained"),
                false => say!("gap.predates"),
            });
        }
        if is_short && matches!(kind, Kind::Cluster | Kind::Vague) {
            steps.splice(..0, self.scenario.into_iter().flat_map(condition::unavailable));
        }
        // A deployment that would hang in this very way is no sign that the trouble is over.
        let recurs = kind != Kind::Vague && self.routine().any(|each| kind.is_shown_by(each));
        steps.extend(recurs.then(|| say!("gap.in_deploy")));
        Gap { advice: say!("just", it = Arg::Sentences(steps)), field, may_be_past: may_be_past && !recurs }
    }

    fn is_given(&self, pointer: &str) -> bool {
        self.fields.iter().any(|field| field.pointer == pointer && field.origin == Origin::File)
    }

    fn missing_settings(&self) -> Vec<Phrase> {
        let owner = Owner::Service(self.findings[0].service.clone());
        let bears = |field: &&Field| {
            field.owner == owner && (field.pointer.ends_with("/desiredCount") || field.pointer.ends_with("Percent"))
        };
        let missing = self.fields.iter().filter(bears).filter(|field| field.origin != Origin::File);
        let names: Vec<&String> = missing.map(|field| &field.name).collect();
        Vec::from_iter((!names.is_empty()).then(|| say!("gap.settings", names = Arg::list(names))))
    }

    fn missing_files(&self) -> Vec<Phrase> {
        let definition = say!("gap.definition", key = &self.findings[0].task_definition);
        [(self.sighting.has_definition, definition), (self.sighting.has_cluster, say!("gap.instances"))]
            .into_iter()
            .filter_map(|(is_given, request)| (!is_given).then_some(request))
            .collect()
    }
}

/// Marks the deployments that are only what-ifs, and gives the trouble that no drill of the real state shows.
pub fn reconcile(import: &Import, findings: &mut [Finding]) -> Vec<Gap> {
    let events = &import.events[..];
    let fields = &import.fields[..];
    let upgraded = import.script.as_ref().ok().map(|script| observed::upgraded(script.scenario()));
    let scenario = upgraded.as_ref();
    let mut gaps = Vec::new();
    for own in findings.chunk_by_mut(|a, b| a.service == b.service) {
        let sighting = import.sightings.iter().find(|each| each.service == own[0].service).cloned().unwrap_or_default();
        // If the files list no deployments, one may be under way, unless tasks are missing: that is trouble at rest.
        let is_at_rest = !sighting.deploying.unwrap_or(sighting.short.is_none());
        own.iter_mut().filter(|each| each.drill == Drill::Deploy).for_each(|each| each.what_if = is_at_rest);
        let faltering = import.naming.faltering.iter().find(|(name, _)| *name == own[0].service).map(|&(_, how)| how);
        gaps.extend(Case { findings: own, events, sighting, faltering, fields, scenario }.gaps());
    }
    gaps
}

/// The trouble in the events that the routine drills do not show, for a caller that has only the events.
pub fn unreproduced(events: &[Event], findings: &[Finding]) -> Vec<Phrase> {
    let case = |findings| Case {
        findings,
        events,
        sighting: Sighting::default(),
        faltering: None,
        fields: &[],
        scenario: None,
    };
    let gaps = findings.chunk_by(|a, b| a.service == b.service).flat_map(|own| case(own).gaps());
    gaps.map(|gap| gap.for_terminal()).collect()
}
