//! A placement as a point, from public facts alone.

use super::probing::Probe;
use crate::training::cluster::{Cluster, FARTHEST, Placement};

pub enum Encoding {
    /// Five traits that bear on each job's speed, and its nodes, with a weight for each job.
    Weighted(Vec<f64>),
    /// Only the nodes.
    Raw,
}

/// Zero when there is no whole to be a part of.
fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Encoding {
    /// A job counts for as much as it took of the total in the opening probes.
    pub fn weighted(cluster: &Cluster, opening: &[Probe]) -> Self {
        let time =
            |job: usize| cluster.jobs[job].iterations * opening.iter().map(|probe| probe.seconds[job]).sum::<f64>();
        let total: f64 = (0..cluster.jobs.len()).map(time).sum();
        Self::Weighted((0..cluster.jobs.len()).map(|job| share(time(job), total).sqrt()).collect())
    }

    pub fn encode(&self, cluster: &Cluster, placement: &Placement) -> Vec<f64> {
        let mut point = Vec::with_capacity(cluster.jobs.len() * (cluster.nodes.len() + 5));
        let paces = cluster.nodes.iter().map(|node| 1.0 / node.speed);
        let pace_range = (paces.clone().fold(f64::INFINITY, f64::min), paces.fold(0.0, f64::max));
        for (job, spec) in cluster.jobs.iter().enumerate() {
            let each_worker = 1.0 / f64::from(spec.workers);
            let fractions = placement.counts(job).iter().map(|&count| f64::from(count) * each_worker);
            match self {
                Self::Weighted(weights) => {
                    point.extend(traits(cluster, placement, job, pace_range).map(|each| each * weights[job]));
                    point.extend(fractions.map(|fraction| 0.5 * fraction * weights[job]));
                }
                Self::Raw => {
                    point.extend(fractions);
                    let last_node = (cluster.nodes.len() - 1) as f64;
                    point.extend(placement.server(job).map(|node| share(node as f64, last_node)));
                }
            }
        }
        point
    }
}

/// Each from 0 to 1: how far apart the workers are, how scattered, how slow their slowest node is, how crowded by
/// others their most crowded one is, and how far they are from their parameter server.
fn traits(cluster: &Cluster, placement: &Placement, job: usize, (quickest, slowest): (f64, f64)) -> [f64; 5] {
    let workers = f64::from(cluster.jobs[job].workers);
    let (mut nodes, mut pace, mut crowding, mut to_server) = (0.0, quickest, 0f64, 0);
    for (node, count) in placement.hosts(job) {
        let gpus = cluster.nodes[node].gpus;
        nodes += 1.0;
        pace = pace.max(1.0 / cluster.nodes[node].speed);
        crowding = crowding.max(share((gpus - placement.free()[node] - count).into(), (gpus - 1).into()));
        to_server += placement.server(job).map_or(0, |server| usize::from(count) * cluster.distance(server, node));
    }
    [
        cluster.reach(placement, job) as f64 / FARTHEST as f64,
        share(nodes - 1.0, workers - 1.0),
        share(pace - quickest, slowest - quickest),
        crowding,
        to_server as f64 / (workers * FARTHEST as f64),
    ]
}
