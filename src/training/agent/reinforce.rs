//! REINFORCE: play the same arrivals several times, and lean toward the choices of the plays that went better.

use super::episode::{Episode, Load, MOST_SLOTS};
use super::job::Job;
use super::network::{Network, WEIGHTS};
use super::policy::{Agent, Senses};
use crate::training::draws::Draws;
use crate::training::stats::deviation;

pub const UPDATES: u32 = 500;
const TRAINING_JOBS: usize = 400;
const PLAYS: usize = 8;
/// Without it, every policy that finishes its jobs would earn the same.
const DISCOUNT: f64 = 0.9;
const LEARNING_RATE: f64 = 0.02;
/// How slowly Adam forgets the gradient, and its square.
const MEMORY: [f64; 2] = [0.9, 0.999];

pub struct Trainer {
    pub agent: Agent,
    jobs: Vec<Job>,
    arrivals: Draws,
    choices: Draws,
    moments: Vec<[f64; 2]>,
    updates: u32,
}

impl Trainer {
    pub fn new(seed: u32, senses: Senses) -> Self {
        let mut draws = Draws::new(seed, "training jobs");
        let jobs = Vec::from_iter((0..TRAINING_JOBS).map(|_| Job::draw(&mut draws)));
        Self {
            agent: Agent::new(Network::random(&mut Draws::new(seed, "weights")), senses, &jobs),
            jobs,
            arrivals: Draws::new(seed, "arrivals"),
            choices: Draws::new(seed, "choices"),
            moments: vec![[0.0; 2]; WEIGHTS],
            updates: 0,
        }
    }

    pub fn update(&mut self) {
        let episode =
            Episode::draw(Load::Usual, &mut self.arrivals, |draws| self.jobs[draws.below(self.jobs.len())].clone());
        let (returns, gradients): (Vec<_>, Vec<_>) = (0..PLAYS).map(|_| self.play(&episode)).unzip();
        let baseline: [f64; MOST_SLOTS] =
            std::array::from_fn(|slot| returns.iter().map(|play| play[slot]).sum::<f64>() / PLAYS as f64);
        let advantages = Vec::from_iter(returns.iter().flat_map(|play| play.iter().zip(&baseline).map(|(a, b)| a - b)));
        let scale = 1.0 / (deviation(&advantages) + 1e-8);
        let mut ascent = Network::zero();
        for (advantages, gradients) in advantages.chunks(MOST_SLOTS).zip(gradients) {
            for (advantage, gradient) in advantages.iter().zip(gradients) {
                ascent.0.iter_mut().zip(gradient.0).for_each(|(sum, part)| *sum += advantage * scale * part);
            }
        }
        self.adam(&ascent);
    }

    /// For each slot, the discounted return from there on, and the gradient of its choices' log probability.
    fn play(&mut self, episode: &Episode) -> ([f64; MOST_SLOTS], Vec<Network>) {
        let mut gradients = Vec::new();
        let play = episode.play(|jobs| {
            let (shares, gradient) = self.agent.explore(jobs, |odds| self.choices.weighted(odds.iter().copied()));
            gradients.push(gradient);
            shares
        });
        let (mut returns, mut later) = ([0.0; MOST_SLOTS], 0.0);
        for (index, slot) in play.slots.iter().enumerate().rev() {
            later = slot.reward + DISCOUNT * later;
            returns[index] = later;
        }
        (returns, gradients)
    }

    fn adam(&mut self, ascent: &Network) {
        self.updates += 1;
        let warmed = MEMORY.map(|memory| 1.0 - libm::pow(memory, self.updates.into()));
        for ((weight, [first, second]), slope) in self.agent.network.0.iter_mut().zip(&mut self.moments).zip(&ascent.0)
        {
            *first = MEMORY[0] * *first + (1.0 - MEMORY[0]) * slope;
            *second = MEMORY[1] * *second + (1.0 - MEMORY[1]) * slope * slope;
            *weight += LEARNING_RATE * (*first / warmed[0]) / ((*second / warmed[1]).sqrt() + 1e-8);
        }
    }
}
