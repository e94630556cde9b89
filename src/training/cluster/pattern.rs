//! The ways in which a job's workers exchange gradients.

use crate::scenario::read::choice;

choice! {
    #[derive(serde::Deserialize)]
    pub enum Pattern {
        OneToMany = "one-to-many",
        Ring = "ring",
        Tree = "tree",
        Butterfly = "butterfly",
        Hierarchical = "hierarchical",
    }
}

/// What a pattern's cost depends on, of where the workers are. Bandwidths are in GB/s.
pub struct Spread {
    pub workers: u8,
    pub nodes: u8,
    pub largest_group: u8,
    pub local_bandwidth: f64,
    pub narrowest_bandwidth: f64,
    /// Summed over the workers' links to the parameter server.
    pub server_seconds_per_gigabyte: f64,
}

impl Pattern {
    pub const ALL: [Self; 5] = [Self::OneToMany, Self::Ring, Self::Tree, Self::Butterfly, Self::Hierarchical];

    pub fn has_server(self) -> bool {
        self == Self::OneToMany
    }

    /// The time that one iteration spends on communication.
    pub fn seconds(self, gigabytes: f64, spread: &Spread) -> f64 {
        let rounds = f64::from(u32::from(spread.workers).next_power_of_two().ilog2());
        let crossing = gigabytes / spread.narrowest_bandwidth;
        let ring = |members: u8| 2.0 * crossing * f64::from(members - 1) / f64::from(members);
        match self {
            Self::OneToMany => 2.0 * gigabytes * spread.server_seconds_per_gigabyte,
            Self::Ring => ring(spread.workers),
            Self::Tree => 2.0 * crossing * rounds,
            Self::Butterfly => crossing * rounds,
            Self::Hierarchical => {
                2.0 * gigabytes * f64::from(spread.largest_group - 1) / spread.local_bandwidth + ring(spread.nodes)
            }
        }
    }

    /// Who talks to whom, given each worker's node in ascending order. The index after the last is the server.
    #[deprecated(note = "it has no replacement: the stage draws one line for a whole job")]
    pub fn links(self, nodes: &[usize]) -> Vec<(usize, usize)> {
        let count = nodes.len();
        let ring = |members: Vec<usize>| {
            let links = if members.len() > 2 { members.len() } else { members.len().saturating_sub(1) };
            Vec::from_iter((0..links).map(|index| (members[index], members[(index + 1) % members.len()])))
        };
        match self {
            Self::OneToMany => (0..count).map(|worker| (worker, count)).collect(),
            Self::Ring => ring((0..count).collect()),
            Self::Tree => (1..count).map(|worker| ((worker - 1) / 2, worker)).collect(),
            Self::Butterfly => {
                let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
                pairs.filter(|(a, b)| (a ^ b).is_power_of_two()).collect()
            }
            Self::Hierarchical => {
                let leader = |worker: usize| nodes.partition_point(|&node| node < nodes[worker]);
                let (leaders, others): (Vec<_>, Vec<_>) = (0..count).partition(|&worker| leader(worker) == worker);
                others.into_iter().map(|worker| (leader(worker), worker)).chain(ring(leaders)).collect()
            }
        }
    }
}
