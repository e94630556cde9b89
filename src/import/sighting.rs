//! How a service was doing when it was described, and what the files leave open about it.

use super::node::Node;

/// The default is a service of which nothing is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sighting {
    pub service: String,
    /// Its running and its desired tasks, if too few were running.
    pub short: Option<(u64, u64)>,
    /// Whether one deployment was replacing another. `None` if the files do not say.
    pub deploying: Option<bool>,
    pub has_definition: bool,
    /// Its instances were described, or it needs none.
    pub has_cluster: bool,
    /// Some value was typed over, so the drills are no longer of the service as it was described.
    pub edited: bool,
}

/// What `describe-services` says of a newest deployment that is not getting through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Faltering {
    Failed,
    FailedTasks(u64),
}

impl Faltering {
    pub(super) fn of(service: Node) -> Option<Self> {
        let newest = *service.get("deployments").items().first()?;
        let count = |field| newest.get(field).number().unwrap_or(0);
        let is_short = count("runningCount") < count("desiredCount");
        if newest.get("rolloutState").is("FAILED") {
            Some(Self::Failed)
        } else {
            (is_short && count("failedTasks") > 0).then(|| Self::FailedTasks(count("failedTasks")))
        }
    }
}
