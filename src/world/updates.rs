//! Creating a service and changing it: updates, auto scaling and rollbacks.

use super::{Crew, Deed, Deployment, NEVER, News, Release, Revision, RolloutState, Service, Spec, World};
use crate::scenario::{self, Scenario, Seconds, ServiceUpdate};
use std::rc::Rc;

impl Service {
    fn deploy(&mut self, now: Seconds, scenario: &Scenario) {
        let key = &self.spec.task_definition;
        debug_assert!(scenario.task_definitions.contains_key(key), "validation found the task definition {key}");
        let definition = scenario.task_definitions.get(key).cloned().unwrap_or_default();
        self.primary = self.deployments.len();
        self.deployments.push(Deployment {
            revision: Rc::new(Revision::new(key, &definition)),
            target_group: self.spec.target_group,
            created_at: now,
            rollout: RolloutState::InProgress,
            failed_tasks: 0,
            tasks: 0,
            rebalances: false,
            stages: Vec::new(),
            withdrawn: false,
            generation: 0,
            spec: self.spec.clone(),
        });
    }

    /// Any deployment but the first, which has nothing to take over from.
    fn redeploy(&mut self, now: Seconds, scenario: &Scenario) {
        let left_serving = self.cut_shift_short(now);
        let blue = self.spec.shifts_traffic().then(|| left_serving.or_else(|| self.serving_deployment())).flatten();
        let generation = self.deployments[blue.unwrap_or(self.primary)].generation + 1;
        self.deploy(now, scenario);
        self.deployments[self.primary].generation = generation;
        self.release = Some(Release::rolling(self.primary, &self.spec, self.is_in_alarm()));
        if let Some(blue) = blue {
            self.begin_shift(blue, now);
        }
    }

    fn judge_rebalancing(&mut self) {
        let deployment = &mut self.deployments[self.primary];
        deployment.rebalances = self.spec.asks_for_rebalancing()
            && self.spec.rebalancing_obstacle(&deployment.revision.definition).is_none();
    }
}

impl World {
    pub(super) fn create_service(&mut self, settings: &scenario::Service, scenario: &Scenario) {
        let mut service = Service {
            spec: Spec::new(settings.clone(), scenario),
            desired: settings.desired_count.filter(|_| !settings.is_daemon()).unwrap_or(0),
            deployments: Vec::new(),
            primary: 0,
            tasks: Vec::new(),
            launched: 0,
            news: Vec::new(),
            held_load: None,
            crew: Crew::default(),
            release: None,
            bad_minutes: 0,
            most_tasks: 0,
            created_with: settings.launch_type,
            due_at: NEVER,
            version: 0,
            running: 0,
            waiting: 0,
            has_stopped: false,
            newly_registered: 0,
            newly_deregistered: 0,
            dead_targets: Default::default(),
        };
        service.deploy(self.now, scenario);
        service.judge_rebalancing();
        self.services.push(service);
    }

    /// DEPLOY-4.
    pub(super) fn update_service(&mut self, index: usize, update: &ServiceUpdate, scenario: &Scenario) {
        if let Some(traffic) = update.only_traffic() {
            *self.traffic_mut(index) = traffic;
            return;
        }
        let service = &mut self.services[index];
        let next = service.spec.updated_since_creation(update, service.created_with);
        let deploys = update.force_new_deployment == Some(true)
            || next.task_definition != service.spec.task_definition
            || next.target_group != service.spec.target_group
            || next.is_fargate() != service.spec.is_fargate();
        if let Some(count) = update.desired_count.filter(|_| !next.is_daemon()) {
            service.desired = count;
        }
        if next.auto_scaling.as_ref().map(|new| &new.load) != service.spec.auto_scaling.as_ref().map(|old| &old.load) {
            service.held_load = None;
        }
        service.spec = Spec::new(next, scenario);
        if deploys {
            service.redeploy(self.now, scenario);
        }
        service.deployments[service.primary].spec = service.spec.clone();
        service.judge_rebalancing();
        service.news.push(News::Updated { at: self.now });
        service.crew.arrives_at = self.now;
        self.each_worker(index, &|_, worker| {
            worker.held = false;
            Some(Deed::Noted)
        });
        // The grace period may have changed.
        self.each_task_of(index, &|task| task.has_bad_verdict(), &|_, _| {});
    }

    /// What service auto scaling does: it rewrites the desired count, and nothing else (SCALE-1).
    pub fn auto_scale(&mut self, index: usize, desired: u32) {
        let service = &mut self.services[index];
        let added = desired.saturating_sub(std::mem::replace(&mut service.desired, desired));
        service.news.extend([News::Updated { at: self.now }, News::AutoScaled { added }]);
        self.touch(index);
    }

    /// Gives the primary deployment its final state.
    pub(crate) fn end_deployment(&mut self, index: usize, state: RolloutState) {
        let service = &mut self.services[index];
        service.deployments[service.primary].rollout = state;
        if state == RolloutState::Failed
            && let Some(release) = service.release.as_mut()
        {
            release.failed_at.get_or_insert(self.now);
        }
        self.touch(index);
    }

    /// CB-7 and SHIFT-13.
    pub fn roll_back(&mut self, index: usize, target: usize) {
        let service = &mut self.services[index];
        service.hand_traffic_back(self.now);
        let deployment = &mut service.deployments[target];
        deployment.withdrawn = false;
        deployment.rollout = RolloutState::InProgress;
        deployment.failed_tasks = 0;
        let spec = Rc::make_mut(&mut service.spec);
        if spec.is_fargate() != deployment.spec.is_fargate() {
            spec.adopt_platform(&deployment.spec);
        }
        let settings = &mut spec.settings;
        settings.task_definition = deployment.revision.key.clone();
        settings.target_group = deployment.target_group;
        service.primary = target;
        service.judge_rebalancing();
        self.touch(index);
    }
}
