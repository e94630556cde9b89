//! The launching half of acting: a provider, a place and a task, one at a time.

use super::act::Actor;
use super::quota::MAX_WAITING_TASKS;
use super::{Failure, LaunchOrder, Launched, Question};
use crate::placement::{Choice, Placer, Request, Survey};
use crate::world::{Capacity, LaunchReason, Service};

/// The placers that one batch has needed, one for each deployment and provider.
#[derive(Default)]
struct Placers(Vec<(usize, Placer)>);

impl Actor<'_> {
    pub(super) fn launch(&mut self, order: &LaunchOrder) {
        if order.reason == LaunchReason::Daemon {
            return self.launch_daemons(order);
        }
        let (mut shares, mut placers) = (self.shares(order.deployment), Placers::default());
        let mut waiting = None;
        for _ in 0..order.count {
            let capacity = shares.take_next();
            if self.means.fargate.is_empty(capacity, self.seen.now) {
                self.outcome.rate_limited = true;
                continue;
            }
            let number = self.world.services[self.seen.service].launched + 1;
            let choice = self.choose(&mut placers, number, order, capacity);
            if choice.is_none() {
                if order.reason == LaunchReason::Rebalance || !self.scales_out(capacity) {
                    self.fail(order, capacity, &mut (0..self.world.hosts.len()));
                    continue;
                }
                let waiting =
                    waiting.get_or_insert_with(|| self.world.services.iter().map(Service::waiting_count).sum::<u32>());
                if *waiting >= MAX_WAITING_TASKS {
                    self.outcome.rate_limited = true;
                    continue;
                }
                *waiting += 1;
            }
            self.means.fargate.spend(capacity, self.seen.now);
            self.create(order, capacity, choice);
            placers.placed(self, choice, capacity);
        }
    }

    fn launch_daemons(&mut self, order: &LaunchOrder) {
        let request = self.request(order, Capacity::Cluster);
        let (fitting, full): (Vec<usize>, Vec<usize>) =
            order.within.iter().flatten().partition(|&&host| request.fits(self.world, &self.world.hosts[host]));
        for &host in fitting.iter().take(order.count as usize) {
            let choice = Choice { spot: self.world.spot_of(host), key: Default::default(), ties: 1 };
            self.create(order, Capacity::Cluster, Some(choice));
        }
        for _ in &full {
            self.fail(order, Capacity::Cluster, &mut full.iter().copied());
        }
    }

    /// Finds places for tasks that have been waiting in PROVISIONING (CAP-4).
    pub(super) fn seat_waiting_tasks(&mut self) {
        let (seen, mut placers) = (self.seen, Placers::default());
        for number in seen.tasks.iter().filter(|task| task.spot.is_none()).map(|task| task.number) {
            let Some(&task) = self.world.services[seen.service].task(number).filter(|task| task.is_wanted()) else {
                continue;
            };
            let (reason, deployment, capacity) = (task.launch_reason, task.deployment(), task.capacity);
            let choice = self.choose(
                &mut placers,
                number,
                &LaunchOrder { reason, count: 1, deployment, within: None },
                capacity,
            );
            if let Some(choice) = choice {
                self.world.assign(seen.service, number, choice.spot);
                self.outcome.seated.push(Launched { task: number, deployment, reason, capacity, choice: Some(choice) });
            }
            placers.placed(self, choice, capacity);
        }
    }

    fn scales_out(&self, capacity: Capacity) -> bool {
        matches!(capacity, Capacity::Group(group) if self.means.scenario.capacity_providers[usize::from(group)].scaling().is_some())
    }

    fn request(&self, order: &LaunchOrder, capacity: Capacity) -> Request {
        let mut request = Request::new(self.world, self.seen.service, order.deployment, capacity);
        request.zones = order.within.clone().filter(|_| order.reason == LaunchReason::Rebalance);
        request
    }

    fn choose(
        &mut self,
        placers: &mut Placers,
        number: u32,
        order: &LaunchOrder,
        capacity: Capacity,
    ) -> Option<Choice> {
        let known = placers
            .0
            .iter()
            .position(|(deployment, placer)| (*deployment, placer.request.capacity) == (order.deployment, capacity));
        let index = known.unwrap_or_else(|| {
            placers.0.push((order.deployment, Placer::new(self.world, self.request(order, capacity))));
            placers.0.len() - 1
        });
        let placer = &placers.0[index].1;
        let choice = placer.choose(self.world, &mut self.memory.placing);
        let inquiry = &mut self.means.inquiry;
        // A number that found no place may go to the next task, so the last answer is the one that counts.
        if inquiry.question == Some(Question::Placement(number)) {
            let survey = inquiry.answer.insert(Survey::of(self.world, &placer.request));
            survey.settle(&|row| choice.is_some_and(|choice| row.spot == Some(choice.spot)));
        }
        choice
    }

    fn create(&mut self, order: &LaunchOrder, capacity: Capacity, choice: Option<Choice>) {
        let &LaunchOrder { reason, deployment, .. } = order;
        let task = self.world.launch(self.seen.service, deployment, capacity, choice.map(|choice| choice.spot), reason);
        self.outcome.launched.push(Launched { task, deployment, reason, capacity, choice });
        if let Some(index) = self.memory.owed.iter().position(|&owed| owed == deployment) {
            self.memory.owed.swap_remove(index);
        }
    }

    fn fail(&mut self, order: &LaunchOrder, capacity: Capacity, hosts: &mut dyn Iterator<Item = usize>) {
        if let Some(failure) = &mut self.outcome.failure {
            failure.count += 1;
            return;
        }
        let request = self.request(order, capacity);
        let hosts: Vec<usize> = hosts.filter(|_| !capacity.is_fargate()).collect();
        if self.means.inquiry.asks(Question::NoPlace) {
            let survey = self.means.inquiry.answer.insert(Survey::of(self.world, &request));
            survey.rows.retain(|row| {
                row.spot.and_then(|spot| spot.host()).is_none_or(|host| hosts.binary_search(&host).is_ok())
            });
        }
        let nearest = request.nearest_miss(self.world, &mut hosts.into_iter());
        let &LaunchOrder { reason, deployment, .. } = order;
        self.outcome.failure =
            Some(Failure { count: 1, deployment, reason, capacity, nearest, counted: false, throttle: None });
    }
}

impl Placers {
    fn placed(&mut self, actor: &Actor, choice: Option<Choice>, capacity: Capacity) {
        if let Some(choice) = choice {
            self.0.iter_mut().for_each(|(_, placer)| placer.placed(actor.world, choice.spot, capacity));
        }
    }
}
