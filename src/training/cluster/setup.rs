//! All that decides a world: the same setup always gives the same one.

use super::file::ClusterFile;
use super::{World, generate};
use crate::phrase::Arg;
use crate::say;
use crate::scenario::read::choice;
use crate::scenario::{Path, Problem};
use serde::{Deserialize, Serialize};

pub const INJECTED_SLOWDOWN: f64 = 1.8;

choice! {
    /// How much is hidden from the white-box model.
    #[derive(Default, Deserialize)]
    pub enum WorldName {
        Exact = "exact",
        #[default]
        Default = "default",
        Harsh = "harsh",
    }
}

pub(super) struct Harshness {
    pub interference: f64,
    pub link_sharing: f64,
    pub straggler_chance: f64,
}

impl WorldName {
    pub const ALL: [Self; 3] = [Self::Exact, Self::Default, Self::Harsh];

    /// These are invented, and were fixed before any method ran. Do not adjust them to change a result.
    pub(super) fn harshness(self) -> Harshness {
        let (interference, link_sharing, straggler_chance) = match self {
            Self::Exact => (0.0, 0.0, 0.0),
            Self::Default => (0.25, 0.5, 0.15),
            Self::Harsh => (0.5, 1.0, 0.3),
        };
        Harshness { interference, link_sharing, straggler_chance }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub world: WorldName,
    pub seed: u32,
    /// Four nodes and four jobs, few enough to try every placement.
    pub tiny: bool,
    /// The user's own, in place of a drawn one.
    pub cluster: Option<ClusterFile>,
    /// The ids of nodes that were slowed down on purpose.
    pub stragglers: Vec<String>,
    /// The ids of nodes that were given a tenant from outside.
    pub neighbours: Vec<String>,
}

impl Setup {
    pub fn drawn(world: WorldName, tiny: bool, seed: u32) -> Self {
        Self { world, tiny, seed, ..Self::default() }
    }

    pub fn is_tiny(&self) -> bool {
        self.tiny && self.cluster.is_none()
    }

    /// Whether the two have the same nodes and jobs, whatever is hidden in them.
    pub fn has_cluster_of(&self, other: &Self) -> bool {
        (self.seed, self.is_tiny(), &self.cluster) == (other.seed, other.is_tiny(), &other.cluster)
    }

    /// How many probes a search may make.
    pub fn budget(&self) -> usize {
        if self.is_tiny() { 30 } else { 60 }
    }

    pub fn build(&self) -> Result<World, Problem> {
        let mut world = match &self.cluster {
            Some(file) => file.world(self.world, self.seed)?,
            None => generate::world(self.world, self.tiny, self.seed),
        };
        for (field, ids) in [("stragglers", &self.stragglers), ("neighbours", &self.neighbours)] {
            let is_node = |id: &&String| world.cluster.nodes.iter().any(|node| node.id == **id);
            if let Some(id) = ids.iter().find(|id| !is_node(id)) {
                let known = Arg::list(world.cluster.nodes.iter().map(|node| Arg::from(&node.id)));
                let cause = say!("train.problem.no_node", name = id, known = known);
                return Err(Path::default().field(field).problem(cause));
            }
        }
        for (node, ailment) in world.cluster.nodes.iter().zip(&mut world.ailments) {
            ailment.slowdown *= if self.stragglers.contains(&node.id) { INJECTED_SLOWDOWN } else { 1.0 };
            ailment.noisy_neighbour |= self.neighbours.contains(&node.id);
        }
        Ok(world)
    }
}
