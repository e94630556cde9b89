//! A capacity provider's own settings.

use super::sheet::{Sheet, assumed, default};
use crate::import::inventory::Resource;
use crate::import::kind::{Kind, SWITCH};
use crate::import::node::Found;

pub fn is_scaling(provider: &Resource) -> bool {
    let scaling = provider.node().get("autoScalingGroupProvider.managedScaling");
    scaling.is_set() && !scaling.get("status").is("DISABLED")
}

/// Writes those of the open provider. One that was only named is not taken to scale.
pub fn write(sheet: &mut Sheet, provider: Option<&Resource>) {
    let Some(provider) = provider.filter(|provider| is_scaling(provider)) else {
        let found = provider.map_or(Found::Absent, |_| Found::Known("DISABLED".into()));
        sheet.put("managedScaling.status", SWITCH, found, assumed("DISABLED"));
        return;
    };
    let managed = provider.node().get("autoScalingGroupProvider");
    for (path, value) in [
        ("targetCapacity", 100),
        ("minimumScalingStepSize", 1),
        ("maximumScalingStepSize", 10_000),
        ("instanceWarmupPeriod", 300),
    ] {
        let path = format!("managedScaling.{path}");
        sheet.put_number(&path, managed.get(&path).read(Kind::Number), default(value));
    }
    for (path, value) in [("managedTerminationProtection", "DISABLED"), ("managedDraining", "ENABLED")] {
        sheet.put(path, SWITCH, managed.get(path).read(SWITCH), default(value));
    }
}
