//! The drills, and the words in which each is judged.

use crate::phrase::Phrase;
use crate::say;
use serde::{Deserialize, Serialize};

/// How long a service has to reach steady state, and how long it is watched after a fault.
pub(super) const WINDOW: crate::scenario::Seconds = 7200;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Drill {
    AsWritten,
    Deploy,
    BadDeploy,
    Drain,
    LoseInstance,
    LoseZone,
    ZoneUnreachable,
    /// The new revision starts, and never passes its checks.
    UnhealthyDeploy,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Ok,
    Slow,
    Degraded,
    Outage,
    Stuck,
    Looping,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    NoHeadroom,
    HostPort,
    Cpu,
    Memory,
    Gpu,
    Eni,
    DistinctInstance,
    Constraint,
    NoInstances,
    GracePeriod,
    Unhealthy,
    CrashLoop,
    LaunchFailure,
    AgentDisconnected,
    /// The service bypasses the capacity provider that would have made room.
    LaunchType,
    StartPeriod,
    /// This and the two after it are causes of slowness.
    Deregistration,
    HealthCheck,
    Waves,
}

impl Cause {
    /// More instances would cure it.
    pub(super) fn is_shortage(self) -> bool {
        use Cause::*;
        matches!(self, HostPort | Cpu | Memory | Gpu | Eni | DistinctInstance | Constraint | NoInstances | LaunchType)
    }
}

impl Drill {
    /// In the order that they are run.
    pub const EVERY: &[Self] = &[
        Self::AsWritten,
        Self::Deploy,
        Self::BadDeploy,
        Self::UnhealthyDeploy,
        Self::Drain,
        Self::LoseInstance,
        Self::LoseZone,
        Self::ZoneUnreachable,
    ];
    /// Those that need no health check.
    pub const ALL: [Self; 7] = [
        Self::AsWritten,
        Self::Deploy,
        Self::BadDeploy,
        Self::Drain,
        Self::LoseInstance,
        Self::LoseZone,
        Self::ZoneUnreachable,
    ];
    /// Those that need no accident, and so decide the exit code.
    pub const ROUTINE: [Self; 2] = [Self::AsWritten, Self::Deploy];

    pub(super) fn may_deploy(self) -> bool {
        Self::ROUTINE.contains(&self) || self.ships_a_fault()
    }

    pub(super) fn ships_a_fault(self) -> bool {
        matches!(self, Self::BadDeploy | Self::UnhealthyDeploy)
    }

    /// Tasks go with no warning, where a deployment or a drain replaces them first.
    pub(super) fn is_loss(self) -> bool {
        matches!(self, Self::LoseInstance | Self::LoseZone | Self::ZoneUnreachable)
    }

    pub(super) fn needs_instances(self) -> bool {
        matches!(self, Self::Drain | Self::LoseInstance)
    }

    pub fn phrase(self) -> Phrase {
        match self {
            Self::AsWritten => say!("drill.as_written"),
            Self::Deploy => say!("drill.deploy"),
            Self::BadDeploy => say!("drill.bad_deploy"),
            Self::UnhealthyDeploy => say!("drill.unhealthy_deploy"),
            Self::Drain => say!("drill.drain"),
            Self::LoseInstance => say!("drill.lose_instance"),
            Self::LoseZone => say!("drill.lose_zone"),
            Self::ZoneUnreachable => say!("drill.zone_unreachable"),
        }
    }
}

impl Verdict {
    pub const ALL: [Self; 6] = [Self::Ok, Self::Slow, Self::Degraded, Self::Outage, Self::Stuck, Self::Looping];

    pub fn hangs(self) -> bool {
        self >= Self::Stuck
    }

    pub fn phrase(self) -> Phrase {
        match self {
            Self::Ok => say!("drill.ok"),
            Self::Slow => say!("drill.slow"),
            Self::Degraded => say!("drill.degraded"),
            Self::Outage => say!("drill.outage"),
            Self::Stuck => say!("drill.stuck"),
            Self::Looping => say!("drill.looping"),
        }
    }
}
