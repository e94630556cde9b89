//! The agent: it hands out the GPUs one at a time, each to a job that its network scores highly.

use super::episode::Seen;
use super::job::{Encoding, GPUS, Job, MOST_GPUS_PER_JOB};
use super::network::{Layer, Network, Pass, STEADY_INPUTS};
use crate::scenario::read::choice;
use crate::training::stats::{deviation, lowest, mean};
use serde::{Deserialize, Serialize};

/// Keeps the exponential of a score finite and above zero.
const LARGEST_SCORE: f64 = 300.0;

choice! {
    /// What the agent is told of a job.
    #[derive(Default, Deserialize)]
    pub enum Senses {
        #[default]
        Encoding = "encoding",
        /// Also what one more GPU would gain, which is all that the best rule goes by.
        Hint = "hint",
        /// Neither the seven numbers nor the normalised performance.
        Blind = "blind",
    }
}

impl Senses {
    pub const ALL: [Self; 3] = [Self::Encoding, Self::Hint, Self::Blind];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agent {
    pub network: Network,
    pub senses: Senses,
    /// The mean and deviation of each of the seven numbers, over the training jobs.
    norms: [(f64, f64); 7],
}

/// One job's standing as a slot's GPUs are handed out.
struct Claim {
    steady: [f64; STEADY_INPUTS],
    prepared: Layer,
    /// A pass for each number of GPUs that it has had, with that score's factor in the choices' log probability.
    passes: Vec<(Pass, f64)>,
}

/// The seven numbers, on scales that a network can use.
fn rescaled(encoding: &Encoding) -> [f64; 7] {
    let mut numbers = encoding.numbers();
    numbers[0] = libm::log(numbers[0] / encoding.iterations_per_epoch + 1e-7);
    numbers[3..].iter_mut().for_each(|theta| *theta = libm::log(*theta + 0.01));
    numbers
}

impl Agent {
    pub fn new(network: Network, senses: Senses, training_jobs: &[Job]) -> Self {
        let all = Vec::from_iter(training_jobs.iter().map(|job| rescaled(&job.encoding)));
        let norms = std::array::from_fn(|index| {
            let column = Vec::from_iter(all.iter().map(|numbers| numbers[index]));
            (mean(&column), deviation(&column).max(1e-9))
        });
        Self { network, senses, norms }
    }

    fn claim(&self, job: &Seen, active: usize) -> Claim {
        let mut steady = [0.0; STEADY_INPUTS];
        if self.senses != Senses::Blind {
            for ((input, number), (centre, spread)) in steady.iter_mut().zip(rescaled(job.encoding)).zip(self.norms) {
                *input = ((number - centre) / spread).clamp(-3.0, 3.0);
            }
            steady[7] = 2.0 * job.quality_after(0) - 1.0;
        }
        steady[8] = libm::log(1.0 + job.epochs * job.encoding.iterations_per_epoch / 1000.0) - 1.5;
        steady[9] = active as f64 / 8.0 - 1.0;
        Claim { steady, prepared: self.network.prepare(&steady), passes: Vec::with_capacity(4) }
    }

    /// Scores the job's claim to one GPU more than it has, and gives its odds.
    fn bid(&self, job: &Seen, claim: &mut Claim, gpus: u8) -> f64 {
        if gpus == MOST_GPUS_PER_JOB {
            return 0.0;
        }
        let hint = if self.senses == Senses::Hint { (libm::log(job.gain(gpus).max(1e-4)) + 5.0) / 2.0 } else { 0.0 };
        let pass = self.network.score(&claim.prepared, [2.0 * libm::log(1.0 + f64::from(gpus)) - 1.0, hint]);
        claim.passes.push((pass, 0.0));
        libm::exp(pass.score.clamp(-LARGEST_SCORE, LARGEST_SCORE))
    }

    fn hand_out(&self, jobs: &[Seen], mut choose: impl FnMut(&[f64]) -> usize) -> (Vec<u8>, Vec<Claim>) {
        let mut claims = Vec::from_iter(jobs.iter().map(|job| self.claim(job, jobs.len())));
        let mut odds = Vec::from_iter(jobs.iter().zip(&mut claims).map(|(job, claim)| self.bid(job, claim, 0)));
        let mut shares = vec![0; jobs.len()];
        for _ in 0..usize::from(GPUS).min(jobs.len() * usize::from(MOST_GPUS_PER_JOB)) {
            let (chosen, scale) = (choose(&odds), 1.0 / odds.iter().sum::<f64>());
            for (index, claim) in claims.iter_mut().enumerate() {
                if let Some((_, factor)) = claim.passes.last_mut() {
                    *factor += f64::from(index == chosen) - odds[index] * scale;
                }
            }
            shares[chosen] += 1;
            odds[chosen] = self.bid(&jobs[chosen], &mut claims[chosen], shares[chosen]);
        }
        (shares, claims)
    }

    /// Gives each GPU to the highest score.
    pub fn share(&self, jobs: &[Seen]) -> Vec<u8> {
        self.hand_out(jobs, |odds| lowest(0..odds.len(), |&index| -odds[index]).unwrap_or(0)).0
    }

    /// Lets `choose` pick each GPU's job from the softmax's odds, and also gives the gradient of the log probability
    /// of all its choices.
    pub fn explore(&self, jobs: &[Seen], choose: impl FnMut(&[f64]) -> usize) -> (Vec<u8>, Network) {
        let ((shares, claims), mut gradient) = (self.hand_out(jobs, choose), Network::zero());
        claims.iter().for_each(|claim| self.network.add_gradient(&claim.steady, &claim.passes, &mut gradient));
        (shares, gradient)
    }
}
