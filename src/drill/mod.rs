//! Failure drills: what breaks, why, and the smallest change that cures it.

mod allowance;
mod baseline;
mod caveats;
mod changes;
mod condition;
mod diagnosis;
mod exercise;
mod facts;
mod isolation;
mod metrics;
mod phases;
mod plan;
mod profile;
mod remedies;
mod replay;
mod report;
mod reported;
mod search;
mod stand_ins;
mod standing;
mod story;
mod summary;
mod trial;
mod verdict;
mod writer;

pub use facts::{Fact, facts};
pub use metrics::Metrics;
pub use phases::{Phase, PhaseName};
pub use plan::{Checked, MOST_WORK, Plan, SEEDS};
pub use profile::{Profile, Warning, WarningKind};
pub use report::{ExplainedEvent, Finding, Fix};
pub use reported::{Gap, reconcile, unreproduced};
pub use standing::{Standing, standings};
pub(crate) use summary::rests_on;
pub use summary::{Summary, deploys_well, fails_routinely, headline, lead};
pub use verdict::{Cause, Drill, Verdict};
