//! What an instructor should know before trusting the grid.

use super::{Learner, Roll};
use crate::course::Sequence;
use crate::phrase::{Arg, Phrase};
use crate::say;

const MOST_NAMES: usize = 10;

#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Names {
    Shown,
    Hidden,
}

impl Roll {
    /// `None` if nobody `is_meant`.
    fn who(&self, names: Names, is_meant: impl Fn(&Learner) -> bool) -> Option<Arg> {
        let meant: Vec<&str> = self.learners.iter().filter(|it| is_meant(it)).map(|it| it.name.as_str()).collect();
        let more = (meant.len() > MOST_NAMES).then_some("…");
        match names {
            _ if meant.is_empty() => None,
            Names::Shown => Some(Arg::list(meant.into_iter().take(MOST_NAMES).chain(more))),
            Names::Hidden => Some(say!("room.some", n = meant.len()).into()),
        }
    }

    fn who_may_count_twice(&self, names: Names) -> Option<Arg> {
        let name = |index: usize| &self.learners[index].name;
        let pair = |&(one, other): &(usize, usize)| say!("room.pair", one = name(one), other = name(other));
        let more = (self.renames.len() > MOST_NAMES).then(|| say!("just", it = "…"));
        match names {
            _ if self.renames.is_empty() => None,
            Names::Shown => Some(Arg::list(self.renames.iter().take(MOST_NAMES).map(pair).chain(more))),
            Names::Hidden => Some(say!("room.some", n = self.renames.len()).into()),
        }
    }

    pub fn remarks(&self, sequence: &Sequence, names: Names) -> Vec<Phrase> {
        let shared = self.who(names, |learner| learner.may_be_two);
        let outdated = self.who(names, |learner| learner.has_other_edition);
        let idle = self.who(names, |learner| !sequence.items.iter().any(|item| learner.has_touched(item)));
        let remarks = [
            shared.map(|names| say!("room.shared_name", names = names)),
            self.who_may_count_twice(names).map(|names| say!("room.renamed", names = names)),
            outdated.map(|names| say!("room.other_edition", names = names)),
            idle.map(|names| say!("room.idle", names = names)),
        ];
        remarks.into_iter().flatten().collect()
    }
}
