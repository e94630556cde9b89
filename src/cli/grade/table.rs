//! The rows of grades, as a table or as CSV.

use crate::cli::printable;
use crate::course::Mark;
use crate::course::room::sheet::{self, Cell};
use crate::phrase::Phrase;
use crate::text::Catalogue;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// These and the grades are fixed words, for scripts to match.
const COLUMNS: [&str; 6] = ["answer", "learner", "exercise", "title", "result", "detail"];

type Cells = [String; COLUMNS.len()];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grade {
    Of(Mark),
    Unreadable,
}

pub(super) struct Row {
    pub source: String,
    pub learner: String,
    pub id: String,
    pub title: String,
    pub grade: Grade,
    pub detail: Option<Phrase>,
}

impl Row {
    /// With no answer yet.
    pub fn about(id: &str, title: &str) -> Self {
        Self {
            source: String::new(),
            learner: String::new(),
            id: id.to_owned(),
            title: title.to_owned(),
            grade: Grade::Of(Mark::Missing),
            detail: None,
        }
    }

    pub fn judged(self, failure: Option<Phrase>) -> Self {
        let mark = if failure.is_some() { Mark::Failed } else { Mark::Solved };
        Self { grade: Grade::Of(mark), detail: failure, ..self }
    }

    pub fn answered_by(self, source: &str, learner: &str) -> Self {
        Self { source: source.to_owned(), learner: learner.to_owned(), ..self }
    }

    fn cells(&self, words: &Catalogue) -> Cells {
        let detail = self.detail.as_ref().map(|detail| words.plain(detail)).unwrap_or_default();
        let grade = match self.grade {
            Grade::Of(mark) => sheet::word(mark),
            Grade::Unreadable => "unreadable",
        };
        [&self.source, &self.learner, &self.id, &self.title, grade, &detail].map(printable)
    }
}

fn cells(rows: &[Row], words: &Catalogue) -> Vec<Cells> {
    [COLUMNS.map(String::from)].into_iter().chain(rows.iter().map(|row| row.cells(words))).collect()
}

pub(super) fn write(rows: &[Row], words: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
    let cells = cells(rows, words);
    let widths: [usize; COLUMNS.len()] =
        std::array::from_fn(|column| cells.iter().map(|row| row[column].width()).max().unwrap_or(0));
    for row in cells {
        let padded = row.iter().zip(widths).map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.width()));
        writeln!(out, "{}", padded.collect::<String>().trim_end())?;
    }
    Ok(())
}

pub(super) fn write_csv(rows: &[Row], words: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
    let rows: Vec<Vec<Cell>> = cells(rows, words).into_iter().map(|row| row.map(Cell::Text).into()).collect();
    out.write_all(sheet::csv(&rows).as_bytes())
}
