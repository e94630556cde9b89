//! The two learners on their own: the curve fit, and the surrogates on test functions.

use super::Runner;
use super::table::{Report, Table};
use crate::say;
use crate::training::search::Method;
use crate::training::study::curves::{CASES, CURVES_PER_SEED, PERCENTS_SEEN, error};
use crate::training::study::functions::Regret;
use crate::training::surrogate::benchmark::{Function, Optimiser};
use crate::training::words::Named;
use serde_json::json;

pub(super) fn curves(runner: &Runner) -> Report {
    let seeds = (0..runner.seeds).map(|turn| runner.first().wrapping_add(turn));
    let bar = runner.bar(&say!("train.part.curve"), CASES.len() as u64);
    let results = CASES.map(|case| {
        let errors = PERCENTS_SEEN.map(|percent| error(case, percent, seeds.clone()));
        bar.inc(1);
        (case, errors)
    });
    bar.finish_and_clear();
    let rows = results.map(|((family, noise), errors)| {
        let name = say!("train.table.case", family = family.name(), noise = format!("{:.0}", 100.0 * noise));
        (name, errors.map(|error| format!("{:.1} / {:.1}", error.median, error.ninetieth_percentile)).into())
    });
    let seen = PERCENTS_SEEN.map(|percent| say!("train.table.seen", percent = percent));
    let table = Table {
        title: say!("train.table.curves", curves = CURVES_PER_SEED * runner.seeds as usize),
        head: [say!("train.family")].into_iter().chain(seen).collect(),
        rows: rows.into(),
    };
    let cases =
        results.map(|((family, noise), errors)| json!({ "family": family, "noise": noise, "errorPercent": errors }));
    Report { tables: vec![table], json: json!({ "seeds": runner.seeds, "cases": cases }) }
}

/// With two significant digits.
fn rounded(value: f64) -> String {
    let decimals = (1.0 - libm::log10(value).floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

pub(super) fn functions(runner: &Runner) -> Report {
    let mut rows = Vec::new();
    let mut results = Vec::new();
    for optimiser in Optimiser::ALL {
        let name = match optimiser {
            Optimiser::RandomSearch => Method::RandomSearch.name(),
            Optimiser::RfEi => Method::RfEi.name(),
            Optimiser::GpEi => Method::GpEi.name(),
            Optimiser::GpEiPerDimension => say!("train.table.per_dimension"),
        };
        let cells = Function::ALL.map(|function| {
            let regret =
                Regret::of(&runner.each_seed(&name, runner.first(), |seed| optimiser.minimise(function, seed)));
            results.push(json!({ "optimiser": optimiser, "function": function, "regret": regret }));
            format!("{} ({})", rounded(regret.median), regret.quartiles.map(rounded).join("–"))
        });
        rows.push((name, cells.into()));
    }
    let table = Table {
        title: say!("train.table.functions", seeds = runner.seeds),
        head: vec![say!("train.method"), say!("train.table.branin"), say!("train.table.hartmann")],
        rows,
    };
    Report { tables: vec![table], json: json!({ "seeds": runner.seeds, "results": results }) }
}
