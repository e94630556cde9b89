//! Whether a lesson makes sense, before anybody tries it.

use super::validate::{each, id, prose};
use super::{Check, Lesson, Question, Step, effort, limits, packing, walk};
use crate::figure::validate::{Checked, at_most, field, in_range, require, within};
use crate::phrase::Arg;
use crate::playback::{Fault, Session};
use crate::scenario::{Path, Problem, Scenario};
use crate::{say, training};

fn one_of(name: &str, known: &[&str], path: &Path) -> Checked {
    let list = || Arg::list(known.iter().copied());
    require(known.contains(&name), path, || say!("train.problem.unknown", name = name, known = list()))
}

fn prose_if_any(text: &str, path: &Path) -> Checked {
    if text.is_empty() { Ok(()) } else { prose(text, path) }
}

impl Lesson {
    pub(super) fn validate(&self) -> Checked {
        id(&self.id, &field("id"))?;
        prose(&self.title, &field("title"))?;
        prose_if_any(&self.summary, &field("summary"))?;
        require(!self.steps.is_empty(), &field("steps"), || say!("problem.empty_list"))?;
        each(&self.steps, &field("steps"), |step, path| {
            let first = self.steps.iter().find(|other| other.id == step.id).expect("the step itself is one");
            require(std::ptr::eq(first, step), &path.field("id"), || say!("problem.duplicate_name", name = &step.id))?;
            step.validate(path)
        })
    }

    /// Opens every figure. A page skips this for the built-in lessons, which the tests cover.
    pub(super) fn validate_runs(&self) -> Checked {
        let mut work = 0;
        for (index, step) in self.steps.iter().enumerate() {
            let path = field("steps").item(index).field("figure");
            let Some(session) = step.figure.session() else { continue };
            work += step.work(&session.map_err(|problem| within(&path, problem))?);
            effort::admit(work).map_err(|cause| path.problem(cause))?;
        }
        Ok(())
    }
}

impl Step {
    fn validate(&self, path: &Path) -> Checked {
        id(&self.id, &path.field("id"))?;
        prose(&self.title, &path.field("title"))?;
        prose(&self.text, &path.field("text"))?;
        prose_if_any(&self.why, &path.field("why"))?;
        self.question.iter().try_for_each(|question| question.validate(&path.field("question")))?;
        let checks = path.field("checks");
        each(&self.checks, &checks, |check, path| prose(&check.text, &path.field("text")))?;
        if let Some(run) = &self.figure.run {
            let script = run.script().map_err(|problem| within(&path.field("figure"), problem))?;
            return each(&self.checks, &checks, |check, path| check.validate(script.scenario(), path));
        }
        let Some(known) = self.milestones(&path.field("figure"))? else {
            return require(self.checks.is_empty(), &checks, || say!("invalid.no_figure"));
        };
        each(&self.checks, &checks, |check, path| {
            one_of(check.milestone.as_deref().unwrap_or_default(), known, &path.field("milestone"))
        })
    }

    /// Validates a figure that has no run, and gives the milestones that it can report.
    fn milestones(&self, path: &Path) -> Result<Option<&'static [&'static str]>, Problem> {
        if let Some(packing) = &self.figure.packing {
            let path = path.field("packing");
            in_range(packing.capacity, 1, packing::LARGEST_CAPACITY, &path.field("capacity"))?;
            in_range(packing.tasks.len() as u32, 1, packing::MOST_TASKS, &path.field("tasks"))?;
            each(&packing.tasks, &path.field("tasks"), |&size, path| in_range(size, 1, packing.capacity, path))?;
            return Ok(Some(&packing::MILESTONES));
        }
        let Some(name) = &self.figure.training else { return Ok(None) };
        one_of(name, &training::FIGURES.map(|(name, _)| name), &path.field("training"))?;
        Ok(training::milestones(name))
    }

    fn work(&self, session: &Session) -> u64 {
        let goals = self.checks.iter().map(|check| check.when.len()).sum();
        let seconds = walk::last_awaited(session);
        session.lanes.iter().map(|lane| effort::of_run(lane.timeline.script(), seconds, goals)).sum()
    }
}

impl Question {
    fn validate(&self, path: &Path) -> Checked {
        prose(&self.text, &path.field("text"))?;
        require(self.options.len() > 1, &path.field("options"), || say!("invalid.question"))?;
        each(&self.options, &path.field("options"), |option, path| prose(option, path))?;
        require(self.answer > 0, &path.field("answer"), || say!("invalid.no_right_option"))?;
        in_range(self.answer, 1, self.options.len() as u32, &path.field("answer"))
    }
}

impl Check {
    /// Of a figure that has a run.
    fn validate(&self, scenario: &Scenario, path: &Path) -> Checked {
        let buttons: Vec<&str> = ["step", "play"].into_iter().chain(Fault::ALL.iter().map(|it| it.word())).collect();
        self.press.iter().try_for_each(|press| one_of(press, &buttons, &path.field("press")))?;
        self.phase.iter().try_for_each(|it| one_of(it, &["observe", "diff", "act"], &path.field("phase")))?;
        require(self.milestone.is_none(), &path.field("milestone"), || say!("invalid.milestone"))?;
        if !self.actions.is_empty() {
            prose(self.label.as_deref().unwrap_or_default(), &path.field("label"))?;
        }
        at_most(self.actions.len(), limits::ITEMS, &path.field("actions"))?;
        let waits = self.watches() || self.fault().is_some() || !self.actions.is_empty();
        require(waits, path, || say!("invalid.check"))?;
        each(&self.when, &path.field("when"), |goal, path| goal.validate_of_a_moment(scenario, path))
    }
}
