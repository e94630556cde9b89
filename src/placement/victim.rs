//! Which task is stopped: the placement rules in order, each reversed (IN-1 to IN-5).

use super::ranking::{Prefer, Ranking};
use super::tally::{Key, Tally};
use super::{Row, Shares, Survey, Verdict};
use crate::random::Stream;
use crate::world::{Capacity, Host, Resources, Spot, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    /// Lower ranks go first, whatever the rules say.
    pub rank: u32,
    pub capacity: Capacity,
    pub spot: Option<Spot>,
    pub task: u32,
}

/// Picks victims one at a time. Each must be stopped before the next is picked.
#[derive(Clone)]
pub struct Reaper {
    service: usize,
    by_rules: bool,
    tally: Tally,
    shares: Shares,
    /// What each instance will have free once the tasks that are already stopping have gone.
    free: Vec<Resources>,
    pools: Vec<Pool>,
}

/// The candidates of one rank on one provider.
#[derive(Clone)]
struct Pool {
    rank: u32,
    capacity: Capacity,
    left: usize,
    /// By spot, in ascending order. Tasks with no spot, and all tasks when chance alone decides, are one site.
    sites: Vec<(Option<Spot>, Vec<u32>)>,
    ranking: Ranking,
}

impl Reaper {
    /// Without `by_rules`, chance alone decides within a rank (REPL-3 to REPL-5).
    pub fn new(world: &World, service: usize, candidates: &[Candidate], by_rules: bool, shares: Shares) -> Self {
        let free = world.hosts.iter().map(Host::free_soon).collect();
        let mut reaper =
            Self { service, by_rules, tally: Tally::new(world, service, None), shares, free, pools: Vec::new() };
        let by_chance = |each: &Candidate| Candidate { capacity: Capacity::Cluster, spot: None, ..*each };
        let candidates: Vec<Candidate> =
            candidates.iter().map(|each| if by_rules { *each } else { by_chance(each) }).collect();
        let sorted = crate::sorted::sorted(candidates);
        for alike in
            sorted.chunk_by(|a, b| (a.rank, a.capacity, a.spot.is_some()) == (b.rank, b.capacity, b.spot.is_some()))
        {
            let on_one_spot = alike.chunk_by(|a, b| a.spot == b.spot);
            let sites = on_one_spot.map(|site| (site[0].spot, site.iter().map(|each| each.task).collect())).collect();
            let Candidate { rank, capacity, .. } = alike[0];
            let mut pool = Pool { rank, capacity, left: alike.len(), sites, ranking: Ranking::default() };
            (0..pool.sites.len()).for_each(|site| pool.rank_site(site, &reaper.tally, &reaper.free));
            reaper.pools.push(pool);
        }
        reaper
    }

    fn next_pool(&self) -> Option<usize> {
        let rank = self.pools.first()?.rank;
        let capacity = self
            .shares
            .fullest(&mut self.pools.iter().take_while(|pool| pool.rank == rank).map(|pool| pool.capacity))?;
        self.pools.iter().position(|pool| pool.capacity == capacity)
    }

    /// The next victim, with its spot's scores if the rules chose it.
    pub fn pick(&mut self, world: &World, stream: &mut Stream) -> Option<(u32, Option<Key>)> {
        let index = self.next_pool()?;
        let pool = &mut self.pools[index];
        let best = pool.ranking.best(Prefer::Highest, &self.tally, stream);
        let (spot, tasks) = &mut pool.sites[best.as_ref().map_or(0, |best| best.item)];
        let (spot, number) = (*spot, tasks.remove(stream.below(tasks.len())));
        self.shares.give_back(pool.capacity);
        pool.left -= 1;
        if pool.left == 0 {
            self.pools.remove(index);
        }
        if let Some(spot) = spot {
            self.tally.shift(spot, -1);
            let service = &world.services[self.service];
            if let Some((host, task)) = spot.host().zip(service.task(number)) {
                self.free[host] = self.free[host].plus(service.revision_of(task).needs);
            }
            for pool in &mut self.pools {
                if let Ok(site) = pool.sites.binary_search_by_key(&Some(spot), |site| site.0) {
                    pool.rank_site(site, &self.tally, &self.free);
                }
            }
        }
        Some((number, best.map(|best| best.key)))
    }

    /// How every remaining candidate stands before the next pick.
    pub fn survey(&self, world: &World) -> Survey {
        let service = &world.services[self.service];
        let next = self.next_pool();
        let mut rows = Vec::new();
        for (index, pool) in self.pools.iter().enumerate() {
            for task in pool.sites.iter().flat_map(|site| &site.1).filter_map(|&number| service.task(number)) {
                let free = free_on(task.spot, &self.free);
                rows.push(Row {
                    spot: task.spot,
                    task: Some((task.number, task.condition)),
                    free,
                    key: task.spot.map_or(Key::default(), |spot| self.tally.key(spot, free)),
                    verdict: if Some(index) == next { Verdict::Tied } else { Verdict::Spared },
                });
            }
        }
        let rules = if self.by_rules { service.spec.rules.clone() } else { Vec::new() };
        let mut survey = Survey { rules, needs: Resources::default(), rows };
        survey.apply_rules(u32::max);
        survey
    }
}

impl Pool {
    fn rank_site(&mut self, site: usize, tally: &Tally, free: &[Resources]) {
        self.ranking.remove(site);
        if let (Some(spot), [_, ..]) = (self.sites[site].0, &self.sites[site].1[..]) {
            self.ranking.insert(site, spot, tally.own(spot, free_on(Some(spot), free)), tally);
        }
    }
}

fn free_on(spot: Option<Spot>, free: &[Resources]) -> Resources {
    spot.and_then(Spot::host).map_or(Resources::default(), |host| free[host])
}
