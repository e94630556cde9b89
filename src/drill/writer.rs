//! Puts a drill's worst run and its cures into words, as a finding.

use super::exercise::{Exercise, Worst};
use super::isolation::Isolated;
use super::remedies::Change;
use super::report::{Finding, Fix};
use super::search::{self, Cure, Setback};
use super::story;
use super::verdict::Drill;
use crate::import::{Naming, observed};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::{Scenario, drop_nulls};
use crate::text::Catalogue;
use std::collections::BTreeSet;

pub struct Writer<'a> {
    /// The whole one, with every service.
    pub scenario: &'a Scenario,
    pub naming: &'a Naming,
    pub words: &'a Catalogue,
}

/// The cure's changes, with pointers into the whole scenario.
fn changes_in_whole(cure: &Cure, isolated: &Isolated) -> Vec<Change> {
    let in_whole = |change: &Change| {
        let values = change.values.iter().map(|(pointer, value)| (isolated.in_whole(pointer), value.clone()));
        Change { values: values.collect(), ..change.clone() }
    };
    cure.changes.iter().map(in_whole).collect()
}

impl Writer<'_> {
    fn paragraph(&self, sentences: Vec<Phrase>) -> String {
        self.words.plain(&say!("just", it = Arg::Sentences(sentences)))
    }

    fn each_in_words(&self, phrases: &[Phrase]) -> Vec<String> {
        phrases.iter().map(|phrase| self.words.plain(phrase)).collect()
    }

    /// `cures` are of the isolated scenario.
    pub fn finding(&self, exercise: Exercise, worst: &Worst, cures: &[Cure], isolated: &Isolated) -> Finding {
        let Exercise { service, drill, .. } = exercise;
        let outcome = &worst.outcome;
        let guesses = self.guesses(service, outcome.blocking_cause());
        let (running, incoming) = self.revisions(service);
        Finding {
            service: service.to_owned(),
            task_definition: incoming.map_or(running, String::as_str).to_owned(),
            drill,
            what_if: !Drill::ROUTINE.contains(&drill),
            repeats: None,
            verdict: outcome.verdict,
            cause: outcome.cause(),
            min_healthy: outcome.min_healthy,
            recovery_seconds: outcome.recovery,
            explanation: self.paragraph(story::explanation(self.scenario, service, drill, worst)),
            target: worst.target.clone(),
            runs: worst.runs,
            rests_on: guesses.iter().map(|(pointer, _)| (*pointer).clone()).collect(),
            caveats: self.each_in_words(&self.caveats(service, drill, worst, &guesses)),
            fixes: cures.iter().map(|cure| self.fix(exercise, cure, isolated)).collect(),
            replay: self.replay(drill, outcome),
        }
    }

    /// The key of the revision that a service starts on, and of the one that it was being moved to.
    pub(super) fn revisions(&self, name: &str) -> (&str, Option<&String>) {
        let running = observed::running(self.scenario, name).expect("a drilled service is in the scenario");
        (running, observed::incoming(self.scenario, name))
    }

    /// Empty for a service that an action creates, of which no import knows anything.
    fn pointer_of(&self, service: &str) -> String {
        observed::service_pointer(self.scenario, service).unwrap_or_default()
    }

    /// The user's files that a cure is to be made in, in the order of their names.
    pub fn fix_files(&self, service: &str, cure: &Cure, isolated: &Isolated) -> Vec<String> {
        let service = self.pointer_of(service);
        let changes = changes_in_whole(cure, isolated);
        let files: BTreeSet<String> = changes.iter().flat_map(|change| self.files(&service, change)).collect();
        files.into_iter().collect()
    }

    fn fix(&self, exercise: Exercise, cure: &Cure, isolated: &Isolated) -> Fix {
        let changes = changes_in_whole(cure, isolated);
        let mut scenario = search::changed(self.scenario, changes.iter().flat_map(|change| &change.values));
        drop_nulls(&mut scenario);
        let service = self.pointer_of(exercise.service);
        let outcome = &cure.proof.outcome;
        let mut prices: Vec<Phrase> = changes.iter().map(|change| change.price.clone()).collect();
        if outcome.downtime > 0 {
            prices.push(say!("price.downtime", time = Arg::Duration(outcome.downtime)));
        }
        let mut warnings: Vec<Phrase> = changes.iter().flat_map(|change| self.overlooked(&service, change)).collect();
        warnings.dedup();
        warnings.extend(side_effects(exercise.drill, cure));
        let mut proof = vec![say!("story.proved", runs = cure.proof.runs, verdict = outcome.verdict.phrase())];
        proof.extend(story::of_run(exercise.drill, &cure.proof));
        Fix {
            summary: self.paragraph(changes.iter().map(|change| change.summary.clone()).collect()),
            price: self.paragraph(prices),
            changes: changes.iter().flat_map(|change| self.lines(&service, change)).collect(),
            warnings: self.each_in_words(&warnings),
            verdict: outcome.verdict,
            proof: self.paragraph(proof),
            scenario,
            replay: self.replay(exercise.drill, outcome),
        }
    }
}

/// What the cure of one drill does to the others.
fn side_effects(cured: Drill, cure: &Cure) -> Vec<Phrase> {
    let mut warnings = Vec::new();
    if let Some(verdict) = cure.deploy
        && verdict.hangs()
        && cured != Drill::Deploy
    {
        warnings.push(say!("story.deploy_hangs", verdict = verdict.phrase()));
    }
    for Setback { drill, before, after } in &cure.setbacks {
        warnings.push(say!("story.setback", drill = drill.phrase(), before = before.phrase(), after = after.phrase()));
    }
    warnings
}
