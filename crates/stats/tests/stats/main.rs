//! Cases that can be checked on paper, laws, and a simulation. All data here is invented.

mod errors;
mod ranking;
mod simulation;
mod trends;
mod weights;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn assert_near(actual: Option<f64>, expected: f64) {
    assert!(actual.is_some_and(|a| (a - expected).abs() < 5e-4), "{actual:?} is not {expected}");
}
