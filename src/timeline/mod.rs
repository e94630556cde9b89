//! A run through time: step, seek and fork.

mod simulation;

pub use simulation::{Beat, Part, Position, Simulation};
