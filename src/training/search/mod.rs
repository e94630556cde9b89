//! The ways to choose a placement. Each is handed only the [`Cluster`](super::cluster::Cluster), and a search also a
//! way to probe, so that none can read what is hidden.

mod annealing;
mod bayesian;
mod exhaustive;
pub mod features;
mod probing;
pub mod rules;

pub use exhaustive::each_placement;
pub use probing::{OPENING_PROBES, Probe};

use super::cluster::{Placement, Setup, World};
use super::draws::Draws;
use super::stats::{lowest, percent_above};
use super::surrogate::Acquisition::{ExpectedImprovement, LowerConfidenceBound};
use crate::scenario::Problem;
use crate::scenario::read::choice;
use bayesian::{Model, Optimiser};
use probing::Prober;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;

choice! {
    #[derive(Deserialize)]
    pub enum Method {
        Random = "random",
        Spread = "spread",
        Binpack = "binpack",
        Optimus = "optimus",
        WhiteBoxGreedy = "white-box-greedy",
        WhiteBoxAnnealing = "white-box-annealing",
        RandomSearch = "random-search",
        HillClimbing = "hill-climbing",
        GpEi = "gp-ei",
        GpLcb = "gp-lcb",
        RfEi = "rf-ei",
        RfLcb = "rf-lcb",
        GpEiRaw = "gp-ei-raw",
        GpEiHalf = "gp-ei-half",
        HybridHillClimbing = "hybrid-hill-climbing",
        Hybrid = "hybrid",
    }
}

/// What a method goes by.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Kind {
    Rule,
    WhiteBox,
    Search,
}

impl Method {
    pub const ALL: [Self; 16] = [
        Self::Random,
        Self::Spread,
        Self::Binpack,
        Self::Optimus,
        Self::WhiteBoxGreedy,
        Self::WhiteBoxAnnealing,
        Self::RandomSearch,
        Self::HillClimbing,
        Self::GpEi,
        Self::GpLcb,
        Self::RfEi,
        Self::RfLcb,
        Self::GpEiRaw,
        Self::GpEiHalf,
        Self::HybridHillClimbing,
        Self::Hybrid,
    ];
    /// Each surrogate with each acquisition.
    pub const COMBINATIONS: [Self; 4] = [Self::GpEi, Self::GpLcb, Self::RfEi, Self::RfLcb];

    pub fn kind(self) -> Kind {
        match self {
            Self::Random | Self::Spread | Self::Binpack | Self::Optimus => Kind::Rule,
            Self::WhiteBoxGreedy | Self::WhiteBoxAnnealing => Kind::WhiteBox,
            _ => Kind::Search,
        }
    }
}

/// What a method came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub method: Method,
    pub placement: Placement,
    /// The true sum of completion times, in seconds.
    pub total: f64,
    /// Empty but for a search.
    pub probes: Vec<Probe>,
}

/// The index of the probe that measured lowest: a search's answer, if it stopped there.
pub fn incumbent(probes: &[Probe]) -> Option<usize> {
    lowest(0..probes.len(), |&index| probes[index].measured)
}

/// One world, with the results that several methods share.
pub struct Lab {
    pub setup: Setup,
    pub world: World,
    annealed: OnceCell<Vec<Placement>>,
    reference: OnceCell<Placement>,
}

impl Lab {
    pub fn new(setup: Setup) -> Result<Self, Problem> {
        Ok(Self { world: setup.build()?, setup, annealed: OnceCell::new(), reference: OnceCell::new() })
    }

    /// The best placement known, found with everything hidden in view. On the tiny cluster it is the optimum.
    pub fn reference(&self) -> &Placement {
        self.reference.get_or_init(|| {
            if self.setup.is_tiny() {
                exhaustive::optimum(&self.world)
            } else {
                annealing::reference(&self.world, &mut Draws::new(self.setup.seed, "reference"))
            }
        })
    }

    pub fn reference_total(&self) -> f64 {
        self.world.total(self.reference())
    }

    /// By how many per cent a placement's true total is above the reference's.
    pub fn gap(&self, placement: &Placement) -> f64 {
        percent_above(self.world.total(placement), self.reference_total())
    }

    fn annealed(&self) -> &[Placement] {
        let draws = || Draws::new(self.setup.seed, "annealing");
        self.annealed.get_or_init(|| annealing::white_box_runs(&self.world.cluster, &mut draws()))
    }

    /// `on_probe` is told of each probe as it is made.
    pub fn run(&self, method: Method, on_probe: &dyn Fn(usize)) -> Outcome {
        let cluster = &self.world.cluster;
        let probes = if method.kind() == Kind::Search { self.search(method, on_probe) } else { Vec::new() };
        let placement = match method {
            Method::Random => Some(rules::random(cluster, &mut Draws::new(self.setup.seed, "optimiser"))),
            Method::Spread => Some(rules::spread(cluster)),
            Method::Binpack => Some(rules::binpack(cluster)),
            Method::Optimus => Some(rules::optimus(cluster)),
            Method::WhiteBoxGreedy => Some(rules::white_box_greedy(cluster)),
            Method::WhiteBoxAnnealing => lowest(self.annealed(), |each| cluster.predicted_total(each)).cloned(),
            _ => incumbent(&probes).map(|index| probes[index].placement.clone()),
        };
        let placement = placement.unwrap_or_else(|| rules::binpack(cluster));
        Outcome { method, total: self.world.total(&placement), placement, probes }
    }

    /// Every search draws from the same streams, so all meet the same noise and most share their opening probes.
    fn search(&self, method: Method, on_probe: &dyn Fn(usize)) -> Vec<Probe> {
        let (cluster, draws) = (&self.world.cluster, &mut Draws::new(self.setup.seed, "optimiser"));
        let budget = self.setup.budget() / if method == Method::GpEiHalf { 2 } else { 1 };
        let mut prober = Prober::new(&self.world, self.setup.seed, budget, on_probe);
        match method {
            Method::Hybrid | Method::HybridHillClimbing => {
                self.annealed().iter().for_each(|placement| prober.probe(placement.clone(), None));
            }
            Method::RandomSearch => prober.sample(cluster, budget, draws),
            _ => prober.sample(cluster, OPENING_PROBES, draws),
        }
        let (model, acquisition) = match method {
            Method::GpEi | Method::GpEiHalf => (Model::Process, ExpectedImprovement),
            Method::GpLcb => (Model::Process, LowerConfidenceBound),
            Method::RfEi => (Model::Forest, ExpectedImprovement),
            Method::RfLcb => (Model::Forest, LowerConfidenceBound),
            Method::GpEiRaw => (Model::RawProcess, ExpectedImprovement),
            Method::Hybrid => (Model::CorrectedWhiteBox, ExpectedImprovement),
            _ => return prober.climb(cluster, draws),
        };
        let mut optimiser = Optimiser::new(cluster, model, acquisition, prober.made());
        prober.finish(|made| optimiser.suggest(made, draws))
    }
}
