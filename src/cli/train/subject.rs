//! The cluster that a placement command is about.

use crate::cli::{Failure, input, one_of};
use crate::training::cluster::file::ClusterFile;
use crate::training::cluster::{Setup, WorldName};
use crate::training::search::Lab;
use std::path::PathBuf;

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

pub(super) fn lab(setup: Setup) -> Result<Lab, Failure> {
    Lab::new(setup).map_err(|problem| Failure::Input("train".to_owned(), problem.cause))
}

impl Subject {
    pub fn setup(&self, seed: Option<u32>) -> Result<Setup, Failure> {
        let base = match &self.file {
            None => Setup::drawn(WorldName::Default, self.tiny, 1),
            Some(path) => input::document(path)
                .and_then(|document| ClusterFile::setup(&document))
                .map_err(|problem| input::blame(path, &problem))?,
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
