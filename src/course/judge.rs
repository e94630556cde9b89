//! Judges an answer on its runs: every trial, under every seed.

use super::goal::Watch;
use super::{Answer, Exercise, Goal, Miss, Puzzle, effort};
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
        self.refusal.is_none() && self.first_miss().is_none() && self.gap.is_none_or(|(_, is_close)| is_close)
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
    stops_at_a_miss: bool,
}

impl Judging {
    pub fn new(exercise: Rc<Exercise>, answer: Answer) -> Self {
        let verdict = match exercise.admit(&answer).and_then(|()| exercise.admit_work(&answer)) {
            Ok(()) => Verdict { outcomes: exercise.untried(&answer), ..Verdict::default() },
            Err(refusal) => Verdict::refused(refusal),
        };
        Self { exercise, answer, verdict, runs_done: 0, watch: None, stops_at_a_miss: false }
    }

    /// Stops at the first miss, for a caller that only asks whether the answer passes.
    pub(super) fn until_a_miss(self) -> Self {
        Self { stops_at_a_miss: true, ..self }
    }

    fn is_decided(&self) -> bool {
        let has_missed = self.stops_at_a_miss && self.verdict.first_miss().is_some();
        self.runs_done == self.runs() || self.verdict.refusal.is_some() || has_missed
    }

    fn runs(&self) -> usize {
        self.exercise.trial_count() * self.exercise.seeds() as usize
    }

    pub fn percent(&self) -> usize {
        self.runs_done * 100 / self.runs()
    }

    /// `None` means that time ran out, and the next call carries on.
    pub fn work(&mut self, keep_going: KeepGoing) -> Option<Verdict> {
        while !self.is_decided() {
            let exercise = self.exercise.clone();
            let finished = match &exercise.training {
                Some(puzzle) => self.place(puzzle, keep_going),
                None => self.simulate(keep_going),
            };
            match finished {
                Ok(true) => self.runs_done += 1,
                Ok(false) => return None,
                Err(refusal) => self.verdict = Verdict::refused(refusal),
            }
        }
        Some(self.verdict.clone())
    }

    /// Adds the next cluster to the mean gap, if there is time to start on it.
    fn place(&mut self, puzzle: &Puzzle, keep_going: KeepGoing) -> Result<bool, Phrase> {
        if !keep_going() {
            return Ok(false);
        }
        let method = self.exercise.chosen(&self.answer).and_then(|option| option.method);
        let gap = puzzle.gap(method, &self.answer, self.runs_done as u32).map_err(|it| text::problem(&it))?;
        let mean = self.verdict.gap.map_or(0.0, |(so_far, _)| so_far) + gap / self.runs() as f64;
        self.verdict.gap = Some((mean, mean <= puzzle.within.into()));
        Ok(true)
    }

    /// Gives whether the next run came to its end.
    fn simulate(&mut self, keep_going: KeepGoing) -> Result<bool, Phrase> {
        let seeds = self.exercise.seeds() as usize;
        let trial = self.runs_done / seeds;
        let offset = self.runs_done % seeds;
        let mut watch = self.watch.take().map_or_else(|| self.start(trial, offset as u64), Ok)?;
        if !watch.work(keep_going) {
            self.watch = Some(watch);
            return Ok(false);
        }
        let outcomes = self.verdict.outcomes.iter_mut().filter(|outcome| outcome.trial == trial);
        for (outcome, miss) in outcomes.zip(watch.misses()) {
            outcome.miss = outcome.miss.or(miss);
            outcome.failed_seeds += u32::from(miss.is_some());
        }
        Ok(true)
    }

    fn start(&self, trial: usize, offset: u64) -> Result<Watch, Phrase> {
        let script = self.exercise.reseeded(&self.answer, trial, |seed| seed.wrapping_add(offset));
        let script = script.map_err(|problem| text::problem(&problem))?;
        let goals = self.exercise.goals_of(&self.answer, trial);
        // A setting can shorten the run, and a goal that is never looked at would pass.
        let latest = goals.iter().filter(|goal| goal.to.is_none()).filter_map(|goal| goal.from).max().unwrap_or(0);
        if latest > script.scenario().until() {
            return Err(say!("answer.short", second = latest));
        }
        Ok(Watch::new(Rc::new(script), goals))
    }
}

impl Exercise {
    /// Refuses an answer whose runs would together take too long. One that cannot run at all is refused when it is run.
    pub(crate) fn admit_work(&self, answer: &Answer) -> Result<(), Phrase> {
        let of_trial = |trial| {
            let script = self.script(answer, trial, None).ok()?;
            Some(effort::of_run(&script, script.scenario().until(), self.goals_of(answer, trial).len()))
        };
        let of_one_seed: u64 = (0..self.trial_count()).filter_map(of_trial).sum();
        effort::admit(of_one_seed * u64::from(self.seeds()))
    }

    /// Every goal of every trial, with no miss yet.
    pub fn untried(&self, answer: &Answer) -> Vec<Outcome> {
        let of_trial = |trial| {
            let goals = self.goals_of(answer, trial).into_iter();
            goals.map(move |goal| Outcome { trial, goal, miss: None, failed_seeds: 0 })
        };
        (0..self.trial_count()).flat_map(of_trial).collect()
    }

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
