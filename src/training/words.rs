//! The names of things, for the page and the tables alike.

use super::agent::{Rule, Senses};
use super::cluster::{Pattern, WorldName};
use super::curve::Family;
use super::search::Method;
use crate::phrase::Phrase;
use crate::say;

pub trait Named: Copy + serde::Serialize {
    fn name(self) -> Phrase;

    /// The word that stands for it in a file, a link or JSON.
    fn id(self) -> String {
        serde_json::to_value(self).ok().and_then(|value| value.as_str().map(String::from)).unwrap_or_default()
    }
}

impl Named for Method {
    fn name(self) -> Phrase {
        match self {
            Self::Random => say!("train.method.random"),
            Self::Spread => say!("train.method.spread"),
            Self::Binpack => say!("train.method.binpack"),
            Self::Optimus => say!("train.method.optimus"),
            Self::WhiteBoxGreedy => say!("train.method.greedy"),
            Self::WhiteBoxAnnealing => say!("train.method.annealing"),
            Self::RandomSearch => say!("train.method.random_search"),
            Self::HillClimbing => say!("train.method.climbing"),
            Self::GpEi => say!("train.method.gp_ei"),
            Self::GpLcb => say!("train.method.gp_lcb"),
            Self::RfEi => say!("train.method.rf_ei"),
            Self::RfLcb => say!("train.method.rf_lcb"),
            Self::GpEiRaw => say!("train.method.raw"),
            Self::GpEiHalf => say!("train.method.half"),
            Self::HybridHillClimbing => say!("train.method.hybrid_climbing"),
            Self::Hybrid => say!("train.method.hybrid"),
        }
    }
}

impl Named for WorldName {
    fn name(self) -> Phrase {
        match self {
            Self::Exact => say!("train.world.exact"),
            Self::Default => say!("train.world.default"),
            Self::Harsh => say!("train.world.harsh"),
        }
    }
}

impl Named for Pattern {
    fn name(self) -> Phrase {
        match self {
            Self::OneToMany => say!("train.pattern.one_to_many"),
            Self::Ring => say!("train.pattern.ring"),
            Self::Tree => say!("train.pattern.tree"),
            Self::Butterfly => say!("train.pattern.butterfly"),
            Self::Hierarchical => say!("train.pattern.hierarchical"),
        }
    }
}

impl Named for Family {
    fn name(self) -> Phrase {
        match self {
            Self::Inverse => say!("train.family.inverse"),
            Self::PowerLaw => say!("train.family.power_law"),
            Self::Exponential => say!("train.family.exponential"),
        }
    }
}

impl Named for Rule {
    fn name(self) -> Phrase {
        match self {
            Self::Fifo => say!("train.rule.fifo"),
            Self::FairShare => say!("train.rule.fair"),
            Self::FairShareLeastTrained => say!("train.rule.fair_least"),
            Self::Optimus => say!("train.rule.optimus"),
            Self::Slaq => say!("train.rule.slaq"),
        }
    }
}

impl Named for Senses {
    fn name(self) -> Phrase {
        match self {
            Self::Encoding => say!("train.senses.encoding"),
            Self::Hint => say!("train.senses.hint"),
            Self::Blind => say!("train.senses.blind"),
        }
    }
}

/// A gap to the reference, with its sign. A method can come out just under a reference that is only the best known.
pub fn gap(percent: f64) -> String {
    let decimals = usize::from(percent < 99.95);
    format!("{}{:.decimals$}%", if percent <= -0.05 { "−" } else { "+" }, percent.abs())
}
