//! One service's numbers over time, for the chart and the scoreboard.

use super::Simulation;
use crate::scenario::Seconds;

/// All the services of a run keep about this many samples together, and each between these bounds.
const SAMPLE_BUDGET: usize = 200_000;
const FEWEST_SAMPLES: usize = 40;
const MOST_SAMPLES: usize = 2000;

/// The truth at the end of a second. It holds until the next sample.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    pub at: Seconds,
    pub desired: u32,
    pub floor: u32,
    pub ceiling: u32,
    pub running: u32,
    pub healthy: u32,
    pub launched: u32,
    pub hosts_used: u32,
    /// The fullest zone's tasks less the emptiest's.
    pub skew: u32,
    /// The start and the end of the pause in force.
    pub throttle: Option<(Seconds, Seconds)>,
}

#[derive(Clone, Debug, Default)]
pub struct Series(Vec<Sample>);

/// How a service has fared, counted from when it first had all its tasks healthy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub fewest_healthy: Option<u32>,
    /// The longest stretch under the desired count.
    pub recovery: Seconds,
    pub recovering: bool,
    pub now: Sample,
}

impl Score {
    /// Whether fewer launches, instances or skew than the `other` side's would be a merit. A side that is serving less
    /// saves them only by being down.
    pub fn can_be_thriftier(&self, other: &Self) -> bool {
        self.now.healthy > 0 && self.now.healthy >= other.now.healthy.min(self.now.desired)
    }
}

impl Sample {
    pub fn of(run: &Simulation, index: usize) -> Self {
        let (world, service) = (&run.world, &run.world.services[index]);
        let mut zones = vec![0u32; world.zones.len()];
        let mut used = vec![false; world.hosts.len()];
        for spot in service.tasks.iter().filter(|task| task.stopping_at.is_none()).filter_map(|task| task.spot) {
            zones[spot.zone()] += 1;
            spot.host().inspect(|&host| used[host] = true);
        }

        let open = || world.open_zones(None).map(|zone| zones[zone]);
        Self {
            at: world.now,
            desired: service.desired,
            floor: service.spec.floor(service.desired),
            ceiling: service.spec.ceiling(service.desired),
            running: service.running_count(),
            healthy: service.count(|task| task.is_serving()),
            launched: service.launched,
            hosts_used: used.iter().filter(|&&used| used).count() as u32,
            skew: open().max().unwrap_or(0) - open().min().unwrap_or(0),
            throttle: run.scheduler.throttle(world, index).map(|throttle| (throttle.since, throttle.until)),
        }
    }
}

impl Series {
    pub fn samples(&self) -> &[Sample] {
        &self.0
    }

    pub(super) fn record(&mut self, sample: Sample, services: usize) {
        if self.0.last().is_none_or(|last| Sample { at: sample.at, ..*last } != sample) {
            self.0.push(sample);
        }
        if self.0.len() > (SAMPLE_BUDGET / services).clamp(FEWEST_SAMPLES, MOST_SAMPLES) {
            // Of every four, the worst and the best survive, so that no dip and no recovery is lost.
            let extremes = |four: &[Sample]| {
                let pair = [four.iter().min_by_key(|each| each.healthy), four.iter().max_by_key(|each| each.healthy)];
                let kept = four.iter().filter(move |each| pair.contains(&Some(*each)));
                kept.copied().collect::<Vec<_>>()
            };
            self.0.pop();
            self.0 = self.0.chunks(4).flat_map(extremes).chain([sample]).collect();
        }
    }

    pub(super) fn cut_after(&mut self, second: Option<Seconds>) {
        self.0.retain(|sample| Some(sample.at) <= second);
    }

    pub fn score(&self, now: Seconds) -> Score {
        let past = &self.0[..self.0.partition_point(|sample| sample.at <= now)];
        let mut score = Score { now: past.last().copied().unwrap_or_default(), ..Score::default() };
        let mut short_since = None;
        for sample in past.iter().skip_while(|sample| sample.healthy < sample.desired) {
            score.fewest_healthy = Some(sample.healthy.min(score.fewest_healthy.unwrap_or(u32::MAX)));
            score.recovery = score.recovery.max(short_since.map_or(0, |since| sample.at - since));
            short_since = (sample.healthy < sample.desired).then(|| short_since.unwrap_or(sample.at));
        }
        score.recovery = score.recovery.max(short_since.map_or(0, |since| now - since));
        score.recovering = short_since.is_some();
        score
    }
}
