//! Placements that take one pass and no probes. Ties go to the first node.

use crate::training::cluster::{Cluster, Placement};
use crate::training::draws::Draws;
use crate::training::stats::{lowest, ranking};
use std::cmp::Reverse;

fn serve_near_busiest(placement: &mut Placement, cluster: &Cluster, job: usize) {
    let busiest = placement.hosts(job).min_by_key(|&(_, count)| Reverse(count));
    placement.serve_near(cluster, job, busiest.map_or(0, |(node, _)| node));
}

fn worker_by_worker(cluster: &Cluster, mut choose: impl FnMut(&Placement) -> Option<usize>) -> Placement {
    let mut placement = Placement::empty(cluster);
    for (job, spec) in cluster.jobs.iter().enumerate() {
        for _ in 0..spec.workers {
            choose(&placement).inspect(|&node| placement.add(job, node, 1));
        }
        serve_near_busiest(&mut placement, cluster, job);
    }
    placement
}

pub fn random(cluster: &Cluster, draws: &mut Draws) -> Placement {
    let mut placement =
        worker_by_worker(cluster, |so_far| Some(draws.weighted(so_far.free().iter().map(|&free| free.into()))));
    let served = (0..cluster.jobs.len()).filter(|&job| cluster.jobs[job].pattern.has_server());
    served.zip(draws.shuffled(0..cluster.nodes.len())).for_each(|(job, node)| placement.set_server(job, Some(node)));
    placement
}

pub fn spread(cluster: &Cluster) -> Placement {
    worker_by_worker(cluster, |so_far| so_far.open_nodes().min_by_key(|&node| Reverse(so_far.free()[node])))
}

pub fn binpack(cluster: &Cluster) -> Placement {
    worker_by_worker(cluster, |so_far| so_far.open_nodes().min_by_key(|&node| so_far.free()[node]))
}

/// The smallest job first, dealt evenly over as few of the emptiest nodes as will hold it.
pub fn optimus(cluster: &Cluster) -> Placement {
    let mut placement = Placement::empty(cluster);
    for job in ranking(&Vec::from_iter(cluster.jobs.iter().map(|job| f64::from(job.workers)))) {
        let (workers, mut room) = (cluster.jobs[job].workers, 0);
        let mut nodes = ranking(&Vec::from_iter(placement.free().iter().map(|&free| -f64::from(free))));
        nodes.retain(|&node| {
            let is_needed = room < u32::from(workers);
            room += u32::from(placement.free()[node]);
            is_needed
        });
        for _ in 0..workers {
            let open = nodes.iter().copied().filter(|&node| placement.free()[node] > 0);
            open.min_by_key(|&node| placement.counts(job)[node]).inspect(|&node| placement.add(job, node, 1));
        }
        serve_near_busiest(&mut placement, cluster, job);
    }
    placement
}

/// The heaviest job first, each where the white-box model says that it runs fastest.
pub fn white_box_greedy(cluster: &Cluster) -> Placement {
    let lightness =
        cluster.jobs.iter().map(|job| -job.iterations * (job.compute / f64::from(job.workers) + job.model_gigabytes));
    ranking(&Vec::from_iter(lightness)).into_iter().fold(Placement::empty(cluster), |so_far, job| {
        let options = (0..cluster.nodes.len()).map(|anchor| {
            let mut option = so_far.clone();
            option.place_compactly(cluster, job, anchor);
            option
        });
        lowest(options, |option| cluster.predicted(option, job).seconds()).unwrap_or(so_far)
    })
}
