//! A report for a person: one screen of it, or all.

use super::report::Report;
use crate::cli::printable;
use crate::drill::{self, Checked, ExplainedEvent, Fact, Finding, Fix, Gap, Phase, Profile, Summary, Verdict};
use crate::import::defaults;
use crate::phrase::{Arg, Phrase};
use crate::say;
use crate::text::Catalogue;
use std::io::{self, Write};

const MOST_MISSING: usize = 2;
const MOST_EVENTS: usize = 2;
const MOST_SERVICES: usize = 8;
const BAR_WIDTH: u32 = 48;
const SHADES: [&str; 8] = ["█", "░", "▓", "▒", "▄", "▀", "▌", "▐"];

pub(super) struct Printer<'a> {
    pub words: &'a Catalogue,
    pub out: &'a mut dyn Write,
}

impl Printer<'_> {
    fn line(&mut self, indent: usize, text: &str) -> io::Result<()> {
        writeln!(self.out, "{:indent$}{}", "", printable(text))
    }

    fn say(&mut self, indent: usize, phrase: Phrase) -> io::Result<()> {
        self.line(indent, &self.words.plain(&phrase))
    }

    fn list(&mut self, title: Phrase, lines: &[String]) -> io::Result<()> {
        if !lines.is_empty() {
            self.say(0, title)?;
        }
        lines.iter().try_for_each(|text| self.line(2, text))
    }

    fn gaps(&mut self, report: &Report, gaps: &[Gap]) -> io::Result<()> {
        if !gaps.is_empty() {
            self.list(Gap::title(gaps.iter().all(|gap| gap.may_be_past)), &report.unreproduced)?;
            writeln!(self.out)?;
        }
        Ok(())
    }

    /// The verdict, the fix, and what would change them.
    pub fn in_short(&mut self, report: &Report, gaps: &[Gap]) -> io::Result<()> {
        self.gaps(report, gaps)?;
        let summary = Summary::of(&report.checked.findings, !gaps.is_empty()).qualified(&report.checked.services);
        let shown = summary.finding();
        if !matches!(summary, Summary::Leads(_)) {
            self.say(0, summary.title(&report.checked.findings))?;
        }
        let explained = if summary == Summary::NothingTested { report.checked.findings.first() } else { shown };
        if let Some(finding) = explained {
            self.say(0, report.checked.title_line(finding))?;
            self.line(2, &finding.explanation)?;
            if let Some(best) = finding.fixes.first() {
                // The proof tells what a fix leaves wrong.
                let is_partial = best.verdict > Verdict::Ok;
                self.fix(best, report.checked.metrics_of(finding).place_of_fix(0), is_partial)?;
            }
            self.lack_of_fixes(finding, &report.checked)?;
        }
        writeln!(self.out)?;
        let missing = self.missing(report, MOST_MISSING);
        if !missing.is_empty() {
            self.list(say!("check.missing"), &missing)?;
            writeln!(self.out)?;
        }
        self.overview(report, shown)?;
        if let Some(profile) = report.checked.focus(shown) {
            self.profile(profile, &report.checked)?;
        }
        let trouble: Vec<_> = report.events.iter().filter(|event| event.trouble).take(MOST_EVENTS).collect();
        self.events(&trouble)?;
        match report.notes.len() + report.ignored.len() {
            0 => self.say(0, say!("check.more")),
            notes => self.say(0, say!("check.more_with_notes", notes = notes)),
        }
    }

    /// The first of the missing inputs, and then the defaults that decide something.
    fn missing(&self, report: &Report, most: usize) -> Vec<String> {
        let defaults = report.defaults.first().map(|first| {
            let sentences = vec![defaults::phrase(&report.defaults), say!("missing.other_by_var", name = &first.name)];
            self.words.plain(&say!("just", it = Arg::Sentences(sentences)))
        });
        report.missing.iter().take(most).cloned().chain(defaults).collect()
    }

    /// A line for each other drill of one service, or for each other service.
    fn overview(&mut self, report: &Report, shown: Option<&Finding>) -> io::Result<()> {
        let mut lines: Vec<Phrase> = Vec::new();
        if let [_] = report.checked.services[..] {
            let others =
                report.checked.findings.iter().filter(|each| shown.is_none_or(|shown| !std::ptr::eq(shown, *each)));
            lines.extend(others.map(|each| report.checked.title_line(each)));
        } else {
            let standings = drill::standings(&report.checked);
            let unshown = standings.len().saturating_sub(MOST_SERVICES);
            lines.extend(standings.into_iter().take(MOST_SERVICES).map(|standing| standing.line));
            lines.extend((unshown > 0).then(|| say!("check.more_services", count = unshown)));
        }
        let is_empty = lines.is_empty();
        lines.into_iter().try_for_each(|line| self.say(0, line))?;
        if is_empty { Ok(()) } else { writeln!(self.out) }
    }

    /// The most urgent news comes first.
    pub fn in_full(&mut self, report: &Report, gaps: &[Gap]) -> io::Result<()> {
        self.gaps(report, gaps)?;
        let summary = Summary::of(&report.checked.findings, !gaps.is_empty()).qualified(&report.checked.services);
        if summary == Summary::Unsure {
            self.say(0, summary.title(&report.checked.findings))?;
            writeln!(self.out)?;
        }
        if !report.tested && !report.checked.findings.is_empty() {
            self.say(0, say!("check.nothing_tested"))?;
            writeln!(self.out)?;
        }
        let first = drill::lead(&report.checked.findings, !gaps.is_empty());
        let others =
            report.checked.findings.iter().filter(|each| first.is_none_or(|first| !std::ptr::eq(first, *each)));
        first.into_iter().chain(others).try_for_each(|finding| self.finding(finding, &report.checked))?;
        report.checked.services.iter().try_for_each(|profile| self.profile(profile, &report.checked))?;
        self.events(&report.events.iter().collect::<Vec<_>>())?;
        self.list(say!("check.needed"), &report.needed)?;
        self.list(say!("check.missing"), &self.missing(report, report.missing.len()))?;
        self.list(say!("check.notes"), &report.notes)?;
        self.list(say!("check.ignored"), &report.ignored)
    }

    fn profile(&mut self, profile: &Profile, checked: &Checked) -> io::Result<()> {
        let facts = drill::facts(profile, checked);
        if facts.is_empty() && profile.warnings.is_empty() {
            return Ok(());
        }
        self.say(0, say!("check.worth_knowing", service = &profile.service))?;
        profile.warnings.iter().try_for_each(|warning| self.line(2, &warning.message))?;
        for fact in facts {
            self.say(2, fact.sentence())?;
            if let Fact::Deployment { phases, .. } = fact {
                self.bar(phases)?;
            }
        }
        writeln!(self.out)
    }

    fn bar(&mut self, phases: &[Phase]) -> io::Result<()> {
        let total: u32 = phases.iter().map(|phase| phase.seconds).sum();
        let shaded = || phases.iter().zip(SHADES.iter().cycle());
        let cells = |phase: &Phase| ((phase.seconds * BAR_WIDTH + total / 2) / total).max(1) as usize;
        self.line(4, &shaded().map(|(phase, shade)| shade.repeat(cells(phase))).collect::<String>())?;
        let key = |(phase, shade): (&Phase, &&str)| format!("{shade} {}", self.words.plain(&phase.label()));
        let keys: Vec<String> = shaded().map(key).collect();
        self.line(4, &keys.join("  "))
    }

    fn events(&mut self, events: &[&ExplainedEvent]) -> io::Result<()> {
        if !events.is_empty() {
            self.say(0, say!("check.events"))?;
        }
        events.iter().try_for_each(|event| self.event(event))
    }

    fn event(&mut self, event: &ExplainedEvent) -> io::Result<()> {
        let quotes = Arg::list(event.quotes.iter().map(|quote| say!("gap.quoted", words = quote)));
        let service = event.service.as_ref().map_or(String::new(), |name| format!("{name} "));
        self.say(2, say!("check.event_line", count = event.count, service = service, quotes = quotes))?;
        self.say(4, say!("check.event_meaning", meaning = &event.meaning, lesson = &event.lesson))
    }

    fn fix(&mut self, fix: &Fix, place: Option<Phrase>, with_proof: bool) -> io::Result<()> {
        self.say(2, say!("check.fix_line", summary = &fix.summary))?;
        fix.changes.iter().try_for_each(|change| self.line(6, change))?;
        if let Some(place) = place {
            self.say(4, place)?;
        }
        self.say(4, say!("check.price", price = &fix.price))?;
        if with_proof {
            self.line(4, &fix.proof)?;
        }
        fix.warnings.iter().try_for_each(|warning| self.line(4, warning))
    }

    fn lack_of_fixes(&mut self, finding: &Finding, checked: &Checked) -> io::Result<()> {
        if checked.metrics_of(finding).unsearched {
            self.say(2, say!("check.unsearched_flag", service = &finding.service))
        } else if finding.fixes.is_empty() && finding.verdict > Verdict::Ok {
            self.say(2, say!("check.no_fix"))
        } else {
            Ok(())
        }
    }

    fn finding(&mut self, finding: &Finding, checked: &Checked) -> io::Result<()> {
        self.say(0, checked.title_line(finding))?;
        match finding.blocked() {
            Some(blocked) => self.say(2, blocked)?,
            None => self.line(2, &finding.explanation)?,
        }
        let told =
            checked.findings.iter().find(|each| each.service == finding.service && Some(each.drill) == finding.repeats);
        let summaries = |finding: &Finding| finding.fixes.iter().map(|fix| fix.summary.clone()).collect::<Vec<_>>();
        if told.is_some_and(|told| summaries(told) == summaries(finding)) {
            return writeln!(self.out);
        }
        for (index, fix) in finding.fixes.iter().enumerate() {
            self.fix(fix, checked.metrics_of(finding).place_of_fix(index), true)?;
        }
        self.lack_of_fixes(finding, checked)?;
        finding.caveats.iter().try_for_each(|caveat| self.line(2, &format!("({caveat})")))?;
        writeln!(self.out)
    }
}
