//! The placement methods: over many seeds, or one search in full.

use super::subject::lab;
use super::table::{Report, Table};
use super::{Runner, Subject};
use crate::cli::{Failure, one_of};
use crate::phrase::Phrase;
use crate::say;
use crate::training::cluster::{Setup, WorldName};
use crate::training::hand::Layout;
use crate::training::search::{Lab, Method, Outcome, incumbent};
use crate::training::stats::Estimate;
use crate::training::study::placement::{Study, Trial};
use crate::training::words::{Named, gap};
use serde::Serialize;
use serde_json::{Value, json};

const RIVALS: [Method; 5] =
    [Method::Binpack, Method::Optimus, Method::WhiteBoxGreedy, Method::WhiteBoxAnnealing, Method::RandomSearch];
/// Half of a 95% confidence interval, in standard errors.
const CONFIDENCE: f64 = 1.96;

#[derive(clap::Args)]
pub(super) struct Comparison {
    #[command(flatten)]
    subject: Subject,
    /// Compare only these methods, set apart by commas [default: all]
    #[arg(long, value_name = "M", value_delimiter = ',', value_parser = one_of(&Method::ALL))]
    methods: Vec<Method>,
}

#[derive(clap::Args)]
pub(super) struct Search {
    #[command(flatten)]
    subject: Subject,
    /// The method to follow
    #[arg(long, value_name = "M", default_value = "gp-ei", value_parser = one_of(&Method::ALL))]
    method: Method,
}

/// A column of the table.
struct Column {
    setup: Setup,
    study: Study,
}

/// An object with an entry for each method that has an answer.
fn by_method<T: Serialize>(methods: &[Method], answer: impl Fn(Method) -> Option<T>) -> Value {
    Value::Object(methods.iter().filter_map(|&method| Some((method.id(), json!(answer(method)?)))).collect())
}

fn title(setup: &Setup) -> Phrase {
    if setup.is_tiny() { say!("train.table.tiny", world = setup.world.name()) } else { setup.world.name() }
}

/// A figure that rounds to nothing has no sign.
fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    if value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit)) { format!("-{digits}") } else { digits }
}

impl Column {
    fn run(runner: &Runner, setup: Setup, methods: &[Method]) -> Result<Self, Failure> {
        let trial = |seed| Ok(Trial::run(&lab(Setup { seed, ..setup.clone() })?, methods));
        let trials = runner.each_seed(&title(&setup), setup.seed, trial).into_iter().collect::<Result<_, Failure>>()?;
        Ok(Self { setup, study: Study(trials) })
    }

    fn json(&self) -> Value {
        let study = &self.study;
        json!({
            "world": self.setup.world,
            "tiny": self.setup.is_tiny(),
            "firstSeed": self.setup.seed,
            "seeds": study.0.len(),
            "probes": self.setup.budget(),
            "gapPercent": by_method(&Method::ALL, |method| Some(study.gap(method)?.mean)),
            "standardError": by_method(&Method::ALL, |method| Some(study.gap(method)?.standard_error)),
            "seedsAtReference": by_method(&Method::ALL, |method| study.seeds_at_reference(method)),
            "against": by_method(&RIVALS, |rival| {
                study.gap(rival).map(|_| by_method(&Method::COMBINATIONS, |method| study.duel(method, rival)))
            }),
        })
    }

    fn heading(&self) -> Phrase {
        let title = title(&self.setup);
        if self.setup.is_tiny() { say!("train.table.found", world = title) } else { title }
    }

    /// The mean, give or take so many standard errors. One seed says nothing of the error.
    fn figure(&self, Estimate { mean, standard_error }: Estimate, errors: f64) -> String {
        let margin = if self.study.0.len() > 1 { fixed(errors * standard_error, 1) } else { "?".into() };
        format!("{} ± {margin}", fixed(mean, 1))
    }

    fn cell(&self, method: Method) -> Option<String> {
        let figure = self.figure(self.study.gap(method)?, 1.0);
        let found = self.study.seeds_at_reference(method).filter(|_| self.setup.is_tiny());
        Some(format!("{figure}{}", found.map(|seeds| format!(" ({seeds})")).unwrap_or_default()))
    }

    fn duels(&self) -> Table {
        let ours = Vec::from_iter(Method::COMBINATIONS.into_iter().filter(|&method| self.study.gap(method).is_some()));
        let row = |rival: Method| {
            let cells = ours.iter().map(|&method| {
                let duel = self.study.duel(method, rival)?;
                Some(format!("{} ({})", self.figure(duel.cut_percent, CONFIDENCE), duel.seeds_won))
            });
            Some((rival.name(), cells.collect::<Option<Vec<_>>>().filter(|cells| !cells.is_empty())?))
        };
        Table {
            title: say!("train.table.duels", world = title(&self.setup)),
            head: [say!("train.table.against")].into_iter().chain(ours.iter().map(|method| method.name())).collect(),
            rows: RIVALS.into_iter().filter_map(row).collect(),
        }
    }

    fn price(&self) -> Option<(Phrase, Vec<String>)> {
        let duel = self.study.duel(Method::GpEi, Method::WhiteBoxGreedy)?;
        let break_even =
            if duel.break_even_seconds > 0.0 { format!("{:.1}", duel.break_even_seconds) } else { "–".into() };
        Some((title(&self.setup), vec![fixed(duel.seconds_saved_per_job, 0), break_even]))
    }
}

fn tables(columns: &[Column], paired: &Column) -> Vec<Table> {
    let row = |method: Method| {
        Some((method.name(), columns.iter().map(|column| column.cell(method)).collect::<Option<_>>()?))
    };
    let gaps = Table {
        title: say!("train.table.gaps", seeds = paired.study.0.len()),
        head: [say!("train.method")].into_iter().chain(columns.iter().map(Column::heading)).collect(),
        rows: Method::ALL.into_iter().filter_map(row).collect(),
    };
    let prices = Table {
        title: say!("train.table.price"),
        head: vec![say!("train.world"), say!("train.table.saved"), say!("train.table.break_even")],
        rows: columns.iter().filter_map(Column::price).collect(),
    };
    vec![gaps, paired.duels(), prices]
}

pub(super) fn every_world(runner: &Runner) -> Result<Report, Failure> {
    let worlds = WorldName::ALL.into_iter().map(|world| (world, false)).chain([(WorldName::Default, true)]);
    let columns =
        worlds.map(|(world, tiny)| Column::run(runner, Setup::drawn(world, tiny, runner.first()), &Method::ALL));
    let columns: Vec<Column> = columns.collect::<Result<_, _>>()?;
    let paired = columns.iter().find(|column| column.setup.world == WorldName::Default).unwrap_or(&columns[0]);
    Ok(Report { tables: tables(&columns, paired), json: columns.iter().map(Column::json).collect() })
}

impl Comparison {
    pub fn report(&self, runner: &Runner) -> Result<Report, Failure> {
        let methods = if self.methods.is_empty() { &Method::ALL[..] } else { &self.methods };
        let column = Column::run(runner, self.subject.setup(runner.first_seed)?, methods)?;
        Ok(Report { tables: tables(std::slice::from_ref(&column), &column), json: column.json() })
    }
}

impl Search {
    pub fn report(&self, runner: &Runner) -> Result<Report, Failure> {
        let lab = lab(self.subject.setup(runner.first_seed)?)?;
        let bar = runner.bar(&self.method.name(), lab.setup.budget() as u64);
        let outcome = lab.run(self.method, &|_| bar.inc(1));
        bar.finish_and_clear();
        let layout = Layout::of(&lab.world.cluster, &outcome.placement);
        let probes = outcome.probes.iter().map(|probe| {
            json!({ "measured": probe.measured, "predicted": probe.predicted, "gapPercent": lab.gap(&probe.placement) })
        });
        let json = json!({
            "method": self.method,
            "world": lab.setup.world,
            "seed": lab.setup.seed,
            "totalSeconds": outcome.total,
            "referenceSeconds": lab.reference_total(),
            "gapPercent": lab.gap(&outcome.placement),
            "placement": layout,
            "probes": Vec::from_iter(probes),
        });
        Ok(Report { tables: vec![probe_table(&lab, &outcome), layout_table(&lab, &outcome, layout)], json })
    }
}

fn probe_table(lab: &Lab, outcome: &Outcome) -> Table {
    let probes = &outcome.probes;
    let seconds = |logarithm: f64| format!("{:.0}", libm::exp(logarithm));
    let row = |index: usize| {
        let best = &probes[incumbent(&probes[..=index]).unwrap_or(index)];
        let predicted = probes[index].predicted.map_or("–".to_owned(), |predicted| seconds(predicted.mean));
        let cells = vec![predicted, seconds(probes[index].measured), gap(lab.gap(&best.placement))];
        (say!("just", it = index + 1), cells)
    };
    Table {
        title: say!("train.table.probes"),
        head: vec![say!("train.probe"), say!("train.predicted"), say!("train.measured"), say!("train.best_so_far")],
        rows: (0..probes.len()).map(row).collect(),
    }
}

fn layout_table(lab: &Lab, outcome: &Outcome, layout: Layout) -> Table {
    let rows = layout.jobs.into_iter().zip(lab.world.iterations(&outcome.placement)).map(|(job, iteration)| {
        let cells =
            vec![job.workers.join(" "), job.server.unwrap_or("–".into()), format!("{:.3}", iteration.seconds())];
        (say!("just", it = job.job), cells)
    });
    Table {
        title: say!("train.table.layout", method = outcome.method.name(), gap = gap(lab.gap(&outcome.placement))),
        head: vec![say!("train.job"), say!("train.workers"), say!("train.server"), say!("train.table.pace")],
        rows: rows.collect(),
    }
}
