//! One reader's visit to the page: the view, what has been uncovered, and undo for what they made.

use super::agent::Senses;
use super::cluster::WorldName;
use super::cluster::file::ClusterFile;
use super::hand::Layout;
use super::seen::{Seen, Step};
use super::view::{self, Part, View};
use crate::scenario::Problem;
use crate::work::Work;

/// The part of a view that is the reader's work, as against where they stand in it. Playing is no step of Undo.
#[derive(Clone, Debug, PartialEq)]
struct Made {
    seed: Option<u32>,
    placing: Placing,
    points: Vec<u32>,
    senses: Option<Senses>,
    train: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
struct Placing {
    world: Option<WorldName>,
    tiny: Option<bool>,
    cluster: Option<ClusterFile>,
    stragglers: Vec<String>,
    neighbours: Vec<String>,
    hand: Option<Layout>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Visit {
    view: View,
    pub seen: Seen,
    made: Work<Made>,
}

impl Made {
    fn of(view: &View) -> Self {
        let View { seed, world, tiny, cluster, stragglers, neighbours, hand, points, senses, train, .. } = view.clone();
        Self { seed, placing: Placing { world, tiny, cluster, stragglers, neighbours, hand }, points, senses, train }
    }

    fn put_in(self, view: View) -> View {
        let Self { seed, placing, points, senses, train } = self;
        let Placing { world, tiny, cluster, stragglers, neighbours, hand } = placing;
        View { seed, world, tiny, cluster, stragglers, neighbours, hand, points, senses, train, ..view }
    }

    /// The part on which the difference shows, unless it shows on all.
    fn differs_on(&self, other: &Self) -> Option<Part> {
        if self == other || self.seed != other.seed {
            None
        } else if self.placing != other.placing {
            Some(Part::Placement)
        } else if self.points != other.points {
            Some(Part::Surrogate)
        } else {
            Some(Part::Agent)
        }
    }
}

impl Visit {
    pub fn new(view: View) -> Self {
        Self { made: Work::new(Made::of(&view)), view, seen: Seen::default() }
    }

    pub fn from_fragment(fragment: &str) -> Result<Self, Problem> {
        let (seen, view) = view::fields(fragment)?.into_iter().partition(|(name, _)| Seen::FIELDS.contains(&&**name));
        Ok(Self { seen: view::typed(seen)?, ..Self::new(View::from_fields(view)?) })
    }

    /// Without its `#`.
    pub fn fragment(&self) -> String {
        let parts = [self.view.fragment(), view::fragment_of(&self.seen)];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("&")
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn change(&mut self, change: impl FnOnce(&mut View)) {
        let furthest = self.seen.reached.max(Some(Step::of(&self.view)));
        change(&mut self.view);
        self.seen.reached = furthest.filter(|&furthest| furthest > Step::of(&self.view).max(Step::Rule));
        self.made.revise(Made::of(&self.view));
    }

    /// Follows a link. Undo comes back from it.
    pub fn go_to(&mut self, link: Self) {
        self.change(|view| *view = link.view);
        self.seen = link.seen;
    }

    pub fn can_undo(&self) -> bool {
        self.made.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.made.can_redo()
    }

    pub fn undo(&mut self) {
        self.made.undo();
        self.show_made();
    }

    pub fn redo(&mut self) {
        self.made.redo();
        self.show_made();
    }

    /// Puts the work into the view, and turns to the part of the page on which it changed.
    fn show_made(&mut self) {
        let made = self.made.get().clone();
        if let Some(part) = made.differs_on(&Made::of(&self.view))
            && part != self.view.part.unwrap_or_default()
        {
            self.view.part = Some(part);
        }
        self.view = made.put_in(std::mem::take(&mut self.view));
    }
}
