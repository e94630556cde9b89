//! Which drills run on which services.

use super::allowance::{Allowance, MOST_REPLAYED, count_values};
use super::baseline::Baseline;
use super::exercise::{Exercise, Worst};
use super::isolation::isolate;
use super::metrics::Metrics;
use super::profile::{Profile, WarningKind};
use super::remedies::Bounds;
use super::report::Finding;
use super::search::Search;
use super::verdict::{Drill, Verdict};
use super::writer::Writer;
use crate::import::{Naming, observed};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Scenario, Script, Service, Unmodelled};
use crate::text::Catalogue;
use serde::{Deserialize, Serialize};

pub const SEEDS: u32 = 3;
/// Over the services that are drilled, the tasks, instances and services that a run of each simulates.
pub const MOST_WORK: u64 = 60_000;

/// Which drills to run. An empty list means all.
#[derive(Clone, Debug)]
pub struct Plan {
    pub drills: Vec<Drill>,
    pub services: Vec<String>,
    pub seeds: u32,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Checked {
    pub findings: Vec<Finding>,
    /// One for each finding.
    pub metrics: Vec<Metrics>,
    pub services: Vec<Profile>,
}

impl Checked {
    /// The service that the headline is about, or else the first with a warning that withholds the verdict.
    pub(crate) fn focus(&self, shown: Option<&Finding>) -> Option<&Profile> {
        let doubts = [WarningKind::NotModelled, WarningKind::Refused, WarningKind::Guessed];
        let named = self.services.iter().find(|each| shown.is_some_and(|shown| shown.service == each.service));
        let doubted = || doubts.into_iter().find_map(|kind| self.services.iter().find(|each| each.warns_of(kind)));
        named.or_else(doubted).or(self.services.first())
    }

    /// A drill that passes with stand-ins for what decides it has no verdict.
    pub fn verdict_of(&self, finding: &Finding) -> Option<Verdict> {
        let is_withheld = finding.is_unsure_pass(&self.services);
        (finding.is_tested() && !is_withheld).then_some(finding.verdict)
    }

    /// The verdict in a word, or why there is none.
    pub(crate) fn outcome_of(&self, finding: &Finding) -> Phrase {
        if finding.is_unsure_pass(&self.services) { say!("drill.unsure") } else { finding.outcome() }
    }

    pub(crate) fn title_line(&self, finding: &Finding) -> Phrase {
        finding.title_line(self.outcome_of(finding))
    }

    /// Whether some service was drilled with stand-ins for what decides a deployment.
    pub fn has_stand_ins(&self) -> bool {
        self.services.iter().any(|each| each.warns_of(WarningKind::Guessed))
    }

    pub(crate) fn metrics_of(&self, finding: &Finding) -> &Metrics {
        let index =
            self.findings.iter().position(|each| each.drill == finding.drill && each.service == finding.service);
        &self.metrics[index.expect("the finding is one of this check's")]
    }
}

impl Default for Plan {
    fn default() -> Self {
        Self { drills: Vec::new(), services: Vec::new(), seeds: SEEDS }
    }
}

fn size(scenario: &Scenario) -> u64 {
    let instances: u64 = scenario.instances.iter().map(|each| u64::from(each.count())).sum();
    let tasks = |each: &Service| 1 + if each.is_daemon() { instances } else { each.desired_count.unwrap_or(0).into() };
    instances + scenario.all_services().map(tasks).sum::<u64>()
}

fn applicable(scenario: &Scenario, service: &Service) -> Vec<Drill> {
    // The other drills drop the actions, and with them a service that one creates.
    let is_there_at_first = scenario.services.iter().any(|each| each.service_name == service.service_name);
    let applies = |drill: &Drill| match drill {
        Drill::AsWritten => true,
        Drill::UnhealthyDeploy => is_there_at_first && Profile::has_checks(scenario, service),
        _ => is_there_at_first && !(service.is_fargate() && drill.needs_instances()),
    };
    Drill::EVERY.iter().copied().filter(applies).collect()
}

/// Whether the verdict holds whatever the part of the service that is not modelled does.
fn is_judged(service: &Service, drill: Drill, worst: &Worst) -> bool {
    let hangs_by_itself = worst.outcome.blocking_cause().is_some_and(|cause| !cause.is_shortage());
    service.unmodelled.iter().flatten().all(|part| match part {
        Unmodelled::Capacity => drill.may_deploy() && hangs_by_itself,
        Unmodelled::Deployment => drill == Drill::AsWritten || !drill.may_deploy(),
    })
}

impl Plan {
    fn chosen<'a>(&self, scenario: &'a Scenario) -> Result<Vec<&'a Service>, Phrase> {
        let all: Vec<&Service> = scenario.all_services().collect();
        if let Some(name) = self.services.iter().find(|name| !all.iter().any(|each| each.service_name == **name)) {
            let known = Arg::list(all.iter().take(20).map(|each| &each.service_name));
            return Err(say!("drill.no_such_service", name = name, known = known));
        }
        let is_chosen = |service: &&Service| {
            (self.services.is_empty() || self.services.contains(&service.service_name))
                && applicable(scenario, service).iter().any(|&drill| self.asks_for(drill))
        };
        let chosen: Vec<&Service> = all.into_iter().filter(is_chosen).collect();
        if chosen.is_empty() {
            return Err(say!("drill.nothing"));
        }
        self.check_limits(scenario, &chosen)?;
        Ok(chosen)
    }

    fn check_limits(&self, scenario: &Scenario, chosen: &[&Service]) -> Result<(), Phrase> {
        let mut work = 0;
        let mut replayed = 0;
        for service in chosen {
            let own = isolate(scenario, &service.service_name).scenario;
            work += size(&own);
            if work > MOST_WORK {
                return Err(say!("drill.too_big", limit = MOST_WORK));
            }
            let drills = applicable(scenario, service).into_iter().filter(|&drill| self.asks_for(drill)).count();
            replayed += drills * count_values(&Scenario { origins: None, ..own }.to_value());
            if replayed > MOST_REPLAYED {
                return Err(say!("drill.report_too_big", limit = MOST_REPLAYED));
            }
        }
        Ok(())
    }

    fn asks_for(&self, drill: Drill) -> bool {
        self.drills.is_empty() || self.drills.contains(&drill)
    }

    /// `progress` hears how many drills are done, and of how many.
    pub fn run(
        &self,
        script: &Script,
        naming: &Naming,
        words: &Catalogue,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Vec<Finding>, Phrase> {
        self.check(script, naming, words, progress).map(|checked| checked.findings)
    }

    /// The same, with what is worth knowing of each service.
    pub fn check(
        &self,
        script: &Script,
        naming: &Naming,
        words: &Catalogue,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Checked, Phrase> {
        let scenario = &observed::upgraded(script.scenario());
        let chosen = self.chosen(scenario)?;
        let writer = Writer { scenario, naming, words };
        let mut checked = Checked::default();
        let mut allowance = Allowance::default();
        for (done, service) in chosen.iter().enumerate() {
            let steps = Drill::EVERY.len();
            let advance = |step: usize| progress(done * steps + step, chosen.len() * steps);
            self.check_service(&writer, service, &mut allowance, &advance, &mut checked)?;
            allowance.services_done += 1;
        }
        Ok(checked)
    }

    fn check_service(
        &self,
        writer: &Writer,
        service: &Service,
        allowance: &mut Allowance,
        progress: &dyn Fn(usize),
        checked: &mut Checked,
    ) -> Result<(), Phrase> {
        let name = service.service_name.as_str();
        let isolated = isolate(writer.scenario, name);
        let drills = applicable(writer.scenario, service);
        let bounds = Bounds::of(writer.scenario, writer.naming, service);
        let baseline = Baseline::new(&isolated.scenario, name, self.seeds, bounds.takes_requests);
        let search = Search::new(&baseline, &drills, bounds);
        let first = checked.findings.len();
        let mut unjudged = Vec::new();
        for (step, &drill) in drills.iter().enumerate().filter(|(_, drill)| self.asks_for(**drill)) {
            progress(step);
            let worst = search.before(drill).ok_or(say!("drill.cannot_run", service = name))?;
            if !is_judged(service, drill, worst) {
                unjudged.push(drill);
                continue;
            }
            let is_searched = allowance.lets_search(drill) || worst.outcome.verdict == Verdict::Ok;
            let cures = if is_searched { search.cures(drill, worst) } else { Vec::new() };
            let fix_files = cures.iter().map(|cure| writer.fix_files(name, cure, &isolated)).collect();
            checked.metrics.push(Metrics::new(&worst.outcome, is_searched, fix_files));
            let finding = writer.finding(Exercise { service: name, drill, ships: None }, worst, &cures, &isolated);
            allowance.charge(&finding);
            checked.findings.push(finding);
        }
        mark_repeats(&mut checked.findings[first..], observed::incoming(writer.scenario, name).is_some());
        checked.services.push(Profile::new(writer.scenario, writer.naming, writer.words, service, unjudged));
        Ok(())
    }
}

/// Of one service's drills that hang in the very same way, one tells the story: the first, or the deployment that is
/// under way.
fn mark_repeats(own: &mut [Finding], under_way: bool) {
    for at in 0..own.len() {
        let alike = own.iter().filter(|each| each.verdict.hangs() && each.explanation == own[at].explanation);
        let first = alike.min_by_key(|each| !(under_way && each.drill == Drill::Deploy)).map(|each| each.drill);
        own[at].repeats = first.filter(|&first| first != own[at].drill);
    }
}
