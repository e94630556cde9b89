use crate::support::{file, job, read_setup, setup_of};
use loopscope::training::cluster::file::{EXAMPLE, LONGEST_NAME, MOST_GPUS, MOST_JOBS, MOST_NODES, MOST_WORKERS};
use serde_json::{Value, json};

#[test]
fn the_example_reads_as_it_is_written() {
    let world = read_setup(EXAMPLE.as_bytes()).unwrap().build().unwrap();
    let ids = Vec::from_iter(world.cluster.nodes.iter().map(|node| node.id.as_str()));
    assert_eq!(ids, ["new-1", "new-2", "old-1", "old-2", "far-1", "far-2", "hot"]);
    assert_eq!((world.ailments[6].slowdown, world.cluster.jobs[2].iterations), (1.7, 20_000.0));
    let learned = world.cluster.jobs[0].iterations / world.secrets[0].iterations;
    assert!((0.85..1.15).contains(&learned));
}

#[test]
fn a_file_as_windows_saves_it_reads_the_same() {
    let text =
        format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n").replace("ring", "RING").replace("gpus: 4", "gpus: \"4\""));
    let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(read_setup(&bytes), read_setup(EXAMPLE.as_bytes()));
}

#[test]
fn renaming_a_job_or_adding_another_changes_nothing_hidden() {
    let secrets = |jobs: &[Value]| setup_of(&file("harsh", jobs)).build().unwrap().secrets;
    assert_eq!(secrets(&[job("j", 1, "ring")])[0], secrets(&[job("é", 1, "ring"), job("new", 1, "ring")])[0]);
}

#[test]
fn a_problem_has_its_line() {
    let message = read_setup(EXAMPLE.replace("workers: 6", "workers: 0").as_bytes()).unwrap_err();
    assert_eq!(message, "jobs[1].workers (line 12): 0 is out of range. It must be from 1 to 64.");
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let many = |count: u32, pattern| Value::from_iter((0..count).map(|index| job(&index.to_string(), 1, pattern)));
    let cases = [
        ("/version", json!(2), "This is format version 2"),
        ("/nodes", json!([]), "The list is empty."),
        ("/nodes/0/gpu", json!(1), "Did you mean gpus?"),
        ("/nodes/0/gpus", json!(17), "17 is out of range. It must be from 1 to 16."),
        ("/nodes/0/count", json!(4_000_000_000u32), "It must be from 1 to 32."),
        ("/nodes/0/count", json!(32), "There are 35, and the limit is 32."),
        ("/nodes/0/speed", json!(-1), "-1 is out of range."),
        ("/nodes/0/speed", json!("1e999"), "inf is out of range."),
        ("/nodes/0/slowdown", json!(0.5), "0.5 is out of range."),
        ("/nodes/0/id", json!("b"), "“b” is given twice."),
        ("/nodes/0/zone", json!("a\u{1b}[2J"), "A name has 1 to 40 characters"),
        ("/bandwidth", json!({ "acrossZones": 3 }), "It must be 2.5 or less."),
        ("/bandwidth", json!({ "sameRack": 0 }), "0 is out of range."),
        ("/jobs", many(17, "ring"), "There are 17, and the limit is 16."),
        ("/jobs", many(5, "one-to-many"), "5 one-to-many jobs each need a parameter server"),
        ("/jobs/0/workers", json!(17), "The jobs have 17 workers, and the nodes have only 16 GPUs."),
        ("/jobs/0/pattern", json!("star"), "one of one-to-many, ring, tree, butterfly, hierarchical"),
        ("/jobs/0/iterationsPerEpoch", json!(5), "Give either iterations, or iterationsPerEpoch"),
        ("/jobs/0/computeSeconds", json!("1,5"), "Expected a number"),
    ];
    for (pointer, value, cause) in cases {
        let (mut damaged, (owner, field)) =
            (file("default", &[job("j", 2, "ring")]), pointer.rsplit_once('/').unwrap());
        damaged.pointer_mut(owner).unwrap()[field] = value;
        let message = read_setup(damaged.to_string().as_bytes()).unwrap_err();
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}

#[test]
fn the_manual_states_the_limits() {
    let limits = format!(
        "at most {MOST_NODES} nodes of {MOST_GPUS} GPUs, {MOST_JOBS} jobs of {MOST_WORKERS} workers, and names of {LONGEST_NAME} characters"
    );
    assert!(include_str!("../../docs/training.md").replace('\n', " ").contains(&limits));
}
