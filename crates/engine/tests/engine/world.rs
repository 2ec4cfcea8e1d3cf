//! Random jobs that mix every feature of the fixture's catalogue, with gaps in the results.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quickdash_engine::Matching;

use crate::fixture::{Job, csv_row};

pub const CATEGORIES: [&str; 4] = ["facts", "fit", "logic", "translation"];

/// Task, metric and full scale.
const MEASURES: [(&str, &str, f64); 17] = [
    ("quiz_en", "acc", 1.0),
    ("quiz_fr", "acc", 1.0),
    ("quiz_de", "acc", 1.0),
    ("quiz_xx", "acc", 1.0),
    ("trivia", "acc", 1.0),
    ("steps_en_low", "acc", 1.0),
    ("steps_en_top", "acc", 1.0),
    ("steps_fr_low", "acc", 1.0),
    ("steps_fr_top", "acc", 1.0),
    ("mt_en_fr", "chrf", 100.0),
    ("mt_fr_en", "chrf", 100.0),
    ("pool_a", "acc", 1.0),
    ("pool_b", "acc", 1.0),
    ("pool_fr", "acc", 1.0),
    ("loss", "bpb", 3.0),
    ("rules", "prompt_acc", 1.0),
    ("rules", "inst_acc", 1.0),
];

pub fn seeded() -> Config {
    Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A model's rows: most measures under the usual settings, and a few under others as well or instead.
fn rows(model: &'static str) -> impl Strategy<Value = Vec<String>> {
    let settings = [("", 0.9), ("backend=vllm", 0.15), ("shots=3", 0.1), ("shots=7", 0.05)];
    let rows = (1..).zip(MEASURES).flat_map(|(size, (task, metric, scale))| {
        settings.map(|(setting, chance)| {
            let row = move |share: f64| {
                csv_row(&format!(
                    "{model} {task} {} metric={metric} n={} {setting}",
                    share * scale,
                    50 * size
                ))
            };
            prop::option::weighted(chance, (0.0..=1.0).prop_map(row))
        })
    });
    rows.collect::<Vec<_>>().prop_map(|rows| rows.into_iter().flatten().collect())
}

pub fn weights_yaml<'a>(weights: impl IntoIterator<Item = (&'a str, f64)>) -> String {
    let entries: Vec<String> =
        weights.into_iter().map(|(name, weight)| format!("{name}: {weight}")).collect();
    format!("{{{}}}", entries.join(", "))
}

fn profile() -> impl Strategy<Value = String> {
    let weights =
        prop::array::uniform4(0..4u8).prop_filter("some weight", |weights| *weights != [0; 4]);
    let shares = prop::array::uniform4(prop::sample::select(vec![0.0, 0.3, 0.5, 1.0]));
    (weights, shares).prop_map(|(weights, shares)| {
        let total = f64::from(weights.iter().sum::<u8>());
        let weights = weights_yaml(
            CATEGORIES.into_iter().zip(weights.map(|weight| f64::from(weight) / total)),
        );
        format!(
            "weights: {weights}\nenglish_weights: {}",
            weights_yaml(CATEGORIES.into_iter().zip(shares))
        )
    })
}

pub fn jobs(models: &'static [&'static str]) -> impl Strategy<Value = Job> {
    let matching = prop::sample::select(vec![Matching::Strict, Matching::Relaxed, Matching::Loose]);
    (models.iter().map(|model| rows(model)).collect::<Vec<_>>(), profile(), matching).prop_map(
        |(rows, profile, matching)| {
            Job { rows: rows.concat(), ..Job::default() }.profile(&profile).matching(matching)
        },
    )
}

/// `job` under each registered mode.
pub fn under_every_mode(job: &Job) -> impl Iterator<Item = Job> {
    let modes = quickdash_engine::score::modes().unwrap();
    assert!(modes.iter().any(|mode| mode.name() == "equal_languages"));
    modes.into_iter().map(|mode| job.clone().mode(mode.name()))
}
