use loopscope::scenario::{Problem, read};
use loopscope::text::{self, Catalogue};
use loopscope::training::cluster::file::ClusterFile;
use loopscope::training::cluster::{Cluster, Placement, Setup, World};
use loopscope::training::hand::Layout;
use serde_json::{Value, json};

#[track_caller]
pub fn assert_close(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

pub fn words(problem: &Problem) -> String {
    Catalogue::english().with(include_str!("../../static/locales/en/train.json")).plain(&text::problem(problem))
}

pub fn read_setup(bytes: &[u8]) -> Result<Setup, String> {
    let read = || ClusterFile::setup(&read::any(&read::decode(bytes)?)?);
    read().map_err(|problem| words(&problem))
}

/// A job that computes for a second and has a model of 0.1 GB.
pub fn job(name: &str, workers: u32, pattern: &str) -> Value {
    json!({ "name": name, "workers": workers, "pattern": pattern, "computeSeconds": 1, "modelGigabytes": 0.1, "iterations": 1000 })
}

/// Nodes `a` and `b` share a rack, `c` is in another rack and `far` in another zone. None is a straggler.
pub fn file(world: &str, jobs: &[Value]) -> Value {
    let node = |id, zone, rack| json!({ "id": id, "zone": zone, "rack": rack, "gpus": 4, "slowdown": 1 });
    let nodes = [node("a", "x", 1), node("b", "x", 1), node("c", "x", 2), node("far", "y", 1)];
    json!({ "version": 1, "world": world, "nodes": nodes, "jobs": jobs })
}

pub fn setup_of(file: &Value) -> Setup {
    read_setup(file.to_string().as_bytes()).unwrap()
}

/// Each job's workers as node ids, with a parameter server beside the first.
pub fn placed(world: &World, jobs: &[&str]) -> Placement {
    let mut placement = Placement::empty(&world.cluster);
    for (job, ids) in jobs.iter().enumerate() {
        let nodes =
            Vec::from_iter(ids.split(' ').map(|id| world.cluster.nodes.iter().position(|node| node.id == id).unwrap()));
        nodes.iter().for_each(|&node| placement.add(job, node, 1));
        placement.serve_near(&world.cluster, job, nodes[0]);
    }
    placement
}

/// Reading a layout checks every count and every slot, apart from the code that made the placement.
#[track_caller]
pub fn assert_feasible(cluster: &Cluster, placement: &Placement) {
    assert_eq!(
        Layout::of(cluster, placement).placement(cluster).map_err(|problem| words(&problem)).as_ref(),
        Ok(placement)
    );
}
