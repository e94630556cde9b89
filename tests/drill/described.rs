//! `describe-` output of a shared cluster: the drills start from the user's own state, and keep their numbers.

use super::pasted::drilled;
use super::*;

/// Each instance's free memory, of 8,000 MiB.
const FREE: [u32; 3] = [2500, 2700, 2300];

fn instance(at: usize, free: u32, tasks: u32) -> Value {
    let memory = |amount: u32| json!([{ "name": "MEMORY", "integerValue": amount }]);
    json!({
        "ec2InstanceId": format!("i-{at}"), "registeredResources": memory(8000), "remainingResources": memory(free),
        "runningTasksCount": tasks, "attributes": [{ "name": "ecs.availability-zone", "value": format!("z{}", at % 3) }],
    })
}

fn revision(number: u32, memory: u32) -> Value {
    json!({ "family": "web", "revision": number, "memory": memory })
}

/// Four tasks of revision 1, which revision 2 has yet to replace.
fn under_way() -> Value {
    let deployment = |key, running| json!({ "taskDefinition": key, "desiredCount": 4, "runningCount": running });
    let deployments = [deployment("web:2", 0), deployment("web:1", 4)];
    json!({ "serviceName": "web", "taskDefinition": "web:2", "desiredCount": 4, "runningCount": 4, "deployments": deployments })
}

fn paste(parts: &[Value]) -> String {
    let instances = FREE.iter().enumerate().map(|(at, &free)| instance(at, free, 3));
    Value::from_iter(instances.chain(parts.iter().cloned())).to_string()
}

fn deploy(parts: &[Value]) -> Finding {
    drilled(&paste(parts), &[Drill::Deploy], 5).0.remove(0)
}

#[test]
fn every_seed_leaves_each_instance_the_memory_that_was_reported() {
    for given in [vec![revision(1, 2000)], vec![]] {
        let found = deploy(&[vec![under_way(), revision(2, 3000)], given].concat());
        let figures = "needs 3,000 MiB, and the closest instance, i-1, has 2,700 MiB free";
        assert!(found.explanation.contains(figures), "{}", found.explanation);
        assert!(found.caveats[0].contains("which tasks are on which instance"), "{:?}", found.caveats);
        assert!(!found.caveats.iter().any(|caveat| caveat.contains("worst case")), "{:?}", found.caveats);
        let script = Document::from(found.replay.clone()).script().unwrap();
        let world = loopscope::timeline::Simulation::finished(script.into()).world;
        let free: Vec<_> = world.hosts.iter().map(|host| host.spec.capacity.memory - host.used.memory).collect();
        assert_eq!(free, FREE);
        assert!(found.replay["description"].as_str().unwrap().contains("drawn without"));
        assert!(!found.replay.to_string().contains("running-web"));
    }
}

#[test]
fn the_deployment_under_way_is_the_headline_and_its_old_revision_is_used() {
    let (findings, notes, _) = drilled(&paste(&[under_way(), revision(1, 2000), revision(2, 4000)]), &Drill::ALL, 1);
    let first = loopscope::drill::headline(&findings).unwrap();
    assert_eq!((first.drill, first.min_healthy, findings[0].repeats), (Drill::Deploy, 4, Some(Drill::Deploy)));
    assert!(first.explanation.starts_with("Your deployment from web:1 to web:2"), "{}", first.explanation);
    assert!(!notes.contains("left out") && !notes.contains("not given"), "{notes}");
    for fix in findings.iter().flat_map(|finding| &finding.fixes) {
        assert_eq!(fix.scenario["taskDefinitions"]["web:1"]["memory"], 2000);
    }
}

#[test]
fn an_old_revision_that_was_not_given_is_sized_by_what_is_in_use() {
    let alone = json!([under_way(), revision(2, 7000), instance(0, 5000, 2), instance(1, 5000, 2)]);
    let found = drilled(&alone.to_string(), &[Drill::Deploy], 1).0.remove(0);
    assert_eq!(found.replay["taskDefinitions"]["web:1"]["memory"], 1500);
    assert!(found.caveats[0].contains("the old revision web:1"), "{:?}", found.caveats);
}

#[test]
fn a_fix_that_is_applied_to_the_paste_gives_the_verdict_of_its_proof() {
    let settled = json!({ "serviceName": "web", "taskDefinition": "web:2", "desiredCount": 3, "runningCount": 3 });
    for service in [under_way(), settled] {
        let found = deploy(&[service.clone(), revision(2, 3000)]);
        assert_eq!(found.fixes.len(), 3);
        for fix in &found.fixes {
            let (mut service, scenario) = (service.clone(), &fix.scenario);
            service["deploymentConfiguration"] = scenario["services"][0]["deploymentConfiguration"].clone();
            let memory = scenario["taskDefinitions"]["web:2"]["memory"].as_u64().unwrap() as u32;
            assert!(memory == 3000 || memory <= 2700, "{}", fix.summary);
            let added = (3..scenario["instances"].as_array().unwrap().len()).map(|at| instance(at, 8000, 0));
            let parts: Vec<_> = [service, revision(2, memory)].into_iter().chain(added).collect();
            assert_eq!(deploy(&parts).verdict, fix.verdict, "{}", fix.summary);
            assert_eq!(run(scenario, Drill::Deploy).verdict, fix.verdict, "{}", fix.summary);
        }
    }
}
