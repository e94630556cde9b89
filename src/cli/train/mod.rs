//! `loopscope train`.

mod agent;
mod learning;
mod placement;
mod runner;
mod subject;
mod table;

use super::Failure;
use crate::text::Catalogue;
use crate::training::cluster::file::EXAMPLE;
use clap::{Subcommand, value_parser};
use runner::Runner;
use serde_json::json;
use std::io::Write;
use subject::Subject;
use table::Report;

const MOST_SEEDS: i64 = 1000;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    experiment: Option<Experiment>,
    /// How many seeds a table averages over
    #[arg(long, global = true, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=MOST_SEEDS))]
    seeds: u32,
    /// The first seed [default: 1, or the file's]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u32>,
    /// Print the results as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Experiment {
    /// Compare the placement methods in one world
    Placement(placement::Comparison),
    /// Follow one method on one seed, probe by probe, and print its placement
    Search(placement::Search),
    /// Measure how well a job's length is forecast from its loss curve
    Curves,
    /// Run the surrogates on the Branin and Hartmann-6 functions
    Functions,
    /// Train the agent, and play it against the rules on unseen jobs
    Agent(agent::Options),
    /// Print a cluster file to start from
    Example,
}

pub(super) fn run(arguments: &Arguments, words: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
    let runner = Runner { words, first_seed: arguments.seed, seeds: arguments.seeds };
    let report = match &arguments.experiment {
        None => everything(&runner)?,
        Some(Experiment::Placement(comparison)) => comparison.report(&runner)?,
        Some(Experiment::Search(search)) => search.report(&runner)?,
        Some(Experiment::Curves) => learning::curves(&runner),
        Some(Experiment::Functions) => learning::functions(&runner),
        Some(Experiment::Agent(options)) => options.report(&runner),
        Some(Experiment::Example) => return Ok(write!(out, "{EXAMPLE}")?),
    };
    Ok(if arguments.json { writeln!(out, "{:#}", report.json) } else { report.print(words, out) }?)
}

fn everything(runner: &Runner) -> Result<Report, Failure> {
    let parts = [
        ("placement", placement::every_world(runner)?),
        ("curves", learning::curves(runner)),
        ("functions", learning::functions(runner)),
        ("agent", agent::Options::default().report(runner)),
    ];
    let mut all = Report { tables: Vec::new(), json: json!({}) };
    for (name, part) in parts {
        all.tables.extend(part.tables);
        all.json[name] = part.json;
    }
    Ok(all)
}
