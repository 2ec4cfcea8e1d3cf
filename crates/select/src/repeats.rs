//! What each of the [`Duplicates`](crate::Duplicates) does with the repeats of one measurement.

use quickdash_model::text::quoted;
use quickdash_model::{Measurements, ModelResults, Problem, Row};

/// The mean of `values`, whatever their order.
pub fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    // Sorted first, so that the order of the files cannot move the last digit.
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let (lowest, highest) = (*values.first()?, *values.last()?);
    Some((values.iter().sum::<f64>() / values.len() as f64).clamp(lowest, highest))
}

/// The newest of `repeats`, given in input order: by time, else the last.
pub fn latest<'a, T>(repeats: &[T], row: impl Fn(&T) -> &'a Row) -> Option<&T> {
    // Times order the repeats only if all have one: an undated result is not an old one.
    let all_dated = repeats.iter().all(|repeat| row(repeat).time.is_some());
    repeats.iter().max_by_key(|repeat| row(repeat).time.filter(|_| all_dated))
}

/// The error for a repeat, naming both places.
pub fn refusal(results: &Measurements, model: &ModelResults, first: &Row, second: &Row) -> Problem {
    let keys = results.keys();
    Problem::new(format!(
        "{} has {} ({}) twice: here and at {}",
        quoted(model.name()),
        quoted(keys.task(first.key)),
        keys.protocol(first.key),
        results.location(first),
    ))
    .at(results.location(second))
    .help("remove one, or merge repeats with --duplicates mean or --duplicates latest")
}
