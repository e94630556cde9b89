//! What ends a deployment from outside: its alarm (TRAFFIC-12), or a request to stop it (HOOK-6).

use super::{Happening, RolloutState, Service, Skip, Watch, World};

impl Service {
    pub(crate) fn is_in_alarm(&self) -> bool {
        self.bad_minutes >= self.spec.alarm().minutes()
    }

    /// A deployment in progress would fail if the alarm fired.
    pub(crate) fn watches_alarm(&self) -> bool {
        let is_on = self.standing_release().is_some_and(|release| release.watch == Watch::On);
        is_on && self.current().rollout == RolloutState::InProgress
    }

    /// A deployment is in progress, and there is one to go back to.
    pub(crate) fn can_stop_deployment(&self) -> bool {
        self.standing_release().is_some_and(|release| !release.stop_requested)
            && self.current().rollout == RolloutState::InProgress
            && self.rollback_target().is_some()
    }
}

impl World {
    /// Reads the minute that has just ended.
    pub(super) fn read_alarms(&mut self) {
        for index in 0..self.services.len() {
            let service = &mut self.services[index];
            if service.bad_minutes == 0 || !service.watches_alarm() {
                continue;
            }
            let fires = service.is_in_alarm();
            self.happenings.push(Happening::BadMinute { service: index, in_a_row: service.bad_minutes, fires });
            if fires && let Some(release) = service.release.as_mut() {
                release.watch = Watch::Fired(self.now);
                self.touch(index);
            }
        }
    }

    pub(super) fn stop_deployment(&mut self, index: usize) -> Result<(), Skip> {
        let service = &mut self.services[index];
        if !service.can_stop_deployment() {
            return Err(Skip::NoDeployment);
        }
        let release = service.release.as_mut().ok_or(Skip::NoDeployment)?;
        release.stop_requested = true;
        Ok(())
    }
}
