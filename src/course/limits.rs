//! What an exercise may not go past. `docs/exercises.md` states each one.

pub const EXERCISES: usize = 50;
pub const SEEDS: u32 = 20;
pub const TRIALS: usize = 6;
/// For each of goals, options, settings, hints and moves.
pub const ITEMS: usize = 20;
pub const TEXT_CHARACTERS: usize = 10_000;
