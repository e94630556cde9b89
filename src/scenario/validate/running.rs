//! The tasks that are running at second 0.

use super::{Checked, Checker, at_most, range, require, unknown};
use crate::say;
use crate::scenario::{InitialTasks, Instance, Path, TaskDefinition, limits};
use litemap::LiteMap;

/// What an instance has left for tasks.
#[derive(Clone)]
pub(crate) struct Room {
    /// CPU, memory, GPUs and network interfaces.
    amounts: [u32; 4],
    taken: Vec<u32>,
}

impl Room {
    pub fn of(instance: &Instance) -> Self {
        let amounts = [instance.cpu(), instance.memory(), instance.gpu(), instance.task_enis().unwrap_or(u32::MAX)];
        Self { amounts, taken: [instance.reserved_ports(), &crate::scenario::SYSTEM_PORTS].concat() }
    }

    /// Takes the room of as many tasks as fit, and gives how many did.
    pub fn take_up_to(&mut self, count: u32, task: &TaskDefinition) -> u32 {
        (0..count.min(limits::TASKS_PER_SERVICE)).take_while(|_| self.take(task)).count() as u32
    }

    fn take(&mut self, task: &TaskDefinition) -> bool {
        let needs = [task.cpu(), task.memory(), task.gpu.unwrap_or(0), task.is_awsvpc().into()];
        let sockets = task.sockets();
        let fits = self.amounts.iter().zip(needs).all(|(&left, need)| need <= left)
            && (sockets.is_empty() || self.taken.len() + sockets.len() <= crate::scenario::MAX_RESERVED_PORTS)
            && !sockets.iter().any(|socket| self.taken.contains(socket));
        if fits {
            self.amounts.iter_mut().zip(needs).for_each(|(left, need)| *left -= need);
            self.taken.extend(sockets);
        }
        fits
    }
}

impl Checker<'_> {
    /// To be called before the actions, which may add instances and services that are not there yet.
    pub(super) fn initial_tasks(&mut self, root: &Path) -> Checked {
        let scenario = self.scenario;
        at_most(scenario.initial_tasks.len(), limits::INITIAL_ENTRIES, root, "initialTasks")?;
        let mut rooms = LiteMap::<String, Room>::new();
        for (index, tasks) in scenario.initial_tasks.iter().enumerate() {
            let path = &root.field("initialTasks").item(index);
            range(tasks.count, 1, limits::TASKS_PER_SERVICE, path, "count")?;
            self.seat(tasks, &mut rooms, path)?;
            let tracked = self.services.get_mut(&tasks.service).expect("seating found the service");
            tracked.initial += tasks.count();
            range(Some(tracked.initial), 1, 2 * limits::TASKS_PER_SERVICE, path, "count")?;
        }
        Ok(())
    }

    fn seat(&self, tasks: &InitialTasks, rooms: &mut LiteMap<String, Room>, path: &Path) -> Checked {
        let service = self.service(&tasks.service, path, "service")?;
        let definition = self.definition(tasks.task_definition.as_ref().unwrap_or(&service.task_definition), path)?;
        let is_placed = tasks.instance.is_some() != service.is_fargate()
            && tasks.instance.as_ref().and(tasks.zone.as_ref()).is_none();
        require(is_placed, path, "instance", || say!("problem.initial_place"))?;
        let Some(id) = &tasks.instance else {
            return tasks.zone.as_ref().map_or(Ok(()), |zone| self.zone(zone, path));
        };
        if !rooms.contains_key(id) {
            let declared = if self.instances.contains_key(id) { self.scenario.declaration_of(id) } else { None };
            let missing = || unknown(say!("kind.instance"), id, self.instances.keys(), path.field("instance"));
            rooms.insert(id.clone(), Room::of(declared.ok_or_else(missing)?));
        }
        let room = rooms.get_mut(id).expect("it was just added");
        let fits = room.take_up_to(tasks.count(), definition) == tasks.count();
        require(fits, path, "instance", || say!("problem.initial_room", instance = id))
    }
}

impl crate::scenario::Scenario {
    /// What declares an instance that is there at second 0.
    fn declaration_of(&self, id: &str) -> Option<&Instance> {
        let numbered = id.rsplit_once('-').and_then(|(prefix, number)| Some((prefix, number.parse::<u32>().ok()?)));
        let is_among = |instance: &Instance, count: u32| {
            numbered.is_some_and(|(prefix, number)| prefix == instance.id && number <= count)
        };
        let declares = |each: &&Instance| if each.count() == 1 { each.id == id } else { is_among(each, each.count()) };
        let launched = || self.capacity_providers.iter().find(|each| is_among(&each.instance, each.initial_size()));
        self.instances.iter().find(declares).or_else(|| Some(&launched()?.instance))
    }
}
