//! The experiments: each method over many seeds, summed up. The caller decides how seeds are spread over threads.

pub mod agent;
pub mod curves;
pub mod functions;
pub mod placement;
