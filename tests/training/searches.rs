use crate::support::{assert_close, assert_feasible, file, job, placed, setup_of};
use loopscope::training::cluster::{Setup, WorldName};
use loopscope::training::search::features::Encoding;
use loopscope::training::search::{Lab, Method, OPENING_PROBES, incumbent};
use serde_json::json;

fn tiny(world: WorldName, seed: u32) -> Lab {
    Lab::new(Setup::drawn(world, true, seed)).unwrap()
}

#[test]
fn a_search_spends_its_budget_on_new_placements_and_keeps_the_best_measured() {
    let lab = tiny(WorldName::Default, 2);
    let random = lab.run(Method::RandomSearch, &|_| ());
    for method in [Method::GpEi, Method::RfLcb] {
        let outcome = lab.run(method, &|_| ());
        let probes = &outcome.probes;
        assert_eq!((probes.len(), &probes[..OPENING_PROBES]), (30, &random.probes[..OPENING_PROBES]));
        for (index, probe) in probes.iter().enumerate().skip(OPENING_PROBES) {
            assert_feasible(&lab.world.cluster, &probe.placement);
            assert!(
                probe.predicted.is_some() && probes[..index].iter().all(|other| other.placement != probe.placement)
            );
        }
        assert_eq!(outcome.placement, probes[incumbent(probes).unwrap()].placement);
        assert!((0.0..5.0).contains(&lab.gap(&outcome.placement)));
    }
}

#[test]
fn the_white_box_wins_with_an_exact_model_and_the_hybrid_gets_round_a_straggler() {
    let calm = tiny(WorldName::Exact, 1);
    let plan = calm.run(Method::WhiteBoxAnnealing, &|_| ()).placement;
    assert!(calm.gap(&plan) < 0.5);

    let fastest = calm.world.cluster.nodes.iter().find(|node| node.speed > 1.0).unwrap();
    let broken = Lab::new(Setup { stragglers: vec![fastest.id.clone()], ..calm.setup.clone() }).unwrap();
    assert_eq!(broken.run(Method::WhiteBoxAnnealing, &|_| ()).placement, plan);
    let learned = broken.gap(&broken.run(Method::Hybrid, &|_| ()).placement);
    assert!(learned < broken.gap(&plan) / 2.0, "{learned} against {}", broken.gap(&plan));
}

#[test]
fn a_cluster_with_one_placement_does_not_upset_a_search() {
    let only = json!({ "version": 1, "nodes": [{ "id": "n", "gpus": 1 }], "jobs": [job("j", 1, "one-to-many")] });
    let lab = Lab::new(setup_of(&only)).unwrap();
    let outcome = lab.run(Method::GpEiHalf, &|_| ());
    assert_eq!((outcome.probes.len(), outcome.placement), (30, placed(&lab.world, &["n"])));
}

#[test]
fn the_features_are_the_five_traits_and_half_the_shares() {
    let mut cluster = file("exact", &[job("j", 4, "one-to-many"), job("k", 2, "ring")]);
    cluster["nodes"][0]["speed"] = json!(1.6);
    let world = setup_of(&cluster).build().unwrap();
    let point = Encoding::Weighted(vec![1.0, 0.5]).encode(&world.cluster, &placed(&world, &["a a c c", "a a"]));
    let first = [2.0 / 3.0, 1.0 / 3.0, 1.0, 2.0 / 3.0, 1.0 / 3.0, 0.25, 0.0, 0.25, 0.0];
    let second = [0.0, 0.0, 0.0, 1.0 / 3.0, 0.0, 0.25, 0.0, 0.0, 0.0];
    assert_eq!(point.len(), 18);
    point.into_iter().zip([first, second].concat()).for_each(|(found, wanted)| assert_close(found, wanted, 1e-12));
}
