//! Reads what learners handed in: files, folders of them, and chats with result codes.

use crate::cli::{Failure, input};
use crate::course::room::{Names, Roll};
use crate::course::{Progress, Sequence};
use crate::phrase::Phrase;
use crate::scenario::{Problem, read};
use crate::{say, text};
use std::io;
use std::path::{Path, PathBuf};

const ANSWER_ENDINGS: [&str; 5] = [".json", ".jsonc", ".yaml", ".yml", ".json.txt"];
const TEXT_ENDING: &str = ".txt";

pub(super) struct Submission {
    /// A file's name, and for a code its line too.
    pub source: String,
    pub record: Record,
}

pub(super) enum Record {
    Read(Progress),
    Unreadable { label: String, cause: Phrase },
}

#[derive(Default)]
pub(super) struct HandedIn {
    pub submissions: Vec<Submission>,
    /// What to know before trusting the table.
    pub remarks: Vec<Phrase>,
}

pub(super) fn read(paths: &[PathBuf], sequence: &Sequence) -> Result<HandedIn, Failure> {
    let mut handed_in = HandedIn::default();
    for path in paths {
        if path.is_dir() {
            handed_in.add_folder(path, sequence)?;
        } else {
            handed_in.add(path, input::text(path), sequence);
        }
    }
    Ok(handed_in)
}

/// Whether it is a chat with result codes, or a learner's progress.
pub(super) fn is_work(text: &str) -> bool {
    Roll::is_in(text) || read::any(text).and_then(|document| Progress::read_export(&document)).is_ok()
}

impl HandedIn {
    /// A text file with no result codes is somebody's notes, and is passed over.
    fn add_folder(&mut self, folder: &Path, sequence: &Sequence) -> Result<(), Failure> {
        let blame = |cause| Failure::Input(input::name(folder), cause);
        let mut is_empty = true;
        for file in files_in(folder).map_err(|error| blame(input::unreadable(error)))? {
            let text = input::text(&file);
            if is_answer_file(&file) || text.as_deref().is_ok_and(Roll::is_in) {
                self.add(&file, text, sequence);
                is_empty = false;
            }
        }
        if is_empty { Err(blame(say!("grade.empty"))) } else { Ok(()) }
    }

    fn add(&mut self, file: &Path, text: Result<String, Problem>, sequence: &Sequence) {
        let text = text.map_err(|problem| text::problem(&problem));
        if let Err(cause) = text.and_then(|text| self.add_text(file, &text, sequence)) {
            let record = Record::Unreadable { label: String::new(), cause };
            self.submissions.push(Submission { source: file.display().to_string(), record });
        }
    }

    fn add_text(&mut self, file: &Path, text: &str, sequence: &Sequence) -> Result<(), Phrase> {
        let source = file.display().to_string();
        let is_talk = has_ending(file, TEXT_ENDING) && !text.trim_start().starts_with('{');
        match read::any(text).and_then(|document| Progress::read(&document)) {
            Ok(mut progress) => {
                let is_outdated = progress.drop_outdated(sequence);
                if is_outdated {
                    self.remarks.push(say!("room.other_edition", names = progress.learner.as_ref().unwrap_or(&source)));
                }
                self.submissions.push(Submission { source, record: Record::Read(progress) });
            }
            Err(_) if Roll::is_in(text) => {
                let roll = Roll::read(text, sequence)?;
                self.remarks.extend(roll.remarks(sequence, Names::Shown));
                self.submissions.extend(in_chat(roll, &source));
            }
            Err(_) if is_talk => return Err(say!("grade.no_codes")),
            Err(problem) => return Err(text::problem(&problem)),
        }
        Ok(())
    }
}

fn in_chat(roll: Roll, file: &str) -> Vec<Submission> {
    let at = |line, record| Submission { source: format!("{file}:{line}"), record };
    let read = roll.learners.into_iter().map(|learner| at(learner.line, Record::Read(learner.progress)));
    let damaged =
        roll.damaged.into_iter().map(|it| at(it.line, Record::Unreadable { label: it.label, cause: it.cause }));
    read.chain(damaged).collect()
}

fn has_ending(file: &Path, ending: &str) -> bool {
    file.to_string_lossy().to_lowercase().ends_with(ending)
}

fn is_answer_file(file: &Path) -> bool {
    ANSWER_ENDINGS.iter().any(|ending| has_ending(file, ending))
}

/// The JSON, YAML and text files in a folder and those under it, by name.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_name().to_string_lossy().starts_with('.') {
            continue;
        }
        if entry.file_type()?.is_dir() {
            files.extend(files_in(&path)?);
        } else if is_answer_file(&path) || has_ending(&path, TEXT_ENDING) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
