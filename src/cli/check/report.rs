//! What `check` found, as its JSON has it.

use crate::drill::{Checked, ExplainedEvent, Finding, Metrics};
use crate::import::defaults::Deciding;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub(super) struct Report {
    pub version: u32,
    /// Every deciding drill gave a verdict, and none failed.
    pub passed: bool,
    /// It passed, and nothing casts doubt on that. `--strict` asks for this.
    pub proven: bool,
    /// A stand-in could decide a deployment.
    pub guessed: bool,
    /// Some drill had a task to try.
    pub tested: bool,
    #[serde(flatten, serialize_with = "drills_and_services")]
    pub checked: Checked,
    pub events: Vec<ExplainedEvent>,
    pub unreproduced: Vec<String>,
    pub needed: Vec<String>,
    /// The inputs that would change the answer, the most telling first.
    pub missing: Vec<String>,
    pub defaults: Vec<Deciding>,
    pub notes: Vec<String>,
    pub ignored: Vec<String>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    #[serde(flatten)]
    metrics: &'a Metrics,
}

fn drills_and_services<S: Serializer>(checked: &Checked, serializer: S) -> Result<S::Ok, S::Error> {
    let drills = checked.findings.iter().zip(&checked.metrics).map(|(finding, metrics)| Entry { finding, metrics });
    let mut fields = serializer.serialize_map(None)?;
    fields.serialize_entry("drills", &drills.collect::<Vec<_>>())?;
    fields.serialize_entry("services", &checked.services)?;
    fields.end()
}
