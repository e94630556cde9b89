//! The scenario document: its format, how it is read and checked, and the links that carry it.

pub mod builtin;
mod format;
pub mod instance_types;
pub mod limits;
pub mod link;
pub mod patch;
mod problem;
pub mod read;
mod script;
mod settings;
mod validate;

pub use format::*;
pub use problem::{Path, Problem};
pub use script::Script;
pub use settings::RebalancingObstacle;

/// Whole simulated seconds.
pub type Seconds = u32;

/// The JSON Schema of a scenario, generated from its types.
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(Scenario).to_value()
}
