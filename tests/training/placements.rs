use crate::support::{assert_close, assert_feasible, file, job, placed, setup_of, words};
use loopscope::scenario::read::Document;
use loopscope::training::cluster::{Placement, Setup, WorldName};
use loopscope::training::draws::Draws;
use loopscope::training::hand::Layout;
use loopscope::training::search::{Lab, each_placement, rules};
use loopscope::training::stats::percent_above;
use serde_json::{Value, json};

#[test]
fn the_fixed_rules_place_as_they_say() {
    let world = setup_of(&file("exact", &[job("big", 6, "ring"), job("small", 2, "one-to-many")])).build().unwrap();
    assert_eq!(rules::binpack(&world.cluster), placed(&world, &["a a a a b b", "b b"]));
    assert_eq!(rules::spread(&world.cluster), placed(&world, &["a b c far a b", "c far"]));
    assert_eq!(rules::optimus(&world.cluster), placed(&world, &["b b b c c c", "a a"]));
}

#[test]
fn compact_placing_fills_the_nearest_nodes() {
    let world = setup_of(&file("exact", &[job("j", 9, "one-to-many")])).build().unwrap();
    let mut placement = Placement::empty(&world.cluster);
    placement.place_compactly(&world.cluster, 0, 1);
    assert_eq!(placement, placed(&world, &["b b b b a a a a c"]));
}

#[test]
fn every_rule_and_move_is_feasible_on_any_cluster() {
    for seed in 0..60 {
        let mut draws = Draws::new(seed, "test");
        let sizes = Vec::from_iter((0..=draws.below(5)).map(|_| 1 + draws.below(5)));
        let node =
            |(index, gpus)| json!({ "id": format!("n{index}"), "gpus": gpus, "zone": index % 2, "rack": index % 3 });
        let (nodes, mut room, mut jobs) =
            (Vec::from_iter(sizes.iter().enumerate().map(node)), sizes.iter().sum(), Vec::new());
        while room > 0 && jobs.len() < sizes.len() {
            let workers = 1 + draws.below(room);
            jobs.push(job(&jobs.len().to_string(), workers as u32, ["one-to-many", "tree"][draws.below(2)]));
            room -= workers;
        }
        let cluster = setup_of(&json!({ "version": 1, "nodes": nodes, "jobs": jobs })).build().unwrap().cluster;
        for rule in [rules::binpack, rules::spread, rules::optimus, rules::white_box_greedy] {
            assert_feasible(&cluster, &rule(&cluster));
        }
        for mut placement in [rules::random(&cluster, &mut draws), Placement::compact_random(&cluster, &mut draws)] {
            for _ in 0..30 {
                assert_feasible(&cluster, &placement);
                placement = placement.mutated(&cluster, &mut draws);
            }
        }
    }
}

#[test]
fn the_tiny_cluster_has_the_counted_placements() {
    let counts = (1..=8).map(|seed| {
        let (cluster, mut count) = (Setup::drawn(WorldName::Default, true, seed).build().unwrap().cluster, 0);
        each_placement(&cluster, &mut |_| count += 1);
        (cluster.jobs.iter().any(|job| job.pattern.has_server()), count)
    });
    assert_eq!(std::collections::BTreeSet::from_iter(counts), [(false, 5652), (true, 22_608)].into());
}

#[test]
fn a_layout_survives_json_and_is_scored_against_the_optimum() {
    let lab = Lab::new(Setup::drawn(WorldName::Default, true, 3)).unwrap();
    let gap = |placement| {
        let written = serde_json::to_value(Layout::of(&lab.world.cluster, placement)).unwrap();
        Document::from(written).typed::<Layout>().unwrap().gap(&lab.setup).unwrap()
    };
    let spread = rules::spread(&lab.world.cluster);
    assert_eq!(gap(lab.reference()), 0.0);
    assert_close(gap(&spread), percent_above(lab.world.total(&spread), lab.reference_total()), 1e-9);
    assert!(gap(&spread) > 20.0);
}

#[test]
fn a_bad_layout_is_refused_with_its_cause() {
    let jobs = [job("j", 3, "ring"), job("k", 2, "one-to-many"), job("l", 1, "one-to-many")];
    let cluster = setup_of(&file("exact", &jobs)).build().unwrap().cluster;
    let j = json!({ "job": "j", "workers": ["a", "a", "a"] });
    let k = json!({ "job": "k", "workers": ["b", "b"], "server": "b" });
    let cases: [(Value, &str); 8] = [
        (json!([j, k]), "jobs: Job l is not placed."),
        (json!([j, j]), "jobs[1].job: “j” is given twice."),
        (json!([{ "job": "j", "workers": ["a"] }]), "jobs[0].workers: Job j has 3 workers, and this places 1."),
        (json!([{ "job": "l", "workers": ["z"] }]), "jobs[0].workers[0]: “z” is not one of a, b, c, far."),
        (json!([j, { "job": "k", "workers": ["a", "a"] }]), "jobs[1].workers[1]: Node a is full: it has 4 GPUs."),
        (
            json!([{ "job": "l", "workers": ["a"] }]),
            "jobs[0].server: Job l is one-to-many, so it needs a node for its parameter server.",
        ),
        (
            json!([{ "job": "j", "workers": ["a", "a", "a"], "server": "a" }]),
            "jobs[0].server: Job j has no parameter server.",
        ),
        (
            json!([k, { "job": "l", "workers": ["a"], "server": "b" }]),
            "jobs[1].server: Node b already has a parameter server.",
        ),
    ];
    for (jobs, message) in cases {
        let layout: Layout = Document::from(json!({ "jobs": jobs })).typed().unwrap();
        assert_eq!(words(&layout.placement(&cluster).unwrap_err()), message);
    }
}
