//! The inputs that paths name: files, directories, and the local modules that those call.

use super::{Failure, input};
use crate::import::repository::{self, MOST_ENTRIES, Selection};
use crate::import::{Input, Options, called_directories, paths};
use crate::say;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub(super) fn read(path: &Path) -> Result<Input, Failure> {
    let name = input::name(path);
    let bytes = input::file_or_built_in(path).map_err(|cause| Failure::Input(name.clone(), cause))?;
    Ok(Input::decode(&name, &bytes)?)
}

fn is_terraform(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "tf")
}

#[derive(Default)]
struct Walker {
    selection: Selection,
    entries: usize,
    /// The paths that have been read, so that a file which two arguments name counts once.
    seen: BTreeSet<String>,
}

impl Walker {
    /// A link to a directory is not followed.
    fn walk(&mut self, directory: &Path, is_wanted: fn(&DirEntry) -> bool) -> Result<Vec<Input>, Failure> {
        let refuse = |cause| Failure::Input(input::name(directory), cause);
        let is_entered =
            |entry: &DirEntry| entry.depth() == 0 || !repository::is_skipped(&entry.file_name().to_string_lossy());
        for entry in WalkDir::new(directory).sort_by_file_name().into_iter().filter_entry(is_entered) {
            let entry = entry.map_err(|error| refuse(input::unreadable(error.into())))?;
            self.entries += 1;
            if self.entries > MOST_ENTRIES {
                return Err(refuse(say!("import.deep_directory", limit = MOST_ENTRIES)));
            }
            let name = input::name(entry.path());
            if !repository::is_candidate(&name) || !is_wanted(&entry) || !entry.path().is_file() {
                continue;
            }
            let is_new = self.seen.insert(paths::normal(&name));
            if !is_new {
                continue;
            }
            match read(entry.path()) {
                Ok(found) => self.selection.offer(found).map_err(refuse)?,
                Err(failure) if is_terraform(entry.path()) => return Err(failure),
                // Any other file that is too large, or is no text, is taken to be none of ECS's.
                Err(_) => {}
            }
        }
        Ok(self.selection.take())
    }

    /// A module's own files, and what they may read from further down.
    fn module(&mut self, directory: &str) -> Result<Vec<Input>, Failure> {
        let path = Path::new(if directory.is_empty() { "." } else { directory });
        let is_module = path.read_dir().is_ok_and(|entries| entries.flatten().any(|entry| is_terraform(&entry.path())));
        if is_module {
            self.walk(path, |entry| entry.depth() == 1 || !is_terraform(entry.path()))
        } else {
            Ok(Vec::new())
        }
    }
}

pub(super) fn gather(given: &[PathBuf]) -> Result<(Vec<Input>, Options), Failure> {
    let mut walker = Walker::default();
    let mut options = Options::default();
    let mut inputs = Vec::new();
    walker.seen.extend(given.iter().filter(|path| !path.is_dir()).map(|path| paths::normal(&input::name(path))));
    for path in given {
        if !path.is_dir() {
            inputs.push(read(path)?);
            continue;
        }
        let found = walker.walk(path, |_| true)?;
        options.found.extend(found.iter().map(|input| input.name.clone()));
        inputs.extend(found);
    }
    let with_terraform = inputs.iter().filter(|input| is_terraform(Path::new(&input.name)));
    let mut at_hand: BTreeSet<String> = with_terraform.map(|input| paths::directory(&input.name)).collect();
    let mut next = 0;
    while let Some(caller) = inputs.get(next) {
        for directory in called_directories(caller) {
            let is_new = at_hand.insert(directory.clone());
            if !is_new {
                continue;
            }
            let called = walker.module(&directory)?;
            options.called.extend(called.iter().map(|input| input.name.clone()));
            inputs.extend(called);
        }
        next += 1;
    }
    Ok((inputs, options))
}
