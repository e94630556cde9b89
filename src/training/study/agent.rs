//! Trains an agent, and measures it and the rules on episodes that training never saw.

use crate::training::agent::{Agent, Episode, Load, Rule, Score, Senses, Trainer};
use serde::{Deserialize, Serialize};

/// The learning curve is drawn from this many of the test episodes. It is only watched, and steers nothing.
pub const WATCHED_EPISODES: usize = 20;
const UPDATES_PER_POINT: u32 = 10;

pub struct TestSet(Vec<Episode>);

/// Quality delays on the watched episodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LearningCurve {
    pub rules: Vec<(Rule, f64)>,
    /// The agent's, after so many updates.
    pub points: Vec<(u32, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Training {
    pub agent: Agent,
    pub curve: LearningCurve,
    pub score: Score,
    pub rules: Vec<(Rule, Score)>,
}

impl TestSet {
    pub fn new(load: Load, episodes: u32) -> Self {
        Self((0..episodes).map(|index| Episode::unseen(index, load)).collect())
    }

    pub fn rule(&self, rule: Rule) -> Score {
        Score::over(&self.0, |jobs| rule.share(jobs))
    }

    pub fn agent(&self, agent: &Agent) -> Score {
        Score::over(&self.0, |jobs| agent.share(jobs))
    }
}

pub fn train(seed: u32, senses: Senses, updates: u32) -> Agent {
    let mut trainer = Trainer::new(seed, senses);
    (0..updates).for_each(|_| trainer.update());
    trainer.agent
}

/// Trains the same agent as [`train`], and shows `watch` the learning curve as it grows. Then tests it on `episodes`.
pub fn train_watched(
    seed: u32,
    senses: Senses,
    updates: u32,
    episodes: u32,
    watch: &dyn Fn(&LearningCurve),
) -> Training {
    let (watched, mut trainer) = (TestSet::new(Load::Usual, WATCHED_EPISODES as u32), Trainer::new(seed, senses));
    let rules = Rule::MAIN.map(|rule| (rule, watched.rule(rule).quality_delay)).into();
    let mut curve = LearningCurve { rules, points: Vec::new() };
    for done in 0..=updates {
        // Most is learned in the first few updates.
        if done < UPDATES_PER_POINT || done.is_multiple_of(UPDATES_PER_POINT) || done == updates {
            curve.points.push((done, watched.agent(&trainer.agent).quality_delay));
            watch(&curve);
        }
        if done < updates {
            trainer.update();
        }
    }
    let tests = TestSet::new(Load::Usual, episodes);
    let rules = Rule::MAIN.map(|rule| (rule, tests.rule(rule))).into();
    Training { score: tests.agent(&trainer.agent), agent: trainer.agent, curve, rules }
}
