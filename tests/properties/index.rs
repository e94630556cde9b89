//! The indexes against the plain scan, and the answers to "why" against what was done.

use loopscope::placement::{Candidate, Placer, Reaper, Request, Shares, Survey};
use loopscope::random::Stream;
use loopscope::scenario::read::Document;
use loopscope::scheduler::{Inquiry, Pass, Question};
use loopscope::timeline::Simulation;
use loopscope::world::{LaunchReason, StopReason, World};
use serde_json::json;

const BATCH: usize = 8;

/// Places a batch for each service, and stops one, on a copy of the world.
pub fn agrees_with_scan(world: &World) {
    let mut world = world.clone();
    for service in 0..world.services.len() {
        place(&mut world, service);
        reap(&mut world, service);
    }
}

fn place(world: &mut World, service: usize) {
    let record = &world.services[service];
    let (deployment, capacity) = (record.primary, record.spec.shares[0].capacity);
    let mut request = Request::new(world, service, deployment, capacity);
    request.zones = world.now.is_multiple_of(4).then(|| vec![0, 2]);
    let mut placer = Placer::new(world, request.clone());
    let [mut for_index, mut for_scan] = [Stream::new(world.now.into(), "test", "placing"); 2];
    for _ in 0..BATCH {
        let survey = Survey::of(world, &request);
        let ties = survey.ties().count();
        let scanned = survey.ties().nth(for_scan.below(ties)).map(|row| (row.spot.unwrap(), row.key, ties as u32));
        let choice = placer.choose(world, &mut for_index);
        assert_eq!(choice.map(|each| (each.spot, each.key, each.ties)), scanned, "the index and the scan disagree");
        let Some(choice) = choice else { break };
        world.launch(service, deployment, capacity, Some(choice.spot), LaunchReason::Shortfall);
        placer.placed(world, choice.spot, capacity);
    }
    world.wrap_up(service);
}

fn reap(world: &mut World, service: usize) {
    let record = &world.services[service];
    let wanted = || record.tasks.iter().filter(|task| task.is_wanted());
    let candidates: Vec<Candidate> = wanted()
        .map(|task| Candidate {
            rank: task.condition as u32 * 2 + u32::from(task.spot.is_some()),
            capacity: task.capacity,
            spot: task.spot,
            task: task.number,
        })
        .collect();
    let shares = Shares::new(record, &mut wanted().map(|task| task.capacity));
    let mut reaper = Reaper::new(world, service, &candidates, !world.now.is_multiple_of(3), shares);
    let mut stream = Stream::new(world.now.into(), "test", "stopping");
    for _ in 0..candidates.len().min(BATCH) {
        let survey = reaper.survey(world);
        let (victim, _) = reaper.pick(world, &mut stream).expect("a victim while candidates are left");
        assert!(survey.ties().any(|row| row.task.unwrap().0 == victim), "task {victim} is not among {survey:?}");
        world.stop(service, victim, StopReason::ScaleIn);
    }
    world.wrap_up(service);
}

#[test]
fn the_index_agrees_with_the_scan_when_many_cells_tie() {
    let rack = |n: u32| json!({ "id": format!("r{n}"), "count": 3, "cpu": 1, "memory": 9, "attributes": { "rack": n.to_string() } });
    let scenario = json!({
        "version": 1, "until": 1, "instances": (0..100).map(rack).collect::<Vec<_>>(),
        "taskDefinitions": { "web:1": { "memory": 1 } },
        "services": [{
            "serviceName": "web", "taskDefinition": "web:1", "desiredCount": 110,
            "placementStrategy": [{ "type": "spread", "field": "attribute:rack" }],
        }],
    });
    agrees_with_scan(&Simulation::finished(Document::from(scenario).script().unwrap().into()).world);
}

/// Replays a pass from `before` with questions about the last things that it did.
pub fn explains(before: &Simulation, pass: &Pass, digest: &str) {
    let ask = |question: Question| {
        let (mut run, mut inquiry) = (before.clone(), Inquiry { question: Some(question), answer: None });
        run.pass(pass.observation.service, &mut inquiry);
        assert_eq!(run.world.history.digest(), digest, "asking {question:?} changes the run");
        inquiry.answer.unwrap_or_else(|| panic!("{question:?} has no answer"))
    };
    let outcome = &pass.outcome;
    let last = outcome.seated.iter().chain(&outcome.launched).rfind(|each| each.reason != LaunchReason::Daemon);
    if let Some((launched, choice)) = last.and_then(|launched| Some((launched, launched.choice?))) {
        let survey = ask(Question::Placement(launched.task));
        let chosen = survey.chosen().map(|row| (row.spot, row.key, survey.ties().count() as u32));
        assert_eq!(chosen, Some((Some(choice.spot), choice.key, choice.ties)), "a placement is misexplained");
    }
    if let Some(stopped) = outcome.stopped.last() {
        let survey = ask(Question::Victim(stopped.task));
        assert_eq!(survey.chosen().map(|row| row.task.unwrap().0), Some(stopped.task), "a stop is misexplained");
    }
    if outcome.failure.is_some() {
        assert_eq!(ask(Question::NoPlace).ties().count(), 0, "a task that found no place had one");
    }
}
