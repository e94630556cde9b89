//! Draws a world from a seed. The three named worlds share their nodes and jobs, and differ only in what is hidden.

use super::{Ailment, BANDWIDTHS, Cluster, Job, Node, Pattern, Secrets, World, WorldName};
use crate::training::curve::{Family, TrueCurve};
use crate::training::draws::Draws;

const FAST: f64 = 1.6;
/// How much of its loss curve a job has shown when it is placed.
const PERCENT_SEEN: usize = 20;

/// A cluster of two zones.
struct Shape {
    per_zone: usize,
    per_rack: usize,
    /// On each node.
    gpus: u8,
    /// Each job's workers.
    sizes: &'static [u8],
}

const FULL: Shape = Shape { per_zone: 6, per_rack: 3, gpus: 4, sizes: &[2, 2, 3, 4, 4, 6, 6, 8] };
const TINY: Shape = Shape { per_zone: 2, per_rack: 2, gpus: 3, sizes: &[2, 2, 3, 3] };

/// What is drawn for a job, wherever it is to run.
pub struct Workload {
    pub compute: f64,
    pub model_gigabytes: f64,
    pub iterations_per_epoch: f64,
    pub curve: TrueCurve,
}

impl Workload {
    pub fn draw(draws: &mut Draws) -> Self {
        Self {
            compute: draws.log_uniform(0.4, 2.0),
            model_gigabytes: draws.log_uniform(0.02, 0.4),
            iterations_per_epoch: draws.log_uniform(100.0, 1000.0).round(),
            curve: TrueCurve::draw(Family::Inverse, draws),
        }
    }

    pub(super) fn job(&self, name: String, workers: u8, pattern: Pattern, draws: &mut Draws) -> (Job, Secrets) {
        let secrets = Secrets {
            iterations: f64::from(self.curve.last_epoch()) * self.iterations_per_epoch,
            sensitivity: [draws.unit(), draws.unit()],
            pressure: [draws.unit(), draws.unit()],
        };
        let iterations = self.curve.forecast(PERCENT_SEEN, draws).last_epoch * self.iterations_per_epoch;
        let Self { compute, model_gigabytes, .. } = *self;
        (Job { name, workers, pattern, compute, model_gigabytes, iterations }, secrets)
    }
}

pub(super) fn ailments(name: WorldName, nodes: usize, seed: u32) -> Vec<Ailment> {
    let mut draws = Draws::new(seed, "stragglers");
    let draw = |_| {
        let (luck, slowdown) = (draws.unit(), draws.uniform(1.3, 1.8));
        Ailment {
            slowdown: if luck < name.harshness().straggler_chance { slowdown } else { 1.0 },
            noisy_neighbour: false,
        }
    };
    (0..nodes).map(draw).collect()
}

/// A for the first job, B for the second.
pub fn letter(job: usize) -> String {
    char::from(b'A' + (job % 26) as u8).into()
}

pub(super) fn world(name: WorldName, tiny: bool, seed: u32) -> World {
    let Shape { per_zone, per_rack, gpus, sizes } = if tiny { TINY } else { FULL };
    let mut draws = Draws::new(seed, "world");
    let speeds = draws.shuffled([1.0, FAST].repeat(per_zone));
    let node = |(index, speed): (usize, f64)| {
        let (zone, place) = (["a", "b"][index / per_zone], index % per_zone);
        Node {
            id: format!("{zone}{}", place + 1),
            zone: zone.into(),
            rack: (place / per_rack + 1).to_string(),
            gpus,
            speed,
        }
    };
    let nodes: Vec<Node> = speeds.into_iter().enumerate().map(node).collect();
    let patterns = draws.shuffled(Pattern::ALL.into_iter().cycle().take(sizes.len().max(Pattern::ALL.len())));
    let job = |index: usize| Workload::draw(&mut draws).job(letter(index), sizes[index], patterns[index], &mut draws);
    let (jobs, secrets) = (0..sizes.len()).map(job).unzip();
    World { name, ailments: ailments(name, nodes.len(), seed), secrets, cluster: Cluster::new(nodes, jobs, BANDWIDTHS) }
}
