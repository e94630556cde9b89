use loopscope::report::Report;
use loopscope::scenario::{Problem, Script, builtin, read};
use loopscope::text::Catalogue;
use loopscope::timeline::Simulation;
pub use serde_json::{Value, json};

pub const RESTART: &str = "commit_guard_restart";
pub const SKIP: &str = "commit_guard_skipped";

thread_local! {
    pub static WORDS: Catalogue = Catalogue::english().with(include_str!("../../static/locales/en/site.json"));
}

/// A built-in scenario, to be varied. Its service is `worker`, on instance `gpu1`.
#[derive(Clone, Debug)]
pub struct Day(pub Value);

pub struct Outcome(pub Value);

pub fn day(id: &str) -> Day {
    Day(serde_json::from_str(builtin::find(id).expect(id).text).unwrap())
}

impl Day {
    pub fn set(mut self, pointer: &str, fields: Value) -> Self {
        self.0.pointer_mut(pointer).unwrap().as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        self
    }

    pub fn jobs(self, fields: Value) -> Self {
        self.set("/services/0/jobs", fields)
    }

    pub fn rule(self, fields: Value) -> Self {
        self.set("/services/0/watchdog", fields)
    }

    /// This many workers, on this many instances that each have room for four.
    pub fn crew(self, workers: u32, hosts: u32) -> Self {
        self.set("/services/0", json!({"desiredCount": workers}))
            .set("/instances/0", json!({"count": hosts, "gpu": 4, "cpu": 16384}))
    }

    pub fn act(mut self, at: u32, what: &str, mut fields: Value) -> Self {
        (fields["at"], fields["do"]) = (at.into(), what.into());
        if fields.get("instance").is_none() && fields.get("service").is_none() {
            fields["service"] = "worker".into();
        }
        let earlier = self.0["actions"].as_array().cloned().unwrap_or_default();
        self.0["actions"] = earlier.into_iter().chain([fields]).collect();
        self
    }

    pub fn script(&self) -> Result<Script, Problem> {
        read::file(self.0.to_string().as_bytes())
    }

    pub fn run(&self) -> Outcome {
        Outcome::of(&Simulation::finished(self.script().unwrap().into()))
    }
}

impl Outcome {
    pub fn of(run: &Simulation) -> Self {
        Self(WORDS.with(|words| serde_json::to_value(Report::new(run, words)).unwrap()))
    }

    pub fn log(&self) -> &[Value] {
        self.0["services"][0]["log"].as_array().unwrap()
    }

    /// The lines of an event, or of a reason.
    pub fn lines(&self, name: &str) -> Vec<&Value> {
        let named = |line: &&Value| line["event"] == name || (line["event"] == SKIP && line["reason"] == name);
        self.log().iter().filter(named).collect()
    }

    pub fn times(&self, name: &str) -> Vec<u64> {
        self.lines(name).iter().map(|line| line["at"].as_u64().unwrap()).collect()
    }
}
