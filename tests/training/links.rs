use crate::support::{read_setup, words};
use loopscope::training::cluster::file::EXAMPLE;
use loopscope::training::hand::Layout;
use loopscope::training::search::{Method, rules};
use loopscope::training::view::{Part, View};
use loopscope::training::words::Named;
use loopscope::training::{FIGURES, milestones};

#[test]
fn a_plain_link_can_be_typed() {
    let view = View { seed: Some(7), method: Some(Method::RfLcb), probe: Some(12), ..View::default() };
    assert_eq!(view.fragment(), "seed=7&method=rf-lcb&probe=12");
    assert_eq!(View::from_fragment("#seed=7&method=rf-lcb&probe=12)."), Ok(view));
    assert_eq!(View::from_fragment(""), Ok(View::default()));
    for method in Method::ALL {
        assert_eq!(View::from_fragment(&format!("method={}", method.id())).unwrap().method, Some(method));
    }
}

#[test]
fn a_link_carries_a_users_cluster_its_faults_and_a_hand_placement() {
    let setup = read_setup(EXAMPLE.as_bytes()).unwrap();
    let cluster = setup.build().unwrap().cluster;
    let hand = Some(Layout::of(&cluster, &rules::spread(&cluster)));
    let view =
        View { cluster: setup.cluster, stragglers: vec!["hot".into()], hand, points: vec![0, 100], ..View::default() };
    let fragment = view.fragment();
    assert_eq!(View::from_fragment(&fragment), Ok(view));
    assert!(words(&View::from_fragment(&fragment[..80]).unwrap_err()).contains("cut off"));
}

#[test]
fn a_link_that_makes_no_sense_is_refused() {
    let refusal = |view: View| words(&View::from_fragment(&view.fragment()).unwrap_err());
    assert_eq!(
        refusal(View { neighbours: vec!["z9".into()], ..View::default() }),
        "neighbours: There is no node “z9”. The nodes are a1, a2, a3, a4, a5, a6, b1, b2, b3, b4, b5, b6."
    );
    assert!(refusal(View { points: vec![101], ..View::default() }).starts_with("points: 101 is out of range"));
    assert!(refusal(View { hand: Some(Layout { jobs: Vec::new() }), ..View::default() }).contains("not placed"));
    assert!(words(&View::from_fragment("sede=3").unwrap_err()).contains("Did you mean seed?"));
}

#[test]
fn each_figure_is_a_part_of_the_page_and_reports_its_milestones() {
    let sources = [
        concat!(
            include_str!("../../src/ui/sections/train/placement/mod.rs"),
            include_str!("../../src/ui/sections/train/placement/scene.rs")
        ),
        include_str!("../../src/ui/sections/train/surrogate.rs"),
        include_str!("../../src/ui/sections/train/curve.rs"),
        include_str!("../../src/ui/sections/train/agent/mod.rs"),
    ];
    for ((name, _), source) in FIGURES.into_iter().zip(sources) {
        assert_eq!(View::from_fragment(&format!("part={name}")).unwrap().part, Part::named(name));
        for milestone in milestones(name).unwrap() {
            assert!(source.contains(&format!("(\"{milestone}\", ")), "{name} never reports {milestone}");
        }
    }
}
