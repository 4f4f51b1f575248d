//! How many cases a test tries.
//!
//! `cargo test` builds unoptimised, and tries a few cases of each long test. CI tries them all, with
//! `cargo test --config tests/thorough.toml`, which optimises the build and sets `THOROUGH`.

use std::env;
use std::ops::Range;

use proptest::test_runner::{Config, RngSeed};

pub fn is_thorough() -> bool {
    env::var_os("THOROUGH").is_some()
}

pub fn quick_or_thorough<T>(quick: T, thorough: T) -> T {
    if is_thorough() { thorough } else { quick }
}

/// All the cases in a thorough run, and otherwise `count` of them.
/// The same `salt` picks the same cases, so a provider's name lets each provider try others.
pub fn sample<T>(count: usize, salt: &str, cases: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut cases: Vec<T> = cases.into_iter().collect();
    if !is_thorough() {
        let seed = salt.bytes().map(u64::from).sum();
        fastrand::Rng::with_seed(seed).shuffle(&mut cases);
        cases.truncate(count);
    }
    cases
}

/// The seeds of a random test. `FIRST_SEED` and `CASES` choose others.
pub fn seeds(quick: u64, thorough: u64) -> Range<u64> {
    let first = number_in("FIRST_SEED").unwrap_or(0);
    let count = number_in("CASES").unwrap_or(quick_or_thorough(quick, thorough));
    first..first + count
}

fn number_in(variable: &str) -> Option<u64> {
    let number = env::var(variable).ok()?;
    Some(number.parse().unwrap_or_else(|_| panic!("{variable} is not a number")))
}

/// The settings of a property test, which tries the same cases in every run.
pub fn property_cases(quick: u32, thorough: u32) -> Config {
    Config {
        cases: quick_or_thorough(quick, thorough),
        rng_seed: RngSeed::Fixed(1174),
        failure_persistence: None,
        ..Config::default()
    }
}
