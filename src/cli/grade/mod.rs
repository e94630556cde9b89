//! `loopscope grade`: runs answers again and walks lessons, and prints a table.

mod handed_in;
mod table;
mod totals;

use super::{Failure, conclude, input, printable, tell};
use crate::course::builtin::Course;
use crate::course::{Answer, Exercise, Item, Lesson, Mark, Sequence, words};
use crate::phrase::Phrase;
use crate::scenario::{Problem, read};
use crate::text::Catalogue;
use crate::{say, text};
use handed_in::{HandedIn, Record, Submission};
use serde_json::Value;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use table::{Grade, Row};

/// A link may be thousands of characters long.
const LONGEST_NAME: usize = 80;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// An exercise, a lesson or a sequence: a file, a link, a built-in id, or `all` for the course's exercises
    exercise: String,
    /// Answers, exported progress or a chat with result codes: files, or folders of them [default: the starting state]
    answers: Vec<PathBuf>,
    /// Check the exercise's own solution
    #[arg(long, conflicts_with = "answers")]
    solution: bool,
    /// Grade each learner's first attempt, and not their last
    #[arg(long, requires = "answers")]
    first: bool,
    /// Print CSV instead of a table
    #[arg(long)]
    csv: bool,
}

/// Why each answer fails, if it does, by exercise and answer. A room gives many alike, and each is judged once.
#[derive(Default)]
struct Failures(HashMap<(String, String), Option<Phrase>>);

impl Failures {
    fn grade(&mut self, exercise: &Exercise, answer: Option<&Answer>) -> Row {
        let row = Row::about(&exercise.id, &exercise.title);
        let Some(answer) = answer else { return row };
        let known = self.0.entry((exercise.id.clone(), answer.canonical().to_string()));
        let failure = known.or_insert_with(|| words::failure(&exercise.judge(answer), exercise));
        row.judged(failure.clone())
    }
}

pub(super) fn run(arguments: &Arguments, words: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
    let name: String = input::name(Path::new(&arguments.exercise)).chars().take(LONGEST_NAME).collect();
    let sequence = sequence(&arguments.exercise).map_err(|it| Failure::Input(name.clone(), text::problem(&it)))?;
    for exercise in sequence.exercises() {
        let too_much = |cause| Failure::Input(name.clone(), say!("grade.about", id = &exercise.id, cause = cause));
        exercise.admit_work(&Answer::default()).map_err(too_much)?;
        let warn = |warning| tell(&format!("warning: {}: {}", exercise.id, words.plain(&text::problem(warning))));
        exercise.warnings().iter().for_each(warn);
    }
    let HandedIn { submissions, remarks } = handed_in::read(&arguments.answers, &sequence)?;
    remarks.iter().for_each(|remark| tell(&format!("warning: {}", printable(&words.plain(remark)))));
    let rows = match &submissions[..] {
        [] => own_rows(&sequence, arguments.solution, words)?,
        [Submission { source, record: Record::Unreadable { cause, .. } }] => {
            return Err(Failure::Input(input::name(Path::new(source)), cause.clone()));
        }
        all => {
            let mut failures = Failures::default();
            all.iter().flat_map(|each| rows_of(each, &sequence, arguments.first, &mut failures)).collect()
        }
    };
    let totals = totals::lines(&sequence, &submissions, &rows, words);
    let print = if arguments.csv { print_csv } else { print_table };
    let written = print(&rows, &totals, words, out);
    let verdict = match rows.iter().find(|row| row.grade == Grade::Unreadable) {
        Some(row) => Err(Failure::Input(row.source.clone(), say!("grade.some_unreadable"))),
        None if rows.iter().all(|row| row.grade == Grade::Of(Mark::Solved)) => Ok(()),
        None => Err(Failure::Verdict),
    };
    conclude(verdict, written)
}

fn print_table(rows: &[Row], totals: &[String], words: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
    table::write(rows, words, out)?;
    if !totals.is_empty() {
        writeln!(out, "\n{}", totals.join("\n"))?;
    }
    Ok(())
}

/// The totals go to standard error, and only once the CSV is out.
fn print_csv(rows: &[Row], totals: &[String], words: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
    table::write_csv(rows, words, out)?;
    out.flush()?;
    totals.iter().for_each(|line| tell(line));
    Ok(())
}

fn sequence(name: &str) -> Result<Sequence, Problem> {
    let course = Course::new(&Value::Null)?;
    let path = Path::new(name);
    if path.is_file() || input::is_stdin(path) {
        let text = input::text(path)?;
        let sequence = read::any(&text).and_then(|document| Sequence::read(&document, &course));
        return sequence
            .map_err(|problem| if handed_in::is_work(&text) { say!("grade.no_sequence").into() } else { problem });
    }
    match name.split_once("#set/").or(name.split_once("#room/")) {
        Some((_, fragment)) if fragment.contains("url=") => Err(say!("grade.url").into()),
        Some((_, fragment)) => Sequence::from_link(fragment.rsplit('/').next().unwrap_or_default(), &course),
        None if name == "all" => Sequence::naming(course.exercises.iter().map(|it| it.id.as_str()), &course),
        None => {
            let cause = if path.is_dir() { say!("grade.no_sequence") } else { say!("grade.no_exercise") };
            Sequence::naming([name].into_iter(), &course).map_err(|_| cause.into())
        }
    }
}

/// With nothing handed in: each lesson's steps, and each exercise's solution or else its starting state.
fn own_rows(sequence: &Sequence, solved: bool, words: &Catalogue) -> Result<Vec<Row>, Failure> {
    let mut rows = Vec::new();
    for item in &sequence.items {
        match item {
            Item::Lesson(lesson) => rows.extend(walked(lesson, &words.plain(&say!("grade.walk")))),
            Item::Exercise(exercise) => {
                let (source, answer) = match &exercise.solution {
                    _ if !solved => (say!("grade.start"), Answer::default()),
                    Some(solution) => (say!("grade.solution"), solution.clone()),
                    None => return Err(Failure::Input(exercise.id.clone(), say!("proof.no_solution"))),
                };
                rows.push(Failures::default().grade(exercise, Some(&answer)).answered_by(&words.plain(&source), ""));
            }
        }
    }
    Ok(rows)
}

fn walked<'a>(lesson: &'a Lesson, source: &'a str) -> impl Iterator<Item = Row> {
    lesson.steps.iter().map(move |step| {
        let row = Row::about(&format!("{}/{}", lesson.id, step.id), &step.title);
        row.judged(step.finish().err()).answered_by(source, "")
    })
}

fn rows_of(submission: &Submission, sequence: &Sequence, first: bool, failures: &mut Failures) -> Vec<Row> {
    let progress = match &submission.record {
        Record::Read(progress) => progress,
        Record::Unreadable { label, cause } => {
            let row = Row { grade: Grade::Unreadable, detail: Some(cause.clone()), ..Row::about("", "") };
            return vec![row.answered_by(&submission.source, label)];
        }
    };
    let is_for_others = sequence.exercises().all(|exercise| progress.answer_to(&exercise.id).is_none());
    // A mistyped id, or the wrong file, would otherwise look like work that was not done.
    let last_answered = progress.answers.last().and_then(|answer| answer.exercise.as_deref());
    let mut rows = Vec::new();
    for exercise in sequence.exercises() {
        let last = progress.answer_to(&exercise.id);
        let answer = if first { progress.first_answer_to(&exercise.id) } else { last };
        let mut row = failures.grade(exercise, answer);
        if is_for_others && let Some(id) = last_answered {
            row.detail = Some(say!("grade.others", id = String::from_iter(id.chars().take(LONGEST_NAME))));
        } else if answer.is_none() && last.is_some() {
            row.detail = Some(say!("grade.no_first"));
        }
        rows.push(row.answered_by(&submission.source, progress.learner.as_deref().unwrap_or_default()));
    }
    rows
}
