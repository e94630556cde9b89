//! Trained agents and the rules, on the same unseen episodes.

use super::Runner;
use super::table::{Report, Table};
use crate::cli::one_of;
use crate::phrase::Phrase;
use crate::say;
use crate::training::agent::{Load, Rule, Score, Senses, TEST_EPISODES, UPDATES};
use crate::training::study::agent::{TestSet, train};
use crate::training::words::Named;
use clap::value_parser;
use serde_json::{Map, json};

const MOST_UPDATES: i64 = 100_000;

#[derive(clap::Args)]
pub(super) struct Options {
    /// How many updates each agent trains for
    #[arg(long, value_name = "N", default_value_t = UPDATES, value_parser = value_parser!(u32).range(..=MOST_UPDATES))]
    updates: u32,
    /// What the agents are told of a job, set apart by commas [default: all]
    #[arg(long, value_name = "S", value_delimiter = ',', value_parser = one_of(&Senses::ALL))]
    senses: Vec<Senses>,
    /// How many unseen episodes they are tested on
    #[arg(long, value_name = "N", default_value_t = TEST_EPISODES, value_parser = value_parser!(u32).range(1..=TEST_EPISODES.into()))]
    episodes: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { updates: UPDATES, senses: Vec::new(), episodes: TEST_EPISODES }
    }
}

/// A policy's scores under the usual load and the light one, for each seed that it was trained with.
struct Entry {
    id: String,
    name: Phrase,
    scores: Vec<[Score; 2]>,
}

impl Entry {
    fn means(&self) -> [Score; 2] {
        [0, 1].map(|load| Score::mean(&Vec::from_iter(self.scores.iter().map(|scores| scores[load]))))
    }

    fn delay_range(&self) -> [f64; 2] {
        let delays = self.scores.iter().map(|[usual, _]| usual.quality_delay);
        [delays.clone().fold(f64::INFINITY, f64::min), delays.fold(0.0, f64::max)]
    }

    fn row(&self) -> (Phrase, Vec<String>) {
        let ([usual, light], [least, most]) = (self.means(), self.delay_range());
        let range = if self.scores.len() > 1 { format!(" ({least:.2}–{most:.2})") } else { String::new() };
        let cells = vec![
            format!("{:.2}{range}", usual.quality_delay),
            format!("{:.1}", usual.time_to_good),
            format!("{:.1}", usual.completion_time),
            format!("{:.2}", light.quality_delay),
        ];
        (self.name.clone(), cells)
    }
}

impl Options {
    pub fn report(&self, runner: &Runner) -> Report {
        let tests = [Load::Usual, Load::Light].map(|load| TestSet::new(load, self.episodes));
        let rules = Rule::ALL.map(|rule| Entry {
            id: rule.id(),
            name: rule.name(),
            scores: vec![tests.each_ref().map(|set| set.rule(rule))],
        });
        let agents = Senses::ALL
            .into_iter()
            .filter(|senses| self.senses.is_empty() || self.senses.contains(senses))
            .map(|senses| {
                let name = say!("train.table.agent", senses = senses.name());
                let scores = runner.each_seed(&name, runner.first(), |seed| {
                    let agent = train(seed, senses, self.updates);
                    tests.each_ref().map(|set| set.agent(&agent))
                });
                Entry { id: format!("agent-{}", senses.id()), name, scores }
            });
        let entries = Vec::from_iter(rules.into_iter().chain(agents));
        let table = Table {
            title: say!("train.table.agents", episodes = self.episodes, seeds = runner.seeds, updates = self.updates),
            head: vec![
                say!("train.policy"),
                say!("train.delay"),
                say!("train.time_to_good"),
                say!("train.completion"),
                say!("train.table.light"),
            ],
            rows: entries.iter().map(Entry::row).collect(),
        };
        let policies = Map::from_iter(entries.iter().map(|entry| {
            let [usual, light] = entry.means();
            (
                entry.id.clone(),
                json!({ "usualLoad": usual, "lightLoad": light, "qualityDelayRange": entry.delay_range() }),
            )
        }));
        let json =
            json!({ "seeds": runner.seeds, "updates": self.updates, "episodes": self.episodes, "policies": policies });
        Report { tables: vec![table], json }
    }
}
