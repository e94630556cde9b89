//! `loopscope check`.

mod print;
mod report;

use super::import::{self, Imported};
use super::{Failure, conclude, one_of, tell};
use crate::drill::{self, Checked, Drill, ExplainedEvent, Finding, Gap, Plan, Verdict};
use crate::import::Naming;
use crate::import::missing::{self, Missing};
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::scenario::Script;
use crate::text::{self, Catalogue};
use clap::value_parser;
use indicatif::ProgressBar;
use print::Printer;
use report::Report;
use std::io::Write;

const REPORT_VERSION: u32 = 1;
const MOST_SEEDS: i64 = 100;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: import::Arguments,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// Print every drill in full, with all its fixes, and every note
    #[arg(long)]
    all: bool,
    /// Run only these drills, and let them decide the exit code [default: all run; as-written and deploy decide]
    #[arg(long, value_delimiter = ',', value_parser = one_of(Drill::EVERY))]
    drill: Vec<Drill>,
    /// Exit with 1 on this verdict, or on a worse one, which is later in the list
    #[arg(long, value_name = "VERDICT", value_delimiter = ',', default_value = "stuck")]
    #[arg(value_parser = one_of(&Verdict::ALL))]
    fail_on: Vec<Verdict>,
    /// Exit with 1 also when the pass rests on a guess, nothing was tested, or ECS reported trouble that no drill shows
    #[arg(long)]
    strict: bool,
    /// Drill only these services, set apart by commas [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    service: Vec<String>,
    /// How many seeds each drill is run with
    #[arg(long, value_name = "N", default_value_t = drill::SEEDS)]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_SEEDS))]
    seeds: u32,
}

impl Arguments {
    fn deciding(&self) -> &[Drill] {
        if self.drill.is_empty() { &Drill::ROUTINE } else { &self.drill }
    }

    fn is_failed_by(&self, finding: &Finding) -> bool {
        self.deciding().contains(&finding.drill) && self.fail_on.iter().any(|&mildest| finding.verdict >= mildest)
    }
}

pub(super) fn run(arguments: &Arguments, words: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
    let imported = arguments.inputs.import()?;
    let defaults = imported.deciding_defaults();
    let Imported { mut import, script, sources, .. } = imported;
    let mut checked = Checked::default();
    let has_service = import.keep_if_real();
    if has_service {
        checked =
            run_drills(arguments, &script, &import.naming, words).map_err(|cause| Failure::Input(sources, cause))?;
    }
    let has_failed = checked.findings.iter().any(|finding| arguments.is_failed_by(finding));
    let is_undecided =
        checked.services.iter().flat_map(|each| &each.unjudged).any(|drill| arguments.deciding().contains(drill));
    let gaps = drill::reconcile(&import, &mut checked.findings);
    let in_words = |phrases: &[Phrase]| phrases.iter().map(|phrase| words.plain(phrase)).collect();
    let passed = !has_failed && !is_undecided;
    let doubt = doubt(arguments, &checked, &gaps);
    let report = Report {
        version: REPORT_VERSION,
        passed,
        proven: passed && doubt.is_none(),
        guessed: checked.has_stand_ins(),
        tested: checked.findings.iter().any(Finding::is_tested),
        events: import.events.iter().map(|event| ExplainedEvent::new(event, words)).collect(),
        unreproduced: gaps.iter().map(|gap| words.plain(&gap.for_terminal())).collect(),
        notes: import::remarks(&import, &script, words),
        ignored: in_words(&import.ignored),
        missing: missing::inputs(&import, &drill::rests_on(&checked.findings))
            .iter()
            .map(|each| words.plain(&with_flag(each)))
            .collect(),
        defaults,
        checked,
        needed: import.needed,
    };
    let written = if arguments.json {
        let json = serde_json::to_string_pretty(&report).expect("a report is plain data");
        writeln!(out, "{}", text::without_controls(&json))
    } else if arguments.all || (report.checked.findings.is_empty() && report.checked.services.is_empty()) {
        Printer { words, out }.in_full(&report, &gaps)
    } else {
        Printer { words, out }.in_short(&report, &gaps)
    };
    // No verdict is no failure, unless that very drill was asked for.
    let lacks_asked_verdict = is_undecided && !arguments.drill.is_empty();
    if let Some(doubt) = doubt.filter(|_| arguments.strict && passed) {
        tell(&format!("--strict: {}", words.plain(&doubt)));
    }
    let fails = has_failed || lacks_asked_verdict || (arguments.strict && !report.proven);
    conclude(if fails { Err(Failure::Verdict) } else { Ok(()) }, written)
}

/// Why drills that pass would prove nothing.
fn doubt(arguments: &Arguments, checked: &Checked, gaps: &[Gap]) -> Option<Phrase> {
    let mut deciding = checked.findings.iter().filter(|each| arguments.deciding().contains(&each.drill));
    if !checked.findings.iter().any(Finding::is_tested) {
        Some(say!("check.nothing_tested"))
    } else if checked.has_stand_ins() {
        Some(say!("check.unsure"))
    } else if gaps.iter().any(|gap| !gap.may_be_past) {
        Some(Gap::title(false))
    } else {
        deciding
            .find(|each| rests_on_guessed_room(each))
            .map(|each| say!("check.room_guessed", service = &each.service))
    }
}

/// Whether a drill's tasks fit only by a guess at what they take, or at how many instances there are.
fn rests_on_guessed_room(finding: &Finding) -> bool {
    let task = format!("/taskDefinitions/{}/", finding.task_definition);
    finding.rests_on.iter().any(|pointer| {
        let is_demand = matches!(pointer.strip_prefix(&task), Some("memory" | "hostPorts"));
        is_demand || (pointer.starts_with("/instances/") && pointer.ends_with("/count"))
    })
}

/// With a progress bar, if there is a terminal to show it.
fn run_drills(arguments: &Arguments, script: &Script, naming: &Naming, words: &Catalogue) -> Result<Checked, Phrase> {
    let plan = Plan { drills: arguments.drill.clone(), services: arguments.service.clone(), seeds: arguments.seeds };
    let bar = ProgressBar::new(0);
    let progress = |done: usize, all: usize| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    };
    let checked = plan.check(script, naming, words, &progress);
    bar.finish_and_clear();
    checked
}

fn with_flag(missing: &Missing) -> Phrase {
    let flag = match missing {
        Missing::Variable { name, .. } => Some(say!("missing.by_var", name = name)),
        Missing::Value { pointer, .. } => Some(say!("missing.by_set", pointer = pointer)),
        Missing::Other(_) => None,
    };
    say!("just", it = Arg::Sentences([missing.phrase()].into_iter().chain(flag).collect()))
}
