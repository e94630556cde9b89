//! Every placement there is, which only the tiny cluster allows.

use crate::training::cluster::{Cluster, Placement, World};

pub fn each_placement(cluster: &Cluster, visit: &mut dyn FnMut(&Placement)) {
    extend(cluster, &mut Placement::empty(cluster), (0, 0, 0), visit);
}

/// Goes on from a job that has `placed` workers. They go to nodes in ascending order, so no placement comes twice.
fn extend(
    cluster: &Cluster,
    so_far: &mut Placement,
    (job, placed, first_node): (usize, u8, usize),
    visit: &mut dyn FnMut(&Placement),
) {
    let Some(spec) = cluster.jobs.get(job) else { return visit(so_far) };
    if placed < spec.workers {
        for node in first_node..cluster.nodes.len() {
            if so_far.free()[node] > 0 {
                so_far.add(job, node, 1);
                extend(cluster, so_far, (job, placed + 1, node), visit);
                so_far.take(job, node, 1);
            }
        }
    } else if spec.pattern.has_server() {
        for node in 0..cluster.nodes.len() {
            if so_far.served_from(node).is_none() {
                so_far.set_server(job, Some(node));
                extend(cluster, so_far, (job + 1, 0, 0), visit);
                so_far.set_server(job, None);
            }
        }
    } else {
        extend(cluster, so_far, (job + 1, 0, 0), visit);
    }
}

pub(super) fn optimum(world: &World) -> Placement {
    let (mut best, mut least) = (Placement::empty(&world.cluster), f64::INFINITY);
    each_placement(&world.cluster, &mut |placement| {
        let total = world.total(placement);
        if total < least {
            (best, least) = (placement.clone(), total);
        }
    });
    best
}
