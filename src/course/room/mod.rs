//! How a room of learners is doing, from the result codes that they paste in a chat. No server sees any of it.

mod chat;
pub mod code;
mod grader;
mod remarks;
mod roll;
pub mod sheet;
mod spelling;
mod tally;
mod wording;

pub use grader::{Grader, Standing};
pub use remarks::Names;
pub use roll::{Damaged, Learner, Roll};
pub use tally::{Poll, Totals, WrongAnswer};
