//! A change that may cure a drill.

use crate::phrase::Phrase;
use serde_json::Value;

/// A kind of change, whatever its size.
#[derive(Clone, Copy, PartialEq)]
pub enum Remedy {
    AddZone,
    AddZoneWithInstances,
    BridgeMode,
    CircuitBreaker,
    DropConstraint,
    DynamicPort,
    FasterChecks,
    FewerTasks,
    GrowGroups,
    LargerInstances,
    LargerType,
    LessCpu,
    LessMemory,
    LoadBalancer,
    LongerGracePeriod,
    LongerStartPeriod,
    LowerMinimum,
    MoreInstances,
    MoreTasks,
    RaiseMaximum,
    RaiseMinimum,
    Reactivate,
    Reconnect,
    RepairImage,
    ShorterDrain,
    SpreadZones,
    TerminateSilent,
    Trunking,
    UseProvider,
}

/// One change: what it is, what it costs, and the values that it sets, by JSON pointer.
#[derive(Clone)]
pub struct Change {
    pub remedy: Remedy,
    pub summary: Phrase,
    pub price: Phrase,
    pub values: Vec<(String, Value)>,
}

impl Change {
    /// It repairs the fault itself, where the others work round it.
    pub fn mends(&self) -> bool {
        self.remedy == Remedy::Reconnect
    }
}

/// The sizes of one remedy, from the smallest to the largest.
pub type Ladder = Vec<Change>;
