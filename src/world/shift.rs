//! Two revisions side by side, and the traffic between them (SHIFT-2, SHIFT-13).

use super::{Release, RolloutState, Service, Stage, Step, World};
use crate::scenario::{DeploymentStrategy, Percent, Seconds};

/// A deployment that shifts traffic and has yet to clean up or be rolled back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    pub green: usize,
    pub blue: usize,
    /// Where it stands.
    pub step: Step,
    /// When traffic last moved, or else when it began.
    pub moved_at: Seconds,
}

impl Service {
    /// The latest release, unless it has been rolled back.
    pub(crate) fn standing_release(&self) -> Option<&Release> {
        self.release.as_ref().filter(|release| release.green == self.primary)
    }

    pub(crate) fn shift(&self) -> Option<Shift> {
        let blue = self.standing_release()?.blue?;
        let deployment = self.current();
        let step = *deployment.stages.last().filter(|step| step.stage != Stage::CleanUp)?;
        let last_move = deployment.stages.iter().rfind(|step| step.stage == Stage::ProductionTrafficShift);
        Some(Shift {
            green: self.primary,
            blue,
            step,
            moved_at: last_move.map_or(deployment.created_at, |step| step.at),
        })
    }

    /// The same, if the load balancer divides requests by it (TRAFFIC-7).
    pub(crate) fn traffic_shift(&self) -> Option<Shift> {
        if self.release?.moves_traffic { self.shift() } else { None }
    }

    /// The revision that never stopped (SHIFT-13), or else the latest other one that is COMPLETED (CB-7).
    pub(crate) fn rollback_target(&self) -> Option<usize> {
        self.shift().map(|shift| shift.blue).or_else(|| self.last_completed(Some(self.primary)))
    }

    fn last_completed(&self, apart_from: Option<usize>) -> Option<usize> {
        let is_completed = |&index: &usize| self.deployments[index].rollout == RolloutState::Completed;
        (0..self.deployments.len()).filter(|&index| Some(index) != apart_from).rfind(is_completed)
    }

    /// Ends a shift that a newer deployment overtakes, and gives the revision that is left serving.
    pub(super) fn cut_shift_short(&mut self, now: Seconds) -> Option<usize> {
        let shift = self.shift()?;
        if shift.step.traffic == Percent::ALL {
            self.withdraw_all_but(shift.green);
            return Some(shift.green);
        }
        self.hand_traffic_back(now);
        Some(shift.blue)
    }

    /// The deployment with the most healthy tasks, or with none the last that was whole.
    pub(super) fn serving_deployment(&self) -> Option<usize> {
        let mut healthy = vec![0; self.deployments.len()];
        for task in self.tasks.iter().filter(|task| task.condition == super::Condition::Healthy) {
            healthy[task.deployment()] += 1;
        }
        let is_serving = |&index: &usize| healthy[index] > 0 && !self.deployments[index].withdrawn;
        (0..healthy.len()).filter(is_serving).max_by_key(|&index| healthy[index]).or_else(|| self.last_completed(None))
    }

    /// Turns the release that has just begun into a shift from `blue`.
    pub(super) fn begin_shift(&mut self, blue: usize, now: Seconds) {
        let moves_traffic = [blue, self.primary].iter().all(|&side| self.deployments[side].target_group.is_some());
        if let Some(release) = &mut self.release {
            release.blue = Some(blue);
            release.moves_traffic = moves_traffic;
            release.strategy =
                if moves_traffic { self.spec.deployment_strategy() } else { DeploymentStrategy::BlueGreen };
        }
        self.deployments[blue].withdrawn = false;
        let has_third_revision = self.tasks.iter().any(|task| task.deployment() != blue);
        let stage = if has_third_revision { Stage::ReconcileService } else { Stage::PreScaleUp };
        self.deployments[self.primary].stages.push(Step { at: now, stage, traffic: Percent::NONE });
    }

    /// Takes a shift's new revision out of service at once.
    pub(super) fn hand_traffic_back(&mut self, now: Seconds) {
        let Some(shift) = self.shift() else { return };
        let green = &mut self.deployments[shift.green];
        green.withdrawn = true;
        if shift.step.traffic > Percent::NONE {
            green.stages.push(Step { at: now, stage: Stage::ProductionTrafficShift, traffic: Percent::NONE });
        }
    }

    fn withdraw_all_but(&mut self, kept: usize) {
        for (index, deployment) in self.deployments.iter_mut().enumerate() {
            deployment.withdrawn = index != kept;
        }
    }
}

impl World {
    pub(crate) fn take_step(&mut self, index: usize, step: Step) {
        let service = &mut self.services[index];
        service.deployments[service.primary].stages.push(step);
        if step.stage == Stage::CleanUp {
            service.withdraw_all_but(service.primary);
        }
        self.touch(index);
    }
}
