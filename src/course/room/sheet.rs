//! Results as CSV, for a spreadsheet.

use super::{Grader, Learner, Totals};
use crate::course::{Item, Mark, Sequence};

pub(crate) enum Cell {
    Text(String),
    Count(usize),
}

impl Cell {
    fn written(&self) -> String {
        // A spreadsheet would run these as formulas, or turn them into numbers and dates.
        let is_risky = |c: char| "=+-@＝＋－＠".contains(c) || c.is_ascii_digit();
        match self {
            Self::Text(text) if text.trim_start().starts_with(is_risky) => format!("'{text}"),
            Self::Text(text) => text.clone(),
            Self::Count(count) => count.to_string(),
        }
    }
}

/// Every row must have as many cells as the first.
pub(crate) fn csv(rows: &[Vec<Cell>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(Cell::written)).expect("the rows are of one length");
    }
    let bytes = writer.into_inner().unwrap_or_else(|_| unreachable!("memory can be written"));
    let text = String::from_utf8(bytes).expect("it is made of text");
    // Without the mark, Excel reads other letters than ASCII in a local code page.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// These are fixed words, for scripts to match.
pub(crate) fn word(mark: Mark) -> &'static str {
    match mark {
        Mark::Solved => "pass",
        Mark::Failed => "fail",
        Mark::Missing => "missing",
        Mark::Unjudged => "unjudged",
    }
}

fn headings(item: &Item) -> Vec<String> {
    let title = item.title();
    match item {
        Item::Exercise(_) => vec![title.to_owned(), format!("{title} (first)")],
        Item::Lesson(lesson) => {
            let questions = lesson.steps.iter().filter_map(|step| Some(step.question.as_ref()?.text.clone()));
            [format!("{title} (steps)")].into_iter().chain(questions).collect()
        }
    }
}

fn cells(item: &Item, learner: &Learner, grader: &Grader) -> Vec<Cell> {
    let progress = &learner.progress;
    match item {
        Item::Exercise(exercise) => {
            let standing = grader.standing(exercise, progress);
            [standing.last, standing.first].map(|mark| Cell::Text(word(mark).to_owned())).into()
        }
        Item::Lesson(lesson) => {
            let mut cells = vec![Cell::Count(progress.steps_done(lesson))];
            for step in &lesson.steps {
                let Some(question) = &step.question else { continue };
                let index = progress.prediction(&lesson.id, &step.id).and_then(|option| option.checked_sub(1));
                let picked = index.and_then(|index| question.options.get(index as usize));
                cells.push(Cell::Text(picked.cloned().unwrap_or_default()));
            }
            cells
        }
    }
}

/// A row for each learner.
pub fn grid(sequence: &Sequence, learners: &[Learner], grader: &Grader) -> String {
    let leading = ["learner", "solved", "solved first"].map(str::to_owned);
    let heading = leading.into_iter().chain(sequence.items.iter().flat_map(headings)).map(Cell::Text);
    let mut rows = vec![heading.collect()];
    for learner in learners {
        let totals = Totals::of(sequence.exercises().map(|exercise| grader.standing(exercise, &learner.progress)));
        let leading =
            [Cell::Text(learner.name.clone()), Cell::Count(totals.solved), Cell::Count(totals.solved_at_first)];
        let results = sequence.items.iter().flat_map(|item| cells(item, learner, grader));
        rows.push(leading.into_iter().chain(results).collect());
    }
    csv(&rows)
}
