//! A placement as a person writes it, by the names of jobs and nodes.

use super::cluster::{Cluster, Placement, Setup};
use super::search::Lab;
use crate::phrase::Arg;
use crate::say;
use crate::scenario::read::record;
use crate::scenario::{Path, Problem};

record! {
    pub struct Layout {
        pub jobs: Vec<JobLayout>,
    }

    pub struct JobLayout {
        pub job: String,
        /// A node's id for each worker.
        pub workers: Vec<String>,
        /// The node of the parameter server, for a one-to-many job.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub server: Option<String>,
    }
}

fn find<'a>(name: &str, known: impl Iterator<Item = &'a String> + Clone, path: &Path) -> Result<usize, Problem> {
    let (name, position) = (name.trim(), |same: &dyn Fn(&str) -> bool| known.clone().position(|each| same(each)));
    let found = position(&|each| each == name).or_else(|| position(&|each| each.eq_ignore_ascii_case(name)));
    found.ok_or_else(|| {
        let name: String = name.chars().take(60).collect();
        path.problem(say!("train.problem.unknown", name = name, known = Arg::list(known.clone())))
    })
}

impl Layout {
    pub fn of(cluster: &Cluster, placement: &Placement) -> Self {
        let id = |node: usize| cluster.nodes[node].id.clone();
        let layout = |job: usize| JobLayout {
            job: cluster.jobs[job].name.clone(),
            workers: placement.worker_nodes(job).into_iter().map(id).collect(),
            server: placement.server(job).map(id),
        };
        Self { jobs: (0..cluster.jobs.len()).map(layout).collect() }
    }

    /// Refuses a layout that leaves something out or overfills a node. Paths start at `jobs`.
    pub fn placement(&self, cluster: &Cluster) -> Result<Placement, Problem> {
        let (list, mut placement) = (Path::default().field("jobs"), Placement::empty(cluster));
        for (index, entry) in self.jobs.iter().enumerate() {
            entry.place(cluster, &mut placement, &list.item(index))?;
        }
        match (0..cluster.jobs.len()).find(|&job| placement.hosts(job).next().is_none()) {
            Some(job) => Err(list.problem(say!("train.problem.unplaced", job = &cluster.jobs[job].name))),
            None => Ok(placement),
        }
    }

    /// By how many per cent its true total is above the reference's. On the tiny cluster that is the optimum.
    pub fn gap(&self, setup: &Setup) -> Result<f64, Problem> {
        let lab = Lab::new(setup.clone())?;
        Ok(lab.gap(&self.placement(&lab.world.cluster)?))
    }
}

impl JobLayout {
    fn place(&self, cluster: &Cluster, placement: &mut Placement, path: &Path) -> Result<(), Problem> {
        let job = find(&self.job, cluster.jobs.iter().map(|job| &job.name), &path.field("job"))?;
        let (spec, ids) = (&cluster.jobs[job], cluster.nodes.iter().map(|node| &node.id));
        if placement.hosts(job).next().is_some() {
            return Err(path.field("job").problem(say!("problem.duplicate_name", name = &spec.name)));
        }
        let (found, wanted) = (self.workers.len(), usize::from(spec.workers));
        if found != wanted {
            let cause = say!("train.problem.workers", job = &spec.name, found = found, wanted = wanted);
            return Err(path.field("workers").problem(cause));
        }
        for (index, id) in self.workers.iter().enumerate() {
            let path = path.field("workers").item(index);
            let node = find(id, ids.clone(), &path)?;
            if placement.free()[node] == 0 {
                return Err(path.problem(say!(
                    "train.problem.full",
                    node = id,
                    gpus = u32::from(cluster.nodes[node].gpus)
                )));
            }
            placement.add(job, node, 1);
        }
        let path = path.field("server");
        match (&self.server, spec.pattern.has_server()) {
            (None, false) => Ok(()),
            (None, true) => Err(path.problem(say!("train.problem.server_needed", job = &spec.name))),
            (Some(_), false) => Err(path.problem(say!("train.problem.no_server", job = &spec.name))),
            (Some(id), true) => {
                let node = find(id, ids, &path)?;
                if placement.served_from(node).is_some() {
                    return Err(path.problem(say!("train.problem.server_taken", node = id)));
                }
                placement.set_server(job, Some(node));
                Ok(())
            }
        }
    }
}
