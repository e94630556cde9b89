//! Results as tables, which line up in a terminal and are also Markdown.

use crate::cli::printable;
use crate::phrase::Phrase;
use crate::text::Catalogue;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

pub(super) struct Report {
    pub tables: Vec<Table>,
    pub json: serde_json::Value,
}

pub(super) struct Table {
    pub title: Phrase,
    pub head: Vec<Phrase>,
    /// Each row's name, and its figures.
    pub rows: Vec<(Phrase, Vec<String>)>,
}

impl Report {
    pub fn print(&self, words: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
        for (index, table) in self.tables.iter().filter(|table| !table.rows.is_empty()).enumerate() {
            writeln!(out, "{}{}\n", if index > 0 { "\n" } else { "" }, words.plain(&table.title))?;
            table.print(words, out)?;
        }
        Ok(())
    }
}

impl Table {
    fn print(&self, words: &Catalogue, out: &mut dyn Write) -> io::Result<()> {
        let mut lines = vec![Vec::from_iter(self.head.iter().map(|title| words.plain(title)))];
        for (name, figures) in &self.rows {
            lines.push(
                [&words.plain(name)]
                    .into_iter()
                    .chain(figures)
                    .map(|cell| printable(cell).replace('|', "\\|"))
                    .collect(),
            );
        }
        let width = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0).max(3);
        let widths = Vec::from_iter((0..self.head.len()).map(width));
        let rule = |(column, &width): (usize, &usize)| "-".repeat(width - 1) + if column == 0 { "-" } else { ":" };
        lines.insert(1, widths.iter().enumerate().map(rule).collect());
        for line in lines {
            let padding = |column: usize| " ".repeat(widths[column] - line[column].width());
            write!(out, "| {}{} |", line[0], padding(0))?;
            (1..widths.len()).try_for_each(|column| write!(out, " {}{} |", padding(column), line[column]))?;
            writeln!(out)?;
        }
        Ok(())
    }
}
