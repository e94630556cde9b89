//! Where a task goes, and which one is stopped.
//!
//! The pipeline reads in order in [`Survey::of`]: filters, then each strategy rule, then a seeded draw among the ties.
//! [`Placer`] makes the same choices from an index, and the tests hold the two together.

mod filter;
mod placer;
mod ranking;
mod shares;
mod survey;
mod tally;
mod victim;

pub use filter::{Request, daemon_belongs_on};
pub use placer::{Choice, Placer};
pub use shares::Shares;
pub use survey::{Row, Survey, Verdict};
pub use tally::Key;
pub use victim::{Candidate, Reaper};
