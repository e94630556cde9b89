//! A random forest, whose doubt is the disagreement between its trees.

use super::Prediction;
use crate::training::draws::Draws;
use crate::training::stats::{deviation, mean, ranking};

const TREES: usize = 10;
const FEWEST_TO_SPLIT: f64 = 3.0;
/// Between values any closer, rounding could put the threshold on one of them and leave a side empty.
const SMALLEST_GAP: f64 = 1e-9;
const SMALLEST_GAIN: f64 = 1e-12;

pub struct Forest([Tree; TREES]);

enum Tree {
    Leaf(f64),
    Split { feature: usize, threshold: f64, sides: Box<[Tree; 2]> },
}

struct Grower<'a> {
    points: &'a [Vec<f64>],
    values: &'a [f64],
    /// For each feature, every point's index and value in ascending order. Sorted once, for all the trees.
    columns: Vec<Vec<(usize, f64)>>,
}

impl Forest {
    pub fn fit(points: &[Vec<f64>], values: &[f64], draws: &mut Draws) -> Self {
        let column = |feature: usize| {
            let entries = Vec::from_iter(points.iter().map(|point| point[feature]));
            ranking(&entries).into_iter().map(|index| (index, entries[index])).collect()
        };
        let grower = Grower { points, values, columns: (0..points.first().map_or(0, Vec::len)).map(column).collect() };
        Self(std::array::from_fn(|_| {
            let mut copies = vec![0.0; points.len()];
            (0..points.len()).for_each(|_| copies[draws.below(points.len())] += 1.0);
            grower.grow(&copies, draws)
        }))
    }

    pub fn predict(&self, queries: &[Vec<f64>]) -> Vec<Prediction> {
        let predict = |query: &Vec<f64>| {
            let votes = self.0.each_ref().map(|tree| tree.predict(query));
            Prediction { mean: mean(&votes), deviation: deviation(&votes) }
        };
        queries.iter().map(predict).collect()
    }
}

impl Tree {
    fn predict(&self, query: &[f64]) -> f64 {
        match self {
            Self::Leaf(value) => *value,
            Self::Split { feature, threshold, sides } => {
                sides[usize::from(query[*feature] > *threshold)].predict(query)
            }
        }
    }
}

impl Grower<'_> {
    /// `copies` says how many times each point is in this branch's sample.
    fn grow(&self, copies: &[f64], draws: &mut Draws) -> Tree {
        let count: f64 = copies.iter().sum();
        let centre = copies.iter().zip(self.values).map(|(copies, value)| copies * value).sum::<f64>() / count.max(1.0);
        let split = (count >= FEWEST_TO_SPLIT).then(|| self.best_split(copies, count, centre, draws));
        let Some((feature, threshold)) = split.flatten() else { return Tree::Leaf(centre) };
        let sides = [false, true].map(|above| {
            let kept = |(copies, point): (&f64, &Vec<f64>)| copies * f64::from((point[feature] > threshold) == above);
            self.grow(&Vec::from_iter(copies.iter().zip(self.points).map(kept)), draws)
        });
        Tree::Split { feature, threshold, sides: Box::new(sides) }
    }

    /// The feature and threshold that take most off the squared error, among a random five sixths of the features.
    fn best_split(&self, copies: &[f64], count: f64, centre: f64, draws: &mut Draws) -> Option<(usize, f64)> {
        let (mut best, mut best_gain) = (None, SMALLEST_GAIN);
        let members = Vec::from_iter((0..copies.len()).filter(|&index| copies[index] > 0.0));
        for feature in draws.shuffled(0..self.columns.len()).into_iter().take((self.columns.len() * 5).div_ceil(6)) {
            // Most features are the same throughout a small branch.
            if members.iter().all(|&index| self.points[index][feature] == self.points[members[0]][feature]) {
                continue;
            }
            let (mut below, mut excess, mut previous) = (0.0, 0.0, f64::INFINITY);
            for &(index, entry) in self.columns[feature].iter().filter(|&&(index, _)| copies[index] > 0.0) {
                if entry - previous > SMALLEST_GAP {
                    let gain = excess * excess * count / (below * (count - below));
                    if gain > best_gain {
                        (best, best_gain) = (Some((feature, 0.5 * (previous + entry))), gain);
                    }
                }
                below += copies[index];
                excess += copies[index] * (self.values[index] - centre);
                previous = entry;
            }
        }
        best
    }
}
