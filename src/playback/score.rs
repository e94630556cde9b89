//! A comparison's scoreboard.

use super::{Change, Lane, Session};
use crate::figure::Column;
use crate::phrase::{Arg, Phrase};
use crate::report::ClusterReport;
use crate::say;
use crate::scenario::{Action, Seconds};
use crate::timeline::{Frame, Moment, Part, Phase, Sample, Score};
use crate::world::{RolloutState, Service, Task};

const OF_TASKS: [Column; 9] = [
    Column::FailedRequests,
    Column::FewestHealthy,
    Column::Recovery,
    Column::Launches,
    Column::InstancesUsed,
    Column::ZoneSkew,
    Column::InstanceHours,
    Column::Cost,
    Column::Deployment,
];
const OF_JOBS: [Column; 5] =
    [Column::JobsSucceeded, Column::JobsFailed, Column::Restarts, Column::CooldownSkips, Column::Exhaustions];
const OF_RELEASES: [Column; 3] = [Column::FailedRequests, Column::TimeToUndo, Column::MostTasks];

pub(crate) struct Scoreboard {
    /// Over the sides' names.
    pub corner: Phrase,
    pub headings: Vec<Phrase>,
    pub rows: Vec<Row>,
}

pub(crate) struct Row {
    pub name: Phrase,
    /// Each with whether it is the best of its column.
    pub cells: Vec<(Phrase, bool)>,
}

/// One figure of one side.
struct Cell {
    words: Phrase,
    badness: u64,
    /// False for a saving that comes of being down.
    competes: bool,
}

impl Cell {
    fn new(words: Phrase, badness: u64) -> Self {
        Self { words, badness, competes: true }
    }

    fn fewer_is_better(n: u64) -> Self {
        Self::new(say!("just", it = n), n)
    }

    fn more_is_better(n: u32) -> Self {
        Self::new(say!("just", it = n), (u32::MAX - n).into())
    }

    /// Neither more nor fewer of these is better in itself.
    fn neutral(n: u32) -> Self {
        Self::new(say!("just", it = n), 0)
    }

    fn blank() -> Self {
        Self { words: say!("why.blank"), badness: 0, competes: false }
    }

    fn is_best_of(&self, column: &[Cell]) -> bool {
        let is_beaten = column.iter().any(|other| other.competes && other.badness < self.badness);
        self.competes && !is_beaten && column.iter().any(|other| other.badness > self.badness)
    }
}

fn heading(column: Column) -> Phrase {
    match column {
        Column::FailedRequests => say!("score.failed_requests"),
        Column::FewestHealthy => say!("score.fewest"),
        Column::Recovery => say!("score.recovery"),
        Column::Launches => say!("score.launches"),
        Column::InstancesUsed => say!("score.hosts"),
        Column::ZoneSkew => say!("score.skew"),
        Column::InstanceHours => say!("score.hours"),
        Column::Cost => say!("score.cost"),
        Column::Deployment => say!("score.deployment"),
        Column::JobsSucceeded => say!("score.jobs_done"),
        Column::JobsFailed => say!("score.jobs_failed"),
        Column::Restarts => say!("score.restarts"),
        Column::CooldownSkips => say!("score.skips"),
        Column::Exhaustions => say!("score.exhausted"),
        Column::TimeToUndo => say!("score.undo"),
        Column::MostTasks => say!("score.most_tasks"),
    }
}

/// One lane, as it is scored.
struct Side<'a> {
    frame: &'a Frame,
    index: usize,
    service: &'a Service,
    score: Score,
    /// The score as the picture has it, even in the middle of a second.
    at_present: Score,
}

impl Side<'_> {
    /// Nothing where the side has no such figure.
    fn cell(&self, column: Column, sides: &[Side]) -> Option<Cell> {
        let score = self.score;
        let tally = self.service.crew.tally;
        let world = self.frame.world();
        let saving = |cell: Cell| Cell { competes: sides.iter().all(|other| self.can_be_thriftier(other)), ..cell };
        let amount = |value: f64| {
            let (badness, text) = ClusterReport::in_hundredths(value);
            saving(Cell::new(say!("just", it = text), badness))
        };
        Some(match column {
            Column::FailedRequests => Cell::fewer_is_better(self.frame.run.traffic(self.index)?.failed()),
            Column::FewestHealthy => {
                score.fewest_healthy.map_or(Cell::new(say!("why.blank"), u32::MAX.into()), Cell::more_is_better)
            }
            Column::Recovery => self.recovery(),
            Column::Launches => saving(Cell::fewer_is_better(score.now.launched.into())),
            Column::InstancesUsed => {
                // Those with a task of any service but a daemon, since only the others could be switched off.
                let used = world.hosts.iter().filter(|host| !host.is_terminated() && !host.is_empty(&world.services));
                saving(Cell::fewer_is_better(used.count() as u64))
            }
            Column::ZoneSkew => saving(Cell::fewer_is_better(score.now.skew.into())),
            Column::InstanceHours => amount(ClusterReport::new(world).instance_hours),
            Column::Cost => amount(ClusterReport::new(world).cost?),
            Column::Deployment => self.deployment(),
            Column::JobsSucceeded => Cell::more_is_better(tally.succeeded),
            Column::JobsFailed => Cell::fewer_is_better(tally.failed.into()),
            Column::Restarts => Cell::neutral(tally.restarts),
            Column::CooldownSkips => Cell::neutral(tally.cooldown_skips),
            Column::Exhaustions => Cell::fewer_is_better(tally.exhaustions.into()),
            Column::TimeToUndo => self.time_to_undo()?,
            Column::MostTasks => Cell::fewer_is_better(self.service.most_tasks.into()),
        })
    }

    fn can_be_thriftier(&self, other: &Side) -> bool {
        self.at_present.can_be_thriftier(&other.at_present) && self.deployment().badness <= other.deployment().badness
    }

    fn recovery(&self) -> Cell {
        let time = Arg::Duration(self.score.recovery);
        let words = match self.score.recovery {
            _ if self.score.recovering => say!("score.recovering", time = time),
            0 => say!("why.blank"),
            _ => say!("just", it = time),
        };
        Cell::new(words, self.score.recovery.into())
    }

    /// From the start of a rollback until no request can reach the revision that it undoes.
    fn time_to_undo(&self) -> Option<Cell> {
        let world = self.frame.world();
        let release = self.service.release.filter(|release| release.green != self.service.primary)?;
        let began = release.failed_at?;
        let filed = world.history.tasks.iter().rev().take_while(|task| task.stopped_at >= Some(began));
        let is_undone = |task: &&Task| task.service() == self.index && task.deployment() == release.green;
        let stops: Option<Vec<Seconds>> =
            filed.chain(&self.service.tasks).filter(is_undone).map(|task| task.stopping_at).collect();
        let has_swung_back = release.moves_traffic && self.service.deployments[release.green].withdrawn;
        let ended =
            if has_swung_back { Some(began) } else { stops.map(|stops| stops.into_iter().fold(began, Seconds::max)) };
        let seconds = ended.unwrap_or(world.now) - began;
        let time = Arg::Duration(seconds);
        let words = if ended.is_some() { say!("just", it = time) } else { say!("score.recovering", time = time) };
        Some(Cell::new(words, seconds.into()))
    }

    /// How the latest deployment stands.
    fn deployment(&self) -> Cell {
        match self.service.current().rollout {
            RolloutState::Completed => Cell::new(say!("score.completed"), 0),
            RolloutState::Failed => Cell::new(say!("score.failed"), 1),
            _ => Cell::new(say!("score.in_progress"), 1),
        }
    }
}

impl Session {
    /// The service that a score and a plot are of.
    pub(super) fn scored_service(&self) -> usize {
        self.compared_service().unwrap_or(self.service)
    }

    /// A series has whole seconds, and must not give away what a pass has yet to do.
    pub(crate) fn last_finished_second(&self) -> Seconds {
        let Moment { position, phase } = self.moment();
        let is_unfinished = position.part == Part::World || phase < Phase::Act;
        position.second.saturating_sub(is_unfinished.into())
    }

    fn side<'a>(&self, lane: &'a Lane) -> Option<Side<'a>> {
        let frame = lane.frame.as_ref()?;
        let index = self.scored_service();
        let score = lane.timeline.series(index).map(|series| series.score(self.last_finished_second()));
        let score = score.unwrap_or_default();
        let service = frame.world().services.get(index)?;
        Some(Side { frame, index, service, score, at_present: Score { now: Sample::of(&frame.run, index), ..score } })
    }

    /// The author's, or else those that say something of this scenario.
    fn columns(&self, sides: &[Side]) -> Vec<Column> {
        if let Some(figure) = self.figure().filter(|figure| !figure.score.is_empty()) {
            return figure.score.clone();
        }
        if self.comparison().is_some_and(|comparison| comparison.change == Change::Deployment) {
            return OF_RELEASES.to_vec();
        }
        if sides.iter().any(|side| side.service.spec.jobs.is_some()) {
            return OF_JOBS.to_vec();
        }
        let any_side_has = |column: Column| sides.iter().any(|side| side.cell(column, sides).is_some());
        let deploys = |action: &Action| action.effect.released_to().is_some();
        let applies = |&column: &Column| match column {
            Column::InstanceHours => !self.scenario().capacity_providers.is_empty() || any_side_has(Column::Cost),
            Column::Deployment => self.scenario().actions.iter().any(deploys),
            _ => any_side_has(column),
        };
        OF_TASKS.into_iter().filter(applies).collect()
    }

    /// Nothing unless it is comparing, and every side is on show.
    pub(crate) fn scoreboard(&self) -> Option<Scoreboard> {
        let corner = say!("score.so_far", service = &self.comparison()?.service);
        let sides: Vec<Side> = self.lanes.iter().map(|lane| self.side(lane)).collect::<Option<_>>()?;
        let columns = self.columns(&sides);
        let cells_of = |&column: &Column| -> Vec<Cell> {
            sides.iter().map(|side| side.cell(column, &sides).unwrap_or_else(Cell::blank)).collect()
        };
        let cells: Vec<Vec<Cell>> = columns.iter().map(cells_of).collect();
        let row = |(lane, name): (usize, Phrase)| Row {
            name,
            cells: cells.iter().map(|column| (column[lane].words.clone(), column[lane].is_best_of(column))).collect(),
        };
        let rows = self.side_names().into_iter().enumerate().map(row).collect();
        Some(Scoreboard { corner, headings: columns.into_iter().map(heading).collect(), rows })
    }
}
