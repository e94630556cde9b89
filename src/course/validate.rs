//! Whether an exercise makes sense, before anybody tries it.

use super::answering::apply;
use super::{Answer, Exercise, FAULTS, Goal, Kind, Measure, Setting, When, limits};
use crate::figure::validate::{Checked, field, in_range, require};
pub(super) use crate::figure::validate::{at_most, within};
use crate::phrase::Arg;
use crate::say;
use crate::scenario::{Path, Problem, Scenario};

const LONGEST_QUOTE: usize = 200;

pub(super) fn prose(text: &str, path: &Path) -> Checked {
    let limit = limits::TEXT_CHARACTERS;
    require(!text.trim().is_empty(), path, || say!("invalid.blank"))?;
    require(text.chars().count() <= limit, path, || say!("problem.long_text", limit = limit))
}

pub(super) fn each<T>(items: &[T], path: &Path, check: impl Fn(&T, &Path) -> Checked) -> Checked {
    at_most(items.len(), limits::ITEMS, path)?;
    items.iter().enumerate().try_for_each(|(index, item)| check(item, &path.item(index)))
}

pub(super) fn id(id: &str, path: &Path) -> Checked {
    let is_name = |c: char| c.is_alphanumeric() || "-_".contains(c);
    let is_valid = (1..=limits::ID_CHARACTERS).contains(&id.chars().count()) && id.chars().all(is_name);
    require(is_valid, path, || say!("invalid.id"))
}

impl Exercise {
    pub(super) fn validate(&self) -> Checked {
        id(&self.id, &field("id"))?;
        prose(&self.title, &field("title"))?;
        prose(&self.brief, &field("brief"))?;
        self.explanation.iter().try_for_each(|text| prose(text, &field("explanation")))?;
        each(&self.hints, &field("hints"), |hint, path| prose(hint, path))?;
        in_range(self.seeds(), 1, limits::SEEDS, &field("seeds"))?;
        at_most(self.trials.len(), limits::TRIALS, &field("trials"))?;
        if self.training.is_some() {
            return self.validate_puzzle();
        }
        require(self.scenario.is_some(), &Path::default(), || say!("problem.missing", field = "scenario"))?;
        self.validate_changes()?;
        self.variants().try_for_each(|(trial, option)| self.validate_run(trial, option))
    }

    /// The goals that start too early to be met, and the changes whose paths lead nowhere. The exercise opens all the same.
    pub fn warnings(&self) -> Vec<Problem> {
        let mut warnings = self.early_goals();
        for (trial, option) in self.variants().filter(|_| self.scenario.is_some()) {
            let of_option = option.map(|index| (field("options").item(index), &self.options[index].set));
            let of_trial = self.trials.get(trial).map(|it| (field("trials").item(trial), &it.set));
            let mut root = self.start();
            for (owner, set) in of_option.into_iter().chain(of_trial) {
                for pointer in set.iter().flat_map(|set| apply(&mut root, set)) {
                    let pointer = String::from_iter(pointer.chars().take(LONGEST_QUOTE));
                    let warning = owner.field("set").problem(say!("invalid.set", pointer = pointer));
                    if warnings.len() < limits::ITEMS && !warnings.contains(&warning) {
                        warnings.push(warning);
                    }
                }
            }
        }
        warnings
    }

    fn early_goals(&self) -> Vec<Problem> {
        let Some(scenario) = &self.scenario else { return Vec::new() };
        let of_trials = self.trials.iter().enumerate().map(|(index, it)| (field("trials").item(index), &it.goals));
        let mut warnings = Vec::new();
        for (owner, goals) in [(Path::default(), &self.goals)].into_iter().chain(of_trials) {
            let early = goals.iter().enumerate().filter(|(_, goal)| goal.needs_tasks_at_second_0(scenario));
            warnings.extend(early.map(|(index, _)| owner.field("goals").item(index).problem(say!("invalid.early"))));
        }
        warnings
    }

    /// Each trial's index, alone and with each option's.
    fn variants(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        let options = || [None].into_iter().chain((0..self.options.len()).map(Some));
        (0..self.trial_count()).flat_map(move |trial| options().map(move |option| (trial, option)))
    }

    fn validate_puzzle(&self) -> Checked {
        let is_alone = self.scenario.is_none() && self.moves.is_none();
        let is_alone = is_alone && self.settings.is_empty() && self.goals.is_empty() && self.trials.is_empty();
        require(is_alone, &field("training"), || say!("invalid.training"))?;
        each(&self.options, &field("options"), |option, path| {
            prose(&option.text, &path.field("text"))?;
            require(option.method.is_some() && option.goals.is_empty(), path, || say!("invalid.method"))
        })
    }

    fn validate_changes(&self) -> Checked {
        match self.kind {
            Kind::Predict | Kind::Cause => {
                require(self.options.len() > 1, &field("options"), || say!("invalid.options"))
            }
            Kind::Fix => require(!self.settings.is_empty(), &field("settings"), || say!("problem.empty_list")),
            Kind::Break => {
                require(self.moves.is_some() || !self.settings.is_empty(), &field("moves"), || say!("invalid.moves"))
            }
        }?;
        each(&self.options, &field("options"), |option, path| prose(&option.text, &path.field("text")))?;
        each(&self.settings, &field("settings"), |setting, path| self.validate_setting(setting, path))?;
        let Some(moves) = &self.moves else { return Ok(()) };
        in_range(moves.most, 1, limits::ITEMS as u32, &field("moves.most"))?;
        require(!moves.faults.is_empty(), &field("moves.faults"), || say!("problem.empty_list"))?;
        each(&moves.faults, &field("moves.faults"), |fault, path| {
            require(FAULTS.contains(&fault.as_str()), path, || say!("answer.fault", known = Arg::list(FAULTS)))
        })
    }

    fn validate_setting(&self, setting: &Setting, path: &Path) -> Checked {
        let pointer = &setting.path;
        let (least, most) = setting.range();
        prose(&setting.label, &path.field("label"))?;
        let exists = pointer.starts_with('/') && self.start().pointer(pointer).is_some();
        require(exists, &path.field("path"), || say!("invalid.pointer", pointer = pointer))?;
        let is_only = self.settings.iter().filter(|other| other.path == *pointer).count() == 1;
        require(is_only, &path.field("path"), || say!("problem.duplicate_name", name = pointer))?;
        at_most(setting.values.len(), limits::ITEMS, &path.field("values"))?;
        require(!setting.values.is_empty() || setting.max.is_some(), path, || say!("invalid.setting"))?;
        in_range(least, 0, most, &path.field("min"))
    }

    /// A trial must run, as it is and under each option, and have something to judge.
    fn validate_run(&self, index: usize, option: Option<usize>) -> Checked {
        let answer = Answer { option: option.map(|option| option as u32 + 1), ..Answer::default() };
        let trial = self.trials.get(index);
        let trial_path = field("trials").item(index);
        let chosen = self.chosen(&answer);
        let option_path = field("options").item(option.unwrap_or(0));
        trial.into_iter().try_for_each(|trial| prose(&trial.title, &trial_path.field("title")))?;

        let script = self.script(&answer, index, None).map_err(|problem| match option {
            None if index == 0 => problem,
            None => within(&trial_path, problem),
            Some(_) => within(&option_path, problem),
        })?;

        let check = |goal: &Goal, path: &Path| goal.validate(script.scenario(), path);
        each(&self.goals, &field("goals"), check)?;
        trial.into_iter().try_for_each(|it| each(&it.goals, &trial_path.field("goals"), check))?;
        chosen.into_iter().try_for_each(|it| each(&it.goals, &option_path.field("goals"), check))?;
        let awaits_a_pick = chosen.is_none() && !self.options.is_empty();
        let blamed = if self.kind == Kind::Predict { option_path.field("goals") } else { field("goals") };
        require(awaits_a_pick || !self.goals_of(&answer, index).is_empty(), &blamed, || say!("problem.empty_list"))
    }
}

impl Goal {
    fn needs_tasks_at_second_0(&self, scenario: &Scenario) -> bool {
        let needs_tasks = match self.measure {
            Measure::Healthy | Measure::Running => self.at_least.is_some_and(|least| least > 0),
            Measure::Missing => self.at_most == Some(0),
            _ => false,
        };
        let (from, _) = self.span(scenario);
        needs_tasks && from == 0 && self.when() == When::Always
    }

    fn validate(&self, scenario: &Scenario, path: &Path) -> Checked {
        self.validate_bounds(path)?;
        self.text.iter().try_for_each(|text| prose(text, &path.field("text")))?;
        let (from, to) = self.span(scenario);
        in_range(to, 0, scenario.until(), &path.field("to"))?;
        in_range(from, 0, to, &path.field("from"))?;
        self.validate_service(scenario, path)
    }
}
