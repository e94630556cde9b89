//! `loopscope check`.

use super::{Failure, import, printable};
use crate::drill::{self, Drill, ExplainedEvent, Finding, Plan, Verdict};
use crate::say;
use crate::text::Catalogue;
use indicatif::ProgressBar;
use serde::de::DeserializeOwned;
use std::io::{self, Write};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: import::Arguments,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// Run only these, and let them decide the exit code: as-written, deploy, bad-deploy, drain, lose-instance,
    /// lose-zone, zone-unreachable [default: all run, and the first two decide]
    #[arg(long, value_delimiter = ',', value_parser = word::<Drill>)]
    drill: Vec<Drill>,
    /// Exit with 1 on these verdicts, or any worse: slow, degraded, outage, stuck, looping
    #[arg(long, value_name = "VERDICT", value_delimiter = ',', value_parser = word::<Verdict>, default_value = "stuck")]
    fail_on: Vec<Verdict>,
    /// Drill only these services
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    service: Vec<String>,
    /// How many seeds each drill is run with
    #[arg(long, value_name = "N", default_value_t = drill::SEEDS, value_parser = clap::value_parser!(u32).range(1..=100))]
    seeds: u32,
}

fn word<T: DeserializeOwned>(text: &str) -> Result<T, serde_json::Error> {
    serde_json::from_value(text.into())
}

pub(super) fn run(arguments: &Arguments, words: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
    let (import, script, sources) = arguments.inputs.import()?;
    let plan = Plan { drills: arguments.drill.clone(), services: arguments.service.clone(), seeds: arguments.seeds };
    let bar = ProgressBar::new(0);
    let findings = plan.run(&script, &import.naming, words, &|done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    let findings = findings.map_err(|cause| Failure::Input(sources, cause))?;
    let deciding = if arguments.drill.is_empty() { &Drill::ROUTINE[..] } else { &arguments.drill };
    let fails =
        |each: &Finding| deciding.contains(&each.drill) && arguments.fail_on.iter().any(|&least| each.verdict >= least);
    let passed = !findings.iter().any(fails);

    let events: Vec<_> = import.events.iter().map(|event| ExplainedEvent::new(event, words)).collect();
    let notes = import::remarks(&import, &script, words);
    let ignored: Vec<_> = import.ignored.iter().map(|entry| words.plain(entry)).collect();
    let unreproduced: Vec<_> =
        drill::unreproduced(&import.events, &findings).iter().map(|each| words.plain(each)).collect();
    let written = if arguments.json {
        let report = serde_json::json!({ "version": 1, "passed": passed, "drills": findings, "events": events, "unreproduced": unreproduced, "notes": notes, "ignored": ignored });
        writeln!(out, "{report:#}")
    } else {
        let event = |each: &ExplainedEvent| {
            words.plain(&say!(
                "check.event_line",
                words = &each.words,
                count = each.count,
                meaning = &each.meaning,
                lesson = &each.lesson
            ))
        };
        let lists = [
            (say!("check.events"), events.iter().map(event).collect()),
            (say!("check.notes"), notes),
            (say!("check.ignored"), ignored),
        ];
        print(&unreproduced, &findings, &lists.map(|(title, lines)| (words.plain(&title), lines)), words, out)
    };
    // A reader that stops early must not turn a failure into a pass.
    if passed { Ok(written?) } else { Err(Failure::Verdict) }
}

fn print(
    unreproduced: &[String],
    findings: &[Finding],
    lists: &[(String, Vec<String>)],
    words: &Catalogue,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut line = |indent: usize, text: &str| writeln!(out, "{:indent$}{}", "", printable(text));
    let title = |each: &Finding| {
        words.plain(&say!(
            "check.title_line",
            service = &each.service,
            drill = each.drill.phrase(),
            verdict = each.verdict.phrase()
        ))
    };
    let first = drill::headline(findings);
    let others = findings.iter().filter(|each| first.is_none_or(|first| !std::ptr::eq(first, *each)));
    let gaps_lead = !unreproduced.is_empty() && !drill::fails_routinely(findings);
    let gaps = (words.plain(&say!("check.unreproduced")), unreproduced.to_vec());
    if gaps_lead {
        line(0, &gaps.0)?;
        unreproduced.iter().try_for_each(|text| line(2, text))?;
        line(0, "")?;
    }
    for finding in first.into_iter().chain(others) {
        line(0, &title(finding))?;
        line(2, &finding.explanation)?;
        for fix in &finding.fixes {
            line(2, &words.plain(&say!("check.fix_line", summary = &fix.summary)))?;
            fix.changes.iter().try_for_each(|change| line(6, change))?;
            line(4, &words.plain(&say!("check.price", price = &fix.price)))?;
            line(4, &fix.proof)?;
        }
        if finding.fixes.is_empty() && finding.verdict > Verdict::Ok {
            line(2, &words.plain(&say!("check.no_fix")))?;
        }
        finding.caveats.iter().try_for_each(|caveat| line(2, &format!("({caveat})")))?;
        line(0, "")?;
    }
    for (title, lines) in (!gaps_lead).then_some(&gaps).into_iter().chain(lists).filter(|(_, lines)| !lines.is_empty())
    {
        line(0, title)?;
        lines.iter().try_for_each(|text| line(2, text))?;
    }
    Ok(())
}
