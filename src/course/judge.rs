//! Judges an answer on its runs: every trial, under every seed.

use super::goal::Watch;
use super::{Answer, Exercise, Goal, Miss};
use crate::phrase::Phrase;
use crate::timeline::KeepGoing;
use crate::{say, text};
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// Why it was not run.
    pub refusal: Option<Phrase>,
    pub outcomes: Vec<Outcome>,
    /// On the training cluster: the mean percent above the best, and whether that is close enough.
    pub gap: Option<(f64, bool)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub trial: usize,
    pub goal: Goal,
    /// Under the first seed that failed.
    pub miss: Option<Miss>,
    pub failed_seeds: u32,
}

impl Verdict {
    fn refused(refusal: Phrase) -> Self {
        Self { refusal: Some(refusal), ..Self::default() }
    }

    pub fn passed(&self) -> bool {
        self.refusal.is_none() && self.first_miss().is_none() && self.gap.is_none_or(|gap| gap.1)
    }

    pub fn first_miss(&self) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.miss.is_some())
    }
}

/// A verdict in the making. It works in slices, so that a page stays alive.
pub struct Judging {
    exercise: Rc<Exercise>,
    answer: Answer,
    verdict: Verdict,
    runs_done: usize,
    watch: Option<Watch>,
}

impl Judging {
    pub fn new(exercise: Rc<Exercise>, answer: Answer) -> Self {
        let outcomes = |trial| {
            let goals = exercise.goals_of(&answer, trial).into_iter();
            goals.map(move |goal| Outcome { trial, goal, miss: None, failed_seeds: 0 })
        };
        let verdict = match exercise.admit(&answer) {
            Ok(()) => {
                Verdict { outcomes: (0..exercise.trial_count()).flat_map(outcomes).collect(), ..Verdict::default() }
            }
            Err(refusal) => Verdict::refused(refusal),
        };
        Self { exercise, answer, verdict, runs_done: 0, watch: None }
    }

    fn runs(&self) -> usize {
        self.exercise.trial_count() * self.exercise.seeds() as usize
    }

    pub fn percent(&self) -> usize {
        self.runs_done * 100 / self.runs()
    }

    /// `None` means that time ran out, and the next call carries on.
    pub fn work(&mut self, keep_going: KeepGoing) -> Option<Verdict> {
        while self.runs_done < self.runs() && self.verdict.refusal.is_none() {
            if let Some(puzzle) = &self.exercise.training {
                keep_going().then_some(())?;
                let gap = match self.exercise.gap(puzzle, &self.answer, self.runs_done as u32) {
                    Ok(gap) => self.verdict.gap.map_or(0.0, |gap| gap.0) + gap / self.runs() as f64,
                    Err(problem) => return Some(Verdict::refused(text::problem(&problem))),
                };
                self.verdict.gap = Some((gap, gap <= puzzle.within.into()));
                self.runs_done += 1;
                continue;
            }
            let seeds = self.exercise.seeds() as usize;
            let (trial, offset) = (self.runs_done / seeds, self.runs_done % seeds);
            let mut watch = match self.watch.take().map_or_else(|| self.start(trial, offset as u64), Ok) {
                Ok(watch) => watch,
                Err(refusal) => return Some(Verdict::refused(refusal)),
            };
            if !watch.work(keep_going) {
                self.watch = Some(watch);
                return None;
            }
            let outcomes = self.verdict.outcomes.iter_mut().filter(|outcome| outcome.trial == trial);
            for (outcome, miss) in outcomes.zip(watch.misses()) {
                outcome.miss = outcome.miss.or(miss);
                outcome.failed_seeds += u32::from(miss.is_some());
            }
            self.runs_done += 1;
        }
        Some(self.verdict.clone())
    }

    fn start(&self, trial: usize, offset: u64) -> Result<Watch, Phrase> {
        let seed = self.exercise.scenario.as_ref().map(|scenario| scenario.seed().wrapping_add(offset));
        let script = self.exercise.script(&self.answer, trial, seed).map_err(|problem| text::problem(&problem))?;
        Ok(Watch::new(Rc::new(script), self.exercise.goals_of(&self.answer, trial)))
    }
}

impl Exercise {
    pub fn judge(&self, answer: &Answer) -> Verdict {
        Judging::new(Rc::new(self.clone()), answer.clone()).work(&mut || true).unwrap_or_default()
    }

    /// The answers that show an exercise to be sound, each with whether it must pass and what to say if it does not.
    pub fn proofs(&self) -> Vec<(Answer, bool, Phrase)> {
        let solution = self.solution.clone().unwrap_or_default();
        let others = (1..=self.options.len() as u32).filter(|&option| Some(option) != solution.option);
        let other = |n| (Answer { option: Some(n), ..solution.clone() }, false, say!("proof.option", n = n));
        let unsolved = if self.solution.is_some() { say!("proof.unsolved") } else { say!("proof.no_solution") };
        let mut proofs = vec![(Answer::default(), false, say!("proof.trivial")), (solution.clone(), true, unsolved)];
        proofs.extend(others.map(other));
        proofs
    }
}
