//! The truth about a cluster, which a scheduler meets only through noisy probes.

use super::{Cluster, Iteration, Placement, WorldName};
use crate::training::draws::Draws;

const PROBE_NOISE: f64 = 0.03;
/// How hard a noisy neighbour presses on each of the two resources that jobs are sensitive to.
const NEIGHBOUR_PRESSURE: [f64; 2] = [0.5, 0.5];
/// A noisy neighbour takes as much of its node's link as one job does.
const NEIGHBOUR_SHARE: f64 = 1.0;

/// What is hidden about a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ailment {
    pub slowdown: f64,
    pub noisy_neighbour: bool,
}

/// What is hidden about a job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Secrets {
    pub iterations: f64,
    pub sensitivity: [f64; 2],
    pub pressure: [f64; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub cluster: Cluster,
    pub name: WorldName,
    pub ailments: Vec<Ailment>,
    pub secrets: Vec<Secrets>,
}

/// What all the tasks on a node add up to.
#[derive(Clone, Copy, Default)]
struct Crowd {
    pressure: [f64; 2],
    /// The jobs here that also have tasks elsewhere.
    talkers: u8,
}

fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

impl World {
    fn crowds(&self, placement: &Placement) -> Vec<Crowd> {
        let mut crowds = vec![Crowd::default(); self.ailments.len()];
        for (job, secrets) in self.secrets.iter().enumerate() {
            let talks = placement.tasks(job).nth(1).is_some();
            for (node, tasks) in placement.tasks(job) {
                let crowd = &mut crowds[node];
                crowd.pressure = [0, 1].map(|kind| crowd.pressure[kind] + f64::from(tasks) * secrets.pressure[kind]);
                crowd.talkers += u8::from(talks);
            }
        }
        crowds
    }

    /// How each job really runs.
    pub fn iterations(&self, placement: &Placement) -> impl Iterator<Item = Iteration> {
        let (crowds, harshness) = (self.crowds(placement), self.name.harshness());
        self.secrets.iter().enumerate().map(move |(job, &Secrets { sensitivity, pressure, .. })| {
            let neighbour = |node: usize| f64::from(self.ailments[node].noisy_neighbour);
            let drag = |node: usize| {
                let own = f64::from(placement.counts(job)[node] + u8::from(placement.server(job) == Some(node)));
                let from_jobs = dot(sensitivity, crowds[node].pressure) - own * dot(sensitivity, pressure);
                let from_outside = neighbour(node) * dot(sensitivity, NEIGHBOUR_PRESSURE);
                (1.0 + harshness.interference * from_jobs + from_outside) * self.ailments[node].slowdown
            };
            // A job on one node is no talker, but then it has no link to share either.
            let rivals = |(node, _): (usize, u8)| {
                harshness.link_sharing * f64::from(crowds[node].talkers.saturating_sub(1))
                    + NEIGHBOUR_SHARE * neighbour(node)
            };
            self.cluster.iteration(placement, job, drag, 1.0 + placement.tasks(job).map(rivals).fold(0.0, f64::max))
        })
    }

    /// What every method tries to make small: the sum of the jobs' true completion times, in seconds.
    pub fn total(&self, placement: &Placement) -> f64 {
        self.iterations(placement).zip(&self.secrets).map(|(each, job)| job.iterations * each.seconds()).sum()
    }

    /// Each job's seconds per iteration, as one short trial run measures them.
    pub fn probe(&self, placement: &Placement, noise: &mut Draws) -> Vec<f64> {
        self.iterations(placement).map(|each| each.seconds() * noise.noise(PROBE_NOISE)).collect()
    }
}
