//! `loopscope list`.

use crate::course::builtin::{EXERCISES, LESSONS};
use crate::scenario::builtin;
use crate::scenario::read::json;
use serde_json::{Map, Value};
use std::io::{self, Write};

pub(super) fn run(as_json: bool, out: &mut dyn Write) -> io::Result<()> {
    let scenarios: Vec<_> = builtin::ALL.iter().map(|each| (each.id, each.text)).collect();
    let shelves = [("scenarios", &scenarios[..]), ("lessons", LESSONS), ("exercises", EXERCISES)];
    if as_json {
        let ids = shelves.map(|(name, files)| (name.to_owned(), files.iter().map(|file| file.0).collect()));
        return writeln!(out, "{:#}", Value::from(Map::from_iter(ids)));
    }
    for (name, files) in shelves {
        writeln!(out, "{name}")?;
        for (id, text) in files {
            let root = json::parse(text).unwrap_or_default().root;
            writeln!(out, "  {id:<30}{}", root["title"].as_str().unwrap_or_default())?;
        }
    }
    Ok(())
}
