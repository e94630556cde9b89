//! The cluster that a placement command is about.

use super::one_of;
use crate::cli::Failure;
use crate::scenario::{Problem, limits, read};
use crate::training::cluster::file::ClusterFile;
use crate::training::cluster::{Setup, WorldName};
use crate::training::search::Lab;
use crate::{say, text};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(super) struct Subject {
    /// Your own cluster and jobs in JSON or YAML, or - for standard input [default: drawn from the seed]
    file: Option<PathBuf>,
    /// How much is hidden from the schedulers [default: default, or the file's]
    #[arg(long, value_name = "W", value_parser = one_of(&WorldName::ALL))]
    world: Option<WorldName>,
    /// Four nodes and four jobs, whose reference is the exact optimum
    #[arg(long, conflicts_with = "file")]
    tiny: bool,
    /// Slow a node down without telling any scheduler
    #[arg(long, value_name = "NODE")]
    straggler: Vec<String>,
    /// Give a node a tenant that no scheduler is told of
    #[arg(long, value_name = "NODE")]
    noisy_neighbour: Vec<String>,
}

fn read_file(path: &Path) -> Result<Setup, Problem> {
    let bytes = || {
        let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = bytes().map_err(|error| say!("problem.unreadable", detail = error.to_string()))?;
    ClusterFile::setup(&read::any(&read::decode(&bytes)?)?)
}

pub(super) fn lab(setup: Setup) -> Result<Lab, Failure> {
    Lab::new(setup).map_err(|problem| Failure::Input("train".to_owned(), problem.cause))
}

impl Subject {
    pub fn setup(&self, seed: Option<u32>) -> Result<Setup, Failure> {
        let base = match &self.file {
            None => Setup::drawn(WorldName::Default, self.tiny, 1),
            Some(path) => read_file(path).map_err(|problem| {
                let name = if path == "-" { "standard input".to_owned() } else { path.display().to_string() };
                Failure::Input(name, text::problem(&problem))
            })?,
        };
        Ok(Setup {
            world: self.world.unwrap_or(base.world),
            seed: seed.unwrap_or(base.seed),
            stragglers: self.straggler.clone(),
            neighbours: self.noisy_neighbour.clone(),
            ..base
        })
    }
}
