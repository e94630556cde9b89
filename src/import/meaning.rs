//! What a service event or a stop reason reports, however ECS words it.

use crate::phrase::Phrase;
use crate::say;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Deadlock,
    Memory,
    Cpu,
    Port,
    Eni,
    Gpu,
    DistinctInstance,
    MemberOf,
    Attribute,
    Agent,
    NoInstances,
    Capacity,
    Quota,
    ProvisioningLimit,
    NoTargetGroup,
    AgentTimeout,
    Permissions,
    Alarm,
    Hook,
    Role,
    LaunchFailed,
    Unplaceable,
    Throttled,
    ApiThrottled,
    UnhealthyTarget,
    UnhealthyContainer,
    DeploymentFailed,
    Rollback,
    Protected,
    OutOfMemory,
    Exited,
    Replaced,
    Rebalancing,
    Balanced,
    Steady,
    DeploymentCompleted,
    Daemon,
    Started,
    Stopped,
    Draining,
    Registered,
    Other,
}

/// The part of the scheduler that a message comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Rollouts,
    Placement,
    Replacement,
    Throttle,
    Rebalancing,
    Loop,
    Daemon,
}

impl Meaning {
    pub(super) fn topic(self) -> Topic {
        use Meaning::*;
        match self {
            Deadlock | Port | DeploymentFailed | Rollback | Protected | DeploymentCompleted | Draining | Registered
            | Alarm | Hook => Topic::Rollouts,
            Memory | Cpu | Eni | Gpu | DistinctInstance | MemberOf | Attribute | NoInstances | Capacity | Quota
            | Unplaceable | ProvisioningLimit => Topic::Placement,
            Agent | UnhealthyTarget | UnhealthyContainer | OutOfMemory | Exited | Replaced => Topic::Replacement,
            Role | LaunchFailed | Throttled | ApiThrottled | NoTargetGroup | AgentTimeout | Permissions => {
                Topic::Throttle
            }

            Rebalancing | Balanced => Topic::Rebalancing,
            Steady | Started | Stopped | Other => Topic::Loop,
            Daemon => Topic::Daemon,
        }
    }

    pub(super) fn phrase(self) -> Phrase {
        match self {
            Self::Deadlock => say!("event.deadlock"),
            Self::Memory => say!("event.memory"),
            Self::Cpu => say!("event.cpu"),
            Self::Port => say!("event.port"),
            Self::Eni => say!("event.eni"),
            Self::Gpu => say!("event.gpu"),
            Self::DistinctInstance => say!("event.distinct"),
            Self::MemberOf => say!("event.member"),
            Self::Attribute => say!("event.attribute"),
            Self::Agent => say!("event.agent"),
            Self::NoInstances => say!("event.no_instances"),
            Self::Capacity => say!("event.capacity"),
            Self::Quota => say!("event.quota"),
            Self::ProvisioningLimit => say!("event.provisioning_limit"),
            Self::NoTargetGroup => say!("event.no_target_group"),
            Self::AgentTimeout => say!("event.agent_timeout"),
            Self::Permissions => say!("event.permissions"),
            Self::Alarm => say!("event.alarm"),
            Self::Hook => say!("event.hook"),
            Self::Role => say!("event.role"),
            Self::LaunchFailed => say!("event.launch"),
            Self::Unplaceable => say!("event.unplaceable"),
            Self::Throttled => say!("event.throttled"),
            Self::ApiThrottled => say!("event.api_throttled"),
            Self::UnhealthyTarget => say!("event.target"),
            Self::UnhealthyContainer => say!("event.container"),
            Self::DeploymentFailed => say!("event.failed"),
            Self::Rollback => say!("event.rollback"),
            Self::Protected => say!("event.protected"),
            Self::OutOfMemory => say!("event.out_of_memory"),
            Self::Exited => say!("event.exited"),
            Self::Replaced => say!("event.replaced"),
            Self::Rebalancing => say!("event.rebalancing"),
            Self::Balanced => say!("event.balanced"),
            Self::Steady => say!("event.steady"),
            Self::DeploymentCompleted => say!("event.completed"),
            Self::Daemon => say!("event.daemon"),
            Self::Started => say!("event.started"),
            Self::Stopped => say!("event.stopped"),
            Self::Draining => say!("event.draining"),
            Self::Registered => say!("event.registered"),
            Self::Other => say!("event.other"),
        }
    }
}

impl Topic {
    /// The id of the lesson that teaches it.
    pub(super) fn lesson(self) -> &'static str {
        match self {
            Self::Rollouts => "rollouts",
            Self::Placement => "placement",
            Self::Replacement => "replacement",
            Self::Throttle => "throttle",
            Self::Rebalancing => "rebalancing",
            Self::Loop => "loop",
            Self::Daemon => "daemon",
        }
    }
}
