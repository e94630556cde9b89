//! What the world tells the scheduler between passes.

use super::StopReason;
use crate::scenario::Seconds;

/// A change that the scheduler would miss if it only looked at the tasks that exist.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    Updated {
        at: Seconds,
    },
    AutoScaled {
        added: u32,
    },
    Running {
        deployment: usize,
    },
    Healthy {
        deployment: usize,
    },
    /// A stop that the scheduler did not ask for.
    Ended {
        task: Ended,
        reason: StopReason,
        at: Seconds,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ended {
    pub number: u32,
    pub deployment: usize,
    pub host: Option<usize>,
    /// It had met HEALTH-1.
    pub was_healthy: bool,
    /// The scheduler had already seen a bad verdict.
    pub was_unhealthy: bool,
}
