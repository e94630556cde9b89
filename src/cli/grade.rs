//! `loopscope grade`: runs answers to an exercise again, and prints a table.

use super::{Failure, conclude, input, printable, tell};
use crate::course::{Answer, Exercise, Progress, Workbook, builtin, words};
use crate::phrase::Phrase;
use crate::scenario::Problem;
use crate::scenario::read::json;
use crate::text::Catalogue;
use crate::{say, text};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use unicode_width::UnicodeWidthStr;

/// A link may be thousands of characters long.
const LONGEST_NAME: usize = 80;
/// These and the grades are fixed words, for scripts to match.
const COLUMNS: [&str; 6] = ["answer", "learner", "exercise", "title", "result", "detail"];

type Cells = [String; COLUMNS.len()];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// An exercise or a sequence: a file, a link, a built-in id, or `all` for the whole course
    exercise: String,
    /// Answers or exported progress: files, or folders of them [default: the starting state]
    answers: Vec<PathBuf>,
    /// Check the exercise's own solution
    #[arg(long, conflicts_with = "answers")]
    solution: bool,
    /// Print CSV instead of a table
    #[arg(long)]
    csv: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Grade {
    Pass,
    Fail,
    Missing,
    Unreadable,
}

struct Row {
    source: String,
    learner: String,
    exercise: String,
    title: String,
    grade: Grade,
    detail: Option<Phrase>,
}

pub(super) fn run(arguments: &Arguments, words: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
    let name = input::name(Path::new(&arguments.exercise)).chars().take(LONGEST_NAME).collect();
    let exercises = exercises(&arguments.exercise).map_err(|problem| Failure::Input(name, text::problem(&problem)))?;
    for exercise in &exercises {
        let warn = |warning| tell(&format!("warning: {}: {}", exercise.id, words.plain(&text::problem(warning))));
        exercise.warnings().iter().for_each(warn);
    }
    let rows = if arguments.answers.is_empty() {
        exercises.iter().map(|exercise| own_row(exercise, arguments.solution, words)).collect::<Result<_, _>>()?
    } else {
        handed_in(&arguments.answers, &exercises)?
    };
    if let [Row { source, grade: Grade::Unreadable, detail: Some(detail), .. }] = &rows[..] {
        return Err(Failure::Input(input::name(Path::new(source)), detail.clone()));
    }
    let cells = cells(&rows, words);
    let written = if arguments.csv { write_csv(&cells, out) } else { write_table(&cells, out) };
    let verdict = match rows.iter().find(|row| row.grade == Grade::Unreadable) {
        Some(row) => Err(Failure::Input(row.source.clone(), say!("grade.some_unreadable"))),
        None if rows.iter().all(|row| row.grade == Grade::Pass) => Ok(()),
        None => Err(Failure::Verdict),
    };
    conclude(verdict, written)
}

/// Grades an exercise's own solution, or else its starting state.
fn own_row(exercise: &Exercise, solved: bool, words: &Catalogue) -> Result<Row, Failure> {
    let (source, answer) = match &exercise.solution {
        _ if !solved => (say!("grade.start"), Answer::default()),
        Some(solution) => (say!("grade.solution"), solution.clone()),
        None => return Err(Failure::Input(exercise.id.clone(), say!("proof.no_solution"))),
    };
    Ok(row(&words.plain(&source), "", exercise, Some(&answer)))
}

fn handed_in(paths: &[PathBuf], exercises: &[Exercise]) -> Result<Vec<Row>, Failure> {
    let mut rows = Vec::new();
    for path in paths {
        let files = files_in(path).map_err(|error| Failure::Input(input::name(path), input::unreadable(error)))?;
        if files.is_empty() {
            return Err(Failure::Input(input::name(path), say!("grade.empty")));
        }
        rows.extend(files.iter().flat_map(|file| rows_of(file, exercises)));
    }
    Ok(rows)
}

fn exercises(name: &str) -> Result<Vec<Exercise>, Problem> {
    let path = Path::new(name);
    let built_in: Vec<_> = builtin::EXERCISES.iter().filter(|(id, _)| name == *id || name == "all").collect();
    match name.split_once("#set/") {
        _ if path.is_file() || input::is_stdin(path) => Ok(Workbook::read(&input::document(path)?)?.exercises),
        Some((_, fragment)) => Ok(Workbook::from_link(fragment.rsplit('/').next().unwrap_or_default())?.exercises),
        None if built_in.is_empty() => Err(say!("grade.no_exercise").into()),
        None => built_in.into_iter().map(|(_, text)| json::parse(text)?.typed()).collect(),
    }
}

/// A file itself, or the JSON and YAML files in a folder and the folders under it, by name.
fn files_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in std::fs::read_dir(path)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        if name.starts_with('.') {
            continue;
        } else if entry.file_type()?.is_dir() {
            files.extend(files_in(&path)?);
        } else if [".json", ".jsonc", ".yaml", ".yml", ".json.txt"].iter().any(|ending| name.ends_with(ending)) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

fn rows_of(file: &Path, exercises: &[Exercise]) -> Vec<Row> {
    let source = file.display().to_string();
    match input::document(file).and_then(|document| Progress::read(&document)) {
        Ok(progress) => {
            let learner = progress.learner.as_deref().unwrap_or_default();
            let graded = |exercise: &Exercise| row(&source, learner, exercise, progress.answer_to(&exercise.id));
            let mut rows: Vec<Row> = exercises.iter().map(graded).collect();
            // A mistyped id, or the wrong file, would otherwise look like work that was not done.
            let other = progress.answers.last().and_then(|answer| answer.exercise.as_deref());
            if let Some(id) = other.filter(|_| rows.iter().all(|row| row.grade == Grade::Missing)) {
                let id = String::from_iter(id.chars().take(LONGEST_NAME));
                rows.iter_mut().for_each(|row| row.detail = Some(say!("grade.others", id = &id)));
            }
            rows
        }
        Err(problem) => {
            let (learner, exercise, detail) = (String::new(), String::new(), Some(text::problem(&problem)));
            vec![Row { source, learner, exercise, title: String::new(), grade: Grade::Unreadable, detail }]
        }
    }
}

fn row(source: &str, learner: &str, exercise: &Exercise, answer: Option<&Answer>) -> Row {
    let detail = answer.and_then(|answer| words::failure(&exercise.judge(answer), exercise));
    let grade = match (answer, &detail) {
        (None, _) => Grade::Missing,
        (_, Some(_)) => Grade::Fail,
        (_, None) => Grade::Pass,
    };
    Row {
        source: source.to_owned(),
        learner: learner.to_owned(),
        exercise: exercise.id.clone(),
        title: exercise.title.clone(),
        grade,
        detail,
    }
}

fn cells(rows: &[Row], words: &Catalogue) -> Vec<Cells> {
    let cells = |row: &Row| {
        let detail = row.detail.as_ref().map(|detail| words.plain(detail)).unwrap_or_default();
        let grade = match row.grade {
            Grade::Pass => "pass",
            Grade::Fail => "fail",
            Grade::Missing => "missing",
            Grade::Unreadable => "unreadable",
        };
        [&row.source, &row.learner, &row.exercise, &row.title, grade, &detail].map(printable)
    };
    [COLUMNS.map(String::from)].into_iter().chain(rows.iter().map(cells)).collect()
}

fn write_table(cells: &[Cells], out: &mut dyn Write) -> io::Result<()> {
    let widths: [usize; COLUMNS.len()] =
        std::array::from_fn(|column| cells.iter().map(|row| row[column].width()).max().unwrap_or(0));
    for row in cells {
        let padded = row.iter().zip(widths).map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.width()));
        writeln!(out, "{}", padded.collect::<String>().trim_end())?;
    }
    Ok(())
}

fn write_csv(cells: &[Cells], out: &mut dyn Write) -> io::Result<()> {
    // A spreadsheet would run these as formulas, or turn them into numbers and dates.
    let as_text = |cell: &String| {
        let risky = cell.trim_start().starts_with(|c: char| "=+-@＝＋－＠".contains(c) || c.is_ascii_digit());
        if risky { format!("'{cell}") } else { cell.clone() }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    cells.iter().try_for_each(|row| writer.write_record(row.iter().map(as_text)))?;
    let bytes = writer.into_inner().map_err(|error| error.into_error())?;
    // Without the mark, Excel reads other letters than ASCII in a local code page.
    if !bytes.is_ascii() {
        out.write_all("\u{feff}".as_bytes())?;
    }
    out.write_all(&bytes)
}
