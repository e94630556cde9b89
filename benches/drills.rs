//! Times every drill and its search for fixes: `cargo bench --bench drills`.

use loopscope::drill::Plan;
use loopscope::import::Naming;
use loopscope::scenario::read::Document;
use loopscope::text::Catalogue;
use serde_json::json;
use std::time::Instant;

fn main() {
    for (name, tasks, instances, memory) in
        [("typical", 20, 6, 512), ("typical-full", 20, 6, 1900), ("large", 500, 150, 512)]
    {
        let scenario = json!({
            "version": 1,
            "instances": [{ "id": "host", "count": instances, "cpu": 2048, "memory": 7680 }],
            "taskDefinitions": { "web:1": { "cpu": 256, "memory": memory } },
            "services": [{ "serviceName": "web", "taskDefinition": "web:1", "desiredCount": tasks, "targetGroup": {} }],
        });
        let script = Document::from(scenario).script().expect("a valid scenario");
        let (words, start) = (Catalogue::english(), Instant::now());
        let findings = Plan::default().run(&script, &Naming::default(), &words, &|_, _| {}).expect("within the limits");
        let fixes: usize = findings.iter().map(|finding| finding.fixes.len()).sum();
        println!("{name:<14}{:>8.0?}  {} drills, {fixes} fixes", start.elapsed(), findings.len());
    }
}
