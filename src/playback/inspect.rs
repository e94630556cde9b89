//! What is selected, and the decisions behind it.

use super::Session;
use crate::picture::Subject;
use crate::say;
use crate::scenario::Seconds;
use crate::scheduler::Question;
use crate::text::why::{self, Answer};
use crate::text::{Narration, about, traffic};
use crate::timeline::{Decision, Frame, Phase, Position};
use crate::world::{Activity, Deed, Entry, Event, ServiceEvent, Task, Worker, World};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Subject(Subject),
    Event(ServiceEvent),
    /// A line of the workers' log.
    Log(Entry),
}

/// Of the tasks that one event starts or stops, this many get an answer of their own.
const MOST_EXPLAINED: usize = 3;

/// A pass to replay: its second, its service and what to ask of it.
type Ask = (Seconds, usize, Option<Question>);

/// The decisions behind the selection, kept until it needs others.
#[derive(Default)]
pub(super) struct Inspection {
    asked: (usize, Vec<Ask>),
    decisions: Vec<Rc<Decision>>,
}

fn asks_of_task(task: &Task) -> Vec<Ask> {
    let placed = (task.placed_at.unwrap_or(task.created_at), task.service(), Some(Question::Placement(task.number)));
    let chosen = task.stopping_at.filter(|_| task.stop_reason.is_some_and(|reason| reason.is_planned()));
    chosen.map(|at| (at, task.service(), Some(Question::Victim(task.number)))).into_iter().chain([placed]).collect()
}

/// The task that a log line is about, if the world wrote the line rather than a pass.
fn task_of_event<'a>(world: &'a World, entry: &ServiceEvent) -> Option<&'a Task> {
    match entry.event {
        Event::TargetUnhealthy { task, .. } | Event::ContainerUnhealthy(task) => world.task(entry.service, task),
        Event::Registered(_) => {
            let tasks = world.services.get(entry.service)?.tasks.iter().chain(world.history.tasks.iter().rev());
            let started = entry.at + world.timings.activating();
            tasks
                .filter(|task| task.service() == entry.service && task.created_at <= entry.at)
                .min_by_key(|task| task.started_at.unwrap_or(started).abs_diff(started))
        }
        _ => None,
    }
}

/// The last exhaustion, while no worker of the service is left for the watchdog to look at.
fn exhaustion(frame: &Frame, service: usize) -> Option<&Entry> {
    let world = frame.world();
    let is_frozen = |worker: &Worker| worker.activity == Activity::Frozen;
    let workers = &world.services.get(service)?.crew.workers;
    if frame.pass.is_some() || workers.is_empty() || !workers.iter().all(is_frozen) {
        return None;
    }
    let on_its_host = |entry: &&Entry| matches!(entry.deed, Deed::Exhausted { host, .. } if host == workers[0].host);
    world.history.log.iter().rev().find(on_its_host)
}

fn asks(world: &World, service: usize, selection: &Selection) -> Vec<Ask> {
    match selection {
        Selection::Subject(Subject::Task(service, number)) => {
            world.task(*service, *number).map(asks_of_task).unwrap_or_default()
        }
        Selection::Subject(Subject::Host(_)) => {
            let newest = world
                .services
                .get(service)
                .and_then(|service| world.task(service.tasks.first()?.service(), service.launched));
            newest.map(asks_of_task).and_then(|mut asks| asks.pop()).into_iter().collect()
        }
        Selection::Subject(_) | Selection::Log(_) => Vec::new(),
        Selection::Event(entry) => {
            let ask = |question: Question| (entry.at, entry.service, Some(question));
            let question = match &entry.event {
                Event::TargetUnhealthy { .. } | Event::ContainerUnhealthy(_) | Event::Registered(_) => {
                    return Vec::new();
                }
                Event::Started { first, count, .. } => {
                    return (*first..first + count).take(MOST_EXPLAINED).map(Question::Placement).map(ask).collect();
                }
                Event::StoppedRunning(tasks) => {
                    return tasks.iter().copied().take(MOST_EXPLAINED).map(Question::Victim).map(ask).collect();
                }
                Event::RebalanceStarted { task, .. } => Some(Question::Placement(*task)),
                Event::Unplaceable(_) | Event::CapacityUnavailable | Event::RebalanceUnplaceable { .. } => {
                    Some(Question::NoPlace)
                }
                _ => None,
            };
            vec![(entry.at, entry.service, question)]
        }
    }
}

impl Session {
    pub(super) fn select(&mut self, lane: usize, selection: Selection) {
        if let Selection::Subject(Subject::Task(service, _)) = selection {
            self.service = service;
        }
        let selection = Some((lane, selection));
        self.selection = if self.selection == selection { None } else { selection };
    }

    /// The selection with its frame, unless what was selected does not exist at this moment.
    pub fn selected(&self) -> Option<(&Frame, &Selection)> {
        let (lane, selection) = self.selection.as_ref()?;
        let frame = self.lanes.get(*lane)?.frame.as_ref()?;
        let world = frame.world();
        let exists = match *selection {
            Selection::Subject(Subject::Task(service, number)) => {
                world.services.get(service).is_some_and(|each| number <= each.launched)
            }
            Selection::Subject(Subject::Host(host)) => host < world.hosts.len(),
            Selection::Subject(Subject::Zone(zone)) => zone < world.zones.len(),
            Selection::Subject(Subject::FAILURES) => self.service < world.services.len(),
            Selection::Subject(Subject::Caption(_)) => false,
            Selection::Log(ref entry) => {
                world.history.log.iter().rev().take_while(|each| each.at >= entry.at).any(|each| each == entry)
            }
            Selection::Event(ref entry) => {
                world.history.events.iter().rev().take_while(|each| each.at >= entry.at).any(|each| each == entry)
            }
        };
        exists.then_some((frame, selection))
    }

    /// The lane that [`Session::answers`] speaks of.
    pub fn answered_lane(&self) -> usize {
        self.selected().and(self.selection.as_ref()).map_or(0, |selection| selection.0)
    }

    /// Replays some passes, unless they are the ones that were replayed last.
    fn inspect(&self, frame: &Frame, asks: Vec<Ask>) -> Vec<Rc<Decision>> {
        let lane = self.answered_lane();
        let asked = (lane, asks);
        let timeline = &self.lanes[lane].timeline;
        let is_current = Rc::ptr_eq(frame.run.script(), timeline.script());
        if is_current && asked != self.inspection.borrow().asked {
            let replay = |&(second, service, question): &Ask| {
                timeline.decision(Position { second, part: frame.run.part_of(service) }, question)
            };
            let decisions = asked.1.iter().filter_map(replay).map(Rc::new).collect();
            self.inspection.replace(Inspection { asked, decisions });
        }
        self.inspection.borrow().decisions.clone()
    }

    /// The decision to mirror on a lane's stage: the one that [`Session::answers`] last gave, or that of the moment.
    pub fn decision(&self, lane: usize) -> Option<Rc<Decision>> {
        let inspection = self.inspection.borrow();
        let selected = inspection.decisions.first().filter(|_| inspection.asked.0 == lane && self.selected().is_some());
        selected.or(self.staging.decision(lane)).or(self.lanes[lane].frame.as_ref()?.decision.as_ref()).cloned()
    }

    /// Why the selection is as it is. With none: why the loop does what it does, or nothing.
    pub fn answers(&self) -> Vec<Answer> {
        let Some((frame, selection)) = self.selected() else {
            return self.frame().and_then(|frame| self.answer_of_moment(frame)).into_iter().collect();
        };
        let world = frame.world();
        let scenario = frame.run.script().scenario();
        let (about, pinned) = match *selection {
            Selection::Subject(Subject::Task(service, number)) => {
                (world.task(service, number).map(|task| why::task(world, scenario, task)), None)
            }
            Selection::Subject(Subject::Host(host)) => (Some(why::host(world, host)), Some(host)),
            Selection::Subject(Subject::FAILURES) => {
                (Some(Answer { title: say!("users.why"), narration: self.why_requests_failed(), table: None }), None)
            }
            Selection::Subject(Subject::Zone(zone)) => {
                let title = say!("stage.zone", name = &world.zones[zone].name);
                (Some(Answer { title, narration: about::zone(world, zone), table: None }), None)
            }
            Selection::Subject(_) => (self.answer_of_moment(frame), None),
            Selection::Log(ref entry) => (self.answer_of_entry(frame, entry), None),
            Selection::Event(ref entry) => {
                (task_of_event(world, entry).map(|task| why::task(world, scenario, task)), None)
            }
        };
        let decisions = self.inspect(frame, asks(world, self.service, selection));
        about.into_iter().chain(decisions.iter().map(|each| why::decision(world, scenario, each, pinned))).collect()
    }

    /// Of the followed service's latest failures, in the lane that was asked about.
    pub fn why_requests_failed(&self) -> Narration {
        let lane = &self.lanes[self.answered_lane()];
        let latest = lane.timeline.failures(self.service).iter().rfind(|failure| failure.from <= self.moment.second());
        let why = lane.frame.as_ref().zip(latest).map(|(frame, it)| traffic::why(&frame.run, self.service, it.cause));
        why.unwrap_or_else(|| Narration { sentences: vec![say!("users.all_served")], rules: Vec::new() })
    }

    /// A restart or a skip is explained by replaying the look that chose it.
    fn answer_of_entry(&self, frame: &Frame, entry: &Entry) -> Option<Answer> {
        let world = frame.world();
        let scenario = frame.run.script().scenario();
        if !matches!(entry.deed, Deed::RestartBegan { .. } | Deed::Skipped { .. }) {
            return Some(why::deed(world, scenario, entry));
        }
        let look = self.lanes[self.selection.as_ref()?.0].timeline.look(entry.at, entry.service)?;
        Some(why::look(world, scenario, &look, Some(entry.task)))
    }

    fn answer_of_moment(&self, frame: &Frame) -> Option<Answer> {
        if let Some(entry) = exhaustion(frame, self.service) {
            return self.answer_of_entry(frame, entry);
        }
        if let Some(look) = frame.look_of(self.service).filter(|_| frame.decision.is_none()) {
            return Some(match frame.phase_of(self.service) {
                Some(phase) if phase < Phase::Act => why::look_so_far(frame.world(), look, phase),
                _ => why::look(frame.world(), frame.run.script().scenario(), look, None),
            });
        }
        match self.staging.decision(0).or(frame.decision.as_ref()).filter(|decision| decision.question.is_some()) {
            Some(decision) => Some(why::decision(frame.world(), frame.run.script().scenario(), decision, None)),
            None => self.answer_of_waiting(frame),
        }
    }

    fn answer_of_waiting(&self, frame: &Frame) -> Option<Answer> {
        let world = frame.world();
        let mut answer = why::inaction(frame, self.service)?;
        if let Some(throttle) = frame.run.scheduler.throttle(world, self.service).filter(|it| it.by_placement) {
            for last in self.inspect(frame, vec![(throttle.since, self.service, Some(Question::NoPlace))]) {
                why::add_last_try(&mut answer, world, frame.run.script().scenario(), &last);
            }
        }
        Some(answer)
    }
}
