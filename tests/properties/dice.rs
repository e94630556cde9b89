//! Cases are built from a tape of numbers that proptest draws and shrinks. A 0 always means the plainest choice, so
//! shrinking the tape simplifies the case.

use proptest::collection::vec;
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestError, TestRunner};

pub struct Dice(std::vec::IntoIter<u16>);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        (usize::from(self.0.next().unwrap_or(0)) * count) >> 16
    }

    pub fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.below((most - least + 1) as usize) as u32
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) >= 100 - percent
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    pub fn maybe<T>(&mut self, percent: usize, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(percent).then(|| make(self))
    }

    /// One of `options`, or nothing, which leaves a field at its default.
    pub fn perhaps<T: Clone>(&mut self, percent: usize, options: &[T]) -> Option<T> {
        self.maybe(percent, |dice| dice.pick(options))
    }

    pub fn several<T>(&mut self, least: u32, most: u32, mut make: impl FnMut(&mut Self, u32) -> T) -> Vec<T> {
        (0..self.between(least, most)).map(|index| make(self, index)).collect()
    }
}

fn setting(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} is not a number")))
}

/// Checks drawn cases, and on a panic shows the simplest case that it can find with the same property broken.
pub fn for_all(cases: u32, draw: impl Fn(&mut Dice) -> String, check: impl Fn(&str)) {
    const TAPE: usize = 1200;
    if let Ok(path) = std::env::var("LOOPSCOPE_REPLAY") {
        return check(&std::fs::read_to_string(path).unwrap());
    }
    let mut runner = TestRunner::new(Config {
        cases: setting("LOOPSCOPE_CASES", cases),
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(setting("LOOPSCOPE_SEED", 1).into()),
        failure_persistence: None,
        max_shrink_iters: 10_000,
        max_shrink_time: 5000,
        ..Config::default()
    });
    let case = |tape: Vec<u16>| draw(&mut Dice(tape.into_iter()));
    let result = runner.run(&vec(proptest::num::u16::ANY, TAPE), |tape| {
        check(&case(tape));
        Ok(())
    });
    match result {
        Ok(()) => {}
        Err(TestError::Fail(why, tape)) => panic!("{why}\nThe case: {}", case(tape)),
        Err(error) => panic!("{error}"),
    }
}
