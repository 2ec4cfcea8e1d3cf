//! Any bytes as a results file.
#![no_main]

use std::sync::Arc;

use quickdash_engine::ingest::write_native_csv;
use quickdash_engine::{AggregateOptions, Audit, Config, Measurements, read_bytes};

fn row_count(results: &Measurements) -> usize {
    results.models().iter().map(|model| model.rows().len()).sum()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(results) = read_bytes("input", bytes, Audit::Keep) else { return };
    let mut table = Vec::new();
    write_native_csv(&results, &mut table).unwrap();
    let again =
        read_bytes("converted", &table, Audit::Drop).expect("converted results are readable");
    assert_eq!(row_count(&again), row_count(&results));

    quickdash_fuzz::tabulate(&results, &AggregateOptions::default());
    quickdash_fuzz::score(&Arc::new(results), &Config::default());
});
