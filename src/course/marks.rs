//! Whether an exercise is solved. That is never remembered: it is the verdict on the stored answer to today's exercise.

use super::{Answer, Exercise, Progress};

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    Missing,
    /// There is an answer, and its verdict is not in yet.
    Unjudged,
    Solved,
    Failed,
}

/// The verdicts that are in, so that each is worked out once.
#[derive(Default)]
pub struct Marks(Vec<Judged>);

struct Judged {
    exercise: Exercise,
    answer: Answer,
    passed: bool,
}

impl Marks {
    pub fn of(&self, exercise: &Exercise, progress: &Progress) -> Mark {
        let Some(answer) = progress.answer_to(&exercise.id) else { return Mark::Missing };
        let answer = answer.unnamed();
        match self.0.iter().find(|judged| judged.answer == answer && judged.exercise == *exercise) {
            None => Mark::Unjudged,
            Some(Judged { passed: true, .. }) => Mark::Solved,
            Some(Judged { passed: false, .. }) => Mark::Failed,
        }
    }

    /// The stored answer, if it has yet to be judged and given to [`Marks::note`].
    pub fn unjudged(&self, exercise: &Exercise, progress: &Progress) -> Option<Answer> {
        match self.of(exercise, progress) {
            Mark::Unjudged => progress.answer_to(&exercise.id).cloned(),
            Mark::Missing | Mark::Solved | Mark::Failed => None,
        }
    }

    pub fn note(&mut self, exercise: &Exercise, answer: &Answer, passed: bool) {
        self.0.push(Judged { exercise: exercise.clone(), answer: answer.unnamed(), passed });
    }

    /// Makes what a record claims agree with the verdict, if that is in. The claim decides which answer
    /// [`Progress::record`] and [`Progress::merge`] keep, so this comes before either.
    pub fn correct(&self, exercise: &Exercise, progress: &mut Progress) {
        let is_claimed = progress.has_solved(&exercise.id);
        match self.of(exercise, progress) {
            Mark::Solved if !is_claimed => progress.solved.push(exercise.id.clone()),
            Mark::Missing | Mark::Failed => progress.solved.retain(|id| *id != exercise.id),
            Mark::Solved | Mark::Unjudged => {}
        }
    }
}
