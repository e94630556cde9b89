//! What a lesson, an exercise or a room may not go past. `docs/exercises.md` and `docs/lessons.md` state them.

/// Lessons and exercises in one sequence.
pub const EXERCISES: usize = 50;
pub const SEEDS: u32 = 20;
pub const TRIALS: usize = 6;
/// For each of goals, options, settings, hints, moves, steps and checks.
pub const ITEMS: usize = 20;
pub(crate) const ID_CHARACTERS: usize = 80;
pub const TEXT_CHARACTERS: usize = 10_000;
/// Of judging one answer, or of walking one lesson, as `effort` counts it.
pub(crate) const WORK: u64 = 2_000_000_000;
/// Result codes in one chat.
pub(crate) const CODES: usize = 2_000;
/// What one result code holds, once inflated.
pub(crate) const CODE_BYTES: usize = 64_000;
